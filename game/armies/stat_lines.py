"""A unit's figures with its unconditional rules applied, and which of its rules the referee applies."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.armies.army import Army, Entry
from game.armies.effect_words import MODEL_STATS
from game.armies.fielding import always_changes
from game.armies.profiles import Profile, Weapon, WeaponType
from game.armies.special_rules import Amount, SpecialRule
from game.armies.stat_changes import Changed, apply_changes, with_stat

StatValue = int | float | str | None
"""It is text where it is rolled, and None where there is none."""


def _owners(entry: Entry) -> list[Entry | Profile | Weapon]:
    return [entry, *entry.profiles, *(weapon for profile in entry.profiles for weapon in profile.weapons)]


def applied_names(*owners: Entry | Profile | Weapon) -> list[str]:
    """Names, in lower case, the rules of these owners that the referee applies."""
    special = (rule.name for owner in owners for rule in owner.special_rules if rule.is_applied)
    return list(dict.fromkeys([*(str(rule) for owner in owners for rule in owner.rules), *special]))


def unit_rules(entry: Entry) -> list[str]:
    """Names the rules that the referee applies to a unit or to any of its models."""
    return applied_names(entry, *entry.profiles)


def unapplied_rules(entry: Entry, army: Army) -> list[str]:
    """Names, in lower case, whatever is left to the players: notes, and rules that are only reminders."""
    owners = _owners(entry)
    reminders = (rule.name for owner in owners for rule in owner.special_rules if not rule.is_applied)
    notes = (note.casefold() for note in (*(note for owner in owners for note in owner.notes), *army.notes))
    return list(dict.fromkeys([*reminders, *(name for note in notes for name in _names_in(note))]))


def _names_in(note: str) -> list[str]:
    """An import lists many names in one note, under a heading."""
    heading, _, names = note.partition(": ")
    return names.split(", ") if heading in ("special rules", "wargear") else [note]


def _always(figure: str, usual: Changed, profile: Profile, rules: Iterable[SpecialRule]) -> StatValue:
    changes = [
        (name, replace(change, amount=with_stat(change.amount, lambda stat: getattr(profile, stat, None))))
        for name, change in always_changes(figure, rules)
    ]
    changed = apply_changes(figure, usual, changes)
    return str(Amount(changed.value or 0, changed.dice)) if changed.dice else changed.value


def _for_everyone(entry: Entry) -> tuple[SpecialRule, ...]:
    """A rule that one model gives its whole unit, with no condition, is as good as the unit's own."""
    rules = (rule for owner in _owners(entry) for rule in owner.special_rules)
    shared = (
        replace(
            rule,
            effects=tuple(
                replace(e, who="bearer") for e in rule.effects if e.who in ("unit", "army", "friends")
            ),
        )
        for rule in rules
    )
    return (*entry.special_rules, *shared)


def model_figures(entry: Entry, profile: Profile) -> dict[str, StatValue | list[StatValue]]:
    """Gives a fielded model's stats, saves and armour."""
    rules = (*_for_everyone(entry), *profile.special_rules)
    figures: dict[str, StatValue | list[StatValue]] = {}
    for stat in (*MODEL_STATS, "Sv", "invulnerable"):
        rolled: Amount | None = getattr(profile, f"variable_{stat}", None)
        usual = Changed(rolled.number, rolled.dice) if rolled else Changed(getattr(profile, stat))
        figure = {"Sv": "armour save", "invulnerable": "invulnerable save"}.get(stat, stat)
        figures[stat] = usual.value if stat == "W" else _always(figure, usual, profile, rules)
    figures["armour"] = (
        [_always("armour", Changed(face), profile, rules) for face in profile.armour]
        if profile.armour
        else None
    )
    return figures


def weapon_figures(entry: Entry, profile: Profile, weapon: Weapon) -> dict[str, StatValue]:
    """Gives the range, Strength, AP and type of a weapon in a fielded model's hands."""
    bearers = (*_for_everyone(entry), *profile.special_rules)
    rules, own = (*bearers, *weapon.special_rules), model_figures(entry, profile)["S"]
    strength = Changed(weapon.S)
    if weapon.variable_S and (isinstance(own, int) or not weapon.variable_S.stat):
        amount = with_stat(weapon.variable_S, lambda _: own if isinstance(own, int) else None)
        strength = Changed(amount.number, amount.dice)
    strength = apply_changes("S", strength, always_changes("S", weapon.special_rules))
    shots = (
        Changed(weapon.variable_shots.number, weapon.variable_shots.dice)
        if weapon.variable_shots
        else Changed(weapon.shots)
    )
    is_counted = weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY)
    has_change = weapon.range is not None and always_changes("range", rules)
    return {
        "range": _always("range", Changed(int(weapon.range or 0)), profile, rules)
        if has_change
        else weapon.range,
        "S": _always("weapon S", strength, profile, rules),
        "AP": _always("AP", Changed(weapon.AP), profile, rules),
        "type": f"{weapon.type} {_always('shots', shots, profile, rules)}" if is_counted else weapon.type,
    }
