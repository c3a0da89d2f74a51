"""Suggested places along an edge, for units that flee and for their pursuers."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from game.advisor.combat_role import combat_role_of
from game.rules.model.actions import Action, Board
from game.rules.model.questions import AskDeploy, LineUpTerms
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.movement.transports import room_faults
from game.rules.positions.placement import contact_clearance, index_of
from game.rules.setup.deployment_legality import placing
from game.rules.setup.flee_and_pursue import flight
from game.rules.setup.line_up import formed_up, free_places, is_chaser, lane_of, unchased
from game.table.formations import SPACING, usual_ranks
from game.table.shapes import Footprint, direction_towards, nearest_pair, span_of

_OPEN_LANE = 20.0
"""A lane that is clear this far will seldom stop a flight."""
_LANE_GAP = 2.0
_ROOMY_FLIGHT, _ROOMY_PURSUIT = 0.8, 0.55
"""The share of the edge that units may fill. Pursuers cannot choose their places, so need more slack."""


def _shapes(line: LineUpTerms, unit: Unit) -> list[tuple[int, float]]:
    """Ranks and spacing, from the loosest to the deepest."""
    usual = min(line.ranks, usual_ranks(len(unit.living)))
    deeper = (
        line.ranks + 1,
        line.ranks + 2,
        2 * line.ranks,
        3 * line.ranks,
        5 * line.ranks,
        len(unit.living),
    )
    return [(usual, SPACING), (line.ranks, 0.2), (line.ranks, 0.0), *((ranks, 0.0) for ranks in deeper)]


def _widths(view: View, line: LineUpTerms, units: Sequence[Unit], level: int) -> list[float]:
    lanes = (lane_of(line, formed_up(view, line, unit, *_shapes(line, unit)[level])) for unit in units)
    return [high - low for low, high in lanes]


def _level(view: View, line: LineUpTerms, units: Sequence[Unit], roomy: float) -> int:
    """The loosest of the shapes in which the units all fit."""
    length, levels = view.table.area.length(line.edge), range(len(_shapes(line, units[0])))
    fitting = (
        n for n in levels if math.fsum(_widths(view, line, units, n)) <= (roomy if n < 2 else 1.0) * length
    )
    return next(fitting, levels[-1])


def in_lane(
    view: View, question: AskDeploy, line: LineUpTerms, unit: Unit, gather_at: float | None = None
) -> Iterator[Action]:
    """Yields places for a fleeing unit, best first.

    The units share the edge evenly and loosely, unless they are to `gather_at` a point along it.
    """
    units, length = [view.units[id] for id in question.units], view.table.area.length(line.edge)
    level = _level(view, line, units, _ROOMY_FLIGHT)
    widths, place = _widths(view, line, units, level), question.units.index(unit.id)
    slack = max(0.0, length - math.fsum(widths)) / len(units)
    near = min(length, math.fsum(widths[:place]) + widths[place] / 2 + slack * (place + 0.5))
    if gather_at is not None and level < 2:
        width = math.fsum(widths) + min(slack, _LANE_GAP) * len(units)
        first = max(0.0, min(length - width, gather_at - width / 2))
        near = first + math.fsum(widths[:place]) + widths[place] / 2 + min(slack, _LANE_GAP) * (place + 0.5)
    for ranks, spacing in _shapes(line, unit)[level:] + _shapes(line, unit)[:level]:
        block = formed_up(view, line, unit, ranks, spacing)
        spots = list(islice(free_places(view, question, unit, block, near), math.floor(4 * slack) + 1))
        yield from (placing(unit, spot) for spot in spots if flight(view, unit, _OPEN_LANE, spot).by is None)
        if level < 2:
            # With room to spare, it need not keep to its share of the edge.
            spots = _longest_flight(view, unit, free_places(view, question, unit, block, near))
        yield from (placing(unit, spot) for spot in spots[:1])


def _longest_flight(view: View, unit: Unit, spots: Iterator[list[Footprint]]) -> list[list[Footprint]]:
    """Gives the first of the spots with the longest clear run, if there is any spot."""
    best, longest, enough = [], -1, _OPEN_LANE * 0.7
    for spot in spots:
        if (run := round(flight(view, unit, enough, spot).distance)) > longest:
            best, longest = [spot], run
        if longest >= round(enough):
            break
    return best


def riders(view: View, question: AskDeploy, line: LineUpTerms) -> dict[str, str]:
    """Gives the squad of each transport that should start loaded, as they do only to save room."""
    units = [view.units[id] for id in question.units]
    if _level(view, line, units, _ROOMY_PURSUIT) < 2:
        return {}
    pairs = ((view.units[unit.bought_with], unit) for unit in units if unit.bought_with)
    return {
        transport.id: squad.id
        for squad, transport in pairs
        if squad.place is Whereabouts.UNDEPLOYED and not room_faults(view, squad, transport)
    }


def next_pursuer(
    view: View, question: AskDeploy, line: LineUpTerms, waiting: list[Unit]
) -> tuple[Unit, Iterator[Action]]:
    """Returns the pursuer to deploy next, and the ways to deploy it, best first.

    The best fighters take the quarries that have got least far.
    """
    for transport, squad in riders(view, question, line).items():
        carrier = view.units[transport]
        if carrier.on_table:
            return view.units[squad], iter([Board(squad, transport)])
        return carrier, behind(view, question, line, carrier, unchased(view, question))
    unit = max(
        waiting, key=lambda u: (is_chaser(view, u), u.can_fight, combat_role_of(u).brawler, u.entry.points)
    )
    return unit, behind(
        view, question, line, unit, unchased(view, question, unit) if is_chaser(view, unit) else []
    )


def behind(
    view: View, question: AskDeploy, line: LineUpTerms, unit: Unit, free: list[Unit]
) -> Iterator[Action]:
    """Yields places for a pursuer, behind whichever of the `free` quarries has got least far."""
    if not free:
        yield from _spare(view, question, line, unit)
    quarries = free or [view.units[id] for id in line.quarries]
    quarry = min(quarries, key=lambda quarry: span_of(quarry.footprints, line.edge.inward)[0])
    near = math.fsum(lane_of(line, quarry.footprints)) / 2
    on_foot = [other for id in question.units if not (other := view.units[id]).aboard]
    shapes, level = _shapes(line, unit), _level(view, line, on_foot, _ROOMY_PURSUIT)
    # A quarry that has not got far leaves room only for a shallow block.
    shallow = [(min(2, line.ranks), 0.0), (1, 0.0)]
    off_centre = []
    for ranks, spacing in (shapes[level], *shapes[level + 1 : 3], *shallow, *shapes):
        if spot := next(
            free_places(view, question, unit, formed_up(view, line, unit, ranks, spacing), near), None
        ):
            action = placing(unit, spot, quarry if free and is_chaser(view, unit) else None)
            if free and level < 3 and abs(math.fsum(lane_of(line, spot)) / 2 - near) > 2:
                off_centre.append(action)
            else:
                yield action
    yield from off_centre


def _spare(view: View, question: AskDeploy, line: LineUpTerms, unit: Unit) -> Iterator[Action]:
    """Near the enemy, with no friend or rock in its way; or else where it has the longest run."""
    block = formed_up(view, line, unit, *_shapes(line, unit)[1])
    fleeing = [place for enemy in view.on_table(unit.side.other) for place in enemy.footprints]
    way = contact_clearance(view, unit)

    def run(spot: list[Footprint]) -> float:
        apart, ours, theirs = nearest_pair(spot, fleeing)
        stop = index_of(view).sweep(
            spot, direction_towards(spot[ours], fleeing[theirs]), min(apart, _OPEN_LANE / 2), way
        )
        return -apart if stop.distance > min(apart, _OPEN_LANE / 2) - 0.1 else stop.distance - 100

    spots = islice(free_places(view, question, unit, block, 0.0), 0, None, 4)
    yield from (placing(unit, spot) for spot in sorted(spots, key=run, reverse=True)[:1])
