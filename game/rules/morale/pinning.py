"""Pinning tests."""

from game.armies.profiles import Rule
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import pin
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.morale.leadership import leadership, passes


class PinningTest(Task, frozen=True, tag="PinningTest"):
    """Tests whether a unit is pinned, if it now has fewer than the `models` that it had."""

    unit: str
    models: int

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if len(unit.living) >= self.models or not unit.on_table:
            return None
        if unit.is_vehicle or unit.falling_back or unit.engaged:
            return None
        if Situation(game.view, game.view.party(unit)[0]).has(Rule.FEARLESS):
            game.log("pinning", f"{does(unit, 'be')} fearless, and cannot be pinned", unit.id)
            return None
        return AskRoll(
            "pinning",
            game.view.rules.morale.dice,
            follows=True,
            side=unit.side,
            title="Pinning test",
            text=f"{does(unit, 'need')} {_needs(game.view, unit)} or less, or will do nothing next turn.",
            unit=unit.id,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        needs = _needs(game.view, unit)
        held = passes(game.view, faces, needs)
        text = f"{does(unit, 'be')} {'not pinned' if held else 'pinned'}"
        game.log("pinning", text, unit.id, dice=faces, detail=f"needs {needs} or less")
        if not held:
            pin(game, unit.id)


def _needs(view: View, unit: Unit) -> int:
    return max(leadership(view, unit), view.rules.morale.always_passes)
