"""Where things go on the deployment map.

A step that places or moves units needs one function here, registered with `_mark`.
"""

from functools import singledispatch

from game.briefing.content import DeploymentMap, MapArrow, MapDistance, MapLabel, MapUnit, MapZone
from game.briefing.map_regions import mark_battle, mark_region
from game.briefing.set_up import numbered_steps
from game.briefing.sketch import Sketch
from game.briefing.terms import Terms, rolled_inches, sentences
from game.rules.model.scenario import BaseStep, Deploy, LineUp, RolledMove
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised, inches

# These are shares of the way along an edge. The middle is left free for labels.
_LANES = (0.06, 0.2, 0.76, 0.9)
_IN_ZONE = (0.2, 0.35, 0.5, 0.65, 0.8)
_TAPE = 0.06
_AVERAGE_D6 = 3.5


def deployment_map(terms: Terms, view: View, is_settled: bool) -> DeploymentMap:
    """Returns the map of an empty table, whose edges and markers are an example unless it `is_settled`."""
    sketch, steps = Sketch(terms, view), numbered_steps(terms.scenario)
    for number, alike in steps:
        for step in alike:
            _mark(step, sketch, number)
    _mark_gap(sketch)
    mark_battle(sketch)
    _mark_turncoats(sketch, next((n for n, alike in steps if terms.scenario.secret_pick in alike), None))
    rolled = any(isinstance(step, RolledMove) for step in terms.scenario.steps)
    chosen = "quarters" if view.mission.quarters else "edges"
    caption = sentences(
        f"The table is {inches(terms.table.width)} × {inches(terms.table.depth)}.",
        "The units shown are examples."
        if is_settled or not view.edges
        else f"The {chosen} shown are an example.",
        "Arrows are average rolls." if rolled else "",
    )
    return DeploymentMap(terms.table, tuple(view.edges.items()), tuple(sketch.marks), caption)


@singledispatch
def _mark(step: BaseStep, sketch: Sketch, number: int) -> None:
    """Adds a step's marks to the sketch. Most kinds of step have none."""


@_mark.register
def _deploy(step: Deploy, sketch: Sketch, number: int) -> None:
    if step.region:
        mark_region(step, step.region, sketch, number)
        return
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
def _line_up(step: LineUp, sketch: Sketch, number: int) -> None:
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
def _rolled_move(step: RolledMove, sketch: Sketch, number: int) -> None:
    edge, start = sketch.place_of(step.group, step.side)
    chasing = step.towards == "quarry"
    quarry_edge, goal = (
        sketch.place_of(sketch.quarry[step.group], step.side.other) if chasing else (step.side, 0.0)
    )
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


def _mark_gap(sketch: Sketch) -> None:
    near, far = sketch.zone_depth(Side.ATTACKER), sketch.across - sketch.zone_depth(Side.DEFENDER)
    is_facing = sketch.edges[Side.ATTACKER] is sketch.edges[Side.DEFENDER].opposite
    if len(sketch.zoned) == len(Side) and is_facing and far > near:
        start, end = (sketch.at(Side.ATTACKER, _TAPE, depth) for depth in (near, far))
        sketch.marks.append(MapDistance(start, end, inches(far - near)))


def _mark_turncoats(sketch: Sketch, number: int | None) -> None:
    pick = sketch.terms.scenario.secret_pick
    if pick and (host := pick.side.other) in sketch.zoned:
        share, depth = _IN_ZONE[-2], sketch.zone_depth(host) + 1.8 * sketch.pitch
        sketch.marks += [
            MapUnit(host, sketch.row(host, share, sketch.front_line(host)), ringed_by=pick.side),
            MapLabel(pick.side, sketch.at(host, share, depth), f"Some are secret {pick.called}", number),
        ]
