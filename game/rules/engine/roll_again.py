"""What happens between a roll and the task that asked for it: a re-roll, or a choice among the dice."""

from itertools import combinations

from msgspec.structs import replace

from game.rules.dice.chances import faces_text
from game.rules.dice.dice_test import DiceTest
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Roll
from game.rules.model.questions import AskChoice, AskRoll, Choice, Question, Topic
from game.rules.model.wording import capitalised

ROLL_AGAIN = "Roll again"
"""This is the title of every second roll."""


def take_roll(game: Transaction, roll: Roll) -> None:
    """Answers the pending roll, by way of any re-roll or choice that a rule adds to it."""
    task, question = game.waiting_task(), game.view.question
    changed = task.changed_roll(game.view, roll.unit) if task else None
    if changed is None or not isinstance(question, AskRoll):
        game.answer(roll)
    elif changed.again and (places := changed.test.to_roll_again(roll.faces)):
        rule = changed.again.rule
        game.spend(changed.again, len({place // changed.test.size for place in places}))
        text = (
            f"{capitalised(rule)}: {len(places)} {'die is' if len(places) == 1 else 'dice are'} rolled again"
        )
        game.log("reroll", text, roll.unit or question.unit, target=question.target, dice=roll.faces)
        game.then(RollAgain(roll, places, rule, question, changed.test))
    elif changed.test.keep == "chosen":
        game.then(KeepDice(roll, question, changed.test))
    else:
        game.answer(roll)


class RollAgain(Task, frozen=True, tag="RollAgain"):
    """Rolls the dice at some `places` of a roll a second time. The task that `asked` waits beneath it."""

    first: Roll
    places: tuple[int, ...]
    rule: str
    asked: AskRoll
    test: DiceTest

    def begin(self, game: Transaction) -> Question | None:
        unit, text = self.first.unit or self.asked.unit, f"{capitalised(self.rule)}. {self.asked.text}"
        units = (unit,) if unit and self.asked.units else ()
        return replace(
            self.asked,
            title=ROLL_AGAIN,
            text=text,
            dice=len(self.places),
            unit=unit,
            units=units,
            follows=True,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        second = dict(zip(self.places, faces, strict=True))
        roll = replace(
            self.first, faces=tuple(second.get(at, face) for at, face in enumerate(self.first.faces))
        )
        if self.test.keep == "chosen":
            game.then(KeepDice(roll, self.asked, self.test))
        else:
            game.resume(roll, self.asked.dice)


class KeepDice(Task, frozen=True, tag="KeepDice"):
    """Lets the roller choose which dice of a distance count. The task that `asked` waits beneath it."""

    roll: Roll
    asked: AskRoll
    test: DiceTest

    def _options(self) -> dict[str, tuple[int, ...]]:
        ways = sorted(combinations(self.roll.faces, self.test.dice), key=sum, reverse=not self.test.at_most)
        return {str(self.test.total(faces)): faces for faces in ways}

    def begin(self, game: Transaction) -> Question | None:
        options = self._options()
        if len(options) == 1:
            self.chosen(game, *options)
            return None
        choices = tuple(Choice(total, f"Go {total}″", faces_text(faces)) for total, faces in options.items())
        text = f"The roll was {faces_text(self.roll.faces)}, and {self.test.dice} of those dice count."
        return AskChoice(
            Topic.KEEP_DICE,
            choices,
            side=self.asked.side,
            title="Choose your dice",
            text=text,
            unit=self.asked.unit,
        )

    def chosen(self, game: Transaction, option: str) -> None:
        game.log("reroll", f"The dice that make {option} are kept", self.asked.unit, dice=self.roll.faces)
        game.resume(replace(self.roll, faces=self._options()[option]), self.asked.dice)
