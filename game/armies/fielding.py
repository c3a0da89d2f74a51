"""A unit as it takes the field: with its army's rules, and with what its rules always do to it."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.armies.army import Army, Entry, UnitType
from game.armies.profiles import Profile, Rule, Weapon
from game.armies.special_rules import Change, Effect, SpecialRule
from game.armies.stat_changes import Changed, apply_changes

_BUILT_IN = {str(rule): rule for rule in Rule}


def fielded(entry: Entry, army: Army) -> Entry:
    """Gives a unit its army's rules, and writes in its type, its Wounds and the built-in rules that it always
    has.

    Those few things are needed before there is a situation to ask about. A Situation works out the rest.
    """
    special_rules = tuple(dict.fromkeys((*entry.special_rules, *army.special_rules)))
    profiles = tuple(_fielded_model(profile, special_rules) for profile in entry.profiles)
    types = [always_changes("type", (*special_rules, *profile.special_rules)) for profile in profiles]
    made = replace(
        entry,
        profiles=profiles,
        type=UnitType(types[0][-1][1].amount.stat) if types and all(types) else entry.type,
        rules=_with_tags((*entry.rules, *army.rules), special_rules),
        special_rules=special_rules,
    )
    return entry if made == entry else made


def _fielded_model(profile: Profile, inherited: tuple[SpecialRule, ...]) -> Profile:
    wounds = always_changes("W", (*inherited, *profile.special_rules))
    return replace(
        profile,
        W=max(1, apply_changes("W", Changed(profile.wounds), wounds).value or 1) if wounds else profile.W,
        rules=_with_tags(profile.rules, profile.special_rules),
        weapons=tuple(map(_fielded_weapon, profile.weapons)),
    )


def _fielded_weapon(weapon: Weapon) -> Weapon:
    return replace(weapon, rules=_with_tags(weapon.rules, weapon.special_rules))


def _with_tags(built_in: tuple[Rule, ...], special_rules: Iterable[SpecialRule]) -> tuple[Rule, ...]:
    always = [effect for rule in special_rules for effect in rule.effects if is_unconditional(effect)]
    given = (_BUILT_IN[word] for effect in always for word in effect.gives if word in _BUILT_IN)
    removed = {word for effect in always for word in effect.removes}
    return tuple(rule for rule in dict.fromkeys((*built_in, *given)) if rule not in removed)


def is_unconditional(effect: Effect) -> bool:
    """Tells whether an effect is always at work on its bearer."""
    return effect.who == "bearer" and not (effect.when or effect.conditions or effect.test or effect.uses)


def always_changes(figure: str, special_rules: Iterable[SpecialRule]) -> list[tuple[str, Change]]:
    """Lists the changes that some rules always make to a figure, each with its rule's name."""
    return [
        (rule.name, change)
        for rule in dict.fromkeys(special_rules)
        for effect in filter(is_unconditional, rule.effects)
        for change in effect.changes
        if change.figure == figure
    ]
