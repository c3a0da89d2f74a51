"""A game cut into its set-up and its turns."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from game.rules.log import LogLine
from game.rules.questions import Phase
from game.rules.view import View


@dataclass
class Chapter:
    turn: int
    """0 for the set-up."""
    first: View
    last: View
    passages: dict[str, list[LogLine]] = field(default_factory=dict)
    """Its log, under the name of each step or player turn."""


def _passage(view: View) -> str:
    if view.turn:
        return "Opening" if view.phase is Phase.OPENING or not view.active else f"{view.active.label}'s turn"
    steps = view.scenario.steps
    return steps[min(view.step, len(steps) - 1)].title if steps else ""


def chapters(views: Sequence[View]) -> list[Chapter]:
    """An action belongs to the turn in which it was taken, up to the line that begins the next."""
    found = {views[0].turn: Chapter(views[0].turn, views[0], views[0])}
    before, told = views[0], 0
    for view in views:
        found[before.turn].last = view
        found.setdefault(view.turn, Chapter(view.turn, view, view))
        lines = view.log[told:]
        turn_begins = max(
            (place for place, line in enumerate(lines) if line.kind == "turn"), default=len(lines)
        )
        for place, line in enumerate(lines):
            if line.kind != "turn":
                during = before if place < turn_begins else view
                found[during.turn].passages.setdefault(_passage(during), []).append(line)
        before, told = view, len(view.log)
    return [
        chapter
        for chapter in found.values()
        if chapter.passages or not chapter.turn or chapter.first is not chapter.last
    ]
