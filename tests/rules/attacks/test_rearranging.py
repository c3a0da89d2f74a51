"""The owner's say in a close combat: where models end a charge or a pile-in, and whom they strike."""

import pytest

from game.rules.assault.advance_and_consolidate import Advance
from game.rules.assault.charge import Charging
from game.rules.assault.close_combat import Fight
from game.rules.assault.combat_result import next_combat
from game.rules.engine.unit_operations import engage
from game.rules.model.actions import AimBlows, EnterResult, Loss, ModelPlace, Rearrange
from game.rules.model.events import PhaseBegan
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.odds.attack_forecast import forecast_fight
from game.table.shapes import Pose
from tests.rules.attacks.skirmish import Skirmish, blade, men, unit
from tests.rules.scenes import piece


def put(id, model, x, y):
    return Rearrange(id, (ModelPlace(id, model, Pose(x, y, 90.0)),))


def charged(*bystanders, terrain=(), gap=3):
    """A1's models at x = 20 and 21 charge D1's, which stand opposite them at y = 20."""
    return Skirmish(
        [unit(men(2), at=(20, 19 - gap))],
        [unit(men(2), at=(20, 20)), *bystanders],
        terrain,
        first=Charging("A1", "D1"),
    )


def to_the_fight(game):
    return game.by_referee(lambda referee: referee.then(Fight(next_combat(referee.view))))


def test_a_charger_takes_another_place_without_a_new_question():
    game = charged()
    asked = game.question
    game.do(put("A1", 1, 22, 20))
    assert game["A1"].footprints[1].point == (22, 20)
    assert game.question == asked
    assert (game["A1"].foes, game["D1"].foes) == (("D1",), ("A1",))
    assert game.lines("rearrange")[0].text == "A1 rearrange 1 model of the charge"


def test_the_reach_is_measured_from_where_the_charge_began_however_often_it_is_rearranged():
    game = charged().do(put("A1", 1, 22, 20))
    assert "That is 6.3″ from where it began; the charge reaches 6″" in game.refusal(put("A1", 1, 23, 22))


def test_the_way_round_the_enemy_counts():
    # The far side is 5″ off in a straight line, and about 5.7″ by the way round.
    assert charged().do(put("A1", 1, 21, 21))["A1"].models[1].trail[1].x > 21.5
    # An inch further back, it is 6″ in a straight line, and too far by the way round.
    assert "no clear way there within 6″" in charged(gap=4).refusal(put("A1", 1, 21, 21))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (put("A1", 1, 20.5, 19), "overlap each other"),
        (put("A1", 1, 21, 19.5), "overlap D1"),
        (put("A1", 1, 23.1, 17), "one chain"),
        (put("A1", 1, 22.5, 19), "touch D2, which A1 is not fighting"),
        (put("A1", 7, 22, 20), "no such model"),
        (put("A1", 1, float("nan"), 20), "not a place"),
        (put("D1", 1, 22, 20), "no charge or pile-in"),
        (Rearrange("A1", ()), "Name one place"),
        (Rearrange("A1", put("D1", 0, 5, 5).places), "Name one place"),
    ],
)
def test_illegal_places_are_refused(order, why):
    assert why in charged(unit(men(1), at=(23.5, 19))).refusal(order)


def test_one_model_may_hang_back_but_not_the_last():
    game = charged().do(put("A1", 1, 21, 18))
    forecast = forecast_fight(game.view, ["A1"])
    assert ("A1", 1) in forecast.supporting and ("A1", 0) in forecast.in_contact
    assert "must stay in base contact with D1" in game.refusal(put("A1", 0, 20, 18))
    to_the_fight(game).fight()
    # The model in contact has 1 Attack and 1 for charging, and the other has 1.
    assert game.question.dice == 3


def test_only_a_charge_that_rolled_for_difficult_terrain_may_enter_it():
    beside = piece("woods", 22, 17, 25, 22)
    assert "took no test for the difficult terrain" in charged(terrain=[beside]).refusal(put("A1", 1, 22, 20))
    game = charged(terrain=[piece("woods", 15, 17, 25, 22)]).dice("terrain", 2, 4)
    assert "the charge reaches 4″" in game.refusal(put("A1", 1, 22, 20))
    assert game.do(put("A1", 1, 22, 19))["A1"].footprints[1].point == (22, 19)


def test_the_blows_make_a_charge_final():
    game = to_the_fight(charged()).do(put("A1", 1, 22, 20)).fight()
    assert "no charge or pile-in" in game.refusal(put("A1", 1, 21, 19))


