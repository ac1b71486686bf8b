"""The table of systems. No other code asks which system is in use.

Each entry imports its rules when it is first needed, so that a click loads only one system.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache

from pairingsheet.event.sections import Section
from pairingsheet.event.settings import Settings
from pairingsheet.pairing.system import System, Topic, Words
from pairingsheet.ranking.scorecards import Side

HALF = Fraction(1, 2)
TABLES = Words("Table", "Player 1", "Player 2", "dropped", colours=False, notation="match")
GO_BOARDS = Words(first="Black", second="White", notation="go")


def _swiss_rounds(section: Section) -> int:
    """Five, or enough to find one winner, but so few that a small field stays pairable."""
    players = max(len(section.players), 2)
    return max((players - 1).bit_length(), min(5, players // 2 + 1, players - 1 + players % 2))


def _club() -> System:
    from pairingsheet.pairing.club import pair_club, seat_club
    from pairingsheet.ranking.fide import SWISS

    return System(
        "a friendly Swiss for a school or club",
        Settings(tie_breaks=("BH", "SB"), late_entries=False),
        pair_club,
        seat_club,
        SWISS,
        _swiss_rounds,
        frozenset({Topic.ROUNDS, Topic.POINTS, Topic.CHESS}),
    )


def _dutch() -> System:
    from pairingsheet.pairing.dutch import initial_colour, pair_dutch, seat_dutch
    from pairingsheet.ranking.fide import SWISS
    from pairingsheet.ranking.numbers import numbers_by_rating

    def with_first_colour(section: Section) -> Settings:
        white = initial_colour(section) is Side.FIRST
        return replace(section.settings, first_colour="white" if white else "black")

    return System(
        "FIDE's Dutch Swiss, for rated chess",
        Settings(tie_breaks=("BH/C1", "BH", "SB", "DE")),
        pair_dutch,
        seat_dutch,
        SWISS,
        _swiss_rounds,
        frozenset({Topic.ROUNDS, Topic.POINTS, Topic.CHESS, Topic.RATING_REPORT, Topic.DUTCH}),
        numbers=numbers_by_rating,
        suggestions=with_first_colour,
        by_the_book=True,
    )


def _round_robin() -> System:
    from pairingsheet.pairing import round_robin
    from pairingsheet.ranking.fide import ROUND_ROBIN
    from pairingsheet.ranking.numbers import pairing_numbers

    chess = {Topic.ROUNDS, Topic.POINTS, Topic.CHESS, Topic.RATING_REPORT}
    return System(
        "all play all, by the Berger tables",
        Settings(tie_breaks=("DE", "WIN", "SB", "KS"), late_entries=False),
        round_robin.pair_round_robin,
        round_robin.seat_round_robin,
        ROUND_ROBIN,
        lambda section: round_robin.round_robin_rounds(len(section.players), section.settings),
        frozenset({*chess, Topic.NUMBERS, Topic.ALL_PLAY_ALL}),
        numbers=pairing_numbers,
        schedule=round_robin.schedule,
        by_the_book=True,
        rounds_are_limited=True,
    )


def _match() -> System:
    from pairingsheet.pairing.cards import pair_cards, rounds_by_doubling, seat_cards
    from pairingsheet.ranking.cards import CARDS

    return System(
        "card-game Swiss, with a playoff for the undefeated",
        Settings(
            tie_breaks=("OMW", "GP", "OGW"),
            pairing_method="random",
            win_points=Fraction(3),
            draw_points=Fraction(1),
            best_of=3,
            percentage_floor=Fraction(33, 100),
            playoff="undefeated",
        ),
        pair_cards,
        seat_cards,
        CARDS,
        lambda section: rounds_by_doubling(len(section.players)),
        frozenset({Topic.ROUNDS, Topic.POINTS, Topic.METHOD, Topic.MATCHES, Topic.CARDS}),
        TABLES,
        methods=("random", "standing"),
        confirms_entries=True,
    )


def _magic() -> System:
    from pairingsheet.pairing.cards import official_rounds

    match = _match()
    return replace(
        match,
        summary="card-game Swiss by the Magic Tournament Rules",
        defaults=replace(
            match.defaults,
            tie_breaks=("OMW", "GW", "OGW"),
            percentage_floor=Fraction(1, 3),
            playoff="official",
        ),
        usual_rounds=official_rounds,
    )


def _knockout() -> System:
    from pairingsheet.ranking.numbers import pairing_numbers

    return replace(
        _club(),
        summary="a seeded bracket: lose and you are out",
        defaults=Settings(playoff="all", late_entries=False),
        usual_rounds=lambda _: 0,
        topics=frozenset({Topic.NUMBERS, Topic.MATCHES}),
        numbers=pairing_numbers,
        rounds_are_limited=True,
    )


def _go_swiss() -> System:
    from pairingsheet.pairing.go import pair_go_swiss, seat_go_swiss
    from pairingsheet.ranking.go import GO_SWISS

    return System(
        "Go: a Swiss in which everybody starts level",
        Settings(tie_breaks=("SOS", "SOSOS"), pairing_method="random", bye_points=HALF),
        pair_go_swiss,
        seat_go_swiss,
        GO_SWISS,
        _swiss_rounds,
        frozenset({Topic.ROUNDS, Topic.METHOD, Topic.GO}),
        GO_BOARDS,
        methods=("random", "fold", "split"),
    )


def _mcmahon() -> System:
    from pairingsheet.pairing.go import pair_mcmahon, seat_mcmahon
    from pairingsheet.ranking.go import MCMAHON, start_scores, suggested_bar

    swiss = _go_swiss()
    return replace(
        swiss,
        summary="Go: stronger players start on a higher score",
        defaults=replace(swiss.defaults, absence_points=HALF, handicap_by="score"),
        pair=pair_mcmahon,
        seat=seat_mcmahon,
        scoring=MCMAHON,
        topics=swiss.topics | {Topic.MCMAHON},
        start_scores=start_scores,
        suggestions=lambda section: replace(section.settings, bar=suggested_bar(section)),
    )


def _elo() -> System:
    from pairingsheet.pairing.ladder import pair_ladder, seat_ladder
    from pairingsheet.ranking.elo import ELO, ratings_by_round

    return System(
        "a ladder in which ratings move after every round",
        Settings(pairing_method="halves", playoff=4),
        pair_ladder,
        seat_ladder,
        ELO,
        _swiss_rounds,
        frozenset({Topic.ROUNDS, Topic.METHOD, Topic.ELO}),
        replace(TABLES, left="withdrawn"),
        methods=("halves", "closest"),
        ratings=ratings_by_round,
    )


SYSTEMS: dict[str, Callable[[], System]] = {
    "club": _club,
    "dutch": _dutch,
    "round-robin": _round_robin,
    "match": _match,
    "magic": _magic,
    "knockout": _knockout,
    "mcmahon": _mcmahon,
    "go-swiss": _go_swiss,
    "elo": _elo,
}


@cache
def system_named(name: str) -> System:
    system = SYSTEMS[name]()
    return replace(system, defaults=replace(system.defaults, system=name))


def system_of(settings: Settings) -> System:
    return system_named(settings.system)
