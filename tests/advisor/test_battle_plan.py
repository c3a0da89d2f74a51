"""Positions in which it is plain what an army's units had best do together."""

from msgspec.structs import replace

from game.advisor.planner.position.board import Board
from game.advisor.planner.rehearsal.battle_plan import battle_plan
from game.advisor.planner.rehearsal.tactics import Manner
from game.advisor.planner.style import HARD
from game.rules.model.mission_terms import Ground, ScoreTerm
from game.rules.model.scenario import Battle
from tests.advisor.test_hard_judgement import BRUTE, GUNNER, UNARMED
from tests.rules.scenes import battle, squad


def plan_of(scene, style=HARD):
    return battle_plan(Board(scene.view, style))


def test_unarmed_troops_do_not_walk_up_to_fighters():
    scene = battle([(squad(profile=UNARMED), (30, 20))], [(squad(profile=BRUTE), (30, 42))])
    assert plan_of(scene)["A1"].manner is Manner.WITHDRAW


def test_fighters_pass_a_cheap_mob_to_get_at_dear_guns():
    enemies = [(squad(profile=UNARMED, points=10), (8, 22)), (squad(3, profile=GUNNER, points=300), (44, 26))]
    scene = battle([(squad(10, profile=BRUTE, points=200), (20, 10))], enemies)
    assert plan_of(scene)["A1"].manner is Manner.HUNT


def test_two_units_share_out_two_quarters():
    terms = Battle(turns=3, score=(ScoreTerm("holding", ground=Ground(quarters=True)),))
    ours = [(squad(profile=UNARMED), (4, 4)), (squad(profile=UNARMED), (24, 4))]
    board = Board(battle(ours, [(squad(profile=UNARMED), (4, 44))], terms=terms).view, HARD)
    plan = battle_plan(board)
    assert all(tactic.manner >= Manner.TAKE for tactic in plan.values())
    middles = [board.stakes.prizes[plan[id].prize].where.middle for id in ("A1", "A2")]
    assert [x > 36 for x, _ in middles] == [False, True]


def test_the_plan_is_the_same_if_it_is_first_asked_for_after_a_move():
    """The move takes the squad into danger, so a plan for where it then stands would differ."""
    enemies = [(squad(profile=BRUTE), (30, 47))]
    scene = battle([(squad(profile=UNARMED), (30, 14))], enemies, terms=Battle(turns=3))
    style = replace(HARD, horizon=5)
    before = plan_of(scene, style)
    scene.do(scene.step("A1", (0, 6)))
    there = battle([(squad(profile=UNARMED), (30, 20))], enemies, terms=Battle(turns=3))
    assert plan_of(there, style) != before
    # No plan is remembered for a style that has not been used.
    assert plan_of(scene, replace(style, tries=1)) == before
