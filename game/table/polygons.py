"""Plane geometry on points and outlines."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

Point = tuple[float, float]
Outline = tuple[Point, ...]


def heading(start: Point, end: Point) -> Point:
    """Returns the unit vector from one point to another, or east if they coincide."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = math.hypot(dx, dy)
    return (dx / length, dy / length) if length else (1.0, 0.0)


def bearing(direction: Point) -> float:
    """Returns a direction as degrees anticlockwise from east."""
    return math.degrees(math.atan2(direction[1], direction[0])) % 360


def along(start: Point, direction: Point, distance: float) -> Point:
    """Returns the point that is `distance` from `start` along a unit vector."""
    return start[0] + direction[0] * distance, start[1] + direction[1] * distance


def dot(a: Point, b: Point) -> float:
    """Returns the dot product of two vectors."""
    return a[0] * b[0] + a[1] * b[1]


def turned(point: Point, degrees: float, about: Point = (0.0, 0.0)) -> Point:
    """Returns a point turned anticlockwise about another."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    dx, dy = point[0] - about[0], point[1] - about[1]
    return about[0] + dx * cos - dy * sin, about[1] + dx * sin + dy * cos


def middle(points: Sequence[Point]) -> Point:
    """Returns the mean of some points."""
    xs, ys = zip(*points, strict=True)
    return math.fsum(xs) / len(xs), math.fsum(ys) / len(ys)


def sides(outline: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Yields the two ends of each side of an outline, including the side that closes it."""
    return zip(outline, (*outline[1:], outline[0]), strict=True)


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive if a, b, c bend left."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def signed_area(outline: Sequence[Point]) -> float:
    """Returns the area of an outline, which is negative if its corners run clockwise."""
    return math.fsum(a[0] * b[1] - b[0] * a[1] for a, b in sides(outline)) / 2


def anticlockwise(outline: Outline) -> Outline:
    """Returns the same outline with its corners running anticlockwise."""
    return outline if signed_area(outline) > 0 else outline[::-1]


def contains(outline: Sequence[Point], point: Point) -> bool:
    """Returns whether a point is inside an outline."""
    x, y = point
    inside = False
    ax, ay = outline[-1]
    for bx, by in outline:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside


def nearest_on_segment(point: Point, a: Point, b: Point) -> Point:
    """Returns the point of the segment from `a` to `b` that is nearest to `point`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    square = dx * dx + dy * dy
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / square if square else 0.0
    if share <= 0:
        return a
    return b if share >= 1 else (a[0] + dx * share, a[1] + dy * share)


def nearest_on_outline(point: Point, outline: Sequence[Point]) -> Point:
    """Returns the point on an outline's sides that is nearest to `point`."""
    a = nearest = outline[0]
    least = math.inf
    for b in (*outline[1:], a):
        spot = nearest_on_segment(point, a, b)
        if (distance := math.dist(spot, point)) < least:
            nearest, least = spot, distance
        a = b
    return nearest


def crossings(start: Point, end: Point, outline: Sequence[Point]) -> list[float]:
    """Returns the distances from `start`, in order, at which a segment crosses an outline."""
    length = math.dist(start, end)
    found = []
    for a, b in sides(outline):
        if (_turn(start, end, a) > 0) != (_turn(start, end, b) > 0):
            before, after = _turn(a, b, start), _turn(a, b, end)
            if (before > 0) != (after > 0):
                found.append(length * before / (before - after))
    return sorted(found)


def stretches_inside(start: Point, end: Point, outline: Sequence[Point]) -> list[tuple[float, float]]:
    """Returns the parts of a segment that lie inside an outline, as pairs of distances from `start`."""
    marks = [0.0, *crossings(start, end, outline), math.dist(start, end)]
    way = heading(start, end)
    return [
        (near, far)
        for near, far in pairwise(marks)
        if far - near > 1e-9 and contains(outline, along(start, way, (near + far) / 2))
    ]


def _segments_meet(a: Point, b: Point, c: Point, d: Point) -> bool:
    if _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0:
        return True
    ends = ((a, c, d), (b, c, d), (c, a, b), (d, a, b))
    return any(math.dist(p, nearest_on_segment(p, q, r)) < 1e-9 for p, q, r in ends)


MOST_CORNERS = 200


