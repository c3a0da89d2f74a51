"""Screens that are denser than their coordinates, or whose text is enlarged, and the room on a desktop."""

from types import SimpleNamespace

import pygame
import pytest

from game.ui.kit import desktop, display
from game.ui.launch import first_size
from tests.ui.driver import Driver
from tests.ui.kit.sample_screen import SampleScreen


class RetinaWindow(pygame.Window):
    """A window that has two pixels to each unit of its size, if it asks for them."""

    def __init__(self, title, size, allow_high_dpi=False, **flags):
        self.density, self.flips = 1 + allow_high_dpi, 0
        super().__init__(title, (size[0] * self.density, size[1] * self.density), **flags)

    @property
    def size(self):
        return tuple(side // self.density for side in self.get_surface().size)

    def flip(self):
        self.flips += 1
        super().flip()


@pytest.fixture
def retina(monkeypatch):
    monkeypatch.setattr(pygame, "Window", RetinaWindow)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "cocoa")
    ui = Driver(SampleScreen)
    yield ui
    ui.window.display._window.destroy()


def test_retina_has_the_same_layout_in_twice_the_pixels(retina):
    window = retina.window
    assert (window.surface.size, window.display.size) == ((2560, 1440), (1280, 720))
    assert (window.scale, window.box.size, window.display._window.flips) == (2, (1280, 720), 1)


def test_the_pointer_lands_where_it_is_seen_on_retina(retina):
    retina.click(retina.find("Extra 1").box.center)
    assert retina.top.done == ["extra 1"]
    retina.drag((700, 400), (800, 500))
    assert retina.top.dot.center == (1600, 1000)


def test_a_chosen_scale_is_the_same_size_on_retina(retina):
    retina.window.change_settings(ui_scale=0.75)
    retina.window.show_settings()
    retina.step()
    assert (retina.window.scale, "Now 75%" in retina.text()) == (1.5, True)


def test_an_input_method_is_told_where_the_field_is(retina, monkeypatch):
    told = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", told.append)
    retina.click(retina.find("Name").box.center)
    assert told == [retina.find("Name").box]


def test_a_dense_display_can_be_moved_and_resized():
    pygame.display.init()
    shown = display.DenseDisplay((300, 200), pygame.Surface((8, 8)))
    shown.resize((400, 250))
    shown.move_to((10, 20))
    assert (shown.surface.size, shown.density, shown._window.position) == ((400, 250), 1, (10, 20))
    shown._window.destroy()


@pytest.fixture
def on_desktop(monkeypatch):
    """Stands in for SDL's account of a desktop: its size, its taskbar's height and each monitor's DPI."""

    def pretend(driver, size, taskbar, *dpis):
        def usable_bounds(monitor, bounds):
            bounds[:] = 0, 0, size[0], size[1] - taskbar

        def dpi(monitor, diagonal, across, down):
            across._obj.value = dpis[monitor]

        library = SimpleNamespace(SDL_GetDisplayUsableBounds=usable_bounds, SDL_GetDisplayDPI=dpi)
        monkeypatch.setattr(desktop, "sdl", lambda: library)
        monkeypatch.setattr(pygame.display, "get_driver", lambda: driver)
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [size])

    return pretend


def test_the_sdl_that_pygame_started_is_the_one_that_is_asked():
    pygame.display.init()
    assert desktop._usable_bounds().size == pygame.display.get_desktop_sizes()[0]


def test_the_window_clears_the_taskbar_of_a_small_laptop(on_desktop):
    on_desktop("windows", (1366, 768), 40, 96)
    assert desktop.room() == (0, 32, 1366, 696)
    ui = Driver(SampleScreen, first_size(desktop.room().size))
    assert ui.window.px(ui.window.box).bottom == 696


def test_a_bare_x_server_is_all_room(on_desktop):
    on_desktop("x11", (1280, 720), 0, 200)
    assert (desktop.room(), desktop.text_scale()) == ((0, 0, 1280, 720), 1)


def test_text_follows_the_scaling_of_the_monitor_that_it_is_on(on_desktop):
    on_desktop("windows", (2560, 1440), 72, 144, 96)
    ui = Driver(SampleScreen, (1920, 1080))
    assert ui.window.scale == 1.5
    ui.post(pygame.WINDOWDISPLAYCHANGED, display_index=1)
    assert ui.window.scale == 1.25
