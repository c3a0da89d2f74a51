"""The start screen. It is up before the rules are loaded, so each choice imports what it needs."""

from functools import partial
from typing import TYPE_CHECKING

from game.render.core import icons, theme
from game.ui.kit.box import Box
from game.ui.kit.brush import LARGE, SMALL
from game.ui.kit.commands import Command
from game.ui.kit.panel import Panel
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

if TYPE_CHECKING:
    from game.ui.menus.draft_offer import DraftOffer
    from game.ui.menus.start_picture import StartPicture

_MENU_WIDTH, _MENU_HEIGHT = 410, 600


class StartScreen(Screen):
    """This screen offers a new game, the last one, saved games, armies, tables and settings."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.showpiece: StartPicture | None = None
        self._drafts: DraftOffer | None = None
        self._shown = False

    def layout(self, box: Box) -> list[Panel]:
        return [
            Panel(box.cut_left(_MENU_WIDTH), self._paint_menu),
            Panel(
                box,
                self._paint_table,
                self._picture,
                theme.BACKGROUND,
            ),
        ]

    def _picture(self) -> object:
        return self.showpiece and (self.showpiece.pictures.made, self.showpiece.sample is None)

    def resumed(self) -> None:
        if self.showpiece is not None:
            self.showpiece.look_again()

    def update(self, seconds: float) -> bool:
        if self._drafts is not None:
            self._drafts.ask_next()
        if self.showpiece is not None:
            return self.showpiece.update()
        if self._shown:
            from game.ui.menus.draft_offer import DraftOffer
            from game.ui.menus.start_picture import StartPicture

            self.showpiece, self._drafts = StartPicture(), DraftOffer(self.window)
            self.window.refresh()
        self._shown = True  # By the end of this frame.
        return True

    @property
    def _can_continue(self) -> bool:
        return self.showpiece is not None and self.showpiece.unfinished is not None

    def _paint_menu(self, pen: Pen, box: Box) -> None:
        pen.fill(box.cut_right(1), theme.RAISED)
        foot = box.inset(44, 20).cut_bottom(20)
        pen.text(foot, "An unofficial aid for tabletop wargamers", SMALL, theme.FAINT)
        column = box.inset(44, 0).centred(height=_MENU_HEIGHT).move(0, -10)
        dice = column.cut_top(52, 14)
        for face, colour in ((6, theme.ATTACKER), (4, theme.DEFENDER)):
            pen.image(dice.cut_left(52, 10), icons.die(face, pen.dots(52), colour))
        pen.text(column.cut_top(60, 2), "Six by Four", 48, bold=True)
        pen.paragraph(column, "A battlefield that measures, referees and keeps the secret.", LARGE, gap=30)

        resume = self._can_continue
        off = "" if resume or self.showpiece is None else "There is no unfinished game."
        new = Command("New game", self._new_game, "n" if resume else "n enter", "Choose a mission and armies")
        alone = Command("Play the computer", self._play_computer, "p", "A new game, with nobody else needed")
        go_on = Command(
            "Continue", self._continue, "c enter" if resume else "c", "Go on with the last game", off
        )
        pen.command(column.cut_top(50, 10), new, "plain" if resume else "main", size=LARGE)
        pen.command(column.cut_top(50, 10), alone, size=LARGE)
        pen.command(column.cut_top(50, 24), go_on, "main" if resume else "plain", size=LARGE)
        others = [
            Command("Open", partial(self._saved_games, False), "o ctrl+o", "Play on from a saved game"),
            Command("Replay", partial(self._saved_games, True), "r", "Watch a saved game from its start"),
            Command("Armies", self._armies, "a", "Import, build and change armies"),
            Command("Tables", self._tables, "t", "Lay out terrain of your own"),
            Command("Settings", self.window.show_settings, "ctrl+,"),
            Command("Help", self.window.show_help, "f1 ?"),
        ]
        cells = [cell for _ in range(3) for cell in column.cut_top(42, 10).columns(2, 10)]
        for cell, command in zip(cells, others, strict=True):
            pen.command(cell, command, "outline")

    def _paint_table(self, pen: Pen, box: Box) -> None:
        room = box.inset(48, 40)
        width = min(room.width, (room.height - 100) * 3 // 2)
        column = room.centred(width, width * 2 // 3 + 100)
        if self._can_continue:
            pen.area(column, "Last game", self._continue, tip="Go on with this game")
        pen.heading(column, "Your last game" if self._can_continue else "")
        picture = column.cut_top(width * 2 // 3, 20)
        if self.showpiece is not None:
            self.showpiece.paint(pen, picture, column)

    def _new_game(self) -> None:
        from game.ui.menus.new_game import show_new_game

        show_new_game(self.window)

    def _play_computer(self) -> None:
        from game.ui.menus.new_game import NewGameScreen, show_new_game

        show_new_game(self.window, NewGameScreen.seat_computer)

    def _continue(self) -> None:
        from game.ui.menus.open_game import continue_game

        continue_game(self.window)

    def _saved_games(self, replaying: bool) -> None:
        from game.ui.menus.saved_games import SavedGamesScreen

        self.window.push(SavedGamesScreen(self.window, replaying))

    def _armies(self) -> None:
        from game.ui.menus.armies_and_tables import ArmyGallery

        self.window.push(ArmyGallery(self.window))

    def _tables(self) -> None:
        from game.ui.menus.armies_and_tables import TableGallery

        self.window.push(TableGallery(self.window))
