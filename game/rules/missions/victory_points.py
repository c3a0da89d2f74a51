"""What a unit is worth: to its enemy for its losses, and to its own side as a survivor."""

import math

from msgspec import Struct

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.model.sides import Side
from game.rules.model.units import Status, Unit, Whereabouts
from game.rules.model.view import View


class UnitScore(Struct, frozen=True):
    """What one unit's state is worth to its enemy, `side`."""

    unit: str
    side: Side
    points: int
    why: str


def unit_scores(view: View) -> list[UnitScore]:
    """Lists what every unit is worth to its enemy, including those that are worth nothing."""
    return [UnitScore(unit.id, unit.side.other, *_worth(view, unit)) for unit in view.units.values()]


def _worth(view: View, unit: Unit) -> tuple[int, str]:
    victory = view.rules.victory
    if why := _why_lost(view, unit):
        share = victory.lost
    elif view.over and _whereabouts(view, unit) is Whereabouts.RESERVE:
        share, why = 0.0, "in reserve when the game ended early"
    elif unit.is_vehicle:
        lost = unit.size - len(unit.living)
        crippled = sum(Status.IMMOBILISED in m.damage or Status.WEAPON_LOST in m.damage for m in unit.living)
        share = (lost * victory.lost + crippled * victory.crippled) / unit.size
        why = _vehicle_state(unit, lost, crippled)
    elif why := _why_crippled(unit):
        share = victory.crippled
    else:
        share, why = 0.0, "still fighting"
    if unit.deaths:
        before = f"wiped out {'once' if unit.deaths == 1 else f'{unit.deaths} times'}"
        why = f"{before} before, and now {why}" if share else f"{before}, and came back"
    return math.floor(unit.entry.points * (share + unit.deaths * victory.lost) + 1e-9), why


def survivor_value(view: View, unit: Unit) -> tuple[int, str]:
    """Gives what is left of a unit's cost to its own side, and why."""
    rules, place = view.rules.victory, _whereabouts(view, unit)
    if place not in (Whereabouts.TABLE, Whereabouts.LEFT) or unit.falling_back:
        return 0, "not fighting"
    if unit.is_vehicle:
        mobile = [model for model in unit.living if Status.IMMOBILISED not in model.damage]
        damaged = sum(Status.WEAPON_LOST in model.damage for model in mobile)
        share, why = (
            (len(mobile) - damaged * (1 - rules.crippled)) / unit.size,
            "damaged" if damaged else "undamaged",
        )
    else:
        # A lone model's strength is its Wounds.
        left, full = (
            (unit.models[0].wounds, unit.models[0].profile.wounds)
            if unit.size == 1
            else (len(unit.living), unit.size)
        )
        share = (
            1.0
            if left >= rules.survivor_whole * full
            else rules.crippled
            if left >= rules.survivor_half * full
            else 0.0
        )
        why = "at full strength" if left == full else f"at {left} of {full}"
    return math.floor(unit.entry.points * share + 1e-9), why


def _why_lost(view: View, unit: Unit) -> str:
    if unit.is_lost and unit.place is not Whereabouts.LEFT:
        return "destroyed" if unit.place is Whereabouts.DESTROYED else "fled the table"
    if unit.falling_back and view.turn:
        return "still falling back"
    place = _whereabouts(view, unit)
    # A unit in reserve might yet have come on, unless the game reached its last player turn.
    in_last_turn = view.turn >= view.scenario.battle.turns and view.active is not view.first
    has_been_on = place in (Whereabouts.TABLE, Whereabouts.LEFT) or unit.deaths
    if not view.over or has_been_on or (place is Whereabouts.RESERVE and not in_last_turn):
        return ""
    return "never arrived"


def _whereabouts(view: View, unit: Unit) -> Whereabouts:
    return (view.units[unit.aboard] if unit.aboard else unit).place


def _why_crippled(unit: Unit) -> str:
    if unit.under_half:
        return f"under half strength: {len(unit.living)} of {unit.size}"
    if unit.size == 1 and (unit.type is UnitType.MONSTER or unit.has(Rule.CHARACTER)):
        left, wounds = unit.models[0].wounds, unit.models[0].profile.wounds
        if 2 * left <= wounds:
            return f"lost {wounds - left} of {wounds} Wounds"
    return ""


def _vehicle_state(unit: Unit, lost: int, crippled: int) -> str:
    if not lost and not crippled:
        return "still fighting"
    if unit.size == 1:
        return "immobilised" if Status.IMMOBILISED in unit.status else "weapon lost"
    return f"{lost} destroyed and {crippled} damaged, of {unit.size}"
