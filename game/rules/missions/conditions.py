"""Which units a scenario means, and whether one of its conditions holds."""

from collections.abc import Callable, Mapping

from game.rules.effects.reach import bases_of
from game.rules.missions.holding import holdings, is_sound
from game.rules.model.mission_terms import Ground, MissionCondition, UnitChoice, UnitState, side_meant
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.terms.groups import belongs
from game.rules.terms.regions import is_mostly_in, region, touches

Scores = Callable[[], Mapping[Side, int]]
"""It gives the sides' scores, which are worked out only if a condition asks for them."""


def _is_halved(view: View, unit: Unit) -> bool:
    return (
        unit.deaths > 0
        or unit.place in (Whereabouts.DESTROYED, Whereabouts.FLED)
        or (unit.under_half and not unit.is_vehicle)
    )


_STATES: dict[UnitState, Callable[[View, Unit], bool]] = {
    "alive": lambda view, unit: unit.place not in (Whereabouts.DESTROYED, Whereabouts.FLED),
    "dead": lambda view, unit: unit.place in (Whereabouts.DESTROYED, Whereabouts.FLED),
    "destroyed": lambda view, unit: unit.place is Whereabouts.DESTROYED,
    "fled": lambda view, unit: unit.place is Whereabouts.FLED,
    "left": lambda view, unit: unit.place is Whereabouts.LEFT,
    "on the table": lambda view, unit: bool(bases_of(view, unit)),
    "sound": is_sound,
    "falling back": lambda view, unit: unit.falling_back,
    "halved": _is_halved,
    # A move in the Movement phase can be taken back until the phase ends.
    "moved": lambda view, unit: Mark.MOVED in unit.marks and view.phase is not Phase.MOVEMENT,
    "fired": lambda view, unit: Mark.SHOT in unit.marks,
}


def in_groups(view: View, choice: UnitChoice, side: Side) -> list[Unit]:
    """Lists the units that are in all of a choice's groups, whatever their state."""
    return [
        unit
        for unit in view.units.values()
        if all(belongs(view, unit, group, side) for group in choice.groups)
    ]


def units_chosen(view: View, choice: UnitChoice, side: Side) -> list[Unit]:
    """Lists the units that a choice means now, as a side sees it."""
    units = in_groups(view, choice, side)
    if choice.states:
        units = [unit for unit in units if any(_STATES[state](view, unit) for state in choice.states)]
    if choice.inside:
        units = [
            unit for unit in units if is_mostly_in(region(view, choice.inside, side), bases_of(view, unit))
        ]
    if choice.reaches:
        units = [unit for unit in units if touches(view, region(view, choice.reaches, side), unit.footprints)]
    return units


def is_met(view: View, condition: MissionCondition, side: Side, scores: Scores) -> bool:
    """Tells whether a condition holds now, as a side sees it."""
    return _is_true(view, condition, side, scores) != condition.negated


def _is_true(view: View, condition: MissionCondition, side: Side, scores: Scores) -> bool:
    whose, least = side_meant(condition.whose, side), condition.number
    match condition.kind:
        case "all" | "any":
            parts = (is_met(view, part, side, scores) for part in condition.parts)
            return all(parts) if condition.kind == "all" else any(parts)
        case "units":
            choice = condition.units or UnitChoice()
            least = max(1, len(in_groups(view, choice, side))) if least is None else least
            return len(units_chosen(view, choice, side)) >= least
        case "holds":
            pieces = holdings(view, condition.ground or Ground(), whose)
            if condition.most:
                least = 1 + sum(piece.holder is whose.other for piece in pieces)
            return sum(piece.holder is whose for piece in pieces) >= (
                max(1, len(pieces)) if least is None else least
            )
        case "score":
            return scores()[whose] >= (view.armies[whose].points if least is None else least)
        case "leads":
            return scores()[whose] > scores()[whose.other]
        case "turn":
            return view.turn >= (least or 0)
