"""The pixels that terrain covers, for labels to keep off."""

import math
from functools import lru_cache

from pygame import Rect

from game.render.core.camera import Lens
from game.render.table.ground import area_round_points
from game.table.polygons import Outline, clipped, convex_parts

_BAND = 0.5
"""An outline is cut into bands so many inches deep."""


@lru_cache(maxsize=512)
def rects_covering(outline: Outline, lens: Lens) -> tuple[Rect, ...]:
    """Returns rectangles that cover an outline closely. One box round a river would cover half the table."""
    rects = []
    for part in convex_parts(outline):
        box = area_round_points(part)
        for band in range(math.floor(box.south / _BAND), math.ceil(box.north / _BAND)):
            if points := clipped(clipped(part, (0, 1), band * _BAND), (0, -1), -(band + 1) * _BAND):
                rects.append(lens.rect(area_round_points(points)).inflate(2, 2))
    return tuple(rects)
