"""Gives a model its rules and wargear: as stats, as built-in or library rules, as reminders, or as notes."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import UnitType
from game.armies.effect_words import MODEL_STATS
from game.armies.profiles import GUN_RULES, Profile, Rule, Weapon, WeaponType, is_gun
from game.armies.special_rules import Amount, Change, Effect, SpecialRule
from game.files.rosters import classify, note_filter
from game.files.rosters.guesses import Guesses
from game.files.rosters.library_match import as_built_in, is_an_attack, library_rule, uncovered
from game.files.rosters.names import mentions
from game.files.rosters.own_rules import REMINDED, moment_in, own_rule, reminder
from game.files.rosters.rule_text import Reading, read_model_text, says
from game.files.rosters.selections import Selection
from game.files.rosters.stat_lines import StatLine, StatLineKind
from game.files.rosters.weapons import grenades_in, is_wielded
from game.files.special_rules.definitions import rule_key

_BLADES = (Rule.POWER_WEAPON, Rule.POWER_FIST, Rule.WALKER_FIST)
_BLADE_NAMES = r"\w*(claw|talon|sword|blade|axe|scythe|spear|hammer|fist|choppa)"
_SAVE_IS_INVULNERABLE = r"(?i)(\S+ ){1,3}sav(e|ing throw) is (an )?invulnerable( save)?\.?"
_GRENADES = (Rule.FRAG_GRENADES, Rule.KRAK_GRENADES, Rule.MELTA_BOMBS)


class Ability(Struct, frozen=True):
    """A rule or a piece of wargear that is not a weapon, with the roster's text for it."""

    name: str
    text: str = ""
    is_wargear: bool = False
    is_paid_for: bool = False
    """A stat line includes what its model always has, but not what is bought for it."""
    copies: int = 1


def abilities_on(selection: Selection) -> Iterator[Ability]:
    """Yields a selection's rules and profiles, except those of its bodies and weapons."""
    guns = [line for line in selection.weapons if is_wielded(line)]
    of_guns = {
        rule_key(part.partition("(")[0])
        for line in guns
        for part in (line.name, *line.get("type").split(","), *line.get("abilities").split(","))
    }
    for name in selection.rules:
        if rule_key(name.partition("(")[0]) not in of_guns:
            yield Ability(name, selection.rule_texts.get(name, ""))
    for line in selection.lines:
        if line.kind is StatLineKind.OTHER and not line.get("capacity"):
            yield Ability(line.name, " ".join(filter(None, line.cells.values())), is_wargear=True)
        elif line.kind is StatLineKind.WEAPON and not is_wielded(line):
            figures = [f"{key} {line.get(key)}" for key in ("S", "AP") if line.get(key).isdecimal()]
            text = line.get("abilities") + (f" ({', '.join(figures)})" if figures else "")
            yield Ability(line.name, text.strip(), is_wargear=True)


