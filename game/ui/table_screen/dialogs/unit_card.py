"""A unit's whole stat card, for which the side bar of a small window has no room."""

from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen.cards.stat_card import paint_stats
from game.ui.table_screen.session import Session


def unit_card_command(session: Session, id: str | None) -> Command:
    """Return the command that shows a unit's stats, and all its rules with what each does."""

    def show() -> None:
        assert id
        session.window.push(UnitCardDialog(session, id))

    tip, off = "Its stats, and what each of its rules does", "" if id else "Select a unit first."
    return Command("The unit’s rules", show, "ctrl+u", tip, off, "Special rules")


class UnitCardDialog(dialogs.Dialog):
    """This dialog shows one unit's stat card, and is as tall as the card if the window allows."""

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session.window, session.view.units[id].name, 560)
        self.view, self.id, self._height = session.told, id, 0

    def paint(self, pen: Pen, box: Box) -> None:
        room = box.cut_top(max(40, min(self._height, self.window.box.height - 200)))
        with pen.scroll(room, "card") as column:
            top = column.top
            paint_stats(pen, column, self.view, self.view.units[self.id])
            height = column.top - top
        if height != self._height:
            self._height = height
            pen.panel.refresh()
        self.footer(pen, box, [Command("Close", self.close)])
