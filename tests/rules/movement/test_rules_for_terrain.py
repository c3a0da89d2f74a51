"""Special rules that change a move, its terrain tests or a ride in a transport."""

import pytest

from game.armies.army import UnitType
from game.rules.assault.charge import assault_reach
from game.rules.effects.situation import Situation
from game.rules.model.actions import Assault, Board, Done, PopSmoke, Run, Shoot, UseRule
from game.rules.model.questions import AskPhase, Phase
from game.rules.model.units import Status
from game.rules.movement.allowance import allowance
from tests.rules.attacks.skirmish import gun
from tests.rules.movement.ruled_scenes import WOODS, facing, moved, tank, troops
from tests.rules.scenes import ATTACKER, carrier, piece

ROCKS = (piece("rocks", 0, 12, 30, 13),)
WOODS_AHEAD = (piece("woods", 0, 13, 30, 16),)


def going(entry, inches, terrain=WOODS, **more):
    scene = facing(entry, terrain=terrain, **more)
    return scene.do(scene.step("A1", (0, inches)))


def test_a_dozer_blade_rolls_a_failed_test_again_at_up_to_six_inches():
    scene = going(tank("dozer blade"), 6, WOODS_AHEAD).roll(1).roll(4)
    assert (moved(scene), scene["A1"].status) == (6, ())
    assert "dozer blade" in scene.lines("terrain")[0].detail
    assert Status.IMMOBILISED in going(tank("dozer blade"), 6, WOODS_AHEAD).roll(1).roll(1)["A1"].status
    assert Status.IMMOBILISED in going(tank("dozer blade"), 7, WOODS_AHEAD).roll(1, 5)["A1"].status


def test_a_vectored_engine_rolls_only_the_failed_die_again_at_any_speed():
    assert moved(going(tank("vectored engine"), 10, WOODS_AHEAD).roll(1, 5).roll(2)) == 10


def test_move_through_cover_keeps_the_best_of_three_dice_on_a_move_and_on_a_charge():
    scene = going(troops("move through cover"), 6).roll(1, 2, 5)
    assert moved(scene) == 5
    assert "move through cover" in scene.lines("terrain")[0].detail
    scene = facing(troops("move through cover"), 4, WOODS).skip_to(Phase.ASSAULT)
    assert scene.do(Assault("A1", "D1")).roll(1, 1, 4)["A1"].engaged


def test_move_through_cover_does_not_save_a_bike():
    scene = going(troops("move through cover", type=UnitType.BIKE), 6).roll(1, 2, 3)
    assert len(scene["A1"].living) == 2


def test_a_bonus_to_terrain_adds_inches_to_a_slowed_move():
    assert moved(going(troops("mine: {set: {terrain: +1}}"), 6).roll(2, 3)) == 4


def test_skilled_riders_roll_each_one_again():
    scene = going(troops("skilled rider", type=UnitType.BIKE), 8).roll(1, 4, 1).roll(1, 2)
    assert [model.wounds for model in scene["A1"].models] == [0, 1, 1]


def test_better_footing_helps_the_unit_beside_it():
    scene = going(troops(), 6, others=[(troops("better footing"), (15, 10))]).roll(1, 2).roll(5, 1)
    assert moved(scene) == 5


@pytest.mark.parametrize("rule", ["sure footed", "immune to natural law", "wraithflight"])
def test_some_rules_take_no_test_for_terrain(rule):
    scene = going(troops(rule), 5)
    assert isinstance(scene.question, AskPhase) and moved(scene) == 5


def test_a_unit_that_ignores_terrain_crosses_rocks_but_cannot_stop_in_them():
    scene = facing(troops("immune to natural law"), terrain=ROCKS)
    assert "stand in impassable" in scene.refusal(scene.step("A1", (0, 2.5)))
    assert moved(scene.do(scene.step("A1", (0, 6)))) == 6


def test_slow_and_purposeful_is_slowed_in_the_open_and_still_fires_a_heavy_weapon():
    scene = going(troops("slow and purposeful", weapons=[gun("heavy", range=36)]), 6, ()).roll(2, 3)
    assert moved(scene) == 3
    assert "slow and purposeful" in scene.lines("terrain")[0].detail
    assert scene.do(Done(), Shoot("A1", "D1")).question.dice == 3
    assert Situation(scene.view, scene["A1"]).stat("I") == 1


def test_mega_armour_is_slowed_and_a_mega_boosta_rolls_again():
    scene = going(troops("mega armour"), 6, ()).roll(1, 2)
    assert (moved(scene), Situation(scene.view, scene["A1"]).stat("Sv")) == (2, 2)
    assert moved(going(troops("mega armour", "mega boosta"), 6, ()).roll(1, 2).roll(4, 3)) == 4


@pytest.mark.parametrize(
    ("entry", "inches"),
    [
        (tank("ponderous"), 6),
        (tank("red paint job"), 13),
        (troops("jet pack"), 6),
        (troops("hellion skyboard"), 12),
        (troops("warp jump generator"), 12),
        (troops("reaver jetbike"), 12),
    ],
)
def test_rules_set_how_far_a_unit_moves(entry, inches):
    scene = facing(entry)
    assert f"may move {inches}″" in scene.refusal(scene.step("A1", (0, inches + 0.5)))
    assert moved(scene.do(scene.step("A1", (0, inches)))) == inches


