from concurrent.futures import ThreadPoolExecutor

from game.play.autoplay import play_until
from game.play.warm_up import WarmUp
from game.rules.gate import Refusal
from game.rules.model.questions import AskPhase, Phase
from game.rules.shooting import legality
from tests.benchmark.crowds import crowd


def test_warming_up_leaves_the_shooting_phase_little_to_work_out_and_changes_no_answer(monkeypatch):
    game = crowd(600)
    play_until(game, lambda view: isinstance(view.question, AskPhase))
    warm_up, plans, can_fire = WarmUp(game), [], legality._can_fire
    monkeypatch.setattr(legality, "_can_fire", lambda *asked: plans.append(asked) or can_fire(*asked))
    while game.view().phase is Phase.MOVEMENT:
        while warm_up.work():
            pass
        action, plans[:] = game.suggestion(), []
        assert not isinstance(game.act(action) if action else game.roll(), Refusal)
    while_warm, plans[:] = len(plans), []
    # Each thread keeps its own answers, so a new one has none.
    cold = game.until(game.at - 1)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(cold.act, game.deeds[-1].action).result()
    assert cold.question == game.question and game.question.phase is Phase.SHOOTING
    assert while_warm < len(plans) / 2
