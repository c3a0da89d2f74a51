"""Where the units that are not on the table are likely to appear."""

import math
from collections.abc import Sequence

from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.position.pieces import Piece
from game.rules.missions.reserves import reserve_needs
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Whereabouts
from game.rules.model.view import View
from game.rules.terms.arrivals import arrival_terms, entry_stretches, walks_on_in
from game.rules.terms.regions import zone
from game.table.polygons import Point, along, dot, heading, middle

_SPREAD = 0.6
"""Units yet to appear are spread over this share of their edge or zone."""


def expected_patches(view: View, pieces: Sequence[Piece]) -> dict[str, tuple[Patch, float]]:
    """Gives each unit's patch, and the chance that it can act from there in its next turn."""
    found = {piece.id: (piece.patch, 1.0) for piece in pieces if piece.bases}
    for side in Side:
        absent = [p for p in pieces if p.unit.side is side and not p.bases and not p.unit.aboard]
        others = [p.patch.point for p in pieces if p.bases and p.unit.side is not side]
        aim = middle(others) if others else view.table.area.centre
        for number, piece in enumerate(absent):
            if view.set_up and piece.unit.place is Whereabouts.UNDEPLOYED:
                continue
            across = _SPREAD * ((number + 0.5) / len(absent) - 0.5)
            point, chance = _appears_at(view, piece, aim, across)
            found[piece.id] = piece.patch.at(*point), chance
    for piece in pieces:
        if piece.unit.aboard in found:
            found[piece.id] = found[piece.unit.aboard or ""]
    return found


def _appears_at(view: View, piece: Piece, aim: Point, across: float) -> tuple[Point, float]:
    unit, area = piece.unit, view.table.area
    reserves = view.scenario.battle.reserves
    is_deploying = unit.place is Whereabouts.UNDEPLOYED and unit.group not in reserves
    if is_deploying and not arrival_terms(view, unit) and not (home := zone(view, unit.side)).is_empty:
        dx, dy = heading(home.middle, aim)
        width = abs(dy) * home.bounds.width + abs(dx) * home.bounds.depth
        front = home.nearest(along(along(home.middle, (dx, dy), 12.0), (-dy, dx), across * width))
        return along(front, (dx, dy), -piece.patch.short), 0.6
    stretch = min(entry_stretches(view, unit), key=lambda stretch: stretch.distance_to(aim))
    edge = stretch.edge
    level = dot(aim, edge.lengthwise) + across * (stretch.end - stretch.start) / 2
    on_edge = along((0.0, 0.0), edge.inward, area.line(edge) - piece.patch.short)
    point = along(on_edge, edge.lengthwise, max(stretch.start, min(stretch.end, level)))
    turn = view.turn + (not view.turn or view.active is unit.side or view.active is not view.first)
    if Mark.DUE in unit.marks or (walks_on_in(view, unit) or math.inf) <= turn:
        return point, 0.8
    return point, 0.8 * max(0, 7 - reserve_needs(view, turn, unit)) / 6
