"""The column Now on Rounds: how many results are missing, and who leads, with no click.

Its formulas follow results typed on Rounds or on Results. They decide nothing.
"""

from collections.abc import Sequence

from pairingsheet.books.book import HEADING_ROW, Formula, Written, column_letters
from pairingsheet.event.results import Kind
from pairingsheet.event.sections import Section
from pairingsheet.event.wording import number_text
from pairingsheet.ranking.standings import Standings
from pairingsheet.reports.pairings import RESULT, figure_column
from pairingsheet.reports.standings import POINTS
from pairingsheet.reports.standings_layout import PLAYER
from pairingsheet.reports.tables import Column
from pairingsheet.sheets.drawn.layout import Drawing
from pairingsheet.sheets.drawn.live_points import counted_results, results_column
from pairingsheet.sheets.drawn.rounds import KEY, NOW, key_of
from pairingsheet.sheets.drawn.standings import LIVE
from pairingsheet.sheets.inputs import results_columns
from pairingsheet.sheets.table import SheetTable
from pairingsheet.systems.registry import system_of

LEADERS = 5
_ROWS = 100_000  # more than any table has, so that a row can be packed beside a score


def fill_in_now(
    rounds: Drawing, table: Drawing, all_standings: Sequence[Standings], results: SheetTable
) -> None:
    """Fill in Now beside each section's newest round, and let Live count what is typed there."""
    started = [(n, s) for n, s in enumerate(all_standings) if s.scores.section.paired_rounds]
    for block, (number, standings) in enumerate(started):
        rows, ranked = rounds.block_rows[block], table.block_rows[number]
        if not rows:
            continue
        _count_results_on_rounds(rounds, table, ranked, standings, results)
        lines = [_missing(rounds, rows, standings.scores.section, results)]
        lines += _leaders(table, ranked, standings, min(LEADERS, len(rows) - 1))
        for row, line in zip(rows, lines, strict=False):
            rounds.rows[row - HEADING_ROW][_index(rounds, NOW)] = line


def _index(drawing: Drawing, column: Column) -> int:
    return [each.heading for each in drawing.columns].index(column.heading)


def _cells(drawing: Drawing, column: Column, rows: range | None = None) -> str:
    letters = column_letters(_index(drawing, column) + 1)
    if rows is None:
        return f"{drawing.sheet}!${letters}:${letters}"
    return f"{drawing.sheet}!${letters}${rows[0]}:${letters}${rows[-1]}"


def _missing(rounds: Drawing, rows: range, section: Section, results: SheetTable) -> Written:
    games = section.games_posted(section.paired_rounds)
    waiting = sum(game.result.kind is Kind.PENDING for game in games)
    if not waiting:
        return "All results are in"
    if any(game.parts for game in games):  # only a click adds up their boards
        return f"Matches open: {waiting}"
    boards, typed = _cells(rounds, rounds.columns[0], rows), _cells(rounds, RESULT, rows)
    board, result = (results_column(results, k) for k in (results_columns.BOARD, RESULT.heading))
    count = f'SUMPRODUCT(({typed}="")*({boards}<>"")*(COUNTIFS({board},{boards},{result},"")>0))'
    return Formula(f'="Results missing: "&{count}', f"Results missing: {waiting}")


def _leaders(table: Drawing, rows: range, standings: Standings, count: int) -> list[Written]:
    """Return a line for each leader: a formula if Live can tell, and else as of the last click."""
    labels, lead = standings.scores.section.labels, standings.order[0]
    cells = [table.rows[row - HEADING_ROW][_index(table, LIVE)] for row in rows]
    live = [cell.value for cell in cells if isinstance(cell, Formula)]
    adds_up = lead is standings.scoring.points or system_of(standings.scores.settings).start_scores
    ids = [place.player.id for place in standings.places]
    scores = [(labels[id_], float(standings.values[0][id_] or 0)) for id_ in ids]
    if not (adds_up and live) or standings.scores.section.playoff_has_begun:
        return [f"{name}: {number_text(round(score, 1))}" for name, score in scores[:count]]
    values = _cells(table, LIVE, rows)
    if lead is not standings.scoring.points:
        start = f"{_cells(table, figure_column(lead), rows)}-{_cells(table, POINTS, rows)}"
        values = f"({values}+{start})"
    gained = (
        float(v) - float(standings.points[id_] or 0) for id_, v in zip(ids, live, strict=True)
    )
    now = [(name, score + more) for (name, score), more in zip(scores, gained, strict=True)]
    names = _cells(table, Column(PLAYER))
    packed = f"ROUND({values}*100,0)*{_ROWS}-ROW({_cells(table, LIVE, rows)})"
    return [
        Formula(
            f"=INDEX({names},MOD(-SUMPRODUCT(LARGE({packed},{place})),{_ROWS}))"
            f'&": "&SUMPRODUCT(LARGE({values},{place}))',
            f"{name}: {number_text(score)}",
        )
        for place, (name, score) in enumerate(sorted(now, key=lambda pair: -pair[1])[:count], 1)
    ]


def _count_results_on_rounds(
    rounds: Drawing, table: Drawing, rows: range, standings: Standings, results: SheetTable
) -> None:
    section, column = standings.scores.section, _index(table, LIVE)
    if section.playoff_has_begun and section.settings.rounds:
        return
    row_of = {place.player.id: row for place, row in zip(standings.places, rows, strict=True)}
    tails = [counted_results(section.settings, side, _cells(rounds, RESULT)) for side in (0, 1)]
    keys, result = _cells(rounds, KEY), results_column(results, RESULT.heading)
    ids = [results_column(results, key) for key in results_columns.IDS]
    for game in section.games_of(section.paired_rounds):
        waiting = f'COUNTIFS({ids[0]},"{game.first}",{result},"")'
        for side, player in enumerate(game.players[:2] if game.result.kind is Kind.PENDING else ()):
            cells = table.rows[row_of[player] - HEADING_ROW]
            if isinstance(live := cells[column], Formula):
                typed = f'SUMPRODUCT(COUNTIFS({keys},"{key_of(game)}"{tails[side]}'
                cells[column] = Formula(f"{live.text}+{waiting}*{typed}", live.value)
