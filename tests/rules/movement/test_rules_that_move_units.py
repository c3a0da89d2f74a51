"""Special rules that give a further move, force a move or a charge, or change what follows a fight."""

from random import Random

import pytest

from game.advisor.suggest import suggest
from game.rules.model.actions import Assault, Done, SetStatus, Shoot, TakeBack, UseRule
from game.rules.model.questions import AskMove, Phase
from game.rules.model.units import Status
from game.rules.odds.attack_forecast import forecast_charge
from game.rules.phases.opening_move import AwaitBattle
from tests.rules.attacks.skirmish import gun
from tests.rules.movement.ruled_scenes import WOODS, charged, facing, moved, tank, troops
from tests.rules.scenes import ATTACKER, DEFENDER, piece


def suggested(scene):
    return scene.do(suggest(scene.view, Random(1)))


def holding(entry):
    """A1 has won a round of combat, and D1 has passed its test."""
    return charged(entry).enter(ATTACKER, D1=1).roll(1, 1)


def routing(entry):
    """A1 has won a round of combat, and D1 has fallen back 7″."""
    return charged(entry).enter(ATTACKER, D1=1).roll(6, 6).roll(3, 4)


def losing(entry):
    """A1 has lost a round of combat, and failed its test."""
    return charged(entry).enter(DEFENDER, A1=1).roll(6, 6)


def test_a_jet_pack_moves_in_place_of_an_assault():
    scene = facing(troops("jet pack")).skip_to(Phase.ASSAULT).do(UseRule("A1", "jet pack"))
    assert "may move 6″" in scene.refusal(scene.step("A1", (0, -7)))
    assert moved(scene.do(scene.step("A1", (0, -6)), Done())) == -6
    assert scene.state.active is DEFENDER


def test_the_suggestion_jets_a_gunner_away_from_the_enemy():
    scene = facing(troops("jet pack", weapons=[gun()]), 12).skip_to(Phase.ASSAULT)
    assert moved(suggested(suggested(scene))) == -6


def test_a_warp_jump_may_cost_a_model():
    scene = facing(troops("warp jump generator")).skip_to(Phase.ASSAULT)
    scene.do(UseRule("A1", "warp jump generator")).roll(1).roll(3, 4)
    while not isinstance(scene.question, AskMove):
        suggested(scene)
    assert (len(scene["A1"].living), scene["A1"].allowance) == (2, 7)


def test_a_star_engine_moves_in_place_of_shooting():
    scene = facing(tank("star engine")).do(Done(), UseRule("A1", "star engine")).roll(4, 5)
    assert moved(scene.do(scene.step("A1", (0, 9)), Done())) == 9
    assert scene.state.active is DEFENDER


def test_a_boost_after_a_move_neither_repeats_the_move_nor_changes_its_speed():
    scene = facing(tank("turbo boosta"), others=[(troops(), (30, 10))])
    scene.do(scene.step("A1", (0, 5)), UseRule("A1", "turbo boosta")).roll(3).roll(6)
    scene.do(scene.step("A1", (0, 3)), Done())
    assert (moved(scene), scene["A1"].speed) == (8, 5)
    assert "final" in scene.refusal(scene.step("A1", (0, 1)))
    assert scene.do(Done(), Shoot("A1", "D1")).question.purpose == "to_hit"


def test_a_long_boost_before_a_move_leaves_the_move_but_no_shot():
    scene = facing(tank("turbo boosta")).do(UseRule("A1", "turbo boosta")).roll(4).roll(1)
    scene.do(scene.step("A1", (0, 4)), Done())
    assert moved(scene.do(scene.step("A1", (0, 6)))) == 10
    assert scene.do(Done()).state.active is DEFENDER


@pytest.mark.parametrize(("entry", "inches"), [(troops("scouts"), 6), (tank("scouts"), 12)])
def test_scouts_move_before_the_first_turn_and_again_in_it(entry, inches):
    scene = facing(entry).by_referee(lambda game: (game.abandon_agenda(), game.then(AwaitBattle())))
    scene.choose("begin").do(scene.step("A1", (0, 1)), TakeBack("A1"))
    scene.do(scene.step("A1", (0, inches)), Done())
    assert moved(scene.do(scene.step("A1", (0, 6)))) == inches + 6


@pytest.mark.parametrize(("rule", "dice"), [("hit and run", (1, 2, 4)), ("withdraw", (3, 4))])
def test_a_unit_that_breaks_off_leaves_its_foes_to_consolidate(rule, dice):
    scene = holding(troops(rule)).choose("use").roll(*dice)
    start = scene.ys("A1")[0]
    suggested(scene).do(Done())
    assert scene.ys("A1")[0] < start - 3 and not scene["A1"].engaged
    assert scene.question.unit == "D1"
    assert [choice.key for choice in scene.question.choices] == ["consolidate", "stay"]


def test_a_unit_that_breaks_off_but_stays_in_contact_fights_on():
    assert holding(troops("hit and run")).choose("use").roll(1, 1, 1).do(Done())["A1"].foes == ("D1",)
    assert holding(troops("hit and run")).choose("decline")["A1"].foes == ("D1",)


def test_jump_back_slips_away_as_the_enemys_assault_phase_begins():
    scene = holding(troops("jump back")).skip().choose("use").roll(2).roll(5)
    assert (scene.state.active, scene["A1"].allowance, scene["A1"].engaged) == (DEFENDER, 5, False)


def test_purity_seals_let_the_owner_drop_a_die():
    scene = losing(troops("purity seals")).roll(1, 3, 6)
    assert {choice.key for choice in scene.question.choices} == {"4", "7", "9"}
    assert scene.choose("7").lines("fall_back")[0].moved == 7


