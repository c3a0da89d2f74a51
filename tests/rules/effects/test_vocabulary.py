"""Each verb and clause of a special rule, with dictated dice."""

import math

import pytest
from msgspec.structs import replace

from game.armies.special_rules import Amount
from game.rules.effects.situation import Situation
from game.rules.model.actions import Choose, Done, Roll, SetStat, SetWounds, Shift, Shoot, UseRule
from game.rules.model.questions import AskMove, Phase, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Status
from game.rules.morale.morale_tests import MoraleTest
from game.rules.odds.attack_forecast import forecast_shot
from game.rules.special_rules.happening import RuleMoment
from game.rules.special_rules.ordered_rules import usable_rules
from game.rules.special_rules.reminders import reminders_now
from game.rules.special_rules.restore import bring_back
from tests.rules.attacks.skirmish import Skirmish, blade, duel, gun, hulls, men, ruled, unit
from tests.rules.scenes import TROOPER, battle, rank, squad

D6 = Amount(dice=(6,))


def brawl(attackers, defenders, **state):
    return Skirmish(
        [unit(attackers, at=(20, 10), foes=("D1",), **state)], [unit(defenders, at=(20, 11), foes=("A1",))]
    )


def stat(skirmish, id, name):
    return Situation(skirmish.view, skirmish[id], skirmish[id].living[0]).stat(name)


def test_changes_apply_in_order_and_a_rule_never_stacks_with_itself():
    rules = ["a: {set: {S: +1}}", "b: {set: {S: x2}}", "c: {set: {S: =4}}", "d: {set: {S: =2}}"]
    assert stat(Skirmish([unit(men(1, rules=rules), at=(5, 5), rules=rules[:1])], []), "A1", "S") == 9
    assert stat(duel(men(1, rules=[*rules, "e: {set: {S: at most 7}}"]), men(1)), "A1", "S") == 7


@pytest.mark.parametrize(("gap", "leadership"), [(6, 9), (6.1, 7)])
def test_an_aura_lends_its_bearers_stat_within_its_reach(gap, leadership):
    officer = men(1, Ld=9, rules=["orders: {who: friends within 6, set: {Ld: at least own Ld}}"])
    skirmish = Skirmish(
        [unit(men(1), at=(10, 10)), unit(officer, at=(11 + gap, 10))], [unit(men(1), at=(10, 12))]
    )
    assert (stat(skirmish, "A1", "Ld"), stat(skirmish, "D1", "Ld")) == (leadership, 7)


def test_the_log_and_the_forecast_name_each_rule_that_changed_a_roll():
    firer = men(1, gun(rules=["hot shot: {set: {S: +1}}"]), rules=["keen: {set: {BS: +1}}"])
    skirmish = duel(firer, men(1, Sv=5, rules=["plated: {set: {armour save: +1}}"]))
    (row,) = forecast_shot(skirmish.view, Shoot("A1", "D1")).rows
    assert (row.hit, row.wound, row.save) == (
        "3+ (BS 4, keen)",
        "2+ (S 5 against T 3, hot shot)",
        "4+ armour (plated)",
    )
    skirmish.shoot().dice("to_hit", 3).dice("to_wound", 2).dice("save", 4)
    details = [skirmish.lines(kind)[0].detail for kind in ("to_hit", "to_wound", "save")]
    assert [detail[detail.index("needs") :] for detail in details] == [
        "needs 3+ (keen)",
        "needs 2+ (hot shot)",
        "needs 4+ (plated)",
    ]


def test_a_models_strength_is_not_its_guns():
    assert duel(men(1, gun(), rules=["big: {set: {S: +2}}"]), men(1)).shoot().dice("to_hit", 6).dice(
        "to_wound", 1
    ).needs("to_wound") == [3]


@pytest.mark.parametrize(("gap", "needs"), [(12, 3), (12.5, 4)])
def test_a_condition_on_range(gap, needs):
    firer = men(1, gun(), rules=["close: {if: range at most 12, set: {to hit: +1}}"])
    assert duel(firer, men(1), gap).shoot().dice("to_hit", 1).needs("to_hit") == [needs]


