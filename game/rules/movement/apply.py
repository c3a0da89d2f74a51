"""Making a move that the player has laid out, and taking it back."""

from game.rules.effects.situation import Situation
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.events import SentOffTable, SpeedSet
from game.rules.model.questions import Phase
from game.rules.model.units import LastMove, Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does, inches
from game.rules.movement.allowance import is_arriving, movers
from game.rules.movement.joining_characters import part_if_apart
from game.rules.movement.paths import longest_path, paths_so_far, return_paths
from game.rules.movement.transports import room_faults


def make_move(game: Transaction, unit: Unit, paths: Paths, kind: str = "move") -> None:
    """Puts the models at the ends of their paths."""
    if not paths:
        return
    arriving = not unit.on_table
    if arriving:
        take_squad_aboard(game, unit)
    earlier = paths_so_far(game.view, unit)
    distance = longest_path({**earlier, **paths})
    unit_operations.move_models(game, paths, LastMove(kind, distance))
    if game.view.phase is Phase.MOVEMENT:
        for id in dict.fromkeys(id for id, _ in paths):
            game.mark(id, Mark.MOVED)
            game.emit(SpeedSet(id, counted_speed(game.view, game.unit(id), distance)))
    part_if_apart(game, unit)
    verb = "come on" if arriving else kind
    # Two lines for one move would read as two moves, and so as too far.
    detail = "in all, measured from where it began" if earlier else ""
    game.log(kind, f"{does(unit, verb)} {inches(distance)}", unit.id, detail=detail, moved=distance)


def take_squad_aboard(game: Transaction, unit: Unit) -> None:
    """Puts a transport's squad aboard as it arrives, if the squad is still in reserve."""
    squad = game.view.with_transport(unit)[0]
    if squad.place is Whereabouts.RESERVE and not room_faults(game.view, squad, unit):
        game.emit(SentOffTable(squad.id, Whereabouts.ABOARD, unit.id))


def counted_speed(view: View, unit: Unit, distance: float) -> float:
    """Gives how far a unit counts as having moved. No rule for `speed` makes a move count as none."""
    return max(Situation(view, unit).inches("speed", distance), min(distance, 1.0))


def take_back(game: Transaction, unit: Unit) -> None:
    """Returns a unit to where it began its move, or to reserve if it was coming on."""
    members = movers(game.view, unit)
    if is_arriving(unit):
        for waiting in (unit, *game.view.passengers(unit)):
            game.emit(SentOffTable(waiting.id, Whereabouts.RESERVE))
    else:
        unit_operations.move_models(game, return_paths(members))
    if game.view.phase is Phase.MOVEMENT:
        for member in members:
            game.emit(SpeedSet(member.id, 0.0))
            if not member.marks & {Mark.REGROUPED, Mark.DISEMBARKED, Mark.TESTED_TERRAIN}:
                game.unmark(member.id, Mark.MOVED)
    part_if_apart(game, unit)
    game.log("withdraw", does(unit, "go back"), unit.id)
