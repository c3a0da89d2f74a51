"""Random terrain that favours neither long edge."""

import math
import random
from collections.abc import Container, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from game.table.polygons import Outline, Point, clipped, middle, sides, signed_area, turned
from game.table.terrain import Table, TerrainKind, TerrainLayer, TerrainMovement, TerrainPiece, TerrainTraits
from game.table.zones import Area, Edge

GAP = 2.0
"""Two pieces are at least this many inches apart."""
MARGIN = 1.0
"""A piece is at least this many inches from every edge."""
IMPASSABLE_MARGIN = 6.0
"""Impassable ground keeps this far from the edges, so that units can line up along any and leave by it."""

_MOST_PAIRS = 240
_NARROWEST_CROSSED = 18.0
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


class TerrainCrossing(StrEnum):
    """A TerrainCrossing says what runs across a random table, through its middle."""

    NONE = "no road"
    ROAD = "road"
    """A road runs from one long edge to the other."""
    RIVER = "river"
    """The road crosses a river, which runs between the armies, by a bridge."""


class _TypicalSize(NamedTuple):
    length: tuple[float, float]
    width: tuple[float, float]
    often: int
    roughness: float = 0.0
    """Nothing, for what is built."""
    winds: bool = False
    """It is laid along a path."""


_HABITS = {
    TerrainKind.WOODS: _TypicalSize((7, 11), (5.5, 7.5), 4, 0.09),
    TerrainKind.RUINS: _TypicalSize((6, 8.5), (4.5, 6), 3),
    TerrainKind.HILL: _TypicalSize((9, 12), (6, 8), 1, 0.06),
    TerrainKind.BUSHES: _TypicalSize((4.5, 6), (2.5, 3.5), 1, 0.09),
    TerrainKind.WALL: _TypicalSize((5, 8), (0.5, 0.5), 2),
    TerrainKind.ROCKS: _TypicalSize((4, 5.5), (3, 4), 1, 0.14),
    TerrainKind.BUILDING: _TypicalSize((4.5, 6), (3.5, 4.5), 1),
    TerrainKind.WRECK: _TypicalSize((4, 5), (2.5, 3), 1),
    TerrainKind.RIVER: _TypicalSize((14, 14), (4, 4), 0, winds=True),
    TerrainKind.ROAD: _TypicalSize((14, 14), (4, 4), 0, winds=True),
    TerrainKind.BRIDGE: _TypicalSize((8, 8), (5.5, 5.5), 0),
    TerrainKind.MARSH: _TypicalSize((6.5, 9), (4.5, 6), 1, 0.11),
    TerrainKind.CRATER: _TypicalSize((4, 4.5), (4, 4.5), 2, 0.03),
    TerrainKind.WIRE: _TypicalSize((6, 6), (1, 1), 1, winds=True),
    TerrainKind.TANK_TRAPS: _TypicalSize((6, 6), (2, 2), 1),
    TerrainKind.BUNKER: _TypicalSize((5, 5.5), (4, 4), 1),
    TerrainKind.TRENCH: _TypicalSize((9, 9), (2, 2), 0, winds=True),
}
PATH_WIDTHS = {kind: float(habit.width[0]) for kind, habit in _HABITS.items() if habit.winds}
"""These kinds are drawn as paths, and start at these widths."""


def typical_piece(kind: TerrainKind, traits: TerrainTraits, dice: random.Random) -> TerrainPiece:
    """Returns a random piece of a kind, round the origin and lying east to west."""
    if kind not in PATH_WIDTHS:
        return TerrainPiece(kind, typical_outline(kind, dice), traits)
    half = _HABITS[kind].length[0] / 2
    path = [(half * x, half * y) for x, y in ((-1, -0.1), (-0.375, 0.075), (0.375, -0.075), (1, 0.1))]
    return TerrainPiece.along(kind, [(round(x, 2), round(y, 2)) for x, y in path], PATH_WIDTHS[kind], traits)


