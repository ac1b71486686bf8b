"""The event as one HTML file that needs nothing else.

Only these tables reach it, so the Roster's own columns never do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape
from importlib.resources import files

from pairingsheet.event.info import EventInfo
from pairingsheet.reports.bracket import Box, Line, Tree
from pairingsheet.reports.colours import palette_of
from pairingsheet.reports.lettering import (
    event_name,
    join_with_dots,
    moment_text,
    one_line,
    when_and_where,
)
from pairingsheet.reports.tables import Column, GroupRow, Table, cell_text, without_hidden

_NOTHING_FROM_OUTSIDE = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"
MARK = '<meta name="generator" content="pairingsheet">'

_Part = tuple[str, str]  # the words of its link, and its HTML


@dataclass(frozen=True)
class SectionTables:
    name: str
    rounds: Sequence[tuple[int | None, Table]]  # the oldest first, each with its number if any
    standings: Table
    on_the_wall: Table  # what the projector shows
    brackets: Sequence[Tree] = ()
    games: Table | None = None  # all of them, where there are no rounds


def web_page(
    info: EventInfo, sections: Sequence[SectionTables], others: Sequence[Table], now: datetime
) -> str:
    """Return the page's HTML. `others` are tables about the whole event, such as the prizes."""
    palette, name = palette_of(info.theme), escape(event_name(info))
    parts = [
        part for number, section in enumerate(sections) for part in _section_parts(number, section)
    ]
    parts += [(_title(table), _table_html(table)) for table in others]
    links = "".join(f'<a href="#t{n}">{title}</a>' for n, (title, _) in enumerate(parts))
    main = "\n".join(f'<section id="t{n}">{html}</section>' for n, (_, html) in enumerate(parts))
    wall = "\n".join(f"<article>{_table_html(s.on_the_wall)}</article>" for s in sections)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
{MARK}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_NOTHING_FROM_OUTSIDE}">
<title>{name}</title>
<style>
:root {{ --theme: #{palette.theme}; --on-theme: #{palette.on_theme};
  --accent: #{palette.accent}; --tint: #{palette.tint}; }}
{_asset("web_page.css")}</style>
</head>
<body>
<header>
<h1>{name}</h1>
<p>{escape(join_with_dots(when_and_where(info), f"Updated {moment_text(now)}"))}</p>
</header>
<div id="tools" hidden>
<input id="search" type="search" placeholder="Find your name" aria-label="Find your name"
  autocomplete="off">
<button id="projector" type="button">Projector</button>
</div>
<nav>{links}</nav>
<main>
<p id="nobody" role="status" hidden>No name matches.</p>
{main}
</main>
<dialog id="games"><form method="dialog"><h2></h2><button>Close</button></form><div></div></dialog>
<div id="wall" hidden>
<div id="wall-title"><h2></h2><span></span><button type="button">Close</button></div>
<div id="wall-page"></div>
</div>
<template id="wall-tables">{wall}</template>
<script>
{_asset("web_page.js")}</script>
</body>
</html>
"""


def _asset(name: str) -> str:
    return files("pairingsheet.exchange").joinpath(name).read_text(encoding="utf-8")


def _escaped(text: str) -> str:
    return escape(one_line(text))


def _title(table: Table) -> str:
    return _escaped(join_with_dots(table.section, table.title))


def _section_parts(number: int, section: SectionTables) -> list[_Part]:
    """Return a section's pairings, brackets and standings.

    The script finds a player's games by the names in the elements of the same `data-section`.
    """
    own, parts = f'data-section="{number}"', []
    if section.rounds:
        rounds = []
        for round_, table in reversed(section.rounds):
            attributes = f"{own} data-round={round_}" if round_ else own
            rounds.append(f"<article {attributes}>{_table_html(table)}</article>")
        parts.append((_escaped(join_with_dots(section.name, "Pairings")), "\n".join(rounds)))
    for tree in section.brackets:
        title = _escaped(join_with_dots(section.name, tree.part or "Bracket"))
        parts.append((title, f"<article {own}><h2>{title}</h2>{_bracket_html(tree)}</article>"))
    standings = f'<article {own} class="standings">{_table_html(section.standings)}</article>'
    parts.append((_title(section.standings), standings))
    if section.games:
        games = f"<article {own} data-round>{_table_html(section.games)}</article>"
        parts.append((_title(section.games), games))
    return parts


def _table_html(table: Table) -> str:
    table = without_hidden(table)
    classes = [_classes(column) for column in table.columns]
    player = next((n for n, c in enumerate(table.columns) if c.shape == "name"), None)
    if player is not None:
        classes[player] += " pinned"
    columns = list(zip(table.columns, classes, strict=True))
    headings = "".join(
        f'<th scope="col" class="{k}">{_escaped(c.heading)}</th>' for c, k in columns
    )
    rows = "\n".join(
        ('<tr class="group">' if isinstance(row, GroupRow) else "<tr>")
        + "".join(
            f'<td class="{kind}">{_escaped(cell_text(value, column))}</td>'
            for value, (column, kind) in zip(row, columns, strict=True)
        )
        + "</tr>"
        for row in table.rows
    )
    stamp = f'<p class="stamp">{_escaped(table.stamp)}</p>' if table.stamp else ""
    notes = "".join(f'<p class="note">{_escaped(note)}</p>' for note in table.notes)
    return (
        f'<h2>{_title(table)}</h2>{stamp}\n<div class="scroll"><table>'
        f"<thead><tr>{headings}</tr></thead><tbody>\n{rows}\n</tbody></table></div>{notes}"
    )


def _classes(column: Column) -> str:
    classes = {
        "name": column.shape == "name",
        "short": column.shape != "name",
        "strong": column.strong,
        "faint": column.faint,
        "minor": column.faint and column.heading != "Status",  # left out on a phone
    }
    return " ".join(name for name, applies in classes.items() if applies)


def _bracket_html(tree: Tree) -> str:
    """Return a column of matches for each stage."""
    stages: dict[int, list[Box]] = {}

    def collect(box: Box) -> None:
        for feeder in box.feeders:
            collect(feeder)
        stages.setdefault(box.stage, []).append(box)

    collect(tree.final)
    columns = [(tree.names[stage], stages[stage]) for stage in sorted(stages)]
    if tree.extra:
        columns.append((tree.extra.label, [tree.extra]))
    drawn = "".join(
        f"<div><h3>{_escaped(name)}</h3><ul>"
        + "".join(f"<li>{''.join(map(_line_html, box.lines))}</li>" for box in boxes)
        + "</ul></div>"
        for name, boxes in columns
    )
    winner = (
        f'<p class="winner">{_escaped(f"{tree.prize}: {tree.winner}")}</p>' if tree.winner else ""
    )
    return f'<div class="scroll bracket">{drawn}</div>{winner}'


def _line_html(line: Line) -> str:
    name = f'<span class="name">{_escaped(line.name)}</span>'
    return (
        f'<p class="{"won" if line.won else ""}"><small>{line.seed or ""}</small>'
        f"{name}<strong>{_escaped(line.score)}</strong></p>"
    )
