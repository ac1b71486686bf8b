"""Making the cut, and pairing the playoff's rounds."""

from collections.abc import Sequence
from dataclasses import replace

from pairingsheet.actions.ledger import Ledger
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.games import Game
from pairingsheet.event.log import What
from pairingsheet.event.lots import in_order_of_lot
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import listed
from pairingsheet.pairing.next_round import playoff_round
from pairingsheet.pairing.progress import (
    bracket_for,
    contenders,
    playoff_of,
    qualifiers,
    standings_before_playoff,
)
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.pairings import game_text

CUT_BY_LOT = "Tie at the cut, decided by lot."
NEEDS_A_WINNER = "A playoff match needs a winner. Enter the result that decided it."


def next_playoff_round(ledger: Ledger, section: Section) -> tuple[int, Sequence[Game]]:
    bracket = playoff_of(section)
    if bracket is None:
        seeds = _seeds(ledger, section)
        players = ledger.section(section.name).by_id
        ledger.change_players(replace(players[p], playoff_seed=n) for n, p in enumerate(seeds, 1))
        section = ledger.section(section.name)
        bracket = bracket_for(section, seeds)
    drawn = [m.game for stage in bracket.stages for m in stage.matches if m.game and m.lacks_winner]
    if drawn:
        place = ledger.contents.results.place
        texts = ((g, f"{game_text(g, section.labels)}: {NEEDS_A_WINNER}") for g in drawn)
        raise Refused(*(Fault(place(game), text) for game, text in texts))
    round_ = bracket.to_pair()[0].round
    games = playoff_round(section, bracket, round_).games
    return round_, _with_those_typed(section, round_, games)


def _with_those_typed(section: Section, round_: int, games: Sequence[Game]) -> list[Game]:
    """Games of this stage that were typed by hand stay as they are."""
    there = {frozenset(game.players): game for game in section.games_of(round_)}
    return [there.get(frozenset(game.players), game) for game in games]


def _seeds(ledger: Ledger, section: Section) -> list[int]:
    typed = sorted((p.playoff_seed, p.id) for p in section.players if p.playoff_seed)
    if len(typed) > 1:
        return [id_ for _, id_ in typed]
    standings = standings_before_playoff(section)
    seeds = qualifiers(standings)
    if not seeds:
        raise Refused("A bracket needs at least two players. Put them on the Roster.")
    if not section.settings.rounds:
        return seeds
    if _settle_tie_at_the_cut(ledger, standings, seeds):
        standings = standings_before_playoff(ledger.section(section.name))
        seeds = qualifiers(standings)
    if len({standings.ranks[id_] for id_ in seeds}) < len(seeds):
        seeds = in_order_of_lot(seeds, section.settings.seed, "playoff")
        seeds.sort(key=standings.ranks.__getitem__)
        ledger.notes.append("Players who are level on everything were seeded by lot.")
    ledger.desk.confirm(
        f"playoff {section.name}",
        f"The rounds are over. Start a playoff of {listed(section.labels[id_] for id_ in seeds)}? "
        "(To end without one, answer no and press Finish now.)",
    )
    return seeds


def _settle_tie_at_the_cut(ledger: Ledger, standings: Standings, seeds: Sequence[int]) -> bool:
    """Whether there was one. It is the organizer's to decide, and the decision is shown."""
    section, ranks = standings.scores.section, standings.ranks
    level = [id_ for id_ in contenders(standings) if ranks[id_] == ranks[seeds[-1]]]
    if section.settings.playoff == "undefeated" or set(level) <= set(seeds):
        return False
    names = listed(section.labels[id_] for id_ in level)
    ledger.desk.insist(
        f"cut {section.name}",
        f"{names} are level on everything, and not all of them fit into the playoff of "
        f"{len(seeds)}. To decide it yourself, give the Roster a column Tie order and number "
        "them from 1. Or shall the lot decide?",
    )
    drawn = in_order_of_lot(level, section.settings.seed, "cut")
    ledger.change_players(replace(section.by_id[p], tie_order=n) for n, p in enumerate(drawn, 1))
    order = ", ".join(section.labels[id_] for id_ in drawn)
    ledger.record(What.ROSTER, CUT_BY_LOT, section.name, new=order)
    ledger.notes.append(f"The lot gave this order: {order}.")
    return True
