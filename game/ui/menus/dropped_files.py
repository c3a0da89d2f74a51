"""Sending files that were dropped on the window to the screen that suits them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.files.file_kinds import FileKind
from game.ui.kit import background_work, dialogs
from game.ui.kit.window import Window
from game.ui.menus.armies_and_tables import ArmyGallery, TableGallery
from game.ui.menus.new_game import NewGameScreen, show_new_game
from game.ui.menus.open_game import SortedFiles, open_save


def open_files(window: Window, paths: Sequence[Path]) -> None:
    """Open a saved game, or pass other files to the gallery on top or to a new game."""

    def sorted_out(files: SortedFiles) -> None:
        if files.faults:
            title = f"{paths[0].name} cannot be used" if len(paths) == 1 else "Not every file can be used"
            dialogs.show_message(window, title, faults=files.faults, then=partial(_use, window, files))
        else:
            _use(window, files)

    background_work.run(
        window, "Reading the file" + "s" * (len(paths) > 1), partial(SortedFiles.of, paths), sorted_out
    )


def _use(window: Window, files: SortedFiles) -> None:

    top = window.screen
    if save := files.others.get(FileKind.SAVE):
        open_save(window, save)
    elif isinstance(top, ArmyGallery) and files.armies:
        for brought in reversed(files.armies):
            top.review(brought)
    elif isinstance(top, TableGallery) and FileKind.TABLE in files.others:
        top.edit(files.others[FileKind.TABLE])
    elif files.armies or files.others:
        waiting = next((screen for screen in window.stack if isinstance(screen, NewGameScreen)), None)
        if waiting:
            waiting.take(files)
        else:
            show_new_game(window, lambda screen: screen.take(files))
