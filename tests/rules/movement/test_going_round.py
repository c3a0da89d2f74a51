"""Piling in, charging and advancing round whatever is in the way."""

import math
from itertools import pairwise
from random import Random

import pytest

from game.armies.army import UnitType
from game.rules.assault.advance_and_consolidate import Advance
from game.rules.assault.pile_in import pile_in
from game.rules.engine.unit_operations import engage
from game.rules.model.actions import Assault
from game.rules.positions.coherency import is_coherent
from game.table.pathfinding import path_length
from game.table.shapes import Footprint, Pose
from tests.rules.players import check_position
from tests.rules.scenes import BASE, battle, carrier, piece, rank, squad, vehicle
from tests.table.oracle import depth_of_overlap, outline_depth


def in_contact(scene, id, foe):
    foes = scene[foe].footprints
    return sum(any(math.dist(a.point, b.point) < BASE + 1e-3 for b in foes) for a in scene[id].footprints)


def check_paths(before, after, id, most):
    """Walks each model's path in small steps, past every other unit and all impassable terrain."""
    check_position(after)
    others = [place for unit in after.units.values() if unit.id != id for place in unit.footprints]
    for was, model in zip(before.units[id].living, after.units[id].living, strict=True):
        path = (*model.trail, model.pose) if model.pose != was.pose else ()
        assert not path or (path[0] == was.pose and path_length(path) <= most + 0.051)
        for a, b in pairwise(path):
            for share in (n / 20 for n in range(21)):
                place = Footprint(model.profile.base, a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share)
                near = (other for other in others if math.dist(other.point, place.point) < 4)
                assert all(depth_of_overlap(place, other) < 1e-3 for other in near)
                assert all(
                    outline_depth(place, p.outline) < 1e-3 for p in after.table.terrain if p.impassable
                )


def piled_in(ours, theirs, friends=(), terrain=()):
    attackers = [(squad(len(ours)), ours), *friends]
    scene = battle(
        attackers, [(squad(len(theirs)), theirs)], terrain, prepare=lambda g: engage(g, "A1", "D1")
    )
    before = scene.view
    check_paths(before, scene.by_referee(lambda game: pile_in(game, game.unit("A1"))).view, "A1", 6)
    return scene


def test_fourteen_models_pile_in_all_round_four():
    ours = (*rank(18.5, 20 - BASE, 7), *rank(18.5, 18.5 - BASE, 7))
    scene = piled_in(ours, rank(20, 20, 4))
    assert in_contact(scene, "A1", "D1") >= 12
    assert max(scene.ys("A1")) > 20.5


def test_a_model_piles_in_round_a_friendly_unit():
    scene = piled_in((Pose(20, 20 - BASE), Pose(23, 17)), rank(20, 20, 3), [(squad(2), (22, 18.5))])
    assert in_contact(scene, "A1", "D1") == 2


def test_a_charge_goes_round_a_tank_with_more_than_one_turn():
    scene = battle([(squad(1), (20, 18)), (vehicle(), (Pose(21.9, 20.1, 0),))], [(squad(1), (20, 22.2))])
    before = scene.skip_to("assault").view
    check_paths(before, scene.do(Assault("A1", "D1")).view, "A1", 6)
    assert in_contact(scene, "A1", "D1") == 1


def test_bikes_do_not_ride_into_woods_to_surround_the_enemy():
    bikes = squad(6, type=UnitType.BIKE), (*rank(18.5, 17.5, 3), *rank(18.5, 16, 3))
    scene = battle([bikes], [(squad(1), (20, 20))], [piece("woods", 10, 20.6, 30, 25)]).skip_to("assault")
    assert scene.do(Assault("A1", "D1")).lines("assault")
    assert max(scene.ys("A1")) <= 20.11


def advanced(friend, enemy_at, faces, terrain=()):
    mob = squad(10), (*rank(17, 10 - BASE / 2), *rank(17, 8.5 - BASE / 2))
    scene = battle([mob, friend], [(squad(), enemy_at)], terrain)
    before = scene.by_referee(lambda game: game.then(Advance("A1"))).view
    check_paths(before, scene.roll(*faces, purpose="advance").view, "A1", sum(faces))
    return scene


IN_THE_WAY = [(carrier(), (20, 12.25)), (squad(1), (20, 10 + BASE / 2)), (squad(3), (18.5, 10 + BASE / 2))]


@pytest.mark.parametrize("friend", IN_THE_WAY)
@pytest.mark.parametrize("faces", [(1, 1), (4, 4), (6, 6)])
def test_an_advance_goes_round_a_friend(friend, faces):
    scene = advanced(friend, (17, 40), faces)
    line = scene.lines("advance")[-1]
    assert (line.moved, line.stopped_by) == (pytest.approx(sum(faces)), None)
    assert sum(scene.ys("A1")) / 10 > 9.25 - BASE / 2 + sum(faces) / 3
    assert is_coherent(scene.view, scene["A1"])


@pytest.mark.parametrize("friend", IN_THE_WAY)
def test_an_advance_round_a_friend_makes_contact(friend):
    scene = advanced(friend, (17, 17), (5, 5))
    assert scene["A1"].foes == ("D1",)
    assert in_contact(scene, "A1", "D1") >= 5


def test_an_advance_round_a_friend_still_stops_at_impassable_terrain():
    scene = advanced(IN_THE_WAY[1], (17, 40), (6, 6), [piece("building", 14, 14, 26, 16)])
    assert max(scene.ys("A1")) == pytest.approx(14 - BASE / 2, abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_no_charge_passes_through_anything_or_goes_too_far(seed):
    rng = Random(seed)
    friends = [(squad(2), (rng.uniform(15, 23), 17.2)), (vehicle(), (rng.choice((15, 29)), 21))]
    rocks = piece("rocks", west := rng.uniform(18, 24), 18, west + 1, 19)
    mob = squad(12), (*rank(17, 16, 6), *rank(17, 14.8, 6))
    scene = battle([mob, *friends], [(squad(4), (rng.uniform(18, 21), rng.uniform(19.6, 20.5)))], [rocks])
    before = scene.skip_to("assault").view
    check_paths(before, scene.do(Assault("A1", "D1")).view, "A1", 6)
