"""The program itself, timed by the clock: starting, and opening a save."""

import subprocess
import sys
import time
from pathlib import Path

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
