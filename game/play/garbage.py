"""How often Python looks for circles of objects that are no longer used."""

import gc


def collect_garbage_rarely() -> None:
    """Spaces out the collector's passes, for a process that is all ours.

    A game keeps every moment and makes few circles, so the usual passes find little. They took a tenth of
    its time, and each full one held the window for up to a fifth of a second. The middle ones come
    often, so that each is short.
    """
    gc.set_threshold(10_000, 2, 120)
