"""What a model is and carries, worked out from its figures, so that any army can be drawn."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import lru_cache

from msgspec import Struct

from game.armies.army import Entry, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType, gun_name, is_gun

_RANKS = re.compile(
    r"\b(serge?ant|sgt|corporal|leader|champion|captain|officer|lieutenant|commander|boss|chief|superior)\b",
    re.IGNORECASE,
)


class Physique(IntEnum):
    """A Physique is a model's body and armour."""

    TROOPER = auto()
    SMALL = auto()
    LITHE = auto()
    BRUTE = auto()
    CARAPACE = auto()
    PLATE = auto()
    HEAVY_PLATE = auto()
    MACHINE = auto()
    GIANT = auto()
    CREATURE = auto()
    SWARM = auto()


class Shape(IntEnum):
    """A Shape is the kind of weapon that is drawn. The more striking ones come later."""

    BLADE = auto()
    POWER_BLADE = auto()
    FIST = auto()
    PISTOL = auto()
    PLASMA_PISTOL = auto()
    RIFLE = auto()
    LONG_RIFLE = auto()
    SPECIAL = auto()
    PLASMA = auto()
    MELTA = auto()
    FLAMER = auto()
    MACHINE_GUN = auto()
    LAUNCHER = auto()
    BEAM = auto()
    MORTAR = auto()
    CANNON = auto()


class Arm(Struct, frozen=True):
    """An Arm is one weapon as it is drawn, however many firing modes it has."""

    shape: Shape
    heavy: bool = False
    twin: bool = False
    lost: bool = False
    strength: int = 0
    """This tells a vehicle's main gun from a lesser one of the same shape."""

    @property
    def is_gun(self) -> bool:
        """Returns whether the weapon shoots."""
        return self.shape >= Shape.PISTOL

    @property
    def is_special(self) -> bool:
        """Returns whether the weapon is better than a rifle, but is not heavy."""
        return self.shape >= Shape.SPECIAL and not self.heavy


class Equipment(Struct, frozen=True, cache_hash=True):
    """Equipment holds a model's physique and its weapons, the most striking first."""

    physique: Physique = Physique.TROOPER
    arms: tuple[Arm, ...] = (Arm(Shape.RIFLE),)
    open_topped: bool = False
    armoured: bool = True
    """This is false of a light vehicle, which is no tank."""

    @property
    def guns(self) -> list[Arm]:
        """Returns the weapons that shoot."""
        return [arm for arm in self.arms if arm.is_gun]

    @property
    def hand_weapons(self) -> list[Arm]:
        """Returns the weapons for close combat."""
        return [arm for arm in self.arms if not arm.is_gun]

    @property
    def support_weapon(self) -> Arm | None:
        """Returns the special or heavy weapon that the model still has, if any."""
        return next((arm for arm in self.arms if (arm.heavy or arm.is_special) and not arm.lost), None)


def carried_weapons(profile: Profile) -> list[list[int]]:
    """Returns each weapon that a model carries, as the places of its firing modes in `profile.weapons`."""
    seen, found = Counter[str](), dict[tuple[str, int], list[int]]()
    for place, weapon in enumerate(profile.weapons):
        found.setdefault((gun_name(weapon), seen[weapon.name]), []).append(place)
        seen[weapon.name] += 1
    return list(found.values())


@lru_cache(maxsize=2048)
def equipment_of(entry: Entry, profile: Profile, lost: tuple[int, ...] = ()) -> Equipment:
    """Returns the equipment of one of a unit's kinds of model, which has `lost` some of its weapons."""
    rules, physique, arms = {*entry.rules, *profile.rules}, _physique(entry, profile), []
    for places in carried_weapons(profile):
        modes = [profile.weapons[place] for place in places]
        twin = any(Rule.TWIN_LINKED in mode.rules for mode in modes)
        heavy, gone = any(map(_is_heavy, modes)), any(place in lost for place in places)
        arms.append(Arm(_shape(modes, heavy, _is_rare(entry, modes[0])), heavy, twin, gone, modes[0].S or 0))
    if all(arm.is_gun for arm in arms) and (shape := _hand_weapon(rules)):
        arms.append(Arm(shape))
    if not arms and entry.type is not UnitType.VEHICLE and physique < Physique.CREATURE:
        # A list that names no weapons has left them out: its troops do not go empty-handed.
        shoots = entry.type in (UnitType.INFANTRY, UnitType.JUMP, UnitType.WALKER) and (profile.A or 1) < 2
        arms.append(Arm(Shape.RIFLE if shoots else Shape.BLADE))
    arms.sort(key=lambda arm: (arm.heavy, arm.shape, arm.strength, arm.twin), reverse=True)
    return Equipment(physique, tuple(arms), Rule.OPEN_TOPPED in rules, Rule.TANK in rules)


