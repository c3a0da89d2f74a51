"""Lining up on an edge: ranks, lanes, and who pursues whom."""

import math
from collections.abc import Iterator, Sequence

from game.rules.model.questions import AskDeploy, LineUpTerms
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.rules.positions.placement import index_of, normal_clearance
from game.table.formations import SPACING, in_ranks, rank_count, shifted, slid_inside, slid_to_edge
from game.table.shapes import TOUCH, Footprint, span_of

Lane = tuple[float, float]
"""Where something begins and ends, measured along the edge."""

_STEP = 0.25


def lane_of(line: LineUpTerms, footprints: Sequence[Footprint]) -> Lane:
    """Gives the stretch of the edge that some bases take up."""
    return span_of(footprints, line.edge.lengthwise)


def shared(a: Lane, b: Lane) -> float:
    """Gives how much two lanes overlap, or the gap between them as a negative number."""
    return min(a[1], b[1]) - max(a[0], b[0])


def formed_up(
    view: View, line: LineUpTerms, unit: Unit, ranks: int, spacing: float = SPACING
) -> list[Footprint]:
    """Draws a unit up in so many ranks, touching the edge."""
    bases = [model.profile.base for model in unit.living]
    block = in_ranks(
        bases, ranks, facing=line.edge.facing, spacing=spacing, rank_gap=min(spacing, line.rank_gap)
    )
    return slid_to_edge(block, view.table.area, line.edge)


def free_places(
    view: View, question: AskDeploy, unit: Unit, block: Sequence[Footprint], near: float
) -> Iterator[list[Footprint]]:
    """Yields the places where a block could stand along the edge, nearest to `near` first."""
    line = question.line
    assert line
    area, axis, way = view.table.area, line.edge.lengthwise, normal_clearance(view, unit)
    low, high = lane_of(line, block)
    half, length = (high - low) / 2, area.length(line.edge)
    taken = [lane for _, lane in _own_lanes(view, question, unit)]
    steps = (
        near + n * _STEP for n in range(-math.ceil(near / _STEP), math.ceil((length - near) / _STEP) + 1)
    )
    snug = (half, length - half, *(end + half for _, end in taken), *(start - half for start, _ in taken))
    for middle in sorted((*steps, *snug), key=lambda at: abs(at - near)):
        lane = middle - half, middle + half
        if lane[0] >= -TOUCH and lane[1] <= length + TOUCH and all(shared(lane, t) <= TOUCH for t in taken):
            spot = slid_inside(shifted(block, axis, lane[0] - low), area)
            index = index_of(view)
            if all(index.is_free(footprint, way) for footprint in spot):
                yield spot


def _own_lanes(view: View, question: AskDeploy, unit: Unit) -> list[tuple[Unit, Lane]]:
    """The lanes that other units have to themselves."""
    line = question.line
    if line is None or line.quarries:
        return []
    others = (view.units[id] for id in question.units if id != unit.id)
    return [(other, lane_of(line, other.footprints)) for other in others if other.on_table]


def is_crowded(view: View, question: AskDeploy) -> bool:
    """Tells whether the units are too wide for the edge, shoulder to shoulder in as many ranks as allowed."""
    line = question.line
    assert line
    units = (view.units[id] for id in question.units if view.units[id].place is not Whereabouts.ABOARD)
    lanes = (lane_of(line, formed_up(view, line, unit, line.ranks, 0.0)) for unit in units)
    return math.fsum(high - low for low, high in lanes) > view.table.area.length(line.edge)


