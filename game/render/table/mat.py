"""The mat under everything: mottled ground in a palette's colours, or a photograph made square."""

import math
import random
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from game.pictures import Picture
from game.render.core import theme
from game.render.table.palettes import Palette
from game.table.mats import Corners, Photograph
from game.table.zones import Area

if TYPE_CHECKING:
    from PIL.Image import Image

_SAMPLES_TO_THE_INCH = 5
_MOST_SAMPLES = 1_500_000
_BRIGHTEST = 205
"""A photograph's white is dimmed to this, so that models and white lines stand out from it."""


def mat_part(
    palette: Palette, photograph: Photograph | None, table: Area, whole: Rect, part: Rect
) -> Surface:
    """Returns one part of the mat of a table that covers the pixels of `whole`."""
    from PIL import Image

    source = _photographed(photograph) if photograph else _mottled(palette, table)
    part, across, down = part.move(-whole.x, -whole.y), source.width / whole.w, source.height / whole.h
    right, bottom = min(source.width, part.right * across), min(source.height, part.bottom * down)
    cut = source.resize(part.size, Image.Resampling.BILINEAR, (part.x * across, part.y * down, right, bottom))
    if photograph:
        return pygame.image.frombytes(cut.tobytes(), part.size, "RGB")
    grained = Image.blend(cut, _grain(part.size), palette.grain)
    surface = pygame.image.frombytes(grained.tobytes(), part.size, "P")
    surface.set_palette(_shades(palette))
    return surface


@cache
def _shades(palette: Palette) -> list[theme.Colour]:
    return [theme.mix(*palette.ground, level / 255) for level in range(256)]


@lru_cache(maxsize=8)
def _mottled(palette: Palette, table: Area) -> "Image":
    """Returns the whole mat's patches, as levels of grey."""
    from PIL import Image

    dice, fine = random.Random(64), _SAMPLES_TO_THE_INCH
    if any(mottle.has_hard_edges for mottle in palette.mottles):
        fine = min(3 * fine, int(math.sqrt(_MOST_SAMPLES / (table.width * table.depth))))
    size = math.ceil(table.width * fine), math.ceil(table.depth * fine)
    mat = Image.new("L", size, 128)
    for mottle in palette.mottles:
        across, down = table.width / mottle.across, table.depth / mottle.down
        count = int(across) + 2, int(down) + 2
        noise = Image.frombytes("L", count, dice.randbytes(count[0] * count[1]))
        blur = Image.Resampling.NEAREST if mottle.has_hard_edges else Image.Resampling.BICUBIC
        mat = Image.blend(mat, noise.resize(size, blur, (0, 0, across, down)), mottle.share)
    return mat


@lru_cache(maxsize=16)
def _grain(size: tuple[int, int]) -> "Image":
    from PIL import Image

    return Image.frombytes("L", size, random.Random(4).randbytes(size[0] * size[1]))


@lru_cache(maxsize=2)
def opaque_image(picture: Picture) -> "Image":
    """Returns a picture as an RGB image, which is grey wherever the picture is transparent."""
    from PIL import Image

    image = picture.image()
    return Image.alpha_composite(Image.new("RGBA", image.size, (96, 96, 96)), image).convert("RGB")


@lru_cache(maxsize=4)
def _photographed(photograph: Photograph) -> "Image":
    """Returns the table in a photograph, with as many pixels as the photograph has for it."""
    image = opaque_image(photograph.picture)
    a, b, c, d = ((x * image.width, y * image.height) for x, y in photograph.corners)
    width, depth = max(math.dist(a, b), math.dist(d, c)), max(math.dist(a, d), math.dist(b, c))
    square = straightened(image, photograph.corners, (math.ceil(width), math.ceil(depth)))
    return square.point([level * _BRIGHTEST // 255 for level in range(256)] * 3)


def straightened(image: "Image", corners: Corners, size: tuple[int, int]) -> "Image":
    """Returns what lies between four corners of an image as a rectangle, with the perspective undone."""
    from PIL import Image

    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = ((x * image.width, y * image.height) for x, y in corners)
    # The projection that takes the unit square to the corners divides by g·across + h·down + 1.
    skew_x, skew_y = x0 - x1 + x2 - x3, y0 - y1 + y2 - y3
    bend = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2)
    g = (skew_x * (y3 - y2) - skew_y * (x3 - x2)) / bend
    h = (skew_y * (x1 - x2) - skew_x * (y1 - y2)) / bend
    width, height = size
    terms = (
        *((x1 * (1 + g) - x0) / width, (x3 * (1 + h) - x0) / height, x0),
        *((y1 * (1 + g) - y0) / width, (y3 * (1 + h) - y0) / height, y0),
        *(g / width, h / height),
    )
    return image.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR)
