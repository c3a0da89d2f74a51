"""How often a weapon fires, and how many of its weapons a model may use."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.profiles import GUN_RULES, Rule, Weapon, WeaponType
from game.rules.attacks.attack_stats import guns_of, has_moved
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation
from game.rules.model.rulebook import Rulebook
from game.rules.model.rules_in_play import Applied
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.positions.recall import recalled
from game.rules.shooting.split_fire import guns_used
from game.table.shapes import TOUCH

_GUN_RULES = tuple(rule for rule in Rule if rule in GUN_RULES)


class Rate(NamedTuple):
    """How many shots a gun fires, and whether firing them rules out an assault."""

    shots: int
    steady: bool = False
    """It rules out an assault."""


def reach_of(rules: Rulebook, gun: Weapon, moving: bool) -> float:
    """Gives how far a gun can fire. Moving shortens rapid fire, but a vehicle's guns are never `moving`."""
    if Rule.TEMPLATE in gun.rules:
        return max(rules.markers.template_length, gun.range or 0.0)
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


def fires_on_the_move(view: View, unit: Unit, model: Model | None = None) -> bool:
    """Tells whether a unit, or one of its models, fires as one that has moved.

    A vehicle's speed limits only how many guns it fires.
    """
    return (
        not unit.is_vehicle
        and has_moved(view, unit)
        and not Situation(view, unit, model).has("counts as still")
    )


def guns_allowed(view: View, unit: Unit, model: Model | None = None) -> int | None:
    """Gives how many weapons each model of a unit may fire, or None for all."""
    usual = _usual_guns(view, unit)
    if usual is None:
        return None
    used = len(guns_used(unit, model)) if model else 0
    return max(0, (Situation(view, unit, model).figure("guns fired", usual).value or 0) - used)


def further_gun_skill(view: View, unit: Unit, model: Model | None = None) -> int:
    """Gives the BS of one gun that a vehicle fires beyond what its crew can, or 0 if it has no such rule."""
    return (Situation(view, unit, model).figure("further gun BS", 0).value or 0) if unit.is_vehicle else 0


def _usual_guns(view: View, unit: Unit) -> int | None:
    rules = view.rules.vehicles
    if not unit.is_vehicle:
        return 1
    if Situation(view, unit).has("counts as still"):
        return None
    if unit.type is UnitType.WALKER:
        return rules.walker_guns if has_moved(view, unit) else None
    is_fast = any(map(Situation(view, unit).has, (Rule.FAST, "fires as fast")))
    pace = rules.fast_pace if is_fast else rules.pace
    if unit.speed <= pace.all_guns + TOUCH:
        return None
    return 1 if unit.speed <= pace.one_gun + TOUCH else 0


def firing_places(view: View, unit: Unit) -> int | None:
    """Gives how many models of a unit and its characters may fire from a transport, or None for all."""
    if unit.aboard is None or Situation(view, view.units[unit.aboard]).has(Rule.OPEN_TOPPED):
        return None
    usual = math.ceil(view.rules.shooting.passengers * sum(len(member.living) for member in view.party(unit)))
    return max(0, Situation(view, view.units[unit.aboard]).figure("fire points", usual).value or 0)


def as_fired(firer: Situation) -> Weapon:
    """Gives the gun that a model is firing, with the range and the built-in rules that special rules leave
    it.
    """
    gun = firer.weapon
    assert gun
    if not firer.view.sources:
        return gun
    rules = tuple(r for r in dict.fromkeys((*gun.rules, *_GUN_RULES)) if r not in GUN_RULES or firer.has(r))
    return replace(gun, range=gun.range and firer.inches("range", gun.range), rules=rules)


def guns_ready(view: View, unit: Unit, model: Model) -> list[Weapon]:
    """Lists the guns that a model has yet to use up, each as special rules leave it."""
    if not view.sources:
        return list(guns_of(model))
    guns = (gun for gun in guns_of(model) if ammunition(unit, model, gun)[1] != 0)
    return [as_fired(Situation(view, unit, model, gun, "attacker", facts=Facts("shooting"))) for gun in guns]


@recalled
def guns_at_hand(view: View, unit: Unit) -> list[Weapon]:
    """Lists what `guns_ready` gives for one model of each kind in a unit."""
    kinds = {Situation(view, unit, model).likeness(): model for model in unit.living}
    return [gun for model in kinds.values() for gun in guns_ready(view, unit, model)]


def ammunition(unit: Unit, model: Model, gun: Weapon) -> tuple[Applied | None, int | None]:
    """Gives the rule that limits how often a model may fire a gun, and the shots left.

    Both are None for most guns.
    """
    for source in unit.sources.get("fires", ()):
        if model.number in source.models and source.weapon in (gun, None):
            applied = source.applied(model.number)
            copies = guns_of(model).count(gun) if source.weapon else 1
            return applied, max(0, applied.effect.uses * copies - unit.spent.count(applied.use))
    return None, None
