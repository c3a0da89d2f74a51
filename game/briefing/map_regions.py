"""The parts of the deployment map that come from regions: zones of any shape, ground to hold, and ways on and
off.
"""

import math
from collections.abc import Iterator
from functools import lru_cache

from game.briefing.content import MapArrow, MapDistance, MapLabel, MapMarker, MapRegion, MapUnit
from game.briefing.set_up import numbered_steps
from game.briefing.sketch import Sketch
from game.briefing.special_rules import first_turn_of
from game.briefing.terms import arrivals
from game.rules.missions.holding import ground_at_stake, grounds_at_stake
from game.rules.model.mission_terms import ArrivalTerms, Distance, EdgeTerms, RegionTerms
from game.rules.model.scenario import Deploy, PlaceMarker
from game.rules.model.sides import Side
from game.rules.model.wording import capitalised, inches
from game.rules.terms.regions import deployments, edges
from game.rules.terms.wording import is_one_unit
from game.table.polygons import Point, along
from game.table.quarters import Quarter
from game.table.regions import Region, grown, region_of, shared_by
from game.table.zones import EAST, Edge

_ROWS = 4
"""At most so many example units stand in a region."""


def mark_region(step: Deploy, terms: RegionTerms, sketch: Sketch, number: int) -> None:
    """Marks the region of a `deploy` step, with a label and a few example units."""
    scenario = sketch.terms.scenario
    by_roll = [s.region for s in scenario.steps if isinstance(s, Deploy) and s.side in ("winner", "loser")]
    is_either = step.alternate or (step.side not in list(Side) and by_roll.count(terms) > 1)
    whose = (who for each, who in deployments(scenario, sketch.view.mission.roll_off_winners) if each is step)
    for side in Side if is_either else whose:
        where = sketch.ground(terms, side)
        if where.is_empty or (is_either and MapRegion(side, where.outlines, where.triangles) in sketch.marks):
            continue
        # A region that lies over an earlier one is only outlined, so that both can be seen.
        is_over = any(shared_by(where, earlier).size > 0.1 * where.size for earlier in sketch.shaded)
        mark = MapRegion(side, where.outlines, () if is_over else where.triangles)
        sketch.shaded.append(where)
        is_everywhere = where.size > 0.99 * sketch.area.width * sketch.area.depth
        what = sketch.terms.group(step.group) if step.group else "anywhere" if is_everywhere else "here"
        words = f"The {side if is_either else step.side} deploys {what}"
        spots = _spread_over(where, 2.2 * sketch.pitch, _label_spot(where, sketch, step, side))
        if mark not in sketch.marks:
            sketch.marks += [mark, *_distances(terms, where, sketch, side)]
        sketch.marks.append(MapLabel(side, spots[0], words, number))
        if not (is_over or (step.group and is_one_unit(scenario, step.group))):
            sketch.marks += [
                MapUnit(side, tuple((x + (n - 1.5) * sketch.pitch, y) for n in range(4)))
                for x, y in spots[1:]
            ]


def _distances(terms: RegionTerms, where: Region, sketch: Sketch, side: Side) -> Iterator[MapDistance]:
    """Yields a measured line for each plain distance from an edge or from the centre that bounds a region."""
    for test in (test for test in terms.tests if test.distance == Distance(test.distance.inches or -1)):
        far = test.distance.inches
        if test.anchor.kind == "centre":
            starts = [(sketch.area.centre, (-0.8, 0.6) if test.beyond else (1.0, 0.0))]
        else:
            sides = edges(sketch.view, test.anchor.edges, side) if test.anchor.kind == "edges" else []
            middles = ((sketch.area.strip(edge, 0).centre, edge) for edge in sides)
            starts = [(along(at, e.lengthwise, -0.44 * sketch.area.length(e)), e.inward) for at, e in middles]
        for start, way in starts[:1]:
            if where.covers(along(start, way, far - 0.1)) != where.covers(along(start, way, far + 0.1)):
                yield MapDistance(start, along(start, way, far), inches(far))


def _label_spot(where: Region, sketch: Sketch, step: Deploy, side: Side) -> Point:
    """Keeps a label off the markers.

    A lone unit's goes in the part of its region that is far from both edges.
    """
    inner = grown(where, -2 * sketch.pitch)
    points = [] if inner.is_empty else inner.grid(sketch.pitch)
    if step.group and is_one_unit(sketch.terms.scenario, step.group) and points:
        homes = [sketch.area.strip(edge, 0).centre for edge in sketch.edges.values()]
        return max(points, key=lambda point: sum(math.dist(point, home) for home in homes))
    markers = sketch.view.mission.markers
    clear = (p for p in points if all(abs(p[1] - m.y) > m.size / 2 + 4.5 * sketch.pitch for m in markers))
    labels = [mark.at for mark in sketch.marks if isinstance(mark, MapLabel)]
    free = (p for p in clear if all(math.dist(p, other) > 6 * sketch.pitch for other in labels))
    return min(free, key=lambda point: math.dist(point, where.middle), default=where.middle)


