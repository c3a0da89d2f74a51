"""How the places of a unit's models shelter it from fire, or bunch it under a marker."""

import math
from collections.abc import Sequence
from functools import lru_cache

from game.advisor.planner.estimates.ground import NO_COVER, Ground
from game.table.shapes import Footprint

USUAL_CROWD = 7
"""A large marker covers so many models of a large unit that stands in ranks."""
_A_VOLLEY = 5
"""An attack scores about so many hits, and they go to the models in the open first."""
_MISSED, _COVERED = 3.3, 1.7
"""A large marker that is put on one model misses another so far away, and covers one so near."""


def cover_of(ground: Ground, bases: Sequence[Footprint]) -> float:
    """Gives the cover save that some bases have in effect, which is none unless half are in cover."""
    saves = [save for base in bases if (save := ground.at(base.x, base.y).cover) < NO_COVER]
    if not saves or 2 * len(saves) < len(bases):
        return NO_COVER
    first_hits = max(0.0, 1 - (len(bases) - len(saves)) / min(len(bases), _A_VOLLEY))
    share = 0.6 * first_hits + 0.4 * len(saves) / len(bases)
    return NO_COVER - max(1, round(4 * share * (NO_COVER - sum(saves) / len(saves)))) / 4


def shares_a_marker(distance: float) -> float:
    """Gives the chance that a large marker on one model also hits another so far from it."""
    return max(0.0, min(1.0, (_MISSED - distance) / (_MISSED - _COVERED)))


def crowd_of(bases: Sequence[Footprint]) -> int:
    """Gives how many of some bases a well-placed large marker hits."""
    return _crowd(tuple(bases)) if len(bases) > 1 else 1 if bases else USUAL_CROWD


@lru_cache(maxsize=512)
def _crowd(bases: tuple[Footprint, ...]) -> int:
    points = [base.point for base in bases]
    hits = sorted(math.fsum(shares_a_marker(math.dist(one, other)) for other in points) for one in points)
    best = hits[-1 - len(hits) // 4 :]
    return round(math.fsum(best) / len(best))
