"""Where things go on the deployment map.

A step that places or moves units needs one function here, registered with `_mark`.
"""

from collections.abc import Mapping
from functools import singledispatch

from game.briefing.content import DeploymentMap, MapArrow, MapDistance, MapLabel, MapMark, MapUnit, MapZone
from game.briefing.set_up import numbered_steps
from game.briefing.special_rules import first_reserve_turn
from game.briefing.terms import Terms, rolled_inches, sentences
from game.rules.model.scenario import BaseStep, Deploy, LineUp, RolledMove
from game.rules.model.sides import Side
from game.rules.model.wording import capitalised, inches
from game.table.polygons import Point, along
from game.table.zones import Edge

# These are shares of the way along an edge. The middle is left free for labels.
_LANES = (0.06, 0.2, 0.76, 0.9)
_IN_ZONE = (0.2, 0.35, 0.5, 0.65, 0.8)
_TAPE = 0.06
_AVERAGE_D6 = 3.5


class _Sketch:
    """A _Sketch collects marks, and remembers where each group has got to."""

    def __init__(self, terms: Terms, edges: Mapping[Side, Edge]) -> None:
        self.terms, self.edges, self.area = terms, edges, terms.table.area
        self.across = self.area.across(edges[Side.ATTACKER])
        self.pitch = max(self.area.width, self.area.depth) / 48
        """Models stand this far apart, so that they look the same on any size of table."""
        self.marks: list[MapMark] = []
        self.zoned: set[Side] = set()
        self.places: dict[str, tuple[Side, float]] = {}
        """Each group that has lined up is so far from a side's edge."""
        self.quarry: dict[str, str] = {}

    def at(self, edge_of: Side, share: float, depth: float, aside: float = 0.0) -> Point:
        """Returns the point a `share` of the way along a side's edge, and `depth` in from it."""
        edge = self.edges[edge_of]
        middle = self.area.strip(edge, 0).centre
        foot = along(middle, edge.lengthwise, (share - 0.5) * self.area.length(edge) + aside * self.pitch)
        return along(foot, edge.inward, depth)

    def row(self, edge_of: Side, share: float, depth: float, aside: float = 0.0) -> tuple[Point, ...]:
        """Returns the places of a few models, side by side."""
        return tuple(self.at(edge_of, share, depth, aside + n - 1.5) for n in range(4))

    def zone_depth(self, side: Side) -> float:
        name = self.terms.scenario.zone_name(side)
        return 0.0 if name is None else self.terms.scenario.zone_depth(name, self.across)

    def front_line(self, side: Side) -> float:
        """Returns how far from its edge a side's deployed units are drawn."""
        return max(self.zone_depth(side) - 1.6 * self.pitch, self.zone_depth(side) / 2)

    def place_of(self, group: str) -> tuple[Side, float]:
        owner = self.terms.owner(group)
        return self.places.get(group, (owner, self.front_line(owner)))


def deployment_map(terms: Terms, chosen: Mapping[Side, Edge]) -> DeploymentMap:
    """Returns the map with the edges that were `chosen`, or with an example if there are none yet."""
    edges = chosen or _example_edges(terms)
    sketch, steps = _Sketch(terms, edges), numbered_steps(terms.scenario)
    for number, alike in steps:
        for step in alike:
            _mark(step, sketch, number)
    _mark_gap(sketch)
    _mark_reserves(sketch)
    _mark_turncoats(sketch, next((n for n, alike in steps if terms.scenario.secret_pick in alike), None))
    rolled = any(isinstance(step, RolledMove) for step in terms.scenario.steps)
    caption = sentences(
        f"The table is {inches(terms.table.width)} × {inches(terms.table.depth)}.",
        "The units shown are examples." if chosen else "The edges shown are an example.",
        "Arrows are average rolls." if rolled else "",
    )
    return DeploymentMap(terms.table, tuple(edges.items()), tuple(sketch.marks), caption)


def _example_edges(terms: Terms) -> dict[Side, Edge]:
    wide = terms.table.width >= terms.table.depth
    edge = Edge.SOUTH if wide != (terms.edges_allowed == "short") else Edge.WEST
    return {Side.ATTACKER: edge, Side.DEFENDER: edge.opposite}


@singledispatch
def _mark(step: BaseStep, sketch: _Sketch, number: int) -> None:
    """Adds a step's marks to the sketch. Most kinds of step have none."""


