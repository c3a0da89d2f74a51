"""Who plays each side: a person, or the computer at a skill."""

from collections.abc import Mapping

from game.advisor.skills import Skill
from game.rules.model.sides import Side

Seats = Mapping[Side, Skill]
"""The sides that the computer plays, each with its skill. A person plays any side that is left out."""

ChosenSeats = Mapping[Side, Skill | str | None]
"""Seats as a caller may give them, where `human` and None both mean a person."""

HUMAN = "human"


def tidy_seats(chosen: ChosenSeats) -> dict[Side, Skill]:
    """Returns the computer's seats, the attacker's first. Raises ValueError for an unknown side or skill."""
    given = {Side(side): player for side, player in chosen.items()}
    return {side: Skill(player) for side in Side if (player := given.get(side)) and player != HUMAN}


def lone_person(seats: Seats) -> Side | None:
    """Returns the side of the only person at the table, or None if there are two people or none."""
    return next(iter(seats)).other if len(seats) == 1 else None


def player_words(skill: Skill | None) -> str:
    """Returns `a person`, or such words as `the computer (hard)`."""
    return f"the computer ({skill})" if skill else "a person"
