import pytest

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.model.actions import Board, Done, Move, Path, SetWounds, Shift, TakeBack
from game.rules.model.questions import Topic
from game.table.shapes import Pose
from tests.rules.scenes import ATTACKER, BASE, DEFENDER, RADIUS, carrier, piece, rank, squad, vehicle
from tests.rules.setup.pursuits import opening

CLOSE = ((2, 2),)
"""Leaves a pursuer 5″ behind a unit that ran 10″."""


def test_a_fleeing_unit_tests_on_turn_one_and_falls_back_until_it_passes():
    scene = opening().choose("stay").roll(4, 4, purpose="regroup").roll(3, 2, purpose="fall_back")
    assert scene.ys("D1") == pytest.approx([RADIUS + 15] * 5)
    scene.skip().roll(4, 3, purpose="regroup")
    assert (scene.view.turn, scene["D1"].status) == (2, ())
    assert "may move 3″" in scene.refusal(scene.step("D1", (0, 3.1)))


def test_the_first_rally_asks_for_the_test_alone():
    scene = opening(CLOSE).do(SetWounds("D1", {0: 0, 1: 0, 2: 0})).choose("stay")
    assert scene.roll(3, 3, purpose="regroup")["D1"].status == ()


def test_the_normal_option_adds_the_usual_conditions():
    scene = opening(CLOSE, regroup="normal").choose("stay")
    assert scene.question.purpose == "fall_back"
    assert "enemy is within 6″" in scene.question.text


@pytest.mark.parametrize("rule", [Rule.FEARLESS, Rule.KNOW_NO_FEAR])
@pytest.mark.parametrize(
    ("regroup", "chases", "rallied"),
    [("test-only", CLOSE, True), ("normal", CLOSE, False), ("normal", ((1, 1),), True)],
)
def test_steady_troops_rally_before_the_opening_move(rule, regroup, chases, rallied):
    scene = opening(chases, defenders=[squad(rules=(rule,))], regroup=regroup)
    assert scene.question.topic is Topic.FOLLOW_UP
    assert scene["D1"].falling_back != rallied


@pytest.mark.parametrize(("option", "dice"), [("2d6", 2), ("by-type", 3)])
def test_how_far_fast_troops_fall_back(option, dice):
    scene = opening(defenders=[squad(type=UnitType.JUMP)], fall_back=option).choose("stay").roll(6, 6)
    assert scene.question.dice == dice


def test_after_its_first_rally_a_unit_falls_back_by_the_usual_rules():
    scene = opening(defenders=[squad(type=UnitType.JUMP)]).choose("stay").roll(1, 1)
    scene.do(SetWounds("D1", dict.fromkeys(range(4), 0))).skip().roll(6, 6, purpose="morale")
    assert scene.question.dice == 3


def test_fleeing_vehicles_act_normally_and_a_fleeing_squad_cannot_board():
    scene = opening(defenders=[squad(transport=carrier())], flights=[(3, 3, 2, 2)] * 2)
    scene.choose("stay").roll(6, 6).roll(1, 1)
    assert scene.question.units == ("D2",)
    assert "falling back" in scene.do(scene.step("D2", (-10, 0))).refusal(Board("D1", "D2"))


def test_the_opening_advance_is_a_distance_and_the_caught_unit_fights():
    scene = opening(CLOSE).choose("advance").roll(3, 2, purpose="advance")
    assert scene.ys("A1") == pytest.approx([RADIUS + 10 - BASE] * 5)
    assert scene["D1"].status == ("engaged",)
    assert {"advanced", "charging"} <= scene["A1"].marks


def test_an_opening_advance_that_falls_short_destroys_nothing():
    scene = opening().choose("advance").roll(3, 3)
    assert (scene.ys("A1")[0], scene["D1"].status) == (pytest.approx(RADIUS + 8), ("falling_back",))


@pytest.mark.parametrize(("faces", "place"), [((4, 3), "table"), ((4, 4), "destroyed")])
def test_the_test_option_makes_a_caught_unit_regroup_or_die(faces, place):
    scene = opening(CLOSE, caught="test").choose("advance").roll(6, 6).roll(*faces, purpose="caught")
    assert (scene["D1"].place, scene["D1"].falling_back) == (place, False)


