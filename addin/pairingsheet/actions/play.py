"""Entering results, and showing the sheets that follow from them."""

from collections.abc import Sequence
from dataclasses import replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.actions.playoff import NEEDS_A_WINNER
from pairingsheet.actions.result_edits import report_corrections
from pairingsheet.actions.roster_edits import stay_until_last_game
from pairingsheet.event.faults import Refused, refusing
from pairingsheet.event.games import Game
from pairingsheet.event.results import Outcome
from pairingsheet.event.sections import Section
from pairingsheet.event.spelling import result_text
from pairingsheet.event.wording import listed
from pairingsheet.pairing.systems import system_of
from pairingsheet.reports.pairings import game_text
from pairingsheet.reports.records import standings_records
from pairingsheet.reports.standings import crosstable
from pairingsheet.sheets.drawing import differences
from pairingsheet.sheets.help import HELP
from pairingsheet.sheets.result_cells import result_in, suited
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
    with refusing():
        result = suited(result_in(text, own.settings), has_opponent=True)
    one_winner = (result.first is Outcome.WIN) != (result.second is Outcome.WIN)
    if game.round > own.settings.rounds and not result.is_open and not one_winner:
        raise Refused(NEEDS_A_WINNER)
    entered = replace(game, result=result)
    ledger.change_games({game: entered})
    stay_until_last_game(ledger)
    ledger.refuse_a_broken_playoff()
    if game.has_result and game.result != result:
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
