"""What is where on the table. A disposable index: pymunk answers queries here, and never steps."""

import atexit
import gc
import math
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple
from weakref import WeakSet

import pymunk
from msgspec import Struct

from game.table.collision import MovingBase, disc_round, pymunk_shape
from game.table.paving import bare_parts, paving_over, whole_parts
from game.table.polygons import Outline, Point, dot, touches_convex
from game.table.shapes import TOUCH, Figure, Footprint, is_within, is_within_convex
from game.table.terrain import Mover, Table, TerrainMovement, TerrainPiece, TerrainSight
from game.table.zones import Area, Edge

TERRAIN = "terrain"
EDGE = "edge"
_SLACK = 10 * TOUCH
_SQUAD = 40
_UNIT_AND_NUMBER = attrgetter("unit", "number")
_SQUARE = 8.0
_MOST_SQUARES = 10_000

_GROUND = pymunk.ShapeFilter(categories=0b10)
_HINDRANCE = pymunk.ShapeFilter(categories=0b110)
"""This is ground that is difficult or impassable for some type of unit. Moves ask about no other."""
_ONLY_HINDRANCES = pymunk.ShapeFilter(mask=0b100)
_ONLY_MODELS = pymunk.ShapeFilter(mask=0b01)
_ONLY_GROUND = pymunk.ShapeFilter(mask=0b10)

Disc = tuple[float, float, float]
"""A Disc holds the x and y of a centre, and a radius."""
Leg = tuple[float, float, float, float, float]
"""A Leg holds the x and y at which a base starts, those at which it ends, and its reach."""


class _Part(NamedTuple):
    """A convex part of the piece of terrain with this number, and a disc that covers it."""

    piece: int
    x: float
    y: float
    radius: float
    outline: Outline


class SweepStop(NamedTuple):
    """A SweepStop says how far some bases could go, and what stopped them."""

    distance: float
    by: str | None = None
    """This is a unit's id, TERRAIN or EDGE, or None if nothing was in the way."""


class Clearance(Struct, frozen=True):
    """A Clearance says what a move may pass, and what it must keep clear of."""

    passing: Collection[str] = frozenset()
    """These units are no obstacle. They include at least the mover's own."""
    shunning: Container[str] = frozenset()
    """The mover may come no nearer to these units than `margin`."""
    margin: float = 0.0
    models: bool = True
    terrain: bool = True
    edges: bool = True
    mover: Mover = Mover.INFANTRY
    """This says which terrain is impassable."""


class _Models:
    """The models of an index, in a space of their own."""

    def __init__(self) -> None:
        self.space = pymunk.Space()
        self.units: dict[str, tuple[Sequence[Figure], list[pymunk.Shape]]] = {}
        self.figures: dict[pymunk.Shape, Figure] = {}
        self.last_in_the_way: Figure | None = None
        """A model that rules out one place is likely to rule out the next."""
        self.without: dict[str, pymunk.ShapeFilter] = {}
        """Each unit's shapes have a filter of their own, and a query with that filter passes them over."""

    def put(self, id: str, figures: Sequence[Figure]) -> None:
        """Makes these a unit's models, and leaves alone those that stand where they did."""
        known, shapes = self.units.get(id, ((), []))
        if known is not figures and known != figures:
            self.last_in_the_way = None
            own = self.without.setdefault(id, pymunk.ShapeFilter(len(self.without) + 1, 0b01))
            left = dict(zip(known, shapes, strict=True))
            shapes = [
                left.pop(each) if each in left else _add(self.space, each.footprint, own) for each in figures
            ]
            self.space.remove(*left.values())
            for shape in left.values():
                del self.figures[shape]
            self.figures.update(zip(shapes, figures, strict=True))
        self.units[id] = figures, shapes

    def within(self, box: pymunk.BB) -> list[Figure]:
        return [self.figures[shape] for shape in self.space.bb_query(box, _ONLY_MODELS)]


