"""Who may meet whom (C1-C3), and whether the round can still be completed (C4, C5).

From here on a player is a place in the ranking, 0 the best, and a set of players is a whole
number with those bits set. The bye is one more player, who meets those who may have it.
"""

from collections.abc import Mapping, Sequence, Set
from functools import cached_property
from itertools import groupby

from pairingsheet.pairing.dutch.entrants import BLACK, WHITE, Entrant, Strength
from pairingsheet.pairing.dutch.matching import Matching, members, set_of


class Field:
    def __init__(self, entrants: Sequence[Entrant], apart: Mapping[int, Set[int]]) -> None:
        self.entrants = entrants
        self.apart = apart
        self.places = {entrant.id: place for place, entrant in enumerate(entrants)}
        players = range(len(entrants))
        self.groups = [list(group) for _, group in groupby(players, lambda p: entrants[p].score)]
        self.bye = len(entrants)
        self.way_down = self.bye + 1  # stands for the opponent of a bracket's one downfloater
        self.edges = self._possible_opponents()

        everybody = Matching(self.edges, players)
        self.bye_score = self._offer_bye(everybody) if len(entrants) % 2 else None
        self.can_be_paired = not everybody.single or self.bye_score is not None

    def _possible_opponents(self) -> dict[int, int]:
        bound = {
            colour: set_of(
                place
                for place, e in enumerate(self.entrants)
                if e.wants is colour and e.strength is Strength.ABSOLUTE and not e.topscorer
            )
            for colour in (WHITE, BLACK)
        }
        everybody, places = (1 << len(self.entrants)) - 1, self.places
        edges = {}
        for place, entrant in enumerate(self.entrants):
            known = (entrant.id, *entrant.met, *self.apart.get(entrant.id, ()))
            barred = set_of([places[other] for other in known if other in places])  # C1
            if entrant.wants and bound[entrant.wants] >> place & 1:
                barred |= bound[entrant.wants]  # C3
            edges[place] = everybody ^ barred
        return edges

    def _offer_bye(self, everybody: Matching) -> int | None:
        """Offer it to the eligible (C2) on the lowest score that lets the rest be paired (C5)."""
        scores = {p: e.score for p, e in enumerate(self.entrants) if e.free_point is None}
        ideal, lowest = min(scores.values(), default=None), None
        for player in everybody.spare():
            if player in scores and (lowest is None or scores[player] < lowest):
                lowest = scores[player]
                if lowest == ideal:
                    break
        self.edges[self.bye] = set_of(p for p, score in scores.items() if score == lowest)
        for player in members(self.edges[self.bye]):
            self.edges[player] |= 1 << self.bye
        return lowest

    @cached_property
    def below(self) -> list[Matching]:
        """For each scoregroup, the lower players and the bye, paired as far as they go."""
        matchings = [Matching(self.edges, [self.bye] if len(self.entrants) % 2 else [])]
        for group in reversed(self.groups[1:]):
            matchings.append(matchings[-1].extended(group))
        return matchings[::-1]

    def completes(self, level: int, floaters: Sequence[int]) -> bool:
        """Whether these downfloaters of a scoregroup and all lower players can be paired."""
        below = self.below[level]
        edges = self.edges | {player: self.edges[player] & below.present for player in floaters}
        return not below.extended(floaters, edges).single

    def land_ideally(self, level: int, floaters: Sequence[int]) -> bool:
        """Whether the next bracket can pair all these floaters and send down at most one."""
        landing = self._landing(level, floaters, to_come=0)
        return landing is not None and not landing.single

    def land_ideally_with(self, level: int, floaters: Sequence[int], candidates: int) -> int:
        """Those of the candidates who could be one more floater, and all land ideally."""
        landing = self._landing(level, floaters, to_come=1)
        hosts = {player: self.edges[player] for player in self.groups[level + 1]}
        hosts |= dict.fromkeys([*floaters, self.way_down], 0)
        return landing.completed_by(candidates, hosts) if landing else 0

    def _landing(self, level: int, floaters: Sequence[int], to_come: int) -> Matching | None:
        """The next bracket, where a resident may float only if that completes the round."""
        residents = self.groups[level + 1]
        group, below = set_of(residents), self.below[level + 1]
        edges = {p: self.edges[p] & group for p in floaters} | {p: self.edges[p] for p in residents}
        if (len(edges) + to_come) % 2:
            edges[self.way_down] = below.completed_by(group, self.edges)
            for player in members(edges[self.way_down]):
                edges[player] |= 1 << self.way_down
        elif below.single:
            return None
        return Matching(edges, edges)