def test_a_target_can_change_its_attackers_roll():
    target = men(1, rules=["blur: {who: attacker, if: shooting, set: {to hit: at best 6+}}"])
    assert duel(men(1, gun()), target).shoot().dice("to_hit", 5).needs("to_hit") == [6]


def test_only_the_failed_dice_are_rolled_again_and_only_once():
    claws = gun(
        shots=3, rules=["a: {dice: {to wound: again if failed}}", "b: {dice: {to wound: again ones}}"]
    )
    skirmish = (
        duel(men(1, claws), men(5))
        .shoot()
        .dice("to_hit", 6, 6, 6)
        .dice("to_wound", 1, 5, 2)
        .dice("to_wound", 1, 3)
    )
    assert [(line.dice, line.passed) for line in skirmish.lines("to_wound")] == [((1, 5, 3), 2)]
    assert skirmish.question.wounds == 2


def test_an_override_between_a_roll_and_its_re_roll_drops_both():
    skirmish = duel(men(1, gun(rules=["a: {dice: {to wound: again if failed}}"])), men(1)).shoot()
    skirmish.dice("to_hit", 6).dice("to_wound", 1).do(SetWounds("D1", {0: 0})).do(Roll((6,)))
    assert skirmish.settled and not skirmish.lines("to_wound")


def test_each_model_has_its_own_one_re_roll():
    skirmish = duel(men(2, gun(shots=2, rules=["fine: {dice: {to hit: again one die}}"])), men(9)).shoot()
    skirmish.dice("to_hit", 1, 1).dice("to_hit", 1).dice("to_hit", 1, 2).dice("to_hit", 1)
    assert skirmish.settled


def test_a_natural_six_wounds_with_no_save_and_other_hits_go_on_as_usual():
    skirmish = duel(
        men(2, gun(rules=["rend: {swap: {to hit: 6, to: [wounds, no save]}}"])), men(5, Sv=3)
    ).shoot()
    skirmish.dice("to_hit", 6, 4).dice("to_wound", 6).dice("save", 3)
    assert skirmish.question.wounds == 1


def test_an_extra_die_against_armour():
    skirmish = duel(
        men(1, gun(rules=["rend: {swap: {penetration: 6, to: extra die}}"])), hulls(armour=(13, 13, 13))
    )
    skirmish.shoot().dice("to_hit", 6).dice("armour", 6).dice("armour", 3).dice("damage", 1)
    assert skirmish["D1"].status == (Status.SHAKEN,)


@pytest.mark.parametrize(("strength", "faces", "left"), [(5, (4,), 2), (5, (3,), 1), (6, (), 0)])
def test_a_wound_is_ignored_only_on_its_conditions(strength, faces, left):
    tough = "tough: {if: [allows a save, not kills outright], test: 4+, swap: {wound: lost, to: ignored}}"
    skirmish = (
        duel(men(1, gun(S=strength)), men(1, W=2, rules=[tough]))
        .shoot()
        .dice("to_hit", 6)
        .dice("to_wound", 6)
    )
    if faces:
        skirmish.dice("rule", *faces)
    assert skirmish.wounds("D1") == [left]


def test_a_limited_swap_is_used_up():
    medic = "medic: {uses: 1 a turn, swap: {wound: lost, to: ignored}}"
    skirmish = Skirmish(
        [unit(men(1, gun(shots=2)), at=(20 + 2 * n, 10)) for n in (0, 1)],
        [unit(men(1, W=5), at=(20, 20), rules=[medic])],
    )
    for firer, left in (("A1", 4), ("A2", 2)):
        assert skirmish.shoot(firer).dice("to_hit", 6, 6).dice("to_wound", 6, 6).wounds("D1") == [left]


