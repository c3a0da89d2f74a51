"""The batches of dice that settle what a shot, a blow or a marker hits."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from game.armies.special_rules import Amount
from game.armies.stat_changes import rolled_total
from game.rules.attacks import charts
from game.rules.attacks.bad_rolls import settle_bad_rolls
from game.rules.attacks.base_batch import BaseBatch, Stage
from game.rules.attacks.charts import needed
from game.rules.attacks.harm import Harm
from game.rules.attacks.hits import Hit, with_words
from game.rules.attacks.landed_hits import Hits
from game.rules.attacks.sight_and_cover import Hull, hull_of
from game.rules.attacks.under_markers import PlacedMarker, units_under
from game.rules.attacks.wound_rolls import ToSave
from game.rules.dice.dice_test import DiceTest, PassWords
from game.rules.effects.rolls import ChangedRoll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Transaction
from game.rules.model.questions import AskRoll
from game.rules.model.rules_in_play import Applied
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches, listed
from game.table.markers import BlastMarker
from game.table.polygons import along, turned

V = TypeVar("V", bound="ToHit | ToDrift")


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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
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

    def settle(self, game: Transaction, faces: Sequence[int]) -> Iterator[Stage | Harm]:
        hits, needs = self.count - self.partly, game.view.rules.markers.partly_under
        if faces:
            hits += self._tally(
                game, "partly_under", faces, ChangedRoll(DiceTest(needs)), "at the marker's edge hit"
            ).total()
        yield Hits(self.blow, self.target, hits, self.hulls)
