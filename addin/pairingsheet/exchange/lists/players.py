"""A list of players, under the Roster's headings."""

import re
from pathlib import Path

from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.headings import (
    heading_key,
    index_synonyms,
    known_key,
    roster_heading,
    roster_index,
)
from pairingsheet.event.limits import MOST_PLAYERS
from pairingsheet.event.values import clean_text
from pairingsheet.exchange.lists import columns
from pairingsheet.exchange.lists.bare import bare_list
from pairingsheet.exchange.lists.pages import Line, read_pages
from pairingsheet.exchange.lists.tables import ListRow, ListTable, find_table, unused

_NAME_PARTS = index_synonyms(
    {
        "given": "first name, given name, given names, forename, first, fname, vorname, prenom, "
        "voornaam, player first name, student first name",
        "family": "last name, family name, surname, last, lname, nachname, familienname, "
        "apellido, apellidos, cognome, achternaam, player last name, student last name",
    }
)
_MAYBE_GO_RANKS = ("grade", "level", "strength")
_CHOSEN_NUMBERS = ("seed", "pairingnumber", "pairingno")  # unlike a list's running number
_TOTALS = re.compile(r"(grand )?(total|sum|average)s?:?( ?\d+( players)?)?", re.IGNORECASE)


def read_players(path: Path) -> ListTable:
    pages = read_pages(path)
    table = find_table(pages, _fit) or bare_list(pages[0])
    if len(table.rows) > MOST_PLAYERS + 1:  # one may be a line of totals
        raise _too_many(path)
    table = _with_whole_names(table)
    table = _players_only(table.renamed(_our_headings(table)))
    if len(table.rows) > MOST_PLAYERS:
        raise _too_many(path)
    if not table.rows:
        raise Refused(Fault(path.name, "There are no players under the headings."))
    columns.settle_decimals(table, "Rating")
    columns.settle_decimals(table, "Skill")
    columns.settle_dates(table, "Born")
    return table


def _too_many(path: Path) -> Refused:
    return Refused(
        Fault(path.name, f"This list is too long: the limit is {MOST_PLAYERS:,} players.")
    )


def _name_part(heading: object) -> str | None:
    return _NAME_PARTS.get(known_key(heading, _NAME_PARTS) or "")


def _fit(line: Line) -> int:
    known = {roster_heading(cell) or _name_part(cell) for cell in line.cells} - {None}
    return len(known) if known & {"Name", "given", "family"} else 0


def _with_whole_names(table: ListTable) -> ListTable:
    parts = {_name_part(heading): heading for heading in reversed(table.headings)}
    given, family = parts.get("given"), parts.get("family")
    whole = next((h for h in table.headings if roster_heading(h) == "Name"), None)
    if not (given or family) or (whole and given and family):
        return table
    if whole and heading_key(whole) not in ("name", "nom", "nombre", "nome", "naam"):
        return table
    # "Name" beside one half is the other half, unless it holds both.
    halves = [part for part in (given or whole, family or whole) if part]
    rows = []
    for row in table.rows:
        words = [clean_text(row.cells[part]) for part in halves]
        if whole:
            name, half = words[::-1] if given else words
            if set(half.split()) < set(name.replace(",", " ").split()):
                words = [name]
        others = {heading: cell for heading, cell in row.cells.items() if heading not in halves}
        rows.append(ListRow(row.place, {"Name": " ".join(words).strip() or None} | others))
    return ListTable(["Name", *(h for h in table.headings if h not in halves)], rows, table.notes)


def _our_headings(table: ListTable) -> dict[str, str]:
    keys = {heading: known_key(heading, roster_index()) for heading in table.headings}
    ours: dict[str, str] = {}
    for key, meaning in roster_index().items():
        for heading in table.headings:
            if keys[heading] == key and _is_meant(table, heading, meaning):
                ours.setdefault(meaning, heading)
    for heading in table.headings:
        if heading_key(heading) in _MAYBE_GO_RANKS and columns.has_ranks(table.column(heading)):
            ours.setdefault("Rank", heading)
    meanings = {heading: meaning for meaning, heading in ours.items()}
    names: dict[str, str] = {}
    for heading in table.headings:
        own = f"Listed {heading}".replace("#", "No.") if keys[heading] else heading
        names[heading] = meanings.get(heading) or unused(own, list(names.values()))
    return names


def _is_meant(table: ListTable, heading: str, meaning: str) -> bool:
    values = table.column(heading)
    if meaning == "No.":
        return heading_key(heading) in _CHOSEN_NUMBERS
    if meaning == "Rank":
        return not values or columns.has_ranks(values)
    return meaning != "ID"


def _players_only(table: ListTable) -> ListTable:
    rows, faults = [], []
    for row in table.rows:
        name = row.cells["Name"] = clean_text(row.cells["Name"])
        first = next((clean_text(cell) for cell in row.cells.values() if cell), "")
        if row is table.rows[-1] and _TOTALS.fullmatch(first):
            table.notes.append(f"{row.place}: Skipped this line of totals.")
        elif name:
            rows.append(row)
        elif row.cells.get("Rating") or row.cells.get("Rank"):
            faults.append(Fault(row.place, "The name is missing. Type it, or delete the line."))
        elif first and not first.isdecimal():
            table.notes.append(f"{row.place}: Skipped this line, which has no name.")
    if faults:
        raise Refused(*faults)
    return ListTable(table.headings, rows, table.notes)
