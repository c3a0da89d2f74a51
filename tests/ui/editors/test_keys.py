import pytest

from game.ui.editors.army.screen import ArmyScreen
from game.ui.editors.table.screen import TableEditor
from tests.ui.editors.armies import ARMY, over_a_menu
from tests.ui.editors.test_table import TABLE

EDITORS = {
    "army": lambda window: ArmyScreen(window, ARMY, ["Guessed: Punt; rifle"]),
    "table": lambda window: TableEditor(window, TABLE),
}


@pytest.mark.parametrize("kind", EDITORS)
def test_every_command_has_a_key_of_its_own_and_is_in_help(kind):
    ui = over_a_menu(EDITORS[kind])
    commands = ui.screen.every_command()
    keys = [key for command in commands for key in command.key.split()]
    assert all(command.key for command in commands)
    assert len(keys) == len(set(keys))
    ui.press("f1")
    assert {command.label for command in commands} <= set(ui.text().splitlines())