def test_the_extra_inch_of_red_paint_does_not_stop_a_shot():
    assert going(tank("red paint job"), 7, ()).do(Done(), Shoot("A1", "D1")).question.purpose == "to_hit"
    assert going(tank(), 7, ()).do(Done()).state.active is not ATTACKER


def test_a_jet_pack_flies_over_rocks():
    assert moved(going(troops("jet pack"), 6, ROCKS)) == 6


def test_a_skyboard_has_its_save_only_against_shooting_after_a_move():
    enemy = troops(weapons=[gun(range=36)], models=1)
    scene = going(troops("hellion skyboard"), 6, (), enemy=enemy).skip_to(Phase.SHOOTING, ATTACKER.other)
    assert scene.do(Shoot("D1", "A1")).roll(6).roll(6).roll(5).lines("save")[0].passed == 1


@pytest.mark.parametrize(("dice", "inches"), [((4,), 18), ((3, 3), 12)])
def test_an_over_charged_engine_may_add_six_inches(dice, inches):
    scene = facing(tank("over-charged engine")).do(UseRule("A1", "over-charged engine"))
    for die in dice:
        scene.roll(die)
    assert allowance(scene.view, scene["A1"]) == inches
    assert moved(scene.do(scene.step("A1", (0, inches)))) == inches


def test_an_over_charged_engine_may_stall():
    scene = facing(tank("over-charged engine"), others=[(troops(), (30, 10))])
    scene.do(UseRule("A1", "over-charged engine")).roll(3).roll(2)
    assert scene.refusal(scene.step("A1", (0, 1))) == "Tank cannot move (over-charged engine)"


def test_a_boosting_reaver_goes_twice_as_far_and_cannot_assault():
    scene = facing(troops("reaver jetbike"), 27, others=[(troops(), (10, 42))])
    scene.do(UseRule("A1", "reaver jetbike")).do(scene.step("A1", (0, 24))).skip_to(Phase.ASSAULT)
    assert "cannot assault (reaver jetbike)" in scene.refusal(Assault("A1", "D1"))


def test_a_stupid_unit_that_fails_its_test_stands_still_but_may_assault():
    scene = facing(troops("stupid"), 4, others=[(troops(), (30, 10))]).roll(4, 4)
    assert "cannot move (stupid)" in scene.refusal(scene.step("A1", (0, 1)))
    assert scene.skip_to(Phase.ASSAULT).do(Assault("A1", "D1"))["A1"].engaged
    assert facing(troops("stupid")).roll(3, 4).question.units == ("A1",)


def test_wraithsight_costs_the_whole_turn_on_a_one():
    scene = facing(troops("wraithsight"), 4, others=[(troops(), (10, 20))]).roll(1)
    assert "cannot act (wraithsight)" in scene.refusal(scene.step("A1", (0, 1)))
    assert "cannot act" in scene.skip_to(Phase.ASSAULT).refusal(Assault("A1", "D1"))
    assert facing(troops("wraithsight")).roll(2).question.units == ("A1",)


def test_bulky_models_fill_two_places():
    def beside_a_carrier(models):
        return facing(troops("bulky", models=models), others=[(carrier(), (13, 14))])

    assert "room for 10 models, not 12" in beside_a_carrier(6).refusal(Board("A1", "A2"))
    assert beside_a_carrier(5).do(Board("A1", "A2"))["A1"].aboard == "A2"


@pytest.mark.parametrize("rule", ["bounding leap", "warp beast"])
def test_some_rules_assault_twelve_inches(rule):
    scene = facing(troops(rule), 11).skip_to(Phase.ASSAULT)
    assert assault_reach(scene.view, scene["A1"]) == 12
    assert scene.do(Assault("A1", "D1"))["A1"].engaged


def test_a_horsetail_talisman_lets_friends_run_and_a_rule_can_change_the_run():
    runners = troops("mine: {dice: {run: add 1 keep best}, set: {run: +1}}")
    scene = facing(runners, others=[(troops("horsetail talisman"), (18, 10))])
    assert scene.do(Done(), Run("A1")).roll(2, 5)["A1"].allowance == 6
    assert "mine" in scene.lines("run_roll")[0].detail


def test_an_aura_can_give_smoke():
    scene = facing(tank(), others=[(troops("mine: {who: friends within 12, tag: smoke}"), (18, 10))])
    assert scene.do(Done(), PopSmoke("A1")).lines("smoke")


def test_a_character_made_by_an_aura_joins_a_squad():
    squad = troops("mine: {who: friends within 12, tag: character}")
    assert facing(squad, others=[(troops(models=1), (15, 10))]).do(Done())["A2"].joined == "A1"


def test_a_unit_that_cannot_hold_objectives_has_the_tag():
    scene = facing(troops("cannot hold objectives"))
    assert [Situation(scene.view, scene[id]).has("holds nothing") for id in ("A1", "D1")] == [True, False]
