import math
from random import Random

import pytest

from game.table.polygons import convex_parts, outline_fault, signed_area
from game.table.shapes import Base, Figure, Footprint, gap, shortest_line
from game.table.spatial_index import EDGE, TERRAIN, Clearance, SpatialIndex
from game.table.terrain import Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainTraits
from tests.table.oracle import depth_of_overlap, first_contact, outline_depth

ROUND, HULL = Base(1.0), Base(4.0, 2.0)
CUP = ((30, 20), (40, 20), (40, 30), (38, 30), (38, 22), (32, 22), (32, 30), (30, 30))


def rock(outline):
    return TerrainPiece(TerrainKind.ROCKS, tuple(outline), TerrainTraits(TerrainMovement.IMPASSABLE))


def index_with(*footprints, terrain=()):
    index = SpatialIndex(Table("Test", terrain=tuple(terrain)))
    index.update({f"U{n}": (Figure(f"U{n}", 0, place),) for n, place in enumerate(footprints)})
    return index


def any_base(rng, x, y):
    base = Base(rng.uniform(0.9, 2.5)) if rng.random() < 0.5 else Base(rng.uniform(1, 6), rng.uniform(1, 4))
    return Footprint(base, x, y, rng.uniform(0, 360))


def star(rng, x, y):
    corners = rng.randint(5, 12)
    spokes = ((rng.uniform(1, 5), math.tau * (n + rng.uniform(0, 0.8)) / corners) for n in range(corners))
    return tuple((x + reach * math.cos(angle), y + reach * math.sin(angle)) for reach, angle in spokes)


def any_direction(rng, spread=math.pi):
    angle = rng.uniform(-spread, spread)
    return math.cos(angle), math.sin(angle)


@pytest.mark.parametrize("margin", [0.0, 1.0])
def test_sweeps_at_models_agree_with_closed_forms(margin):
    rng, hits = Random(1), 0
    for _ in range(1500):
        mover, other, direction = (
            any_base(rng, 20, 24),
            any_base(rng, 30, rng.uniform(20, 28)),
            any_direction(rng, 0.6),
        )
        expected = first_contact(mover, direction, other, margin)
        stop = index_with(other).sweep([mover], direction, 12, Clearance(shunning={"U0"}, margin=margin))
        assert stop.distance == pytest.approx(min(12, expected), abs=1e-6)
        assert stop.by == ("U0" if expected <= 12 else None)
        hits += expected <= 12
    assert 400 < hits < 1300


def test_sweeps_at_concave_terrain_agree_with_closed_forms():
    rng, hits = Random(2), 0
    for _ in range(800):
        mover, outline, direction = any_base(rng, 20, 24), star(rng, 30, 24), any_direction(rng, 0.9)
        expected = first_contact(mover, direction, outline)
        stop = index_with(terrain=[rock(outline)]).sweep([mover], direction, 12, Clearance())
        assert stop.distance == pytest.approx(min(12, expected), abs=1e-6)
        hits += stop.by == TERRAIN
    assert 200 < hits < 750


def test_many_moves_leave_nothing_overlapping():
    rng = Random(3)
    rocks = [rock(star(rng, 12, 12))]
    places = [any_base(rng, x, y) for x in (4, 12, 20) for y in (4, 12, 20) if (x, y) != (12, 12)]
    places += [Footprint(ROUND, x, y) for x in (8, 16) for y in (0.5, 23.5)]
    index, stops = SpatialIndex(Table("Pen", 24, 24, tuple(rocks))), 0
    for move in range(6000):
        index.update({f"U{n}": (Figure(f"U{n}", 0, place),) for n, place in enumerate(places)})
        n = rng.randrange(len(places))
        direction = rng.choice([(1.0, 0.0), (0.0, -1.0)]) if move % 3 == 0 else any_direction(rng)
        stop = index.sweep([places[n]], direction, rng.uniform(0, 12), Clearance({f"U{n}"}))
        places[n] = mover = places[n].moved(direction, stop.distance)
        stops += stop.by is not None
        assert all(depth_of_overlap(mover, other) < 2e-4 for other in places if other is not mover)
        assert outline_depth(mover, rocks[0].outline) < 2e-4
        assert index.table.area.holds(mover)
    assert stops > 3000


