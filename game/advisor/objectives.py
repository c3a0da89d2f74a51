"""Where a mission's own score and victories would have a unit go, if not at the enemy."""

import math
from collections.abc import Iterator

from game.rules.missions.conditions import in_groups
from game.rules.missions.exits import exit_stretches
from game.rules.missions.holding import Holding, ground_at_stake, is_sound
from game.rules.model.mission_terms import MissionCondition, UnitChoice
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.movement.allowance import allowance, is_mobile
from game.rules.terms.regions import edges, region
from game.table.polygons import Point, along, heading
from game.table.regions import Region
from game.table.shapes import centre_of
from game.table.stretches import nearest_first
from game.table.zones import Area

_WELL_INSIDE = 4.0
"""A unit makes for a point this far into a region, so that most of its models end inside."""


def goal_of(view: View, unit: Unit) -> Point | None:
    """Gives the point that a unit should make for, which is where it stands if it should stay."""
    return (
        _way_out(view, unit)
        or _region_to_reach(view, unit)
        or _ground_to_hold(view, unit)
        or _onward(view, unit)
    )


def _wanted(view: View, side: Side) -> Iterator[UnitChoice]:
    """Yields the choices of units that a side wins or scores by having."""

    def within(condition: MissionCondition | None) -> Iterator[UnitChoice]:
        if condition and not condition.negated:
            yield from [condition.units] if condition.units else ()
            yield from (choice for part in condition.parts for choice in within(part))

    battle = view.scenario.battle
    for victory in battle.victories:
        yield from within(victory.condition if victory.side is side else None)
    for term in battle.score:
        if term.side in (None, side) and term.kind != "enemy losses" and term.worth[0] * term.times > 0:
            yield term.units
            yield from within(term.condition)


def _choices_for(view: View, unit: Unit) -> list[UnitChoice]:
    return [each for each in _wanted(view, unit.side) if unit in in_groups(view, each, unit.side)]


def gains_by_leaving(view: View, unit: Unit) -> bool:
    """Tells whether a unit may leave the table, and its side wins or scores if it or a passenger does."""
    everyone = (unit, *view.passengers(unit)) if exit_stretches(view, unit) else ()
    return any("left" in choice.states for each in everyone for choice in _choices_for(view, each))


def _way_out(view: View, unit: Unit) -> Point | None:
    if not gains_by_leaving(view, unit):
        return None
    here = centre_of(unit.footprints)
    dx, dy = nearest_first(exit_stretches(view, unit), here)[0].strip(0.0).nudge(Area(*here, *here))
    return _if_in_time(view, unit, (here[0] + dx, here[1] + dy))


def _region_to_reach(view: View, unit: Unit) -> Point | None:
    here = centre_of(unit.footprints)
    for choice in _choices_for(view, unit):
        if (terms := choice.reaches or choice.inside) and not (
            where := region(view, terms, unit.side)
        ).is_empty:
            return _if_in_time(view, unit, _inside(where, here))
    return None


def _inside(where: Region, here: Point) -> Point:
    edge, heart = where.nearest(here), where.middle
    deeper = along(edge, heading(edge, heart), min(_WELL_INSIDE, math.dist(edge, heart)))
    return deeper if where.covers(deeper) else edge


def _turns_left(view: View) -> int:
    battle = view.scenario.battle
    return max(1, battle.turns + len(battle.extra_turns) // 2 - view.turn + 1)


def _if_in_time(view: View, unit: Unit, goal: Point | None) -> Point | None:
    """A unit that could not get there even by charging every turn had better fight."""
    if goal is None:
        return None
    way = min(math.dist(base.point, goal) for base in unit.footprints)
    return goal if way <= _turns_left(view) * (allowance(view, unit) + _WELL_INSIDE) else None


def _ground_to_hold(view: View, unit: Unit) -> Point | None:
    """Each piece of ground gets the nearest sound unit that a nearer piece has not taken."""
    key = "ground to hold", unit.side
    if key not in view.memo:
        pieces = ground_at_stake(view)
        free = (
            [u for u in view.on_table(unit.side) if not (u.joined or u.engaged) and is_sound(view, u)]
            if pieces
            else []
        )
        pairs = sorted((_way_to(piece, u), place, u.id) for place, piece in enumerate(pieces) for u in free)
        given: dict[str, Holding] = {}
        for way, place, id in pairs:
            if (
                way < math.inf
                and id not in given
                and not any(pieces[place] is each for each in given.values())
            ):
                given[id] = pieces[place]
        view.memo[key] = given
    piece: Holding | None = view.memo[key].get(unit.id)
    here = centre_of(unit.footprints)
    if piece is None:
        return None
    if unit.id in piece.claims[unit.side]:
        return None if piece.is_contested else here
    return _if_in_time(view, unit, _inside(piece.ground, here))


def _way_to(piece: Holding, unit: Unit) -> float:
    """Of the units that are there already, the cheapest is the one to leave behind."""
    if unit.id in piece.claims[unit.side]:
        return -1 / (1 + unit.entry.points)
    here = centre_of(unit.footprints)
    can_go = any(map(is_mobile, unit.living)) and not piece.ground.is_empty
    return math.dist(here, piece.ground.nearest(here)) if can_go else math.inf


def _onward(view: View, unit: Unit) -> Point | None:
    """A unit that is worth more the further it gets makes for the far edge."""
    for term in view.scenario.battle.score:
        if (
            term.feet_from is not None
            and term.side in (None, unit.side)
            and unit in in_groups(view, term.units, unit.side)
            and len(behind := edges(view, term.feet_from, unit.side)) == 1
        ):
            here, area, edge = centre_of(unit.footprints), view.table.area, behind[0]
            to_go = area.inches_from(edge.opposite, here) - _WELL_INSIDE
            return along(here, edge.inward, max(0.0, to_go))
    return None
