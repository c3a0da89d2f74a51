"""The dialog that shows an army's two lots, and lets its player move units between them."""

from dataclasses import replace
from functools import partial

from game.render.core import theme
from game.rules.legality import faults
from game.rules.missions.groups import lot_limits, why_lots_are_fixed
from game.rules.model.actions import ArrangeLots
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.dialogs import Dialog
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.unit_text import squad_summary

_ROW, _GAP = 44, 4
_REST_OF_DIALOG = 300


def lots_commands(session: Session) -> list[Command]:
    """Return a command that opens the lots of each army that has them. The first has the key."""
    sides = [side for side, force in session.present.scenario.forces.items() if force.lots]
    off = "Go back to the game first." * session.looking_back
    commands = [keys.LOTS.does(partial(_open, session, side), f"The {side}'s lots", off) for side in sides]
    return [*commands[:1], *(replace(command, key="") for command in commands[1:])]


def _open(session: Session, side: Side) -> None:
    session.window.push(LotsDialog(session, side))


class LotsDialog(Dialog):
    """This dialog lists two lots side by side. A click moves a unit across, until deployment begins."""

    def __init__(self, session: Session, side: Side) -> None:
        super().__init__(session.window, f"The {side}'s lots", 760)
        self.session, self.side, self.view = session, side, session.present
        self.limits = lot_limits(self.view, side)
        self.squads = [
            unit for unit in self.view.units.values() if unit.group in self.limits and not unit.bought_with
        ]
        self.first_lot = next(iter(self.limits))
        self.in_first = {unit.id for unit in self.squads if unit.group == self.first_lot}
        self._as_opened = set(self.in_first)

    def _action(self) -> ArrangeLots:
        return ArrangeLots(self.side, self.first_lot, tuple(sorted(self.in_first)))

    def _confirm(self) -> None:
        if self.in_first == self._as_opened or self.session.act(self._action()):
            self.close()

    def paint(self, pen: Pen, box: Box) -> None:
        fixed = sentences(why_lots_are_fixed(self.view))
        fixed = fixed or "These are the computer’s lots." * (self.side in self.session.seats)
        how = "Click a unit to move it across. Each lot must keep to its limit, but has no effect in play."
        pen.paragraph(box, fixed or how, gap=14)
        height = min(len(self.squads) * (_ROW + _GAP) + 44, self.window.box.height - _REST_OF_DIALOG)
        for lot, column in zip(self.limits, box.cut_top(height, 10).columns(2, 20), strict=True):
            self._paint_lot(pen, column, lot, fixed)
        if fixed:
            self.footer(pen, box, [Command("Close", self.close)])
            return
        wrong = sentences(faults(self.view, self._action())) if self.in_first != self._as_opened else ""
        pen.text(box.cut_top(20), wrong, 14, theme.BAD)
        self.footer(
            pen, box, [Command("Cancel", self.cancel), Command("Keep these lots", self._confirm, off=wrong)]
        )

    def _paint_lot(self, pen: Pen, box: Box, lot: str, fixed: str) -> None:
        members = [unit for unit in self.squads if (unit.id in self.in_first) == (lot == self.first_lot)]
        cost, most = sum(self.view.cost_of(unit) for unit in members), self.limits[lot]
        colour = theme.BAD if cost > most else self.session.colours[self.side]
        pen.heading(box, self.view.scenario.group_name(lot), f"{cost:,g} of {most:,} points", colour)
        pen.progress(box.cut_top(6, 10), cost / max(1, most), colour)
        for unit, row in pen.rows(box, lot, members, _ROW, _GAP):
            self._paint_unit(pen, row, unit, fixed)

    def _paint_unit(self, pen: Pen, box: Box, unit: Unit, fixed: str) -> None:
        move = partial(self.in_first.symmetric_difference_update, {unit.id})
        inside = pen.item(box, unit.name, move, off=fixed, ground=theme.CARD)
        top = inside.cut_top(inside.height // 2 + 2)
        top.cut_right(pen.text(top, f"{self.view.cost_of(unit):,g}", 14, align="right"), 6)
        pen.text(top, unit.name, 14, bold=True)
        pen.text(inside, squad_summary(self.view, unit), 12, theme.MUTED)
