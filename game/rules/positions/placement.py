"""Where a unit may stand, and the index of what is where on the table."""

import threading
from collections.abc import Iterable, Sequence

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.model.census import changed_units
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.rules.positions.coherency import coherency_of
from game.table.formations import any_overlap, nearest_free_places
from game.table.shapes import Footprint, overlap
from game.table.spatial_index import EDGE, TERRAIN, Clearance, SpatialIndex
from game.table.terrain import Mover
from game.table.zones import Area

_kept = threading.local()


def index_of(view: View) -> SpatialIndex:
    """Returns the index of what is where. One serves every View, so ask again after looking at another."""
    index: SpatialIndex | None = getattr(_kept, "index", None)
    if index is None:
        _kept.units = {}
    if index is None or index.table is not view.table:
        index = _kept.index = SpatialIndex(view.table, models_of=index)
    if _kept.units is not view.units:
        if (changes := changed_units(_kept.units, view.units)) is None:
            gone = dict.fromkeys(_kept.units.keys() - view.units.keys(), ())
            index.update({id: unit.figures for id, unit in view.units.items()} | gone)
        else:
            index.update({unit.id: unit.figures for _, unit in changes})
        _kept.units = view.units
    return index


def unit_ids(units: Iterable[Unit]) -> frozenset[str]:
    return frozenset(unit.id for unit in units)


def mover_of(unit: Unit) -> Mover:
    """Returns a unit's type as terrain tells types apart."""
    return (
        Mover.SKIMMER if unit.type is UnitType.VEHICLE and unit.has(Rule.SKIMMER) else Mover(unit.type.value)
    )


def own_clearance(unit: Unit) -> Clearance:
    """Describes where a unit may be put regardless of the enemy: on no other unit, and on ground it can
    enter.
    """
    return Clearance({unit.id}, mover=mover_of(unit))


def normal_clearance(view: View, unit: Unit, passing: Iterable[Unit] = ()) -> Clearance:
    """Describes how a unit ordinarily moves and stands: through its own models, and clear of the enemy."""
    return Clearance(
        passing=unit_ids([*view.party(unit), *passing]),
        shunning=view.ids_by_side[unit.side.other],
        margin=view.rules.movement.enemy_gap,
        mover=mover_of(unit),
    )


def contact_clearance(view: View, unit: Unit) -> Clearance:
    """Describes how a unit moves when it may touch the enemy."""
    return Clearance(passing=unit_ids(view.party(unit)), mover=mover_of(unit))


def standing_faults(
    view: View, footprints: Sequence[Footprint], way: Clearance, beside: Sequence[Footprint] = ()
) -> list[str]:
    """Lists the reasons why some bases cannot stand here. `beside` are their fellows that stay put."""
    return overlap_faults([*footprints, *beside]) + obstruction_faults(view, footprints, way)


def overlap_faults(footprints: Sequence[Footprint]) -> list[str]:
    """Gives the reason, if some of a unit's bases would stand on others."""
    return ["Its models would overlap each other"] if any_overlap(footprints) else []


def obstruction_faults(
    view: View, footprints: Sequence[Footprint], way: Clearance, suspects: Iterable[int] | None = None
) -> list[str]:
    """Lists what keeps some bases from standing here, other than their fellows.

    `suspects` are the indexes of the only bases that may be near a model or terrain, if that is known.
    """
    index, faults = index_of(view), []
    places: Sequence[int] = range(len(footprints))
    if footprints and view.table.area.encloses(Area.round(footprints)):
        among = places if suspects is None else list(suspects)
        legs = [((f := footprints[place]).x, f.y, f.x, f.y, f.base.reach) for place in among]
        places = sorted(among[n] for n in index.suspects(legs, way))
    obstructed: dict[str, list[Footprint]] = {}
    for place in places:
        if by := index.obstruction(footprints[place], way):
            obstructed.setdefault(by, []).append(footprints[place])
    for by, spots in obstructed.items():
        if by == EDGE:
            faults.append("It would be off the table")
        elif by == TERRAIN:
            faults.append("It would stand in impassable terrain")
        elif by in way.shunning and not any(overlap(a, b) for a in spots for b in view.units[by].footprints):
            faults.append(f"It would be within {inches(way.margin)} of {view.units[by].name}")
        else:
            faults.append(f"It would overlap {view.units[by].name}")
    return faults


def obstacle_name(view: View, by: str) -> str:
    return {TERRAIN: "impassable terrain", EDGE: "the table edge"}.get(by) or view.units[by].name


def nearest_room(view: View, unit: Unit, wanted: Sequence[Footprint]) -> list[Footprint] | None:
    """Finds the legal places nearest to those `wanted` for a unit and its characters, or else None."""
    index, way = index_of(view), normal_clearance(view, unit)
    for furthest in (12.0, max(view.table.width, view.table.depth)):
        places = nearest_free_places(
            wanted, lambda spot: index.is_free(spot, way), coherency_of(view, unit), furthest
        )
        if places:
            return places
    return None
