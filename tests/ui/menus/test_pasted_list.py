import pygame
import pytest

from game.ui.editors.army.screen import ArmyScreen
from tests.files.lists.samples import TYPED


@pytest.mark.parametrize("menu", ["New game", "Armies"])
@pytest.mark.parametrize("by_key", [True, False])
def test_a_pasted_list_opens_in_the_army_screen(ui, monkeypatch, menu, by_key):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: TYPED)
    ui.click(menu)
    if by_key:
        ui.press("ctrl+v")
    else:
        ui.click("Paste a list")
    assert isinstance(ui.screen, ArmyScreen)
    assert (ui.screen.state.army.points, ui.screen.state.army.size) == (340, 21)


@pytest.mark.parametrize("text", ["", "milk and eggs"])
def test_text_that_is_no_list_gets_a_message(ui, monkeypatch, text):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)
    ui.click("New game")
    ui.press("ctrl+v")
    assert ui.window.top.modal and not isinstance(ui.screen, ArmyScreen)
