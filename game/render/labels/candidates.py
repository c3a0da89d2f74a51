"""Where a unit's label might go, best first. Few units move between two Views, so these are kept."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import product, repeat

from pygame import Rect

from game.render.core import theme
from game.render.core.camera import Pixel
from game.render.labels.placement import LeaderLine, leader_line_start
from game.render.units.drawn_unit import DrawnUnit

# In pixels
_GAP = 4
_CLEAR = 11
"""A label beside its unit is plainly that unit's if no other is as near as this."""
_AFIELD = (12, _GAP, 26, 46, 68, 92, 120, 150, 185)
"""How far from its unit a label with a leader line is tried. The first leaves room to see the line."""
_NEAR_RINGS = 3


class LabelCandidates:
    """LabelCandidates lists the spots for one unit's label of one size.

    Its rectangles are shared: change none.
    """

    def __init__(self, troop: DrawnUnit, size: Pixel, page: Rect) -> None:
        self._troop, self._size, self._page = troop, size, page
        self._rings: dict[int, list[Rect]] = {}
        self._leaders: dict[Pixel, tuple[LeaderLine, Rect]] = {}

    @cached_property
    def beside(self) -> list[tuple[Rect, Rect]]:
        """Returns the spots next to the unit's models, each with the ground round it that others keep off."""
        troop, clear = self._troop, 2 * self._troop.lens.px(_CLEAR)
        spots = [
            spot.clamp(self._page)
            for spot in rects_around(self._size, troop.bodies.bounds, troop.lens.px(_GAP))
        ]
        if troop.came_from_above:
            spots[:2] = spots[1], spots[0]
        ours = troop.obstacles
        return [(spot, halo) for spot in spots if (halo := spot.inflate(clear, clear)).collidelist(ours) >= 0]

    def rings(self, near_only: bool = False) -> Iterator[list[Rect]]:
        """Yields rings of spots all round the unit, each further off than the last."""
        for gap in _AFIELD[:_NEAR_RINGS] if near_only else _AFIELD:
            if gap not in self._rings:
                corners = _ring(self._size, self._troop.bodies.bounds, self._troop.lens.px(gap))
                self._rings[gap] = [Rect(corner, self._size).clamp(self._page) for corner in corners]
            yield self._rings[gap]

    def leader(self, spot: Rect) -> tuple[LeaderLine, Rect]:
        """Returns a line from a spot to just inside the nearest model's base, and the rectangle it spans."""
        if spot.topleft not in self._leaders:
            troop = self._troop
            gaps = list(map(math.dist, troop.centres, repeat(spot.center)))
            nearest = gaps.index(min(gaps))
            x, y = troop.centres[nearest]
            start = leader_line_start(spot, (x, y))
            inside = 0.4 * troop.unit.footprints[nearest].base.across * troop.lens.scale
            share = inside / max(inside, math.dist(start, (x, y)))
            end = round(x + (start[0] - x) * share), round(y + (start[1] - y) * share)
            leader = LeaderLine(start, end, theme.lighter(troop.livery.colour, 0.6))
            self._leaders[spot.topleft] = leader, Rect(start, (1, 1)).union(end, (1, 1))
        return self._leaders[spot.topleft]


@lru_cache(maxsize=2048)
def label_candidates(troop: DrawnUnit, size: Pixel, page: tuple[int, int, int, int]) -> LabelCandidates:
    """Returns the cached spots for a unit's label of this size, which must stay within `page`."""
    return LabelCandidates(troop, size, Rect(page))


def rects_around(size: Pixel, rect: Rect, gap: int) -> list[Rect]:
    """Returns rectangles of one size above `rect`, below it, beside it, and then flush with its corners."""
    flush = product((rect.left, rect.right - size[0]), (rect.top - gap - size[1], rect.bottom + gap))
    return [Rect(corner, size) for corner in (*_square_to(size, rect, gap), *flush)]


def _square_to(size: Pixel, rect: Rect, gap: int) -> tuple[Pixel, ...]:
    width, height = size
    x, y = rect.centerx - width // 2, rect.centery - height // 2
    return (
        (x, rect.top - gap - height),
        (x, rect.bottom + gap),
        (rect.right + gap, y),
        (rect.left - gap - width, y),
    )


def _ring(size: Pixel, rect: Rect, gap: int) -> tuple[Pixel, ...]:
    """Square to a rectangle first, and on the slant last."""
    (width, height), x, slant = size, rect.centerx, gap * 2 // 3
    rows = rect.top - gap - height, rect.bottom + gap
    columns = rect.right + slant, rect.left - slant - width
    return (
        *_square_to(size, rect, gap),
        *product((x - height, x + height - width), rows),
        *product(columns, (rect.top - slant - height, rect.bottom + slant)),
        *product((x + gap // 3, x - gap // 3 - width), rows if gap > 2 * height else ()),
    )
