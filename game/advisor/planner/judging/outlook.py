"""The one judgement: what a unit would gain and risk by standing somewhere."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.estimates.ground import cover_share
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.company import Company
from game.advisor.planner.judging.duel import Duel, Line
from game.advisor.planner.judging.stance import Stance, standing
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.expectation import lead_of
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.battle_plan import battle_plan
from game.advisor.planner.rehearsal.foresight import Foresight
from game.advisor.planner.rehearsal.tactics import Manner, Tactic
from game.rules.attacks.attack_stats import is_shaken_or_stunned
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark
from game.table.polygons import Point, heading
from game.table.shapes import Footprint

_ENEMIES = 12
"""A unit reckons with so many of the nearest enemies."""
_FRIENDS = 6
_QUARRIES = 4
"""It plans later turns against so many of them."""
_CROSSFIRE = 12.0
_KEENNESS = {Manner.HOLD: -1.0, Manner.WITHDRAW: -1.0, Manner.RUSH: 0.7, Manner.HUNT: 0.5}
"""A tactic adds this share to the worth of getting nearer to the enemy."""
_NOTHING = (0.0, "")
_Lines = Sequence[tuple[Duel, Line]]


class Verdict(NamedTuple):
    """The worth of one place, in army points, and what makes it up."""

    total: float
    attack: float = 0.0
    """This is the harm that it would do this turn, by shooting at `shot` and charging `charged`."""
    shot: str = ""
    charged: str = ""
    reply: float = 0.0
    """The enemy would do this harm in return, and `feared` most of it."""
    feared: str = ""
    future: float = 0.0
    """This is for what it could do later, mostly to its `quarry`."""
    quarry: str = ""
    prize: float = 0.0
    prize_name: str = ""
    crossfire: float = 0.0
    cut_off: str = ""
    support: float = 0.0
    """This is the cost of standing far from its friends, or in their way."""
    foreseen: float = 0.0
    """Its whole side gains this by it, when the next few turns are rehearsed."""


class Outlook:
    """Judges places for one unit. It is told what the unit may still do this turn.

    Its `pace` in later turns is its own, unless another is given.
    """

    def __init__(
        self,
        board: Board,
        piece: Piece,
        shoots: bool = True,
        charges: bool = True,
        runs: bool = False,
        pace: float | None = None,
    ) -> None:
        self._pace = max(0.1, piece.speed + 3.0 * piece.is_fleet if pace is None else pace)
        self.board, self.piece, style = board, piece, board.style
        side, self.home = board.sides[piece.id], board.patches[piece.id]
        others = [
            p for p in board.pieces.values() if p.bases and p is not piece and p.id != piece.unit.aboard
        ]
        self.duels = [
            Duel(board, piece, enemy, others)
            for enemy in board.nearest(board.of_side(side.other), self.home, _ENEMIES, keeps_prey=True)
        ]
        self._shoots = shoots and not all(map(is_shaken_or_stunned, piece.unit.living))
        charges = charges and bool(piece.charge) and Mark.FIRED_STEADY not in piece.unit.marks
        self._charge_reach = piece.charge + 6 * (runs and piece.is_fleet) if charges else -1.0
        self._only, self._ids = "", [duel.enemy.id for duel in self.duels]
        wariness = style.caution * lead_of(board, side)
        self._fear = style.reply * (1 + wariness) * _chance_of_reply(board, side)
        if any(prize.kind == "reach" for prize in board.claims.within_reach(piece)):
            self._fear *= 1 - style.rashness
        self._elsewhere = [_best_elsewhere(board, duel, piece) if style.reply else 0.0 for duel in self.duels]
        self._future = style.future * (1 - wariness / 2) * min(2.0, board.stakes.turns_left(side))
        tactic = battle_plan(board).get(piece.unit.aboard or piece.id, Tactic())
        self._future *= 1 + style.obedience * _KEENNESS.get(tactic.manner, 0.0)
        self._worth = max(1.0, board.worth(piece).total)
        self._company = Company(board, piece, self.duels)
        self._quarries = self.duels if self._future else []
        if piece.bases and len(self._quarries) > _QUARRIES:
            promise = {d: d.future(d.line(self.home)._replace(ours=0.5), self._pace, 0.7) for d in self.duels}
            self._quarries = sorted(promise, key=promise.__getitem__)[-_QUARRIES:]
        self.foresight: Foresight | None = None
        self.wanted = board.claims.wanted_by(piece)

    def charge_only(self, enemy: str) -> None:
        """Lets the unit charge this enemy, and no other."""
        self._charge_reach, self._only = self.piece.charge, enemy

    def here(self) -> Verdict:
        """Judges the place where the unit stands."""
        return self.at(standing(self.board, self.piece), self.piece.bases)

    def at(self, stance: Stance, bases: Sequence[Footprint] = ()) -> Verdict:
        """Judges a place. Given the bases as they would stand, it measures the near gaps exactly."""
        patch, patience = stance.patch, self.board.style.patience
        lines = [(duel, duel.line(patch, bases)) for duel in self.duels]
        costs, chargers = self._exposure(stance, lines)
        exposed, worst = math.fsum(costs), max(zip(costs, self._ids, strict=True), default=_NOTHING)
        (attack, shot), charged, reply = self._best_shot(patch, lines, stance.pace), "", self._reply(exposed)
        for (duel, line), cost, own, elsewhere in zip(lines, costs, chargers, self._elsewhere, strict=True):
            if line.gap > self._charge_reach or self._only not in ("", duel.enemy.id):
                continue
            chance, is_direct = self._chance_to_charge(duel, stance, line, bases)
            if chance:
                fire = self._best_shot(patch, lines, Pace.MOVED) if is_direct else _NOTHING
                value, locked = duel.charge(duel.closeness(line, bases))
                gain = fire[0] + chance * (value + 0.45 * locked * elsewhere)
                # A combat shelters it from shooting, but not from the charges of others.
                change = chance * locked * (math.fsum(chargers) - own - 0.9 * (exposed - cost))
                risk = self._reply(exposed + change - chance * cost * duel.enemy.unit.can_fight)
                if gain - risk > attack - reply:
                    attack, reply, charged, shot = gain, risk, duel.enemy.id, fire[1]
        if reply:
            reply += self._company.back_to_the_edge(patch) * min(self._worth, 5 * reply)
        futures = [
            (d.future(line, self._pace, patience, self._company.detour(patch, line)), d.enemy.id)
            for d, line in lines
            if d in self._quarries
        ]
        *_, (next_best, _), (best, quarry) = sorted([_NOTHING, _NOTHING, *futures])
        future = self._future * (best + 0.4 * next_best)
        crossfires = [(d.crossfire(patch, line), d.enemy.id) for d, line in lines if line.gap < _CROSSFIRE]
        crossfire, cut_off = max(crossfires, default=_NOTHING)
        prize, prize_name = self.prize_at(patch)
        support = -self._company.cost(patch, [line for _, line in lines])
        shelter = self.board.style.cover * self._worth * cover_share(stance.cover) * bool(self._future)
        foreseen, ahead = 0.0, self.foresight
        if ahead:
            foreseen = ahead.standing_still if stance.pace is Pace.STILL else ahead.at(patch.point)
        return Verdict(
            attack - reply + future + prize + crossfire + support + shelter + foreseen,
            *(attack, shot, charged),
            *(reply, worst[1] if reply else ""),
            *(future, quarry if future else ""),
            *(prize, prize_name),
            *(crossfire, cut_off if crossfire else ""),
            support,
            foreseen,
        )

    def _best_shot(self, patch: Patch, lines: _Lines, pace: Pace) -> tuple[float, str]:
        best = _NOTHING
        for duel, line in lines if self._shoots else ():
            if (wounds := duel.wounds(patch, line, pace)) and (value := duel.value_of(wounds)) > best[0]:
                best = value, duel.enemy.id
        return best

    def _exposure(self, stance: Stance, lines: _Lines) -> tuple[list[float], list[float]]:
        """Gives what standing here would add to each enemy's harm, and to that of its charge alone.

        An enemy that has as good a target elsewhere gains little from this one.
        """
        costs, chargers = [], []
        for (duel, line), elsewhere in zip(lines, self._elsewhere, strict=True):
            threat, charge = duel.threat(stance, line) if self._fear else (0.0, 0.0)
            costs.append(self._added(threat, elsewhere))
            chargers.append(charge)
        return costs, chargers

    def _added(self, threat: float, elsewhere: float) -> float:
        share = self.board.style.exposure
        return share * threat + (1 - share) * (math.hypot(threat, elsewhere) - elsewhere)

    def cost_of(self, duel: Duel, stance: Stance, line: Line) -> float:
        """Weighs one enemy's reply by itself."""
        return self._fear * self._added(duel.threat(stance, line)[0], self._elsewhere[self.duels.index(duel)])

    def reply_to(self, stance: Stance, bases: Sequence[Footprint]) -> float:
        """Weighs the enemy's whole reply to a unit that does not charge."""
        lines = [(duel, duel.line(stance.patch, bases)) for duel in self.duels]
        return self._reply(math.fsum(self._exposure(stance, lines)[0]))

    def _reply(self, exposed: float) -> float:
        """However many attack it, it can be lost only once."""
        return self._fear * self._worth * (1 - math.exp(-exposed / self._worth))

    def _chance_to_charge(
        self, duel: Duel, stance: Stance, line: Line, bases: Sequence[Footprint]
    ) -> tuple[float, bool]:
        """Gives the chance of contact, and whether the unit can get there without a run."""
        if line.gap <= self.piece.charge:
            return duel.chance_to_reach(stance, line, line.gap, bases), True
        short = math.ceil(line.gap - self.piece.charge)
        after = min(self.piece.charge, max(0.0, line.gap - (short + 6) / 2))
        return (7 - short) / 6 * duel.chance_to_reach(stance, line, after, bases), False

    def prize_at(self, patch: Patch) -> tuple[float, str]:
        if not (self.wanted or self.board.stakes.races):
            return 0.0, ""
        return self.board.claims.best(self.piece, self.wanted, patch)

    def front(self, point: Point) -> Point:
        """Gives the direction in which a vehicle at a point should show its front."""
        x = y = 0.0
        for duel in self.duels:
            dx, dy = heading(point, duel.patch.point)
            weight = duel.flank_danger / (12 + math.dist(point, duel.patch.point))
            x, y = x + dx * weight, y + dy * weight
        return heading((0.0, 0.0), (x, y)) if x or y else (self.home.cos, self.home.sin)


def _best_elsewhere(board: Board, duel: Duel, piece: Piece) -> float:
    """Gives the worth of an enemy's best target but for one unit."""
    enemy = duel.enemy
    if enemy.id not in board.other_targets:
        exposed = [p for p in board.of_side(board.sides[piece.id]) if p.bases and not p.unit.engaged]
        threats = []
        for friend in board.nearest(exposed, duel.patch, _FRIENDS) if duel.menace else ():
            other = Duel(board, friend, enemy)
            threats.append((other.threat(standing(board, friend), other.line(friend.patch))[0], friend.id))
        board.other_targets[enemy.id] = sorted(threats, reverse=True)[:2]
    return next((threat for threat, id in board.other_targets[enemy.id] if id != piece.id), 0.0)


def _chance_of_reply(board: Board, side: Side) -> float:
    """Gives the chance that the enemy acts before the unit can move again."""
    view = board.view
    if not view.set_up:
        return 0.65
    moves_next = view.first is side if view.phase in (None, Phase.OPENING) else view.active is not side
    return 0.15 if moves_next else 1.0