def line_faults(view: View, question: AskDeploy, unit: Unit, places: Sequence[Footprint]) -> list[str]:
    """Lists the ways in which these places break a line-up's terms for the edge, ranks and lanes."""
    line = question.line
    assert line
    area, faults = view.table.area, []
    ranks = rank_count(places, area, line.edge, line.rank_gap)
    if min(area.gap_to(line.edge, place) for place in places) > TOUCH:
        faults.append(f"It must touch the {line.edge} edge")
    elif ranks is None:
        faults.append(f"Its ranks must be at most {inches(line.rank_gap)} apart")
    elif ranks > line.ranks and not is_crowded(view, question):
        tight = formed_up(view, line, unit, line.ranks, 0.0)
        if any(free_places(view, question, unit, tight, 0.0)):
            faults.append(f"It may stand at most {line.ranks} ranks deep while the edge has room")
    lane = lane_of(line, places)
    if sharing := [
        other.name for other, taken in _own_lanes(view, question, unit) if shared(lane, taken) > TOUCH
    ]:
        faults.append(f"It needs a lane of its own, clear of {listed(sharing)}")
    return faults


def is_chaser(view: View, unit: Unit) -> bool:
    """Tells whether a unit counts when pursuers are shared out. An empty transport is always spare."""
    return unit.place is not Whereabouts.ABOARD and (unit.bought_with is None or bool(view.passengers(unit)))


def unchased(view: View, question: AskDeploy, but_for: Unit | None = None) -> list[Unit]:
    """Lists the quarries that have no pursuer, or none other than `but_for`."""
    assert question.line
    chased = {view.units[id].quarry for id in question.units if but_for is None or id != but_for.id}
    return [view.units[id] for id in question.line.quarries if id not in chased]


def may_be_spare(view: View, question: AskDeploy, unit: Unit) -> bool:
    """Tells whether the other pursuers that are yet to be placed could cover every quarry."""
    others = (view.units[id] for id in question.units if id != unit.id)
    waiting = sum(other.place is Whereabouts.UNDEPLOYED and is_chaser(view, other) for other in others)
    return not is_chaser(view, unit) or waiting >= len(unchased(view, question, unit))


def quarry_for(view: View, question: AskDeploy, unit: Unit, places: Sequence[Footprint]) -> Unit | None:
    """Returns the unchased unit that a pursuer here is behind, or else the nearest.

    None for a spare pursuer.
    """
    line = question.line
    if line is None or not is_chaser(view, unit) or not (free := unchased(view, question, unit)):
        return None
    lane = lane_of(line, places)
    best = max(free, key=lambda quarry: shared(lane, lane_of(line, quarry.footprints)))
    is_behind = shared(lane, lane_of(line, best.footprints)) > TOUCH
    return best if is_behind or not may_be_spare(view, question, unit) else None


def quarry_faults(
    view: View, question: AskDeploy, unit: Unit, places: Sequence[Footprint], quarry: Unit
) -> list[str]:
    """Lists the reasons why a pursuer standing here may not take this quarry."""
    line = question.line
    assert line
    if not is_chaser(view, unit):
        return ["An empty transport is a spare pursuer, with no quarry of its own"]
    if quarry not in unchased(view, question, unit):
        taken = quarry.id in line.quarries
        return [
            f"{quarry.name} already has a pursuer" if taken else f"{quarry.name} is not there to be pursued"
        ]
    wanted = lane_of(line, quarry.footprints)
    overlap = shared(lane_of(line, places), wanted)
    if overlap > TOUCH:
        return []
    block = slid_to_edge(places, view.table.area, line.edge)
    nearest = next(free_places(view, question, unit, block, math.fsum(wanted) / 2), None)
    best = shared(lane_of(line, nearest), wanted) if nearest else overlap
    if best > TOUCH:
        return [f"It must stand behind a fleeing unit that has no pursuer, such as {quarry.name}"]
    if best - overlap > 2 * _STEP:
        return [f"With no room behind {quarry.name}, it must take the nearest free place on the edge"]
    return []


def pairing_faults(view: View, question: AskDeploy) -> list[str]:
    """Lists the reasons why the pursuers cannot set off as they stand."""
    if question.line is None or not (free := unchased(view, question)):
        return []
    pursuers = (view.units[id] for id in question.units)
    if spare := [
        unit.name for unit in pursuers if unit.on_table and not unit.quarry and is_chaser(view, unit)
    ]:
        return [f"{listed(quarry.name for quarry in free)} must be pursued: move {listed(spare)} behind"]
    return []
