"""A fleet unit's run instead of shooting."""

from game.rules.dice.chances import dice_name
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.questions import AskRoll, Question
from game.rules.model.wording import inches
from game.rules.movement.free_move import grant_free_move


class FleetRun(Task, frozen=True, tag="Running"):
    """Rolls how far a fleet unit may run, and grants it that move."""

    unit: str

    def begin(self, game: Transaction) -> Question | None:
        unit, dice = game.unit(self.unit), game.view.rules.movement.fleet_dice
        if not unit.on_table:
            return None
        title, text = f"Run: {unit.name}", f"It moves {dice_name(dice)}″ instead of shooting."
        return AskRoll(
            side=unit.side, title=title, text=text, unit=unit.id, purpose="run", dice=dice, follows=True
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        game.log("run_roll", f"{unit.name} may run {inches(sum(faces))}", unit.id, dice=faces)
        grant_free_move(game, unit, sum(faces), "run")
