"""Suggested deployments, one action at a time."""

import math
from collections.abc import Iterator
from itertools import chain, pairwise
from random import Random

from game.advisor.combat_role import combat_role_of
from game.advisor.line_up import in_lane, next_pursuer
from game.advisor.ways_on_and_off import is_worth_holding_back
from game.rules.legality import faults
from game.rules.model.actions import Action, Board, Done, HoldInReserve, LeaveOut
from game.rules.model.questions import AskDeploy
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import index_of, mover_of, normal_clearance
from game.rules.setup.deployment_legality import placing, plain_places, slid_into, undeployed
from game.rules.setup.line_up import is_chaser, pairing_faults
from game.rules.terms.regions import region
from game.rules.terms.regions import zone as zone_of
from game.table.formations import (
    SPACING,
    centred_on,
    in_ranks,
    nearest_free_places,
    shallow_blocks,
    slid_inside,
    usual_ranks,
)
from game.table.polygons import Point, along, bearing, dot, heading
from game.table.shapes import Footprint, centre_of
from game.table.terrain import TerrainMovement
from game.table.zones import Area


class NoRoom(Exception):
    """A unit cannot be deployed. Leaving it out is the way on."""

    def __init__(self, unit: str, message: str) -> None:
        super().__init__(unit, message)
        self.unit = unit

    def __str__(self) -> str:
        return str(self.args[1])


def next_step(view: View, question: AskDeploy, rng: Random) -> Action:
    """Suggests the next action of a deployment. Raises NoRoom for a unit that fits nowhere."""
    waiting = undeployed(view, question)
    if not waiting and pairing_faults(view, question):
        waiting = [
            u
            for id in question.units
            if (u := view.units[id]).on_table and not u.quarry and is_chaser(view, u)
        ]
    if not waiting:
        return Done()
    line = question.line
    if line is None:
        unit = min(waiting, key=lambda unit: _urgency(view, unit))
        if unit.id in question.may_reserve and is_worth_holding_back(view, unit):
            return HoldInReserve(unit.id)
        options, where = _in_zone(view, question, unit, rng), "in the deployment zone"
    else:
        unit, where = waiting[0], f"along the {line.edge} edge"
        if line.quarries:
            unit, options = next_pursuer(view, question, line, waiting)
        else:
            options = in_lane(view, question, line, unit)
    for action in chain(options, plain_places(view, question, unit)):
        if not faults(view, action):
            return action
    if question.region:
        # The unit then waits in reserve, so nothing is lost.
        return LeaveOut(unit.id)
    raise NoRoom(unit.id, f"There is no room for {unit.name} ({counted(len(unit.living), 'model')}) {where}")


def _urgency(view: View, unit: Unit) -> tuple[bool, bool, int, int]:
    """Transports first, to be boarded. Then the fast fighters, which want the front; then the largest."""
    pace = view.rules.types[unit.type].dice if combat_role_of(unit).brawler else 0
    return unit.bought_with is None, not unit.is_vehicle, -pace, -len(unit.living)


def _in_zone(view: View, question: AskDeploy, unit: Unit, rng: Random) -> Iterator[Action]:
    if transport := view.transport_of(unit):
        yield Board(unit.id, transport.id)
    if question.region:
        yield from _in_region(view, question, unit, rng)
        return
    zone, edge = question.zone, view.home_edge(unit.side)
    bases = [model.profile.base for model in unit.living]
    index, way = index_of(view), normal_clearance(view, unit)
    wanted = _wanted_spot(view, unit, zone, rng)
    ranks, packed = usual_ranks(len(bases)), _is_packed(view, question)
    deepest = max(1, int(zone.across(edge) / max(base.length for base in bases)))
    square = min(deepest, math.isqrt(len(bases)))
    # Files that reach right across a full zone waste least of it.
    loose = [] if packed else [(ranks, SPACING), (ranks, 0.0), (square, 0.0)]
    shapes = (*loose, (deepest, 0.0), (square, 0.0))
    blocks = (in_ranks(bases, ranks, facing=edge.facing, spacing=spacing) for ranks, spacing in shapes)
    for block in chain(blocks, shallow_blocks(bases, edge.facing)):
        bounds = Area.round(block)
        if bounds.width > zone.width or bounds.depth > zone.depth:
            continue
        for point in _spots(
            view, unit, zone, (zone.west, zone.south) if packed else wanted, 1.0 if packed else 2.0
        ):
            if index.is_free(block[0].at(point), way):
                places = slid_inside(centred_on(block, point), zone)
                if all(index.is_free(place, way) for place in places):
                    yield placing(unit, places)
    block = in_ranks(bases, 1, wanted, edge.facing)
    if len(bases) <= 60 and (
        squeezed := nearest_free_places(
            block,
            lambda spot: zone.holds(spot) and index.is_free(spot, way),
            coherency_of(view, unit),
            max(zone.width, zone.depth),
        )
    ):
        yield placing(unit, squeezed)


