"""Turns an army file's YAML tree into an Army."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from game.armies.army import MOST_MODELS, Army, Entry, Slot, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.armies.special_rules import Amount, SpecialRule
from game.files.special_rules.definitions import RuleSet, read_definitions
from game.files.special_rules.library import library
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_stats import ParsedRange, ParsedStat, ParsedWeaponType
from game.files.yaml.parse_values import (
    UnreadableValue,
    closest_match,
    did_you_mean,
    is_nothing,
    quoted,
    word_key,
)
from game.files.yaml.reader import LONGEST_NAME, AllowedKeys, Fields, Reader, is_blank
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode

T = TypeVar("T")

MOST_WEAPONS = 100
STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
_NO_SAVES: tuple[int | None, int | None] = (None, None)
_USUAL_HIGHEST = 10
_USUAL_LARGEST_BASE = 16
_FACES = ("front", "side", "rear")

_REMARKS = AllowedKeys(
    "rules", "notes", also={"rule": "rules", "special rules": "rules", "special": "rules", "note": "notes"}
)
_ARMY = AllowedKeys(
    *("name", "about", "colour", "points", "special rules", "rules", "notes", "weapons", "units", "shared"),
    also={"color": "colour"},
)
_WEAPON = _REMARKS + AllowedKeys(
    *("name", "range", "least range", "S", "AP", "type", "shots", "mode of"),
    also={"strength": "S", "str": "S", "rng": "range", "minimum range": "least range"},
)
_BODY = AllowedKeys(
    *("base", *STATS, "Sv", "invulnerable", "armour", "weapons"),
    also={"weapon skill": "WS", "ballistic skill": "BS", "strength": "S", "toughness": "T", "wounds": "W"}
    | {"initiative": "I", "attacks": "A", "leadership": "Ld", "save": "Sv", "inv": "invulnerable"}
    | {"invulnerable save": "invulnerable", "armor": "armour"},
)
_MODEL = AllowedKeys("name", "count", "picture") + _BODY + _REMARKS
_UNIT_ALONE = AllowedKeys(
    *("name", "slot", "points", "type", "platoon", "models", "capacity", "transport", "picture"),
    also={"pts": "points", "cost": "points"},
)
_UNIT = _UNIT_ALONE + _BODY + _REMARKS


def army_from(tree: Node, reader: Reader, name: str) -> Army:
    """Builds an army from a YAML tree, and tells `reader` its faults. `name` serves if it has none."""
    fields = reader.fields(tree, "an army", _ARMY)
    known = read_definitions(reader, fields.given.get("special rules"), library())
    remarks = _RulesAndNotes(fields, known)
    units = _UnitReader(reader, fields.pairs("weapons"), known)
    if fields.require("units") and not fields.items("units"):
        fields.fault("units", "the army has no units")
    entries, size = [], 0
    for node in fields.items("units"):
        entries.append(entry := units.entry(node))
        size += entry.size + (entry.transport.size if entry.transport else 0)
        if size > MOST_MODELS:
            reader.fault(node, f"this takes the army past the limit of {MOST_MODELS:,} models")
            break
    army = Army(
        fields.name(default=name),
        tuple(entries),
        _colour(fields),
        fields.prose("about"),
        definitions=tuple(known.own),
        **remarks.gathered(),
    )
    if army.name and not fields.text("name"):
        reader.warn(tree, "the army has no name, so its file's is used")
    declared = fields.get("points", parse_values.points, army.points)
    if declared != army.points:
        reader.warn(
            fields.at("points"), f"the list says {declared:,g} points, and its units cost {army.points:,g}"
        )
    return army


def _colour(fields: Fields) -> str | None:
    node = fields.at("colour")
    if isinstance(node, ScalarNode) and not node.text and node.hashed:
        return fields.reader.value(
            ScalarNode(node.line, node.hashed.split()[0]), "colour", parse_values.colour, None
        )
    return fields.get("colour", lambda text: None if is_nothing(text) else parse_values.colour(text), None)


class _RulesAndNotes:
    """The rules and notes of one unit, model or weapon, as they gather."""

    def __init__(self, fields: Fields, known: RuleSet) -> None:
        self.fields, self.reader, self.known = fields, fields.reader, known
        self.rules: list[Rule] = []
        self.special_rules: list[SpecialRule] = []
        self.notes = [self.text(node, "notes") for node in fields.items("notes")]
        for node in fields.words("rules"):
            self.add(node, self.text(node, "rules"))

    def add(self, node: Node, text: str) -> None:
        """The army's own definition of a name comes first, then the built-in rule, then the library's."""
        if (rule := parse_values.rule(text)) and not self.known.defines(text):
            self.rules.append(rule)
        elif special := self.known.find(text):
            self.special_rules.append(special)
        elif not is_nothing(text):
            self.unknown(node, text)

    def gathered(self) -> dict[str, Any]:
        special_rules = tuple(dict.fromkeys(self.special_rules))
        return {"rules": tuple(self.rules), "special_rules": special_rules, "notes": tuple(self.notes)}

    def variable(self, key: str, may_be_borrowed: bool = False) -> tuple[int | None, Amount | None]:
        """Reads a stat as a plain figure, or else as one that is rolled or taken from the bearer's."""
        amount = self.fields.get(key, parse_stats.variable, None)
        return (None, amount) if amount and (may_be_borrowed or amount.dice) else (self.stat(key), None)

    def text(self, node: Node, what: str) -> str:
        """To YAML, `Stubborn: never retreats` is a mapping. Here it is a sentence."""
        if (
            isinstance(node, MappingNode)
            and len(node.pairs) == 1
            and isinstance(node.pairs[0][1], ScalarNode)
        ):
            return ": ".join(self.reader.text(half, what) for half in node.pairs[0])
        return self.reader.text(node, what)

    def stat(self, key: str) -> int | None:
        value = self.reading(key, _armour_piercing if key == "AP" else parse_stats.stat, None)
        if key != "W" and value is not None and value > _USUAL_HIGHEST:
            self.reader.warn(self.fields.at(key), f"{key}: {value} is used, though stats seldom pass 10")
        return value

    def unknown(self, node: Node, text: str) -> None:
        self.notes.append(text)
        if self.reader.has_warned_enough:
            return
        meant = closest_match(text, [*Rule, *(rule.name for rule in self.known.rules())], 0.8)
        advice = f"; did you mean {quoted(meant)}?" if meant else ""
        self.reader.warn(
            node, f"{quoted(text)} is not a rule that is applied, so it is kept as a note{advice}"
        )

    def imply(self, rules: Iterable[Rule]) -> None:
        self.rules += [rule for rule in rules if rule not in self.rules]

    def reading(self, key: str, read: Callable[[str], ParsedStat[T]], nothing: T) -> T:
        """A stat. What cannot be applied in full is also kept as a note."""
        value, exact = self.fields.get(key, read, ParsedStat(nothing))
        if not exact:
            typed = self.fields.text(key)
            self.notes.append(f"{key}: {typed}")
            used = "cannot be applied" if value == nothing else "is applied only as far as its first figure"
            self.reader.warn(self.fields.at(key), f"{key}: {quoted(typed)} {used}, and is kept as a note")
        return value