@_mark.register
def _deploy(step: Deploy, sketch: _Sketch, number: int) -> None:
    either = step.alternate or step.side in ("winner", "loser")
    for side in list(Side) if either else [Side(step.side)]:
        if either and side in sketch.zoned:
            continue
        depth = sketch.zone_depth(side)
        what = sketch.terms.group(step.group) if step.group else ""
        words = f"The {side} deploys {what or 'here'}"
        sketch.marks.append(MapLabel(side, sketch.at(side, 0.5, depth * 0.36), words, number))
        if side not in sketch.zoned:
            sketch.zoned.add(side)
            sketch.marks += [
                MapZone(side, sketch.area.strip(sketch.edges[side], depth).outline),
                MapDistance(sketch.at(side, _TAPE, 0), sketch.at(side, _TAPE, depth), inches(depth)),
                *(MapUnit(side, sketch.row(side, share, sketch.front_line(side))) for share in _IN_ZONE),
            ]


@_mark.register
def _line_up(step: LineUp, sketch: _Sketch, number: int) -> None:
    depth, group = 0.7 * sketch.pitch, sketch.terms.group(step.group)
    sketch.places[step.group] = step.edge, depth
    moves = any(isinstance(s, RolledMove) and s.group == step.group for s in sketch.terms.scenario.steps)
    if step.behind:
        sketch.quarry[step.group] = step.behind
    # A pursuer is drawn a little aside, so that the place which its quarry has left still shows.
    aside, ghost = (2, False) if step.behind else (0, moves)
    chased = any(isinstance(s, LineUp) and s.behind == step.group for s in sketch.terms.scenario.steps)
    for lane in _LANES:
        models = sketch.row(step.edge, lane, depth, aside)
        sketch.marks.append(MapUnit(step.side, models[:2] if ghost and chased else models, ghost))
    if not (step.behind and moves):
        at = sketch.at(step.edge, 0.5, 1.6 * sketch.pitch)
        sketch.marks.append(MapLabel(step.side, at, f"Line up {group}", number))


@_mark.register
def _rolled_move(step: RolledMove, sketch: _Sketch, number: int) -> None:
    edge, start = sketch.place_of(step.group)
    chasing = step.towards == "quarry"
    quarry_edge, goal = sketch.place_of(sketch.quarry[step.group]) if chasing else (step.side, 0.0)
    goal = goal if quarry_edge is edge else sketch.across - goal
    way = 1 if goal > start else -1
    end = start + way * min(step.dice * _AVERAGE_D6, max(0.0, abs(goal - start) - sketch.pitch))
    sketch.places[step.group] = edge, end
    aside, clear = 1.5 if chasing else -1.0, way * 0.7 * sketch.pitch
    for lane in _LANES if abs(end - start) > 2 * sketch.pitch else ():
        tail, tip = start + clear, end if chasing else end - clear
        sketch.marks.append(
            MapArrow(step.side, sketch.at(edge, lane, tail, aside), sketch.at(edge, lane, tip, aside))
        )
    if not chasing:
        sketch.marks += [MapUnit(step.side, sketch.row(edge, lane, end)) for lane in _LANES]
    group, verb = capitalised(sketch.terms.group(step.group)), "chase" if chasing else "run"
    words = f"{group}: {verb} {rolled_inches(step.dice)}"
    sketch.marks.append(MapLabel(step.side, sketch.at(edge, 0.5, end), words, number))


def _mark_gap(sketch: _Sketch) -> None:
    near, far = sketch.zone_depth(Side.ATTACKER), sketch.across - sketch.zone_depth(Side.DEFENDER)
    if len(sketch.zoned) == len(Side) and far > near:
        start, end = (sketch.at(Side.ATTACKER, _TAPE, depth) for depth in (near, far))
        sketch.marks.append(MapDistance(start, end, inches(far - near)))


def _mark_reserves(sketch: _Sketch) -> None:
    turn, outside = first_reserve_turn(sketch.terms), -3 * sketch.pitch
    for group in sketch.terms.scenario.battle.reserves if turn else ():
        side, name = sketch.terms.owner(group), capitalised(sketch.terms.group(group))
        sketch.marks += [
            *(MapArrow(side, sketch.at(side, s, outside), sketch.at(side, s, 0)) for s in (0.44, 0.97)),
            MapLabel(side, sketch.at(side, 0.705, outside * 0.6), f"{name}: reserves, from turn {turn}"),
        ]


def _mark_turncoats(sketch: _Sketch, number: int | None) -> None:
    pick = sketch.terms.scenario.secret_pick
    if pick and (host := pick.side.other) in sketch.zoned:
        share, depth = _IN_ZONE[-2], sketch.zone_depth(host) + 1.8 * sketch.pitch
        sketch.marks += [
            MapUnit(host, sketch.row(host, share, sketch.front_line(host)), ringed_by=pick.side),
            MapLabel(pick.side, sketch.at(host, share, depth), f"Some are secret {pick.called}", number),
        ]
