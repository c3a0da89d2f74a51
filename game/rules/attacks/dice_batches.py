"""The batches of dice in an attack. Each leads to further batches, or to harm.

Saves store those that are waiting, so their tags and fields are part of the save format.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.armies.profiles import Rule
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.charts import Breach, Save, needed
from game.rules.attacks.hits import (
    Hit,
    PlacedMarker,
    armour_total,
    can_harm,
    is_outright,
    saves_against,
    units_under,
    wound_needs,
)
from game.rules.attacks.sight_and_cover import Hull
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import count_combat_wounds
from game.rules.model.actions import Damage
from game.rules.model.questions import AskRoll
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches, listed
from game.table.markers import BlastMarker
from game.table.polygons import along, turned


class Wounds(Struct, frozen=True, tag="Wounds", omit_defaults=True):
    """Wounds that a unit has failed to save, and has yet to take."""

    unit: str
    count: int
    outright: bool = False
    pins: bool = False
    candidates: tuple[int, ...] | None = None
    mishap: bool = False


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
        self, game: Transaction, kind: str, faces: Sequence[int], needs: int, verb: str, **facts: Any
    ) -> int:
        passed = DiceTest(needs).passed(faces)
        text = f"{capitalised(self.blow.name)}: {passed} of {len(faces)} {verb}"
        facts.setdefault("detail", f"needs {needed(needs)}")
        self._log(game, kind, text, faces, needs=needs, passed=passed, **facts)
        return passed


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

    @property
    def test(self) -> DiceTest:
        """The roll that each shot or attack makes."""
        return DiceTest(self.needs, again="failed" if self.rerolls else "")

    def ask(self, view: View) -> AskRoll | None:
        if self.needs is None:
            return None
        title = "Roll to hit" if self.earlier_hits is None else "Roll the misses again"
        text = f"{capitalised(self.blow.name)} hits {view.units[self.target].name} on {needed(self.needs)}."
        return self._asking(view, "to_hit", title, text, self.count)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        verb = "hit" if self.earlier_hits is None else "hit on the re-roll"
        hits = self.count if self.needs is None else self._tally(game, "to_hit", faces, self.needs, verb)
        if self.rerolls and hits < self.count:
            yield replace(self, count=self.count - hits, rerolls=False, earlier_hits=hits)
            return
        hits += self.earlier_hits or 0
        if self.burst is None:
            if self.needs is None:
                self._log(game, "hits", f"{capitalised(self.blow.name)}: {counted(hits, 'automatic hit')}")
            yield Hits(self.blow, self.target, hits, self.hulls)
        elif hits:
            yield from _landing(game, self, self.burst, hits)
        if self.hot and (burnt := sum(face <= game.view.rules.shooting.gets_hot for face in faces)):
            yield self._overheating(game, burnt)

    def _overheating(self, game: Transaction, count: int) -> "ToSave":
        firer = game.unit(self.blow.unit)
        profile = firer.models[self.hot[0]].profile
        game.log("mishap", f"{firer.name}: {self.blow.name} gets hot", firer.id)
        save = charts.best_save(profile.Sv, None, profile.invulnerable, None)
        return ToSave(Hit(firer.id, "overheating", mishap=True), firer.id, count, save, self.hot)


class ToDrift(BaseBatch, frozen=True, tag="ToDrift"):
    """The drift of one of `count` markers: a die for whether it holds, one for how far, two for which way."""

    burst: PlacedMarker
    hulls: tuple[Hull, ...] = ()
    """The vehicles that the marker is aimed at. What it hits is settled when it lands."""

    def ask(self, view: View) -> AskRoll | None:
        text = (
            f"The marker holds if the first die is {needed(view.rules.markers.holds)}. "
            "If not, the second is how far it drifts, and the last two are which way."
        )
        return self._asking(view, "drift", f"Roll for drift: {self.blow.name}", text, 4)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        holds, burst = faces[0] >= game.view.rules.markers.holds, self.burst
        if not holds and isinstance(burst.marker, BlastMarker):
            burst = replace(burst, marker=drifted(burst.marker, *faces[1:]))
        text = "lands on target" if holds else f"drifts {inches(faces[1])}"
        self._log(game, "drift", f"{capitalised(self.blow.name)} {text}", faces)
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
            hits += self._tally(game, "partly_under", faces, needs, "at the marker's edge hit")
        yield Hits(self.blow, self.target, hits, self.hulls)


class Hits(Struct, frozen=True, tag="Hits", omit_defaults=True):
    """Hits that have landed on a unit, and have yet to be shared among its models."""

    blow: Hit
    target: str
    count: int
    hulls: tuple[Hull, ...] = ()

    def shared_out(self, game: Transaction, earlier: int) -> Iterator["Batch | Harm"]:
        """Deals the hits round the target's models, carrying on from the attack's `earlier` hits."""
        view, target, turns = game.view, game.unit(self.target), range(earlier, earlier + self.count)
        if not defence_of(target).known:
            yield HitsToEnter(self.target, self.count, self.blow)
        elif not can_harm(view, self.blow, target, self.hulls):
            text = f"{capitalised(self.blow.name)} cannot harm {target.name}"
            game.log("hits", text, self.blow.unit, target=self.target)
        elif self.hulls:
            hulls = tuple(self.hulls[turn % len(self.hulls)] for turn in turns)
            yield ToPenetrate(self.blow, self.target, self.count, hulls)
        elif (needs := wound_needs(view, self.blow, target)) is not None:
            saves = saves_against(view, self.blow, target)
            for save, count in Counter(saves[turn % len(saves)] for turn in turns).items():
                yield ToWound(self.blow, self.target, count, needs, save)


class ToWound(BaseBatch, frozen=True, tag="ToWound"):
    """The roll to wound for `count` hits that will all meet the same save."""

    needs: int
    save: Save | None = None

    def ask(self, view: View) -> AskRoll | None:
        text = f"{capitalised(self.blow.name)} wounds {view.units[self.target].name} on {needed(self.needs)}."
        return self._asking(view, "to_wound", "Roll to wound", text, self.count)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        known = defence_of(game.unit(self.target)).known
        detail = f"needs {needed(self.needs)}" + (", no save" if known and not self.save else "")
        wounds = self._tally(game, "to_wound", faces, self.needs, "wound", detail=detail)
        if known:
            yield ToSave(self.blow, self.target, wounds, self.save)
        elif wounds:
            yield HitsToEnter(self.target, wounds, self.blow)


class ToSave(BaseBatch, frozen=True, tag="ToSave"):
    """The saving throws against `count` wounds. With no `save`, every wound is taken."""

    save: Save | None
    candidates: tuple[int, ...] | None = None

    def ask(self, view: View) -> AskRoll | None:
        if self.save is None:
            return None
        text = f"{view.units[self.target].name}: {self.save.kind} saves on {needed(self.save.needs)}."
        return self._asking(view, "save", "Roll to save", text, self.count, own=True)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        wounds = self.count
        if self.save:
            detail = f"{self.save.kind}, needs {needed(self.save.needs)}"
            wounds -= self._tally(game, "save", faces, self.save.needs, "saved", detail=detail)
        if wounds:
            outright = is_outright(game.view, self.blow, game.unit(self.target))
            yield Wounds(self.target, wounds, outright, self.blow.pins, self.candidates, self.blow.mishap)


class ToPenetrate(BaseBatch, frozen=True, tag="ToPierce"):
    """The roll against armour for `count` hits on vehicles."""

    hulls: tuple[Hull, ...]
    """The armour that each hit strikes, in order."""

    def ask(self, view: View) -> AskRoll | None:
        each = self.blow.dice + self.blow.spare_dice
        text = f"{capitalised(self.blow.name)}: {penetration_text(self.blow, self.hulls)}."
        text += f" Take the dice {each} at a time." if each > 1 and self.count > 1 else ""
        return self._asking(view, "armour", "Roll against armour", text, each * self.count)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        each, breaches = len(faces) // self.count, []
        for place, hull in enumerate(self.hulls):
            total = armour_total(self.blow, faces[each * place : each * (place + 1)])
            if kind := charts.breach(total, hull.armour, bool(hull.shelter)):
                breaches.append((hull.model, kind))
        kinds = Counter(kind for _, kind in breaches)
        what = listed(counted(count, f"{kind} hit") for kind, count in kinds.items()) or "the armour holds"
        text, detail = f"{capitalised(self.blow.name)}: {what}", penetration_text(self.blow, self.hulls)
        self._log(game, "armour", text, faces, passed=len(breaches), detail=detail)
        yield ToDamage(self.blow, self.target, len(breaches), tuple(breaches))


def penetration_text(blow: Hit, hulls: Sequence[Hull]) -> str:
    """Words a roll against armour, as in `S 8 + 2D6 against side armour 11 (hull down: only glances)`."""
    dice = "D6" if blow.dice == 1 else f"{blow.dice}D6"
    if blow.spare_dice:
        dice = f"the best {'' if blow.dice == 1 else f'{blow.dice} '}of {blow.dice + blow.spare_dice}D6"
    faces = dict.fromkeys(
        f"{hull.facing} armour {hull.armour}" + (f" ({hull.shelter}: only glances)" if hull.shelter else "")
        for hull in hulls
    )
    return f"S {blow.S} + {dice} against {listed(faces)}"


class ToDamage(BaseBatch, frozen=True, tag="ToDamage"):
    """The roll on the damage charts for `count` glancing or penetrating hits."""

    breaches: tuple[tuple[int, Breach], ...]
    """Each hit's kind, after the number of the vehicle that took it."""

    def ask(self, view: View) -> AskRoll | None:
        text = f"{view.units[self.target].name}: {listed(kind for _, kind in self.breaches)}."
        return self._asking(view, "damage", "Roll for damage", text, self.count)

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator["Batch | Hits | Harm"]:
        rules, open_topped = (
            game.view.rules,
            Situation(game.view, game.unit(self.target)).has(Rule.OPEN_TOPPED),
        )
        harms = [
            DamageResult(self.target, model, charts.damage(rules, kind, face, open_topped))
            for (model, kind), face in zip(self.breaches, faces, strict=True)
        ]
        text = f"Damage: {listed(harm.result for harm in harms)}"
        detail = f"+{rules.vehicles.open_topped}, open-topped" if open_topped else ""
        self._log(game, "damage", text, faces, passed=len(harms), detail=detail)
        # A glancing or penetrating hit counts as one wound.
        count_combat_wounds(game, game.unit(self.blow.unit).side, len(harms))
        yield from harms


Batch = ToHit | ToDrift | UnderMarker | ToWound | ToSave | ToPenetrate | ToDamage
