"""Which edge a unit falls back to."""

from game.rules.effects.reach import bases_of
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.terms.groups import belongs
from game.rules.terms.regions import edges
from game.table.zones import Edge


def retreat_edge(view: View, unit: Unit) -> Edge:
    """Returns the nearest of the edges that the mission gives a unit, or else its side's line of retreat."""
    terms = next((each for each in view.scenario.battle.retreats if belongs(view, unit, each.group)), None)
    allowed, bases = edges(view, terms.edges, unit.side) if terms else [], bases_of(view, unit)
    if not (allowed and bases):
        return view.line_of_retreat(unit)
    return min(allowed, key=lambda edge: min(view.table.area.gap_to(edge, base) for base in bases))
