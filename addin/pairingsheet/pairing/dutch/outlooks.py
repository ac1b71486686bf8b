"""Two ways for counting to see the players below a bracket, on whom C4, C6 and C8 depend."""

from collections.abc import Sequence
from functools import cached_property

from pairingsheet.pairing.dutch.brackets import Bracket
from pairingsheet.pairing.dutch.choice import Choice, between
from pairingsheet.pairing.matching.unweighted import Edges, Matching, members, set_of


class StandIns:
    """A stand-in takes the place of each downfloater's opponent, which keeps the graph small.

    There are as few as can be hoped for, and each may meet whoever could float in that case.
    So no best pairing is lost if the hope comes true, and `confirms` checks that it has.
    """

    def __init__(self, bracket: Bracket) -> None:
        self._bracket, self._field = bracket, bracket.field
        self._edges = {player: others for player, others in bracket.edges.items() if others}
        self._stuck = [player for player in bracket.players if player not in self._edges]
        self._inside = Matching(self._edges, self._edges)
        self._below = self._field.joined_by(bracket.level, self._stuck)
        self._count = max(self._inside.single.bit_count(), self._below.single.bit_count())
        self.outside = self._stand_ins(self._count + len(self._stuck))
        only_the_bye = bracket.holds_bye and self._count + len(self._stuck) == 1
        self._looks_ahead = self._count > 0 and not only_the_bye and not bracket.is_last

    def fewest_floaters(self) -> Choice | None:
        """Return the pairings that are best by C6, or None if none meets the bound."""
        candidates = self._needed_by(self._below, self._count, self._inside.present)
        shared = self._stand_ins(self._count)
        edges = _with_stand_ins(self._edges, shared, candidates)
        edges |= between(set_of(self._stuck), self.outside ^ shared)
        matching = self._inside.extended([*members(self.outside), *self._stuck], edges)
        return None if matching.single else Choice(matching)

    def look_ahead(self, choice: Choice) -> bool:
        """Let nobody float who would keep the next bracket from its bound (C8)."""
        if not self._looks_ahead:
            return True
        players = self._inside.present
        needed = self._needed_by(self._next_bracket, self._count, players)
        return needed == players or choice.forbid(players ^ needed, self.outside)

    def confirms(self, floaters: Sequence[int]) -> bool:
        """Return True if these complete the round and, where C8 counts, are best by it.

        The next bracket must then pair them all, and send down no more than its bound.
        """
        field, level = self._field, self._bracket.level
        if len(floaters) != self._count + len(self._stuck):
            return False
        if not self._looks_ahead:
            return field.completes(level, floaters)
        residents = set_of(field.groups[level + 1])
        arriving = {p: field.edges[p] & residents for p in floaters if p not in self._stuck}
        landing = self._next_bracket.extended(arriving, {**self._next_bracket.edges, **arriving})
        onward = [mate for vertex, mate in landing.mate.items() if vertex >= field.first_stand_in]
        return not landing.single and field.completes(level + 1, onward)

    @cached_property
    def _next_bracket(self) -> Matching:
        """The next scoregroup and those who have to float to it, with its own stand-ins."""
        field, level = self._field, self._bracket.level + 1
        residents, below = set_of(field.groups[level]), field.below[level]
        edges = {player: field.edges[player] for player in field.groups[level]}
        edges |= {player: field.edges[player] & residents for player in self._stuck}
        alone = Matching(edges, edges)
        ours = {p: others | field.edges[p] & residents for p, others in self._edges.items()}
        count = max(
            alone.single.bit_count() - self._count,
            alone.beside(self._inside, edges | ours).single.bit_count(),
            below.single.bit_count(),
        )
        stand_ins = self._stand_ins(count)
        edges = _with_stand_ins(edges, stand_ins, self._needed_by(below, count, residents))
        return alone.extended(members(stand_ins), edges)

    def _needed_by(self, hosts: Matching, count: int, players: int) -> int:
        """Return those of `players` who could be among `count` who leave no host single."""
        if hosts.single.bit_count() != count:
            return players if hosts.single.bit_count() < count else 0
        found = 0
        for host in hosts.spare():
            if host < self._field.first_stand_in and host not in self._stuck:
                found |= self._field.edges[host] & players
                if found == players:
                    break
        return found

    def _stand_ins(self, count: int) -> int:
        return (1 << count) - 1 << self._field.first_stand_in


def _with_stand_ins(edges: Edges, stand_ins: int, candidates: int) -> dict[int, int]:
    joined = dict(edges) | dict.fromkeys(members(stand_ins), candidates)
    for player in members(candidates if stand_ins else 0):
        joined[player] |= stand_ins
    return joined


class WholeField:
    """All lower players take part. It serves where a large group kept apart makes many float."""

    def __init__(self, bracket: Bracket) -> None:
        self._bracket, self._field = bracket, bracket.field
        self.outside = bracket.field.below[bracket.level].present

    def fewest_floaters(self) -> Choice | None:
        """Return the pairings that are best by C6, or None if none meets the bound."""
        choice = Choice(self._bracket.with_those_below())
        floating = between(set_of(self._bracket.players), self.outside)
        return choice if choice.keep_fewest(floating) else None

    def look_ahead(self, choice: Choice) -> bool:
        """Keep the pairings with the fewest, then the lowest, floaters from the next bracket."""
        bracket, field = self._bracket, self._field
        if bracket.is_last:
            return True
        further = field.below[bracket.level + 1].present
        ours = set_of(bracket.players)
        by_score = (set_of(group) & ours for group in field.groups[: bracket.level + 1])
        steps = (ours | self.outside & ~further, *filter(None, by_score))
        return all(choice.keep_fewest(between(players, further)) for players in steps)

    def confirms(self, floaters: Sequence[int]) -> bool:
        """Return True: nothing was assumed."""
        return True
