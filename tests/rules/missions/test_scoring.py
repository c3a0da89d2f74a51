"""Holding ground, the terms of a score, and the conditions that win, against figures worked by hand."""

import pytest

from game.armies.army import Slot
from game.rules.missions.scoring import outcome, score, scoring, standing
from game.rules.model.actions import SetStatus, SetWounds
from game.rules.model.events import MarkerPlaced, NumberRolled
from game.rules.model.mission_terms import MissionMarker
from game.rules.model.units import Status
from tests.rules.missions.scripted import fought_by
from tests.rules.scenes import ATTACKER, DEFENDER, RADIUS, squad, vehicle

SOUTH_WEST, SOUTH_EAST, NORTH_WEST, NORTH_EAST = (10, 5), (50, 5), (10, 43), (50, 43)
QUARTERS = "score: [{for: holding, ground: quarters}]"
SHRINE = {
    "rest": "markers: {shrine: {at: centre, size: 2}}",
    "events": [MarkerPlaced(MissionMarker("shrine", 36, 24, 2))],
}


def squads(*places, size=4):
    return [(squad(size), place) for place in places]


def totals(scene):
    assert all(line.why for line in scoring(scene.view))
    return tuple(score(scene.view)[side] for side in (ATTACKER, DEFENDER))


def kill(scene, id, count):
    return scene.do(SetWounds(id, dict.fromkeys(range(count), 0)))


def test_a_quarter_goes_to_the_only_side_in_it():
    scene = fought_by(QUARTERS, squads(SOUTH_WEST, SOUTH_EAST, NORTH_WEST), squads(NORTH_EAST, (20, 30)))
    assert totals(scene) == (2, 1)


def test_a_unit_astride_a_line_holds_where_most_of_it_is():
    scene = fought_by(QUARTERS, squads((32.5, 5), SOUTH_WEST), squads(NORTH_EAST))
    assert totals(scene) == (1, 1)
    assert totals(fought_by(QUARTERS, squads((35, 5), SOUTH_WEST), squads(NORTH_EAST))) == (2, 1)


@pytest.mark.parametrize(
    ("strength", "dead", "held"), [("half", 2, 1), ("half", 3, 0), ("over half", 2, 0), ("over half", 1, 1)]
)
def test_a_unit_needs_strength_to_hold(strength, dead, held):
    scene = fought_by(
        f"{QUARTERS}\nholding: {{strength: {strength}}}", squads(SOUTH_WEST), squads(NORTH_EAST)
    )
    assert totals(kill(scene, "A1", dead)) == (held, 1)


def test_neither_a_fleeing_unit_nor_an_immobilised_vehicle_holds():
    scene = fought_by(QUARTERS, [(vehicle(), SOUTH_WEST), (squad(), SOUTH_EAST)], squads(NORTH_EAST))
    assert totals(scene) == (2, 1)
    scene.do(SetStatus("A1", Status.IMMOBILISED, True), SetStatus("D1", Status.FALLING_BACK, True))
    assert totals(scene) == (1, 0)


def test_unheld_quarters_may_go_to_one_side():
    terms = "score: [{for: holding, ground: quarters, unheld: defender}]"
    assert totals(fought_by(terms, squads(SOUTH_WEST, NORTH_WEST), squads((20, 30)))) == (1, 3)


def test_each_side_counts_the_quarters_clockwise_from_its_own_roll():
    terms = "score: [{for: holding, ground: quarters, worth: [1, 2, 3, 4], starting at: priority}]"
    rolls = [NumberRolled("priority", 2, ATTACKER), NumberRolled("priority", 4, DEFENDER)]
    scene = fought_by(terms, squads(NORTH_WEST, SOUTH_WEST), squads(NORTH_EAST), events=rolls)
    # Quarter 1 is the north-west. The attacker has NE 1, SE 2, SW 3, NW 4, and the defender SW 1, NW 2, NE 3.
    assert totals(scene) == (7, 3)


@pytest.mark.parametrize(("gap", "points"), [(6.0, 200), (6.1, 0)])
def test_a_marker_is_held_from_six_inches_of_its_rim(gap, points):
    terms = "score: [{for: holding, ground: shrine, worth: 200}]"
    scene = fought_by(terms, squads((36, 23 - gap - RADIUS)), squads(NORTH_EAST), **SHRINE)
    assert totals(scene) == (points, 0)


def test_one_slots_losses_may_count_again():
    terms = "score: [enemy losses, {for: enemy losses, units: guns, side: attacker}]"
    defenders = [(squad(4, points=70, slot=Slot.HEAVY_SUPPORT), NORTH_WEST), *squads(NORTH_EAST, (30, 43))]
    scene = fought_by(terms, squads(SOUTH_WEST), defenders, "groups: {guns: {slot: heavy support}}")
    assert totals(kill(kill(scene, "D1", 4), "D2", 3)) == (70 + 70 + 50, 0)


def test_a_unit_outside_its_ground_may_count_as_lost():
    terms = "score: [{for: enemy losses, side: attacker, lost outside: own zone}]"
    assert totals(fought_by(terms, squads(SOUTH_WEST), squads(NORTH_EAST, (20, 30)))) == (100, 0)


@pytest.mark.parametrize(("dead", "value"), [(0, 100), (2, 100), (3, 50), (6, 50), (7, 0)])
def test_a_survivor_scores_its_value_for_each_whole_foot(dead, value):
    terms = "score: [{for: survivors, feet from: own}]"
    scene = fought_by(terms, squads((10, 36), size=8), squads((50, 36 - RADIUS)))
    assert totals(kill(scene, "A1", dead) if dead else scene) == (2 * value, 100)


def test_bonuses_and_penalties_add_up():
    terms = """score:
  - {for: units, units: own, are: sound, in: enemy zone}
  - {for: bonus, if: {holds: quarters, count: 2}, worth: 10}
  - {for: bonus, if: {units: enemy, are: halved, count: none}, worth: -3}"""
    scene = fought_by(terms, squads(NORTH_WEST, SOUTH_WEST), squads(NORTH_EAST))
    assert totals(scene) == (1 + 10 - 3, -3)
    assert totals(kill(scene, "A2", 3)) == (1 - 3, 0)


def test_a_victory_at_once_ends_the_game_and_says_why():
    terms = (
        "win: [{side: attacker, if: {units: attacker, reaches: shrine}, at once: yes}]\notherwise: defender"
    )
    scene = fought_by(terms, squads((36, 18 - RADIUS)), squads(NORTH_EAST), **SHRINE)
    assert standing(scene.view).winner is DEFENDER and outcome(scene.view) is None
    assert not scene.do(scene.step("A1", (0, 4.9))).state.over
    result = outcome(scene.do(scene.step("A1", (0, 5))).view)
    assert result.winner is ATTACKER and "shrine" in result.why


@pytest.mark.parametrize(
    ("dead", "winner"), [((), "draw"), (("A1",), DEFENDER), (("D1",), ATTACKER), (("A1", "D1"), DEFENDER)]
)
def test_the_first_victory_that_holds_at_the_end_decides(dead, winner):
    terms = """turns: 1
win:
  - {side: defender, if: {score: 100}}
  - {side: attacker, if: {units: defender, are: dead}}
otherwise: draw"""
    scene = fought_by(terms, squads(SOUTH_WEST, (20, 5)), squads(NORTH_EAST, (60, 43)))
    for id in dead:
        kill(scene, id, 4)
    assert not scene.state.over
    assert outcome(scene.skip().view).winner == winner
