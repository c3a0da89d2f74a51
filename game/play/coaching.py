"""Advice as a player is to read it."""

from random import Random

from game.advisor.advice import Advice
from game.advisor.skills import Skill
from game.advisor.suggest import advise
from game.rules.model.actions import Choose
from game.rules.model.questions import AskChoice
from game.rules.model.view import View


def advice_to_show(view: View, rng: Random, skill: Skill, unit: str | None) -> Advice:
    """Advises, in the mission's own words. The reason for a choice begins with the answer that it takes."""
    advice, asked = advise(view, rng, skill, unit), view.question
    reason = advice.reason.replace("any traitor", f"any of the {view.scenario.traitors_called()}")
    if not (isinstance(advice.action, Choose) and isinstance(asked, AskChoice)):
        return Advice(advice.action, reason, advice.unit)
    label = next(choice.label for choice in asked.choices if choice.key == advice.action.option)
    if not reason.lower().startswith(label.lower()):
        reason = f"{label}. {reason}"
    return Advice(advice.action, reason, advice.unit or asked.unit)
