"""What to tell the players about a phase that went by because there was nothing to do in it."""

from collections.abc import Callable, Iterator

from game.rules.model.questions import AskChoice, AskPhase, Phase, Topic
from game.rules.model.view import View

_WHY = {
    Phase.MOVEMENT: "no unit could move",
    Phase.SHOOTING: "no unit had a shot (By hand can still enter one)",
    Phase.ASSAULT: "no unit could charge an enemy",
}
_PHASES = list(_WHY)


def passed_over(view_at: Callable[[int], View], since: int, now: View) -> Iterator[str]:
    """Yield a sentence for each phase that has ended since a moment without giving its player a say."""
    before = view_at(since)
    if now.over or now.first is None:
        return
    # At the declaration, the view still names the phase that has just ended.
    first = max(0, _phase_number(before) + (is_declaring(before) or _had_a_say(view_at, before)))
    for number in range(first, _phase_number(now) + is_declaring(now)):
        player_turn, place = divmod(number, len(_PHASES))
        side, phase = now.first.other if player_turn % 2 else now.first, _PHASES[place]
        yield f"The {side}'s {phase.title()} phase was skipped: {_WHY[phase]}."


def is_declaring(view: View) -> bool:
    """Return whether the game waits for the declaration, which comes between two players' turns."""
    return isinstance(view.question, AskChoice) and view.question.topic is Topic.DECLARE


def _phase_number(view: View) -> int:
    """Return how many phases of the battle came before this one, or -1 if none has begun."""
    if view.phase not in _PHASES:
        return -1
    player_turns = 2 * (view.turn - 1) + (view.active is not view.first)
    return player_turns * len(_PHASES) + _PHASES.index(view.phase)


def _had_a_say(view_at: Callable[[int], View], last: View) -> bool:
    """Return whether orders were asked for, or a combat was fought, in a phase up to its `last` moment."""
    for at in range(last.at, -1, -1):
        view = view_at(at)
        if view.stage != last.stage:
            break
        asked = view.question
        if isinstance(asked, AskPhase) or (isinstance(asked, AskChoice) and asked.topic is Topic.FIGHT):
            return True
    return False
