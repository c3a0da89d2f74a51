"""The bare table: the mat, grid, deployment zones, the sides' edges and terrain, in cached tiles."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from msgspec import Struct
from pygame import Rect, Surface

from game.render.core import theme
from game.render.core.camera import Lens
from game.render.core.rects import parts_outside, tiles_in
from game.render.core.stamps import Stamp, blit_stamps
from game.render.core.surfaces import fill_background, opaque_surface
from game.render.core.theme import Colour
from game.render.table.mat import mat_part
from game.render.table.palettes import Palette, palette_of
from game.render.table.terrain import OVERHANG, painting_level, stamps_by_stage
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.table.mats import Photograph
from game.table.polygons import Point
from game.table.terrain import Table, TerrainPiece
from game.table.zones import Area, Edge

TILE = 128
KEPT_TILES = 640
_FRAME: Colour = (44, 38, 33)
_FRAME_WIDTH = 6


class SideTerritory(Struct, frozen=True):
    """A SideTerritory holds a side's table edge and, while the armies deploy, its zone."""

    side: Side
    colour: Colour
    edge: Edge
    zone: Area | None


def territories_of(view: View) -> tuple[SideTerritory, ...]:
    """Returns the territory of each side that has been given a table edge."""
    colours = theme.side_colours(view.armies)
    return tuple(
        SideTerritory(side, colours[side], view.edges[side], None if view.turn else view.zone_of(side))
        for side in Side
        if side in view.edges
    )


class _Patch(Struct, frozen=True, cache_hash=True):
    """Everything that one tile's pixels depend on."""

    corner: tuple[int, int]
    lens: Lens
    table: Area
    claims: tuple[SideTerritory, ...]
    pieces: tuple[tuple[tuple[int, int], TerrainPiece], ...]
    """Each piece comes after its painting level."""
    palette: Palette
    photograph: Photograph | None


class Ground:
    """A Ground paints the table without its models, at one zoom, from cached tiles."""

    def __init__(self, table: Table, claims: tuple[SideTerritory, ...], lens: Lens) -> None:
        self.table, self.claims, self.lens = table, claims, lens
        self.palette = palette_of(table)
        self.bounds = lens.rect(table.area).inflate((2 * lens.px(_FRAME_WIDTH),) * 2)
        self.piece_rects = [_reach(piece, lens) for piece in table.terrain]
        self._levelled = [(painting_level(table, n), piece) for n, piece in enumerate(table.terrain)]
        held = (claim.zone or table.area.strip(claim.edge, 0) for claim in claims)
        self._claim_rects = [lens.rect(area).inflate((lens.px(10),) * 2) for area in held]
        self._patches: dict[tuple[int, int], _Patch] = {}

    @property
    def has_been_drawn(self) -> bool:
        """Returns whether any of its tiles has been asked for."""
        return bool(self._patches)

    def corners(self, rect: Rect) -> list[tuple[int, int]]:
        """Returns the top left corner of each tile that shows in a rectangle."""
        return tiles_in(rect.clip(self.bounds), TILE)

    def tile(self, corner: tuple[int, int]) -> Surface:
        """Returns the tile that has this top left corner, and draws it first if it is not cached."""
        return _tile(self._patch(corner))

    def paint(self, surface: Surface, rect: Rect, origin: tuple[int, int]) -> None:
        """Paints a rectangle of the ground.

        The caller has clipped the surface to `rect`, moved to `origin`.
        """
        if not self.bounds.contains(rect):
            for part in parts_outside(self.bounds, rect):
                fill_background(surface, part.move(origin))
        left, top = origin
        surface.fblits([(self.tile((x, y)), (x + left, y + top)) for x, y in self.corners(rect)])

    def picture(self) -> Surface:
        """Returns a picture of all the ground, without the frame."""
        whole = self.lens.rect(self.table.area)
        picture = opaque_surface(whole.size)
        self.paint(picture, whole, (-whole.x, -whole.y))
        return picture

    def differences(self, other: "Ground") -> list[Rect]:
        """Returns the rectangles in which another ground, with the same lens and size, may look otherwise."""
        if (self.palette, self.table.photograph) != (other.palette, other.table.photograph):
            return [self.bounds]
        changed = []
        for one, two in ((self, other), (other, self)):
            theirs = two._levelled
            pieces = enumerate(zip(one._levelled, one.piece_rects, strict=True))
            changed += [rect for place, (piece, rect) in pieces if theirs[place : place + 1] != [piece]]
            claims = zip(one.claims, one._claim_rects, strict=True)
            changed += [rect for claim, rect in claims if claim not in two.claims]
        return changed

    def _patch(self, corner: tuple[int, int]) -> _Patch:
        if corner not in self._patches:
            rect = Rect(corner, (TILE, TILE))
            pieces = [self._levelled[i] for i in rect.collidelistall(self.piece_rects)]
            claims = tuple(self.claims[i] for i in rect.collidelistall(self._claim_rects))
            self._patches[corner] = _Patch(
                corner, self.lens, self.table.area, claims, tuple(pieces), self.palette, self.table.photograph
            )
        return self._patches[corner]


ground_of = lru_cache(maxsize=32)(Ground)
"""This returns a cached Ground, because seeking goes to and fro between a few as wrecks come and go."""


def area_round_points(points: Sequence[Point]) -> Area:
    """Returns the smallest area that holds some points."""
    xs, ys = zip(*points, strict=True)
    return Area(min(xs), min(ys), max(xs), max(ys))


def _reach(piece: TerrainPiece, lens: Lens) -> Rect:
    return lens.rect(area_round_points(piece.outline)).inflate((2 * round(OVERHANG * lens.scale),) * 2)


