"""The log, newest last. A click on a line looks back at its moment."""

from functools import partial

from game.render.core import theme
from game.rules.model.log import LogLine
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.session import Session

_TEXT, _DETAIL = 12, 11
_MOST_LINES = 3
_MARGINS = 24
"""The side's stripe, and the scroll bar."""


def _is_bold(line: LogLine) -> bool:
    return line.kind in ("turn", "battle", "end", "reveal", "attack_stopped", "secret_ended")


class LogList:
    """This list paints the game's log as a scrolling list."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._heights: list[int] = []
        self._room = self._width = 0
        self._wrapped: dict[tuple[str, str, float], tuple[int, int]] = {}
        self._measured: list[LogLine] = []
        self._scale = 0.0

    def paint(self, pen: Pen, box: Box) -> None:
        """Paint the log so far. While looking back, the lines still to come are listed too, faintly."""
        session = self.session
        told = len(session.told.log)
        log = session.present.log if session.looking_back else session.told.log
        pen.text(box.cut_top(16, 2), "WHAT JUST HAPPENED", 11, theme.MUTED, bold=True)
        self._width = box.width - _MARGINS
        self._measure(pen, list(log))
        if box.height != self._room:
            # The newest line must stay in sight when the card above grows.
            self._room = box.height
            pen.screen.scrolls.pop("log", None)
        if not log:
            pen.text(box.cut_top(20), "Every roll and move will be listed here.", 13, theme.FAINT)
        newest = max(0, told - 1)
        for number, row in pen.rows(box, "log", range(len(log)), self._heights, 3, newest, whole=True):
            self._paint_line(pen, row, log[number], number >= told)

    def _measure(self, pen: Pen, lines: list[LogLine]) -> None:
        """Find each line's height. Most often the log has only grown."""
        if pen.scale != self._scale or lines[: len(self._measured)] != self._measured:
            self._heights = []
        self._heights += [sum(self._depths(pen, line)) for line in lines[len(self._heights) :]]
        self._measured, self._scale = lines, pen.scale

    def _depths(self, pen: Pen, line: LogLine) -> tuple[int, int]:
        """Return the heights of a line's text and detail, wrapped so that no name or number is cut."""
        if (key := (line.text, line.detail, pen.scale)) not in self._wrapped:
            text = pen.height(line.text, self._width, _TEXT, _is_bold(line), _MOST_LINES)
            detail = pen.height(line.detail, self._width, _DETAIL, False, _MOST_LINES) if line.detail else 0
            self._wrapped[key] = text, detail
        return self._wrapped[key]

    def _paint_line(self, pen: Pen, box: Box, line: LogLine, to_come: bool) -> None:
        if pen.area(box, f"Log: {line.text}", partial(self.session.seek, line.at)).hovered:
            pen.fill(box, theme.CARD, 4)
        colour = self.session.colours[line.side] if line.side else theme.FAINT
        pen.fill(box.cut_left(3, 9), theme.LINE if to_come else colour, 1)
        ink = (
            theme.FAINT
            if to_come
            else theme.WARNING
            if line.kind in ("note", "remark", "override", "reminder")
            else theme.TEXT
        )
        box.width = self._width
        pen.paragraph(box, line.text, _TEXT, ink, _is_bold(line), 0, _MOST_LINES)
        if line.detail:
            pen.paragraph(
                box, line.detail, _DETAIL, theme.FAINT if to_come else theme.MUTED, False, 0, _MOST_LINES
            )
