"""The Movement phase, one unit at a time, and free moves."""

import math
from collections.abc import Iterator

from game.advisor import movement as by_rule_of_thumb
from game.advisor.advice import Advice
from game.advisor.objectives import gains_by_leaving
from game.advisor.planner.estimates.patch import patch_of
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.moves.arrivals import best_arrival
from game.advisor.planner.moves.footwork import Footwork
from game.advisor.planner.moves.search import Plan, Search
from game.advisor.planner.moves.tank_shock import tank_shocks
from game.advisor.planner.moves.transports import Ride, getting_in, getting_out
from game.advisor.planner.orders import reasons
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.foresight import foresight_of_move
from game.advisor.ways_on_and_off import moves_off
from game.rules.legality import faults
from game.rules.missions.reserves import reserves_due
from game.rules.model.actions import Done, TakeBack
from game.rules.model.questions import AskMove, AskPhase, Phase
from game.rules.model.units import Mark
from game.rules.movement.allowance import allowance, cannot_move
from game.rules.movement.paths import origin_of
from game.table.polygons import middle


def next_move(board: Board, question: AskPhase) -> Advice:
    """Advises the next order of a Movement phase, or Done."""
    if advice := _within_the_roll(board):
        return advice
    for piece in _in_turn(board, question):
        if (advice := advise_unit(board, question, piece)) and advice.action:
            return advice
    if faults(board.view, Done()):
        # Whatever holds the phase open, such as a straggler, is a matter of rules and not of judgement.
        return Advice(
            by_rule_of_thumb.next_move(board.view, question), "This must be settled before the phase can end."
        )
    return Advice(Done(), "End the phase: every unit is where it does most good.")


def _within_the_roll(board: Board) -> Advice | None:
    """Plans a move again, if difficult ground has just cut it short."""
    view = board.view
    if len(view.log) < 2 or not board.style.dresses_ranks:
        return None
    roll, move = view.log[-2], view.log[-1]
    piece = board.pieces.get(roll.unit or "")
    if roll.kind != "terrain" or move.unit != roll.unit or not piece or not piece.unit.last_move:
        return None
    most = allowance(view, piece.unit)
    if (
        cannot_move(piece.unit, view)
        or piece.unit.allowance is None
        or piece.unit.last_move.distance < most - 0.05
    ):
        return None
    start = patch_of(Footwork(view, piece.unit).starts)
    search = Search(Outlook(board, piece, runs=True), most, start=start)
    return reasons.for_move(board, piece, plan, search.stay()) if (plan := search.best()).action else None


def advise_unit(board: Board, question: AskPhase, piece: Piece) -> Advice | None:
    """Advises on one unit's move, or returns None if it cannot move."""
    view, unit = board.view, piece.unit
    if unit.aboard:
        plan = getting_out(board, piece)
        return (
            reasons.for_move(board, piece, plan)
            if plan
            else Advice(None, "Stay aboard: it gains nothing by getting out yet.", unit.id)
        )
    if not unit.on_table:
        plan = best_arrival(board, piece) if unit in reserves_due(view, question.side) else None
        return reasons.for_move(board, piece, plan) if plan else None
    if unit.id not in question.units:
        return None
    if gains_by_leaving(view, unit) and (
        way := next((m for m in moves_off(view, unit) if not faults(view, m)), None)
    ):
        return Advice(way, "Leave the table: that is what the mission pays for.", unit.id)
    passengers = board.passengers(piece)
    ride = Ride(board, piece, passengers[0]) if passengers else None
    outlook = ride.outlook if ride else Outlook(board, piece, runs=True)
    outlook.foresight = foresight_of_move(board, piece, allowance(view, unit))
    search = ride.search() if ride else Search(outlook, allowance(view, unit))
    best = search.best()
    plans: list[Plan | None] = [
        best,
        *tank_shocks(outlook, search, best.value),
    ]
    if not unit.is_vehicle:
        plans.append(getting_in(board, piece, best))
    return reasons.for_move(
        board, piece, max(filter(None, plans), key=lambda plan: plan.value), search.stay()
    )


def _in_turn(board: Board, question: AskPhase) -> Iterator[Piece]:
    """Yields the units in a fixed order, going on from the last that moved and then round again.

    So a unit that chose to stay is not asked again after every other unit's move.
    """
    view, own = board.view, [p for p in board.pieces.values() if p.unit.side is question.side]
    enemies = [board.patches[piece.id].point for piece in board.of_side(question.side.other)]
    front = middle(enemies) if enemies else view.table.area.centre

    def place_in_order(piece: Piece) -> tuple[bool, bool, float]:
        start = origin_of(piece.unit.living[0])
        is_spare = bool(piece.unit.entry.capacity) and not board.passengers(piece)
        return piece.is_lone_character, is_spare, math.dist(start.point, front) if start else 0.0

    order = sorted((piece for piece in own if piece.bases), key=place_in_order)
    moved = [n for n, piece in enumerate(order) if piece.unit.last_move and not piece.unit.falling_back]
    last = moved[-1] if moved else 0
    yield from (p for p in order if Mark.DISEMBARKED in p.unit.marks and not cannot_move(p.unit, view))
    for piece in order[last:]:
        yield from board.passengers(piece)
        yield piece
    # A transport comes on before its squad, and so carries it.
    due = sorted(reserves_due(view, question.side), key=lambda unit: unit.bought_with is None)
    yield from (board.pieces[unit.id] for unit in due if unit.id in board.pieces and not unit.on_table)
    for piece in order[:last]:
        yield from () if piece.unit.last_move else board.passengers(piece)
        yield piece


def free_move(board: Board, question: AskMove) -> Advice:
    """Advises the next action of a consolidation, a fleet run or a special rule's move."""
    view = board.view
    piece = board.piece(view.units[question.unit or ""])
    if piece.unit.last_move is None and piece.id == question.unit and piece.bases:
        is_own_turn = view.active is piece.unit.side
        outlook = Outlook(
            board,
            piece,
            shoots=is_own_turn and view.phase is not Phase.ASSAULT and Mark.SHOT not in piece.unit.marks,
            charges=is_own_turn and view.phase is not Phase.ASSAULT,
        )
        search = Search(outlook, allowance(view, piece.unit), is_free_move=True)
        if (plan := search.best()).action:
            return reasons.for_move(board, piece, plan, search.stay())
    if not faults(view, Done()):
        return Advice(Done(), "Finish: it can do no better than where it stands.", piece.id)
    action = by_rule_of_thumb.free_move(view, question)
    reason = (
        "It cannot stay as it is."
        if not isinstance(action, TakeBack)
        else "Take the move back: it is not legal as it stands."
    )
    return Advice(action, reason, piece.id)
