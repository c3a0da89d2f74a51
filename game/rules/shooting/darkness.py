"""Whether a unit must spot its target before it shoots, as at night, and whether it has."""

import math

from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.table.shapes import TOUCH, gap_between


def is_in_the_dark(view: View, target: Unit) -> bool:
    """Tells whether the enemy must spot a unit before shooting at it."""
    is_dark = view.scenario.battle.is_night(view.turn) or Situation(view, target).has("must be spotted")
    return is_dark and Mark.LIT not in target.marks


def must_spot(view: View, unit: Unit, target: Unit) -> bool:
    """Tells whether a unit has yet to roll for how far it sees, before it shoots at this target."""
    return view.party(unit)[0].spotting is None and is_in_the_dark(view, target)


def why_unseen(view: View, unit: Unit, target: Unit) -> str:
    """Gives the reason if a target is beyond what a unit has rolled to see, or else nothing."""
    sees = view.party(unit)[0].spotting
    if sees is None or not is_in_the_dark(view, target):
        return ""
    return f"it sees only {inches(sees)} in the dark" if _apart(view, unit, target) > sees + TOUCH else ""


def spotting_roll(view: View, unit: Unit, target: Unit) -> ChangedRoll:
    """Describes the roll for how far a unit sees. It passes if that reaches the target."""
    night = view.rules.night
    needs = max(1, math.ceil((_apart(view, unit, target) - TOUCH) / night.inches_each))
    return changed_roll(Situation(view, view.party(unit)[0]), DiceTest(needs, night.dice), "spotting")


def _apart(view: View, unit: Unit, target: Unit) -> float:
    return gap_between(firing_bases(view, unit), target.footprints)
