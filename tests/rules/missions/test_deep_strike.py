"""Arriving by deep strike."""

import math
from random import Random

import pytest

from game.advisor.suggest import suggest
from game.armies.profiles import Rule
from game.files.special_rules.library import library
from game.rules.assault.charge import assault_faults
from game.rules.model.actions import Assault, DeepStrike, Run, TakeBack
from game.rules.model.mission_terms import ArrivalTerms
from game.rules.model.scenario import Battle
from game.rules.model.units import Mark, Whereabouts
from game.table.shapes import Pose, gap_between
from tests.rules.players import check_position
from tests.rules.scenes import RADIUS, battle, carrier, piece, squad

HOLDS = 5, 1, 1, 1, 1


def having(name):
    return {"special_rules": (library().find(name),)}


def due(entry=None, friends=(), terrain=(), allowed=("attacker",)):
    entry = entry or squad(rules=(Rule.FLEET,), **having("deep strike"))
    terms = Battle(arrivals=(ArrivalTerms("attacker", turn=1),), deep_strike=allowed)
    held = entry, *["reserve"] * (1 + bool(entry.transport))
    return battle([held, *friends], [(squad(), (30, 30))], terrain, terms=terms)


def test_a_marker_that_holds_lands_a_unit_that_may_shoot_but_not_move_or_assault():
    scene = due(friends=[(squad(), (5, 5))]).do(DeepStrike("A1", (32, 25))).roll(*HOLDS, purpose="drift")
    check_position(scene.view)
    assert len(scene["A1"].figures) == 5 and scene["A1"].footprints[0].point == (32, 25)
    assert Mark.MOVED in scene["A1"].marks
    for order in (scene.step("A1", (1, 0)), TakeBack("A1")):
        assert "deep strike" in scene.refusal(order)
    assert "A1" in scene.skip_to("shooting").question.units
    assert "deep strike" in scene.refusal(Run("A1"))
    assert "deep strike" in assault_faults(scene.view, scene["A1"], scene["D1"])[0]
    scene.skip_to("assault", scene["A1"].side, 2).do(Assault("A1", "D1"))


def test_a_marker_drifts_by_two_dice_the_way_that_two_more_point():
    scene = due().do(DeepStrike("A1", (20, 15))).roll(4, 3, 4, 2, 4)
    assert scene["A1"].footprints[0].point == pytest.approx((27, 15))


def test_a_unit_is_lost_if_its_marker_leaves_the_table():
    scene = due().do(DeepStrike("A1", (20, 44))).roll(1, 2, 3, 1, 1)
    assert scene["A1"].place is Whereabouts.DESTROYED


def test_models_with_no_room_on_the_marker_are_lost():
    scene = due(squad(30, **having("deep strike"))).do(DeepStrike("A1", (33, 28))).roll(*HOLDS)
    check_position(scene.view)
    ours = scene["A1"].footprints
    assert 8 < len(ours) == len(scene["A1"].living) < 30
    assert gap_between(ours, scene["D1"].footprints) >= 1 - 1e-4
    assert all(math.dist(base.point, (33, 28)) < 2.5 + RADIUS for base in ours)


@pytest.mark.parametrize("rocks", [(), (piece("rocks", 10, 5, 30, 25),)])
def test_a_transport_lands_or_is_lost_with_its_squad(rocks):
    scene = due(squad(transport=carrier(**having("drop pod"))), terrain=rocks)
    scene.do(DeepStrike(scene.view.transport_of(scene["A1"]).id, (20, 15))).roll(*HOLDS)
    assert scene["A1"].place is (Whereabouts.DESTROYED if rocks else Whereabouts.ABOARD)


def test_it_takes_a_rule_and_a_mission_that_allows_it():
    order = DeepStrike("A1", (20, 15))
    for scene in (due(squad()), due(allowed=()), due(squad(**having("teleport homer")))):
        assert "may not deep strike" in scene.refusal(order)
    assert "on the table" in due().refusal(DeepStrike("A1", (-1, 5)))
    assert due(squad(**having("polymorphine")), allowed=()).do(order)["A1"].on_table


def test_a_marker_that_touches_a_homer_does_not_drift():
    homer = [(squad(1, **having("teleport homer")), [Pose(10, 20, 90)])]
    assert due(friends=homer).do(DeepStrike("A1", (12.9, 20)))["A1"].on_table
    assert due(friends=homer).do(DeepStrike("A1", (13.1, 20))).question.purpose == "drift"


def test_a_summoned_unit_lands_only_beside_an_icon():
    scene = due(squad(**having("summoned")), [(squad(1, **having("icon")), [Pose(10, 20, 90)])])
    assert "icon" in scene.refusal(DeepStrike("A1", (20, 20)))
    assert scene.do(DeepStrike("A1", (12, 20))).question.purpose == "drift"


def test_the_suggestion_lands_near_the_enemy_but_clear_of_it():
    scene = due()
    order = suggest(scene.view, Random(1))
    assert 10 <= min(math.dist(order.point, base.point) for base in scene["D1"].footprints) < 12
