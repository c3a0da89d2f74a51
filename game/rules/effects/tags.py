"""Questions about tags that concern a whole unit."""

from game.armies.profiles import Rule
from game.rules.effects.situation import Situation
from game.rules.model.units import Unit
from game.rules.model.view import View


def party_rules(view: View, unit: Unit, tag: str) -> tuple[str, ...]:
    """Names the rules that give a tag to any model of a unit, or of the characters with it."""
    if f"tag {tag}" not in view.sources:
        return ()
    models = (Situation(view, member, model) for member in view.party(unit) for model in member.living)
    return tuple(dict.fromkeys(rule for model in models for rule in model.givers(tag)))


def is_lone_character(view: View, unit: Unit) -> bool:
    """Tells whether a unit is a character of one model, as special rules now leave it."""
    return len(unit.living) == 1 and Situation(view, unit).has(Rule.CHARACTER)
