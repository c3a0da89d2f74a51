"""Ground of any shape. Its curves are true to a thousandth of an inch.

shapely is slow to import, so it is loaded only by a game that has a region.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from game.table.polygons import Outline, Point
from game.table.shapes import Footprint
from game.table.zones import Area

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

TOLERANCE = 0.002
_SEGMENTS = 96
"""A quarter circle is drawn with so many lines."""
Blob = tuple[tuple[Point, ...], float]
"""A point, a line or a polygon, and a radius around it."""


def _shapely() -> Any:
    import shapely

    return shapely


def _geometry(points: Sequence[Point]) -> "BaseGeometry":
    shapely = _shapely()
    made: BaseGeometry = {1: shapely.Point, 2: shapely.LineString}.get(len(points), shapely.Polygon)(points)
    return made


def blob_of(footprint: Footprint) -> Blob:
    """Returns the ground that a base covers."""
    return ((footprint.point,), footprint.base.reach) if footprint.base.is_round else (footprint.corners, 0.0)


class Region:
    """Some ground. It never changes, and the functions that make one return the same object when they can."""

    def __init__(self, shape: "BaseGeometry") -> None:
        # Where two shapes only meet, what is left is a line, which is no ground.
        parts = [part for part in _shapely().get_parts(_shapely().get_parts(shape)) if part.area > TOLERANCE]
        self._shape = _shapely().MultiPolygon(parts)
        self._boundary = self._shape.boundary
        _shapely().prepare(self._shape)

    @property
    def is_empty(self) -> bool:
        return bool(self._shape.is_empty)

    @property
    def size(self) -> float:
        """Its square inches."""
        return float(self._shape.area)

    @cached_property
    def bounds(self) -> Area:
        """The smallest Area that holds it."""
        return Area(0.0, 0.0, 0.0, 0.0) if self.is_empty else Area(*map(float, self._shape.bounds))

    @property
    def parts(self) -> list[Area]:
        """The smallest Area that holds each of its separate pieces."""
        return [Area(*map(float, part.bounds)) for part in self._shape.geoms]

    @cached_property
    def middle(self) -> Point:
        """A point well inside it, for a label."""
        point = (
            self._shape.centroid
            if self._shape.contains(self._shape.centroid)
            else self._shape.representative_point()
        )
        return (0.0, 0.0) if self.is_empty else (point.x, point.y)

    def covers(self, point: Point) -> bool:
        """Tells whether a point is in it, or on its boundary."""
        return self.gap_to(((point,), 0.0)) <= TOLERANCE

    def gap_to(self, blob: Blob) -> float:
        """Measures the distance to some ground, which is nothing if they touch."""
        return (
            math.inf if self.is_empty else max(0.0, float(self._shape.distance(_geometry(blob[0]))) - blob[1])
        )

    def holds(self, footprint: Footprint) -> bool:
        """Tells whether the whole of a base is inside it."""
        if not _shapely().contains_xy(self._shape, footprint.x, footprint.y):
            return False
        if footprint.base.is_round:
            return bool(
                self._boundary.distance(_geometry([footprint.point])) >= footprint.base.reach - TOLERANCE
            )
        return bool(self._shape.contains(_geometry(footprint.corners).buffer(-TOLERANCE, join_style="mitre")))

    def nearest_to_each(self, points: Sequence[Point]) -> list[Point]:
        """Gives its nearest point to each of many, much faster than one at a time."""
        lines = _shapely().shortest_line(self._shape, _shapely().points(points))
        return [(x, y) for x, y in _shapely().get_coordinates(lines)[::2].tolist()]

    def nearest(self, point: Point) -> Point:
        """Returns the point of it that is nearest to another."""
        if self.is_empty:
            return point
        x, y = _shapely().shortest_line(self._shape, _geometry([point])).coords[0]
        return x, y

    def nudge(self, footprints: Sequence[Footprint]) -> Point | None:
        """Finds a short shift that brings some bases inside together, or returns None."""
        x = y = 0.0
        for _ in range(4 * len(footprints) + 4):
            moved = (each.at((each.x + x, each.y + y)) for each in footprints)
            outside = [each for each in moved if not self.holds(each)]
            if not outside:
                return x, y
            shifts = [_shift_into(grown(self, -each.base.reach), each.point) for each in outside]
            dx, dy = max(shifts, key=lambda shift: math.hypot(*shift))
            x, y = x + dx, y + dy
        return None

    def grid(self, step: float) -> list[Point]:
        """Returns points all over it, as `Area.grid` does."""
        points = self.bounds.grid(step)
        inside = _shapely().intersects_xy(self._shape, *zip(*points, strict=True))
        return [point for point, is_inside in zip(points, inside, strict=True) if is_inside]

    @cached_property
    def outlines(self) -> tuple[Outline, ...]:
        """Each of its boundaries, holes included, with few enough corners to draw."""
        rings = _shapely().get_rings(_shapely().get_parts(self._for_drawing))
        return tuple(tuple(ring.coords[:-1]) for ring in rings)

    @cached_property
    def triangles(self) -> tuple[Outline, ...]:
        """Triangles that fill it, for drawing."""
        pieces = _shapely().get_parts(_shapely().constrained_delaunay_triangles(self._for_drawing))
        return tuple(tuple(piece.exterior.coords[:-1]) for piece in pieces)

    @cached_property
    def _for_drawing(self) -> "BaseGeometry":
        simpler: BaseGeometry = self._shape.simplify(0.01)
        return simpler


def _shift_into(region: Region, point: Point) -> Point:
    x, y = region.nearest(point)
    return x - point[0], y - point[1]


@lru_cache(maxsize=256)
def around(blobs: tuple[Blob, ...], distance: float = 0.0) -> Region:
    """Returns the ground within a distance of any of some points, lines or polygons."""
    shapes = [_geometry(points).buffer(radius + distance, quad_segs=_SEGMENTS) for points, radius in blobs]
    return Region(_shapely().union_all(shapes))


def region_of(area: Area) -> Region:
    """Returns an Area as a Region."""
    return around(((area.outline, 0.0),))


@lru_cache(maxsize=256)
def grown(region: Region, distance: float) -> Region:
    """Returns the ground within a distance of a region or, for less than nothing, that far inside it."""
    return Region(region._shape.buffer(distance, quad_segs=_SEGMENTS)) if distance else region


@lru_cache(maxsize=256)
def shared_by(one: Region, other: Region) -> Region:
    """Returns the ground that is in both regions."""
    return Region(one._shape.intersection(other._shape))


@lru_cache(maxsize=256)
def without(one: Region, other: Region) -> Region:
    """Returns the ground of one region that is not in another."""
    return Region(one._shape.difference(other._shape))


@lru_cache(maxsize=256)
def together(regions: tuple[Region, ...]) -> Region:
    """Returns the ground that is in any of some regions."""
    return Region(_shapely().union_all([region._shape for region in regions]))
