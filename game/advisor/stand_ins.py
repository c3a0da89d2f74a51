"""Stand-ins for missing stats, so that suggestions can use the real rules on any unit."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from game.armies.profiles import Profile, Rule, Weapon, WeaponType, is_gun
from game.rules.attacks.attack_stats import takes_damage
from game.rules.model.rulebook import StandIn
from game.rules.model.units import Unit
from game.rules.model.view import View


def with_stand_ins(view: View, units: Iterable[Unit]) -> View:
    """Returns the view as it would be if these units had every stat."""
    changed = {}
    for unit in units:
        profiles = {model.profile for model in unit.living}
        kind = unit.can_fight, unit.is_vehicle, takes_damage(unit)
        filled = {profile: _filled(view.rules.stand_in, profile, *kind) for profile in profiles}
        if any(profile is not filled[profile] and profile != filled[profile] for profile in profiles):
            models = tuple(replace(m, profile=filled.get(m.profile, m.profile)) for m in unit.models)
            changed[unit.id] = replace(unit, models=models)
    return replace(view, units={**view.units, **changed}) if changed else view


@lru_cache(maxsize=1024)
def _filled(stand_in: StandIn, profile: Profile, can_fight: bool, is_vehicle: bool, is_hull: bool) -> Profile:
    stats = ["BS", *(["WS", "S", "I", "A"] if can_fight else [])]
    changes: dict[str, object] = {s: getattr(stand_in, s) for s in stats if getattr(profile, s) is None}
    if not profile.has_stats:
        hull = {"armour": (stand_in.armour,) * 3}
        changes |= hull if is_hull else {"T": stand_in.T, "Sv": profile.Sv or stand_in.Sv}
    carried = profile.weapons if profile.has_stats or profile.weapons else (Weapon("gun"),)
    guns = tuple(_filled_gun(stand_in, is_vehicle, each) if is_gun(each) else each for each in carried)
    filled = replace(profile, weapons=guns, **changes)
    return profile if filled == profile else filled


def _filled_gun(stand_in: StandIn, is_vehicle: bool, gun: Weapon) -> Weapon:
    strength = stand_in.vehicle_gun_S if is_vehicle else stand_in.gun_S
    return replace(
        gun,
        type=gun.type or WeaponType.ASSAULT,
        range=gun.range if gun.range is not None or Rule.TEMPLATE in gun.rules else stand_in.range,
        S=gun.S if gun.S is not None or Rule.SNIPER in gun.rules else strength,
    )
