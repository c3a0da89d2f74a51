"""What may be ordered in each phase, and who has yet to act."""

from game.armies.profiles import Rule
from game.rules.assault.charge import assault_faults, assault_targets
from game.rules.effects.situation import Situation
from game.rules.missions.deep_strike import deep_strike_faults
from game.rules.missions.exits import leaving_faults
from game.rules.missions.reserves import must_come_on
from game.rules.model.actions import (
    Action,
    Assault,
    Board,
    DeepStrike,
    Disembark,
    Done,
    Move,
    PopSmoke,
    Run,
    Shoot,
    TakeBack,
    UseRule,
)
from game.rules.model.questions import AskMove, AskPhase, Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import barred_by_rule, cannot_move, just_landed, reasons_held_still
from game.rules.movement.legality import move_faults, stragglers, take_back_faults
from game.rules.movement.transports import board_faults, cannot_disembark, disembark_faults
from game.rules.phases.duties import duties
from game.rules.phases.move_order import move_order_faults
from game.rules.positions.coherency import coherency_fault
from game.rules.positions.recall import recalled
from game.rules.shooting.legality import can_shoot, shoot_faults
from game.rules.special_rules.ordered_rules import use_rule_faults

_Order = Move | DeepStrike | TakeBack | Board | Disembark | Shoot | Run | PopSmoke | Assault
_ORDERS = {
    Phase.MOVEMENT: (Move, DeepStrike, TakeBack, Board, Disembark),
    Phase.SHOOTING: (Shoot, Run, PopSmoke),
    Phase.ASSAULT: (Assault,),
}


def yet_to_act(view: View, side: Side, phase: Phase) -> tuple[str, ...]:
    """Returns the ids of a side's units that can act in this phase and have not."""
    return tuple([unit.id for unit in view.units_of(side) if _is_yet_to_act(view, unit, phase)])


@recalled
def _is_yet_to_act(view: View, unit: Unit, phase: Phase) -> bool:
    if phase is Phase.MOVEMENT:
        return not unit.joined and unit.last_move is None and not cannot_move(unit, view)
    if phase is Phase.SHOOTING:
        return not run_faults(view, unit) or not smoke_faults(unit, view) or can_shoot(view, unit)
    return not unit.joined and bool(assault_targets(view, unit))


def may_still_move(view: View, side: Side) -> bool:
    """Tells whether a side's Movement phase has anything left in it, a move to redo included."""
    return any(
        not cannot_move(unit, view) or not cannot_disembark(view, unit) for unit in view.units_of(side)
    )


def order_faults(view: View, question: AskPhase, action: Action) -> list[str] | None:
    """Lists the reasons why an order is illegal in this phase. Returns None if the action is no order."""
    if isinstance(action, Done):
        unfinished = _unfinished(view, question.side) if question.phase is Phase.MOVEMENT else []
        return unfinished + [duty.reason for duty in duties(view, question.side, question.phase)]
    if not isinstance(action, _Order | UseRule):
        return None
    unit = view.units[action.unit]
    if unit.side is not question.side:
        return [f"It is the {question.side}'s turn, and {unit.name} is the {unit.side}'s"]
    if isinstance(action, UseRule):
        return use_rule_faults(view, action)
    if not isinstance(action, _ORDERS[question.phase]):
        return [f"That cannot be done in the {question.phase.title()} phase"]
    return _faults_of(view, unit, action)


def _faults_of(view: View, unit: Unit, action: _Order) -> list[str]:
    match action:
        case Move():
            return move_order_faults(view, action) or (leaving_faults(view, action) if action.leaves else [])
        case DeepStrike():
            return deep_strike_faults(view, action)
        case TakeBack():
            return cannot_move(unit, view) or take_back_faults(view, unit)
        case Board():
            return board_faults(view, unit, view.units[action.transport])
        case Disembark():
            return disembark_faults(view, action)
        case Shoot():
            return shoot_faults(view, action)
        case Run():
            return run_faults(view, unit)
        case PopSmoke():
            return smoke_faults(unit, view)
        case Assault():
            return assault_faults(view, unit, view.units[action.target])


def free_move_faults(view: View, question: AskMove, action: Action) -> list[str] | None:
    """Lists the reasons why an answer to a free move is illegal. Returns None if the action is no answer."""
    assert question.unit
    unit = view.units[question.unit]
    if isinstance(action, Done):
        return [coherency_fault(view, straggler) for straggler in stragglers(view, [unit])]
    if not isinstance(action, Move | TakeBack):
        return None
    if action.unit != unit.id:
        return [f"Only {unit.name} may move now"]
    if isinstance(action, TakeBack):
        return take_back_faults(view, unit)
    if action.leaves:
        return ["A unit leaves the table in the Movement phase"]
    return ["A tank shock is made in the Movement phase"] if action.tank_shock else move_faults(view, action)


def _unfinished(view: View, side: Side) -> list[str]:
    movers = (unit for unit in view.on_table(side) if not cannot_move(unit, view))
    return [
        *(f"{unit.name} must come on from reserve" for unit in must_come_on(view, side)),
        *(coherency_fault(view, unit) for unit in stragglers(view, movers)),
    ]


def _instead_of_shooting(unit: Unit) -> list[str]:
    if not unit.on_table:
        return [f"{unit.name} is not on the table"]
    return [f"{unit.name} has already acted in this phase"] if Mark.SHOT in unit.marks else []


def run_faults(view: View, unit: Unit) -> list[str]:
    """Lists the reasons why a unit may not make a fleet run."""
    if not Situation(view, unit).has(Rule.FLEET):
        return [f"{unit.name} is not fleet"]
    if unit.joined:
        return [f"{unit.name} runs only with its squad"]
    slow = [
        f"{member.name} is not fleet"
        for member in view.party(unit)
        if not Situation(view, member).has(Rule.FLEET)
    ]
    return _instead_of_shooting(unit) or slow + reasons_held_still(unit, view) + just_landed(view, unit)


def smoke_faults(unit: Unit, view: View | None = None) -> list[str]:
    """Lists the reasons why a unit may not use smoke. Special rules count if a view is given."""
    if not unit.is_vehicle or not (Situation(view, unit) if view else unit).has(Rule.SMOKE):
        return [f"{unit.name} has no smoke"]
    if view and (barred := barred_by_rule(view, unit, "cannot act")):
        return barred
    if Mark.SMOKE_SPENT in unit.marks:
        return [f"{unit.name} has used its smoke"]
    return _instead_of_shooting(unit) or ([f"{unit.name} is engaged in close combat"] if unit.engaged else [])
