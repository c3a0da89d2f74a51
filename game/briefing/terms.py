"""What a briefing is written from, and the phrases that its parts share."""

from fractions import Fraction

from msgspec import Struct

from game.armies.force_charts import share_of
from game.rules.model.rulebook import Rulebook
from game.rules.model.scenario import ChooseEdge, Scenario, Who
from game.rules.model.sides import Side
from game.table.terrain import Table

_SHARES = {
    Fraction(1, 2): "half",
    Fraction(1, 3): "a third",
    Fraction(2, 3): "two thirds",
    Fraction(1, 4): "a quarter",
    Fraction(3, 4): "three quarters",
}


class Terms(Struct, frozen=True):
    """The Terms are what the players have agreed, apart from their armies."""

    scenario: Scenario
    points: int
    table: Table
    rules: Rulebook

    def limit(self, side: Side) -> int:
        """Returns the most that a side's army may cost."""
        return share_of(self.points, self.scenario.forces[side].share)

    def group(self, group: str) -> str:
        """Returns a group's name as it reads in a sentence, where a bare `A` or `1` would not."""
        name = self.scenario.group_name(group)
        return name if len(name) > 2 else f"group {name}"

    def owner(self, group: str) -> Side:
        """Returns the side that a group belongs to."""
        return self.scenario.owner_of(group)

    @property
    def edges_allowed(self) -> str:
        """Returns `long`, `short` or `any`."""
        return next((step.edges for step in self.scenario.steps if isinstance(step, ChooseEdge)), "long")


def player(who: Who | Side) -> str:
    """Returns a player as the subject of a sentence, such as `the defender`."""
    return f"the {who} of the roll-off" if who in ("winner", "loser") else f"the {who}"


def share_in_words(share: float) -> str:
    """Returns a share as people say it, such as `half` or `40%`."""
    return _SHARES.get(Fraction(share).limit_denominator(1000), percent(share))


def percent(share: float) -> str:
    return f"{round(share * 100, 1):g}%"


def rolled_inches(dice: int) -> str:
    """Returns a rolled distance, such as `4D6″`."""
    return f"{dice if dice > 1 else ''}D6″"


def sentences(*parts: str) -> str:
    """Joins sentences into a paragraph, leaving out any that are empty."""
    return " ".join(filter(None, parts))
