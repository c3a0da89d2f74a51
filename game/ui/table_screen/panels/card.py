"""The card that says who acts and what to do, and has the one main button."""

from game.render import icons, theme
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL, TALL
from game.ui.kit.widgets import Pen
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool

_PAD = 13


def paint_card(pen: Pen, box: Box, session: Session, tool: Tool, height: int) -> int:
    """Its ground is drawn `height` high. Returns the height that it turned out to need."""
    pen.fill(Box(box.x, box.y, box.width, height), theme.CARD, 12)
    inside = Box(box.x + _PAD, box.y + _PAD - 2, box.width - 2 * _PAD, TALL)
    colour = session.colours[tool.side] if tool.side else theme.ACCENT
    row = inside.cut_top(18, 3)
    if tool.side:
        pen.image(row.cut_left(12, 6), icons.mark(tool.side, pen.dots(12), colour))
        row.cut_left(pen.text(row, tool.side.upper(), 12, colour, bold=True), 8)
        pen.text(row, tool.view.armies[tool.side].name, 12, theme.FAINT, align="right")
    else:
        pen.text(row, "BOTH PLAYERS", 12, theme.MUTED, bold=True)
    pen.paragraph(inside, tool.title, 18, theme.TEXT, bold=True, gap=2, most=2)
    pen.paragraph(inside, tool.text, SMALL, gap=6, most=5)
    if headline := tool.headline():
        row = inside.cut_top(20, 6)
        row.cut_right(pen.text(row, headline[1], SMALL, theme.WARNING, align="right"), 6)
        pen.text(row, headline[0], 14, bold=True)
    tool.paint_controls(pen, inside)
    if main := tool.main():
        pen.command(
            inside.cut_top(34, 6), main, "main", shown=f"{main.label}   (Space)", colour=colour, size=14
        )
    others = tool.others()
    for first in range(0, min(len(others), 16), 2):
        pair = others[first : first + 2]
        for command, cell in zip(pair, inside.cut_top(26, 5).columns(len(pair), 6), strict=True):
            pen.command(cell, command, "outline", colour=colour, size=SMALL)
    return inside.y - box.y + _PAD - 6
