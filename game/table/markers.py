"""Blast markers and flame templates, and which bases lie under them."""

import math
from functools import lru_cache

from msgspec import Struct

from game.table.polygons import Outline, Point, along, bearing, heading, turned
from game.table.shapes import TOUCH, Footprint, edge_towards, gap_to_point, is_within_convex

_STEP = 10
"""Degrees between the corners of a drawn curve."""


class BlastMarker(Struct, frozen=True, tag="Disc"):
    """A BlastMarker is a circle laid on the table."""

    centre: Point
    radius: float

    @property
    def outline(self) -> Outline:
        """Returns the corners of a polygon that draws the marker."""
        return tuple(_on_circle(self.centre, self.radius, degrees) for degrees in range(0, 360, _STEP))

    @property
    def reach(self) -> float:
        """Returns the distance from `centre` within which the whole marker lies."""
        return self.radius

    def touches(self, base: Footprint) -> bool:
        """Returns whether a base is at least partly under the marker."""
        return gap_to_point(base, self.centre) < self.radius - TOUCH

    def engulfs(self, base: Footprint) -> bool:
        """Returns whether a base is wholly under the marker or, however large, under its centre."""
        if base.base.is_round:
            furthest = math.dist(base.point, self.centre) + base.base.reach
        else:
            furthest = max(math.dist(corner, self.centre) for corner in base.corners)
        return furthest <= self.radius + TOUCH or base.covers(self.centre)


class FlameTemplate(Struct, frozen=True, tag="Teardrop"):
    """A FlameTemplate is a cone from `tip` that ends in a circle."""

    tip: Point
    direction: Point
    length: float
    width: float

    @classmethod
    def aimed(cls, firer: Footprint, at: Point, length: float, width: float) -> "FlameTemplate":
        """Returns a template that has its tip on the edge of the firer's base, and is aimed at a point."""
        tip = edge_towards(firer, at)
        return cls(tip, heading(tip, at), length, width)

    @property
    def centre(self) -> Point:
        """Returns the point half way along the template."""
        return along(self.tip, self.direction, self.length / 2)

    @property
    def reach(self) -> float:
        """Returns a distance from `centre` within which the whole template lies."""
        return math.hypot(self.length, self.width) / 2

    @property
    def outline(self) -> Outline:
        """Returns the corners of a polygon that draws the template."""
        return _teardrop(self)

    def touches(self, base: Footprint) -> bool:
        """Returns whether a base is at least partly under the template."""
        (dx, dy), x, y = self.direction, base.x - self.tip[0], base.y - self.tip[1]
        ahead, aside, reach = x * dx + y * dy, abs(y * dx - x * dy), base.base.reach
        radius = self.width / 2
        if not -reach < ahead < self.length + reach or aside >= radius + reach:
            return False
        if not base.base.is_round:
            return is_within_convex(base, self.outline, -TOUCH)
        head = self.length - radius
        sine = radius / head
        cosine = math.sqrt(1 - sine * sine)
        along_side = ahead * cosine + aside * sine
        if along_side < 0:
            distance = math.hypot(ahead, aside)
        elif along_side > head * cosine:
            distance = math.hypot(ahead - head, aside) - radius
        else:
            distance = aside * cosine - ahead * sine
        return distance < reach - TOUCH

    def engulfs(self, base: Footprint) -> bool:
        """Returns the same as `touches`, since a flame makes no difference between partly and wholly."""
        return self.touches(base)


Marker = BlastMarker | FlameTemplate


@lru_cache(maxsize=64)
def _teardrop(flame: FlameTemplate) -> Outline:
    radius, facing = flame.width / 2, bearing(flame.direction)
    head = along(flame.tip, flame.direction, flame.length - radius)
    sweep = 90 + math.degrees(math.asin(radius / (flame.length - radius)))
    return (flame.tip, *(_on_circle(head, radius, facing + sweep * step / 8) for step in range(-8, 9)))


def _on_circle(centre: Point, radius: float, degrees: float) -> Point:
    x, y = turned((centre[0] + radius, centre[1]), degrees, centre)
    return round(x, 4), round(y, 4)
