"""Getting in and out of transports."""

from game.armies.army import UnitType
from game.rules.effects.situation import Situation
from game.rules.effects.tags import is_lone_character
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.actions import Disembark
from game.rules.model.events import SentOffTable
from game.rules.model.units import Mark, Model, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches
from game.rules.movement.allowance import allowance, barred_by_rule, just_landed, movers, reasons_held_still
from game.rules.movement.difficult_terrain import terrain_entry_distances
from game.rules.movement.joining_characters import part_if_apart
from game.rules.movement.paths import origin_of
from game.rules.positions.coherency import coherency_fault, coherency_of, is_coherent
from game.rules.positions.placement import index_of, normal_clearance, standing_faults
from game.table.formations import in_ranks, nearest_free_places, usual_ranks
from game.table.polygons import Point, along, bearing, heading
from game.table.shapes import (
    TOUCH,
    Footprint,
    centre_of,
    direction_towards,
    edge_towards,
    gap_between,
    nearest_pair,
)


def room_faults(view: View, unit: Unit, transport: Unit) -> list[str]:
    """Lists the reasons why a unit cannot ride in a transport, wherever the two are."""
    if transport.side is not unit.side or not transport.entry.capacity or transport.id == unit.id:
        return [f"{transport.name} cannot carry {unit.name}"]
    riders = movers(view, unit)
    aboard = [other for other in view.passengers(transport) if other not in riders]
    faults = [f"Only infantry can ride: {r.name} cannot" for r in riders if r.type is not UnitType.INFANTRY]
    needed, free = _room(view, riders), transport.entry.capacity - _room(view, aboard)
    if needed > free:
        faults.append(f"{transport.name} has room for {counted(free, 'model')}, not {needed}")
    elif not is_lone_character(view, unit) and not all(is_lone_character(view, other) for other in aboard):
        faults.append(f"{transport.name} already carries a squad")
    return faults


def _room(view: View, units: list[Unit]) -> int:
    """Counts the places that some units take up. A rule may give a model more than one."""
    models = (Situation(view, unit, model) for unit in units for model in unit.living)
    return sum(model.figure("room", 1).value or 0 for model in models)


def board_faults(view: View, unit: Unit, transport: Unit) -> list[str]:
    """Lists the reasons why a unit cannot board now. It may walk there, if its move is not yet final."""
    if not unit.on_table or not transport.on_table:
        return [f"{(transport if unit.on_table else unit).name} is not on the table"]
    faults = room_faults(view, unit, transport) + reasons_held_still(unit, view)
    faults += barred_by_rule(view, unit, "cannot move") + just_landed(view, unit)
    if Mark.DISEMBARKED in unit.marks:
        faults.append(f"{unit.name} got out of a transport this turn")
    if not faults and not all(_reaches(view, r, m, transport) for r in movers(view, unit) for m in r.living):
        hatch = inches(view.rules.movement.hatch)
        faults.append(f"Every model must get within {hatch} of {transport.name}, by a clear, straight move")
    return faults


def _reaches(view: View, unit: Unit, model: Model, transport: Unit) -> bool:
    hatch, origin = view.rules.movement.hatch, origin_of(model)
    assert model.pose and origin
    if gap_between([Footprint.of(model.profile.base, model.pose)], transport.footprints) <= hatch + TOUCH:
        return True
    start = Footprint.of(model.profile.base, origin)
    apart, _, nearest = nearest_pair([start], transport.footprints)
    walk, direction = max(0.0, apart - hatch), direction_towards(start, transport.footprints[nearest])
    if Mark.COMMITTED in unit.marks or walk > allowance(view, unit) + TOUCH:
        return False
    path: Paths = {(unit.id, model.number): (origin, start.moved(direction, walk).pose)}
    if Mark.TESTED_TERRAIN not in unit.marks and terrain_entry_distances(view, path, "slows"):
        return False
    return (
        index_of(view).sweep([start], direction, walk, normal_clearance(view, unit)).distance >= walk - TOUCH
    )


def board(game: Transaction, unit: Unit, transport: Unit) -> None:
    """Puts a unit and the characters that move with it aboard a transport."""
    for rider in movers(game.view, unit):
        game.emit(SentOffTable(rider.id, Whereabouts.ABOARD, transport.id))
        game.mark(rider.id, Mark.BOARDED, Mark.MOVED)
    part_if_apart(game, unit)
    _hold(game, transport)
    game.log("board", f"{does(unit, 'board')} {transport.name}", unit.id, target=transport.id)


