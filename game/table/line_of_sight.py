"""Who can see whom, past terrain and other models."""

import math
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from game.table.polygons import Point, along, dot, heading, stretches_inside
from game.table.shapes import Footprint, centre_of, edge_towards, is_within
from game.table.spatial_index import Disc, SpatialIndex
from game.table.terrain import TerrainPiece, TerrainSight

_INSET = 1e-3
"""Lines end this far inside a base, so that whatever merely touches the base does not block them."""
_SLICES = 8
_SCREENS_KEPT = 4


class SightBlocker(NamedTuple):
    """A SightBlocker is a unit that may stand in the way of a line of sight."""

    unit: str
    footprints: tuple[Footprint, ...]
    low: bool
    """Infantry are low: a model on a hill sees over them, but no other sees through their gaps."""


class Sightline(NamedTuple):
    """A Sightline runs from one base to another, and says what blocks it, if anything does."""

    start: Point
    end: Point
    blocked_by: TerrainPiece | str | None = None
    """This is a piece of terrain or a unit's id, or None if the line is clear."""


class _Screen(NamedTuple):
    """A _Screen is a line right across something that has blocked sight: some terrain, or else a hull."""

    left: Point
    right: Point
    piece: TerrainPiece | None

    def hides(self, viewer: Footprint, target: Footprint) -> bool:
        """Returns True only if it crosses every line from one base to the other."""
        (ax, ay), (bx, by), x, y = self.left, self.right, viewer.x, viewer.y
        dx, dy, reach = target.x - x, target.y - y, max(viewer.base.reach, target.base.reach) + _INSET
        wide = reach * math.hypot(dx, dy)
        if dx * (ay - y) - dy * (ax - x) < wide or dx * (by - y) - dy * (bx - x) > -wide:
            return False
        across_x, across_y, length = bx - ax, by - ay, math.hypot(bx - ax, by - ay)
        before = across_y * (x - ax) - across_x * (y - ay)
        beyond = across_x * (target.y - ay) - across_y * (target.x - ax)
        return before > viewer.base.reach * length and beyond > target.base.reach * length


