"""The ground of one piece of terrain, as its artist measures it and scatters things on it."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import pairwise

from game.render.core.line_art import Drawing, Paint
from game.render.core.theme import Colour, darker, lighter
from game.render.table.palettes import GRASS, Palette
from game.table.polygons import (
    Outline,
    Point,
    along,
    bearing,
    contains,
    heading,
    nearest_on_outline,
    sides,
    signed_area,
    turned,
)
from game.table.ribbons import beside

SHADOW: Paint = (6, 10, 6, 95)
_MOST_THINGS = 500
"""Trees or stones on one piece. A vast piece has them further apart and larger."""


class PieceGround:
    """A piece's ground. Its dice ignore where it lies, so it keeps its look when dragged or turned."""

    def __init__(
        self, outline: Outline, path: Sequence[Point] = (), width: float = 0.0, palette: Palette = GRASS
    ) -> None:
        self.palette = palette
        self.outline = outline
        self.area = abs(signed_area(outline))
        self.random = random.Random(f"{len(outline)} {self.area:.1f}")
        self.grain = bearing(heading(*max(sides(outline), key=lambda side: round(math.dist(*side), 2))))
        xs, ys = zip(*(turned(corner, -self.grain) for corner in outline), strict=True)
        self.west, self.south, self.east, self.north = min(xs), min(ys), max(xs), max(ys)
        level = (self.south + self.north) / 2
        self.spine = list(path) or [turned((x, level), self.grain) for x in (self.west, self.east)]
        """This is the piece's path, or else the middle line of its length."""
        self._has_path = bool(path)
        self.width = width or self.north - self.south
        self.length = math.fsum(math.dist(a, b) for a, b in pairwise(self.spine))

    def stations(self, step: float, aside: float = 0.0) -> Iterator[tuple[Point, Point]]:
        """Yields evenly spaced points, each with its heading, along the spine or so far to its right."""
        line = beside(self.spine, aside) if aside else self.spine
        length = math.fsum(math.dist(a, b) for a, b in pairwise(line))
        step = max(1e-3, length / min(_MOST_THINGS, max(1, round(length / step))))
        lead = step / 2
        for start, end in pairwise(line):
            leg, way = math.dist(start, end), heading(start, end)
            while lead < leg:
                yield along(start, way, lead), way
                lead += step
            lead -= leg

    def is_by_edge(self, station: Point) -> bool:
        """Tells whether a station beside the spine is near the outline, as it always is beside a path."""
        return self._has_path or abs(self.depth(station)) < 0.3

    def holds(self, station: Point) -> bool:
        """Tells whether a station within the piece's width is inside the outline."""
        return self._has_path or contains(self.outline, station)

    def spacing(self, wanted: float) -> float:
        return max(wanted, math.sqrt((self.east - self.west) * (self.north - self.south) / _MOST_THINGS))

    def depth(self, point: Point) -> float:
        """How far inside a point is; negative outside."""
        distance = math.dist(point, nearest_on_outline(point, self.outline))
        return distance if contains(self.outline, point) else -distance

    def grid(self, length: float, width: float, stagger: float = 0.0, jitter: float = 0.0) -> Iterator[Point]:
        """Points in rows along the longest side, over the piece and a little beyond."""
        columns = max(1, round((self.east - self.west) / length))
        rows = max(1, round((self.north - self.south) / width))
        for row in range(rows):
            shift = stagger * (row % 2)
            for column in range(columns + bool(shift)):
                across = column + 0.5 - shift + self.random.uniform(-jitter, jitter)
                up = row + 0.5 + self.random.uniform(-jitter, jitter)
                x = self.west + across * (self.east - self.west) / columns
                yield turned((x, self.south + up * (self.north - self.south) / rows), self.grain)

    def scatter(self, spacing: float, margin: float = 0.0) -> list[tuple[Point, float]]:
        """Irregular points inside, each with its depth."""
        spots = [(point, self.depth(point)) for point in self.grid(spacing, spacing * 0.87, 0.5, 0.27)]
        return [spot for spot in spots if spot[1] > margin]

    def heart(self) -> tuple[Point, float]:
        """About the deepest point, and its depth."""
        step_along, step_across = (self.east - self.west) / 13 + 1e-6, (self.north - self.south) / 13 + 1e-6
        spots = [(point, self.depth(point)) for point in self.grid(step_along, step_across)]
        point, depth = max(spots, key=lambda spot: round(spot[1], 2))
        return point, max(depth, 0.05)

    def shade(self, colour: Colour, spread: float) -> Colour:
        share = self.random.uniform(-spread, spread)
        return lighter(colour, share * 0.6) if share > 0 else darker(colour, -share)

    def slab(self, centre: Point, length: float, width: float, askew: float = 0.0) -> list[Point]:
        corners = ((length, width), (-length, width), (-length, -width), (length, -width))
        return offset_points([turned((x / 2, y / 2), self.grain + askew) for x, y in corners], *centre)

    def lump(self, centre: Point, radius: float, corners: int) -> list[Point]:
        start, vary = self.random.uniform(0, 360) + self.grain, self.random.uniform
        turns = [start + (n + vary(-0.25, 0.25)) * 360 / corners for n in range(corners)]
        return offset_points([turned((radius * vary(0.8, 1.1), 0), turn) for turn in turns], *centre)


def offset_points(points: Sequence[Point], dx: float, dy: float) -> list[Point]:
    return [(x + dx, y + dy) for x, y in points]


def cast_shadow(art: Drawing, outline: Sequence[Point], height: float) -> None:
    art.polygon(SHADOW, offset_points(outline, height, -height))
    for a, b in sides(outline):
        art.polygon(SHADOW, [a, b, *offset_points([b, a], height, -height)])
