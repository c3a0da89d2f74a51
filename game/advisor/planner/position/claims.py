"""Which unit is likely to win which prize, and so what each is worth to the mission."""

import math
from collections.abc import Mapping, Sequence

from game.advisor.planner.estimates.chances import logistic
from game.advisor.planner.estimates.ground import distance_to
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.position.pieces import Piece, true_side
from game.advisor.planner.position.stakes import Prize, Stakes
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark
from game.rules.model.view import View

_LASTS_A_TURN = 0.9
_SURVIVES_A_DASH = 0.7
"""A unit that makes for an outright victory draws all the fire, and survives each turn by this chance."""
_FOOT = 12.0
_LEAST_NEED = 0.12
"""However sure of a prize its friends are, it is worth this share of itself to one more unit."""
_LEAST_NEED_TO_REACH = 0.7
"""The share is greater for a place that the enemy guards, since units that go together draw off its fire."""


class Claims:
    """Each unit is given the one prize to which it adds most."""

    def __init__(
        self, view: View, stakes: Stakes, pieces: Sequence[Piece], patches: Mapping[str, Patch]
    ) -> None:
        self._view, self._stakes = view, stakes
        self._speeds = {piece.id: piece.speed for piece in pieces}
        self._missed = dict.fromkeys(stakes.prizes, 1.0)
        self._given: dict[str, tuple[Prize, float]] = {}
        chances = {
            piece.id: {
                prize: self._chance(piece, prize, patches[piece.id], self.moves_left(piece))
                for prize in self._open_to(piece)
            }
            for piece in (pieces if stakes.prizes else ())
        }
        self._chances = chances
        self._counted_on: dict[str, Prize] = {}
        for id in sorted(chances, key=lambda id: -max(chances[id].values(), default=0.0)):
            if own := chances[id]:
                prize = max(own, key=lambda p: (p.worth + p.denies) * self._missed[p] * own[p])
                self._given[id] = prize, own[prize]
                if own[prize] > 0.05 and (prize.kind != "hold" or prize.each or self._missed[prize] > 0.8):
                    self._counted_on[id] = prize
                self._missed[prize] *= 1 - own[prize]

    def chance_of(self, prize: Prize) -> float:
        """Gives the chance that the prize's side gets a unit there."""
        return 1 - self._missed[prize]

    def claim_of(self, piece: Piece) -> tuple[Prize | None, float]:
        """Gives a unit's prize, and the points that its side would expect to lose without it."""
        prize, chance = self._given.get(piece.id, (None, 0.0))
        return prize, self._need(piece, prize) * chance if prize else 0.0

    def counted_on_for(self, piece: Piece) -> Prize | None:
        """Gives the prize that a unit's side would hardly win without it, if there is one."""
        return self._counted_on.get(piece.id)

    def within_reach(self, piece: Piece) -> list[Prize]:
        """Lists the prizes that a unit might yet get to, the likeliest to pay first."""
        own = self._chances.get(piece.id, {})
        return sorted((p for p in own if own[p] > 0.01), key=lambda p: -own[p] * (p.worth + p.denies))

    def wanted_by(self, piece: Piece) -> list[tuple[Prize, float]]:
        """Lists the prizes open to a unit, each with what getting it there would add."""
        return [(prize, self._need(piece, prize)) for prize in self._open_to(piece)]

    def best(self, piece: Piece, wanted: Sequence[tuple[Prize, float]], patch: Patch) -> tuple[float, str]:
        """Gives the most that a unit adds by ending this turn's move on a patch, and the prize's name."""
        moves = self._stakes.turns_left(piece.unit.side)
        worths = ((need * self._chance(piece, prize, patch, moves), prize.name) for prize, need in wanted)
        worth, name = max(worths, default=(0.0, ""))
        if piece.id in self._stakes.races:
            share = piece.squad.models / piece.unit.size
            worth, name = worth + piece.unit.entry.points * share * self.feet(piece, patch, moves), "ground"
        return worth, name

    def feet(self, piece: Piece, patch: Patch, moves: float) -> float:
        """Gives how many times over a unit in a race can expect to score."""
        times, behind = self._stakes.races.get(piece.id, (0.0, []))
        area, feet = self._view.table.area, math.inf
        for edge in behind:
            (dx, dy), depth = edge.inward, patch.reach(*edge.inward)
            gone = patch.x * dx + patch.y * dy - area.line(edge) - depth
            furthest = math.floor((area.across(edge) - 2 * depth) / _FOOT) * _FOOT + 1.5
            end = min(furthest, gone + 0.8 * moves * self._pace(piece)) / _FOOT
            # The nearer the end, the more it matters that only whole feet count.
            blur = 0.02 + 0.1 * moves
            whole = round(end) - 1 + logistic((end - round(end) - 0.03) / blur)
            feet = min(feet, max(0.0, 0.8 * whole + 0.2 * end + 0.05 * gone / _FOOT))
        return times * feet if behind else 0.0

    def moves_left(self, piece: Piece) -> float:
        view, unit = self._view, piece.unit
        is_moving = view.active is unit.side and view.phase is Phase.MOVEMENT and not view.over
        return self._stakes.turns_left(unit.side) + (is_moving and Mark.MOVED not in unit.marks)

    def _open_to(self, piece: Piece) -> list[Prize]:
        unit, side = piece.unit, true_side(self._view, piece.unit)
        is_sound = bool(piece.speed) and (unit.is_vehicle or not unit.under_half)
        return [
            prize
            for prize in self._stakes.prizes
            if prize.side is side
            and (prize.units is None or piece.id in prize.units)
            and (is_sound or prize.kind != "hold" or prize.each)
        ]

    def _need(self, piece: Piece, prize: Prize) -> float:
        if prize.each:
            return prize.worth
        given, chance = self._given.get(piece.id, (None, 0.0))
        missed = max(_LEAST_NEED, self._missed[prize] / (1 - chance if given is prize else 1.0))
        if prize.kind != "hold":
            return prize.worth * max(missed, _LEAST_NEED_TO_REACH * (prize.kind == "reach"))
        contested = 0.25 + 0.5 * self.enemy_chance(prize)
        return missed * (prize.worth * (1 - contested) + prize.denies * contested)

    def enemy_chance(self, prize: Prize) -> float:
        """Gives the chance that the other side has a unit on the same ground."""
        side: Side = prize.side.other
        rivals = (p for p in self._stakes.prizes if p.side is side and p.where is prize.where)
        return max(map(self.chance_of, rivals), default=0.0)

    def _pace(self, piece: Piece) -> float:
        carried = min(self._speeds.get(piece.unit.aboard or "", 0.0), self._view.rules.movement.unload_after)
        return max(carried, piece.speed + 3.0 * piece.is_fleet)

    def _chance(self, piece: Piece, prize: Prize, patch: Patch, moves: float) -> float:
        unit, pace = piece.unit, 0.85 * self._pace(piece)
        away = distance_to(prize.where, patch.x, patch.y) - prize.by_any_model * 0.8 * patch.short
        steady = 0.3 if unit.falling_back else 0.6 if unit.engaged else 1.0
        moves = max(0.0, moves - unit.engaged - unit.falling_back)
        lasts = math.pow(_LASTS_A_TURN, self._stakes.turns_left(unit.side.other)) * steady * 0.97
        if away <= 0:
            return lasts if prize.kind == "hold" else 0.97
        if not moves or not pace:
            return 0.0
        in_time = logistic((moves * pace - away) / (0.5 + 0.2 * pace * math.sqrt(moves)))
        if prize.kind == "hold":
            return in_time * lasts * 0.9 * math.pow(0.94, away / pace)
        return in_time * steady * 0.8 * math.pow(_SURVIVES_A_DASH, away / pace)
