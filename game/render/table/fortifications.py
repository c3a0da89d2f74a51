"""What craters, wire, tank traps, bunkers and trenches look like."""

import math
from itertools import pairwise

from game.render.core.line_art import Drawing
from game.render.core.theme import Colour, darker, lighter
from game.render.table.piece_ground import SHADOW, PieceGround, cast_shadow, offset_points
from game.table.polygons import Point, along, anticlockwise, heading, middle, sides, turned

_TIMBER: Colour = (128, 100, 66)


def _lit(colour: Colour, a: Point, b: Point, strength: float) -> Colour:
    """Shades a slope that falls to the right of the line from `a` to `b`."""
    dx, dy = heading(a, b)
    light = (-dy - dx) * 0.707 * strength
    return lighter(colour, light * 0.6) if light > 0 else darker(colour, -light)


def _shrunk(outline: list[Point], centre: Point, share: float) -> list[Point]:
    return [along(centre, heading(centre, p), math.dist(centre, p) * share) for p in outline]


def _slopes(art: Drawing, colour: Colour, foot: list[Point], top: list[Point], strength: float) -> None:
    """Fills the faces between two anticlockwise rings. A negative strength makes them a hollow."""
    for (a, b), (c, d) in zip(sides(foot), sides(top), strict=True):
        art.polygon(_lit(colour, a, b, strength), [a, b, d, c])


def crater(art: Drawing, plot: PieceGround) -> None:
    (heart, depth), edge, earth = plot.heart(), list(anticlockwise(plot.outline)), plot.palette.earth
    art.grown((24, 18, 12, 50), edge, 0.25)
    for corner in edge:
        way = turned(heading(heart, corner), plot.random.uniform(-12, 12))
        tip, across = along(corner, way, plot.random.uniform(0.35, 0.95)), (way[1], -way[0])
        art.polygon((24, 18, 12, 50), [along(corner, across, 0.3), tip, along(corner, across, -0.3)])
    # Extra corners round the light off, however few the outline has.
    ring = [along(a, heading(a, b), math.dist(a, b) * n / 2) for a, b in sides(edge) for n in (0, 1)]
    rim, bowl = _shrunk(ring, heart, 0.78), _shrunk(ring, heart, 0.4)
    art.coat(edge)
    art.polygon(earth, edge)
    _slopes(art, earth, ring, rim, 0.28)
    _slopes(art, darker(earth, 0.28), rim, bowl, -0.45)
    art.line(lighter(earth, 0.14), rim, min(0.12, depth / 8), closed=True)
    for step, share in enumerate((0.44, 0.34, 0.22)):
        art.polygon(darker(earth, 0.42 + 0.08 * step), _shrunk(ring, heart, share))
    art.coat()
    for at, _ in plot.scatter(plot.spacing(0.5), -0.4):
        clod = plot.lump(at, plot.random.uniform(0.03, 0.11), 5)
        art.polygon((20, 15, 10, 110), offset_points(clod, 0.03, -0.03))
        art.polygon((*plot.shade(earth, 0.3), 200), clod)


def wire(art: Drawing, plot: PieceGround) -> None:
    """Coils on crossed stakes, in as many rows as the piece is wide."""
    art.polygon((*plot.palette.stain, 60), plot.outline)
    rows = min(6, max(1, round(plot.width / 1.1)))
    radius, coils = min(0.8, plot.width / rows * 0.46), []
    lanes = [(row + 0.5) * plot.width / rows - plot.width / 2 for row in range(rows)]
    for lane in lanes:
        for at, way in plot.stations(0.36, lane):
            if plot.holds(at):
                lean, size = (
                    turned(way, plot.random.uniform(-22, 22)),
                    radius * plot.random.uniform(0.85, 1.05),
                )
                loop = (turned((1.0, 0.0), 36 * n) for n in range(11))
                coils.append(
                    [along(along(at, lean, x * 0.24), (lean[1], -lean[0]), y * size) for x, y in loop]
                )
    art.coat()
    for lane in lanes:
        for at, way in plot.stations(1.9, lane):
            for slant in (-58, 58) if plot.holds(at) else ():
                ends = [along(at, turned(way, slant), side * radius * 1.4) for side in (-1, 1)]
                art.line(SHADOW, offset_points(ends, 0.07, -0.08), 0.12)
                art.line(_TIMBER, ends, 0.12)
    for paint, shift in ((SHADOW, 0.05), (plot.palette.wire, 0.0)):
        art.coat()
        for coil in coils:
            for a, b in pairwise(offset_points(coil, shift, -shift)):
                art.bar(paint, a, b, 0.028)
    for coil in coils:
        barb = plot.random.choice(coil)
        art.bar(plot.palette.wire, along(barb, (1, 1), -0.05), along(barb, (1, 1), 0.05), 0.025)


