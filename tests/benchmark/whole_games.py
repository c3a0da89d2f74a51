"""Whole games, played in the window by its keys."""

import gc
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from game.advisor.skills import Skill
from game.files.catalogue import make_matchup
from game.play.game import Game
from game.rules.model.questions import AskPhase, AskRoll
from game.rules.model.sides import Side
from game.rules.positions.distances import nearest_of
from tests.benchmark import gestures
from tests.benchmark.crowds import crowd

_STRIDE = 0.1
"""The game's clock runs so many seconds in each frame. That makes fewer frames, and none of them cheaper."""
_LOOKS_EVERY = 4


def _answer(player: gestures.Timed) -> list[float]:
    """Answers a question with the Suggest or Roll key, and gives the slowest frame after each press."""
    game, slowest = player.game, []
    at = game.at
    if isinstance(game.question, AskPhase) and player.session.selected:
        # Suggest is then for the whole army, and always has an action.
        player.press("escape")
    # Suggest only ticks the boxes of a pick, and the main button confirms them.
    for key in ("space",) if isinstance(game.question, AskRoll) else ("s", "space"):
        if game.at == at:
            first = len(player.frames)
            player.press(key)
            while game.at == at and player.session.thinker.busy:
                _wait(player)
            slowest.append(max(player.frames[first:]))
    assert game.at > at, f"stuck at {game.question}"
    return slowest


def _look_about(player: gestures.Timed, asked: AskPhase) -> None:
    """Selects a unit and points at the nearest enemy, which brings up its card, targets and forecast."""
    view, camera = player.game.view(), player.board.camera
    units = [view.units[id] for id in asked.units if view.units[id].on_table and not view.units[id].engaged]
    if units and (enemy := nearest_of(view, units[0], view.on_table(asked.side.other))):
        player.click(camera.to_screen(units[0].footprints[0].point))
        player.move(camera.to_screen(enemy.footprints[0].point))
        player.settle(_STRIDE)
        player.move((0, 0))


def _wait(player: gestures.Timed) -> None:
    """Takes a frame. With nothing to show, it leaves the cores to the process that is thinking."""
    if not player.step(_STRIDE) and player.session.thinker.busy:
        time.sleep(0.004)


def _at_table(game: Game) -> gestures.Timed:
    """The advisor thinks in its own process, as it does for a player."""
    player = gestures.Timed(game)
    player.window.real_time, player.waits_for_thoughts = True, False
    return player


def crowded(models: int = 600, skill: Skill = Skill.HARD, turns: int = 6) -> tuple[float, float]:
    """A person plays the attacker against the computer, and every action is animated.

    Gives the slowest frame after the table has first been shown, in CPU time and by the clock.
    """
    game = crowd(models)
    game = game.until(game.at, seed=1)
    game.seat_players({Side.DEFENDER: skill})
    player = _at_table(game)
    session, first = player.session, len(player.frames)
    while session.playback.playing or (game.question and game.view().turn <= turns):
        if session.playback.playing or session.computer.to_play:
            assert not session.pace.paused, player.text()
            _wait(player)
        else:
            if isinstance(game.question, AskPhase) and game.at % _LOOKS_EVERY == 0:
                _look_about(player, game.question)
            _answer(player)
    player.step()
    session.close()
    assert game.view().turn >= turns
    return max(player.frames[first:]), max(player.frames_by_clock[first:])


def usual(save: Path) -> tuple[float | None, float | None, list[float]]:
    """Two people play six turns of 2000 points with no animation, look through them, and save.

    Gives the most megabytes that this process and the advisor's have held, and the slowest frame of each key.
    """
    game = Game.new(make_matchup("pursuit", "horde", "mechanised", 2000), seed=1)
    player, presses = _at_table(game), []
    player.window.settings = replace(player.window.settings, animation_speed=0.0)
    while game.question:
        presses += _answer(player)
    player.session.close()
    assert game.view().turn == 6
    game.save(save)
    del player
    for gesture in (gestures.seek, gestures.pan):
        # Each opens a window of its own. A player has one, so the last must be freed first.
        gc.collect()
        gesture(game)
    return _most_megabytes("RUSAGE_SELF"), _most_megabytes("RUSAGE_CHILDREN"), presses


def _most_megabytes(whose: str) -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(getattr(resource, whose)).ru_maxrss * unit / 1e6
