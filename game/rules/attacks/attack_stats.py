"""What a unit's stat lines come to in an attack, and what the referee cannot read in them."""

from functools import lru_cache
from typing import NamedTuple

from game.armies.profiles import Profile, Rule, Weapon, is_gun
from game.rules.effects.situation import Situation, majority
from game.rules.model.rules_in_play import keys_of
from game.rules.model.units import Mark, Model, Status, Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH

_ON_THE_MOVE = frozenset({Mark.MOVED, Mark.FALLING_BACK, Mark.REGROUPED, Mark.DISEMBARKED, Mark.BOARDED})


class Defence(NamedTuple):
    """The stats on which a unit is attacked. They are its majority's, and a tie goes to the better."""

    WS: int | None
    T: int | None
    Sv: int | None
    invulnerable: int | None
    armoured: bool
    """It is attacked on its armour values, and takes damage instead of wounds."""

    @property
    def known(self) -> bool:
        """Whether the unit has the Toughness or armour values that an attack is rolled against."""
        return self.armoured or self.T is not None


def defence_of(unit: Unit) -> Defence:
    return _defence(tuple(model.profile for model in unit.living))


@lru_cache(maxsize=1024)
def _defence(profiles: tuple[Profile, ...]) -> Defence:
    stats = {stat: majority(stat, (getattr(p, stat) for p in profiles)) for stat in Defence._fields[:4]}
    return Defence(**stats, armoured=bool(profiles) and all(p.armour for p in profiles))


def takes_damage(unit: Unit) -> bool:
    """Tells whether a unit's losses are damage results. A vehicle that has a Toughness takes wounds."""
    defence = defence_of(unit)
    return defence.armoured or (unit.is_vehicle and defence.T is None)


def has_moved(view: View, unit: Unit) -> bool:
    """Tells whether a unit counts as moving. Passengers move with their transport; a vehicle may pivot."""
    if unit.is_vehicle:
        return unit.speed > TOUCH
    carried = unit.aboard is not None and has_moved(view, view.units[unit.aboard])
    return carried or not _ON_THE_MOVE.isdisjoint(unit.marks)


def after_moving(unit: Unit) -> str:
    """Words why a unit fires as one that has moved, which it may do without having taken a step."""
    if Mark.REGROUPED in unit.marks:
        return "after regrouping, which counts as moving"
    return "after moving"


def is_skimming(view: View, unit: Unit) -> bool:
    """Tells whether a unit is a skimmer that moved fast enough to be only glanced."""
    return unit.speed > view.rules.vehicles.skimming + TOUCH and Situation(view, unit).has(Rule.SKIMMER)


def is_shaken_or_stunned(model: Model) -> bool:
    return Status.SHAKEN in model.damage or Status.STUNNED in model.damage


def guns_of(model: Model) -> tuple[Weapon, ...]:
    """Returns the guns that a model still has."""
    return _guns(model.profile, model.lost_weapons)


@lru_cache(maxsize=1024)
def _guns(profile: Profile, lost: tuple[int, ...]) -> tuple[Weapon, ...]:
    return tuple(gun for place, gun in enumerate(profile.weapons) if place not in lost and is_gun(gun))


def drifts(weapon: Weapon) -> bool:
    """Tells whether a weapon's marker rolls for drift instead of rolling to hit."""
    return Rule.ORDNANCE in weapon.rules or Rule.BARRAGE in weapon.rules


@lru_cache(maxsize=1024)
def missing_to_fire(profile: Profile, weapon: Weapon) -> tuple[str, ...]:
    """Names the missing stats without which the referee cannot fire this gun."""
    flame, sniper = Rule.TEMPLATE in weapon.rules, Rule.SNIPER in weapon.rules
    lacking = {
        "type": weapon.type is None,
        "range": weapon.range is None and not flame,
        "S": weapon.S is None and weapon.variable_S is None and not (sniper or _wounds_by_rule(weapon)),
        "BS": profile.BS is None and not (flame or sniper or drifts(weapon)),
    }
    return tuple(stat for stat, lacks in lacking.items() if lacks)


def _wounds_by_rule(weapon: Weapon) -> bool:
    return any("to wound" in keys_of(effect) for rule in weapon.special_rules for effect in rule.effects)


def shoots_unknown(model: Model) -> bool:
    """Tells whether a model has a gun that the referee cannot fire, or no stat line at all."""
    if not model.profile.has_stats and not model.profile.weapons:
        return True
    return any(missing_to_fire(model.profile, gun) for gun in guns_of(model))


def missing_to_fight(unit: Unit, profile: Profile) -> tuple[str, ...]:
    """Names the missing stats without which the referee cannot roll a combat for this profile."""
    lacking = {"T or armour": not profile.has_stats}
    if unit.can_fight:
        known = {
            "WS": profile.WS,
            "S": profile.variable_S or profile.S,
            "I": profile.I,
            "A": profile.variable_A or profile.A,
        }
        lacking |= {stat: value is None for stat, value in known.items()}
    return tuple(stat for stat, lacks in lacking.items() if lacks)


def fights_unknown(unit: Unit) -> bool:
    """Tells whether any living model of a unit lacks a stat that close combat needs."""
    return any(missing_to_fight(unit, profile) for profile in profiles_of(unit))


def profiles_of(unit: Unit) -> list[Profile]:
    """Lists the different profiles among a unit's living models."""
    return list(dict.fromkeys(model.profile for model in unit.living))
