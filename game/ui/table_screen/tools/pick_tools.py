"""Picking units: in the open, or on the way to doing so in secret."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from game.advisor.advice import Advice
from game.play.thinker import Thought
from game.render.overlays import Overlay, UnitOutline
from game.rules.missions.groups import lot_limits, why_lots_are_fixed
from game.rules.model.actions import Pick
from game.rules.model.questions import AskPick, AskSecretPick
from game.rules.model.units import Unit
from game.rules.model.wording import counted
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.dialogs import secret_pick
from game.ui.table_screen.dialogs.lots import lots_commands
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import QuestionTool, UnitRow, UnitSection
from game.ui.table_screen.unit_text import squad_summary


class PickTool(QuestionTool[AskPick]):
    """This tool lets a side tick units in the list, up to a number or a budget."""

    def __init__(self, session: Session, question: AskPick) -> None:
        super().__init__(session, question)
        self.text = f"Tick them in the list below. {question.text}"
        self.picked: list[str] = []
        self._studied = self.view.units[question.candidates[0]]

    def point_out(self, unit: Unit) -> None:
        self._studied = unit

    def studied(self) -> Unit:
        return self._studied

    def shows(self) -> object:
        return self._studied.id, tuple(self.picked)

    def _cost(self, ids: Iterable[str]) -> float:
        return math.fsum(self.view.cost_of(self.view.units[id]) for id in ids)

    def paint_controls(self, pen: Pen, box: Box) -> None:
        if budget := self.question.budget:
            spent = self._cost(self.picked)
            pen.text(box.cut_top(20, 2), f"{spent:,g} of {budget:,} points picked", 14, bold=True)
            pen.progress(box.cut_top(6, 8), spent / budget, self.colour)

    def main(self) -> Command:
        asked = self.question
        short = (asked.count if asked.at_least is None else asked.at_least) - len(self.picked)
        off = f"Tick {counted(short, 'more unit')} in the list, or press Suggest." if short > 0 else ""
        label = "Confirm" if self.picked or off else "Pick nobody"
        return keys.MAIN.does(partial(self.session.act, Pick(tuple(self.picked))), label, off)

    def take_advice(self, thought: Thought[Advice]) -> None:
        """Tick the units that the advisor would pick."""
        if isinstance(pick := thought.result().action, Pick):
            self.picked, self.session.coach.said = list(pick.units), thought.result()

    def _overspend(self, unit: Unit) -> float:
        """Return how far over the budget it would be to tick a unit too."""
        budget = self.question.budget
        return 0 if budget is None else max(0, self._cost({*self.picked, unit.id}) - budget)

    def _tick(self, unit: Unit) -> None:
        if unit.id in self.picked:
            self.picked.remove(unit.id)
        elif over := self._overspend(unit):
            self.window.toast(f"With {unit.name}, the pick would be {over:,g} points over its budget.")
        elif len(self.picked) < self.question.count:
            self.picked.append(unit.id)
        else:
            self.window.toast(f"You have all {self.question.count}. Untick one first.")

    def choose(self, unit: Unit) -> None:
        if unit.id in self.question.candidates:
            self._tick(unit)
        else:
            super().choose(unit)

    def overlays(self) -> Sequence[Overlay]:
        return [UnitOutline(self.view.units[id].footprints, self.colour) for id in self.picked]

    def section(self) -> UnitSection:
        view = self.view
        rows = [
            UnitRow(
                unit,
                squad_summary(view, unit),
                partial(self._tick, unit),
                aside=f"{view.cost_of(unit):,g}",
                ticked=unit.id in self.picked,
                done=bool(self._overspend(unit)),
            )
            for unit in (view.units[id] for id in self.question.candidates)
        ]
        whose = "Your units" if rows[0].unit.side is self.side else "The enemy’s units"
        most = f" of {self.question.count}" if self.question.at_least is None else ""
        return UnitSection(whose, f"{len(self.picked)}{most} picked", rows)


class SecretPickTool(QuestionTool[AskSecretPick]):
    """This tool offers the way in to the secret pick, which is made behind a hand-over screen."""

    def __init__(self, session: Session, question: AskSecretPick) -> None:
        super().__init__(session, question)
        if lot_limits(self.view, question.side.other):
            self.text = f"{question.text} The lots do not limit the pick: any mix of them will do."

    def main(self) -> Command:
        return keys.MAIN.does(partial(secret_pick.begin_pick, self.session), "Pick in secret")

    def others(self) -> list[Command]:
        lots = lots_commands(self.session)
        if len(lots) == 1 and not why_lots_are_fixed(self.view) and not self.session.seats:
            lots = [replace(lots[0], label="Rearrange the lots")]
        return [*lots, *self.for_me()]

    def section(self) -> UnitSection | None:
        """Return the army that is to be picked from, the smaller lot first, if it has lots."""
        view = self.view
        limits = lot_limits(view, self.question.side.other)
        rows, totals = [], []
        for lot in sorted(limits, key=limits.__getitem__):
            squads = [unit for unit in view.in_group(lot) if not unit.bought_with]
            totals.append(f"{sum(view.cost_of(unit) for unit in squads):,g}")
            for unit in squads:
                note = f"{view.scenario.group_name(lot)} · {squad_summary(view, unit)}"
                rows.append(replace(self.row(unit), note=note, aside=f"{view.cost_of(unit):,g}"))
        return (
            UnitSection(f"{self.question.side.other.label}'s lots", f"{' + '.join(totals)} points", rows)
            if rows
            else None
        )
