import pygame
import pytest
from pygame import Rect, Surface

from game.render.core.surfaces import fill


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
