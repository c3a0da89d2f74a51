"""When the computer may take its next action, so that a person can follow its play."""

import math

from game.rules.model.questions import AskChoice, Topic
from game.rules.model.view import View

SPEED = 1.5
"""The computer's actions are animated so many times as fast as a person's."""

# In seconds, from the end of the last animation
_AFTER_A_MOVE = 0.2
_AFTER_DICE = 0.6
_TO_ARRANGE = 2.5
_FOR_EACH_WORD = 0.25
_LONGEST_READ = 12.0
_FOR_A_REVEAL = 0.8
"""It is the same however hurried, and outlasts the thinking, so that a quick answer gives nothing away."""


class ComputerPace:
    """This class holds whether the computer is paused or hurried, and how long the table has been still."""

    def __init__(self) -> None:
        self.paused = False
        self.hurried = False
        """Whether it plays without animation or pause, until a person's turn begins."""
        self.acted_last = False
        """Whether the last thing to happen was the computer's action."""
        self.still = 0.0
        """The seconds for which nothing has moved."""

    def go_on_at_once(self) -> None:
        """End any pause, and the wait before a combat, since the person has said that they are ready."""
        self.paused, self.still = False, math.inf

    def is_due(self, view: View, speed: float, hurried: bool, may_arrange: bool) -> bool:
        """Return whether the table has been still for long enough, at the `speed` that the player chose.

        It waits longer, once, before a combat that a person `may_arrange`.
        """
        asked = view.question
        topic = asked.topic if isinstance(asked, AskChoice) else None
        if topic is Topic.REVEAL:
            return self.still >= _FOR_A_REVEAL
        if hurried:
            return True
        is_placing = any(line.kind == "rearrange" for line in view.log[-1:])
        if may_arrange and not (is_placing and self.acted_last):
            return self.still * speed >= _TO_ARRANGE
        if asked and topic is Topic.NOTICE:
            return self.still * speed >= min(_LONGEST_READ, _FOR_EACH_WORD * len(asked.text.split()))
        has_rolled = any(line.dice for line in view.log.since(view.at - 1))
        return self.still * speed >= (_AFTER_DICE if has_rolled else _AFTER_A_MOVE)
