"""Units and models as they stand in a game. Everything here is public."""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import Entry, UnitType
from game.armies.profiles import Profile, Rule, Weapon, is_gun
from game.armies.special_rules import Effect, SpecialRule
from game.rules.model.rules_in_play import Lasting, Source, Use, keys_of
from game.rules.model.sides import Side
from game.table.shapes import Figure, Footprint, Pose
from game.table.zones import Area


class Whereabouts(StrEnum):
    UNDEPLOYED = "undeployed"
    TABLE = "table"
    ABOARD = "aboard"
    RESERVE = "reserve"
    DESTROYED = "destroyed"
    FLED = "fled"
    LEFT = "left"
    """It left the table on purpose."""


class Status(StrEnum):
    FALLING_BACK = "falling_back"
    ENGAGED = "engaged"
    PINNED = "pinned"
    SHAKEN = "shaken"
    STUNNED = "stunned"
    IMMOBILISED = "immobilised"
    WEAPON_LOST = "weapon_lost"

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


DAMAGE = (Status.SHAKEN, Status.STUNNED, Status.IMMOBILISED, Status.WEAPON_LOST)
"""These statuses are kept model by model, because a squadron's vehicles are damaged one by one."""


class Mark(StrEnum):
    """What the referee remembers about a unit."""

    FALLING_BACK = "falling back"
    PINNED = "pinned"
    ROUTED = "routed"
    """The unit began the battle falling back, and has yet to regroup."""
    DUE = "due"
    """The unit has passed its reserve roll, and must come on as soon as there is room."""
    SMOKE_SPENT = "smoke spent"
    CHARGING = "charging"
    """The unit has charged, and counts as charging until its next fight is over."""
    ADVANCED = "advanced"
    """The unit reached its foes by an advance, so it may be shot until they fight."""
    LOYAL = "loyal"
    """The keeper of the secret tried to reveal it, so both players know that it is no traitor."""

    # Until its side's next turn begins
    LET_THROUGH = "let through"
    """The keeper of the secret has let it attack."""
    MOVED = "moved"
    COMMITTED = "committed"
    """Its move is final."""
    TESTED_TERRAIN = "tested terrain"
    REGROUPED = "regrouped"
    BOARDED = "boarded"
    DISEMBARKED = "disembarked"
    DEEP_STRUCK = "deep struck"
    SHOT = "shot"
    """The unit has shot, or has done something else instead of shooting."""
    FIRED_STEADY = "fired steady"
    """The unit fired in a way that rules out an assault."""
    IN_SMOKE = "in smoke"
    ASSAULTED = "assaulted"
    LIT = "lit"
    """A searchlight shows it, so that no enemy needs to spot it."""
    JUST_PINNED = "just pinned"
    JUST_SHAKEN = "just shaken"
    JUST_STUNNED = "just stunned"
    """What happens to a unit during its own turn lasts through its next."""

    # Until the phase ends
    FOUGHT = "fought"
    FOLLOWED_UP = "followed up"
    """The unit has advanced, consolidated or chosen to stay put."""
    SPLIT_FIRE = "split fire"
    """The unit has shot at one target, and may fire the rest of its weapons at another."""


FOR_A_TURN = frozenset(
    {
        Mark.LET_THROUGH,
        Mark.MOVED,
        Mark.COMMITTED,
        Mark.TESTED_TERRAIN,
        Mark.REGROUPED,
        Mark.BOARDED,
        Mark.DISEMBARKED,
        Mark.DEEP_STRUCK,
        Mark.SHOT,
        Mark.FIRED_STEADY,
        Mark.IN_SMOKE,
        Mark.ASSAULTED,
        Mark.LIT,
        Mark.JUST_PINNED,
        Mark.JUST_SHAKEN,
        Mark.JUST_STUNNED,
    }
)
FRESH_DAMAGE = {Status.SHAKEN: Mark.JUST_SHAKEN, Status.STUNNED: Mark.JUST_STUNNED}
FOR_A_PHASE = frozenset({Mark.FOUGHT, Mark.FOLLOWED_UP, Mark.SPLIT_FIRE})


_VEHICLES = UnitType.VEHICLE, UnitType.WALKER
_LEAVE_MODELS_BE = frozenset({"marks", "speed", "allowance", "foes", "closing_move", "joined", "quarry"})
_ABOUT_MODELS = ("living", "figures", "footprints", "area", "sources", "_shared_rules")


