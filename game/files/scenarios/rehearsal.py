"""Tries a scenario on an empty table, to find regions with no ground and units that never come on."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from game.armies.army import Slot, UnitType
from game.files.rulebook import read_rulebook
from game.files.scenarios.terms import TermReader
from game.files.yaml.parse_values import quoted
from game.files.yaml.reader import Reader
from game.files.yaml.tree import Node
from game.rules.model import scenario as steps
from game.rules.model.mission_terms import WHOSE, Anchor, RegionTerms, parts_of, side_meant
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.wording import inches
from game.rules.setup.dry_run import blank_state, outcomes, with_fixed_markers, without_models
from game.rules.terms.regions import edges, first_deployment, region, zone_terms
from game.table.terrain import Table

_MOST_WAYS = 32
_MOST_ROLL_OFF_RESULTS = 256
_MOST_KINDS = 20_000


def check_regions(terms: TermReader, scenario: Scenario, size: tuple[float, float]) -> None:
    """Records a fault for each region or set of edges that is empty, however the set-up goes."""
    if not (terms.used or terms.regions or terms.used_edges):
        return
    if any(_refuse_zone_loop(terms, scenario, winners) for winners in _ways_to_roll_off(scenario)):
        return
    ways = [blank_state(scenario, Table("", *size), read_rulebook())]
    at_step: dict[int, list[State]] = {}
    seen: list[State] = []
    for step in scenario.steps:
        ways = [with_fixed_markers(state) for state in ways]
        seen += ways
        if isinstance(step, steps.Deploy | steps.PlaceMarker | steps.PlaceObstacles):
            at_step[id(step.region)] = ways
        ways = list(
            islice(
                (state.after(events) for state in ways for events in outcomes(step, state.view())),
                _MOST_WAYS,
            )
        )
    ways = [with_fixed_markers(state) for state in ways]
    for node, tests in terms.used_edges:
        fixed = tuple(test for test in tests if not (test.anchor and test.anchor.kind == "models"))
        if not any(edges(state.view(), fixed, side) for state in (*ways, *seen) for side in Side):
            terms.reader.fault(node, "there is no edge that passes all of these tests")
    table = f"on a table of {inches(size[0])} × {inches(size[1])}"
    empty = {name for name, each in terms.regions.items() if _is_empty(each, ways)}
    for name in empty:
        terms.reader.fault(
            terms.region_nodes[name],
            f"the region {quoted(name)} is empty: no ground passes all its tests {table}",
        )
    for node, each in terms.used:
        if each.name not in empty and _is_empty(each, at_step.get(id(each), ways)):
            soon = (
                "" if _is_empty(each, ways) else ", until a later step has settled what it is measured from"
            )
            terms.reader.fault(node, f"this region is empty: no ground passes all its tests {table}{soon}")


def _ways_to_roll_off(scenario: Scenario) -> Iterator[dict[int, Side]]:
    """Yields who could win each roll-off, with the earliest changing fastest."""
    places = [place for place, step in enumerate(scenario.steps) if isinstance(step, steps.RollOff)]
    for winners in islice(product(Side, repeat=len(places)), _MOST_ROLL_OFF_RESULTS):
        yield dict(zip(reversed(places), winners, strict=True))


def _refuse_zone_loop(terms: TermReader, scenario: Scenario, winners: dict[int, Side]) -> bool:
    """A side's zone is the region in which it first deploys, so that cannot be measured from the zone."""
    zones = {side: None if scenario.zone_name(side) else zone_terms(scenario, side, winners) for side in Side}
    needs = {side: {side_meant(whose, side) for whose in _zones_in(zones[side])} for side in Side}
    is_mutual = all(side.other in needs[side] for side in Side)
    for side in (side for side in Side if is_mutual or side in needs[side]):
        first = first_deployment(scenario, side, winners)
        assert first
        node = next(node for node, each in terms.used if each is first.region)
        how = "itself" if side in needs[side] else f"the {side.other}'s zone, which is measured from it"
        terms.reader.fault(node, f"this region is the {side}'s zone, so it cannot be measured from {how}")
        return True
    return False


def _zones_in(terms: RegionTerms | None) -> list[str]:
    """Lists whose each zone is that a region is measured from."""
    return [part.name for part in parts_of(terms) if isinstance(part, Anchor) and part.kind == "zone"]


