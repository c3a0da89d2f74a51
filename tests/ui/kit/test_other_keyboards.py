"""Keys, wheels and input methods, with the events that SDL sends for them on other systems."""

import sys

import pygame
import pytest
from pygame import KMOD_LALT, KMOD_LCTRL, KMOD_LMETA, KMOD_LSHIFT, KMOD_MODE, KMOD_RALT

from game.rules.model.questions import AskDeploy
from game.table.zones import Edge
from game.ui.editors.army.screen import ArmyScreen
from game.ui.editors.table.screen import TableEditor
from game.ui.kit.commands import key_label, key_names
from game.ui.kit.text_input import TextInput
from game.ui.table_screen.screen import TableScreen
from tests.ui.editors.armies import ARMY, over_a_menu
from tests.ui.editors.test_table import TABLE
from tests.ui.table_screen.player import Player, new_game, played_until
from tests.ui.table_screen.test_set_up import asked, waiting


def key(letter, mod=0, typed="", scancode=0):
    return pygame.Event(pygame.KEYDOWN, key=ord(letter), mod=mod, unicode=typed, scancode=scancode)


def send(ui, *events):
    for event in events:
        pygame.event.post(event)
    ui.step()


PRESSES = {
    "German, Windows": (key("8", KMOD_RALT, "["), "["),
    "German, Ctrl and Alt": (key("9", KMOD_LCTRL | KMOD_LALT, "]"), "]"),
    "German, X11": (key("8", KMOD_MODE, "["), "["),
    "German, Mac": (key("5", KMOD_LALT, "["), "["),
    "French, Mac": (key("(", KMOD_LALT | KMOD_LSHIFT, "["), "["),
    "French digits": (key("é", KMOD_LSHIFT, "2", pygame.KSCAN_2), "2"),
    "French letters": (key("a", 0, "a", pygame.KSCAN_Q), "a"),
    "Russian letters": (key("ы", 0, "ы", pygame.KSCAN_S), "s"),
    "Russian, Cmd": (key("я", KMOD_LMETA, "", pygame.KSCAN_Z), "ctrl+z"),
    "Russian bracket": (key("ъ", 0, "ъ", pygame.KSCAN_RIGHTBRACKET), "]"),
    "Russian full stop": (key("ю", 0, "ю", pygame.KSCAN_PERIOD), "."),
    "Greek, Shift": (key("ρ", KMOD_LSHIFT, "Ρ", pygame.KSCAN_R), "shift+r"),  # noqa: RUF001
    "American, Alt": (key("8", KMOD_LALT, "8"), "alt+8"),
}


@pytest.mark.parametrize(("event", "name"), PRESSES.values(), ids=PRESSES)
def test_a_key_is_named_by_its_symbol_or_else_its_place(ui, event, name):
    assert key_names(event)[0] == name


def test_a_russian_key_runs_a_command_but_types_in_a_field(ui):
    press = key("к", 0, "к", pygame.KSCAN_R), pygame.Event(pygame.TEXTINPUT, text="к")
    send(ui, *press)
    ui.click("Title")
    send(ui, *press)
    assert (ui.top.done, ui.top.values["title"]) == (["turn"], "к")


def test_backspace_deletes_as_delete_does():
    ui = over_a_menu(lambda window: ArmyScreen(window, ARMY, []))
    ui.press("backspace")
    assert len(ui.screen.state.army.entries) == len(ARMY.entries) - 1


