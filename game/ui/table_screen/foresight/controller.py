"""Decides what foresight the table shows, and works it out a little in each frame."""

import time
from collections.abc import Callable, Sequence

from game.render.overlays import Overlay
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.foresight.supposing import Drop, after_drop
from game.rules.model.actions import Move
from game.rules.model.questions import AskDeploy
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.distances import nearest_of
from game.ui.kit.commands import Command
from game.ui.table_screen.foresight import pictures
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.drag_tool import DragTool, DropPreview
from game.ui.table_screen.tools.held_models import HeldModels
from game.ui.table_screen.tools.tool import Tool

_SLICE = 0.008
"""Seconds of work in one frame."""


class _Picture:
    """A _Picture holds the overlays for one unit in one View, and the work that is left to do on them."""

    def __init__(self, make: Callable[[View, Unit], pictures.Work]) -> None:
        self._make = make
        self._view: View | None = None
        self._unit: Unit | None = None
        self._work: pictures.Work | None = None
        self.overlays: Sequence[Overlay] = ()

    def follow(self, view: View | None, unit: Unit | None) -> None:
        """Start afresh if the View or the unit has changed. Without both, it shows nothing."""
        if view is not self._view or unit is not self._unit:
            self._view, self._unit, self.overlays = view, unit, ()
            self._work = self._make(view, unit) if view and unit else None

    def work(self) -> bool:
        """Do one frame's share of the work, and return whether there was any."""
        if self._work is None:
            return False
        stop = time.perf_counter() + _SLICE
        for overlays in self._work:
            self.overlays = self.overlays if overlays is None else overlays
            if time.perf_counter() > stop:
                return True
        self._work = None
        return True


class Foresight:
    """Foresight shows a held unit's prospects once the hand rests, and sight and threats when asked to."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.shows_sight = self.shows_threat = False
        self._enemy: str | None = None
        self._threat, self._sight = _Picture(pictures.threat_map), _Picture(pictures.sight_map)
        self._prospect = _Picture(pictures.prospect)
        self._rings: tuple[HeldModels, list[Overlay]] | None = None
        self._dropped: tuple[DropPreview, View | None] | None = None

    def commands(self) -> list[Command]:
        """Return the commands that switch the sight and threat maps on and off."""
        sight = "Darkens the ground where the selected unit could not see a trooper"
        threat = "Shows how far the enemy that you point at could shoot and assault next turn"
        return [
            Command("Sight", self._toggle_sight, "shift+v", sight, group="Looking", ticked=self.shows_sight),
            Command(
                "Threat", self._toggle_threat, "shift+t", threat, group="Looking", ticked=self.shows_threat
            ),
        ]

    def _toggle_sight(self) -> None:
        self.shows_sight = not self.shows_sight
        if self.shows_sight:
            unit = _standing(self.session.view, self.session.selected)
            self.session.window.toast(
                f"The ground that {unit.name} cannot see goes dark."
                if unit
                else "Select a unit on the table. The ground that it cannot see goes dark."
            )

    def _toggle_threat(self) -> None:
        self.shows_threat, self._enemy = not self.shows_threat, None
        if self.shows_threat:
            view = self.session.view
            unit = _standing(view, self.session.selected)
            if unit and unit.on_table and (enemy := nearest_of(view, unit, view.on_table(unit.side.other))):
                self._enemy = enemy.id
            self.session.window.toast(
                "Point at any enemy. Its guns reach the yellow, and its assault the red."
            )

    def update(self, tool: Tool) -> bool:
        """Work at whatever is wanted, and return whether the table needs drawing again."""
        if self.session.playback.playing:
            return False
        self._follow(tool)
        if isinstance(tool, DragTool) and tool.hand and not tool.is_resting:
            return False
        return self._prospect.work() or self._threat.work() or self._sight.work()

    def overlays(self, tool: Tool) -> list[Overlay]:
        """Return what has been worked out so far, for the table as it now is."""
        self._follow(tool)
        rings = self._rings[1] if self._rings else ()
        return [*self._sight.overlays, *self._threat.overlays, *rings, *self._prospect.overlays]

    def _follow(self, tool: Tool) -> None:
        view, selected = tool.view, self.session.selected
        if isinstance(tool, DragTool) and (hand := tool.hand):
            if self._rings is None or self._rings[0] is not hand:
                self._rings = hand, [] if self.session.shifting else pictures.gun_rings(view, hand.unit)
            seen_from = self._after_drop(tool)
            self._prospect.follow(seen_from, _standing(seen_from, selected) if seen_from else None)
        else:
            self._rings, seen_from = None, view
            self._prospect.follow(None, None)
            self._choose_enemy(view)
        self._sight.follow(
            seen_from, _standing(seen_from, selected) if seen_from and self.shows_sight else None
        )
        self._threat.follow(view, _standing(view, self._enemy) if self.shows_threat else None)

    def _after_drop(self, tool: DragTool) -> View | None:
        """Return the View that a drop would lead to, once the hand rests at a legal place."""
        plan = tool.plan
        if plan is None or not tool.is_resting:
            return None
        if self._dropped is None or self._dropped[0] is not plan:
            action, asked = plan.action, tool.view.question
            # A line-up shows its own odds, and dice decide where a tank shock ends.
            is_plain = not (isinstance(asked, AskDeploy) and asked.line) and not (
                isinstance(action, Move) and action.tank_shock
            )
            after = None
            if is_plain and not plan.faults and isinstance(action, Drop):
                after = after_drop(tool.view, action)
            self._dropped = plan, after
        return self._dropped[1]

    def _choose_enemy(self, view: View) -> None:
        """Keep to the last enemy pointed at, so that its threat stays while the player moves."""
        if self.shows_threat:
            player = view.active or (view.question.side if view.question else None)
            units = (_standing(view, id) for id in (self.session.pointed, self._enemy, self.session.selected))
            self._enemy = next((unit.id for unit in units if unit and unit.side is not player), None)


def _standing(view: View, id: str | None) -> Unit | None:
    """Return the unit, or the squad that it has joined, if it is on the table or aboard something that is."""
    unit = view.units.get(id or "")
    return view.party(unit)[0] if unit and firing_bases(view, unit) else None
