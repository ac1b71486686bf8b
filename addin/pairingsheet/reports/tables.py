"""A table that is ready to show, in no particular medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pairingsheet.event.wording import number_text
from pairingsheet.ranking.figures import Shape

Shown = str | int | float | Fraction | None


@dataclass(frozen=True)
class Column:
    """`name` is text that can be long, `code` is short centred text; the rest are numbers."""

    heading: str
    shape: Shape | Literal["name", "code"] = "name"
    strong: bool = False  # what the reader's eye should find first
    faint: bool = False


@dataclass(frozen=True)
class Table:
    title: str  # "Round 3 pairings", "Final standings"
    columns: Sequence[Column]
    rows: Sequence[Sequence[Shown]]
    section: str = ""
    stamp: str = ""  # "DRAFT", "REVISED 2": must be impossible to overlook
    notes: Sequence[str] = ()  # small print under the table


def cell_text(value: Shown, column: Column) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    match column.shape:
        case "whole":
            return f"{float(value):.0f}"
        case "decimal":
            return f"{float(value):.2f}"
        case "percent":
            return f"{float(value):.2%}"
        case "change":
            return f"{float(value):+.1f}"
        case _:
            return number_text(value)
