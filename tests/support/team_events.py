"""Seeded random team events, with all that can happen in one. A team's ID is its number."""

import random
from dataclasses import replace
from fractions import Fraction

from pairingsheet.event import results
from pairingsheet.event.games import Game, Part
from pairingsheet.event.info import EventInfo
from pairingsheet.event.matches import forfeited_board, forfeited_match, result_of_boards
from pairingsheet.event.players import Player
from pairingsheet.event.sections import Section
from pairingsheet.event.team_options import TeamOptions
from pairingsheet.event.wishes import Wish
from pairingsheet.pairing.round_robin import schedule
from pairingsheet.pairing.rounds import NoLegalRound, Request
from pairingsheet.pairing.team_swiss.engine import pair_teams
from pairingsheet.systems.registry import system_named

INFO = EventInfo("Random teams", "2026-10-01")
BYES = [results.ABSENT, results.ABSENT, results.HALF_BYE, results.HALF_BYE, results.FULL_BYE]


def random_section(rng, count, system="team-swiss"):
    boards = rng.randint(2, 6)
    game_points_first = rng.random() < 0.25
    win = rng.choice([2, 2, 2, 3])
    rounds = rng.randint(3, max(3, min(9, count - 2)))
    baku = win == 2 and not game_points_first and rng.random() < 0.15
    values = {
        "rounds": rounds,
        "win_points": Fraction(win),
        "bye_points": Fraction(rng.choice([1, 1, win])),
        "first_colour": rng.choice(["white", "black"]),
        "acceleration": "baku" if baku else "none",
        "boards": boards,
        "primary_score": "game points" if game_points_first else "match points",
        "board_colours": rng.choice(["WB", "WB", "WBBW"]),
        "colour_preferences": rng.choice(["type A", "type B", "none"]),
        "secondary_for_colours": rng.random() < 0.7,
    }
    defaults = system_named(system).defaults
    settings = defaults.with_values(**{k: v for k, v in values.items() if k in defaults.values()})
    teams, members = [], []
    for number in range(1, count + 1):
        first = count + len(members) + 1
        ids = tuple(range(first, first + boards + rng.choice([0, 1, 2])))
        teams.append(Player(number, f"Team {number}", number=number, members=ids))
        members += [Player(i, f"Player {i}", 2500 - i, team=f"Team {number}") for i in ids]
    wishes = []
    if rng.random() < 0.15:
        apart = frozenset(rng.sample(range(1, count + 1), 3))
        wishes.append(Wish(apart, frozenset(range(1, rng.randint(1, rounds) + 1))))
    return Section(settings, tuple(teams), wishes=tuple(wishes), info=INFO, members=tuple(members))


def random_match(rng, section, round_, first, second):
    options = section.settings.options_of(TeamOptions)
    if rng.random() < 0.04:
        came = rng.choice([(True, False), (False, True), (False, False)])
        return Game(round_, first, second, forfeited_match(*came, options.boards))
    line_ups = []
    for team in (first, second):
        seated = rng.sample(section.by_id[team].members, options.boards)
        line_ups.append(seated if rng.random() < 0.1 else sorted(seated))
    parts = []
    for board, seats in enumerate(zip(*line_ups, strict=True), 1):
        result = rng.choice([results.FIRST_WINS, results.SECOND_WINS, results.DRAW])
        if board > 1 and rng.random() < 0.05:
            came = rng.choice([(True, False), (False, True)])
            result = forfeited_board(*came)
            if rng.random() < 0.5:
                seats = [seat if there else None for seat, there in zip(seats, came, strict=True)]
        parts.append(Part(*seats, options.first_has_white(board), result))
    return Game(round_, first, second, result_of_boards(parts), parts=tuple(parts))


def random_event(seed, least=5, most=20):
    """Yield each round's request, its pairing (None if there is none) and the section after it."""
    rng = random.Random(seed)
    section = random_section(rng, rng.randint(least, most))
    away, gone = rng.choice([0, 0.03, 0.1]), set()
    for round_ in range(1, section.settings.rounds + 1):
        gone |= {team for team in section.by_id if rng.random() < away / 6}
        byes = {team: rng.choice(BYES) for team in section.by_id if rng.random() < away}
        byes |= dict.fromkeys(gone, results.ABSENT)
        games = [Game(round_, team, None, result) for team, result in byes.items()]
        section = replace(section, games=(*section.games, *games))
        request = Request(section, round_, [team for team in section.by_id if team not in byes])
        if len(request.entrants) < 2:
            return
        try:
            pairing = pair_teams(request)
        except NoLegalRound:
            yield request, None, None
            return
        games = [random_match(rng, section, round_, a, b) for a, b, _ in pairing.pairs]
        if pairing.bye:
            games.append(Game(round_, pairing.bye, None, results.BYE))
        section = replace(section, games=(*section.games, *games))
        yield request, pairing, section


def matches_of(pairing):
    """Return White's and Black's numbers in match order, with 0 for the bye's opponent."""
    if pairing is None:
        return []
    return [(a, b) for a, b, _ in pairing.pairs] + ([(pairing.bye, 0)] if pairing.bye else [])


def random_round_robin(seed):
    """Return a finished round robin of four to seven teams, once or twice round."""
    rng = random.Random(seed)
    section = random_section(rng, rng.randint(4, 7), "team-round-robin")
    section = replace(
        section,
        settings=section.settings.with_values(
            cycles=rng.choice([1, 2]), board_colours=rng.choice(["WB", "BW"])
        ),
        wishes=(),
    )
    rounds = schedule(section)
    games = [
        random_match(rng, section, r, a, b)
        for r, round_ in enumerate(rounds, 1)
        for a, b, _ in round_.pairs
    ]
    games += [
        Game(r, round_.bye, None, results.UNPAIRED)
        for r, round_ in enumerate(rounds, 1)
        if round_.bye
    ]
    return replace(
        section, settings=section.settings._replace(rounds=len(rounds)), games=tuple(games)
    )
