"""Where a new bridge goes: on a river, in line with the road if one crosses there."""

import math
from collections.abc import Iterator
from itertools import pairwise

from game.table.polygons import (
    Point,
    along,
    bearing,
    contains,
    crossings,
    heading,
    nearest_on_segment,
)
from game.table.terrain import Table, TerrainKind, TerrainPiece
from game.ui.editors.table.draft import TableDraft
from game.ui.editors.table.frames import PieceFrame

_ON_EACH_BANK = 1.75
_PULL = 3.0
"""A bridge that is put down within this many inches of a crossing goes to it."""


def placed(plan: TableDraft, piece: TerrainPiece, at: Point, anywhere: bool = False) -> TableDraft:
    """Return the draft with a new piece at a point. A bridge goes to a river near it, or `anywhere`."""
    added = plan.adding(piece, at)
    site = _bridge_site(plan.table, piece, at, anywhere) if piece.kind is TerrainKind.BRIDGE else None
    return added.framed(site) if site else added


def _bridge_site(table: Table, bridge: TerrainPiece, near: Point, anywhere: bool) -> PieceFrame | None:
    """Return the frame for a bridge, or None if no river wants one."""
    usual = PieceFrame.of(bridge.outline, 0)
    bridges = [piece.outline for piece in table.terrain if piece.kind is TerrainKind.BRIDGE]
    for sites in (_road_crossings(table, usual.width), _river_crossings(table, near, usual.width)):
        free = [
            site
            for site in sites
            if (anywhere or math.dist(site.centre, near) <= _PULL)
            and not any(contains(outline, site.centre) for outline in bridges)
        ]
        if free:
            return min(free, key=lambda site: math.dist(site.centre, near))
    return None


def _legs(table: Table, kind: TerrainKind) -> Iterator[tuple[TerrainPiece, Point, Point]]:
    return ((piece, a, b) for piece in table.terrain if piece.kind is kind for a, b in pairwise(piece.path))


def _road_crossings(table: Table, width: float) -> Iterator[PieceFrame]:
    for road, start, end in _legs(table, TerrainKind.ROAD):
        for river, a, b in _legs(table, TerrainKind.RIVER):
            way, breadth = heading(start, end), max(width, road.width + 1)
            for gone in crossings(start, end, (a, b))[:1]:
                # A skew bridge must be longer for all four of its corners to reach the banks.
                skew = math.radians(min(50.0, abs((bearing(way) - bearing(heading(a, b))) % 180 - 90)))
                span = river.width / math.cos(skew) + breadth * math.tan(skew)
                yield _frame(along(start, way, gone), span, breadth, bearing(way))


def _river_crossings(table: Table, near: Point, width: float) -> Iterator[PieceFrame]:
    for river, a, b in _legs(table, TerrainKind.RIVER):
        yield _frame(nearest_on_segment(near, a, b), river.width, width, bearing(heading(a, b)) + 90)


def _frame(centre: Point, span: float, width: float, turn: float) -> PieceFrame:
    length = math.ceil(max(span + 2 * _ON_EACH_BANK, width + 1))
    return PieceFrame(centre, length, width, round(turn) % 180)