class Model(Struct, frozen=True):
    number: int
    """Its place in its unit, from 0."""
    profile: Profile
    wounds: int
    """The wounds that it has left. At 0 it is a casualty, and `pose` is where it fell."""
    pose: Pose | None = None
    trail: tuple[Pose, ...] = ()
    """Where its latest move began, then each waypoint. Empty again when a new phase begins."""
    damage: tuple[Status, ...] = ()
    lost_weapons: tuple[int, ...] = ()
    """The weapons that it has lost, as indexes into `profile.weapons`."""
    may_rise: bool = False
    """It fell in a way that a rule of its own may yet undo."""
    strikes_at: str | None = None
    """The enemy unit at which its owner has aimed its next blows."""
    strikes_with: str | None = None
    """The weapon that its owner has chosen for its next blows."""


class LastMove(Struct, frozen=True):
    """A unit's latest move. `kind` is its log line's, and `rolled` is the total of any dice that set it."""

    kind: str
    distance: float
    rolled: int | None = None


class ClosingMove(Struct, frozen=True, omit_defaults=True):
    """A move into combat that the referee made for a unit, and that its owner may still rearrange."""

    kind: str
    """The kind of its line in the log: `assault`, `pile_in`, `advance` or `pursue`."""
    reach: float
    starts: tuple[tuple[int, Pose], ...]
    """Each model's number, and where it began."""
    untested: tuple[int, ...] = ()
    """These models took no test for difficult terrain, and so must keep out of it."""


class Unit(Struct, frozen=True, dict=True):
    """One unit in a game. While it is unchanged it stays the same object, so caches can go by identity."""

    id: str
    side: Side
    entry: Entry
    models: tuple[Model, ...]
    bought_with: str | None = None
    group: str | None = None
    place: Whereabouts = Whereabouts.UNDEPLOYED
    aboard: str | None = None
    joined: str | None = None
    """For a character, the unit that it is with."""
    quarry: str | None = None
    foes: tuple[str, ...] = ()
    """The units that it is engaged with."""
    marks: frozenset[Mark] = frozenset()
    allowance: float | None = None
    """How far it may move now, where dice or a rule have replaced its usual move."""
    speed: float = 0.0
    """How far it moved in its latest Movement phase."""
    last_move: LastMove | None = None
    leadership: int | None = None
    """The Leadership that the players have set in place of its stat lines', if any."""
    namesake: int | None = None
    """Which it is, from 1, where its army has several units of one name."""
    spent: tuple[Use, ...] = ()
    """A limited rule is here once for each time that it has been used."""
    lasting: tuple[Lasting, ...] = ()
    closing_move: ClosingMove | None = None
    more_groups: tuple[str, ...] = ()
    """It was put in these after `group`."""
    deaths: int = 0
    """It has been wiped out and has come back so many times."""
    given_rules: tuple[SpecialRule, ...] = ()
    """The mission gives it these for now."""
    spotting: float | None = None
    """It has rolled for how far it sees in the dark, for this phase."""

    @property
    def name(self) -> str:
        return f"{self.entry.name} {self.namesake}" if self.namesake else self.entry.name

    @property
    def type(self) -> UnitType:
        return self.entry.type

    @property
    def size(self) -> int:
        """Its starting number of models."""
        return len(self.models)

    @cached_property
    def living(self) -> tuple[Model, ...]:
        return tuple(model for model in self.models if model.wounds > 0)

    @cached_property
    def figures(self) -> tuple[Figure, ...]:
        """Its models on the table."""
        if self.place is not Whereabouts.TABLE:
            return ()
        return tuple(
            Figure(self.id, model.number, Footprint.of(model.profile.base, model.pose))
            for model in self.living
            if model.pose
        )

    @cached_property
    def footprints(self) -> tuple[Footprint, ...]:
        return tuple(figure.footprint for figure in self.figures)

    @cached_property
    def area(self) -> Area | None:
        """The smallest area that holds its models, or None if none is on the table."""
        return Area.round(self.footprints) if self.footprints else None

    @cached_property
    def status(self) -> tuple[Status, ...]:
        found = {status for model in self.living for status in model.damage}
        for status, holds in (
            (Status.FALLING_BACK, self.falling_back),
            (Status.ENGAGED, self.engaged),
            (Status.PINNED, Mark.PINNED in self.marks),
        ):
            if holds:
                found.add(status)
        return tuple(status for status in Status if status in found)

    @cached_property
    def sources(self) -> dict[str, list[Source]]:
        """The effects of its special rules, under each key that they are looked up by, and all under an empty
        key.
        """
        found: dict[str, list[Source]] = {}
        for source in _sources(self):
            for key in ("", *keys_of(source.effect)):
                found.setdefault(key, []).append(source)
        return found

    @cached_property
    def tells_models_apart(self) -> bool:
        """Whether its rules may treat two models with one stat line differently."""
        return bool(self.lasting or self.spent or any(s.applied().use for s in self.sources.get("", ())))

    @cached_property
    def may_rise(self) -> bool:
        """Whether a rule of their own may yet bring back any of its casualties."""
        return any(model.may_rise for model in self.models)

    @property
    def on_table(self) -> bool:
        return self.place is Whereabouts.TABLE

    @property
    def is_lost(self) -> bool:
        """Whether it has been destroyed or has fled the table."""
        return self.place in (Whereabouts.DESTROYED, Whereabouts.FLED, Whereabouts.LEFT)

    @property
    def falling_back(self) -> bool:
        return Mark.FALLING_BACK in self.marks

    @property
    def engaged(self) -> bool:
        return bool(self.foes)

    @property
    def is_vehicle(self) -> bool:
        """Whether it is a vehicle or a walker."""
        return self.entry.type in _VEHICLES

    @property
    def can_fight(self) -> bool:
        """Whether it assaults and stays engaged: all but vehicles that are not walkers."""
        return self.type is not UnitType.VEHICLE

    @property
    def under_half(self) -> bool:
        """Whether it has fewer than half of its starting models left."""
        return 2 * len(self.living) < self.size

    @property
    def is_lone_character(self) -> bool:
        """Whether it is a character of one model. A character with a retinue is an ordinary unit."""
        return self.has(Rule.CHARACTER) and len(self.living) == 1

    def changed(self, **fields: Any) -> "Unit":
        """Returns the unit with other values in some fields, keeping what it knows of its models."""
        unit = replace(self, **fields)
        if _LEAVE_MODELS_BE.issuperset(fields):
            known = vars(self)
            vars(unit).update({name: known[name] for name in _ABOUT_MODELS if name in known})
        return unit

    def has(self, rule: Rule) -> bool:
        """Tells whether the unit has a rule, or every model left in it does."""
        return rule in self._shared_rules

    @cached_property
    def _shared_rules(self) -> frozenset[Rule]:
        each = [frozenset(profile.rules) for profile in {model.profile for model in self.living}]
        return frozenset(self.entry.rules).union(frozenset.intersection(*each) if each else ())


