"""The Results sheet: the record of play, a game to a row."""

from collections.abc import Mapping

from pairingsheet.books.book import Written
from pairingsheet.event.events import Event
from pairingsheet.event.faults import Fault, Unreadable
from pairingsheet.event.games import Game
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.results import PENDING
from pairingsheet.event.sections import labels_of
from pairingsheet.event.settings import Settings
from pairingsheet.event.spelling import result_text
from pairingsheet.event.values import clean_text, read_number, read_yes_no
from pairingsheet.pairing.system import Topic, Words
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets import look
from pairingsheet.sheets.cells import whole_between
from pairingsheet.sheets.dressing import Dresser
from pairingsheet.sheets.memory import Memory, SeenGame
from pairingsheet.sheets.names import Names
from pairingsheet.sheets.result_cells import result_in, suited
from pairingsheet.sheets.roster_columns import read_id
from pairingsheet.sheets.table import Heading, Recognise, SheetTable, by_spelling

RESULTS = "Results"
ROUND, BOARD, RESULT, SECTION = "Round", "Board", "Result", "Section"
STONES, KOMI = "Handicap", "Komi"
IDS, PLAYERS, DROPS = ("ID 1", "ID 2"), ("Player 1", "Player 2"), ("Drop 1", "Drop 2")
MOST_NAMES_RETYPED = 8  # more names than this that contradict their IDs are an accident

read_round = whole_between(1, MOST_ROUNDS + 14)  # a playoff of the largest field takes 14 rounds
read_board = whole_between(1, 99_999)
read_stones = whole_between(0, 30)


def recogniser(words: Words) -> Recognise:
    """The two names stand under the colours that they had when the sheet was written."""
    colours = words if words.colours else Words()
    keys = [ROUND, BOARD, RESULT, SECTION, STONES, KOMI, *IDS, *PLAYERS, *DROPS]
    sides = {colours.first.lower(): PLAYERS[0], colours.second.lower(): PLAYERS[1]}
    return by_spelling(keys, table=BOARD, stones=STONES, **sides)


