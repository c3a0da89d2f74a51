"""An army being edited. Each change gives a new Draft, which has chosen what was changed."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import Army, Entry, UnitType
from game.armies.profiles import Profile, Weapon
from game.files.spelling import likely_base
from game.ui.editors.naming import free_name

T = TypeVar("T")


class Place(NamedTuple):
    """A unit: an entry of the army, or that entry's transport."""

    entry: int
    transport: bool = False


def spliced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    """With the item `at` replaced by none, one or several."""
    return (*items[:at], *new, *items[at + 1 :])


def _moved(items: tuple[T, ...], at: int, to: int) -> tuple[T, ...]:
    rest = spliced(items, at)
    return (*rest[:to], items[at], *rest[to:])


class Draft(Struct, frozen=True):
    army: Army
    weapons: tuple[Weapon, ...]
    """All that are carried, and any that nobody carries yet."""
    origins: tuple[int | None, ...]
    """Where each entry stood when the army was opened, so that a warning can follow its unit."""
    place: Place = Place(0)
    line_at: int = 0
    weapon_at: int = 0
    in_armoury: bool = False

    @classmethod
    def of(cls, army: Army) -> "Draft":
        carried = {w: None for unit, _ in army.in_order() for line in unit.profiles for w in line.weapons}
        weapons = sorted(carried, key=lambda weapon: weapon.name.casefold())
        return cls(army, tuple(weapons), tuple(range(len(army.entries))))

    # What is chosen

    def units(self) -> Iterator[tuple[Place, Entry]]:
        for number, entry in enumerate(self.army.entries):
            yield Place(number), entry
            if entry.transport:
                yield Place(number, True), entry.transport

    def unit_at(self, place: Place) -> Entry:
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

    def at(self, place: Place, line: int = 0) -> "Draft":
        return replace(self, place=place, line_at=line, in_armoury=False)

    def at_weapon(self, weapon: Weapon) -> "Draft":
        return replace(self, weapon_at=self.weapons.index(weapon), in_armoury=True)

    # The army and its units

    def with_army(self, **changes: Any) -> "Draft":
        return replace(self, army=replace(self.army, **changes))

    def with_unit(self, **changes: Any) -> "Draft":
        unit = replace(self.unit, **changes)
        entry = replace(self.entry, transport=unit) if self.place.transport else unit
        return self.with_army(entries=spliced(self.army.entries, self.place.entry, entry))

    def with_type(self, kind: UnitType) -> "Draft":
        """Bases that were only the old type's usual ones become the new type's."""
        usual = likely_base(self.unit.type)
        lines = [replace(p, base=likely_base(kind)) if p.base == usual else p for p in self.unit.profiles]
        return self.with_unit(type=kind, profiles=tuple(lines))

    def adding(self, entry: Entry) -> "Draft":
        """After the chosen unit, under a name of its own."""
        entries, origins = self.army.entries, self.origins
        at = min(len(entries), self.place.entry + 1)
        entry = replace(entry, name=free_name(entry.name, (other.name for other in entries)))
        draft = self.with_army(entries=(*entries[:at], entry, *entries[at:]))
        return replace(draft, origins=(*origins[:at], None, *origins[at:])).at(Place(at))

    def with_transport(self, transport: Entry) -> "Draft":
        squad = self.at(Place(self.place.entry))
        return squad.with_unit(transport=transport).at(Place(self.place.entry, True))

    def without_unit(self) -> "Draft":
        at = self.place.entry
        if self.place.transport:
            return self.at(Place(at)).with_unit(transport=None)
        draft = replace(
            self.with_army(entries=spliced(self.army.entries, at)), origins=spliced(self.origins, at)
        )
        return draft.at(Place(max(0, min(at, len(draft.origins) - 1))))

    def moving_unit(self, to: int) -> "Draft":
        draft = self.with_army(entries=_moved(self.army.entries, self.place.entry, to))
        origins = _moved(self.origins, self.place.entry, to)
        return replace(draft, origins=origins, place=Place(to, self.place.transport))

    # Lines of models

    def _with_lines(self, *lines: Profile) -> "Draft":
        """In place of the chosen line. The last of them is chosen."""
        draft = self.with_unit(profiles=spliced(self.unit.profiles, self.line_at, *lines))
        return draft.at(self.place, max(0, self.line_at + len(lines) - 1))

    def with_line(self, **changes: Any) -> "Draft":
        return self._with_lines(replace(self.line, **changes))

    def adding_line(self) -> "Draft":
        name = free_name(self.line.name, (line.name for line in self.unit.profiles))
        return self._with_lines(self.line, replace(self.line, name=name, count=1))

    def without_line(self) -> "Draft":
        return self._with_lines()

    def singling_out(self) -> "Draft":
        """One model of the line gets a line of its own."""
        if self.line.count == 1:
            return self
        return self._with_lines(replace(self.line, count=self.line.count - 1), replace(self.line, count=1))

    # Weapons

    def arming(self, new: Weapon | None, old: Weapon | None = None) -> "Draft":
        """The chosen line takes up one weapon, puts one down, or both."""
        held = self.line.weapons
        weapons = spliced(held, held.index(old) if old else len(held), *filter(None, [new]))
        return self.with_line(weapons=weapons)

    def defining(self, weapon: Weapon) -> "Draft":
        weapon = replace(weapon, name=free_name(weapon.name, (other.name for other in self.weapons)))
        return replace(self, weapons=(*self.weapons, weapon)).at_weapon(weapon)

    def with_weapon(self, **changes: Any) -> "Draft":
        """For everyone who carries it. Two that become alike are one."""
        old, new = self.weapon, replace(self.weapon, **changes)
        weapons = tuple(dict.fromkeys(spliced(self.weapons, self.weapon_at, new)))
        draft = self._rearmed(lambda held: tuple(new if weapon == old else weapon for weapon in held))
        return replace(draft, weapons=weapons).at_weapon(new)

    def without_weapon(self) -> "Draft":
        old, weapons = self.weapon, spliced(self.weapons, self.weapon_at)
        draft = self._rearmed(lambda held: tuple(weapon for weapon in held if weapon != old))
        return replace(draft, weapons=weapons, weapon_at=max(0, min(self.weapon_at, len(weapons) - 1)))

    def _rearmed(self, change: Callable[[tuple[Weapon, ...]], tuple[Weapon, ...]]) -> "Draft":
        def rearmed(unit: Entry) -> Entry:
            lines = tuple(replace(line, weapons=change(line.weapons)) for line in unit.profiles)
            return replace(unit, profiles=lines, transport=unit.transport and rearmed(unit.transport))

        return self.with_army(entries=tuple(map(rearmed, self.army.entries)))

    def lines(self) -> Iterator[tuple[Place, int, Profile]]:
        for place, unit in self.units():
            for number, line in enumerate(unit.profiles):
                yield place, number, line
