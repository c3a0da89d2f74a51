"""Leaving the table on purpose, by an edge that the mission allows."""

from collections.abc import Sequence

from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Move
from game.rules.model.questions import Question
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.movement.allowance import is_all_mobile, is_arriving, movers
from game.rules.movement.paths import standing_at
from game.rules.terms.groups import belongs
from game.rules.terms.regions import stretches
from game.rules.terms.wording import stretch_words
from game.table.shapes import Footprint
from game.table.stretches import Stretch


def exit_stretches(view: View, unit: Unit) -> list[Stretch]:
    """Lists the parts of the table's edges by which a unit may leave, for its own sake or its passengers'."""
    if not view.scenario.battle.exits or not unit.on_table or is_arriving(unit):
        return []
    return ways_out(view, unit)


def ways_out(view: View, unit: Unit) -> list[Stretch]:
    """Lists the parts of the edges by which the mission lets a unit leave, once it is on the table."""
    everyone = [*movers(view, unit), *view.passengers(unit)]
    allowed = (t for t in view.scenario.battle.exits if any(belongs(view, u, t.group) for u in everyone))
    return list(dict.fromkeys(s for t in allowed for s in stretches(view, t.edges, t.region, unit.side)))


def exit_reached(view: View, unit: Unit, bases: Sequence[Footprint]) -> Stretch | None:
    """Returns the way out for a unit that one of these bases touches, if there is one."""
    slack = view.rules.movement.contact_slack
    return next(
        (s for s in exit_stretches(view, unit) if any(s.is_touched_by(b, slack) for b in bases)), None
    )


def leaving_faults(view: View, move: Move) -> list[str]:
    """Lists the reasons why a move that is otherwise legal cannot take its unit off the table."""
    unit = view.units[move.unit]
    if is_arriving(unit):
        return [f"{unit.name} cannot leave in the turn that it comes on"]
    if not (ways := exit_stretches(view, unit)):
        return [f"This mission does not let {unit.name} leave the table"]
    if move.tank_shock:
        return ["A tank shock cannot leave the table"]
    if len(move.paths) < sum(len(member.living) for member in movers(view, unit)):
        return [f"All of {unit.name} must leave together"]
    ends = [standing_at(view, (path.unit, path.model), path.poses[-1]) for path in move.paths]
    return [] if exit_reached(view, unit, ends) else [f"To leave, a model must reach {stretch_words(ways)}"]


class LeaveTable(Task, frozen=True, tag="LeaveTable"):
    """Takes a unit off the table after its move, unless terrain has stopped it short."""

    unit: str

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        members = movers(view, unit)
        way = exit_reached(view, unit, [base for member in members for base in member.footprints])
        if way and is_all_mobile(unit):
            for each in (*members, *view.passengers(unit)):
                unit_operations.lose_unit(game, each.id, Whereabouts.LEFT)
                game.log("left", f"{does(each, 'leave')} the table by the {way.edge} edge", each.id)
        return None
