"""What each event does to a unit."""

from msgspec.structs import replace

from game.rules.model import events as happened
from game.rules.model.events import UnitEvent
from game.rules.model.questions import Phase
from game.rules.model.rules_in_play import Lasting
from game.rules.model.sides import Side
from game.rules.model.units import FOR_A_PHASE, FOR_A_TURN, Mark, Model, Unit, Whereabouts


def apply_event(unit: Unit, event: UnitEvent) -> Unit:
    """Returns a unit as it is after an event."""
    return unit.changed(**_changes(unit, event))


def as_phase_begins(unit: Unit, side: Side, phase: Phase) -> Unit:
    """Returns a unit without the marks, trails and allowance that end as a side begins this phase."""
    if unit.spent or unit.lasting:
        unit = _after_expiry(unit, side, phase)
    if unit.spotting is not None:
        unit = replace(unit, spotting=None)
    own_turn_begins = phase is Phase.MOVEMENT and unit.side is side
    marks = unit.marks - FOR_A_PHASE - (FOR_A_TURN if own_turn_begins else frozenset())
    speed = 0.0 if own_turn_begins else unit.speed
    if (marks, speed, None, None) == (unit.marks, unit.speed, unit.allowance, unit.last_move):
        return unit
    return replace(unit, marks=marks, speed=speed, allowance=None, last_move=None, models=_at_rest(unit))


def _after_expiry(unit: Unit, side: Side, phase: Phase) -> Unit:
    new_turn = phase is Phase.MOVEMENT

    def has_ended(lasting: Lasting) -> bool:
        ends = {"phase": True, "turn": new_turn, "until next turn": new_turn and lasting.side is side}
        return ends.get(lasting.effect.lasts, False)

    spent = tuple(use for use in unit.spent if not (new_turn and use.per == "turn"))
    return replace(unit, spent=spent, lasting=tuple(each for each in unit.lasting if not has_ended(each)))


def _at_rest(unit: Unit) -> tuple[Model, ...]:
    return tuple(replace(model, trail=()) if model.trail else model for model in unit.models)


def _models(unit: Unit, changes: dict[int, dict[str, object]]) -> tuple[Model, ...]:
    models = list(unit.models)
    for number, fields in changes.items():
        models[number] = replace(models[number], **fields)
    return tuple(models)


def _changes(unit: Unit, event: UnitEvent) -> dict[str, object]:  # noqa: C901 - it has one case for each event
    match event:
        case happened.Marked(_, gained, lost):
            return {"marks": unit.marks.difference(lost).union(gained)}
        case happened.Moved(_, paths, move):
            models = _models(unit, {n: {"pose": path[-1], "trail": path[:-1]} for n, path in paths.items()})
            last_move = (move or unit.last_move) if any(model.trail for model in models) else None
            on_table = {"place": Whereabouts.TABLE, "aboard": None}
            return {"models": models, **on_table, "last_move": last_move, "closing_move": None}
        case happened.SentOffTable(_, place, aboard):
            return {"models": _at_rest(unit), "place": place, "aboard": aboard, "last_move": None}
        case happened.Returned():
            models = tuple(Model(model.number, model.profile, model.profile.wounds) for model in unit.models)
            clean = {"marks": frozenset[Mark](), "spent": (), "lasting": (), "quarry": None}
            return {"models": models, "place": Whereabouts.RESERVE, "deaths": unit.deaths + 1, **clean}
        case happened.Wounded(_, wounds):
            return {"models": _models(unit, {n: {"wounds": left} for n, left in wounds.items()})}
        case happened.Damaged(_, number, damage, lost_weapons):
            return {"models": _models(unit, {number: {"damage": damage, "lost_weapons": lost_weapons}})}
        case happened.AllowanceSet(_, allowance, afresh):
            rest = {"models": _at_rest(unit), "last_move": None} if afresh else {}
            return {"allowance": allowance, **rest}
        case happened.SpeedSet(_, speed):
            return {"speed": speed}
        case happened.SpottingRolled(_, inches):
            return {"spotting": inches}
        case happened.RulesGiven(_, rules):
            return {"given_rules": rules}
        case happened.Joined(_, host):
            return {"joined": host}
        case happened.Paired(_, quarry):
            return {"quarry": quarry}
        case happened.Engaged(_, foes):
            # A newcomer to the combat has made its own move against the models as they stand.
            is_still_open = foes and set(foes) <= set(unit.foes)
            return {"foes": foes, "closing_move": unit.closing_move if is_still_open else None}
        case happened.ClosingMoveSet(_, closing_move):
            return {"closing_move": closing_move}
        case happened.BlowsAimed(_, numbers, target, weapon):
            aim: dict[str, object] = {"strikes_at": target, "strikes_with": weapon}
            return {"models": _models(unit, dict.fromkeys(numbers, aim))}
        case happened.Grouped(_, group, also):
            return {"more_groups": (*unit.more_groups, group)} if also else {"group": group}
        case happened.LeadershipSet(_, leadership):
            return {"leadership": leadership}
        case happened.ChangedSides(_, side):
            return {"side": side}
        case happened.RuleUsed(_, use, times):
            return {"spent": unit.spent + (use,) * times}
        case happened.EffectGained(_, lasting):
            return {"lasting": (*unit.lasting, lasting)}
        case happened.MayRiseSet(_, numbers, may_rise):
            return {"models": _models(unit, {number: {"may_rise": may_rise} for number in numbers})}
        case happened.ProfileChanged(_, numbers, profile):
            return {"models": _models(unit, {number: {"profile": profile} for number in numbers})}
