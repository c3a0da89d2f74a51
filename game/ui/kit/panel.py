"""A part of the window that is painted as one, and the controls that its last painting left there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from game.render.core import theme
from game.render.core.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.commands import Run

Point = tuple[float, float]


@dataclass
class Scroll:
    """A Scroll remembers how far a list has been scrolled, from one painting to the next."""

    offset: int = 0
    most: int = 0
    box: Box = field(default_factory=lambda: Box(0, 0, 0, 0))
    shown: int | None = None

    def move_to(self, offset: float) -> None:
        """Scroll to an offset, or as near to it as the list goes."""
        self.offset = max(0, min(self.most, round(offset)))

    def reveal(self, box: Box) -> None:
        """Scroll no further than it takes to show a box, given where that is now."""
        below = max(0, box.bottom - self.box.bottom)
        self.move_to(self.offset + min(below, box.top - self.box.top))


@dataclass
class TextField:
    """A TextField holds what a control needs in order to take typing."""

    value: str
    change: Callable[[str], object]
    size: int
    live: bool = False
    enter: Run | None = None
    arrows: Callable[[int], object] | None = None


@dataclass
class Control:
    """A Control is a place on a panel that answers the mouse or keys, until the next painting."""

    label: str
    box: Box
    run: Run | None = None
    key: str = ""
    tip: str = ""
    off: str = ""
    double: Run | None = None
    context: Run | None = None
    drag: Callable[[Point], object] | None = None
    hover: Callable[[bool], object] | None = None
    field: TextField | None = None
    # Filled in when it is painted.
    id: tuple[int, str, int] = (0, "", 0)
    """The same from one painting to the next: its panel's place, its label, and how many had that before."""
    seen: Box | None = None
    """The part that is not scrolled out of sight."""
    scroll: Scroll | None = None
    hovered: bool = False
    pressed: bool = False
    shown: str = ""
    """The words on a button, which its tooltip does not repeat."""

    @property
    def takes_clicks(self) -> bool:
        return bool(self.run or self.drag or self.field or self.double or self.context or self.off)

    def under(self, point: Point | None) -> bool:
        """Return whether a point is on the part of the control that is in sight."""
        return point is not None and self.seen is not None and self.seen.collidepoint(point)


class Panel:
    """A Panel is a part of the window that `paint(pen, box)` draws from scratch, with its controls.

    It is painted again after any click or key, when the pointer crosses one of its controls, after
    `refresh()`, and whenever `shows()` gives something new. Otherwise the panel costs nothing.
    A `floating` panel may lie over other drawing, which need not know of it; it has no ground of its own.
    """

    def __init__(
        self,
        box: Box,
        paint: Callable[[Any, Box], object],  # It gets a Pen, which is built on this module.
        shows: Callable[[], object] | None = None,
        ground: Colour = theme.PANEL,
        floating: bool = False,
        tooltips_outside: bool = False,
        may_lag: Callable[[], bool] | None = None,
    ) -> None:
        self.box = box
        """A floating panel may be moved or resized at any time, and is hidden by an empty box."""
        self.paint = paint
        self.shows = shows
        self.ground = ground
        self.floating = floating
        self.tooltips_outside = tooltips_outside
        """Whether tooltips keep off the panel, so that all of it can be read."""
        self.may_lag = may_lag
        """Whether this frame is in such a hurry that the panel may be painted in a later one."""
        self.controls: list[Control] = []
        self.scrolls: list[Scroll] = []
        self.texts: list[str] = []
        self.damage: Box | None = box.copy()
        self._shown: object = None

    def refresh(self, part: Box | None = None) -> None:
        """Have the panel, or a part of it, painted again."""
        part = self.box if part is None else part
        self.damage = part.copy() if self.damage is None else self.damage.union(part)

    def needs_paint(self) -> bool:
        """Return whether the panel was refreshed or moved, or `shows` something new."""
        shown = (tuple(self.box), self.shows() if self.shows else None)
        if shown != self._shown:
            self._shown = shown
            self.refresh()
        return self.damage is not None
