"""Reading a workbook from Python."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from pairingsheet.reports.records import Records


class Tournament:
    """A workbook as it was when `open_workbook` read it."""

    def __init__(self, standings: "Records", games: "Records") -> None:
        self._standings, self._games = standings, games

    def standings(self) -> "pd.DataFrame":
        """The columns of `pairingsheet standings --csv`, worked out afresh from Results."""
        return _frame(self._standings)

    def games(self) -> "pd.DataFrame":
        """Every row of Results, with the columns of `pairingsheet pair --csv`."""
        return _frame(self._games).astype({"board": "Int64", "id2": "Int64"})


def open_workbook(path: str | PathLike[str]) -> Tournament:
    """Never changes the file. Raises `Refused`, whose text names each faulty cell."""
    from pairingsheet.actions.desk import Desk, Question
    from pairingsheet.actions.edits import open_ledger
    from pairingsheet.books.file import FileBook
    from pairingsheet.event.faults import Refused
    from pairingsheet.reports.records import game_records, standings_records

    try:
        ledger = open_ledger(Desk(FileBook.open(Path(path))))
    except Question as doubt:
        raise Refused(str(doubt)) from None
    return Tournament(standings_records(ledger.standings), game_records(ledger.sections))


def _frame(records: "Records") -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(records[1:], columns=records[0])
