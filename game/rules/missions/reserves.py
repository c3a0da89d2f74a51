"""Rolling for reserves, and finding them room to come on."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Task, Transaction
from game.rules.missions.deep_strike import has_somewhere_to_land
from game.rules.model.actions import Action, Move, Path, Roll
from game.rules.model.mission_terms import OWN_EDGE
from game.rules.model.questions import AskRoll, Question
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.movement.allowance import allowance, cannot_move
from game.rules.movement.legality import move_faults
from game.rules.positions.placement import index_of, normal_clearance
from game.rules.terms.arrivals import (
    arrival_terms,
    entry_stretches,
    must_deep_strike,
    open_stretches,
    walks_on_in,
)
from game.rules.terms.regions import stretches
from game.rules.terms.wording import stretch_words
from game.table.formations import in_ranks, shallow_blocks, shifted, slid_inside, slid_to_edge, usual_ranks
from game.table.polygons import Point, dot
from game.table.shapes import Base, Footprint, centre_of, span_of
from game.table.stretches import nearest_first


def reserve_needs(view: View, turn: int, unit: Unit | None = None) -> int:
    """Gives the roll on which a unit in reserve arrives in this turn. The mission may give it its own."""
    terms = arrival_terms(view, unit) if unit else None
    chart = (terms and terms.rolls) or view.rules.movement.reserves
    return chart[min(max(turn, 1), len(chart)) - 1]


def reserve_roll(view: View, unit: Unit, turn: int) -> ChangedRoll:
    """Describes a unit's roll to arrive in this turn."""
    return changed_roll(Situation(view, unit), DiceTest(reserve_needs(view, turn, unit)), "reserves")


def reserves_to_roll(view: View, side: Side) -> tuple[str, ...]:
    """Returns the ids of a side's reserves that must be rolled for. A transport shares its squad's roll."""
    held = [u for u in view.units_of(side) if u.place is Whereabouts.RESERVE and Mark.DUE not in u.marks]
    held = [unit for unit in held if walks_on_in(view, unit) is None]
    return tuple(unit.id for unit in held if not any(unit.bought_with == other.id for other in held))


def reserves_due(view: View, side: Side) -> list[Unit]:
    """Lists a side's reserves that have passed their roll and have yet to come on."""
    return [u for u in view.units_of(side) if u.place is Whereabouts.RESERVE and Mark.DUE in u.marks]


def call_walkers_on(game: Transaction, side: Side) -> None:
    """Makes those of a side's units due that come on in this turn with no roll."""
    view = game.view
    for unit in view.units_of(side):
        turn = walks_on_in(view, unit) if unit.place is Whereabouts.RESERVE else None
        if turn is not None and turn <= view.turn:
            game.mark(unit.id, Mark.DUE)


def entry_words(view: View, unit: Unit) -> str:
    """Words where a unit may come on, such as `the north or west edge`."""
    return stretch_words(entry_stretches(view, unit))


def must_come_on(view: View, side: Side) -> Iterator[Unit]:
    """Yields those of a side's reserves that are due and have room. The others wait."""
    for unit in (unit for unit in reserves_due(view, side) if not cannot_move(unit, view)):
        if has_somewhere_to_land(view, unit) if must_deep_strike(view, unit) else any(entrances(view, unit)):
            yield unit


