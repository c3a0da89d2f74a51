"""The batches of dice that wound a model, and those that save it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.base_batch import BaseBatch, Stage
from game.rules.attacks.charts import Save, needed
from game.rules.attacks.harm import DamageResult, Harm, HitsToEnter, Wounds
from game.rules.attacks.hits import Hit, with_words
from game.rules.attacks.impact import SecondChance
from game.rules.dice.dice_test import DiceTest, needs_text
from game.rules.effects.reach import uses_left
from game.rules.effects.rolls import ChangedRoll
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import AskRoll
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, listed


class ToWound(BaseBatch, frozen=True, tag="ToWound"):
    """Hits that roll to wound, and then meet `save`."""

    needs: int
    save: Save | None = None
    bare_save: Save | None = None
    """A wound whose natural face denies armour meets this one instead."""

    def changed_roll(self, view: View) -> ChangedRoll:
        roll = self._impact(view).wound_roll or ChangedRoll(DiceTest())
        return roll._replace(test=replace(roll.test, needs=self.needs))

    def ask(self, view: View) -> AskRoll | None:
        roll = self.changed_roll(view)
        victim = view.units[self.target].name
        text = f"{capitalised(self.blow.name)} wounds {victim} on {needed(self.needs)}{roll.note}."
        return self._asking(view, "to_wound", "Roll to wound", text, self.count * roll.test.size)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        known, roll = defence_of(game.unit(self.target)).known, self.changed_roll(game.view)
        if known and not self.save:
            roll = roll._replace(
                rules=tuple(dict.fromkeys(roll.rules + self._impact(game.view).save_roll(None).rules))
            )
        wounds = self._tally(
            game,
            "to_wound",
            faces,
            roll,
            "wound",
            "needs {}" + (", no save" if known and not self.save else ""),
        )
        if not known:
            yield HitsToEnter(self.target, wounds.total(), self.blow)
            return
        by_hit: Counter[tuple[Hit, Save | None]] = Counter()
        for outcome, count in sorted(wounds.items()):
            hit = with_words(self.blow, [word for word in outcome if word != "wounds"])
            by_hit[hit, self.bare_save if "no save" in outcome else self.save] += count
        yield from (ToSave(hit, self.target, count, save) for (hit, save), count in by_hit.items())


class ToSave(BaseBatch, frozen=True, tag="ToSave"):
    """Wounds that their victims may save. Only `candidates` can take them, if any are named."""

    save: Save | None
    candidates: tuple[int, ...] | None = None

    def changed_roll(self, view: View) -> ChangedRoll:
        return self._impact(view).save_roll(self.save)

    def ask(self, view: View) -> AskRoll | None:
        roll = self.changed_roll(view)
        if self.save is None or not roll.test.chance():
            return None
        needs = needed(roll.test.needs or 1)
        text = f"{view.units[self.target].name}: {self.save.kind} saves on {needs}{roll.note}."
        return self._asking(view, "save", "Roll to save", text, self.count * roll.test.size, own=True)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        wounds, landing, blow = self.count, self._impact(game.view), self.blow
        if self.save and faces:
            roll = self.changed_roll(game.view)
            wounds -= self._tally(game, "save", faces, roll, "saved", f"{self.save.kind}, needs {{}}").total()
        size = landing.wound_size
        if wounds and size.rules and any(model.wounds > 1 for model in landing.target.living):
            self._log(
                game,
                "rule",
                f"Each wound from {blow.name} takes {counted(size.value or 0, 'Wound')}",
                detail=listed(size.rules),
            )
        harm = Wounds(
            self.target,
            wounds,
            landing.is_outright,
            blow.pins,
            self.candidates,
            blow.mishap,
            size.value or 0,
            landing.lets_rise(self.save),
            blow.unit if blow.on_wounding else "",
            blow.on_wounding,
        )
        ways = landing.ways_to_ignore(self.save)
        yield ToAvoid(blow, self.target, wounds, harm, ways) if ways else harm


class ToAvoid(BaseBatch, frozen=True, tag="ToAvoid"):
    """So many of one `harm`, which the first of the target's `ways` may yet avoid."""

    harm: Wounds | DamageResult
    ways: tuple[SecondChance, ...]

    def _tries(self, view: View) -> int:
        left = uses_left(view, self.ways[0].by)
        return self.count if left is None else min(self.count, left)

    def ask(self, view: View) -> AskRoll | None:
        way, tries = self.ways[0], self._tries(view)
        if way.test is None or not tries:
            return None
        what = "Each wound" if isinstance(self.harm, Wounds) else f"The result “{self.harm.result}”"
        text = f"{what} on {view.units[self.target].name} is avoided on {needs_text(way.test)}."
        return self._asking(view, "rule", capitalised(way.by.rule), text, tries * way.test.size, own=True)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        (way, *others), harm, tries = self.ways, self.harm, self._tries(game.view)
        avoided = way.test.passed(faces) if way.test else tries
        if tries:
            game.spend(way.by, tries)
            if isinstance(harm, Wounds):
                text = f"{avoided} of {counted(tries, 'wound')} ignored"
            else:
                text = f"{harm.result} becomes {way.to or 'nothing'}" if avoided else f"still {harm.result}"
            facts: dict[str, Any] = (
                {"needs": way.test.needs, "detail": f"needs {needs_text(way.test)}"} if way.test else {}
            )
            game.log(
                "rule",
                f"{capitalised(way.by.rule)}: {text}",
                self.target,
                dice=faces,
                passed=avoided,
                **facts,
            )
        left = self.count - avoided
        if isinstance(harm, DamageResult) and avoided and way.to:
            yield replace(harm, result=way.to)
        if others:
            yield replace(self, count=left, ways=tuple(others))
        elif left:
            yield replace(harm, count=left) if isinstance(harm, Wounds) else harm