def test_the_opening_consolidation_is_three_inches_and_leaves_the_first_move_whole():
    scene = opening(first_turn="attacker").choose("consolidate")
    assert "may move 3″" in scene.refusal(scene.step("A1", (3.1, 0)))
    scene.do(scene.step("A1", (3, 0)), Done())
    assert scene.do(scene.step("A1", (6, 0)))["A1"].footprints[0].x == 19


def test_vehicles_make_no_opening_move():
    assert opening(attackers=[vehicle()], first_turn="attacker").question.phase == "movement"


@pytest.mark.parametrize("first", ["attacker", "defender"])
def test_units_engaged_in_the_set_up_fight_in_the_first_assault_phase_with_the_attacker_charging(first):
    scene = opening(((6, 6),), first_turn=first)
    assert (scene.view.turn, scene.view.active, scene.question.topic) == (1, first, Topic.FIGHT)
    assert ("charging" in scene["A1"].marks, "charging" in scene["D1"].marks) == (True, False)
    assert not scene.lines("regroup")


def test_crossfire_destroys_a_fleeing_unit():
    scene = opening().choose("stay").do(Shift("A1", dict(enumerate(rank(10, 16)))))
    assert scene.roll(6, 6).roll(3, 3)["D1"].place == "destroyed"


def with_reserves(terrain=()):
    attackers = [squad(), squad(), squad(transport=carrier()), squad()]
    scene = opening(
        ((1, 1),) * 2,
        "attacker",
        attackers=attackers,
        defenders=[vehicle()] * 2,
        points=500,
        terrain=terrain,
        flights=[(6,) * 4] * 2,
    )
    return scene.choose("stay").choose("stay").skip()


def test_section_b_rolls_from_turn_two_a_squad_and_its_transport_together():
    scene = with_reserves()
    assert (scene.view.turn, scene.question.units) == (2, ("A3", "A5"))
    for _ in range(5):
        scene.roll(1, purpose="reserve_roll").roll(1).skip()
    assert [line.needs for line in scene.lines("reserve_roll")[::2]] == [4, 3, 2, 2, 2]


def test_reserves_must_come_on_measured_from_the_attackers_edge():
    scene = with_reserves().roll(4).roll(3)
    assert "must come on" in scene.refusal(Done())
    assert "not on the table" in scene.refusal(
        Move("A5", tuple(Path("A5", n, (p,)) for n, p in enumerate(rank(50, 2))))
    )
    assert "may move 12″" in scene.refusal(Move("A4", (Path("A4", 0, (Pose(60, 9.8),)),)))
    entry = Move("A4", (Path("A4", 0, (Pose(60, 9.75),)),))
    assert scene.do(entry)["A3"].aboard == "A4"
    assert [scene.do(TakeBack("A4"))["A3"].place, scene["A4"].place] == ["reserve", "reserve"]
    assert scene.do(entry, Done()).view.phase != "movement" or scene.view.active is DEFENDER


def test_the_game_lasts_six_turns_and_reserves_that_never_arrive_are_lost():
    scene = with_reserves()
    while scene.question:
        scene.roll(1).roll(1).skip()
    turns = [(line.text, line.side) for line in scene.lines("turn")]
    assert turns == [(f"Turn {n}: the {side}", side) for n in range(1, 7) for side in (ATTACKER, DEFENDER)]
    assert scene.lines("end")[0].text == "The defender wins by 250 Victory Points"


def test_a_caught_vehicle_breaks_off_only_if_it_ends_the_phase_having_moved():
    scene = opening(((6, 6),), defenders=[vehicle()], flights=[(3, 3, 2, 2)])
    assert scene.do(scene.step("D1", (0, 6)), TakeBack("D1"))["D1"].engaged
    assert not scene.do(scene.step("D1", (0, 6)), Done())["A1"].engaged


def test_a_reserve_that_bogs_down_just_comes_fully_on():
    scene = with_reserves([piece("woods", 55, 2, 65, 4)]).roll(4).roll(1)
    scene.do(Move("A4", (Path("A4", 0, (Pose(60, 9.75),)),))).roll(1, 1)
    assert (scene.ys("A4"), scene["A4"].status) == ([pytest.approx(2.25)], ("immobilised",))
