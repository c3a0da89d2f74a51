"""Whatever is clicked, pressed or typed, each editor holds something that it can save and undo."""

import random

import pytest

from game.files.armies import read_army
from game.files.tables import read_table
from game.ui.editors.army import ArmyScreen
from game.ui.editors.table import TableEditor
from game.ui.kit.picker import Picker
from tests.ui.editors.armies import ARMY, over_a_menu
from tests.ui.editors.test_table import RULES, TABLE

EDITORS = {
    "army": (
        lambda window: ArmyScreen(window, ARMY, ["Guessed: Punt; rifle"]),
        lambda path: read_army(path).army,
    ),
    "table": (lambda window: TableEditor(window, TABLE), lambda path: read_table(path, RULES)),
}
TYPED = [
    "",
    "0",
    "1",
    "7",
    "13",
    "60",
    "-3",
    "4+",
    "D6",
    "4(5)",
    "12/10/10",
    "G12-48",
    "melee",
    "0.25",
    "x: [",
    "é#",
]
LEAVING = {"Back", "Quit", "Settings", "Save", "Save as…", "Open…", "Open a roster…", "New army", "New table"}


def poke(ui, dice):
    controls = [c for c in ui.top.controls() if c.takes_clicks and c.seen and c.label not in LEAVING]
    keys = [c.key.split()[0] for c in ui.top.every_command() if c.key and c.label not in LEAVING]
    spots = [(dice.randrange(1280), dice.randrange(60, 720)) for _ in range(2)]
    if isinstance(ui.top, TableEditor) and (handles := ui.top.hand.handles()):
        spots[0] = ui.top.camera.to_screen(dice.choice(handles).at)
    roll = dice.random()
    if roll < 0.5 and controls:
        control = dice.choice(controls)
        ui.click(ui.window.px(control.seen).center, button=dice.choice([1, 1, 1, 3]))
        if control.field:
            ui.press("ctrl+a", "backspace")
            ui.type(dice.choice(TYPED))
            ui.press("enter" if ui.top.modal else "tab")
    elif roll < 0.85:
        ui.window.input.leave_field()
        ui.press(dice.choice(keys))
    else:
        ui.drag(*spots, steps=2)


@pytest.mark.parametrize("kind", EDITORS)
def test_random_use(kind, tmp_path, seed=1, pokes=120):
    make, read = EDITORS[kind]
    ui, dice = over_a_menu(make), random.Random(seed)
    editor = ui.screen
    editor.dice, first = random.Random(seed), editor.content(editor.state)
    for number in range(1, pokes + 1):
        poke(ui, dice)
        if isinstance(ui.top, Picker):
            ui.top.close()
        if number % 20 == 0 and not editor.why_unsavable():
            editor.write(tmp_path / "work.yaml")
            assert read(tmp_path / "work.yaml") == editor.content(editor.state)
    assert len(editor.history.past) > 5
    while editor.history.past:
        editor.history.undo()
    assert editor.content(editor.state) == first


@pytest.mark.parametrize("kind", EDITORS)
def test_every_command_has_a_key_of_its_own_and_is_in_help(kind):
    ui = over_a_menu(EDITORS[kind][0])
    commands = ui.screen.every_command()
    keys = [key for command in commands for key in command.key.split()]
    assert all(command.key for command in commands)
    assert len(keys) == len(set(keys))
    ui.press("f1")
    assert {command.label for command in commands} <= set(ui.text().splitlines())
