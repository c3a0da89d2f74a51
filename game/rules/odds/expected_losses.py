"""What some batches of attacks can be expected to do. Counted, never sampled."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.casualties import is_hurt
from game.rules.attacks.dice_batches import ToDrift, ToHit, drifted
from game.rules.attacks.hits import (
    WRECKING,
    Hit,
    damage_chances,
    is_outright,
    saves_against,
    units_under,
    wound_chance,
)
from game.rules.attacks.sight_and_cover import Hull, hull_under_fire, lookout
from game.rules.dice.chances import FACES
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.shooting.fire_plan import Volley, hit_chance
from game.table.markers import BlastMarker


class Expected(NamedTuple):
    """The average hits, wounds and casualties from an attack."""

    hits: float = 0.0
    wounds: float = 0.0
    """The unsaved wounds, however few models can take them, or a vehicle's glancing and penetrating hits."""
    casualties: float = 0.0
    """Models removed, or vehicles wrecked."""


class HitChance(NamedTuple):
    """One chance of one hit."""

    chance: float
    blow: Hit
    hulls: tuple[Hull, ...]


def expect(view: View, volleys: Iterable[Volley], target: Unit) -> Expected:
    """Works out what volleys do to a target on average.

    Hits and wounds are exact. Casualties take the hits as independent, as plain shots are.
    """
    tries = [each for volley in volleys for each in hit_chances(view, volley, target)]
    hits = math.fsum(each.chance for each in tries)
    if not defence_of(target).known:
        return Expected(hits)
    outcome = _on_vehicles if defence_of(target).armoured else _on_models
    return Expected(hits, *outcome(view, tries, target))


def hit_chances(view: View, volley: Volley, target: Unit) -> list[HitChance]:
    """Lists each hit that a volley could land on a target, with its chance."""
    if isinstance(volley, ToDrift):
        return list(_drifting(view, volley, target)) * volley.count
    chance = hit_chance(volley)
    if volley.burst is None:
        return [HitChance(chance, volley.blow, volley.hulls)] * volley.count
    edge, tries = charts.chance(view.rules.markers.partly_under), []
    for unit, wholly, partly, hulls in units_under(view, volley.burst, view.units[volley.blow.unit]):
        if unit == target.id:
            tries += [HitChance(chance, volley.blow, hulls)] * wholly
            tries += [HitChance(chance * edge, volley.blow, hulls)] * partly
    return tries * volley.count


def _drifting(view: View, volley: ToDrift, target: Unit) -> Iterator[HitChance]:
    burst, rules = volley.burst, view.rules.markers
    holds, edge = (
        charts.chance(rules.holds),
        charts.chance(rules.partly_under),
    )
    landings = [(holds, burst.marker)]
    if isinstance(burst.marker, BlastMarker):
        landings += [
            ((1 - holds) / 6**3, drifted(burst.marker, *faces)) for faces in product(FACES, repeat=3)
        ]
    eyes = None if burst.from_above else lookout(view, view.units[volley.blow.unit], target)
    for figure in target.figures:
        base = figure.footprint
        chance = math.fsum(
            odds * (1 if at.engulfs(base) else edge) for odds, at in landings if at.touches(base)
        )
        hulls = (hull_under_fire(view, figure, burst.firer, eyes),) if defence_of(target).armoured else ()
        yield HitChance(chance, volley.blow, hulls)


def _places(tries: Sequence[HitChance], models: int) -> Iterator[list[float]]:
    """Before each try: the chance of each number of earlier hits, counted round so many models."""
    places = [1.0] + [0.0] * (models - 1)
    for each in tries:
        yield places
        places = [p * (1 - each.chance) + places[n - 1] * each.chance for n, p in enumerate(places)]


def _on_models(view: View, tries: Sequence[HitChance], target: Unit) -> tuple[float, float]:
    harms = {
        blow: [wound_chance(view, blow, target, save) for save in saves_against(view, blow, target)]
        for blow in {each.blow for each in tries}
    }
    turns = len(target.living) if any(len(set(harm)) > 1 for harm in harms.values()) else 1
    in_order = sorted(target.living, key=lambda model: (not is_hurt(model), model.wounds))
    falls_at = list(accumulate(model.wounds for model in in_order))
    wounds, taken = 0.0, {0: 1.0}
    for each, places in zip(tries, _places(tries, turns), strict=True):
        harm = harms[each.blow]
        chance = each.chance * math.fsum(p * harm[n % len(harm)] for n, p in enumerate(places))
        size = in_order[-1].wounds if is_outright(view, each.blow, target) else 1
        wounds += chance
        before, taken = taken, {so_far: p * (1 - chance) for so_far, p in taken.items()}
        for so_far, p in before.items():
            after = min(so_far + size, falls_at[-1])
            taken[after] = taken.get(after, 0.0) + p * chance
    return wounds, math.fsum(p * sum(so_far >= at for at in falls_at) for so_far, p in taken.items())


def _on_vehicles(view: View, tries: Sequence[HitChance], target: Unit) -> tuple[float, float]:
    turns = math.lcm(*(len(each.hulls) for each in tries))
    breaches, survives = 0.0, {model.number: 1.0 for model in target.living}
    for each, places in zip(tries, _places(tries, turns), strict=True):
        for place, hull in enumerate(each.hulls):
            struck = each.chance * math.fsum(places[place :: len(each.hulls)])
            chances = damage_chances(view, each.blow, target, hull)
            breaches += struck * math.fsum(chances.values())
            survives[hull.model] *= 1 - struck * math.fsum(chances[result] for result in WRECKING)
    return breaches, math.fsum(1 - chance for chance in survives.values())


def expect_fight(view: View, steps: Iterable[Sequence[ToHit]]) -> dict[str, Expected]:
    """Estimates what each unit suffers in a combat. Each step is thinned by the losses expected before it."""
    suffered: dict[str, Expected] = {}
    for batches in steps:
        before = dict(suffered)
        for batch in batches:
            striker, target = view.units[batch.blow.unit], view.units[batch.target]
            standing = 1 - before.get(striker.id, Expected()).casualties / len(striker.living)
            fresh, so_far = expect(view, [batch], target), suffered.get(target.id, Expected())
            hits, wounds, casualties = (old + standing * new for old, new in zip(so_far, fresh, strict=True))
            suffered[target.id] = Expected(hits, wounds, min(casualties, len(target.living)))
    return suffered
