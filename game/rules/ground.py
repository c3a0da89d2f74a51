"""The table as a View has it: what is where, and where a unit may stand."""

import threading
from collections.abc import Iterable, Sequence

from game.rules.units import Unit
from game.rules.view import View
from game.rules.words import inches
from game.table.formations import is_one_chain, nearest_places, overlapping
from game.table.index import EDGE, TERRAIN, Index, Way
from game.table.shapes import Footprint, overlap
from game.table.zones import Area

_kept = threading.local()


def index_of(view: View) -> Index:
    """One index serves every View in turn, so ask again after looking at another."""
    index: Index | None = getattr(_kept, "index", None)
    if index is None or index.table is not view.table:
        index = _kept.index = Index(view.table)
        _kept.units = {}
    if _kept.units is not view.units:
        gone = dict.fromkeys(_kept.units.keys() - view.units.keys(), ())
        index.update({id: unit.figures for id, unit in view.units.items()} | gone)
        _kept.units = view.units
    return index


def ids(units: Iterable[Unit]) -> frozenset[str]:
    return frozenset(unit.id for unit in units)


def wary_way(view: View, unit: Unit, passing: Iterable[Unit] = ()) -> Way:
    """How a unit ordinarily moves and stands: through its own models, and clear of the enemy."""
    return Way(
        passing=ids([*view.party(unit), *passing]),
        shunning=view.ids_by_side[unit.side.other],
        margin=view.rules.movement.enemy_gap,
    )


def bold_way(view: View, unit: Unit) -> Way:
    """How a unit moves when it may touch the enemy."""
    return Way(passing=ids(view.party(unit)))


def coherency_of(view: View, unit: Unit) -> float:
    movement = view.rules.movement
    return movement.squadron_coherency if unit.is_vehicle else movement.coherency


def is_coherent(view: View, unit: Unit, footprints: Sequence[Footprint] | None = None) -> bool:
    """Of a unit with its characters: where they stand, or where they would."""
    if footprints is None:
        footprints = [figure.footprint for figure in view.party_figures(unit)]
    return is_one_chain(footprints, coherency_of(view, unit))


def coherency_fault(view: View, unit: Unit) -> str:
    return f"{unit.name} must form one chain, with gaps of at most {inches(coherency_of(view, unit))}"


def standing_faults(
    view: View, footprints: Sequence[Footprint], way: Way, beside: Sequence[Footprint] = ()
) -> list[str]:
    """Why some bases cannot stand here. `beside` are their fellows that stay put."""
    index = index_of(view)
    faults = ["Its models would overlap each other"] if overlapping([*footprints, *beside]) else []
    obstructed: dict[str, list[Footprint]] = {}
    doubtful = index.suspects([(f.x, f.y, f.x, f.y, f.base.reach) for f in footprints], way)
    on_table = bool(footprints) and view.table.area.encloses(Area.round(footprints))
    for place, footprint in enumerate(footprints):
        if (place in doubtful or not on_table) and (by := index.obstruction(footprint, way)):
            obstructed.setdefault(by, []).append(footprint)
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
    """The nearest legal places for all of a unit's models, with its characters'."""
    index, way = index_of(view), wary_way(view, unit)
    for furthest in (12.0, max(view.table.width, view.table.depth)):
        places = nearest_places(
            wanted, lambda spot: index.obstruction(spot, way) is None, coherency_of(view, unit), furthest
        )
        if places:
            return places
    return None
