"""The ground on which a unit would see an enemy trooper."""

from collections.abc import Callable, Iterator

from game.rules.attacks.sight_and_cover import firing_bases, sight_blockers
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.table.line_of_sight import SightChecker
from game.table.polygons import Point
from game.table.sampling import GroundMap, map_ground
from game.table.shapes import MM, Base, Footprint

TROOPER_BASE = Base(25 * MM)


def seen_ground(view: View, unit: Unit) -> Iterator[GroundMap | None]:
    """Yields ever finer maps of where a unit would see a trooper, and None wherever the caller may pause."""
    return map_ground(view.table.area, sight_test(view, unit))


def sight_test(view: View, unit: Unit) -> Callable[[Point], bool]:
    """Returns a function that tells whether a unit would see an enemy trooper who stood at a point."""
    sight, viewers = view.rules.sight, list(firing_bases(view, unit))
    blockers = sight_blockers(view, unit, None, view.table.area)

    def is_seen(point: Point) -> bool:
        # A checker is made for each point, because it would remember every line.
        eyes = SightChecker(index_of(view), blockers, sight.dense_depth, sight.screen_gap)
        trooper = Footprint(TROOPER_BASE, *point)
        for place, viewer in enumerate(viewers):
            if eyes.line(viewer, trooper).blocked_by is None:
                # Whoever sees this point is the likeliest to see the next.
                viewers.insert(0, viewers.pop(place))
                return True
        return False

    return is_seen