def outline_fault(outline: Sequence[Point]) -> str | None:
    """Returns why these corners do not enclose one patch of ground, or None if they do."""
    if not 3 <= len(outline) <= MOST_CORNERS:
        return f"an outline needs 3 to {MOST_CORNERS} corners, not {len(outline)}"
    if not all(math.isfinite(value) for corner in outline for value in corner):
        return "an outline's corners must be finite numbers"
    edges = list(sides(outline))
    if any(math.dist(a, b) < 1e-6 for a, b in edges):
        return "the outline has the same corner twice in a row"
    for i, (a, b) in enumerate(edges):
        if any(_segments_meet(a, b, c, d) for c, d in edges[i + 2 : len(edges) - (i == 0)]):
            return "the outline crosses itself"
    return "the outline encloses no ground" if abs(signed_area(outline)) < 1e-4 else None


def convex_parts(outline: Outline, compact: bool = False) -> list[Outline]:
    """Cuts a sound outline into convex pieces, by clipping ears.

    With `compact` it makes the shortest cuts, so that no part of a winding river spans the table.
    """
    ring = list(anticlockwise(outline))
    parts: list[Outline] = []
    while True:
        corners = [(ring[i - 1], ring[i], ring[(i + 1) % len(ring)]) for i in range(len(ring))]
        dents = [b for a, b, c in corners if _turn(a, b, c) <= 1e-12]
        if len(ring) == 3 or all(_turn(*corner) >= -1e-12 for corner in corners):
            return [*parts, tuple(ring)] if signed_area(ring) > 1e-12 else parts
        cuts = sorted((math.dist(a, c) if compact else 0.0, i) for i, (a, _, c) in enumerate(corners))
        ear = next((i for _, i in cuts if _is_ear(corners[i], dents)), None)
        if ear is None:
            raise ValueError("the outline crosses itself")
        parts.append(corners[ear])
        del ring[ear]


def _is_ear(corner: tuple[Point, Point, Point], dents: Sequence[Point]) -> bool:
    return _turn(*corner) > 1e-12 and not any(
        dent not in corner and all(_turn(a, b, dent) >= -1e-12 for a, b in sides(corner)) for dent in dents
    )


def clipped(outline: Sequence[Point], way: Point, least: float) -> Outline:
    """Returns the part of an outline that lies at least so far along a unit vector. It may be empty."""
    kept = []
    for a, b in sides(outline) if outline else ():
        before, after = dot(a, way) - least, dot(b, way) - least
        if before >= 0:
            kept.append(a)
        if (before >= 0) != (after >= 0):
            share = before / (before - after)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return tuple(kept)


def normals(outline: Sequence[Point]) -> list[Point]:
    """Returns the outward normal of each side of an anticlockwise outline."""
    return [(dy, -dx) for dx, dy in (heading(a, b) for a, b in sides(outline))]


def span(points: Sequence[Point], axis: Point) -> tuple[float, float]:
    """Returns where some points begin and end along a unit vector."""
    ax, ay = axis
    low, high = math.inf, -math.inf
    for x, y in points:
        shadow = x * ax + y * ay
        if shadow < low:
            low = shadow
        if shadow > high:
            high = shadow
    return low, high


def touches_convex(start: Point, end: Point, outline: Outline) -> bool:
    """Returns whether a segment touches or lies in an anticlockwise convex outline."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    enters, leaves = 0.0, 1.0
    for (ax, ay), _, side in shadows(outline):
        outside, speed = x * ax + y * ay - side, dx * ax + dy * ay
        if outside > 0:
            if outside + speed > 0:
                return False
            enters = max(enters, -outside / speed)
        elif outside + speed > 0:
            leaves = min(leaves, -outside / speed)
    return enters <= leaves


def separation(a: Sequence[Point], b: Sequence[Point]) -> tuple[float, Point]:
    """Returns how far apart two convex outlines are along their best axis, and that axis, from `a` to `b`.

    The distance is negative when they overlap, and is never more than the true distance.
    """
    ours = [(span(b, axis)[0] - high, axis) for axis, _, high in shadows(tuple(a))]
    theirs = [(span(a, axis)[0] - high, (-axis[0], -axis[1])) for axis, _, high in shadows(tuple(b))]
    return max(ours + theirs)


@lru_cache(maxsize=4096)
def shadows(outline: Outline) -> tuple[tuple[Point, float, float], ...]:
    """Returns each outward normal of an anticlockwise outline, with where it begins and ends along that."""
    return tuple((axis, *span(outline, axis)) for axis in normals(outline))
