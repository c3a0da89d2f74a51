"""What each kind of terrain looks like, on any outline. The light comes from the north-west."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from pygame import Rect

from game.render.core.camera import Lens
from game.render.core.line_art import Drawing, Paint
from game.render.core.rects import tiles_in
from game.render.core.stamps import Stamp, move_stamp
from game.render.core.theme import Colour, darker, lighter, mix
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
from game.table.terrain import TerrainKind, TerrainPiece

_SHADOW: Paint = (6, 10, 6, 95)
_NO_ENTRY: Colour = (196, 104, 84)
_TILE = 256
_MOST_THINGS = 500
"""Trees or stones on one piece. A vast piece has them further apart and larger."""


class _PieceGround:
    """A piece's ground. Its dice ignore where it lies, so it keeps its look when dragged or turned."""

    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.area = abs(signed_area(outline))
        self.random = random.Random(f"{len(outline)} {self.area:.1f}")
        self.grain = bearing(heading(*max(sides(outline), key=lambda side: round(math.dist(*side), 2))))
        xs, ys = zip(*(turned(corner, -self.grain) for corner in outline), strict=True)
        self.west, self.south, self.east, self.north = min(xs), min(ys), max(xs), max(ys)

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
        return _shifted([turned((x / 2, y / 2), self.grain + askew) for x, y in corners], *centre)

    def lump(self, centre: Point, radius: float, corners: int) -> list[Point]:
        start, vary = self.random.uniform(0, 360) + self.grain, self.random.uniform
        turns = [start + (n + vary(-0.25, 0.25)) * 360 / corners for n in range(corners)]
        return _shifted([turned((radius * vary(0.8, 1.1), 0), turn) for turn in turns], *centre)


def _shifted(points: Sequence[Point], dx: float, dy: float) -> list[Point]:
    return [(x + dx, y + dy) for x, y in points]


def _cast_shadow(art: Drawing, outline: Sequence[Point], height: float) -> None:
    art.polygon(_SHADOW, _shifted(outline, height, -height))
    for a, b in sides(outline):
        art.polygon(_SHADOW, [a, b, *_shifted([b, a], height, -height)])


def _foliage(art: Drawing, plot: _PieceGround, plants: list[tuple[Point, float]], leaf: Colour) -> None:
    art.coat()
    for (x, y), radius in plants:
        art.disc(_SHADOW, (x + radius * 0.25, y - radius * 0.28), radius)
    plot.random.shuffle(plants)
    art.coat()
    for (x, y), radius in plants:
        green = mix(plot.shade(leaf, 0.16), (112, 128, 52), plot.random.uniform(0, 0.25))
        lobes = plot.lump((x, y), radius * 0.58, 7)
        for colour, size, lift in ((darker(green, 0.42), 0.46, 0.0), (darker(green, 0.14), 0.39, 0.06)):
            art.disc(colour, (x, y), radius * 0.6)
            for lobe in _shifted(lobes, -lift * radius, lift * radius):
                art.disc(colour, lobe, radius * size)
        for colour, reach, size, lift in (
            (green, 0.34, 0.3, 0.14),
            (mix(green, (190, 220, 120), 0.17), 0.2, 0.17, 0.27),
        ):
            for lobe in plot.lump((x - lift * radius, y + lift * radius), radius * reach, 5):
                art.disc(colour, lobe, radius * size)


def _grove(
    art: Drawing, plot: _PieceGround, *, floor: Paint, leaf: Colour, spacing: float, spread: float
) -> None:
    """Plants about `spacing` apart, each reaching about a `spread` of that from its stem."""
    art.grown((34, 50, 30, 150), plot.outline, 0.06)
    art.polygon(floor, plot.outline)
    overhang, spacing = spacing * 0.15, plot.spacing(spacing)
    plants = [
        (at, min(depth + overhang, spacing * (spread + plot.random.uniform(-0.11, 0.11))))
        for at, depth in plot.scatter(spacing, overhang) or [plot.heart()]
    ]
    _foliage(art, plot, plants, leaf)


def _hill(art: Drawing, plot: _PieceGround) -> None:
    art.grown((10, 14, 6, 26), _shifted(plot.outline, 0.14, -0.16), 0.2)
    art.polygon((10, 14, 6, 60), _shifted(plot.outline, 0.14, -0.16))
    foot, top, depth = (100, 106, 64), (140, 138, 90), plot.heart()[1]
    art.coat(plot.outline)
    art.polygon(top, plot.outline)
    # A thick line along the outline leaves a contour inside it, however the outline bends.
    for level in (2, 1, 0):
        colour, width = mix(foot, top, level / 3), depth * 0.5 * (level + 1)
        art.line(mix(colour, (200, 200, 140), 0.42), plot.outline, width + 0.06, closed=True)
        art.line(darker(colour, 0.13), _shifted(plot.outline, 0.04, -0.04), width - 0.02, closed=True)
        art.line(colour, _shifted(plot.outline, 0.1, -0.1), max(0.02, width - 0.2), closed=True)
    art.line(mix(foot, top, 0.25), plot.outline, 0.12, closed=True)
    art.coat(plot.outline)
    for at, _ in plot.scatter(plot.spacing(0.7)):
        tuft = plot.random.choice(((40, 52, 20, 34), (220, 220, 160, 22)))
        art.polygon(tuft, plot.lump(at, plot.random.uniform(0.04, 0.13), 5))


