"""An army being edited. Each change gives a new Draft, which has chosen what was changed."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import Army, Entry, UnitType
from game.armies.profiles import Profile, Weapon
from game.files.yaml.parse_values import default_base
from game.ui.editors.naming import unused_name

T = TypeVar("T")


class UnitPosition(NamedTuple):
    """A unit: an entry of the army, or that entry's transport."""

    entry: int
    transport: bool = False


def spliced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    """With the item `at` replaced by none, one or several."""
    return (*items[:at], *new, *items[at + 1 :])


def _moved(items: tuple[T, ...], at: int, to: int) -> tuple[T, ...]:
    rest = spliced(items, at)
    return (*rest[:to], items[at], *rest[to:])


class ArmyDraft(Struct, frozen=True):
    army: Army
    weapons: tuple[Weapon, ...]
    """All that are carried, and any that nobody carries yet."""
    origins: tuple[int | None, ...]
    """Where each entry stood when the army was opened, so that a warning can follow its unit."""
    place: UnitPosition = UnitPosition(0)
    line_at: int = 0
    weapon_at: int = 0
    in_armoury: bool = False

    @classmethod
    def of(cls, army: Army) -> "ArmyDraft":
        carried = {w: None for unit, _ in army.in_order() for line in unit.profiles for w in line.weapons}
        weapons = sorted(carried, key=lambda weapon: weapon.name.casefold())
        return cls(army, tuple(weapons), tuple(range(len(army.entries))))

    # What is chosen

    def units(self) -> Iterator[tuple[UnitPosition, Entry]]:
        for number, entry in enumerate(self.army.entries):
            yield UnitPosition(number), entry
            if entry.transport:
                yield UnitPosition(number, True), entry.transport

    def unit_at(self, place: UnitPosition) -> Entry:
        entry = self.army.entries[place.entry]
        return entry.transport if place.transport and entry.transport else entry

    @property
    def entry(self) -> Entry:
        """The chosen unit, or the squad that it carries."""
        return self.army.entries[self.place.entry]

    @property
    def unit(self) -> Entry:
        return self.unit_at(self.place)

    @property
    def line(self) -> Profile:
        return self.unit.profiles[self.line_at]

    @property
    def weapon(self) -> Weapon:
        return self.weapons[self.weapon_at]

    def at(self, place: UnitPosition, line: int = 0) -> "ArmyDraft":
        return replace(self, place=place, line_at=line, in_armoury=False)

    def at_weapon(self, weapon: Weapon) -> "ArmyDraft":
        return replace(self, weapon_at=self.weapons.index(weapon), in_armoury=True)

    # The army and its units

    def with_army(self, **changes: Any) -> "ArmyDraft":
        return replace(self, army=replace(self.army, **changes))

    def with_unit(self, **changes: Any) -> "ArmyDraft":
        unit = replace(self.unit, **changes)
        entry = replace(self.entry, transport=unit) if self.place.transport else unit
        return self.with_army(entries=spliced(self.army.entries, self.place.entry, entry))

    def with_type(self, kind: UnitType) -> "ArmyDraft":
        """Bases that were only the old type's usual ones become the new type's."""
        usual = default_base(self.unit.type)
        lines = [replace(p, base=default_base(kind)) if p.base == usual else p for p in self.unit.profiles]
        return self.with_unit(type=kind, profiles=tuple(lines))

    def adding(self, entry: Entry) -> "ArmyDraft":
        """After the chosen unit, under a name of its own."""
        entries, origins = self.army.entries, self.origins
        at = min(len(entries), self.place.entry + 1)
        entry = replace(entry, name=unused_name(entry.name, (other.name for other in entries)))
        draft = self.with_army(entries=(*entries[:at], entry, *entries[at:]))
        return replace(draft, origins=(*origins[:at], None, *origins[at:])).at(UnitPosition(at))

    def with_transport(self, transport: Entry) -> "ArmyDraft":
        squad = self.at(UnitPosition(self.place.entry))
        return squad.with_unit(transport=transport).at(UnitPosition(self.place.entry, True))

    def without_unit(self) -> "ArmyDraft":
        at = self.place.entry
        if self.place.transport:
            return self.at(UnitPosition(at)).with_unit(transport=None)
        draft = replace(
            self.with_army(entries=spliced(self.army.entries, at)), origins=spliced(self.origins, at)
        )
        return draft.at(UnitPosition(max(0, min(at, len(draft.origins) - 1))))

    def moving_unit(self, to: int) -> "ArmyDraft":
        draft = self.with_army(entries=_moved(self.army.entries, self.place.entry, to))
        origins = _moved(self.origins, self.place.entry, to)
        return replace(draft, origins=origins, place=UnitPosition(to, self.place.transport))

    # Lines of models

    def _with_lines(self, *lines: Profile) -> "ArmyDraft":
        """In place of the chosen line. The last of them is chosen."""
        draft = self.with_unit(profiles=spliced(self.unit.profiles, self.line_at, *lines))
        return draft.at(self.place, max(0, self.line_at + len(lines) - 1))

    def with_line(self, **changes: Any) -> "ArmyDraft":
        return self._with_lines(replace(self.line, **changes))

    def adding_line(self) -> "ArmyDraft":
        name = unused_name(self.line.name, (line.name for line in self.unit.profiles))
        return self._with_lines(self.line, replace(self.line, name=name, count=1))

    def without_line(self) -> "ArmyDraft":
        return self._with_lines()

    def singling_out(self) -> "ArmyDraft":
        """One model of the line gets a line of its own."""
        if self.line.count == 1:
            return self
        return self._with_lines(replace(self.line, count=self.line.count - 1), replace(self.line, count=1))

    # Weapons

    def arming(self, new: Weapon | None, old: Weapon | None = None) -> "ArmyDraft":
        """The chosen line takes up one weapon, puts one down, or both."""
        held = self.line.weapons
        weapons = spliced(held, held.index(old) if old else len(held), *filter(None, [new]))
        return self.with_line(weapons=weapons)

    def defining(self, weapon: Weapon) -> "ArmyDraft":
        weapon = replace(weapon, name=unused_name(weapon.name, (other.name for other in self.weapons)))
        return replace(self, weapons=(*self.weapons, weapon)).at_weapon(weapon)

    def with_weapon(self, **changes: Any) -> "ArmyDraft":
        """For everyone who carries it. Two that become alike are one."""
        old, new = self.weapon, replace(self.weapon, **changes)
        weapons = tuple(dict.fromkeys(spliced(self.weapons, self.weapon_at, new)))
        draft = self._rearmed(lambda held: tuple(new if weapon == old else weapon for weapon in held))
        return replace(draft, weapons=weapons).at_weapon(new)

    def without_weapon(self) -> "ArmyDraft":
        old, weapons = self.weapon, spliced(self.weapons, self.weapon_at)
        draft = self._rearmed(lambda held: tuple(weapon for weapon in held if weapon != old))
        return replace(draft, weapons=weapons, weapon_at=max(0, min(self.weapon_at, len(weapons) - 1)))

    def _rearmed(self, change: Callable[[tuple[Weapon, ...]], tuple[Weapon, ...]]) -> "ArmyDraft":
        def rearmed(unit: Entry) -> Entry:
            lines = tuple(replace(line, weapons=change(line.weapons)) for line in unit.profiles)
            return replace(unit, profiles=lines, transport=unit.transport and rearmed(unit.transport))

        return self.with_army(entries=tuple(map(rearmed, self.army.entries)))

    def lines(self) -> Iterator[tuple[UnitPosition, int, Profile]]:
        for place, unit in self.units():
            for number, line in enumerate(unit.profiles):
                yield place, number, line
