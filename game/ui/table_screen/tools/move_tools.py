"""Measured moves: the Movement phase, and the free moves of consolidating and running."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.armies.profiles import Rule
from game.render.core import theme
from game.render.overlays import Overlay, Pill, RangeArea, Region, Route
from game.rules.effects.situation import Situation
from game.rules.engine.unit_operations import Paths
from game.rules.legality import faults
from game.rules.missions.deep_strike import can_deep_strike
from game.rules.missions.exits import exit_stretches
from game.rules.model.actions import Disembark, Done, Move, Path
from game.rules.model.questions import AskMove, AskPhase
from game.rules.model.units import Mark, Unit
from game.rules.model.wording import inches, listed
from game.rules.movement.allowance import allowance, cannot_move, is_arriving, moving_models
from game.rules.movement.difficult_terrain import (
    mishap_damage,
    mishap_roll,
    slowed_roll,
    terrain_entry_distances,
)
from game.rules.movement.joining_characters import would_join
from game.rules.movement.legality import in_the_way, move_clearance
from game.rules.movement.paths import entry_of, longest_path, origin_of, paths_of
from game.rules.movement.transports import cannot_disembark, places_beside
from game.rules.positions.placement import index_of
from game.rules.terms.arrivals import entry_stretches, must_deep_strike, open_stretches, walks_on_in
from game.table.formations import centred_on, shifted, slid_inside
from game.table.pathfinding import path_length
from game.table.polygons import Point, dot, heading, middle
from game.table.shapes import TOUCH, Figure, Footprint, Pose, centre_of, span_of
from game.table.stretches import nearest_first
from game.table.zones import Area, Edge
from game.ui.kit import dialogs
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.drag_tool import DragTool, DropPreview
from game.ui.table_screen.tools.held_models import HeldModels, figures_in_ranks
from game.ui.table_screen.tools.on_and_off import (
    arrival_text,
    beacon_guides,
    deep_strike_preview,
    edge_bands,
    exit_guides,
    is_deep_strike,
    is_dragged_off,
)
from game.ui.table_screen.tools.phase_tool import PhaseTool
from game.ui.table_screen.tools.tool import QuestionTool, UnitRow, UnitSection

_FULL_MOVE = 0.25
"""A drag this near to the allowance takes all of it."""
_OVERSHOOT = 2.5
"""A drag that goes no further than this past the enemy's clearance stops short, and is not refused."""


def _furthest(legs: Sequence[tuple[Point, Point, float]]) -> Point | None:
    """Return the shift along their line of march after which one of some legs is as long as it may be.

    Each leg is a start, an end and its greatest length. The result is None if no shift suits them all.
    """
    direction = heading(middle([start for start, _, _ in legs]), middle([end for _, end, _ in legs]))
    least, most = -math.inf, math.inf
    for start, end, length in legs:
        leg = end[0] - start[0], end[1] - start[1]
        ahead = dot(leg, direction)
        if length < 0 or (square := length**2 - dot(leg, leg) + ahead**2) < 0:
            return None
        least, most = max(least, -ahead - math.sqrt(square)), min(most, -ahead + math.sqrt(square))
    return (direction[0] * most, direction[1] * most) if least <= most + TOUCH else None


def _measured(
    places: Sequence[Footprint], move: Move, paths: Paths, distance: float, most: float
) -> DropPreview:
    """Return the preview of a move, with its route and its length."""
    stages = list(zip(*paths.values(), strict=False))[:-1]
    points = [middle([(pose.x, pose.y) for pose in stage]) for stage in stages]
    route = Route((*points, centre_of(places)), theme.WHITE)
    return DropPreview(places, move, f"{distance:.1f}″ of {inches(most)}", [route])


