"""Suggestions for the special rules that a player chooses to use."""

from collections.abc import Sequence

from game.advisor.combat_role import combat_role_of
from game.advisor.shots_and_charges import best_charge
from game.armies.special_rules import Effect
from game.rules.effects.tags import party_rules
from game.rules.model.actions import Choose, UseRule
from game.rules.model.questions import AskChoice, AskPhase
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.positions.distances import gap_to, nearest_of
from game.rules.shooting.legality import can_shoot
from game.rules.special_rules.happening import DECLINE, USE
from game.rules.special_rules.occasions import ordered_occasions
from game.rules.special_rules.ordered_rules import usable_rules

_NEAR = 12.0
"""A rule with few uses is kept until the enemy is this near."""
_FAR = 24.0


def next_rule(view: View, question: AskPhase) -> UseRule | None:
    """Returns an order to use a rule, if any is worth using now."""
    for unit in (unit for unit in view.units_of(question.side) if unit.sources):
        effects = {each.applied.rule: each.applied.effect for each in ordered_occasions(view, unit)}
        for usable in usable_rules(view, unit) if effects else ():
            if _is_worth_using(view, unit, effects[usable.rule]):
                return UseRule(unit.id, usable.rule, _best_target(view, usable.targets))
    return None


def answer_offer(view: View, question: AskChoice) -> Choose:
    """Answers the offer of a rule. A unit leaves a combat only if it would rather shoot or charge again."""
    unit, keys = view.units[question.unit or ""], [choice.key for choice in question.choices]
    if USE not in keys:
        return Choose(_best_target(view, [key for key in keys if key != DECLINE]) or DECLINE)
    would_charge_next = view.active is not unit.side
    is_glad_to_stay = (
        unit.engaged and Mark.FOUGHT in unit.marks and combat_role_of(unit).brawler and not would_charge_next
    )
    return Choose(DECLINE if is_glad_to_stay and Mark.CHARGING not in unit.marks else USE)


def _is_worth_using(view: View, unit: Unit, effect: Effect) -> bool:
    if effect.instead_of == "moving" and not effect.restore:
        return False
    if effect.instead_of == "assaulting" and (
        party_rules(view, unit, "must charge") or best_charge(view, unit)
    ):
        return False
    if effect.move and effect.instead_of == "shooting":
        return not can_shoot(view, unit)
    if "cannot shoot" in effect.gives or any(change.figure == "move" for change in effect.changes):
        # Speed has its price, which is worth paying only far from the enemy.
        return unit.on_table and all(gap_to(view, unit, e) > _FAR for e in view.on_table(unit.side.other))
    if effect.instead_of == "shooting" and not (effect.hit or effect.restore) and unit.size > 1:
        return not can_shoot(view, unit)
    if effect.uses and effect.per == "game" and not (effect.hit or effect.restore):
        enemy = nearest_of(view, unit, view.on_table(unit.side.other)) if unit.on_table else None
        return enemy is not None and gap_to(view, unit, enemy) <= _NEAR
    # A rule that can backfire is left to the player.
    return effect.otherwise is None or effect.otherwise.hit is None


def _best_target(view: View, ids: Sequence[str]) -> str | None:
    """Friend or foe, the unit with most left to lose is the one to help or to harm."""

    def worth(id: str) -> float:
        unit = view.units[id]
        return unit.entry.points * len(unit.living) / unit.size

    return max(ids, key=worth, default=None)
