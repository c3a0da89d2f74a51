from itertools import combinations
from random import Random

from game.armies.army import Army, Slot
from game.armies.force_charts import army_faults, divide_into_lots
from tests.rules.scenes import ATTACKER, DEFENDER, carrier, matchup, squad

PURSUIT = matchup("pursuit", [], []).scenario.forces[ATTACKER]
REBELLION = matchup("rebellion", [], []).scenario.forces


def army(hq=1, troops=2, elites=0, extra=(), points=50):
    slots = [Slot.HQ] * hq + [Slot.TROOPS] * troops + [Slot.ELITES] * elites
    return Army("Test", (*(squad(slot=slot, points=points) for slot in slots), *extra))


def test_every_fault_is_given_at_once():
    assert army_faults(army(hq=0, troops=1, elites=4, points=250), PURSUIT, 1000) == [
        "1,250 points; the limit is 1,000",
        "0 HQ; the chart needs 1",
        "4 Elites; the chart allows 3",
        "1 Troops; the chart needs 2",
    ]


def test_a_platoon_fills_one_slot_and_a_transport_none():
    platoon = [squad(points=10, platoon="First", transport=carrier()) for _ in range(4)]
    assert army_faults(army(troops=5, extra=platoon), PURSUIT, 1000) == []
    assert army_faults(army(troops=0, extra=platoon), PURSUIT, 1000) == ["1 Troops; the chart needs 2"]


def test_the_rebellion_defender_has_half_the_points_rounded_down_and_a_smaller_chart():
    assert army_faults(army(hq=2, elites=3, points=72), REBELLION[DEFENDER], 1001) == [
        "504 points; the limit is 500",
        "2 HQ; the chart allows 1",
        "3 Elites; the chart allows 2",
    ]


def test_the_rebellion_attacker_may_use_more_charts_if_each_has_its_compulsory_units():
    assert army_faults(army(hq=2, troops=4, elites=6), REBELLION[ATTACKER], 1000) == []
    assert army_faults(army(hq=1, troops=4, elites=6), REBELLION[ATTACKER], 1000) == [
        "6 Elites; the chart allows 3"
    ]


def test_an_army_with_no_split_is_shown_the_nearest():
    units = [
        squad(name=name, slot=slot, points=cost)
        for name, slot, cost in (("Lord", Slot.HQ, 400), ("One", Slot.TROOPS, 360), ("Two", Slot.TROOPS, 240))
    ]
    assert army_faults(Army("Test", tuple(units)), REBELLION[ATTACKER], 1000) == [
        "no split into lots of at most 750 and 250 points; "
        "the nearest is 760 and 240, with Two in the small lot"
    ]


def test_lots_are_found_whenever_trying_every_split_finds_them():
    rng, found = Random(1), 0
    for _ in range(200):
        costs = [rng.randint(60, 260) for _ in range(6)]
        splits = (sum(part) for size in range(7) for part in combinations(costs, size))
        possible = any(small <= 250 and sum(costs) - small <= 750 for small in splits)
        lots = divide_into_lots(
            Army("Test", tuple(squad(points=cost) for cost in costs)), REBELLION[ATTACKER], 1000
        )
        small = sum(cost for cost, lot in zip(costs, lots, strict=True) if lot == "small")
        assert (small <= 250 and sum(costs) - small <= 750) == possible
        found += possible
    assert 50 < found < 190
