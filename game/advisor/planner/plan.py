"""The planner's answer to each question that calls for judgement."""

from random import Random

from game.advisor.advice import Advice
from game.advisor.planner.orders import assault, chases, choices, deployment, movement, shooting
from game.advisor.planner.orders.casualties import choose_casualties
from game.advisor.planner.orders.rule_targets import aim_offer, aim_rule
from game.advisor.planner.position.board import board_of
from game.advisor.planner.style import Style
from game.rules.model.actions import UseRule
from game.rules.model.questions import (
    AskCasualties,
    AskChoice,
    AskDeploy,
    AskMove,
    AskPhase,
    AskPick,
    AskSecretPick,
    Phase,
    Topic,
)
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View


def plan(view: View, rng: Random, style: Style) -> Advice | None:
    """Answers the pending question, or returns None if a rule of thumb answers it as well."""
    match question := view.question:
        case AskPhase(phase=Phase.MOVEMENT):
            return movement.next_move(board_of(view, style), question)
        case AskPhase(phase=Phase.SHOOTING):
            return shooting.next_shot(board_of(view, style), question)
        case AskPhase():
            return assault.next_assault(board_of(view, style), question)
        case AskMove():
            return movement.free_move(board_of(view, style), question)
        case AskCasualties():
            return choose_casualties(board_of(view, style), question)
        case AskPick() if style.plans_picks:
            return chases.section(board_of(view, style), question)
        case AskDeploy():
            return deployment.next_step(board_of(view, style), question, rng)
        case AskSecretPick() if style.plans_picks:
            return choices.traitors(board_of(view, style), question, rng)
        case AskChoice():
            return _choose(view, question, rng, style)
    return None


def _choose(view: View, question: AskChoice, rng: Random, style: Style) -> Advice | None:
    match question.topic:
        case Topic.USE_RULE:
            return aim_offer(board_of(view, style), question)
        case Topic.FIGHT if style.arranges_charges:
            return assault.arrange_combat(board_of(view, style), question)
        case Topic.FOLLOW_UP:
            return assault.follow_up(board_of(view, style), question)
        case Topic.REVEAL if style.plans_picks:
            return choices.reveal(board_of(view, style), question)
        case Topic.EDGE if style.plans_picks:
            return choices.edge(board_of(view, style), question, rng)
        case Topic.FIRST_TURN:
            return choices.first_turn(board_of(view, style), question)
    return None


def plan_for(view: View, style: Style, unit: Unit) -> Advice | None:
    """Advises on one unit, or returns None if the pending question leaves it nothing to decide."""
    question = view.question
    if not isinstance(question, AskPhase | AskDeploy) or unit.side is not question.side:
        return None
    board = board_of(view, style)
    if (piece := board.pieces.get(unit.joined or unit.id)) is None:
        return None
    if isinstance(question, AskDeploy):
        is_waiting = unit.id in question.units and unit.place is Whereabouts.UNDEPLOYED
        return deployment.advise_unit(board, question, piece) if is_waiting and not question.line else None
    if question.phase is Phase.MOVEMENT:
        return movement.advise_unit(board, question, piece)
    if piece.id not in question.units:
        return None
    if question.phase is Phase.SHOOTING:
        return shooting.Gunnery(board, question).advise(piece)
    return assault.advise_unit(board, piece)


def refine(view: View, style: Style, advice: Advice) -> Advice:
    """Gives a special rule that is about to be used a better target, if it takes one."""
    if isinstance(order := advice.action, UseRule) and order.target:
        return aim_rule(board_of(view, style), order) or advice
    return advice
