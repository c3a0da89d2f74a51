"""Taking an army list from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.files.armies.army_files import parse_pasted_army
from game.files.errors import FileError
from game.ui.kit import background_work, dialogs
from game.ui.kit.commands import Command
from game.ui.kit.window import Window
from game.ui.menus.open_game import LoadedArmy

_NAME = "Pasted list"
_ADVICE = "Copy your list from a forum, a spreadsheet or an army builder’s text export, and paste again."


def paste_command(window: Window, take: Callable[[LoadedArmy], object]) -> Command:
    """Return the command that reads the list on the clipboard and passes it to `take`."""
    tip = "An army list that you have copied: typed text, a text export or a spreadsheet’s cells"
    return Command("Paste a list", partial(paste_list, window, take), "ctrl+v", tip)


def paste_list(window: Window, take: Callable[[LoadedArmy], object]) -> None:
    """Read the list on the clipboard and pass it to `take`, or say why it cannot be used."""
    text = pygame.scrap.get_text()
    if not text.strip():
        dialogs.show_message(window, "There is no text on the clipboard", _ADVICE)
        return

    def read(_: background_work.Progress) -> LoadedArmy:
        return LoadedArmy(Path(_NAME), parse_pasted_army(text, _NAME), is_roster=True)

    def failed(error: FileError) -> None:
        dialogs.show_message(window, "The pasted text cannot be used", _ADVICE, str(error).splitlines())

    background_work.run(window, "Reading the list", read, take, failed)
