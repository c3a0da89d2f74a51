"""What SDL knows about the desktop and pygame does not pass on: the room for a window, and the scaling."""

import ctypes
import sys
from functools import cache

import pygame

_TITLE_BAR = 32
_PLAIN_DPI = 96


@cache
def sdl() -> ctypes.CDLL | None:
    """Return the copy of SDL that pygame has loaded, or None if it cannot be reached."""
    try:
        # Windows finds a loaded library by its name. Elsewhere, a module's libraries are searched with it.
        library = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.display.__file__)
    except (OSError, AttributeError):
        return None
    return library if hasattr(library, "SDL_GetDisplayUsableBounds") else None


def text_scale(monitor: int = 0) -> float:
    """Return how much Windows is set to enlarge text on a monitor: 1.5 for 150%.

    Elsewhere it is 1. macOS and Wayland enlarge the window's coordinates instead, and X11 only guesses.
    """
    dpi, library = ctypes.c_float(), sdl()
    if pygame.display.get_driver() != "windows" or library is None:
        return 1.0
    failed = library.SDL_GetDisplayDPI(monitor, None, ctypes.byref(dpi), None)
    return 1.0 if failed else max(1.0, dpi.value / _PLAIN_DPI)


def room() -> pygame.Rect:
    """Return where on the main monitor a window's contents fit, clear of the taskbar and its own title."""
    whole, usable = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0]), _usable_bounds()
    area = usable or whole
    # An X server with no panel is taken to have no window manager either, and so no title bars.
    is_bare = pygame.display.get_driver() == "x11" and area.size == whole.size
    title = 0 if is_bare else round(_TITLE_BAR * text_scale())
    return pygame.Rect(area.x, area.y + title, area.width, area.height - title)


def _usable_bounds() -> pygame.Rect | None:
    bounds, library = (ctypes.c_int * 4)(), sdl()
    if library is None or library.SDL_GetDisplayUsableBounds(0, bounds):
        return None
    return pygame.Rect(*bounds)
