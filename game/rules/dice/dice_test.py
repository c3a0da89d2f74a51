"""One description of a dice test, which both judges a roll and gives its chance."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from msgspec import Struct

from game.rules.dice.chances import FACES

Faces = tuple[int, ...]


class DiceTest(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What one try at a roll needs. A batch of dice is several tries, one after another."""

    needs: int | None = None
    """The total that passes. A roll that needs nothing, such as a distance, always passes."""
    dice: int = 1
    at_most: bool = False
    """The test passes on `needs` or less, as a Leadership test does."""
    bonus: int = 0
    spare: int = 0
    """These dice are rolled as well, and then as many of the lowest are dropped."""
    again: Literal["", "failed"] = ""
    """Which tries are rolled a second time."""

    @property
    def size(self) -> int:
        """The number of dice in one try."""
        return self.dice + self.spare

    def tries(self, faces: Sequence[int]) -> list[Faces]:
        """Divides a batch of dice into its tries."""
        return [tuple(faces[at : at + self.size]) for at in range(0, len(faces), self.size)]

    def total(self, faces: Sequence[int]) -> int:
        """Adds up the dice of one try that count, with the bonus."""
        return self.bonus + sum(sorted(faces)[self.spare :])

    def passes(self, faces: Sequence[int]) -> bool:
        """Tells whether one try passes."""
        if self.needs is None:
            return True
        return self.total(faces) <= self.needs if self.at_most else self.total(faces) >= self.needs

    def passed(self, faces: Sequence[int]) -> int:
        """Counts the tries of a batch that pass."""
        return sum(map(self.passes, self.tries(faces)))

    def rolls(self) -> Mapping[Faces, Fraction]:
        """Gives each way in which one try can end, after any re-roll, with its chance."""
        return _final_rolls(self)

    def chance(self) -> Fraction:
        """Gives the exact chance that one try passes."""
        return _chance(self)


@lru_cache(maxsize=1024)
def _chance(test: DiceTest) -> Fraction:
    return sum((chance for faces, chance in test.rolls().items() if test.passes(faces)), Fraction(0))


@lru_cache(maxsize=1024)
def _final_rolls(test: DiceTest) -> dict[Faces, Fraction]:
    first = _throws(test.size)
    again = sum(chance for faces, chance in first.items() if test.again and not test.passes(faces))
    return {
        faces: chance * (again + (not test.again or test.passes(faces))) for faces, chance in first.items()
    }


@cache
def _throws(dice: int) -> dict[Faces, Fraction]:
    """Gives each throw of so many dice, lowest first, with its chance."""
    return {
        faces: Fraction(
            math.factorial(dice) // math.prod(map(math.factorial, Counter(faces).values())), 6**dice
        )
        for faces in combinations_with_replacement(FACES, dice)
    }
