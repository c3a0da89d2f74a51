"""Changing the game by hand, for the rules that the referee does not know. The log records each change."""

from dataclasses import replace
from functools import partial

from game.render.core import theme
from game.rules.legality import faults
from game.rules.model.actions import AdjustScore, Remark, RollLoose, SetLeadership, SetStatus, SetWounds
from game.rules.model.sides import Side
from game.rules.model.units import DAMAGE, Model, Status, Unit
from game.rules.morale.leadership import leadership
from game.rules.phases.overrides import MOST_LOOSE_DICE, MOST_POINTS
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen
from game.ui.table_screen.dialogs.overruled_shot import overruled_shot_command
from game.ui.table_screen.dialogs.real_dice import RealDiceDialog
from game.ui.table_screen.dialogs.stat_override import StatOverrideDialog
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session

_GROUP = "By hand"


def _barred(session: Session) -> str:
    return "Go back to the game first." if session.looking_back else ""


def unit_command(session: Session, id: str | None) -> Command:
    """Return the command that opens a unit's models, wounds and status for changing by hand."""
    off = _barred(session) or ("" if id else "Select a unit first.")

    def show() -> None:
        assert id
        session.window.push(UnitOverrideDialog(session, id))

    return Command(
        "Models, wounds and status", show, "u", "Remove or restore models, or set a status", off, _GROUP
    )


def stats_command(session: Session, id: str | None) -> Command:
    """Return the command that opens the stats of a unit, its models and its weapons for changing by hand."""

    def show() -> None:
        assert id
        session.window.push(StatOverrideDialog(session, id))

    off = unit_command(session, id).off
    return Command("Change stats", show, "shift+u", "Of a unit, a model or a weapon", off, _GROUP)


def command_for(session: Session, override: str, id: str) -> Command:
    """Return the command for the override that a reminder names, or else the one that opens the menu."""
    if override in ("wounds", "status"):
        return replace(unit_command(session, id), label=f"Change {override}")
    if override == "stat":
        return stats_command(session, id)
    key = {"move": "m", "dice": "l", "score": "j"}.get(override)
    menu = Command("Settle it by hand", partial(open_menu, session))
    return next((command for command in commands(session) if command.key == key), menu)


def commands(session: Session) -> list[Command]:
    """Return the commands of the By hand menu."""
    window, off = session.window, _barred(session)

    def shift() -> None:
        session.shifting = not session.shifting

    def remark(text: str) -> None:
        session.selected = None
        session.act(Remark(text))

    def roll(count: int) -> None:
        session.selected = None  # Or its stat card would hide the dice in the log.
        if window.settings.real_dice:
            RealDiceDialog(
                window, "Loose dice", "", count, lambda faces: session.act(RollLoose(tuple(faces)))
            ).open()
        else:
            session.roll_loose(count)

    loose = partial(dialogs.ask_number, window, "Roll loose dice", "How many?", roll, 1, MOST_LOOSE_DICE, 1)
    note = partial(dialogs.ask_text, window, "Add a note to the log", "", remark)
    return [
        Command("Move models anywhere", shift, "m", off=off, group=_GROUP, ticked=session.shifting),
        unit_command(session, session.selected),
        stats_command(session, session.selected),
        overruled_shot_command(session, off, _GROUP),
        Command("Roll loose dice", loose, "l", off=off, group=_GROUP),
        Command(
            "Adjust the score", lambda: window.push(ScoreOverrideDialog(session)), "j", off=off, group=_GROUP
        ),
        Command("Add a note to the log", note, "ctrl+n", off=off, group=_GROUP),
    ]


def open_menu(session: Session) -> None:
    """Open the By hand menu at the pointer."""
    dialogs.menu(session.window, commands(session))


class UnitOverrideDialog(dialogs.Dialog):
    """This dialog changes a unit's wounds, status and Leadership by hand, with one undo for each change."""

    def __init__(self, session: Session, id: str) -> None:
        super().__init__(session.window, f"By hand: {session.view.units[id].name}", 600)
        self.session, self.id = session, id

    def _act(self, action: SetWounds | SetStatus | SetLeadership) -> None:
        self.session.act(action, animate=False)
        self.window.redraw()

    def _set_wounds(self, number: int, wounds: int) -> None:
        self._act(SetWounds(self.id, {number: wounds}))

    def _set_leadership(self, value: int) -> None:
        self._act(SetLeadership(self.id, value))

    def _set_status(self, status: Status, model: int | None, on: bool) -> None:
        self._act(SetStatus(self.id, status, on, model))

    def paint(self, pen: Pen, box: Box) -> None:
        view = self.session.view
        unit = view.units[self.id]
        pen.paragraph(box, "For rules that the referee does not know. The log records each change.", 14)
        statuses = [Status.ENGAGED] if unit.is_vehicle else [s for s in Status if s not in DAMAGE]
        row = box.cut_top(ROW, 10)
        for status in statuses:
            self._paint_status(pen, row.cut_left(120), unit, status, None)
        if not unit.is_vehicle:
            pen.stepper(
                row.cut_right(110, 8), "Leadership", leadership(view, unit), self._set_leadership, 1, 12
            )
            pen.text(row, "Ld", 14, theme.MUTED, align="right")
        pen.heading(box, "Models", "Wounds left: 0 removes it")
        height = 64 if unit.is_vehicle else 32
        room = box.cut_top(min(340, unit.size * (height + 4)))
        for model, row in pen.rows(room, "models", unit.models, height, 4):
            self._paint_model(pen, row, unit, model)
        self.footer(
            pen, box, [self.closing(stats_command(self.session, self.id)), Command("Done", self.close)]
        )

    def _paint_model(self, pen: Pen, box: Box, unit: Unit, model: Model) -> None:
        row, name = box.cut_top(32), f"{model.profile.name} {model.number + 1}"
        change = partial(self._set_wounds, model.number)
        pen.stepper(row.cut_right(110, 8), f"wounds of {name}", model.wounds, change, 0, model.profile.wounds)
        row.cut_left(pen.text(row, name, 14, theme.TEXT if model.wounds else theme.FAINT, bold=True), 10)
        pen.text(row, ", ".join(weapon.name for weapon in model.profile.weapons), 13, theme.MUTED)
        if unit.is_vehicle:
            for status, cell in zip(DAMAGE, box.columns(len(DAMAGE)), strict=True):
                self._paint_status(pen, cell, unit, status, model)

    def _paint_status(self, pen: Pen, box: Box, unit: Unit, status: Status, model: Model | None) -> None:
        on, number = status in (model.damage if model else unit.status), model.number if model else None
        off = sentences(faults(self.session.view, SetStatus(unit.id, status, not on, number)))
        pen.checkbox(
            box, status.label.capitalize(), on, partial(self._set_status, status, number), off=off, size=14
        )


class ScoreOverrideDialog(dialogs.Dialog):
    """This dialog gives Victory Points to a side by hand, or takes them away."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.window, "Adjust the score", 460)
        self.session, self.side, self.points = session, Side.ATTACKER, 50

    def paint(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, "Victory Points to give to one side. A number under 0 takes them away.", 14)
        sides, points = box.cut_top(ROW, 4).columns(2, 12)
        pen.segments(sides, {side: side.label for side in Side}, self.side, partial(setattr, self, "side"))
        pen.stepper(
            points, "Points", self.points, partial(setattr, self, "points"), -MOST_POINTS, MOST_POINTS, 10
        )
        adjust = Command("Adjust", lambda: self.session.act(AdjustScore(self.side, self.points)))
        self.footer(pen, box, [Command("Cancel", self.cancel), self.closing(adjust)])
