"""The names of the people who play the two sides. They are optional, and no rule reads them."""

import unicodedata
from collections.abc import Mapping

from game.rules.model.sides import Side

LONGEST_NAME = 40


def tidy_name(typed: str) -> str:
    """Returns a name on one line, without control characters. Raises ValueError if it is too long."""
    words = (
        "".join(c for c in word if unicodedata.category(c) not in ("Cc", "Cs")) for word in typed.split()
    )
    name = " ".join(filter(None, words))
    if len(name) > LONGEST_NAME:
        raise ValueError(f"A player's name may have at most {LONGEST_NAME} characters, not {len(name):,}.")
    return name


def tidy_names(typed: Mapping[Side, str]) -> dict[Side, str]:
    """Returns the names that are not blank, the attacker's first. Raises ValueError."""
    return {side: name for side in Side if (name := tidy_name(typed.get(side, "")))}