class Outfitter:
    """Gives one model its abilities. `profile` is the result, and `left` is what must be kept as a note."""

    def __init__(self, profile: Profile, kind: UnitType, line: StatLine | None, guesses: Guesses) -> None:
        self.profile, self.kind, self.line, self.guesses = profile, kind, line, guesses
        self.left: list[Ability] = []

    def give(self, abilities: list[Ability]) -> None:
        """Gives the model each ability once, however often the roster lists it."""
        by_name: dict[str, Ability] = {}
        for ability in sorted(abilities, key=lambda each: (not each.text, each.is_paid_for)):
            by_name.setdefault(ability.name.casefold(), ability)
        self._settle_second_save(list(by_name.values()))
        is_warded = False
        for ability in by_name.values():
            is_named_so = mentions("^invulnerable( sav(e|ing throw))?s?$", ability.name)
            if (is_named_so or re.fullmatch(_SAVE_IS_INVULNERABLE, ability.text)) and "+" not in ability.text:
                is_warded = True
            elif not self._is_built_in(ability):
                self._give(ability)
        if is_warded and not self.profile.invulnerable:
            self.profile = replace(self.profile, invulnerable=self.profile.Sv)

    def _settle_second_save(self, abilities: list[Ability]) -> None:
        """The second figure of `6+/5+` may be a cover save that one of the model's rules gives."""
        saves = [read_model_text(ability.text).stats for ability in abilities]
        covers = {each.get("cover") for each in saves}
        if self.profile.invulnerable in covers and not any("invulnerable" in each for each in saves):
            self.profile = replace(self.profile, invulnerable=None)

    def _is_built_in(self, ability: Ability) -> bool:
        name, rule = ability.name, classify.known_rule(ability.name)
        reading = read_model_text(ability.text)
        says_more = bool(reading.bonuses or reading.stats) and ability.is_paid_for
        if (note_filter.is_trivial(name, self.kind) and not says_more) or rule is Rule.CHARACTER:
            return True
        if rule in GUN_RULES:
            return any(rule in weapon.rules for weapon in self.profile.weapons)
        if rule in _BLADES:
            self._arm(name, rule)
            return True
        grenades = grenades_in(name) or [each for each in _GRENADES if each is rule]
        self._add(*grenades)
        is_fleet = Rule.FLEET in self.profile.rules and mentions("^fleet of", name)
        return bool(grenades) or is_fleet or rule in self.profile.rules

    def _give(self, ability: Ability) -> None:
        reading = read_model_text(ability.text)
        special = library_rule(ability.name, ability.text, reading, self.guesses)
        has_the_gun = any(gun.name.casefold() in ability.name.casefold() for gun in self.profile.weapons)
        if special and has_the_gun and is_an_attack(special):
            special = None
        if not (special and all(effect.who == "target" for effect in special.effects)):
            self._give_saves(ability, reading)
        # The library knows to whom, and when, its rule gives these.
        shared = (Rule.FEARLESS, Rule.FRAG_GRENADES) if special else ()
        self._give_built_in(ability, [rule for rule in reading.rules if rule not in shared])
        self._give_bonuses(ability, reading, special)
        effects = list(reading.effects)
        if cover := reading.stats.get("cover"):
            effects.append(f"{{set: {{cover save: at worst {cover}+}}}}")
        if special:
            self._give_library_rule(ability, special)
            effects = uncovered(special, effects)
        if effects or (reading.rules and not special):
            self.guesses.add("Rules read from the roster's text", ability.name)
        if not special and reading.unread and (when := moment_in(ability.text)):
            effects.append(reminder(ability.text, when))
            self.guesses.add(REMINDED, ability.name)
        elif not special and (reading.unread or not ability.text):
            self.left.append(ability)
        if effects:
            self._add_special(own_rule(ability.name, effects))

    def _give_built_in(self, ability: Ability, rules: list[Rule]) -> None:
        for rule in rules:
            if rule in _BLADES:
                self._arm(str(rule) if mentions("armou?r", ability.name) else ability.name, rule)
            elif rule is not Rule.TWO_HAND_WEAPONS or not self._includes(ability, "A", is_conditional=True):
                self._add(rule)

    def _give_saves(self, ability: Ability, reading: Reading) -> None:
        if self.kind in (UnitType.VEHICLE, UnitType.WALKER) or not self.profile.has_stats:
            self.left += [ability] * bool(reading.stats)
            return
        for stat, kind in (("Sv", "Armour"), ("invulnerable", "Invulnerable")):
            save = reading.stats.get(stat)
            if save and save < (getattr(self.profile, stat) or 7):
                self.guesses.add(f"{kind} saves read from the text of wargear", f"{ability.name} {save}+")
                self.profile = replace(self.profile, **{stat: save})

    def _give_bonuses(self, ability: Ability, reading: Reading, special: SpecialRule | None) -> None:
        for stat, bonus in reading.bonuses.items():
            usual = getattr(self.profile, stat)
            is_the_librarys = special and not uncovered(special, [f"{{set: {{{stat}: +1}}}}"])
            if usual is None or is_the_librarys or self._includes(ability, stat):
                continue
            self.guesses.add("Stats changed by the text of wargear", f"{ability.name} +{bonus} {stat}")
            self.profile = replace(self.profile, **{stat: usual + bonus})
            if stat == "T" and self.kind in (UnitType.BIKE, UnitType.JETBIKE):
                self.profile = replace(self.profile, outright_T=usual)

    def _includes(self, ability: Ability, stat: str, is_conditional: bool = False) -> bool:
        """Tells whether the stat line already holds an ability's bonus to a stat."""
        printed = self.line.get(stat) if self.line else ""
        if re.fullmatch(r"\d ?\+ ?\d", printed) or (stat == "T" and self.profile.outright_T):
            return not ability.is_paid_for or stat == "T"
        if ability.is_paid_for or "(" in printed:
            return False
        if says("included", ability.text):
            return True
        if not is_conditional:
            self.guesses.add("The stat line is taken to include these bonuses", f"{ability.name} ({stat})")
        return not is_conditional

    def _give_library_rule(self, ability: Ability, rule: SpecialRule) -> None:
        if built_in := as_built_in(rule):
            self._give_built_in(ability, built_in)
            if Rule.TWO_HAND_WEAPONS in built_in and ability.copies > 1 and says("two sets", ability.text):
                self._adjust(Change("A", "+", Amount(1)), ability.copies - 1)
            return
        is_blade = mentions(_BLADE_NAMES, ability.name) and self.kind is not UnitType.VEHICLE
        is_for_any_attack = any(
            not (effect.gives or effect.hit) and all(each.kind == "supporting" for each in effect.conditions)
            for effect in rule.effects
        )
        if is_blade and is_for_any_attack and any(map(is_gun, self.profile.weapons)):
            # On the model itself, it would work for the model's guns too.
            blade = Weapon(ability.name, WeaponType.MELEE, special_rules=(rule,))
            others = (each for each in self.profile.weapons if each.name != blade.name)
            self.profile = replace(self.profile, weapons=(*others, blade))
            return
        included = [
            (effect, change)
            for effect, change in _bonuses_of(rule)
            if self._includes(ability, _stat_of(change), bool(effect.conditions))
        ]
        if included and all(_is_only(effect, included) for effect in rule.effects):
            return
        # The rule is needed for what else it does, so its bonus comes off the stat line.
        for _, change in included:
            self._adjust(change, -1)
        self._add_special(rule)

    def _adjust(self, change: Change, times: int) -> None:
        stat = _stat_of(change)
        if (usual := getattr(self.profile, stat)) is not None:
            value = usual + change.amount.number * times * (-1 if stat == "Sv" else 1)
            self.profile = replace(
                self.profile, **{stat: min(7, max(2, value)) if stat == "Sv" else max(1, value)}
            )

    def _arm(self, name: str, rule: Rule) -> None:
        if not any(rule in weapon.rules for weapon in self.profile.weapons):
            blade = Weapon(name, WeaponType.MELEE, rules=(rule,))
            self.profile = replace(self.profile, weapons=(*self.profile.weapons, blade))

    def _add(self, *rules: Rule) -> None:
        self.profile = replace(self.profile, rules=tuple(dict.fromkeys((*self.profile.rules, *rules))))

    def _add_special(self, rule: SpecialRule) -> None:
        rules = tuple(dict.fromkeys((*self.profile.special_rules, rule)))
        self.profile = replace(self.profile, special_rules=rules)


def _stat_of(change: Change) -> str:
    return "Sv" if change.figure == "armour save" else change.figure


def _bonuses_of(rule: SpecialRule) -> list[tuple[Effect, Change]]:
    """Lists what a rule adds to its bearer's stats, in all circumstances or in every close combat."""
    return [
        (effect, change)
        for effect in rule.effects
        if effect.who == "bearer" and not (effect.when or effect.test or effect.uses)
        if all(condition.kind == "close combat" for condition in effect.conditions)
        for change in effect.changes
        if change.how == "+" and not change.amount.dice and _stat_of(change) in (*MODEL_STATS, "Sv")
    ]


def _is_only(effect: Effect, bonuses: list[tuple[Effect, Change]]) -> bool:
    changes = tuple(change for owner, change in bonuses if owner is effect)
    return effect == Effect(changes=changes, conditions=effect.conditions)
