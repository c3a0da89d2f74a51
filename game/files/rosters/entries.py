"""One unit of the army, from the selections that make it up."""

import re
from collections import Counter

from msgspec.structs import replace

from game.armies.army import Entry, Slot, UnitType
from game.armies.hand_weapons import has_two_hand_weapons
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files.rosters import classify, note_filter
from game.files.rosters.classify import Clues
from game.files.rosters.find_units import ModelGroup
from game.files.rosters.guesses import Guesses, join_names
from game.files.rosters.names import is_group, mentions, same_thing
from game.files.rosters.profiles import profile_of
from game.files.rosters.selections import labels_of, round_points
from game.files.rosters.wargear import Bearer, WargearItem, bearers_in

_USUAL_CAPACITY = 10
_MOST_NOTED = 60


def entry_of(part: ModelGroup, slot: Slot, use_stats: bool, guesses: Guesses, passengers: int = 0) -> Entry:
    """Builds an army's entry for one unit. `passengers` is the size of any squad that it carries."""
    return _EntryBuilder(part, slot, use_stats, guesses).entry(passengers)


class _EntryBuilder:
    def __init__(self, part: ModelGroup, slot: Slot, use_stats: bool, guesses: Guesses) -> None:
        self.part, self.slot, self.use_stats, self.guesses = part, slot, use_stats, guesses
        self.name = part.selection.title
        self.parents = {inner: outer for outer in part.walk() for inner in outer.parts}
        self.bearers = bearers_in(part, self.name, use_stats, guesses)

    def entry(self, passengers: int) -> Entry:
        alike: dict[object, list[Bearer]] = {}
        for bearer in self.bearers:
            alike.setdefault((bearer.figure, *bearer.items, len(bearer.weapons)), []).append(bearer)
        kinds, counts = Counter[UnitType](), Counter[Profile]()
        idle: dict[WargearItem, str] = {}
        for first, *others in alike.values():
            kind, profile = self.model(first)
            kinds[kind] += 1 + len(others)
            counts[profile] += 1 + len(others)
            idle |= {
                item: name
                for item in first.items
                if (name := note_filter.unapplied_name(item, profile, kind))
            }
        kind = kinds.most_common(1)[0][0]
        if len(kinds) > 1:
            self.guesses.add("Models of several types move as the commonest", f"{self.name} as {kind}")
        profiles = self.mended([replace(profile, count=count) for profile, count in counts.items()])
        profiles.sort(key=lambda profile: (Rule.CHARACTER not in profile.rules, -(profile.Ld or 0)))
        shared = tuple(rule for rule in profiles[0].rules if all(rule in p.rules for p in profiles))
        if self.use_stats and not all(profile.has_stats for profile in profiles):
            self.guesses.add("No stat line, so players enter the results of attacks", self.name)
        return Entry(
            self.name,
            self.slot,
            round_points(self.part.points),
            tuple(replace(p, rules=tuple(rule for rule in p.rules if rule not in shared)) for p in profiles),
            kind,
            rules=shared,
            notes=self.notes(kind, idle),
            capacity=self.capacity(passengers) if kind is UnitType.VEHICLE or passengers else 0,
        )

    def line_of_command(self, figure: ModelGroup) -> list[ModelGroup]:
        """A model's own part, then each one over it that is not some other model."""
        chain, part = [figure], figure
        while part in self.parents:
            part = self.parents[part]
            if part.count:
                break
            chain.append(part)
        return chain

    def clues(self, bearer: Bearer) -> Clues:
        line, chain = bearer.figure.line, self.line_of_command(bearer.figure)
        gear = [item.source for item in bearer.items if not (item.weapons or item.source.weapons)]
        said = [*(part.selection for part in chain), *gear]
        return Clues(
            line,
            (line.get("type") if line else "", *labels_of(name for s in said for name in s.categories)),
            tuple(part.selection.name for part in chain),
            labels_of(rule for selection in said for rule in selection.rules),
            labels_of(selection.name for selection in gear),
        )

    def model(self, bearer: Bearer) -> tuple[UnitType, Profile]:
        figure, clues = bearer.figure, self.clues(bearer)
        name = figure.selection.title
        if figure.line and not figure.selection.custom_name and is_group(name):
            name = figure.line.name
        profile = Profile(name)
        if figure.line and self.use_stats and not figure.line.is_foreign:
            profile = profile_of(figure.line, name, self.guesses)
        kind, is_stated = classify.type_of(clues)
        if not is_stated:
            self.guesses.add("Unit types guessed", f"{self.name} as {kind}")
        rules, guessed = classify.rules_of(kind, clues)
        if kind not in (UnitType.VEHICLE, UnitType.WALKER):
            guessed += [Rule.TWO_HAND_WEAPONS] * has_two_hand_weapons(bearer.weapons)
            rules += [rule for item in bearer.items for rule in item.rules]
            if kind is not UnitType.MONSTER and self.is_character(figure, clues):
                (rules if mentions("character", *clues.labels, *clues.rules) else guessed).append(
                    Rule.CHARACTER
                )
        for rule in guessed:
            self.guesses.add(f"Given the rule “{rule}”, as a guess", self.name)
        for item in bearer.items:
            if item.save and profile.Sv and item.save < profile.Sv:
                self.guesses.add("Armour saves read from the text of wargear", f"{item.name} {item.save}+")
                profile = replace(
                    profile, Sv=item.save, notes=(*profile.notes, f"Sv: {profile.Sv}+ without {item.name}")
                )
        saves = [save for save in (profile.invulnerable, *(i.invulnerable for i in bearer.items)) if save]
        return kind, replace(
            profile,
            base=classify.base_of(kind, clues),
            invulnerable=min(saves, default=None),
            weapons=tuple(self.wielded(weapon, profile) for weapon in bearer.weapons),
            rules=tuple(dict.fromkeys((*rules, *guessed))),
        )

    def is_character(self, figure: ModelGroup, clues: Clues) -> bool:
        """A squad's leader is not one, though later army books call him so."""
        if figure.count > 1 or figure.line is None:
            return False
        own = (figure.line.get("type"), *figure.selection.categories, *figure.selection.rules)
        if mentions("independent character", *own):
            return True
        leads = len(self.bearers) == 1 or figure is self.part
        leads |= not is_group(self.name) and same_thing(figure.selection.name, self.part.selection.name)
        is_hero = self.slot is Slot.HQ and not is_group(self.part.selection.name)
        return leads and (is_hero or mentions("character", *clues.labels, *clues.rules))

    def wielded(self, weapon: Weapon, profile: Profile) -> Weapon:
        """A gun whose Strength is its bearer's, given this model's."""
        if weapon.type is WeaponType.MELEE or weapon.S is not None or profile.S is None:
            return weapon
        for note in weapon.notes:
            if found := re.fullmatch(r"s: (?:as )?user ?(?:x ?(\d)|([-+] ?\d))?", note.lower()):
                strength = min(
                    10, max(1, profile.S * int(found[1] or 1) + int((found[2] or "0").replace(" ", "")))
                )
                self.guesses.add("Strength taken from the bearer's", f"{weapon.name} S {strength}")
                return replace(weapon, S=strength)
        return weapon

    def mended(self, profiles: list[Profile]) -> list[Profile]:
        """Some data sets leave a trooper's Toughness blank, which would leave the squad without stats."""
        toughness = next((profile.T for profile in profiles if profile.T), None)
        for place, profile in enumerate(profiles):
            if toughness and not profile.has_stats and profile.WS is not None:
                profiles[place] = replace(profile, T=toughness, notes=(*profile.notes, "T is a guess"))
                self.guesses.add(
                    "No Toughness is given, so it is taken from a comrade", f"{profile.name} in {self.name}"
                )
        return profiles

    def capacity(self, passengers: int) -> int:
        texts = (
            line.get("capacity") for part in self.part.walk() for s in part.selections() for line in s.lines
        )
        for text in texts:
            if found := re.search(r"\b[1-9]\d{0,2}\b", text):
                return int(found[0])
        if not passengers and not mentions("transport", *self.part.selection.categories):
            return 0
        guess = max(passengers, _USUAL_CAPACITY)
        self.guesses.add("Transport capacity guessed", f"{self.name} carries {guess}")
        return guess

    def notes(self, kind: UnitType, idle: dict[WargearItem, str]) -> tuple[str, ...]:
        """The names of what the referee does not apply. The rules' own text stays in the roster."""
        own = self.part.selection
        rules = labels_of(dict.fromkeys(rule for part in self.part.walk() for rule in part.selection.rules))
        unknown = [
            rule for rule in rules if not (classify.known_rule(rule) or note_filter.is_trivial(rule, kind))
        ]
        for item, name in idle.items():
            if item.points and self.use_stats and not (item.save or item.invulnerable):
                self.guesses.add("Paid for, but only a note that the players must apply", name)
        paid_first = sorted(idle, key=lambda item: not item.points)
        gear = list(dict.fromkeys(idle[item] for item in paid_first if idle[item] not in unknown))
        notes = [f"Bought as {own.name}"] if own.title != own.name else []
        for heading, names in (("Special rules", unknown), ("Wargear", gear)):
            notes += [f"{heading}: {join_names(names, most=_MOST_NOTED)}"] if names else []
        return tuple(notes)
