"""Distances and directions between units."""

import math
from collections.abc import Sequence

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.table.polygons import Point
from game.table.shapes import TOUCH, Footprint, direction_towards, gap_between, nearest_pair
from game.table.zones import gap_lower_bound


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
    best = math.inf, 0
    for least, place in sorted(
        (gap_lower_bound(ours, other.footprints), n) for n, other in enumerate(standing)
    ):
        if least > max(0.0, best[0]) + TOUCH:
            break
        best = min(best, (gap_between(ours, standing[place].footprints), place))
    return standing[best[1]] if standing else None


def enemies_touching(view: View, unit: Unit, places: Sequence[Footprint]) -> tuple[str, ...]:
    """Returns the ids of the enemies that bases here would touch. A joined character counts as its squad."""
    index = index_of(view)
    near = (view.units[figure.unit] for place in places for figure in index.figures_near(place, 0.0))
    return tuple(dict.fromkeys(other.joined or other.id for other in near if other.side is not unit.side))