class ReserveRolls(Task, frozen=True, tag="ReserveRolls"):
    """Rolls for each of a side's reserves, one unit at a time."""

    side: Side
    units: tuple[str, ...]

    def begin(self, game: Transaction) -> Question | None:
        view = game.view
        waiting = (view.units[id] for id in self.units if view.units[id].place is Whereabouts.RESERVE)
        each = {unit.id: reserve_roll(view, unit, view.turn) for unit in waiting}
        rolls = {id: roll for id, roll in each.items() if roll.test.chance()}
        if not rolls:
            return None
        # One question covers the units that need the same, and the others are asked about after them.
        first = next(iter(rolls.values()))
        units = tuple(id for id, roll in rolls.items() if roll.test == first.test)
        own = stretches(view, OWN_EDGE, None, self.side)
        where = " from your edge" * all(open_stretches(view, view.units[id]) == own for id in units)
        text = f"Each unit arrives on a {first.test.needs}+{first.note}, and must then come on{where}."
        return AskRoll(
            side=self.side,
            title="Roll for reserves",
            text=text,
            unit=units[0],
            purpose="reserve_roll",
            dice=first.test.size,
            units=units,
        )

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll:
        assert isinstance(view.question, AskRoll)
        return reserve_roll(view, view.units[unit or view.question.units[0]], view.turn)

    def answer(self, game: Transaction, action: Action) -> None:
        view = game.view
        assert isinstance(action, Roll) and isinstance(view.question, AskRoll)
        unit = game.unit(action.unit or view.question.units[0])
        roll = reserve_roll(view, unit, view.turn)
        arrives, needs = roll.test.passes(action.faces), roll.test.needs
        for member in view.with_transport(unit):
            if arrives and member.place is Whereabouts.RESERVE:
                game.mark(member.id, Mark.DUE)
        text = does(unit, "arrive" if arrives else "stay in reserve")
        game.log(
            "reserve_roll",
            text,
            unit.id,
            dice=action.faces,
            needs=needs,
            passed=int(arrives),
            detail=f"needed {needs}+{roll.note}",
        )
        game.then(ReserveRolls(self.side, tuple(id for id in self.units if id != unit.id)))


def entrances(view: View, unit: Unit, near: float | Point = 0.0) -> Iterator[Move]:
    """Yields legal moves onto the table, each as far in as it can go.

    Those nearest to `near`, which is a point or a distance along the edge, come first.
    """
    area, most = view.table.area, allowance(view, unit)
    goal = near if isinstance(near, tuple) else (near, near)
    bases = [model.profile.base for model in unit.living]
    for stretch in nearest_first(open_stretches(view, unit), goal):
        edge, level = stretch.edge, dot(goal, stretch.edge.lengthwise)
        steps = range(math.ceil(stretch.start), int(stretch.end) + 1, 2)
        along_edge = sorted(steps or [stretch.start], key=lambda at: abs(at - level))
        for shape in _shapes(bases, edge.facing, most):
            block = slid_to_edge(shape, area, edge)
            spare = most - (span_of(block, edge.inward)[1] - area.line(edge))
            if spare < -1e-9:
                continue
            for at in along_edge:
                spot = shifted(block, edge.lengthwise, at - dot(centre_of(block), edge.lengthwise))
                spot = slid_inside(slid_inside(spot, stretch.strip(area.across(edge))), area)
                ends = (shifted(spot, edge.inward, depth) for depth in (spare, 0.0))
                moves = (_onto(unit, places) for places in ends if _has_room(view, unit, places))
                yield from islice((move for move in moves if not move_faults(view, move)), 1)


def _has_room(view: View, unit: Unit, places: Sequence[Footprint]) -> bool:
    """Most places along a crowded edge are taken, and this finds that out without wording every fault."""
    index, way = index_of(view), normal_clearance(view, unit)
    return all(index.is_free(place, way) for place in places)


def _shapes(bases: Sequence[Base], facing: float, most: float) -> Iterator[list[Footprint]]:
    """The usual ranks come first, then the narrowest block, and then the shallowest."""
    yield in_ranks(bases, usual_ranks(len(bases)), facing=facing)
    yield in_ranks(bases, max(1, int(most / max(base.length for base in bases))), facing=facing, spacing=0.0)
    yield from shallow_blocks(bases, facing)


def _onto(unit: Unit, places: Sequence[Footprint]) -> Move:
    models = zip(unit.living, places, strict=True)
    return Move(unit.id, tuple(Path(unit.id, model.number, (place.pose,)) for model, place in models))
