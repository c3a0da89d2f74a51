"""The places on a game's timeline where a step, a turn or a phase begins."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.state import State


class TimelineMark(Struct, frozen=True):
    """A moment at which a step, a turn or a phase begins, or the game ends."""

    at: int
    kind: Literal["step", "turn", "phase", "end"]
    label: str
    """This is a step's title, or reads like `Turn 2`, `Attacker: shooting` or `End`."""
    side: Side | None = None
    """This is the side whose phase it is."""


def timeline_marks(states: Iterable[State]) -> list[TimelineMark]:
    """Returns a game's marks in order. A turn comes before its first phase, at the same moment."""
    found: list[TimelineMark] = []
    before = None
    for state in states:
        found += _begun(before, state)
        before = state
    return found


def _begun(before: State | None, now: State) -> Iterator[TimelineMark]:
    if (title := _step_title(now)) and (before is None or title != _step_title(before)):
        yield TimelineMark(now.at, "step", title)
    if before is None:
        return
    if now.turn != before.turn:
        yield TimelineMark(now.at, "turn", f"Turn {now.turn}")
    if now.over:
        if not before.over:
            yield TimelineMark(now.at, "end", "End")
    elif now.active and (now.turn, now.active, now.phase) != (before.turn, before.active, before.phase):
        if now.phase is Phase.OPENING:
            yield TimelineMark(now.at, "phase", "Opening")
        else:
            yield TimelineMark(now.at, "phase", f"{now.active.label}: {now.phase}", now.active)


def _step_title(state: State) -> str:
    steps = state.matchup.scenario.steps
    return steps[state.step].title if state.step < len(steps) else ""
