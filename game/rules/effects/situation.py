"""The one way to ask for a stat or a special rule."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.armies.profiles import Rule
from game.rules.model.units import Model, Unit, rules_of
from game.rules.model.view import View


class Situation(NamedTuple):
    """A unit, or one of its models, at one moment of a game."""

    view: View
    unit: Unit
    model: Model | None = None

    def stat(self, name: str) -> int | None:
        """Returns the model's stat. A unit has its majority's, and a tie goes to the better."""
        if self.model:
            value: int | None = getattr(self.model.profile, name)
            return value
        return majority(name, (getattr(model.profile, name) for model in self.unit.living))

    def has(self, rule: Rule) -> bool:
        """Tells whether the model has a rule. A unit has only the rules that all its models have."""
        return rule in rules_of(self.unit, self.model) if self.model else self.unit.has(rule)


def majority(stat: str, values: Iterable[int | None]) -> int | None:
    """Returns the commonest value of a stat. Having no save counts, but an unknown stat does not."""
    is_save = stat in ("Sv", "invulnerable")
    counts = Counter(value for value in values if is_save or value is not None)
    return max(
        counts, key=lambda v: (counts[v], v is not None, (v or 0) * (-1 if is_save else 1)), default=None
    )
