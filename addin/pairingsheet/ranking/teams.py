"""School or club scores: the points of each team's best players."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from pairingsheet.event.faults import Refused, Unreadable
from pairingsheet.ranking.categories import column_of
from pairingsheet.ranking.standings import Place, Standings


@dataclass(frozen=True)
class Team:
    rank: int
    name: str
    points: Fraction
    counting: Sequence[Place]  # the players whose points count, best first


def rank_teams(standings: Standings) -> list[Team]:
    """On equal points, the team with the best-placed player is ahead; then the next best."""
    section = standings.scores.section
    settings = section.settings
    if not settings.team_column:
        raise Refused('For team scores, name a Roster column, such as "Club", on Setup.')
    try:
        team_of = column_of(settings.team_column, section.players)
    except Unreadable as error:
        raise Refused(f"{error} Name the teams' column on Setup.") from None

    def points(place: Place) -> Fraction:
        return Fraction(standings.points[place.player.id] or 0)

    members: dict[str, list[Place]] = defaultdict(list)
    for place in sorted(standings.places, key=points, reverse=True):
        if name := team_of(place.player):
            members[name.casefold()].append(place)
    entries = []
    for places in members.values():
        counting = places[: settings.team_size]
        ranks = (*sorted(place.rank for place in counting), inf)
        entries.append(((-sum(map(points, counting), Fraction(0)), ranks), counting))
    entries.sort(key=lambda entry: entry[0])
    spellings = {team_of(p).casefold(): team_of(p) for p in reversed(section.players)}
    first_with = {key: rank for rank, (key, _) in reversed(list(enumerate(entries, 1)))}
    return [
        Team(first_with[key], spellings[team_of(counting[0].player).casefold()], -key[0], counting)
        for key, counting in entries
    ]