class SightChecker:
    """A SightChecker finds lines of sight past one set of blockers, and remembers its answers.

    The blockers must stand in the index as given.
    """

    def __init__(
        self, index: SpatialIndex, blockers: tuple[SightBlocker, ...], dense_depth: float, gap: float
    ) -> None:
        self._index, self._dense_depth = index, dense_depth
        self._gap = gap
        self._blockers = [(blocker, *_disc_over(blocker.footprints)) for blocker in blockers]
        self._screens: deque[_Screen] = deque(maxlen=_SCREENS_KEPT)
        self._lines: dict[tuple[Footprint, Footprint], Sightline] = {}
        self._shares: dict[tuple[Footprint, Footprint], float] = {}

    def line(self, viewer: Footprint, target: Footprint) -> Sightline:
        """Returns a clear line to the target's nearest point or to either flank.

        If none is clear, it returns the line to the nearest point, with what blocks it.
        """
        known = self._lines.get((viewer, target))
        if known is None:
            lines = self._lines_to(viewer, target, _points_of(target, viewer.point))
            known = next(lines)
            if known.blocked_by is not None and not self._is_screened(viewer, target):
                self._note_screen(known)
                known = next((line for line in lines if line.blocked_by is None), known)
            self._lines[viewer, target] = known
        return known

    def sees(self, viewer: Footprint, target: Footprint) -> bool:
        """Returns whether `line` is clear. It is quick for a squad that is all behind the same thing."""
        return not self._is_screened(viewer, target) and self.line(viewer, target).blocked_by is None

    def _is_screened(self, viewer: Footprint, target: Footprint) -> bool:
        for screen in self._screens:
            if screen.hides(viewer, target) and screen.piece not in self._underfoot(viewer, target):
                return True
        return False

    def _note_screen(self, line: Sightline) -> None:
        start, end, by = line
        if isinstance(by, TerrainPiece):
            outlines = self._index.parts_across(start, end, by)
        else:
            hulls = (f for b, *_ in self._blockers if b.unit == by and not b.low for f in b.footprints)
            outlines = [hull.corners for hull in hulls if not hull.base.is_round]
        leftwards = start[1] - end[1], end[0] - start[0]
        for outline in outlines:
            corners = sorted(outline, key=lambda corner: dot(corner, leftwards))
            screen = _Screen(corners[-1], corners[0], by if isinstance(by, TerrainPiece) else None)
            if screen not in self._screens:
                self._screens.appendleft(screen)

    def _underfoot(self, viewer: Footprint, target: Footprint) -> tuple[TerrainPiece, ...]:
        return terrain_under(self._index, viewer) + terrain_under(self._index, target)

    def hidden_share(self, viewer: Footprint, target: Footprint) -> float:
        """Returns the share of the target's width that the viewer cannot see, from 0 to 1."""
        if (viewer, target) not in self._shares:
            left, right = _flanks(target, viewer.point)
            way, step = heading(left, right), math.dist(left, right) / _SLICES
            points = (along(left, way, step * (number + 0.5)) for number in range(_SLICES))
            hidden = sum(line.blocked_by is not None for line in self._lines_to(viewer, target, points))
            self._shares[viewer, target] = hidden / _SLICES
        return self._shares[viewer, target]

    def _lines_to(self, viewer: Footprint, target: Footprint, ends: Iterator[Point]) -> Iterator[Sightline]:
        underfoot = self._underfoot(viewer, target)
        high = any(piece.traits.sight is TerrainSight.RAISED for piece in underfoot)
        for end in ends:
            start = _inset(edge_towards(viewer, end), viewer)
            by = self._terrain_across(start, end, underfoot) or self._unit_across(start, end, high)
            yield Sightline(start, end, by)

    def _terrain_across(
        self, start: Point, end: Point, underfoot: tuple[TerrainPiece, ...]
    ) -> TerrainPiece | None:
        depth = 0.0
        for piece in self._index.screens_across(start, end):
            if piece not in underfoot:
                return piece
            if piece.traits.sight is TerrainSight.DENSE:
                depth += math.fsum(far - near for near, far in stretches_inside(start, end, piece.outline))
                if depth > self._dense_depth + 3 * _INSET:
                    return piece
        return None

    def _unit_across(self, start: Point, end: Point, high: bool) -> str | None:
        if not self._blockers:
            return None
        (x, y), dx, dy, length = start, end[0] - start[0], end[1] - start[1], math.dist(start, end)

        def passes(at_x: float, at_y: float, radius: float) -> bool:
            aside, ahead = (at_x - x) * dy - (at_y - y) * dx, (at_x - x) * dx + (at_y - y) * dy
            most = (radius + _INSET) * length
            return -most <= aside <= most and -most <= ahead <= length * length + most

        near = [
            b
            for b, at_x, at_y, radius in self._blockers
            if not (high and b.low) and passes(at_x, at_y, radius)
        ]
        for blocker in near:
            for ax, ay, bx, by in _links(blocker.footprints, self._gap) if blocker.low else ():
                a, b = dx * (ay - y) - dy * (ax - x), dx * (by - y) - dy * (bx - x)
                if a * b < 0 and 0 < ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (b - a) < 1:
                    return blocker.unit
        units = {b.unit for b in near if any(passes(f.x, f.y, f.base.reach) for f in b.footprints)}
        across = self._index.figures_across(start, end) if units else ()
        return next((figure.unit for figure in across if figure.unit in units), None)


@lru_cache(maxsize=1024)
def _disc_over(footprints: tuple[Footprint, ...]) -> Disc:
    centre = centre_of(footprints)
    return *centre, max(math.dist(centre, each.point) + each.base.reach for each in footprints)


@lru_cache(maxsize=4096)
def terrain_under(index: SpatialIndex, footprint: Footprint) -> tuple[TerrainPiece, ...]:
    """Returns the terrain that a base stands at least partly in."""
    return tuple(index.pieces_under(footprint))


@lru_cache(maxsize=256)
def _links(footprints: tuple[Footprint, ...], gap: float) -> list[tuple[float, float, float, float]]:
    """Lines from centre to centre that join the bases into chains, across gaps no wider than `gap`."""
    links = []
    loose = list(footprints)
    while loose:
        chain = [loose.pop()]
        for base in chain:
            apart = []
            for other in loose:
                if is_within(base, other, gap):
                    chain.append(other)
                    links.append((base.x, base.y, other.x, other.y))
                else:
                    apart.append(other)
            loose = apart
    return links


def _points_of(target: Footprint, eye: Point) -> Iterator[Point]:
    yield _inset(edge_towards(target, eye), target)
    yield from _flanks(target, eye)


def _flanks(target: Footprint, eye: Point) -> tuple[Point, Point]:
    x, y = heading(eye, target.point)
    if target.base.is_round:
        radius = target.base.length / 2 - _INSET
        return along(target.point, (-y, x), radius), along(target.point, (y, -x), radius)
    corners = sorted(target.corners, key=lambda corner: dot(heading(eye, corner), (y, -x)))
    return _inset(corners[0], target), _inset(corners[-1], target)


def _inset(point: Point, footprint: Footprint) -> Point:
    return along(point, heading(point, footprint.point), _INSET)
