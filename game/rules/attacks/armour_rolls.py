"""The batches of dice against a vehicle's armour, and on the damage charts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.rules.attacks.base_batch import BaseBatch, Stage
from game.rules.attacks.charts import Breach
from game.rules.attacks.harm import DamageResult, Harm
from game.rules.attacks.hits import Hit, strength_text
from game.rules.attacks.impact import Impact
from game.rules.attacks.sight_and_cover import Hull
from game.rules.attacks.wound_rolls import ToAvoid
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import count_combat_wounds
from game.rules.model.questions import AskRoll
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, listed


class ToPenetrate(BaseBatch, frozen=True, tag="ToPierce"):
    """Hits that roll against a vehicle's armour."""

    hulls: tuple[Hull, ...]
    """There is one for each hit."""
    so_far: tuple[int, ...] = ()
    """Where each hit has earned one more die, these are their totals without it."""

    def changed_roll(self, view: View) -> ChangedRoll:
        roll = self._impact(view).penetration_roll(self.hulls[0]) or ChangedRoll(DiceTest())
        return ChangedRoll(DiceTest(), roll.rules) if self.so_far else roll

    def _text(self, view: View) -> str:
        if self.so_far:
            return f"one more die is added to {listed(map(str, self.so_far))}{self.changed_roll(view).note}"
        return armour_text(self._impact(view), self.hulls)

    def ask(self, view: View) -> AskRoll | None:
        each = self.changed_roll(view).test.size
        text = f"{capitalised(self.blow.name)}: {self._text(view)}."
        text += f" Take the dice {each} at a time." if each > 1 and self.count > 1 else ""
        return self._asking(view, "armour", "Roll against armour", text, each * self.count)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        landing, test = self._impact(game.view), self.changed_roll(game.view).test
        breaches, further = [], []
        for hull, one, earlier in zip(
            self.hulls, test.tries(faces), self.so_far or [0] * self.count, strict=True
        ):
            total, outcome = earlier + test.total(one), test.outcome(one) or ()
            if "extra die" in outcome:
                further.append((hull, total))
            elif kind := landing.breach(hull, total, outcome):
                breaches.append((hull.model, kind))
        kinds = Counter(kind for _, kind in breaches)
        results = [counted(count, f"{kind} hit") for kind, count in kinds.items()]
        results += [f"{len(further)} with a die to add"] if further else []
        text = f"{capitalised(self.blow.name)}: {listed(results) or 'the armour holds'}"
        self._log(game, "armour", text, faces, passed=len(breaches), detail=self._text(game.view))
        # The vehicles of a squadron may have different rules, and so different rolls for damage.
        alike: dict[DiceTest, list[tuple[int, Breach]]] = {}
        for model, kind in breaches:
            alike.setdefault(landing.damage_roll(model).test, []).append((model, kind))
        yield from (ToDamage(self.blow, self.target, len(own), tuple(own)) for own in alike.values())
        if further:
            hulls, totals = zip(*further, strict=True)
            yield ToPenetrate(self.blow, self.target, len(further), hulls, totals)


def penetration_text(blow: Hit, hulls: Sequence[Hull]) -> str:
    """Words a roll against armour, as in `S 8 + 2D6 against side armour 11 (hull down: only glances)`."""
    dice = "D6" if blow.dice == 1 else f"{blow.dice}D6"
    if blow.spare_dice:
        dice = f"the best {'' if blow.dice == 1 else f'{blow.dice} '}of {blow.dice + blow.spare_dice}D6"
    faces = dict.fromkeys(
        f"{hull.facing} armour {hull.armour}" + (f" ({hull.shelter}: only glances)" if hull.shelter else "")
        for hull in hulls
    )
    return f"S {strength_text(blow)} + {dice} against {listed(faces)}"


def armour_text(landing: Impact, hulls: Sequence[Hull]) -> str:
    """Words a roll against armour as the rules leave it, and names those rules."""
    roll = landing.penetration_roll(hulls[0]) if hulls else None
    if roll is None:
        return "it cannot harm armour"
    blow = replace(landing.hit, S=roll.test.bonus, dice=roll.test.dice, spare_dice=roll.test.spare)
    changed = [
        replace(h, armour=landing.armour(h).value or 0, shelter=landing.only_glances(h)) for h in hulls
    ]
    return penetration_text(blow, changed) + roll.note


class ToDamage(BaseBatch, frozen=True, tag="ToDamage"):
    """Glancing and penetrating hits that roll on the damage charts."""

    breaches: tuple[tuple[int, Breach], ...]
    """Each comes with the number of the vehicle that took it."""

    def changed_roll(self, view: View) -> ChangedRoll:
        return self._impact(view).damage_roll(self.breaches[0][0])

    def ask(self, view: View) -> AskRoll | None:
        roll = self.changed_roll(view)
        text = f"{view.units[self.target].name}: {listed(kind for _, kind in self.breaches)}{roll.note}."
        return self._asking(view, "damage", "Roll for damage", text, self.count * roll.test.size)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        landing, roll = self._impact(game.view), self.changed_roll(game.view)
        results = [
            (model, *landing.damage(model, kind, roll.test.total(one)))
            for (model, kind), one in zip(self.breaches, roll.test.tries(faces), strict=True)
        ]
        text = f"Damage: {listed(result or 'nothing' for _, result, _ in results)}"
        rules = dict.fromkeys([*roll.rules, *(rule for _, _, swapped in results for rule in swapped)])
        detail = ", ".join([*[f"{roll.test.bonus:+}"] * bool(roll.test.bonus), *rules])
        self._log(game, "damage", text, faces, passed=len(results), detail=detail)
        # A glancing or penetrating hit counts as one wound.
        count_combat_wounds(game, game.unit(self.target).side.other, len(results))
        for model, result, _ in results:
            if result:
                harm, ways = DamageResult(self.target, model, result), landing.ways_to_lessen(model, result)
                yield ToAvoid(self.blow, self.target, 1, harm, ways) if ways else harm
