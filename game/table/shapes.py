"""Bases and hulls on the table, and the distances between their edges."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from game.table.polygons import (
    Outline,
    Point,
    along,
    contains,
    heading,
    nearest_on_outline,
    separation,
    shadows,
    span,
    turned,
)

MM = 1 / 25.4
TOUCH = 1e-4
"""A gap under this is base contact, and an overlap under it is none."""


class Base(Struct, frozen=True, array_like=True, omit_defaults=True, cache_hash=True):
    """A Base is a circle `length` across or, given a `width`, a rectangle with `length` along its facing."""

    length: float
    width: float | None = None

    def __post_init__(self) -> None:
        if not (0 < self.length <= 240 and 0 < self.across <= 240):
            raise ValueError("a base must measure more than nothing and at most 240″")

    @property
    def is_round(self) -> bool:
        return self.width is None

    @property
    def across(self) -> float:
        """Returns the width of a rectangular base, or the diameter of a round one."""
        return self.length if self.width is None else self.width

    @property
    def reach(self) -> float:
        """Returns the distance from the centre to the furthest point of the edge."""
        return self.length / 2 if self.width is None else math.hypot(self.length, self.width) / 2


class Pose(Struct, frozen=True, array_like=True):
    """A Pose is a centre, and a facing in degrees anticlockwise from east."""

    x: float
    y: float
    facing: float = 90.0

    @property
    def point(self) -> Point:
        """Returns the centre."""
        return self.x, self.y


class Footprint(Struct, frozen=True, cache_hash=True):
    """A Footprint is a base with a place and a facing on the table."""

    base: Base
    x: float
    y: float
    facing: float = 90.0

    @classmethod
    def of(cls, base: Base, pose: Pose) -> "Footprint":
        """Returns the footprint of a base that stands in a pose."""
        return cls(base, pose.x, pose.y, pose.facing)

    @property
    def pose(self) -> Pose:
        """Returns the place and the facing, without the base."""
        return Pose(self.x, self.y, self.facing)

    @property
    def point(self) -> Point:
        """Returns the centre."""
        return self.x, self.y

    @property
    def corners(self) -> Outline:
        """Returns the corners, anticlockwise from the front left. A round base gives those of its square."""
        x, y = self.x, self.y
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = _corner_offsets(self.base, self.facing)
        return (x + ax, y + ay), (x + bx, y + by), (x + cx, y + cy), (x + dx, y + dy)

    def at(self, point: Point) -> "Footprint":
        """Returns the same base, with the same facing, centred on another point."""
        return Footprint(self.base, point[0], point[1], self.facing)

    def moved(self, direction: Point, distance: float = 1.0) -> "Footprint":
        """Returns the same base moved by `direction` times `distance`."""
        x, y = self.x + direction[0] * distance, self.y + direction[1] * distance
        return Footprint(self.base, x, y, self.facing)

    def span(self, axis: Point) -> tuple[float, float]:
        """Returns where the base begins and ends along a unit vector."""
        if self.base.width is not None:
            return span(self.corners, axis)
        centre, radius = self.x * axis[0] + self.y * axis[1], self.base.length / 2
        return centre - radius, centre + radius

    def covers(self, point: Point) -> bool:
        """Returns whether a point is under the base."""
        return gap_to_point(self, point) <= 0


class Figure(Struct, frozen=True):
    """A Figure is a model on the table: its unit's id, its number in that unit, and where it stands."""

    unit: str
    number: int
    footprint: Footprint


@lru_cache(maxsize=4096)
def _corner_offsets(base: Base, facing: float) -> Outline:
    x, y = base.length / 2, base.across / 2
    return tuple(turned(corner, facing) for corner in ((x, y), (-x, y), (-x, -y), (x, -y)))


def gap_to_point(footprint: Footprint, point: Point) -> float:
    """Returns the distance from a base's edge to a point, which is negative inside the base."""
    base = footprint.base
    dx, dy = point[0] - footprint.x, point[1] - footprint.y
    if base.width is None:
        return math.hypot(dx, dy) - base.length / 2
    angle = math.radians(-footprint.facing)
    cos, sin = math.cos(angle), math.sin(angle)
    ahead, aside = abs(dx * cos - dy * sin) - base.length / 2, abs(dx * sin + dy * cos) - base.width / 2
    return math.hypot(ahead, aside) if ahead > 0 and aside > 0 else max(ahead, aside)


def gap(a: Footprint, b: Footprint) -> float:
    """Returns the distance from one base's edge to another's, which is negative when they overlap."""
    if a.base.width is None:
        if b.base.width is None:
            return math.hypot(a.x - b.x, a.y - b.y) - (a.base.length + b.base.length) / 2
        return gap_to_point(b, (a.x, a.y)) - a.base.length / 2
    if b.base.width is None:
        return gap_to_point(a, (b.x, b.y)) - b.base.length / 2
    ours, theirs = a.corners, b.corners
    may_meet = math.hypot(a.x - b.x, a.y - b.y) <= a.base.reach + b.base.reach + TOUCH
    if may_meet and (apart := separation(ours, theirs)[0]) <= 0:
        return apart
    return min(*(gap_to_point(b, p) for p in ours), *(gap_to_point(a, p) for p in theirs))


