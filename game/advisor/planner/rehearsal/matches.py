"""What each unit of one army would do to each of the other, as arrays."""

import math
from collections.abc import Sequence

import numpy as np

from game.advisor.planner.estimates.armoury import Armoury, Squad
from game.advisor.planner.estimates.firepower import Pace, firepower
from game.advisor.planner.position.pieces import Piece
from game.table.sight_grid import Floats

_INCHES = 64
_GAPS = np.arange(_INCHES, dtype=np.float32)
_CROWD = 5
_COVER = 4


class Matches:
    """Each array is indexed by unit, by enemy and then by try."""

    def __init__(self, armoury: Armoury, pieces: Sequence[Piece], enemies: Sequence[Piece]) -> None:
        table = np.array([[_match(armoury, p.squad, e.squad) for e in enemies] for p in pieces], np.float32)
        self._wounds = table.ravel()
        self._starts = (np.arange(len(pieces) * len(enemies)) * table.shape[2]).reshape(len(pieces), -1, 1)
        self.best_shot: Floats = table[:, :, -4, None]
        self.needs_no_sight: Floats = table[:, :, -3, None]
        self.stopped_by_cover: Floats = table[:, :, -2, None]
        """These two are shares of the unit's shooting."""
        self.blows: Floats = table[:, :, -1, None]

    def wounds(self, gap: Floats, has_moved: bool) -> Floats:
        """Gives the wounds that shooting deals across these gaps, in plain sight."""
        inches = np.minimum(gap, _INCHES - 1).astype(np.intp)
        wounds: Floats = self._wounds.take(self._starts + inches + _INCHES * has_moved)
        return wounds


def _match(armoury: Armoury, squad: Squad, target: Squad) -> Floats:
    """Gives one unit's wounds on another by the inch, standing and moving, and then four single figures."""
    found: Floats | None = squad.memo.get(key := ("match", target))
    if found is None:
        found = squad.memo[key] = np.zeros(2 * _INCHES + 4, np.float32)
        still, moved = (firepower(armoury, squad, target, p, crowd=_CROWD) for p in (Pace.STILL, Pace.MOVED))
        for start, bands in ((0, still), (_INCHES, moved)):
            for reach, wounds, _ in bands:
                found[start : start + _INCHES] += wounds * np.clip((reach + 1 - _GAPS) / 4, 0, 1)
        np.maximum(found, 0, out=found)
        best = float(found[6:_INCHES].max())
        blind = math.fsum(wounds for reach, wounds, needs_sight in still if not needs_sight and reach > 15)
        covered = firepower(armoury, squad, target, Pace.STILL, _COVER, crowd=_CROWD)
        sheltered, bare = (math.fsum(b.wounds for b in each if b.reach >= 11) for each in (covered, still))
        found[-4:] = (
            best,
            max(0.0, min(1.0, blind / best)) if best else 0.0,
            1 - sheltered / bare if bare > 0 else 0.0,
            armoury.blows_of(squad, target) * target.model_wounds * (1.0 if target.fresh.can_fight else 0.5),
        )
    return found
