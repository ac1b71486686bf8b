"""A result as it arrives in a cell, and whether it suits its row."""

import datetime as dt
from contextlib import suppress

from pairingsheet.event import results
from pairingsheet.event.faults import Unreadable
from pairingsheet.event.results import Kind, Result
from pairingsheet.event.settings import Settings
from pairingsheet.event.spelling import (
    read_result,
    recorded_result,
    result_text,
    results_mistaken_for,
)
from pairingsheet.event.values import clean_text
from pairingsheet.event.wording import listed
from pairingsheet.pairing.system import Topic
from pairingsheet.pairing.systems import system_of

_DAY_ZERO = dt.datetime(1899, 12, 30)
_DAYS_OF_OUR_TIME = range(36_526, 73_051)  # Excel's numbers for the years 2000 to 2099


def result_in(cell: object, settings: Settings, on_record: str | None = None) -> Result:
    """`on_record` is the text that the last action accepted for this game."""
    both_can_win = system_of(settings).has(Topic.GO)
    if isinstance(cell, int | float) and cell in _DAYS_OF_OUR_TIME:
        cell = _DAY_ZERO + dt.timedelta(days=cell)  # a date whose cell was then made Text
    if isinstance(cell, dt.datetime | dt.time):
        return _mistaken_for_a_date(cell, settings.best_of, both_can_win)
    text = clean_text(cell)
    if text == on_record:
        return recorded_result(text, bool(settings.best_of))
    return read_result(text, settings.best_of, both_can_win)


def _mistaken_for_a_date(cell: dt.datetime | dt.time, best_of: int, both_can_win: bool) -> Result:
    readings = {}
    for text in results_mistaken_for(cell):
        with suppress(Unreadable):
            result = read_result(text, best_of, both_can_win)
            readings[result_text(result)] = result
    if len(readings) == 1:
        return readings.popitem()[1]
    options = f" It could be {listed(readings, 'or')}." if readings else ""
    raise Unreadable(
        f"Excel has turned this result into a date or time ({clean_text(cell)}).{options} "
        "Format the cell as Text, and type the result again."
    )


def suited(result: Result, has_opponent: bool) -> Result:
    """A row with one player and no result is the bye."""
    if has_opponent and not result.needs_opponent:
        raise Unreadable(
            f'"{result_text(result)}" is for a player without an opponent. '
            "For a game that was not played, add F to the result, as in 1-0F."
        )
    if has_opponent or not result.needs_opponent:
        return result
    if result.kind is Kind.PENDING:
        return results.BYE
    raise Unreadable(
        'This player has no opponent, and a bye takes no other result. Type "bye" or, '
        "if this column was sorted alone, undo that."
    )
