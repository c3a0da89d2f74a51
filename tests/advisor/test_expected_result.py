"""The expected result moves when something happens, and not merely when the turn passes."""

import pytest

from game.advisor.expected_result import expected_result
from game.files.catalogue import make_matchup
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.model.actions import Choose, SetWounds
from game.rules.model.questions import AskChoice, Topic
from tests.rules.scenes import ATTACKER, DEFENDER, battle, squad


@pytest.mark.parametrize("faces", [(6, 1), (1, 6)])
def test_declaring_traitors_changes_nothing_for_the_side_that_knew_them(faces):
    game = Game.new(make_matchup("rebellion", points=750), seed=1, faces=faces)
    play_until(
        game, lambda view: isinstance(view.question, AskChoice) and view.question.topic is Topic.DECLARE
    )
    before = expected_result(game.view(side=DEFENDER)).attacker_chance
    game.act(Choose("declare"))
    assert expected_result(game.view(side=DEFENDER)).attacker_chance == pytest.approx(before, abs=0.025)


def test_like_armies_start_level_and_a_lost_unit_tips_the_balance():
    ours, theirs = ([(squad(10, points=500), (x, y)) for x in (10, 40)] for y in (5, 40))
    scene = battle(ours, theirs)
    assert expected_result(scene.view).attacker_chance == pytest.approx(0.5, abs=0.02)
    after = expected_result(scene.do(SetWounds("D1", dict.fromkeys(range(10), 0))).view)
    assert after.attacker_chance > 0.9
    assert after.score[ATTACKER] > 500 > after.score[DEFENDER]