@pytest.mark.parametrize("base", [ROUND, HULL])
def test_a_base_goes_into_a_hollow_and_stops_at_its_floor(base):
    stop = index_with(terrain=[rock(CUP)]).sweep([Footprint(base, 35, 40)], (0, -1), 30, Clearance())
    assert stop == (pytest.approx(18 - base.length / 2), TERRAIN)


@pytest.mark.parametrize("mover", [ROUND, HULL])
@pytest.mark.parametrize("other", [ROUND, HULL])
def test_from_contact_a_base_may_leave_or_slide_but_not_push(mover, other):
    index = index_with(Footprint(other, 20, 20))
    start = [Footprint(mover, 20, 20 - (mover.length + other.length) / 2)]
    assert index.sweep(start, (0, 1), 5, Clearance()) == (0, "U0")
    assert index.sweep(start, (0, -1), 5, Clearance()) == (5, None)
    assert index.sweep(start, (1, 0), 5, Clearance()) == (5, None)


def test_a_graze_passes_and_the_edge_stops():
    assert index_with(Footprint(ROUND, 21, 20)).sweep(
        [Footprint(ROUND, 20, 10)], (0, 1), 50, Clearance()
    ) == (
        37.5,
        EDGE,
    )


def test_a_unit_stops_when_any_of_its_models_does():
    unit = [Footprint(ROUND, x, 10) for x in (10, 12, 14)]
    index = index_with(Footprint(ROUND, 10, 20), Footprint(ROUND, 14, 15))
    assert index.sweep(unit, (0, 1), 12, Clearance()) == (pytest.approx(4), "U1")


def test_the_index_follows_a_unit_that_moves():
    index = index_with(Footprint(ROUND, 10, 10))
    index.update({"U0": (Figure("U0", 0, Footprint(ROUND, 30, 30)),)})
    assert index.obstruction(Footprint(ROUND, 10, 10), Clearance()) is None
    assert index.obstruction(Footprint(ROUND, 30.5, 30), Clearance()) == "U0"


def test_the_tape_is_the_gap_and_the_gap_closes_in_a_sweep():
    rng = Random(4)
    for _ in range(300):
        a, b = any_base(rng, 10, 10), any_base(rng, 20, rng.uniform(0, 20))
        start, end = shortest_line(a, b)
        length = math.dist(start, end)
        direction = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        assert gap(a, b) == pytest.approx(length)
        assert first_contact(a, direction, b, 1e-9) == pytest.approx(length, abs=1e-6)


def test_convex_parts_cover_an_outline_exactly():
    rng = Random(5)
    for outline in (
        CUP,
        CUP[::-1],
        ((0, 0), (2, 0), (4, 0), (4, 4), (2, 1), (0, 4)),
        *(star(rng, 0, 0) for _ in range(200)),
    ):
        assert sum(map(signed_area, convex_parts(outline))) == pytest.approx(abs(signed_area(outline)))


@pytest.mark.parametrize(
    ("outline", "cause"),
    [
        (((0, 0), (4, 4), (4, 0), (0, 4)), "crosses itself"),
        (((0, 0), (1, 1)), "3 to 200 corners"),
        (((0, 0), (1, 1), (2, 2)), "no ground"),
        (((0, 0), (math.nan, 1), (2, 0)), "finite"),
    ],
)
def test_unsound_outlines_are_named(outline, cause):
    assert cause in outline_fault(outline)


def test_no_leg_that_meets_something_goes_unsuspected():
    rng, met, cleared = Random(7), 0, 0
    for _ in range(20):
        others = [any_base(rng, rng.uniform(0, 72), rng.uniform(0, 48)) for _ in range(25)]
        index = index_with(*others, terrain=[rock(star(rng, 30, 24)), rock(CUP)])
        way = Clearance({"U0", "U1"}, {f"U{n}" for n in range(12)}, rng.choice((0, 1)), edges=False)
        moves = [
            (any_base(rng, rng.uniform(5, 67), rng.uniform(5, 43)), any_direction(rng), rng.choice((0, 2, 6)))
            for _ in range(90)
        ]
        legs = [(*f.point, *f.moved(towards, far).point, f.base.reach) for f, towards, far in moves]
        suspects = index.suspects(legs, way)
        for place, (start, towards, far) in enumerate(moves):
            blocked = index.obstruction(start.moved(towards, far), way) not in (None, EDGE)
            if blocked or index.sweep([start], towards, far, way).by:
                met += 1
                assert place in suspects
        cleared += len(legs) - len(suspects)
    assert met > 300 and cleared > 300