@lru_cache(maxsize=512)
def leader_of(entry: Entry) -> Profile | None:
    """Returns the model that leads a squad, if one stands out by its rank, its figures or its name."""
    if entry.size == 1 or entry.type in (UnitType.VEHICLE, UnitType.WALKER):
        return None
    ordinary = max(reversed(entry.profiles), key=lambda each: (each.count, [-n for n in _standing(each)]))

    def claim(profile: Profile) -> tuple[int, ...]:
        own_name = ordinary.name[:5].casefold() not in profile.name.casefold()
        return *_standing(profile), own_name and not equipment_of(entry, profile).support_weapon

    best = max((each for each in entry.profiles if each.count == 1), key=claim, default=ordinary)
    return best if claim(best) > claim(ordinary) else None


def _standing(profile: Profile) -> tuple[int, ...]:
    figures = (figure or 0 for figure in (profile.Ld, profile.W, profile.A, profile.WS))
    return Rule.CHARACTER in profile.rules, bool(_RANKS.search(profile.name)), *figures


def _hand_weapon(rules: Iterable[Rule]) -> Shape | None:
    shapes = {
        Rule.POWER_FIST: Shape.FIST,
        Rule.WALKER_FIST: Shape.FIST,
        Rule.POWER_WEAPON: Shape.POWER_BLADE,
        Rule.TWO_HAND_WEAPONS: Shape.BLADE,
    }
    return max((shapes[rule] for rule in rules if rule in shapes), default=None)


def _is_heavy(weapon: Weapon) -> bool:
    if Rule.SNIPER in weapon.rules or not is_gun(weapon):
        return False
    return weapon.type is WeaponType.HEAVY or Rule.ORDNANCE in weapon.rules or (weapon.range or 0) >= 36


def _is_rare(entry: Entry, weapon: Weapon) -> bool:
    """Fewer than half of the squad carry it, and it outdoes the guns of those who lack it."""
    others = [profile for profile in entry.profiles if weapon not in profile.weapons]
    theirs = [_firepower(each) for profile in others for each in profile.weapons if is_gun(each)]
    is_few = 2 * sum(profile.count for profile in others) > entry.size
    return is_few and _firepower(weapon) > min(theirs, default=4)


def _firepower(weapon: Weapon) -> int:
    return (weapon.S or 4) + weapon.shots - 1 + 2 * (Rule.BLAST in weapon.rules)


def _shape(modes: list[Weapon], heavy: bool, rare: bool) -> Shape:
    rules, strength = {rule for mode in modes for rule in mode.rules}, max(mode.S or 0 for mode in modes)
    if not any(map(is_gun, modes)):
        return _hand_weapon(rules) or Shape.BLADE
    if modes[0].type is WeaponType.PISTOL:
        return Shape.PLASMA_PISTOL if Rule.GETS_HOT in rules or strength >= 6 else Shape.PISTOL
    for rule, shape in (
        (Rule.TEMPLATE, Shape.FLAMER),
        (Rule.BARRAGE, Shape.MORTAR),
        (Rule.ORDNANCE, Shape.CANNON),
        (Rule.MELTA, Shape.MELTA),
        (Rule.GETS_HOT, Shape.PLASMA),
        (Rule.SNIPER, Shape.LONG_RIFLE),
    ):
        if rule in rules:
            return shape
    if not heavy:
        return Shape.SPECIAL if rare or strength >= 7 else Shape.RIFLE
    if Rule.BLAST in rules:
        return Shape.LAUNCHER
    return Shape.BEAM if strength >= 7 and modes[0].shots == 1 else Shape.MACHINE_GUN


def _physique(entry: Entry, profile: Profile) -> Physique:
    if profile.T is None:
        return Physique.TROOPER
    save, speed, strength = profile.Sv or 7, profile.I or 3, profile.S or 3
    if _is_creature(entry, profile):
        is_many = profile.wounds >= 3 and strength <= 3 and entry.type is not UnitType.MONSTER
        return Physique.SWARM if is_many else Physique.CREATURE
    for physique, fits in (
        (Physique.HEAVY_PLATE, save <= 2 or Rule.HEAVY_ARMOUR in (*entry.rules, *profile.rules)),
        (Physique.SMALL, profile.T <= 2),
        (Physique.MACHINE, save == 3 and profile.Ld == 10 and speed <= 2),
        (
            Physique.LITHE,
            strength <= 3 and speed >= 4 and (speed > (profile.WS or 0) or Rule.FLEET in entry.rules),
        ),
        (Physique.PLATE, save == 3),
        (Physique.BRUTE, profile.T >= 4 and (speed <= 3 or (profile.BS or 3) <= 2)),
        (Physique.CARAPACE, save == 4),
    ):
        if fits:
            return physique
    return Physique.TROOPER


def _is_creature(entry: Entry, profile: Profile) -> bool:
    """Its gun is part of it, having the bearer's Strength, or its whole unit fights tooth and claw."""
    if any(is_gun(gun) and gun.variable_S and gun.variable_S.stat for gun in profile.weapons):
        return True
    if Rule.CHARACTER in (*entry.rules, *profile.rules) or (profile.WS or 0) >= 8:
        return False
    if any(is_gun(weapon) for each in entry.profiles for weapon in each.weapons):
        return False
    is_unarmed = not any(each.weapons for each in entry.profiles)
    is_fierce = entry.type is UnitType.MONSTER or all((each.A or 1) >= 2 for each in entry.profiles)
    return not profile.BS or (is_unarmed and is_fierce)
