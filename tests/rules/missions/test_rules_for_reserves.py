"""Special rules that change the rolls for reserves and for the first turn."""

from fractions import Fraction

from game.rules.engine.roll_off import RollingOff
from game.rules.model.questions import AskPhase
from game.rules.model.units import Mark
from game.rules.odds.movement_odds import reserve_odds
from tests.rules.movement.ruled_scenes import facing, troops
from tests.rules.scenes import ATTACKER, DEFENDER


def in_reserve(on_table, *waiting):
    return facing(on_table, others=[(entry, "reserve") for entry in waiting]).skip()


def test_improved_comms_roll_one_failure_again_in_a_turn():
    scene = in_reserve(troops("improved comms"), troops(), troops())
    assert reserve_odds(scene.view, scene["A3"]) == Fraction(3, 4)
    scene.roll(3, unit="A3").roll(4)
    assert reserve_odds(scene.view, scene["A2"]) == Fraction(1, 2)
    assert isinstance(scene.roll(3).question, AskPhase)
    assert [Mark.DUE in scene[id].marks for id in ("A2", "A3")] == [False, True]


def test_a_unit_with_its_own_roll_is_asked_about_apart():
    scene = in_reserve(
        troops(), troops(), troops("mine: {set: {reserves: +1}, dice: {reserves: add 1 keep best}}")
    )
    assert scene.question.units == ("A2",)
    assert reserve_odds(scene.view, scene["A3"]) == 1 - Fraction(2, 6) ** 2
    assert Mark.DUE in scene.roll(3).roll(1, 3)["A3"].marks
    assert "3+ (mine)" in scene.lines("reserve_roll")[1].detail


def rolling_off(rule, first_turn=True):
    return facing(troops(rule)).by_referee(lambda game: game.then(RollingOff("Roll", first_turn=first_turn)))


def test_old_and_wise_rolls_once_more_for_the_first_turn_and_for_nothing_else():
    assert rolling_off("old and wise").roll(2, 4).roll(5).view.roll_off_winner is ATTACKER
    assert rolling_off("old and wise").roll(2, 4).roll(3).view.roll_off_winner is DEFENDER
    assert rolling_off("old and wise").roll(2, 4).roll(4).roll(1, 2).view.roll_off_winner is DEFENDER
    assert rolling_off("old and wise", first_turn=False).roll(2, 4).view.roll_off_winner is DEFENDER


def test_a_bonus_and_a_spare_die_count_for_the_first_turn():
    scene = rolling_off("mine: {set: {first turn: +1}, dice: {first turn: add 1 keep best}}").roll(1, 4, 4)
    assert scene.view.roll_off_winner is ATTACKER
    assert "attacker 5 (mine), defender 4" in scene.lines("roll_off")[0].detail
