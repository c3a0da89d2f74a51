"""Walking on, a mission's own reserve rolls, and the edges that units come on by."""

from fractions import Fraction

import pytest

from game.files.special_rules.library import library
from game.rules.missions.reserves import entrances
from game.rules.model.actions import Done, Move, Path
from game.rules.model.mission_terms import Anchor, ArrivalTerms, Distance, EdgeTest, RegionTerms, RegionTest
from game.rules.model.questions import AskPhase
from game.rules.model.scenario import Battle
from game.rules.model.units import Mark
from game.rules.odds.movement_odds import reserve_odds
from game.table.shapes import Pose
from tests.rules.scenes import ATTACKER, RADIUS, battle, carrier, piece, rank, squad

AWAY_FROM_CORNERS = RegionTerms((RegionTest(Anchor("corners"), Distance(12), beyond=True),))


def waiting(*entries, terrain=(), **terms):
    held = [(entry, *["reserve"] * (1 + bool(entry.transport))) for entry in entries or [squad()]]
    arrivals = (ArrivalTerms("attacker", **terms),)
    return battle(held, [(squad(), (30, 30))], terrain, terms=Battle(arrivals=arrivals))


def onto(poses, id="A1"):
    return Move(id, tuple(Path(id, number, (pose,)) for number, pose in enumerate(poses)))


def file_at(x, y):
    return [Pose(x, y + 1.5 * n, 0.0) for n in range(5)]


def test_a_group_walks_on_in_its_turn_with_no_roll():
    scene = waiting(turn=2)
    assert scene.state.active is not ATTACKER and reserve_odds(scene.view, scene["A1"]) == 1
    scene.skip_to("movement", ATTACKER, 2)
    assert not scene.lines("reserve_roll")
    assert "must come on" in scene.refusal(Done())
    assert "may move 6″" in scene.refusal(onto(rank(20, 5.6)))
    scene.do(onto(rank(20, 6 - RADIUS)), Done())
    assert scene["A1"].on_table


def test_a_transport_that_walks_on_carries_its_squad():
    scene = waiting(squad(transport=carrier()), turn=1)
    transport = scene.view.transport_of(scene["A1"]).id
    scene.do(onto([Pose(20, 6, 90)], transport))
    assert scene["A1"].aboard == transport


def test_a_mission_has_its_own_reserve_rolls():
    scene = waiting(rolls=(5, 2))
    assert reserve_odds(scene.view, scene["A1"]) == Fraction(1, 3)
    scene.roll(4, purpose="reserve_roll")
    assert Mark.DUE not in scene["A1"].marks
    scene.skip().roll(2, purpose="reserve_roll")
    assert scene.question.units == ("A1",)


@pytest.mark.parametrize(
    ("poses", "moved"), [(file_at(3, 20), 3), (file_at(70, 20), 2), (rank(20, 44), 4), (rank(20, 1), 1)]
)
def test_a_move_is_measured_from_the_nearest_edge_allowed(poses, moved):
    scene = waiting(turn=1, edges=()).do(onto(poses))
    assert scene["A1"].last_move.distance == pytest.approx(moved + RADIUS)


def test_an_edge_that_is_not_allowed_is_no_way_on():
    scene = waiting(turn=1, edges=(EdgeTest("short"),))
    assert "may move 6″" in scene.refusal(onto(rank(30, 1)))


def test_a_move_is_measured_from_the_allowed_part_of_an_edge():
    scene = waiting(turn=1, region=AWAY_FROM_CORNERS)
    assert "may move 6″" in scene.refusal(onto(rank(3, 1)))
    scene.do(onto(rank(9, 4 - RADIUS)))
    assert scene["A1"].last_move.distance == pytest.approx(5, abs=0.01)
    scene = waiting(turn=1, region=AWAY_FROM_CORNERS)
    xs = [path.poses[0].x for move in entrances(scene.view, scene["A1"]) for path in move.paths]
    assert 12 <= min(xs) < 13 and 59 < max(xs) <= 60


def test_a_rule_of_its_own_gives_a_unit_another_edge():
    raiders = squad(special_rules=(library().find("behind enemy lines"),))
    assert "may move 6″" in waiting(turn=1).refusal(onto(rank(5, 45)))
    assert waiting(raiders, turn=1).do(onto(rank(5, 45)))["A1"].on_table


def test_a_unit_with_no_room_waits_and_the_phase_still_ends():
    scene = waiting(turn=1, terrain=[piece("rocks", 0, 0, 72, 8)])
    scene.do(Done()).skip_to("movement", ATTACKER, 2)
    assert isinstance(scene.question, AskPhase) and scene.question.units == ("A1",)
