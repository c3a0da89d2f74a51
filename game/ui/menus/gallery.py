"""A screen of cards, one for each of the player's things of some kind."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from game.ui.kit import background_work
from game.ui.kit.window import Window
from game.ui.menus.page import MenuPage

T = TypeVar("T")


class Gallery(MenuPage, Generic[T]):
    """A Gallery shows a card for each thing in a folder, which it reads again on coming back to the top."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.things: Sequence[T] | None = None
        """What is in the folder, or None until it has been read."""
        self._stale = True

    def look(self) -> Sequence[T]:
        """Read the folder and return what is in it. This runs on a thread."""
        raise NotImplementedError

    def resumed(self) -> None:
        self._stale = True

    def update(self, seconds: float) -> bool:
        if self._stale:
            self._stale = False
            background_work.run(self.window, "Reading your folder", lambda _: self.look(), self._found)
            return True
        return super().update(seconds)

    def _found(self, things: Sequence[T]) -> None:
        self.things = things
