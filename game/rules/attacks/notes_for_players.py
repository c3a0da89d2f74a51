"""What the referee leaves to the players in an attack: stats that it lacks, and rules it does not know."""

from collections.abc import Container, Iterable, Sequence

from game.armies.profiles import Profile, Weapon, WeaponType, is_gun
from game.rules.attacks.attack_stats import defence_of, missing_to_fight, missing_to_fire, profiles_of
from game.rules.engine.tasks import Transaction
from game.rules.model.units import Unit
from game.rules.model.wording import listed


def shooting_notes(firers: Sequence[Unit], target: Unit, fired: Container[Weapon] | None = None) -> list[str]:
    """Lists what the players must settle about a shot's guns and stat lines.

    Given the guns `fired`, it leaves out the rules of those that hold fire.
    """
    notes = []
    for unit in firers:
        for profile in profiles_of(unit):
            if not profile.has_stats and not profile.weapons:
                notes.append(f"{_named(unit, profile)}: no stat line")
            for gun in filter(is_gun, profile.weapons):
                missing = missing_to_fire(profile, gun)
                if missing or fired is None or gun in fired:
                    notes += _together(gun.name, gun.notes)
                if missing:
                    notes.append(f"{gun.name} is not rolled for: no {listed(missing)}")
    if not defence_of(target).known:
        notes.append(f"{target.name}: no T or armour")
    return list(dict.fromkeys([*notes, *_toughness_notes(target), *_line_notes([*firers, target])]))


def fighting_notes(units: Sequence[Unit], armed: Container[Profile] | None = None) -> list[str]:
    """Lists what the players must settle about a combat's weapons and stat lines.

    Given the profiles that are `armed` for it, it leaves out the others' weapons.
    """
    notes = []
    for unit in units:
        notes += _toughness_notes(unit)
        for profile in profiles_of(unit):
            if missing := missing_to_fight(unit, profile):
                notes.append(f"{_named(unit, profile)}: no {listed(missing)}")
            for weapon in profile.weapons if armed is None or profile in armed else ():
                if weapon.type in (WeaponType.MELEE, None) and weapon.range is None:
                    notes += _together(weapon.name, weapon.notes)
    return list(dict.fromkeys([*notes, *_line_notes(units)]))


def unit_notes(units: Iterable[Unit]) -> list[str]:
    """Lists the units' own notes. Most have no bearing on an attack, so they are forecast but not logged."""
    return [note for unit in units for note in _together(unit.name, unit.entry.notes, "; ")]


def log_notes(game: Transaction, id: str, notes: Sequence[str]) -> None:
    if notes:
        game.log("note", "For the players to settle", id, detail="; ".join(notes))


def _together(name: str, notes: Sequence[str], between: str = ", ") -> list[str]:
    return [f"{name}: {between.join(notes)}"] if notes else []


def _line_notes(units: Sequence[Unit]) -> list[str]:
    """A stat that could not be read is kept in these."""
    return [note for u in units for p in profiles_of(u) for note in _together(_named(u, p), p.notes)]


def _toughness_notes(unit: Unit) -> list[str]:
    defence = defence_of(unit)
    lacking = [] if defence.armoured or defence.T is None else [p for p in profiles_of(unit) if p.T is None]
    return [f"{_named(unit, profile)}: no T, so the majority's is used" for profile in lacking]


def _named(unit: Unit, profile: Profile) -> str:
    return unit.name if len(unit.entry.profiles) == 1 else profile.name or unit.name
