"""Random input on the menus. SIXBYFOUR_MONKEY sets how many gestures, for a longer run."""

import os
import random

from game.bundled import SCENARIOS
from game.files import folders
from game.ui.kit.picker import Picker
from game.ui.menus.page import Page
from tests.play import games

KEYS = [
    "enter",
    "escape",
    "tab",
    "shift+tab",
    "space",
    "up",
    "down",
    "backspace",
    "f1",
    "ctrl+o",
    *"noratxm59",
]
SIZES = [(1280, 720), (1400, 1100), (900, 300), (40, 30)]


def gesture(ui, chance, files):
    width, height = ui.window.surface.size
    seen = [control.seen for control in ui.top.controls() if control.seen and control.takes_clicks]
    anywhere = chance.randrange(width), chance.randrange(height)
    spot = ui.window.px(chance.choice(seen)).center if seen else anywhere
    gestures = {
        lambda: ui.click(spot, double=chance.random() < 0.1): 40,
        lambda: ui.click(anywhere, button=chance.randint(1, 3)): 8,
        lambda: ui.drag(spot, anywhere, steps=2): 8,
        lambda: ui.wheel(chance.randint(-9, 9), spot): 6,
        lambda: ui.press(chance.choice(KEYS)): 30,
        lambda: ui.type(chance.choice(["\0", "é軍", "-1", "75", "x" * 500])): 4,
        lambda: ui.drop(*chance.sample(files, chance.randint(1, 3))): 3,
        lambda: ui.resize(*chance.choice(SIZES)): 1,
    }
    chance.choices(list(gestures), list(gestures.values()))[0]()


def test_no_input_breaks_the_menus(ui, rosters, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    save, broken = folders.saves() / "game.json", folders.saves() / "broken.json"
    games.new().save(save)
    broken.write_bytes(save.read_bytes()[:900])
    files = [*rosters, save, broken, tmp_path, SCENARIOS / "rebellion.yaml"]
    chance, visited, start = random.Random(1), set(), ui.top
    for number in range(int(os.environ.get("SIXBYFOUR_MONKEY", 240))):
        if number % 40 == 0:  # Or it would spend most of its time on one screen.
            while ui.top is not start:
                ui.window.pop()
            ui.press("nonatn"[number // 40 % 6])
        gesture(ui, chance, files)
        visited.add(type(ui.top).__name__)
        # Keep to the menus, and keep the picker inside the test's own folder.
        while not (ui.screen is start or isinstance(ui.screen, Page)) or (
            isinstance(ui.top, Picker) and not ui.top.folder.is_relative_to(tmp_path)
        ):
            ui.window.pop()
        assert ui.window.running
    assert visited >= {"NewGame", "SavedGames", "ArmyShelf", "TableShelf"}