class _UnitReader:
    def __init__(self, reader: Reader, armoury: list[tuple[ScalarNode, Node]], known: RuleSet) -> None:
        self.reader, self.known = reader, known
        self.weapons = {
            word_key(key.text): self.weapon(node, reader.text(key, "weapons", LONGEST_NAME))
            for key, node in armoury
        }
        self.arms_read: dict[int, tuple[Weapon, ...]] = {}
        self.weapon_keys = [key.text for key, _ in armoury]

    def weapon(self, node: Node, name: str | None) -> Weapon:
        fields = self.reader.fields(node, "a weapon", _WEAPON)
        remarks = _RulesAndNotes(fields, self.known)
        reach = remarks.reading("range", parse_stats.weapon_range, ParsedRange())
        firing = fields.get("type", _weapon_type, ParsedWeaponType())
        kind = firing.type or (WeaponType.MELEE if reach.melee else None)
        variable_shots = fields.get("shots", parse_stats.variable, None)
        for part in firing.unknown:
            variable_shots, part = parse_stats.variable_shots(part) or (variable_shots, part)
            remarks.add(fields.at("type"), part)
        remarks.imply(firing.rules + reach.rules)
        if kind is None and not firing.unknown and reach != ParsedRange():
            self.reader.warn(node, "this weapon has a range but no type, such as rapid fire or heavy 1")
        by_hand = kind is WeaponType.MELEE and parse_stats.is_bearers_strength(fields.text("S"))
        strength, variable_strength = (None, None) if by_hand else remarks.variable("S", may_be_borrowed=True)
        read_shots = parse_values.whole_number_between(1, parse_stats.MOST_SHOTS)
        variable_shots = variable_shots if variable_shots and variable_shots.dice else None
        shots = 1 if variable_shots else fields.get("shots", read_shots, firing.shots)
        if firing.shots not in (1, shots):
            fields.fault("shots", f"shots: {shots} disagrees with the {firing.shots} in the weapon's type")
        return Weapon(
            name=fields.name(default=name),
            type=kind,
            shots=shots,
            range=reach.most,
            least_range=fields.get("least range", parse_values.inches, reach.least),
            S=strength,
            AP=remarks.stat("AP"),
            variable_S=variable_strength,
            variable_shots=variable_shots,
            mode_of=fields.name("mode of", ""),
            **remarks.gathered(),
        )

    def arms(self, model: Fields) -> tuple[Weapon, ...]:
        node = model.given.get("weapons")
        # Weapons given on a unit are one node for all its models, and are read once.
        if id(node) not in self.arms_read:
            weapons = tuple(weapon for item in model.words("weapons") for weapon in self.carried(item))
            if len(weapons) > MOST_WEAPONS:
                model.fault("weapons", f"weapons: a model has more than the limit of {MOST_WEAPONS}")
            self.arms_read[id(node)] = weapons
        return self.arms_read[id(node)]

    def carried(self, node: Node) -> list[Weapon]:
        """A weapon by its name, which may be `2x rifle`, or written out in place."""
        if not isinstance(node, ScalarNode):
            return [self.weapon(node, None)]
        name, count = node.text[: LONGEST_NAME + 10], 1
        if word_key(name) not in self.weapons:
            if is_nothing(name):
                return []
            if several := re.fullmatch(r"([1-9]) ?x? (.+)|(.+) x ?([1-9])", parse_values.tidy(name)):
                name, count = several[2] or several[3], int(several[1] or several[4])
        for spelt in (word_key(name), word_key(name).removesuffix("s")):
            if spelt in self.weapons:
                return [self.weapons[spelt]] * count
        cause = f"{quoted(name)} is not among the army's weapons{did_you_mean(name, self.weapon_keys[:500])}"
        self.reader.fault(node, cause)
        return []

    def entry(self, node: Node, is_transport: bool = False) -> Entry:
        fields = self.reader.fields(node, "a transport" if is_transport else "a unit", _UNIT)
        name = fields.name()
        if is_transport:
            slot = fields.get("slot", parse_values.slot, Slot.NONE)
            if slot is not Slot.NONE:
                fields.fault("slot", "slot: a transport fills no slot")
            fields.refuse(["transport"], "a transport cannot have one of its own")
        else:
            slot = fields.need("slot", parse_values.slot, Slot.NONE)
        remarks = _RulesAndNotes(fields, self.known)
        models = self.models(fields)
        kind = self.unit_type(fields, models, is_transport)
        if kind not in (UnitType.VEHICLE, UnitType.WALKER, UnitType.MONSTER):
            fields.require("models")
        return Entry(
            name=name,
            slot=slot,
            points=fields.need("points", parse_values.points, 0),
            profiles=tuple(self.profile(model, name, kind) for model in models),
            type=kind,
            platoon=fields.name("platoon") if fields.has_some("platoon") else None,
            **remarks.gathered(),
            picture=fields.picture("picture"),
            capacity=fields.get("capacity", _capacity, 0),
            transport=self.transport(fields) if fields.has_some("transport") and not is_transport else None,
        )

    def transport(self, unit: Fields) -> Entry | None:
        nodes = unit.items("transport")
        if len(nodes) > 1:
            unit.fault("transport", "transport: a unit may have only one")
        return self.entry(nodes[0], is_transport=True) if nodes else None

    def models(self, unit: Fields) -> list[Fields]:
        """Each kind of model. Stats given on the unit serve for every model that lacks its own."""
        common = {key: node for key, node in unit.given.items() if key in _BODY.names}
        node = unit.at("models")
        if "models" not in unit or isinstance(node, ScalarNode):
            count = unit.get("models", _count, 1)
            return [
                Fields(self.reader, node, "a model", common | {"count": ScalarNode(node.line, str(count))})
            ]
        models = [self.reader.fields(item, "a model", _MODEL) for item in unit.items("models")]
        if len(models) > MOST_MODELS:
            unit.fault("models", f"models: this is past the limit of {MOST_MODELS:,} models in an army")
            self.reader.finish()
        if not models:
            unit.fault("models", "models: a unit needs at least one")
        for model in models:
            model.given = common | model.given
        return models

    def unit_type(self, unit: Fields, models: list[Fields], is_transport: bool) -> UnitType:
        if "type" in unit:
            return unit.get("type", parse_values.unit_type, UnitType.VEHICLE)
        if is_transport:
            return UnitType.VEHICLE
        if models and all(model.has_some("armour") for model in models):
            kind = UnitType.WALKER if models[0].has_some("WS") else UnitType.VEHICLE
            self.reader.warn(
                unit.node, f"{quoted(unit.name())} has armour and no type, so is taken for a {kind}"
            )
            return kind
        return UnitType.INFANTRY

    def profile(self, fields: Fields, unit_name: str, kind: UnitType) -> Profile:
        remarks = _RulesAndNotes(fields, self.known)
        stats: dict[str, Any] = {}
        for key in STATS:
            if key in ("S", "A"):
                stats[key], stats[f"variable_{key}"] = remarks.variable(key)
            elif key == "T" and (both := fields.get(key, parse_stats.toughness, None)):
                stats["T"], stats["outright_T"] = both
            else:
                stats[key] = remarks.stat(key)
        saves = remarks.reading("Sv", parse_stats.save, _NO_SAVES)
        invulnerable = fields.get("invulnerable", parse_stats.roll_needed, saves[1])
        if saves[1] not in (None, invulnerable):
            fields.fault("invulnerable", f"invulnerable: this disagrees with the {saves[1]}+ given under Sv")
        profile = Profile(
            name=fields.name(default=unit_name),
            count=fields.get("count", _count, 1),
            base=fields.get("base", parse_values.base, parse_values.default_base(kind)),
            invulnerable=invulnerable,
            armour=self.armour(fields),
            weapons=self.arms(fields),
            Sv=saves[0],
            picture=fields.picture("picture"),
            **stats,
            **remarks.gathered(),
        )
        if max(profile.base.length, profile.base.across) > _USUAL_LARGEST_BASE:
            self.reader.warn(
                fields.at("base"), f"base: {quoted(fields.text('base'))} is huge; check its unit"
            )
        return profile

    def armour(self, model: Fields) -> tuple[int, int, int] | None:
        if not model.has_some("armour"):
            return None
        node = model.at("armour")
        if isinstance(node, MappingNode):
            named = self.reader.fields(node, "armour", AllowedKeys(*_FACES))
            node = ListNode(node.line, [named.at(face) for face in _FACES if named.require(face)])
            if len(node.items) < len(_FACES):
                return None
        if isinstance(node, ListNode) and all(
            isinstance(i, ScalarNode) and not is_blank(i) for i in node.items
        ):
            node = ScalarNode(node.line, "/".join(self.reader.text(item, "armour") for item in node.items))
        return self.reader.value(node, "armour", parse_stats.armour, None)


