"""The Morale test that some enemies force on a unit before it may assault them."""

from game.rules.assault.charge import Charging
from game.rules.effects.rolls import ChangedRoll
from game.rules.effects.tags import party_rules
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import Question
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.morale.leadership import leadership_roll, morale_needed
from game.rules.morale.leadership_task import LeadershipTask, LeadershipTerms


def nerve_roll(view: View, unit: Unit, target: Unit) -> ChangedRoll | None:
    """Describes the test that a unit must pass to assault a target, or returns None if it takes none."""
    if not (rules := party_rules(view, target, "tested to assault")):
        return None
    roll = leadership_roll(view, unit, morale_needed(view, unit)[0], "morale")
    return None if roll.certain == "pass" else roll._replace(rules=(*rules, *roll.rules))


class NerveToAssault(LeadershipTask, frozen=True, tag="NerveToAssault"):
    """Lets a charge go ahead if the unit passes its test. One that fails makes no assault this turn."""

    unit: str
    target: str

    def terms(self, view: View) -> LeadershipTerms:
        unit, target = view.units[self.unit], view.units[self.target]
        roll = nerve_roll(view, unit, target)
        assert roll
        return LeadershipTerms(unit, roll, "morale", f"the test to assault {target.name}")

    def begin(self, game: Transaction) -> Question | None:
        view, unit, target = game.view, game.unit(self.unit), game.unit(self.target)
        if not (unit.on_table and target.on_table and nerve_roll(view, unit, target)):
            self.passed(game)
            return None
        why = f"It must pass a test to assault {target.name}."
        return self.ask(game, f"Morale: {unit.name}", why, morale_needed(view, unit)[1], follows=True)

    def passed(self, game: Transaction) -> None:
        game.then(Charging(self.unit, self.target))

    def failed(self, game: Transaction) -> None:
        game.mark_party(self.unit, Mark.ASSAULTED)
