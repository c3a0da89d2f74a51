"""Whom an effect reaches, and how many of its uses are left."""

from collections.abc import Container, Sequence

from game.rules.model.rules_in_play import Applied, Source
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH, Footprint, gap_between
from game.table.zones import gap_lower_bound


def bases_of(view: View, unit: Unit, models: Container[int] | None = None) -> Sequence[Footprint]:
    """Gives the bases that some of a unit's models are measured from.

    Passengers use their transport's hull.
    """
    if unit.aboard:
        return view.units[unit.aboard].footprints
    return unit.footprints if models is None else [f.footprint for f in unit.figures if f.number in models]


def any_within(ours: Sequence[Footprint], theirs: Sequence[Footprint], inches: float, view: View) -> bool:
    """Tells whether any two of these bases are within so many inches. A reach of nothing is base contact."""
    most = (inches or view.rules.movement.contact_slack) + TOUCH
    return (
        bool(ours and theirs)
        and gap_lower_bound(tuple(ours), tuple(theirs)) <= most
        and gap_between(ours, theirs) <= most
    )


def reaches(view: View, source: Source, unit: Unit) -> bool:
    """Tells whether an effect for a unit, an army, or the friends or enemies near its bearer takes in this
    unit.
    """
    bearer, who = view.units[source.unit], source.effect.who
    if (bearer.side is unit.side) == (who in ("enemies", "an enemy")):
        return False
    if (bearer.joined or bearer.id) == (unit.joined or unit.id):
        return True
    if who in ("unit", "army"):
        return who == "army" and (bearer.on_table or bearer.aboard is not None)
    key = "reaches", source.unit, source.models, source.effect.reach, unit.joined or unit.id
    if key not in view.memo:
        theirs = [base for member in view.party(unit) for base in bases_of(view, member)]
        view.memo[key] = any_within(bases_of(view, bearer, source.models), theirs, source.effect.reach, view)
    return bool(view.memo[key])


def uses_left(view: View, applied: Applied) -> int | None:
    """Counts the uses that an effect has left, or returns None if it has no limit."""
    if not (applied.use and applied.effect.uses):
        return None
    return max(0, applied.effect.uses - view.units[applied.use.unit].spent.count(applied.use))
