"""The army against a mission's force chart and points limit, as it is edited."""

import math
from collections.abc import Sequence
from functools import partial

from game.armies.army import Army, Slot
from game.armies.force_charts import Force, army_faults, share_of, slots_filled
from game.files.catalogue import DEFAULT_POINTS
from game.render.core import theme
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL, TITLE
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen

Role = tuple[Scenario, Side]

_STEP, _MOST_POINTS = 250, 100_000
_THIS_GAME = "This game"
"""The name of a force that comes with no mission or role."""
_SHORT = {Slot.FAST_ATTACK: "Fast", Slot.HEAVY_SUPPORT: "Heavy"}


class ForceChartCheck:
    """This class checks the army against a force chart and points limit, and paints the result."""

    def __init__(
        self,
        missions: Sequence[Scenario],
        army: Army,
        force: Force | None,
        limit: int | None,
        role: Role | None,
    ) -> None:
        """Check against the first mission, unless a `role` or a `force` takes its place."""
        self.mission, self.side = 0, Side.ATTACKER
        if role:
            # The game's own copy has its options settled, and may be from outside the player's folder.
            own, self.side = role
            missions = [own, *(other for other in missions if (other.key, other.name) != (own.key, own.name))]
        self.forces = [(mission.name, mission.forces) for mission in missions]
        if force and not role:
            self.forces.insert(0, (_THIS_GAME, dict.fromkeys(Side, force)))
        self.agreed = limit is not None
        self.limit = limit or DEFAULT_POINTS
        self.suit(army)
        self._known: tuple[object, list[str]] = (None, [])

    def suit(self, army: Army) -> None:
        """Set the limit to the least round one that the army fits, unless a limit has been agreed."""
        if not self.agreed and army.points:
            self.limit = min(_MOST_POINTS, math.ceil(army.points / self.force.share / _STEP) * _STEP)

    @property
    def force(self) -> Force:
        """Return what the chosen mission allows the chosen role."""
        return self.forces[self.mission][1][self.side]

    def faults(self, army: Army) -> list[str]:
        """Return each way in which the army breaks the force chart or the limit."""
        # Dividing a large army into lots is slow, and most changes do not bear on it.
        key = self.force, self.limit, [(e.name, e.slot, e.platoon, e.cost) for e in army.entries]
        if key != self._known[0]:
            self._known = (
                key,
                [fault[:1].upper() + fault[1:] for fault in army_faults(army, self.force, self.limit)],
            )
        return self._known[1]

    def _set_limit(self, limit: int) -> None:
        self.limit, self.agreed = max(1, min(_MOST_POINTS, limit)), True

    def commands(self) -> list[Command]:
        command = partial(Command, group="Force chart")
        following = (self.mission + 1) % len(self.forces)
        return [
            command("Next mission", partial(setattr, self, "mission", following), "f5"),
            command("The other role", partial(setattr, self, "side", self.side.other), "f6"),
            command("Lower the limit", partial(self._set_limit, max(_STEP, self.limit - _STEP)), "["),
            command("Raise the limit", partial(self._set_limit, self.limit + _STEP), "]"),
        ]

    def paint(self, pen: Pen, box: Box, army: Army) -> None:
        """Paint the mission, limit, slots and faults, cutting them off the top of the box."""
        pen.heading(box, "Check against")
        row = box.cut_top(ROW, 6)
        limit = row.cut_right(126, 6)
        names = {number: name for number, (name, _) in enumerate(self.forces)}
        pen.dropdown(
            row,
            "Mission",
            names,
            self.mission,
            partial(setattr, self, "mission"),
            tip="Mission (F5)",
            size=14,
        )
        pen.stepper(
            limit,
            "limit",
            self.limit,
            self._set_limit,
            1,
            _MOST_POINTS,
            _STEP,
            tip="The agreed points ([ and ])",
        )
        roles = {side: side.label for side in Side}
        tips = dict.fromkeys(Side, "The army’s role (F6)")
        if names[self.mission] != _THIS_GAME:
            pen.segments(box.cut_top(ROW, 6), roles, self.side, partial(setattr, self, "side"), tips)
        box.cut_top(6)
        self._paint_points(pen, box, army)
        self._paint_slots(pen, box.cut_top(64, 10), army)
        faults = self.faults(army)
        if not faults:
            pen.notes(box, ["This army is legal."], "tick", theme.GOOD)
            return
        needed = sum(pen.height(fault, box.width - 38, SMALL) + 6 for fault in faults)
        with pen.scroll(box.cut_top(min(needed, box.height * 2 // 5)), "faults") as inside:
            pen.notes(inside, faults, size=SMALL)

    def _paint_points(self, pen: Pen, box: Box, army: Army) -> None:
        allowed, points = share_of(self.limit, self.force.share), army.points
        over, row = points > allowed, box.cut_top(28, 4)
        row.cut_left(pen.text(row, f"{points:,.10g}", TITLE, theme.BAD if over else theme.TEXT, bold=True), 7)
        row.move_ip(0, 2)
        spare = f"{abs(allowed - points):,.10g} {'over' if over else 'left'}"
        row.cut_right(pen.text(row, spare, SMALL, theme.BAD if over else theme.MUTED, align="right"), 6)
        share = f" ({self.force.share:.0%})" if self.force.share != 1 else " points"
        pen.text(row, f"of {allowed:,}{share}", SMALL, theme.MUTED)
        pen.progress(box.cut_top(6, 12), points / max(1, allowed), theme.BAD if over else theme.GOOD)

    def _paint_slots(self, pen: Pen, box: Box, army: Army) -> None:
        filled, faults = slots_filled(army), self.faults(army)
        slots = [slot for slot in Slot if slot is not Slot.NONE]
        for slot, cell in zip(slots, box.columns(len(slots), 5), strict=True):
            fewest, most = self.force.chart.get(slot, (0, 0))
            wrong = any(fault.startswith(f"{filled[slot]} {slot.label};") for fault in faults)
            pen.fill(cell, theme.mix(theme.CARD, theme.BAD, 0.16 * wrong), 8)
            each = " on each chart" * self.force.many_charts
            pen.area(cell, "", tip=f"{slot.label}: {fewest} to {most}{each}")
            inside = cell.inset(0, 4)
            pen.text(inside.cut_top(17), _SHORT.get(slot, slot.label), 12, theme.MUTED, align="centre")
            ink = theme.BAD if wrong else theme.TEXT
            pen.text(inside.cut_top(23), str(filled[slot]), 17, ink, bold=True, align="centre")
            pen.text(inside, f"{fewest}–{most}", 11, theme.FAINT, align="centre")
