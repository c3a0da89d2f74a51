import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.ui import launch

ROOT = Path(__file__).parents[2]


def python(*words, **changes):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name[:3] != "SDL"}
    return subprocess.run(
        [sys.executable, *words], cwd=ROOT, env=kept | changes, capture_output=True, text=True, timeout=60
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a desktop")
@pytest.mark.parametrize("changes", [{}, {"DISPLAY": "no display"}, {"SDL_VIDEODRIVER": "nonsense"}])
def test_without_a_display_it_says_so(changes):
    done = python("main.py", **changes)
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_wrong_pygame_is_named_with_its_cure(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(launch.NoDisplay, match="pip install pygame-ce"):
        launch.open_window()


def test_the_first_frame_waits_for_no_rules_and_no_sound():
    script = """
import sys, pygame
from game.ui.launch import open_window
def first_frame(rects):
    slow = {"pymunk", "yaml", "PIL", "game.rules.gate"} & set(sys.modules)
    print(sorted(slow), pygame.mixer.get_init())
    pygame.event.post(pygame.Event(pygame.QUIT))
pygame.display.update = first_frame
sys.exit(open_window())
"""
    done = python("-c", script, SDL_VIDEODRIVER="dummy")
    assert (done.returncode, done.stdout) == (0, "[] None\n")


@pytest.mark.parametrize(
    ("desktop", "size"), [((1024, 600), (1024, 600)), ((1366, 768), (1280, 720)), ((1920, 1080), (1680, 945))]
)
def test_the_window_fits_the_desktop(desktop, size):
    assert launch.first_size(desktop) == size


@pytest.mark.parametrize(("room", "size"), [((1920, 960), (1920, 960)), ((2560, 1320), (2240, 1155))])
def test_the_window_opens_larger_where_windows_enlarges_text(room, size):
    assert launch.first_size(room, None, 1.5) == size


def test_sdl_is_told_about_ctrl_click_and_input_methods():
    script = """
from game.ui import launch
from game.ui.kit.desktop import sdl
launch._start_display()
for hint in (b"SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", b"SDL_IME_SHOW_UI"):
    print(sdl().SDL_GetHintBoolean(hint, 0))
"""
    assert python("-c", script, SDL_VIDEODRIVER="dummy").stdout == "1\n1\n"


@pytest.mark.parametrize(
    ("last", "size"), [((1300, 800), (1300, 800)), ((3000, 900), (1920, 900)), ((1, 1), (640, 360))]
)
def test_the_last_size_is_used_as_far_as_it_can_be(last, size):
    assert launch.first_size((1920, 1080), last) == size


def test_the_size_is_remembered_when_the_window_closes():
    script = """
import pygame
from game.files.settings import read_settings
from game.ui.launch import open_window
events = iter([pygame.Event(pygame.VIDEORESIZE, size=(1400, 800))])
pygame.display.update = lambda rects: pygame.event.post(next(events, pygame.Event(pygame.QUIT)))
open_window()
print(read_settings().window_size)
"""
    assert python("-c", script, SDL_VIDEODRIVER="dummy").stdout == "(1400, 800)\n"
