from random import Random

import pytest

from game.advisor.attack_values import (
    best_shot,
    fight_odds,
    suggest_attack_choice,
    suggest_casualties,
    suggest_result,
)
from game.advisor.suggest import advise
from game.armies.profiles import Profile
from game.rules.assault.death_or_glory import DeathOrGlory
from game.rules.attacks.wounds_and_vehicle_damage import Casualties, VehicleDamage
from game.rules.model.actions import Choose, Damage
from game.rules.model.sides import Side
from game.table.shapes import Base
from tests.rules.attacks.skirmish import Skirmish, blade, duel, gun, hulls, men, unit
from tests.rules.scenes import piece

BLANK = Profile("Conscript", 12, Base(1.0))


@pytest.mark.parametrize(
    ("firers", "target"), [(men(5, gun(S=3)), "D1"), (men(1, gun(S=10, rules=["melta"])), "D2")]
)
def test_guns_go_for_what_they_can_hurt(firers, target):
    game = Skirmish([unit(firers, at=(20, 10))], [unit(men(10), at=(10, 20)), unit(hulls(), at=(30, 20))])
    assert best_shot(game.view, game["A1"]).target == target


def test_a_hidden_target_is_passed_over():
    enemies = [unit(men(3), at=(20, 16)), unit(men(3), at=(40, 10))]
    game = Skirmish([unit(men(1, gun()), at=(20, 10))], enemies, [piece("rocks", 15, 12, 25, 14)])
    assert best_shot(game.view, game["A1"]).target == "D2"


def test_a_unit_without_stats_shoots_within_the_stand_in_range():
    near, far = duel(BLANK, BLANK, 24), duel(BLANK, BLANK, 25)
    assert best_shot(near.view, near["A1"]).target == "D1"
    assert best_shot(far.view, far["A1"]) is None


@pytest.mark.parametrize(
    ("attacks", "foe", "gap", "ready"), [(3, 1, 5, True), (3, 1, 7, False), (1, 6, 5, False)]
)
def test_a_unit_that_would_win_a_charge_keeps_ready_for_it(attacks, foe, gap, ready):
    game = duel(men(5, gun("pistol"), A=attacks), men(5, A=foe), gap)
    assert best_shot(game.view, game["A1"]).ready_to_assault == ready


def test_the_odds_of_a_fight():
    game = duel(men(4), men(4, Sv=4))
    assert fight_odds(game.view, game["A1"], game["D1"]) == pytest.approx((8 / 4 / 2, 4 / 4))
    game = Skirmish([unit(BLANK, at=(20, 10))], [unit(BLANK, at=(20, 20)), unit(hulls(), at=(50, 20))])
    assert fight_odds(game.view, game["A1"], game["D1"]) == pytest.approx((24 / 6, 12 / 6))
    assert fight_odds(game.view, game["A1"], game["D2"]) == (0, 0)


def test_the_rank_and_file_at_the_ends_fall_first():
    squad = unit(
        men(1, Ld=9),
        men(5),
        men(1, gun("heavy")),
        at=[(19.5, 21), *((18 + n, 20) for n in range(5)), (20.5, 21)],
    )
    game = Skirmish([], [squad], first=Casualties("D1", 2))
    assert set(suggest_casualties(game.view, game.question).models) == {1, 5}


@pytest.mark.parametrize("skill", ["easy", "hard"])
@pytest.mark.parametrize("plain", [0, 1, 2])
def test_a_lone_plain_trooper_falls_before_a_specialist_or_leader(skill, plain):
    lines = [men(1, gun(), gun(S=8, name="lance")), men(1, gun(), A=2)]
    lines.insert(plain, men(1, gun()))
    squad = unit(*lines, at=[(18, 20), (20, 20), (21, 20)])
    game = Skirmish([], [squad], first=Casualties("D1", 1))
    assert advise(game.state.view(Side.DEFENDER), Random(1), skill).action.models == (plain,)


def test_the_most_dangerous_weapon_is_the_one_lost():
    tank = unit(hulls(1, gun(S=4), gun(S=9, range=48), blade()), at=(20, 20))
    game = Skirmish([], [tank], first=VehicleDamage("D1", 0, Damage.WEAPON_LOST))
    assert suggest_attack_choice(game.view, game.question) == Choose("1")


@pytest.mark.parametrize(("rules", "answer"), [(["melta bombs"], "0"), (["krak grenades"], "stand aside")])
def test_only_a_good_chance_is_worth_facing_a_tank(rules, answer):
    squad = unit(men(3, rules=rules), at=(20, 15))
    game = Skirmish([unit(hulls(), at=(20, 10))], [squad], first=DeathOrGlory("D1", "A1"))
    assert suggest_attack_choice(game.view, game.question) == Choose(answer)


def test_a_rough_roll_of_shooting_uses_the_stand_in_line():
    game, rng = duel(BLANK, BLANK).shoot(), Random(1)
    results = [suggest_result(game.view, game.question, rng) for _ in range(300)]
    assert sum(len(result.losses) for result in results) / 300 == pytest.approx(12 / 2 / 2 * 4 / 6, abs=0.25)
    assert all(result.rough for result in results)
    assert game.do(results[0]).settled


def test_a_rough_roll_of_a_combat_uses_what_stats_there_are():
    ours = unit(men(12, T=7), at=(20, 20), foes=("D1",), marks=["charging"])
    game, rng = Skirmish([ours], [unit(BLANK, at=(20, 21), foes=("A1",))]), Random(1)
    losses = [loss for _ in range(200) for loss in suggest_result(game.view, game.question, rng).losses]
    assert {loss.unit for loss in losses} == {"D1"}
    assert len(losses) / 200 == pytest.approx(24 / 2 / 2 * 4 / 6, abs=0.4)
