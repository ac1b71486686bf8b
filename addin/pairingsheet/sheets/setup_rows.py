"""Every setting: its label, its line of help, and how it is read and written."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pairingsheet.event import values
from pairingsheet.event.faults import Unreadable
from pairingsheet.event.limits import MOST_PLAYERS, MOST_ROUNDS
from pairingsheet.event.values import clean_text, rank_text, read_number, read_yes_no
from pairingsheet.event.wording import listed, number_text
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import SYSTEMS
from pairingsheet.sheets.cells import BYE_WORDS, bye_word, fraction_text, one_of, whole_between
from pairingsheet.sheets.look import THEMES


@dataclass(frozen=True)
class Notation:
    read: Callable[[object], Any]
    write: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setting:
    label: str
    field: str  # of `Settings`
    notation: Notation
    help: str
    topic: Topic = Topic.ALL


def _words(*words: str) -> Notation:
    return Notation(one_of(*words), choices=words)


def _meanings(meanings: dict[str, Any]) -> Notation:
    def write(value: Any) -> str:
        return next(word for word, meant in meanings.items() if meant == value)

    return Notation(lambda cell: meanings[one_of(*meanings)(cell)], write, tuple(meanings))


def _whole(least: int, most: int) -> Notation:
    return Notation(whole_between(least, most), lambda number: str(number) if number else "0")


def _number(least: int, most: int) -> Notation:
    def read(cell: object) -> Fraction:
        number = read_number(cell)
        if number is None or not least <= number <= most:
            raise Unreadable(f"Use a number from {least} to {most} here.")
        return number

    return Notation(read, fraction_text)


def _read_date(cell: object) -> str:
    """Any words will do for a date that is only printed."""
    try:
        return values.read_date(cell)
    except Unreadable:
        return clean_text(cell)


def _read_list(cell: object) -> tuple[str, ...]:
    return tuple(part.strip() for part in clean_text(cell).split(";") if part.strip())


def _read_codes(cell: object) -> tuple[str, ...]:
    text = re.sub(r"\s*/\s*", "/", clean_text(cell))
    return () if text.lower() == "none" else tuple(re.findall(r"[^,;\s]+", text))


def _read_by_section(cell: object) -> tuple[tuple[str, int], ...]:
    parts = [re.fullmatch(r"(.+?)\s*[:=]\s*([1-9]\d{0,3})", part) for part in _read_list(cell)]
    if not all(parts):
        raise Unreadable('Write each section with its number, like "Open: 5; Under 12: 4".')
    return tuple((part[1], int(part[2])) for part in parts if part)


def _read_playoff(cell: object) -> int | str:
    size = re.fullmatch(r"(?:top ?)?(\d{1,5})", clean_text(cell).lower())
    if size and int(size[1]) != 1:
        return min(int(size[1]), MOST_PLAYERS) or "none"
    try:
        return one_of("none", "undefeated", "official", "all")(cell)
    except Unreadable:
        raise Unreadable("Use none, undefeated, official, all, or a number from 2 up.") from None


def _read_theme(cell: object) -> str:
    text = clean_text(cell).lower().replace("gray", "grey")
    if text not in THEMES and not re.fullmatch(r"#?[0-9a-f]{6}", text):
        raise Unreadable(f"Use {listed(THEMES, 'or')}, or a colour code such as #336699.")
    return THEMES.get(text, text.lstrip("#").upper())


def _read_level(cell: object) -> int | None:
    """A rank, or a rating that stands for its rank."""
    if re.search("[a-z]", clean_text(cell).lower()):
        return values.read_rank(cell)
    from pairingsheet.ranking.go.starts import rank_from_rating

    return rank_from_rating(values.read_rating(cell) or 0)


WORDS = Notation(clean_text)
DATE = Notation(_read_date)
YES_NO = Notation(read_yes_no, lambda yes: "yes" if yes else "no", ("yes", "no"))
POINTS = _number(0, 100)
LIST = Notation(_read_list, "; ".join)
CODES = Notation(_read_codes, lambda codes: ", ".join(codes) or "none")
BY_SECTION = Notation(_read_by_section, lambda pairs: "; ".join(f"{s}: {n}" for s, n in pairs))
LEVEL = Notation(_read_level, rank_text)
PLAYOFF = Notation(_read_playoff, choices=("none", "undefeated", "official", "2", "4", "8", "16"))
MISSED = Notation(_meanings(BYE_WORDS).read, bye_word, tuple(BYE_WORDS))
K_FACTOR = Notation(lambda cell: float(_number(1, 1000).read(cell)), number_text)
THEME = Notation(
    _read_theme,
    lambda colour: next((name for name in THEMES if THEMES[name] == colour), f"#{colour}"),
    tuple(THEMES),
)

S, T = Setting, Topic
# fmt: off
GROUPS: dict[str, tuple[Setting, ...]] = {
    "The event": (
        S("Name", "name", WORDS, "Printed at the top of every sheet."),
        S("Date", "date", DATE, "The first day, such as 2027-03-14."),
        S("Place", "place", WORDS, "The town, school or shop."),
        S("Format", "format", WORDS, "What is played, such as Rapid or Modern."),
        S("Description", "description", WORDS, "Anything else worth keeping on the record."),
    ),
    "The tournament": (
        S("System", "system", _words(*SYSTEMS),
          "See Help. After a change, Update sheets shows its settings."),
        S("Rounds", "rounds", _whole(1, MOST_ROUNDS), "Not counting a playoff.", T.ROUNDS),
        S("Tie-breaks", "tie_breaks", CODES, "Codes in order, with commas between.", T.ROUNDS),
        S("Pairing method", "pairing_method", WORDS,
          "Who meets whom among equals. It may change between rounds.", T.METHOD),
        S("Numbers by", "numbers_by", _words("rating", "lot"),
          "How players are numbered, or seeded, at the start.", T.NUMBERS),
        S("Cycles", "cycles", _whole(1, 2), "2 for a double round robin.", T.ALL_PLAY_ALL),
        S("Best of", "best_of", Notation(whole_between(0, 9), choices=("1", "3", "5")),
          "Games in a match; 0 for single games with 1-0, 0-1 and ½-½.", T.MATCHES),
        S("First colour", "first_colour", _words("lot", "white", "black"),
          "The colour of the top player in round 1.", T.DUTCH),
        S("Acceleration", "acceleration", _words("none", "baku"),
          "Baku makes the leaders of a large field meet sooner.", T.DUTCH),
        S("Late entries", "late_entries", _meanings({"open": True, "closed": False}),
          "Whether players may join once play has started.", T.ROUNDS),
        S("Missed rounds", "missed_rounds", MISSED,
          "What a late entry gets for each: an absence, a draw or a win.", T.ROUNDS),
        S("Playoff", "playoff", PLAYOFF, "Who plays a knockout after the last round.", T.ROUNDS),
        S("Third place", "third_place", YES_NO, "Whether the losing semi-finalists play for it."),
        S("Seed", "seed", _whole(0, 10**15),
          "Every lot follows from this number. Leave it once play starts."),
    ),
    "Points": (
        S("Win points", "win_points", POINTS, "For a win.", T.POINTS),
        S("Draw points", "draw_points", POINTS, "For a draw or a half bye.", T.POINTS),
        S("Loss points", "loss_points", POINTS, "For a game played and lost.", T.CHESS),
        S("Forfeit points", "forfeit_points", POINTS, "For a game lost without play.", T.CHESS),
        S("Bye points", "bye_points", POINTS, "For the odd player out.", T.ROUNDS),
        S("Absence points", "absence_points", POINTS, "For a round that is missed.", T.ROUNDS),
        S("Percentage floor", "percentage_floor", _number(0, 1),
          "The least that a win percentage counts as in tie-breaks.", T.CARDS),
        S("Day one rounds", "day_one_rounds", _whole(1, MOST_ROUNDS),
          "In a two-day event. Those who stop then keep that day's figures.", T.CARDS),
        S("Day two points", "day_two_points", _number(0, 1000),
          "The points needed to go on after day one.", T.CARDS),
        S("Unrated rating", "unrated_rating", _whole(0, 4000),
          "Stands in for a missing rating in tie-breaks.", T.CHESS),
        S("Rating K", "rating_k", _whole(1, 100), "For the expected rating change.", T.CHESS),
        S("K", "k", K_FACTOR, "The most that one game can move a rating.", T.ELO),
        S("Start ratings", "start_ratings", _words("typed", "equal", "opening game"),
          "The last spreads K points over the Roster's Opening place.", T.ELO),
    ),
    "Go": (
        S("Start from", "start_from", _words("rating", "rank"),
          "Either fills in for the other where it is missing.", T.GO),
        S("Bar", "bar", LEVEL, "From this rank or rating up, all start level.", T.MCMAHON),
        S("Floor", "floor", LEVEL, "From this rank or rating down, all start level.", T.MCMAHON),
        S("Rank by", "rank_by", _words("score", "wins"), "What the standings go by.", T.MCMAHON),
        S("Round down", "round_down", YES_NO, "Round the sum of byes and absences down.", T.GO),
        S("Unplayed counts half", "unplayed_counts_half", YES_NO,
          "In SOS, an opponent's unplayed rounds count ½ each.", T.GO),
        S("Clubs apart", "clubs_apart", YES_NO, "Avoid games between clubmates.", T.GO),
        S("Countries apart", "countries_apart", YES_NO, "Avoid games between compatriots.", T.GO),
        S("Handicap by", "handicap_by", _words("none", "score", "rank"),
          "The difference that gives the stones.", T.GO),
        S("Handicap reduction", "handicap_reduction", _whole(0, 9), "Stones taken off.", T.GO),
        S("Handicap ceiling", "handicap_ceiling", _whole(0, 9), "The most stones given.", T.GO),
        S("No handicap above", "no_handicap_above", LEVEL,
          "Stronger players count as this rank for handicaps.", T.GO),
        S("Komi", "komi", _number(-100, 100), "In even games.", T.GO),
        S("Handicap komi", "handicap_komi", _number(-100, 100), "In handicap games.", T.GO),
    ),
    "On the day": (
        S("Round minutes", "round_minutes", _whole(1, 1440), "For the round timer."),
        S("Draft first", "draft_first", YES_NO, "A new round says DRAFT until it is posted."),
        S("Section rounds", "section_rounds", BY_SECTION,
          "Where sections differ, such as Open: 5; Under 12: 4.", T.ROUNDS),
        S("Section boards", "section_boards", BY_SECTION,
          "A section's first board, such as Under 12: 101."),
        S("Team column", "team_column", WORDS, "The Roster heading for team scores, such as Club."),
        S("Team size", "team_size", _whole(1, 100), "How many of a team's best players count."),
    ),
    "Paper and reports": (
        S("Theme colour", "theme", THEME, "A name from the list, or a code such as #336699."),
        S("Paper", "paper", _words("A4", "Letter"), "For the Print button."),
        S("Logo", "logo", WORDS, "A picture file beside this workbook, for the Print button."),
        S("End date", "end_date", DATE, "The last day, if there are several."),
        S("Country", "country", WORDS, "For a rating report: FRA in chess, FR in Go."),
        S("Chief arbiter", "chief_arbiter", WORDS, "For the rating report.", T.RATING_REPORT),
        S("Deputy arbiters", "deputy_arbiters", LIST, "With semicolons between.", T.RATING_REPORT),
        S("Time control", "time_control", WORDS, "Such as 90 min + 30 s.", T.RATING_REPORT),
        S("Round dates", "round_dates", LIST, "Such as 2027-03-14; 2027-03-15.", T.RATING_REPORT),
        S("EGD class", "egd_class", _words("A", "B", "C", "D"), "For the results file.", T.GO),
        S("Thinking minutes", "thinking_minutes", _whole(1, 1440),
          "Adjusted time per player, for the results file.", T.GO),
    ),
}
# fmt: on
SETTINGS = {setting.label: setting for group in GROUPS.values() for setting in group}
