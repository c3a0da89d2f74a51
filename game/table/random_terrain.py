"""Random terrain that favours neither long edge."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from game.table.polygons import Outline, Point, dot, sides, signed_area, turned
from game.table.terrain import Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainTraits
from game.table.zones import Area, Edge

GAP = 2.0
"""Two pieces are at least this many inches apart."""
MARGIN = 1.0
"""A piece is at least this many inches from every edge."""
IMPASSABLE_MARGIN = 6.0
"""Impassable ground keeps this far from the edges, so that units can line up along any and leave by it."""

_MOST_PAIRS = 240
_TRIES = 60
_SCALES = (1.0, 0.9, 0.8, 0.7)
"""A piece that finds no room tries again smaller."""
_DRIFT = 2.5
"""How far a twin may slide along the table, so that the layout does not look mirrored."""


class TerrainDensity(StrEnum):
    """A TerrainDensity says how much random terrain a table gets."""

    LIGHT = "light"
    USUAL = "usual"
    DENSE = "dense"

    @property
    def share(self) -> float:
        """Returns the share of the table that is covered, if there is room."""
        return {TerrainDensity.LIGHT: 0.1, TerrainDensity.USUAL: 0.15, TerrainDensity.DENSE: 0.2}[self]


class _TypicalSize(NamedTuple):
    length: tuple[float, float]
    width: tuple[float, float]
    often: int
    roughness: float = 0.0
    """Nothing, for what is built."""


_HABITS = {
    TerrainKind.WOODS: _TypicalSize((7, 11), (5.5, 7.5), 4, 0.09),
    TerrainKind.RUINS: _TypicalSize((6, 8.5), (4.5, 6), 3),
    TerrainKind.HILL: _TypicalSize((9, 12), (6, 8), 1, 0.06),
    TerrainKind.BUSHES: _TypicalSize((4.5, 6), (2.5, 3.5), 1, 0.09),
    TerrainKind.WALL: _TypicalSize((5, 8), (0.5, 0.5), 2),
    TerrainKind.ROCKS: _TypicalSize((4, 5.5), (3, 4), 1, 0.14),
    TerrainKind.BUILDING: _TypicalSize((4.5, 6), (3.5, 4.5), 1),
    TerrainKind.WRECK: _TypicalSize((4, 5), (2.5, 3), 1),
}


def typical_outline(kind: TerrainKind, dice: random.Random) -> Outline:
    """Returns a random outline that suits a kind of terrain, round the origin and lying east to west."""
    habit = _HABITS[kind]
    x, y = (round(2 * dice.uniform(*extent)) / 4 for extent in (habit.length, habit.width))
    if not habit.roughness:
        return (-x, -y), (x, -y), (x, y), (-x, y)
    corners = 11 if kind is TerrainKind.ROCKS else 18
    swells = [
        (lobes, dice.uniform(0.3, 1) * habit.roughness, dice.uniform(0, math.tau)) for lobes in (2, 3, 4)
    ]
    outline = []
    for corner in range(corners):
        angle = math.tau * corner / corners
        reach = 1 + math.fsum(height * math.sin(lobes * angle + phase) for lobes, height, phase in swells)
        outline.append((x * reach * math.cos(angle), y * reach * math.sin(angle)))
    return tuple(outline)


def generate_terrain(
    table: Table,
    traits: Mapping[TerrainKind, TerrainTraits],
    seed: int,
    density: TerrainDensity = TerrainDensity.USUAL,
) -> tuple[TerrainPiece, ...]:
    """Returns random terrain for a table of this size.

    It comes in twins: of one kind and area, and as far from one long edge as the other is from the other.
    """
    dice = random.Random(seed)
    plot = _Plot(max(table.width, table.depth), min(table.width, table.depth), dice)
    placed = [
        (TerrainKind.RUINS, outline) for outline in plot.centrepiece(typical_outline(TerrainKind.RUINS, dice))
    ]
    wanted = density.share * table.width * table.depth - math.fsum(
        signed_area(outline) for _, outline in placed
    )
    for kind, twins in _stock(wanted, dice):
        margin = IMPASSABLE_MARGIN if traits[kind].movement is TerrainMovement.IMPASSABLE else MARGIN
        for scale in _SCALES:
            if found := plot.place(
                [tuple((x * scale, y * scale) for x, y in twin) for twin in twins], margin
            ):
                placed += [(kind, outline) for outline in found]
                break
    if table.depth > table.width:
        placed = [(kind, tuple((y, x) for x, y in reversed(outline))) for kind, outline in placed]
    return tuple(
        TerrainPiece(kind, tuple((round(x, 2), round(y, 2)) for x, y in outline), traits[kind])
        for kind, outline in placed
    )


def _stock(ground: float, dice: random.Random) -> list[tuple[TerrainKind, tuple[Outline, Outline]]]:
    """Enough twins to cover so much ground. The largest come first, as they are the hardest to fit."""
    stock = []
    for kind in islice(_kinds(dice), _MOST_PAIRS):
        stock.append((kind, twins := _twins(kind, dice)))
        if (ground := ground - 2 * signed_area(twins[0])) <= signed_area(twins[0]) / 2:
            break
    return sorted(stock, key=lambda item: -signed_area(item[1][0]))


def _kinds(dice: random.Random) -> Iterator[TerrainKind]:
    """One of each main kind first, then the rest as if from a bag, so that no table is all of one kind."""
    yield from (TerrainKind.WALL, TerrainKind.WOODS, TerrainKind.ROCKS, TerrainKind.RUINS, TerrainKind.HILL)
    while True:
        bag = [kind for kind, habit in _HABITS.items() for _ in range(habit.often)]
        dice.shuffle(bag)
        yield from bag


def _twins(kind: TerrainKind, dice: random.Random) -> tuple[Outline, Outline]:
    first = typical_outline(kind, dice)
    if _HABITS[kind].roughness:
        second, turn = typical_outline(kind, dice), dice.uniform(-60, 60)
    else:
        second, turn = first, dice.choice((0, 0, 0, 90, dice.uniform(-40, 40)))
    match = math.sqrt(signed_area(first) / signed_area(second))
    return (
        tuple(turned(corner, turn) for corner in first),
        tuple(turned((x * match, y * match), turn + 180) for x, y in second),
    )


class _Claim(NamedTuple):
    """The ground that a piece takes: its centre, and how far it reaches along the table and across."""

    x: float
    y: float
    wide: float
    deep: float

    def gap(self, other: "_Claim") -> float:
        along, across = (
            abs(self.x - other.x) - self.wide - other.wide,
            abs(self.y - other.y) - self.deep - other.deep,
        )
        return math.hypot(along, across) if along > 0 and across > 0 else max(along, across)


def _reach(outline: Outline) -> Point:
    """With a little over, for the rounding of corners."""
    return max(abs(x) for x, _ in outline) + 0.01, max(abs(y) for _, y in outline) + 0.01


class _Plot:
    """The table with its long edges south and north, and the ground taken so far."""

    def __init__(self, length: float, across: float, dice: random.Random) -> None:
        self.length, self.across, self.dice = length, across, dice
        self.taken: list[_Claim] = []

    def centrepiece(self, outline: Outline) -> list[Outline]:
        """Half of the tables that have room get a piece in the middle, which is its own twin."""
        claim = _Claim(self.length / 2, self.across / 2, *_reach(outline))
        if self.dice.random() < 0.5 or max(claim.wide, claim.deep) + IMPASSABLE_MARGIN > claim.y:
            return []
        return [self._take(outline, claim)]

    def place(self, twins: Sequence[Outline], margin: float) -> list[Outline]:
        """At the roomiest of a few spots, each twin wholly in its own half. Nothing, if no spot is free."""
        wide, deep = _reach(twins[0] + twins[1])
        west, south = margin + wide, margin + deep
        east, north = self.length - west, self.across / 2 - deep
        if west > east or south > north:
            return []
        spots = []
        for _ in range(_TRIES):
            x, y = self.dice.uniform(west, east), self.dice.uniform(south, north)
            twin_x = min(east, max(west, self.length - x + self.dice.uniform(-_DRIFT, _DRIFT)))
            pair = _Claim(x, y, wide, deep), _Claim(twin_x, self.across - y, wide, deep)
            if all(claim.gap(other) >= GAP for claim in pair for other in self.taken):
                room = min(pair[0].gap(other) for other in (pair[1], *self.taken))
                # The edges count as neighbours too, or the roomiest spot would always be a corner.
                edge = min(x - wide, self.length - x - wide, y - deep)
                spots += [(min(room, 1.5 * edge), pair)] * (room >= GAP)
        return list(map(self._take, twins, max(spots)[1])) if spots else []

    def _take(self, outline: Outline, claim: _Claim) -> Outline:
        self.taken.append(claim)
        return tuple((claim.x + dx, claim.y + dy) for dx, dy in outline)


def terrain_area_by_half(table: Table) -> dict[Edge, float]:
    """Returns the square inches of terrain in the half of the table by each long edge."""
    edges = (Edge.SOUTH, Edge.NORTH) if table.width >= table.depth else (Edge.WEST, Edge.EAST)
    halves = {edge: table.area.strip(edge, table.area.across(edge) / 2) for edge in edges}
    return {
        edge: math.fsum(_ground_in(p.outline, half) for p in table.terrain) for edge, half in halves.items()
    }


def _ground_in(outline: Outline, area: Area) -> float:
    """Cuts the outline down by each side of the area in turn."""
    ring = list(outline)
    for way, least in (
        ((1, 0), area.west),
        ((-1, 0), -area.east),
        ((0, 1), area.south),
        ((0, -1), -area.north),
    ):
        cut = []
        for a, b in sides(ring):
            before, after = dot(a, way) - least, dot(b, way) - least
            if before >= 0:
                cut.append(a)
            if (before >= 0) != (after >= 0):
                share = before / (before - after)
                cut.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        if not (ring := cut):
            return 0.0
    return abs(signed_area(ring))
