"""Who falls: the casualties that an owner would choose, and rough rolls for results that must be entered."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from game.advisor.stand_ins import with_stand_ins
from game.rules.assault.strikes_and_initiative import batches_of
from game.rules.assault.who_strikes_whom import strikes_of
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.casualties import whole_models_first
from game.rules.attacks.hits import WRECKING, Hit
from game.rules.attacks.impact import damage_chances, hits_taken
from game.rules.attacks.sight_and_cover import firing_bases, hull_of
from game.rules.model.actions import Damage, EnterResult, Loss, RemoveCasualties, Shoot
from game.rules.model.questions import AskCasualties, AskResult
from game.rules.model.units import Mark, Model, Unit
from game.rules.model.view import View
from game.rules.odds.expected_losses import HitChance, hit_chances, unsaved_wounds
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.shots import Volley
from game.table.shapes import centre_of, gap_to_point


def suggest_casualties(view: View, question: AskCasualties) -> RemoveCasualties:
    """Chooses the casualties that the owner would miss least."""
    unit = view.units[question.unit or ""]
    models = [model for model in _cheapest_first(view, unit) if model.number in question.candidates]
    return RemoveCasualties(tuple(whole_models_first(models, question.wounds, question.outright)))


def _cheapest_first(view: View, unit: Unit) -> list[Model]:
    """Sorts the models by their standing, and then the furthest from the thick of it first."""
    bases = {figure.number: figure.footprint for figure in unit.figures}
    foes = [base for id in unit.foes for base in view.units[id].footprints]
    heart = centre_of(foes or unit.footprints) if bases else None

    def order(model: Model) -> tuple[float, ...]:
        base = bases.get(model.number)
        return *standing(unit, model), -gap_to_point(base, heart) if base and heart else 0.0

    return sorted(unit.living, key=order)


def standing(unit: Unit, model: Model) -> tuple[int, ...]:
    """Gives a key by which a unit's rank and file sort before its specialists and leaders."""
    profile, lines = model.profile, unit.entry.profiles
    shared = {weapon.name for line in lines if line != profile for weapon in line.weapons}
    is_specialist = any(weapon.name not in shared for weapon in profile.weapons)
    is_leader = any((line.A or 0) < (profile.A or 0) for line in lines)
    return profile.wounds, -profile.count, profile.Ld or 0, is_specialist or is_leader


def suggest_result(view: View, question: AskResult, rng: random.Random) -> EnterResult:
    """Makes a rough roll for an attack that must be entered, with stand-ins for missing stats."""
    firers = view.party(view.units[question.unit]) if question.unit else []
    roll = _RoughRoll(with_stand_ins(view, [*firers, *(view.units[id] for id in question.units)]), rng)
    if question.combat:
        strikes = strikes_of(roll.view, [roll.view.units[id] for id in question.units])
        for _, together in groupby(strikes, key=lambda strike: strike.step):
            roll.fire(batches_of(roll.view, together))
    elif question.unit and question.target:
        if question.hits:
            roll.land(question.target, _settled_hits(roll.view, question, question.target))
        elif firing_bases(view, firers[0]) and view.units[question.target].on_table:
            held_back = Mark.FIRED_STEADY not in firers[0].marks
            order = Shoot(question.unit, question.target, ready_to_assault=held_back)
            roll.fire(FirePlan(roll.view, order).volleys())
    losses = tuple(loss for loss in roll.losses if loss.unit in question.units)
    return EnterResult(losses, pinning=roll.pins and not question.combat, rough=True)


def _settled_hits(view: View, question: AskResult, id: str) -> list[HitChance]:
    target = view.units[id]
    blow = Hit(id, "", question.strength, wounds_on=None if question.strength else 1)
    hulls = (hull_of(target, target.living[0].number, 0),) if defence_of(target).armoured else ()
    return [HitChance(1.0, blow, hulls)] * question.hits


class _RoughRoll:
    """Samples the forecast's own chances. `view` loses models as it goes, for a combat's later blows."""

    def __init__(self, view: View, rng: random.Random) -> None:
        self.view, self._rng = view, rng
        self.losses: list[Loss] = []
        self.pins = False

    def fire(self, volleys: Iterable[Volley]) -> None:
        tries: dict[str, list[HitChance]] = {}
        for volley in volleys:
            target = self.view.units[volley.target]
            tries.setdefault(target.id, []).extend(hit_chances(self.view, volley, target))
        for id, own in tries.items():
            self.land(id, own)

    def land(self, id: str, tries: Iterable[HitChance]) -> None:
        target = self.view.units[id]
        hits = [
            each
            for each in tries
            if self._rng.random() < each.chance
            for _ in range(hits_taken(self.view, each.blow, target, each.hulls))
        ]
        losses = list(
            self._damage(target, hits) if defence_of(target).armoured else self._wounds(target, hits)
        )
        models = list(target.models)
        for loss in losses:
            left = 0 if loss.damage in WRECKING else models[loss.model].wounds - loss.wounds
            models[loss.model] = replace(models[loss.model], wounds=left)
        self.view = replace(self.view, units={**self.view.units, id: replace(target, models=tuple(models))})
        self.losses += losses

    def _damage(self, target: Unit, hits: list[HitChance]) -> Iterator[Loss]:
        for turn, hit in enumerate(hits):
            hull = hit.hulls[turn % len(hit.hulls)]
            chances = damage_chances(self.view, hit.blow, target, hull)
            results: list[Damage | None] = [None, *chances]
            (result,) = self._rng.choices(
                results, [max(0, 1 - math.fsum(chances.values())), *chances.values()]
            )
            if result:
                yield Loss(target.id, hull.model, damage=result)

    def _wounds(self, target: Unit, hits: list[HitChance]) -> Iterator[Loss]:
        counts: Counter[bool] = Counter()
        for turn, hit in enumerate(hits):
            luck = self._rng.random()
            for wound, chance in unsaved_wounds(self.view, hit, target, turn).items():
                if 0 <= luck < chance:
                    counts[wound.outright] += 1
                    self.pins |= hit.blow.pins
                luck -= chance
        models = _cheapest_first(self.view, target)
        killed = whole_models_first(models, counts[True], outright=True)
        yield from (Loss(target.id, number, target.models[number].wounds) for number in killed)
        wounded = whole_models_first([m for m in models if m.number not in killed], counts[False], False)
        yield from (Loss(target.id, number, wounds) for number, wounds in Counter(wounded).items())