def typical_outline(kind: TerrainKind, dice: random.Random) -> Outline:
    """Returns a random outline that suits a kind of terrain, round the origin and lying east to west."""
    habit = _HABITS[kind]
    x, y = (round(2 * dice.uniform(*extent)) / 4 for extent in (habit.length, habit.width))
    if kind is TerrainKind.BUNKER:
        cut = 0.9
        south = (-x, cut - y), (cut - x, -y), (x - cut, -y), (x, cut - y)
        return (*south[1:], *((-a, -b) for a, b in south), south[0])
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
    crossing: TerrainCrossing = TerrainCrossing.NONE,
) -> tuple[TerrainPiece, ...]:
    """Returns random terrain for a table of this size.

    It comes in twins: of one kind and area, and as far from one long edge as the other is from the other.
    """
    dice = random.Random(seed)
    plot = _Plot(max(table.width, table.depth), min(table.width, table.depth), dice)
    ways = _ways_across(plot, traits, crossing)
    placed = [
        (TerrainKind.RUINS, outline) for outline in plot.centrepiece(typical_outline(TerrainKind.RUINS, dice))
    ]
    wanted = density.share * table.width * table.depth - math.fsum(
        signed_area(outline) for _, outline in placed
    )
    for kind, twins in _stock(wanted, dice, traits):
        bars_some = traits[kind].movement is TerrainMovement.IMPASSABLE or traits[kind].impassable_for
        margin = IMPASSABLE_MARGIN if bars_some else MARGIN
        for scale in _SCALES:
            if found := plot.place(
                [tuple((x * scale, y * scale) for x, y in twin) for twin in twins], margin
            ):
                placed += [(kind, outline) for outline in found]
                break
    if table.depth > table.width:
        placed = [(kind, tuple((y, x) for x, y in reversed(outline))) for kind, outline in placed]
        ways = [piece.mapped(lambda point: (point[1], point[0])) for piece in ways]
    return (*ways, *(_piece(kind, outline, traits[kind]) for kind, outline in placed))


def _piece(kind: TerrainKind, outline: Outline, traits: TerrainTraits) -> TerrainPiece:
    """A length of wire becomes a path, as if it had been drawn in the editor."""
    if kind not in PATH_WIDTHS:
        return TerrainPiece(kind, tuple((round(x, 2), round(y, 2)) for x, y in outline), traits)
    ends = sorted(sides(outline), key=lambda side: math.dist(*side))[:2]
    path = [(round(x, 3), round(y, 3)) for x, y in map(middle, ends)]
    return TerrainPiece.along(kind, path, round(math.dist(*ends[0]), 2), traits)


def _ways_across(
    plot: "_Plot", traits: Mapping[TerrainKind, TerrainTraits], crossing: TerrainCrossing
) -> list[TerrainPiece]:
    """Lays the road, river and bridge, which look the same from both long edges, and claims their ground."""
    if crossing is TerrainCrossing.NONE or plot.across < _NARROWEST_CROSSED:
        return []
    x, y = plot.length / 2, plot.across / 2

    def winding(kind: TerrainKind, half: float, turn: float) -> TerrainPiece:
        swing, waves = plot.dice.choice((-1, 1)) * plot.dice.uniform(1.2, 2.2), plot.dice.uniform(0.5, 0.8)
        # It runs straight through the middle, where the bridge is.
        arm = [(4 + (half - 3) * n / 8, swing * math.sin(math.pi * waves * n / 8) ** 2) for n in range(9)]
        points = [turned(point, turn) for point in (*((-a, -b) for a, b in reversed(arm)), *arm)]
        path = [(round(x + a, 2), round(y + b, 2)) for a, b in points]
        piece = TerrainPiece.along(kind, path, PATH_WIDTHS[kind], traits[kind])
        plot.taken.append(_Claim(x, y, *_reach(tuple((a - x, b - y) for a, b in piece.outline))))
        return piece

    road = winding(TerrainKind.ROAD, y, 90)
    if crossing is TerrainCrossing.ROAD:
        return [road]
    deck = tuple((x - b, y + a) for a, b in typical_outline(TerrainKind.BRIDGE, plot.dice))
    return [
        winding(TerrainKind.RIVER, x, 0),
        road,
        TerrainPiece(TerrainKind.BRIDGE, deck, traits[TerrainKind.BRIDGE]),
    ]


def _stock(
    ground: float, dice: random.Random, known: Container[TerrainKind]
) -> list[tuple[TerrainKind, tuple[Outline, Outline]]]:
    """Enough twins to cover so much ground. The largest come first, as they are the hardest to fit."""
    stock = []
    for kind in islice((kind for kind in _kinds(dice) if kind in known), _MOST_PAIRS):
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
        if (
            self.dice.random() < 0.5
            or self.taken
            or max(claim.wide, claim.deep) + IMPASSABLE_MARGIN > claim.y
        ):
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
    """Returns the square inches of terrain in the half of the table by each long edge. Roads do not count."""
    pieces = [piece for piece in table.terrain if piece.traits.layer is not TerrainLayer.PAVING]
    edges = (Edge.SOUTH, Edge.NORTH) if table.width >= table.depth else (Edge.WEST, Edge.EAST)
    halves = {edge: table.area.strip(edge, table.area.across(edge) / 2) for edge in edges}
    return {edge: math.fsum(_ground_in(p.outline, half) for p in pieces) for edge, half in halves.items()}


def _ground_in(outline: Outline, area: Area) -> float:
    """Cuts the outline down by each side of the area in turn."""
    ring = outline
    for way, least in (
        ((1, 0), area.west),
        ((-1, 0), -area.east),
        ((0, 1), area.south),
        ((0, -1), -area.north),
    ):
        ring = clipped(ring, way, least)
    return abs(signed_area(ring)) if ring else 0.0
