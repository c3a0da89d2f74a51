"""Table edges, and the rectangles of ground measured from them."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from game.table.polygons import Outline, Point, bearing, dot
from game.table.shapes import TOUCH, Footprint

EAST: Point = (1.0, 0.0)
NORTH: Point = (0.0, 1.0)


class Edge(StrEnum):
    """An Edge is one of the four sides of the table, or of an Area."""

    SOUTH = "south"
    NORTH = "north"
    WEST = "west"
    EAST = "east"

    @property
    def inward(self) -> Point:
        """Returns the unit vector that points from this edge into the table."""
        return _INWARD[self]

    @property
    def outward(self) -> Point:
        """Returns the unit vector that points off the table over this edge."""
        return self.opposite.inward

    @property
    def lengthwise(self) -> Point:
        """Returns the axis that runs along this edge."""
        return EAST if self in (Edge.SOUTH, Edge.NORTH) else NORTH

    @property
    def facing(self) -> float:
        """Returns the facing of a model with its back to this edge."""
        return bearing(self.inward)

    @property
    def opposite(self) -> "Edge":
        return _OPPOSITE[self]


_INWARD = {Edge.SOUTH: NORTH, Edge.NORTH: (0.0, -1.0), Edge.WEST: EAST, Edge.EAST: (-1.0, 0.0)}
_OPPOSITE = {Edge.SOUTH: Edge.NORTH, Edge.NORTH: Edge.SOUTH, Edge.WEST: Edge.EAST, Edge.EAST: Edge.WEST}


class Area(Struct, frozen=True, array_like=True):
    """An Area is a rectangle of ground, square to the table."""

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def round(cls, footprints: Iterable[Footprint]) -> "Area":
        """Returns the smallest area that holds these bases."""
        west = south = math.inf
        east = north = -math.inf
        # A drag asks this several times in each frame, and comparing is quicker than `min` and `max`.
        for footprint in footprints:
            if (base := footprint.base).width is None:
                x, y, radius = footprint.x, footprint.y, base.length / 2
                left, right = x - radius, x + radius
                low, high = y - radius, y + radius
            else:
                (left, right), (low, high) = footprint.span(EAST), footprint.span(NORTH)
            if left < west:
                west = left
            if right > east:
                east = right
            if low < south:
                south = low
            if high > north:
                north = high
        if west > east:
            raise ValueError("there are no bases to go round")
        return cls(west, south, east, north)

    @classmethod
    def of_points(cls, points: Iterable[Point]) -> "Area":
        """Returns the smallest area that holds these points."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        """Returns the distance from west to east."""
        return self.east - self.west

    @property
    def depth(self) -> float:
        """Returns the distance from south to north."""
        return self.north - self.south

    @property
    def size(self) -> float:
        """Returns its square inches."""
        return self.width * self.depth

    @property
    def bounds(self) -> "Area":
        """Returns the area itself, so that it can stand wherever a Region's bounds are asked for."""
        return self

    @property
    def centre(self) -> Point:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def outline(self) -> Outline:
        """Returns the four corners, anticlockwise from the south-west."""
        return (
            (self.west, self.south),
            (self.east, self.south),
            (self.east, self.north),
            (self.west, self.north),
        )

    def grid(self, step: float) -> list[Point]:
        """Returns points all over the area, `step` apart, or further if that would make many thousands."""
        step = max(step, math.sqrt(self.width * self.depth) / 60)
        columns, rows = range(int(self.width / step) + 1), range(int(self.depth / step) + 1)
        return [(self.west + i * step, self.south + j * step) for i in columns for j in rows]

    def line(self, edge: Edge) -> float:
        """Returns where one of the area's edges lies, measured along that edge's inward direction."""
        match edge:
            case Edge.SOUTH:
                return self.south
            case Edge.NORTH:
                return -self.north
            case Edge.WEST:
                return self.west
            case Edge.EAST:
                return -self.east

    def length(self, edge: Edge) -> float:
        """Returns the length of one of the area's edges."""
        return self.width if edge.lengthwise == EAST else self.depth

    def across(self, edge: Edge) -> float:
        """Returns the distance from an edge to the opposite one."""
        return self.depth if edge.lengthwise == EAST else self.width

    def strip(self, edge: Edge, depth: float) -> "Area":
        """Returns the ground within `depth` of an edge."""
        depth = max(0.0, min(depth, self.across(edge)))
        return Area(
            self.east - depth if edge is Edge.EAST else self.west,
            self.north - depth if edge is Edge.NORTH else self.south,
            self.west + depth if edge is Edge.WEST else self.east,
            self.south + depth if edge is Edge.SOUTH else self.north,
        )

    def inches_from(self, edge: Edge, point: Point) -> float:
        """Returns the distance from an edge to a point; negative if the point is beyond that edge."""
        return dot(point, edge.inward) - self.line(edge)

    def gap_to(self, edge: Edge, footprint: Footprint) -> float:
        """Returns the distance from an edge to a base's nearest point; negative once the base is over it."""
        return footprint.span(edge.inward)[0] - self.line(edge)

    def holds(self, footprint: Footprint) -> bool:
        """Returns whether the whole of a base is inside the area."""
        (west, east), (south, north) = footprint.span(EAST), footprint.span(NORTH)
        return (
            west >= self.west - TOUCH
            and east <= self.east + TOUCH
            and south >= self.south - TOUCH
            and north <= self.north + TOUCH
        )

    def encloses(self, other: "Area") -> bool:
        """Returns whether the whole of another area is inside this one."""
        across = self.west <= other.west and other.east <= self.east
        return across and self.south <= other.south and other.north <= self.north

    def meets(self, other: "Area") -> bool:
        """Returns whether two areas overlap or touch."""
        return (
            self.west <= other.east
            and other.west <= self.east
            and self.south <= other.north
            and other.south <= self.north
        )

    def grown(self, margin: float) -> "Area":
        """Returns the area with a margin added on every side."""
        return Area(self.west - margin, self.south - margin, self.east + margin, self.north + margin)

    def with_area(self, other: "Area") -> "Area":
        """Returns the smallest area that holds this one and another."""
        return Area(
            self.west if self.west < other.west else other.west,
            self.south if self.south < other.south else other.south,
            self.east if self.east > other.east else other.east,
            self.north if self.north > other.north else other.north,
        )

    def gap_from(self, other: "Area") -> float:
        """Returns the distance between two areas, which is 0 if they meet."""
        across = max(0, self.west - other.east, other.west - self.east)
        return math.hypot(across, max(0, self.south - other.north, other.south - self.north))

    def nudge(self, other: "Area") -> Point:
        """Returns the least shift that brings another area inside this one, as far as it fits."""
        return (
            max(self.west - other.west, min(0.0, self.east - other.east)),
            max(self.south - other.south, min(0.0, self.north - other.north)),
        )


@lru_cache(maxsize=4096)
def bounding_area(footprints: tuple[Footprint, ...]) -> Area:
    """Returns the smallest area that holds these bases, as `Area.round` does, and caches it."""
    return Area.round(footprints)


def gap_lower_bound(ours: tuple[Footprint, ...], theirs: tuple[Footprint, ...]) -> float:
    """Returns a quick estimate of the gap between two groups of bases, never more than the true gap."""
    return bounding_area(ours).gap_from(bounding_area(theirs))
