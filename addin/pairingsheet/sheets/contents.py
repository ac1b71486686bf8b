"""A whole workbook: read with all its faults at once, and written facts first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pairingsheet.books.book import HEADING_ROW, SPARE_SHEET, Book
from pairingsheet.event.events import Event
from pairingsheet.event.faults import Refused
from pairingsheet.event.log import LogLine
from pairingsheet.event.sections import Section
from pairingsheet.event.settings import Settings
from pairingsheet.event.spelling import usual_results
from pairingsheet.event.values import clean_text, rank_text
from pairingsheet.pairing.progress import playoff_of
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import SYSTEMS, system_named, system_of
from pairingsheet.ranking.standings import Standings
from pairingsheet.sheets import memory, past, results, roster, setup, timer, wishes
from pairingsheet.sheets.banner import next_step
from pairingsheet.sheets.coherence import (
    in_their_sections,
    incoherences,
    renamed_sections,
    with_one_spelling,
)
from pairingsheet.sheets.drawing import Drawing, draw
from pairingsheet.sheets.dressing import LISTS, Dresser, undress
from pairingsheet.sheets.finding import named, required_table, restore_names
from pairingsheet.sheets.help import HELP, draw_help
from pairingsheet.sheets.log import LOG, LogSheet
from pairingsheet.sheets.memory import MEMORY, Memory, SeenGame
from pairingsheet.sheets.names import Names
from pairingsheet.sheets.roster_columns import BY_HEADING, ID, NAME, logged_cells
from pairingsheet.sheets.rounds import (
    ROUNDS,
    rounds_drawing,
    with_stray_results,
)
from pairingsheet.sheets.standings import RATINGS, STANDINGS, draw_ratings, standings_drawing
from pairingsheet.sheets.table import SheetTable

SHEET_ORDER = (setup.SETUP, roster.ROSTER, ROUNDS, results.RESULTS, STANDINGS, LOG, HELP)
BRACKET = "Bracket"


class Contents:
    """`event` is what the sheets say now; `memory` is what they said after the last action."""

    def __init__(self, book: Book) -> None:
        self.book = book
        restore_names(book, (ROUNDS, STANDINGS, HELP, LISTS, SPARE_SHEET, MEMORY, timer.TIMER))
        self.memory = memory.read_memory(book)
        self.setup = setup.SetupSheet(self._setup_table())
        faults = self.setup.mislabelled()
        self.notes = self.setup.restore(self.memory.settings)
        try:
            settings = self.setup.settings()
        except Refused as refusal:
            faults += refusal.faults
            settings = self._settings_to_go_on_with(refusal)
        system = system_of(settings)
        self.roster = roster.RosterSheet(self._roster_table(), system, self.memory, faults)
        players = with_one_spelling(self.roster.players)
        former = {id_: cells.get(NAME, "") for id_, cells in self.memory.players.items()}
        names = Names(players, former)
        table = self._results_table(settings)
        self.results = results.ResultsSheet(table, settings, names, self.memory, faults)
        rows = list(self.results.games)
        games = in_their_sections(list(self.results.games.values()), players)
        self.renamed = renamed_sections(self.results.games.values(), games)
        self.results.games = dict(zip(rows, games, strict=True))
        faults += incoherences(games, names.labels, lambda n: table.place(rows[n], "Player 1"))
        games += self.results.unwritten
        has_drops = system.has(Topic.CARDS) and not self.memory.interrupted
        self.drop_marks = self.results.drop_marks() if has_drops else {}
        self.wishes = wishes.WishesSheet(book, names, faults, expected=bool(self.memory.wishes))
        self.log = LogSheet(book, expected=self.memory.known)
        self.log.follow(self.renamed)
        self.memory.follow(self.renamed)
        if not faults:
            games, self.taken_over = with_stray_results(book, games, settings, faults)
        if faults:
            raise Refused(*faults)
        self.event = Event(settings, tuple(players), tuple(games), tuple(self.wishes.wishes))

    def _settings_to_go_on_with(self, refusal: Refused) -> Settings:
        """Without the faulty ones, so that the other sheets' faults are listed too."""
        places = {fault.place for fault in refusal.faults}
        sound = {
            k: cell for k, cell in self.setup.typed.items() if self.setup.place(k) not in places
        }
        if self.setup.place("System") in places:
            raise refusal
        return setup.settings_from(sound, self.setup.place)

    def _setup_table(self) -> SheetTable:
        if not self.book.sheet_names():
            return SheetTable(setup.SETUP)
        needed = [setup.LABEL, setup.VALUE]
        foreign = Refused(
            "This is not a pairingsheet workbook. Start one with New, "
            "and bring in a list of players with Import players."
        )
        try:
            marks = [*needed, setup.DEFAULT]
            table = required_table(self.book, setup.SETUP, setup.recognise_heading, needed, marks)
        except Refused:
            if self.memory.known:
                raise
            raise foreign from None
        if table is None and not self.memory.known:
            raise foreign
        return table or self._gone(setup.SETUP)

    def _roster_table(self) -> SheetTable:
        marks = [ID, NAME, "Last round"]
        table = required_table(self.book, roster.ROSTER, roster.recognise_heading, [NAME], marks)
        return table or self._gone(roster.ROSTER, bool(self.memory.players))

    def _results_table(self, settings: Settings) -> SheetTable:
        laid_out_for = self.memory.system if self.memory.system in SYSTEMS else settings.system
        recognise = results.recogniser(system_named(laid_out_for).words)
        needed = [results.ROUND, *results.PLAYERS, results.RESULT]
        table = required_table(self.book, results.RESULTS, recognise, needed, needed)
        return table or self._gone(results.RESULTS, bool(self.memory.games))

    def _gone(self, sheet: str, mattered: bool = True) -> SheetTable:
        if self.book.sheet_names() and (mattered or not self.memory.known):
            raise Refused(
                f"The {sheet} sheet has been deleted. Close the workbook without saving, or copy "
                'the sheet back from an earlier copy (look in the folder "pairingsheet backups").'
            )
        return SheetTable(sheet)

    def drawings(self, standings: Sequence[Standings], log: Sequence[LogLine]) -> list[Drawing]:
        sections = [table.scores.section for table in standings]
        return [rounds_drawing(sections, log), standings_drawing(standings, self.results.table)]

    def write(
        self,
        event: Event,
        sections: Sequence[Section],
        standings: Sequence[Standings],
        lines: Sequence[LogLine],
        extra: Callable[[Dresser], None] | None = None,
    ) -> None:
        """`extra` writes whatever else the action has made."""
        book, settings, log = self.book, event.settings, [*self.log.lines, *lines]
        # All that can go wrong in our own sums comes before the first change to the book.
        new_system = self.memory.system != settings.system
        emptied = self._lay_out_anew() if new_system else []
        self.results.lay_out(event)
        rounds, table = self.drawings(standings, log)
        banner, defaults, starts = next_step(standings, log), _defaults(sections), _starts(sections)
        brackets = [(section, b) for section in sections if (b := playoff_of(section))]
        self.claim(*[BRACKET] * bool(brackets), *[RATINGS] * bool(system_of(settings).ratings))
        remembered = self._remembered(event)
        remembered.rounds = {section.name: section.settings.rounds for section in sections}

        if not book.sheet_names():
            for sheet in (*SHEET_ORDER, SPARE_SHEET):
                book.add_sheet(sheet)
            book.set_visible(SPARE_SHEET, False)
        memory.begin_writing(book, self.memory.results_torn)
        for old in emptied:
            undress(book, old.sheet, len(old.grid[0]))
        dresser = Dresser(book, settings, _lists(settings), remembered.fingerprints)
        if extra:
            extra(dresser)
        if choices := past.past_player_choices(book):
            dresser.choices[BY_HEADING[NAME].heading.choices] = choices
        self.setup.write(dresser, banner, defaults)
        self.roster.write(dresser, event.players, starts, new_system)
        self.wishes.write(dresser)
        self.log.write(dresser, lines)
        with memory.writing_results(book, remembered):
            self.results.write(dresser, event)

        draw(dresser, rounds, remembered.headings)
        draw(dresser, table, remembered.headings)
        draw_ratings(dresser, standings, table, remembered.headings)
        if brackets or remembered.headings.get(BRACKET):
            from pairingsheet.sheets.bracket import draw_bracket

            draw_bracket(book, settings, brackets)
            remembered.headings[BRACKET] = [BRACKET]
        draw_help(dresser)
        if dresser.is_due("Timer", settings.round_minutes) or timer.TIMER not in book.sheet_names():
            timer.draw_timer(book, settings.theme, settings.round_minutes)
        memory.end_writing(book, remembered)

    def claim(self, *sheets: str) -> None:
        """Refuse to draw over a sheet of the organizer's own that has one of our names."""
        memory = self.memory
        for sheet in sheets if memory.known and not memory.interrupted else ():
            if sheet not in memory.headings and (own := named(self.book, sheet)):
                raise Refused(f"pairingsheet needs the name of your sheet {own}. Give it another.")

    def _lay_out_anew(self) -> list[SheetTable]:
        """A table with nothing in it yet gets another system's columns. Gives the old tables."""
        emptied = []
        for sheet in (self.roster, self.results):
            if len(sheet.table.grid) == HEADING_ROW and not sheet.table.own_columns:
                emptied.append(sheet.table)
                sheet.table = SheetTable(sheet.table.sheet)
        return emptied

    def typed_settings(self) -> dict[str, str]:
        return {label: clean_text(cell) for label, cell in self.setup.typed.items()}

    def is_behind(self, event: Event) -> bool:
        """Whether the sheets need writing for them to tell of this event."""
        sheets = set(self.book.sheet_names())
        seen, now = self.memory, self._remembered(event)
        return (
            seen.interrupted
            or bool(self.notes)
            or not sheets >= {ROUNDS, STANDINGS, self.log.table.sheet, HELP}
            or (seen.settings, seen.players, seen.wishes) != (now.settings, now.players, now.wishes)
            or set(seen.games) != set(now.games)
        )

    def _remembered(self, event: Event) -> Memory:
        same_system = self.memory.system == event.settings.system
        return replace(
            self.memory,
            settings=self.typed_settings(),
            players={player.id: logged_cells(player) for player in event.players},
            games=[SeenGame.of(game) for game in event.games],
            wishes=self.wishes.texts,
            next_id=max([self.memory.next_id, *(player.id + 1 for player in event.players)]),
            system=event.settings.system,
            fingerprints=dict(self.memory.fingerprints) if same_system else {},
        )


def _lists(settings: Settings) -> Mapping[str, Sequence[str]]:
    system = system_of(settings)
    return {
        **setup.setup_lists(system),
        "Mark": ["x"],
        "Wish": wishes.KINDS,
        results.RESULT: usual_results(settings.best_of, system.has(Topic.GO)),
    }


def _defaults(sections: Sequence[Section]) -> dict[str, str]:
    """What Setup shows beside the settings whose default depends on the players."""
    section = max(sections, key=lambda section: len(section.players))
    system, players = system_of(section.settings), len(section.players)
    defaults = {"Seed": "drawn for you", "Rounds": "to suit the field", "Bar": "to suit the field"}
    if players > 1:
        defaults["Rounds"] = f"{system.usual_rounds(section)} for {players} players"
        if system.suggestions and (bar := system.suggestions(section).bar) is not None:
            defaults["Bar"] = f"{rank_text(bar)} (suggested)"
    return defaults


def _starts(sections: Sequence[Section]) -> dict[int, int]:
    starts: dict[int, int] = {}
    for section in sections:
        if section.players and (start_scores := system_of(section.settings).start_scores):
            scores = start_scores(section)
            starts |= {p.id: scores[p.id] for p in section.players if p.section == section.name}
    return starts
