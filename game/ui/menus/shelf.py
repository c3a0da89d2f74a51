"""A screen of cards, one for each of the player's things of some kind."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from game.render import theme
from game.ui.kit import work
from game.ui.kit.box import Box
from game.ui.kit.panel import Panel
from game.ui.menus.page import Page
from game.ui.menus.pictures import Pictures
from game.ui.window import Window

T = TypeVar("T")


class Shelf(Page, Generic[T]):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.things: Sequence[T] = ()
        self.pictures = Pictures()
        self._stale = True

    def look(self) -> Sequence[T]:
        """Reads the folder, on a thread."""
        raise NotImplementedError

    def layout(self, box: Box) -> list[Panel]:
        return [Panel(box, self.paint, lambda: self.pictures.made, theme.BACKGROUND)]

    def resumed(self) -> None:
        self._stale = True

    def update(self, seconds: float) -> bool:
        if self._stale:
            self._stale = False
            work.run(self.window, "Reading your folder", lambda _: self.look(), self._found)
            return True
        return self.pictures.update()

    def _found(self, things: Sequence[T]) -> None:
        self.things = things