def _in_region(view: View, question: AskDeploy, unit: Unit, rng: Random) -> Iterator[Action]:
    """A region may have any shape, so the unit faces the enemy or the table's middle, near any marker."""
    assert question.region
    where, index, way = (
        region(view, question.region, question.side),
        index_of(view),
        normal_clearance(view, unit),
    )
    points, bases = where.grid(2.0), [model.profile.base for model in unit.living]
    enemies = [base for enemy in view.on_table(unit.side.other) for base in enemy.footprints]
    theirs = zone_of(view, unit.side.other)
    front = centre_of(enemies) if enemies else view.table.area.centre if theirs.is_empty else theirs.middle
    friends = [centre_of(friend.footprints) for friend in view.on_table(unit.side)]
    role = combat_role_of(unit)
    prizes = [(marker.x, marker.y) for marker in view.mission.markers]

    def demerit(point: Point) -> float:
        crowding = max(0.0, 8 - min((math.dist(point, friend) for friend in friends), default=8))
        pieces = index.pieces_under(Footprint(bases[0], *point))
        ground = (
            6 * any(p.difficult for p in pieces)
            if role.brawler or unit.is_vehicle
            else -6 * any(p.traits.cover for p in pieces)
        )
        return (
            abs(math.dist(point, front) - min(role.range, 30)) / 2
            + min((math.dist(point, prize) for prize in prizes), default=0.0)
            + 1.5 * crowding
            + ground
            + 6 * rng.random()
        )

    for point in sorted(points, key=demerit)[:80]:
        block = in_ranks(bases, usual_ranks(len(bases)), point, bearing(heading(point, front)))
        if (places := slid_into(block, where)) and all(index.is_free(place, way) for place in places):
            yield placing(unit, places)


def _is_packed(view: View, question: AskDeploy) -> bool:
    """Whether the zone is too full for the units to spread out."""
    bases = (model.profile.base for id in question.units for model in view.units[id].living)
    needed = math.fsum((base.length + SPACING) * (base.across + SPACING) for base in bases)
    return needed > 0.5 * question.zone.width * question.zone.depth


def _wanted_spot(view: View, unit: Unit, zone: Area, rng: Random) -> Point:
    """In the widest gap along the zone: at the front to fight, further back to shoot."""
    edge = view.home_edge(unit.side)
    axis, half = edge.lengthwise, zone.length(edge) / 2
    middle = dot(zone.centre, axis)
    taken = sorted(dot(centre_of(other.footprints), axis) for other in view.on_table(unit.side))
    marks = [middle - 0.9 * half, *taken, middle + 0.9 * half]
    low, high = max(pairwise(marks), key=lambda gap: gap[1] - gap[0] + 4 * rng.random())
    back = min(zone.across(edge), 6.0 if combat_role_of(unit).range > 30 else 0.0)
    front = along(zone.centre, edge.inward, zone.across(edge) / 2 - back)
    return along(front, axis, (low + high) / 2 - middle + rng.uniform(-2, 2))


def _spots(view: View, unit: Unit, zone: Area, wanted: Point, step: float) -> list[Point]:
    """Points of the zone, best first: cover for troops that shoot, clear ground for the rest."""
    points = sorted(zone.grid(step), key=lambda point: math.dist(point, wanted))
    index, base = index_of(view), unit.living[0].profile.base
    on_foot, shoots = view.rules.types[unit.type].terrain == "slows", not combat_role_of(unit).brawler

    def demerit(point: Point) -> float:
        pieces = index.pieces_under(Footprint(base, *point), -base.reach / 2 if on_foot else 2.0)
        if on_foot and shoots:
            return math.dist(point, wanted) - 6 * any(piece.traits.cover for piece in pieces)
        return math.dist(point, wanted) + 8 * any(
            piece.traits.movement_for(mover_of(unit)) is TerrainMovement.DIFFICULT for piece in pieces
        )

    return sorted(points[:30], key=demerit) + points[30:]
