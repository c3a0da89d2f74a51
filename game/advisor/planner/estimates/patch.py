"""The patch of ground that a unit stands on."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.table.polygons import Point
from game.table.shapes import Footprint, centre_of


class Patch(NamedTuple):
    """An ellipse round some bases, from which a gap is measured far sooner than from the bases."""

    x: float
    y: float
    long: float
    short: float
    """These two are half its length and half its width."""
    cos: float = 1.0
    sin: float = 0.0
    """Its length lies in this direction, which for a vehicle is its facing."""

    @property
    def point(self) -> Point:
        return self.x, self.y

    def reach(self, dx: float, dy: float) -> float:
        """Gives how far it reaches from its middle along a unit vector."""
        return math.hypot(
            self.long * (dx * self.cos + dy * self.sin), self.short * (dy * self.cos - dx * self.sin)
        )

    def at(self, x: float, y: float) -> "Patch":
        return Patch(x, y, self.long, self.short, self.cos, self.sin)

    def gap_to(self, other: "Patch") -> float:
        dx, dy = other.x - self.x, other.y - self.y
        distance = math.hypot(dx, dy) or 1e-6
        dx, dy = dx / distance, dy / distance
        return max(0.0, distance - self.reach(dx, dy) - other.reach(dx, dy))

    def spots(self, inset: float = 0.6) -> tuple[Point, Point, Point]:
        """Gives its middle, and a point towards each end."""
        half = max(0.0, self.long - inset)
        dx, dy = half * self.cos, half * self.sin
        return (self.x, self.y), (self.x + dx, self.y + dy), (self.x - dx, self.y - dy)


def patch_of(bases: Sequence[Footprint]) -> Patch:
    return _patch(tuple(bases))


@lru_cache(maxsize=512)
def _patch(bases: tuple[Footprint, ...]) -> Patch:
    x, y = centre_of(bases)
    if len(bases) == 1:
        base, angle = bases[0].base, math.radians(bases[0].facing)
        return Patch(x, y, base.length / 2, base.across / 2, math.cos(angle), math.sin(angle))
    spread = math.fsum((b.x - x) ** 2 - (b.y - y) ** 2 for b in bases)
    angle = math.atan2(2 * math.fsum((b.x - x) * (b.y - y) for b in bases), spread) / 2
    cos, sin = math.cos(angle), math.sin(angle)

    def half(dx: float, dy: float) -> float:
        places = [b.x * dx + b.y * dy for b in bases]
        return (max(places) - min(places) + max(b.base.across for b in bases)) / 2

    return Patch(x, y, half(cos, sin), half(-sin, cos), cos, sin)
