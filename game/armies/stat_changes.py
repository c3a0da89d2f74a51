"""The arithmetic of the verb `set`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.armies.effect_words import LOWER_IS_BETTER
from game.armies.special_rules import Amount, Change

_ORDER = ("=", "x", "half", "+", "at least", "at most", "none")


class Changed(NamedTuple):
    """A figure after every rule."""

    value: int | None
    dice: tuple[int, ...] = ()
    """These dice, given by their sides, are rolled and added."""
    rules: tuple[str, ...] = ()
    """These are the names of the rules that made a difference."""


def apply_changes(figure: str, base: Changed, changes: Iterable[tuple[str, Change]]) -> Changed:
    """Applies each rule's change in order: `=`, then `x`, then `+`, then limits.

    Of several `=`, the best counts.
    """
    sign = -1 if figure in LOWER_IS_BETTER else 1
    ordered = sorted(changes, key=lambda pair: (_ORDER.index(pair[1].how), sign * pair[1].amount.number))
    settings = [pair for pair in ordered if pair[1].how == "="]
    value, dice, rules = base
    for rule, change in [*settings[-1:], *ordered[len(settings) :]]:
        before = value, dice
        value, dice = _applied(figure, value, dice, change)
        if (value, dice) != before and rule not in rules:
            rules += (rule,)
    return Changed(value, dice, rules)


def _applied(
    figure: str, value: int | None, dice: tuple[int, ...], change: Change
) -> tuple[int | None, tuple[int, ...]]:
    number, lower_is_better = change.amount.number, figure in LOWER_IS_BETTER
    if change.how == "none":
        return None, ()
    if change.how == "=":
        return number, change.amount.dice
    if value is None:
        # Having no save is worse than any save, so a floor gives one, and so does a bonus to cover.
        if figure == "cover save" and change.how == "+" and number > 0:
            return 7 - number, ()
        return (number if lower_is_better and change.how == "at most" else None), dice
    match change.how:
        case "x":
            return value * number, dice * number
        case "half":
            return (value + 1) // 2, dice
        case "+":
            return value + (-number if lower_is_better else number), dice + change.amount.dice
    return (min if change.how == "at most" else max)(value, number), dice


def with_stat(amount: Amount, stat: Callable[[str], int | None]) -> Amount:
    """Puts the bearer's stat into an amount that is taken from one."""
    if not amount.stat:
        return amount
    return Amount(amount.number + amount.times * (stat(amount.stat) or 0), amount.dice)


def rolled_total(dice: Sequence[int], faces: Sequence[int]) -> int:
    """Adds up dice that are given by their sides. A D3 is half a D6, rounded up."""
    return sum(face if sides == 6 else (face + 1) // 2 for sides, face in zip(dice, faces, strict=True))