def test_a_chronometron_drops_the_lowest_die_of_a_fall_back_and_an_advance():
    assert losing(troops("chronometron")).roll(1, 3, 4).lines("fall_back")[0].moved == 7
    scene = routing(troops("chronometron"))
    assert "2 of 3D6″ (chronometron)" in scene.question.text
    line = scene.choose("advance").roll(3, 2, 3).lines("advance")[0]
    assert not scene["D1"].is_lost and "chronometron" in line.detail
    assert routing(troops("chronometron")).choose("advance").roll(1, 4, 4)["D1"].is_lost


@pytest.mark.parametrize("rule", ["jet pack", "bounding leap"])
def test_some_rules_advance_and_fall_back_three_dice(rule):
    assert losing(troops(rule)).roll(1, 2, 3).lines("fall_back")[0].moved == 6
    assert routing(troops(rule)).choose("advance").roll(2, 3, 3)["D1"].is_lost


def test_a_rule_sets_how_far_a_unit_consolidates():
    scene = routing(troops("mine: {set: {consolidate: +2}, tag: only consolidates}"))
    assert scene.question.text == "It may only consolidate (mine)."
    assert scene.choose("consolidate")["A1"].allowance == 5


@pytest.mark.parametrize(("dice", "first"), [((3, 4), "advance"), ((4, 4), "consolidate")])
def test_eaters_of_the_dead_advance_only_after_passing_a_test(dice, first):
    scene = charged(troops("eaters of the dead")).roll(*dice).enter(ATTACKER, D1=1).roll(6, 6).roll(3, 4)
    assert scene.question.choices[0].key == first


def test_must_charge_holds_the_phase_open_until_it_is_obeyed():
    scene = facing(troops("must charge"), 5, enemy=troops(models=10)).skip_to(Phase.ASSAULT)
    assert scene.refusal(Done()) == "Squad must assault, and can reach Squad (must charge)"
    suggested(scene).skip().enter(ATTACKER, D1=1).roll(6, 6).roll(3, 4)
    assert scene.question.purpose == "advance"


def test_must_charge_is_no_dead_end_when_the_way_is_blocked_or_the_charge_falls_short():
    walled = facing(troops("must charge"), 4, (piece("rocks", 0, 12, 40, 13),)).skip_to(Phase.ASSAULT)
    assert walled.do(Done()).state.active is DEFENDER
    slowed = facing(troops("must charge"), 5, WOODS).skip_to(Phase.ASSAULT)
    assert slowed.do(Assault("A1", "D1")).roll(1, 2).state.active is DEFENDER


def test_the_red_thirst_must_move_at_the_enemy_unless_a_character_is_near():
    scene = facing(troops("the red thirst"), 20)
    assert "must move to within 15″ of Squad (the red thirst)" in scene.refusal(Done())
    assert "must move" in scene.do(scene.step("A1", (0, 4))).refusal(Done())
    assert moved(suggested(scene).do(Done())) == 6
    led = facing(troops("the red thirst"), others=[(troops("character", models=1), (15, 10))])
    assert led.do(Done()).state.active is DEFENDER


def test_must_advance_is_no_dead_end_for_a_unit_that_is_slowed_blocked_or_pinned():
    slowed = suggested(facing(troops("the red thirst"), terrain=WOODS)).roll(1, 2)
    blocked = facing(troops("the red thirst"), terrain=(piece("rocks", 0, 11, 40, 13),))
    pinned = facing(troops("the red thirst"), others=[(troops(), (30, 10))])
    for scene in (slowed, blocked, pinned.do(SetStatus("A1", Status.PINNED, True))):
        assert scene.do(Done()).state.active is DEFENDER


@pytest.mark.parametrize(("rule", "dice"), [("holy rage", [4]), ("fit of rage", [2, 4])])
def test_a_rage_adds_a_rush_to_a_forced_move(rule, dice):
    scene = facing(troops(rule))
    for die in dice:
        scene.roll(die)
    assert moved(scene) == 4 and rule in scene.refusal(Done())
    assert moved(suggested(scene).do(Done())) == 10


def test_a_blood_frenzy_takes_the_place_of_moving_and_shooting():
    frenzied = troops("blood frenzy", weapons=[gun()])
    scene = facing(frenzied, 12).roll(2).roll(3)
    assert moved(scene) == 9
    assert scene.question.phase is Phase.ASSAULT and "must assault" in scene.refusal(Done())
    calm = facing(frenzied, 12).roll(3)
    assert (moved(calm), calm.question.phase) == (0, Phase.MOVEMENT)


def test_righteous_zeal_goes_forward_on_a_failed_test_and_holds_in_combat():
    scene = facing(troops("righteous zeal", models=4), 20, enemy=troops(weapons=[gun()]), first=DEFENDER)
    scene.do(Done(), Shoot("D1", "A1", by_hand=True)).enter(A1=1).roll(6, 6).roll(3, 4)
    assert moved(scene) == 7 and not scene["A1"].falling_back
    held = charged(troops("righteous zeal")).enter(DEFENDER, A1=1)
    assert held["A1"].engaged and "righteous zeal" in held.lines("morale")[0].detail


def test_the_horror_is_assaulted_only_after_a_test():
    def assaulting(*rules):
        scene = facing(troops(*rules), 4, enemy=troops("the horror")).skip_to(Phase.ASSAULT)
        return forecast_charge(scene.view, scene["A1"], scene["D1"]).first, scene.do(Assault("A1", "D1"))

    notes, scene = assaulting()
    assert "(the horror). The chance is 58%." in notes[0]
    assert scene.roll(3, 4)["A1"].engaged
    failed = assaulting()[1].roll(4, 4)
    assert (moved(failed), failed["A1"].status, failed.state.active) == (0, (), DEFENDER)
    assert assaulting("fearless")[1]["A1"].engaged
