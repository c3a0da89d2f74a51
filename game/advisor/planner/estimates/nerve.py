"""How likely a unit is to run, and to stop running."""

from functools import lru_cache
from typing import NamedTuple

from game.armies.profiles import Rule
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.situation import Situation
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.morale.leadership import chance_to_pass, leadership, leadership_roll, rout_terms


class Nerve(NamedTuple):
    """A unit's Morale test, as special rules leave it."""

    needs: int
    failure: float
    """It fails a test with no modifier by this chance."""
    under_half: int = 0
    outnumbered: tuple[int, ...] = (0,)
    """These two are the modifiers that apply to it."""
    always_rallies: bool = False
    rallies_under_half: bool = False

    def fails(self, is_halved: bool = False, models: int = 1, enemies: int = 0) -> float:
        """Gives the chance of failing a test, which follows a lost combat if there are `enemies`."""
        if not self.failure:
            return 0.0
        odds = min(enemies // models, len(self.outnumbered))
        modifier = is_halved * self.under_half + (self.outnumbered[odds - 1] if enemies > models else 0)
        return min(1.0, self.failure * _failure(self.needs + modifier) / _failure(self.needs))


UNBREAKABLE = Nerve(10, 0.0)


@lru_cache(maxsize=32)
def _failure(needs: int) -> float:
    return 1 - float(DiceTest(max(2, min(11, needs)), 2, at_most=True).chance())


def nerve_of(view: View, unit: Unit) -> Nerve:
    if unit.is_vehicle:
        return UNBREAKABLE
    own, rules, needs = Situation(view, unit), view.rules.morale, leadership(view, unit)
    steadfast, terms = own.has(Rule.KNOW_NO_FEAR), rout_terms(view, unit)
    return Nerve(
        needs,
        1 - float(chance_to_pass(view, unit, leadership_roll(view, unit, needs, "morale"))),
        0 if own.has("ignores half strength") else rules.under_half,
        (0,) if own.has("ignores outnumbering") else rules.outnumbered,
        steadfast,
        steadfast or own.has("regroups under half") or bool(terms and terms.regroup == "test-only"),
    )
