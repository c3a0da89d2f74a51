"""One unit of the army, from the selections that make it up."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from game.armies.army import Entry, Slot, UnitType
from game.armies.hand_weapons import has_two_hand_weapons
from game.armies.profiles import Profile, Rule, Weapon, is_gun
from game.files.rosters import classify, note_filter
from game.files.rosters.abilities import Ability, Outfitter, abilities_on
from game.files.rosters.classify import Clues
from game.files.rosters.find_units import ModelGroup
from game.files.rosters.guesses import Guesses, join_names
from game.files.rosters.names import is_group, is_plural, mentions, same_thing
from game.files.rosters.profiles import profile_of, with_bracketed_stats
from game.files.rosters.rule_text import read_model_text
from game.files.rosters.selections import labels_of, round_points
from game.files.rosters.wargear import Bearer, bearers_in, is_only_a_weapon
from game.files.rosters.weapons import in_the_hands_of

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
        self.left: list[Ability] = []

    def entry(self, passengers: int) -> Entry:
        alike: dict[object, list[Bearer]] = {}
        for bearer in self.bearers:
            alike.setdefault((bearer.figure, *bearer.items, len(bearer.weapons)), []).append(bearer)
        kinds, counts = Counter[UnitType](), Counter[Profile]()
        for first, *others in alike.values():
            kind, profile = self.model(first)
            kinds[kind] += 1 + len(others)
            counts[profile] += 1 + len(others)
        kind = kinds.most_common(1)[0][0]
        if len(kinds) > 1:
            self.guesses.add("Models of several types move as the commonest", f"{self.name} as {kind}")
        profiles = self.mended([replace(profile, count=count) for profile, count in counts.items()])
        profiles.sort(key=lambda profile: (Rule.CHARACTER not in profile.rules, -(profile.Ld or 0)))
        shared = tuple(rule for rule in profiles[0].rules if all(rule in p.rules for p in profiles))
        special = tuple(r for r in profiles[0].special_rules if all(r in p.special_rules for p in profiles))
        profiles = [
            replace(
                profile,
                rules=tuple(rule for rule in profile.rules if rule not in shared),
                special_rules=tuple(rule for rule in profile.special_rules if rule not in special),
            )
            for profile in profiles
        ]
        if self.use_stats and not all(profile.has_stats for profile in profiles):
            self.guesses.add("No stat line, so players enter the results of attacks", self.name)
        return Entry(
            self.name,
            self.slot,
            round_points(self.part.points),
            tuple(profiles),
            kind,
            rules=shared,
            notes=self.notes(),
            special_rules=special,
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

    def clues(self, bearer: Bearer, abilities: list[Ability]) -> Clues:
        line, chain = bearer.figure.line, self.line_of_command(bearer.figure)
        gear = [item.source for item in bearer.items if not is_only_a_weapon(item.source)]
        said = [*(part.selection for part in chain), *gear]
        return Clues(
            line,
            (line.get("type") if line else "", *labels_of(name for s in said for name in s.categories)),
            tuple(part.selection.name for part in chain),
            labels_of(rule for selection in said for rule in selection.rules),
            labels_of(selection.name for selection in gear),
            next(filter(None, (read_model_text(each.text).type for each in abilities)), None),
        )

    def abilities(self, bearer: Bearer) -> Iterator[Ability]:
        """Yields the rules of a model and its squad, and whatever its wargear is besides weapons."""
        for part in self.line_of_command(bearer.figure):
            yield from abilities_on(part.selection)
        for item, copies in Counter(bearer.items).items() if self.use_stats else ():
            if not (is_only_a_weapon(item.source) and item.weapons):
                # The rules that are listed with grenades are theirs, and not their thrower's.
                is_thrown = item.rules and (item.source.weapons or mentions("grenade", item.name))
                source = replace(item.source, rules=()) if is_thrown else item.source
                for each in abilities_on(source):
                    yield replace(each, is_wargear=True, is_paid_for=item.points > 0, copies=copies)

    def model(self, bearer: Bearer) -> tuple[UnitType, Profile]:
        abilities = list(self.abilities(bearer))
        figure, clues = bearer.figure, self.clues(bearer, abilities if self.use_stats else [])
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
            rules += [rule for item in bearer.items for rule in item.rules]
            if kind is not UnitType.MONSTER and self.is_character(figure, clues):
                (rules if mentions("character", *clues.labels, *clues.rules) else guessed).append(
                    Rule.CHARACTER
                )
        for rule in guessed:
            self.guesses.add(f"Given the rule “{rule}”, as a guess", self.name)
        profile = replace(
            profile,
            base=classify.base_of(kind, clues),
            weapons=self.weapons(bearer, profile),
            rules=tuple(dict.fromkeys((*rules, *guessed))),
        )
        return kind, self.outfitted(profile, kind, bearer, abilities)

    def weapons(self, bearer: Bearer, profile: Profile) -> tuple[Weapon, ...]:
        # A gun that fires once for each Attack gets none for the blades in `2+1`.
        printed = re.match(r"\d", bearer.figure.line.get("A")) if bearer.figure.line else None
        attacks = int(printed[0]) if printed else None
        # A launcher that has no figures of its own fires the ammunition that is listed beside it.
        loaded = {gun.range for gun in bearer.weapons if gun.AP or gun.S}
        return tuple(
            in_the_hands_of(weapon, profile, attacks, self.guesses)
            for weapon in bearer.weapons
            if not (weapon.range in loaded and {"S: *", "AP: *"} <= set(weapon.notes))
        )

    def outfitted(
        self, profile: Profile, kind: UnitType, bearer: Bearer, abilities: list[Ability]
    ) -> Profile:
        """Gives a model its abilities, and keeps for the unit's notes those that cannot be applied."""
        for item in dict.fromkeys(bearer.items):
            source = item.source
            is_described = any(abilities_on(source)) or bool(source.bodies and not bearer.figure.is_hull)
            is_described |= source.type == "unit" and is_group(source.name) and not source.points
            if not (self.use_stats and is_described) and (
                name := note_filter.unapplied_name(item, profile, kind)
            ):
                abilities.append(Ability(name, is_wargear=True, is_paid_for=item.points > 0))
        if not self.use_stats:
            self.left += [
                each
                for each in abilities
                if not (classify.known_rule(each.name) or note_filter.is_trivial(each.name, kind))
            ]
            return profile
        outfitter = Outfitter(profile, kind, bearer.figure.line, self.guesses)
        outfitter.give(abilities)
        self.left += outfitter.left
        profile = with_bracketed_stats(outfitter.profile, self.guesses)
        blades = [w for w in profile.weapons if kind is not UnitType.WALKER or not is_gun(w)]
        is_counted = Rule.TWO_HAND_WEAPONS in profile.rules or any(i.source.bodies for i in bearer.items)
        if kind is not UnitType.VEHICLE and has_two_hand_weapons(blades) and not is_counted:
            self.guesses.add(f"Given the rule “{Rule.TWO_HAND_WEAPONS}”, as a guess", self.name)
            profile = replace(profile, rules=(*profile.rules, Rule.TWO_HAND_WEAPONS))
        return profile

    def is_character(self, figure: ModelGroup, clues: Clues) -> bool:
        """A squad's leader is not one, though later army books call him so."""
        if figure.count > 1 or figure.line is None:
            return False
        own = (figure.line.get("type"), *figure.selection.categories, *figure.selection.rules)
        if mentions("independent character", *own):
            return True
        leads = len(self.bearers) == 1 or figure is self.part
        is_many = is_group(self.name) or is_plural(self.name)
        leads |= not is_many and same_thing(figure.selection.name, self.part.selection.name)
        is_hero = self.slot is Slot.HQ and not is_group(self.part.selection.name)
        return leads and (is_hero or mentions("character", *clues.labels, *clues.rules))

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

    def notes(self) -> tuple[str, ...]:
        """Names whatever the referee neither applies nor reminds the players of."""
        own = self.part.selection
        unknown = list(labels_of(dict.fromkeys(each.name for each in self.left if not each.is_wargear)))
        for each in self.left:
            if each.is_paid_for and self.use_stats:
                self.guesses.add("Paid for, but only a note that the players must apply", each.name)
        paid_first = sorted(self.left, key=lambda each: not each.is_paid_for)
        gear = list(dict.fromkeys(each.name for each in paid_first if each.name not in unknown))
        notes = [f"Bought as {own.name}"] if own.title != own.name else []
        for heading, names in (("Special rules", unknown), ("Wargear", gear)):
            notes += [f"{heading}: {join_names(names, most=_MOST_NOTED)}"] if names else []
        return tuple(notes)
