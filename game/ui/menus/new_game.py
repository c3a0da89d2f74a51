"""Choosing a mission, two armies, the points and a table."""

from collections.abc import Callable

from game.render.core import theme
from game.ui.kit import background_work
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window
from game.ui.menus import new_game_columns as columns
from game.ui.menus.new_game_controller import NewGameController, unstarted_forms
from game.ui.menus.new_game_form import NewGameForm, NewGameListings
from game.ui.menus.open_game import SortedFiles
from game.ui.menus.page import WIDEST
from game.ui.menus.pasted_list import paste_command


class NewGameScreen(NewGameController):
    """This screen lays out the choices for a new game in three columns."""

    def paint(self, pen: Pen, box: Box) -> None:
        paste = paste_command(self.window, lambda pasted: self.take(SortedFiles([pasted])))
        note = "To bring your own army, drop its file on this window or paste its list"
        self.title_bar(pen, box, "New game", note, [paste])
        foot = box.cut_bottom(68)
        body = box.inset(20, 16).centred(min(box.width - 40, WIDEST))
        side = body.width * 26 // 100
        columns.paint_mission(self, pen, body.cut_left(side, 20))
        columns.paint_table(self, pen, body.cut_right(side - 20, 20))
        columns.paint_armies(self, pen, body)
        pen.fill(foot, theme.PANEL)
        pen.fill(foot.copy().cut_top(1), theme.RAISED)
        columns.paint_start_bar(self, pen, foot.inset(20, 12).centred(min(box.width - 40, WIDEST)))


def show_new_game(window: Window, then: Callable[[NewGameScreen], object] | None = None) -> None:
    """Read the missions, armies and tables, open the new-game screen, and pass it to `then`."""

    def show(found: tuple[NewGameListings, NewGameForm]) -> None:
        window.push(screen := NewGameScreen(window, *found))
        if then:
            then(screen)

    def read(_: object) -> tuple[NewGameListings, NewGameForm]:
        offer = NewGameListings.read()
        if form := unstarted_forms.get(window):
            return offer, form.reread(offer)
        return offer, NewGameForm.recalled(window.settings.last_game, offer)

    background_work.run(window, "Reading the missions and armies", read, show)
