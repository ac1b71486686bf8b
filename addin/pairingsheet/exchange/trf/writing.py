"""A section as TRF-2026."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from pairingsheet.event.games import Game
from pairingsheet.event.limits import MAX_ROUNDS
from pairingsheet.event.options import DutchOptions, RoundRobinOptions
from pairingsheet.event.players import Player
from pairingsheet.event.problems import Refused
from pairingsheet.event.results import Kind, Outcome
from pairingsheet.event.sections import Section
from pairingsheet.event.settings import Settings
from pairingsheet.event.setup import Setup
from pairingsheet.event.surnames import surname_first
from pairingsheet.event.wording import number_text
from pairingsheet.exchange.trf.games import (
    FORFEIT_MARKS,
    PLAYED_MARKS,
    UNRATED_MARKS,
    WITHOUT_OPPONENT,
)
from pairingsheet.exchange.trf.notes import (
    event_note,
    federation_code,
    plain,
    player_note,
    written_texts,
)
from pairingsheet.exchange.trf.player_lines import NAME_WIDTH
from pairingsheet.exchange.trf.player_lists import FIDE_RATING
from pairingsheet.ranking.numbers import pairing_numbers
from pairingsheet.ranking.scorecards import Entry, Scorecard, Side, points_for, scores_after

_MAX_PLAYERS = 9999
_BYE_MARKS = {Kind.BYE: "U", Kind.FULL_BYE: "F", Kind.HALF_BYE: "H", Kind.UNPAIRED: "Z"}
_BYE_MARKS |= {Kind.ZERO_BYE: "Z", Kind.LOSS: "Z"}
Numbers = Mapping[int, int]


def trf_text(
    section: Section, ranks: Mapping[int, int], *, all_play_all: bool, by_the_book: bool
) -> str:
    """Return ASCII with CRLF, without the playoff. A Swiss not `by_the_book` is a custom one."""
    if len(section.players) > _MAX_PLAYERS:
        raise Refused(f"A TRF file has room for {_MAX_PLAYERS} players only.")
    rounds = section.settings.rounds
    section = replace(section, games=tuple(g for g in section.games if g.round <= rounds))
    numbers = pairing_numbers(section)
    filed = tuple(replace(player, name=surname_first(player)) for player in section.players)
    section = replace(section, players=filed)
    dutch = by_the_book and not all_play_all
    cards = scores_after(section, section.paired_rounds).cards
    in_order = sorted(section.players, key=lambda player: numbers[player.id])
    own_games: dict[int, list[Game]] = {player: [] for player in numbers}
    for game in section.games:
        own_games[game.first].append(game)
    lines = [
        *description(section, "Individual", all_play_all),
        *_rules(section, all_play_all, dutch),
        *(player_line(cards[p.id], numbers, ranks, section.settings) for p in in_order),
        *byes_to_come(section, numbers),
        *(virtual_points_lines(section, numbers) if dutch else ()),
        *forbidden_pairs(section, numbers),
        *event_note(Setup(section.settings, section.info)),
        *(note for p in in_order for note in player_note(numbers[p.id], p, own_games[p.id])),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def absence_mark(settings: Settings) -> str:
    """Return `Z`, or a bye's mark if absence earns more than a forfeit, which TRF scores as `Z`."""
    if settings.absence_points == settings.forfeit_points:
        return "Z"
    return {settings.draw_points: "H", settings.win_points: "F"}.get(settings.absence_points, "Z")


def fide_rating(player: Player) -> int:
    """Return the player's FIDE rating, or 0 for none."""
    apart = player.details.get(FIDE_RATING, "").strip()
    rating = int(apart) if re.fullmatch("[0-9]{1,4}", apart) else round(player.rating or 0)
    return rating if 0 < rating <= 9999 else 0


def fide_id(player: Player) -> str:
    return player.fide_id if re.fullmatch("[0-9]{1,11}", player.fide_id) else ""


def description(section: Section, kind: str, all_play_all: bool) -> Iterator[str]:
    settings, info = section.settings, section.info
    name = " - ".join(filter(None, (info.name, section.name)))
    yield f"012 {plain(name)}"
    for code, text in (
        ("022", info.place),
        ("032", federation_code(info.country) or info.country),
        ("042", _date(info.date)),
        ("052", _date(info.end_date)),
        ("062", str(len(section.players))),
        ("072", str(sum(fide_rating(player) > 0 for player in section.players))),
        ("092", f"{kind}: Round-Robin" if all_play_all else f"{kind}: Swiss-System"),
        ("102", info.chief_arbiter),
        *(("112", deputy) for deputy in info.deputy_arbiters),
        ("122", settings.time_control),
    ):
        if plain(text):
            yield f"{code} {plain(text)}"
    if any(settings.round_dates):
        days = (re.sub("^[0-9]{2}(?=[0-9]{2}/)", "", _date(day)) for day in settings.round_dates)
        yield "132".ljust(89) + "".join(f"  {plain(day, 8):8}" for day in days).rstrip()


def _date(text: str) -> str:
    return text.replace("-", "/") if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else text


def _rules(section: Section, all_play_all: bool, dutch: bool) -> Iterator[str]:
    settings = section.settings
    yield f"142 {settings.rounds}"
    if dutch:
        from pairingsheet.pairing.dutch import initial_colour

        yield f"152 {'W' if initial_colour(section) is Side.FIRST else 'B'}"
    yield from _point_scale(settings)
    yield "182 pairingsheet"
    if all_play_all:
        double = settings.options_of(RoundRobinOptions).cycles == 2
        yield "192 FIDE_DOUBLEROUNDROBIN" if double else "192 FIDE_ROUNDROBIN"
    elif dutch:
        baku = settings.options_of(DutchOptions).acceleration == "baku"
        yield "192 FIDE_DUTCH_BAKU" if baku else "192 FIDE_DUTCH"
    else:
        yield "192 CUSTOM_SWISS"
    if settings.tie_breaks:
        yield f"202 {plain(','.join(settings.tie_breaks)).upper().replace(' ', '')}"