def _armour_piercing(text: str) -> ParsedStat[int | None]:
    # Later editions write 0 or -1 for a gun that barely pierces. Here so low an AP would beat every save.
    if re.fullmatch(r"0|-\d", parse_values.tidy(text)):
        return ParsedStat(None, exact=False)
    return parse_stats.stat(text)


def _weapon_type(text: str) -> ParsedWeaponType:
    firing = parse_stats.weapon_type(text)
    if firing.type is None and firing.unknown:
        # A near miss is a slip of the hand. Anything else is a kind of weapon that is not refereed.
        name = re.sub(r"[\d\s]+$", "", firing.unknown[0][:60])
        if meant := closest_match(name, [*WeaponType, "ordnance"]):
            raise UnreadableValue(f"{quoted(text)} is not a weapon type; did you mean {quoted(meant)}?")
    return firing


def _headcount(text: str) -> int:
    return parse_values.whole_number(
        re.sub(r"^x ?| ?(x|models?|men|figures?)$", "", parse_values.tidy(text)), 0, 10**30
    )


def _count(text: str) -> int:
    count = _headcount(text)
    if count > MOST_MODELS:
        raise UnreadableValue(f"{quoted(text)} is past the limit of {MOST_MODELS:,} models in an army")
    if count < 1:
        raise UnreadableValue("there must be at least 1")
    return count


def _capacity(text: str) -> int:
    return 0 if is_nothing(text) else min(_headcount(text), MOST_MODELS)
