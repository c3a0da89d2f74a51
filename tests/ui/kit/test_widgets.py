import pygame
import pytest

from game.ui.kit.box import Box
from game.ui.kit.commands import key_label
from game.ui.kit.text_input import read_number


def test_a_button_runs_by_click_and_by_key(ui):
    ui.click("Roll")
    ui.press("space")
    assert ui.top.done == ["roll", "roll"]


def test_a_key_that_repeats_during_a_slow_frame_acts_once(ui):
    key = {"key": pygame.K_SPACE, "mod": 0, "unicode": " "}
    ui.post(pygame.KEYDOWN, **key)
    pygame.event.post(pygame.Event(pygame.KEYDOWN, **key))
    ui.post(pygame.KEYUP, **key)
    assert ui.top.done == ["roll"]


def test_letting_go_elsewhere_does_not_press(ui):
    ui.drag("Roll", "Name")
    assert ui.top.done == []


def test_a_disabled_button_gives_its_reason(ui):
    assert ui.tooltip("Redo") == "Nothing to redo Ctrl+Y".replace("Ctrl", key_label("ctrl"))
    ui.click("Redo")
    ui.press("ctrl+y")
    assert ui.top.done == []
    assert "Nothing to redo" in ui.text()


def test_a_tooltip_shows_the_key(ui):
    assert ui.tooltip("Roll") == "Rolls the dice Space"


def test_choices(ui):
    ui.click("1000")
    ui.choose("Slot", "Troops")
    ui.click("Fearless")
    assert [ui.top.values[name] for name in ("size", "slot", "fearless")] == [1000, "troops", True]


def test_a_menu_works_by_keys_and_closes_on_a_click_outside(ui):
    ui.click("Slot")
    ui.click((900, 600))
    assert not ui.top.modal
    ui.click("Slot")
    ui.press("down", "enter")
    assert ui.top.values["slot"] == "troops"


def test_editing_keys(ui):
    ui.click("Name")
    ui.press("home", "delete", "w", "end", "shift+left", "shift+left", "backspace", "space", "r", "enter")
    assert ui.top.values["name"] == "weave r"
    assert ui.top.done == []


def test_the_clipboard(ui):
    ui.click("Name")
    ui.press("ctrl+c", "end", "space", "ctrl+v", "enter")
    assert ui.top.values["name"] == "Reavers Reavers"


def test_a_click_places_the_caret(ui):
    ui.click("Name")
    box = ui.find("Name").box
    ui.click((box.left + 4, box.centery))
    ui.type("Red ")
    ui.click("Fearless")
    assert ui.top.values["name"] == "Red Reavers"
    assert ui.top.values["fearless"]


def test_escape_puts_the_old_text_back(ui):
    ui.fill("Name", "Mistake", then="escape")
    assert ui.top.values["name"] == "Reavers"


def test_a_shortcut_sees_what_is_being_typed(ui):
    ui.fill("Name", "Hunters", then="ctrl+s")
    assert ui.top.done == ["Hunters"]


def test_tab_goes_from_field_to_field(ui):
    ui.fill("Name", "Hunters", then="tab")
    ui.type("12")
    ui.press("tab")
    ui.type("Live")
    assert [ui.top.values[name] for name in ("name", "count", "title")] == ["Hunters", 12, "Live"]


def test_tab_reaches_buttons(ui):
    ui.press("tab", "enter")
    assert ui.top.done == ["roll"]


def test_any_text_can_be_typed(ui):
    ui.fill("Name", "a\0b\u200b\nc" + "x" * 10_000)
    assert ui.top.values["name"].startswith("ab cxx")


def test_a_stepper_steps_and_refuses(ui):
    ui.click("More Models")
    ui.click("Models")
    ui.press("up", "up", "down")
    ui.fill("Models", "lots")
    assert ui.top.values["count"] == 5
    assert "whole number from 1 to 2,000" in ui.text()


@pytest.mark.parametrize(("typed", "number"), [("1,500", 1500), ("1,5", 1.5), (' 12" ', 12), ("90 pts", 90)])
def test_numbers_as_people_type_them(typed, number):
    assert read_number(typed, 0, 2000, whole=False) == number


@pytest.mark.parametrize("typed", ["", "nan", "inf", "1e3", "2001", "-1", "1.5", "1 2", "9" * 400])
def test_what_is_not_a_whole_number_in_range(typed):
    with pytest.raises(ValueError, match="from 0 to 2,000"):
        read_number(typed, 0, 2000)


def test_a_list_paints_only_the_rows_in_sight(ui):
    ui.wheel(-10, "Row 3")
    assert [label for label in ui.labels() if label.startswith("Row")] == [f"Row {n}" for n in range(14, 32)]
    ui.drag(ui.spot("Scroll", 1), (595, 719))
    ui.click("Row 99999", double=True)
    assert ui.top.done == ["Row 99999", "double"]


def test_what_is_scrolled_out_of_sight_takes_no_click(ui):
    ui.click(ui.find("Extra 5").box.center)
    assert ui.top.done == []
    ui.click("Extra 11")
    assert ui.top.done == ["extra 11"]


def test_a_symbol_is_known_by_what_the_keyboard_types(ui):
    ui.post(pygame.KEYDOWN, key=pygame.K_1, mod=pygame.KMOD_LSHIFT, unicode="+")
    ui.post(pygame.KEYDOWN, key=pygame.K_KP_PLUS, mod=pygame.KMOD_NUM, unicode="+")
    ui.post(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LMETA, unicode="")
    ui.post(pygame.KEYDOWN, key=pygame.K_r, mod=pygame.KMOD_CAPS, unicode="R")
    assert ui.top.done == ["zoom", "zoom", "undo", "turn"]


@pytest.mark.parametrize(
    ("key", "label"), [("shift+z", "Shift+Z"), ("+ =", "+"), ("alt++", "Alt++"), ("", "")]
)
def test_key_labels(key, label):
    assert key_label(key) == label


def test_columns_fill_their_box():
    assert Box(10, 0, 100, 5).columns(3, 5) == [(10, 0, 30, 5), (45, 0, 30, 5), (80, 0, 30, 5)]
