"""The one judgement: what a unit would gain and risk by standing somewhere."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.advisor.planner.board import Board
from game.advisor.planner.duel import Duel, Line, Stance
from game.advisor.planner.expectation import lead_of
from game.advisor.planner.firepower import Pace
from game.advisor.planner.patch import Patch
from game.advisor.planner.pieces import Piece
from game.rules.attacks.attack_stats import is_shaken_or_stunned
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark
from game.table.polygons import Point, heading, nearest_on_segment
from game.table.shapes import Footprint

_ENEMIES = 12
"""A unit reckons with so many of the nearest enemies."""
_FRIENDS = 6
_QUARRIES = 4
"""It plans later turns against so many of them."""
_NEIGHBOURHOOD = 14.0
_NEXT_MOVE, _ROOM = 7.0, 2.5
_CROSSFIRE = 12.0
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
    """This is less than nothing where the enemy is stronger than its friends."""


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
            for enemy in nearest(board, board.of_side(side.other), self.home, _ENEMIES, keeps_prey=True)
        ]
        self._shoots = shoots and not all(map(is_shaken_or_stunned, piece.unit.living))
        charges = charges and bool(piece.charge) and Mark.FIRED_STEADY not in piece.unit.marks
        self._charge_reach = piece.charge + 6 * (runs and piece.is_fleet) if charges else -1.0
        self._only, self._ids = "", [duel.enemy.id for duel in self.duels]
        wariness = 1 + style.caution * lead_of(board, side)
        self._fear = style.reply * wariness * _chance_of_reply(board, side)
        self._elsewhere = [_best_elsewhere(board, duel, piece) if style.reply else 0.0 for duel in self.duels]
        self._future = style.future * min(2.0, board.stakes.turns_left(side))
        self._worth = max(1.0, board.worth(piece).total)
        self._lonely = style.support * self._worth * min(1.0, board.stakes.turns_left(side.other) / 2)
        friends = nearest(board, [p for p in board.of_side(side) if p is not piece], self.home, _ENEMIES)
        self._strength = piece.strength
        reach = piece.speed + _NEXT_MOVE if piece.bases else math.inf
        self._neighbours = [
            p.patch
            for p in friends
            if p.bases and not p.is_lone_character and p.patch.gap_to(self.home) < reach
        ]
        self._friends = [(board.patches[p.id], p.strength * board.presence[p.id]) for p in friends]
        self._enemies = [d.enemy.strength * board.presence[d.enemy.id] for d in self.duels]
        self._quarries = self.duels if self._future else []
        if piece.bases and len(self._quarries) > _QUARRIES:
            promise = {d: d.future(d.line(self.home)._replace(ours=0.5), self._pace, 0.7) for d in self.duels}
            self._quarries = sorted(promise, key=promise.__getitem__)[-_QUARRIES:]
        is_to_shoot = board.view.phase in (None, Phase.MOVEMENT) and piece.unit.is_vehicle and style.courtesy
        self._lines_of_fire = [
            line for friend in (friends if is_to_shoot else ()) if (line := _line_of_fire(board, friend))
        ]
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
            chance, is_direct = self._chance_to_charge(duel, stance, line)
            if chance:
                fire = self._best_shot(patch, lines, Pace.MOVED) if is_direct else _NOTHING
                value, locked = duel.charge(duel.closeness(line, bases))
                gain = fire[0] + chance * (value + 0.6 * locked * elsewhere)
                # A combat shelters it from shooting, but not from the charges of others.
                change = chance * locked * (math.fsum(chargers) - own - 0.9 * (exposed - cost))
                risk = self._reply(exposed + change - chance * cost * duel.enemy.unit.can_fight)
                if gain - risk > attack - reply:
                    attack, reply, charged, shot = gain, risk, duel.enemy.id, fire[1]
        futures = [
            (d.future(line, self._pace, patience, self._detour(patch, line)), d.enemy.id)
            for d, line in lines
            if d in self._quarries
        ]
        *_, (next_best, _), (best, quarry) = sorted([_NOTHING, _NOTHING, *futures])
        future = self._future * (best + 0.25 * next_best)
        crossfires = [(d.crossfire(patch, line), d.enemy.id) for d, line in lines if line.gap < _CROSSFIRE]
        crossfire, cut_off = max(crossfires, default=_NOTHING)
        prize, prize_name = self.prize_at(patch)
        support = self._support(patch, lines) - self._in_the_way(patch) - self._crowding(patch)
        return Verdict(
            attack - reply + future + prize + crossfire + support,
            *(attack, shot, charged),
            *(reply, worst[1] if reply else ""),
            *(future, quarry if future else ""),
            *(prize, prize_name),
            *(crossfire, cut_off if crossfire else ""),
            support,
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
        costs, chargers, share = [], [], self.board.style.exposure
        for (duel, line), elsewhere in zip(lines, self._elsewhere, strict=True):
            threat, charge = duel.threat(stance, line) if self._fear else (0.0, 0.0)
            costs.append(share * threat + (1 - share) * (math.hypot(threat, elsewhere) - elsewhere))
            chargers.append(charge)
        return costs, chargers

    def _support(self, patch: Patch, lines: _Lines) -> float:
        """Weighs being outnumbered on the spot, which is how an army is beaten piece by piece."""
        if not self._lonely:
            return 0.0
        ours, theirs, (x, y) = self._strength, 1.0, patch.point
        for friend, strength in self._friends:
            ours += strength * math.exp(-math.hypot(friend.x - x, friend.y - y) / _NEIGHBOURHOOD)
        for (_, line), strength in zip(lines, self._enemies, strict=True):
            theirs += strength * math.exp(-line.gap / _NEIGHBOURHOOD)
        return -self._lonely * theirs / (ours + theirs)

    def _detour(self, patch: Patch, line: Line) -> float:
        """Gives how much longer the way to an enemy is for the friends and terrain that are in it."""
        piece, (x, y), (gap, dx, dy, *_) = self.piece, patch.point, line
        if piece.flies or not self.board.style.detour:
            return 0.0
        front, half, blocked = patch.reach(dx, dy), 0.6 * patch.reach(-dy, dx), 0.0
        for friend in self._neighbours:
            ahead = (friend.x - x) * dx + (friend.y - y) * dy
            if 0 < ahead < front + min(gap, _NEXT_MOVE):
                aside = abs((friend.x - x) * dy - (friend.y - y) * dx)
                blocked = max(blocked, 1 - aside / (half + friend.reach(-dy, dx)))
        for far in (2.0, 5.0):
            square = self.board.ground.at(x + dx * (front + far), y + dy * (front + far))
            if far < gap:
                hinders = (
                    1.0
                    if piece.mover in square.impassable_for
                    else 0.35 * (piece.mover in square.difficult_for)
                )
                blocked = max(blocked, hinders)
        return self.board.style.detour * min(1.0, 1.3 * blocked)

    def _crowding(self, patch: Patch) -> float:
        if self.piece.is_lone_character or not self._future:
            return 0.0
        nearest_gap = min((patch.gap_to(friend) for friend in self._neighbours), default=_ROOM)
        return self.board.style.crowding * self._worth * max(0.0, 1 - nearest_gap / _ROOM)

    def _in_the_way(self, hull: Patch) -> float:
        """Weighs the shots of its friends that a vehicle would block."""
        cost = 0.0
        for start, end, value in self._lines_of_fire:
            x, y = nearest_on_segment(hull.point, start.point, end.point)
            if (x, y) != start.point and (aside := math.hypot(x - hull.x, y - hull.y)) < hull.long + 1:
                cost += value * min(1.0, (hull.long + 1 - aside) / max(2.0, start.long))
        return self.board.style.courtesy * cost

    def _reply(self, exposed: float) -> float:
        """However many attack it, it can be lost only once."""
        return self._fear * self._worth * (1 - math.exp(-exposed / self._worth))

    def _chance_to_charge(self, duel: Duel, stance: Stance, line: Line) -> tuple[float, bool]:
        """Gives the chance of contact, and whether the unit can get there without a run."""
        if line.gap <= self.piece.charge:
            return duel.chance_to_reach(stance, line, line.gap), True
        short = math.ceil(line.gap - self.piece.charge)
        after = min(self.piece.charge, max(0.0, line.gap - (short + 6) / 2))
        return (7 - short) / 6 * duel.chance_to_reach(stance, line, after), False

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


def standing(board: Board, piece: Piece) -> Stance:
    """Returns a unit's Stance as it is now."""
    unit = piece.unit
    if unit.is_vehicle:
        return Stance(piece.patch, piece.cover, unit.speed, pace_of(board, piece, unit.speed))
    has_moved = Mark.MOVED in unit.marks or unit.falling_back
    return Stance(piece.patch, piece.cover, 0.0, Pace.MOVED if has_moved else Pace.STILL)