def test_a_mac_has_its_own_names_and_ways_through_text(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert [key_label(name) for name in ("ctrl+shift+z", "alt+up")] == ["Cmd+Shift+Z", "Option+Up"]
    line = TextInput("one two three")
    carets = [
        line.press(name) and line.caret for name in ("alt+left", "ctrl+left", "alt+right", "ctrl+right")
    ]
    assert carets == [8, 0, 4, 13]


def unsaved_table():
    ui = over_a_menu(lambda window: TableEditor(window, TABLE))
    ui.press("1")
    return ui


def test_cmd_q_asks_about_unsaved_work():
    ui = unsaved_table()
    send(ui, key("q", KMOD_LMETA), pygame.Event(pygame.QUIT))
    assert ui.window.running and ui.top.modal and ui.has("Save")


def test_cmd_q_works_in_a_dialog(ui):
    ui.window.show_settings()
    send(ui, key("q", KMOD_LMETA), pygame.Event(pygame.QUIT))
    assert not ui.window.running


def test_cmd_w_leaves_the_game_and_not_the_program():
    ui = over_a_menu(lambda window: TableScreen(window, new_game()))
    send(ui, key("w", KMOD_LMETA), pygame.Event(pygame.QUIT))
    assert ui.window.running and not isinstance(ui.top, TableScreen)


def test_the_close_button_works_after_a_cmd_w_that_had_no_echo(ui):
    send(ui, key("w", KMOD_LMETA))
    ui.step(1)
    ui.quit()
    assert not ui.window.running


def glide(ui, at):
    """SDL adds a trackpad's tenths up in `y`, and pygame passes on only the tenth that completes a step."""
    ui.move(at)
    ui.post(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-0.1, flipped=True)


def test_a_trackpad_scrolls_as_far_as_a_wheel(ui):
    glide(ui, "Row 3")
    assert ui.top.scrolls["list"].offset == 56


@pytest.mark.parametrize(
    "start", [lambda: Player(new_game()), unsaved_table], ids=["the game", "the table editor"]
)
def test_a_trackpad_zooms_as_far_as_a_wheel(start):
    def zoom_after(scroll):
        ui = start()
        ui.wheel(4, (640, 500))
        scroll(ui)
        return getattr(ui.screen, "board", ui.screen).camera.inches(100)

    by_wheel = zoom_after(lambda ui: ui.wheel(-1))
    assert zoom_after(lambda ui: glide(ui, (640, 500))) == by_wheel != zoom_after(lambda ui: None)


def test_an_input_method_shows_its_word_and_keeps_its_keys(ui):
    ui.fill("Title", "A ", then="")
    ui.post(pygame.TEXTEDITING, text="にほん", start=3, length=0)
    assert "A にほん" in ui.text()
    ui.press("backspace", "left", "enter")
    assert ui.top.values["title"] == "A "
    ui.type("日本")
    ui.press("backspace")
    assert ui.top.values["title"] == "A 日"


def test_a_word_that_the_input_method_gives_up_is_gone(ui):
    ui.click("Name")
    for unfinished in ("に", ""):
        ui.post(pygame.TEXTEDITING, text=unfinished, start=0, length=0)
    ui.press("enter")
    assert (ui.top.values["name"], ui.window.input.focus) == ("Reavers", None)


def test_typing_waits_while_another_program_has_the_focus(ui):
    ui.fill("Name", "Half", then="")
    ui.post(pygame.WINDOWFOCUSLOST)
    assert ui.top.values["name"] == "Reavers"
    ui.type(" done")
    ui.press("enter")
    assert ui.top.values["name"] == "Half done"


@pytest.mark.parametrize("leaving", [pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, None])
@pytest.mark.parametrize("from_tray", [True, False])
def test_a_drag_is_given_up_when_the_window_loses_the_focus(from_tray, leaving):
    player = Player(played_until(new_game(), asked(AskDeploy)))
    name, y = waiting(player)[0].name, 44 if player.view.edges[player.game.waiting] is Edge.NORTH else 4
    if not from_tray:
        player.from_tray(name, 20, y)
    before = player.unit(name)
    player.move(name if from_tray else player.on(name))
    player.down()
    for x in (30, 40):
        player.move(player.at(x, y))
    if leaving:
        player.post(leaving)
    player.up()
    player.settle()
    assert (player.unit(name) == before) == bool(leaving)