def _hold(game: Transaction, transport: Unit) -> None:
    """Once troops have used where it stopped, a transport's move is final."""
    if Mark.MOVED in transport.marks:
        game.mark(transport.id, Mark.COMMITTED)


def cannot_disembark(view: View, unit: Unit) -> list[str]:
    """Lists the reasons why a unit may not get out of its transport at all."""
    if unit.aboard is None or not (transport := view.units[unit.aboard]).on_table:
        return [f"{unit.name} is not aboard a transport on the table"]
    faults, most = reasons_held_still(unit, view), view.rules.movement.unload_after
    faults += barred_by_rule(view, unit, "cannot move")
    if Mark.BOARDED in unit.marks:
        faults.append(f"{unit.name} got in this turn")
    if transport.speed > most + TOUCH:
        faults.append(f"{transport.name} has moved more than {inches(most)}")
    return faults


def disembark_faults(view: View, action: Disembark) -> list[str]:
    """Lists the reasons why a unit may not get out at these places."""
    unit = view.party(view.units[action.unit])[0]
    if (faults := cannot_disembark(view, unit)) or unit.aboard is None:
        return faults
    bases = [model.profile.base for member in view.party(unit) for model in member.living]
    if len(bases) != len(action.poses):
        return [f"{unit.name} has {counted(len(bases), 'model')} to place, not {len(action.poses)}"]
    places = [Footprint.of(base, pose) for base, pose in zip(bases, action.poses, strict=True)]
    transport, hatch = view.units[unit.aboard], view.rules.movement.hatch
    faults = standing_faults(view, places, normal_clearance(view, unit))
    if any(gap_between([place], transport.footprints) > hatch + TOUCH for place in places):
        faults.append(f"Every model must be within {inches(hatch)} of {transport.name}")
    return faults + ([] if is_coherent(view, unit, places) else [coherency_fault(view, unit)])


def places_beside(view: View, unit: Unit, towards: Point) -> list[Footprint] | None:
    """Finds legal places to get out at, on the side of the transport that faces a point, or else None."""
    unit = view.party(unit)[0]
    assert unit.aboard
    hulls, hatch = view.units[unit.aboard].footprints, view.rules.movement.hatch
    index, way = index_of(view), normal_clearance(view, unit)
    return nearest_free_places(
        block_beside(view, unit, hulls[0], towards),
        lambda spot: gap_between([spot], hulls) <= hatch and index.is_free(spot, way),
        coherency_of(view, unit),
        furthest=2 * (hulls[0].base.reach + hatch),
    )


def block_beside(view: View, unit: Unit, hull: Footprint, towards: Point) -> list[Footprint]:
    """Draws a unit and its characters up against a hull, whatever else is there."""
    bases = [model.profile.base for member in view.party(unit) for model in member.living]
    outward = heading(hull.point, towards)
    door = edge_towards(hull, along(hull.point, outward, 100.0))
    ranks = min(2, usual_ranks(len(bases)))
    return in_ranks(bases, ranks, along(door, outward, 0.3 + 0.6 * ranks), bearing(outward), spacing=0.15)


def disembark(game: Transaction, action: Disembark) -> None:
    """Stands a unit and its characters beside their transport. If it has moved, both moves are final."""
    party = game.view.party(game.unit(action.unit))
    unit = party[0]
    assert unit.aboard
    transport = game.unit(unit.aboard)
    unit_operations.put_down(game, party, action.poses)
    game.mark_party(unit.id, Mark.DISEMBARKED, Mark.MOVED)
    game.unmark_party(unit.id, Mark.DUE)
    if Mark.MOVED in transport.marks:
        game.mark_party(unit.id, Mark.COMMITTED)
    _hold(game, transport)
    game.log("disembark", f"{does(unit, 'get out')} of {transport.name}", unit.id, target=transport.id)


def step_out(game: Transaction, unit: Unit) -> None:
    """Puts passengers out at once and unhurt, in the nearest legal place."""
    view = game.view
    assert unit.aboard
    transport = view.units[unit.aboard]
    if not transport.on_table:
        for member in view.party(unit):
            game.emit(SentOffTable(member.id, transport.place))
        return
    home = along(centre_of(transport.footprints), view.home_edge(unit.side).outward, 1.0)
    unit_operations.stand_near(game, unit, block_beside(view, unit, transport.footprints[0], home))
