"""The switches that give a side to a person or to the computer, before a game or during one."""

from collections.abc import Callable

from game.advisor.skills import Skill
from game.play.seats import Seats, tidy_seats
from game.rules.model.sides import Side
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen

USUAL_SKILL = Skill.NORMAL
_PLAYERS = {False: "Person", True: "Computer"}
_ABOUT = {
    Skill.EASY: "Plays a beginner’s game, by rules of thumb",
    Skill.NORMAL: "Weighs a few plans for each unit",
    Skill.HARD: "Plays to win, by the mission’s own scoring",
}


def paint_seat_choice(
    pen: Pen, box: Box, seats: Seats, side: Side, change: Callable[[Seats], object]
) -> None:
    """Cut the switches for one side off the top of a box. They pass all the seats to `change`."""
    skill = seats.get(side)

    def seat(chosen: Skill | None) -> None:
        change(tidy_seats({**seats, side: chosen}))

    def seat_computer(is_computer: bool) -> None:
        seat((skill or seats.get(side.other, USUAL_SKILL)) if is_computer else None)

    tips = {False: f"Somebody at this computer plays the {side}", True: f"The computer plays the {side}"}
    pen.segments(box.cut_top(32, 4), _PLAYERS, skill is not None, seat_computer, tips)
    if skill:
        pen.segments(box.cut_top(32, 4), {each: each.title() for each in Skill}, skill, seat, _ABOUT)
    box.cut_top(6)
