"""How often Python looks for circles of objects that are no longer used."""

import gc

_STILL = 2.0
"""Seconds for which a window must have been still before it takes a full pass."""
_MOST_DELAYS = 10
"""A window that is never still must free its memory all the same."""


def collect_garbage_rarely() -> None:
    """Spaces out the collector's passes, for a process that is all ours.

    A game keeps every moment and makes few circles, so the usual passes find little. They took a tenth of
    its time, and each full one held the window for up to a fifth of a second. The middle ones come
    often, so that each is short.
    """
    gc.set_threshold(4_000, 2, 300)


class FullPasses:
    """FullPasses puts off the collector's passes over every object until nobody is waiting for a frame."""

    def __init__(self) -> None:
        self._delays = 0
        self._still = 0.0

    def update(self, seconds: float, is_still: bool) -> None:
        """Lets a frame's time pass."""
        self._still = self._still + seconds if is_still else 0.0
        if self._delays and (self._still >= _STILL or self._delays > _MOST_DELAYS):
            self._delays = 0
            gc.collect()
        elif gc.get_count()[2] > gc.get_threshold()[2] // 2 > 0:
            self._delays += 1
            # Together, these begin the count towards a full pass again without visiting any object.
            gc.freeze()
            gc.unfreeze()