def _is_empty(terms: RegionTerms, ways: Sequence[State]) -> bool:
    fixed = without_models(terms)
    return all(region(state.view(), fixed, side).is_empty for state in ways for side in Side)


class _Kind(NamedTuple):
    """One kind of unit that an army could hold, as far as the scenario's groups can tell units apart."""

    side: Side
    slot: Slot
    type: UnitType | None
    traits: frozenset[str]
    """These are the rules that it has, the groups that it is picked for, and `dearest`."""


def check_all_arrive(reader: Reader, where: Node, scenario: Scenario) -> None:
    """Records a fault for each side that could have a unit which no step places and no arrival brings on."""
    battle = scenario.battle
    arriving = [*battle.reserves, *(terms.group for terms in battle.arrivals)]
    placing = [step for step in scenario.steps if isinstance(step, steps.Deploy | steps.LineUp)]
    by_roll = {step.side for step in placing} >= {"winner", "loser"}
    for side in Side:
        own = [
            s
            for s in placing
            if s.side == side or getattr(s, "alternate", False) or (by_roll and s.side not in list(Side))
        ]
        groups = [*arriving, *(step.group or "own" for step in own)]
        missed = [
            kind
            for kind in islice(_kinds(scenario, side), _MOST_KINDS)
            if not any(_is_in(scenario, kind, g) for g in groups)
        ]
        if missed:
            shared = frozenset.intersection(*(kind.traits for kind in missed)) - {"dearest"}
            slots = {kind.slot for kind in missed}
            hints = [
                *sorted(map(quoted, shared)),
                *([slot.label for slot in Slot if slot in slots] if len(slots) < 3 else []),
            ]
            which = f" ({', '.join(hints)})" if hints else ""
            reader.fault(
                where,
                f"some of the {side}'s units{which} are never deployed, and are in no group under “arrivals”",
            )


def _kinds(scenario: Scenario, side: Side) -> Iterator[_Kind]:
    filters = scenario.filters.values()
    types = [None, *{type for kind in filters for type in kind.types}]
    words = sorted(
        {word for kind in filters for word in (*kind.rules, *kind.lacks, *["dearest"] * kind.dearest)}
    )
    force = scenario.forces[side]
    slots = [slot for slot, (_, most) in force.chart.items() if most] + [Slot.NONE]
    for slot, type, has in product(slots, types, product((False, True), repeat=min(len(words), 8))):
        traits = frozenset(word for word, is_had in zip(words, has, strict=False) if is_had)
        kinds = [_Kind(side, slot, type, traits | {lot}) for lot in force.lots] or [
            _Kind(side, slot, type, traits)
        ]
        for step in scenario.steps:
            kinds = [after for kind in kinds for after in _divided(scenario, kind, step)][:_MOST_WAYS]
        yield from kinds


def _divided(scenario: Scenario, kind: _Kind, step: steps.Step) -> list[_Kind]:
    if isinstance(step, steps.Split):
        is_divided = step.side is kind.side
    elif isinstance(step, steps.PickGroup):
        pickers = [Side(step.side)] if step.side in list(Side) else list(Side)
        is_divided = any(_is_in(scenario, kind, step.among, picker) for picker in pickers)
    else:
        return [kind]
    return (
        [kind._replace(traits=kind.traits | {g} - {""}) for g in (step.chosen, step.rest)]
        if is_divided
        else [kind]
    )


def _is_in(scenario: Scenario, kind: _Kind, group: str, side: Side | None = None) -> bool:
    own = scenario.filters.get(group)
    if own is None:
        return group in kind.traits or (group in WHOSE and kind.side is side_meant(group, side or kind.side))
    return (
        own.side in (None, kind.side)
        and (not own.slots or kind.slot in own.slots)
        and (not own.types or kind.type in own.types)
        and (not own.rules or not kind.traits.isdisjoint(own.rules))
        and kind.traits.isdisjoint(own.lacks)
        and (not own.dearest or "dearest" in kind.traits)
        and (not own.inside or any(_is_in(scenario, kind, each) for each in own.inside))
        and not any(_is_in(scenario, kind, each) for each in own.outside)
    )
