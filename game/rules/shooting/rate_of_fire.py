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
    shots: int
    steady: bool = False
    """It rules out an assault."""


def reach_of(rules: Rulebook, gun: Weapon, moving: bool) -> float:
    """How far it can fire. `moving` is never true of a vehicle's guns."""
    if Rule.TEMPLATE in gun.rules:
        return rules.markers.template_length
    full = math.inf if gun.range is None else gun.range
    return min(full, rules.shooting.rapid_range) if moving and gun.type is WeaponType.RAPID_FIRE else full


def rate_of(rules: Rulebook, gun: Weapon, distance: float, moving: bool, ready_to_assault: bool) -> Rate:
    """At a target within reach."""
    if gun.type is WeaponType.HEAVY:
        return Rate(0) if moving or ready_to_assault else Rate(gun.shots, steady=True)
    close = gun.type is WeaponType.RAPID_FIRE and distance <= rules.shooting.rapid_range + TOUCH
    if (close or gun.type is WeaponType.PISTOL) and not (moving or ready_to_assault):
        return Rate(gun.shots * rules.shooting.steady_shots, steady=True)
    return Rate(gun.shots)


def fires_on_the_move(view: View, unit: Unit) -> bool:
    """A vehicle's speed limits how many guns it fires, but not how."""
    return not unit.is_vehicle and has_moved(view, unit)


def guns_allowed(view: View, unit: Unit) -> int | None:
    """How many weapons each model may fire; None for all."""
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
    """How many models of a unit and its characters may fire from a transport; None for all."""
    if unit.aboard is None or Situation(view, view.units[unit.aboard]).has(Rule.OPEN_TOPPED):
        return None
    return math.ceil(view.rules.shooting.passengers * sum(len(member.living) for member in view.party(unit)))