def is_within(a: Footprint, b: Footprint, reach: float) -> bool:
    """Returns whether the gap between two bases is at most `reach`. It is quick when they are far apart."""
    apart, ours, theirs, most = math.hypot(a.x - b.x, a.y - b.y), a.base, b.base, reach + TOUCH
    if ours.width is None and theirs.width is None:
        return apart - (ours.length + theirs.length) / 2 <= most
    if apart - ours.reach - theirs.reach > most:
        return False
    if ours.width is not None and theirs.width is not None:
        # The circles inside the hulls settle some pairs, and the best axis most of the rest.
        if apart - (min(ours.length, ours.width) + min(theirs.length, theirs.width)) / 2 < most - TOUCH:
            return True
        if (least := separation(a.corners, b.corners)[0]) <= 0 or least > most + TOUCH:
            return least <= most
    return gap(a, b) <= most


def overlap(a: Footprint, b: Footprint) -> bool:
    """Returns whether two bases overlap. Bases that only touch do not."""
    return is_within(a, b, -2 * TOUCH)


def gap_to_convex(footprint: Footprint, outline: Outline) -> float:
    """Returns the gap from a base's edge to an anticlockwise convex outline; negative if they overlap."""
    if footprint.base.width is None:
        distance = math.dist(footprint.point, nearest_on_outline(footprint.point, outline))
        return (-distance if contains(outline, footprint.point) else distance) - footprint.base.length / 2
    apart = separation(footprint.corners, outline)[0]
    return apart if apart <= 0 else math.dist(*_nearest_between(footprint.corners, outline))


def is_within_convex(footprint: Footprint, outline: Outline, reach: float) -> bool:
    """Returns whether `gap_to_convex` is under `reach`. It is quick away from the outline's edge."""
    x, y, base = footprint.x, footprint.y, footprint.base
    beyond = max([x * ax + y * ay - high for (ax, ay), _, high in shadows(outline)])
    if beyond - base.reach > max(0.0, reach) + TOUCH:
        return False
    if beyond < 0 and beyond - min(base.length, base.across) / 2 < reach - TOUCH:
        return True
    if base.width is not None and reach <= 0:
        return separation(footprint.corners, outline)[0] < reach
    return gap_to_convex(footprint, outline) < reach


def edge_towards(footprint: Footprint, point: Point) -> Point:
    """Returns the point of a base's edge that is nearest to `point`."""
    if footprint.base.width is None:
        return along(footprint.point, heading(footprint.point, point), footprint.base.length / 2)
    return nearest_on_outline(point, footprint.corners)


def shortest_line(a: Footprint, b: Footprint) -> tuple[Point, Point]:
    """Returns the ends of the shortest line from one base's edge to the other's."""
    if a.base.width is None:
        end = edge_towards(b, a.point)
        return edge_towards(a, end), end
    if b.base.width is None:
        start = edge_towards(a, b.point)
        return start, edge_towards(b, start)
    return _nearest_between(a.corners, b.corners)


def _nearest_between(a: Outline, b: Outline) -> tuple[Point, Point]:
    pairs = [*((p, nearest_on_outline(p, b)) for p in a), *((nearest_on_outline(p, a), p) for p in b)]
    return min(pairs, key=lambda pair: math.dist(*pair))


def direction_towards(a: Footprint, b: Footprint) -> Point:
    """Returns the direction in which `a` closes the gap to `b` fastest, even when they touch."""
    if a.base.width is None:
        return heading(a.point, b.point if b.base.width is None else edge_towards(b, a.point))
    if b.base.width is None:
        return heading(edge_towards(a, b.point), b.point)
    apart, axis = separation(a.corners, b.corners)
    return axis if apart <= TOUCH else heading(*shortest_line(a, b))


def nearest_pair(ours: Sequence[Footprint], theirs: Sequence[Footprint]) -> tuple[float, int, int]:
    """Returns the gap between two groups of bases, and the index of the nearest base in each.

    The first pair wins a tie.
    """
    best = (math.inf, 0, 0)
    others = [(j, b, b.x, b.y, b.base.reach) for j, b in enumerate(theirs)]
    for i, a in enumerate(ours):
        x, y, reach = a.x, a.y, a.base.reach
        for j, b, bx, by, other_reach in others:
            if math.hypot(x - bx, y - by) - reach - other_reach < best[0] - 1e-9:
                between = gap(a, b)
                if between < best[0] - 1e-9:
                    best = (between, i, j)
    return best


def gap_between(ours: Sequence[Footprint], theirs: Sequence[Footprint]) -> float:
    """Returns the least gap between two groups of bases, or infinity if either group is empty."""
    return nearest_pair(ours, theirs)[0]


def centre_of(footprints: Sequence[Footprint]) -> Point:
    """Returns the mean of some bases' centres."""
    xs, ys = [footprint.x for footprint in footprints], [footprint.y for footprint in footprints]
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)


def span_of(footprints: Iterable[Footprint], axis: Point) -> tuple[float, float]:
    """Returns where a group of bases begins and ends along a unit vector."""
    spans = [footprint.span(axis) for footprint in footprints]
    return min(low for low, _ in spans), max(high for _, high in spans)
