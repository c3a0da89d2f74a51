"""The exact chances of dice totals, and how dice are named."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

FACES = range(1, 7)


@cache
def totals(dice: int) -> tuple[tuple[int, Fraction], ...]:
    """Gives each total of so many D6, lowest first, with its chance."""
    ways = Counter({0: 1})
    for _ in range(dice):
        so_far, ways = ways, Counter()
        for total, count in so_far.items():
            for face in FACES:
                ways[total + face] += count
    return tuple((total, Fraction(count, 6**dice)) for total, count in sorted(ways.items()))


def chance_of_at_least(needed: float, dice: int) -> Fraction:
    return sum((chance for total, chance in totals(dice) if total >= needed), Fraction(0))


def dice_name(count: int) -> str:
    """Names so many dice, as in `D6` or `2D6`."""
    return "D6" if count == 1 else f"{count}D6"


def faces_text(faces: Sequence[int]) -> str:
    """Words a roll, as in `2D6: 6 4`."""
    return f"{dice_name(len(faces))}: {' '.join(map(str, faces))}"


@lru_cache(maxsize=256)
def mixed_totals(dice: tuple[int, ...]) -> tuple[tuple[int, float], ...]:
    """Lists each total of some D6 and D3, which are given by their sides, with its chance."""
    ways = Counter({0: 1})
    for sides in dice:
        so_far, ways = ways, Counter()
        for total, count in so_far.items():
            for face in range(1, sides + 1):
                ways[total + face] += count
    return tuple((total, count / ways.total()) for total, count in sorted(ways.items()))
