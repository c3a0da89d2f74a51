"""The one way in: an action is checked, and becomes events or a refusal."""

from msgspec import Struct

from game.rules.engine.roll_again import take_roll
from game.rules.engine.tasks import Transaction
from game.rules.legality import faults
from game.rules.model.actions import Action, Override, RemoveCasualties, Roll, Shoot
from game.rules.model.events import Event, RemindersSet
from game.rules.model.matchup import Matchup
from game.rules.model.state import State
from game.rules.phases.declare_attack import declare_overruled_shot
from game.rules.phases.overrides import override
from game.rules.setup.run_steps import OpenGame
from game.rules.special_rules.happening import reactions


class Accepted(Struct, frozen=True):
    """The events that a legal action led to, and the state after them."""

    events: tuple[Event, ...]
    state: State
    """The old state after those events."""


class Refusal(Struct, frozen=True):
    """The reasons why an action was refused, in the players' words."""

    reasons: tuple[str, ...]


def begin(matchup: Matchup) -> Accepted:
    """Returns the opening events, which lead from `State.blank(matchup)` to the first question."""
    game = Transaction(State.blank(matchup), reactions)
    game.then(OpenGame())
    return _finished(game)


def act(state: State, action: Action) -> Accepted | Refusal:
    """Checks an action and plays it through to the next question. The given state is never changed."""
    game = Transaction(state, reactions)
    if reasons := faults(game.view, action):
        return Refusal(tuple(reasons))
    if state.reminders and not isinstance(action, Override | Roll | RemoveCasualties):
        game.emit(RemindersSet())
    if isinstance(action, Override):
        game.overridden = True
        override(game, action)
    elif isinstance(action, Shoot) and action.overrule:
        declare_overruled_shot(game, action)
    elif isinstance(action, Roll):
        take_roll(game, action)
    else:
        game.answer(action)
    return _finished(game)


def _finished(game: Transaction) -> Accepted:
    game.run_to_next_question()
    return Accepted(tuple(game.events), game.state)
