"""The tag `splits fire`: what a unit has fired at its first target, and so what is left for a second."""

from collections.abc import Sequence

from game.armies.profiles import Rule, Weapon, gun_name
from game.rules.attacks.attack_stats import guns_of
from game.rules.effects.tags import party_rules
from game.rules.engine.tasks import Transaction
from game.rules.model.events import RuleUsed
from game.rules.model.rules_in_play import Use
from game.rules.model.units import Mark, Model, Unit
from game.rules.shooting.shots import Shot

_SPLIT = "splits fire"


def guns_used(unit: Unit, model: Model) -> list[str]:
    """Names the guns that a model has fired at its unit's first target."""
    return [use.weapon for use in unit.spent if use.rule == _SPLIT and use.model == model.number]


def why_used(unit: Unit, model: Model, gun: Weapon, allowed: int | None) -> str | None:
    """Gives the reason why a first target has left a gun unable to fire.

    The model may fire `allowed` more.
    """
    if not (used := guns_used(unit, model)):
        return None
    if gun_name(gun) in used or allowed == 0:
        return "it has already fired"
    involved = (each for each in guns_of(model) if each == gun or gun_name(each) in used)
    is_alone = unit.is_vehicle and any(Rule.ORDNANCE in each.rules for each in involved)
    return "ordnance fires alone" if is_alone else None


def note_split(game: Transaction, unit: Unit, shots: Sequence[Shot]) -> None:
    """Keeps a second target open after a unit's first, if it splits its fire, and closes it after that."""
    if Mark.SPLIT_FIRE in unit.marks:
        game.unmark_party(unit.id, Mark.SPLIT_FIRE)
    elif shots and not unit.aboard and party_rules(game.view, unit, _SPLIT):
        game.mark_party(unit.id, Mark.SPLIT_FIRE)
        for shot in shots:
            game.emit(RuleUsed(shot.unit, Use(_SPLIT, shot.unit, shot.model, gun_name(shot.gun), "turn"), 1))
