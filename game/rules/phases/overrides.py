"""What the players may change by hand at any moment, for the rules that the referee does not know."""

from game.rules.assault.aim_blows import aim_blows, aim_faults
from game.rules.assault.rearrange import rearrange, rearrange_faults
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import stop_falling_back
from game.rules.missions.groups import arrange_lots, lots_faults
from game.rules.missions.traitors import give_standing_order, standing_order_faults
from game.rules.model.actions import (
    AdjustScore,
    AimBlows,
    ArrangeLots,
    GiveStandingOrder,
    Override,
    Rearrange,
    Remark,
    RollLoose,
    SetLeadership,
    SetStat,
    SetStatus,
    SetWounds,
    Shift,
    StandingOrder,
)
from game.rules.model.events import LeadershipSet, Moved, ScoreAdjusted, SentOffTable
from game.rules.model.questions import Phase
from game.rules.model.units import DAMAGE, FRESH_DAMAGE, Mark, Status, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches, listed
from game.rules.movement.joining_characters import part_if_apart
from game.rules.movement.transports import step_out
from game.rules.phases.set_stat import set_stat, set_stat_faults
from game.rules.positions.placement import own_clearance, standing_faults
from game.rules.special_rules.restore import places_to_return
from game.table.shapes import Footprint, Pose, gap_between

MOST_LOOSE_DICE = 200
MOST_POINTS = 1_000_000
_LASTING_MARKS = FRESH_DAMAGE | {Status.PINNED: Mark.JUST_PINNED}


def override_faults(view: View, action: Override) -> list[str]:
    """Lists the reasons why a change by hand cannot be made."""
    match action:
        case Shift():
            return _shift_faults(view, view.units[action.unit], action.poses)
        case SetWounds():
            return _wound_faults(view, view.units[action.unit], action.wounds)
        case SetStatus():
            return _status_faults(view, view.units[action.unit], action)
        case SetStat():
            return set_stat_faults(view.units[action.unit], action)
        case SetLeadership():
            return [] if 1 <= action.leadership <= 12 else ["Leadership is from 1 to 12"]
        case RollLoose():
            return [] if 1 <= len(action.faces) <= MOST_LOOSE_DICE else [f"Roll 1 to {MOST_LOOSE_DICE} dice"]
        case AdjustScore():
            return (
                [] if 0 < abs(action.points) <= MOST_POINTS else [f"Add or take 1 to {MOST_POINTS:,} points"]
            )
        case Remark():
            return [] if action.text.strip() else ["There is nothing to note"]
        case GiveStandingOrder(order):
            return (
                standing_order_faults(view)
                if order in tuple(StandingOrder)
                else [f"The standing orders are {listed(StandingOrder)}"]
            )
        case ArrangeLots():
            return lots_faults(view, action)
        case Rearrange():
            return rearrange_faults(view, action)
        case AimBlows():
            return aim_faults(view, action)


def override(game: Transaction, action: Override) -> None:
    """Makes and logs a legal change by hand."""
    match action:
        case Shift():
            _shift(game, game.unit(action.unit), action.poses)
        case SetWounds():
            _set_wounds(game, game.unit(action.unit), action.wounds)
        case SetStatus():
            _set_status(game, game.unit(action.unit), action)
        case SetStat():
            set_stat(game, action)
        case SetLeadership(id, leadership):
            game.emit(LeadershipSet(id, leadership))
            game.log("override", f"By hand: {game.unit(id).name} tests on Ld {leadership}", id)
        case RollLoose(faces):
            game.log("override", f"Loose dice total {sum(faces)}", dice=faces)
        case AdjustScore(side, points):
            game.emit(ScoreAdjusted(side, points))
            game.log("override", f"By hand: {points:+,} Victory Points to the {side}", side=side)
        case Remark(text):
            game.log("remark", text)
        case GiveStandingOrder(order):
            give_standing_order(game, StandingOrder(order))
        case ArrangeLots():
            arrange_lots(game, action)
        case Rearrange():
            rearrange(game, action)
        case AimBlows():
            aim_blows(game, action)


def _shift_faults(view: View, unit: Unit, poses: dict[int, Pose]) -> list[str]:
    living = {model.number: model for model in unit.living}
    if not poses or not living.keys() >= poses.keys():
        return [f"Only the models that {unit.name} has left can be moved"]
    if not unit.on_table and len(poses) < len(living):
        return [f"All of {unit.name} must be put on the table together"]
    if not view.edges and not view.set_up and not any(each.on_table for each in view.units.values()):
        return ["Nothing goes on the table until the edges are chosen"]
    places = [Footprint.of(living[number].profile.base, pose) for number, pose in poses.items()]
    stayers = [figure.footprint for figure in unit.figures if figure.number not in poses]
    return standing_faults(view, places, own_clearance(unit), stayers)


