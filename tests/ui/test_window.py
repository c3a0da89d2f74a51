import random

import pygame
import pytest

from game.ui.kit import dialogs
from game.ui.kit.screen import Screen
from game.ui.kit.window import scale_for
from tests.ui.driver import Driver
from tests.ui.kit.sample_screen import SampleScreen


def test_an_idle_window_draws_nothing():
    ui = Driver(SampleScreen)
    ui.tooltip("Roll")
    paintings = ui.top.paintings
    assert [ui.step(1) for _ in range(5)] == [[]] * 5
    assert ui.top.paintings == paintings


def test_a_drag_on_the_ground_costs_only_what_moved():
    ui = Driver(SampleScreen)
    ui.move((915, 315))
    ui.down()
    ui.step()
    paintings = ui.top.paintings
    assert ui.move((925, 315)) == [(900, 300, 30, 30), (910, 300, 30, 30)]
    ui.move("Roll")
    assert ui.top.paintings == paintings
    ui.up()
    assert ui.top.events[-1] == pygame.MOUSEBUTTONUP
    assert ui.top.done == []


def test_a_click_on_a_floating_panel_does_not_reach_the_ground():
    ui = Driver(SampleScreen)
    ui.click("Floating")
    assert ui.top.done == ["floating"]
    assert pygame.MOUSEBUTTONDOWN not in ui.top.events


@pytest.mark.parametrize("size", [(1280, 720), (1700, 1000)])
def test_the_changed_rectangles_add_up_to_a_full_redraw(size):
    ui, chance = Driver(SampleScreen, size), random.Random(4)
    monitor = ui.window.surface.copy()
    step = ui.window.step

    def show(seconds):
        for rect in step(seconds):
            monitor.blit(ui.window.surface, rect, rect)

    ui.window.step = show

    def anywhere():
        return chance.randrange(size[0]), chance.randrange(size[1] * 2 // 3)

    for _ in range(12):
        ui.window.toast(f"Toast {chance.random()}")
        ui.drag((900, 300), (1100, 90), (size[0] // 2, size[1] - 100), anywhere())
        ui.click(anywhere())
        ui.wheel(-1, anywhere())
        ui.screen.float.box.x -= 30
        ui.move(anywhere())
        ui.step(chance.choice([0.1, 2]))
        seen = pygame.image.tobytes(monitor, "RGB")
        ui.window.redraw()
        ui.step(0)
        assert seen == ui.pixels()


@pytest.mark.parametrize(
    ("size", "wanted", "scale"),
    [
        ((1280, 720), None, 1),
        ((1920, 1080), None, 1.25),
        ((3840, 2160), None, 2.5),
        ((1920, 1080), 1, 1),
        ((1920, 1080), 3, 1.5),
        ((640, 720), None, 0.5),
    ],
)
def test_the_scale_always_leaves_room_for_the_layout(size, wanted, scale):
    assert scale_for(size, wanted) == scale


@pytest.mark.parametrize("size", [(3840, 2160), (1301, 977), (640, 360)])
def test_clicks_land_after_a_resize(size):
    ui = Driver(SampleScreen)
    ui.resize(*size)
    ui.click("Roll")
    assert ui.window.surface.size == size
    assert ui.top.done == ["roll"]


class Unsaved(Screen):
    rescued = False

    def leaving(self, proceed):
        dialogs.confirm(self.window, "Leave?", "", "Discard", proceed)

    def rescue(self):
        self.rescued = True

    def dropped(self, paths):
        self.got = [path.name for path in paths]


def test_closing_asks_a_screen_with_unsaved_work():
    ui = Driver(SampleScreen)
    ui.window.push(Unsaved(ui.window))
    ui.quit()
    ui.click("Cancel")
    assert ui.window.running
    ui.quit()
    ui.click("Discard")
    assert not ui.window.running


def test_closing_twice_saves_and_closes():
    ui = Driver(Unsaved)
    screen = ui.top
    ui.quit()
    ui.quit()
    assert screen.rescued
    assert not ui.window.running


def test_files_dropped_on_a_dialog_wait_for_it_to_close():
    ui = Driver(Unsaved)
    dialogs.show_message(ui.window, "Wait")
    ui.drop("a.ros", "b.ros")
    assert not hasattr(ui.screen, "got")
    ui.click("OK")
    assert ui.screen.got == ["a.ros", "b.ros"]


def test_help_lists_the_keys_of_the_screen_that_asked():
    ui = Driver(SampleScreen)
    ui.press("f1")
    said = ui.text().splitlines()
    for words in ("UNITS", "Turn", "R", "Roll", "Space", "Zoom in", "+", "Quit"):
        assert words in said


def test_settings_take_effect_and_last():
    ui = Driver(SampleScreen, (1920, 1080))
    ui.press("ctrl+,")
    for label in ("150%", "Fast", "Show odds on the table", "We roll real dice", "Done"):
        ui.click(label)
    window = Driver(SampleScreen, (1920, 1080)).window
    assert ui.window.scale == window.scale == 1.5
    assert (window.settings.animation_speed, window.settings.odds, window.settings.real_dice) == (
        2,
        False,
        True,
    )


def test_settings_that_cannot_be_stored_still_take_effect(home):
    home.write_text("a file where the folder should be")
    ui = Driver(SampleScreen)
    ui.window.change_settings(odds=False)
    assert not ui.window.settings.odds
    assert "cannot be written" in ui.text()