class ResultsSheet:
    def __init__(
        self,
        table: SheetTable,
        settings: Settings,
        names: Names,
        memory: Memory,
        faults: list[Fault],
    ) -> None:
        self.table, self._settings, self._names, self._faults = table, settings, names, faults
        self._seen = {game.meeting: game for game in memory.games}
        self._by_board = {(game.round, game.board): game for game in memory.games if game.board}
        self._retyped: list[Fault] = []
        self._missing: set[int] = set()
        self._has_stones = system_of(settings).has(Topic.GO)
        self.games: dict[int, Game] = {}  # by row
        self.unwritten: list[Game] = []
        self._debris: list[int] = []
        if memory.results_torn:
            self._faults = []
        for row in table.rows([RESULT, *IDS, *PLAYERS]):
            if game := self._read_row(row):
                self.games[row] = game
        if memory.results_torn:
            self._mend(memory)
        elif len(self._retyped) > MOST_NAMES_RETYPED:
            faults += self._retyped[:1]

    def _mend(self, memory: Memory) -> None:
        """Keep the rows that came through whole, with any result typed since; redo the rest."""
        due = {seen._replace(result=""): seen for seen in memory.games}
        whole = {
            row: game
            for row, game in self.games.items()
            if due.pop(SeenGame.of(game)._replace(result=""), None)
        }
        numbered = (
            row for row in self.table.rows() if isinstance(self.table.cell(row, ROUND), int | float)
        )
        self._debris = sorted({*numbered, *self.table.rows([RESULT, *IDS, *PLAYERS])} - set(whole))
        known = (
            seen
            for seen in due.values()
            if {seen.first, seen.second or seen.first} <= self._names.by_id.keys()
        )
        self.games = whole
        self.unwritten = [seen.as_game(bool(self._settings.best_of)) for seen in known]

    def place(self, game: Game, key: str = RESULT) -> str:
        rows = (row for row, read in self.games.items() if _slot(read) == _slot(game))
        row = next(rows, None)
        return self.table.place(row, key) if row else ""

    def drop_marks(self) -> dict[tuple[int, int], bool]:
        """Whether there is a mark, by player and round, if the sheet has columns for them."""
        return {
            (player, game.round): bool(self.table.read(row, key, read_yes_no, self._faults))
            for side, key in enumerate(DROPS)
            if key in self.table.columns
            for row, game in self.games.items()
            for player in game.players[side : side + 1]
        }

    def _read_row(self, row: int) -> Game | None:
        table, faults, known = self.table, self._faults, len(self._faults)
        round_ = table.read(row, ROUND, read_round, faults)
        board = table.read(row, BOARD, read_board, faults)
        seen = self._by_board.get((round_ or 0, board or 0))
        first, second = (self._read_player(row, side, seen) for side in (0, 1))
        if first is None and len(faults) == known:
            first, second = second, None
        if first is None or round_ is None:
            if len(faults) == known and not self._missing:
                lacks, key = ("player", PLAYERS[0]) if round_ else ("round", ROUND)
                faults.append(Fault(table.place(row, key), f"This row names no {lacks}."))
            return None
        if len(faults) > known:
            return None
        seen = self._seen.get((round_, min(first, second or 0), max(first, second or 0)))
        on_record = seen.result if seen else None
        result = table.read(
            row,
            RESULT,
            lambda cell: suited(result_in(cell, self._settings, on_record), second is not None),
            faults,
        )
        section = table.read(row, SECTION, clean_text, faults) or ""
        stones = table.read(row, STONES, read_stones, faults) if self._has_stones else None
        komi = table.read(row, KOMI, read_number, faults) if self._has_stones else None
        result = result or suited(PENDING, bool(second))
        return Game(round_, first, second, result, board, stones or 0, komi, section)

    def _read_player(self, row: int, side: int, seen: SeenGame | None) -> int | None:
        table, names = self.table, self._names
        id_ = table.read(row, IDS[side], read_id, self._faults)
        name = table.read(row, PLAYERS[side], clean_text, self._faults) or ""
        if name.lower() in ("bye", "-", "–") and not names.knows(name):
            return None
        if not name and side and clean_text(table.cell(row, RESULT)).lower().endswith("bye"):
            return None  # the opponent's name was cleared to make a bye
        try:
            if id_ is None:
                return names.find(name) if name else None
            if id_ not in names.by_id and not names.knows(name):
                self._report_deleted(id_, name)
                return None
            if not name or names.fits(id_, name):
                return id_
            return self._choose(row, side, id_, name, seen)
        except Unreadable as error:
            self._faults.append(Fault(table.place(row, PLAYERS[side]), str(error)))
            return None

    def _report_deleted(self, id_: int, name: str) -> None:
        if id_ not in self._missing:
            self._missing.add(id_)
            raise Unreadable(
                f"{name or 'This player'} has a game here, but is no longer on the Roster. Put "
                f"them back, with ID {id_}. To take a player out, fill in their Last round."
            )

    def _choose(self, row: int, side: int, id_: int, name: str, seen: SeenGame | None) -> int:
        """A name and an ID disagree. In a game still to be played, the one retyped is meant."""
        named = self._names.find(name)
        disagreement = (
            f"The name says {name}, but ID {id_} is {self._names.labels.get(id_, 'nobody')}. If a "
            "column was sorted alone, undo that. To change the player, clear the ID."
        )
        seated = (seen.first, seen.second)[side] if seen else None
        if seen is None or (seen.result and seen.second) or seated not in (id_, named):
            raise Unreadable(disagreement)
        self._retyped.append(Fault(self.table.place(row, PLAYERS[side]), disagreement))
        return named if seated == id_ else id_

    def lay_out(self, event: Event) -> list[Heading]:
        """Make room for the columns that this event needs."""
        sections = any(player.section for player in event.players)
        headings = _headings(event.settings, labels_of(event.players), sections)
        self.table.add_columns(headings)
        return headings

    def write(self, dresser: Dresser, event: Event) -> None:
        """A game keeps its row. New games fill rows that fell free in their round, or go last."""
        table, settings, players, games = self.table, event.settings, event.players, event.games
        labels, words = labels_of(players), system_of(settings).words
        headings = self.lay_out(event)
        for key, word in zip(PLAYERS, (words.first, words.second), strict=True):
            table.put(table.heading_row, key, word)
        keys = [heading.key for heading in headings]
        rows = {_slot(game): row for row, game in self.games.items()}
        kept = {_slot(game) for game in games}
        free: dict[int, list[int]] = {}
        for row, game in reversed(self.games.items()):
            if _slot(game) not in kept:
                free.setdefault(game.round, []).append(row)
                table.put_row(row, dict.fromkeys(table.columns))
        for row in self._debris:
            table.put_row(row, dict.fromkeys(table.columns))
        end = max(set(table.rows()) - set(self._debris), default=table.heading_row)
        last_rounds = {player.id: player.last_round for player in players}
        for game in games:
            row = rows.get(_slot(game), 0) or (free.get(game.round) or [0]).pop()
            if not row:
                row = end = end + 1
            cells = _cells(game, labels, last_rounds)
            for key in keys:
                table.put(row, key, cells[key])
        hint = f"Fill in each Result, from {words.first}'s side. An old one can be corrected too."
        dresser.write(table, headings, look.subtitle(settings, RESULTS), hint)


def _slot(game: Game) -> tuple[int, str, int | None, int]:
    return game.round, game.section, game.board, 0 if game.board else game.first


def _cells(
    game: Game, labels: Mapping[int, str], last_rounds: Mapping[int, int | None]
) -> dict[str, Written]:
    first, second = game.first, game.second
    return {
        SECTION: game.section,
        ROUND: game.round,
        BOARD: game.board,
        IDS[0]: str(first),
        PLAYERS[0]: labels[first],
        RESULT: result_text(game.result),
        PLAYERS[1]: labels[second] if second else None,
        IDS[1]: str(second) if second else None,
        STONES: game.handicap if second else None,
        KOMI: None if game.komi is None else float(game.komi),
        DROPS[0]: "x" if last_rounds[first] == game.round else None,
        DROPS[1]: "x" if second and last_rounds[second] == game.round else None,
    }


def _headings(settings: Settings, labels: Mapping[int, str], sections: bool) -> list[Heading]:
    system = system_of(settings)
    longest = max(map(look.text_width, labels.values()), default=0)
    width = max(28, min(round(longest) + 3, look.WIDEST))
    headings = [Heading(SECTION, 14, typed=False)] if sections else []
    headings += [
        Heading(ROUND, 8, numeric=True, typed=False),
        Heading(BOARD, 8, numeric=True, typed=False),
        Heading(IDS[0], 6, typed=False),
        Heading(PLAYERS[0], width, "left", typed=False),
        Heading(RESULT, 12, choices=RESULT),
        Heading(PLAYERS[1], width, "left", typed=False),
        Heading(IDS[1], 6, typed=False),
    ]
    if system.has(Topic.GO):
        headings += [Heading(STONES, 10, numeric=True), Heading(KOMI, 8, numeric=True)]
    if system.has(Topic.CARDS):
        headings += [Heading(key, 8, choices="Mark") for key in DROPS]
    return headings
