"""Units that a special rule keeps the enemy from attacking or from coming near."""

from collections.abc import Sequence

from game.rules.effects.situation import Situation
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.table.shapes import TOUCH, Footprint, gap_between


def sheltered_by_rule(view: View, target: Unit) -> list[str]:
    """Lists the reasons why a rule lets nobody shoot at a unit or assault it."""
    rules = Situation(view, target).givers("cannot be attacked")
    return [f"{target.name} may not be attacked ({listed(rules)})"] if rules else []


def enemy_gaps(view: View, unit: Unit) -> list[tuple[Unit, float]]:
    """Lists the enemies that a rule keeps a unit away from, each with the distance."""
    enemies = view.on_table(unit.side.other) if "enemy gap" in view.sources else ()
    gaps = ((enemy, Situation(view, enemy).inches("enemy gap", 0.0)) for enemy in enemies)
    return [(enemy, gap) for enemy, gap in gaps if gap]


def approach_faults(view: View, unit: Unit, ends: Sequence[Footprint]) -> list[str]:
    """Lists the reasons why a unit may not come so near.

    One that is too near already may stay or draw off.
    """
    faults = []
    for enemy, gap in enemy_gaps(view, unit):
        now = gap_between(unit.footprints, enemy.footprints) if unit.footprints else gap
        if gap_between(ends, enemy.footprints) < min(gap, now) - TOUCH:
            faults.append(f"It must keep {inches(gap)} from {enemy.name}")
    return faults
