"""Stretches of the table's edges, by which units come on and leave."""

import math
from collections.abc import Sequence

from msgspec import Struct

from game.table.polygons import Point, dot
from game.table.shapes import Footprint
from game.table.zones import EAST, Area, Edge


class Stretch(Struct, frozen=True):
    """The part of a table's edge from `start` to `end`, measured along `Edge.lengthwise`."""

    table: Area
    edge: Edge
    start: float
    end: float

    @classmethod
    def beside(cls, table: Area, edge: Edge, area: Area) -> "Stretch":
        """Returns the part of an edge that is level with an area."""
        ends = (area.west, area.east) if edge.lengthwise == EAST else (area.south, area.north)
        return cls(table, edge, *ends)

    @property
    def is_whole(self) -> bool:
        return self.end - self.start >= self.table.length(self.edge) - 0.01

    def strip(self, depth: float) -> Area:
        """Returns the ground that is straight in from it, as far as `depth`."""
        whole = self.table.strip(self.edge, depth)
        if self.edge.lengthwise == EAST:
            return Area(self.start, whole.south, self.end, whole.north)
        return Area(whole.west, self.start, whole.east, self.end)

    def distance_to(self, point: Point) -> float:
        return math.hypot(*self.strip(0.0).nudge(Area(*point, *point)))

    def offset(self, base: Footprint) -> float:
        """Returns how far along the edge a base must go for its centre to be level with the stretch."""
        at = dot(base.point, self.edge.lengthwise)
        return min(max(at, self.start), self.end) - at

    def outside(self, base: Footprint) -> Footprint:
        """Returns the nearest place to a base that is just off the table, beyond the stretch."""
        depth = base.span(self.edge.inward)[1] - self.table.line(self.edge)
        return base.moved(self.edge.outward, depth).moved(self.edge.lengthwise, self.offset(base))

    def is_touched_by(self, base: Footprint, slack: float) -> bool:
        return self.table.gap_to(self.edge, base) <= slack and abs(self.offset(base)) <= slack


def nearest_stretch(stretches: Sequence[Stretch], bases: Sequence[Footprint]) -> Stretch:
    """Returns the stretch from which the furthest of some bases has least far to come."""
    if len(stretches) == 1:
        return stretches[0]
    return min(stretches, key=lambda each: max(math.dist(b.point, each.outside(b).point) for b in bases))


def nearest_first(stretches: Sequence[Stretch], point: Point) -> list[Stretch]:
    """Sorts stretches by their distance from a point."""
    return sorted(stretches, key=lambda each: each.distance_to(point))
