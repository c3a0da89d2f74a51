"""Labels and notes, and the search for free ground to put a note on."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from pygame import Rect, Surface

from game.render.core import markings, theme
from game.render.core.camera import MARGIN, Lens, Pixel
from game.render.core.stamps import Stamp, StampBatch, move_stamp
from game.render.core.theme import Colour
from game.table.polygons import Point
from game.table.terrain import Table
from game.table.zones import Area

_NUDGE = 36
"""How far a note goes to spare a label, in pixels."""
_ROAM = 150
"""How far it goes to spare a model or another note."""
_ADRIFT = 16
"""A note that has gone further than this from what it tells of gets a leader line."""


class LeaderLine(Struct, frozen=True):
    """A LeaderLine is a thin line from a label to what it tells of."""

    start: Pixel
    end: Pixel
    colour: Colour


class Label(Struct, frozen=True):
    """A Label is a picture of some words that has been given a place."""

    image: Surface
    rect: Rect
    leader: LeaderLine | None = None

    def sheet(self, lens: Lens) -> StampBatch:
        """Returns the label and its leader line as one sheet."""
        return StampBatch([*self.line(lens), (self.image, self.rect)])

    def line(self, lens: Lens) -> list[Stamp]:
        """Returns the stamps of the label's leader line, if it has one."""
        if self.leader is None:
            return []
        (x, y), end = self.leader.start, self.leader.end
        line = markings.leader_line((end[0] - x, end[1] - y), self.leader.colour, lens.px(1))
        dot = markings.dot(self.leader.colour, 1.6 * lens.ui)
        return [move_stamp(line, (x, y)), move_stamp(dot, end)]


class OverlayNote(Struct, frozen=True):
    """An OverlayNote holds an overlay's words and the spots where they belong, best first.

    If it is `about` a point, it goes to the nearest free ground, with a line back if need be. If not, it
    would mislead anywhere else, and is left out when no spot is free.
    """

    image: Surface
    spots: Sequence[Rect]
    about: Pixel | None = None
    colour: Colour = theme.TEXT


class GroundLabel(Struct, frozen=True):
    """A GroundLabel holds words about some ground. They go `beside` its area, or else inside it."""

    words: str
    colour: Colour
    area: Area
    near: Point
    """Of the free spots, the one nearest to this is taken."""
    beside: bool = False


def label_bounds(table: Table, lens: Lens) -> Rect:
    """Returns where labels may go: the table, and the margin on the two sides that have no ruler."""
    rect = lens.rect(table.area)
    return Rect(rect.topleft, (rect.width + lens.px(MARGIN), rect.height + lens.px(MARGIN)))


def leader_line_start(rect: Rect, point: Pixel) -> Pixel:
    """Returns where a line to a point leaves a lozenge: on its spine, so that it meets the round ends too."""
    end = min(rect.size) // 2
    return (
        min(max(point[0], rect.left + end), rect.right - end),
        min(max(point[1], rect.top + end), rect.bottom - end),
    )


def _within(area: Rect, rects: list[Rect]) -> list[Rect]:
    return [rects[place] for place in area.collidelistall(rects)]


def note_ground(note: OverlayNote, page: Rect, lens: Lens) -> Rect:
    """Returns a rectangle that holds every place where a note may be put."""
    if note.about is None:
        return page
    return note.spots[0].clamp(page).inflate((2 * lens.px(_ROAM),) * 2)


def place_note(
    note: OverlayNote,
    taken: list[Rect],
    labels: list[Rect],
    page: Rect,
    lens: Lens,
    models: Sequence[Rect] = (),
) -> Label | None:
    """Returns a note as a placed Label, or None if it has to be left out.

    It keeps off what is `taken` before `models`, and off `labels` too if that is no great way to go.
    """
    words, taken = taken, [*taken, *models]
    if (about := note.about) is None:
        free = (s for s in note.spots if page.contains(s) and s.collidelist(taken) < 0)
        return next((Label(note.image, spot) for spot in free if spot.collidelist(labels) < 0), None)
    wish, nudge, roam = note.spots[0].clamp(page), lens.px(_NUDGE), lens.px(_ROAM)
    near = wish.inflate(2 * nudge, 2 * nudge)
    labels = _within(near, labels)
    for spot in _free(wish, _steps(nudge, lens.px(6)), _within(near, taken) + labels, page):
        # Beyond a label, it would seem to tell of that label's unit.
        between = (label for label in labels if label.clipline(leader_line_start(spot, about), about))
        if spot == wish or all(label.collidepoint(about) for label in between):
            break
    else:
        far, steps = wish.inflate(2 * roam, 2 * roam), _steps(roam, lens.px(10))
        spots = (spot for rects in (taken, words) for spot in _free(wish, steps, _within(far, rects), page))
        spot = next(spots, wish)
    if spot == wish or spot.inflate((2 * lens.px(_ADRIFT),) * 2).collidepoint(about):
        return Label(note.image, spot)
    return Label(note.image, spot, LeaderLine(leader_line_start(spot, about), about, note.colour))


def _free(wish: Rect, steps: Iterable[Pixel], taken: list[Rect], page: Rect) -> Iterator[Rect]:
    return (spot for spot in map(wish.move, steps) if spot.collidelist(taken) < 0 and page.contains(spot))


@lru_cache(maxsize=8)
def _steps(reach: int, pitch: int) -> list[Pixel]:
    """Nearest first. Words are wide, so steps across are twice as long as steps up and down."""
    count = reach // pitch
    grid = [(2 * x * pitch, y * pitch) for x in range(-count, count + 1) for y in range(-count, count + 1)]
    return sorted((step for step in grid if math.hypot(*step) <= reach), key=lambda step: math.hypot(*step))
