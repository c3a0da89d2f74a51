"""A legal answer to whatever is being asked, at a chosen skill."""

from random import Random

from game.advisor.advice import Advice
from game.advisor.deployment import NoRoom
from game.advisor.planner.style import HARD, NORMAL, Style
from game.advisor.rules_of_thumb import by_rule_of_thumb, reason_for
from game.advisor.skills import Skill
from game.advisor.special_rules import next_rule
from game.rules.model.actions import Action
from game.rules.model.questions import AskPhase
from game.rules.model.view import View
from game.rules.phases.duties import duties

__all__ = ["NoRoom", "advise", "suggest"]

_STYLES = {Skill.NORMAL: NORMAL, Skill.HARD: HARD}


def suggest(view: View, rng: Random, skill: Skill | str = Skill.EASY) -> Action:
    """Answers any pending question but a roll. Raises NoRoom for a unit that cannot be deployed."""
    action = advise(view, rng, skill).action
    assert action
    return action


def advise(
    view: View, rng: Random, skill: Skill | str | Style = Skill.HARD, unit: str | None = None
) -> Advice:
    """Answers as `suggest` does, with the reason. Given a `unit` that may act, it advises on that one."""
    style = skill if isinstance(skill, Style) else _STYLES.get(Skill(skill))
    if style is None:
        return _called_for(view) or _usual(view, rng)
    # Most commands never plan, and need not wait for the planner to load.
    from game.advisor.planner.plan import plan, plan_for, refine

    if unit is not None and (advice := plan_for(view, style, view.units[unit])):
        return advice
    if advice := _called_for(view):
        return refine(view, style, advice)
    return plan(view, rng, style) or _usual(view, rng)


def _called_for(view: View) -> Advice | None:
    """Finds a special rule that is worth using before any other order, or an order that a rule compels."""
    question = view.question
    if not isinstance(question, AskPhase):
        return None
    if view.sources and (order := next_rule(view, question)):
        return Advice(order, f"Use {order.rule}: now is when it helps.", order.unit)
    duty = next(duties(view, question.side, question.phase), None)
    return duty and Advice(duty.order, f"{duty.reason}.", duty.order.unit)


def _usual(view: View, rng: Random) -> Advice:
    action = by_rule_of_thumb(view, rng)
    return Advice(action, reason_for(view), getattr(action, "unit", None))
