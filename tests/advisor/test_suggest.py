from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from game.advisor.suggest import NoRoom, suggest
from game.armies.profiles import Profile
from game.files.catalogue import make_matchup
from game.rules.gate import begin
from game.rules.model.actions import Assault, Board, Done, LeaveOut, Move, Shoot
from game.rules.positions.coherency import is_coherent
from game.table.shapes import Pose, gap_between
from game.table.terrain import TerrainMovement, TerrainTraits
from tests.rules.missions.test_pursuit import with_reserves
from tests.rules.players import check_position, sensible
from tests.rules.scenes import RADIUS, TROOPER, Scene, battle, carrier, piece, squad
from tests.rules.setup.pursuits import lining_up, pairing

BRAWLER = replace(TROOPER, A=3, weapons=())


def follow(scene, until, seed=1):
    rng = Random(seed)
    while not until(scene):
        scene.do(sensible(scene.state.view(scene.question.side), rng))
    return scene


def is_set_up(scene):
    return scene.view.set_up


@pytest.mark.parametrize("mission", ["pursuit", "rebellion", "pitched-battle"])
@pytest.mark.parametrize(("family", "table"), [("horde", "badlands"), ("mechanised", "ruined-town")])
def test_the_largest_bundled_armies_are_set_up_whole(mission, family, table):
    scene = follow(Scene(begin(make_matchup(mission, family, family, 2000, table)).state), is_set_up)
    assert "undeployed" not in {unit.place for unit in scene.view.units.values()}
    check_position(scene.view)


@pytest.mark.parametrize("mission", ["pursuit", "rebellion", "pitched-battle"])
@pytest.mark.parametrize("table", ["river-crossing", "trench-line"])
def test_armies_are_set_up_whole_among_water_and_fieldworks(mission, table):
    matchup = make_matchup(mission, "mechanised", "horde", 1000, table)
    deep = TerrainTraits(TerrainMovement.IMPASSABLE)
    terrain = tuple(replace(p, traits=deep) if p.kind == "river" else p for p in matchup.table.terrain)
    scene = follow(
        Scene(begin(replace(matchup, table=replace(matchup.table, terrain=terrain))).state), is_set_up
    )
    assert "undeployed" not in {unit.place for unit in scene.view.units.values()}
    check_position(scene.view)


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_very_large_squads_are_squeezed_in(mission):
    army = [squad(60)] * 6
    scene = follow(Scene.new(mission, army, army, 1500), is_set_up)
    assert sum(len(unit.figures) for unit in scene.view.units.values()) == 720


def test_an_army_with_no_room_is_told_so_and_the_game_goes_on():
    scene = lining_up(
        defenders=[squad(), squad(name="Host", models=1)], terrain=[piece("rocks", 5.5, 0, 72, 3)]
    )
    with pytest.raises(NoRoom, match=r"no room for Host \(1 model\) along the south edge") as raised:
        follow(scene.place("D1", 0.5, RADIUS, pitch=1.1), is_set_up)
    assert follow(scene.do(LeaveOut(raised.value.unit)), is_set_up)["D2"].place == "undeployed"


def test_a_loaded_transport_left_out_of_place_is_put_behind_its_quarry():
    scene = pairing(attackers=[squad(transport=carrier())]).place("A2", 50, 2.25).do(Board("A1", "A2"))
    assert scene.do(suggest(scene.view, Random(1)))["A2"].quarry == "D1"


def test_brawlers_go_round_a_rock_and_charge():
    scene = battle(
        [(squad(profile=BRAWLER), (30, 10))], [(squad(), (30, 26))], [piece("rocks", 28, 15, 38, 18)]
    )
    kinds = Counter()
    while scene.view.turn < 5 and not kinds[Assault]:
        action = suggest(scene.view, Random(1)) if scene.question.side == "attacker" else Done()
        kinds[type(action)] += 1
        scene.do(action)
    assert kinds[Assault] == 1


def test_riflemen_with_a_shot_stand_still_and_take_it():
    scene = battle([(squad(), (30, 10))], [(squad(), (30, 30))])
    assert suggest(scene.view, Random(1)) == Done()
    assert isinstance(suggest(scene.do(Done()).view, Random(1)), Shoot)


def test_a_broken_unit_mends_as_it_closes():
    scene = battle([(squad(2, profile=BRAWLER), (Pose(10, 10), Pose(16, 10)))], [(squad(), (10, 40))])
    move = suggest(scene.view, Random(1))
    assert isinstance(move, Move)
    assert is_coherent(scene.do(move).view, scene["A1"])
    assert gap_between(scene["A1"].footprints, scene["D1"].footprints) < 28


def test_armies_without_stats_are_played_by_rough_results():
    army = [squad(10, profile=Profile("Conscript"))] * 3
    scene = follow(Scene.new("pursuit", army, army, 500), lambda scene: scene.view.over)
    assert sum(len(unit.living) for unit in scene.view.units.values()) < 60
    assert any("rough" in f"{line.text} {line.detail}".lower() for line in scene.view.log)


def test_a_fleeing_unit_is_not_lined_up_behind_a_rock_while_the_edge_has_room():
    scene = lining_up(defenders=[squad()] * 4, terrain=[piece("rocks", 0, 5, 30, 7)])
    assert min(place.x for place in scene.do(suggest(scene.view, Random(1)))["D1"].footprints) > 30


def test_a_vehicle_comes_on_from_reserve_clear_of_difficult_ground():
    scene = with_reserves([piece("woods", 12, 1, 28, 10)]).roll(4).roll(1)
    follow(scene, lambda scene: scene["A4"].on_table)
    assert "A4" not in [line.unit for line in scene.lines("terrain")]
