from random import Random

import pytest

from game.table.line_of_sight import SightBlocker, SightChecker
from game.table.shapes import Base, Figure, Footprint
from game.table.spatial_index import SpatialIndex
from game.table.terrain import Table, TerrainKind, TerrainPiece, TerrainSight, TerrainTraits
from game.table.zones import Area


def piece(sight, west, south, east, north):
    return TerrainPiece(TerrainKind.WOODS, Area(west, south, east, north).outline, TerrainTraits(sight=sight))


def at(x, y):
    return Footprint(Base(1.0), x, y)


def eyes(*terrain, blockers=()):
    index = SpatialIndex(Table("test", terrain=terrain))
    index.update({b.unit: [Figure(b.unit, n, f) for n, f in enumerate(b.footprints)] for b in blockers})
    return SightChecker(index, tuple(blockers), 6.0, 2.0)


def both_ways(lookout, a, b):
    there, back = lookout.line(a, b).blocked_by, lookout.line(b, a).blocked_by
    assert there == back
    return there


def test_solid_terrain_blocks_and_clear_terrain_does_not():
    rock = piece(TerrainSight.BLOCKS, 10, 14, 30, 16)
    assert both_ways(eyes(rock), at(20, 10), at(20, 20)) == rock
    assert both_ways(eyes(piece(TerrainSight.CLEAR, 10, 14, 30, 16)), at(20, 10), at(20, 20)) is None


def test_touching_a_rock_does_not_blind_a_model():
    assert both_ways(eyes(piece(TerrainSight.BLOCKS, 20.5, 0, 30, 30)), at(20, 10), at(20, 20)) is None


def test_the_edge_of_a_base_is_enough():
    assert eyes(piece(TerrainSight.BLOCKS, 10, 18, 20.2, 19)).line(at(20, 10), at(20, 20)).blocked_by is None
    assert eyes(piece(TerrainSight.BLOCKS, 10, 18, 20.6, 19)).line(at(20, 10), at(20, 20)).blocked_by


@pytest.mark.parametrize(("depth", "seen"), [(3, True), (6, True), (6.1, False)])
def test_sight_goes_six_inches_into_woods(depth, seen):
    wood = piece(TerrainSight.DENSE, 10, 20, 30, 40)
    assert (both_ways(eyes(wood), at(20, 10), at(20, 20.5 + depth)) is None) == seen


def test_sight_never_goes_right_through_woods():
    copse = piece(TerrainSight.DENSE, 10, 14, 30, 15)
    assert both_ways(eyes(copse), at(20, 10), at(20, 20)) == copse


def test_a_hill_blocks_only_across_it():
    hill = piece(TerrainSight.RAISED, 10, 14, 30, 18)
    assert both_ways(eyes(hill), at(20, 10), at(20, 20)) == hill
    assert both_ways(eyes(hill), at(20, 10), at(20, 17)) is None


def test_infantry_close_the_gaps_between_their_models_unless_far_apart():
    close = SightBlocker("D1", (at(18.5, 15), at(21.5, 15)), low=True)
    apart = SightBlocker("D1", (at(18.4, 15), at(21.6, 15)), low=True)
    assert both_ways(eyes(blockers=[close]), at(20, 10), at(20, 20)) == "D1"
    assert both_ways(eyes(blockers=[apart]), at(20, 10), at(20, 20)) is None
    assert both_ways(eyes(blockers=[close]), at(20, 10), at(20, 13)) is None
    assert both_ways(eyes(blockers=[close]), at(20, 17), at(20, 20)) is None


def test_a_hill_sees_over_infantry_but_not_vehicles():
    hill = piece(TerrainSight.RAISED, 10, 5, 30, 12)
    squad = SightBlocker("D1", (at(19, 15), at(20, 15), at(21, 15)), low=True)
    tank = SightBlocker("D2", (Footprint(Base(4, 3), 20, 15),), low=False)
    assert both_ways(eyes(hill, blockers=[squad]), at(20, 10), at(20, 20)) is None
    assert both_ways(eyes(hill, blockers=[tank]), at(20, 10), at(20, 20)) == "D2"


@pytest.mark.parametrize(("east", "share"), [(17, 0), (19, 0.25), (20, 0.5), (21, 0.75), (23, 1)])
def test_the_share_of_a_hull_that_is_hidden(east, share):
    hull = Footprint(Base(4, 2), 20, 44, 0)
    assert eyes(piece(TerrainSight.BLOCKS, 10, 42, east, 42.5)).hidden_share(at(20, 1), hull) == share


def test_what_hid_one_model_is_no_guide_to_the_next():
    rng, hull = Random(1), SightBlocker("tank", (Footprint(Base(5.0, 3.0), 12.0, 22.0, 30.0),), False)
    terrain = piece(TerrainSight.BLOCKS, 8, 8, 14, 12), piece(TerrainSight.DENSE, 18, 12, 26, 20)
    shared, hidden = eyes(*terrain, blockers=[hull]), 0
    for _ in range(600):
        a, b = (Footprint(Base(rng.choice((1.0, 2.5))), rng.uniform(2, 30), rng.uniform(2, 30)) for _ in "ab")
        alone = eyes(*terrain, blockers=[hull]).line(a, b)
        assert (shared.sees(a, b), shared.line(a, b)) == (alone.blocked_by is None, alone)
        hidden += alone.blocked_by is not None
    assert 150 < hidden < 450
