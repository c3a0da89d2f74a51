"""A dice test's odds are checked against icepool, and against judging every roll."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from game.rules.dice.dice_test import DiceTest


@pytest.mark.parametrize(
    ("dice", "spare", "bonus", "needs"), [(1, 0, 0, 4), (2, 0, 8, 14), (1, 1, 10, 14), (3, 2, -1, 11)]
)
def test_the_chance_of_reaching_a_total(dice, spare, bonus, needs):
    test = DiceTest(needs, dice, bonus=bonus, spare=spare)
    expected = (icepool.d6.highest(dice + spare, dice) + bonus).probability(">=", needs)
    every_roll = [face for faces in product(range(1, 7), repeat=test.size) for face in faces]
    assert test.chance() == expected == Fraction(test.passed(every_roll), 6**test.size)


@pytest.mark.parametrize("needs", range(2, 13))
def test_a_failed_leadership_test_rolled_again(needs):
    expected = (2 @ icepool.d6).reroll(lambda total: total > needs, depth=1).probability("<=", needs)
    assert DiceTest(needs, 2, at_most=True, again="failed").chance() == expected


def test_a_roll_that_needs_nothing_always_passes():
    assert DiceTest().chance() == 1
