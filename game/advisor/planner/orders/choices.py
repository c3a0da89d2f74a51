"""Sections, traitors, edges, the first turn and reveals."""

import math
from random import Random
from statistics import fmean

from msgspec.structs import replace

from game.advisor import picks
from game.advisor.advice import Advice
from game.advisor.planner.judging.duel import Duel
from game.advisor.planner.judging.stance import standing
from game.advisor.planner.orders.chases import harm_close_by, mean_of_worst
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.assault.charge import cannot_assault
from game.rules.model.actions import Choose, PickSecretly, Secret
from game.rules.model.questions import AskChoice, AskSecretPick, Phase
from game.rules.shooting.legality import firer_faults
from game.table.zones import Edge

_TURNS_ON_IT = 1.1
"""This weighs the harm that loyal units could do to a traitor, against the harm that it is about to do."""
_WASTED_SPEED = 0.45
"""A transport or a fast unit wastes this share of its cost as a traitor, which starts among its enemies."""
_AS_NEAR = 6.0
"""Of two edges that are within so many inches of being as near, the one with more cover is better."""
_SAMPLE = 20
_HANDFULS = 24
_AMONG_THE_BEST = 3
"""The pick is drawn from so many of the best handfuls, so that the other player cannot work it out."""


def traitors(board: Board, question: AskSecretPick, rng: Random) -> Advice:
    """Picks the units that would do most harm to their own army, for the budget."""
    view = board.view
    army = [piece for piece in board.pieces.values() if piece.unit.side is not question.side]
    worths = {
        id: math.fsum(
            _as_traitor(board, board.pieces[unit.id], army)
            for unit in view.with_transport(view.units[id])
            if unit.id in board.pieces
        )
        for id in question.candidates
    }
    handfuls = {picks.handful(view, question, rng) for _ in range(_HANDFULS)}
    best = sorted(handfuls, key=lambda ids: (-math.fsum(worths[id] for id in ids), ids))[:_AMONG_THE_BEST]
    top = math.fsum(worths[id] for id in best[0])
    picked = rng.choice([ids for ids in best if math.fsum(worths[id] for id in ids) >= top - 0.08 * abs(top)])
    return Advice(
        PickSecretly(Secret(picked)), "Pick these: they use the budget, and would hurt their own army most."
    )


def _as_traitor(board: Board, piece: Piece, army: list[Piece]) -> float:
    """Weighs a unit's cost and what it would do to its own army, less what that army would do to it."""
    unit = piece.unit
    is_for_speed = bool(unit.bought_with) or (not unit.is_vehicle and piece.speed > 6)
    cost = unit.entry.points * (1 - _WASTED_SPEED * is_for_speed)
    others = [other for other in army[:_SAMPLE] if other is not piece]
    dealt = mean_of_worst([harm_close_by(board, piece, other) for other in others])
    return cost + dealt - 0.5 * mean_of_worst([harm_close_by(board, other, piece) for other in others])


def edge(board: Board, question: AskChoice, rng: Random) -> Advice | None:
    """Takes an edge near to what the game hangs on, or returns None if every edge is as near."""
    stakes, area = board.stakes, board.view.table.area
    aims = [p.patch.point for p in board.pieces.values() if p.bases and stakes.life.get(p.id)]
    aims = aims or [p.where.middle for p in stakes.prizes if p.side is question.side and p.kind != "leave"]
    if not aims:
        return None
    ways = {
        choice: fmean(area.inches_from(Edge(choice.key), aim) for aim in aims) for choice in question.choices
    }
    nearest = tuple(choice for choice, way in ways.items() if way < min(ways.values()) + _AS_NEAR)
    if len(nearest) == len(ways):
        return None
    choice = picks.edge(board.view, replace(question, choices=nearest), rng)
    return Advice(choice, "Take this edge: none is nearer to what the mission is fought for.")


def first_turn(board: Board, question: AskChoice) -> Advice:
    """Takes the first blow, unless the game turns on who moves last."""
    stakes, side = board.stakes, question.side
    ground = math.fsum(prize.worth for prize in stakes.prizes if prize.kind == "hold" and prize.side is side)
    if ground > board.view.points and any(choice.key == side.other for choice in question.choices):
        return Advice(
            Choose(side.other), "Go second: the ground is counted at the end, so the last move decides it."
        )
    return Advice(Choose(question.choices[0].key), "Go first: the first blow weakens every reply.")


def reveal(board: Board, question: AskChoice) -> Advice | None:
    """Stops a traitor's attack, unless the loyal troops would then do it more harm than it is about to do.

    Returns None for a viewer who does not know the secret.
    """
    view = board.view
    if view.viewer is not question.side:
        return None
    piece = board.piece(view.units[question.unit or ""])
    if not any(member.id in view.traitors for member in piece.party):
        return Advice(Choose("allow"), "Let it attack: it is loyal, and to try would only show that.")
    if piece.id not in view.traitors or not piece.bases or not question.target:
        return Advice(Choose("reveal"), "Reveal it: that stops its attack.")
    victim = board.piece(view.units[question.target])
    shot, charge = _harm_now(board, piece, victim)
    harm = charge if view.phase is Phase.ASSAULT else shot + charge
    loyal = (p for p in board.of_side(question.side.other) if p.bases)
    revenge = math.fsum(max(_harm_now(board, each, piece)) for each in loyal)
    if harm >= _TURNS_ON_IT * min(revenge, 1.5 * board.worth(piece).total):
        return Advice(Choose("reveal"), "Reveal it: its attack would hurt more than its old friends can.")
    return Advice(Choose("allow"), "Let it attack: revealed now, it would be cut down before it could act.")


def _harm_now(board: Board, piece: Piece, target: Piece) -> tuple[float, float]:
    """Weighs the shot and the charge that a unit could still make in this turn, whoever's the target is."""
    view, duel = board.view, Duel(board, piece, target)
    duel.can_be_shot = duel.can_be_charged = bool(target.bases)
    stance, line = standing(board, piece), duel.line(piece.patch, piece.bases)
    may_shoot = view.phase is not Phase.ASSAULT and not firer_faults(view, piece.unit)
    shot = duel.value_of(duel.wounds(piece.patch, line, stance.pace)) if may_shoot else 0.0
    reaches = 0.0 if cannot_assault(view, piece.unit) else duel.chance_to_reach(stance, line, line.gap)
    return shot, max(0.0, reaches * duel.charge(duel.closeness(line, piece.bases)).value) if reaches else 0.0
