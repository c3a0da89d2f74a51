"""The models that are being dragged, as one picture that follows the pointer."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import SRCALPHA, Surface

from game.render.core.camera import Lens
from game.render.core.line_art import Paint
from game.render.core.stamps import ShiftedSheet, StampBatch, StampSheet, blit_stamps
from game.render.units import sprites
from game.render.units.appearance import ModelLook
from game.table.shapes import Footprint

_Placed = tuple[ModelLook, int, int, float]
"""A model's look, its pixels east and north of the first model, and its facing."""
_MOST_PIXELS = 300_000


def held_block(
    standing: Sequence[tuple[ModelLook, Footprint]], lens: Lens, line: Paint, fill: Paint
) -> StampSheet:
    """Returns some models, each with a ring. They are drawn again only if their formation changes."""
    scale, (x, y) = lens.scale, standing[0][1].point
    shape = [(look, round((at.x - x) * scale), round((at.y - y) * scale), at.facing) for look, at in standing]
    return ShiftedSheet(_block(tuple(shape), lens, line, fill), lens.at((x, y)))


@lru_cache(maxsize=4)
def _block(shape: tuple[_Placed, ...], lens: Lens, line: Paint, fill: Paint) -> StampSheet:
    scale = lens.scale
    standing = [(look, Footprint(look.base, x / scale, y / scale, facing)) for look, x, y, facing in shape]
    models = sprites.model_sprites(standing, lens)
    rings = sprites.base_rings([base for _, base in standing], lens, line, fill, 0, 1.5)
    block = StampBatch([], [models, rings])
    bounds = block.bounds
    if bounds.width * bounds.height > _MOST_PIXELS:
        return block
    image = Surface(bounds.size, SRCALPHA)
    blit_stamps(image, block.within(bounds), (-bounds.x, -bounds.y))
    return StampBatch([(image, bounds)])
