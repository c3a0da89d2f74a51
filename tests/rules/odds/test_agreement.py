"""The forecast, the refusals and the card agree with what the referee then does, with and without special
rules.
"""

import math
import os
import re
import statistics
from random import Random

import icepool
import pytest
from icepool import d6
from msgspec.structs import replace

from game.armies.special_rules import Amount
from game.rules.gate import Refusal, act
from game.rules.model.actions import Choose, Shoot
from game.rules.model.questions import AskRoll
from game.rules.odds.attack_forecast import forecast_fight, forecast_shot
from tests.rules.attacks.skirmish import Skirmish, answer_to, blade, duel, gun, hulls, men, played_out, unit
from tests.rules.scenes import piece

POSITIONS = range(int(os.environ.get("SOAK", 12)))
GUN_RULES = (
    *("twin-linked", "melta", "sniper", "blast", "template", "ordnance"),
    "rend: [{swap: {to hit: 6, to: [wounds, no save]}}, {swap: {penetration: 6, to: extra die}}]",
    "flay: [{swap: {to wound: 6, to: wounds}}, {swap: {penetration: 6, to: glances}}]",
    "spear: {who: target, set: {armour: at most 12}}",
    "shred: {dice: {to wound: again if failed}}",
    "fine: {dice: {to hit: again one die}}",
    "venom: {set: {to wound: 3+, wounds for each hit: 2}}",
    "slay: {swap: {to wound: 6, to: [kills outright, no save]}}",
)
TROOP_RULES = (
    "numb: {if: [allows a save, not kills outright], test: 4+, swap: {wound: lost, to: ignored}}",
    "medic: {who: unit, uses: 1 a turn, swap: {wound: lost, to: ignored}}",
    "hidden: {set: {cover save: +1}}",
    "lucky: {dice: {save: again if failed}}",
    "frail: {if: attacker has blast or template, set: {hits taken: x2}}",
    "field: {set: {invulnerable save: 5+}}",
)
HULL_RULES = (
    "open-topped",
    "plates: {test: 5+, swap: {damage: destroyed, to: shaken}}",
    "mirage: {dice: {damage: add 1 keep best}}",
    "shield: "
    "{who: attacker, if: facing front or side, set: {weapon S: at most 8, penetration dice: at most 1}}",
)


def some(rng, rules):
    return rng.sample(rules, rng.randint(0, 2))


def random_gun(rng):
    made = gun(
        "assault",
        rng.randint(1, 2),
        rng.choice((12, 24, 48)),
        rng.randint(3, 9),
        rng.choice((None, 5, 3)),
        some(rng, GUN_RULES),
    )
    return replace(made, S=None, variable_S=Amount(3, (6,))) if rng.random() < 0.15 else made


def random_shot(rng):
    firers = unit(men(3, random_gun(rng)), men(2, random_gun(rng), BS=4), at=(20, 10))
    if rng.random() < 0.35:
        target = unit(
            hulls(armour=(13, 11, 10), rules=some(rng, HULL_RULES)),
            at=(22, rng.uniform(15, 26)),
            facing=rng.uniform(0, 360),
        )
    else:
        stats = {"T": rng.randint(3, 5), "Sv": rng.choice((None, 5, 3))}
        squad = men(1, W=rng.randint(1, 3), name="Leader", **stats), men(5, W=rng.randint(1, 2), **stats)
        target = unit(*squad, at=(19, rng.uniform(14, 26)), rules=some(rng, TROOP_RULES), step=1.2)
    x, y = rng.uniform(14, 22), rng.uniform(12, 22)
    return Skirmish([firers], [target], [piece(rng.choice(("woods", "ruins", "bushes")), x, y, x + 5, y + 5)])


@pytest.mark.parametrize("seed", POSITIONS)
def test_a_shots_forecast_is_the_mean_of_many_rolled(seed):
    rng = Random(seed)
    skirmish, order = random_shot(rng), Shoot("A1", "D1")
    forecast, outcome = forecast_shot(skirmish.view, order), act(skirmish.state, order)
    assert forecast.faults == (outcome.reasons if isinstance(outcome, Refusal) else ())
    if forecast.faults:
        return
    size = skirmish["D1"].size
    lost = [size - len(played_out(skirmish.state, order, rng).units["D1"].living) for _ in range(120)]
    error = statistics.stdev(lost) / math.sqrt(len(lost))
    assert forecast.expected.casualties <= forecast.expected.wounds + 1e-9
    assert statistics.fmean(lost) == pytest.approx(forecast.expected.casualties, abs=3.5 * error + 0.04)


