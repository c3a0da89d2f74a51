"""What a unit's friends add to a place, and how it and they get in each other's way."""

import math
from collections.abc import Sequence

from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.duel import Duel, Line
from game.advisor.planner.judging.stance import standing
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.model.questions import Phase
from game.rules.terms.retreat import retreat_edge
from game.table.polygons import nearest_on_segment

_FRIENDS = 12
_NEIGHBOURHOOD = 14.0
"""A unit counts for less and less over this distance."""
_NEXT_MOVE, _ROOM, _A_FALL_BACK = 7.0, 2.5, 10.0


class Company:
    """The friends near one unit."""

    def __init__(self, board: Board, piece: Piece, duels: Sequence[Duel]) -> None:
        self.board, self.piece, style = board, piece, board.style
        side, home = board.sides[piece.id], board.patches[piece.id]
        self._worth, self._has_turns = board.worth(piece).total, bool(board.stakes.turns_left(side))
        self._lonely = style.support * self._worth * min(1.0, board.stakes.turns_left(side.other) / 2)
        friends = board.nearest([p for p in board.of_side(side) if p is not piece], home, _FRIENDS)
        reach = piece.speed + _NEXT_MOVE if piece.bases else math.inf
        self._neighbours = [
            p.patch for p in friends if p.bases and not p.is_lone_character and p.patch.gap_to(home) < reach
        ]
        self._friends = [(board.patches[p.id], p.strength * board.presence[p.id]) for p in friends]
        self._enemies = [duel.enemy.strength * board.presence[duel.enemy.id] for duel in duels]
        self._edge = retreat_edge(board.view, piece.unit) if piece.bases else board.view.home_edge(side)
        self._flight = (
            0.0 if piece.nerve.always_rallies else style.edge * piece.nerve.fails(piece.unit.under_half)
        )
        is_to_shoot = board.view.phase in (None, Phase.MOVEMENT) and piece.unit.is_vehicle and style.courtesy
        self._lines_of_fire = [
            line for friend in (friends if is_to_shoot else ()) if (line := _line_of_fire(board, friend))
        ]

    def cost(self, patch: Patch, lines: Sequence[Line]) -> float:
        """Weighs being alone, crowding a friend and blocking its fire. There is a line for each duel."""
        return self._outnumbered(patch, lines) + self._crowding(patch) + self._in_the_way(patch)

    def _outnumbered(self, patch: Patch, lines: Sequence[Line]) -> float:
        """Weighs being outnumbered on the spot, which is how an army is beaten piece by piece."""
        if not self._lonely:
            return 0.0
        ours, theirs, (x, y) = self.piece.strength, 1.0, patch.point
        for friend, strength in self._friends:
            ours += strength * math.exp(-math.hypot(friend.x - x, friend.y - y) / _NEIGHBOURHOOD)
        for line, strength in zip(lines, self._enemies, strict=True):
            theirs += strength * math.exp(-line.gap / _NEIGHBOURHOOD)
        return self._lonely * theirs / (ours + theirs)

    def detour(self, patch: Patch, line: Line) -> float:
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

    def back_to_the_edge(self, patch: Patch) -> float:
        """Gives the share of its worth that a unit risks where a rout would take it off the table."""
        if not self._flight:
            return 0.0
        area, edge = self.board.view.table.area, self._edge
        room = area.inches_from(edge, patch.point) - patch.reach(*edge.inward)
        return self._flight * max(0.0, 1 - room / _A_FALL_BACK)

    def _crowding(self, patch: Patch) -> float:
        if self.piece.is_lone_character or not self._has_turns:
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


def _line_of_fire(board: Board, piece: Piece) -> tuple[Patch, Patch, float] | None:
    """Gives a unit's patch, its best target's, and what it would lose by having to fire elsewhere."""
    if piece.id not in board.lines_of_fire:
        shots = [(0.0, ""), (0.0, "")]
        enemies = board.of_side(board.sides[piece.id].other) if piece.bases and not piece.unit.engaged else []
        for enemy in board.nearest(enemies, piece.patch, _FRIENDS):
            duel = Duel(board, piece, enemy)
            wounds = duel.wounds(piece.patch, duel.line(piece.patch), standing(board, piece).pace)
            shots.append((duel.value_of(wounds), enemy.id))
        *_, (next_best, _), (best, id) = sorted(shots)
        board.lines_of_fire[piece.id] = (
            (piece.patch, board.patches[id], best - next_best / 2) if best else None
        )
    return board.lines_of_fire[piece.id]
