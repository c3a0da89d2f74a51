"""Fairness is measured here by sampling the ground, not by the code that lays it out."""

import math
from collections import Counter
from itertools import combinations

import pytest

from game.bundled import ASSETS
from game.files.rulebook import read_rulebook
from game.table.pathfinding import shortest_route
from game.table.polygons import contains, convex_parts, middle, nearest_on_outline
from game.table.random_terrain import TerrainCrossing, TerrainDensity, generate_terrain, terrain_area_by_half
from game.table.shapes import Base, Footprint
from game.table.terrain import FIRST_KINDS, Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainTraits
from game.table.zones import Edge
from tests.rules.scenes import RULES

TRAITS = read_rulebook(ASSETS / "rules.yaml").terrain
SIZES = [(72, 48), (48, 48), (48, 72), (96, 48), (36, 24)]
STEP = 0.25


def laid(width, depth, seed, density=TerrainDensity.USUAL):
    return generate_terrain(Table("", width, depth), TRAITS, seed, density)


def samples(piece):
    xs, ys = zip(*piece.outline, strict=True)
    columns = range(int(min(xs) / STEP), int(max(xs) / STEP) + 1)
    rows = range(int(min(ys) / STEP), int(max(ys) / STEP) + 1)
    points = (((x + 0.5) * STEP, (y + 0.5) * STEP) for x in columns for y in rows)
    return [point for point in points if contains(piece.outline, point)]


@pytest.mark.parametrize(("width", "depth"), SIZES)
@pytest.mark.parametrize("seed", range(4))
def test_each_long_edge_has_as_much_of_each_kind_and_as_near(width, depth, seed):
    axis, across = (1, depth) if width >= depth else (0, width)
    ground, distance = Counter(), Counter()
    pieces = laid(width, depth, seed, list(TerrainDensity)[seed % 3])
    for piece in pieces:
        for point in samples(piece):
            far = point[axis] > across / 2
            ground[piece.kind, far] += STEP**2
            distance[far] += (across - point[axis] if far else point[axis]) * STEP**2
    assert len(pieces) >= 2
    for kind in TerrainKind:
        assert ground[kind, False] == pytest.approx(ground[kind, True], rel=0.04, abs=1.5), kind
    near, far = (distance[side] / sum(ground[kind, side] for kind in TerrainKind) for side in (False, True))
    assert near == pytest.approx(far, abs=0.4)


@pytest.mark.parametrize(("width", "depth"), SIZES)
@pytest.mark.parametrize("seed", range(4))
def test_pieces_keep_clear_of_each_other_and_of_the_edges(width, depth, seed):
    pieces = laid(width, depth, seed, TerrainDensity.DENSE)
    for piece in pieces:
        clear = min(min(x, y, width - x, depth - y) for x, y in piece.outline)
        assert clear >= (6 if piece.impassable else 1)
    for one, other in combinations(pieces, 2):
        if math.dist(middle(one.outline), middle(other.outline)) < 20:
            for a, b in ((one.outline, other.outline), (other.outline, one.outline)):
                assert not contains(b, a[0])
                assert min(math.dist(corner, nearest_on_outline(corner, b)) for corner in a) >= 2


def test_a_seed_gives_its_own_layout_every_time():
    assert laid(72, 48, 7) == laid(72, 48, 7)
    assert len({laid(72, 48, seed) for seed in range(8)}) == 8


@pytest.mark.parametrize(("density", "share"), [("light", 0.1), ("usual", 0.15), ("dense", 0.2)])
def test_the_density_is_about_the_share_of_the_table_covered(density, share):
    pieces = [piece for seed in range(6) for piece in laid(72, 48, seed, TerrainDensity(density))]
    covered = sum(len(samples(piece)) for piece in pieces) * STEP**2
    assert covered / (6 * 72 * 48) == pytest.approx(share, abs=0.02)


def test_what_grows_is_irregular_and_no_two_are_alike():
    pieces = [piece for seed in range(4) for piece in laid(72, 48, seed)]
    grown = [
        piece for piece in pieces if piece.kind in (TerrainKind.WOODS, TerrainKind.HILL, TerrainKind.ROCKS)
    ]
    first_sides = {tuple(round(math.dist(*p.outline[n : n + 2]), 1) for n in range(8)) for p in grown}
    assert len(first_sides) == len(grown) >= 24
    assert any(len(convex_parts(piece.outline)) > 1 for piece in grown)
    assert all(piece.traits == TRAITS[piece.kind] for piece in pieces)


def test_the_smallest_and_largest_tables():
    assert laid(2, 2, 1) == ()
    assert 200 < len(laid(240, 240, 1, TerrainDensity.DENSE)) <= 500


def test_the_ground_in_each_half_leaves_out_what_hangs_over_an_edge():
    # An L: 10 × 2 south of the middle, of which 4 × 2 is off the table, and a 2 × 6 arm that crosses it.
    outline = ((-4, 20), (6, 20), (6, 28), (4, 28), (4, 22), (-4, 22))
    piece = TerrainPiece(TerrainKind.WALL, outline, TerrainTraits())
    assert terrain_area_by_half(Table("", 72, 48, (piece,))) == pytest.approx({Edge.SOUTH: 16, Edge.NORTH: 8})
    assert terrain_area_by_half(Table("", 10, 48, (piece,))) == pytest.approx({Edge.WEST: 16, Edge.EAST: 8})


@pytest.mark.parametrize("size", [(72, 48), (48, 72), (36, 36)])
@pytest.mark.parametrize("seed", range(3))
def test_a_random_river_spans_the_table_and_its_bridge_can_be_crossed(size, seed):
    deep = RULES.terrain | {TerrainKind.RIVER: TerrainTraits(TerrainMovement.IMPASSABLE)}
    river, road, bridge, *rest = generate_terrain(
        Table("", *size), deep, seed, crossing=TerrainCrossing.RIVER
    )
    start, goal = Footprint(Base(1), 2, 2), (size[0] - 2, size[1] - 2)
    assert shortest_route(Table("", *size, (river,)), start, goal) is None
    assert shortest_route(Table("", *size, (river, bridge)), start, goal)
    assert rest and not any(
        contains(way.outline, at) for way in (river, road) for piece in rest for at in piece.outline
    )


def test_rules_that_know_only_the_first_kinds_get_only_those():
    first = {kind: RULES.terrain[kind] for kind in FIRST_KINDS}
    assert {piece.kind for piece in generate_terrain(Table("", 144, 72), first, 1)} == set(FIRST_KINDS)
