"""A move of a set distance in any direction, such as a consolidation."""

from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Action, Move, TakeBack
from game.rules.model.events import AllowanceSet
from game.rules.model.questions import AskMove, Question
from game.rules.model.units import Unit
from game.rules.model.wording import capitalised, inches
from game.rules.movement.allowance import reasons_held_still
from game.rules.movement.apply import make_move, take_back
from game.rules.movement.paths import paths_of


def grant_free_move(game: Transaction, unit: Unit, distance: float, purpose: str, rule: str = "") -> None:
    """Lets a unit and its characters move so far in any direction, and queues the question."""
    for member in game.view.party(unit):
        game.emit(AllowanceSet(member.id, distance, afresh=True))
    game.then(FreeMove(unit.id, purpose, rule))


class FreeMove(Task, frozen=True, tag="FreeMove"):
    """Takes a unit's moves within its allowance until the player is done."""

    unit: str
    purpose: str
    rule: str = ""
    """This special rule gave the move."""

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if not unit.on_table or unit.allowance is None or reasons_held_still(unit, game.view):
            return None
        return AskMove(
            side=unit.side,
            title=f"{capitalised(self.rule) if self.rule else self.purpose.title()}: {unit.name}",
            text=f"Drag it up to {inches(unit.allowance)} in any direction, or leave it where it is.",
            unit=unit.id,
            purpose=self.purpose,
        )

    def answer(self, game: Transaction, action: Action) -> None:
        if isinstance(action, Move):
            make_move(game, game.unit(action.unit), paths_of(game.view, action), self.purpose)
        elif isinstance(action, TakeBack):
            take_back(game, game.unit(action.unit))
        else:
            return
        game.then(self)
