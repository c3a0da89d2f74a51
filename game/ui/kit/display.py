"""The system's window, and the surface that is shown in it.

Its size is in the system's coordinates. Those are pixels, except where a screen such as Retina is denser.
"""

import warnings
from collections.abc import Sequence

import pygame

TITLE = "Six by Four"
_DENSE_DRIVERS = ("cocoa", "wayland")


class Display:
    """A Display is a window whose coordinates are pixels, as on Windows and X11."""

    def __init__(self, size: tuple[int, int], icon: pygame.Surface | None = None) -> None:
        pygame.display.set_caption(TITLE)
        if icon is not None:
            pygame.display.set_icon(icon)
        # pygame warns if the desktop trims the size, which does no harm.
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            self._surface = pygame.display.set_mode(size, pygame.RESIZABLE, display=0)

    @property
    def surface(self) -> pygame.Surface:
        """Return what to draw on, at the window's present size."""
        return pygame.display.get_surface() or self._surface

    @property
    def size(self) -> tuple[int, int]:
        """Return the window's size, in the system's coordinates."""
        return self.surface.size

    @property
    def density(self) -> float:
        """Return how many pixels make one of the system's units."""
        return self.surface.width / self.size[0]

    def resize(self, size: tuple[int, int]) -> None:
        self._surface = pygame.display.set_mode(size, pygame.RESIZABLE)

    def move_to(self, place: tuple[int, int]) -> None:
        pygame.display.set_window_position(place)

    def show(self, changed: Sequence[pygame.Rect]) -> None:
        """Put the pixels that changed on the screen."""
        pygame.display.update(changed)


class DenseDisplay(Display):
    """A DenseDisplay asks for every pixel of a Retina screen, which only `pygame.Window` can do.

    That can show only the whole surface at once, so it is not used where it would gain nothing.
    """

    def __init__(self, size: tuple[int, int], icon: pygame.Surface | None = None) -> None:
        self._window = pygame.Window(TITLE, size, resizable=True, allow_high_dpi=True)
        if icon is not None:
            self._window.set_icon(icon)

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def size(self) -> tuple[int, int]:
        return self._window.size

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def move_to(self, place: tuple[int, int]) -> None:
        self._window.position = place

    def show(self, changed: Sequence[pygame.Rect]) -> None:
        self._window.flip()


def open_display(size: tuple[int, int], icon: pygame.Surface | None = None) -> Display:
    """Open the kind of window that suits this desktop."""
    return (DenseDisplay if pygame.display.get_driver() in _DENSE_DRIVERS else Display)(size, icon)
