"""The overlays that are being shown at one zoom, each drawn once for as long as it stays."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from operator import is_not
from typing import NamedTuple

from pygame import Rect

from game.render.core.stamps import StampSheet
from game.render.labels.placement import OverlayNote
from game.render.overlays import Overlay
from game.table.shapes import Footprint


class DrawnOverlays(NamedTuple):
    """DrawnOverlays holds what one overlay adds to the picture, or what several do."""

    under: list[StampSheet]
    lines: list[StampSheet]
    over: list[StampSheet]
    notes: list[OverlayNote]
    singled_out: list[Footprint]
    held: list[Rect]


def _joined(drawn: Iterable[DrawnOverlays]) -> DrawnOverlays:
    whole = DrawnOverlays([], [], [], [], [], [])
    for under, lines, over, notes, singled_out, held in drawn:
        whole.under.extend(under)
        whole.lines.extend(lines)
        whole.over.extend(over)
        whole.notes.extend(notes)
        whole.singled_out.extend(singled_out)
        whole.held.extend(held)
    return whole


class ShownOverlays:
    """ShownOverlays keeps the drawings of the overlays that stay from one frame to the next.

    In a drag, a long list changes only at its end. So the overlays that it begins with are kept as one.
    """

    def __init__(self) -> None:
        self.listed: list[Overlay] = []
        self._first: dict[Overlay, DrawnOverlays] = {}
        self._first_count = 0
        self._first_joined = _joined(())
        self._rest: dict[Overlay, DrawnOverlays] = {}

    def drop_those_of_the_view(self) -> None:
        """Forgets the drawings that depend on the View."""
        kept = {each: drawn for each, drawn in (self._first | self._rest).items() if not each.follows_view}
        self.listed, self._rest = [], kept
        self._first, self._first_count, self._first_joined = {}, 0, _joined(())

    def become(self, overlays: Sequence[Overlay], draw: Callable[[Overlay], DrawnOverlays]) -> DrawnOverlays:
        """Takes another list, draws the overlays that are new in it, and returns what they all add."""
        changes = compress(count(), map(is_not, overlays, self.listed))
        same, known = next(changes, min(len(overlays), len(self.listed))), self._rest
        if same != self._first_count:
            known = self._first | known
            self._first = {each: known[each] for each in overlays[:same]}
            self._first_count, self._first_joined = same, _joined(self._first.values())
        self._rest = {o: known.get(o) or draw(o) for o in overlays[same:] if o not in self._first}
        self.listed = list(overlays)
        return _joined([self._first_joined, *self._rest.values()])