def _ruins(art: Drawing, plot: _PieceGround) -> None:
    floor, stone = (96, 95, 90), (176, 171, 158)
    _cast_shadow(art, plot.outline, 0.1)
    art.coat(plot.outline)
    art.polygon(darker(floor, 0.2), plot.outline)
    size = plot.spacing(1.0)
    for at in plot.grid(size, size):
        if plot.random.random() > 0.07:
            art.polygon(plot.shade(floor, 0.08), plot.slab(at, size * 0.93, size * 0.93))
    for at, _ in plot.scatter(size * 1.9):
        art.polygon(plot.shade((78, 76, 70), 0.06), plot.lump(at, size * plot.random.uniform(0.3, 0.7), 8))
        for chip in plot.lump(at, size * 0.4, 5):
            block = plot.slab(chip, plot.random.uniform(0.12, 0.4), 0.17, plot.random.uniform(0, 180))
            art.polygon((52, 51, 48), _shifted(block, 0.04, -0.05))
            art.polygon(plot.shade((136, 132, 122), 0.2), block)
    walls = list(_standing_walls(plot))
    thickness = min(0.8, plot.heart()[1])
    art.coat(plot.outline)
    for start, end in walls:
        art.bar(_SHADOW, start, end, thickness + 0.12)
        art.bar(_SHADOW, along(start, (1, -1), 0.24), along(end, (1, -1), 0.24), thickness)
    art.coat(plot.outline)
    for start, end in walls:
        art.bar(plot.shade(stone, 0.13), start, end, thickness)


def _standing_walls(plot: _PieceGround) -> Iterator[tuple[Point, Point]]:
    """The blocks of the walls that remain: in runs, with breaches between."""
    edges = list(sides(plot.outline))
    perimeter = sum(math.dist(*edge) for edge in edges)
    period, gone = perimeter / max(2, round(perimeter / 14)), 0.0
    for a, b in edges:
        length, way = math.dist(a, b), heading(a, b)
        count = max(1, round(length / 0.7))
        for n in range(count):
            share = (gone + (n + 0.5) * length / count) / period % 1
            if share < 0.3 or share > 0.74 or 0.5 < share < 0.56:
                yield along(a, way, n * length / count), along(a, way, (n + 1) * length / count)
        gone += length


def _wall(art: Drawing, plot: _PieceGround) -> None:
    _cast_shadow(art, plot.outline, 0.18)
    art.coat(plot.outline)
    art.polygon((84, 80, 72), plot.outline)
    size = plot.spacing(0.5) / 0.5
    for at in plot.grid(0.75 * size, 0.36 * size, 0.5):
        art.polygon(plot.shade((166, 159, 143), 0.17), plot.slab(at, 0.67 * size, 0.29 * size))
    art.line((66, 63, 57), plot.outline, 0.08, closed=True)


def _rocks(art: Drawing, plot: _PieceGround) -> None:
    _cast_shadow(art, plot.outline, 0.26)
    art.coat(plot.outline)
    art.polygon((72, 70, 67), plot.outline)
    for at, _ in plot.scatter(plot.spacing(0.6)):
        art.polygon(plot.shade((98, 95, 90), 0.2), plot.lump(at, plot.random.uniform(0.18, 0.4), 5))
    spacing = plot.spacing(1.6)
    for at, depth in [*sorted(plot.scatter(spacing), key=lambda spot: round(spot[1], 2)), plot.heart()]:
        radius = min(depth * 0.8 + 0.45, spacing * plot.random.uniform(0.6, 0.85))
        foot, grey = plot.lump(at, radius, 7), plot.shade((132, 127, 120), 0.07)
        peak = (at[0] - radius * 0.1, at[1] + radius * 0.12)
        crown = [
            along(peak, heading(peak, p), math.dist(peak, p) * plot.random.uniform(0.35, 0.6)) for p in foot
        ]
        art.polygon((50, 49, 47), _shifted(foot, radius * 0.12, -radius * 0.14))
        for (a, b), (c, d) in zip(sides(foot), sides(crown), strict=True):
            dx, dy = heading(a, b)
            light = (-dy - dx) * 0.707
            art.polygon(
                lighter(grey, light * 0.24) if light > 0 else darker(grey, -light * 0.36), [a, b, d, c]
            )
        art.polygon(lighter(grey, 0.09), crown)


