"""What every batch of an attack's dice has in common.

Saves store the batches that are waiting, so their tags and fields are part of the save format.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from game.rules.attacks.charts import needed
from game.rules.attacks.harm import Harm
from game.rules.attacks.hits import Hit
from game.rules.attacks.impact import Impact, impact
from game.rules.dice.dice_test import PassWords
from game.rules.effects.rolls import ChangedRoll
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import AskRoll
from game.rules.model.view import View
from game.rules.model.wording import capitalised, listed


class Stage(Struct, frozen=True):
    """Something that an attack has yet to work through: a batch of dice, or hits to deal out."""


class BaseBatch(Stage, frozen=True, tag_field="type", omit_defaults=True):
    """The dice for `count` like blows at one target."""

    blow: Hit
    target: str
    count: int

    def ask(self, view: View) -> AskRoll | None:
        """Returns the roll that the batch waits for, or None if it needs no dice."""
        raise NotImplementedError

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        """Logs the batch's roll, and yields the batches and the harm that follow from it."""
        raise NotImplementedError

    def changed_roll(self, view: View) -> ChangedRoll | None:
        """Describes its roll, if a rule could have some of the dice rolled again."""
        return None

    def _impact(self, view: View) -> Impact:
        return impact(view, self.blow, view.units[self.target])

    def _asking(
        self, view: View, purpose: str, title: str, text: str, dice: int, own: bool = False
    ) -> AskRoll:
        """`own` is for a roll that the target's owner makes."""
        side = view.units[self.target if own or self.blow.mishap else self.blow.unit].side
        about: dict[str, Any] = {"unit": self.blow.unit, "target": self.target}
        return AskRoll(purpose, dice, follows=True, side=side, title=title, text=text, **about)

    def _log(self, game: Transaction, kind: str, text: str, faces: Sequence[int] = (), **facts: Any) -> None:
        if self.blow.mishap:
            game.log("mishap", text, self.target, dice=faces, **facts)
        else:
            game.log(kind, text, self.blow.unit, target=self.target, dice=faces, **facts)

    def _tally(
        self,
        game: Transaction,
        kind: str,
        faces: Sequence[int],
        roll: ChangedRoll,
        verb: str,
        detail: str = "needs {}",
    ) -> Counter[PassWords]:
        """Logs a roll, and counts the tries that pass in each way. `detail` has a place for what it needs."""
        test = roll.test
        passes = Counter(outcome for one in test.tries(faces) if (outcome := test.outcome(one)) is not None)
        text = f"{capitalised(self.blow.name)}: {passes.total()} of {len(faces) // test.size} {verb}"
        special = "".join(
            f", {count} with {_outcome_text(words)}" for words, count in passes.items() if words
        )
        detail = detail.replace("{}", needed(test.needs or 1)) + special + roll.note
        self._log(game, kind, text, faces, needs=test.needs, passed=passes.total(), detail=detail)
        return passes


def _outcome_text(words: PassWords) -> str:
    said = {"wounds": "a sure wound", "no save": "no armour save", "kills outright": "an outright kill"}
    return listed(said[word] for word in words)
