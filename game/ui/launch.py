"""Opening the window. What the start screen does not need is imported later."""

import os
import sys
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from msgspec.structs import replace

from game.files import folders
from game.files.disk import clear_stale_temporary_files
from game.files.errors import FileError
from game.files.settings import read_settings, write_settings

if TYPE_CHECKING:
    from game.play.game import Game

_UNSEEN = ("offscreen", "dummy", "evdev")
"""Drivers that show nothing. SDL falls back to them without a word."""
_LEAST = (640, 360)
"""A window that was left smaller than this could not be read when it opened."""
_ICON_SIZE = 256 if sys.platform == "darwin" else 64
"""A Mac shows the window's icon in the Dock, where it is large."""
_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_IME_SHOW_UI": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
}


class NoDisplay(Exception):
    """This exception says, in words for players, why the window cannot open."""


def _no_display(cause: str) -> NoDisplay:
    return NoDisplay(
        f"There is no display to open the window on ({cause}). Run Six by Four on a desktop, "
        "or use a command that needs none: --help lists them."
    )


def _start_display() -> None:
    if not getattr(pygame, "IS_CE", False):
        raise NoDisplay(
            "Six by Four needs pygame-ce, and the original pygame has been installed over it. To mend it, "
            "run `python -m pip uninstall -y pygame pygame-ce` and then `python -m pip install pygame-ce`."
        )
    # Asked to look for a desktop that is not there, SDL's libraries complain on the console.
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))
    ):
        raise _no_display("DISPLAY is not set")
    for name, value in _HINTS.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise _no_display(str(error)) from None
    driver = pygame.display.get_driver()
    if driver in _UNSEEN and driver not in os.environ.get("SDL_VIDEODRIVER", "").lower():
        pygame.display.quit()
        raise _no_display("no desktop was found")


def first_size(
    desktop: tuple[int, int], last: tuple[int, int] | None = None, text_scale: float = 1
) -> tuple[int, int]:
    """Return the size at which the window opens: as it was `last` left, as far as that fits.

    The first time, it takes most of the desktop, and all of one that is small for its `text_scale`.
    """
    width, height = desktop
    if last:
        return min(width, max(_LEAST[0], last[0])), min(height, max(_LEAST[1], last[1]))
    wide, high = round(1280 * text_scale), round(720 * text_scale)
    return min(width, max(wide, width * 7 // 8)), min(height, max(high, height * 7 // 8))


def _remember_size(size: tuple[int, int]) -> None:
    """Store the window's size, in settings read afresh because another copy may have changed them.

    The window is past telling of a failure.
    """
    with suppress(FileError):
        write_settings(replace(read_settings(), window_size=size))


def _clear_stale_temporary_files() -> None:
    """Clear away what a killed copy left in the player's folder. Elsewhere, the next writing there does."""
    saves = folders.saves()
    own = (folders.armies(), folders.tables(), folders.drafts(), saves, saves / "autosaves")
    for folder in (folders.home(), *own):
        clear_stale_temporary_files(folder)


def show_error_box(words: str) -> None:
    """Show an error in a box of the system's own, which needs no window. Raises pygame.error."""
    pygame.display.message_box("Six by Four", textwrap.fill(words, 90), "error")


def open_window(game: "Game | None" = None, replaying: bool = False, files: Sequence[str] = ()) -> int:
    """Run the window until it is closed, and return the exit status. Raises NoDisplay.

    The `files` are opened as if they had been dropped on it.
    """
    _start_display()
    _clear_stale_temporary_files()
    from game.render.core.app_icon import app_icon
    from game.ui.crash_guard import CrashGuard
    from game.ui.kit import desktop
    from game.ui.kit.window import SMALLEST
    from game.ui.main_window import MainWindow
    from game.ui.menus.start import StartScreen

    # A driver that shows nothing invents a desktop, and a small one.
    room = None if pygame.display.get_driver() in _UNSEEN else desktop.room()
    size = first_size(room.size, read_settings().window_size, desktop.text_scale()) if room else SMALLEST
    try:
        window = MainWindow(size, app_icon(_ICON_SIZE))
    except pygame.error as error:
        raise _no_display(str(error)) from None
    if room:
        window.display.move_to(pygame.Rect((0, 0), size).move_to(center=room.center).topleft)
    guard = window.on_fault = CrashGuard(window)
    try:
        window.push(StartScreen(window))
        if game is not None:
            from game.ui.menus.open_game import show_game

            show_game(window, game, replaying, briefing=not game.at)
        if files:
            window.open_files([Path(os.path.abspath(file)) for file in files])
        window.run()
    finally:
        # Nothing is left after an orderly close. This is for Ctrl-C.
        guard.rescue()
        if window.display.size != size:
            _remember_size(window.display.size)
        pygame.display.quit()
    return 1 if guard.gave_up else 0