def tank_traps(art: Drawing, plot: PieceGround) -> None:
    """Concrete teeth stand in staggered rows."""
    art.grown((*plot.palette.stain, 55), plot.outline, 0.05)
    pitch = min(plot.spacing(1.0), max(0.4, plot.width))
    rows = max(1, round(plot.width / pitch))
    teeth = []
    for row in range(rows):
        for at, way in plot.stations(pitch * 1.1, (row + 0.5) * plot.width / rows - plot.width / 2):
            at = along(at, way, pitch * 0.25 * (1 if row % 2 else -1) * (rows > 1))
            if plot.holds(at):
                askew = plot.random.uniform(-9, 9)
                teeth.append(
                    (at, [along(at, turned(way, 45 + 90 * n + askew), pitch * 0.48) for n in range(4)])
                )
    art.coat()
    for at, foot in teeth:
        art.polygon(SHADOW, foot)
        for a, b in sides(foot):
            art.polygon(SHADOW, [a, b, along(at, (1, -1), pitch * 0.6)])
    art.coat()
    for at, foot in teeth:
        grey, top = plot.shade(plot.palette.concrete, 0.06), _shrunk(foot, at, 0.3)
        _slopes(art, grey, foot, top, 0.55)
        art.polygon(lighter(grey, 0.25), top)


def bunker(art: Drawing, plot: PieceGround) -> None:
    """A concrete blockhouse has sloping walls, a firing slit in each, and a hatch in the roof."""
    (heart, depth), foot = plot.heart(), list(anticlockwise(plot.outline))
    if plot.depth(centre := middle(foot)) > depth * 0.8:
        heart = centre
    art.grown((*plot.palette.earth, 150), foot, 0.25)
    art.coat()
    cast_shadow(art, foot, 0.36)
    roof = _shrunk(foot, heart, 0.74)
    art.coat(foot)
    art.polygon(plot.palette.concrete, foot)
    _slopes(art, darker(plot.palette.concrete, 0.14), foot, roof, 0.42)
    art.polygon(plot.palette.concrete, roof)
    for a, b in sides(_shrunk(foot, heart, 0.87)):
        if (length := math.dist(a, b)) > 0.8:
            start, end = (along(a, heading(a, b), length * share) for share in (0.25, 0.75))
            art.bar((22, 22, 22), start, end, min(0.22, depth / 8))
    art.coat(roof)
    for at, _ in plot.scatter(plot.spacing(1.1)):
        paint = plot.random.choice(((*plot.palette.ground[0], 60), (60, 56, 48, 36), (255, 255, 245, 22)))
        art.polygon(paint, plot.lump(at, plot.random.uniform(0.25, 0.65), 8))
    art.coat(foot)
    art.line(lighter(plot.palette.concrete, 0.25), roof, 0.07, closed=True)
    size = min(0.55, depth * 0.3)
    art.disc(SHADOW, along(heart, (1, -1), size * 0.18), size)
    for colour, share in (((58, 62, 60), 1.0), ((104, 112, 106), 0.82)):
        art.disc(colour, heart, size * share)
    art.polygon((48, 50, 50), plot.slab(heart, size * 0.8, size * 0.16))


def parapets(art: Drawing, plot: PieceGround) -> None:
    art.grown((*plot.palette.earth, 110), plot.outline, 0.55)
    art.coat()
    art.grown(darker(plot.palette.earth, 0.2), plot.outline, 0.34)
    for side in (-1, 1):
        for at, way in plot.stations(0.56, side * (plot.width / 2 + 0.16)):
            if plot.is_by_edge(at):
                ends = [
                    along(at, turned(way, plot.random.uniform(-10, 10)), reach) for reach in (-0.13, 0.13)
                ]
                art.line(darker(plot.palette.sandbag, 0.55), offset_points(ends, 0.03, -0.04), 0.33)
                art.line(plot.shade(plot.palette.sandbag, 0.14), ends, 0.28)


def trench_floor(art: Drawing, plot: PieceGround) -> None:
    art.coat(plot.outline)
    art.polygon(darker(plot.palette.earth, 0.6), plot.outline)


def duckboards(art: Drawing, plot: PieceGround) -> None:
    art.coat(plot.outline)
    art.line(darker(plot.palette.earth, 0.4), offset_points(plot.spine, 0.12, -0.14), plot.width * 0.72)
    for at, (dx, dy) in plot.stations(0.3):
        start, end = (along(at, (dy, -dx), side * min(0.6, plot.width * 0.24)) for side in (-1, 1))
        art.bar(plot.shade(darker(_TIMBER, 0.12), 0.16), start, end, 0.21)
