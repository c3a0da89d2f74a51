"""Victory Points, running and final."""

import math
from typing import Literal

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


class Outcome(Struct, frozen=True):
    """The result of a finished game, with a sentence that explains it."""

    winner: Side | Literal["draw"]
    why: str


def unit_scores(view: View) -> list[UnitScore]:
    """Lists what every unit is worth to its enemy, including those that are worth nothing."""
    return [UnitScore(unit.id, unit.side.other, *_worth(view, unit)) for unit in view.units.values()]


def score(view: View) -> dict[Side, int]:
    """Totals each side's Victory Points, with the players' adjustments."""
    totals = {side: view.adjustments.get(side, 0) for side in Side}
    for share in unit_scores(view):
        totals[share.side] += share.points
    return totals


def outcome(view: View) -> Outcome | None:
    """Returns the game's result, or None until the game is over."""
    if not view.over:
        return None
    totals = score(view)
    leader = max(Side, key=totals.__getitem__)
    lead = totals[leader] - totals[leader.other]
    margin = view.points * view.scenario.battle.draw_margin // 100
    if lead > margin:
        return Outcome(leader, f"The {leader} wins by {lead:,} Victory Points")
    return Outcome(
        "draw", f"A draw: a lead of {lead:,} is within {margin:,}" if lead else "A draw: the scores are level"
    )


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
    return math.floor(unit.entry.points * share + 1e-9), why


def _why_lost(view: View, unit: Unit) -> str:
    if unit.is_lost:
        return "destroyed" if unit.place is Whereabouts.DESTROYED else "fled the table"
    if unit.falling_back and view.turn:
        return "still falling back"
    place = _whereabouts(view, unit)
    # A unit in reserve might yet have come on, unless the game reached its last player turn.
    in_last_turn = view.turn >= view.scenario.battle.turns and view.active is not view.first
    if not view.over or place is Whereabouts.TABLE or (place is Whereabouts.RESERVE and not in_last_turn):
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
