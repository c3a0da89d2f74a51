"""An army list, as bought."""

from enum import StrEnum

from msgspec import Struct

from game.armies.profiles import Profile, Rule
from game.armies.special_rules import SpecialRule
from game.pictures import Picture

MOST_MODELS = 2000

Points = int | float
"""Points are whole, except where an army builder prices in halves."""


class Slot(StrEnum):
    HQ = "hq"
    ELITES = "elites"
    TROOPS = "troops"
    FAST_ATTACK = "fast attack"
    HEAVY_SUPPORT = "heavy support"
    NONE = "none"

    @property
    def label(self) -> str:
        return {Slot.HQ: "HQ", Slot.NONE: "No slot"}.get(self, self.value.title())


class UnitType(StrEnum):
    INFANTRY = "infantry"
    MONSTER = "monster"
    JUMP = "jump"
    BIKE = "bike"
    JETBIKE = "jetbike"
    CAVALRY = "cavalry"
    WALKER = "walker"
    VEHICLE = "vehicle"


class Entry(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """One unit in an army list. `points` leaves out its transport, whose slot is none."""

    name: str
    slot: Slot
    points: Points
    profiles: tuple[Profile, ...]
    type: UnitType = UnitType.INFANTRY
    platoon: str | None = None
    rules: tuple[Rule, ...] = ()
    notes: tuple[str, ...] = ()
    capacity: int = 0
    transport: "Entry | None" = None
    special_rules: tuple[SpecialRule, ...] = ()
    picture: Picture | None = None
    """This is drawn on the base of each model that has no picture of its own."""

    @property
    def size(self) -> int:
        """The number of models in the unit, without its transport."""
        return sum(profile.count for profile in self.profiles)

    @property
    def cost(self) -> Points:
        """The points of the unit and its transport together."""
        return self.points + (self.transport.points if self.transport else 0)


class Army(Struct, frozen=True, omit_defaults=True):
    name: str
    entries: tuple[Entry, ...]
    colour: str | None = None
    """The army's colour, written as #rrggbb."""
    about: str = ""
    rules: tuple[Rule, ...] = ()
    special_rules: tuple[SpecialRule, ...] = ()
    notes: tuple[str, ...] = ()
    """Every unit has these rules and notes."""
    definitions: tuple[SpecialRule, ...] = ()
    """These are the rules that the army's own file defines, whether or not anybody has them."""

    @property
    def points(self) -> Points:
        return sum(entry.cost for entry in self.entries)

    @property
    def size(self) -> int:
        """The number of models in the army, transports included."""
        return sum(entry.size for entry, _ in self.in_order())

    def in_order(self) -> list[tuple[Entry, int | None]]:
        """Lists every unit in the order that numbers them, a transport after its squad.

        With each comes the place in this list of the squad that it was bought with.
        """
        listed: list[tuple[Entry, int | None]] = []
        for entry in self.entries:
            listed.append((entry, None))
            if entry.transport:
                listed.append((entry.transport, len(listed) - 1))
        return listed
