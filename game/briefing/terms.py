"""What a briefing is written from, and the phrases that its parts share."""

from fractions import Fraction

from msgspec import Struct

from game.armies.force_charts import share_of
from game.rules.model.mission_terms import ArrivalTerms, Edges, MissionCondition, RegionTerms
from game.rules.model.rulebook import Rulebook
from game.rules.model.scenario import Battle, ChooseEdge, PickGroup, Scenario, Who, WhoOrEach
from game.rules.model.sides import Side
from game.rules.terms.wording import (
    describe_condition,
    describe_edges,
    describe_group,
    describe_region,
    is_one_unit,
)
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

    def group(self, group: str, side: Side | None = None) -> str:
        """Returns a group's name as it reads in a sentence, where a bare `A` or `1` would not."""
        name = self.scenario.group_name(group)
        return curled(describe_group(self.scenario, group, side)) if len(name) > 2 else f"group {name}"

    def each_unit(self, group: str) -> str:
        """Returns the subject of a sentence about each unit of a group."""
        if group in ("own", "enemy"):
            return "each unit"
        return self.group(group) if is_one_unit(self.scenario, group) else f"each unit of {self.group(group)}"

    def whom(self, group: str) -> str:
        """Returns a group's name where no one side is in question, so that `own` is both armies."""
        return "both armies" if group in ("own", "enemy") else self.group(group)

    def where(self, region: RegionTerms, side: Side | None = None) -> str:
        """Returns a region as it reads after a verb."""
        return curled(describe_region(self.scenario, region, side))

    def edges(self, tests: Edges, side: Side | None = None) -> str:
        """Returns a set of edges as it reads in a sentence."""
        return curled(describe_edges(self.scenario, tests, side))

    def condition(self, condition: MissionCondition, side: Side | None = None) -> str:
        """Returns a condition as it reads after `if`."""
        return curled(describe_condition(self.scenario, condition, side))

    def owner(self, group: str) -> Side | None:
        """Returns the side that a group belongs to, or None if both may have units in it."""
        scenario = self.scenario
        if kind := scenario.filters.get(group):
            owners = set(map(self.owner, kind.inside))
            return kind.side or (owners.pop() if len(owners) == 1 else None)
        for step in scenario.steps:
            if isinstance(step, PickGroup) and group in (step.chosen, step.rest) and group != step.among:
                picker = Side(step.side) if step.side in list(Side) else None
                if step.among == "enemy":
                    return picker and picker.other
                return self.owner(step.among) or picker
        try:
            return scenario.owner_of(group)
        except KeyError:
            return Side(group) if group in list(Side) else None

    @property
    def edges_allowed(self) -> str:
        """Returns `long`, `short` or `any`."""
        return next((step.edges for step in self.scenario.steps if isinstance(step, ChooseEdge)), "long")


def player(who: WhoOrEach | Side) -> str:
    """Returns a player as the subject of a sentence, such as `the defender`."""
    if who == "each":
        return "each player"
    return f"the {who} of the roll-off" if who in ("winner", "loser") else f"the {who}"


def opponent(who: Who) -> str:
    """Returns the other player's role."""
    return {"winner": "loser", "loser": "winner"}.get(who) or Side(who).other


def curled(text: str) -> str:
    """Returns a phrase of the referee's with the briefing's own apostrophes."""
    return text.replace("'", "’")


def roll_needed(face: int) -> str:
    """Returns the least face that will do, such as `4+`."""
    return "6" if face == 6 else f"{face}+"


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


def arrivals(battle: Battle) -> tuple[ArrivalTerms, ...]:
    """Returns the terms of every group that starts off the table."""
    return (*battle.arrivals, *map(ArrivalTerms, battle.reserves))
