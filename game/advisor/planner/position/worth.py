"""What harm to a unit costs its side: in the score, in the mission's aims, and in its use for the game."""

import math
from functools import cached_property

from game.advisor.planner.estimates.chances import MEANS, Curve, at_least, read_curve, share_lost
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.position.claims import Claims
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.position.stakes import Stakes
from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.model.units import Status, Unit
from game.rules.model.view import View
from game.rules.terms.groups import belongs

_FULL_GAME = 6.0
_MORE_TO_COME = 0.8
"""Early on, this much of a unit's Victory Points goes with each wound, since more will follow."""
_SILENCES = 1.8
"""A vehicle is kept from firing this many times as often as its mean wounds say."""
_PASSENGERS = 0.2
"""Losing a transport costs this share of its passengers' worth."""


class Worth:
    """A unit's worth comes off in three ways: with each wound, at half strength, and with the last model."""

    def __init__(
        self, view: View, stakes: Stakes, claims: Claims, piece: Piece, patch: Patch, use: float, shot: float
    ) -> None:
        unit, self._piece = piece.unit, piece
        self._losses = view.rules.morale.shooting_losses
        self._turns = stakes.turns_left(unit.side)
        feet = claims.feet(piece, patch, claims.moves_left(piece))
        self._shot = shot
        use *= 2.0 if stakes.races else 1.0
        use *= 0.5 if any(belongs(view, unit, group) for group in view.scenario.battle.returning) else 1.0
        spread = _MORE_TO_COME * math.sqrt(min(1.0, stakes.turns_left(unit.side.other) / _FULL_GAME))

        def parts(member: Unit) -> tuple[float, float, float]:
            cost, left = member.entry.points, _share_left(member)
            points = stakes.losses.get(member.id, 0.0) * cost
            crippling = points * view.rules.victory.crippled
            half = 0.0 if _is_crippled(member) else crippling
            rest = points * view.rules.victory.lost - crippling
            steady = (use + stakes.survival.get(member.id, 0.0) + feet) * cost * left + spread * (half + rest)
            return steady, (1 - spread) * half, (1 - spread) * rest + stakes.life.get(member.id, 0.0)

        self.by_wound, self.at_half, self.at_last = parts(unit)
        prize, claim = claims.claim_of(piece)
        if prize and prize.kind == "hold":
            self.at_half += 0.5 * claim
            self.by_wound += 0.5 * claim
        else:
            self.by_wound += claim
        self.characters = math.fsum(math.fsum(parts(member)) for member in piece.party[1:])
        self.stays = self.chance_to_rally(unit.under_half) if unit.falling_back else 1.0
        """It is already as good as lost, unless it rallies."""
        self._life = stakes.life.get(unit.id, 0.0)

    def carry(self, passengers: "Worth") -> None:
        self.by_wound += _PASSENGERS * passengers.total

    @property
    def total(self) -> float:
        """Its side loses this if it and its characters are wiped out."""
        whole = self.by_wound + self.at_half + self.at_last + self.characters
        return max(self._life, whole * max(0.08, self.stays))

    def chance_to_rally(self, is_halved: bool) -> float:
        nerve = self._piece.nerve
        if is_halved and not nerve.rallies_under_half:
            return 0.0
        if nerve.always_rallies:
            return 0.85
        return 0.85 * (1 - float(nerve.fails(is_halved) ** min(2.0, self._turns)))

    def rout_share(self, is_halved: bool) -> float:
        """Gives the share of what is left of it that a failed Morale test costs."""
        return 1 - 0.85 * self.chance_to_rally(is_halved) - 0.15 * self._piece.nerve.always_rallies

    @cached_property
    def wounds_to_halve(self) -> int:
        unit, squad = self._piece.unit, self._piece.squad
        if unit.size == 1:
            can_be_crippled = unit.type is UnitType.MONSTER or unit.has(Rule.CHARACTER)
            return max(1, squad.wounds - squad.model_wounds // 2 * can_be_crippled)
        return max(1, squad.wounds - (math.ceil(unit.size / 2) - 1) * squad.model_wounds)

    @cached_property
    def in_combat(self) -> Curve:
        """This is the cost of a mean number of wounds, with no Morale test."""
        wounds, scale = self._piece.squad.wounds, max(0.08, self.stays)
        if self._piece.unit.is_vehicle:
            whole = self.by_wound + self.at_half + self.at_last
            return [whole * share for share in share_lost(wounds)]
        each, half = scale * self.by_wound, scale * self.at_half
        last = max(self._life, scale * (self.at_last + 0.3 * self.characters))
        curves = zip(share_lost(wounds), at_least(self.wounds_to_halve), at_least(wounds), strict=True)
        return [each * share + half * halved + last * dead for share, halved, dead in curves]

    @cached_property
    def under_fire(self) -> Curve:
        """This is the cost of a mean number of wounds from shooting, with the Morale test that may follow."""
        return self.after_losing(0)

    def after_losing(self, lost: int) -> Curve:
        """Gives that cost for a unit that has lost so many wounds in this phase already."""
        piece, plain = self._piece, self.in_combat
        if piece.unit.is_vehicle and self._shot:
            lost_share = share_lost(piece.squad.wounds)
            silenced = (read_curve(lost_share, _SILENCES * mean) for mean in MEANS)
            return [
                c + self._shot * (s - dead) for c, s, dead in zip(plain, silenced, lost_share, strict=True)
            ]
        if not piece.nerve.failure or piece.unit.falling_back:
            return plain
        each = piece.squad.model_wounds
        needed = math.ceil(self._losses * (piece.squad.everyone + lost / each)) * each - lost
        whole, halved = (piece.nerve.fails(h) * self.rout_share(h) for h in (piece.unit.under_half, True))
        tested, tested_halved = at_least(max(0, needed)), at_least(max(needed, self.wounds_to_halve))
        total, already = self.total, whole * self.total * (needed <= 0)
        return [
            cost + max(0.0, total - cost) * (whole * (test - half) + halved * half) - already
            for cost, test, half in zip(plain, tested, tested_halved, strict=True)
        ]

    def of_fight(self, wounds: float, routs: float) -> float:
        """Gives the cost of a combat in which it takes so many wounds, and breaks by this chance."""
        cost = read_curve(self.in_combat, wounds)
        is_halved = self._piece.unit.under_half or wounds >= self.wounds_to_halve
        run_down = 0.1 if self._piece.nerve.always_rallies else 0.42
        return cost + routs * max(0.0, self.total - cost) * (
            run_down + (1 - run_down) * self.rout_share(is_halved)
        )


def _is_crippled(unit: Unit) -> bool:
    if unit.is_vehicle:
        return all(Status.IMMOBILISED in m.damage or Status.WEAPON_LOST in m.damage for m in unit.living)
    if unit.size == 1 and (unit.type is UnitType.MONSTER or unit.has(Rule.CHARACTER)):
        return 2 * unit.models[0].wounds <= unit.models[0].profile.wounds
    return unit.under_half


def _share_left(unit: Unit) -> float:
    if unit.size == 1:
        model = unit.models[0]
        return (0.7 if _is_crippled(unit) else 1.0) * (0.4 + 0.6 * model.wounds / model.profile.wounds)
    return len(unit.living) / unit.size
