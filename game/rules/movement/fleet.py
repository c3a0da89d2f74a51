"""A fleet unit's run instead of shooting."""

from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll, distance_text
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.questions import AskRoll, Question
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.rules.movement.free_move import grant_free_move


class FleetRun(Task, frozen=True, tag="Running"):
    """Rolls how far a fleet unit may run, and grants it that move."""

    unit: str

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll:
        usual = DiceTest(dice=view.rules.movement.fleet_dice)
        return changed_roll(Situation(view, view.units[self.unit]), usual, "run")

    def begin(self, game: Transaction) -> Question | None:
        unit, roll = game.unit(self.unit), self.changed_roll(game.view, None)
        if not unit.on_table:
            return None
        title, text = f"Run: {unit.name}", f"It moves {distance_text(roll)} instead of shooting."
        return AskRoll(
            "run", roll.test.size, follows=True, side=unit.side, title=title, text=text, unit=unit.id
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit, roll = game.unit(self.unit), self.changed_roll(game.view, None)
        most = max(0, roll.test.total(faces))
        game.log(
            "run_roll", f"{unit.name} may run {inches(most)}", unit.id, dice=faces, detail=listed(roll.rules)
        )
        grant_free_move(game, unit, most, "run")
