"""How a briefing is laid out."""

from collections.abc import Mapping, Sequence

from game.briefing.content import Briefing, Passage
from game.render.briefing_map import draw_briefing_map
from game.render.core import icons, theme
from game.render.core.theme import Colour
from game.rules.model.sides import Side
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen

Colours = Mapping[Side, Colour]

_THREE_COLUMNS = 1120
"""A narrower page has one column of text beside the map."""
_LARGE_TYPE = 1400
_PROSE = theme.mix(theme.MUTED, theme.TEXT, 0.5)


def paint_briefing(pen: Pen, box: Box, briefing: Briefing, colours: Colours, close: Command) -> None:
    """Paint a whole briefing on the panel's colour, with a button that closes it."""
    size, map_share = (14, 0.41) if box.width >= _LARGE_TYPE else (SMALL, 0.38)
    _title(pen, box.cut_top(34, 6), briefing, close)
    if briefing.story:
        height = pen.height(briefing.story, box.width, size + 2, most=4)
        with pen.scroll(box.cut_top(height, 12), "story") as column:
            pen.paragraph(column, briefing.story, size + 2, _PROSE, gap=0)
    wide = box.width >= _THREE_COLUMNS
    left, table = box.cut_left(round(box.width * (map_share if wide else 0.51)), 16), briefing.map.table
    # A map that shrank beside the scroll bar could make the bar come and go for ever.
    map_height = round(left.width * min(0.7, table.depth / table.width)) + 56
    with pen.scroll(left, "map") as column:
        place = column.cut_top(map_height)
        pen.image(place, draw_briefing_map(briefing.map, pen.px(place).size, colours, pen.scale))
        pen.paragraph(column, briefing.map.caption, 12, gap=10)
        _forces(pen, column, briefing, colours)
    parts = [[_set_up], [_victory, _special_rules]] if wide else [[_victory, _set_up, _special_rules]]
    for number, (card, painters) in enumerate(zip(box.columns(len(parts), 12), parts, strict=True)):
        pen.fill(card, theme.CARD, 12)
        with pen.scroll(card.inset(14, 7), f"briefing {number}") as column:
            for paint in painters:
                paint(pen, column, briefing, colours, size)


def _title(pen: Pen, row: Box, briefing: Briefing, close: Command) -> None:
    pen.buttons(row, [close])
    row.cut_left(pen.text(row, briefing.name, 26, bold=True), 14)
    pen.text(row.move(0, 3), f"Mission briefing · {briefing.points:,} points", 14, theme.MUTED)


def _forces(pen: Pen, box: Box, briefing: Briefing, colours: Colours) -> None:
    titles = ["Points", *briefing.forces[0].chart]
    widths = [max(34, pen.width(title, 12)) for title in titles]
    spare = (box.width - 96 - sum(widths)) // len(widths)

    def cells(row: Box, words: Sequence[str], size: int, colour: Colour) -> None:
        for width, word in zip(widths, words, strict=True):
            pen.text(row.cut_left(width + spare), word, size, colour, align="centre")

    head = box.cut_top(22, 2)
    pen.text(head.cut_left(96), "FORCES", SMALL, theme.ACCENT, bold=True)
    cells(head, titles, 12, theme.MUTED)
    for force in briefing.forces:
        row = box.cut_top(26, 3)
        pen.fill(row, theme.CARD, 6)
        _side_name(pen, row.cut_left(96).inset(7, 0), force.side, colours)
        cells(row, [f"{force.points:,}", *force.chart.values()], 14, theme.TEXT)
    if briefing.force_notes:
        box.cut_top(4)
        pen.paragraph(box, " ".join(briefing.force_notes), SMALL, _PROSE, gap=0)


def _side_name(pen: Pen, row: Box, side: Side, colours: Colours) -> None:
    pen.image(row.cut_left(11, 6), icons.side_mark(side, pen.dots(11), colours[side]))
    pen.text(row, side.label, SMALL, colours[side], bold=True)


def _passage(pen: Pen, box: Box, passage: Passage, size: int, indent: int = 0) -> None:
    beside = Box(box.x + indent, box.y, box.width - indent, box.height)
    pen.paragraph(beside, passage.title, size + 1, theme.TEXT, bold=True, gap=0)
    pen.paragraph(beside, passage.text, size, _PROSE, gap=size - 5)
    box.cut_top(beside.top - box.top)


def paint_steps(pen: Pen, box: Box, steps: Sequence[Passage], size: int = SMALL) -> None:
    """Paint numbered steps, cutting them off the top of the box."""
    for number, step in enumerate(steps, 1):
        disc = Box(box.x, box.y, 20, 20)
        _passage(pen, box, step, size, 30)
        if number < len(steps):
            pen.fill(Box(disc.centerx - 1, disc.bottom + 3, 2, box.top - disc.bottom - 6), theme.LINE)
        pen.icon(disc, "disc", theme.TEXT, 20)
        pen.text(disc, str(number), 12, theme.INK, bold=True, align="centre")


def _set_up(pen: Pen, box: Box, briefing: Briefing, colours: Colours, size: int) -> None:
    pen.heading(box, "Setting up", colour=theme.ACCENT)
    paint_steps(pen, box, briefing.set_up, size)


def _victory(pen: Pen, box: Box, briefing: Briefing, colours: Colours, size: int) -> None:
    victory = briefing.victory
    pen.heading(box, "How to win", colour=theme.ACCENT)
    pen.paragraph(box, victory.rule, size + 1, theme.TEXT, bold=True, gap=2)
    for way in victory.ways:
        pen.paragraph(box, way, size, theme.TEXT, gap=4)
    if victory.scores:
        pen.paragraph(box, "A loss scores a share of the enemy unit’s points cost:", size, _PROSE, gap=4)
    for score in victory.scores:
        row = box.cut_top(pen.height(score.text, box.width - 52, size), 4)
        pen.text(row.cut_left(52).cut_top(round(size * 1.4)), score.title, size + 2, theme.WARNING, True)
        pen.paragraph(row, score.text, size, _PROSE)
    pen.paragraph(box, " ".join(victory.notes), size, _PROSE, gap=6)
    for side, aim in victory.aims.items():
        row = box.cut_top(pen.height(aim, box.width - 88, size), 4)
        _side_name(pen, row.cut_left(88).cut_top(round(size * 1.4)), side, colours)
        pen.paragraph(row, aim, size, _PROSE)
    box.cut_top(8)


def _special_rules(pen: Pen, box: Box, briefing: Briefing, colours: Colours, size: int) -> None:
    pen.heading(box, "Special rules", colour=theme.ACCENT)
    for rule in briefing.special_rules:
        _passage(pen, box, rule, size)
    if briefing.rulings:
        box.cut_top(4)
        pen.heading(box, "Rulings agreed", colour=theme.ACCENT)
    for ruling in briefing.rulings:
        pen.paragraph(box, ruling.title, size, gap=0)
        pen.paragraph(box, ruling.text, size, theme.TEXT, gap=6)
