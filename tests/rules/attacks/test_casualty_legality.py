import pytest

from game.armies.profiles import Profile, Weapon
from game.rules.model.actions import Choose, Damage, EnterResult, Loss
from game.rules.model.questions import AskResult
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status
from game.rules.shooting.legality import can_shoot
from game.table.shapes import Base
from tests.rules.attacks.skirmish import Skirmish, duel, gun, hulls, men, unit
from tests.rules.scenes import piece

BLANK = Profile("Conscript", 3, Base(1.0))


def test_an_entered_shot_takes_its_losses_and_may_pin():
    game = duel(men(2, gun("heavy")), men(3, W=2)).shoot(by_hand=True)
    game.do(EnterResult((Loss("D1", 0, 2), Loss("D1", 2, 1)), pinning=True)).dice("pinning", 6, 6)
    assert (game.wounds("D1"), game["D1"].status) == ([0, 2, 1], (Status.PINNED,))
    assert Mark.FIRED_STEADY in game["A1"].marks


def test_an_entered_wreck_has_its_consequences():
    theirs = [unit(hulls(), at=(20, 20)), unit(men(2), at=(0, 0), aboard="D1")]
    game = Skirmish([unit(BLANK, at=(20, 10))], theirs).shoot()
    assert "damage results, not wounds" in game.refusal(EnterResult((Loss("D1", 0, 1),)))
    game.do(EnterResult((Loss("D1", 0, damage=Damage.DESTROYED),), rough=True)).dice("to_wound", 1, 1)
    assert game["D2"].on_table
    assert "rough roll" in game.lines("result")[0].text


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (EnterResult((Loss("nobody", 0, 1),)), ""),
        (EnterResult((Loss("A2", 0, 1),)), "Only D1"),
        (EnterResult((Loss("D1", -1, 1),)), "no such model"),
        (EnterResult((Loss("D1", 3, 1),)), "no such model"),
        (EnterResult((Loss("D1", 0, -1),)), "fewer than none"),
        (EnterResult((Loss("D1", 0, 1), Loss("D1", 0, 1))), "only 1 wound left"),
        (EnterResult((Loss("D1", 0, damage=Damage.SHAKEN),)), "wounds, not damage"),
        (EnterResult(winner=Side.ATTACKER), "Only a close combat"),
    ],
)
def test_a_result_that_cannot_be_is_refused(result, words):
    game = duel(BLANK, BLANK).shoot()
    assert words in game.refusal(result)
    assert game.do(EnterResult()).settled


@pytest.mark.parametrize(
    ("firers", "targets"), [(BLANK, men(1)), (men(1, gun()), BLANK), (men(1, Weapon("ray")), men(1))]
)
def test_without_stats_the_players_settle_it(firers, targets):
    game = duel(firers, targets)
    assert can_shoot(game.view, game["A1"])
    assert isinstance(game.shoot().question, AskResult)
    assert game.lines("note")


def test_an_entered_shot_still_needs_what_can_be_known():
    assert "cannot see" in duel(BLANK, BLANK, terrain=[piece("rocks", 10, 14, 30, 15)]).refuses()
    assert "out of range (24″)" in duel(men(1, gun()), BLANK, gap=30).refuses(by_hand=True)
    assert duel(men(1, gun("heavy")), BLANK, marks=["moved"]).shoot(by_hand=True).question.units == ("D1",)


def test_what_the_referee_cannot_read_is_logged_with_the_attack():
    firers = unit(men(1, gun(notes=("rending",))), men(1, gun(S=None, name="ray")), at=(20, 10))
    game = Skirmish([firers], [unit(men(1), at=(20, 20), notes=("feels no pain",))]).shoot()
    assert game.lines("note")[0].detail == "gun: rending; ray is not rolled for: no S"
    assert game.question.dice == 1


def test_a_marker_over_a_unit_without_stats_asks_about_that_unit():
    theirs = [unit(men(1), at=(20, 20)), unit(BLANK, at=(21, 20), step=2)]
    game = Skirmish([unit(men(1, gun(rules=["blast"])), at=(20, 10))], theirs).shoot()
    game.dice("to_hit", 6).dice("to_wound", 1)
    assert (game.question.units, game.question.hits, game.question.side) == (("D2",), 1, Side.DEFENDER)


@pytest.mark.parametrize(("winner", "expected"), [(None, Side.DEFENDER), (Side.ATTACKER, Side.ATTACKER)])
def test_an_entered_combat_goes_by_the_wounds_unless_a_winner_is_named(winner, expected):
    game = Skirmish([unit(men(3), at=(20, 20), foes=("D1",))], [unit(men(3), at=(20, 21), foes=("A1",))])
    game.do(Choose("enter")).do(EnterResult((Loss("A1", 0, 1), Loss("A1", 1, 1), Loss("D1", 0, 1)), winner))
    assert game.lines("combat_result")[0].side is expected
    assert game.wounds("A1") == [0, 0, 1]


def test_a_combat_without_stats_goes_straight_to_its_result():
    game = Skirmish([unit(men(3), at=(20, 20), foes=("D1",))], [unit(BLANK, at=(20, 21), foes=("A1",))])
    assert (game.question.combat, game.question.units) == (True, ("A1", "D1"))
