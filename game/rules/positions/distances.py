"""Distances and directions between units."""

import math
from collections.abc import Sequence

from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.rules.positions.recall import area_of, watch_ground
from game.table.polygons import Point
from game.table.shapes import TOUCH, Footprint, direction_towards, gap_between, nearest_pair
from game.table.zones import bounding_area


def footprints_of(view: View, unit: Unit) -> list[Footprint]:
    """Lists the footprints of a unit and the characters joined to it."""
    return [figure.footprint for figure in view.party_figures(unit)]


def direction_to(view: View, unit: Unit, target: Unit) -> Point:
    """Gives the direction from one unit to another, along the line between their nearest bases."""
    ours, theirs = footprints_of(view, unit), footprints_of(view, target)
    _, i, j = nearest_pair(ours, theirs)
    return direction_towards(ours[i], theirs[j])


def gap_to(view: View, unit: Unit, target: Unit) -> float:
    """Gives the gap between two units' nearest bases, their characters' included."""
    return gap_between(footprints_of(view, unit), footprints_of(view, target))


def nearest_of(view: View, unit: Unit, others: Sequence[Unit]) -> Unit | None:
    """Returns the nearest of `others` that is on the table, or None. The first wins a tie."""
    ours, standing = tuple(footprints_of(view, unit)), [other for other in others if other.on_table]
    if not standing:
        return None
    best, here = (math.inf, 0), bounding_area(ours)
    for least, place in sorted((here.gap_from(each.area), n) for n, each in enumerate(standing) if each.area):
        if least > max(0.0, best[0]) + TOUCH:
            break
        best = min(best, (gap_between(ours, standing[place].footprints), place))
    return standing[best[1]]


def units_near(view: View, unit: Unit, side: Side, reach: float) -> list[Unit]:
    """Lists a side's units that may be within `reach` of a unit, its characters or its transport.

    It goes by the areas that they stand in, so some may be further.
    """
    if (here := area_of(view, unit)) is None:
        return []
    around = here.grown(reach + 2 * TOUCH)
    watch_ground(around, side)
    west, south, east, north = around.west, around.south, around.east, around.north
    return [
        other
        for other in view.on_table(side)
        if (at := other.area)
        and at.west <= east
        and west <= at.east
        and at.south <= north
        and south <= at.north
    ]


def enemies_touching(view: View, unit: Unit, places: Sequence[Footprint]) -> tuple[str, ...]:
    """Returns the ids of the enemies that bases here would touch. A joined character counts as its squad."""
    index = index_of(view)
    near = (view.units[figure.unit] for place in places for figure in index.figures_near(place, 0.0))
    return tuple(dict.fromkeys(other.joined or other.id for other in near if other.side is not unit.side))