class SpatialIndex:
    """A SpatialIndex finds the models and terrain at a place or along a line.

    Its answers never depend on the order in which units were put in.
    """

    def __init__(self, table: Table, models_of: "SpatialIndex | None" = None) -> None:
        """Given `models_of`, the two indexes share their models from now on, and differ only in terrain."""
        _LIVE.add(self)
        self.table = table
        self._ground = pymunk.Space()
        self._models: _Models = models_of._models if models_of else _Models()
        self._parts: dict[pymunk.Shape, tuple[int, Outline]] = {}
        self._ground_by_squares: dict[tuple[float, ...], tuple[list[_Part], list[_Part]]] = {}
        self._edges = [(edge, edge.outward) for edge in Edge]
        self._area = table.area
        self._going = {
            mover: [piece.traits.movement_for(mover) for piece in table.terrain] for mover in Mover
        }
        for number, piece in enumerate(table.terrain):
            paving = paving_over(table, number)
            hinders = any(piece.traits.movement_for(mover) is not TerrainMovement.CLEAR for mover in Mover)
            for part in bare_parts(piece, paving):
                self._parts[_add(self._ground, part, _HINDRANCE if hinders else _GROUND)] = number, part
            if paving and piece.traits.sight is TerrainSight.RAISED:
                # A road clears the way over a hill, but does not flatten it.
                for part in whole_parts(piece):
                    self._parts[_add(self._ground, part, _GROUND)] = number, part

    def update(self, units: Mapping[str, Sequence[Figure]]) -> None:
        """Brings the named units up to date. One whose figures are the same costs next to nothing."""
        for id, figures in units.items():
            self._models.put(id, figures)

    def figures_in(self, area: Area) -> list[Figure]:
        """Returns the models whose bounding boxes meet an area, in a fixed order."""
        box = pymunk.BB(area.west, area.south, area.east, area.north)
        return _in_order(self._models.within(box))

    def figures_near(self, footprint: Footprint, reach: float) -> list[Figure]:
        """Returns the models within `reach` of a base's edge, in a fixed order."""
        found = self._models.within(_box(footprint, reach))
        return _in_order(figure for figure in found if is_within(footprint, figure.footprint, reach))

    def figures_across(self, start: Point, end: Point) -> list[Figure]:
        """Returns the models that a line touches, in a fixed order."""
        hits = self._models.space.segment_query(start, end, 0.0, _ONLY_MODELS)
        return _in_order(self._models.figures[hit.shape] for hit in hits)

    def pieces_across(self, start: Point, end: Point) -> list[TerrainPiece]:
        """Returns the terrain that a line touches or lies in, in the table's order."""
        return self._across(start, end, self._ground_round(start, end)[0])

    def screens_across(self, start: Point, end: Point) -> list[TerrainPiece]:
        """Returns those of the `pieces_across` a line that hinder sight."""
        return self._across(start, end, self._ground_round(start, end)[1])

    def parts_across(self, start: Point, end: Point, piece: TerrainPiece) -> list[Outline]:
        """Returns the convex parts of one piece that a line touches."""
        parts = (
            part for part in self._ground_round(start, end)[0] if self.table.terrain[part.piece] is piece
        )
        return [part.outline for part in parts if touches_convex(start, end, part.outline)]

    def _across(self, start: Point, end: Point, parts: Sequence[_Part]) -> list[TerrainPiece]:
        (x, y), dx, dy, length = start, end[0] - start[0], end[1] - start[1], math.dist(start, end)
        pieces, last = [], -1
        for number, at_x, at_y, radius, outline in parts:
            is_near = abs((at_x - x) * dy - (at_y - y) * dx) <= radius * length
            if is_near and number != last and touches_convex(start, end, outline):
                pieces.append(self.table.terrain[last := number])
        return pieces

    def _ground_round(self, start: Point, end: Point) -> tuple[list[_Part], list[_Part]]:
        """Returns the parts of the terrain near a line, in order, and those of them that hinder sight.

        A squad's lines of sight run between the same squares, so one query of the space serves them all.
        """
        squares = start[0] // _SQUARE, start[1] // _SQUARE, end[0] // _SQUARE, end[1] // _SQUARE
        if (found := self._ground_by_squares.get(squares)) is None:
            if len(self._ground_by_squares) > _MOST_SQUARES:
                self._ground_by_squares.clear()
            (west, east), (south, north) = sorted(squares[::2]), sorted(squares[1::2])
            box = pymunk.BB(west * _SQUARE, south * _SQUARE, (east + 1) * _SQUARE, (north + 1) * _SQUARE)
            parts = sorted(_part(*self._parts[shape]) for shape in self._ground.bb_query(box, _ONLY_GROUND))
            screens = [p for p in parts if self.table.terrain[p.piece].traits.sight is not TerrainSight.CLEAR]
            found = self._ground_by_squares[squares] = parts, screens
        return found

    def pieces_under(self, footprint: Footprint, reach: float = -TOUCH) -> list[TerrainPiece]:
        """Returns the terrain that a base stands at least partly in, or is within `reach` of."""
        parts = (self._parts[shape] for shape in self._ground.bb_query(_box(footprint, reach), _ONLY_GROUND))
        return self._pieces(number for number, part in parts if is_within_convex(footprint, part, reach))

    def hindrances_under(self, footprint: Footprint) -> list[TerrainPiece]:
        """Returns the terrain under a base that is difficult or impassable there for some type of unit."""
        parts = (
            self._parts[shape] for shape in self._ground.bb_query(_box(footprint, 0.0), _ONLY_HINDRANCES)
        )
        return self._pieces(number for number, part in parts if is_within_convex(footprint, part, -TOUCH))

    def _pieces(self, numbers: Iterable[int]) -> list[TerrainPiece]:
        return [self.table.terrain[number] for number in sorted(set(numbers))]

    def suspects(self, legs: Sequence[Leg], way: Clearance) -> set[int]:
        """Returns the indexes of the legs that pass near a model or impassable terrain.

        The others meet neither. One query serves a whole squad, so that only these few need the exact ones.
        """
        firsts = range(0, len(legs), _SQUAD)
        return {first + n for first in firsts for n in self._suspects(legs[first : first + _SQUAD], way)}

    def _suspects(self, legs: Sequence[Leg], way: Clearance) -> set[int]:
        xs, ys, end_xs, end_ys, reaches = zip(*legs, strict=True)
        xs, ys, pad = xs + end_xs, ys + end_ys, max(reaches) + way.margin + _SLACK
        box = pymunk.BB(min(xs) - pad, min(ys) - pad, max(xs) + pad, max(ys) + pad)
        found = set()
        for x, y, radius in self._discs(box, way):
            for place, (start_x, start_y, end_x, end_y, reach) in enumerate(legs):
                dx, dy, leg_x, leg_y = x - start_x, y - start_y, end_x - start_x, end_y - start_y
                if (ahead := dx * leg_x + dy * leg_y) > 0:
                    square = leg_x * leg_x + leg_y * leg_y
                    share = ahead / square if ahead < square else 1.0
                    dx, dy = dx - share * leg_x, dy - share * leg_y
                near = radius + reach
                if dx * dx + dy * dy <= near * near:
                    found.add(place)
        return found

    def _discs(self, box: pymunk.BB, way: Clearance) -> Iterable[Disc]:
        """A centre and a radius that cover each obstacle in a box, with the room that it must be given."""
        for shape in self._ground.bb_query(box, _ONLY_HINDRANCES):
            if self._bars(shape, way):
                yield _part(*self._parts[shape])[1:4]
        for shape in self._models.space.bb_query(box, self._all_but(way.passing)):
            if (figure := self._models.figures[shape]).unit not in way.passing:
                footprint, margin = figure.footprint, way.margin if figure.unit in way.shunning else 0.0
                yield footprint.x, footprint.y, footprint.base.reach + margin + _SLACK

    def obstruction(self, footprint: Footprint, way: Clearance) -> str | None:
        """Returns what keeps a base from standing here, if anything: a unit's id, TERRAIN or EDGE."""
        if not self._area.holds(footprint):
            return EDGE
        for figure in _in_order(self._models.within(_box(footprint, way.margin))):
            if _keeps_out(figure, footprint, way):
                self._models.last_in_the_way = figure
                return figure.unit
        for shape in self._ground.bb_query(_box(footprint, 0.0), _ONLY_HINDRANCES):
            if self._bars(shape, way) and is_within_convex(footprint, self._parts[shape][1], -TOUCH):
                return TERRAIN
        return None

    def is_free(self, footprint: Footprint, way: Clearance) -> bool:
        """Returns whether a base has no `obstruction` here. It is quicker in a search for room."""
        last = self._models.last_in_the_way
        return not (last and _keeps_out(last, footprint, way)) and self.obstruction(footprint, way) is None

    def sweep(
        self, footprints: Iterable[Footprint], direction: Point, distance: float, way: Clearance
    ) -> SweepStop:
        """Returns how far some bases can go together along a unit vector, and what they then touch."""
        stop = SweepStop(distance)
        for footprint in footprints:
            mover = MovingBase(footprint, direction, stop.distance + TOUCH)
            for reached, by in sorted(self._contacts(mover, way))[:1]:
                if reached < stop.distance - 1e-9 or (stop.by is None and reached <= distance + TOUCH):
                    stop = SweepStop(min(reached, distance), by)
            if stop.distance == 0 and stop.by:
                break
        return stop

    def _contacts(self, mover: MovingBase, way: Clearance) -> Iterable[tuple[float, str]]:
        box = _box(mover.footprint, way.margin, mover.direction, mover.distance)
        if way.models:
            yield self._first_model(mover, box, way)
        if way.terrain:
            shapes = self._ground.bb_query(box, _ONLY_HINDRANCES)
            yield self._until_ground(mover, (shape for shape in shapes if self._bars(shape, way))), TERRAIN
        if way.edges:
            for edge, outward in self._edges:
                if (speed := dot(mover.direction, outward)) > 1e-9:
                    yield max(0.0, self._area.gap_to(edge, mover.footprint)) / speed, EDGE

    def _first_model(self, mover: MovingBase, box: pymunk.BB, way: Clearance) -> tuple[float, str]:
        """In a crowd most models are behind the first, and need no exact sweep."""
        met = []
        for shape in self._models.space.bb_query(box, self._all_but(way.passing)):
            figure = self._models.figures[shape]
            if figure.unit not in way.passing:
                other, margin = figure.footprint, way.margin if figure.unit in way.shunning else 0.0
                if (soonest := mover.until_near(other.x, other.y, other.base.reach + margin)) < math.inf:
                    met.append((soonest, figure.unit, figure.number, other, shape, margin))
        first = math.inf, ""
        for soonest, unit, _, other, shape, margin in sorted(met):
            if soonest > first[0]:
                break
            first = min(first, (mover.until_base(other, shape, margin), unit))
        return first

    def _all_but(self, units: Collection[str]) -> pymunk.ShapeFilter:
        """pymunk can leave out one unit itself, and each shape that it reports costs a call into Python."""
        known = self._models.units
        largest = max([known[id][1] for id in units if id in known], key=len, default=())
        return self._models.without[self._models.figures[largest[0]].unit] if largest else _ONLY_MODELS

    def until_terrain(
        self, footprint: Footprint, direction: Point, distance: float, wanted: Callable[[TerrainPiece], bool]
    ) -> float | None:
        """Returns how far a base goes before it enters `wanted` terrain.

        That is 0 if it starts there, and None if it never enters any.
        """
        shapes = self._ground.bb_query(_box(footprint, 0.0, direction, distance), _ONLY_GROUND)
        shapes = [shape for shape in shapes if wanted(self.table.terrain[self._parts[shape][0]])]
        return self._until_entering(footprint, direction, distance, shapes)

    def until_difficult(
        self, footprint: Footprint, direction: Point, distance: float, mover: Mover
    ) -> float | None:
        """Returns how far a base goes before it enters ground that is difficult for it, or else None."""
        going = self._going[mover]
        shapes = self._ground.bb_query(_box(footprint, 0.0, direction, distance), _ONLY_HINDRANCES)
        shapes = [shape for shape in shapes if going[self._parts[shape][0]] is TerrainMovement.DIFFICULT]
        return self._until_entering(footprint, direction, distance, shapes)

    def _until_entering(
        self, footprint: Footprint, direction: Point, distance: float, shapes: list[pymunk.Shape]
    ) -> float | None:
        if not shapes:
            return None
        start = _box(footprint, 0.0)
        if any(
            start.intersects(s.bb) and is_within_convex(footprint, self._parts[s][1], -TOUCH) for s in shapes
        ):
            return 0.0
        reached = self._until_ground(MovingBase(footprint, direction, distance), shapes)
        return reached if reached < distance - TOUCH else None

    def _until_ground(self, mover: MovingBase, shapes: Iterable[pymunk.Shape]) -> float:
        return min((mover.until_ground(self._parts[shape][1], shape) for shape in shapes), default=math.inf)

    def _bars(self, shape: pymunk.Shape, way: Clearance) -> bool:
        return self._going[way.mover][self._parts[shape][0]] is TerrainMovement.IMPASSABLE


