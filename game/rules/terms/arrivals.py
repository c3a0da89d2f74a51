"""How the mission has a unit come on, if it starts off the table."""

from game.rules.model.mission_terms import OWN_EDGE, ArrivalTerms, Edges, EdgeTest
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.terms.groups import belongs, way_to_arrive
from game.rules.terms.regions import stretches
from game.table.stretches import Stretch

_EDGES_BY_RULE: dict[str, Edges] = {
    "any edge": (),
    "side edge": (EdgeTest("beside", "own"),),
    "enemy edge": (EdgeTest("is", "enemy"),),
}


def arrival_terms(view: View, unit: Unit) -> ArrivalTerms | None:
    """Returns the terms of the first arriving group that a unit is in, or None if it is in none."""
    battle = view.scenario.battle
    every = (*battle.arrivals, *map(ArrivalTerms, battle.reserves))
    squad = view.with_transport(unit)[0]
    return next((terms for terms in every if belongs(view, squad, terms.group)), None)


def must_deep_strike(view: View, unit: Unit) -> bool:
    """Tells whether the mission has a unit arrive by deep strike, and by no edge."""
    terms = arrival_terms(view, unit)
    return terms is not None and terms.by_deep_strike


def may_deep_strike(view: View, unit: Unit) -> bool:
    """Tells whether the mission has a unit deep strike, or lets it use a rule of its own to do so."""
    if must_deep_strike(view, unit):
        # A squad lands aboard its transport.
        transport = view.transport_of(unit)
        return transport is None or transport.place is not Whereabouts.RESERVE
    way = way_to_arrive(unit, "deep strike")
    return way is not None and (
        way.always or any(belongs(view, unit, g) for g in view.scenario.battle.deep_strike)
    )


def walks_on_in(view: View, unit: Unit) -> int | None:
    """Returns the turn in which a unit comes on with no roll, or None if it must roll."""
    terms = arrival_terms(view, unit)
    return terms.turn if terms else None


def entry_stretches(view: View, unit: Unit) -> list[Stretch]:
    """Lists the parts of the table's edges by which a unit may come on. There is always one."""
    key = "entry", unit.id
    if key not in view.memo:
        terms = arrival_terms(view, unit) or ArrivalTerms("")
        # A region that is measured from models may have shrunk to nothing.
        found = (
            stretches(view, terms.edges, terms.region, unit.side)
            or stretches(view, terms.edges, None, unit.side)
            or stretches(view, OWN_EDGE, None, unit.side)
        )
        for how, tests in _EDGES_BY_RULE.items():
            if (way := way_to_arrive(unit, how)) and (way.always or terms.turn is None):
                found += stretches(view, tests, None, unit.side)
        view.memo[key] = list(dict.fromkeys(found))
    known: list[Stretch] = view.memo[key]
    return known


def open_stretches(view: View, unit: Unit) -> list[Stretch]:
    """Lists a unit's entry stretches, or none if it must deep strike."""
    return [] if must_deep_strike(view, unit) else entry_stretches(view, unit)
