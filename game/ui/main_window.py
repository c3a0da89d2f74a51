"""The program's window, which knows the screens that may be opened from anywhere.

Each of them is imported when it is first needed, so that the first frame waits for none.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.window import Window

if TYPE_CHECKING:
    from game.play.rematch import NextGame


class MainWindow(Window):
    """A MainWindow opens Help, Settings, menus, dropped files and rematches for whichever screen asks."""

    def show_help(self) -> None:
        from game.ui.menus.help import HelpDialog

        self.push(HelpDialog(self, self.screen))

    def show_settings(self) -> None:
        from game.ui.menus.settings import SettingsDialog

        self.push(SettingsDialog(self))

    def show_menu(self, items: Sequence[Command], under: Box) -> None:
        dialogs.menu(self, items, under)

    def open_files(self, paths: Sequence[Path]) -> None:
        from game.ui.menus.dropped_files import open_files

        open_files(self, paths)

    def show_next_game(self, following: "NextGame") -> None:
        from game.ui.table_screen.screen import TableScreen

        screen = TableScreen(self, following.game)
        self.replace(screen)
        if following.rematch:
            screen.session.start(following.rematch, "Setting up again")
            screen.session.hurried = following.hurried
