"""A small army, and the army screen open on it."""

from game.files.armies.army_files import parse_army, read_army
from game.ui.editors.army.screen import ArmyScreen
from game.ui.kit.screen import Screen
from tests.ui.driver import Driver

TEXT = b"""
name: Marsh Wardens
weapons:
  rifle: {range: 24, S: 3, type: rapid fire}
  cannon: {range: 36, S: 8, AP: 3, type: heavy 1}
units:
  - {name: Reeve, slot: hq, points: 50, models: 1}
  - name: Eel Squad
    slot: troops
    points: 80
    notes: ["Wargear: Marsh Cloak"]
    models:
      - {name: Warden, count: 9, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7, Sv: 5+, weapons: [rifle]}
    transport: {name: Punt, points: 40, capacity: 10, models: [{armour: 10, weapons: [cannon]}]}
  - {name: Eel Squad 2, slot: troops, points: 70, models: 10}
"""
ARMY = parse_army(TEXT, "wardens.yaml").army


def over_a_menu(make_screen, size=(1280, 720)):
    ui = Driver(Screen, size)
    ui.window.push(make_screen(ui.window))
    ui.step()
    return ui


def editing(army=ARMY, **more):
    return over_a_menu(lambda window: ArmyScreen(window, army, **more))


def saved(ui):
    """The army as its file reads after Ctrl+S."""
    ui.press("ctrl+s")
    army = read_army(ui.screen.path).army
    assert army == ui.screen.state.army
    return army


def names(army):
    return [entry.name for entry in army.entries]
