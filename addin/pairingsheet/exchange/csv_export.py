"""A table as a CSV file that Excel opens without changing anything in it."""

import csv
import io
import re

from pairingsheet.reports.lettering import one_line
from pairingsheet.reports.tables import Table, cell_text

_LONGEST_LITERAL = 120  # a formula's text holds 255 units, and a letter can take two
_MONTH = "jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
# Text that Excel would take for a formula, a number, a date, an error or a truth value.
_CONVERTED = re.compile(rf"[\W\d]|(true|false)$|({_MONTH})[a-z]*\W*\d", re.IGNORECASE)


def csv_for_excel(table: Table) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_kept_as_text(column.heading) for column in table.columns)
    for row in table.rows:
        writer.writerow(
            _kept_as_text(value) if isinstance(value, str) else cell_text(value, column)
            for value, column in zip(row, table.columns, strict=True)
        )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _kept_as_text(text: str) -> str:
    """Return the text, as a formula such as `="1-0"` if Excel would convert it even in quotes."""
    text = one_line(text)
    if not _CONVERTED.match(text):
        return text
    pieces = (text[n : n + _LONGEST_LITERAL] for n in range(0, len(text), _LONGEST_LITERAL))
    return "=" + "&".join('"' + piece.replace('"', '""') + '"' for piece in pieces)
