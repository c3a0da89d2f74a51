"""What some batches of attacks can be expected to do. Counted, never sampled."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.casualties import in_order_of_loss
from game.rules.attacks.hit_rolls import ToDrift, ToHit, drifted
from game.rules.attacks.hits import WRECKING, Hit
from game.rules.attacks.impact import Wound, damage_chances, hits_taken, saves_against, wound_chances
from game.rules.attacks.sight_and_cover import Hull, hull_under_fire, lookout
from game.rules.attacks.under_markers import PlacedMarker, units_under
from game.rules.dice.chances import FACES, mixed_totals
from game.rules.effects.reach import uses_left
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.shooting.shots import Volley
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
    kinds: tuple[tuple[float, Hit], ...] = ()
    """Where natural faces make hits of several kinds, these are the kinds, each with its share."""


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
    """Lists every chance of a hit that a batch has on a target."""
    if isinstance(volley, ToDrift):
        each = list(_drifting(view, volley, target))
    else:
        kinds = volley.hit_chances()
        chance = math.fsum(share for share, _ in kinds)
        is_mixed = any(hit != volley.blow for _, hit in kinds)
        one = HitChance(
            chance, volley.blow, volley.hulls, tuple((p / chance, hit) for p, hit in kinds) * is_mixed
        )
        each = list(_under_marker(view, volley.burst, one, target)) if volley.burst else [one]
    return [one._replace(chance=one.chance * fired) for fired in _chances_of_firing(volley) for one in each]


def _chances_of_firing(volley: Volley) -> list[float]:
    """Gives the chance that there is a first shot, a second, and so on."""
    counts = [(volley.count + total, chance) for total, chance in mixed_totals(volley.rolled)]
    return [math.fsum(chance for count, chance in counts if count > shot) for shot in range(counts[-1][0])]


def _under_marker(view: View, burst: PlacedMarker, one: HitChance, target: Unit) -> Iterator[HitChance]:
    edge = charts.chance(view.rules.markers.partly_under)
    for unit, wholly, partly, hulls in units_under(view, burst, view.units[one.blow.unit]):
        if unit == target.id:
            yield from [one._replace(hulls=hulls)] * wholly
            yield from [one._replace(chance=one.chance * edge, hulls=hulls)] * partly


def _drifting(view: View, volley: ToDrift, target: Unit) -> Iterator[HitChance]:
    burst, rules = volley.burst, view.rules.markers
    holds, edge = (
        charts.chance(rules.holds),
        charts.chance(rules.partly_under),
    )
    landings = [(holds, burst.marker)]
    if isinstance(burst.marker, BlastMarker):
        landings += [
            ((1 - holds) / 6**3, drifted(burst.marker, pips * volley.inches_each, *way))
            for pips, *way in product(FACES, repeat=3)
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


def unsaved_wounds(view: View, each: HitChance, target: Unit, place: int) -> dict[Wound, float]:
    """Gives the chance of each kind of unsaved wound, if a try makes the hit at this `place`."""
    chances: dict[Wound, float] = {}
    for share, hit in each.kinds or ((1.0, each.blow),):
        for wound, chance in wound_chances(view, hit, target, place).items():
            chances[wound] = chances.get(wound, 0.0) + share * chance
    return chances


def _on_models(view: View, tries: Sequence[HitChance], target: Unit) -> tuple[float, float]:
    models = [model.wounds for model in in_order_of_loss(target.living)]
    harms = {
        key: [
            unsaved_wounds(view, each, target, place)
            for place in range(len(saves_against(view, each.blow, target)))
        ]
        for key, each in {(each.blow, each.kinds): each for each in tries}.items()
    }
    turns = len(models) if any(own.count(own[0]) < len(own) for own in harms.values()) else 1
    wounds, losses = 0.0, {_Losses(): 1.0}
    for each, places in zip(tries, _places(tries, turns), strict=True):
        harm, chances = harms[each.blow, each.kinds], dict[Wound, float]()
        for place, share in enumerate(places):
            for wound, chance in harm[place % len(harm)].items():
                chances[wound] = chances.get(wound, 0.0) + share * chance
        if_hit = losses
        for _ in range(hits_taken(view, each.blow, target, ())):
            if_hit, suffered = _after_a_hit(view, if_hit, chances, models)
            wounds += each.chance * suffered
        losses = {state: p * (1 - each.chance) for state, p in losses.items()}
        for state, p in if_hit.items():
            losses[state] = losses.get(state, 0.0) + p * each.chance
    return wounds, math.fsum(p * state.casualties(models) for state, p in losses.items())


class _Losses(NamedTuple):
    """What a unit has suffered so far in an attack."""

    killed_outright: int = 0
    wounds: int = 0
    rescues: int = 0
    """So many limited chances to ignore a wound have been tried."""

    def casualties(self, models: Sequence[int]) -> int:
        """Outright kills are taken first, as the referee takes them."""
        return self.killed_outright + sum(
            at <= self.wounds for at in accumulate(models[self.killed_outright :])
        )

    def after(self, wound: Wound, models: Sequence[int]) -> "_Losses":
        if wound.outright and max(models) > 1:
            return self._replace(killed_outright=min(len(models), self.killed_outright + 1))
        model_ends = next((at for at in accumulate(models) if at > self.wounds), self.wounds)
        return self._replace(wounds=min(self.wounds + wound.size, model_ends))


def _after_a_hit(
    view: View, before: Mapping[_Losses, float], chances: Mapping[Wound, float], models: Sequence[int]
) -> tuple[dict[_Losses, float], float]:
    """Gives the chance of each state after one more hit, and the chance that it wounded."""
    harmless, suffered = 1 - math.fsum(chances.values()), 0.0
    after = {state: p * harmless for state, p in before.items()}
    for wound, chance in chances.items():
        rescues = [way.chance for way in wound.limited for _ in range(uses_left(view, way.by) or 0)]
        for state, p in before.items():
            ignored = rescues[state.rescues] if state.rescues < len(rescues) else 0.0
            tried = state._replace(rescues=state.rescues + 1) if ignored else state
            for end, share in ((tried, ignored), (tried.after(wound, models), 1 - ignored)):
                after[end] = after.get(end, 0.0) + p * chance * share
            suffered += p * chance * (1 - ignored)
    return after, suffered


def _on_vehicles(view: View, tries: Sequence[HitChance], target: Unit) -> tuple[float, float]:
    turns = math.lcm(*(len(each.hulls) for each in tries))
    breaches, survives = 0.0, {model.number: 1.0 for model in target.living}
    for each, places in zip(tries, _places(tries, turns), strict=True):
        for place, hull in enumerate(each.hulls):
            struck = each.chance * math.fsum(places[place :: len(each.hulls)])
            chances = damage_chances(view, each.blow, target, hull)
            times, wrecks = (
                hits_taken(view, each.blow, target, [hull]),
                math.fsum(chances[r] for r in WRECKING),
            )
            breaches += struck * times * math.fsum(chances.values())
            survives[hull.model] *= 1 - struck * (1 - (1 - wrecks) ** times)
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
