"""What one model gains by its own spot, given what its unit means to do and has to fear."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.advisor.planner.estimates.firepower import Firepower, Pace, firepower, wounds_at
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.judging.duel import Duel
from game.advisor.planner.judging.outlook import Outlook, Verdict
from game.advisor.planner.judging.stance import Stance
from game.table.polygons import Point, heading
from game.table.shapes import Footprint

_FEARED = 3
_A_STRIDE = 2.5
"""The cost of coming nearer to an enemy is measured over so many inches."""
_LASTS = 1.5
"""Open order counts for this much of what it saves next turn, because a unit keeps it for later ones."""
_PROGRESS = 0.06
"""Each inch nearer to its quarry adds this share to what a unit can do later."""


class Danger(NamedTuple):
    """A model pays `nearer` for each inch within `gap` of an enemy, and `seen` if the enemy sees it."""

    duel: Duel
    gap: float
    nearer: float
    seen: float


class Footing:
    """Shares a unit's Verdict out among its models. It is only a guide: the Outlook judges the result."""

    def __init__(
        self, outlook: Outlook, stance: Stance, verdict: Verdict, bases: Sequence[Footprint]
    ) -> None:
        board, piece, count = outlook.board, outlook.piece, len(bases)
        self._ground, self._mover = board.ground, piece.mover
        self._radius = bases[-1].base.across / 2
        duels = {duel.enemy.id: duel for duel in outlook.duels}
        self._shot, self._charged = duels.get(verdict.shot), duels.get(verdict.charged)
        self._reach = piece.charge + (3.5 if self._charged and piece.is_fleet and not verdict.shot else 0.0)
        alone = board.armoury.one_by_one(piece.party)

        self._guns: list[Firepower] = []
        if self._shot:
            enemy, pace = self._shot.enemy, max(stance.pace, Pace.MOVED) if piece.bases else stance.pace
            self._guns = [firepower(board.armoury, model, enemy.squad, pace) for model in alone]
            line = self._shot.line(stance.patch, bases)
            wounds = self._shot.wounds(stance.patch, line, pace)
            self._per_wound = self._shot.value_of(wounds) / wounds if wounds else 0.0

        foe = self._charged or duels.get(verdict.quarry) or duels.get(verdict.feared)
        blows = [0.05 + (board.armoury.blows_of(model, foe.enemy.squad) if foe else 0.0) for model in alone]
        shares = [each / math.fsum(blows) for each in blows]
        self._to_charge = [0.6 * verdict.attack * share for share in shares]
        quarry = duels.get(verdict.quarry)
        self._ahead = heading(stance.patch.point, quarry.patch.point) if quarry else (0.0, 0.0)
        is_coming = quarry is not None and quarry is not self._shot
        self._to_advance = [_PROGRESS * verdict.future * share * is_coming for share in shares]

        def reply(**changes: float) -> float:
            return outlook.reply_to(stance._replace(**changes), bases)  # type: ignore[arg-type]

        sheltered = [self._ground.at(base.x, base.y).cover < NO_COVER for base in bases]
        self._is_slowed = board.view.rules.types[piece.unit.type].terrain == "slows" and any(sheltered)
        self._per_save = (
            (reply(cover=NO_COVER) - reply(cover=4)) / 3 / min(count, 6) if any(sheltered) else 0.0
        )
        self.crowding = max(0.0, _LASTS * (reply(crowd=8) - reply(crowd=4)) / 4 * 2 / count)
        """It costs this much for two models to stand under one marker."""
        self._dangers = sorted(_dangers(outlook, stance, bases), key=lambda d: -d.nearer - d.seen)[:_FEARED]
        self._hindered = 0.05 * board.worth(piece).total / math.sqrt(count)
        self.is_indifferent = not (
            self._shot or self._charged or self._per_save > 0.05 or self.crowding > 0.02
        )

    def at(self, n: int, point: Point) -> float:
        """Gives the worth of a spot to the model with this index."""
        square, radius = self._ground.at(*point), self._radius
        worth = self._per_save * (NO_COVER - square.cover)
        worth += self._to_advance[n] * (point[0] * self._ahead[0] + point[1] * self._ahead[1])
        if not self._is_slowed and self._mover in square.difficult_for:
            worth -= self._hindered
        if self._shot and self._guns[n]:
            gap = self._shot.gap_from(point) - radius + 0.1
            worth += self._per_wound * wounds_at(self._guns[n], gap, 0.1, self._shot.is_seen_from(point))
        if self._charged:
            spare = self._reach - self._charged.gap_from(point) + radius
            worth += self._to_charge[n] * min(1.0, spare / 3 if spare > 0 else spare / 12)
        for duel, gap, nearer, seen in self._dangers:
            worth -= nearer * max(0.0, gap + radius - duel.gap_from(point))
            worth -= seen * duel.sees(point) if seen else 0.0
        return worth


def _dangers(outlook: Outlook, stance: Stance, bases: Sequence[Footprint]) -> list[Danger]:
    found = []
    for duel in outlook.duels:
        line = duel.line(stance.patch, bases)
        now, close, seen, hidden = (
            outlook.cost_of(duel, stance, each)
            for each in (
                line,
                line._replace(gap=max(1.0, line.gap - _A_STRIDE)),
                line._replace(theirs=1.0),
                line._replace(theirs=0.0),
            )
        )
        # One model in sight exposes them all, so hiding is worth little to a unit that is seen anyway.
        exposes = (seen - hidden) * (0.5 if line.theirs < 0.5 else 0.5 / len(bases))
        if (nearer := 0.5 * (close - now) / _A_STRIDE) > 0.1 or exposes > 0.1:
            gap = min(duel.gap_from(base.point) for base in bases) - bases[-1].base.across / 2
            found.append(Danger(duel, gap, max(0.0, nearer), exposes if exposes > 0.1 else 0.0))
    return found
