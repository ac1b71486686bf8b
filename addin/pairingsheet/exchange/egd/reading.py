"""A results file as an event: our own exactly as it was, another program's as far as it tells."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from pairingsheet.event import results
from pairingsheet.event.events import Event
from pairingsheet.event.games import Game
from pairingsheet.event.limits import MAX_PLAYERS, MAX_TIE_BREAKS
from pairingsheet.event.players import Player
from pairingsheet.event.problems import Problem, Refused, Unreadable
from pairingsheet.event.results import Kind, Result
from pairingsheet.event.settings import Settings
from pairingsheet.event.setup import Setup
from pairingsheet.event.spelling import read_result
from pairingsheet.event.surnames import surname_first
from pairingsheet.event.values import clean_text, rank_text
from pairingsheet.event.wording import counted, listed
from pairingsheet.exchange.decoding import read_text
from pairingsheet.exchange.egd import fields, remarks
from pairingsheet.exchange.egd.headers import described
from pairingsheet.exchange.egd.inference import Reading, likeliest_reading, printed_tie_breaks
from pairingsheet.exchange.egd.lines import Line, Round, is_a_title, read_line, with_columns_settled
from pairingsheet.exchange.egd.writing import NO_HANDICAPS, SIGNS
from pairingsheet.exchange.imported import ImportedEvent
from pairingsheet.rules.progress import standings_before_playoff
from pairingsheet.rules.sections import sections_of
from pairingsheet.systems.registry import system_named

_HEADER = re.compile(r"\s*;\s*(CL|EV|PC|DT|HA|KM|TM)\[([^]]*)\]")
_OUTCOMES = {sign: outcome for outcome, sign in SIGNS.items()}
_FITTING_SIGNS = {"+-", "-+", "==", "++", "--", "??"}


def read_egd(path: Path) -> Event:
    return import_egd(path).event


def import_egd(path: Path) -> ImportedEvent:
    """Read a file with notes on all that was left out or worked out, and with its own order."""
    file = _File(path)
    file.refuse_problems()
    file.lines = with_columns_settled(file.lines)
    file.notes += [
        Problem(ln.place, f'Left out "{ln.remark[:40]}".') for ln in file.lines if ln.remark
    ]
    file.check_rounds()
    file.refuse_problems()
    event = file.event()
    return ImportedEvent(event, [str(note) for note in file.notes], _places(file.lines))


def _places(lines: Sequence[Line]) -> dict[int, int]:
    """Return the file's places. A line without a number of its own shares the place above."""
    places: dict[int, int] = {}
    numbered = any(line.standing for line in lines)
    for above, line in zip([None, *lines], lines, strict=False):
        shares = numbered and above and line.standing in (None, above.standing)
        places[line.player.id] = places[line.player.id - 1] if shares else line.player.id
    return places if lines[0].rounds else {}


