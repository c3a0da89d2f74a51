"""The ground as it will be once the battle begins, drawn a little at a time during the set-up."""

import time
from collections.abc import Iterator

from msgspec.structs import replace
from pygame import Rect, Surface

from game.render.table.ground import Ground, ground_of

_SLICE = 0.005
"""Seconds of work in one frame."""


class BattleGround:
    """A BattleGround draws tiles without the zones, so that the frame in which they go need not."""

    def __init__(self) -> None:
        self._wanted: tuple[Ground, Rect] | None = None
        self._tiles: Iterator[Surface] = iter(())

    def work(self, ground: Ground, window: Rect) -> bool:
        """Does one frame's share for the ground that is in sight, and returns whether there is more to do."""
        if not any(claim.zone for claim in ground.claims):
            return False
        if self._wanted != (ground, window):
            claims = tuple(replace(claim, zone=None) for claim in ground.claims)
            bare = ground_of(ground.table, claims, ground.lens)
            self._wanted, self._tiles = (ground, window), map(bare.tile, bare.corners(window))
            return True  # The frame that changed the picture has done enough.
        end = time.perf_counter() + _SLICE
        return any(time.perf_counter() > end for _ in self._tiles)