def test_rolled_shots_strength_and_attacks():
    wild = gun(S=None, variable_S=D6, variable_shots=Amount(dice=(3,)))
    skirmish = duel(men(2, wild), men(9, T=4)).shoot().dice("how_many", 2, 3).dice("to_hit", 6, 6, 1)
    assert skirmish.dice("strength", 2, 6).dice("to_wound", 1).dice("to_wound", 1).needs("to_wound") == [6, 2]
    beast = replace(men(1, I=9), A=None, variable_A=D6)
    brawl(beast, men(1)).fight().dice("how_many", 4).dice("to_hit", 1, 1, 1, 1)


@pytest.mark.parametrize(("strength", "needs", "left"), [(7, 2, 2), (8, 2, 0), (5, 4, 2)])
def test_toughness_4_5_is_5_to_wound_and_4_for_outright_kills(strength, needs, left):
    skirmish = (
        duel(men(1, gun(S=strength)), men(1, T=5, outright_T=4, W=3))
        .shoot()
        .dice("to_hit", 6)
        .dice("to_wound", 6)
    )
    assert (skirmish.needs("to_wound"), skirmish.wounds("D1")) == ([needs], [left])


def test_a_blast_hits_an_open_topped_vehicle_twice():
    skirmish = duel(
        men(1, gun(S=8, rules=["blast"])), replace(hulls(rules=["open-topped"]), base=men(1).base)
    )
    skirmish.shoot().dice("to_hit", 6).dice("armour", 1, 1)
    assert skirmish.settled


def test_a_sniper_has_a_bare_die_against_armour():
    assert "cannot harm" in duel(men(1, gun(S=6, rules=["sniper"])), hulls(armour=(10, 10, 10))).refuses()


def test_a_gun_with_one_shot_is_saved_for_armour_and_then_is_gone():
    missile = gun(S=8, name="missile", rules=["once: {uses: 1 a game}"])
    skirmish = Skirmish(
        [unit(hulls(1, gun(), missile), at=(20, 10))], [unit(men(1), at=(30, 20)), unit(hulls(), at=(20, 20))]
    )
    assert [row.title for row in forecast_shot(skirmish.view, Shoot("A1", "D1")).rows] == ["1 × gun"]
    skirmish.shoot(target="D2").dice("to_hit", 1)
    reloaded = replace(
        skirmish.view, units={**skirmish.view.units, "A1": replace(skirmish["A1"], marks=frozenset())}
    )
    assert "used up" in " ".join(forecast_shot(reloaded, Shoot("A1", "D2")).silent)


def test_only_one_mode_of_a_gun_fires():
    modes = [gun(S=strength, name=name, mode_of="launcher") for name, strength in (("frag", 4), ("krak", 8))]
    assert [
        row.title for row in forecast_shot(duel(hulls(1, *modes), men(1, T=4)).view, Shoot("A1", "D1")).rows
    ] == ["1 × krak"]


@pytest.mark.parametrize(("faces", "first"), [((1, 2), "A1"), ((2, 2), "D1")])
def test_a_test_on_charging_doubles_initiative(faces, first):
    fury = "fury: {when: charging, who: unit, test: 2D6 <= models, set: {I: x2}, lasts: phase}"
    skirmish = brawl(men(3, rules=[fury]), men(3, I=4), marks=["charging"]).dice("rule", *faces).fight()
    assert skirmish.question.unit == first


def test_a_further_blow_has_its_own_initiative_strength_and_roll():
    sting = "sting: {hit: {S: 5, needs: 2+, I: +2}}"
    skirmish = brawl(men(1, rules=[sting]), men(1, I=4)).fight().dice("to_hit", 2).dice("to_wound", 1)
    assert (skirmish.needs("to_hit"), skirmish.needs("to_wound"), skirmish.question.unit) == ([2], [2], "D1")


def test_a_blades_rule_limits_its_victims_save():
    axe = blade("axe: {who: target, if: close combat, set: {armour save: at best 4+}}")
    skirmish = (
        brawl(men(1, axe, I=9), men(1, Sv=2)).fight().dice("to_hit", 6).dice("to_wound", 6).dice("save", 4)
    )
    assert skirmish.needs("save") == [4]


