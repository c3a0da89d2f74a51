"""The batches of dice in an attack. Each leads to further batches, or to harm.

Saves store those that are waiting, so their tags and fields are part of the save format.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.armies.special_rules import Amount
from game.armies.stat_changes import rolled_total
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.bad_rolls import settle_bad_rolls
from game.rules.attacks.charts import Breach, Save, needed
from game.rules.attacks.hits import Hit, strength_text, with_strength, with_words
from game.rules.attacks.impact import Impact, SecondChance, can_harm, impact
from game.rules.attacks.sight_and_cover import Hull, hull_of
from game.rules.attacks.under_markers import PlacedMarker, units_under
from game.rules.dice.dice_test import DiceTest, PassWords, needs_text
from game.rules.effects.reach import uses_left
from game.rules.effects.rolls import ChangedRoll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import count_combat_wounds
from game.rules.model.actions import Damage
from game.rules.model.questions import AskRoll
from game.rules.model.rules_in_play import Applied
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches, listed
from game.table.markers import BlastMarker
from game.table.polygons import along, turned

V = TypeVar("V", bound="ToHit | ToDrift")


class Wounds(Struct, frozen=True, tag="Wounds", omit_defaults=True):
    """Wounds that a unit has failed to save, and has yet to take."""

    unit: str
    count: int
    outright: bool = False
    pins: bool = False
    candidates: tuple[int, ...] | None = None
    mishap: bool = False
    size: int = 1
    """Each takes so many Wounds from one model."""
    may_rise: bool = False
    dealer: str = ""
    on_wounding: tuple[tuple[Applied, int], ...] = ()
    """These effects of the `dealer` happen once the wounds are taken."""


class DamageResult(Struct, frozen=True, tag="Damaging"):
    """A result from the damage chart that one vehicle has yet to take."""

    unit: str
    model: int
    result: Damage


class HitsToEnter(Struct, frozen=True, tag="Unsettled"):
    """Hits on a unit that lacks the stats to take them."""

    unit: str
    count: int
    blow: Hit


Harm = Wounds | DamageResult | HitsToEnter


class BaseBatch(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """One stage of an attack, for `count` like blows at one target."""

    blow: Hit
    target: str
    count: int

    def ask(self, view: View) -> AskRoll | None:
        """Returns the roll that the batch waits for, or None if it needs no dice."""
        raise NotImplementedError

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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


class ToHit(BaseBatch, frozen=True, tag="ToHit"):
    """The roll to hit for `count` shots or attacks. With no `needs`, all of them hit."""

    needs: int | None = None
    hulls: tuple[Hull, ...] = ()
    burst: PlacedMarker | None = None
    rerolls: bool = False
    hot: tuple[int, ...] = ()
    """The models whose guns may get hot."""
    earlier_hits: int | None = None
    """The hits of the first roll, when this batch is the misses being rolled again."""
    rolled: tuple[int, ...] = ()
    """These dice, given by their sides, are rolled first and added to `count`."""
    changes: DiceTest | None = None
    """It is the whole roll, where rules have done more than change `needs` or have misses rolled again."""
    again: Applied | None = None
    rules: tuple[str, ...] = ()
    """These are the names of the rules that changed the roll, or the number of dice."""
    mishaps: tuple[Applied, ...] = ()
    """These rules make a bad roll jam the gun or backfire."""
    firer: int | None = None
    """This is the one model that is firing, if its gun can jam."""

    @property
    def test(self) -> DiceTest:
        """The roll that each shot or attack makes."""
        return self.changes or DiceTest(self.needs, again="failed" if self.rerolls else "")

    def with_roll(self, roll: ChangedRoll) -> "ToHit":
        """Returns these shots or attacks, with the roll that they make."""
        made = replace(self, needs=roll.test.needs, rules=tuple(dict.fromkeys(self.rules + roll.rules)))
        # Misses that are simply rolled again make a batch of their own, with its own line in the log.
        if not roll.mishaps and roll.test in (DiceTest(made.needs), DiceTest(made.needs, again="failed")):
            return replace(made, rerolls=bool(roll.test.again))
        return replace(made, changes=roll.test, again=roll.again, mishaps=roll.mishaps)

    def changed_roll(self, view: View) -> ChangedRoll | None:
        return ChangedRoll(self.changes, again=self.again) if self.changes and not self.rolled else None

    def ask(self, view: View) -> AskRoll | None:
        if self.rolled:
            return _ask_how_many(view, self)
        if self.needs is None:
            return None
        title = "Roll to hit" if self.earlier_hits is None else "Roll the misses again"
        text = f"{capitalised(self.blow.name)} hits {view.units[self.target].name} on {needed(self.needs)}."
        return self._asking(view, "to_hit", title, text, self.count * self.test.size)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        if self.rolled:
            yield replace(self, count=_how_many(game, self, faces), rolled=())
            return
        verb = "hit" if self.earlier_hits is None else "hit on the re-roll"
        hits = Counter[PassWords]({(): self.count})
        if self.needs is not None:
            hits = self._tally(game, "to_hit", faces, ChangedRoll(self.test, self.rules), verb)
        if self.rerolls and hits.total() < self.count:
            yield replace(self, count=self.count - hits.total(), rerolls=False, earlier_hits=hits.total())
            return
        hits[()] += self.earlier_hits or 0
        if self.burst is None:
            if self.needs is None:
                text = f"{capitalised(self.blow.name)}: {counted(self.count, 'automatic hit')}"
                self._log(game, "hits", text, detail=listed(self.rules))
            for outcome in sorted(hits):
                yield Hits(self.hit_after(outcome), self.target, hits[outcome], self.hulls)
        elif hits.total():
            yield from _landing(game, self, self.burst, hits.total())
        if self.hot and (burnt := sum(face <= game.view.rules.shooting.gets_hot for face in faces)):
            yield self._overheating(game, burnt)
        for hit, count in settle_bad_rolls(game, self.blow, self.firer, self.mishaps, self.test, faces):
            roller = game.unit(self.blow.unit)
            hulls = tuple(hull_of(roller, m.number, 0) for m in roller.living if m.profile.armour)
            yield Hits(hit, roller.id, count, hulls)

    def hit_after(self, outcome: PassWords) -> Hit:
        """Gives the hit that one outcome of the roll makes.

        A natural face does nothing for a marker or on armour.
        """
        return self.blow if self.hulls or self.burst else with_words(self.blow, outcome)

    def hit_chances(self) -> list[tuple[float, Hit]]:
        """Lists each kind of hit that one shot or attack can make, with its chance."""
        tries = self.count + len(self.rolled)
        return [
            (float(chance), self.hit_after(outcome)) for outcome, chance in self.test.outcomes(tries).items()
        ]

    def _overheating(self, game: Transaction, count: int) -> "ToSave":
        firer = game.unit(self.blow.unit)
        model = Situation(game.view, firer, firer.models[self.hot[0]])
        game.log("mishap", f"{firer.name}: {self.blow.name} gets hot", firer.id)
        save = charts.best_save(model.stat("Sv"), None, model.stat("invulnerable"), None)
        return ToSave(Hit(firer.id, "overheating", mishap=True), firer.id, count, save, self.hot)


def _ask_how_many(view: View, volley: "ToHit | ToDrift") -> AskRoll:
    noun = "attacks" if volley.blow.attack == "close combat" else "shots" if volley.blow.attack else "hits"
    text = f"{capitalised(volley.blow.name)} makes {count_text(volley)} {noun}."
    text += " A D3 is half a die, rounded up." if 3 in volley.rolled else ""
    return volley._asking(view, "how_many", f"Roll for the number of {noun}", text, len(volley.rolled))


def _how_many(game: Transaction, volley: "ToHit | ToDrift", faces: Sequence[int]) -> int:
    count = max(0, volley.count + rolled_total(volley.rolled, faces))
    volley._log(
        game, "how_many", f"{capitalised(volley.blow.name)}: {count_text(volley)} comes to {count}", faces
    )
    return count


def count_text(volley: "ToHit | ToDrift") -> str:
    """Words the number of shots or attacks, as `10` or `2D3+1`."""
    return str(Amount(volley.count, volley.rolled))


def mean_count(volley: "ToHit | ToDrift") -> float:
    """Gives the number of shots or attacks to be expected."""
    return max(0.0, volley.count + math.fsum((sides + 1) / 2 for sides in volley.rolled))


def merged(volleys: Iterable[V]) -> list[V]:
    """Puts like shots or attacks into one batch, so that they are rolled together."""
    batches: dict[V, V] = {}
    for volley in volleys:
        kind = replace(
            volley, count=0, rolled=(), **({"hot": (), "rules": ()} if isinstance(volley, ToHit) else {})
        )
        so_far = batches.get(kind, kind)
        so_far = replace(so_far, count=so_far.count + volley.count, rolled=so_far.rolled + volley.rolled)
        if isinstance(volley, ToHit) and isinstance(so_far, ToHit):
            so_far = replace(
                so_far, hot=so_far.hot + volley.hot, rules=tuple(dict.fromkeys(so_far.rules + volley.rules))
            )
        batches[kind] = so_far
    return list(batches.values())


class ToDrift(BaseBatch, frozen=True, tag="ToDrift"):
    """The drift of one of `count` markers: a die for whether it holds, one for how far, two for which way."""

    burst: PlacedMarker
    hulls: tuple[Hull, ...] = ()
    """The vehicles that the marker is aimed at. What it hits is settled when it lands."""
    rolled: tuple[int, ...] = ()
    inches_each: int = 1
    """It drifts so far for each pip."""

    def ask(self, view: View) -> AskRoll | None:
        if self.rolled:
            return _ask_how_many(view, self)
        text = (
            f"The marker holds if the first die is {needed(view.rules.markers.holds)}. "
            "If not, the second is how far it drifts, and the last two are which way."
        )
        text += f" Fired blind, it drifts {self.inches_each} times as far." if self.inches_each > 1 else ""
        return self._asking(view, "drift", f"Roll for drift: {self.blow.name}", text, 4)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        if self.rolled:
            yield replace(self, count=_how_many(game, self, faces), rolled=())
            return
        holds, burst = faces[0] >= game.view.rules.markers.holds, self.burst
        distance = faces[1] * self.inches_each
        if not holds and isinstance(burst.marker, BlastMarker):
            burst = replace(burst, marker=drifted(burst.marker, distance, *faces[2:]))
        text = "lands on target" if holds else f"drifts {inches(distance)}"
        shown = f"It rolled {faces[0]}, and holds on {needed(game.view.rules.markers.holds)}"
        shown += "" if holds else f"; {faces[1]} is how far, and {faces[2]} and {faces[3]} are which way"
        self._log(game, "drift", f"{capitalised(self.blow.name)} {text}", faces, dice_text=shown)
        yield from _landing(game, self, burst, 1)
        yield replace(self, count=self.count - 1)


def drifted(disc: BlastMarker, distance: int, sixth: int, step: int) -> BlastMarker:
    """Moves a blast marker in one of 36 directions, which two dice give clockwise from north."""
    direction = turned((0.0, 1.0), -60 * (sixth - 1) - 10 * (step - 1))
    return BlastMarker(along(disc.centre, direction, distance), disc.radius)


def _landing(game: Transaction, shot: BaseBatch, burst: PlacedMarker, times: int) -> Iterator["UnderMarker"]:
    caught = units_under(game.view, burst, game.unit(shot.blow.unit))
    models: Counter[str] = Counter()
    for each in caught:
        models[each.unit] += each.wholly + each.partly
    what = (
        listed(f"{counted(count, 'model')} of {game.unit(id).name}" for id, count in models.items())
        or "nobody"
    )
    text = f"{capitalised(shot.blow.name)} covers {what}"
    game.log("marker", text, shot.blow.unit, target=shot.target, marker=burst.marker.outline)
    for unit, wholly, partly, hulls in caught:
        yield UnderMarker(shot.blow, unit, (wholly + partly) * times, partly * times, hulls)


class UnderMarker(BaseBatch, frozen=True, tag="UnderMarker"):
    """The hits on `count` models under a marker, of which those only `partly` under it are rolled for."""

    partly: int
    hulls: tuple[Hull, ...] = ()

    def ask(self, view: View) -> AskRoll | None:
        if not self.partly:
            return None
        text = f"Each model partly under the marker is hit on {needed(view.rules.markers.partly_under)}."
        return self._asking(view, "partly_under", "Roll for the marker's edge", text, self.partly)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        hits, needs = self.count - self.partly, game.view.rules.markers.partly_under
        if faces:
            hits += self._tally(
                game, "partly_under", faces, ChangedRoll(DiceTest(needs)), "at the marker's edge hit"
            ).total()
        yield Hits(self.blow, self.target, hits, self.hulls)


class Hits(Struct, frozen=True, tag="Hits", omit_defaults=True):
    """Hits that have landed on a unit, and have yet to be dealt out among its models."""

    blow: Hit
    target: str
    count: int
    hulls: tuple[Hull, ...] = ()

    def shared_out(self, game: Transaction, earlier: int) -> Iterator["Batch | Harm"]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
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


Batch = ToHit | ToDrift | UnderMarker | ToRollStrength | ToWound | ToSave | ToAvoid | ToPenetrate | ToDamage
