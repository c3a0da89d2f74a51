"""Leaving the table on purpose, and coming back after being wiped out."""

from random import Random

from msgspec.structs import replace

from game.advisor.suggest import suggest
from game.rules.missions.scoring import outcome, score
from game.rules.model.actions import Done, SetWounds
from game.rules.model.mission_terms import EdgeTerms, MissionCondition, UnitChoice, Victory
from game.rules.model.scenario import Battle
from game.rules.model.units import Whereabouts
from game.table.shapes import Pose
from tests.rules.missions.test_arrivals import AWAY_FROM_CORNERS, onto
from tests.rules.scenes import ATTACKER, DEFENDER, RADIUS, battle, carrier, piece, rank, squad

ENEMY = [(squad(), (30, 40))]
EXITS = Battle(exits=(EdgeTerms("attacker", region=AWAY_FROM_CORNERS),))
TO_THE_EDGE = 0, RADIUS - 5


def near_the_edge(x=20, terms=EXITS, terrain=()):
    return battle([(squad(), (x, 5)), (squad(), (50, 20))], ENEMY, terrain, terms=terms)


def test_a_unit_that_reaches_its_way_out_leaves_and_is_not_lost():
    scene = near_the_edge()
    assert "must reach" in scene.refusal(scene.step("A1", (0, -4), leaves=True))
    assert scene.do(scene.step("A1", TO_THE_EDGE))["A1"].on_table
    assert scene.do(scene.step("A1", TO_THE_EDGE, leaves=True))["A1"].place is Whereabouts.LEFT
    assert scene.skip().view.over and score(scene.view)[DEFENDER] == 0


def test_there_is_no_leaving_by_another_part_of_the_edge_or_in_another_mission():
    for scene, why in ((near_the_edge(x=2), "must reach"), (near_the_edge(terms=Battle()), "does not let")):
        assert why in scene.refusal(scene.step("A1", TO_THE_EDGE, leaves=True))


def test_difficult_terrain_may_stop_a_unit_short():
    for dice, place in (((4, 2), Whereabouts.TABLE), ((2, 5), Whereabouts.LEFT)):
        scene = near_the_edge(terrain=[piece("woods", 15, 1, 30, 3)])
        scene.do(scene.step("A1", TO_THE_EDGE, leaves=True)).roll(*dice, purpose="terrain")
        assert scene["A1"].place is place


def test_passengers_leave_with_their_transport():
    scene = battle([(squad(transport=carrier()), "aboard", [Pose(20, 8, 90)])], ENEMY, terms=EXITS)
    scene.do(scene.step(scene["A1"].aboard, (0, -5.75), leaves=True))
    assert [unit.place for unit in scene.view.units_of(ATTACKER)] == [Whereabouts.LEFT] * 2


def test_the_suggestion_leaves_only_when_that_wins():
    assert not getattr(suggest(near_the_edge().view, Random(1)), "leaves", False)
    escape = Victory(ATTACKER, MissionCondition("units", units=UnitChoice(("own",), ("left",))), at_once=True)
    scene = near_the_edge(terms=replace(EXITS, victories=(escape,)))
    while scene.state.active is ATTACKER and not scene.view.over:
        scene.do(suggest(scene.view, Random(1)))
    assert scene.view.over and outcome(scene.view).winner is ATTACKER


def test_a_unit_that_is_wiped_out_comes_back_whole_and_scores_each_time():
    scene = battle([(squad(), (20, 5))], ENEMY, terms=Battle(returning=("attacker",)))
    for turn in (2, 3):
        scene.do(SetWounds("A1", dict.fromkeys(range(5), 0))).skip_to("movement", ATTACKER, turn)
        assert "must come on" in scene.refusal(Done())
        scene.do(onto(rank(20, 3)))
        assert len(scene["A1"].figures) == 5 and score(scene.view)[DEFENDER] == 100 * (turn - 1)


def test_a_transport_does_not_come_back():
    army = [(squad(transport=carrier()), (20, 5), [Pose(40, 8, 90)])]
    scene = battle(army, ENEMY, terms=Battle(returning=("attacker",)))
    transport = scene.view.transport_of(scene["A1"]).id
    scene.do(SetWounds(transport, {0: 0})).skip_to("movement", ATTACKER, 2)
    assert scene[transport].place is Whereabouts.DESTROYED
