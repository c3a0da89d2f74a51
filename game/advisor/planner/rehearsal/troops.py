"""One side's units as a rehearsal goes on."""

from collections.abc import Callable, Sequence

import numpy as np

from game.advisor.combat_role import combat_role_of
from game.advisor.planner.estimates.ground import cover_share
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.position.stakes import Prize
from game.advisor.planner.rehearsal.matches import Matches
from game.advisor.planner.rehearsal.tactics import Manner, Tactic
from game.rules.model.questions import Phase
from game.rules.model.units import Mark, Status
from game.table.polygons import Point
from game.table.sight_grid import Floats

TINY = np.float32(1e-6)
_PACE, _SITTING_PACE = 0.85, 0.3
"""A unit gains the first share of its move, what with obstacles, or the second if its side is sitting."""
_RUN = 3.0
_ARRIVES_LATER = 0.6


class Troops:
    """Each array has a row for each unit. Those that change have a column for each try."""

    def __init__(
        self,
        board: Board,
        pieces: Sequence[Piece],
        enemies: Sequence[Piece],
        tactics: Sequence[Sequence[Tactic]],
    ) -> None:
        view, patches, tries = board.view, board.patches, len(tactics)
        self.side = board.sides[pieces[0].id]
        self._board, self._rows = board, {piece.id: row for row, piece in enumerate(pieces)}

        def fixed(of: Callable[[Piece], float]) -> Floats:
            return np.array([of(piece) for piece in pieces], np.float32)[:, None]

        def changing(of: Callable[[Piece], float]) -> Floats:
            return np.repeat(fixed(of), tries, axis=1)

        pace = _SITTING_PACE if board.sitting is self.side else _PACE
        self.matches = Matches(board.armoury, pieces, enemies)
        self.radius = fixed(lambda p: 0.3 * patches[p.id].long + 0.6 * patches[p.id].short)
        self.speed = fixed(lambda p: min(12.0, p.speed) * pace)
        self.run = fixed(lambda p: _RUN * p.is_fleet)
        self.reach = fixed(lambda p: p.charge + _RUN * p.is_fleet if p.charge else -99.0)
        self.is_brawler = fixed(lambda p: combat_role_of(p.unit).brawler)
        self.stand_off = fixed(lambda p: 1.0 if combat_role_of(p.unit).brawler else 5.0)
        self.can_fight = fixed(lambda p: p.unit.can_fight)
        self.takes_cover = fixed(lambda p: not p.unit.is_vehicle)
        self.wounds = fixed(lambda p: max(1, sum(m.wounds for u in p.party for m in u.living)))
        means = 1.0 if any(board.stakes.losses.values()) else board.style.means
        aims = board.style.objectives
        self.points = fixed(lambda p: means * p.strength + aims * board.stakes.life.get(p.id, 0.0))
        self.points_a_wound = (
            self.points + aims * fixed(lambda p: board.claims.claim_of(p)[1])
        ) / self.wounds
        """Fire and charges go where they would do most by this measure."""
        self._share_left = fixed(lambda p: len(p.unit.living) / p.unit.size * bool(p.speed))
        self.fails = fixed(
            lambda p: p.nerve.fails(p.unit.under_half) * (0.3 if p.nerve.always_rallies else 1)
        )
        self.stands_out = fixed(lambda p: 0.3 if p.is_lone_character else 1.0)
        self.rides = [
            (self._rows[p.id], self._rows[p.unit.aboard]) for p in pieces if p.unit.aboard in self._rows
        ]
        self.moves_left = board.stakes.turns_left(self.side) + (view.active is self.side)
        self._bounds = view.table.width, view.table.depth

        manner, self.prize = np.array(tactics, np.intp).T
        for squad, transport in self.rides:
            manner[squad], self.prize[squad] = manner[transport], self.prize[transport]
        self.follows = {each: (manner == each).astype(np.float32) for each in Manner}
        """This is 1 for a unit that behaves in a Manner, and 0 for any other."""
        self.x, self.y = changing(lambda p: patches[p.id].x), changing(lambda p: patches[p.id].y)
        self.cover = changing(lambda p: cover_share(p.cover))
        self.alive = changing(lambda p: board.worth(p).stays if p.unit.falling_back else 1.0)
        self.is_out = changing(lambda p: not p.unit.aboard)
        self.is_present = fixed(lambda p: bool(board.pieces.get(p.unit.aboard or "", p).bases))

        # The rest hold for its first turn only.
        is_moving = view.phase is Phase.MOVEMENT
        self.has_moved = changing(
            lambda p: is_moving and p.unit.side is view.active and bool(p.unit.last_move)
        )
        self.is_settled = self.has_moved.copy()
        """It makes no move of its own, whether or not it has made one."""
        self.is_held = fixed(lambda p: p.unit.falling_back or _is_stopped_by(p, Status.STUNNED))
        self.is_silent = fixed(lambda p: _is_stopped_by(p, Status.STUNNED, Status.SHAKEN))
        self._arrives = fixed(lambda p: min(1.0, board.presence[p.id] / 0.8))

    def move(self, piece: Piece, points: Sequence[Point]) -> None:
        """Moves a unit and its passengers to one point in each try. In the last, it stands there unmoved."""
        row = self._rows[piece.id]
        for each in (row, *(squad for squad, transport in self.rides if transport == row)):
            self.x[each], self.y[each] = np.array(points, np.float32).T
            self.has_moved[each, :-1] = self.is_settled[each] = self.is_present[each] = 1
        if not piece.unit.is_vehicle:
            self.cover[row] = [cover_share(self._board.ground.at(*point).cover) for point in points]

    def begin_turn(self) -> None:
        self.is_present += (1 - self.is_present) * self._arrives

    def end_turn(self) -> None:
        self.has_moved[:] = self.is_settled[:] = self.is_held[:] = self.is_silent[:] = 0
        self._arrives[:] = _ARRIVES_LATER
        self.moves_left -= 1

    def step(self, dx: Floats, dy: Floats) -> None:
        """Moves the units, as far as the table goes."""
        self.x, self.y = np.clip(self.x + dx, 0, self._bounds[0]), np.clip(self.y + dy, 0, self._bounds[1])

    def may_win(self, prize: Prize) -> Floats:
        """Gives 1 for a unit that a prize is open to, and 0 for any other."""
        return np.array([[prize.units is None or id in prize.units] for id in self._rows], np.float32)

    @property
    def is_sound(self) -> Floats:
        """This is the chance that each unit is fit to hold ground."""
        return np.clip((self.alive * self._share_left - 0.25) / 0.55, 0, 1)

    @property
    def on_table(self) -> Floats:
        """This share of each unit stands on the table."""
        return self.alive * self.is_present * self.is_out

    @property
    def strength(self) -> Floats:
        """These are the army points that are left in each try."""
        points: Floats = (self.alive * self.points).sum(0)
        return points

    def hurt(self, wounds: Floats) -> None:
        """Takes off wounds. However much is aimed at a unit, it can lose only what it has left."""
        share, alive = wounds / self.wounds, self.alive
        self.alive = alive - share * alive / (np.sqrt(share * share + alive * alive) + TINY)


def _is_stopped_by(piece: Piece, *damage: Status) -> bool:
    return Mark.PINNED in piece.unit.marks or any(each in piece.unit.status for each in damage)
