"""Models, and rings round their bases, drawn once and stamped wherever they stand."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from game.render.camera import Lens
from game.render.drawing import CLEAR, Drawing, Mosaic, Paint
from game.render.looks import Look
from game.render.models import grow, model_drawing
from game.render.stamps import Batch, Placed, Sheet, Stamp, faded
from game.render.theme import Colour
from game.table.shapes import Base, Footprint

_LARGE = 100
"""A base that reaches more pixels than this from its centre is drawn in tiles, as they come into sight."""


class _Ring(Struct, frozen=True, cache_hash=True):
    base: Base
    line: Paint
    fill: Paint
    gap: float
    width: float

    @property
    def turns(self) -> bool:
        return not self.base.is_round


def _drawing(what: Look | _Ring, facing: int, lens: Lens) -> Drawing:
    if isinstance(what, Look):
        return model_drawing(what, facing, lens.scale)
    art, footprint = Drawing(), Footprint(what.base, 0, 0, facing)
    grow(art, what.line, footprint, lens.inches(what.gap + what.width))
    grow(art, what.fill, footprint, lens.inches(what.gap))
    return art


@lru_cache(maxsize=1024)
def _small(what: Look | _Ring, facing: int, lens: Lens) -> Stamp:
    return _drawing(what, facing, lens).stamp(lens.scale)


@lru_cache(maxsize=24)
def _large(what: Look | _Ring, facing: int, lens: Lens) -> Mosaic:
    return Mosaic(_drawing(what, facing, lens), lens.scale)


def _batch(things: Iterable[tuple[Look | _Ring, Footprint]], lens: Lens, opacity: float = 1.0) -> Batch:
    stamps, large, scale = list[Stamp](), list[Sheet](), lens.scale
    last, last_facing, sprite = None, 0.0, None
    for what, footprint in things:
        at = round(footprint.x * scale), round(-footprint.y * scale)
        # Most models are like the one before, and this loop runs for every model at every seek.
        if what is not last or footprint.facing != last_facing:
            last, last_facing = what, footprint.facing
            facing = round(footprint.facing) % 360 if what.turns else 90
            sprite = None if what.base.reach * scale > _LARGE else _small(what, facing, lens)
            if sprite and opacity < 1:
                sprite = faded(sprite[0], opacity), sprite[1]
        if sprite:
            stamps.append((sprite[0], sprite[1].move(at)))
        elif opacity > 0.5:
            large.append(Placed(_large(what, facing, lens), at))
    return Batch(stamps, large)


def models(standing: Iterable[tuple[Look, Footprint]], lens: Lens, opacity: float = 1.0) -> Batch:
    return _batch(standing, lens, opacity)


def rings(
    footprints: Iterable[Footprint],
    lens: Lens,
    line: Paint,
    fill: Paint = CLEAR,
    gap: float = 0.0,
    width: float = 2.0,
) -> Batch:
    """A line round each base, so many pixels clear of it."""
    ringed, ring = [], None
    for footprint in footprints:
        if ring is None or ring.base != footprint.base:
            ring = _Ring(footprint.base, line, fill, gap, width)
        ringed.append((ring, footprint))
    return _batch(ringed, lens)


def ghosts(footprints: Iterable[Footprint], lens: Lens, colour: Colour) -> Batch:
    """Where models were."""
    return rings(footprints, lens, (*colour, 135), (*colour, 16), -1.2, 1.2)