def shaken(*rules, models=6):
    return Skirmish(
        [unit(men(models), at=(20, 30), rules=rules)], [], first=MoraleTest("A1", "It is afraid.")
    )


@pytest.mark.parametrize(("faces", "runs"), [((3, 3), False), ((3, 4), True)])
def test_a_failed_morale_test_has_a_second_chance(faces, runs):
    skirmish = (
        shaken("mob: {test: 2D6 <= models, swap: {morale: fail, to: pass}}")
        .dice("morale", 6, 6)
        .dice("rule", *faces)
    )
    assert skirmish["A1"].falling_back is runs


def test_a_swap_may_cost_a_wound_for_each_point_missed():
    skirmish = shaken("unstable: {swap: {morale: fail, to: pass}, hit: {wounds: margin}}").dice(
        "morale", 5, 4
    )
    assert (skirmish.question.wounds, skirmish["A1"].falling_back) == (2, False)


def test_the_owner_chooses_which_dice_to_fall_back_with():
    skirmish = (
        shaken("seals: {dice: {fall back: add 1 keep chosen}}")
        .dice("morale", 6, 6)
        .dice("fall_back", 1, 3, 6)
    )
    assert [choice.key for choice in skirmish.question.choices] == ["4", "7", "9"]
    assert skirmish.do(Choose("7")).lines("fall_back")[0].moved == pytest.approx(7)


def test_a_unit_may_leave_a_combat():
    skirmish = brawl(
        men(1, rules=["dart: {when: after combat, move: {distance: 3D6, leaves combat: yes}}"]),
        men(1, rules=["fearless"]),
    )
    skirmish.fight().dice("to_hit", 1).dice("to_hit", 1).dice("roll_off", 6, 1)
    assert skirmish.question.topic is Topic.USE_RULE
    skirmish.do(Choose("use")).dice("rule", 1, 2, 3)
    assert isinstance(skirmish.question, AskMove) and (skirmish["A1"].allowance, skirmish["D1"].foes) == (
        6,
        (),
    )


def test_a_death_may_hurt_those_nearby():
    bomb = "bomb: {when: on death, who: enemies within 3, hit: {S: 6, each model: yes}}"
    skirmish = Skirmish(
        [unit(men(2, gun()), at=[(20, 10), (20, 7.5)])], [unit(men(1, rules=[bomb]), at=(20, 13))]
    )
    skirmish.shoot().dice("to_hit", 6, 1).dice("to_wound", 6).dice("to_wound", 2)
    assert (skirmish.question.unit, skirmish.question.wounds) == ("A1", 1)


@pytest.mark.parametrize(("strength", "faces", "standing"), [(4, (4, 3), 2), (6, (), 1)])
def test_the_fallen_rise_once_unless_killed_outright(strength, faces, standing):
    rise = "rise: {when: start of either turn, test: 4+, restore: casualty,"
    rise += " if: [not kills outright, near own kind]}"
    skirmish = (
        duel(men(2, gun(S=strength)), men(3, rules=[rise]))
        .shoot()
        .dice("to_hit", 6, 6)
        .dice("to_wound", 6, 6)
    )
    skirmish.remove(0, 1).by_referee(
        lambda game: game.then(RuleMoment("start turn"), RuleMoment("start turn"))
    )
    if faces:
        skirmish.dice("rule", *faces)
    assert skirmish.settled and len(skirmish["D1"].living) == standing


