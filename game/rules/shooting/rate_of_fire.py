"""How often a weapon fires, and how many of its weapons a model may use."""

import math
from typing import NamedTuple

from game.armies.army import UnitType
from game.armies.profiles import Rule, Weapon, WeaponType
from game.rules.attacks.attack_stats import has_moved
from game.rules.effects.situation import Situation
from game.rules.model.rulebook import Rulebook
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH


class Rate(NamedTuple):
    """How many shots a gun fires, and whether firing them rules out an assault."""

    shots: int
    steady: bool = False
    """It rules out an assault."""


def reach_of(rules: Rulebook, gun: Weapon, moving: bool) -> float:
    """Gives how far a gun can fire. Moving shortens rapid fire, but a vehicle's guns are never `moving`."""
    if Rule.TEMPLATE in gun.rules:
        return rules.markers.template_length
    full = math.inf if gun.range is None else gun.range
    return min(full, rules.shooting.rapid_range) if moving and gun.type is WeaponType.RAPID_FIRE else full


def rate_of(rules: Rulebook, gun: Weapon, distance: float, moving: bool, ready_to_assault: bool) -> Rate:
    """Gives a gun's shots at a target in reach, by the rapid fire, pistol and heavy weapon rules."""
    if gun.type is WeaponType.HEAVY:
        return Rate(0) if moving or ready_to_assault else Rate(gun.shots, steady=True)
    close = gun.type is WeaponType.RAPID_FIRE and distance <= rules.shooting.rapid_range + TOUCH
    if (close or gun.type is WeaponType.PISTOL) and not (moving or ready_to_assault):
        return Rate(gun.shots * rules.shooting.steady_shots, steady=True)
    return Rate(gun.shots)


def fires_on_the_move(view: View, unit: Unit) -> bool:
    """Tells whether a unit's guns count as moving. A vehicle's never do: speed limits only how many fire."""
    return not unit.is_vehicle and has_moved(view, unit)


def guns_allowed(view: View, unit: Unit) -> int | None:
    """Gives how many weapons each model of a unit may fire, or None for all."""
    rules = view.rules.vehicles
    if not unit.is_vehicle:
        return 1
    if unit.type is UnitType.WALKER:
        return rules.walker_guns if has_moved(view, unit) else None
    pace = rules.fast_pace if Situation(view, unit).has(Rule.FAST) else rules.pace
    if unit.speed <= pace.all_guns + TOUCH:
        return None
    return 1 if unit.speed <= pace.one_gun + TOUCH else 0


def firing_places(view: View, unit: Unit) -> int | None:
    """Gives how many models of a unit and its characters may fire from a transport, or None for all."""
    if unit.aboard is None or Situation(view, view.units[unit.aboard]).has(Rule.OPEN_TOPPED):
        return None
    return math.ceil(view.rules.shooting.passengers * sum(len(member.living) for member in view.party(unit)))
