"""How each model should look, as a value that its sprite is cached by."""

from enum import Enum, auto

from msgspec import Struct

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.render import theme
from game.render.theme import Colour
from game.rules.sides import Side
from game.rules.units import Mark, Model, Status, Unit
from game.rules.view import View
from game.table.shapes import Base


class Build(Enum):
    FOOT = auto()
    JUMP = auto()
    MONSTER = auto()
    BIKE = auto()
    JETBIKE = auto()
    CAVALRY = auto()
    WALKER = auto()
    TANK = auto()
    TRANSPORT = auto()
    SKIMMER = auto()
    BUGGY = auto()

    # Looks are hashed for every model in every frame, and Enum's own hash is slow.
    __hash__ = object.__hash__


class Livery(Struct, frozen=True, cache_hash=True):
    """A unit's colours."""

    side: Side
    colour: Colour
    trace: Colour | None = None
    """For a traitor that the viewer knows of: the colour of the side that it left, or will join."""


class Look(Struct, frozen=True, cache_hash=True):
    livery: Livery
    build: Build
    base: Base
    leader: bool = False
    character: bool = False
    wounds: tuple[int, int] | None = None
    """Left and at full strength, once it has lost any."""
    damage: tuple[Status, ...] = ()
    smoke: bool = False

    @property
    def turns(self) -> bool:
        """Whether its facing shows."""
        return not self.base.is_round or self.build not in (Build.FOOT, Build.JUMP)


def livery_of(view: View, unit: Unit, colours: dict[Side, Colour] | None = None) -> Livery:
    colours = colours or theme.side_colours(view.armies)
    return Livery(
        unit.side, colours[unit.side], colours[unit.side.other] if unit.id in view.traitors else None
    )


_BUILDS = {
    UnitType.INFANTRY: Build.FOOT,
    UnitType.JUMP: Build.JUMP,
    UnitType.MONSTER: Build.MONSTER,
    UnitType.BIKE: Build.BIKE,
    UnitType.JETBIKE: Build.JETBIKE,
    UnitType.CAVALRY: Build.CAVALRY,
    UnitType.WALKER: Build.WALKER,
}


def build_of(unit: Unit) -> Build:
    if unit.type in _BUILDS:
        return _BUILDS[unit.type]
    rules = {*unit.entry.rules, *(rule for profile in unit.entry.profiles for rule in profile.rules)}
    if Rule.SKIMMER in rules:
        return Build.SKIMMER
    if unit.entry.capacity:
        return Build.TRANSPORT
    return Build.BUGGY if Rule.TANK not in rules and rules & {Rule.FAST, Rule.OPEN_TOPPED} else Build.TANK


def _leader(unit: Unit) -> Model | None:
    """The first model of its kind that nobody in its squad outranks."""
    if unit.size == 1 or unit.is_vehicle:
        return None
    best = max(profile.Ld or 0 for profile in unit.entry.profiles)
    return next((m for m in unit.models if m.profile.count == 1 and (m.profile.Ld or 0) == best), None)


def looks_of(unit: Unit, livery: Livery) -> list[Look]:
    """For every model, casualties too, by its number."""
    build, leader, smoke = build_of(unit), _leader(unit), Mark.IN_SMOKE in unit.marks
    looks: list[Look] = []
    last = None
    for model in unit.models:
        profile = model.profile
        if (
            last
            and (last.profile, last.wounds, last.damage) == (profile, model.wounds, model.damage)
            and last is not leader
        ):
            looks.append(looks[-1])
            continue
        character = Rule.CHARACTER in profile.rules or (
            Rule.CHARACTER in unit.entry.rules and (unit.size == 1 or model is leader)
        )
        wounds = (model.wounds, profile.wounds) if 0 < model.wounds < profile.wounds else None
        looks.append(
            Look(
                livery,
                build,
                profile.base,
                model is leader or character,
                character,
                wounds,
                model.damage,
                smoke,
            )
        )
        last = model
    return looks
