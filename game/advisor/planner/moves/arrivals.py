"""Where a unit should come on from reserve."""

from collections.abc import Iterator, Sequence
from itertools import islice

from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.judging.stance import Stance, pace_of
from game.advisor.planner.moves.ranks import dressed
from game.advisor.planner.moves.search import Plan, Search
from game.advisor.planner.moves.transports import Ride
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.foresight import Foresight
from game.advisor.ways_on_and_off import deep_strikes
from game.rules.legality import faults
from game.rules.missions.reserves import entrances
from game.rules.model.actions import Move, Path
from game.rules.movement.allowance import allowance
from game.rules.movement.paths import standing_at
from game.rules.positions.placement import index_of, normal_clearance
from game.rules.terms.arrivals import open_stretches
from game.table.formations import shifted
from game.table.polygons import Point, along, bearing
from game.table.shapes import Footprint
from game.table.zones import Edge

_APART = 5
"""Ways on are weighed so many inches apart."""
_DRIFT_RISK = 0.06


def best_arrival(board: Board, piece: Piece) -> Plan | None:
    """Returns the best legal way for a unit that is due to come on, or None if it has no room."""
    view, unit = board.view, piece.unit
    squad = board.pieces.get(unit.bought_with or "")
    outlook = Outlook(board, piece, runs=True)
    judge = outlook.at
    if squad and not squad.bases:
        ride = Ride(board, piece, squad)
        judge, outlook = ride.at, ride.outlook
    search, most = Search(outlook, 0.0, judge), allowance(view, unit)
    doors = list(_doors(outlook, most))
    if board.style.foresight and doors:
        outlook.foresight = Foresight(board, piece, [stance.patch.point for *_, stance in doors], _APART - 1)
    spots = sorted(
        ((judge(stance, ()).total, edge, depth, stance.patch.point) for edge, depth, stance in doors),
        reverse=True,
    )
    plans, edges = list(_deep_strikes(board, piece)), {}
    for _, edge, depth, point in spots[: board.style.tries]:
        for move in islice(entrances(view, unit, point), 1):
            for way in _variations(outlook, move, edge, most - depth):
                plans.append(plan := search.weigh(*way))
                edges[plan.stance.patch] = edge
    best = max(plans, key=lambda plan: plan.value, default=None)
    if best and len(best.bases) > 1 and board.style.dresses_ranks and not unit.is_vehicle:
        ways = _in_open_order(outlook, best, edges[best.stance.patch], most)
        best = max([best, *(search.weigh(*way) for way in ways)], key=lambda plan: plan.value)
    return best


def _in_open_order(
    outlook: Outlook, plan: Plan, edge: Edge, most: float
) -> Iterator[tuple[Move, list[Footprint]]]:
    view, unit = outlook.board.view, outlook.piece.unit
    index, way, line = index_of(view), normal_clearance(view, unit), view.table.area.line(edge)

    def has_room(_: int, place: Footprint) -> bool:
        return place.span(edge.inward)[1] - line < most and index.is_free(place, way)

    places = dressed(outlook, plan.stance, plan.verdict, plan.bases, lambda _, point: True, has_room)
    if places and isinstance(plan.action, Move) and not faults(view, move := _ending(plan.action, places)):
        yield move, places


def _ending(move: Move, places: Sequence[Footprint]) -> Move:
    pairs = zip(move.paths, places, strict=True)
    return Move(move.unit, tuple(Path(path.unit, path.model, (end.pose,)) for path, end in pairs))


def _doors(outlook: Outlook, most: float) -> Iterator[tuple[Edge, float, Stance]]:
    board, piece = outlook.board, outlook.piece
    area, shape, careful = board.view.table.area, piece.patch, board.view.rules.movement.careful_speed
    for stretch in open_stretches(board.view, piece.unit):
        edge = stretch.edge
        for level in range(round(stretch.start) + 3, round(stretch.end), _APART):
            for depth in sorted({most, min(most, careful), min(most, 2 * careful)}):
                inside = along((0.0, 0.0), edge.inward, area.line(edge) + depth - shape.short)
                point: Point = along(inside, edge.lengthwise, level)
                square = board.ground.at(*point)
                if piece.mover not in (
                    square.difficult_for if piece.unit.is_vehicle else square.impassable_for
                ):
                    way = edge.inward if piece.unit.is_vehicle else edge.lengthwise
                    patch = Patch(*point, shape.long, shape.short, *way)
                    yield edge, depth, Stance(patch, square.cover, depth, pace_of(board, piece, depth))


def _variations(
    outlook: Outlook, move: Move, edge: Edge, held_back: float
) -> Iterator[tuple[Move, list[Footprint]]]:
    """Yields a way on that goes as far as it can, and the same stopped short and turned to the enemy."""
    view = outlook.board.view
    ends = [standing_at(view, (path.unit, path.model), path.poses[-1]) for path in move.paths]
    yield move, ends
    places = shifted(ends, edge.outward, held_back)
    if outlook.piece.unit.is_vehicle:
        places = [Footprint(p.base, p.x, p.y, bearing(outlook.front(p.point))) for p in places]
    other = _ending(move, places)
    if places != ends and not faults(view, other):
        yield other, places


def _deep_strikes(board: Board, piece: Piece) -> Iterator[Plan]:
    outlook = None
    for order in islice(deep_strikes(board.view, piece.unit), 2 * board.style.tries):
        outlook = outlook or Outlook(board, piece, charges=False)
        stance = Stance(piece.patch.at(*order.point), pace=Pace.MOVED)
        verdict = outlook.at(stance)
        if not faults(board.view, order):
            yield Plan(verdict.total - _DRIFT_RISK * board.worth(piece).total, verdict, stance, order)
