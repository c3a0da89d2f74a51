"""Positions in which a good player's choice is plain."""

import math
from random import Random
from statistics import fmean

import pytest
from msgspec.structs import replace

from game.advisor.suggest import advise, suggest
from game.armies.profiles import Rule, Weapon, WeaponType
from game.rules.attacks.sight_and_cover import sees
from game.rules.model.actions import (
    Assault,
    Board,
    Choose,
    Done,
    Move,
    Rearrange,
    RemoveCasualties,
    SetStatus,
    SetWounds,
    UseRule,
)
from game.rules.model.mission_terms import Ground, ScoreTerm
from game.rules.model.questions import AskCasualties, AskPhase, AskRoll, Phase
from game.rules.model.scenario import Battle
from game.rules.model.units import Status
from game.rules.positions.cover import is_in_cover
from game.rules.positions.distances import gap_to
from game.table.shapes import centre_of, gap_between, span_of
from tests.rules.attacks.skirmish import ruled
from tests.rules.scenes import ATTACKER, TROOPER, battle, carrier, piece, rank, squad, vehicle

CANNON = Weapon("cannon", WeaponType.HEAVY, shots=2, range=36, S=7, AP=4)
GUNNER = replace(TROOPER, weapons=(CANNON,))
BRUTE = replace(TROOPER, WS=5, S=5, T=4, I=5, A=3, Sv=4, Ld=10, weapons=())
UNARMED = replace(TROOPER, weapons=())


def hard(scene, unit=None):
    return advise(scene.state.view(scene.question.side), Random(1), "hard", unit)


def play_phase(scene):
    """Has `hard` play to the end of this phase, with every die showing 4."""
    stage = scene.view.stage
    while scene.view.stage == stage:
        question = scene.question
        scene.roll(*[4] * question.dice) if isinstance(question, AskRoll) else scene.do(hard(scene).action)
    return scene


def test_heavy_weapons_with_a_target_stay_and_say_why():
    scene = battle([(squad(3, profile=GUNNER), (30, 8))], [(squad(10, name="Mob"), (26, 40))])
    advice = hard(scene, "A1")
    assert advice.action is None
    assert advice.reason.startswith("Stay: the cannon can fire at Mob")


def test_riflemen_who_would_lose_a_fight_step_out_of_reach_of_the_charge():
    scene = battle([(squad(), (30, 20))], [(squad(profile=BRUTE), (30, 30))])
    play_phase(scene)
    assert gap_to(scene.view, scene["A1"], scene["D1"]) > 12


def test_fighters_close_and_charge_troops_that_they_would_beat():
    scene = play_phase(battle([(squad(profile=BRUTE), (30, 20))], [(squad(), (30, 31))]))
    assert hard(scene.skip_to(Phase.ASSAULT)).action == Assault("A1", "D1")


def test_troops_do_not_charge_fighters_that_would_beat_them():
    scene = battle([(squad(profile=UNARMED), (30, 20))], [(squad(profile=BRUTE), (30, 24))])
    assert hard(scene.skip_to(Phase.ASSAULT), "A1").action is None


def test_troops_under_fire_take_cover_that_is_at_hand():
    guns = [(squad(4, profile=GUNNER, points=200), (30, 40))]
    scene = battle([(squad(), (30, 12))], guns, [piece("crater", 27, 13.5, 39, 19)])
    assert is_in_cover(play_phase(scene).view, scene["A1"])


def test_a_crippled_unit_hides():
    scene = battle(
        [(squad(10, profile=UNARMED, points=300), (36, 10))],
        [(squad(4, profile=GUNNER, points=200), (30, 34))],
        [piece("building", 26, 12, 35, 17)],
    )
    play_phase(scene.do(SetWounds("A1", dict.fromkeys(range(2, 10), 0))))
    assert not sees(scene.view, scene["D1"], scene["A1"])


def test_fire_goes_to_the_near_menace_rather_than_the_dearer_target_that_it_can_barely_hurt():
    tough = replace(TROOPER, T=6, Sv=2)
    scene = battle(
        [(squad(10), (26, 10))],
        [(squad(profile=tough, points=150), (20, 28)), (squad(points=100), (36, 20))],
    )
    assert hard(scene.skip_to(Phase.SHOOTING)).action.target == "D2"


def test_in_the_last_turn_fire_goes_where_one_more_casualty_scores():
    fearless = {"rules": (Rule.FEARLESS,)}
    scene = battle(
        [(squad(5), (33, 10))],
        [(squad(10, **fearless), (18, 20)), (squad(10, **fearless), (40, 20))],
        terms=Battle(turns=1),
    )
    scene.do(SetWounds("D2", dict.fromkeys(range(5, 10), 0)))
    advice = hard(scene.skip_to(Phase.SHOOTING))
    assert advice.action.target == "D2"
    assert "under half strength" in advice.reason


