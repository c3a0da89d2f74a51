"""Picking the unit that a special rule is used on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.render.core import theme
from game.render.overlays import Arrow, Overlay, UnitOutline
from game.rules.model.actions import UseRule
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.rules.positions.distances import footprints_of
from game.rules.special_rules.ordered_rules import UsableRule
from game.table.polygons import Point
from game.table.shapes import Figure, centre_of
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.tool import Tool, UnitSection


def target_overlays(view: View, user: str, targets: Sequence[str], pointed: str | None) -> list[Overlay]:
    """Return a ring round each unit that a rule can be used on, and an arrow to the one pointed at."""
    ours, bases = (
        footprints_of(view, view.units[user]),
        {id: footprints_of(view, view.units[id]) for id in targets},
    )
    found: list[Overlay] = [UnitOutline(tuple(each), theme.WARNING) for each in bases.values() if each]
    if ours and pointed != user and (theirs := bases.get(pointed or "")):
        found.append(Arrow(centre_of(ours), centre_of(theirs), theme.WARNING))
    return found


class RuleTargetTool(Tool):
    """This tool uses a rule on the unit that is clicked, on the table or in the list."""

    def __init__(self, session: Session, user: str, usable: UsableRule) -> None:
        super().__init__(session)
        self.user, self.usable = self.view.units[user], usable
        self.side, self.title = self.user.side, f"{capitalised(usable.rule)}: {self.user.name}"
        self.text = f"Click a ringed unit to use it on. {usable.text}"

    def main(self) -> Command | None:
        if len(self.usable.targets) > 1:
            return None
        target = self.view.units[self.usable.targets[0]]
        return keys.MAIN.does(partial(self.choose, target), f"Use it on {target.name}")

    def others(self) -> list[Command]:
        return [Command("Cancel", self.cancel, "escape", "Do not use it yet")]

    def cancel(self) -> bool:
        self.session.aimed_rule = None
        return True

    def choose(self, unit: Unit) -> None:
        self.session.act(UseRule(self.user.id, self.usable.rule, unit.id))

    def click(self, point: Point, figure: Figure | None) -> None:
        if figure:
            self.choose(self.view.units[figure.unit])
        else:
            self.cancel()

    def section(self) -> UnitSection:
        rows = [replace(self.row(self.view.units[id]), chosen=False) for id in self.usable.targets]
        return UnitSection("Targets", f"{len(rows)} in reach", rows)

    def overlays(self) -> Sequence[Overlay]:
        return target_overlays(self.view, self.user.id, self.usable.targets, self.session.pointed)
