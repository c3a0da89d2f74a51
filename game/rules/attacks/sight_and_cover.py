"""The ground between an attacker and its target: sight, cover, and the face that a vehicle shows."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct

from game.armies.army import UnitType
from game.rules.attacks.attack_stats import is_skimming
from game.rules.effects.situation import Situation
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.rules.positions.recall import watch, watch_ground
from game.table.line_of_sight import SightBlocker, SightChecker, Sightline, terrain_under
from game.table.polygons import Point, crossings, turned
from game.table.shapes import TOUCH, Figure, Footprint, gap, is_within
from game.table.spatial_index import SpatialIndex
from game.table.terrain import TerrainPiece
from game.table.zones import Area, bounding_area

FACINGS = ("front", "side", "rear")


class Hull(Struct, frozen=True, omit_defaults=True):
    """The face and armour value that one vehicle shows to an attacker."""

    model: int
    facing: str
    armour: int
    shelter: str = ""
    """Why it can only be glanced, if that is so."""


def firing_points(view: View, unit: Unit) -> dict[int, Footprint]:
    """Gives the base that each model measures from, by number. Passengers use their transport's hull."""
    if unit.aboard is None:
        return {figure.number: figure.footprint for figure in unit.figures}
    hulls = view.units[unit.aboard].footprints
    return {model.number: hulls[0] for model in unit.living} if hulls else {}


def firing_bases(view: View, unit: Unit) -> tuple[Footprint, ...]:
    """Returns the bases that a unit and its characters fire from."""
    if unit.aboard is not None:
        return view.units[unit.aboard].footprints[:1]
    host, *characters = view.party(unit)
    return (
        host.footprints + tuple(base for each in characters for base in each.footprints)
        if characters
        else host.footprints
    )


def lookout(view: View, unit: Unit, target: Unit) -> SightChecker:
    """Returns a checker for sight from one unit to another. Use it before looking at another View."""
    between = bounding_area(firing_bases(view, unit)).with_area(bounding_area(target.footprints))
    watch(view, target)
    watch_ground(between)
    blockers, sight = sight_blockers(view, unit, target, between), view.rules.sight
    return _lookout(index_of(view), blockers, sight.dense_depth, sight.screen_gap, target.id)


def sight_blockers(view: View, unit: Unit, target: Unit | None, within: Area) -> tuple[SightBlocker, ...]:
    """Lists the units in an area that may hide a target from a unit. None stands for any enemy trooper."""
    involved = {unit.aboard, unit.joined or unit.id, target and (target.joined or target.id)}
    screened = target is None or (not target.is_vehicle and target.type is not UnitType.MONSTER)
    west, south, east, north = within.west, within.south, within.east, within.north
    blockers = []
    for other in [
        other
        for other in view.units.values()
        if (at := other.area) and at.west < east and at.east > west and at.south < north and at.north > south
    ]:
        if (other.joined or other.id) in involved:
            continue
        screens = screened and other.side is not unit.side
        if screens and "tag does not screen" in view.sources:
            screens = not Situation(view, other).has("does not screen")
        if other.foes or screens or other.is_vehicle:
            blockers.append(SightBlocker(other.id, other.footprints, not other.is_vehicle))
    return tuple(blockers)


@lru_cache(maxsize=256)
def _lookout(
    index: SpatialIndex, blockers: tuple[SightBlocker, ...], depth: float, gap: float, target: str
) -> SightChecker:
    """One for each target, so that none remembers more than a few turns' lines."""
    return SightChecker(index, blockers, depth, gap)


def nearest_seen(
    eyes: SightChecker, firer: Footprint, figures: Sequence[Figure], reach: float = math.inf
) -> tuple[float, Sightline | None]:
    """Returns the gap and the line to the nearest model that is in sight and in reach.

    Failing that, it gives the gap to the nearest of all, with a blocked line, or None if it is out of reach.
    """
    by_gap = sorted((gap(firer, figure.footprint), place) for place, figure in enumerate(figures))
    blocked = None
    for distance, place in by_gap:
        if distance > reach + TOUCH:
            break
        base = figures[place].footprint
        if eyes.sees(firer, base):
            return distance, eyes.line(firer, base)
        blocked = blocked or eyes.line(firer, base)
    return by_gap[0][0], blocked


def is_clear(line: Sightline | None) -> bool:
    """Tells whether there is a line of sight and nothing blocks it."""
    return line is not None and line.blocked_by is None


def sees(view: View, unit: Unit, target: Unit, reach: float = math.inf) -> bool:
    """Tells whether any model of a unit or its characters sees a model of the target within `reach`."""
    eyes = lookout(view, unit, target)
    pairs = product(firing_bases(view, unit), target.footprints)
    return any(is_within(ours, theirs, reach) and eyes.sees(ours, theirs) for ours, theirs in pairs)


def blocker_name(view: View, by: TerrainPiece | str) -> str:
    return view.units[by].name if isinstance(by, str) else by.name or f"the {by.kind}"


def covers_of(view: View, unit: Unit, origin: Point) -> list[int | None]:
    """Lists each model's cover save against an attack from `origin`, with None for a model in the open."""
    index, reach = index_of(view), view.rules.sight.wall_reach
    return [
        min((piece.traits.cover or 7 for piece in _sheltering(index, base, origin, reach)), default=None)
        for base in unit.footprints
    ]


def _sheltering(index: SpatialIndex, base: Footprint, origin: Point, reach: float) -> list[TerrainPiece]:
    return [
        piece
        for piece in _cover_near(index, base, reach)
        if not piece.shelters_behind or crossings(origin, base.point, piece.outline)
    ]


@lru_cache(maxsize=4096)
def _cover_near(index: SpatialIndex, base: Footprint, reach: float) -> tuple[TerrainPiece, ...]:
    near = index.pieces_under(base, reach + TOUCH)
    return tuple(
        piece
        for piece in near
        if piece.traits.cover and (piece.shelters_behind or piece in terrain_under(index, base))
    )


def facing_towards(hull: Footprint, point: Point) -> int:
    """Gives the face that a hull shows to a point, as an index into FACINGS. Its diagonals divide them."""
    ahead, aside = turned((point[0] - hull.x, point[1] - hull.y), -hull.facing)
    if abs(ahead) * hull.base.across < abs(aside) * hull.base.length - 1e-9:
        return 1
    return 0 if ahead >= 0 else 2


def hull_of(unit: Unit, model: int, facing: int, shelter: str = "") -> Hull:
    """Gives one face of a vehicle, by its index in FACINGS. Raises ValueError if it has no armour values."""
    armour = unit.models[model].profile.armour
    if armour is None:
        raise ValueError(f"{unit.name} has no armour values")
    return Hull(model, FACINGS[facing], armour[facing], shelter)


def hull_under_fire(view: View, figure: Figure, firer: Footprint, eyes: SightChecker | None) -> Hull:
    """Gives the face that a vehicle shows a firer, and whether it is hull down or otherwise only glanced.

    With no `eyes`, the shot falls from above, and nothing on the ground hides the vehicle.
    """
    unit, base, sight = view.units[figure.unit], figure.footprint, view.rules.sight
    shelter = ""
    if is_skimming(view, unit):
        shelter = "a fast-moving skimmer"
    elif Mark.IN_SMOKE in unit.marks:
        shelter = "in smoke"
    elif eyes is not None:
        pieces = _sheltering(index_of(view), base, firer.point, sight.wall_reach)
        if any(p.shelters_behind for p in pieces) or eyes.hidden_share(firer, base) >= sight.hull_down:
            shelter = "hull down"
    return hull_of(unit, figure.number, facing_towards(base, firer.point), shelter)
