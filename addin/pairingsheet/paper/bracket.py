"""A bracket on paper: up to 32 players on one page, and more in parts."""

from collections.abc import Sequence

from pairingsheet.paper.pages import Head, Pages
from pairingsheet.paper.parts import Draw
from pairingsheet.paper.pen import Box, Pen, Type
from pairingsheet.reports import bracket as drawn
from pairingsheet.reports.colours import GREY, INK, WHITE

_MOST_STAGES = 5
_STAGES_IN_A_PART = 3
_MOST_MATCHES = 2 ** (_MOST_STAGES - 1)  # down one page
_NAMES = 20


def print_bracket(pages: Pages, part: Draw) -> None:
    tree, start = part.tree, 0
    while len(tree.stages) - start > _MOST_STAGES:
        stages = range(start, start + _STAGES_IN_A_PART)
        count = len(tree.stages[start]) // _MOST_MATCHES
        for number in range(count):
            aside = f"{tree.names[start]}, part {number + 1} of {count}"
            room = pages.turn(Head(part.title, tree.section, aside))
            _draw_stages(pages.pen, tree, stages, number, room)
        start = stages.stop
    stages = range(start, len(tree.stages))
    room = pages.turn(Head(part.title, tree.section, landscape=len(stages) < _MOST_STAGES))
    _draw_ending(pages.pen, tree, _draw_stages(pages.pen, tree, stages, 0, room))


def _draw_stages(pen: Pen, tree: drawn.Tree, stages: range, number: int, room: Box) -> Box:
    """Draw the part with this number, and give the place of its last match."""
    count = min(_MOST_MATCHES, len(tree.stages[stages.start]))
    gap = 14 if len(stages) == _MOST_STAGES else 30
    width = min(330, (room.width + gap) / len(stages) - gap)
    left = room.left + (room.width + gap - len(stages) * (width + gap)) / 2
    top = room.top + _NAMES + 6
    height = min(64, 0.84 * (room.bottom - top) / count)
    earlier: list[Box] = []
    for stage in stages:
        band = Box(left, room.top, width, _NAMES)
        pen.fill(band, pen.palette.theme)
        pen.write(tree.names[stage], band.inset(4), Type(11, True, pen.palette.on_theme, "centre"))
        pitch = (room.bottom - top) / count
        boxes = [
            Box(left, top + (n + 0.5) * pitch - height / 2, width, height) for n in range(count)
        ]
        for n, box in enumerate(boxes):
            _draw_match(pen, tree.stages[stage][number * count + n], box)
            _join(pen, earlier[2 * n : 2 * n + 2], box)
        earlier, left, count = boxes, left + width + gap, count // 2
    return earlier[-1]


def _join(pen: Pen, sources: Sequence[Box], target: Box) -> None:
    for source in sources:
        bend = (source.right + target.left) / 2
        pen.rule(Box(source.right, source.middle, bend - source.right, 0), GREY, 0.9)
        pen.rule(Box(bend, source.middle, 0, target.middle - source.middle), GREY, 0.9)
        pen.rule(Box(bend, target.middle, target.left - bend, 0), GREY, 0.9)


def _draw_match(pen: Pen, match: drawn.Box, box: Box) -> None:
    height = box.height / 2
    size = min(0.56 * height, box.width / 11.5, 15)
    for n, line in enumerate(match):
        row = Box(box.left, box.top + n * height, box.width, height)
        pen.frame(row, GREY, 0.6, pen.palette.tint if line.won else WHITE)
        seed = Box(row.left + 2, row.top, 1.4 * size, height)
        score = Box(row.right - 1.4 * size - 2, row.top, 1.4 * size, height)
        name = Box(seed.right + 2, row.top, score.left - seed.right - 3, height)
        pen.write(str(line.seed or ""), seed, Type(0.78 * size, False, GREY, "centre"))
        pen.write(line.name, name, Type(size, line.won, INK if line.seed else GREY))
        pen.write(line.score, score, Type(size, line.won, INK, "centre"))


def _draw_ending(pen: Pen, tree: drawn.Tree, final: Box) -> None:
    label = Type(11, True, pen.palette.accent, "centre")
    winner = Box(final.left, final.top - 84, final.width, 42)
    pen.write("Winner", winner._replace(top=winner.top - 19, height=17), label)
    pen.frame(winner, pen.palette.accent, 2)
    pen.write(tree.winner, winner.inset(6, 2), Type(19, True, INK, "centre"))
    pen.rule(Box(final.left + final.width / 2, winner.bottom, 0, 42), GREY, 0.9)
    if tree.third:
        third = final._replace(top=final.bottom + 76)
        pen.write("Third place", third._replace(top=third.top - 19, height=17), label)
        _draw_match(pen, tree.third, third)
