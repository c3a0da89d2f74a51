"""The hits that a model's hands, blades and grenades deal in close combat."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.profiles import Rule, Weapon, WeaponType, is_gun
from game.armies.special_rules import Amount
from game.armies.stat_changes import Changed, with_stat
from game.rules.attacks.hits import Hit, with_rules
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation
from game.rules.model.units import Model, Unit, weapons_of
from game.rules.model.view import View

_POWERED = (Rule.POWER_WEAPON, Rule.POWER_FIST, Rule.WALKER_FIST)


def unarmed_name(unit: Unit) -> str:
    """Names the hits that a unit deals with no special weapon."""
    return f"attack by {unit.name}"


def unarmed_hit(striker: Situation, usual: Changed | None = None) -> Hit:
    """A weapon may have a `usual` Strength of its own, in place of its bearer's."""
    unit = striker.unit
    strength = striker.figure("S", usual) if usual else striker.changed_stat("S")
    strength = striker.figure("weapon S", strength, but_for="attacker")
    hit = Hit(
        unit.id,
        unarmed_name(unit),
        strength.value,
        attack="close combat",
        rolled_S=strength.dice,
        rules=strength.rules,
    )
    if unit.type is UnitType.MONSTER:
        return replace(hit, ignores_armour=True, dice=striker.view.rules.assault.monster_dice)
    return hit


def armed_hits(striker: Situation) -> Iterator[tuple[Situation, Hit, bool]]:
    """Yields the model as it is armed for each hit, the hit, and whether that puts it last."""
    assault, model = striker.view.rules.assault, striker.model
    assert model
    yield striker, with_rules(striker, unarmed_hit(striker)), False
    printed = model.profile.variable_S or Amount(model.profile.S or 0)
    own = [
        Weapon(str(rule), WeaponType.MELEE, rules=(rule,)) for rule in _POWERED if _has_itself(striker, rule)
    ]
    for weapon in (*own, *weapons_of(model)):
        is_melee = weapon.type is WeaponType.MELEE
        # Only a blade brings its stats and special rules to a fight, but a gun may count as a power weapon.
        armed = striker._replace(weapon=weapon) if not is_gun(weapon) else striker
        is_fist = Rule.POWER_FIST in weapon.rules or Rule.WALKER_FIST in weapon.rules
        is_powered, usual = is_fist or Rule.POWER_WEAPON in weapon.rules, None
        if is_melee and weapon.variable_S:
            amount = with_stat(weapon.variable_S, lambda _: printed.number)
            usual = Changed(min(amount.number, assault.strongest), amount.dice)
        elif is_melee and weapon.S:
            usual = Changed(weapon.S)
        elif is_fist and (model.profile.S is not None or model.profile.variable_S):
            usual = Changed(
                min(printed.number * assault.fist, assault.strongest), printed.dice * assault.fist
            )
        ap = armed.figure("AP", weapon.AP if is_melee else None)
        if is_powered or usual or ap.value or (armed.weapon and weapon.special_rules):
            hit = unarmed_hit(armed, usual)
            hit = replace(hit, name=weapon.name, AP=ap.value, ignores_armour=is_powered or hit.ignores_armour)
            yield armed, with_rules(armed, hit), is_fist and Rule.WALKER_FIST not in weapon.rules


def _has_itself(striker: Situation, rule: Rule) -> bool:
    """A rule that only one of its weapons has belongs to that weapon."""
    assert striker.model
    return bool(striker.givers(rule)) or rule in (*striker.unit.entry.rules, *striker.model.profile.rules)


def grenade_hits(striker: Situation) -> Iterator[Hit]:
    assault = striker.view.rules.assault
    for rule, grenade in (
        (Rule.KRAK_GRENADES, assault.krak_grenades),
        (Rule.MELTA_BOMBS, assault.melta_bombs),
    ):
        if striker.has(rule):
            thrower = striker._replace(
                weapon=Weapon(rule.value, WeaponType.MELEE, rules=(rule,)),
                facts=striker.facts._replace(grenade=True),
            )
            yield with_rules(thrower, Hit(striker.unit.id, rule.value, grenade.S, dice=grenade.dice))


def _alone(view: View, unit: Unit, model: Model) -> Situation:
    return Situation(view, unit, model, role="attacker", facts=Facts("close combat", 0.0))


def plain_hit(view: View, unit: Unit, model: Model) -> Hit:
    """Gives the hit that a model deals with no special weapon."""
    return unarmed_hit(_alone(view, unit, model))


def close_combat_hits(view: View, unit: Unit, model: Model) -> Iterator[tuple[Hit, bool]]:
    """Yields each hit that a model in contact can deal, and whether that makes it strike last."""
    yield from ((hit, is_slow) for _, hit, is_slow in armed_hits(_alone(view, unit, model)))


def grenades(view: View, unit: Unit, model: Model) -> Iterator[Hit]:
    """Yields the hit of each kind of grenade that a model has for use against armour."""
    yield from grenade_hits(_alone(view, unit, model))