class _File:
    def __init__(self, path: Path) -> None:
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self.name = path.name
        self.minus_is_absence = False
        self.headers = {"HA": path.suffix.removeprefix(".")}
        self.lines: list[Line] = []
        self.remarks: dict[str, tuple[str, dict[str, str]]] = {}  # by subject: place and facts
        for number, text in enumerate(read_text(path).split("\n"), 1):
            self._take(text, f"{path.name}, line {number}")
        if not self.lines and not self.problems:
            raise Refused(Problem(path.name, "There are no players in this file."))

    def _take(self, text: str, place: str) -> None:
        data = text.partition(";")[0]
        if clean_text(data):
            if len(self.lines) + len(self.problems) + len(self.notes) == MAX_PLAYERS:
                raise Refused(Problem(place, f"The limit is {MAX_PLAYERS:,} players."))
            if is_a_title(data) and not data.strip()[0].isdigit():
                self.notes.append(Problem(place, f'Left out "{clean_text(data)[:40]}".'))
                return
            try:
                self.lines.append(read_line(data, len(self.lines) + 1, place))
            except Unreadable as problem:
                self.problems.append(Problem(place, str(problem)))
        elif header := _HEADER.match(text):
            self.headers[header[1]] = clean_text(header[2]) or self.headers.get(header[1], "")
        elif remark := remarks.read_remark(text):
            self.remarks[remark[0]] = place, remark[1]

    def refuse_problems(self) -> None:
        if self.problems:
            raise Refused(*self.problems)

    def check_rounds(self) -> None:
        usual = Counter(len(line.rounds) for line in self.lines).most_common(1)[0][0]
        for line in self.lines:
            if len(line.rounds) != usual:
                has = f"This line has {counted(len(line.rounds), 'round')}, but most have {usual}."
                self.problems.append(Problem(line.place, f"{has} Write 0- for a round not played."))
        if not self.problems:
            self.problems += [
                Problem(line.place, f'Round {index + 1}, "{mine.text}": {problem}.')
                for line in self.lines
                for index, mine in enumerate(line.rounds)
                if mine.opponent and (problem := self._mismatch(line, index, mine))
            ]

    def _mismatch(self, line: Line, index: int, mine: Round) -> str:
        if mine.opponent > len(self.lines) or mine.opponent == line.player.id:
            return f"the opponent must be another of the {len(self.lines)} players"
        other = self.lines[mine.opponent - 1]
        theirs = other.rounds[index]
        if (
            theirs.opponent != line.player.id
            or mine.sign + theirs.sign not in _FITTING_SIGNS
            or mine.colour == theirs.colour != ""
            or len({mine.stones, theirs.stones} - {None}) > 1
        ):
            return f'this does not fit the "{theirs.text}" of {other.player.name}'
        return ""

    def event(self) -> Event:
        if remarks.SETUP in self.remarks:
            facts = self._facts(remarks.SETUP, remarks.SETTINGS)
            return self._event(facts, [0] * len(self.lines))
        reading = likeliest_reading(self.lines)
        self.minus_is_absence = reading.minus_is_absence
        event = self._event(self._foreign_settings() | reading.settings, reading.corrections)
        if reading.column is not None:
            standings = standings_before_playoff(sections_of(event)[0])
            codes = tuple(printed_tie_breaks(self.lines, reading.column, standings))
            if codes != event.setup.shared.tie_breaks[: len(codes)]:
                event = replace(event, setup=event.setup.with_values(tie_breaks=codes))
        self.notes.append(Problem(self.name, _reading_text(reading, event.setup.shared.tie_breaks)))
        return event

    def _event(self, facts: Mapping[str, Any], corrections: Sequence[int]) -> Event:
        system = system_named(facts.get("system", "mcmahon"))
        setup = Setup(system.defaults).with_values(**facts, **self._described())
        known = []
        for code in setup.shared.tie_breaks[:MAX_TIE_BREAKS]:
            try:
                system.scoring.tie_break(code)
                known.append(code)
            except Unreadable:
                text = f'"{code[:20]}" is not a Go tie-break, so it was left out.'
                self.notes.append(Problem(self.remarks[remarks.SETUP][0], text))
        setup = setup.with_values(tie_breaks=tuple(known))
        players = map(self._player, self.lines, corrections)
        return Event(setup, tuple(players), tuple(self._games(setup.shared)))

    def _described(self) -> dict[str, Any]:
        """Return the headers' facts. One that is unreadable gets a note, as it decides nothing."""
        facts, unread = described(self.headers)
        self.notes += [Problem(self.name, f"Left out the header {header}.") for header in unread]
        return facts

    def _facts(self, subject: str, readers: Mapping[str, remarks.Reader]) -> dict[str, Any]:
        place, texts = self.remarks.get(subject, ("", {}))
        facts = {}
        for key in filter(readers.__contains__, texts):
            try:
                facts[key] = readers[key](texts[key])
            except ValueError:
                problem = f'"{key}={texts[key][:40]}" cannot be read, so it was left out.'
                self.notes.append(Problem(place, problem))
        return facts

    def _foreign_settings(self) -> dict[str, Any]:
        halves = any(r.sign == "=" and not r.opponent for line in self.lines for r in line.rounds)
        facts = {
            "rounds": len(self.lines[0].rounds),
            "start_from": "rank",
            "bye_points": Fraction(1),
            "absence_points": Fraction(halves or self.minus_is_absence, 2),
        }
        if self._reduction == NO_HANDICAPS:
            return facts | {"handicap_by": "none"}
        return facts | {"handicap_by": "rank", "handicap_reduction": self._reduction}

    @property
    def _reduction(self) -> int:
        found = re.fullmatch("[hH]([0-9])", self.headers["HA"])
        return int(found[1]) if found else NO_HANDICAPS

    def _player(self, line: Line, correction: int) -> Player:
        plain = replace(line.player, egd_pin=line.pin, start_correction=correction)
        facts = self._facts(str(plain.id), remarks.PLAYER)
        # A field that was corrected by hand outranks the remark about it.
        name, country, club = (facts.get(key, "") for key in ("name", "country", "club"))
        shown = *fields.name_fields(name), 0, fields.country_field(country), fields.club_field(club)
        remarked = fields.player_from(plain.id, *shown)
        stale = [
            k for k in ("name", "country", "club") if getattr(remarked, k) != getattr(plain, k)
        ]
        player = replace(plain, **{k: v for k, v in facts.items() if k not in stale})
        # In our own file, a surname that was only guessed from the name says nothing new.
        guessed = fields.name_fields(player.name) == fields.name_fields(surname_first(player))
        return replace(player, details={}) if guessed and remarks.SETUP in self.remarks else player

    def _games(self, settings: Settings) -> Iterator[Game]:
        for index in range(len(self.lines[0].rounds)):
            board = 0
            for line in self.lines:
                mine = line.rounds[index]
                if mine.opponent > line.player.id:
                    board += 1
                    yield self._game(line, self.lines[mine.opponent - 1], index, board)
                elif not mine.opponent and index < settings.rounds:
                    result = self._remarked(line, index) or _no_game(
                        mine, settings, self.minus_is_absence
                    )
                    if result.needs_opponent:
                        result = _no_game(mine, settings, self.minus_is_absence)
                    yield Game(index + 1, line.player.id, None, result)

    def _game(self, line: Line, other: Line, index: int, board: int) -> Game:
        mine, theirs = line.rounds[index], other.rounds[index]
        stones = theirs.stones if mine.stones is None else mine.stones
        colour = mine.colour or {"b": "w", "w": "b"}.get(theirs.colour)
        if stones is None and not colour and self._reduction != NO_HANDICAPS:
            stones = max(0, min(9, abs(line.rank - other.rank) - self._reduction))
        if colour == "w" or (not colour and line.rank > other.rank):
            line, other, mine, theirs = other, line, theirs, mine
        kind = Kind.FORFEIT if mine.by_default or theirs.by_default else Kind.PLAYED
        result = Result(kind, _OUTCOMES[mine.sign], _OUTCOMES[theirs.sign])
        remarked = self._remarked(line, index)
        if mine.sign == "?":
            result = results.ADJOURNED if remarked == results.ADJOURNED else results.PENDING
        elif remarked and (remarked.first, remarked.second) == (result.first, result.second):
            result = result if remarked.is_open else remarked
        return Game(index + 1, line.player.id, other.player.id, result, board, stones or 0)

    def _remarked(self, line: Line, index: int) -> Result | None:
        place, texts = self.remarks.get(str(line.player.id), ("", {}))
        if text := texts.get(str(index + 1)):
            try:
                return read_result(text, both_can_win=True)
            except Unreadable:
                self.notes.append(Problem(place, f'Left out the remark "{text[:40]}".'))
        return None


def _no_game(round_: Round, settings: Settings, minus_is_absence: bool) -> Result:
    if round_.sign == "+":
        return results.BYE if settings.points_for_bye == 1 else results.FULL_BYE
    if round_.sign == "=":
        return results.ABSENT if settings.absence_points == Fraction(1, 2) else results.HALF_BYE
    return results.UNPAIRED if settings.absence_points and not minus_is_absence else results.ABSENT


def _reading_text(reading: Reading, tie_breaks: Sequence[str]) -> str:
    system = "a Swiss"
    if "bar" in reading.settings:
        bar, floor = (rank_text(reading.settings[key]) for key in ("bar", "floor"))
        system = f"a McMahon with the bar at {bar} and the floor at {floor}"
    source = "order" if reading.column is None else "scores"
    return f"By its {source}, this is {system}. The tie-breaks are set to {listed(tie_breaks)}."