def random_fight(rng):
    def side(y, foe, **state):
        sword = blade(*some(rng, ("power weapon", "power fist", "two hand weapons", *GUN_RULES[6:])))
        stats = {stat: rng.randint(2, 5) for stat in ("WS", "S", "T", "I")} | {
            "Sv": rng.choice((None, 4)),
            "W": 9,
        }
        return [unit(men(3, sword, **stats), at=(20, y), foes=(foe,), rules=some(rng, TROOP_RULES), **state)]

    return Skirmish(side(10, "D1", marks=["charging"]), side(11, "A1"))


@pytest.mark.parametrize("seed", POSITIONS)
@pytest.mark.parametrize("is_fight", [False, True])
def test_the_rolls_needed_are_those_forecast_and_shown_on_the_card(seed, is_fight):
    rng = Random(f"{seed} {is_fight}")
    skirmish = random_fight(rng) if is_fight else random_shot(rng)
    forecast = (
        forecast_fight(skirmish.view, ["A1"]) if is_fight else forecast_shot(skirmish.view, Shoot("A1", "D1"))
    )
    if not forecast.rows:
        return
    told = {
        (row.unit, kind, int(text[0]))
        for row in forecast.rows
        for kind, text in (("to_hit", row.hit), ("to_wound", row.wound))
        if text[0].isdigit()
    }
    is_rolled = any(row.wound.startswith("by its Strength") for row in forecast.rows)
    skirmish.do(Choose("roll") if is_fight else Shoot("A1", "D1"))
    while not skirmish.settled and not skirmish.lines("combat_result"):
        asked, before = skirmish.question, skirmish.view.at
        skirmish.do(answer_to(skirmish.view, rng))
        for line in skirmish.view.log.since(before):
            if (
                isinstance(asked, AskRoll)
                and line.kind == asked.purpose
                and line.kind in ("to_hit", "to_wound", "save")
            ):
                assert re.search(rf"on {line.needs}\b", asked.text), (asked, line)
                is_stray = not is_fight and line.target != "D1"
                assert (
                    line.kind == "save" or is_rolled or is_stray or (line.unit, line.kind, line.needs) in told
                )


def mean_wounds(firers, targets):
    return forecast_shot(duel(firers, targets).view, Shoot("A1", "D1")).expected


def test_rending_against_armour_and_a_second_save_by_icepool():
    usual = (d6 >= 3) & (d6 < 3) & (d6 < 4)
    shot = d6.map(lambda face: True if face == 6 else usual if face >= 4 else False)
    expected = mean_wounds(men(4, gun(rules=GUN_RULES[6:7])), men(3, Sv=3, rules=TROOP_RULES[:1]))
    assert expected.wounds == pytest.approx(float((4 @ shot).mean()))
    assert expected.casualties == pytest.approx(float((4 @ shot).clip(0, 3).mean()))


def test_one_re_roll_among_three_shots_by_icepool():
    hits = (3 @ (d6 >= 4)).map(lambda count: count + (d6 >= 4) if count < 3 else count)
    assert mean_wounds(men(1, gun(shots=3, rules=GUN_RULES[10:11])), men(9)).hits == pytest.approx(
        float(hits.mean())
    )


def test_rolled_shots_and_strength_by_icepool():
    wounds = d6.map(lambda strength: d6 >= {1: 6, 2: 6, 3: 5, 4: 4, 5: 3, 6: 2}[strength])
    wild = gun(S=None, variable_S=Amount(dice=(6,)), variable_shots=Amount(1, (3,)))
    expected = (icepool.d(3) + 1) @ ((d6 >= 4) & wounds)
    assert mean_wounds(men(1, wild), men(9, T=4)).wounds == pytest.approx(float(expected.mean()))


def test_heavy_guns_at_a_mob_with_one_tough_leader_kill_no_more_than_they_wound():
    mob = unit(men(1, W=2, T=4, name="Leader"), men(15, T=4), at=(15, 20))
    skirmish = Skirmish([unit(men(7, gun(S=8)), at=(20, 10))], [mob])
    expected = forecast_shot(skirmish.view, Shoot("A1", "D1")).expected
    assert expected.casualties == pytest.approx(7 * 1 / 2 * 5 / 6) == expected.wounds


def test_a_hidden_target_in_range_of_one_gun_is_said_to_be_hidden():
    squad = unit(men(4, gun()), men(1, gun(range=48, name="cannon")), at=(20, 10))
    skirmish = Skirmish([squad], [unit(men(1), at=(22, 38))], [piece("building", 10, 20, 35, 25)])
    assert "line of sight blocked" in forecast_shot(skirmish.view, Shoot("A1", "D1")).summary
