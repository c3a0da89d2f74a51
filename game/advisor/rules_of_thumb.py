"""A beginner's answer to any question. It is all that `easy` knows, and the others fall back on it."""

from random import Random

from game.advisor import attack_values, deployment, ground, movement, picks, shots_and_charges
from game.advisor.special_rules import answer_offer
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


def by_rule_of_thumb(view: View, rng: Random) -> Action:
    """Answers any pending question but a roll. Raises NoRoom for a unit that cannot be deployed."""
    match question := view.question:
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


_REASONS: dict[type | Topic, str] = {
    AskPick: "Pick these: steady troops are best at running, and fast fighters at everything else.",
    AskSecretPick: "Pick these: they use most of the budget.",
    AskPlace: "Put it here: this is where it hinders the enemy most.",
    AskResult: "Enter this: it is a rough roll, with stand-ins for the missing stats.",
    Topic.EDGE: "Take this edge: it has good cover near it.",
    Topic.QUARTER: "Take this quarter: it has good cover in it.",
    Topic.FIRST_TURN: "Go first: the first blow weakens every reply.",
    Topic.REVEAL: "Try to reveal it: that stops its attack if it is yours, and costs nothing if it is loyal.",
    Topic.FIGHT: "Roll the dice: the referee knows these units.",
    Topic.DEATH_OR_GLORY: "Stand only if the tank can be stopped one time in three: failure costs the model.",
    Topic.LOSE_WEAPON: "Destroy this weapon: it is the most dangerous.",
    Topic.SEARCHLIGHT: "Use it: friends then need no roll to see the target.",
    Topic.KEEP_DICE: "Keep this total: it is the best.",
    Topic.USE_RULE: "Use a rule when it is offered, unless it takes a good fighter out of a fight.",
}


def reason_for(view: View) -> str:
    """Words the rule of thumb for the pending question."""
    question = view.question
    key = question.topic if isinstance(question, AskChoice) else type(question)
    usual = (
        "Go on: there is nothing to decide here."
        if isinstance(question, AskChoice)
        else "This is a sound choice."
    )
    return _REASONS.get(key, usual)
