"""Where a scenario's regions and sets of edges are, for one side.

They are in one file because each is measured from the other.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from game.rules.model.mission_terms import WHOSE, Anchor, Distance, Edges, EdgeTest, RegionTerms, side_meant
from game.rules.model.scenario import Deploy, RollOff, Scenario
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.terms.groups import members
from game.table import regions as ground
from game.table.polygons import Point
from game.table.quarters import Quarter
from game.table.regions import TOLERANCE, Blob, Region, blob_of
from game.table.shapes import Footprint
from game.table.stretches import Stretch
from game.table.zones import Area, Edge

_RIM = 0.02
"""A region lies along an edge where it comes within so many inches of it."""


def region(view: View, terms: RegionTerms, side: Side) -> Region:
    """Returns a region as a side has it now."""
    key = terms, side
    if key not in view.memo:
        found = ground.region_of(view.table.area)
        if terms.any_of:
            found = ground.together(tuple(region(view, each, side) for each in terms.any_of))
        for test in terms.tests:
            near = _within(view, test.anchor, test.distance, side)
            found = ground.without(found, near) if test.beyond else ground.shared_by(found, near)
        view.memo[key] = found
    known: Region = view.memo[key]
    return known


def _within(view: View, anchor: Anchor, distance: Distance, side: Side) -> Region:
    area = view.table.area

    def inches(across: float) -> float:
        return distance.inches + distance.share * across + view.mission.number(distance.rolled, side)

    if anchor.kind == "edges":
        strips = (area.strip(edge, inches(area.across(edge))) for edge in edges(view, anchor.edges, side))
        return ground.together(tuple(map(ground.region_of, strips)))
    if anchor.kind in ("region", "zone"):
        whole = (
            region(view, anchor.region, side) if anchor.region else zone(view, side_meant(anchor.name, side))
        )
        return ground.grown(whole, inches(min(area.width, area.depth)))
    return ground.around(_blobs(view, anchor, side), inches(min(area.width, area.depth)))


def _blobs(view: View, anchor: Anchor, side: Side) -> tuple[Blob, ...]:
    area = view.table.area
    match anchor.kind:
        case "centre" | "point":
            return (((anchor.point or area.centre,), 0.0),)
        case "centre line":
            edge = view.home_edge(side)
            return ((line_of(area.strip(edge, area.across(edge) / 2), edge.opposite), 0.0),)
        case "corners":
            return tuple(((corner,), 0.0) for corner in area.outline)
        case "quarter":
            own = (
                view.mission.quarters.get(side_meant(anchor.name, side))
                if anchor.name in WHOSE
                else Quarter(anchor.name)
            )
            return ((own.area(area).outline, 0.0),) if own else ()
        case "marker":
            return tuple((((m.x, m.y),), m.size / 2) for m in view.mission.markers if m.name == anchor.name)
    return tuple(blob_of(base) for unit in members(view, anchor.name, side) for base in unit.footprints)


def line_of(area: Area, edge: Edge) -> tuple[Point, Point]:
    """Returns the two ends of one edge of an Area."""
    strip = area.strip(edge, 0.0)
    return (strip.west, strip.south), (strip.east, strip.north)


def anchor_point(view: View, anchor: Anchor, side: Side) -> Point | None:
    """Returns the middle of an anchor, or None if it is not on the table."""
    if anchor.kind in ("centre", "point"):
        return anchor.point or view.table.area.centre
    whole = _within(view, anchor, Distance(0.1), side)
    return None if whole.is_empty else whole.bounds.centre


def deployments(scenario: Scenario, winners: Mapping[int, Side]) -> Iterator[tuple[Deploy, Side]]:
    """Yields each `deploy` step with the side that it falls to.

    `winners` has the winner of each roll-off by its step's place. The attacker stands in until it is rolled.
    """
    winner = Side.ATTACKER
    for place, step in enumerate(scenario.steps):
        if isinstance(step, RollOff):
            winner = winners.get(place, Side.ATTACKER)
        elif isinstance(step, Deploy):
            yield step, {"winner": winner, "loser": winner.other}.get(step.side) or Side(step.side)


def first_deployment(scenario: Scenario, side: Side, winners: Mapping[int, Side]) -> Deploy | None:
    """Returns the first step in which a side deploys."""
    return next((step for step, who in deployments(scenario, winners) if step.alternate or who is side), None)


def zone_terms(scenario: Scenario, side: Side, winners: Mapping[int, Side]) -> RegionTerms | None:
    """Returns the region of the first step in which a side deploys, without its distances from models."""
    step = first_deployment(scenario, side, winners)
    if step is None or step.region is None:
        return None
    return replace(step.region, tests=tuple(t for t in step.region.tests if t.anchor.kind != "models"))


def zone(view: View, side: Side) -> Region:
    """Returns a side's deployment zone: its strip if the scenario gives it one, or else its first region."""
    if strip := view.scenario.zone_of(side, view.table.area, view.home_edge(side)):
        return ground.region_of(strip)
    terms = zone_terms(view.scenario, side, view.mission.roll_off_winners)
    return region(view, terms, side) if terms else ground.together(())