def test_a_fast_unit_cuts_the_retreat_of_one_that_is_falling_back():
    shaky = replace(UNARMED, Ld=6)
    scene = battle([(carrier(rules=(Rule.FAST,)), (18, 24))], [(squad(profile=shaky, points=400), (30, 24))])
    play_phase(scene.do(SetStatus("D1", Status.FALLING_BACK, True)))
    (west, east), (low, high) = (span_of(scene["A1"].footprints, axis) for axis in ((1, 0), (0, 1)))
    assert west < 36.5 and east > 29.5
    assert 24 < low < high < 36


def test_a_squad_with_far_to_go_boards_its_empty_transport():
    riders = squad(profile=BRUTE, points=200, transport=carrier())
    scene = battle([(riders, (4, 3), (7, 8))], [(squad(points=200), (60, 44))])
    assert hard(scene).action == Board("A1", "A2")


def test_a_vehicle_turns_its_front_to_the_guns():
    scene = battle([(vehicle(), (10, 24))], [(squad(3, profile=GUNNER), (40, 24))])
    (hull,) = play_phase(scene)["A1"].footprints
    assert min(hull.facing, 360 - hull.facing) < 35


def test_the_casualties_of_a_combat_are_not_those_in_base_contact():
    scene = battle([(squad(1, profile=BRUTE), (30, 20))], [(squad(8), (30, 23))])
    scene.skip_to(Phase.ASSAULT).do(Assault("A1", "D1"))
    while not isinstance(question := scene.question, AskCasualties):
        if isinstance(question, AskRoll):
            scene.roll(*[1 if question.purpose == "save" else 6] * question.dice)
        else:
            scene.do(suggest(scene.view, Random(1)))
    assert hard(scene).action == RemoveCasualties((7, 6, 5, 4))


@pytest.mark.parametrize(
    ("score", "crosses"),
    [(ScoreTerm("holding", ground=Ground(quarters=True)), True), (ScoreTerm("enemy losses"), False)],
)
def test_a_spare_unit_takes_an_empty_quarter_only_if_the_mission_pays_for_it(score, crosses):
    units = [(squad(3, profile=GUNNER), (4, 4)), (squad(3, profile=UNARMED), (31, 4))]
    scene = battle(units, [(squad(profile=UNARMED), (4, 40))], terms=Battle(turns=1, score=(score,)))
    assert (centre_of(play_phase(scene)["A2"].footprints)[0] > 36) == crosses


def test_advice_about_a_unit_that_cannot_act_is_the_advice_for_the_side():
    scene = battle([(squad(profile=BRUTE), (30, 10))], [(squad(), (30, 31))])
    assert isinstance(scene.question, AskPhase) and scene.question.side is ATTACKER
    assert isinstance(hard(scene).action, Move)
    assert hard(scene, "D1") == hard(scene)


def test_an_unknown_skill_is_refused_by_name():
    scene = battle([(squad(), (30, 10))], [(squad(), (30, 31))])
    with pytest.raises(ValueError, match="brutal"):
        suggest(scene.view, Random(1), "brutal")


@pytest.mark.parametrize("when", ["start of own turn", "own turn"])
def test_a_power_that_helps_shooting_goes_to_the_guns_and_not_to_the_dearest_friend(when):
    rule = f"omen: {{when: {when}, who: a friend within 12, dice: {{to hit: again if failed}}, lasts: turn}}"
    seer, guard = squad(1, profile=UNARMED, **ruled([rule])), squad(profile=BRUTE, points=300)
    scene = battle(
        [(seer, (30, 4)), (guard, (20, 4)), (squad(3, profile=GUNNER), (34, 6))], [(squad(10), (26, 40))]
    )
    assert suggest(scene.view, Random(1)) in (Choose("A2"), UseRule("A1", "omen", "A2"))
    assert hard(scene).action in (Choose("A3"), UseRule("A1", "omen", "A3"))


def test_fighters_far_from_the_enemy_come_straight_on():
    scene = play_phase(battle([(squad(profile=BRUTE), (30, 2))], [(squad(profile=UNARMED), (30, 40))]))
    assert min(scene.ys("A1")) > 7.5


def test_a_squad_spreads_out_under_blasts():
    mortar = replace(CANNON, shots=1, range=48, S=5, rules=(Rule.BLAST,))
    guns = [(squad(4, profile=replace(TROOPER, weapons=(mortar,)), points=200), (30, 44))]
    scene = battle([(squad(6, profile=UNARMED), rank(30, 10, 6, pitch=1.05))], guns)
    points = [base.point for base in play_phase(scene)["A1"].footprints]
    assert fmean(sorted(math.dist(a, b) for b in points)[1] for a in points) > 1.8


def test_a_charge_is_arranged_once_and_draws_fewer_of_the_enemy_in():
    scene = battle([(squad(3, profile=BRUTE), (30, 21))], [(squad(10, profile=BRUTE), (30, 23))])
    scene.skip_to(Phase.ASSAULT).do(Assault("A1", "D1"))
    while isinstance(scene.question, AskPhase):
        scene.do(Done())

    def drawn_in():
        return sum(gap_between([base], scene["A1"].footprints) < 0.1 for base in scene["D1"].footprints)

    before, order = drawn_in(), hard(scene).action
    assert isinstance(order, Rearrange)
    scene.do(order)
    assert 0 < drawn_in() < before
    assert isinstance(hard(scene).action, Choose)