@pytest.mark.parametrize("rising", ["squad", "character"])
def test_the_fallen_do_not_rise_onto_a_unit_that_is_joined_to_theirs(rising):
    squad = unit(men(2), at=[(20, 20), (21, 20)])
    character = unit(men(2), at=[(20, 21), (21, 21)], rules=["character"], joined="D1")
    fallen, other = ("D1", "D2") if rising == "squad" else ("D2", "D1")
    skirmish = Skirmish([], [squad, character])
    where = skirmish[fallen].models[0].pose
    skirmish.do(SetWounds(fallen, {0: 0})).do(Shift(other, {0: where}))
    assert skirmish["D2"].joined == "D1"
    skirmish.by_referee(lambda game: bring_back(game, game.unit(fallen), "rise", [0]))
    risen = skirmish[fallen].models[0]
    assert risen.wounds == 1
    assert all(math.dist(risen.pose.point, base.point) > 0.999 for base in skirmish[other].footprints)


def test_a_power_is_ordered_tested_and_used_once_a_turn():
    guide = (
        "guide: {when: own shooting phase, who: a friend within 6, test: Ld, dice: {to hit: again if failed}}"
    )
    skirmish = Skirmish(
        [unit(men(1, gun()), at=(20, 10)), unit(men(1, rules=[guide]), at=(24, 10))],
        [unit(men(1), at=(20, 20))],
    )
    assert [(usable.rule, usable.targets) for usable in usable_rules(skirmish.view, skirmish["A2"])] == [
        ("guide", ("A1", "A2"))
    ]
    assert "can be used on A1 and A2" in skirmish.refusal(UseRule("A2", "guide", "D1"))
    skirmish.do(UseRule("A2", "guide", "A1")).dice("rule", 3, 4)
    assert "already used" in skirmish.refusal(UseRule("A2", "guide", "A1"))
    skirmish.shoot().dice("to_hit", 1).dice("to_hit", 1)
    assert skirmish.settled


def test_a_failed_test_has_its_else():
    bolt = "bolt: {instead of: shooting, who: an enemy within 12, test: Ld, hit: {S: 5},"
    bolt += " else: {hit: {wounds: 1}}}"
    skirmish = (
        duel(men(1, gun(), W=2, rules=[bolt]), men(1)).do(UseRule("A1", "bolt", "D1")).dice("rule", 6, 6)
    )
    assert (skirmish.wounds("A1"), skirmish.wounds("D1")) == ([1], [1])
    assert "already shot" in skirmish.refuses()


def test_a_reminder_is_shown_at_its_moment_and_only_then():
    skirmish = duel(
        men(1, gun(), rules=["odd: {when: shooting, text: Roll for a misfire., override: wounds}"]), men(1)
    )
    assert reminders_now(skirmish.view) == []
    skirmish.shoot().dice("to_hit", 1)
    assert [(each.text, each.override) for each in reminders_now(skirmish.view)] == [
        ("Roll for a misfire.", "wounds")
    ]
    assert reminders_now(skirmish.do(Done()).view) == []


def test_an_effect_lasts_as_long_as_it_says():
    ward = "ward: {uses: 1 a game, set: {T: +1}, lasts: until next turn}"
    scene = battle([(squad(**ruled([ward])), rank(20, 10))], [(squad(), rank(20, 40))]).do(
        UseRule("A1", "ward")
    )
    usual = TROOPER.T
    assert stat(scene.skip_to(Phase.MOVEMENT, Side.DEFENDER), "A1", "T") == usual + 1
    assert stat(scene.skip_to(Phase.MOVEMENT, Side.ATTACKER, 2), "A1", "T") == usual


def test_any_stat_can_be_changed_by_hand():
    skirmish = (
        duel(men(2, gun()), men(1, W=2))
        .do(SetStat("A1", "BS", 5, models=(1,)))
        .do(SetStat("A1", "S", 2, weapon="gun"))
    )
    skirmish.do(SetStat("D1", "W", 3)).shoot().dice("to_hit", 1).dice("to_hit", 2).dice("to_wound", 5)
    assert (skirmish.needs("to_hit"), skirmish.needs("to_wound"), skirmish.wounds("D1")) == ([4, 2], [5], [2])
    assert skirmish.refusal(SetStat("A1", "Sv", 9)) == "Sv is from 2 to 6"
