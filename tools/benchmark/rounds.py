"""The pairing systems themselves, with no file to read or write."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

from pairingsheet.event.sections import Section
from pairingsheet.pairing.matching import best
from pairingsheet.pairing.matching.cheapest import UNWELCOME
from pairingsheet.rules.progress import standings_of
from tools.benchmark.events import before_last_round, before_slowest_round, new_event, next_round
from tools.benchmark.measuring import Bench, in_turns, require, timed
from tools.benchmark.table import Line

MATCHED = (
    ("mcmahon", "random"),
    ("mcmahon", "fold"),
    ("mcmahon", "split"),
    ("club", ""),
    ("elo", "halves"),
    ("elo", "closest"),
)


def dutch_growth(bench: Bench) -> Iterator[Line]:
    """The slowest of 11 dutch rounds, beside our slowest for 250 players"""
    large, small = (before_slowest_round(new_event("dutch", size, 11)) for size in (2500, 250))
    usages = in_turns(
        partial(bench.call, timed_round, large), partial(bench.call, timed_round, small)
    )
    yield Line(f"2,500 players, round {large.paired_rounds + 1}", *usages, at_most=30)


def magic_growth(bench: Bench) -> Iterator[Line]:
    """A magic round with standings, beside our own for 500 players"""
    large, small = (before_last_round(new_event("magic", size, 9)) for size in (5000, 500))
    work = partial(bench.call, _round_with_standings)
    usages = in_turns(partial(work, large), partial(work, small))
    yield Line("5,000 players, round 9", *usages, at_most=15)


def commander_round(bench: Bench) -> Iterator[Line]:
    """The slowest of 7 commander rounds, beside our magic round of the same number"""
    tables = before_slowest_round(new_event("commander", 300, 7))
    matches = before_last_round(new_event("magic", 300, tables.paired_rounds + 1))
    usages = in_turns(
        partial(bench.call, timed_round, tables), partial(bench.call, timed_round, matches)
    )
    yield Line(f"300 players, round {tables.paired_rounds + 1}", *usages, at_most=10)


def whole_field_matching(bench: Bench) -> Iterator[Line]:
    """The slowest of 9 rounds for 1,000 players, beside one rustworkx matching over all pairs
    of that round (its weights ready); the two must find the same total cost. The weights of
    elo halves hold most of the answer, so there rustworkx is timed on the plain rating gaps"""
    for system, method in MATCHED:
        settings = {"pairing_method": method} if method else {}
        section = before_slowest_round(new_event(system, 1000, 9, **settings))
        ours, theirs = bench.beside_slow(
            partial(bench.call, timed_round, section), partial(bench.call, _all_pairs, section)
        )
        work = f"{system} {method}".strip() + f", round {section.paired_rounds + 1}"
        if theirs:
            own_cost, least_cost = theirs.answer
            require(own_cost == least_cost, f"{work} costs {own_cost}, and not {least_cost}.")
        if theirs and method == "halves":
            by_gaps = section.settings.with_values(pairing_method="closest")
            theirs = bench.call(_all_pairs, replace(section, settings=by_gaps))
        yield Line(work, ours, theirs, faster=20)


def timed_round(section: Section) -> tuple[float, None]:
    _import_rules(section)
    return timed(next_round, section)[0], None


def _round_with_standings(section: Section) -> tuple[float, None]:
    return timed_round(section)[0] + timed(standings_of, section)[0], None


def _import_rules(section: Section) -> None:
    """By pairing two players: loading modules would flatter the ratio of large to small."""
    next_round(Section(section.settings, section.players[:2]))


def _all_pairs(section: Section) -> tuple[float, tuple[int, int]]:
    """The total cost of our round and of rustworkx's, both by the system's own weights."""
    from unittest.mock import patch

    import rustworkx

    fields: list[Any] = []

    def kept_field(*arguments: Any, make: Any = best._Field) -> Any:
        fields.append(make(*arguments))
        return fields[-1]

    with patch.object(best, "_Field", kept_field):
        games = next_round(section).games
    [field] = fields
    vertex = {player: at for at, player in enumerate(field.order)}
    ours = [[vertex[player] for player in game.players] for game in games]

    weights = ((a, b, field.weight(a, b)) for a, b in combinations(field.vertices, 2))
    edges = [edge for edge in weights if edge[2] < UNWELCOME]  # a rematch outgrows its 128 bits
    most = max(weight for _, _, weight in edges) + 1
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(field.vertices)
    graph.add_edges_from([(a, b, most - weight) for a, b, weight in edges])
    seconds, theirs = timed(rustworkx.max_weight_matching, graph, True, int)
    return seconds, (field.total(map(sorted, ours)), field.total(map(sorted, theirs)))
