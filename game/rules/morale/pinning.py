"""Pinning tests."""

from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import pin
from game.rules.model.questions import Question
from game.rules.model.view import View
from game.rules.model.wording import does, listed
from game.rules.morale.leadership import leadership, leadership_roll
from game.rules.morale.leadership_task import LeadershipTask, LeadershipTerms


class PinningTest(LeadershipTask, frozen=True, tag="PinningTest"):
    """Tests whether a unit is pinned, if it now has fewer than the `models` that it had."""

    unit: str
    models: int

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if len(unit.living) >= self.models or not unit.on_table:
            return None
        if unit.is_vehicle or unit.falling_back or unit.engaged:
            return None
        if (roll := self.terms(game.view).roll).certain == "pass":
            game.log("pinning", f"{unit.name} cannot be pinned", unit.id, detail=listed(roll.rules))
            return None
        stakes = "If it fails, it will do nothing next turn."
        return self.ask(
            game,
            "Pinning test",
            f"{unit.name} may be pinned.",
            f"Ld {leadership(game.view, unit)}",
            follows=True,
            stakes=stakes,
        )

    def terms(self, view: View) -> LeadershipTerms:
        unit = view.units[self.unit]
        return LeadershipTerms(
            unit, leadership_roll(view, unit, leadership(view, unit), "pinning"), "pinning", "a pinning test"
        )

    def verdict(self, terms: LeadershipTerms, is_passed: bool) -> str:
        if not is_passed and terms.roll.second_chances:
            return super().verdict(terms, is_passed)
        return f"{does(terms.unit, 'be')} {'not pinned' if is_passed else 'pinned'}"

    def failed(self, game: Transaction) -> None:
        pin(game, self.unit)
