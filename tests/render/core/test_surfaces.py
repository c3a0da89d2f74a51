import random

import pygame
import pytest
from pygame import Rect, Surface

from game.render.core.surfaces import fill, opaque_surface, stretch_repeating_rows


@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
@pytest.mark.parametrize(
    "rect", [Rect(3, 4, 50, 30), Rect(-9, -5, 40, 20), Rect(20, 0, 2, 99), Rect(70, 0, 9, 9)]
)
def test_a_quick_fill_is_a_plain_one(flags, rect):
    quick, plain = Surface((60, 40), flags, 32), Surface((60, 40), flags, 32)
    for surface in (quick, plain):
        surface.fill((200, 10, 90, 120))
        surface.set_clip(1, 2, 45, 30)
    fill(quick, (30, 140, 90), rect)
    pygame.draw.rect(plain, (30, 140, 90), rect)
    assert pygame.image.tobytes(quick, "RGBA") == pygame.image.tobytes(plain, "RGBA")


@pytest.mark.parametrize("rect", [Rect(0, 0, 61, 40), Rect(7, 3, 30, 37), Rect(60, 35, 1, 5)])
@pytest.mark.parametrize("times", [2, 5])
def test_a_coarse_stretch_shows_each_row_of_a_squat_one_several_times(rect, times):
    noise, surface = opaque_surface((40, 30)), Surface((61, 40), depth=32)
    noise.blit(pygame.image.frombytes(random.Random(1).randbytes(40 * 30 * 3), (40, 30), "RGB"))
    source, wanted = noise.subsurface(5, 9, 35, 21), surface.copy()
    squat = pygame.transform.scale(source, (rect.width, rect.height // times))
    for row in range(rect.height):
        wanted.blit(squat, (rect.x, rect.y + row), (0, min(row // times, squat.height - 1), rect.width, 1))
    stretch_repeating_rows(source, surface, rect, times)
    assert pygame.image.tobytes(surface, "RGB") == pygame.image.tobytes(wanted, "RGB")
    assert not (surface.get_locked() or noise.get_abs_parent().get_locked())
