"""An army being edited. Each change gives a new ArmyDraft, which has chosen what was changed."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import Army, Entry, UnitType
from game.armies.profiles import Profile, Weapon, gun_name
from game.armies.rule_owners import RuleOwner, with_each_owner
from game.files.special_rules.army_rules import rules_known_to
from game.files.special_rules.definitions import RuleSet
from game.files.special_rules.notes_to_rules import notes_as_rules
from game.files.yaml.parse_values import default_base
from game.ui.editors.naming import unused_name

T = TypeVar("T")


class UnitPosition(NamedTuple):
    """A UnitPosition says where a unit is in the army list: at an entry, or as that entry's transport."""

    entry: int
    transport: bool = False


def spliced(items: tuple[T, ...], at: int, *new: T) -> tuple[T, ...]:
    """Return the items with the one `at` replaced by none, one or several."""
    return (*items[:at], *new, *items[at + 1 :])


def _moved(items: tuple[T, ...], at: int, to: int) -> tuple[T, ...]:
    rest = spliced(items, at)
    return (*rest[:to], items[at], *rest[to:])


class ArmyDraft(Struct, frozen=True):
    """An ArmyDraft holds an army being edited, with the chosen unit, line of models and weapon."""

    army: Army
    weapons: tuple[Weapon, ...]
    """Every weapon that is carried, and any that nobody carries yet."""
    origins: tuple[int | None, ...]
    """Where each entry stood when the army was opened, so that a warning can follow its unit."""
    place: UnitPosition = UnitPosition(0)
    line_at: int = 0
    weapon_at: int = 0
    in_armoury: bool = False

    @classmethod
    def of(cls, army: Army) -> "ArmyDraft":
        """Return a draft of an army, with its first unit chosen."""
        carried = {w: None for unit, _ in army.in_order() for line in unit.profiles for w in line.weapons}
        weapons = sorted(carried, key=lambda weapon: weapon.name.casefold())
        return cls(army, tuple(weapons), tuple(range(len(army.entries))))

    # What is chosen

    def units(self) -> Iterator[tuple[UnitPosition, Entry]]:
        """Yield each unit with its position, and each transport after its squad."""
        for number, entry in enumerate(self.army.entries):
            yield UnitPosition(number), entry
            if entry.transport:
                yield UnitPosition(number, True), entry.transport

    def unit_at(self, place: UnitPosition) -> Entry:
        entry = self.army.entries[place.entry]
        return entry.transport if place.transport and entry.transport else entry

    @property
    def entry(self) -> Entry:
        """Return the chosen unit, or the squad that it carries if it is a transport."""
        return self.army.entries[self.place.entry]

    @property
    def unit(self) -> Entry:
        """Return the chosen unit, which may be a transport."""
        return self.unit_at(self.place)

    @property
    def line(self) -> Profile:
        """Return the chosen line of models."""
        return self.unit.profiles[self.line_at]

    @property
    def weapon(self) -> Weapon:
        """Return the chosen weapon."""
        return self.weapons[self.weapon_at]

    def at(self, place: UnitPosition, line: int = 0) -> "ArmyDraft":
        """Return the draft with this unit and line of models chosen."""
        return replace(self, place=place, line_at=line, in_armoury=False)

    def at_weapon(self, weapon: Weapon) -> "ArmyDraft":
        """Return the draft with this weapon chosen, on the page of weapons."""
        return replace(self, weapon_at=self.weapons.index(weapon), in_armoury=True)

    # The army and its units

    def with_army(self, **changes: Any) -> "ArmyDraft":
        """Return the draft with these fields of the army changed."""
        return replace(self, army=replace(self.army, **changes))

    def with_unit(self, **changes: Any) -> "ArmyDraft":
        """Return the draft with these fields of the chosen unit changed."""
        unit = replace(self.unit, **changes)
        entry = replace(self.entry, transport=unit) if self.place.transport else unit
        return self.with_army(entries=spliced(self.army.entries, self.place.entry, entry))

    def with_type(self, kind: UnitType) -> "ArmyDraft":
        """Return the draft with the chosen unit's type changed, and any usual bases changed to match."""
        usual = default_base(self.unit.type)
        lines = [replace(p, base=default_base(kind)) if p.base == usual else p for p in self.unit.profiles]
        return self.with_unit(type=kind, profiles=tuple(lines))

    def adding(self, entry: Entry) -> "ArmyDraft":
        """Return the draft with a unit added after the chosen one, under a name of its own."""
        entries, origins = self.army.entries, self.origins
        at = min(len(entries), self.place.entry + 1)
        entry = replace(entry, name=unused_name(entry.name, (other.name for other in entries)))
        draft = self.with_army(entries=(*entries[:at], entry, *entries[at:]))
        return replace(draft, origins=(*origins[:at], None, *origins[at:])).at(UnitPosition(at))

    def with_transport(self, transport: Entry) -> "ArmyDraft":
        """Return the draft with a transport bought for the chosen unit."""
        squad = self.at(UnitPosition(self.place.entry))
        return squad.with_unit(transport=transport).at(UnitPosition(self.place.entry, True))

    def without_unit(self) -> "ArmyDraft":
        """Return the draft with the chosen unit deleted, along with its transport."""
        at = self.place.entry
        if self.place.transport:
            return self.at(UnitPosition(at)).with_unit(transport=None)
        draft = replace(
            self.with_army(entries=spliced(self.army.entries, at)), origins=spliced(self.origins, at)
        )
        return draft.at(UnitPosition(max(0, min(at, len(draft.origins) - 1))))

    def moving_unit(self, to: int) -> "ArmyDraft":
        """Return the draft with the chosen unit moved to another place in the list."""
        draft = self.with_army(entries=_moved(self.army.entries, self.place.entry, to))
        origins = _moved(self.origins, self.place.entry, to)
        return replace(draft, origins=origins, place=UnitPosition(to, self.place.transport))

    # Lines of models

    def _with_lines(self, *lines: Profile) -> "ArmyDraft":
        """Return the draft with these lines in place of the chosen one, and the last of them chosen."""
        draft = self.with_unit(profiles=spliced(self.unit.profiles, self.line_at, *lines))
        return draft.at(self.place, max(0, self.line_at + len(lines) - 1))

    def with_line(self, **changes: Any) -> "ArmyDraft":
        """Return the draft with these fields of the chosen line of models changed."""
        return self._with_lines(replace(self.line, **changes))

    def adding_line(self) -> "ArmyDraft":
        """Return the draft with a new line of one model, copied from the chosen line."""
        name = unused_name(self.line.name, (line.name for line in self.unit.profiles))
        return self._with_lines(self.line, replace(self.line, name=name, count=1))

    def without_line(self) -> "ArmyDraft":
        """Return the draft with the chosen line of models deleted."""
        return self._with_lines()

    def singling_out(self) -> "ArmyDraft":
        """Return the draft with one model of the chosen line given a line of its own."""
        if self.line.count == 1:
            return self
        return self._with_lines(replace(self.line, count=self.line.count - 1), replace(self.line, count=1))

    # Weapons

    def arming(self, new: Weapon | None, old: Weapon | None = None) -> "ArmyDraft":
        """Return the draft with the chosen line given a `new` weapon, rid of an `old` one, or both.

        A gun comes with all its firing modes.
        """
        held = self.line.weapons
        given = [new] if new else []
        if new and new.mode_of and all(weapon.mode_of != new.mode_of for weapon in held):
            given = [weapon for weapon in self.weapons if weapon.mode_of == new.mode_of]
        weapons = spliced(held, held.index(old) if old else len(held), *given)
        return self.with_line(weapons=weapons)

    def defining(self, weapon: Weapon) -> "ArmyDraft":
        """Return the draft with a weapon added to the army's list, under a name of its own."""
        weapon = replace(weapon, name=unused_name(weapon.name, (other.name for other in self.weapons)))
        return replace(self, weapons=(*self.weapons, weapon)).at_weapon(weapon)

    def adding_mode(self) -> "ArmyDraft":
        """Return the draft with a copy of the chosen weapon as another firing mode, for all who carry it."""
        named = self.with_weapon(mode_of=gun_name(self.weapon))
        first, draft = named.weapon, named.defining(named.weapon)
        return draft._rearmed(lambda held: (*held, *[draft.weapon] * held.count(first)))

    def with_weapon(self, **changes: Any) -> "ArmyDraft":
        """Return the draft with the chosen weapon changed for everyone who carries it.

        Two weapons that become alike are merged.
        """
        old, new = self.weapon, replace(self.weapon, **changes)
        weapons = tuple(dict.fromkeys(spliced(self.weapons, self.weapon_at, new)))
        draft = self._rearmed(lambda held: tuple(new if weapon == old else weapon for weapon in held))
        return replace(draft, weapons=weapons).at_weapon(new)

    def without_weapon(self) -> "ArmyDraft":
        """Return the draft with the chosen weapon deleted, and taken from everyone who carries it."""
        old, weapons = self.weapon, spliced(self.weapons, self.weapon_at)
        draft = self._rearmed(lambda held: tuple(weapon for weapon in held if weapon != old))
        return replace(draft, weapons=weapons, weapon_at=max(0, min(self.weapon_at, len(weapons) - 1)))

    def _rearmed(self, change: Callable[[tuple[Weapon, ...]], tuple[Weapon, ...]]) -> "ArmyDraft":
        def rearmed(unit: Entry) -> Entry:
            lines = tuple(replace(line, weapons=change(line.weapons)) for line in unit.profiles)
            return replace(unit, profiles=lines, transport=unit.transport and rearmed(unit.transport))

        return self.with_army(entries=tuple(map(rearmed, self.army.entries)))

    def lines(self) -> Iterator[tuple[UnitPosition, int, Profile]]:
        """Yield every line of models in the army, with its unit's position and its own number."""
        for place, unit in self.units():
            for number, line in enumerate(unit.profiles):
                yield place, number, line

    # Special rules

    def rule_owner(self, whose: str) -> tuple[RuleOwner, Callable[..., "ArmyDraft"]]:
        """Return the `Army` or the chosen `Unit`, `Model` or `Weapon`, and the method that changes it."""
        match whose:
            case "Army":
                return self.army, self.with_army
            case "Unit":
                return self.unit, self.with_unit
            case "Model":
                return self.line, self.with_line
        return self.weapon, self.with_weapon

    def _with_each_owner(self, changes: Callable[[RuleOwner], dict[str, Any]]) -> "ArmyDraft":
        weapons = tuple(dict.fromkeys(with_each_owner(weapon, changes) for weapon in self.weapons))
        at = weapons.index(with_each_owner(self.weapon, changes)) if weapons else 0
        return replace(self, army=with_each_owner(self.army, changes), weapons=weapons, weapon_at=at)

    def applying_notes(self) -> "ArmyDraft":
        """Return the draft with every note that is understood turned into a rule or a stat."""
        return self._with_each_owner(partial(notes_as_rules, known=rules_known_to(self.army)))

    def with_own_rules(self, rules: RuleSet, renamed: Mapping[str, str | None]) -> "ArmyDraft":
        """Return the draft with the army's definitions replaced, for everyone who has them.

        A rule that is `renamed` to None is taken from everyone.
        """

        def changes(owner: RuleOwner) -> dict[str, Any]:
            names = ((rule, renamed.get(rule.name, rule.name)) for rule in owner.special_rules)
            now = (rules.find(name) if rules.defines(name) else rule for rule, name in names if name)
            return {"special_rules": tuple(dict.fromkeys(now))}

        return self._with_each_owner(changes).with_army(definitions=tuple(rules.own))
