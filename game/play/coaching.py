"""Advice as a player is to read it."""

from random import Random

from game.advisor.advice import Advice
from game.advisor.skills import Skill
from game.advisor.suggest import advise
from game.rules.model.actions import Choose
from game.rules.model.questions import AskChoice
from game.rules.model.view import View


def advice_to_show(view: View, rng: Random, skill: Skill, unit: str | None) -> Advice:
    """Advises. The reason for a choice begins with the answer that it takes."""
    advice, asked = advise(view, rng, skill, unit), view.question
    reason = advice.reason
    if not (isinstance(advice.action, Choose) and isinstance(asked, AskChoice)):
        return advice
    label = next(choice.label for choice in asked.choices if choice.key == advice.action.option)
    if not reason.lower().startswith(label.lower()):
        reason = f"{label}. {reason}"
    return Advice(advice.action, reason, advice.unit or asked.unit)
