"""Thinking in a real second process."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.advisor.skills import Skill
from game.advisor.suggest import NoRoom
from game.play.thinker import Thinker
from game.rules.model.actions import Remark
from game.rules.model.sides import Side
from tests.play import games

_seen = []


def report(view, rng):
    """Which process this is, what it may know, and how many of its units it has met before."""
    known = sum(any(unit is other for other in _seen) for unit in view.units.values())
    _seen[:] = view.units.values()
    return os.getpid(), view.at, view.traitors, known


def no_room(view, rng):
    raise NoRoom("A1", "There is no room")


def broken(view, rng):
    return 1 / 0


def endless(view, rng):
    time.sleep(600)


@pytest.fixture
def game():
    return games.rebellion([0])


@pytest.fixture
def thinker(game):
    thinker = Thinker(game)
    yield thinker
    thinker.close()


def answer(thinker, job, **more):
    thought = thinker.think(job, **more)
    thinker.wait()
    return thought.result()


def test_it_suggests_what_the_game_does_through_moves_and_undos(game, thinker):
    game.seat_players({Side.DEFENDER: "easy"})
    assert thinker.worker is None
    for step in range(70):
        thought = thinker.suggestion(Skill.EASY)
        thinker.wait()
        assert thought.result() == game.suggestion(skill="easy")
        game.take_suggestion()
        if step % 25 == 24:
            game.undo()
            game.act(Remark("Something else"))
    assert game.view().turn


def test_a_job_gets_only_the_answering_sides_view_and_the_same_units_again(game, thinker):
    game.take_suggestion()
    game.seat_players({Side.DEFENDER: "easy"})
    known_to = {}
    while len(known_to) < 2:
        pid, at, known_to[game.waiting], _ = answer(thinker, report)
        assert (pid, at) == (thinker.worker.process.pid, game.at)
        game.take_suggestion()
    assert known_to == {Side.ATTACKER: set(), Side.DEFENDER: game.view(side=Side.DEFENDER).traitors}
    assert known_to[Side.DEFENDER]
    assert answer(thinker, report, at=game.at)[2] == set()
    game.act(Remark("No unit changes"))
    assert answer(thinker, report)[3] == len(game.view().units)


def test_stale_answers_are_dropped_and_errors_come_back(game, thinker):
    answer(thinker, report)
    told = []
    for change in (
        lambda: game.act(Remark("A change")),
        game.undo,
        lambda: game.seat_players({"attacker": "easy"}),
    ):
        sent, queued = thinker.think(report, told.append), thinker.think(report, told.append)
        change()
        fresh = thinker.think(report, told.append)
        thinker.wait()
        assert sent.dropped and queued.dropped and not sent.done
        assert told == [fresh] and fresh.result()[1] == game.at
        told.clear()
    with pytest.raises(NoRoom) as caught:
        answer(thinker, no_room)
    assert caught.value.unit == "A1"
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        answer(thinker, broken)


def test_closing_ends_a_job_and_a_process_that_dies_is_done_without(game, thinker):
    answer(thinker, report)
    thought, process = thinker.think(endless), thinker.worker.process
    assert thinker.update()
    thinker.close()
    assert thought.dropped and not process.is_alive()

    thought = thinker.think(report)
    thinker.worker.process.kill()
    thinker.wait()
    assert thought.result()[0] == os.getpid()


def test_a_script_with_no_main_guard_runs_once_and_leaves_no_process(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\n"
        "from game import api\n"
        "from game.play.thinker import Thinker\n"
        "print('ran', flush=True)\n"
        "thinker = Thinker(api.new_game('pursuit', points=500))\n"
        "thought = thinker.suggestion(api.Skill.EASY)\n"
        "thinker.wait()\n"
        "print(thought.done and thinker.worker is not None, flush=True)\n"
        "os._exit(0)\n"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    # The worker shares the script's output, which does not end until both have gone.
    ran = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, timeout=120
    )
    assert (ran.stdout.split(), ran.stderr) == (["ran", "True"], "")
