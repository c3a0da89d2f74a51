"""Displayed odds against every roll put through the real gate."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from game.rules.model.actions import Assault, Done, SetWounds
from game.rules.odds import movement_odds
from game.table.shapes import Footprint
from tests.rules.missions.test_pursuit import with_reserves
from tests.rules.morale.test_morale import SPARE, running
from tests.rules.scenes import RADIUS, TROOPER, Scene, battle, piece, rank, squad, vehicle
from tests.rules.setup.pursuits import lining_up, opening, pairing, pursuing

ROCK = [piece("rocks", 15, 12.2, 20, 14)]


def every_roll(scene):
    """The scene after one roll of each total, with that total's chance."""
    rolls = list(product(range(1, 7), repeat=scene.question.dice))
    counts, examples = Counter(map(sum, rolls)), {sum(faces): faces for faces in rolls}
    return [
        (Scene(scene.state).roll(*faces), Fraction(counts[total], len(rolls)))
        for total, faces in examples.items()
    ]


def chance(scene, happened):
    return sum(p for after, p in every_roll(scene) if happened(after))


def caught(scene):
    return scene["D1"].engaged


@pytest.mark.parametrize("terrain", [[], ROCK])
def test_the_flight_and_the_chance_of_being_caught(terrain):
    scene = lining_up(terrain=terrain)
    places = [Footprint.of(TROOPER.base, pose) for pose in rank(10, RADIUS)]
    shown = (
        movement_odds.flight_odds(scene.view, scene["D1"], places),
        movement_odds.caught_odds(scene.view, scene["D1"], places),
    )
    ends, total = Counter(), 0
    for fled, p in every_roll(scene.place("D1", 10, RADIUS).do(Done())):
        ends[round(fled.lines("flee")[0].moved, 6)] += p
        total += p * chance(fled.place("A1", 10, RADIUS).do(Done()), caught)
    assert ({round(distance, 6): p for distance, p in shown[0]}, shown[1]) == (ends, total)
    assert (total == Fraction(4501, 46656)) == (not terrain)


def test_a_quarry_that_ran_ten_inches_is_caught_on_a_nine():
    scene = pursuing()
    shown = movement_odds.pursuit_odds(scene.view, scene["A1"])
    assert (shown.needs, shown.chance, chance(scene, caught)) == (9, Fraction(10, 36), Fraction(10, 36))


@pytest.mark.parametrize(
    "terms", [{"terrain": [piece("rocks", 18, 5, 22, 6)]}, {}, {"attackers": [vehicle()]}]
)
def test_a_pursuers_odds_on_the_actual_ground_while_it_is_dragged(terms):
    scene = pairing(**terms)
    base = scene["A1"].models[0].profile.base
    places = [Footprint.of(base, pose) for pose in rank(14, base.length / 2, scene["A1"].size)]
    shown = movement_odds.pursuit_odds(scene.view, scene["A1"], places)
    scene.place("A1", 14, base.length / 2).do(Done())
    assert shown.chance == chance(scene, caught)
    assert (shown.chance == 0) == bool(terms)
    for distance, p in shown.bands:
        assert p == chance(scene, lambda after, d=distance: after.lines("pursue")[0].moved >= d - 1e-5)


def test_the_chance_to_regroup():
    weak = opening().do(SetWounds("D1", {0: 0, 1: 0, 2: 0})).choose("stay")
    for scene, expected in ((running(), Fraction(21, 36)), (weak, Fraction(15, 36))):
        rallies = chance(scene, lambda after: not after["D1"].falling_back)
        assert movement_odds.regroup_odds(scene.view, scene["D1"]) == rallies == expected
    barred = running(lost=3)
    assert movement_odds.regroup_odds(barred.view, barred["D1"]) == 0


@pytest.mark.parametrize("terrain", [[], [piece("woods", 0, 22, 30, 23)]])
def test_the_chance_of_crossfire(terrain):
    scene = running(squad(), lost=3, enemies=[(10, 26)], terrain=terrain)
    shown = movement_odds.crossfire_odds(scene.view, scene["D1"])
    assert shown == chance(scene, lambda after: bool(after.lines("crossfire")))
    assert 0 < shown < 1


def test_the_chance_of_a_reserve_arriving():
    scene = with_reserves()
    assert movement_odds.reserve_odds(scene.view, scene["A4"]) == chance(
        scene, lambda after: "due" in after["A4"].marks
    )
    assert movement_odds.reserve_odds(scene.roll(1).view, scene["A4"]) == Fraction(4, 6)


def test_the_winners_of_a_combat_add_nothing_to_the_chance_of_crossfire():
    scene = battle([(squad(), (10, 24)), (squad(), (10, 30))], [(squad(), (10, 20)), SPARE])
    scene.skip_to("assault").do(Assault("A1", "D1")).skip().enter(D1=1)
    assert scene.question.purpose == "morale"
    shown = movement_odds.crossfire_odds(scene.view, scene["D1"])
    assert shown == chance(scene.roll(6, 6), lambda after: bool(after.lines("crossfire"))) == Fraction(6, 36)
