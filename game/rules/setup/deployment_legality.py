"""Whether a deployment is legal."""

from collections.abc import Iterator, Sequence

from game.rules.model.actions import Action, Board, Done, HoldInReserve, LeaveOut, Place, TakeBack
from game.rules.model.questions import AskDeploy
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, listed
from game.rules.movement.transports import room_faults
from game.rules.positions.coherency import coherency_fault, is_coherent
from game.rules.positions.placement import index_of, normal_clearance, standing_faults
from game.rules.setup.line_up import (
    free_places,
    line_faults,
    pairing_faults,
    quarry_faults,
    quarry_for,
)
from game.rules.terms.regions import region
from game.rules.terms.wording import describe_region
from game.table.formations import centred_on, in_ranks, shallow_blocks, slid_inside, slid_to_edge, usual_ranks
from game.table.regions import Region
from game.table.shapes import Footprint
from game.table.zones import Area


def places_of(unit: Unit, action: Place) -> list[Footprint]:
    """Gives the footprints at which a Place action would stand a unit's living models."""
    return [Footprint.of(m.profile.base, pose) for m, pose in zip(unit.living, action.poses, strict=True)]


def placing(unit: Unit, places: Sequence[Footprint], quarry: Unit | None = None) -> Place:
    """Builds the Place action that stands a unit at these footprints."""
    return Place(unit.id, tuple(place.pose for place in places), quarry.id if quarry else None)


def undeployed(view: View, question: AskDeploy) -> list[Unit]:
    return [view.units[id] for id in question.units if view.units[id].place is Whereabouts.UNDEPLOYED]


def deployment_ground(view: View, question: AskDeploy) -> Area | Region:
    """Returns the ground that every base must be wholly inside."""
    return region(view, question.region, question.side) if question.region else question.zone


def slid_into(block: Sequence[Footprint], where: Region) -> list[Footprint]:
    """Moves some bases together the short way into a region. The list is empty if they do not fit there."""
    shift = where.nudge(block)
    return [] if shift is None else [each.at((each.x + shift[0], each.y + shift[1])) for each in block]


def deploy_faults(view: View, question: AskDeploy, action: Action) -> list[str] | None:
    """Lists the reasons why an answer to a deployment is illegal. Returns None if the action is no answer."""
    if isinstance(action, Done):
        waiting = [unit.name for unit in undeployed(view, question)]
        return [f"Still to deploy: {listed(waiting)}"] if waiting else pairing_faults(view, question)
    if not isinstance(action, Place | Board | TakeBack | LeaveOut | HoldInReserve):
        return None
    unit = view.units[action.unit]
    if unit.id not in question.units:
        return [f"{unit.name} is not being deployed now"]
    if isinstance(action, Place):
        return _place_faults(view, question, unit, action)
    if isinstance(action, Board):
        return _board_faults(view, question, unit, view.units[action.transport])
    if isinstance(action, HoldInReserve):
        return (
            []
            if unit.id in question.may_reserve
            else [f"This mission does not let {unit.name} stay in reserve"]
        )
    if isinstance(action, LeaveOut):
        return (
            [f"There is room for {unit.name}"]
            if unit.aboard or any(plain_places(view, question, unit))
            else []
        )
    if isinstance(action, TakeBack) and unit.place is Whereabouts.UNDEPLOYED:
        return [f"{unit.name} is not deployed yet"]
    return []


def plain_places(view: View, question: AskDeploy, unit: Unit) -> Iterator[Place]:
    """Yields legal ways to deploy a unit in a plain, tight block. With none, it may be left out."""
    line, zone = question.line, question.zone
    bases, edge = (
        [model.profile.base for model in unit.living],
        line.edge if line else view.home_edge(unit.side),
    )
    usual = in_ranks(bases, line.ranks if line else usual_ranks(len(bases)), facing=edge.facing, spacing=0.0)
    blocks = [usual, *(block for block in shallow_blocks(bases, edge.facing) if block != usual)]
    if line:
        blocks = [slid_to_edge(block, view.table.area, edge) for block in blocks]
        spots = (spot for block in blocks for spot in free_places(view, question, unit, block, 0.0))
    elif question.region:
        where = region(view, question.region, question.side)
        spots = (
            spot
            for block in blocks
            for point in where.grid(2.0)
            if (spot := slid_into(centred_on(block, point), where))
        )
    else:
        spots = (slid_inside(centred_on(block, point), zone) for block in blocks for point in zone.grid(2.0))
    index, way = index_of(view), normal_clearance(view, unit)
    for spot in spots:
        is_free = all(zone.holds(place) and not index.obstruction(place, way) for place in spot)
        if is_free and not _place_faults(view, question, unit, action := placing(unit, spot)):
            yield action


def _place_faults(view: View, question: AskDeploy, unit: Unit, action: Place) -> list[str]:
    if len(action.poses) != len(unit.living):
        return [f"{unit.name} has {counted(len(unit.living), 'model')} to place, not {len(action.poses)}"]
    places = places_of(unit, action)
    faults = standing_faults(view, places, normal_clearance(view, unit))
    if not is_coherent(view, unit, places):
        faults.append(coherency_fault(view, unit))
    if question.line is None:
        if not all(map(deployment_ground(view, question).holds, places)):
            faults.insert(
                0,
                "Every base must be wholly inside the deployment zone"
                + (f": {describe_region(view.scenario, question.region)}" if question.region else ""),
            )
    else:
        faults += line_faults(view, question, unit, places)
    quarry = view.units[action.quarry] if action.quarry else quarry_for(view, question, unit, places)
    if quarry and question.line is None:
        faults.append("Nothing is being pursued now")
    elif quarry and not faults:
        faults += quarry_faults(view, question, unit, places, quarry)
    return faults


def _board_faults(view: View, question: AskDeploy, unit: Unit, transport: Unit) -> list[str]:
    if question.line and not question.line.quarries:
        return ["Squads line up on foot"]
    faults = room_faults(view, unit, transport)
    if not transport.on_table:
        faults.append(f"Deploy {transport.name} first")
    elif question.line and transport.id not in question.units:
        faults.append(f"{transport.name} is not in this line-up")
    return faults
