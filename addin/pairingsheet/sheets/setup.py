"""The Setup sheet. A value left blank is the chosen system's default, which shows beside it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from pairingsheet.books.book import HEADING_ROW, Area, Cell, Style
from pairingsheet.event.faults import Fault, Refused, Unreadable
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.settings import Settings
from pairingsheet.event.values import clean_text
from pairingsheet.event.wording import listed
from pairingsheet.pairing.system import System
from pairingsheet.pairing.systems import system_named, system_of
from pairingsheet.reports.colours import GREY
from pairingsheet.sheets import look
from pairingsheet.sheets.cells import one_of
from pairingsheet.sheets.dressing import Dresser
from pairingsheet.sheets.setup_rows import GROUPS, SETTINGS, Setting
from pairingsheet.sheets.table import Heading, SheetTable, by_spelling, readable

SETUP = "Setup"
LABEL, VALUE, DEFAULT, HELP = "Setting", "Value", "If left blank", "What it means"
HEADINGS = (
    Heading(LABEL, 22, "left", typed=False),
    Heading(VALUE, 34, "left", typed=False),
    Heading(DEFAULT, 21, "left", typed=False),
    Heading(HELP, 60, "left", typed=False),
)
recognise_heading = by_spelling([heading.key for heading in HEADINGS])
_recognise_label = by_spelling([*SETTINGS, *GROUPS], themecolor="Theme colour")


class SetupSheet:
    def __init__(self, table: SheetTable) -> None:
        self.table = table
        self._rows: dict[str, int] = {}
        self._changed: set[str] = set()
        for row in table.rows([LABEL]):
            if label := _recognise_label(clean_text(table.cell(row, LABEL))):
                self._rows.setdefault(label, row)
        cells = {label: table.cell(row, VALUE) for label, row in self._rows.items()}
        self.typed = {k: cell for k, cell in cells.items() if k in SETTINGS and clean_text(cell)}

    def mislabelled(self) -> list[Fault]:
        """A value beside a label that was typed over would be passed over in silence."""
        missing = [label for label in SETTINGS if label not in self._rows]
        faults = []
        for row in set(self.table.rows([VALUE]) if missing else ()) - set(self._rows.values()):
            text = clean_text(self.table.cell(row, LABEL))
            label = get_close_matches(text, missing, 1, cutoff=0)[0]
            problem = f'"{text}" is no setting, and "{label}" is missing. Type that label back in.'
            faults.append(Fault(self.table.place(row, LABEL), problem))
        return faults

    def restore(self, remembered: Mapping[str, str]) -> list[str]:
        """Put back the settings whose rows were deleted, and say so."""
        lost = {k: text for k, text in remembered.items() if k in SETTINGS and k not in self._rows}
        for label, text in lost.items():
            self.set(label, text)
        return [
            f"Setup had lost its row for {k}. It is back, with {text}." for k, text in lost.items()
        ]

    def place(self, label: str) -> str:
        if label in self._changed or label not in self._rows:
            return label
        return self.table.place(self._rows[label], VALUE)

    def set(self, label: str, text: str) -> None:
        self._changed.add(label)
        if text.strip():
            self.typed[label] = clean_text(text)
        else:
            self.typed.pop(label, None)

    def settings(self) -> Settings:
        return settings_from(self.typed, self.place)

    def write(self, dresser: Dresser, banner: str, defaults: Mapping[str, str]) -> None:
        """`defaults` are those that depend on the players, by label."""
        table, settings = self.table, dresser.settings
        system = system_of(settings)
        table.add_columns(HEADINGS)
        end = max(table.rows(), default=table.heading_row)
        for group, members in GROUPS.items():
            for label in (group, *(setting.label for setting in members)):
                if label not in self._rows:
                    end = self._rows[label] = end + 1
                    table.put(end, LABEL, label)
        usual = replace(system.defaults, win_points=settings.win_points)
        usual = replace(usual, bye_points=usual.points_for_bye)
        for label, setting in SETTINGS.items():
            row = self._rows[label]
            table.put(row, DEFAULT, defaults.get(label, setting_text(setting, usual)))
            table.put(row, HELP, setting.help)
            if label in self._changed:
                table.put(row, VALUE, clean_text(self.typed.get(label)))
        dresser.write(table, HEADINGS, look.subtitle(settings, SETUP), banner)
        layout = (self._rows, table.columns, table.heading_row)
        if dresser.is_due("Setup rows", settings.system, layout):
            self._dress(dresser, system)

    def _dress(self, dresser: Dresser, system: System) -> None:
        book, sheet, columns = dresser.book, self.table.sheet, self.table.columns
        theme, last = dresser.settings.theme, max(columns.values())
        top, bottom = self.table.heading_row + 1, max(self._rows.values())

        def area(key: str, first: int = top, final: int = bottom) -> Area:
            return Area(first, columns[key], final, columns[key])

        book.paint(sheet, area(LABEL), Style(bold=True))
        book.paint(sheet, area(VALUE), Style(fill=look.INPUT_FILL))
        for key in (DEFAULT, HELP):
            book.paint(sheet, area(key), Style(colour=GREY))
        unused = {self._rows[s.label] for s in SETTINGS.values() if not system.has(s.topic)}
        for group, members in GROUPS.items():
            row = self._rows[group]
            book.paint(sheet, Area(row, 1, row, last), look.band_style(theme))
            if not any(system.has(setting.topic) for setting in members):
                unused.add(row)
        for first, final, hidden in look.runs_of(
            [r in unused for r in range(top, bottom + 1)], top
        ):
            book.set_height(sheet, first, final, 0 if hidden else look.ROW_HEIGHT)
        for label in SETTINGS:
            if choices := dresser.choices.get(label):
                book.offer(sheet, area(VALUE, self._rows[label], self._rows[label]), choices)
        if self.table.heading_row == HEADING_ROW:
            banner = look.band_style(theme)
            book.paint(sheet, Area(3, 1, 3, last), banner)
            book.set_height(sheet, 3, 3, 28)
        book.set_print_area(sheet, Area(1, 1, bottom, last))


def setup_lists(system: System) -> dict[str, Sequence[str]]:
    lists = {label: s.notation.choices for label, s in SETTINGS.items() if s.notation.choices}
    return {**lists, "Pairing method": system.methods}


def label_for(text: str) -> str:
    """The label that somebody meant."""
    label = _recognise_label(text)
    if label is not None and label in SETTINGS:
        return label
    near = get_close_matches(text.capitalize(), list(SETTINGS), 1, cutoff=0.78)
    hint = f'Did you mean "{near[0]}"?' if near else f"There are: {', '.join(SETTINGS)}."
    raise Refused(f'Setup has no setting called "{text}". {hint}')


def settings_from(typed: Mapping[str, Cell], place: Callable[[str], str] = str) -> Settings:
    """A setting that the chosen system does not have is passed over, as its row is hidden."""
    faults: list[Fault] = []

    def read(label: str, reader: Callable[[Cell], Any]) -> Any:
        try:
            return reader(readable(typed[label]))
        except Unreadable as error:
            faults.append(Fault(place(label), str(error)))
            return None

    name = read("System", SETTINGS["System"].notation.read) if "System" in typed else None
    if faults:
        raise Refused(*faults)
    system = system_named(name or Settings().system)
    chosen = {
        setting.field: read(label, _reader(setting, system))
        for label, setting in SETTINGS.items()
        if label in typed and system.has(setting.topic)
    }
    settings = replace(system.defaults, **{k: v for k, v in chosen.items() if v is not None})
    faults += [Fault(place(label), text) for label, text in _contradictions(settings, system)]
    if faults:
        raise Refused(*faults)
    return settings


def _reader(setting: Setting, system: System) -> Callable[[Cell], Any]:
    if setting.field == "pairing_method":
        return one_of(*system.methods)
    if setting.field == "tie_breaks":
        return lambda cell: _tie_break_codes(setting.notation.read(cell), system)
    return setting.notation.read


def _tie_break_codes(typed: Sequence[str], system: System) -> tuple[str, ...]:
    codes, errors = [], {}
    for code in typed:
        try:
            codes.append(system.scoring.tie_break(code).code)
        except Unreadable as error:
            errors[code] = error
    if errors:
        first, *others = errors
        raise Unreadable(
            f"{errors[first]}" + f" Nor can {listed(others, 'or')} be used." * bool(others)
        )
    return tuple(codes)


def _contradictions(settings: Settings, system: System) -> list[tuple[str, str]]:
    found = []
    if not settings.loss_points <= settings.draw_points <= settings.win_points > 0:
        found.append(("Win points", "A win must be worth most, then a draw, then a loss."))
    if settings.bar is not None and settings.bar < settings.floor:
        found.append(("Bar", "The bar cannot lie below the floor."))
    if any(rounds > MOST_ROUNDS for _, rounds in settings.section_rounds):
        found.append(("Section rounds", f"A section can have {MOST_ROUNDS} rounds at most."))
    if (settings.best_of or system.defaults.best_of) and settings.best_of % 2 == 0:
        found.append(("Best of", "A match is the best of an odd number of games: 1, 3 or 5."))
    return found


def setting_text(setting: Setting, settings: Settings) -> str:
    value = getattr(settings, setting.field)
    return "" if value is None else setting.notation.write(value)


def unusual_settings(settings: Settings) -> dict[str, str]:
    """By label, what would have to be typed on an empty Setup sheet to get these settings."""
    usual = system_of(settings).defaults
    return {"System": settings.system} | {
        label: setting_text(setting, settings)
        for label, setting in SETTINGS.items()
        if getattr(settings, setting.field) != getattr(usual, setting.field)
    }