@lru_cache(maxsize=KEPT_TILES)
def _tile(patch: _Patch) -> Surface:
    lens, rect = patch.lens, Rect(patch.corner, (TILE, TILE))
    origin = -rect.x, -rect.y
    table = lens.rect(patch.table).move(origin)
    tile = opaque_surface(rect.size)
    if not table.contains(tile.get_rect()):
        fill_background(tile, tile.get_rect())
        _fill(tile, _FRAME, table.inflate((2 * lens.px(_FRAME_WIDTH),) * 2))
    if seen := table.clip(tile.get_rect()):
        tile.set_clip(seen)
        tile.blit(mat_part(patch.palette, patch.photograph, patch.table, table, seen), seen)
        _grid(tile, table, lens, patch.palette.grid)
        for claim in patch.claims:
            if claim.zone:
                colour = theme.darker(claim.colour) if patch.palette.is_pale else claim.colour
                tile.blit(_hatching(claim.side, colour, lens.ui > 1.7), *_cut(lens.rect(claim.zone), rect))
        _paint_terrain(tile, patch, seen)
        tile.set_clip(None)
    for claim in patch.claims:
        _claim_lines(tile, patch, claim)
    return tile


def _paint_terrain(tile: Surface, patch: _Patch, seen: Rect) -> None:
    rect, opacity = Rect(patch.corner, (TILE, TILE)), patch.palette.terrain_opacity
    origin = -rect.x, -rect.y

    def paint(piece: TerrainPiece, stamps: list[Stamp]) -> None:
        tile.set_clip(seen.clip(_reach(piece, patch.lens).move(origin)))
        blit_stamps(tile, stamps, origin)

    bare = tile.copy() if opacity < 1 and patch.pieces else None
    stages, outlines = [], []
    for level, piece in patch.pieces:
        by_stage = stamps_by_stage(piece, patch.lens, rect, patch.palette)
        if bare:
            outlines.append((piece, by_stage.pop()))
        stages += [((level, stage), piece, stamps) for stage, stamps in enumerate(by_stage)]
    for _, piece, stamps in sorted(stages, key=lambda each: each[0]):
        paint(piece, stamps)
    if bare:
        bare.set_alpha(round(255 * (1 - opacity)))
        tile.set_clip(seen)
        tile.blit(bare)
        for piece, stamps in outlines:
            paint(piece, stamps)


def _cut(zone: Rect, tile: Rect) -> tuple[Rect, Rect]:
    part = zone.clip(tile).move(-tile.x, -tile.y)
    return part, part


def _fill(tile: Surface, colour: Colour, rect: Rect, flags: int = 0) -> None:
    if part := rect.clip(tile.get_clip()):
        tile.fill(colour, part, flags)


def _grid(tile: Surface, table: Rect, lens: Lens, strength: int) -> None:
    """A line at every foot and, once there is room, a fainter one at every inch."""
    scale, width = lens.scale, lens.px(1)
    step = 1 if scale >= 12 * lens.ui else 12
    for upright, start, sign in ((True, table.left, 1), (False, table.bottom, -1)):
        low, high = sorted((-start * sign / scale, (TILE - start) * sign / scale))
        for inch in range(max(1, int(low - 1) // step) * step, int(high) + 2, step):
            at, glow = start + sign * round(inch * scale), abs(strength) // 4 if inch % 12 else abs(strength)
            line = Rect(at, 0, width, TILE) if upright else Rect(0, at, TILE, width)
            _fill(
                tile, (glow, glow, glow), line, pygame.BLEND_RGB_ADD if strength > 0 else pygame.BLEND_RGB_SUB
            )


@lru_cache(maxsize=8)
def _hatching(side: Side, colour: Colour, coarse: bool) -> Surface:
    """The defender's zone is striped, and the attacker's crossed."""
    period = 32 if coarse else 16
    tint = 12 if side is Side.ATTACKER else 26
    cell = Surface((period, period), pygame.SRCALPHA)
    for x in range(period):
        for y in range(period):
            slants = (x + y, x - y) if side is Side.ATTACKER else (x + y,)
            off_line = min(abs(slant % period - period // 2) for slant in slants)
            cell.set_at((x, y), (*colour, tint + max(0, 30 - off_line * 288 // period)))
    hatching = Surface((TILE, TILE), pygame.SRCALPHA)
    hatching.fblits([(cell, corner) for corner in tiles_in(hatching.get_rect(), period)])
    return hatching


def _claim_lines(tile: Surface, patch: _Patch, claim: SideTerritory) -> None:
    lens, (left, top) = patch.lens, patch.corner
    (out_x, out_y), width = claim.edge.outward, lens.px(4)

    def line(area: Area, edge: Edge, thickness: int) -> Rect:
        rect = lens.rect(area.strip(edge, 0)).move(-left, -top)
        return rect.inflate(thickness * abs(out_x), thickness * abs(out_y))

    # Mostly on the frame, so that it hides no ground.
    outside = width // 2 - 1
    _fill(tile, claim.colour, line(patch.table, claim.edge, width).move(out_x * outside, -out_y * outside))
    if claim.zone and claim.zone != patch.table:
        front, dash, period = line(claim.zone, claim.edge.opposite, lens.px(1.6)), lens.px(8), lens.px(13)
        # A dark line under the dashes sets them off from ground of any colour.
        under = line(claim.zone, claim.edge.opposite, lens.px(1.6) + 2 * lens.px(1))
        _fill(tile, (120, 120, 120), under, pygame.BLEND_RGB_MULT)
        for at in range(-((top if out_x else left) % period), TILE, period):
            stripe = Rect(0, at, TILE, dash) if out_x else Rect(at, 0, dash, TILE)
            _fill(tile, claim.colour, stripe.clip(front))
