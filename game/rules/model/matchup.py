"""What the players agree before a game."""

from msgspec import Struct

from game.armies.army import Army
from game.armies.force_charts import army_faults
from game.rules.model.rulebook import Rulebook
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.table.terrain import Table


class Matchup(Struct, frozen=True):
    scenario: Scenario
    armies: dict[Side, Army]
    points: int
    table: Table
    rules: Rulebook
    player_names: dict[Side, str] = {}
    """A side is left out unless its player has given a name."""

    def faults(self) -> list[str]:
        """Lists what is illegal about the armies. A game begun anyway logs each of these."""
        return [
            f"{side.label} ({self.armies[side].name}): {fault}"
            for side in Side
            for fault in army_faults(self.armies[side], self.scenario.forces[side], self.points)
        ]