@lru_cache(maxsize=32)
def _spread_over(where: Region, room: float, first: Point) -> list[Point]:
    """Returns `first`, and then a few points of a region that are well apart and have `room` around them."""
    roomy = (inner for times in (2, 1) if not (inner := grown(where, -times * room)).is_empty)
    spots, points = [first], next((inner.grid(room / 2) for inner in roomy), [])

    def gap(point: Point) -> float:
        return min(math.dist(point, spot) for spot in spots)

    while len(spots) <= _ROWS and points and gap(furthest := max(points, key=gap)) > 2.2 * room:
        spots.append(furthest)
    return spots


def mark_battle(sketch: Sketch) -> None:
    """Marks what the battle is fought over, and the edges by which groups come and go."""
    view, battle = sketch.view, sketch.terms.scenario.battle
    _mark_quarters(sketch)
    for piece in ground_at_stake(view):
        if not (piece.ground.is_empty or piece.name.endswith(" quarter")):
            sketch.marks.append(MapRegion(None, shared_by(piece.ground, region_of(sketch.area)).outlines))
            if piece.name not in (f"the {marker.name}" for marker in view.mission.markers):
                sketch.marks.append(MapLabel(None, piece.ground.middle, capitalised(piece.name)))
    numbers = {
        s.marker: n for n, alike in numbered_steps(view.scenario) for s in alike if isinstance(s, PlaceMarker)
    }
    for marker in view.mission.markers:
        inwards = 1 if marker.y <= sketch.area.centre[1] else -1
        at = marker.x, marker.y + inwards * (marker.size / 2 + 1.8 * sketch.pitch)
        sketch.marks += [
            MapMarker((marker.x, marker.y), marker.size),
            MapLabel(None, at, f"The {marker.name}", numbers.get(marker.name)),
        ]
    for name, edge in view.mission.edges.items():
        at = along(sketch.area.strip(edge, 0).centre, edge.inward, 1.2 * sketch.pitch)
        sketch.marks.append(MapLabel(None, at, f"The {name}"))
    for arrival in arrivals(battle):
        if not arrival.by_deep_strike and (turn := first_turn_of(arrival, sketch.terms)):
            _mark_crossing(sketch, arrival, f"on in turn {turn}" if arrival.turn else f"on from turn {turn}")
    for way_off in battle.exits:
        _mark_crossing(sketch, way_off, "may leave")


def _mark_quarters(sketch: Sketch) -> None:
    battle = sketch.terms.scenario.battle
    is_at_stake = any(ground.quarters for ground in grounds_at_stake(sketch.view))
    is_numbered = any(term.ground.quarters and len(set(term.worth)) > 1 for term in battle.score)
    for quarter in Quarter if is_at_stake or sketch.view.mission.quarters else ():
        area = quarter.area(sketch.area)
        sketch.marks.append(MapRegion(None, (area.outline,)))
        if is_numbered:
            at = area.strip(quarter.edges[0], 3 * sketch.pitch).centre
            sketch.marks.append(MapLabel(None, at, f"Quarter {quarter.number}"))


def _mark_crossing(sketch: Sketch, way: ArrivalTerms | EdgeTerms, words: str) -> None:
    """Draws arrows across each edge that a group may use, and labels the first."""
    owner, is_leaving = sketch.terms.owner(way.group), isinstance(way, EdgeTerms)
    for side in [owner] if owner else Side:
        group = way.group if way.group not in ("own", "enemy") else str(side)
        label = f"{capitalised(sketch.terms.group(group))}: {words}"
        allowed = sorted(edges(sketch.view, way.edges, side), key=lambda edge: -sketch.area.length(edge))
        for edge in allowed:
            feet = list(_feet(sketch, way, side, edge))
            shares = (0.54, 0.92) if is_leaving else (0.44, 0.97)
            for foot in (feet[int(share * len(feet))] for share in shares if feet):
                outside = along(foot, edge.inward, -3 * sketch.pitch)
                sketch.marks.append(
                    MapArrow(side, foot, outside) if is_leaving else MapArrow(side, outside, foot)
                )
            if feet and label:
                inside = -1.8 if edge.lengthwise == EAST else 6
                at = along(feet[int(0.705 * len(feet))], edge.inward, inside * sketch.pitch)
                sketch.marks.append(MapLabel(side, at, label))
                label = ""


def _feet(sketch: Sketch, way: ArrivalTerms | EdgeTerms, side: Side, edge: Edge) -> Iterator[Point]:
    """Yields points along the part of an edge that a group may cross."""
    middle, length = sketch.area.strip(edge, 0).centre, sketch.area.length(edge)
    where = sketch.ground(way.region, side) if way.region else None
    for step in range(100):
        foot = along(middle, edge.lengthwise, (step / 100 - 0.5) * length)
        if where is None or where.covers(along(foot, edge.inward, 0.1)):
            yield foot
