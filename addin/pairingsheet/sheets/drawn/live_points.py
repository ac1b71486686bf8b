"""The Live column: a formula that follows Results with no click. It decides nothing."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from pairingsheet.books.book import Formula, column_letters
from pairingsheet.books.ranges import quoted
from pairingsheet.event.settings import Settings
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.ranking.standings import Standings
from pairingsheet.sheets.inputs.results_columns import IDS, RESULT, ROUND, SECTION
from pairingsheet.sheets.table import SheetTable

# Each of these has a wildcard or a letter: Excel would read a bare "1-0" as a date even here.
_DRAWS = ("1/2*", "0?5??*", "½", "draw*", "jigo", "adj*", "==")
# In Excel no wildcard matches a number. One of these does, whichever decimal mark is in use.
_HALF = ("0.5", "0,5")


def live_points(standings: Standings, results: SheetTable) -> Callable[[int], Formula]:
    """Return each player's formula. It counts games on Results, and adds byes as a number."""
    section, scores = standings.scores.section, standings.scores
    swiss = section.settings.rounds
    rounds = min(section.paired_rounds, swiss or section.paired_rounds)
    points = standings.points
    if scores.rounds != rounds:
        scores = scores_after(section, rounds)
        points = standings.scoring.points.values(scores, ())

    column = partial(results_column, results)
    limits = f',{column(ROUND)},"<={swiss}"' if 0 < swiss < section.paired_rounds else ""
    moved = {player.id for player in section.players if player.first_round > 1}
    moved |= {player.id for player in section.players if player.section != section.name}
    tails = [limits + counted_results(section.settings, side, column(RESULT)) for side in (0, 1)]

    def formula(player: int) -> Formula:
        own = ""
        if player in moved and section.name and SECTION in results.columns:
            own = f',{column(SECTION)},"={_literal(section.name)}"'
        terms = [f'SUMPRODUCT(COUNTIFS({column(IDS[s])},"{player}"{own}{tails[s]}' for s in (0, 1)]
        now = float(points[player] or 0)
        rest = now - sum(float(e.points) for e in scores.cards[player].entries if e.opponent)
        return Formula("=" + "+".join(terms) + (f"{rest:+g}" if abs(rest) > 1e-9 else ""), now)

    return formula


def results_column(results: SheetTable, key: str) -> str:
    letters = column_letters(results.columns[key])
    return f"{quoted(results.sheet)}!${letters}:${letters}"


def counted_results(settings: Settings, side: int, cells: str) -> str:
    """Return the end of `SUMPRODUCT(COUNTIFS(...`, which gives one side's points in these cells."""
    worth = {key: value for key, value in _patterns(settings, side).items() if value}
    patterns = ",".join(f'"{pattern}"' for pattern in worth)
    amounts = ",".join(f"{float(value):g}" for value in worth.values())
    return f",{cells},{{{patterns}}}),{{{amounts}}})"


def _literal(text: str) -> str:
    return text.replace("~", "~~").replace("*", "~*").replace("?", "~?").replace('"', '""')


def _patterns(settings: Settings, side: int) -> dict[str, Fraction]:
    """Return what each way of writing a result is worth to the first or the second player."""

    def seen_from(own: object, other: object) -> str:
        return f"{other}?{own}" if side else f"{own}?{other}"

    win, draw, loss = settings.win_points, settings.draw_points, settings.loss_points
    form = settings.result_form
    if not form.counts_games:
        worth = {seen_from(1, 0) + "*": win, "1?1*": win, seen_from("½", "?") + "*": draw}
        worth |= {seen_from(0, other): loss for other in (1, 0, "½")}
        worth |= {seen_from(0, other) + "F": settings.forfeit_points for other in (1, 0)}
        worth |= {seen_from("+", "-"): win, seen_from(1, 0).replace("?", " ? "): win}
        return worth | dict.fromkeys((*_DRAWS, *_HALF), draw)
    counts = range(max(form.wins_needed + 1, 4))
    worth = {seen_from(own, other) + "*": win for own in counts for other in range(own)}
    return worth | {f"{n}?{n}*" if n else "0?0??*": draw for n in counts[:-1]} | {"adj*": draw}
