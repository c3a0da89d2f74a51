"""What a Morale test needs, and who may regroup."""

from collections.abc import Sequence

from game.armies.profiles import Rule
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import AskRoll
from game.rules.model.scenario import Routed
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, inches, listed
from game.rules.positions.coherency import is_coherent
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import index_of


def leadership(view: View, unit: Unit) -> int:
    """Gives the best Leadership among a unit and its characters."""
    found: list[int] = []
    for member in view.party(unit):
        own = (Situation(view, member, model).stat("Ld") for model in member.living)
        found += [member.leadership] if member.leadership else [ld for ld in own if ld is not None]
    return max(found, default=view.rules.morale.leadership)


def leadership_test(view: View, needs: int) -> DiceTest:
    """Describes a test against a Leadership value. The lowest totals always pass."""
    return DiceTest(max(needs, view.rules.morale.always_passes), view.rules.morale.dice, at_most=True)


def passes(view: View, faces: Sequence[int], needs: int) -> bool:
    """Tells whether a roll passes a test against a Leadership value."""
    return leadership_test(view, needs).passes(faces)


def morale_needed(view: View, unit: Unit, outnumbered: int = 0) -> tuple[int, str]:
    """Gives the most that a Morale test may total, and its working in words. `outnumbered` is a modifier."""
    needs = leadership(view, unit)
    working = f"Ld {needs}"
    under_half = view.rules.morale.under_half if unit.under_half else 0
    for modifier, why in ((under_half, "under half strength"), (outnumbered, "outnumbered")):
        if modifier:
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
    return next((routed for routed in view.scenario.battle.routed if routed.group == unit.group), None)


def regroup_faults(view: View, unit: Unit, at_any_strength: bool = False) -> list[str]:
    """Lists the reasons why a unit that is falling back may not try to regroup."""
    terms = rout_terms(view, unit)
    if terms and terms.regroup == "test-only":
        return []
    bars = []
    if unit.under_half and not at_any_strength:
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
    return Situation(view, unit).has(Rule.FEARLESS) or (
        Situation(view, unit).has(Rule.KNOW_NO_FEAR) and rout_terms(view, unit) is not None
    )


def fall_back_dice(view: View, unit: Unit) -> int:
    """Gives the number of D6 that a unit falls back."""
    terms = rout_terms(view, unit)
    return terms.dice if terms and terms.dice else max(1, advance_dice(view, unit))


def advance_dice(view: View, unit: Unit) -> int:
    """Gives the number of D6 that a unit advances, which is no more than its slowest character's."""
    return min(view.rules.types[member.type].dice for member in view.party(unit))


def ask_test(view: View, unit: Unit, purpose: str, title: str, why: str, needed: tuple[int, str]) -> AskRoll:
    """Builds the question for a Leadership test. `needed` is a pair such as `morale_needed` gives."""
    needs, working = needed
    text = f"{why} It passes on {max(needs, view.rules.morale.always_passes)} or less ({working})."
    return AskRoll(
        side=unit.side, title=title, text=text, unit=unit.id, purpose=purpose, dice=view.rules.morale.dice
    )


def take_test(
    game: Transaction, unit: Unit, kind: str, faces: tuple[int, ...], needs: int, test: str
) -> bool:
    """Logs the roll for a Leadership test, and tells whether it passed."""
    passed = passes(game.view, faces, needs)
    text = f"{does(unit, 'pass' if passed else 'fail')} {test}"
    needs = max(needs, game.view.rules.morale.always_passes)
    game.log(
        kind, text, unit.id, dice=faces, needs=needs, passed=int(passed), detail=f"needed {needs} or less"
    )
    return passed
