"""The log, newest last. A click on a line looks back at its moment."""

from functools import partial

from game.render import theme
from game.rules.log import LogLine
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.session import Session

_LINE, _DETAIL = 18, 16


class LogList:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._heights: list[int] = []
        self._room = 0
        self._measured: tuple[int, int] | None = None

    def paint(self, pen: Pen, box: Box) -> None:
        """While looking back, the lines still to come are listed too, faintly."""
        session = self.session
        told = len(session.told.log)
        log = session.game.view().log if session.game.looking_back else session.told.log
        if self._measured != (session.game.revision, len(log)):
            self._measured = session.game.revision, len(log)
            self._heights = [_LINE + _DETAIL * bool(line.detail) for line in log]
        if box.height != self._room:
            # The newest line must stay in sight when the card above grows.
            self._room = box.height
            pen.screen.scrolls.pop("log", None)
        if not log:
            pen.text(box.cut_top(20), "Every roll and move will be listed here.", 13, theme.FAINT)
        for number, row in pen.rows(box, "log", range(len(log)), self._heights, 6, show=max(0, told - 1)):
            self._paint_line(pen, row, log[number], number >= told)

    def _paint_line(self, pen: Pen, box: Box, line: LogLine, to_come: bool) -> None:
        if pen.area(box, f"Log: {line.text}", partial(self.session.seek, line.at)).hovered:
            pen.fill(box, theme.CARD, 4)
        colour = self.session.colours[line.side] if line.side else theme.FAINT
        pen.fill(box.cut_left(3, 9), theme.LINE if to_come else colour, 1)
        ink = theme.FAINT if to_come else theme.WARNING if line.kind in ("note", "override") else theme.TEXT
        pen.text(
            box.cut_top(_LINE), line.text, 13, ink, bold=line.kind in ("turn", "battle", "end", "reveal")
        )
        if line.detail:
            pen.text(box, line.detail, 12, theme.FAINT if to_come else theme.MUTED)
