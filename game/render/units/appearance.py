"""How each model should look, as a value that its sprite is cached by."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import Entry, UnitType
from game.armies.profiles import Profile, Rule
from game.pictures import Picture
from game.render.core import theme
from game.render.core.theme import Colour
from game.render.units.equipment import Equipment, equipment_of, leader_of
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status, Unit
from game.rules.model.view import View
from game.table.shapes import Base, Figure, Footprint


class ModelBuild(Enum):
    """A ModelBuild is the kind of figure or vehicle that is drawn on a base."""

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
    """A Livery holds the side and the colours that a unit is drawn in."""

    side: Side
    colour: Colour
    trace: Colour | None = None
    """A traitor that the viewer knows of has the colour of the side that it left, or will join."""


class ModelLook(Struct, frozen=True, cache_hash=True):
    """A ModelLook holds everything about a model that its sprite shows."""

    livery: Livery
    build: ModelBuild
    base: Base
    leader: bool = False
    character: bool = False
    wounds: tuple[int, int] | None = None
    """Once a model has lost any wounds, this holds how many are left and how many it began with."""
    damage: tuple[Status, ...] = ()
    smoke: bool = False
    equipment: Equipment = Equipment()
    picture: Picture | None = None

    @property
    def turns(self) -> bool:
        """Returns whether the sprite must face exactly as the model does, and not just roughly."""
        return not self.base.is_round or self.build not in (ModelBuild.FOOT, ModelBuild.JUMP)


def livery_of(view: View, unit: Unit, colours: dict[Side, Colour] | None = None) -> Livery:
    """Returns a unit's colours as the viewer knows them. `colours` is the sides', if already known."""
    colours = colours or theme.side_colours(view.armies)
    return Livery(
        unit.side, colours[unit.side], colours[unit.side.other] if unit.id in view.traitors else None
    )


_BUILDS = {
    UnitType.INFANTRY: ModelBuild.FOOT,
    UnitType.JUMP: ModelBuild.JUMP,
    UnitType.MONSTER: ModelBuild.MONSTER,
    UnitType.BIKE: ModelBuild.BIKE,
    UnitType.JETBIKE: ModelBuild.JETBIKE,
    UnitType.CAVALRY: ModelBuild.CAVALRY,
    UnitType.WALKER: ModelBuild.WALKER,
}


def _build(entry: Entry) -> ModelBuild:
    if entry.type in _BUILDS:
        return _BUILDS[entry.type]
    rules = {*entry.rules, *(rule for profile in entry.profiles for rule in profile.rules)}
    if Rule.SKIMMER in rules:
        return ModelBuild.SKIMMER
    if Rule.TANK not in rules and rules & {Rule.FAST, Rule.OPEN_TOPPED}:
        return ModelBuild.BUGGY
    return ModelBuild.TRANSPORT if entry.capacity else ModelBuild.TANK


def look_of(entry: Entry, profile: Profile, livery: Livery, smoke: bool = False) -> ModelLook:
    """Returns how one of a unit's kinds of model looks while it is unhurt."""
    leads = profile == leader_of(entry)
    character = Rule.CHARACTER in profile.rules or (
        Rule.CHARACTER in entry.rules and (entry.size == 1 or leads)
    )
    return ModelLook(
        livery,
        _build(entry),
        profile.base,
        leads or character,
        character,
        smoke=smoke,
        equipment=equipment_of(entry, profile),
        picture=profile.picture or entry.picture,
    )


@lru_cache(maxsize=2048)
def _unhurt(entry: Entry, livery: Livery, smoke: bool) -> tuple[tuple[ModelLook, int], ...]:
    """Each model's look, and its wounds, at the start."""
    looks = []
    for profile in entry.profiles:
        looks += [(look_of(entry, profile, livery, smoke), profile.wounds)] * profile.count
    return tuple(looks)


def model_looks(unit: Unit, livery: Livery, figures: Iterable[Figure]) -> list[tuple[ModelLook, Footprint]]:
    """Returns how each of some of a unit's models looks, with where it stands."""
    unhurt, found = _unhurt(unit.entry, livery, Mark.IN_SMOKE in unit.marks), []
    for figure in figures:
        (look, full), model = unhurt[figure.number], unit.models[figure.number]
        if 0 < model.wounds < full:
            look = replace(look, wounds=(model.wounds, full))
        if model.lost_weapons:
            look = replace(look, equipment=equipment_of(unit.entry, model.profile, model.lost_weapons))
        found.append((replace(look, damage=model.damage) if model.damage else look, figure.footprint))
    return found
