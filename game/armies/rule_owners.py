"""Whatever can have rules and notes: an army, its units, their models and their weapons."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from msgspec.structs import replace

from game.armies.army import Army, Entry
from game.armies.profiles import Profile, Weapon

RuleOwner = Army | Entry | Profile | Weapon
Owner = TypeVar("Owner", Army, Entry, Profile, Weapon)


def _parts(owner: RuleOwner) -> tuple[RuleOwner, ...]:
    match owner:
        case Army():
            return owner.entries
        case Entry():
            return (*owner.profiles, *filter(None, [owner.transport]))
        case Profile():
            return owner.weapons
    return ()


def owners_in(owner: RuleOwner) -> Iterator[RuleOwner]:
    """Yields an owner, and then everything in it."""
    yield owner
    for part in _parts(owner):
        yield from owners_in(part)


def with_each_owner(owner: Owner, changes: Callable[[RuleOwner], dict[str, Any]]) -> Owner:
    """Returns an owner with the fields that `changes` gives changed, in it and in everything in it."""
    parts: dict[str, Any] = {}
    if isinstance(owner, Army):
        parts["entries"] = tuple(with_each_owner(entry, changes) for entry in owner.entries)
    elif isinstance(owner, Entry):
        parts["profiles"] = tuple(with_each_owner(line, changes) for line in owner.profiles)
        parts["transport"] = owner.transport and with_each_owner(owner.transport, changes)
    elif isinstance(owner, Profile):
        parts["weapons"] = tuple(with_each_owner(weapon, changes) for weapon in owner.weapons)
    return replace(owner, **parts, **changes(owner))
