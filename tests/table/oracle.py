"""Closed-form geometry, written apart from the game's so that each can check the other."""

import cmath
import math


def corners(footprint):
    base, turn = footprint.base, cmath.rect(1, math.radians(footprint.facing))
    offsets = (complex(x * base.length, y * base.width) / 2 for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1)))
    return [complex(footprint.x, footprint.y) + offset * turn for offset in offsets]


def skeleton(shape):
    """A shape as corners and a radius round them. An outline is a tuple of points."""
    if isinstance(shape, tuple):
        return [complex(*point) for point in shape], 0.0
    return (
        ([complex(shape.x, shape.y)], shape.base.length / 2)
        if shape.base.width is None
        else (corners(shape), 0.0)
    )


def edges(points):
    return list(zip(points, points[1:] + points[:1], strict=True)) if len(points) > 1 else []


def _to_segment(point, a, b):
    share = min(1, max(0, ((point - a) / (b - a)).real))
    return abs(point - a - share * (b - a))


def _depth(point, outline):
    """How far inside an outline a point is; negative outside."""
    distance = min(_to_segment(point, a, b) for a, b in edges(outline))
    if distance < 1e-12:
        return 0.0
    winding = sum(cmath.phase((b - point) / (a - point)) for a, b in edges(outline))
    return distance if abs(winding) > 1 else -distance


def outline_depth(footprint, outline):
    """How far a base sinks into any outline. A rectangle is sampled along its sides."""
    (ours, radius), (theirs, _) = skeleton(footprint), skeleton(outline)
    centre = complex(footprint.x, footprint.y)
    if min(abs(centre - p) for p in theirs) > 10 + max(abs(a - b) for a, b in edges(theirs)):
        return -1.0
    samples = [a + (b - a) * n / 8 for a, b in edges(ours) for n in range(8)] + [centre]
    inward = [_depth(point, ours) for point in theirs] if len(ours) > 1 else []
    return max(*(_depth(point, theirs) + radius for point in samples), *inward, -math.inf)


def depth_of_overlap(a, b):
    if math.hypot(a.x - b.x, a.y - b.y) > a.base.length + (a.base.width or 0) + b.base.length + (
        b.base.width or 0
    ):
        return -1.0
    if a.base.width is None and b.base.width is None:
        return (a.base.length + b.base.length) / 2 - math.hypot(a.x - b.x, a.y - b.y)
    a, b = (b, a) if b.base.width is None else (a, b)
    return outline_depth(a, tuple((corner.real, corner.imag) for corner in corners(b)))


def _ray_to_circle(start, direction, centre, radius):
    offset = (centre - start) / direction
    inside = radius**2 - offset.imag**2
    return offset.real - math.sqrt(inside) if inside > 0 and offset.real > 0 else math.inf


def _ray_to_side(start, direction, a, b, radius):
    """To either line that runs `radius` from a segment."""
    best, normal = math.inf, (b - a) / abs(b - a) * 1j
    for shift in (normal * radius, -normal * radius):
        p, q = (a + shift - start) / direction, (b + shift - start) / direction
        if (p.imag > 0) != (q.imag > 0):
            reached = p.real + (q.real - p.real) * p.imag / (p.imag - q.imag)
            best = min(best, reached if reached >= 0 else math.inf)
    return best


def first_contact(mover, direction, obstacle, margin=0.0):
    """How far a shape that starts clear goes before it is `margin` from another, concave or not."""
    (ours, our_radius), (theirs, their_radius) = skeleton(mover), skeleton(obstacle)
    way, radius = complex(*direction), our_radius + their_radius + margin
    return min(
        *(_ray_to_circle(p, way, q, radius) for p in ours for q in theirs),
        *(_ray_to_side(p, way, a, b, radius) for p in ours for a, b in edges(theirs)),
        *(_ray_to_side(q, -way, a, b, radius) for q in theirs for a, b in edges(ours)),
        math.inf,
    )
