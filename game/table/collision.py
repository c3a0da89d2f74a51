"""How far one shape can go in a straight line before it touches another."""

import math
from functools import lru_cache
from itertools import chain

import pymunk

from game.table.polygons import Outline, Point, along, dot, heading, middle, nearest_on_outline, shadows, span
from game.table.shapes import TOUCH, Footprint, direction_towards, gap, gap_to_convex

_GRAZE = 1e-7
"""A path that only brushes a shape passes it."""


def pymunk_shape(body: pymunk.Body, of: Footprint | Outline) -> pymunk.Shape:
    """Returns the pymunk shape of a base or an outline.

    An outline must be convex: pymunk would silently take its hull.
    """
    if not isinstance(of, Footprint):
        return pymunk.Poly(body, of)
    if of.base.is_round:
        return pymunk.Circle(body, of.base.length / 2, of.point)
    return pymunk.Poly(body, of.corners)


class MovingBase:
    """A MovingBase is about to travel `distance` along a unit vector, and finds what would stop it."""

    def __init__(self, footprint: Footprint, direction: Point, distance: float) -> None:
        self.footprint, self.direction, self.distance = footprint, direction, distance
        self._reach = footprint.base.reach + 10 * TOUCH
        self._shape: pymunk.Shape | None = None
        self._body: pymunk.Body | None = None

    def until_base(self, other: Footprint, shape: pymunk.Shape, margin: float = 0.0) -> float:
        """Returns how far it goes until it is `margin` from another base; infinity if it never is."""
        own = self.footprint
        if self.until_near(other.x, other.y, other.base.reach + margin) == math.inf:
            return math.inf
        if not (own.base.is_round or other.base.is_round or margin):
            return self._until_convex(other.corners)
        if gap(own, other) < margin + TOUCH:
            return self._from_contact(direction_towards(own, other))
        if own.base.is_round:
            return self._forwards(shape, own.point, own.base.length / 2 + margin)
        if other.base.is_round:
            return self._backwards(other.point, other.base.length / 2 + margin)
        return min(
            *(self._forwards(shape, corner, margin) for corner in own.corners),
            *(self._backwards(corner, margin) for corner in other.corners),
        )

    def until_ground(self, outline: Outline, shape: pymunk.Shape) -> float:
        """Returns how far it goes until it touches a convex part of some terrain, or else infinity."""
        own, (centre, radius) = self.footprint, disc_round(outline)
        if self.until_near(*centre, radius) == math.inf:
            return math.inf
        if not own.base.is_round:
            return self._until_convex(outline)
        if shape.point_query(own.point).distance < own.base.length / 2 + TOUCH:
            if gap_to_convex(own, outline) <= -own.base.length / 2:
                return 0.0
            return self._from_contact(heading(own.point, nearest_on_outline(own.point, outline)))
        return self._forwards(shape, own.point, own.base.length / 2)

    def until_near(self, x: float, y: float, radius: float) -> float:
        """Returns a distance within which it cannot touch a disc, or infinity if it stays well clear."""
        own, (along_x, along_y) = self.footprint, self.direction
        dx, dy, near = x - own.x, y - own.y, self._reach + radius
        ahead, aside = dx * along_x + dy * along_y, dx * along_y - dy * along_x
        if not -near < aside < near:
            return math.inf
        half = math.sqrt(near * near - aside * aside)
        return ahead - half if -half <= ahead <= self.distance + half else math.inf

    def _from_contact(self, inward: Point) -> float:
        # pymunk misjudges a sweep that starts in contact. Both shapes are convex, so the normal settles it.
        return 0.0 if dot(self.direction, inward) > _GRAZE else math.inf

    def _forwards(self, shape: pymunk.Shape, start: Point, radius: float) -> float:
        return _cast(shape, start, self.direction, self.distance, radius)

    def _backwards(self, start: Point, radius: float) -> float:
        if self._shape is None:
            self._body = pymunk.Body(body_type=pymunk.Body.STATIC)
            self._shape = pymunk_shape(self._body, self.footprint)
            self._shape.cache_bb()
        return _cast(self._shape, start, (-self.direction[0], -self.direction[1]), self.distance, radius)

    def _until_convex(self, outline: Outline) -> float:
        """A swept separating-axis test."""
        corners = self.footprint.corners
        enters, leaves = -math.inf, math.inf
        ours = ((axis, own, span(outline, axis)) for axis, *own in shadows(corners)[:2])
        theirs = ((axis, span(corners, axis), other) for axis, *other in shadows(outline))
        for axis, (low, high), (other_low, other_high) in chain(ours, theirs):
            ahead, behind, speed = other_low - high, low - other_high, dot(self.direction, axis)
            if speed < 0:
                ahead, behind, speed = behind, ahead, -speed
            if behind > -TOUCH or (ahead > -TOUCH and speed <= _GRAZE):
                return math.inf
            if speed > _GRAZE:
                enters, leaves = max(enters, ahead / speed), min(leaves, -behind / speed)
        return max(0.0, enters) if enters < leaves - _GRAZE and enters <= self.distance else math.inf


@lru_cache(maxsize=1024)
def disc_round(outline: Outline) -> tuple[Point, float]:
    """Returns the centre and radius of a disc that covers an outline."""
    centre = middle(outline)
    return centre, max(math.dist(centre, corner) for corner in outline)


def _cast(shape: pymunk.Shape, start: Point, direction: Point, distance: float, radius: float) -> float:
    # The cast runs past the end, so that the thinner circle also finds a contact at the very end.
    length = distance + 1.0
    end = along(start, direction, length)
    thin = shape.segment_query(start, end, radius - _GRAZE)
    if thin is None:
        return math.inf
    reached = (shape.segment_query(start, end, radius) or thin).alpha * length
    return reached if reached <= distance else math.inf
