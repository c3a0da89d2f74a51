"""What a save holds: the match-up, and each action with its events."""

from typing import Literal

from msgspec import Struct

from game.rules.model.actions import Action
from game.rules.model.events import Event
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side
from game.rules.model.state import State
from game.rules.model.view import View

SkillName = Literal["easy", "normal", "hard"]


class RecordedAction(Struct, frozen=True, omit_defaults=True):
    """An action that was taken, and the events that came of it."""

    action: Action
    events: tuple[Event, ...]
    joins: bool = False
    """It belongs to the same gesture as the action before, and is undone with it."""
    lasting: bool = False
    """It is the remark that an undo left, which no undo removes."""


class GameRecord(Struct, frozen=True, omit_defaults=True):
    """A whole game: its match-up, its opening events, and each action with its events."""

    matchup: Matchup
    opening: tuple[Event, ...]
    deeds: tuple[RecordedAction, ...]
    seats: dict[Side, SkillName] = {}
    """The computer plays these sides, at these skills."""

    def states(self) -> list[State]:
        """Returns the state at each moment: before the first action, and after each."""
        states = [State.blank(self.matchup).after(self.opening)]
        for deed in self.deeds:
            states.append(states[-1].after(deed.events))
        return states


class GameSummary(Struct, frozen=True):
    """What a list of games says about one. All of it is public."""

    mission: str
    attacker: str
    defender: str
    points: int
    at: int
    progress: str
    """This reads like `Set-up: Line up`, `Turn 3 of 6` or `Finished`."""
    over: bool

    @classmethod
    def of(cls, view: View) -> "GameSummary":
        """Returns the summary of a game as it stands in a view."""
        attacker, defender = (view.armies[side].name for side in Side)
        return cls(view.scenario.name, attacker, defender, view.points, view.at, _progress(view), view.over)


def _progress(view: View) -> str:
    if view.over:
        return "Finished"
    if view.turn:
        return view.scenario.battle.turn_text(view.turn)
    if view.set_up or view.step >= len(view.scenario.steps):
        return "Set-up complete"
    return f"Set-up: {view.scenario.steps[view.step].title}"
