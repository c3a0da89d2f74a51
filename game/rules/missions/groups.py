"""Putting units into a scenario's groups, and a player's own arrangement of an army's lots."""

from game.armies.force_charts import share_of
from game.rules.engine.tasks import Transaction
from game.rules.model.actions import ArrangeLots
from game.rules.model.events import Grouped, SentOffTable
from game.rules.model.scenario import Deploy, LineUp
from game.rules.model.sides import Side
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import listed


def join_group(game: Transaction, squad: Unit, group: str, also: bool = False) -> None:
    """Puts a squad and its transport into a group. They wait in reserve only if that group does.

    With `also` they stay in the groups that they were in, and in reserve if they were there.
    """
    place = Whereabouts.RESERVE if group in game.view.scenario.battle.reserves else Whereabouts.UNDEPLOYED
    for unit in game.view.with_transport(squad):
        game.emit(Grouped(unit.id, group, also and unit.group is not None))
        may_move = unit.place is Whereabouts.UNDEPLOYED or (unit.place is Whereabouts.RESERVE and not also)
        if unit.place is not place and may_move:
            game.emit(SentOffTable(unit.id, place))


def lot_limits(view: View, side: Side) -> dict[str, int]:
    """Returns the most that each of a side's lots may cost. It is empty for an army with no lots."""
    return {lot: share_of(view.points, share) for lot, share in view.scenario.forces[side].lots.items()}


def why_lots_are_fixed(view: View) -> list[str]:
    """Returns why lots can no longer be rearranged, if so: a step may deploy one lot by itself."""
    begun = any(isinstance(step, Deploy | LineUp) for step in view.scenario.steps[: view.step + 1])
    return ["The lots are fixed once deployment has begun"] if begun or view.set_up else []


def lots_faults(view: View, action: ArrangeLots) -> list[str]:
    """Returns every reason to refuse an arrangement of lots."""
    limits = lot_limits(view, action.side)
    if not limits:
        return [f"The {action.side}'s army has no lots"]
    if action.lot not in limits:
        return [f"The lots are {listed(limits)}"]
    ours = view.ids_by_side[action.side]
    faults = why_lots_are_fixed(view) or [
        f"The {action.side} has no unit {id}"
        if id not in ours
        else f"{view.units[id].name} ({id}) goes with its squad"
        for id in action.units
        if id not in ours or view.units[id].bought_with not in (None, *action.units)
    ]
    if faults:
        return faults
    costs = {lot: sum(view.cost_of(squad) for squad in squads) for lot, squads in _lots(view, action).items()}
    return [
        f"{view.scenario.group_name(lot)} costs {costs[lot]:,g} points; the limit is {most:,}"
        for lot, most in limits.items()
        if costs[lot] > most
    ]


def arrange_lots(game: Transaction, action: ArrangeLots) -> None:
    """Moves a side's units into the lots that its player chose."""
    lots, scenario = _lots(game.view, action), game.view.scenario
    for lot, squads in lots.items():
        for squad in squads:
            join_group(game, squad, lot)
    fewest = min(lots, key=lambda lot: len(lots[lot]))
    detail = f"{scenario.group_name(fewest)}: {listed(squad.name for squad in lots[fewest]) or 'nothing'}"
    game.log("lots", f"The {action.side} rearranges the lots", side=action.side, detail=detail)


def _lots(view: View, action: ArrangeLots) -> dict[str, list[Unit]]:
    squads = [unit for unit in view.units_of(action.side) if unit.bought_with is None]
    return {
        lot: [squad for squad in squads if (squad.id in action.units) == (lot == action.lot)]
        for lot in lot_limits(view, action.side)
    }