class MeasuredMoveTool(DragTool):
    """This tool drags a unit no further than its allowance, by way of any waypoints."""

    def figures_of(self, unit: Unit) -> tuple[Figure, ...]:
        view = self.view
        if not unit.on_table:
            deepest = max(model.profile.base.length for model in unit.living) + 0.5
            most_ranks = max(1, int(allowance(view, unit) / deepest))
            return figures_in_ranks(view.party(unit), entry_stretches(view, unit)[0].edge.facing, most_ranks)
        models = moving_models(view, unit)
        return tuple(
            Figure(u.id, m.number, Footprint.of(m.profile.base, m.pose)) for u, m in models if m.pose
        )

    def _move(self, hand: HeldModels, places: Sequence[Footprint]) -> Move:
        ways: list[tuple[Pose, ...]] = [(Pose(place.x, place.y, place.facing),) for place in places]
        if hand.in_place or hand.waypoints:
            ways = [(*self._way_so_far(hand, n), *way) for n, way in enumerate(ways)]
        paths = [Path(f.unit, f.number, way) for f, way in zip(hand.figures, ways, strict=True)]
        return Move(hand.unit.id, tuple(paths))

    def _way_so_far(self, hand: HeldModels, n: int) -> list[Pose]:
        figure = hand.figures[n]
        kept = self.view.units[figure.unit].models[figure.number].trail[1:] if hand.in_place else ()
        return [*kept, *(waypoint[n].pose for waypoint in hand.waypoints)]

    def _at_limit(
        self, hand: HeldModels, places: Sequence[Footprint], paths: Paths, most: float
    ) -> Sequence[Footprint]:
        """Return the places at which a drag past the limit stops."""
        if is_arriving(hand.unit) and not hand.waypoints:
            entry, area = entry_of(self.view, self._move(hand, places)), self.view.table.area
            places = slid_inside(slid_inside(places, entry.strip(area.across(entry.edge))), area)
            depth = span_of(places, entry.edge.inward)[1] - area.line(entry.edge)
            return shifted(places, entry.edge.inward, most - depth)
        shift = _furthest([(p[-2].point, p[-1].point, most - path_length(p[:-1])) for p in paths.values()])
        return slid_inside(shifted(places, shift), self.view.table.area) if shift else places

    def proposal(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        view, most = self.view, allowance(self.view, hand.unit)
        places = slid_inside(places, view.table.area)
        paths = paths_of(view, move := self._move(hand, places))
        if most - (distance := longest_path(paths)) <= (-TOUCH if hand.in_place else _FULL_MOVE):
            return self._preview(hand, self._at_limit(hand, places, paths, most))
        return _measured(places, move, paths, distance, most)

    def _preview(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        """Return the move to exactly these places."""
        paths = paths_of(self.view, move := self._move(hand, places))
        return _measured(places, move, paths, longest_path(paths), allowance(self.view, hand.unit))

    def _against_obstacle(self, hand: HeldModels, refused: DropPreview) -> DropPreview:
        return self._short_of_enemy(hand, refused) or super()._against_obstacle(hand, refused)

    def _short_of_enemy(self, hand: HeldModels, refused: DropPreview) -> DropPreview | None:
        """Return the move cut short where it would come too near an enemy, if that makes it legal."""
        if hand.in_place or not isinstance(refused.action, Move):
            return None
        paths = paths_of(self.view, refused.action).values()
        start, end = (middle([path[stage].point for path in paths]) for stage in (-2, -1))
        if (back := min(_OVERSHOOT, math.dist(start, end))) <= TOUCH:
            return None
        direction, way = heading(start, end), move_clearance(self.view, hand.unit)
        earlier = shifted(refused.places, direction, -back)
        stop = index_of(self.view).sweep(earlier, direction, back, way)
        if stop.by is None or stop.by not in way.shunning:
            return None
        plan = self._judged(self._preview(hand, shifted(earlier, direction, stop.distance)))
        words = f"{plan.words} · stops {inches(way.margin)} from {self.view.units[stop.by].name}"
        return None if plan.faults else replace(plan, words=words)

    def add_waypoint(self) -> None:
        hand, plan = self.hand, self.plan
        if hand and plan and isinstance(plan.action, Move) and not hand.in_place:
            hand.waypoints.append(plan.places)
            self._replan(hand)

    def commands(self) -> list[Command]:
        off = "" if self.hand else "Press it while you drag a unit."
        return [*super().commands(), keys.WAYPOINT.does(self.add_waypoint, off=off)]

    def guides(self, unit: Unit | None) -> list[Overlay]:
        if unit is None:
            return []
        view, most, colour = self.view, allowance(self.view, unit), self.session.colours[unit.side]
        if is_arriving(unit):
            return [Region(each.strip(most).outline, colour, 0.18) for each in open_stretches(view, unit)]
        origins = ((model.profile.base, origin_of(model)) for _, model in moving_models(view, unit))
        starts = tuple(Footprint.of(base, pose) for base, pose in origins if pose)
        return [RangeArea(starts, most, theme.lighter(colour, 0.4))]


class MovementPhaseTool(MeasuredMoveTool, PhaseTool):
    """This tool gives the orders of the Movement phase: moving, boarding, getting out and tank shock."""

    verb = "move"
    _entering: Edge | None = None

    def __init__(self, session: Session, question: AskPhase) -> None:
        super().__init__(session, question)
        self.text = "Drag each ringed unit. Shift drags one model; a right-click on the way turns a corner."
        if arriving := [unit for unit in self.idle if not unit.on_table]:
            self.title = "Bring on your army" if self._walking_on else "Bring on your reserves"
            self.text = arrival_text(self.view, arriving)
            if not self._unfinished:
                self.text = "There is no room at the edge, so your arriving units may wait for the next turn."
            if len(arriving) < len(self.idle):
                self.text += " The ringed units may move too."
        elif not self.idle:
            self.text = "Every unit that can move has moved. You can still drag one again, or end the phase."
        elif any(exit_stretches(self.view, unit) for unit in self.idle):
            self.text += " To leave the table, drag a unit over a green edge."

    @property
    def _walking_on(self) -> bool:
        """Return whether all that is left to move is units that walk on, and some of them have room."""
        units = self.idle
        are_walking = all(not u.on_table and not u.deaths and walks_on_in(self.view, u) for u in units)
        return bool(units and are_walking and self._unfinished)

    def for_me(self) -> list[Command]:
        if self._walking_on:
            return [keys.THE_REST.does(self.session.play_arrivals, "Bring them on")]
        return super().for_me()

    def take(self, unit: Unit) -> None:
        super().take(unit)
        self._entering = None if unit.aboard else entry_stretches(self.view, unit)[0].edge

    def point(self, point: Point, figure: Figure | None) -> None:
        hand = self.hand
        if hand and self._entering and not hand.unit.on_table:
            # A unit that may come on by several edges keeps its back to the nearest.
            edge = nearest_first(entry_stretches(self.view, hand.unit), point)[0].edge
            if edge is not self._entering:
                hand.turn(edge.facing - self._entering.facing)
                self._entering = edge
        super().point(point, figure)

    def instructions(self) -> str:
        if self.hand and (transport := self.hand.unit.aboard):
            hatch = inches(self.view.rules.movement.hatch)
            return (
                f"Click the table within {hatch} of {self.view.units[transport].name} "
                f"to put {self.hand.unit.name} down there. Esc leaves them aboard."
            )
        if self.hand and is_arriving(self.hand.unit) and must_deep_strike(self.view, self.hand.unit):
            return f"Put {self.hand.unit.name} down anywhere to deep strike. Esc cancels."
        if self.hand and can_deep_strike(self.view, self.hand.unit):
            return (
                f"Put {self.hand.unit.name} down by a shaded edge to walk on, "
                "or further in to deep strike. Esc cancels."
            )
        unit = self.selected
        if unit and unit.side is self.side and not self.hand:
            if why := self.hindrance(unit):
                return f"{sentences([why])} Move another unit, or end the phase."
            if unit.aboard:
                return f"{unit.name} must get out to move by itself: press Get out."
        return super().instructions()

    def _end(self) -> None:
        if self.hand and self.hand.unit.aboard:
            title = f"End the phase with {self.hand.unit.name} still aboard?"
            words = "They have not got out yet. To put them down, cancel and click beside their transport."
            leave = Command("Leave them aboard", partial(self.session.act, Done()))
            dialogs.choose(self.window, title, words, [leave])
        else:
            super()._end()

    def row(self, unit: Unit) -> UnitRow:
        row = super().row(unit)
        return replace(row, note="Arriving · drag it on") if row.in_tray and not unit.aboard else row

    def section(self) -> UnitSection:
        section = super().section()
        return replace(
            section, rows=sorted(section.rows, key=lambda row: not is_arriving(row.unit) or row.unit.on_table)
        )

    def hindrance(self, unit: Unit) -> str:
        if unit.side is not self.question.side:
            return f"It is the {self.question.side}'s turn, and {unit.name} is the {unit.side}'s"
        return next(
            iter(cannot_disembark(self.view, unit) if unit.aboard else cannot_move(unit, self.view)), ""
        )

    def forgotten(self) -> list[Unit]:
        anyone_moved = any(unit.last_move for unit in self.view.units_of(self.question.side))
        return [] if anyone_moved else self.idle

    def _rider(self) -> Unit | None:
        unit = self.selected
        return unit and (unit if unit.aboard else next(iter(self.view.passengers(unit)), None))

    def others(self) -> list[Command]:
        if rider := self._rider():
            get_out = keys.GET_OUT.does(partial(self.choose, rider), off=self.hindrance(rider))
        else:
            get_out = keys.GET_OUT.does(lambda: None, off="Select a transport with passengers first.")
        return [*super().others(), self.take_back_command(), get_out]

    def proposal(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        view, unit = self.view, hand.unit
        if unit.aboard:
            return self._getting_out(hand, places)
        if is_deep_strike(view, hand):
            return deep_strike_preview(view, hand)
        plan = super().proposal(hand, places)
        move = plan.action
        assert isinstance(move, Move)
        if is_dragged_off(view, hand, plan.places):
            leaving = Move(move.unit, move.paths, leaves=True)
            return DropPreview(plan.places, leaving, f"Leave the table · {plan.words}", plan.overlays)
        if Situation(view, unit).has(Rule.TANK) and len(move.paths) == 1:
            met = in_the_way(view, unit, next(iter(paths_of(view, move).items())))
            if met:
                words = f"Tank shock {listed(view.units[id].name for _, id in met)} · {plan.words}"
                return DropPreview(
                    plan.places, Move(move.unit, move.paths, tank_shock=True), words, plan.overlays
                )
        if squad := would_join(view, unit, plan.places):
            return DropPreview(plan.places, move, f"{plan.words} · joins {squad.name}", plan.overlays)
        return plan

    def _getting_out(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        """Return a drop of passengers as they are held if that is legal, or else beside the hull."""
        unit = self.view.party(hand.unit)[0]
        if faults(self.view, Disembark(unit.id, tuple(place.pose for place in places))):
            places = places_beside(self.view, unit, hand.point) or centred_on(hand.block, hand.point)
        return DropPreview(places, Disembark(unit.id, tuple(place.pose for place in places)), "Get out here")

    def may_board(self, unit: Unit) -> bool:
        return unit.on_table and super().may_board(unit)

    def _against_obstacle(self, hand: HeldModels, refused: DropPreview) -> DropPreview:
        return super()._against_obstacle(hand, refused) if isinstance(refused.action, Move) else refused

    def guides(self, unit: Unit | None) -> list[Overlay]:
        rings = [ring for id, ring in self.rings.items() if unit is None or id != unit.id]
        if unit and unit.aboard:
            return [
                RangeArea(
                    self.view.units[unit.aboard].footprints, self.view.rules.movement.hatch, self.colour
                )
            ]
        view = self.view
        if unit is None:
            ways = (each for own in self.idle if not own.on_table for each in open_stretches(view, own))
            return [*rings, *edge_bands(ways, self.colour), *exit_guides(view, self.idle)]
        extras = [*exit_guides(view, [unit]), *beacon_guides(view, unit, self.colour)]
        return [*rings, *super().guides(unit), *extras]

    def study(self, unit: Unit, plan: DropPreview | None) -> list[Overlay]:
        if plan is None or not isinstance(plan.action, Move):
            return []
        paths, bounds = paths_of(self.view, plan.action), Area.round(plan.places)
        rules = mishap_roll(self.view, unit, longest_path(paths)).note
        warnings = {
            "slows": ""
            if Mark.TESTED_TERRAIN in unit.marks
            else f"Difficult terrain: dice set how far it gets{slowed_roll(self.view, unit).note}",
            "dangerous": f"Difficult terrain: it may lose models{rules}",
            "bogs": f"Difficult terrain: it may be {mishap_damage(self.view, unit)}{rules}",
        }
        met = [
            words
            for effect, words in warnings.items()
            if words and terrain_entry_distances(self.view, paths, effect)
        ]
        return [Pill((bounds.centre[0], bounds.south), words, theme.WARNING, "below") for words in met[:1]]


class FreeMoveTool(MeasuredMoveTool, QuestionTool[AskMove]):
    """This tool moves one unit outside the Movement phase, as when it consolidates or runs."""

    def __init__(self, session: Session, question: AskMove) -> None:
        super().__init__(session, question)
        session.selected = question.unit

    def hindrance(self, unit: Unit) -> str:
        return "" if unit.id == self.question.unit else f"{unit.name} cannot move by itself now"

    def may_board(self, unit: Unit) -> bool:
        return False

    def _done(self) -> None:
        if self.session.act(Done()):
            self.session.selected = None

    def main(self) -> Command:
        return keys.MAIN.does(self._done, "Done")

    def others(self) -> list[Command]:
        return [
            self.suggest_command(),
            self.take_back_command(),
            *([] if self.view.set_up else self.for_me()),
        ]
