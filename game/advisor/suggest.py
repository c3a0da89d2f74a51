"""A legal, sensible answer to whatever is being asked."""

from random import Random

from game.advisor import attack_values, deployment, ground, movement, picks, shots_and_charges
from game.advisor.advice import Advice
from game.advisor.deployment import NoRoom
from game.advisor.skills import Skill
from game.advisor.special_rules import answer_offer, next_rule
from game.rules.model.actions import Action, Choose
from game.rules.model.questions import (
    AskCasualties,
    AskChoice,
    AskDeploy,
    AskMove,
    AskPhase,
    AskPick,
    AskPlace,
    AskResult,
    AskSecretPick,
    Phase,
    Topic,
)
from game.rules.model.view import View
from game.rules.phases.duties import duties

__all__ = ["NoRoom", "advise", "suggest"]


def advise(view: View, rng: Random, skill: Skill | str = Skill.HARD, unit: str | None = None) -> Advice:
    """Answers as `suggest` does, with the reason. Given a `unit` that may act, it advises on that one."""
    action = suggest(view, rng, skill)
    return Advice(action, "This is the usual choice here.", getattr(action, "unit", None))


def suggest(view: View, rng: Random, skill: Skill | str = Skill.EASY) -> Action:
    """Answers any pending question but a roll. Raises NoRoom for a unit that cannot be deployed."""
    Skill(skill)
    question = view.question
    if isinstance(question, AskPhase) and view.sources and (rule := next_rule(view, question)):
        return rule
    if isinstance(question, AskPhase) and (duty := next(duties(view, question.side, question.phase), None)):
        return duty.order
    match question:
        case AskPick():
            return picks.section(view, question, rng)
        case AskSecretPick():
            return picks.traitors(view, question, rng)
        case AskDeploy():
            return deployment.next_step(view, question, rng)
        case AskPlace():
            return ground.placement(view, question, rng)
        case AskChoice():
            return _choice(view, question, rng)
        case AskPhase(phase=Phase.MOVEMENT):
            return movement.next_move(view, question)
        case AskPhase(phase=Phase.SHOOTING):
            return shots_and_charges.next_shot(view, question)
        case AskPhase():
            return shots_and_charges.next_assault(view, question)
        case AskMove():
            return movement.free_move(view, question)
        case AskCasualties():
            return attack_values.suggest_casualties(view, question)
        case AskResult():
            return attack_values.suggest_result(view, question, rng)
    raise ValueError("the game is over" if question is None else "a roll is answered by dice")


def _choice(view: View, question: AskChoice, rng: Random) -> Choose:
    match question.topic:
        case Topic.EDGE:
            return picks.edge(view, question, rng)
        case Topic.FIRST_TURN | Topic.BEGIN | Topic.DECLARE | Topic.KEEP_DICE | Topic.NOTICE:
            return Choose(question.choices[0].key)
        case Topic.SEARCHLIGHT:
            return Choose("use")
        case Topic.USE_RULE:
            return answer_offer(view, question)
        case Topic.QUARTER:
            return ground.quarter(view, question, rng)
        case Topic.FOLLOW_UP:
            return shots_and_charges.follow_up(view, question)
        case Topic.REVEAL if view.viewer is not question.side:
            # This stops a traitor and costs nothing against a loyal unit, so it needs no secret.
            return Choose("reveal")
        case Topic.REVEAL:
            party = view.party(view.units[question.unit]) if question.unit else []
            return Choose("reveal" if any(unit.id in view.traitors for unit in party) else "allow")
    return attack_values.suggest_attack_choice(view, question)
