"""The class that every screen and dialog is built on."""

from game.render.core import theme
from game.ui.kit.base_screen import BaseScreen
from game.ui.kit.box import Box
from game.ui.kit.panel import Panel
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window


class Screen(BaseScreen):
    """A Screen fills the window with one panel.

    Override `paint`, or `layout` for several, and any hook of BaseScreen.
    """

    window: Window

    def layout(self, box: Box) -> list[Panel]:
        return [Panel(box, self.paint, ground=theme.BACKGROUND)]

    def paint(self, pen: Pen, box: Box) -> None:
        """Paint the whole window, for a screen that keeps the one panel."""
