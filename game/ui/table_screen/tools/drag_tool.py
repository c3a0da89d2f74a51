"""Dragging, turning and reshaping: what deploying, moving and moving by hand have in common."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.render.core import theme
from game.render.overlays import Arrow, DraggedModels, Ghosts, Handles, Overlay, Pill, UnitOutline
from game.rules.legality import faults
from game.rules.model.actions import Action, Board, TakeBack
from game.rules.model.units import Unit
from game.rules.model.wording import counted, inches
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import index_of, normal_clearance
from game.table.formations import shifted
from game.table.polygons import Point, along, bearing, dot, heading, turned
from game.table.shapes import Figure, Footprint, centre_of, span_of
from game.table.spatial_index import Clearance
from game.table.zones import Area
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.tools.held_models import HeldModels, figures_at, ranks_of, spacing_of
from game.ui.table_screen.tools.tool import Tool, UnitRow

TURN_STEP = 15
_REST = 0.15
"""Seconds that the hand must be still before anything slow is worked out."""
_CLING = 1.0
"""How far past something a unit can be pushed, and still stop against it."""
_KNOB_STALK, _KNOB_GRIP = 2.8, 0.8


@dataclass(frozen=True)
class DropPreview:
    """A DropPreview says what a drop would do: where the models go, the action, and any faults."""

    places: Sequence[Footprint]
    action: Action
    words: str = ""
    overlays: Sequence[Overlay] = ()
    faults: Sequence[str] = ()


class DragTool(Tool):
    """This tool picks up, turns, reshapes and drops a unit. Each subclass says what a drop means."""

    hand: HeldModels | None = None
    plan: DropPreview | None = None
    rank_gap = math.inf
    _under: Figure | None = None
    _at_knob = False
    _rested = 0.0
    _fixed: Sequence[Overlay] = ()
    _slow: Sequence[Overlay] | None = None
    _idle: tuple[str | None, Sequence[Overlay]] | None = None

    # What each kind of handling settles

    def hindrance(self, unit: Unit) -> str:
        """Return why a unit cannot be picked up, or an empty string if it can."""
        raise NotImplementedError

    def figures_of(self, unit: Unit) -> tuple[Figure, ...]:
        """Return the models that come with a unit when it is picked up, from the table or the tray."""
        raise NotImplementedError

    def proposal(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        """Return what dropping the held models would do, at these places or at those that they snap to."""
        raise NotImplementedError

    def guides(self, unit: Unit | None) -> list[Overlay]:
        """Return the overlays that stay put while a unit is selected or held."""
        return []

    def study(self, unit: Unit, plan: DropPreview | None) -> list[Overlay]:
        """Return the overlays that are too slow for every frame, for a unit where it stands or is held."""
        return []

    def way(self, unit: Unit) -> Clearance:
        """Return what stops a dragged unit when it is pushed against something."""
        return normal_clearance(self.view, unit)

    # Picking up

    def grab(self, point: Point, figure: Figure | None, alone: bool) -> bool:
        """Begin a drag on a unit, one model `alone` or the turning knob, and return whether it took hold."""
        if self.hand:
            return False
        if (unit := self.selected) and self._is_knob(point):
            self._hold(HeldModels(unit, self.figures_of(unit), point, point, in_place=True))
        elif figure:
            unit = self.view.units[figure.unit]
            if why := self.hindrance(unit):
                self.window.toast(sentences([why]))
                return False
            self._hold(
                HeldModels(unit, (figure,) if alone else self.figures_of(unit), point, point, whole=not alone)
            )
        return self.hand is not None

    def take(self, unit: Unit) -> None:
        """Pick up a unit from the tray. It shows once the pointer is over the table."""
        figures = self.figures_of(unit)
        grip = centre_of([figure.footprint for figure in figures])
        self._hold(HeldModels(unit, figures, grip, grip))

    def _hold(self, hand: HeldModels) -> None:
        self.session.playback.skip()
        self.session.selected, self.hand, self.plan = hand.unit.id, hand, None
        stood = Ghosts(tuple(hand.block) if hand.unit.on_table else ())
        self._fixed = [*self.guides(hand.unit), stood]

    def in_tray(self, unit: Unit) -> bool:
        """Return whether a unit is off the table and may be dragged onto it."""
        return not unit.on_table and not self.hindrance(unit)

    def row(self, unit: Unit) -> UnitRow:
        return replace(super().row(unit), in_tray=self.in_tray(unit))

    def choose(self, unit: Unit) -> None:
        self.cancel()
        super().choose(unit)
        if self.in_tray(unit):
            self.take(unit)

    # Holding

    def point(self, point: Point, figure: Figure | None) -> None:
        hand = self.hand
        self._at_knob = hand is None and self._is_knob(point)
        if hand is None or (point == hand.point and self.plan):
            return
        if hand.in_place:
            facing = round(bearing(heading(centre_of(hand.block), point)) / 5) * 5
            hand.turn(facing - hand.block[0].facing)
        else:
            hand.point, self._under = point, figure
        self._replan(hand)

    def _replan(self, hand: HeldModels) -> None:
        plan = boarding = self._boarding(hand)
        if plan is None or plan.faults:
            plan = self._judged(self.proposal(hand, hand.wanted))
            if plan.faults:
                plan = boarding or self._against_obstacle(hand, plan)
            else:
                hand.last_legal = plan.places
                plan = replace(plan, words=f"{plan.words} · {boarding.faults[0]}") if boarding else plan
        self.plan, self._rested, self._slow = plan, 0.0, None

    def _judged(self, plan: DropPreview) -> DropPreview:
        return replace(plan, faults=found) if (found := faults(self.view, plan.action)) else plan

    def _against_obstacle(self, hand: HeldModels, refused: DropPreview) -> DropPreview:
        """Return the drop snapped to base contact or the least gap allowed, if that makes it legal."""
        if hand.last_legal is None:
            return refused
        start, end = centre_of(hand.last_legal), centre_of(refused.places)
        if not 0 < (distance := math.dist(start, end)) <= 2 * _CLING:
            return refused
        direction = heading(start, end)
        stop = index_of(self.view).sweep(hand.last_legal, direction, distance, self.way(hand.unit))
        if stop.by is None or distance - stop.distance > _CLING:
            return refused
        plan = self._judged(self.proposal(hand, shifted(hand.last_legal, direction, stop.distance)))
        return refused if plan.faults else plan

    def may_board(self, unit: Unit) -> bool:
        """Return whether dropping this unit on a transport means boarding it."""
        return not unit.is_vehicle

    def _boarding(self, hand: HeldModels) -> DropPreview | None:
        if self._under is None or hand.in_place or not (hand.whole and self.may_board(hand.unit)):
            return None
        carrier = self.view.units[self._under.unit]
        if carrier.side is not hand.unit.side or not carrier.entry.capacity:
            return None
        ring = UnitOutline(carrier.footprints, theme.GOOD)
        return self._judged(
            DropPreview(hand.wanted, Board(hand.unit.id, carrier.id), f"Board {carrier.name}", [ring])
        )

    @property
    def is_resting(self) -> bool:
        """Return whether the hand has been still for long enough to work out something slow."""
        return self._rested >= _REST

    def update(self, seconds: float) -> bool:
        if not (self.hand and self.plan) or self._slow is not None:
            return False
        self._rested += seconds
        if self.is_resting:
            worth_it = not self.plan.faults and not isinstance(self.plan.action, Board)
            self._slow = self.study(self.hand.unit, self.plan) if worth_it else ()
        return True

    def add_waypoint(self) -> None:
        """Make the drag turn a corner here, if it is a measured move."""

    # Putting down

    def drop(self) -> None:
        """Put the held models down, and play the action that was previewed."""
        plan = self.plan
        self.cancel()
        if plan:
            self.session.act(plan.action, animate=False)

    def click(self, point: Point, figure: Figure | None) -> None:
        if self.hand is None:
            if figure or not self._is_knob(point):
                super().click(point, figure)
            return
        self.point(point, figure)
        if self.plan and self.plan.faults:
            self.window.toast(sentences(self.plan.faults), bad=True)
        else:
            self.drop()

    def take_back_command(self) -> Command:
        """Return the command that puts the selected unit back where it was."""
        unit = self.selected
        if unit is None:
            return keys.TAKE_BACK.does(lambda: None, off="Select a unit that you have placed or moved first.")
        order = TakeBack(unit.id)
        return keys.TAKE_BACK.does(partial(self.session.act, order), off=sentences(faults(self.view, order)))

    def cancel(self) -> bool:
        held, self.hand, self.plan, self._under = self.hand, None, None, None
        return held is not None

    # Turning and reshaping

    def adjust(self, degrees: float = 0, more_ranks: int = 0, more_room: int = 0) -> None:
        """Turn or reshape the held models, or else the selected unit where it stands."""
        hand, unit = self.hand, self.selected
        if hand is None:
            assert unit
            hand = HeldModels(unit, self.figures_of(unit), (0, 0), (0, 0), in_place=True)
        if degrees:
            hand.turn(degrees)
        else:
            hand.reform(more_ranks, more_room, coherency_of(self.view, hand.unit), self.rank_gap)
        if self.hand is None:
            self.session.act(self.proposal(hand, hand.wanted).action, animate=False)
        elif self.plan:
            self._replan(hand)

    def _not_adjustable(self) -> str:
        unit = self.selected
        if self.hand:
            return ""
        if unit is None or not unit.on_table:
            return "Select one of your units on the table first."
        return self.hindrance(unit)

    def adjusters(self) -> list[Command]:
        """Return the commands that turn a unit and change its ranks and spacing."""
        off = self._not_adjustable()
        held = self.hand.figures if self.hand else self.selected.figures if self.selected else ()
        single = off or ("One model has no formation." if len(held) < 2 else "")
        return [
            keys.TURN_LEFT.does(partial(self.adjust, degrees=TURN_STEP), off=off),
            keys.TURN_RIGHT.does(partial(self.adjust, degrees=-TURN_STEP), off=off),
            keys.FEWER_RANKS.does(partial(self.adjust, more_ranks=-1), off=single),
            keys.MORE_RANKS.does(partial(self.adjust, more_ranks=1), off=single),
            keys.CLOSER.does(partial(self.adjust, more_room=-1), off=single),
            keys.LOOSER.does(partial(self.adjust, more_room=1), off=single),
        ]

    def commands(self) -> list[Command]:
        return [*super().commands(), *self.adjusters()]

    def instructions(self) -> str:
        if self.hand and not self.hand.unit.on_table:
            return f"Put {self.hand.unit.name} down in the shaded area. Esc cancels."
        return super().instructions()

    def paint_controls(self, pen: Pen, box: Box) -> None:
        commands, row = iter(self.adjusters()), box.cut_top(24, 5)
        ranks, spacing = "Ranks", "Spacing"
        block = self.hand.block if self.hand else self.selected.footprints if self.selected else ()
        if len(block) > 1 and not self._not_adjustable():
            ranks, spacing = counted(ranks_of(block), "rank"), f"{inches(spacing_of(block))} apart"
        groups = (
            ("Turn", 0.26, "Turns the selected unit", "undo", "redo"),
            (ranks, 0.32, "How many rows deep the selected unit stands", "minus", "plus"),
            (spacing, 0.37, "How far apart the selected unit's models stand", "minus", "plus"),
        )
        for name, share, tip, *icons in groups:
            cell = row.cut_left(round(box.width * share), round(box.width * 0.025))
            for button, icon in zip((cell.cut_left(23), cell.cut_right(23)), icons, strict=True):
                pen.command(button, next(commands), icon=icon, shown="", size=12)
            pen.area(cell, "", tip=tip)
            pen.text(cell, name, SMALL - 1, theme.MUTED, align="centre")

    # Drawing

    def _knob(self) -> tuple[Point, Point] | None:
        """Return the stalk of the handle by which the selected unit is turned."""
        unit = self.selected
        if unit is None or self._not_adjustable() or not (places := unit.footprints):
            return None
        ahead, centre = turned((1.0, 0.0), places[0].facing), centre_of(places)
        root = along(centre, ahead, span_of(places, ahead)[1] - dot(centre, ahead))
        return root, along(root, ahead, _KNOB_STALK)

    def _is_knob(self, point: Point) -> bool:
        return (knob := self._knob()) is not None and math.dist(point, knob[1]) <= _KNOB_GRIP

    def overlays(self) -> Sequence[Overlay]:
        if self.hand:
            return [*self._fixed, *(self._held(self.hand, self.plan) if self.plan else ())]
        if self._idle is None or self._idle[0] != self.session.selected:
            unit = self.selected if self.selected and not self.hindrance(self.selected) else None
            found = [*self.guides(unit), *(self.study(unit, None) if unit and unit.on_table else ())]
            if knob := self._knob():
                found += [Arrow(*knob), Handles(knob[1:], size=5.5)]
            self._idle = self.session.selected, found
        if self._at_knob and (knob := self._knob()):
            return [*self._idle[1], Pill(knob[1], "Drag to turn", side="right")]
        return self._idle[1]

    def _held(self, hand: HeldModels, plan: DropPreview) -> list[Overlay]:
        found = [
            *(self._slow or ()),
            *plan.overlays,
            DraggedModels(figures_at(hand.figures, plan.places), not plan.faults),
        ]
        if words := sentences(plan.faults[:2]) or plan.words:
            bounds, colour = Area.round(plan.places), theme.BAD if plan.faults else theme.GOOD
            if bounds.north < self.view.table.depth - 4:
                found.append(Pill((bounds.centre[0], bounds.north), words, colour, "above"))
            else:
                found.append(Pill((bounds.centre[0], bounds.south), words, colour, "below"))
        return found
