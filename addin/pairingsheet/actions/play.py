"""Results, standings, and changing how long the event lasts."""

from collections.abc import Sequence
from dataclasses import replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import doubts_about, open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.pair import final_standings, missing_results
from pairingsheet.actions.playoff import NEEDS_A_WINNER
from pairingsheet.actions.result_edits import report_corrections
from pairingsheet.actions.undo import take_back
from pairingsheet.event.faults import Refused, Unreadable
from pairingsheet.event.games import Game
from pairingsheet.event.limits import MOST_ROUNDS
from pairingsheet.event.results import Kind, Outcome
from pairingsheet.event.sections import Section
from pairingsheet.event.spelling import result_text
from pairingsheet.event.wording import counted, listed
from pairingsheet.pairing.progress import is_finished
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of
from pairingsheet.reports.pairings import game_text
from pairingsheet.reports.records import standings_records
from pairingsheet.reports.standings import crosstable
from pairingsheet.sheets.cells import whole_between
from pairingsheet.sheets.drawing import differences
from pairingsheet.sheets.help import HELP
from pairingsheet.sheets.result_cells import result_in, suited
from pairingsheet.sheets.setup import label_for
from pairingsheet.sheets.setup_rows import SETTINGS
from pairingsheet.sheets.standings import STANDINGS


def enter_result(
    desk: Desk, board: int, text: str, round_: int | None = None, section: str | None = None
) -> Reply:
    ledger = open_ledger(desk)
    game = _game_on(
        ledger.sections if section is None else [ledger.section(section)], board, round_
    )
    own = ledger.section(game.section)
    if game.second is None:
        raise Refused(f"{own.labels[game.first]} has the bye, and a bye takes no other result.")
    try:
        result = suited(result_in(text, own.settings), has_opponent=True)
    except Unreadable as error:
        raise Refused(str(error)) from None
    one_winner = (result.first is Outcome.WIN) != (result.second is Outcome.WIN)
    if game.round > own.settings.rounds and not result.is_open and not one_winner:
        raise Refused(NEEDS_A_WINNER)
    entered = replace(game, result=result)
    ledger.change_games({game: entered})
    ledger.refuse_a_broken_playoff()
    if game.result.kind is not Kind.PENDING and game.result != result:
        report_corrections(ledger, {entered: result_text(game.result)})
    ledger.save()
    word = system_of(own.settings).words.board.lower()
    return ledger.reply(f"Round {game.round}, {word} {board}: {game_text(entered, own.labels)}")


def _game_on(sections: Sequence[Section], board: int, round_: int | None) -> Game:
    rounds = [s.games_of(s.paired_rounds if round_ is None else round_) for s in sections]
    boards = sorted(game.board for games in rounds for game in games if game.board and game.second)
    found = [game for games in rounds for game in games if game.board == board]
    which = "The newest round" if round_ is None else f"Round {round_}"
    if not boards:
        raise Refused(f"{which} has not been paired." if round_ else "No round has been paired.")
    if not found:
        raise Refused(f"{which} has no board {board}. It has {boards[0]} to {boards[-1]}.")
    if len(found) > 1:
        raise Refused(f"{listed(g.section for g in found)} each have a board {board}. Say which.")
    return found[0]


def show_standings(desk: Desk) -> Reply:
    ledger = open_ledger(desk)
    contents = ledger.contents
    if (
        ledger.lines
        or contents.is_behind(ledger.event)
        or any(differences(desk.book, d) for d in contents.drawings(ledger.standings, ledger.log))
    ):
        ledger.save()
    desk.book.show(STANDINGS)
    tables = [crosstable(standings) for standings in ledger.standings]
    return ledger.reply(tables=tables, records=standings_records(ledger.standings))


def update_sheets(desk: Desk, show: str = "") -> Reply:
    ledger = open_ledger(desk)
    ledger.save(show)
    return ledger.reply()


def show_help(desk: Desk) -> Reply:
    """Help must open even while the workbook has faults."""
    if HELP not in desk.book.sheet_names():
        return update_sheets(desk, HELP)
    desk.book.show(HELP)
    return Reply()


