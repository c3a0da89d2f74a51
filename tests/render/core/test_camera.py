import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect

from game.render.core.camera import CLOSEST, Camera, Lens
from game.render.table.rulers import ruler_steps
from game.table.terrain import Table

TABLE = Table("Open")
VIEWPORT = Rect(100, 50, 1200, 800)


def test_the_table_fills_a_viewport_of_its_own_shape_with_north_at_the_top():
    camera = Camera.fit(Rect(10, 20, 720, 480), TABLE, rulers=False)
    assert camera.to_screen((0, 0)) == (10, 500)
    assert camera.to_screen((72, 48)) == (730, 20)
    assert camera.to_table((110, 400)) == (10, 10)


@given(st.floats(6, 240), st.floats(6, 240), st.sampled_from((1, 1.5, 2)))
def test_any_table_fits_with_room_for_its_rulers(width, depth, ui):
    table = Camera.fit(VIEWPORT, Table("Any", width, depth), ui).table_rect
    assert VIEWPORT.contains(table)
    assert table.left - VIEWPORT.left >= 44 * ui
    assert table.top - VIEWPORT.top >= 30 * ui
    assert max(table.width / VIEWPORT.width, table.height / VIEWPORT.height) > 0.8


@given(st.floats(10, 62), st.floats(10, 38), st.floats(1.1, 6))
def test_zooming_keeps_the_ground_under_the_pointer(x, y, factor):
    camera = Camera.fit(VIEWPORT, TABLE)
    pointer = camera.to_screen((x, y))
    closer = camera.zoomed(factor, pointer)
    assert closer.zoom == pytest.approx(factor)
    assert closer.to_screen((x, y)) == pytest.approx(pointer, abs=0.51)


def test_zoom_stops_at_both_ends():
    camera = Camera.fit(VIEWPORT, TABLE)
    assert camera.zoomed(1e6).scale == CLOSEST
    assert camera.zoomed(4, (200, 200)).panned(70, -30).zoomed(1e-6) == camera


@pytest.mark.parametrize("way", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
def test_the_table_cannot_be_panned_out_of_sight(way):
    camera = Camera.fit(VIEWPORT, TABLE).zoomed(3).panned(way[0] * 1e6, way[1] * 1e6)
    seen = camera.table_rect.clip(VIEWPORT)
    assert seen.width > 500
    assert seen.height > 350


def test_a_resize_keeps_the_zoom_and_the_place():
    camera = Camera.fit(VIEWPORT, TABLE, rulers=False).zoomed(3).centred_on((20, 30))
    larger = camera.resized(Rect(0, 0, 1800, 1000), TABLE)
    assert larger.zoom == pytest.approx(3)
    assert larger.to_table((900, 500)) == pytest.approx((20, 30), abs=0.05)
    assert camera.resized(VIEWPORT, TABLE) is camera


@given(st.floats(1, 280), st.sampled_from((1, 2)))
def test_ruler_numbers_and_ticks_never_crowd(scale, ui):
    numbered, ticked = ruler_steps(Lens(scale, ui))
    assert numbered * scale >= 55.9 * ui
    assert ticked * scale >= 6.9 * ui
    assert numbered % ticked == 0
