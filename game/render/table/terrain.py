"""What each kind of terrain looks like, on any outline. The light comes from the north-west."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache

from pygame import Rect

from game.render.core.camera import Lens
from game.render.core.line_art import Drawing, Paint
from game.render.core.rects import tiles_in
from game.render.core.stamps import Stamp, move_stamp
from game.render.core.theme import Colour, darker, lighter, mix
from game.render.table import fortifications, roads_and_rivers
from game.render.table.palettes import GRASS, Palette
from game.render.table.piece_ground import SHADOW, PieceGround, cast_shadow, offset_points
from game.table.paving import paving_over
from game.table.polygons import (
    Outline,
    Point,
    along,
    heading,
    sides,
    turned,
)
from game.table.terrain import Table, TerrainKind, TerrainLayer, TerrainPiece

_NO_ENTRY: Colour = (196, 104, 84)
_TRACED: Colour = (232, 228, 208)
_TILE = 256


def _foliage(art: Drawing, plot: PieceGround, plants: list[tuple[Point, float]], leaf: Colour) -> None:
    art.coat()
    for (x, y), radius in plants:
        art.disc(SHADOW, (x + radius * 0.25, y - radius * 0.28), radius)
    plot.random.shuffle(plants)
    art.coat()
    for (x, y), radius in plants:
        green = mix(plot.shade(leaf, 0.16), plot.palette.odd_leaf, plot.random.uniform(0, 0.25))
        lobes = plot.lump((x, y), radius * 0.58, 7)
        for colour, size, lift in ((darker(green, 0.42), 0.46, 0.0), (darker(green, 0.14), 0.39, 0.06)):
            art.disc(colour, (x, y), radius * 0.6)
            for lobe in offset_points(lobes, -lift * radius, lift * radius):
                art.disc(colour, lobe, radius * size)
        crown, top = (mix(green, plot.palette.sunlit_leaf, share) for share in plot.palette.sunlit_shares)
        for colour, reach, size, lift in (
            (crown, 0.34, 0.3, 0.14),
            (top, 0.2, 0.17, 0.27),
        ):
            centre = x - lift * radius, y + lift * radius
            for lobe in (centre, *plot.lump(centre, radius * reach, 5)):
                art.disc(colour, lobe, radius * size)


def _grove(
    art: Drawing, plot: PieceGround, *, floor: Paint, leaf: Colour, spacing: float, spread: float
) -> None:
    """Plants about `spacing` apart, each reaching about a `spread` of that from its stem."""
    art.grown((*plot.palette.stain, 110), plot.outline, 0.06)
    art.polygon(floor, plot.outline)
    overhang, spacing = spacing * 0.15, plot.spacing(spacing)
    plants = [
        (at, min(depth + overhang, spacing * (spread + plot.random.uniform(-0.11, 0.11))))
        for at, depth in plot.scatter(spacing, overhang) or [plot.heart()]
    ]
    _foliage(art, plot, plants, leaf)


def _woods(art: Drawing, plot: PieceGround) -> None:
    _grove(
        art, plot, floor=(*plot.palette.woods_floor, 235), leaf=plot.palette.tree, spacing=1.65, spread=0.63
    )


def _bushes(art: Drawing, plot: PieceGround) -> None:
    _grove(
        art, plot, floor=(*plot.palette.bushes_floor, 150), leaf=plot.palette.bush, spacing=0.85, spread=0.48
    )


def _hill(art: Drawing, plot: PieceGround) -> None:
    art.grown((*plot.palette.stain, 30), offset_points(plot.outline, 0.14, -0.16), 0.2)
    art.polygon((*plot.palette.stain, 70), offset_points(plot.outline, 0.14, -0.16))
    (foot, top), depth = plot.palette.hill, plot.heart()[1]
    art.coat(plot.outline)
    art.polygon(top, plot.outline)
    # A thick line along the outline leaves a contour inside it, however the outline bends.
    for level in (2, 1, 0):
        colour, width = mix(foot, top, level / 3), depth * 0.5 * (level + 1)
        art.line(mix(colour, plot.palette.hill_light, 0.42), plot.outline, width + 0.06, closed=True)
        art.line(darker(colour, 0.13), offset_points(plot.outline, 0.04, -0.04), width - 0.02, closed=True)
        art.line(colour, offset_points(plot.outline, 0.1, -0.1), max(0.02, width - 0.2), closed=True)
    art.line(mix(foot, top, 0.25), plot.outline, 0.12, closed=True)
    art.coat(plot.outline)
    for at, _ in plot.scatter(plot.spacing(0.7)):
        tuft = plot.random.choice(((*plot.palette.stain, 26), (*plot.palette.hill_light, 26)))
        art.polygon(tuft, plot.lump(at, plot.random.uniform(0.04, 0.13), 5))


def _ruins(art: Drawing, plot: PieceGround) -> None:
    floor, stone = plot.palette.floor, plot.palette.stone
    cast_shadow(art, plot.outline, 0.1)
    art.coat(plot.outline)
    art.polygon(darker(floor, 0.2), plot.outline)
    size = plot.spacing(1.0)
    for at in plot.grid(size, size):
        if plot.random.random() > 0.07:
            art.polygon(plot.shade(floor, 0.08), plot.slab(at, size * 0.93, size * 0.93))
    for at, _ in plot.scatter(size * 1.9):
        art.polygon(
            plot.shade(darker(floor, 0.2), 0.06), plot.lump(at, size * plot.random.uniform(0.3, 0.7), 8)
        )
        for chip in plot.lump(at, size * 0.4, 5):
            block = plot.slab(chip, plot.random.uniform(0.12, 0.4), 0.17, plot.random.uniform(0, 180))
            art.polygon(darker(floor, 0.46), offset_points(block, 0.04, -0.05))
            art.polygon(plot.shade(darker(stone, 0.23), 0.2), block)
    walls = list(_standing_walls(plot))
    thickness = min(0.8, plot.heart()[1])
    art.coat(plot.outline)
    for start, end in walls:
        art.bar(SHADOW, start, end, thickness + 0.12)
        art.bar(SHADOW, along(start, (1, -1), 0.24), along(end, (1, -1), 0.24), thickness)
    art.coat(plot.outline)
    for start, end in walls:
        art.bar(plot.shade(stone, 0.13), start, end, thickness)


def _standing_walls(plot: PieceGround) -> Iterator[tuple[Point, Point]]:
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


def _wall(art: Drawing, plot: PieceGround) -> None:
    cast_shadow(art, plot.outline, 0.18)
    art.coat(plot.outline)
    art.polygon(darker(plot.palette.stone, 0.53), plot.outline)
    size = plot.spacing(0.5) / 0.5
    for at in plot.grid(0.75 * size, 0.36 * size, 0.5):
        art.polygon(
            plot.shade(darker(plot.palette.stone, 0.07), 0.17), plot.slab(at, 0.67 * size, 0.29 * size)
        )
    art.line(darker(plot.palette.stone, 0.63), plot.outline, 0.08, closed=True)


def _rocks(art: Drawing, plot: PieceGround) -> None:
    rock = plot.palette.rock
    cast_shadow(art, plot.outline, 0.26)
    art.coat(plot.outline)
    art.polygon(darker(rock, 0.45), plot.outline)
    for at, _ in plot.scatter(plot.spacing(0.6)):
        art.polygon(plot.shade(darker(rock, 0.25), 0.2), plot.lump(at, plot.random.uniform(0.18, 0.4), 5))
    spacing = plot.spacing(1.6)
    for at, depth in [*sorted(plot.scatter(spacing), key=lambda spot: round(spot[1], 2)), plot.heart()]:
        radius = min(depth * 0.8 + 0.45, spacing * plot.random.uniform(0.6, 0.85))
        foot, grey = plot.lump(at, radius, 7), plot.shade(rock, 0.07)
        peak = (at[0] - radius * 0.1, at[1] + radius * 0.12)
        crown = [
            along(peak, heading(peak, p), math.dist(peak, p) * plot.random.uniform(0.35, 0.6)) for p in foot
        ]
        art.polygon(darker(rock, 0.62), offset_points(foot, radius * 0.12, -radius * 0.14))
        for (a, b), (c, d) in zip(sides(foot), sides(crown), strict=True):
            dx, dy = heading(a, b)
            light = (-dy - dx) * 0.707
            art.polygon(
                lighter(grey, light * 0.24) if light > 0 else darker(grey, -light * 0.36), [a, b, d, c]
            )
        art.polygon(mix(grey, plot.palette.rock_top, 0.8), crown)


def _building(art: Drawing, plot: PieceGround) -> None:
    roof, depth = plot.palette.roof, plot.heart()[1]
    cast_shadow(art, plot.outline, 0.5)
    art.coat(plot.outline)
    art.polygon(darker(roof, 0.16), plot.outline)
    size = plot.spacing(0.9)
    for at in plot.grid(2 * size, size, 0.5):
        art.polygon(plot.shade(roof, 0.05), plot.slab(at, 2 * size - 0.06, size - 0.06))
    for at, _ in plot.scatter(size * 2.6, 1.0):
        fitting = plot.slab(at, plot.random.uniform(0.8, 1.3), 0.8)
        art.polygon(darker(roof, 0.42), offset_points(fitting, 0.12, -0.14))
        art.polygon(lighter(roof, 0.3), fitting)
        if plot.random.random() < 0.5:
            art.disc(darker(roof, 0.4), at, 0.28)
            art.disc(lighter(roof, 0.2), at, 0.09)
        else:
            art.polygon((70, 104, 128), plot.slab(at, 0.6, 0.55))
    parapet = min(0.7, depth * 0.6)
    art.line(darker(roof, 0.38), offset_points(plot.outline, 0.1, -0.12), parapet + 0.08, closed=True)
    art.line(lighter(plot.palette.concrete), plot.outline, parapet, closed=True)


def _wreck(art: Drawing, plot: PieceGround) -> None:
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


_ARTISTS: dict[TerrainKind, Callable[[Drawing, PieceGround], None]] = {
    TerrainKind.WOODS: _woods,
    TerrainKind.RUINS: _ruins,
    TerrainKind.BUSHES: _bushes,
    TerrainKind.WALL: _wall,
    TerrainKind.HILL: _hill,
    TerrainKind.ROCKS: _rocks,
    TerrainKind.BUILDING: _building,
    TerrainKind.WRECK: _wreck,
    TerrainKind.BRIDGE: roads_and_rivers.bridge,
    TerrainKind.MARSH: roads_and_rivers.marsh,
    TerrainKind.CRATER: fortifications.crater,
    TerrainKind.WIRE: fortifications.wire,
    TerrainKind.TANK_TRAPS: fortifications.tank_traps,
    TerrainKind.BUNKER: fortifications.bunker,
}
_STAGES: dict[TerrainKind, tuple[Callable[[Drawing, PieceGround], None], ...]] = {
    **{kind: (artist,) for kind, artist in _ARTISTS.items()},
    TerrainKind.RIVER: (roads_and_rivers.banks, roads_and_rivers.shallows, roads_and_rivers.current),
    TerrainKind.ROAD: (roads_and_rivers.verges, roads_and_rivers.roadway, roads_and_rivers.ruts),
    TerrainKind.TRENCH: (fortifications.parapets, fortifications.trench_floor, fortifications.duckboards),
}
"""Pieces of one kind are painted together a stage at a time, so that their junctions merge."""
_LOW_KINDS = (TerrainKind.HILL, TerrainKind.MARSH, TerrainKind.RIVER, TerrainKind.TRENCH)
"""These lie under all other ground, and the first is the lowest."""

OVERHANG = 1.5
"""A piece's leaves and shadow are drawn up to this many inches past its outline."""


