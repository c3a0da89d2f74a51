"""Changing who plays each side, at any moment of a game."""

from functools import partial

from game.play.seats import gives_secret_away
from game.rules.model.sides import Side
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.seat_choice import paint_seat_choice
from game.ui.table_screen import keys
from game.ui.table_screen.session import Session


def seats_command(session: Session) -> Command:
    """Return the command that asks who is to play each side."""
    return keys.SEATS.does(lambda: session.window.push(SeatsDialog(session)))


class SeatsDialog(dialogs.Dialog):
    """This dialog gives each side to a person, or to the computer at a skill."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Who plays", 620)
        self.session, self.seats = session, session.seats

    def paint(self, pen: Pen, box: Box) -> None:
        session = self.session
        pen.paragraph(box, "The game goes on from where it is. You can change this at any moment.", gap=12)
        for side, column in zip(Side, box.cut_top(104).columns(2, 20), strict=True):
            pen.heading(column, side.label, session.view.armies[side].name, session.colours[side])
            paint_seat_choice(pen, column, self.seats, side, partial(setattr, self, "seats"))
        self.footer(pen, box, [Command("Cancel", self.cancel), self.closing(Command("OK", self._keep))])

    def _keep(self) -> None:
        session, view = self.session, self.session.present
        keep = partial(session.seat_players, self.seats)
        if gives_secret_away(view, session.seats, self.seats):
            called, keeper = view.scenario.traitors_called(), view.secret_keeper
            how = "They will be marked on the table" if self.seats else f"Whoever plays the {keeper} can peek"
            words = f"The {keeper} has picked {called} in secret. {how}, and that cannot be taken back."
            dialogs.confirm(self.window, "Give the secret away?", words, "Change seats", keep)
        elif self.seats != session.seats:
            keep()