_LIVE: WeakSet[SpatialIndex] = WeakSet()


@atexit.register
def _free_spaces() -> None:
    """A space that outlives the interpreter's shutdown calls back into it, and floods standard error."""
    for index in list(_LIVE):
        vars(index).clear()
    gc.collect()


def _add(space: pymunk.Space, of: Footprint | Outline, category: pymunk.ShapeFilter) -> pymunk.Shape:
    shape = pymunk_shape(space.static_body, of)
    shape.filter = category
    space.add(shape)
    return shape


def _keeps_out(figure: Figure, footprint: Footprint, way: Clearance) -> bool:
    if figure.unit in way.passing:
        return False
    margin = way.margin if figure.unit in way.shunning else 0.0
    return is_within(footprint, figure.footprint, margin - 2 * TOUCH)


def _box(
    footprint: Footprint, reach: float, direction: Point = (0.0, 0.0), distance: float = 0.0
) -> pymunk.BB:
    x, y, pad = footprint.x, footprint.y, footprint.base.reach + max(0.0, reach) + 2 * TOUCH
    dx, dy = direction[0] * distance, direction[1] * distance
    west, east = (x + dx, x) if dx < 0 else (x, x + dx)
    south, north = (y + dy, y) if dy < 0 else (y, y + dy)
    return pymunk.BB(west - pad, south - pad, east + pad, north + pad)


@lru_cache(maxsize=4096)
def _part(piece: int, outline: Outline) -> _Part:
    (x, y), radius = disc_round(outline)
    return _Part(piece, x, y, radius + _SLACK, outline)


def _in_order(figures: Iterable[Figure]) -> list[Figure]:
    return sorted(figures, key=_UNIT_AND_NUMBER)