def painting_level(table: Table, number: int) -> tuple[int, int]:
    """Returns how high the piece of this number lies. A higher piece is painted over a lower one."""
    piece = table.terrain[number]
    if piece.traits.layer is TerrainLayer.PAVING:
        return 1, piece.kind is TerrainKind.BRIDGE
    if piece.traits.layer is TerrainLayer.OBSTACLE and not paving_over(table, number):
        return 2, 0
    return 0, _LOW_KINDS.index(piece.kind) if piece.kind in _LOW_KINDS else len(_LOW_KINDS)


@lru_cache(maxsize=256)
def _drawings(
    kind: TerrainKind, outline: Outline, impassable: bool, path: Outline, width: float, palette: Palette
) -> list[Drawing]:
    plot, stages = PieceGround(outline, path, width, palette), []
    for artist in _STAGES[kind]:
        stages.append(art := Drawing())
        artist(art, plot)
    if palette.terrain_opacity < 1:
        stages.append(art := Drawing())
        art.line((20, 20, 20, 170), outline, 0.2, closed=True)
        art.line(_TRACED, outline, 0.08, closed=True)
    if impassable:
        art.coat()
        art.line((28, 24, 24), outline, 0.11, closed=True)
        art.dashes(_NO_ENTRY, [*outline, outline[0]], 0.06, 0.42, 0.3)
    return stages


