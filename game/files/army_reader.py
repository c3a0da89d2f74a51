"""An army file's tree into an Army."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from game.armies.army import MOST_MODELS, Army, Entry, Slot, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files import spelling, stat_text
from game.files.reader import LONGEST_NAME, Fields, Keys, Reader, is_blank
from game.files.spelling import Unreadable, hint, is_nothing, likely, quoted, word
from game.files.stat_text import Firing, Range, Reading
from game.files.yaml_tree import Items, Node, Pairs, Scalar

T = TypeVar("T")

MOST_WEAPONS = 100
STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
_NO_SAVES: tuple[int | None, int | None] = (None, None)
_USUAL_HIGHEST = 10
_USUAL_LARGEST_BASE = 16
_FACES = ("front", "side", "rear")

_REMARKS = Keys(
    "rules", "notes", also={"rule": "rules", "special rules": "rules", "special": "rules", "note": "notes"}
)
_ARMY = Keys("name", "about", "colour", "points", "weapons", "units", "shared", also={"color": "colour"})
_WEAPON = _REMARKS + Keys(
    *("name", "range", "least range", "S", "AP", "type", "shots"),
    also={"strength": "S", "str": "S", "rng": "range", "minimum range": "least range"},
)
_BODY = Keys(
    *("base", *STATS, "Sv", "invulnerable", "armour", "weapons"),
    also={"weapon skill": "WS", "ballistic skill": "BS", "strength": "S", "toughness": "T", "wounds": "W"}
    | {"initiative": "I", "attacks": "A", "leadership": "Ld", "save": "Sv", "inv": "invulnerable"}
    | {"invulnerable save": "invulnerable", "armor": "armour"},
)
_MODEL = Keys("name", "count") + _BODY + _REMARKS
_UNIT_ALONE = Keys(
    *("name", "slot", "points", "type", "platoon", "models", "capacity", "transport"),
    also={"pts": "points", "cost": "points"},
)
_UNIT = _UNIT_ALONE + _BODY + _REMARKS


def army_from(tree: Node, reader: Reader, name: str) -> Army:
    """`name` serves if the file gives none."""
    fields = reader.fields(tree, "an army", _ARMY)
    units = _Units(reader, fields.pairs("weapons"))
    if fields.require("units") and not fields.items("units"):
        fields.fault("units", "the army has no units")
    entries, size = [], 0
    for node in fields.items("units"):
        entries.append(entry := units.entry(node))
        size += entry.size + (entry.transport.size if entry.transport else 0)
        if size > MOST_MODELS:
            reader.fault(node, f"this takes the army past the limit of {MOST_MODELS:,} models")
            break
    army = Army(fields.name(default=name), tuple(entries), _colour(fields), fields.prose("about"))
    if army.name and not fields.text("name"):
        reader.warn(tree, "the army has no name, so its file's is used")
    declared = fields.get("points", spelling.points, army.points)
    if declared != army.points:
        reader.warn(
            fields.at("points"), f"the list says {declared:,g} points, and its units cost {army.points:,g}"
        )
    return army


def _colour(fields: Fields) -> str | None:
    node = fields.at("colour")
    if isinstance(node, Scalar) and not node.text and node.hashed:
        return fields.reader.value(Scalar(node.line, node.hashed.split()[0]), "colour", spelling.colour, None)
    return fields.get("colour", lambda text: None if is_nothing(text) else spelling.colour(text), None)


class _Remarks:
    """The rules and notes of one unit, model or weapon, as they gather."""

    def __init__(self, fields: Fields) -> None:
        self.fields, self.reader = fields, fields.reader
        self.rules: list[Rule] = []
        self.notes = [self.text(node, "notes") for node in fields.items("notes")]
        for node in fields.words("rules"):
            text = self.text(node, "rules")
            if rule := spelling.rule(text):
                self.rules.append(rule)
            elif not is_nothing(text):
                self.unknown(node, text, Rule)

    def text(self, node: Node, what: str) -> str:
        """To YAML, `Stubborn: never retreats` is a mapping. Here it is a sentence."""
        if isinstance(node, Pairs) and len(node.pairs) == 1 and isinstance(node.pairs[0][1], Scalar):
            return ": ".join(self.reader.text(half, what) for half in node.pairs[0])
        return self.reader.text(node, what)

    def stat(self, key: str) -> int | None:
        value = self.reading(key, _piercing if key == "AP" else stat_text.stat, None)
        if key != "W" and value is not None and value > _USUAL_HIGHEST:
            self.reader.warn(self.fields.at(key), f"{key}: {value} is used, though stats seldom pass 10")
        return value

    def unknown(self, node: Node, text: str, known: Iterable[str]) -> None:
        self.notes.append(text)
        if self.reader.has_warned_enough:
            return
        meant = likely(text, known, 0.8)
        advice = f"; did you mean {quoted(meant)}?" if meant else ""
        self.reader.warn(
            node, f"{quoted(text)} is not a rule that is applied, so it is kept as a note{advice}"
        )

    def imply(self, rules: Iterable[Rule]) -> None:
        self.rules += [rule for rule in rules if rule not in self.rules]

    def reading(self, key: str, read: Callable[[str], Reading[T]], nothing: T) -> T:
        """A stat. What cannot be applied in full is also kept as a note."""
        value, exact = self.fields.get(key, read, Reading(nothing))
        if not exact:
            typed = self.fields.text(key)
            self.notes.append(f"{key}: {typed}")
            used = "cannot be applied" if value == nothing else "is applied only as far as its first figure"
            self.reader.warn(self.fields.at(key), f"{key}: {quoted(typed)} {used}, and is kept as a note")
        return value


class _Units:
    def __init__(self, reader: Reader, armoury: list[tuple[Scalar, Node]]) -> None:
        self.reader = reader
        self.weapons = {
            word(key.text): self.weapon(node, reader.text(key, "weapons", LONGEST_NAME))
            for key, node in armoury
        }
        self.arms_read: dict[int, tuple[Weapon, ...]] = {}
        self.weapon_keys = [key.text for key, _ in armoury]

    def weapon(self, node: Node, name: str | None) -> Weapon:
        fields = self.reader.fields(node, "a weapon", _WEAPON)
        remarks = _Remarks(fields)
        reach = remarks.reading("range", stat_text.weapon_range, Range())
        firing = fields.get("type", _firing, Firing())
        kind = firing.type or (WeaponType.MELEE if reach.melee else None)
        for part in firing.unknown:
            remarks.unknown(fields.at("type"), part, Rule)
        remarks.imply(firing.rules + reach.rules)
        if kind is None and not firing.unknown and reach != Range():
            self.reader.warn(node, "this weapon has a range but no type, such as rapid fire or heavy 1")
        by_hand = kind is WeaponType.MELEE and stat_text.is_users(fields.text("S"))
        shots = fields.get("shots", spelling.between(1, stat_text.MOST_SHOTS), firing.shots)
        if firing.shots not in (1, shots):
            fields.fault("shots", f"shots: {shots} disagrees with the {firing.shots} in the weapon's type")
        return Weapon(
            name=fields.name(default=name),
            type=kind,
            shots=shots,
            range=reach.most,
            least_range=fields.get("least range", spelling.inches, reach.least),
            S=None if by_hand else remarks.stat("S"),
            AP=remarks.stat("AP"),
            rules=tuple(remarks.rules),
            notes=tuple(remarks.notes),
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
        if not isinstance(node, Scalar):
            return [self.weapon(node, None)]
        name, count = node.text[: LONGEST_NAME + 10], 1
        if word(name) not in self.weapons:
            if is_nothing(name):
                return []
            if several := re.fullmatch(r"([1-9]) ?x? (.+)|(.+) x ?([1-9])", spelling.tidy(name)):
                name, count = several[2] or several[3], int(several[1] or several[4])
        for spelt in (word(name), word(name).removesuffix("s")):
            if spelt in self.weapons:
                return [self.weapons[spelt]] * count
        cause = f"{quoted(name)} is not among the army's weapons{hint(name, self.weapon_keys[:500])}"
        self.reader.fault(node, cause)
        return []

    def entry(self, node: Node, is_transport: bool = False) -> Entry:
        fields = self.reader.fields(node, "a transport" if is_transport else "a unit", _UNIT)
        name = fields.name()
        if is_transport:
            slot = fields.get("slot", spelling.slot, Slot.NONE)
            if slot is not Slot.NONE:
                fields.fault("slot", "slot: a transport fills no slot")
            fields.refuse(["transport"], "a transport cannot have one of its own")
        else:
            slot = fields.need("slot", spelling.slot, Slot.NONE)
        remarks = _Remarks(fields)
        models = self.models(fields)
        kind = self.unit_type(fields, models, is_transport)
        if kind not in (UnitType.VEHICLE, UnitType.WALKER, UnitType.MONSTER):
            fields.require("models")
        return Entry(
            name=name,
            slot=slot,
            points=fields.need("points", spelling.points, 0),
            profiles=tuple(self.profile(model, name, kind) for model in models),
            type=kind,
            platoon=fields.name("platoon") if fields.has_some("platoon") else None,
            rules=tuple(remarks.rules),
            notes=tuple(remarks.notes),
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
        if "models" not in unit or isinstance(node, Scalar):
            count = unit.get("models", _count, 1)
            return [Fields(self.reader, node, "a model", common | {"count": Scalar(node.line, str(count))})]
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
            return unit.get("type", spelling.unit_type, UnitType.VEHICLE)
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
        remarks = _Remarks(fields)
        WS, BS, S, T, W, I, A, Ld = (remarks.stat(key) for key in STATS)  # noqa: E741
        saves = remarks.reading("Sv", stat_text.save, _NO_SAVES)
        invulnerable = fields.get("invulnerable", stat_text.roll_needed, saves[1])
        if saves[1] not in (None, invulnerable):
            fields.fault("invulnerable", f"invulnerable: this disagrees with the {saves[1]}+ given under Sv")
        profile = Profile(
            name=fields.name(default=unit_name),
            count=fields.get("count", _count, 1),
            base=fields.get("base", spelling.base, spelling.likely_base(kind)),
            invulnerable=invulnerable,
            armour=self.armour(fields),
            weapons=self.arms(fields),
            rules=tuple(remarks.rules),
            notes=tuple(remarks.notes),
        )
        if max(profile.base.length, profile.base.across) > _USUAL_LARGEST_BASE:
            self.reader.warn(
                fields.at("base"), f"base: {quoted(fields.text('base'))} is huge; check its unit"
            )
        return replace(profile, WS=WS, BS=BS, S=S, T=T, W=W, I=I, A=A, Ld=Ld, Sv=saves[0])

    def armour(self, model: Fields) -> tuple[int, int, int] | None:
        if not model.has_some("armour"):
            return None
        node = model.at("armour")
        if isinstance(node, Pairs):
            named = self.reader.fields(node, "armour", Keys(*_FACES))
            node = Items(node.line, [named.at(face) for face in _FACES if named.require(face)])
            if len(node.items) < len(_FACES):
                return None
        if isinstance(node, Items) and all(isinstance(i, Scalar) and not is_blank(i) for i in node.items):
            node = Scalar(node.line, "/".join(self.reader.text(item, "armour") for item in node.items))
        return self.reader.value(node, "armour", stat_text.armour, None)


def _piercing(text: str) -> Reading[int | None]:
    # Later editions write 0 or -1 for a gun that barely pierces. Here so low an AP would beat every save.
    if re.fullmatch(r"0|-\d", spelling.tidy(text)):
        return Reading(None, exact=False)
    return stat_text.stat(text)


def _firing(text: str) -> Firing:
    firing = stat_text.weapon_type(text)
    if firing.type is None and firing.unknown:
        # A near miss is a slip of the hand. Anything else is a kind of weapon that is not refereed.
        name = re.sub(r"[\d\s]+$", "", firing.unknown[0][:60])
        if meant := likely(name, [*WeaponType, "ordnance"]):
            raise Unreadable(f"{quoted(text)} is not a weapon type; did you mean {quoted(meant)}?")
    return firing


def _headcount(text: str) -> int:
    return spelling.whole(re.sub(r"^x ?| ?(x|models?|men|figures?)$", "", spelling.tidy(text)), 0, 10**30)


def _count(text: str) -> int:
    count = _headcount(text)
    if count > MOST_MODELS:
        raise Unreadable(f"{quoted(text)} is past the limit of {MOST_MODELS:,} models in an army")
    if count < 1:
        raise Unreadable("there must be at least 1")
    return count


def _capacity(text: str) -> int:
    return 0 if is_nothing(text) else min(_headcount(text), MOST_MODELS)
