"""Handing over to the window."""

import os
from typing import TYPE_CHECKING

from game.cli.console import CommandError

if TYPE_CHECKING:
    from game.play.game import Game


def open_window(game: "Game | None" = None, replaying: bool = False) -> int:
    """Runs the window until it closes, and returns the exit status.

    It raises CommandError if there is no display.
    """
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.ui import launch

    try:
        return launch.open_window(game, replaying)
    except launch.NoDisplay as error:
        raise CommandError(str(error)) from None