_bounds = lru_cache(maxsize=256)(Drawing.bounds)


@lru_cache(maxsize=128)
def _tile(art: Drawing, scale: float, x: int, y: int) -> Stamp | None:
    rect = Rect(x, y, _TILE, _TILE).clip(_bounds(art, scale))
    return art.inked_part(scale, rect) if rect else None


@lru_cache(maxsize=32)
def _drawings_of(piece: TerrainPiece, palette: Palette) -> list[Drawing]:
    """Returns a piece's drawings, about its first corner, so that pieces of one shape share them."""
    x, y = piece.outline[0]
    outline, path = (
        tuple((round(px - x, 3), round(py - y, 3)) for px, py in points)
        for points in (piece.outline, piece.path)
    )
    return _drawings(piece.kind, outline, piece.impassable, path, piece.width, palette)


def piece_stamps(piece: TerrainPiece, lens: Lens, rect: Rect, palette: Palette = GRASS) -> list[Stamp]:
    """Returns the stamps for the part of a piece of terrain that lies in a rectangle.

    Moving a piece does not draw it again.
    """
    return [stamp for stage in stamps_by_stage(piece, lens, rect, palette) for stamp in stage]


def stamps_by_stage(piece: TerrainPiece, lens: Lens, rect: Rect, palette: Palette) -> list[list[Stamp]]:
    """Returns the same stamps as `piece_stamps`, with a list for each stage of the painting.

    If the palette's terrain is not opaque, the last stage is the piece's outline.
    """
    (left, top), stages = lens.at(piece.outline[0]), []
    for art in _drawings_of(piece, palette):
        bounds = _bounds(art, lens.scale)
        corners = tiles_in(rect.move(-left, -top).clip(bounds).move(-bounds.x, -bounds.y), _TILE)
        tiles = [_tile(art, lens.scale, bounds.x + across, bounds.y + down) for across, down in corners]
        stages.append([move_stamp(tile, (left, top)) for tile in tiles if tile])
    return stages