def _shift(game: Transaction, unit: Unit, poses: dict[int, Pose]) -> None:
    game.emit(Moved(unit.id, {number: (pose,) for number, pose in poses.items()}))
    game.unmark(unit.id, Mark.DUE)
    game.log("override", f"By hand: {counted(len(poses), 'model')} of {unit.name} moved", unit.id)
    part_if_apart(game, unit)
    if unit.engaged and not _enemies_at_hand(game.view, game.unit(unit.id)):
        unit_operations.disengage(game, unit.id)


def _enemies_at_hand(view: View, unit: Unit) -> list[Unit]:
    reach = view.rules.movement.coherency
    return [e for e in view.on_table(unit.side.other) if gap_between(unit.footprints, e.footprints) <= reach]


def _wound_faults(view: View, unit: Unit, wounds: dict[int, int]) -> list[str]:
    if not wounds or not all(0 <= number < unit.size for number in wounds):
        return [f"{unit.name} has no such model"]
    profiles = {number: unit.models[number].profile for number in wounds}
    faults = [
        f"{p.name} has 0 to {counted(p.wounds, 'Wound')}"
        for n, p in profiles.items()
        if not 0 <= wounds[n] <= p.wounds
    ]
    if places_to_return(view, unit, wounds) is None:
        faults.append(f"There is no room to put models of {unit.name} back")
    return faults


def _set_wounds(game: Transaction, unit: Unit, wounds: dict[int, int]) -> None:
    places = places_to_return(game.view, unit, wounds)
    change = sum(left - unit.models[number].wounds for number, left in wounds.items())
    text = f"By hand: {does(unit, 'regain' if change > 0 else 'lose')} {counted(abs(change), 'wound')}"
    game.log("override", text, unit.id)
    if not any(wounds.get(model.number, model.wounds) for model in unit.models):
        for rider in game.view.passengers(unit):
            if game.unit(rider.id).aboard:
                step_out(game, game.view.party(rider)[0])
    unit_operations.set_wounds(game, unit.id, wounds)
    if places:
        game.emit(Moved(unit.id, {number: (pose,) for number, pose in places.items()}))
    elif unit.place is Whereabouts.DESTROYED and game.unit(unit.id).living:
        game.emit(SentOffTable(unit.id, Whereabouts.UNDEPLOYED))


def _status_faults(view: View, unit: Unit, action: SetStatus) -> list[str]:
    if not unit.on_table:
        return [f"{unit.name} is not on the table"]
    if action.model is not None and not any(model.number == action.model for model in unit.living):
        return [f"{unit.name} has no such model"]
    if action.status is Status.ENGAGED:
        near = inches(view.rules.movement.coherency)
        return [f"No enemy is within {near}"] if action.on and not _enemies_at_hand(view, unit) else []
    if action.on and (action.status in DAMAGE) != unit.is_vehicle:
        who = "A vehicle cannot" if unit.is_vehicle else "Only a vehicle can"
        return [f"{who} be marked {action.status.label}"]
    return []


def _set_status(game: Transaction, unit: Unit, action: SetStatus) -> None:
    party = game.view.party(unit)
    match action.status, action.on:
        case Status.ENGAGED, True:
            for enemy in _enemies_at_hand(game.view, unit):
                unit_operations.engage(game, unit.id, enemy.id)
                stop_falling_back(game, enemy.id)
            stop_falling_back(game, unit.id)
        case (Status.ENGAGED, False) | (Status.FALLING_BACK, True):
            for member in party:
                unit_operations.disengage(game, member.id)
            if action.on:
                game.mark_party(unit.id, Mark.FALLING_BACK)
        case Status.FALLING_BACK, False:
            stop_falling_back(game, unit.id)
        case Status.PINNED, True:
            unit_operations.pin(game, unit.id)
        case Status.PINNED, False:
            game.unmark_party(unit.id, Mark.PINNED)
        case _:
            for model in unit.living:
                if action.model in (None, model.number):
                    unit_operations.set_damage(game, unit.id, model.number, action.status, action.on)
    if action.status in _LASTING_MARKS:
        _cost_one_turn(game, party, action)
    game.log(
        "override",
        f"By hand: {unit.name} {'now' if action.on else 'no longer'} {action.status.label}",
        unit.id,
    )


def _cost_one_turn(game: Transaction, party: list[Unit], action: SetStatus) -> None:
    """Ends a status with this turn if the unit has yet to shoot in it, so that it does not lose two.

    `party` is as it was before the override, and whatever the referee had already made to last still does.
    """
    lasting = _LASTING_MARKS[action.status]
    for unit in party:
        is_yet_to_shoot = game.view.phase in (Phase.MOVEMENT, Phase.SHOOTING) and Mark.SHOT not in unit.marks
        was_lasting = lasting in unit.marks and action.status in unit.status
        if unit.side is game.view.active and is_yet_to_shoot and not was_lasting:
            game.unmark(unit.id, lasting)