def _as_written(settings: Settings) -> Settings:
    """Return the settings that score the file's marks, in which `Z` need not mean an absence."""
    if absence_mark(settings) == "Z":
        return settings
    return replace(settings, absence_points=settings.forfeit_points)


def _point_scale(settings: Settings) -> Iterator[str]:
    """Yield record 162 with only the unusual points, since some engines refuse rarer symbols."""
    settings, usual = _as_written(settings), Settings()
    unusual = [
        f"{symbol}{points_field(value):>4}"
        for symbol, value, default in (
            ("W", settings.win_points, usual.win_points),
            ("D", settings.draw_points, usual.draw_points),
            ("L", settings.loss_points, usual.loss_points),
            ("A", settings.absence_points, usual.absence_points),
            ("P", settings.points_for_bye, settings.win_points),
        )
        if value != default
    ]
    if unusual:
        yield "162  " + "    ".join(unusual)
    if settings.forfeit_points != settings.absence_points:
        yield f"XXS FL={number_text(settings.forfeit_points)}"


def points_field(value: Fraction) -> str:
    """Return the points in at most four columns, exactly if they fit."""
    texts = [f"{float(value):.{places}f}" for places in (1, 2, 0)]
    fitting = [text for text in texts if len(text) <= 4]
    if not fitting:
        raise Refused(f"A TRF file has no room for {number_text(value)} points.")
    return next((text for text in fitting if Fraction(text) == value), fitting[0])


def player_line(card: Scorecard, numbers: Numbers, ranks: Numbers, settings: Settings) -> str:
    player = card.player
    cells, total, texts = [], card.points, written_texts(player)
    for entry in card.entries:
        mark = _mark(entry, settings)
        if entry.opponent is not None:
            colour = "w" if entry.side is Side.FIRST else "b"
            cells.append(f"  {numbers[entry.opponent]:4} {colour} {mark}")
        else:
            cells.append(f"  0000 - {mark}")
            total += points_for(WITHOUT_OPPONENT[mark], None, _as_written(settings)) - entry.points
    return (
        f"001 {numbers[player.id]:4} {plain(player.sex, 1):1}{texts['title']:>3} "
        f"{texts['name']:{NAME_WIDTH}} {fide_rating(player) or '':>4} "
        f"{texts['country']:3} {fide_id(player):>11} {plain(_date(player.born), 10):10} "
        f"{points_field(total):>4} {ranks.get(player.id, ''):>4}{''.join(cells)}"
    )


def _mark(entry: Entry, settings: Settings) -> str:
    if entry.opponent is None:
        if entry.kind is Kind.FORFEIT:  # against an empty seat of a team
            return "+"
        return _BYE_MARKS.get(entry.kind) or absence_mark(settings)
    if entry.outcome is None:
        return " "
    if entry.kind is Kind.FORFEIT:
        # TRF has no draw without play; an unrated one scores the same.
        return FORFEIT_MARKS.get(entry.outcome, UNRATED_MARKS[Outcome.DRAW])
    return (PLAYED_MARKS if entry.rated else UNRATED_MARKS)[entry.outcome]


def byes_to_come(section: Section, numbers: Numbers) -> Iterator[str]:
    """Yield record 240 for the unpaired rounds, with those who have left or are yet to arrive."""
    settings = section.settings
    for round_ in range(section.paired_rounds + 1, settings.rounds + 1):
        kinds = {p.id: p.booked[round_].kind for p in section.players if round_ in p.booked}
        kinds |= {
            p.id: Kind.ABSENT if round_ >= p.first_round else settings.missed_rounds.kind
            for p in section.players
            if not p.is_entered_for(round_)
        }
        kinds |= {game.first: game.result.kind for game in section.games_of(round_)}
        marks = {p: _BYE_MARKS.get(kind) or absence_mark(settings) for p, kind in kinds.items()}
        for mark in "FHZ":
            if players := [numbers[player] for player in marks if marks[player] == mark]:
                yield f"240 {mark} {round_:03}{number_list(players)}"


def virtual_points_lines(section: Section, numbers: Numbers) -> Iterator[str]:
    """Yield record 250, even for Baku, whose groups the engines work out differently or not at all."""
    from pairingsheet.pairing.dutch import virtual_points

    in_order = sorted(numbers, key=numbers.__getitem__)
    for round_ in range(1, section.settings.rounds + 1):
        given = virtual_points(section, round_)
        for value, run in groupby(in_order, given.get):
            if value:
                held = [numbers[player] for player in run]
                rounds = f"{round_:03} {round_:03}"
                yield f"250      {points_field(value):>4} {rounds} {held[0]:04} {held[-1]:04}"


def forbidden_pairs(section: Section, numbers: Numbers) -> Iterator[str]:
    for wish in section.wishes:
        players = [numbers[player] for player in wish.players if player in numbers]
        if wish.together or len(players) < 2:
            continue
        rounds = [r for r in range(1, MAX_ROUNDS + 1) if wish.holds_in(r)]
        for first in (r for r in rounds if r - 1 not in rounds):
            last = next(r for r in rounds if r >= first and r + 1 not in rounds)
            yield f"260 {first:03} {last:03}{number_list(players)}"


def number_list(numbers: Sequence[int]) -> str:
    return "".join(f" {number:04}" for number in sorted(numbers))
