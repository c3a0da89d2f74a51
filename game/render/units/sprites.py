"""Models, and rings round their bases, drawn once and stamped wherever they stand."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec import Struct

from game.render.core import theme
from game.render.core.camera import Lens
from game.render.core.line_art import CLEAR, Drawing, Paint, TiledDrawing
from game.render.core.stamps import ShiftedSheet, Stamp, StampBatch, StampSheet, faded
from game.render.core.theme import Colour
from game.render.units.appearance import ModelLook
from game.render.units.model_art import model_drawing, paint_base
from game.table.shapes import Base, Footprint

_LARGE = 100
"""A base that reaches more pixels than this from its centre is drawn in tiles, as they come into sight."""
_ROUGH_TURN = 15
"""Troops on round bases are drawn facing a multiple of this many degrees, so that few sprites serve."""


class _Ring(Struct, frozen=True, cache_hash=True):
    base: Base
    line: Paint
    fill: Paint
    gap: float
    width: float

    @property
    def turns(self) -> bool:
        return not self.base.is_round


def _drawing(what: ModelLook | _Ring, facing: int, lens: Lens) -> Drawing:
    if isinstance(what, ModelLook):
        return model_drawing(what, facing, lens.scale)
    art, footprint = Drawing(), Footprint(what.base, 0, 0, facing)
    paint_base(art, what.line, footprint, lens.inches(what.gap + what.width))
    paint_base(art, what.fill, footprint, lens.inches(what.gap))
    return art


class _Sprite:
    """A _Sprite is drawn when it is first needed."""

    def __init__(self, what: ModelLook | _Ring, facing: int, lens: Lens) -> None:
        self._what, self._facing, self._lens = what, facing, lens
        self.drawn: Stamp | None = None

    def draw(self) -> Stamp:
        self.drawn = _drawing(self._what, self._facing, self._lens).stamp(self._lens.scale)
        return self.drawn

    def stand_in(self) -> Stamp:
        """Returns a bare base in the side's colour, which takes a small part of a model's time to draw."""
        look = self._what
        assert isinstance(look, ModelLook)
        base = _small(_Ring(look.base, theme.INK, look.livery.colour, -1, 1), self._facing, self._lens)
        return base.drawn or base.draw()


_small = lru_cache(maxsize=1024)(_Sprite)


@lru_cache(maxsize=24)
def _large(what: ModelLook | _Ring, facing: int, lens: Lens) -> TiledDrawing:
    return TiledDrawing(_drawing(what, facing, lens), lens.scale)


def _batch(
    things: Iterable[tuple[ModelLook | _Ring, Footprint]],
    lens: Lens,
    opacity: float = 1.0,
    owed: list[Callable[[], object]] | None = None,
) -> StampBatch:
    stamps, large, scale = list[Stamp](), list[StampSheet](), lens.scale
    last, last_facing, sprite = None, 0.0, None
    for what, footprint in things:
        at = round(footprint.x * scale), round(-footprint.y * scale)
        # Most models are like the one before, and this loop runs for every model at every seek.
        if what is not last or footprint.facing != last_facing:
            last, last_facing = what, footprint.facing
            step = 1 if what.turns else _ROUGH_TURN if isinstance(what, ModelLook) else 360
            facing = round(footprint.facing / step) * step % 360
            if what.base.reach * scale > _LARGE:
                sprite = None
            elif not (sprite := (kept := _small(what, facing, lens)).drawn):
                if owed is None:
                    sprite = kept.draw()
                else:
                    sprite = kept.stand_in()
                    owed.append(kept.draw)
            if sprite and opacity < 1:
                sprite = faded(sprite[0], opacity), sprite[1]
        if sprite:
            stamps.append((sprite[0], sprite[1].move(at)))
        elif opacity > 0.5:
            large.append(ShiftedSheet(_large(what, facing, lens), at))
    return StampBatch(stamps, large)


def model_sprites(
    standing: Iterable[tuple[ModelLook, Footprint]],
    lens: Lens,
    opacity: float = 1.0,
    owed: list[Callable[[], object]] | None = None,
) -> StampBatch:
    """Returns the stamps of some models, each where it stands.

    Given `owed`, it lets a bare base stand in for a sprite that is new, and adds the work of drawing that.
    """
    return _batch(standing, lens, opacity, owed)


def base_rings(
    footprints: Iterable[Footprint],
    lens: Lens,
    line: Paint,
    fill: Paint = CLEAR,
    gap: float = 0.0,
    width: float = 2.0,
) -> StampBatch:
    """Returns a line round each base, `gap` pixels clear of it."""
    ringed, ring = [], None
    for footprint in footprints:
        if ring is None or ring.base != footprint.base:
            ring = _Ring(footprint.base, line, fill, gap, width)
        ringed.append((ring, footprint))
    return _batch(ringed, lens)


def ghost_bases(footprints: Iterable[Footprint], lens: Lens, colour: Colour) -> StampBatch:
    """Returns faint empty bases, to show where models were."""
    return base_rings(footprints, lens, (*colour, 135), (*colour, 16), -1.2, 1.2)
