"""Charges, and what to do after winning a combat."""

from collections.abc import Iterator

from game.advisor.advice import Advice
from game.advisor.planner.estimates.chances import rolls_at_least
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.judging.stance import Stance
from game.advisor.planner.moves.contact import Contact
from game.advisor.planner.moves.search import Search
from game.advisor.planner.orders import reasons
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.assault.charge import assault_targets, charge
from game.rules.legality import faults
from game.rules.model.actions import Assault, Choose, Done
from game.rules.model.questions import AskChoice, AskPhase, Phase
from game.rules.morale.leadership import advance_dice
from game.rules.movement.difficult_terrain import slowed_roll, terrain_entry_distances
from game.rules.odds.attack_forecast import combat_of
from game.rules.positions.distances import gap_to
from game.table.polygons import along, heading

_MOMENTUM = 0.12
"""An advance is worth this share of the unit besides, for keeping the beaten enemy on the run."""


def next_assault(board: Board, question: AskPhase) -> Advice:
    """Advises the best charge that is worth making, or Done. Others may then find it worth joining."""
    pieces = (board.pieces[id] for id in question.units if id in board.pieces)
    charges = sorted((each for piece in pieces for each in _charges(board, piece)), key=lambda each: -each[0])
    return _first_legal(board, charges) or Advice(Done(), "Charge no more: no other fight is worth its cost.")


def advise_unit(board: Board, piece: Piece) -> Advice:
    """Advises one unit on whether to charge."""
    advice = _first_legal(board, sorted(_charges(board, piece), key=lambda each: -each[0]))
    return advice or Advice(None, "Do not charge: it would lose more than it gained.", piece.id)


def _charges(board: Board, piece: Piece) -> Iterator[tuple[float, Assault]]:
    outlook = Outlook(board, piece, shoots=False, charges=False)
    idle = outlook.here().total
    for target in assault_targets(board.view, piece.unit):
        outlook.charge_only(target.id)
        if (verdict := outlook.here()).charged:
            yield verdict.total - idle, Assault(piece.id, target.id)


def _first_legal(board: Board, charges: list[tuple[float, Assault]]) -> Advice | None:
    legal = (order for _, order in charges if not faults(board.view, order) and _can_arrive(board, order))
    return next((reasons.for_charge(board, order) for order in legal), None)


def _can_arrive(board: Board, order: Assault) -> bool:
    """A long charge through difficult ground is legal, but no roll can get it there."""
    view, piece = board.view, board.pieces[order.unit]
    target = view.units[order.target]
    planned = charge(view, piece.unit, target, piece.charge)
    if not planned or not terrain_entry_distances(view, planned.paths, "slows", on_the_ground=True):
        return True
    furthest = max(total for total, _ in slowed_roll(view, piece.unit).test.totals())
    return gap_to(view, piece.unit, target) <= furthest + view.rules.movement.contact_slack


def arrange_combat(board: Board, question: AskChoice) -> Advice | None:
    """Advises better places for a unit's models before the blows, or returns None if it is time to fight."""
    view = board.view
    arranged = {line.unit for line in view.log.after_last("fight", "turn") if line.kind == "rearrange"}
    units = [unit for unit in combat_of(view, [question.unit or ""]) if unit.side is question.side]
    # The units go in a fixed order, so those before the last that was arranged have been looked at.
    done = max((n + 1 for n, unit in enumerate(units) if unit.id in arranged), default=0)
    for unit in units[done:]:
        if unit.closing_move and unit.foes and not unit.joined and (order := Contact(board, unit).best()):
            return Advice(order, "Place them so: more of their blows count, and fewer are returned.", unit.id)
    return None


def follow_up(board: Board, question: AskChoice) -> Advice:
    """Chooses whether a unit advances, consolidates or stays put."""
    view = board.view
    piece = board.piece(view.units[question.unit or ""])
    outlook = Outlook(board, piece, shoots=False, charges=False)
    search = Search(outlook, view.rules.morale.consolidate, is_free_move=True)
    stay = search.stay().value
    consolidate = max((spot.value for spot in search.spots()), default=stay)
    options = [
        (stay, "stay", "Stay put: it is well placed already."),
        (consolidate - 0.5, "consolidate", "Consolidate: there is a better place near by."),
    ]
    if question.choices[0].key == "advance" and question.target:
        prey = board.piece(view.units[question.target])
        value, catches = _advance(outlook, prey)
        why = f"it may run {prey.unit.name} down" if catches else f"it gains ground on {prey.unit.name}"
        options.append((value + _MOMENTUM * board.worth(piece).total, "advance", f"Advance: {why}."))
    _, key, reason = max(options)
    return Advice(Choose(key), reason, piece.id)


def _advance(outlook: Outlook, prey: Piece) -> tuple[float, float]:
    """Weighs an advance, and gives the chance that it destroys a unit that has just fled."""
    board, piece = outlook.board, outlook.piece
    dice, gap, fled = (
        advance_dice(board.view, piece.unit),
        piece.patch.gap_to(prey.patch),
        prey.unit.last_move,
    )
    end = along(
        piece.patch.point, heading(piece.patch.point, prey.patch.point), min(3.5 * dice, max(0.0, gap - 1))
    )
    value = outlook.at(Stance(piece.patch.at(*end), board.ground.at(*end).cover)).total
    has_fled = prey.unit.falling_back and fled and fled.rolled and board.view.phase is Phase.ASSAULT
    if has_fled and fled and not prey.nerve.always_rallies:
        catches = rolls_at_least(dice, (fled.rolled or 0) + 0.8)
        return value + catches * board.worth(prey).total, catches
    duel = next((duel for duel in outlook.duels if duel.enemy is prey), None)
    return value + (rolls_at_least(dice, gap) * 0.8 * duel.charge(0.3).value if duel else 0.0), 0.0
