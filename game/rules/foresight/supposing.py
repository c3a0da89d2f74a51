"""Views of moments that have not come, made by the referee's own steps on a scratch game."""

from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import put_down
from game.rules.model.actions import Disembark, Move, Place
from game.rules.model.events import PhaseBegan, SpeedSet
from game.rules.model.matchup import Matchup
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import movers
from game.rules.movement.apply import counted_speed, make_move
from game.rules.movement.paths import paths_of
from game.rules.movement.transports import disembark
from game.rules.phases.turn_sequence import EndTurn, ShootingPhase

Drop = Move | Disembark | Place
"""These are the actions that end with a unit standing where a player has put it."""
_PUBLIC_FIELDS = set(State.__struct_fields__) & set(View.__struct_fields__) - {"log"}


def _scratch_game(view: View) -> Transaction:
    """It is built from the View alone, so it holds no secret."""
    matchup = Matchup(view.scenario, dict(view.armies), view.points, view.table, view.rules)
    return Transaction(State(matchup, **{name: getattr(view, name) for name in _PUBLIC_FIELDS}))


def after_drop(view: View, drop: Drop) -> View:
    """Returns the View after a legal drop, if no dice cut it short.

    A Movement phase is then closed, so that characters have joined their squads and passengers have moved.
    """
    game, unit = _scratch_game(view), view.units[drop.unit]
    if isinstance(drop, Move):
        make_move(game, unit, paths_of(view, drop))
    elif isinstance(drop, Disembark):
        disembark(game, drop)
    else:
        put_down(game, [unit], drop.poses)
    if view.phase is Phase.MOVEMENT:
        ShootingPhase().begin(game)
    return game.view


def after_going(view: View, unit: Unit, distance: float) -> View:
    """Returns the View in which a unit counts as having moved so far, but stands where it is."""
    game = _scratch_game(view)
    for member in movers(view, unit) if distance else ():
        game.mark(member.id, Mark.MOVED)
        game.emit(SpeedSet(member.id, counted_speed(view, member, distance)))
    return game.view


def next_turn_of(view: View, side: Side) -> View:
    """Returns the View as a side's next turn begins, if nothing moves or falls before then."""
    game = _scratch_game(view)
    for next_side in (side.other, side) if view.active is side else (side,):
        if game.view.active:
            EndTurn().begin(game)
        is_new_turn = next_side is view.first or not game.view.turn
        game.emit(PhaseBegan(game.view.turn + is_new_turn, next_side, Phase.MOVEMENT))
    return game.view
