"""Where a unit stands, and how it got there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.estimates.formation import cover_of, crowd_of
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.estimates.patch import Patch, patch_of
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.model.units import Mark
from game.table.shapes import Footprint


class Stance(NamedTuple):
    """Where a unit ends its move, and how it got there."""

    patch: Patch
    cover: float = NO_COVER
    moved: float = 0.0
    pace: Pace = Pace.STILL
    crowd: int = 0
    """A large marker would hit so many of its models, or with 0 as many as now."""


def stance_on(board: Board, piece: Piece, bases: Sequence[Footprint], moved: float, pace: Pace) -> Stance:
    """Returns the Stance of a unit whose models stand just so."""
    cover = NO_COVER if piece.unit.is_vehicle else cover_of(board.ground, bases)
    return Stance(patch_of(bases), cover, moved, pace, crowd_of(bases))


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
