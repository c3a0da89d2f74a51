"""What every Leadership test has in common: the roll, and the second chances that rules give a failure."""

from typing import Any, NamedTuple

from msgspec.structs import replace

from game.rules.dice.dice_test import DiceTest, needs_text
from game.rules.effects.rolls import ChangedRoll, rule_test
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.model.questions import AskRoll, Question
from game.rules.model.rules_in_play import Applied
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, does, listed


class LeadershipTerms(NamedTuple):
    """One Leadership test, and the words for it."""

    unit: Unit
    roll: ChangedRoll
    kind: str
    """It is the kind of the test's log line."""
    name: str
    """It completes `X passes …`, as `a Morale test` does."""


class LeadershipTask(Task, frozen=True, kw_only=True, tag="LeadershipTask"):
    """A task that takes a Leadership test.

    A subclass gives its `terms`, and says what passing and failing do.
    """

    failed_by: int = 0
    """Once the test itself has been failed, this is by how much."""
    tried: tuple[str, ...] = ()
    """These rules have had their second chance."""

    def terms(self, view: View) -> LeadershipTerms:
        """Describes the test as it now stands."""
        raise NotImplementedError

    def passed(self, game: Transaction) -> None:
        """Does whatever follows from a pass."""

    def failed(self, game: Transaction) -> None:
        """Does whatever follows from a failure."""

    def ask(
        self,
        game: Transaction,
        title: str,
        why: str,
        working: str,
        purpose: str = "",
        follows: bool = False,
        stakes: str = "",
    ) -> Question | None:
        """Asks for the test or for its next second chance, or settles it if no dice are needed."""
        terms = self.terms(game.view)
        unit, roll = terms.unit, terms.roll
        if not self.failed_by and roll.certain != "fail":
            working = ", ".join([working, *(rule for rule in roll.rules if rule not in working)])
            helps = listed(dict.fromkeys(each.rule for each in roll.second_chances))
            hope = f"If it fails, {helps} may save it." if roll.second_chances else ""
            needs = f"It passes on {roll.test.needs} or less ({working})."
            text = " ".join(filter(None, (why, needs, hope, stakes)))
            return AskRoll(
                purpose or terms.kind,
                roll.test.size,
                follows=follows,
                side=unit.side,
                title=title,
                text=text,
                unit=unit.id,
            )
        chance = self._second_chance(roll)
        if chance is None:
            if not self.failed_by:
                game.log(terms.kind, f"{does(unit, 'fail')} {terms.name}", unit.id, detail=listed(roll.rules))
            self.failed(game)
        elif chance.effect.test is None:
            self._rescue(game, terms, chance, ())
        else:
            test = rule_test(Situation(game.view, unit), chance.effect.test)
            text = f"{unit.name} failed {terms.name}, but {needs_text(test)} passes it after all."
            return AskRoll(
                "rule",
                test.size,
                follows=True,
                side=unit.side,
                title=capitalised(chance.rule),
                text=text,
                unit=unit.id,
            )
        return None

    def _second_chance(self, roll: ChangedRoll) -> Applied | None:
        """Those that cost nothing are tried first."""
        waiting = (each for each in roll.second_chances if each.rule not in self.tried)
        return min(
            waiting,
            key=lambda each: bool(each.effect.uses or each.effect.hit or each.effect.move),
            default=None,
        )

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll | None:
        roll = self.terms(view).roll
        return None if self.failed_by or roll.certain else roll

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        terms = self.terms(game.view)
        unit, roll = terms.unit, terms.roll
        chance = self._second_chance(roll) if self.failed_by or roll.certain else None
        if chance and chance.effect.test:
            test = rule_test(Situation(game.view, unit), chance.effect.test)
            if test.passes(faces):
                self._rescue(game, terms, chance, faces, test)
                return
            game.spend(chance)
            text = f"{capitalised(chance.rule)} does not save {unit.name}"
            game.log(
                "rule",
                text,
                unit.id,
                dice=faces,
                needs=test.needs,
                passed=0,
                detail=f"needed {needs_text(test)}",
            )
            game.then(replace(self, failed_by=self.failed_by or 1, tried=(*self.tried, chance.rule)))
            return
        is_passed = roll.test.passes(faces)
        game.log(
            terms.kind,
            self.verdict(terms, is_passed),
            unit.id,
            dice=faces,
            needs=roll.test.needs,
            passed=int(is_passed),
            detail=f"needed {roll.test.needs} or less{roll.note}",
        )
        if is_passed:
            self.passed(game)
        elif roll.second_chances:
            game.then(replace(self, failed_by=roll.test.total(faces) - (roll.test.needs or 0)))
        else:
            self.failed(game)

    def verdict(self, terms: LeadershipTerms, is_passed: bool) -> str:
        """Words the result for the log."""
        return f"{does(terms.unit, 'pass' if is_passed else 'fail')} {terms.name}"

    def _rescue(
        self,
        game: Transaction,
        terms: LeadershipTerms,
        chance: Applied,
        faces: tuple[int, ...],
        test: DiceTest | None = None,
    ) -> None:
        game.spend(chance)
        text = f"{capitalised(chance.rule)}: {does(terms.unit, 'pass')} after all"
        facts: dict[str, Any] = (
            {"needs": test.needs, "passed": 1, "detail": f"needed {needs_text(test)}"} if test else {}
        )
        game.log("rule", text, terms.unit.id, dice=faces, **facts)
        game.then(*game.reactions(Moment("", (terms.unit.id,), price=chance, margin=self.failed_by)))
        self.passed(game)
