"""Making a move that the player has laid out, and taking it back."""

from game.rules import changes
from game.rules.battle.joining import part_if_apart
from game.rules.battle.movement import is_arriving, longest, movers, paths_so_far, return_paths
from game.rules.battle.transports import room_faults
from game.rules.changes import Paths
from game.rules.events import Sent, Sped
from game.rules.questions import Phase
from game.rules.tasks import Draft
from game.rules.units import LastMove, Mark, Unit, Whereabouts
from game.rules.words import does, inches


def make_move(game: Draft, unit: Unit, paths: Paths, kind: str = "move") -> None:
    """Puts the models at the ends of their paths."""
    if not paths:
        return
    arriving = not unit.on_table
    squad = game.view.with_transport(unit)[0]
    if arriving and squad.place is Whereabouts.RESERVE and not room_faults(game.view, squad, unit):
        game.emit(Sent(squad.id, Whereabouts.ABOARD, unit.id))
    distance = longest({**paths_so_far(game.view, unit), **paths})
    changes.move(game, paths, LastMove(kind, distance))
    if game.view.phase is Phase.MOVEMENT:
        for id in dict.fromkeys(id for id, _ in paths):
            game.mark(id, Mark.MOVED)
            game.emit(Sped(id, distance))
    part_if_apart(game, unit)
    verb = "come on" if arriving else kind
    game.log(kind, f"{does(unit, verb)} {inches(distance)}", unit.id, moved=distance)


def take_back(game: Draft, unit: Unit) -> None:
    members = movers(game.view, unit)
    if is_arriving(unit):
        for waiting in (unit, *game.view.passengers(unit)):
            game.emit(Sent(waiting.id, Whereabouts.RESERVE))
    else:
        changes.move(game, return_paths(members))
    if game.view.phase is Phase.MOVEMENT:
        for member in members:
            game.emit(Sped(member.id, 0.0))
            if not member.marks & {Mark.REGROUPED, Mark.DISEMBARKED, Mark.TESTED_TERRAIN}:
                game.unmark(member.id, Mark.MOVED)
    part_if_apart(game, unit)
    game.log("withdraw", does(unit, "go back"), unit.id)
