"""Quick chances for the planner: of so many wounds, and of so far on the dice."""

import math
from collections.abc import Sequence
from functools import lru_cache

_STEPS = 5
MEANS = tuple((place / _STEPS) ** 2 for place in range(33))
"""A Curve has a value for each of these mean numbers of wounds."""

Curve = Sequence[float]


def read_curve(curve: Curve, mean: float) -> float:
    """Gives a curve's value at a mean number of wounds."""
    place = int(math.sqrt(mean) * _STEPS)
    if place >= len(MEANS) - 1:
        return curve[-1]
    low = MEANS[place]
    return curve[place] + (curve[place + 1] - curve[place]) * (mean - low) / (MEANS[place + 1] - low)


@lru_cache(maxsize=512)
def at_least(wounds: int) -> Curve:
    """Gives the chance of so many wounds or more. Many unlikely shots make nearly a Poisson count."""
    if wounds > 2 * MEANS[-1]:
        return (0.0,) * len(MEANS)
    return tuple(
        max(0.0, 1 - math.fsum(math.exp(-mean) * mean**n / math.factorial(n) for n in range(wounds)))
        for mean in MEANS
    )


@lru_cache(maxsize=512)
def share_lost(wounds: int) -> Curve:
    """Gives the share of so many wounds that is lost, with none counted beyond the last."""
    chances = (at_least(n) for n in range(1, wounds + 1))
    return tuple(math.fsum(each) / wounds for each in zip(*chances, strict=True))


def rolls_at_least(dice: int, inches: float) -> float:
    """Gives roughly the chance that some D6 total a distance or more."""
    return logistic((3.5 * dice + 0.3 - inches) / math.sqrt(max(1, dice)))


def gets_through(inches: float) -> float:
    """Gives the chance that troops go so far in difficult ground, on the higher of two dice."""
    return max(0.0, 1 - (max(0, math.ceil(inches) - 1) / 6) ** 2)


def logistic(odds: float) -> float:
    return 1 / (1 + math.exp(min(40.0, -odds)))
