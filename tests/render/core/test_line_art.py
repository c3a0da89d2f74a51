import math
import random

import pygame
import pytest
from pygame import Rect, Surface

from game.render.core.line_art import Drawing
from game.render.core.rects import tiles_in
from game.render.core.stamps import blit_stamps


@pytest.mark.parametrize("seed", range(3))
def test_tiles_without_their_margins_make_up_the_whole_drawing(seed):
    dice, art = random.Random(seed), Drawing()
    reaches = [(dice.uniform(2, 12), n * math.tau / 90) for n in range(90)]
    star = [(reach * math.cos(turn), reach * math.sin(turn)) for reach, turn in reaches]
    art.polygon((200, 40, 40, 160), star)
    art.coat(star)
    art.disc((20, 200, 90), (3, 2), 6)
    art.coat()
    art.line((9, 9, 250), [(-14, -13), (14, -11)], 0.3)
    bounds = art.bounds(16)
    whole, tiled = Surface(bounds.size, depth=32), Surface(bounds.size, depth=32)
    tiles = [art.inked_part(16, Rect(corner, (128, 128))) for corner in tiles_in(bounds, 128)]
    blit_stamps(whole, [art.part(16, bounds)], (-bounds.x, -bounds.y))
    blit_stamps(tiled, filter(None, tiles), (-bounds.x, -bounds.y))
    alike = pygame.mask.from_threshold(whole, "black", (9, 9, 9), tiled).count()
    # pygame rounds a slanting edge another way to the left of a surface than on it.
    assert alike > 0.99 * bounds.w * bounds.h
    assert sum(rect.w * rect.h for _, rect in filter(None, tiles)) < 0.9 * bounds.w * bounds.h
