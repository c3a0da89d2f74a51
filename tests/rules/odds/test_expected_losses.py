"""Seeded runs through the gate, and the forecast, against exact distributions worked out with icepool."""

import math
from collections import Counter
from random import Random

import icepool
import pytest
from icepool import d6

from game.rules.model.actions import Choose, Shoot
from game.rules.odds.attack_forecast import forecast_shot
from tests.rules.attacks.skirmish import Skirmish, blade, duel, gun, hulls, men, played_out, unit
from tests.rules.scenes import piece

RUNS = 500
SHOT = Shoot("A1", "D1")


def passes(*needs, save=7):
    """1 if a die passes every roll and the save then fails."""
    die = d6 < save
    for need in needs:
        die = die & (d6 >= need)
    return die.if_else(1, 0)


def assert_agrees(samples, exact):
    """A chi-squared test, with rare outcomes pooled, at about one false alarm in a thousand."""
    seen = Counter(samples)
    assert set(seen) <= set(exact.outcomes())
    cells, observed, expected = [], 0, 0.0
    for outcome, chance in zip(exact.outcomes(), exact.probabilities(), strict=True):
        observed, expected = observed + seen[outcome], expected + float(chance) * len(samples)
        if expected >= 8:
            cells.append((observed, expected))
            observed, expected = 0, 0.0
    cells[-1] = (cells[-1][0] + observed, cells[-1][1] + expected)
    freedom = len(cells) - 1
    limit = freedom * (1 - 2 / (9 * freedom) + 3.09 * math.sqrt(2 / (9 * freedom))) ** 3
    assert sum((o - e) ** 2 / e for o, e in cells) < limit


def fallen(state, id):
    return state.units[id].size - len(state.units[id].living)


def rifles_at_light_infantry():
    return duel(men(10, gun("rapid fire", S=3)), men(6, Sv=5)), (20 @ passes(4, 4, save=5)).clip(0, 6)


def twin_guns_at_heavy_infantry_in_woods():
    guns = men(2, gun("heavy", 3, S=6, AP=3, rules=["twin-linked"]), BS=2)
    game = duel(guns, men(8, T=4, Sv=3), terrain=[piece("woods", 15, 19, 35, 25)])
    return game, 6 @ (((d6 >= 5) | (d6 >= 5)).if_else(1, 0) * passes(2, save=5))


def guns_at_brutes():
    wounds = 12 @ passes(3, 4, save=6)
    return duel(men(4, gun(shots=3, S=5), BS=4), men(3, T=5, W=2, Sv=6)), (wounds // 2).clip(0, 3)


def cannon_that_kill_brutes_outright():
    game = duel(men(4, gun("heavy", S=8, AP=2)), men(5, T=4, W=3, Sv=2, invulnerable=5))
    return game, 4 @ passes(4, 2, save=5)


def a_blast_over_a_rank():
    return duel(men(1, gun(rules=["blast"])), men(5)), (d6 >= 4).if_else(3 @ passes(3), 0)


def melta_at_a_tank():
    def wrecks(hit, pierce, damage):
        return int(hit >= 4 and 8 + pierce >= 14 and damage >= (6 if 8 + pierce == 14 else 4))

    tank = unit(hulls(armour=(14, 14, 14)), at=(20, 20))
    game = Skirmish([unit(men(3, gun(S=8, rules=["melta"])), at=(19, 10))], [tank])
    return game, (3 @ icepool.map(wrecks, d6, 2 @ d6, d6)).clip(0, 1)


def rifles_at_a_unit_half_in_ruins():
    game = duel(men(6, gun(S=3), BS=4), men(8), terrain=[piece("ruins", 21.6, 19, 35, 25)])
    return game, (6 @ passes(3)).map(
        lambda hits: min(hits, 2) @ passes(4) + max(0, hits - 2) @ passes(4, save=4)
    )


SHOOTING = [
    rifles_at_light_infantry,
    twin_guns_at_heavy_infantry_in_woods,
    guns_at_brutes,
    cannon_that_kill_brutes_outright,
    a_blast_over_a_rank,
    melta_at_a_tank,
    rifles_at_a_unit_half_in_ruins,
]


@pytest.mark.parametrize("matchup", SHOOTING)
def test_shooting_agrees_with_the_exact_distribution(matchup):
    (game, exact), rng = matchup(), Random(1)
    assert_agrees([fallen(played_out(game.state, SHOT, rng), "D1") for _ in range(RUNS)], exact)
    assert forecast_shot(game.view, SHOT).expected.casualties == pytest.approx(float(exact.mean()))


def test_the_forecast_of_a_drifting_marker_is_the_mean_of_its_runs():
    game, rng = duel(men(1, gun("heavy", S=8, rules=["ordnance"])), men(9), gap=15), Random(2)
    runs = [fallen(played_out(game.state, SHOT, rng), "D1") for _ in range(RUNS)]
    assert sum(runs) / RUNS == pytest.approx(forecast_shot(game.view, SHOT).expected.casualties, abs=0.2)


def ranks(ours, theirs, marks=()):
    return Skirmish(
        [unit(ours, at=(20, 20), foes=("D1",), marks=marks)], [unit(theirs, at=(20, 21), foes=("A1",))]
    )


def quick_chargers():
    """Ours fall only to those of theirs that are left standing."""
    game = ranks(men(5, WS=4, I=4), men(5, A=2, Sv=5), ["charging"])
    slain = (10 @ passes(3, 4, save=5)).clip(0, 5)
    return game, slain, slain.map(lambda lost: ((2 * (5 - lost)) @ passes(4, 4)).clip(0, 5))


def equals_strike_together():
    game = ranks(men(4, blade("power weapon"), A=2), men(4, S=4, Sv=3))
    return game, (8 @ passes(4, 4)).clip(0, 4), 4 @ passes(4, 3)


def fists_strike_last():
    game = ranks(men(4, blade("power fist"), A=2, I=5, Sv=4), men(4, A=2, T=5, Sv=2))
    lost = (8 @ passes(4, 4, save=4)).clip(0, 4)
    return game, lost.map(lambda gone: ((2 * (4 - gone)) @ passes(4, 3)).clip(0, 4)), lost


@pytest.mark.parametrize("matchup", [quick_chargers, equals_strike_together, fists_strike_last])
def test_close_combat_agrees_with_the_exact_distribution(matchup):
    (game, theirs, ours), rng = matchup(), Random(3)
    ends = [played_out(game.state, Choose("roll"), rng) for _ in range(RUNS)]
    assert_agrees([fallen(state, "D1") for state in ends], theirs)
    assert_agrees([fallen(state, "A1") for state in ends], ours)


def test_the_comparison_can_tell_one_pip_on_one_roll():
    game, rng = rifles_at_light_infantry()[0], Random(1)
    samples = [fallen(played_out(game.state, SHOT, rng), "D1") for _ in range(200)]
    with pytest.raises(AssertionError):
        assert_agrees(samples, (20 @ passes(4, 4, save=6)).clip(0, 6))