def change_settings(desk: Desk, assignments: Sequence[str]) -> Reply:
    ledger = open_ledger(desk)
    before = _kind_of_result(ledger)
    apply_settings(ledger, assignments)
    if ledger.started and _kind_of_result(ledger) != before:
        raise Refused("The games so far do not fit that kind of event. Undo its rounds first.")
    ledger.notes += doubts_about(ledger)
    ledger.save()
    return ledger.reply("Setup is changed.")


def _kind_of_result(ledger: Ledger) -> tuple[bool, bool]:
    settings = ledger.event.settings
    return bool(settings.best_of), system_of(settings).has(Topic.GO)


def apply_settings(ledger: Ledger, assignments: Sequence[str]) -> None:
    """Each is `LABEL=VALUE`."""
    values = {}
    for assignment in assignments:
        label, equals, value = assignment.partition("=")
        if not equals:
            raise Refused(f'Write a setting as "LABEL=VALUE", not as "{assignment}".')
        values[label_for(label)] = value.strip()
    ledger.set(values)
    system = system_of(ledger.event.settings)
    unused = [k for k, text in values.items() if text and not system.has(SETTINGS[k].topic)]
    if unused:
        ledger.notes.append(f"{ledger.event.settings.system} makes no use of {listed(unused)}.")


def change_rounds(desk: Desk, number: str, section: str | None = None) -> Reply:
    try:
        rounds = whole_between(1, MOST_ROUNDS)(number) or 0
    except Unreadable as error:
        raise Refused(str(error)) from None
    ledger = open_ledger(desk)
    chosen = ledger.sections if section is None else [ledger.section(section)]
    for each in chosen:
        system, current = system_of(each.settings), each.paired_rounds
        if current > each.settings.rounds:
            raise Refused("The playoff has begun. Undo its rounds before you change the number.")
        if rounds <= current:
            raise Refused(
                f"Round {current} is paired, so give a number above {current}. "
                "To end after this round, use Finish now."
            )
        if system.rounds_are_limited and rounds > system.usual_rounds(each):
            raise Refused(f"In {each.settings.system}, the number of players decides the rounds.")
    ledger.set_rounds({each.name: rounds for each in chosen})
    ledger.notes += doubts_about(ledger)
    ledger.save()
    return ledger.reply(f"There will be {counted(rounds, 'round')}.")


def finish_now(desk: Desk, section: str | None = None) -> Reply:
    """End the rounds here. A playoff still follows; finishing again leaves that out too."""
    ledger = open_ledger(desk)
    chosen = ledger.sections if section is None else [ledger.section(section)]
    going = [each for each in chosen if not is_finished(each)]
    if any(each.paired_rounds > each.settings.rounds for each in going):
        raise Refused("The bracket is under way. Play it out, or undo its rounds.")
    for each in going:
        if each.paired_rounds > max(each.scored_rounds, 1):
            where = f"Round {each.paired_rounds} {each.name}".strip()
            desk.insist(f"drop {where}", f"{where} is paired, but has no results. Take it back?")
            take_back(ledger, each)
    going = [ledger.section(each.name) for each in going]
    if not all(each.paired_rounds for each in going):
        raise Refused("No round has been played yet, so there is nothing to finish.")
    if faults := missing_results(ledger, going, final=True):
        raise Refused(*faults)
    early = {s.name: s.paired_rounds for s in going if s.paired_rounds < s.settings.rounds}
    if early:
        desk.confirm("finish", f"End the event after round {max(early.values())}?")
        ledger.set_rounds(early)
    elif going:
        names = {each.name for each in going}
        others = [s for s in ledger.sections if s.name not in names]
        if any(s.paired_rounds > s.settings.rounds or not is_finished(s) for s in others):
            raise Refused("All sections have a playoff, or none has. Play this one's too.")
        desk.confirm("finish", "End the event without a playoff?")
        ledger.set({"Playoff": "none"})
    if all(is_finished(ledger.section(each.name)) for each in chosen):
        return final_standings(ledger)
    ledger.save(STANDINGS)
    return ledger.reply(
        "The rounds are over. Pair next round starts the playoff; Finish now ends without one."
    )
