"""A player's own picture of a model, cut to fill its base."""

from functools import lru_cache
from typing import TYPE_CHECKING

from game.pictures import Picture
from game.render.core.line_art import Drawing
from game.table.polygons import turned
from game.table.shapes import Base, Footprint

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_PIXELS = 768
"""A picture is drawn from a copy that has at most this many pixels a side."""


def paint_picture(art: Drawing, picture: Picture, base: Base, facing: float, scale: float) -> None:
    """Paints the middle of a picture over the whole of a base, with its top towards `facing`."""
    corners = Footprint(Base(base.length, base.across), 0, 0, facing).corners
    outline = [turned((base.length / 2, 0), turn) for turn in range(0, 360, 5)] if base.is_round else corners
    density = min(2 * scale, _MOST_PIXELS / max(base.length, base.across))
    size = max(1, round(base.across * density)), max(1, round(base.length * density))
    top_left, top_right, bottom_left = (
        turned((ahead * base.length / 2, left * base.across / 2), facing)
        for ahead, left in ((1, 1), (1, -1), (-1, 1))
    )
    art.image(_fitted(picture, size), (top_left, top_right, bottom_left), outline)


@lru_cache(maxsize=64)
def _fitted(picture: Picture, size: tuple[int, int]) -> "Image":
    from PIL import ImageOps

    return ImageOps.fit(_shrunk(picture), size).convert("RGBa")


@lru_cache(maxsize=48)
def _shrunk(picture: Picture) -> "Image":
    image = picture.image()
    image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
    return image
