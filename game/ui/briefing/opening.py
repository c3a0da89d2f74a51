"""The briefing that lies on the empty table of a game that was begun without the new-game screen."""

from game.briefing.build import make_briefing
from game.render.core import theme
from game.rules.model.view import View
from game.ui.briefing.page import paint_briefing
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window


class OpeningBriefing:
    """This panel covers only the table, and goes at the game's first action, so it costs no input."""

    def __init__(self, window: Window, view: View) -> None:
        self.window, self.view = window, view
        self.showing = False

    def show(self, showing: bool) -> None:
        """Lay the briefing on the table, or take it away."""
        if showing != self.showing:
            self.showing = showing
            self.window.relayout()

    def panels(self, table: Box) -> list[Panel]:
        """Return the panel that covers the table's box, while the briefing is showing."""
        return [Panel(table.copy(), self._paint, floating=True)] if self.showing else []

    def _paint(self, pen: Pen, box: Box) -> None:
        pen.fill(box, theme.PANEL)
        tip = "The briefing also goes as soon as you answer the card on the right"
        close = Command("Show the table", lambda: self.show(False), tip=tip)
        colours = theme.side_colours(self.view.armies)
        paint_briefing(pen, box.inset(16, 10), make_briefing(self.view), colours, close)
