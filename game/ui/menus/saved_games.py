"""The list of saved games and autosaves."""

from collections.abc import Sequence
from functools import partial

from game.files import folders
from game.files.errors import FileError
from game.files.saves.listing import ListedSave, autosaves, saved_games
from game.play.autosave import delete_save
from game.render.core import theme
from game.rules.model.sides import Side
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.brush import LARGE, SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window
from game.ui.menus.gallery import Gallery
from game.ui.menus.open_game import browse_saves, open_save
from game.ui.menus.page import card_grid, date_text, paint_side_label
from game.ui.menus.thumbnails import last_view


class SavedGamesScreen(Gallery[ListedSave]):
    """This screen lists the saved games and autosaves, newest first, to open, replay or delete."""

    def __init__(self, window: Window, replaying: bool = False) -> None:
        super().__init__(window)
        self.replaying = replaying

    def look(self) -> Sequence[ListedSave]:
        return sorted([*saved_games(), *autosaves()], key=lambda listed: listed.written, reverse=True)

    def paint(self, pen: Pen, box: Box) -> None:
        browse = partial(browse_saves, self.window, self.replaying)
        title = "Replay a game" if self.replaying else "Open a game"
        commands = [Command("Browse…", browse, "ctrl+o", "A saved game in another folder")]
        self.title_bar(pen, box, title, "Newest first", commands)
        if self.things == []:
            middle = box.centred(520, 120)
            pen.paragraph(middle, "No saved games yet", 20, theme.TEXT, bold=True, align="centre")
            words = "Every game that you start is kept here. For one from elsewhere, browse or drop it here."
            pen.paragraph(middle, words, align="centre")
        for listed, card in card_grid(pen, box, self.things or (), 290, 154, picture=2 / 3):
            self._paint_card(pen, card, listed)

    def _paint_card(self, pen: Pen, card: Box, listed: ListedSave) -> None:
        open_it = partial(open_save, self.window, listed.path)
        pen.item(card, listed.path.name, partial(open_it, self.replaying), ground=theme.PANEL)
        inside = card.inset(12)
        picture = inside.cut_top(inside.width * 2 // 3, 8)
        self.pictures.paint(pen, picture, listed, partial(last_view, listed.path))
        buttons = inside.cut_bottom(30, 6)
        game, title = listed.summary, inside.cut_top(26, 2)
        fault = listed.fault or self.pictures.faults.get(listed)
        if game is not None:
            title.cut_left(pen.text(title, game.mission, LARGE, bold=True), 10)
            pen.text(title, game.progress, SMALL, theme.WARNING, align="right")
        else:
            pen.text(title, listed.path.name, LARGE, bold=True)
        if fault:
            pen.paragraph(inside, fault[:1].upper() + fault[1:], SMALL, theme.BAD, most=3)
        elif game is not None:
            for side, army in zip(Side, (game.attacker, game.defender), strict=True):
                paint_side_label(pen, inside.cut_top(22), side, army)
            name = "Autosave" if listed.is_autosave else listed.path.stem
            pen.text(inside.cut_top(22), f"{game.points:,} points · {name}", SMALL, theme.MUTED)
        delete = partial(self._ask_to_delete, listed)
        pen.button(buttons.cut_right(30, 4), "Delete", delete, "quiet", icon="cross", shown="", size=13)
        pen.button(buttons.cut_right(64, 4), "Replay", partial(open_it, True), "outline", size=14)
        pen.button(buttons.cut_right(54, 4), "Open", partial(open_it, False), "outline", size=14)
        pen.text(buttons, date_text(listed.written), SMALL, theme.MUTED)

    def _ask_to_delete(self, listed: ListedSave) -> None:
        def delete() -> None:
            try:
                if backup := delete_save(listed.path):
                    self.window.toast(f"Deleted. To have it back, open {backup}")
            except FileError as error:
                dialogs.show_error(self.window, "It is still there", error)
            self.resumed()

        words = f"{listed.path.name} will be moved to {folders.backups()}, and kept there for a while."
        dialogs.confirm(self.window, "Delete this game?", words, "Delete it", delete)