def _building(art: Drawing, plot: _PieceGround) -> None:
    roof, depth = (104, 110, 118), plot.heart()[1]
    _cast_shadow(art, plot.outline, 0.5)
    art.coat(plot.outline)
    art.polygon(darker(roof, 0.16), plot.outline)
    size = plot.spacing(0.9)
    for at in plot.grid(2 * size, size, 0.5):
        art.polygon(plot.shade(roof, 0.05), plot.slab(at, 2 * size - 0.06, size - 0.06))
    for at, _ in plot.scatter(size * 2.6, 1.0):
        fitting = plot.slab(at, plot.random.uniform(0.8, 1.3), 0.8)
        art.polygon(darker(roof, 0.42), _shifted(fitting, 0.12, -0.14))
        art.polygon(lighter(roof, 0.3), fitting)
        if plot.random.random() < 0.5:
            art.disc(darker(roof, 0.4), at, 0.28)
            art.disc(lighter(roof, 0.2), at, 0.09)
        else:
            art.polygon((70, 104, 128), plot.slab(at, 0.6, 0.55))
    parapet = min(0.7, depth * 0.6)
    art.line(darker(roof, 0.38), _shifted(plot.outline, 0.1, -0.12), parapet + 0.08, closed=True)
    art.line((172, 174, 174), plot.outline, parapet, closed=True)


def _wreck(art: Drawing, plot: _PieceGround) -> None:
    steel, (heart, depth) = (70, 66, 63), plot.heart()
    for reach, soot in ((0.55, 30), (0.35, 62), (0.16, 105)):
        art.grown((12, 10, 8, soot), plot.outline, reach)
    art.coat(plot.outline)
    art.polygon(steel, plot.outline)
    art.line((36, 34, 33), plot.outline, depth * 0.7, closed=True)
    art.dashes((58, 55, 52), [*plot.outline, plot.outline[0]], depth * 0.55, 0.13, 0.15)
    for at, _ in plot.scatter(plot.spacing(0.8)):
        stain = plot.random.choice(((112, 68, 42), (44, 41, 40), (88, 84, 80), (92, 60, 42)))
        art.polygon(stain, plot.lump(at, plot.random.uniform(0.12, 0.4), 6))
    size = min(depth, 1.6)
    muzzle = along(heart, turned((1, 0), plot.grain + 32), size * 1.4)
    art.line((26, 25, 25), [heart, muzzle], size * 0.24)
    art.line((104, 98, 92), [heart, muzzle], size * 0.13)
    art.disc((26, 25, 25), heart, size * 0.6)
    art.disc((94, 88, 82), heart, size * 0.53)
    for colour, reach in (((20, 17, 16), 0.44), ((168, 62, 26), 0.23), ((250, 170, 64), 0.1)):
        art.polygon(colour, plot.lump(heart, size * reach, 8))


_ARTISTS: dict[TerrainKind, Callable[[Drawing, _PieceGround], None]] = {
    TerrainKind.WOODS: partial(
        _grove, floor=(38, 54, 35, 235), leaf=(62, 106, 54), spacing=1.65, spread=0.63
    ),
    TerrainKind.RUINS: _ruins,
    TerrainKind.BUSHES: partial(
        _grove, floor=(92, 112, 56, 150), leaf=(104, 140, 66), spacing=0.85, spread=0.48
    ),
    TerrainKind.WALL: _wall,
    TerrainKind.HILL: _hill,
    TerrainKind.ROCKS: _rocks,
    TerrainKind.BUILDING: _building,
    TerrainKind.WRECK: _wreck,
}

OVERHANG = 1.5
"""A piece's leaves and shadow are drawn up to this many inches past its outline."""


@lru_cache(maxsize=256)
def _drawing(kind: TerrainKind, outline: Outline, impassable: bool) -> Drawing:
    art = Drawing()
    _ARTISTS[kind](art, _PieceGround(outline))
    if impassable:
        art.coat()
        art.line((28, 24, 24), outline, 0.11, closed=True)
        art.dashes(_NO_ENTRY, [*outline, outline[0]], 0.06, 0.42, 0.3)
    return art


@lru_cache(maxsize=64)
def _tile(art: Drawing, scale: float, x: int, y: int) -> Stamp | None:
    rect = Rect(x, y, _TILE, _TILE).clip(art.bounds(scale))
    return art.part(scale, rect) if rect else None


def piece_stamps(piece: TerrainPiece, lens: Lens, rect: Rect) -> list[Stamp]:
    """Returns the stamps for the part of a piece of terrain that lies in a rectangle.

    Moving a piece does not draw it again.
    """
    x, y = piece.outline[0]
    outline = tuple((round(px - x, 3), round(py - y, 3)) for px, py in piece.outline)
    art, (left, top) = _drawing(piece.kind, outline, piece.impassable), lens.at((x, y))
    bounds = art.bounds(lens.scale)
    corners = tiles_in(rect.move(-left, -top).clip(bounds).move(-bounds.x, -bounds.y), _TILE)
    tiles = [_tile(art, lens.scale, bounds.x + across, bounds.y + down) for across, down in corners]
    return [move_stamp(tile, (left, top)) for tile in tiles if tile]
