"""Lettering on the table, and the search for free ground to put it on."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct
from pygame import Rect, Surface

from game.render import marks
from game.render.camera import MARGIN, Lens, Pixel
from game.render.stamps import Batch, moved
from game.render.theme import Colour
from game.table.terrain import Table

_NUDGE = 36
"""How far a note goes to spare a label, in pixels."""
_ROAM = 150
"""How far it goes to spare a model or another note."""
_ADRIFT = 16
"""A note that has gone further than this from what it tells of gets a leader line."""


class Leader(Struct, frozen=True):
    """A thin line from a label to what it tells of."""

    start: Pixel
    end: Pixel
    colour: Colour


class Label(Struct, frozen=True):
    image: Surface
    rect: Rect
    leader: Leader | None = None

    def sheet(self, lens: Lens) -> Batch:
        if self.leader is None:
            return Batch([(self.image, self.rect)])
        (x, y), end = self.leader.start, self.leader.end
        line = marks.leader((end[0] - x, end[1] - y), self.leader.colour, lens.px(1))
        dot = marks.dot(self.leader.colour, 1.6 * lens.ui)
        return Batch([moved(line, (x, y)), moved(dot, end), (self.image, self.rect)])


class Note(Struct, frozen=True):
    """An overlay's words, and the spots where they belong, best first.

    With a `colour` for its leader line, it goes to the nearest free ground. Without, it would mislead
    anywhere else, and is left out if no spot is free.
    """

    image: Surface
    spots: Sequence[Rect]
    colour: Colour | None = None


def writable(table: Table, lens: Lens) -> Rect:
    """The table, and the margin on the two sides that have no ruler."""
    rect = lens.rect(table.area)
    return Rect(rect.topleft, (rect.width + lens.px(MARGIN), rect.height + lens.px(MARGIN)))


def nearest_in(rect: Rect, point: Pixel) -> Pixel:
    """Where a line to a point leaves a lozenge: on its spine, so that it meets the round ends too."""
    end = min(rect.size) // 2
    return (
        min(max(point[0], rect.left + end), rect.right - end),
        min(max(point[1], rect.top + end), rect.bottom - end),
    )


def _within(area: Rect, rects: list[Rect]) -> list[Rect]:
    return [rects[place] for place in area.collidelistall(rects)]


def settle(note: Note, taken: list[Rect], labels: list[Rect], page: Rect, lens: Lens) -> Label | None:
    """A note's place. It keeps off what is `taken`, and off `labels` too if that is no great way to go."""
    if note.colour is None:
        free = (s for s in note.spots if page.contains(s) and s.collidelist(taken) < 0)
        return next((Label(note.image, spot) for spot in free if spot.collidelist(labels) < 0), None)
    wish, nudge, roam = note.spots[0].clamp(page), lens.px(_NUDGE), lens.px(_ROAM)
    near = wish.inflate(2 * nudge, 2 * nudge)
    spot = (
        _first_free(wish, _steps(nudge, lens.px(6)), _within(near, taken) + _within(near, labels), page)
        or _first_free(
            wish, _steps(roam, lens.px(10)), _within(wish.inflate(2 * roam, 2 * roam), taken), page
        )
        or wish
    )
    if spot.inflate((2 * lens.px(_ADRIFT),) * 2).collidepoint(wish.center):
        return Label(note.image, spot)
    return Label(note.image, spot, Leader(nearest_in(spot, wish.center), wish.center, note.colour))


def _first_free(wish: Rect, steps: Iterable[Pixel], taken: list[Rect], page: Rect) -> Rect | None:
    for spot in map(wish.move, steps):
        if spot.collidelist(taken) < 0 and page.contains(spot):
            return spot
    return None


@lru_cache(maxsize=8)
def _steps(reach: int, pitch: int) -> list[Pixel]:
    """Nearest first. Words are wide, so steps across are twice as long as steps up and down."""
    count = reach // pitch
    grid = [(2 * x * pitch, y * pitch) for x in range(-count, count + 1) for y in range(-count, count + 1)]
    return sorted((step for step in grid if math.hypot(*step) <= reach), key=lambda step: math.hypot(*step))
