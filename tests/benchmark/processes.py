"""What needs a process of its own: starting, opening a save, and the memory of a whole game."""

import subprocess
import sys
import time
from pathlib import Path

from msgspec.structs import replace

from game.files.catalogue import make_matchup
from game.play.game import Game
from game.rules.model.questions import AskRoll
from tests.benchmark import gestures

ROOT = Path(__file__).parents[2]

_ONE_FRAME = """
import pygame
pygame.display.init()
pygame.display.set_mode((1280, 720))
pygame.display.flip()
print("shown", flush=True)
"""
_MAIN = """
import os, runpy, pygame
update = pygame.display.update
def shown(*rects):
    update(*rects)
    print("shown", flush=True)
    os._exit(0)
pygame.display.update = shown
runpy.run_path("main.py", run_name="__main__")
"""


def _until_shown(script: str, *words: str) -> float:
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", script, *words], cwd=ROOT, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().strip() == b"shown"
        return time.perf_counter() - began


def start(times: int = 5) -> tuple[list[float], list[float]]:
    """Seconds to the start screen, and to a bare frame of the same size, taken turn about."""
    pairs = [(_until_shown(_MAIN), _until_shown(_ONE_FRAME)) for _ in range(times)]
    return [ours for ours, _ in pairs], [bare for _, bare in pairs]


def opening(save: Path, times: int = 3) -> list[float]:
    """From the start of the process to the game on the screen."""
    return [_until_shown(_MAIN, "play", str(save)) for _ in range(times)]


def whole_game(save: Path) -> tuple[float | None, list[float]]:
    """Plays six turns of 2000 points in the window, by its keys, looks through them, and saves.

    Gives the most megabytes that this process has held, and the seconds of CPU that each key took.
    """
    game = Game.new(make_matchup("pursuit", "horde", "mechanised", 2000), seed=1)
    player, keys = gestures.Timed(game), []
    player.window.settings = replace(player.window.settings, animation_speed=0.0)
    while game.question:
        at = game.at
        # Suggest only ticks the boxes of a pick, and the main button confirms them.
        for key in ("space",) if isinstance(game.question, AskRoll) else ("s", "space"):
            if game.at == at:
                began = time.process_time()
                player.press(key)
                keys.append(time.process_time() - began)
        assert game.at > at, f"stuck at {game.question}"
    assert game.view().turn == 6
    game.save(save)
    gestures.seek(game)
    gestures.pan(game)
    return _most_megabytes(), keys


def _most_megabytes() -> float | None:
    if sys.platform == "win32":
        return None
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e6 / 1024
    )
