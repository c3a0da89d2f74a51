"""Bridges, roads, obstacles and bunkers, played through the gate."""

import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.advisor.suggest import suggest
from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.assault.charge import charge
from game.rules.attacks.sight_and_cover import covers_of
from game.rules.model.actions import Move
from game.rules.model.questions import AskRoll
from game.rules.morale.fall_back_path import retreat
from game.rules.movement.approach import straight_run
from game.rules.movement.difficult_terrain import terrain_entry_distances
from game.rules.movement.paths import paths_of
from game.rules.positions.placement import normal_clearance, standing_faults
from game.table.pathfinding import path_length, shortest_route
from game.table.shapes import Base, Footprint, Pose
from game.table.terrain import CoverFrom, Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainTraits
from tests.rules.scenes import RADIUS, RULES, TROOPER, battle, piece, squad, vehicle

RIVER = TerrainPiece.along(
    TerrainKind.RIVER, ((-1, 24), (30, 24), (73, 24)), 4, RULES.terrain[TerrainKind.RIVER]
)
DEEP = replace(RIVER, traits=TerrainTraits(TerrainMovement.IMPASSABLE))
BRIDGE = piece("bridge", 33, 20, 39, 28)
FAR_OFF = squad(), (60, 44)
either_river = pytest.mark.parametrize("river", [RIVER, DEEP], ids=["ford", "deep"])


def keeps_dry(points, radius=RADIUS):
    """The water is the band from 22 to 26, except between 33 and 39."""
    for (ax, ay), (bx, by) in pairwise(points):
        for n in range(51):
            x, y = ax + (bx - ax) * n / 50, ay + (by - ay) * n / 50
            if min(max(0, x - 33), max(0, 39 - x)) ** 2 + max(0, abs(y - 24) - 2) ** 2 < (radius - 0.01) ** 2:
                return False
    return True


@either_river
@pytest.mark.parametrize("order", [1, -1])
def test_a_bridge_is_clear_ground_whichever_is_listed_first(river, order):
    scene = battle([(squad(3), (34.5, 21))], [FAR_OFF], [river, BRIDGE][::order])
    scene.do(scene.step("A1", (0, 6)))
    assert scene.ys("A1") == [27] * 3


def test_beside_the_bridge_a_ford_takes_a_roll_and_deep_water_refuses():
    ford, deep = (battle([(squad(3), (20, 21))], [FAR_OFF], [river, BRIDGE]) for river in (RIVER, DEEP))
    assert isinstance(ford.do(ford.step("A1", (0, 6))).question, AskRoll)
    assert "impassable terrain" in deep.refusal(deep.step("A1", (0, 6)))


def test_a_route_goes_round_by_the_bridge():
    start = Footprint(Base(1), 20, 18)
    assert shortest_route(Table("", terrain=(DEEP,)), start, (20, 30)) is None
    points = [start.point, *shortest_route(Table("", terrain=(DEEP, BRIDGE)), start, (20, 30))]
    assert keeps_dry(points, 0.5)
    # A point would go 13.6″ to each corner of the bridge, and 4″ between them.
    assert 31.2 < path_length([Pose(*point) for point in points]) < 33.2


@pytest.mark.parametrize(("x", "gone"), [(34.5, 10), (20, 3 - RADIUS)])
def test_a_sweeping_run_crosses_only_by_the_bridge(x, gone):
    scene = battle([(squad(3), (x, 19))], [FAR_OFF], [DEEP, BRIDGE])
    assert straight_run(scene.view, scene["A1"], (0, 1), 10, None).distance == pytest.approx(gone)


@either_river
def test_a_charge_over_the_bridge_meets_no_terrain(river):
    scene = battle([(squad(2), (35, 21.5))], [(squad(2), (35, 27))], [river, BRIDGE])
    planned = charge(scene.view, scene["A1"], scene["D1"], 6)
    assert planned.touching == ("D1",)
    assert not terrain_entry_distances(scene.view, planned.paths, "slows")


def test_a_charge_bends_to_take_the_bridge_over_deep_water():
    scene = battle([(squad(1, type=UnitType.CAVALRY), (31, 21))], [(squad(1), (31, 27))], [DEEP, BRIDGE])
    (path,) = charge(scene.view, scene["A1"], scene["D1"], 12).paths.values()
    assert keeps_dry([pose.point for pose in path]) and path[-1].y > 26


def test_a_unit_may_stand_on_the_bridge_but_not_in_deep_water():
    scene = battle([(squad(1), (10, 10))], [FAR_OFF], [DEEP, BRIDGE])
    way = normal_clearance(scene.view, scene["A1"])
    assert standing_faults(scene.view, [Footprint(Base(1), 33.5, 24)], way) == []
    assert standing_faults(scene.view, [Footprint(Base(1), 33.4, 24)], way) == [
        "It would stand in impassable terrain"
    ]


