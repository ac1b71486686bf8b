"""Make the template, the samples and the page of settings again: `python -m tools.samples`."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from pairingsheet.actions.create import template
from pairingsheet.actions.demo import sample_event, sample_players
from pairingsheet.books.file import FileBook
from pairingsheet.pairing.systems import SYSTEMS, system_named
from pairingsheet.sheets.setup_rows import GROUPS

ROOT = Path(__file__).resolve().parents[1]
LISTS = {"chess": "club", "cards": "magic", "go": "mcmahon", "ladder": "elo"}


def workbooks() -> Iterator[tuple[Path, FileBook]]:
    yield ROOT / "workbook_template.xlsx", template()
    for system in SYSTEMS:
        yield ROOT / "samples" / f"{system}.xlsx", sample_event(system, None)


def texts() -> Iterator[tuple[Path, str]]:
    yield ROOT / "docs" / "settings.md", settings_page()
    for name, system in LISTS.items():
        rows, text = sample_players(system), io.StringIO()
        writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        yield ROOT / "samples" / f"{name}-players.csv", text.getvalue()


def settings_page() -> str:
    lines = [
        "# Settings",
        "",
        "These are the rows of the Setup sheet, and the labels that `--set` takes. A system shows",
        "only its own, with the value that a blank cell takes. When play starts, a blank `Rounds`,",
        "`Bar` or `First colour` is filled in, so that a late entry cannot shift it.",
    ]
    for group, settings in GROUPS.items():
        lines += [
            "",
            f"## {group}",
            "",
            "| Label | Meaning | Choices | Systems |",
            "|---|---|---|---|",
        ]
        for setting in settings:
            having = [name for name in SYSTEMS if system_named(name).has(setting.topic)]
            lacking = [name for name in SYSTEMS if name not in having]
            systems = f"all but {lacking[0]}" if len(lacking) == 1 else ", ".join(having)
            choices = ", ".join(setting.notation.choices)
            cells = f"`{setting.label}`", setting.help, choices, systems if lacking else "all"
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    for path, book in workbooks():
        path.write_bytes(book.as_bytes())
    for path, text in texts():
        path.write_text(text, encoding="utf-8")
