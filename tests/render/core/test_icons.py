import pygame
import pytest

from game.render.core import icons, theme


@pytest.mark.parametrize("face", range(7))
def test_a_die_has_as_many_pips_as_its_face(face):
    pips = pygame.mask.from_threshold(icons.die(face, 48), theme.INK, (40, 40, 40, 255))
    assert len(pips.connected_components()) == face


def test_no_two_icons_are_alike():
    assert len({pygame.image.tobytes(icons.icon(name, 16), "RGBA") for name in icons.NAMES}) == len(
        icons.NAMES
    )


def test_a_rounded_box_that_starts_off_the_surface_ends_where_it_should():
    surface = pygame.Surface((40, 40))
    icons.draw_rounded_box(surface, pygame.Rect(-20, -20, 40, 40), theme.WHITE, 4)
    assert pygame.mask.from_threshold(surface, theme.WHITE, (9, 9, 9)).get_bounding_rects() == [
        (0, 0, 20, 20)
    ]
