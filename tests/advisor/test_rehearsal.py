"""Positions in which it is plain where the next few turns go best."""

import pytest
from msgspec.structs import replace

from game.advisor.planner.position.board import board_of
from game.advisor.planner.rehearsal.foresight import Foresight
from game.advisor.planner.style import HARD
from game.rules.model.questions import Phase
from tests.advisor.test_hard_judgement import BRUTE, GUNNER, UNARMED
from tests.rules.scenes import ATTACKER, DEFENDER, battle, piece, squad


def gain(scene, start, end):
    board = board_of(scene.view, HARD)
    foresight = Foresight(board, board.pieces["A1"], [start, end], 1.0)
    return foresight.at(end) - foresight.at(start)


def test_guns_gain_by_a_place_with_a_view_of_an_enemy_that_cannot_reply():
    guns, target = (squad(4, profile=GUNNER), (30, 6)), (squad(10, profile=UNARMED), (26, 40))
    scene = battle([guns], [target], [piece("building", 20, 10, 40, 20)])
    assert gain(scene, (33, 6), (50, 12)) > 0


def test_riflemen_lose_by_standing_where_fighters_will_reach_them():
    scene = battle([(squad(), (30, 10))], [(squad(profile=BRUTE), (30, 36))])
    assert gain(scene, (33, 10), (33, 27)) < 0


def test_fighters_gain_by_standing_beside_the_friends_that_are_about_to_be_charged():
    guard, friends = (squad(10, profile=BRUTE, points=200), (50, 4)), (squad(10, points=200), (8, 14))
    scene = battle([guard, friends], [(squad(profile=replace(BRUTE, A=2)), (10, 28))])
    assert gain(scene, (56, 4), (16, 11)) > 0


@pytest.mark.parametrize(("moves", "sitting"), [(True, None), (False, ATTACKER)])
def test_a_side_is_expected_to_sit_only_after_a_turn_in_which_it_did(moves, sitting):
    scene = battle([(squad(profile=BRUTE), (30, 6))], [(squad(), (30, 44))])
    assert board_of(scene.view, HARD).sitting is None
    if moves:
        scene.do(scene.step("A1", (0, 3)))
    assert board_of(scene.skip_to(Phase.MOVEMENT, DEFENDER).view, HARD).sitting is sitting
