"""Asking for the players' names."""

from functools import partial

from game.render.core import theme
from game.rules.model.player_names import tidy_names
from game.rules.model.sides import Side
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen.session import Session


def player_names_command(session: Session) -> Command:
    """Return the command that asks for the players' names."""

    def ask() -> None:
        session.window.push(PlayerNamesDialog(session))
        session.window.focus(_field(Side.ATTACKER))

    return Command("Players’ names", ask, "f4", "They show in the top bar and in exports", group="Game")


def _field(side: Side) -> str:
    return f"{side.label}’s name"


class PlayerNamesDialog(dialogs.Dialog):
    """This dialog has a field for each player's name."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Players’ names", 460)
        self.session, self.names, self.fault = session, dict(session.view.player_names), ""

    def paint(self, pen: Pen, box: Box) -> None:
        pen.paragraph(
            box, "The names are saved with the game, and show in the top bar and in exports.", gap=12
        )
        for side in Side:
            pen.heading(box, side.label, self.session.view.armies[side].name, self.session.colours[side])
            typed = partial(self._typed, side)
            pen.field(
                box.cut_top(38, 10), _field(side), self.names.get(side, ""), typed, live=True, hint="No name"
            )
        if self.fault:
            pen.paragraph(box, self.fault, 14, theme.BAD, gap=0)
        self.footer(pen, box, [Command("Cancel", self.cancel), Command("OK", self._keep, off=self.fault)])

    def _typed(self, side: Side, name: str) -> None:
        self.names[side], self.fault = name, ""
        try:
            tidy_names(self.names)
        except ValueError as error:
            self.fault = str(error)

    def _keep(self) -> None:
        # Enter can arrive before the button has been painted as disabled.
        if not self.fault:
            self.close()
            self.session.name_players(self.names)
