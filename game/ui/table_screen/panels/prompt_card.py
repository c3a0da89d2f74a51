"""The card that says who acts and what to do, and has the one main button."""

from game.render.core import icons, theme
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL, TALL
from game.ui.kit.widgets import Pen
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool

_PAD = 13
_BATTLE_LINES = 3
_WAITING = "The dice are rolling", "Click the table, or press Enter, to see at once how they fall."


def _size(pen: Pen, words: str, room: int, usual: int) -> int:
    """Return the size of type for some words, which is a little smaller if that saves cutting them."""
    return next(
        (size for size in range(usual, usual - 3, -1) if pen.width(words, size, True) <= room), usual - 3
    )


def paint_card(pen: Pen, box: Box, session: Session, tool: Tool, height: int) -> int:
    """Paint the card on a ground `height` high, and return the height that it turned out to need."""
    pen.fill(Box(box.x, box.y, box.width, height), theme.CARD, 12)
    inside = Box(box.x + _PAD, box.y + _PAD - 2, box.width - 2 * _PAD, TALL)
    colour = session.colours[tool.side] if tool.side else theme.ACCENT
    row = inside.cut_top(18, 3)
    if tool.side:
        pen.image(row.cut_left(12, 6), icons.side_mark(tool.side, pen.dots(12), colour))
        row.cut_left(pen.text(row, tool.side.upper(), 12, colour, bold=True), 8)
        pen.text(row, tool.view.armies[tool.side].name, 12, theme.FAINT, align="right")
    else:
        pen.text(row, "BOTH PLAYERS", 12, theme.MUTED, bold=True)
    waiting = session.dice_in_the_air and tool.tells_result
    title, words = _WAITING if waiting else (tool.title, tool.text)
    # The words get a steady height, so that the buttons stay put from one unit to the next.
    pen.text(inside.cut_top(25, 2), title, _size(pen, title, inside.width, 18), bold=True)
    lines = max(
        _BATTLE_LINES if tool.view.turn else 0, len(pen.lines(tool.text, inside.width, SMALL, most=5))
    )
    pen.paragraph(inside.cut_top(lines * round(SMALL * 1.4), 6), words, SMALL, most=max(1, lines))
    if headline := tool.headline():
        row, (words, figure) = inside.cut_top(20, 6), ("", "") if waiting else headline
        row.cut_right(pen.text(row, figure, SMALL, theme.WARNING, align="right"), 6)
        pen.text(row, words, _size(pen, words, row.width, 14), bold=True)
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
