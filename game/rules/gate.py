"""The one way in: an action is checked, and becomes events or a refusal."""

from msgspec import Struct

from game.rules.engine.tasks import Transaction
from game.rules.legality import faults
from game.rules.model.actions import Action, Override
from game.rules.model.events import Event
from game.rules.model.matchup import Matchup
from game.rules.model.state import State
from game.rules.phases.overrides import override
from game.rules.setup.run_steps import OpenGame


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
    game = Transaction(State.blank(matchup))
    game.then(OpenGame())
    return _finished(game)


def act(state: State, action: Action) -> Accepted | Refusal:
    """Checks an action and plays it through to the next question. The given state is never changed."""
    game = Transaction(state)
    if reasons := faults(game.view, action):
        return Refusal(tuple(reasons))
    if isinstance(action, Override):
        game.overridden = True
        override(game, action)
    else:
        game.answer(action)
    return _finished(game)


def _finished(game: Transaction) -> Accepted:
    game.run_to_next_question()
    return Accepted(tuple(game.events), game.state)
