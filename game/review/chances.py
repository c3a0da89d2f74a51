"""The attacker's chance of winning through a battle, and the few places where it moved most."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from msgspec import Struct
from msgspec.structs import replace

from game.review.story import what_happened
from game.rules.model.questions import AskChoice, AskPhase, AskRoll, Phase, Topic
from game.rules.model.sides import Side
from game.rules.model.view import View

MOST_TURNING_POINTS = 5
LEAST_SWING = 0.03
"""A smaller change in the chance is no turning point."""


class Reading(Struct, frozen=True):
    """The expected result at one moment, when no attack is half resolved."""

    at: int
    turn: int
    """The game turn of the play that led to it."""
    place: float
    """So many game turns have been played. Each player's turn counts a half."""
    attacker_chance: float


class TurningPoint(Struct, frozen=True):
    """One order or combat, with all its dice, that moved the expected result."""

    before: Reading
    after: Reading
    what: str
    """This reads like `Second Squad are run down by Reavers`."""
    unit: str | None = None
    """It happened to this unit."""
    by: str | None = None
    """This enemy brought it about."""

    @property
    def swing(self) -> float:
        return self.after.attacker_chance - self.before.attacker_chance

    @property
    def favours(self) -> Side:
        return Side.ATTACKER if self.swing > 0 else Side.DEFENDER

    @property
    def sentence(self) -> str:
        """Tells what happened, and what that did to the chance of the side that gained."""
        old, new = (percent(self.favours, reading) for reading in (self.before, self.after))
        change = f"the {self.favours}’s chance rises from {old}% to {new}%"
        return f"Turn {self.after.turn}: {self.what}; {change}."


class Review(Struct, frozen=True):
    """Both lists are in the order of play, and are empty until the set-up is complete."""

    readings: tuple[Reading, ...]
    turning_points: tuple[TurningPoint, ...]

    @property
    def turns(self) -> int:
        return self.readings[-1].turn if self.readings else 0

    def nearest(self, place: float) -> Reading:
        """Returns the reading that is nearest to so many game turns."""
        return min(self.readings, key=lambda reading: abs(reading.place - place))


def percent(side: Side, reading: Reading) -> int:
    """Gives a side's chance of winning in a hundred, with a draw counting half."""
    attackers = round(100 * reading.attacker_chance)
    return attackers if side is Side.ATTACKER else 100 - attackers


def review(views: Sequence[View], judge: Callable[[View], float] | None = None) -> Review:
    """Reviews a game from its Views, the first to the last. A `judge` gives the attacker's chance in one.

    The traitors that the last View knows of count for their true side throughout. So their reveal is not
    taken for a blunder, and the review tells nothing that the last View does not.
    """
    judge = judge or _expected_chance
    settled = _settled([view for view in views if view.set_up])
    if not settled:
        return Review((), ())

    def read(view: View, turn: int, place: float) -> Reading:
        return Reading(view.at, turn, place, judge(replace(view, traitors=views[-1].traitors)))

    readings = [read(settled[0], 1, 0.0)]
    for (turn, half), steps in groupby(pairwise(settled), key=lambda step: _player_turn(step[0])):
        ends = [after for _, after in steps]
        readings += (read(end, turn, turn - 1 + (half + n / len(ends)) / 2) for n, end in enumerate(ends, 1))
    by_moment = {view.at: view for view in settled}
    # With hindsight, a reveal is no news.
    steps_taken = (
        (before, after)
        for before, after in pairwise(readings)
        if by_moment[before.at].traitors == by_moment[after.at].traitors
    )
    swings = sorted(steps_taken, key=lambda pair: -_size(*pair))[:MOST_TURNING_POINTS]
    points = []
    for before, after in sorted(swings, key=lambda pair: pair[0].at):
        if _size(before, after) >= LEAST_SWING:
            loser = Side.DEFENDER if after.attacker_chance > before.attacker_chance else Side.ATTACKER
            story = what_happened(by_moment[before.at], by_moment[after.at], loser)
            points.append(TurningPoint(before, after, *story))
    return Review(tuple(readings), tuple(points))


def _size(before: Reading, after: Reading) -> float:
    return abs(after.attacker_chance - before.attacker_chance)


def _expected_chance(view: View) -> float:
    # Most commands never review a game, and need not wait for the planner to load.
    from game.advisor.expected_result import expected_result

    return expected_result(view).attacker_chance


def _player_turn(view: View) -> tuple[int, int]:
    """The game turn, and 0 or 1 for its half. An opening move belongs to the first half."""
    is_second = view.active is not view.first and view.phase not in (None, Phase.OPENING)
    return max(1, view.turn), int(is_second)


def _settled(battle: Sequence[View]) -> list[View]:
    """The first and last moments, and those between one order or combat and the next."""

    def is_settled(before: View, view: View) -> bool:
        asked = view.question
        is_next_fight = isinstance(asked, AskChoice) and asked.topic is Topic.FIGHT
        is_next_chase = view.phase is Phase.OPENING and isinstance(asked, AskRoll) and not asked.follows
        return isinstance(asked, AskPhase) or is_next_fight or is_next_chase or view.stage != before.stage

    between = [view for before, view in pairwise(battle[:-1]) if is_settled(before, view)]
    return [*battle[:1], *between, *battle[1:][-1:]]