def edges(view: View, tests: Edges, side: Side) -> list[Edge]:
    """Lists the table edges that pass some tests, as a side has them now."""
    found = list(Edge)
    for test in tests:
        passing = _passing(view, test, side, found)
        found = [edge for edge in found if (edge in passing) != test.negated]
    return found


def stretches(view: View, tests: Edges, within: RegionTerms | None, side: Side) -> list[Stretch]:
    """Lists the parts of some edges that lie in a region, or the whole edges if there is none."""
    area, found = view.table.area, []
    for edge in edges(view, tests, side):
        if within is None:
            found.append(Stretch.beside(area, edge, area))
            continue
        rim = ground.shared_by(region(view, within, side), ground.region_of(area.strip(edge, _RIM)))
        found += [Stretch.beside(area, edge, part) for part in rim.parts]
    return found


def _passing(view: View, test: EdgeTest, side: Side, among: Sequence[Edge]) -> Sequence[Edge]:
    area = view.table.area
    if test.kind in ("long", "short"):
        return (
            view.table.long_edges
            if test.kind == "long"
            else [e for e in Edge if area.length(e) <= area.across(e)]
        )
    if test.anchor is None:
        named = _edge_named(view, test.name, side)
        related = (
            {"is": [named], "opposite": [named.opposite], "beside": set(Edge) - {named, named.opposite}}
            if named
            else {}
        )
        return list(related.get(test.kind, ()))
    whole = _within(view, test.anchor, Distance(0.0 if test.kind == "touching" else 0.5), side)
    if test.kind == "touching":
        # A zone that meets an edge only at a corner does not lie along it.
        return [e for e in Edge if ground.shared_by(whole, ground.region_of(area.strip(e, 0.1))).size > 0.05]
    if whole.is_empty:
        return among

    def gap(edge: Edge) -> float:
        return area.inches_from(edge, whole.bounds.centre)

    if test.kind == "nearest":
        return sorted(among, key=gap)[:1]
    return [max(pair, key=gap) for pair in ((Edge.SOUTH, Edge.NORTH), (Edge.WEST, Edge.EAST))]


def _edge_named(view: View, name: str, side: Side) -> Edge | None:
    if name in WHOSE:
        return view.home_edge(side_meant(name, side))
    return view.mission.edges.get(name) or (Edge(name) if name in list(Edge) else None)


def is_mostly_in(where: Region, footprints: Sequence[Footprint]) -> bool:
    """Tells whether the centres of at least half of some bases are in a region."""
    return bool(footprints) and 2 * sum(where.covers(base.point) for base in footprints) >= len(footprints)


def touches(view: View, where: Region, footprints: Iterable[Footprint]) -> bool:
    """Tells whether any of some bases is in a region or in contact with it."""
    return any(
        where.gap_to(blob_of(base)) <= view.rules.movement.contact_slack + TOLERANCE for base in footprints
    )
