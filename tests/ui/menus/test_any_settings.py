"""Whatever the settings file holds, the window opens, offers a game, and keeps the sound settings."""

import json

from game.files.settings import read_settings
from game.ui.menus.new_game import NewGameScreen
from game.ui.menus.start import StartScreen
from tests.fuzzing import ODD_JSON, ROUNDS, fuzz, places
from tests.ui.driver import Driver

ODD = [
    *ODD_JSON,
    1,
    0.5,
    4,
    100_000,
    "\0",
    "x" * 5000,
    ".",
    "~nobody",
    "settings.json",
    "hard",
    "open",
    "elite",
]


def open_with_changed_settings(rng, home):
    stored = {
        "version": 1,
        "ui_scale": 1.0,
        "animation_speed": 2,
        "last_folder": str(home),
        "window_size": [1280, 720],
        "last_game": {
            "mission": "onslaught",
            "attacker": "elite",
            "defender": "horde",
            "points": 500,
            "table": "open",
        },
        "last_seats": {"attacker": "easy"},
    }
    for _ in range(3):
        container, key = rng.choice(list(places(stored)))
        container[key] = json.loads(json.dumps(rng.choice([*ODD, str(home), str(home / "settings.json")])))
    (home / "settings.json").write_text(json.dumps(stored | {"odds": False}))
    print(stored)
    ui = Driver(StartScreen)
    ui.press(rng.choice("np"))
    ui.finish_work()
    assert isinstance(ui.top, NewGameScreen) and ui.top.muster.matchup
    ui.top.browse_tables()
    ui.step()
    ui.window.change_settings(real_dice=True)
    assert (read_settings().odds, read_settings().real_dice) == (False, True)


def test_any_settings_open_the_window_and_offer_a_game(home, monkeypatch):
    home.mkdir()
    monkeypatch.chdir(home)
    fuzz(open_with_changed_settings, ROUNDS // 10, home)
