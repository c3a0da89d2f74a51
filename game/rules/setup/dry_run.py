"""The ways in which a set-up can go on an empty table, for checking a scenario and for drawing its map."""

from msgspec.structs import replace

from game.armies.army import Army
from game.rules.model import scenario as steps
from game.rules.model.events import EdgeChosen, EdgeSet, Event, MarkerPlaced, NumberRolled
from game.rules.model.matchup import Matchup
from game.rules.model.mission_terms import Anchor, Edges, EdgeTest, MissionMarker, RegionTerms
from game.rules.model.rulebook import Rulebook
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.view import View
from game.rules.setup.quarters_and_numbers import quarter_events
from game.rules.terms.regions import anchor_point, edges, region
from game.table.quarters import Quarter
from game.table.terrain import Table
from game.table.zones import Edge

_NEAR = (Edge.SOUTH, Edge.WEST)


def blank_state(scenario: Scenario, table: Table, rules: Rulebook) -> State:
    """Returns the start of a game that has no units."""
    return State.blank(Matchup(scenario, {side: Army("", ()) for side in Side}, 0, table, rules))


def example_set_up(game: Matchup | View) -> View:
    """Returns an empty table with what a game has settled, and an example of whatever it has not."""
    state, begun = blank_state(game.scenario, game.table, game.rules), 0
    if isinstance(game, View):
        state, begun = replace(state, edges=game.edges, mission=game.mission), game.step
    for step in game.scenario.steps[begun:]:
        state = with_fixed_markers(state)
        state = state.after(outcomes(step, state.view())[0])
    return with_fixed_markers(state).view()


def without_models(terms: RegionTerms) -> RegionTerms:
    """Drops a region's distances from models. Where they will stand is not known, so any could hold."""
    kept = (test for test in terms.tests if test.anchor.kind != "models")
    tests = (
        replace(test, anchor=replace(test.anchor, region=without_models(test.anchor.region)))
        if test.anchor.region and not test.beyond
        else test
        for test in kept
    )
    return replace(terms, tests=tuple(tests), any_of=tuple(map(without_models, terms.any_of)))


def with_fixed_markers(state: State) -> State:
    """Adds each marker whose fixed place is known by now."""
    for terms in state.matchup.scenario.markers:
        is_placed = any(marker.name == terms.name for marker in state.mission.markers)
        if terms.at and not is_placed and (point := anchor_point(state.view(), terms.at, Side.ATTACKER)):
            state = state.after_one(MarkerPlaced(MissionMarker(terms.name, *point, terms.size)))
    return state


def outcomes(step: steps.Step, view: View) -> list[list[Event]]:
    """Lists a few of the ways in which a step can go, with a typical one first.

    The attacker stands for a roll-off's winner, and the defender for its loser.
    """
    side = Side.DEFENDER if getattr(step, "side", None) in ("defender", "loser") else Side.ATTACKER
    match step:
        case steps.ChooseEdge():
            length: Edges = () if step.edges == "any" else (EdgeTest(step.edges),)
            among = tuple(_with_stand_in(view, test, side) for test in step.among)
            offered = edges(view, length + among, side) or edges(view, length, side)
            # Long edges come first, and the defender's is at the top of the map.
            offered.sort(key=lambda e: (-view.table.area.length(e), (e in _NEAR) == (side is Side.DEFENDER)))
            if step.named:
                return [[EdgeSet(edge, name=step.named)] for edge in offered]
            return [
                [EdgeChosen(side, edge) if step.other == "opposite" else EdgeSet(edge, side)]
                for edge in offered
            ]
        case steps.ChooseQuarter():
            return [quarter_events(view, step, side, quarter) for quarter in reversed(Quarter)]
        case steps.RollNumber():
            totals = (step.dice * (1 + step.sides) // 2, step.dice, step.dice * step.sides)
            return [[NumberRolled(step.named, total + step.plus)] for total in dict.fromkeys(totals)]
        case steps.PlaceMarker():
            size = next(marker.size for marker in view.scenario.markers if marker.name == step.marker)
            where = region(view, without_models(step.region), side)
            return [
                [MarkerPlaced(MissionMarker(step.marker, *point, size))]
                for point in (where.middle, where.nearest((0, 0)))
            ]
    return [[]]


def _with_stand_in(view: View, test: EdgeTest, side: Side) -> EdgeTest:
    """Measures from a point of a group's deployment region, in place of the group's models."""
    group = test.anchor.name if test.anchor and test.anchor.kind == "models" else ""
    for step in view.scenario.steps:
        if isinstance(step, steps.Deploy) and step.group == group and step.region:
            owner = Side(step.side) if step.side in list(Side) else side
            point = region(view, without_models(step.region), owner).nearest((0, view.table.depth))
            return replace(test, anchor=Anchor("point", point=point))
    return test
