"""What a Morale test needs, and who may regroup."""

from fractions import Fraction

from msgspec.structs import replace

from game.armies.profiles import Rule
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll, leadership_of, rule_test
from game.rules.effects.situation import Situation
from game.rules.model.scenario import Routed
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.rules.positions.coherency import is_coherent
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import index_of
from game.rules.terms.groups import belongs


def leadership(view: View, unit: Unit) -> int:
    """Gives the best Leadership among a unit and its characters."""
    return leadership_of(view, unit).value or 0


def leadership_test(view: View, needs: int) -> DiceTest:
    """Describes a test against a Leadership value. The lowest totals always pass."""
    return DiceTest(max(needs, view.rules.morale.always_passes), view.rules.morale.dice, at_most=True)


def leadership_roll(view: View, unit: Unit, needs: int, *names: str) -> ChangedRoll:
    """Describes a unit's Leadership test, which rules know by these `names`, as they leave it."""
    usual = DiceTest(needs, view.rules.morale.dice, at_most=True)
    roll = changed_roll(
        Situation(view, view.party(unit)[0]), usual, *names, rules=leadership_of(view, unit).rules
    )
    return roll._replace(test=replace(roll.test, needs=leadership_test(view, roll.test.needs or 0).needs))


def chance_to_pass(view: View, unit: Unit, roll: ChangedRoll) -> Fraction:
    """Gives the exact chance that a unit passes a Leadership test, counting its second chances."""
    fails = {"pass": Fraction(0), "fail": Fraction(1)}.get(roll.certain, 1 - roll.test.chance())
    for each in roll.second_chances:
        fails *= 1 - rule_test(Situation(view, unit), each.effect.test).chance() if each.effect.test else 0
    return 1 - fails


def morale_needed(view: View, unit: Unit, outnumbered: int = 0) -> tuple[int, str]:
    """Gives the most that a Morale test may total, and its working in words. `outnumbered` is a modifier."""
    needs, _, rules = leadership_of(view, unit)
    needs, working = needs or 0, f"Ld {needs}" + (f" by {listed(rules)}" if rules else "")
    under_half = view.rules.morale.under_half if unit.under_half else 0
    for modifier, why, tag in (
        (under_half, "under half strength", "ignores half strength"),
        (outnumbered, "outnumbered", "ignores outnumbering"),
    ):
        if modifier and not Situation(view, unit).has(tag):
            needs += modifier
            working += f", {modifier:+} {why}".replace("-", "−")
    return needs, working


def outnumbered_modifier(view: View, ours: int, theirs: int) -> int:
    """Gives the Morale modifier for losing a combat with `ours` models left against `theirs`."""
    chart = view.rules.morale.outnumbered
    return chart[min(theirs // max(1, ours), len(chart)) - 1] if theirs > ours else 0


def rout_terms(view: View, unit: Unit) -> Routed | None:
    """Returns the scenario's terms for a unit that began falling back and has yet to regroup, or None."""
    if Mark.ROUTED not in unit.marks:
        return None
    return next((routed for routed in view.scenario.battle.routed if belongs(view, unit, routed.group)), None)


def regroup_faults(view: View, unit: Unit, at_any_strength: bool = False) -> list[str]:
    """Lists the reasons why a unit that is falling back may not try to regroup."""
    terms = rout_terms(view, unit)
    if terms and terms.regroup == "test-only":
        return []
    bars = []
    if unit.under_half and not (at_any_strength or Situation(view, unit).has("regroups under half")):
        bars.append(f"it is under half strength ({len(unit.living)} of {unit.size})")
    if not is_coherent(view, unit):
        bars.append("it is out of coherency")
    index, clearance = index_of(view), view.rules.morale.regroup_clearance
    near = (
        view.units[f.unit]
        for place in footprints_of(view, unit)
        for f in index.figures_near(place, clearance)
    )
    if enemies := dict.fromkeys(other.name for other in near if other.side is not unit.side):
        bars.append(f"the enemy is within {inches(clearance)} ({listed(enemies)})")
    return bars


def rallies_untested(view: View, unit: Unit) -> bool:
    """Tells whether a unit that may try to regroup does so without a roll."""
    return leadership_roll(view, unit, 0, "regroup").certain == "pass" or (
        Situation(view, unit).has(Rule.KNOW_NO_FEAR) and rout_terms(view, unit) is not None
    )


def fall_back_dice(view: View, unit: Unit) -> int:
    """Gives the number of D6 that a unit falls back."""
    terms = rout_terms(view, unit)
    return terms.dice if terms and terms.dice else max(1, advance_dice(view, unit))


def fall_back_roll(view: View, unit: Unit) -> ChangedRoll:
    """Describes the roll for how far a unit falls back."""
    return changed_roll(
        Situation(view, unit), DiceTest(dice=fall_back_dice(view, unit), at_most=True), "fall back"
    )


def advance_dice(view: View, unit: Unit) -> int:
    """Gives the number of D6 that a unit advances, which is no more than its slowest character's."""
    return min(view.rules.types[member.type].dice for member in view.party(unit))
