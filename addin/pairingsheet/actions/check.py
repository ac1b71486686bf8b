"""Check: is this workbook, or this TRF file, what the rules and its results give?"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.event.faults import Refused
from pairingsheet.event.log import LogLine, What, history_of, seal_of, since_made
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import counted
from pairingsheet.pairing.replay import paired_again, seats_of
from pairingsheet.pairing.systems import system_of

MOST_CELLS_LISTED = 5
_UNTRACED = "A change made just before then would not be in the Log."


def check_workbook(desk: Desk) -> Reply:
    """Changes nothing."""
    from pairingsheet.actions.edits import open_ledger
    from pairingsheet.sheets.drawing import differences

    ledger = open_ledger(replace(desk, agree_to_all=True))
    found = [str(fault) for fault in ledger.shut_out]
    found += [_unlogged(line) for line in ledger.lines if line.what != What.MOVED]
    log = ledger.contents.log.lines
    for drawing in ledger.contents.drawings(ledger.standings, log):
        found += map(str, differences(desk.book, drawing)[:MOST_CELLS_LISTED])
    if found:
        found.append("If these are your own latest entries, press Update sheets and check again.")
    return check_rounds(ledger.sections, log, desk.progress, found)


def _unlogged(line: LogLine) -> str:
    where = f"Round {line.round}, " if line.round else ""
    where += f"board {line.board}, " if line.board else ""
    change = f' "{line.old}" became "{line.new}"' if line.old else ""
    return f"Not in the Log: {where}{line.details.rstrip('.')} ({line.what.lower()}){change}."


def check_rounds(
    sections: Sequence[Section],
    log: Sequence[LogLine],
    progress: Callable[[str], None],
    found: Sequence[str] = (),
) -> Reply:
    differences, notes, rounds = list(found), [], 0
    for section in sections:
        for round_ in sorted({game.round for game in section.games if game.is_pairing}):
            name = f"{section.name} round {round_}" if section.name else f"Round {round_}"
            progress(f"Checking {name}...")
            rounds += 1
            boards = [f"{name}, {text}" for text in _differing_boards(section, round_, log)]
            if boards and (excuse := _excuse(section, round_, log)):
                notes.append(f"{name} {excuse}")
                notes += boards if system_of(section.settings).by_the_book else []
            else:
                differences += boards
    notes += [
        f"{line.time}: {line.details} {_UNTRACED}" for line in log if line.what == What.UNTRACED
    ]
    verdict = "Differences found." if differences else "All is in order."
    done = f"Checked {counted(rounds, 'round')}. {verdict}"
    return Reply(done, [*differences, *notes], differs=bool(differences))


def _differing_boards(section: Section, round_: int, log: Sequence[LogLine]) -> list[str]:
    try:
        right = seats_of(paired_again(section, round_, log).games)
    except Refused as refusal:
        return [f"no pairing: {refusal}"]
    games = [game for game in section.games_of(round_) if game.is_pairing]
    if round_ > section.settings.rounds:  # colours in a playoff are the organizer's to choose
        right |= {seats[::-1] for seats in right}
    seat_of = {player: seats for seats in sorted(right) for player in seats}

    def text(seats: Sequence[int]) -> str:
        return " – ".join(section.labels[p] for p in seats) + " (bye)" * (len(seats) == 1)

    board = system_of(section.settings).words.board.lower()
    return [
        (f"{board} {game.board}" if game.second else "the bye")
        + f": {text(game.players)}. The rules give "
        + (text(seat_of[game.first]) if game.first in seat_of else "no game")
        + "."
        for game in games
        if game.players not in right
    ]


def _excuse(section: Section, round_: int, log: Sequence[LogLine]) -> str:
    """Why the round may differ from what the rules give today; blank if it may not."""
    history = history_of(log, section.name, round_)
    if any(line.what in (What.CHANGED, What.TYPED) for line in history):
        return "was made or changed by hand, as the Log says."
    if not history or history[0].new != seal_of(section.games_of(round_)):
        return ""
    if history[0].what == What.IMPORTED:
        by_the_book = system_of(section.settings).by_the_book
        return "" if by_the_book else "was imported, as the Log says, so its lots were not ours."
    later = since_made(log, section.name, round_)
    if any(
        line.what in (What.CORRECTED, What.CHANGED, What.ROSTER, What.SETTING) for line in later
    ):
        return "stands as it was paired, before a later change that is in the Log."
    return ""
