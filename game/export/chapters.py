"""A game cut into its set-up and its turns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.rules.model.log import LogLine
from game.rules.model.questions import Phase
from game.rules.model.view import View


@dataclass
class Chapter:
    """A Chapter is the set-up or one game turn, with its first and last Views and its log."""

    turn: int
    """The set-up counts as turn 0."""
    first: View
    last: View
    passages: dict[str, list[LogLine]] = field(default_factory=dict)
    """The chapter's log lines are listed under the name of each step or phase."""


def set_up_of(views: Sequence[View]) -> Sequence[View]:
    """Returns the Views up to the one in which the first player is settled."""
    return views[: next((at + 1 for at, view in enumerate(views) if view.set_up), len(views))]


def _step_title(view: View) -> str:
    steps = view.scenario.steps
    return steps[view.step].title if view.step < len(steps) else "Ready"


def split_into_chapters(views: Sequence[View]) -> list[Chapter]:
    """Returns a chapter for the set-up, and then one for each game turn.

    One action may end a turn and begin the next, so the log's own lines say where turns begin.
    """
    found = [Chapter(0, views[0], views[0])]
    before, told, player_turns, side = views[0], 0, 0, None
    for view in views:
        phase = before.phase
        # The set-up is shown as it stood before anything of the battle.
        if found[-1].turn or not view.turn:
            found[-1].last = view
        declaring = before.secret_keeper if view.secret_keeper is None else None
        for line in view.log[told:]:
            if line.kind not in ("battle", "turn"):
                title = (
                    f"{side.label}: {phase}" if side else "Opening" if found[-1].turn else _step_title(before)
                )
                if declaring:
                    title = f"{declaring.label}: {view.scenario.traitors_called()} declared"
                    declaring = None if line.kind == "secret_ended" else declaring
                found[-1].passages.setdefault(title, []).append(line)
                continue
            if line.kind == "turn":
                player_turns, side, phase = player_turns + 1, line.side, Phase.MOVEMENT
            if (turn := max(1, (player_turns + 1) // 2)) > found[-1].turn:
                found.append(Chapter(turn, found[-1].last, view))
        before, told = view, len(view.log)
    return found
