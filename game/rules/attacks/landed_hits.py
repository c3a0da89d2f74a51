"""Hits that have landed on a unit, and how they are dealt out among its models."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.armies.stat_changes import rolled_total
from game.rules.attacks.armour_rolls import ToPenetrate
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.base_batch import BaseBatch, Stage
from game.rules.attacks.harm import Harm, HitsToEnter
from game.rules.attacks.hits import Hit, strength_text, with_strength, with_words
from game.rules.attacks.impact import Impact, can_harm, impact
from game.rules.attacks.sight_and_cover import Hull
from game.rules.attacks.wound_rolls import ToSave, ToWound
from game.rules.dice.dice_test import DiceTest
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import AskRoll
from game.rules.model.view import View
from game.rules.model.wording import capitalised, listed


class Hits(Stage, frozen=True, tag="Hits", omit_defaults=True):
    """Hits that have landed on a unit, and have yet to be dealt out among its models."""

    blow: Hit
    target: str
    count: int
    hulls: tuple[Hull, ...] = ()

    def shared_out(self, game: Transaction, earlier: int) -> Iterator[Stage | Harm]:
        """Deals them round the target's models, carrying on from the attack's `earlier` hits."""
        view, target = game.view, game.unit(self.target)
        if not defence_of(target).known:
            yield HitsToEnter(self.target, self.count, self.blow)
            return
        if self.blow.rolled_S:
            yield ToRollStrength(self.blow, self.target, self.count, self.hulls)
            return
        landing = impact(view, self.blow, target)
        each = landing.hits_taken(self.hulls[0] if self.hulls else None)
        turns = [turn for turn in range(earlier, earlier + self.count) for _ in range(each.value or 0)]
        if each.rules:
            text = f"{capitalised(self.blow.name)}: each hit on {target.name} counts as {each.value}"
            game.log("hits", text, self.blow.unit, target=self.target, detail=listed(each.rules))
        if not can_harm(view, self.blow, target, self.hulls):
            text = f"{capitalised(self.blow.name)} cannot harm {target.name}"
            game.log("hits", text, self.blow.unit, target=self.target)
        elif self.hulls:
            yield from self._on_armour(landing, [self.hulls[turn % len(self.hulls)] for turn in turns])
        elif roll := landing.wound_roll:
            bare = impact(view, with_words(self.blow, ["no save"]), target) if roll.test.on_face else landing
            saves = Counter(
                (landing.saves[turn % len(landing.saves)], bare.saves[turn % len(bare.saves)])
                for turn in turns
            )
            for (save, bare_save), count in saves.items():
                if roll.test.needs is None:
                    yield ToSave(self.blow, self.target, count, save)
                else:
                    yield ToWound(
                        self.blow,
                        self.target,
                        count,
                        roll.test.needs,
                        save,
                        bare_save if roll.test.on_face else None,
                    )

    def _on_armour(self, landing: Impact, hulls: Sequence[Hull]) -> Iterator["ToPenetrate"]:
        """Hits are rolled together if they take the same dice, and roll the same ones again."""
        alike: dict[DiceTest, list[Hull]] = {}
        for hull in hulls:
            if roll := landing.penetration_roll(hull):
                alike.setdefault(roll.test if roll.test.again else replace(roll.test, needs=None), []).append(
                    hull
                )
        for own in alike.values():
            yield ToPenetrate(self.blow, self.target, len(own), tuple(own))


class ToRollStrength(BaseBatch, frozen=True, tag="ToRollStrength"):
    """Hits that each roll for their Strength."""

    hulls: tuple[Hull, ...] = ()

    def ask(self, view: View) -> AskRoll | None:
        text = f"Each hit from {self.blow.name} has Strength {strength_text(self.blow)}."
        return self._asking(view, "strength", "Roll for Strength", text, self.count * len(self.blow.rolled_S))

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        dice = self.blow.rolled_S
        hits = [
            with_strength(self.blow, rolled_total(dice, one)) for one in DiceTest(dice=len(dice)).tries(faces)
        ]
        self._log(
            game,
            "strength",
            f"{capitalised(self.blow.name)}: Strength {listed(str(hit.S) for hit in hits)}",
            faces,
        )
        yield from (Hits(hit, self.target, count, self.hulls) for hit, count in Counter(hits).items())
