"""The step in which a group moves before the battle, as infiltrators may."""

from game.armies.special_rules import Amount
from game.armies.stat_changes import rolled_total
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.questions import AskRoll, Question
from game.rules.model.scenario import FreeMoves
from game.rules.model.wording import inches
from game.rules.movement.allowance import allowance, reasons_held_still
from game.rules.movement.free_move import grant_free_move


class FreeMoveBeforeBattle(Task, frozen=True, tag="FreeMoveBeforeBattle"):
    """Rolls for one unit's distance if need be, and lets its owner move it."""

    step: FreeMoves
    unit: str

    def begin(self, game: Transaction) -> Question | None:
        unit, distance = game.unit(self.unit), self.step.distance
        if not unit.on_table or reasons_held_still(unit):
            return None
        if distance and distance.dice:
            text = f"{unit.name} may move {distance}″. {self.step.text}".strip()
            return AskRoll(
                "run",
                len(distance.dice),
                side=unit.side,
                title=f"Roll the move: {unit.name}",
                text=text,
                unit=unit.id,
            )
        grant_free_move(game, unit, distance.number if distance else allowance(game.view, unit), "move")
        return None

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit, distance = game.unit(self.unit), self.step.distance or Amount()
        total = max(0, distance.number + rolled_total(distance.dice, faces))
        game.log("run_roll", f"{unit.name} may move {inches(total)}", unit.id, dice=faces)
        grant_free_move(game, unit, total, "move")
