"""How the mission has a unit come on, if it starts off the table."""

from game.rules.model.mission_terms import ArrivalTerms
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.terms.groups import belongs, way_to_arrive


def arrival_terms(view: View, unit: Unit) -> ArrivalTerms | None:
    """Returns the terms of the first arriving group that a unit is in, or None if it is in none."""
    battle = view.scenario.battle
    every = (*battle.arrivals, *map(ArrivalTerms, battle.reserves))
    squad = view.with_transport(unit)[0]
    return next((terms for terms in every if belongs(view, squad, terms.group)), None)


def may_deep_strike(view: View, unit: Unit) -> bool:
    """Tells whether a unit has a rule to deep strike by, which this mission lets it use."""
    way = way_to_arrive(unit, "deep strike")
    return way is not None and (
        way.always or any(belongs(view, unit, g) for g in view.scenario.battle.deep_strike)
    )
