"""What is left of each piece of terrain where roads and bridges lie over it."""

import math
from functools import lru_cache

from msgspec.structs import replace

from game.table.polygons import Outline, clipped, convex_parts, dot, normals, separation, signed_area
from game.table.shapes import TOUCH
from game.table.terrain import Mover, Table, TerrainLayer, TerrainMovement, TerrainPiece


@lru_cache(maxsize=1024)
def whole_parts(piece: TerrainPiece) -> tuple[Outline, ...]:
    """Returns convex parts that make up the whole of a piece."""
    return tuple(convex_parts(piece.outline, compact=bool(piece.path)))


def paving_over(table: Table, number: int) -> tuple[TerrainPiece, ...]:
    """Returns the roads and bridges that lie over the piece of this number."""
    piece = table.terrain[number]
    if piece.traits.layer is TerrainLayer.PAVING:
        return ()
    met = [n for n in _paving(table) if _pieces_meet(piece, table.terrain[n])]
    if piece.traits.layer is TerrainLayer.OBSTACLE and all(n < number for n in met):
        return ()
    return tuple(table.terrain[n] for n in met)


@lru_cache(maxsize=1024)
def bare_parts(piece: TerrainPiece, paving: tuple[TerrainPiece, ...]) -> tuple[Outline, ...]:
    """Returns convex parts that make up what this paving leaves of a piece."""
    parts = whole_parts(piece)
    for slab in (slab for over in paving for slab in whole_parts(over)):
        parts = tuple(left for part in parts for left in _without(part, slab))
    return parts


@lru_cache(maxsize=16)
def with_fords_closed(table: Table, mover: Mover) -> Table | None:
    """Returns the table with its difficult ground made impassable wherever a road or bridge crosses it.

    A route on that table keeps to the bridges. It returns None if no such ground is crossed.
    """
    terrain = tuple(
        replace(piece, traits=replace(piece.traits, impassable_for=(mover,)))
        if piece.traits.movement_for(mover) is TerrainMovement.DIFFICULT and paving_over(table, number)
        else piece
        for number, piece in enumerate(table.terrain)
    )
    return None if terrain == table.terrain else replace(table, terrain=terrain)


@lru_cache(maxsize=8)
def _paving(table: Table) -> list[int]:
    return [n for n, piece in enumerate(table.terrain) if piece.traits.layer is TerrainLayer.PAVING]


@lru_cache(maxsize=4096)
def _box(outline: Outline) -> tuple[float, float, float, float]:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _boxes_meet(one: Outline, other: Outline) -> bool:
    a, b = _box(one), _box(other)
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _parts_meet(one: Outline, other: Outline) -> bool:
    return _boxes_meet(one, other) and separation(one, other)[0] < -TOUCH


@lru_cache(maxsize=4096)
def _pieces_meet(one: TerrainPiece, other: TerrainPiece) -> bool:
    return _boxes_meet(one.outline, other.outline) and any(
        _parts_meet(a, b) for a in whole_parts(one) for b in whole_parts(other)
    )


def _without(part: Outline, slab: Outline) -> list[Outline]:
    """Takes one convex outline from another, by slicing off what lies beyond each of the slab's sides."""
    if not _parts_meet(part, slab):
        return [part]
    slices = []
    for corner, (x, y) in zip(slab, normals(slab), strict=True):
        line = dot(corner, (x, y))
        beyond, part = clipped(part, (x, y), line), clipped(part, (-x, -y), -line)
        beyond = tuple(point for n, point in enumerate(beyond) if math.dist(point, beyond[n - 1]) > 1e-6)
        # Rounding leaves hairs along the seams between slabs, which would bar a bridge.
        if len(beyond) > 2 and signed_area(beyond) > TOUCH * max(math.dist(beyond[0], p) for p in beyond):
            slices.append(beyond)
    return slices
