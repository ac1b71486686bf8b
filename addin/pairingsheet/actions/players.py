"""Players coming and going."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.roster_edits import admit, follow_changes
from pairingsheet.books.book import Cell
from pairingsheet.event.faults import Fault, Refused, refusing
from pairingsheet.event.limits import MOST_PLAYERS
from pairingsheet.event.players import Player
from pairingsheet.event.results import Kind
from pairingsheet.event.values import clean_text
from pairingsheet.event.wording import counted, listed
from pairingsheet.pairing.systems import system_of
from pairingsheet.sheets.cells import BYE_WORDS, read_rounds, rounds_text
from pairingsheet.sheets.coherence import with_one_spelling
from pairingsheet.sheets.roster import recognise_heading
from pairingsheet.sheets.roster_columns import BY_HEADING, ID, logged_cells, player_from

Row = tuple[str, Mapping[str, object]]  # where it comes from, and its cells by heading


def import_players(desk: Desk, path: Path) -> Reply:
    ledger = open_ledger(desk)
    before = len(ledger.event.players)
    enrol_list(ledger, path)
    ledger.save(ledger.contents.roster.table.sheet)
    return ledger.reply(f"Added {counted(len(ledger.event.players) - before, 'player')}.")


def add_player(desk: Desk, name: str, assignments: Sequence[str]) -> Reply:
    ledger = open_ledger(desk)
    enrol(ledger, [("", {**_cells_from(assignments), "Name": name})])
    ledger.save()
    return ledger.reply(f"Added {ledger.event.players[-1].name}.")


def enrol_list(ledger: Ledger, path: Path) -> None:
    from pairingsheet.exchange.lists import read_players

    table = read_players(path)
    ledger.notes += table.notes
    enrol(ledger, [(row.place, row.cells) for row in table.rows])


def enrol(ledger: Ledger, rows: Sequence[Row]) -> None:
    if len(ledger.event.players) + len(rows) > MOST_PLAYERS:
        raise Refused(f"That would be more than {MOST_PLAYERS} players, which is the limit.")
    system, faults = system_of(ledger.event.settings), list[Fault]()
    players = []
    for id_, (place, cells) in enumerate(rows, ledger.contents.roster.next_id):
        known = len(faults)
        typed = cast(Mapping[str, Cell], cells)
        players.append(player_from(id_, typed, system, _column_of(place), faults))
        if not players[-1].name and len(faults) == known:
            faults.append(Fault(place, "This player has no name."))
    if faults:
        raise Refused(*faults)
    ledger.change_players(with_one_spelling([*ledger.event.players, *players]))
    shut_out = len(ledger.shut_out)
    admit(ledger, ledger.event.players[-len(players) :] if players else [], ledger.started)
    if refused := ledger.shut_out[shut_out:]:
        raise Refused(*refused)


def _column_of(place: str) -> Callable[[str], str]:
    return lambda heading: f"{place}, {heading}" if place else heading


def _cells_from(assignments: Sequence[str]) -> dict[str, str]:
    cells = {}
    for assignment in assignments:
        heading, equals, value = assignment.partition("=")
        if not equals or recognise_heading(heading) == ID:
            raise Refused(f'Write a Roster cell as "HEADING=VALUE", not as "{assignment}".')
        cells[recognise_heading(heading) or clean_text(heading)] = value
    return cells


def _change(
    desk: Desk, names: Sequence[str], change: Callable[[Ledger, Player], Player], done: str
) -> Reply:
    ledger = open_ledger(desk)
    players = [ledger.player(name) for name in names]
    who = listed(player.name for player in players)
    if len(players) > 1:  # a selection can hold rows that a filter hides
        desk.confirm("several", f"{done}: {who}?")
    changed = [change(ledger, player) for player in players]
    ledger.change_players(changed)
    ledger.change_players(with_one_spelling(ledger.event.players))
    ids = {player.id for player in players}
    now = [player for player in ledger.event.players if player.id in ids]
    follow_changes(ledger, now, {player.id: logged_cells(player) for player in players})
    ledger.save()
    return ledger.reply(f"{done}: {who}.")


def edit_player(desk: Desk, name: str, assignments: Sequence[str]) -> Reply:
    def edited(ledger: Ledger, player: Player) -> Player:
        cells, faults = _cells_from(assignments), list[Fault]()
        typed = player_from(player.id, cells, system_of(ledger.event.settings), str, faults)
        faults += [Fault(k, "This is not a column that can be set.") for k in typed.details]
        fields = [BY_HEADING[heading].field for heading in cells if heading in BY_HEADING]
        player = replace(player, **{field: getattr(typed, field) for field in fields})
        if faults or not player.name:
            raise Refused(*faults or [Fault("", "A player needs a name.")])
        return player

    return _change(desk, [name], edited, "Changed")


def check_in(desk: Desk, names: Sequence[str]) -> Reply:
    def present(ledger: Ledger, player: Player) -> Player:
        if not any(other.checked_in for other in ledger.section(player.section).players):
            ledger.notes.append("From now on, only players marked Present are paired.")
        return replace(player, checked_in=True)

    return _change(desk, names, present, "Checked in")


def withdraw(desk: Desk, names: Sequence[str]) -> Reply:
    def leaving(ledger: Ledger, player: Player) -> Player:
        section = ledger.section(player.section)
        round_ = section.paired_rounds
        for game in section.games_of(round_):
            if player.id in game.players and game.result.kind is Kind.PENDING:
                ledger.notes.append(
                    f"{player.name}'s game in round {round_} stands until you enter its result "
                    "(a forfeit, if it is not played) or press Repair round."
                )
                round_ -= 1
        return replace(player, last_round=round_)

    return _change(desk, names, leaving, "Withdrawn")


def bring_back(desk: Desk, names: Sequence[str]) -> Reply:
    return _change(desk, names, lambda _, player: replace(player, last_round=None), "Back in")


def move_to_section(desk: Desk, names: Sequence[str], section: str) -> Reply:
    name = clean_text(section)
    if not name:
        raise Refused("Name the section.")
    return _change(desk, names, lambda _, p: replace(p, section=name), f"Moved to {name}")


def book_byes(desk: Desk, names: Sequence[str], kind: str, rounds: str) -> Reply:
    """`kind` is zero, half or full."""
    with refusing():
        wanted = read_rounds(rounds)
    if wanted is None:
        raise Refused("Say for which rounds, such as 3 or 3, 5.")

    def booking(ledger: Ledger, player: Player) -> Player:
        section = ledger.section(player.section)
        if (
            not max(section.paired_rounds, 1)
            <= min(wanted)
            <= max(wanted)
            <= section.settings.rounds
        ):
            first = max(section.paired_rounds, 1)
            raise Refused(f"Byes can be booked for rounds {first} to {section.settings.rounds}.")
        if system_of(section.settings).schedule:
            ledger.notes.append("A round robin has no byes: the opponent will win by forfeit.")
        if section.paired_rounds in wanted:
            ledger.notes.append(f"Round {min(wanted)} is already paired: press Repair round.")
        return replace(player, booked={**player.booked, **dict.fromkeys(wanted, BYE_WORDS[kind])})

    return _change(desk, names, booking, f"A {kind}-point bye for round {rounds_text(wanted)}")
