"""The standings of each pod, group or age division."""

from collections.abc import Sequence
from dataclasses import replace

from pairingsheet.ranking.standings import Place, Standings
from pairingsheet.reports.standings import standings_table
from pairingsheet.reports.tables import Shown, Table


def division_tables(standings: Standings) -> list[Table]:
    """Return a table for each, as it stood before any playoff. Most sections have none."""
    divided = standings.divided
    if divided is None:
        return []
    players = standings.scores.section.by_id
    places = tuple(Place(rank, players[id_]) for id_, rank in divided.ranks.items())
    # One table is shared out, since its figures are worked out for the whole section.
    whole = standings_table(replace(standings, places=places, divided=None))
    rows: dict[str, list[Sequence[Shown]]] = {name: [] for name in divided.names.values()}
    for place, row in zip(places, whole.rows, strict=True):
        rows[divided.names[place.player.id]].append(row)
    return [
        whole._replace(title=f"{divided.heading} {name}", rows=own, notes=())
        for name, own in rows.items()
    ]
