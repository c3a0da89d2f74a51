"""How well the computer plays."""

from enum import StrEnum


class Skill(StrEnum):
    EASY = "easy"
    """It plays a legal beginner's game by rules of thumb."""
    NORMAL = "normal"
    """It weighs a few plans for each unit, and looks no further than the enemy's reply."""
    HARD = "hard"
    """It plays to win by the mission's own scoring."""