def weapons_of(model: Model) -> list[Weapon]:
    """Lists the weapons that a model still has."""
    return [weapon for place, weapon in enumerate(model.profile.weapons) if place not in model.lost_weapons]


def rules_of(unit: Unit, model: Model) -> frozenset[Rule]:
    """Gives a model's own rules, its unit's, and those of the weapons that it still has."""
    return _rules(unit.entry, model.profile, model.lost_weapons)


@lru_cache(maxsize=1024)
def _rules(entry: Entry, profile: Profile, lost: tuple[int, ...]) -> frozenset[Rule]:
    weapons = (weapon for place, weapon in enumerate(profile.weapons) if place not in lost)
    return frozenset((*entry.rules, *profile.rules, *(rule for weapon in weapons for rule in weapon.rules)))


def _sources(unit: Unit) -> Iterator[Source]:
    everyone = tuple(model.number for model in unit.living)
    if not everyone:
        return
    for rule in (*unit.entry.special_rules, *unit.given_rules):
        yield from (Source(rule.name, effect, unit.id, everyone, True) for effect in rule.effects)
    for lasting in unit.lasting:
        if models := tuple(n for n in everyone if lasting.models is None or n in lasting.models):
            yield Source(lasting.rule, lasting.effect, unit.id, models, lasting.models is None)
    bearers: dict[tuple[SpecialRule, Weapon | None], dict[int, None]] = {}
    for model in unit.living:
        for rule, weapon in _carried_rules(model.profile, model.lost_weapons):
            bearers.setdefault((rule, weapon), {})[model.number] = None
    for (rule, weapon), numbers in bearers.items():
        for effect in map(_on_a_gun, rule.effects) if weapon and is_gun(weapon) else rule.effects:
            yield Source(rule.name, effect, unit.id, tuple(numbers), False, weapon)


@lru_cache(maxsize=1024)
def _carried_rules(profile: Profile, lost: tuple[int, ...]) -> list[tuple[SpecialRule, Weapon | None]]:
    weapons = [weapon for place, weapon in enumerate(profile.weapons) if place not in lost]
    return [
        *((rule, None) for rule in profile.special_rules),
        *((r, w) for w in weapons for r in w.special_rules),
    ]


@lru_cache(maxsize=1024)
def _on_a_gun(effect: Effect) -> Effect:
    """In a gun's rule, S is the gun's own."""
    changes = (replace(each, figure="weapon S") if each.figure == "S" else each for each in effect.changes)
    return (
        effect
        if effect.who != "bearer" or is_for_close_combat(effect)
        else replace(effect, changes=tuple(changes))
    )


def is_for_close_combat(effect: Effect) -> bool:
    """Tells whether an effect is for close combat, as a bayonet's is though it is on a gun."""
    return any(each.kind == "close combat" and not each.negated for each in effect.conditions)