@either_river
def test_falling_back_over_the_bridge_is_at_full_pace(river):
    scene = battle([(squad(3), (34.5, 28))], [FAR_OFF], [river, BRIDGE])
    run = retreat(scene.view, scene["A1"], 10)
    assert (run.distance, run.slowed) == (10, False)


def test_falling_back_makes_for_the_bridge_and_is_trapped_without_one():
    bridged, cut_off = (battle([(squad(3), (27, 28))], [FAR_OFF], t) for t in ([DEEP, BRIDGE], [DEEP]))
    routes = retreat(bridged.view, bridged["A1"], 12).routes
    assert all(keeps_dry([pose.point for pose in route]) and route[-1].y < 24 for route in routes)
    assert len(routes) == 3 and retreat(cut_off.view, cut_off["A1"], 12).routes == ()


@either_river
@pytest.mark.parametrize("mover", ["squad", "tank"])
def test_suggested_moves_take_a_unit_over_the_bridge(river, mover):
    short = replace(TROOPER.weapons[0], range=1)
    hull = replace(vehicle().profiles[0], weapons=(short,))
    ours = {
        "squad": (squad(6, profile=replace(TROOPER, weapons=(short,))), (28, 14)),
        "tank": (replace(vehicle(), profiles=(hull,)), (22, 14)),
    }
    scene = battle([ours[mover]], [(squad(1), (31, 46))], [river, BRIDGE])
    for turn in range(1, 5):
        scene.skip_to("movement", scene["A1"].side, turn)
        move = suggest(scene.view, random.Random(1))
        assert isinstance(move, Move)
        assert all(keeps_dry([pose.point for pose in path]) for path in paths_of(scene.view, move).values())
        if min(scene.do(move).ys("A1")) > 26:
            break
    assert min(scene.ys("A1")) > 26


@pytest.mark.parametrize(
    ("kind", "entry", "outcome"),
    [
        ("wire", squad(1), "rolls"),
        ("wire", vehicle(), "moves"),
        ("wire", squad(1, type=UnitType.JUMP), "moves"),
        ("tank traps", squad(1), "moves"),
        ("tank traps", vehicle(), "refused"),
        ("tank traps", vehicle(rules=frozenset({Rule.SKIMMER})), "moves"),
        ("bunker", squad(1), "rolls"),
        ("bunker", squad(1, type=UnitType.BIKE), "refused"),
        ("trench", squad(1), "moves"),
        ("trench", vehicle(), "rolls"),
    ],
)
def test_an_obstacle_hinders_only_some_types(kind, entry, outcome):
    scene = battle([(entry, (20, 10))], [FAR_OFF], [piece(kind, 16, 14, 24, 16)])
    move = scene.step("A1", (0, 5))
    if outcome == "refused":
        assert "impassable terrain" in scene.refusal(move)
    else:
        assert isinstance(scene.do(move).question, AskRoll) is (outcome == "rolls")


@pytest.mark.parametrize(("order", "rolls"), [(1, True), (-1, False)])
def test_wire_blocks_a_road_only_if_it_was_laid_after_it(order, rolls):
    scene = battle(
        [(squad(1), (20, 10))],
        [FAR_OFF],
        [piece("road", 18, 0, 22, 48), piece("wire", 16, 12, 24, 13)][::order],
    )
    assert isinstance(scene.do(scene.step("A1", (0, 5))).question, AskRoll) is rolls


def test_a_road_through_a_wood_gives_no_cover():
    scene = battle(
        [(squad(3), (20, 10))], [FAR_OFF], [piece("woods", 10, 5, 30, 15), piece("road", 18, 0, 22.2, 48)]
    )
    assert covers_of(scene.view, scene["A1"], (20, 40)) == [None, None, 5]


@pytest.mark.parametrize(
    ("kind", "cover_from", "cover"),
    [
        ("wall", None, 4),
        ("wall", CoverFrom.INSIDE, None),
        ("bushes", CoverFrom.BEHIND, 4),
        ("bushes", None, None),
    ],
)
def test_cover_from_behind_is_a_trait_that_old_walls_have_unsaid(kind, cover_from, cover):
    hedge = TerrainPiece(
        TerrainKind(kind),
        piece(kind, 16, 11, 24, 11.5).outline,
        TerrainTraits(cover=4, cover_from=cover_from),
    )
    scene = battle([(squad(1), (20, 10))], [FAR_OFF], [hedge])
    assert covers_of(scene.view, scene["A1"], (20, 40)) == [cover]
