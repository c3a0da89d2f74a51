"""Stats and rules as an army list prints them, for the army screen, the stat card and the report."""

from game.armies.army import Entry
from game.armies.profiles import Profile, Weapon, WeaponType
from game.armies.special_rules import Amount


def printed_stat(owner: Profile | Weapon, stat: str) -> str:
    """Returns a stat such as `4`, `4(5)`, `D6` or `User x2`, or an empty string if there is none."""
    amount: Amount | None = getattr(owner, f"variable_{stat}", None)
    if amount and amount.stat:
        return (
            "User" + f" x{amount.times}" * (amount.times != 1) + f" {amount.number:+}" * bool(amount.number)
        )
    if amount:
        return str(amount)
    value = getattr(owner, stat)
    if stat == "T" and isinstance(owner, Profile) and owner.outright_T is not None:
        return f"{owner.outright_T}({value})"
    return "" if value is None else str(value)


def printed_type(weapon: Weapon) -> str:
    """Returns a weapon's type, with its shots if the type counts them, such as `heavy D3`."""
    counts_shots = weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY) or weapon.variable_shots
    return " ".join(filter(None, [weapon.type, printed_stat(weapon, "shots") if counts_shots else ""]))


def rule_names(owner: Entry | Profile | Weapon) -> list[str]:
    """Names the built-in and special rules of an owner, and the gun that it is a firing mode of."""
    mode = [f"a mode of {owner.mode_of}"] if isinstance(owner, Weapon) and owner.mode_of else []
    return [*mode, *map(str, owner.rules), *(rule.name for rule in owner.special_rules)]