def pace_of(board: Board, piece: Piece, moved: float) -> Pace:
    """Gives the pace at which a unit would fire after going so far."""
    careful = board.view.rules.movement.careful_speed or 1.0
    if moved < 1e-6:
        return Pace.MOVED if Mark.MOVED in piece.unit.marks and not piece.unit.is_vehicle else Pace.STILL
    return Pace(min(3, math.ceil((moved - 1e-4) / careful))) if piece.unit.is_vehicle else Pace.MOVED


def nearest(
    board: Board, pieces: Sequence[Piece], patch: Patch, count: int, keeps_prey: bool = False
) -> list[Piece]:
    """Lists so many of the nearest units. A unit whose death would win the game counts as near."""
    if len(pieces) <= count:
        return list(pieces)

    def remoteness(piece: Piece) -> float:
        if keeps_prey and board.stakes.life.get(piece.id):
            return 0.0
        return math.dist(patch.point, board.patches[piece.id].point) + 12 * (not piece.bases)

    return sorted(pieces, key=remoteness)[:count]


def _best_elsewhere(board: Board, duel: Duel, piece: Piece) -> float:
    """Gives the worth of an enemy's best target but for one unit."""
    enemy = duel.enemy
    if enemy.id not in board.other_targets:
        exposed = [p for p in board.of_side(board.sides[piece.id]) if p.bases and not p.unit.engaged]
        threats = []
        for friend in nearest(board, exposed, duel.patch, _FRIENDS) if duel.menace else ():
            other = Duel(board, friend, enemy)
            threats.append((other.threat(standing(board, friend), other.line(friend.patch))[0], friend.id))
        board.other_targets[enemy.id] = sorted(threats, reverse=True)[:2]
    return next((threat for threat, id in board.other_targets[enemy.id] if id != piece.id), 0.0)


def _line_of_fire(board: Board, piece: Piece) -> tuple[Patch, Patch, float] | None:
    """Gives a unit's patch, its best target's, and what it would lose by having to fire elsewhere."""
    if piece.id not in board.lines_of_fire:
        shots = [_NOTHING, _NOTHING]
        enemies = board.of_side(board.sides[piece.id].other) if piece.bases and not piece.unit.engaged else []
        for enemy in nearest(board, enemies, piece.patch, _ENEMIES):
            duel = Duel(board, piece, enemy)
            wounds = duel.wounds(piece.patch, duel.line(piece.patch), standing(board, piece).pace)
            shots.append((duel.value_of(wounds), enemy.id))
        *_, (next_best, _), (best, id) = sorted(shots)
        board.lines_of_fire[piece.id] = (
            (piece.patch, board.patches[id], best - next_best / 2) if best else None
        )
    return board.lines_of_fire[piece.id]


def _chance_of_reply(board: Board, side: Side) -> float:
    """Gives the chance that the enemy acts before the unit can move again."""
    view = board.view
    if not view.set_up:
        return 0.65
    moves_next = view.first is side if view.phase in (None, Phase.OPENING) else view.active is not side
    return 0.15 if moves_next else 1.0
