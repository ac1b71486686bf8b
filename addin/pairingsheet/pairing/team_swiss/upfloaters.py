"""Which teams move up to fill a bracket (3.5)."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations, islice

from pairingsheet.pairing.matching.blossom import cheapest_mates
from pairingsheet.pairing.matching.unweighted import members, set_of
from pairingsheet.pairing.team_swiss.field import Field

_SETS_TRIED = 40  # before a weighted matching is asked how many must come from each scoregroup

Quotas = Sequence[tuple[int, int]]  # from the top: a scoregroup, and how many of it move up


def choose_upfloaters(field: Field, unpaired: int, level: int) -> int:
    """Return the best set for the scoregroup at `level`, by C4 to C7 and then by numbers."""
    residents = field.scoregroups[level] & unpaired
    groups = [group & unpaired for group in field.scoregroups[level + 1 :]]

    def is_legal(chosen: int) -> bool:  # C3
        bracket = residents | chosen
        return field.can_pair(bracket) and field.can_pair(unpaired & ~bracket)

    quotas = _from_the_top(groups, field.left_over(residents))
    if not any(map(is_legal, islice(_sets(quotas), _SETS_TRIED))):
        quotas = _least_quotas(field, residents, groups)
    best = None
    for chosen in filter(is_legal, _by_floaters(quotas, field.floaters)):
        rest = unpaired & ~residents & ~chosen
        if not groups or _needs_fewest_upfloaters(field, groups[0] & rest, rest):
            return chosen
        best = chosen if best is None else best
    assert best is not None, "the quotas came from a legal set"
    return best


def _from_the_top(groups: Sequence[int], count: int) -> Quotas:
    quotas = []
    for group in groups:
        if taken := min(count, group.bit_count()):
            quotas.append((group, taken))
            count -= taken
    return quotas


def _least_quotas(field: Field, residents: int, groups: Sequence[int]) -> Quotas:
    """Return the fewest upfloaters (C4), with the highest scores (C5), that complete the round."""
    base = residents.bit_count() + 1
    price = {
        team: base ** len(groups) + base**depth
        for depth, group in enumerate(groups)
        for team in members(group)
    }
    teams = [*members(residents), *price]
    index = {team: at for at, team in enumerate(teams)}
    present = set_of(teams)

    def cost(one: int, other: int) -> int:
        return 0 if (one in price) == (other in price) else price.get(one) or price[other]

    mates = cheapest_mates(
        [{index[b]: cost(a, b) for b in members(field.edges[a] & present)} for a in teams]
    )
    moved = set_of(teams[mate] for mate in mates[: base - 1])
    return [(group, (group & moved).bit_count()) for group in groups if group & moved]


def _sets(quotas: Quotas) -> Iterator[int]:
    """Yield the sets that fill these quotas, in the order of 3.5: by score, then by number."""
    if not quotas:
        yield 0
        return
    group, count = quotas[0]
    for chosen in map(set_of, combinations(members(group), count)):
        yield from (chosen | rest for rest in _sets(quotas[1:]))


def _by_floaters(quotas: Quotas, floaters: int) -> Iterator[int]:
    """Yield the same sets, those with the fewest of last round's floaters first (C7)."""

    def with_exactly(count: int) -> Iterator[int]:
        return (chosen for chosen in _sets(quotas) if (chosen & floaters).bit_count() == count)

    fewest = sum(max(0, count - (group & ~floaters).bit_count()) for group, count in quotas)
    most = sum(min(count, (group & floaters).bit_count()) for group, count in quotas)
    return chain.from_iterable(map(with_exactly, range(fewest, most + 1)))


def _needs_fewest_upfloaters(field: Field, group: int, unpaired: int) -> bool:
    """Return True if the next scoregroup needs no upfloater, or one if it is odd (C6)."""
    below = unpaired & ~group
    left_over = field.left_over(group)
    if left_over != 1:
        return not left_over and field.can_pair(below)
    return any(
        field.can_pair(group | 1 << team) and field.can_pair(below & ~(1 << team))
        for team in members(below)
    )
