"""One description of a dice test, which both judges a roll and gives its chance."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.armies.special_rules import Again
from game.rules.dice.chances import FACES

NEVER = 7
"""One die can never reach this."""
Faces = tuple[int, ...]
PassWords = tuple[str, ...]
"""What a pass brings beyond the usual, such as `no save`. It is empty for a plain pass."""


class DiceTest(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What one try at a roll needs. A batch of dice is several tries, one after another."""

    needs: int | None = None
    """The total that passes. A roll that needs nothing, such as a distance, always passes."""
    dice: int = 1
    at_most: bool = False
    """Low totals are the good ones, and the test passes on `needs` or less."""
    bonus: int = 0
    spare: int = 0
    """These dice are rolled as well, and then as many are dropped."""
    keep: Literal["best", "worst", "chosen"] = "best"
    again: Again = ""
    """Which dice are rolled a second time."""
    again_limit: int | None = None
    """At most so many tries of a batch are rolled again."""
    on_face: tuple[tuple[int, PassWords], ...] = ()
    """A try in which one of these faces counts passes, with that outcome."""
    times: int = 1
    """The dice are multiplied by this before the bonus is added."""

    @property
    def size(self) -> int:
        """The number of dice in one try."""
        return self.dice + self.spare

    def tries(self, faces: Sequence[int]) -> list[Faces]:
        """Divides a batch of dice into its tries."""
        return [tuple(faces[at : at + self.size]) for at in range(0, len(faces), self.size or 1)]

    def kept(self, faces: Sequence[int]) -> Sequence[int]:
        """Picks the dice of one try that count."""
        if not self.spare:
            return faces
        return sorted(faces, reverse=self.at_most == (self.keep == "worst"))[: self.dice]

    def total(self, faces: Sequence[int]) -> int:
        """Adds up the dice of one try that count, with the bonus."""
        return self.bonus + self.times * sum(self.kept(faces))

    def outcome(self, faces: Sequence[int]) -> PassWords | None:
        """Judges one try, and returns None if it fails."""
        if special := tuple(
            word for face, words in self.on_face if face in self.kept(faces) for word in words
        ):
            return special
        if self.needs is None:
            return ()
        total = self.total(faces)
        return () if (total <= self.needs if self.at_most else total >= self.needs) else None

    def passes(self, faces: Sequence[int]) -> bool:
        """Tells whether one try passes."""
        return self.outcome(faces) is not None

    def passed(self, faces: Sequence[int]) -> int:
        """Counts the tries of a batch that pass."""
        return sum(map(self.passes, self.tries(faces)))

    def to_roll_again(self, faces: Sequence[int]) -> tuple[int, ...]:
        """Gives the places, in a batch, of the dice that are rolled a second time."""
        each = [[n * self.size + at for at in self._again(one)] for n, one in enumerate(self.tries(faces))]
        return tuple(
            at for places in [places for places in each if places][: self.again_limit] for at in places
        )

    def _again(self, faces: Faces) -> Sequence[int]:
        if self.again in ("", "ones"):
            return [at for at, face in enumerate(faces) if self.again and face == 1]
        if self.needs is None:
            # With nothing to pass, a roll has failed if it is worse than the average.
            is_bad = (self.total(faces) - _mean(replace(self, again=""))) * (1 if self.at_most else -1) > 0
        else:
            is_bad = not self.passes(faces)
        if is_bad == (self.again == "passed"):
            return ()
        worst = (max if self.at_most else min)(range(len(faces)), key=faces.__getitem__)
        return (worst,) if self.again == "one die" else range(len(faces))

    def rolls(self, tries: int = 1) -> Mapping[Faces, Fraction]:
        """Gives each way in which one of a batch's tries can end, after any re-roll, with its chance."""
        return _final_rolls(self, 1 if self.again_limit is None else max(1, tries))

    def outcomes(self, tries: int = 1) -> Mapping[PassWords, Fraction]:
        """Gives each way in which one of a batch's tries can pass, with its chance."""
        return _outcomes(self, 1 if self.again_limit is None else max(1, tries))

    def totals(self) -> list[tuple[int, Fraction]]:
        """Lists each total that one try can come to, lowest first, with its chance."""
        chances: dict[int, Fraction] = {}
        for faces, chance in self.rolls().items():
            chances[self.total(faces)] = chances.get(self.total(faces), Fraction(0)) + chance
        return sorted(chances.items())

    def chance(self, tries: int = 1) -> Fraction:
        """Gives the exact chance that one of a batch's tries passes."""
        return _chance(self, 1 if self.again_limit is None else max(1, tries))


def needs_text(test: DiceTest) -> str:
    """Words what a test needs, as `4+`, `6`, `8 or less` or `9 or more`."""
    if test.at_most or test.dice > 1:
        return f"{test.needs} or {'less' if test.at_most else 'more'}"
    return "6" if test.needs == 6 else f"{test.needs}+"


@lru_cache(maxsize=1024)
def _mean(test: DiceTest) -> Fraction:
    return sum((total * chance for total, chance in test.totals()), Fraction(0))


@lru_cache(maxsize=1024)
def _chance(test: DiceTest, tries: int) -> Fraction:
    return sum(_outcomes(test, tries).values(), Fraction(0))


@lru_cache(maxsize=1024)
def _outcomes(test: DiceTest, tries: int) -> dict[PassWords, Fraction]:
    chances: dict[PassWords, Fraction] = {}
    for faces, chance in _final_rolls(test, tries).items():
        if (outcome := test.outcome(faces)) is not None:
            chances[outcome] = chances.get(outcome, Fraction(0)) + chance
    return chances


@lru_cache(maxsize=1024)
def _final_rolls(test: DiceTest, tries: int) -> dict[Faces, Fraction]:
    first = _throws(test.size)
    if not test.again:
        return first
    standing: dict[Faces, Fraction] = {}
    wanting = {faces: places for faces in first if (places := test._again(faces))}
    granted = _share_granted(sum(map(first.__getitem__, wanting), Fraction(0)), tries, test.again_limit)
    final = {faces: chance * (1 - granted * (faces in wanting)) for faces, chance in first.items()}
    for faces, places in wanting.items():
        rest = tuple(face for at, face in enumerate(faces) if at not in places)
        standing[rest] = standing.get(rest, Fraction(0)) + first[faces] * granted
    for rest, chance in standing.items():
        for faces, second in _throws(test.size - len(rest)).items():
            final[tuple(sorted(rest + faces))] += chance * second
    return final


def _share_granted(wants: Fraction, tries: int, limit: int | None) -> Fraction:
    """Gives the chance that a try which wants a re-roll gets one, when a batch has only so many."""
    if limit is None or limit >= tries or not wants:
        return Fraction(1)
    unused = ((limit - n) * math.comb(tries, n) * wants**n * (1 - wants) ** (tries - n) for n in range(limit))
    return (limit - sum(unused, Fraction(0))) / (tries * wants)


@cache
def _throws(dice: int) -> dict[Faces, Fraction]:
    """Gives each throw of so many dice, lowest first, with its chance."""
    return {
        faces: Fraction(
            math.factorial(dice) // math.prod(map(math.factorial, Counter(faces).values())), 6**dice
        )
        for faces in combinations_with_replacement(FACES, dice)
    }
