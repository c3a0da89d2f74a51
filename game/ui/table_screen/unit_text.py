"""What the lists say about a unit."""

from game.render.overlays import format_percent
from game.rules.missions.returning import will_return
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted
from game.rules.odds.movement_odds import reserve_odds
from game.rules.terms.arrivals import walks_on_in


def strength_text(unit: Unit) -> str:
    """Return how many models a unit has left, such as `7 of 10 models`."""
    left = len(unit.living)
    return counted(left, "model") if left == unit.size else f"{left} of {unit.size} models"


def wounds_text(unit: Unit) -> str:
    """Return how many Wounds a unit has left, or an empty string if its models have one each."""
    full = sum(model.profile.wounds for model in unit.models)
    left = sum(model.wounds for model in unit.living)
    return f"{left} of {full} Wounds left" if full > unit.size else ""


def summary_text(view: View, unit: Unit) -> str:
    """Return a unit's condition, type and cost, for the head of its card."""
    return f"{condition_text(view, unit, in_full=True)} · {unit.entry.type} · {unit.entry.points:,g} points"


def squad_summary(view: View, unit: Unit) -> str:
    """Return a squad's slot, strength and transport, for choosing among squads."""
    transport = view.transport_of(unit)
    return " · ".join([unit.entry.slot.label, strength_text(unit), *([transport.name] if transport else [])])


def condition_text(view: View, unit: Unit, odds: bool = False, in_full: bool = False) -> str:
    """Return a unit's strength, where it is if not on the table, and what ails it.

    A row of the list is short, so the Wounds of an unhurt unit are given only `in_full`.
    """
    if unit.is_lost:
        if will_return(view, unit) and not view.over:
            return f"{unit.place} · comes back next turn"
        return "left the table" if unit.place is Whereabouts.LEFT else unit.place.value
    parts = [strength_text(unit)]
    if in_full or any(model.wounds < model.profile.wounds for model in unit.living):
        parts += filter(None, [wounds_text(unit)])
    if unit.aboard:
        parts.append(f"aboard {view.units[unit.aboard].name}")
    elif unit.place is Whereabouts.RESERVE and Mark.DUE in unit.marks:
        parts.append("arriving")
    elif unit.place is Whereabouts.RESERVE and (turn := walks_on_in(view, unit)):
        parts.append(f"comes on in turn {turn}")
    elif unit.place is Whereabouts.RESERVE:
        chance = reserve_odds(view, unit) if odds else 0
        parts.append(f"in reserve · {format_percent(float(chance))} to arrive" if chance else "in reserve")
    elif unit.joined:
        parts.append(f"with {view.units[unit.joined].name}")
    if unit.id in view.traitors:
        parts.append(view.scenario.traitors_called())
    elif view.secret_keeper and Mark.LOYAL in unit.marks:
        parts.append("loyal")
    return " · ".join([*parts, *(status.label for status in unit.status)])
