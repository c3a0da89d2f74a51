"""The briefing that a player asks for, over whichever screen has a mission."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from game.briefing.build import make_briefing
from game.render.core import theme
from game.rules.model.matchup import Matchup
from game.rules.model.view import View
from game.ui.briefing.page import paint_briefing
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_KEY = "f2"
_LARGEST = 1640, 900


@runtime_checkable
class HasMission(Protocol):
    """A screen with this method gets a button for the briefing in its Help."""

    def mission(self) -> Matchup | View | None:
        """Return the game that is being agreed or played, if there is one."""


def briefing_command(window: Window, game: Matchup | View) -> Command:
    """Return the command that opens a game's briefing."""
    tip = "How the mission is set up and won"
    return Command("Briefing", lambda: window.push(BriefingDialog(window, game)), _KEY, tip, group="Game")


class BriefingDialog(Screen):
    """This dialog fills the window with a mission's briefing."""

    modal = dims = True

    def __init__(self, window: Window, game: Matchup | View) -> None:
        super().__init__(window)
        self.briefing, self.colours = make_briefing(game), theme.side_colours(game.armies)
        self.close = Command("Close", lambda: window.pop(self), f"escape enter {_KEY}")

    def layout(self, box: Box) -> list[Panel]:
        room = box.inset(10)
        return [Panel(room.centred(*map(min, room.size, _LARGEST)), self.paint, floating=True)]

    def commands(self) -> Sequence[Command]:
        return [self.close]

    def paint(self, pen: Pen, box: Box) -> None:
        pen.fill(box, theme.PANEL, 14)
        pen.outline(box, theme.LINE, 14)
        paint_briefing(pen, box.inset(20, 14), self.briefing, self.colours, self.close)