def piled_in():
    """After a round that A1 wins and D1 stands, A1's second model piles in from (21, 17)."""
    game = Skirmish(
        [unit(men(2), at=[(20, 19), (21, 17)], foes=("D1",))],
        [unit(men(1, W=3), at=(20, 20), foes=("A1",), rules=["fearless"])],
    )
    return game.choose("enter").do(EnterResult((Loss("D1", 0, 1),)))


def test_a_pile_in_keeps_its_models_in_contact():
    game = piled_in()
    assert "already in base contact" in game.refusal(put("A1", 0, 19, 20))
    assert "as many models in base contact" in game.refusal(put("A1", 1, 21, 18))
    assert game.do(put("A1", 1, 21, 20))["A1"].footprints[1].point == (21, 20)


def test_a_pile_in_stays_open_in_later_phases_and_leaves_no_trail_there():
    game = piled_in()
    game.by_referee(lambda referee: referee.emit(PhaseBegan(1, Side.DEFENDER, Phase.MOVEMENT)))
    model = game.do(put("A1", 1, 21, 20))["A1"].models[1]
    assert (model.pose.point, model.trail) == ((21, 20), ())


def test_a_new_enemy_in_the_combat_makes_a_pile_in_final():
    game = piled_in().by_referee(lambda referee: engage(referee, "D2", "A1"))
    assert "no charge or pile-in" in game.refusal(put("A1", 1, 21, 20))


def test_an_advance_may_be_rearranged_within_its_dice():
    game = Skirmish([unit(men(2), at=(20, 16))], [unit(men(2), at=(20, 20))], first=Advance("A1"))
    game.dice("advance", 2, 3).do(put("A1", 1, 22, 20))
    assert "the advance reaches 5″" in game.refusal(put("A1", 1, 22, 21.5))


def test_a_model_that_the_enemy_has_piled_in_to_stays_for_it():
    game = Skirmish(
        [unit(men(2), at=[(20, 19), (22, 18)], foes=("D1",))],
        [unit(men(2, W=3), at=[(20, 20), (24, 21)], foes=("A1",), rules=["fearless"])],
    )
    game.choose("enter").do(EnterResult((Loss("D1", 0, 1),)))
    assert "D1 has moved into contact with it" in game.refusal(put("A1", 1, 19, 20))


def test_a_joined_character_can_be_singled_out():
    game = Skirmish(
        [unit(men(1), at=(20, 20), foes=("D1", "D2"))],
        [
            unit(men(1), at=(19, 20), foes=("A1",)),
            unit(men(1, T=5), at=(20, 21), foes=("A1",), rules=["character"], joined="D1"),
        ],
    )
    game.do(AimBlows("A1", (0,), "D2"))
    assert [row.target for row in forecast_fight(game.view, ["A1"]).rows if row.unit == "A1"] == ["D2"]


def between_two(*weapons):
    """A1's one model touches D1, of T 3, and D2, of T 5. It strikes first."""
    return Skirmish(
        [unit(men(1, *weapons, I=5), at=(20, 20), foes=("D1", "D2"))],
        [unit(men(1, A=0), at=(19, 20), foes=("A1",)), unit(men(1, T=5, A=0), at=(21, 20), foes=("A1",))],
    )


def test_a_model_strikes_the_enemy_that_it_is_aimed_at_for_one_round():
    assert [row.target for row in forecast_fight(between_two().view, ["A1"]).rows] == ["D1"]
    game = between_two().do(AimBlows("A1", (0,), "D2"))
    assert [row.target for row in forecast_fight(game.view, ["A1"]).rows] == ["D2"]
    game.fight().dice("to_hit", 4).dice("to_wound", 6)
    assert (game.wounds("D1"), game.wounds("D2")) == ([1], [0])
    assert game["A1"].models[0].strikes_at is None


def test_a_model_may_leave_its_fist_unused_to_strike_sooner():
    game = between_two(blade("power fist", name="fist"))
    assert [row.when for row in forecast_fight(game.view, ["A1"]).rows] == ["Striking last"]
    game.do(AimBlows("A1", (0,), weapon="no special weapon"))
    assert [row.when for row in forecast_fight(game.view, ["A1"]).rows] == ["Initiative 5"]
    game.do(AimBlows("A1", (0,)))
    assert [row.when for row in forecast_fight(game.view, ["A1"]).rows] == ["Striking last"]


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (AimBlows("A1", (0,), "D3"), "can strike only D1 and D2"),
        (AimBlows("A1", (0,), weapon="axe"), "not axe"),
        (AimBlows("A1", (1,), "D1"), "have an enemy in reach"),
        (AimBlows("A2", (0,), "D1"), "not in close combat"),
    ],
)
def test_illegal_aims_are_refused(order, why):
    assert why in between_two().refusal(order)
