"""Rules that a player uses by an order in a phase, such as psychic powers."""

from typing import NamedTuple

from msgspec.structs import replace

from game.armies.describe_rules import describe_effect
from game.rules.attacks.sight_and_cover import sees
from game.rules.effects.reach import uses_left
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.model.actions import UseRule
from game.rules.model.rules_in_play import Applied, Use
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does, listed
from game.rules.shooting.legality import target_faults
from game.rules.special_rules.happening import start_using
from game.rules.special_rules.occasions import Occasion, candidates, is_chosen, is_possible, ordered_occasions


class UsableRule(NamedTuple):
    """A rule that a unit could be ordered to use now."""

    rule: str
    text: str
    """It says what the rule does."""
    targets: tuple[str, ...]
    """The order must name one of these units, if there are any."""


def _occasions(view: View, unit: Unit, rule: str | None = None) -> list[Occasion]:
    own = (each for each in ordered_occasions(view, unit) if not each.applied.effect.is_reminder)
    return [_once_a_turn(each) for each in own if rule in (None, each.applied.rule)]


def _once_a_turn(occasion: Occasion) -> Occasion:
    """An order with no limit of its own could otherwise be given over and over."""
    applied = occasion.applied
    if applied.effect.uses:
        return occasion
    use = Use(applied.rule, occasion.unit, per="turn")
    return replace(occasion, applied=Applied(applied.rule, replace(applied.effect, uses=1, per="turn"), use))


def _fault(view: View, occasion: Occasion) -> str | None:
    unit, rule, effect = view.units[occasion.unit], occasion.applied.rule, occasion.applied.effect
    if uses_left(view, occasion.applied) == 0:
        return f"{does(unit, 'have')} already used {rule}" + (" this turn" if effect.per == "turn" else "")
    if Mark.PINNED in unit.marks or Situation(view, unit).has("cannot act"):
        return f"{unit.name} can do nothing this turn"
    given_up = {
        "moving": {Mark.MOVED, Mark.COMMITTED},
        "shooting": {Mark.SHOT},
        "assaulting": {Mark.ASSAULTED},
    }
    has_given_up = effect.instead_of == "shooting" and Situation(
        view, unit, unit.models[occasion.models[0]]
    ).has("cannot shoot")
    if (
        has_given_up
        or unit.marks & given_up.get(effect.instead_of, set())
        or (effect.instead_of and unit.engaged)
    ):
        return f"{unit.name} can no longer use {rule} instead of {effect.instead_of}"
    return (
        None
        if is_possible(view, occasion)
        else f"{unit.name} cannot use {rule} as things stand. {describe_effect(effect)}"
    )


def usable_rules(view: View, unit: Unit) -> list[UsableRule]:
    """Lists the rules that a unit could be ordered to use now."""
    usable: dict[str, UsableRule] = {}
    for each in (each for each in _occasions(view, unit) if not _fault(view, each)):
        rule, effect = each.applied.rule, each.applied.effect
        targets = tuple(target.id for target in _targets(view, each))
        if targets or not is_chosen(effect):
            usable.setdefault(rule, UsableRule(rule, describe_effect(effect), targets))
    return list(usable.values())


def rules_wait_on_phase(view: View, side: Side) -> bool:
    """Tells whether a side has a rule to use or to settle that belongs to this very phase, which must then be
    played.
    """
    for unit in (unit for unit in view.units_of(side) if unit.sources):
        own = [
            each for each in ordered_occasions(view, unit) if not each.applied.effect.when.endswith("turn")
        ]
        usable = {each.rule for each in usable_rules(view, unit)} if own else set()
        if any(
            is_possible(view, e) if e.applied.effect.is_reminder else e.applied.rule in usable for e in own
        ):
            return True
    return False


def _targets(view: View, occasion: Occasion) -> list[Unit]:
    """A power that stands in for shooting picks its enemy as a gun would."""
    effect, unit = occasion.applied.effect, view.units[occasion.unit]
    if not is_chosen(effect):
        return []
    found = candidates(view, occasion)
    if effect.who == "an enemy" and effect.instead_of == "shooting":
        return [enemy for enemy in found if not target_faults(view, unit, enemy) and sees(view, unit, enemy)]
    return found


def use_rule_faults(view: View, order: UseRule) -> list[str]:
    """Lists the reasons why a unit may not use a rule now."""
    unit = view.units[order.unit]
    occasions = _occasions(view, unit, order.rule)
    if not occasions:
        return [f"{does(unit, 'have')} no rule “{order.rule}” to use in this phase"]
    ready = next((each for each in occasions if not _fault(view, each)), None)
    if ready is None:
        return [_fault(view, occasions[0]) or ""]
    targets = _targets(view, ready)
    if is_chosen(ready.applied.effect) and order.target not in [target.id for target in targets]:
        return [
            f"{capitalised(order.rule)} can be used on "
            f"{listed(t.name for t in targets) or 'nobody from here'}"
        ]
    return [f"{capitalised(order.rule)} takes no target"] if order.target and not targets else []


def use_rule(game: Transaction, order: UseRule) -> None:
    """Carries out a legal order to use a rule.

    Each of the rule's effects for this phase happens, in order.
    """
    view, unit = game.view, game.unit(order.unit)
    ready = {
        each.applied.effect: each
        for each in reversed(_occasions(view, unit, order.rule))
        if not _fault(view, each)
    }
    text = f"{does(unit, 'use')} {order.rule}" + (
        f" on {game.unit(order.target).name}" if order.target else ""
    )
    game.log("rule", text, unit.id, target=order.target)
    for occasion in ready.values():
        start_using(game, replace(occasion, other=order.target))
