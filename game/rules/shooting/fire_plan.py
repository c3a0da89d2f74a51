"""Who fires what at a target, and who cannot and why. The forecast and the ruling both start here."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial
from typing import Any, TypeVar

from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon
from game.armies.stat_changes import Changed
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import (
    after_moving,
    defence_of,
    drifts,
    guns_of,
    has_moved,
    is_shaken_or_stunned,
    missing_to_fire,
)
from game.rules.attacks.bad_rolls import can_jam
from game.rules.attacks.hit_rolls import ToDrift, ToHit, mean_count, merged
from game.rules.attacks.hits import gun_hit
from game.rules.attacks.impact import can_harm, expected_kills
from game.rules.attacks.sight_and_cover import (
    Hull,
    blocker_name,
    firing_bases,
    firing_points,
    hull_under_fire,
    is_clear,
    lookout,
    nearest_seen,
)
from game.rules.attacks.under_markers import PlacedMarker
from game.rules.dice.dice_test import NEVER, DiceTest
from game.rules.effects.conditions import Facts
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.model.actions import Shoot
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.model.wording import inches, listed
from game.rules.positions.recall import EVERYWHERE, area_of, recalled, watch, watch_ground
from game.rules.shooting.blasts_and_templates import Aiming, coverage, uses_marker
from game.rules.shooting.darkness import why_unseen
from game.rules.shooting.gun_choice import best_first, guns_fired, one_mode_each
from game.rules.shooting.rate_of_fire import (
    ammunition,
    as_fired,
    fires_on_the_move,
    firing_places,
    further_gun_skill,
    guns_allowed,
    guns_at_hand,
    rate_of,
    reach_of,
)
from game.rules.shooting.shots import HeldFire, Shot, Volley
from game.rules.shooting.split_fire import why_used
from game.table.line_of_sight import SightChecker, Sightline
from game.table.shapes import TOUCH, Footprint, centre_of, gap, gap_between
from game.table.zones import gap_lower_bound

SIGHT_BLOCKED = "line of sight blocked"
OUT_OF_RANGE = "out of range"
T = TypeVar("T")

_DRIFTING_SHARE = 0.55
"""Roughly how much of its hits a marker that may drift keeps. It only ranks weapons."""


class FirePlan:
    """Works out who fires what, for a unit and its characters that are free to shoot at a target."""

    def __init__(self, view: View, order: Shoot) -> None:
        self._view, self._order = view, order
        self._unit, self._target = view.units[order.unit], view.units[order.target]
        self._defence = defence_of(self._target)
        self._origin = centre_of(firing_bases(view, self._unit))
        self._aiming = Aiming(view, self._unit, self._target, order.aim)
        self._unseen = why_unseen(view, self._unit, self._target)
        choices = map(tuple, (order.aim or (), order.weapons, order.prefer, order.hold))
        self._kept = _workings(view, self._unit, order.target, order.ready_to_assault, *choices)

    @cached_property
    def _eyes(self) -> SightChecker:
        return lookout(self._view, self._unit, self._target)

    def first_shot(self) -> Shot | None:
        """Finds one shot, without planning the rest. Returns None if nobody can fire."""
        shots = (entry for entry in self._model_by_model() if isinstance(entry, Shot))
        return self._once("first shot", lambda: next(shots, None))

    def anyone_fires(self) -> bool:
        """Tells whether any model can fire."""
        return self.first_shot() is not None

    @cached_property
    def entries(self) -> list[Shot | HeldFire]:
        """Every shot that is fired, and every model or gun that holds fire."""
        entries = list(self._model_by_model())
        places = firing_places(self._view, self._unit)
        if places is None:
            return entries
        shots = best_first(entries, self._order.prefer)
        crowded = f"only {places} can fire from inside"
        return [
            *shots[:places],
            *(HeldFire(shot.unit, shot.model, crowded, gun=shot.gun.name) for shot in shots[places:]),
            *(entry for entry in entries if isinstance(entry, HeldFire)),
        ]

    @property
    def shots(self) -> list[Shot]:
        return [entry for entry in self.entries if isinstance(entry, Shot)]

    @property
    def silent(self) -> list[HeldFire]:
        """The models and guns that hold fire."""
        return [entry for entry in self.entries if isinstance(entry, HeldFire)]

    @property
    def worth(self) -> float:
        """A rough measure of the harm that all the shots do, for comparing targets."""
        return math.fsum(shot.worth for shot in self.shots)

    def volleys(self) -> list[Volley]:
        """Gives the batches of dice, in which like shots are rolled together."""
        return merged(shot.volley for shot in self.shots)

    def _model_by_model(self) -> Iterator[Shot | HeldFire]:
        for unit in self._view.party(self._unit):
            for number, base in firing_points(self._view, unit).items():
                yield from self._once(
                    (unit.id, number), partial(self._entries_of, unit, unit.models[number], base)
                )

    def _entries_of(self, unit: Unit, model: Model, base: Footprint) -> list[Shot | HeldFire]:
        entries: list[Shot | HeldFire]
        if is_shaken_or_stunned(model):
            entries = [HeldFire(unit.id, model.number, "the crew is shaken or stunned")]
        elif not guns_of(model):
            entries = [HeldFire(unit.id, model.number, "no gun to fire")]
        else:
            likeness = Situation(self._view, unit, model).likeness()
            allowed = self._once(("allowed", likeness), partial(guns_allowed, self._view, unit, model))
            entries = list(guns_fired(unit, self._options(unit, model, base), allowed, self._order.prefer))
        return self._with_further_gun(unit, model, base, entries)

    def _options(self, unit: Unit, model: Model, base: Footprint) -> list[Shot | HeldFire]:
        firer = Situation(self._view, unit, model).attacking(
            Situation(self._view, self._target), Facts("shooting")
        )
        likeness = firer.likeness()
        options = [self._option(firer._replace(weapon=gun), likeness, base) for gun in guns_of(model)]
        return one_mode_each(self._rationed(model, options), self._order.prefer)

    def _with_further_gun(
        self, unit: Unit, model: Model, base: Footprint, entries: list[Shot | HeldFire]
    ) -> list[Shot | HeldFire]:
        """A rule may fire the best of the guns that a vehicle's crew could not, with a BS of its own."""
        if not (skill := further_gun_skill(self._view, unit, model)):
            return entries
        options = self._options(unit, replace(model, profile=replace(model.profile, BS=skill)), base)
        shots = [each for each in options if isinstance(each, Shot) and Rule.ORDNANCE not in each.gun.rules]
        idle = Counter(shot.gun for shot in shots) - Counter(
            each.gun for each in entries if isinstance(each, Shot)
        )
        best = max((shot for shot in shots if idle[shot.gun]), key=lambda shot: shot.worth, default=None)
        if best is None:
            return entries
        held = next(
            (each for each in entries if isinstance(each, HeldFire) and each.gun == best.gun.name), None
        )
        return [*(each for each in entries if each is not held), best]

    def _once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Most of a squad's models are alike, so most answers are known already."""
        if key not in self._kept:
            self._kept[key] = work_out()
        answer: T = self._kept[key]
        return answer

    def _option(self, firer: Situation, likeness: Hashable, base: Footprint) -> Shot | HeldFire:
        view, unit, model, rules = self._view, firer.unit, firer.model, self._view.rules
        assert model
        gun, moving, why = self._once(
            (likeness, firer.weapon), partial(readied, firer, self._order, self._unseen)
        )

        def held(why: str, line: Sightline | None = None) -> HeldFire:
            return HeldFire(unit.id, model.number, why, line, gun.name)

        if why:
            return held(why)
        reach, line = reach_of(rules, gun, moving), None
        if gap_lower_bound((base,), self._target.footprints) > reach + 2 * TOUCH:
            distance = math.inf
        elif Rule.BARRAGE in gun.rules:
            distance = gap_between([base], self._target.footprints)
        else:
            distance, line = nearest_seen(self._eyes, base, self._target.figures, reach)
        if distance > reach + TOUCH:
            after = f" {after_moving(unit)}" if reach < reach_of(rules, gun, moving=False) else ""
            return held(f"{OUT_OF_RANGE} ({inches(reach)}{after})")
        if line is not None and line.blocked_by is not None:
            return held(f"{SIGHT_BLOCKED} by {blocker_name(view, line.blocked_by)}", line)
        burst, covered = None, 1.0
        if uses_marker(gun):
            placed = self._aiming.place(gun, base, self._eyes if line else None)
            if isinstance(placed, str):
                return held(placed)
            burst, distance = PlacedMarker(placed[0], base, from_above=line is None), placed[1]
            covered = coverage(view, burst.marker, self._target.footprints)
        elif distance < gun.least_range - TOUCH:
            return held(f"the target is inside its minimum range of {inches(gun.least_range)}")
        is_close = distance <= (gun.range or reach) * rules.shooting.melta_range + TOUCH
        hulls = self._hulls(base, reach, self._eyes if line else None) if self._defence.armoured else ()
        may_assault = self._once(
            (likeness, firer.weapon, "assaults"), partial(firer.has, "assaults after firing")
        )
        rate = rate_of(
            rules,
            gun,
            distance,
            moving,
            self._order.ready_to_assault and not (unit.is_vehicle or may_assault),
        )
        # Conditions are in whole inches, so every distance up to the next one is judged alike.
        facts = Facts("shooting", math.ceil(distance - TOUCH) if view.census.asks_range else None, is_close)
        key = likeness, firer.weapon, facts, rate.shots, hulls, bool(burst)
        volley, each = self._once(
            key, partial(self._volley, firer._replace(facts=facts), gun, rate.shots, hulls, burst)
        )
        if each is None:
            return held(f"cannot harm {self._target.name}")
        if isinstance(volley, ToHit) and volley.needs and Rule.GETS_HOT in gun.rules and not unit.is_vehicle:
            volley = replace(volley, hot=(model.number,))
        if isinstance(volley, ToHit) and can_jam(volley.mishaps):
            volley = replace(volley, firer=model.number)
        volley = replace(volley, burst=burst) if burst else volley
        steady = rate.steady and not (unit.is_vehicle or may_assault)
        spends = ammunition(unit, model, firer.weapon or gun)[0]
        return Shot(unit.id, model.number, gun, volley, steady, line, each * covered, spends)

    def _volley(
        self, firer: Situation, gun: Weapon, shots: int, hulls: tuple[Hull, ...], burst: PlacedMarker | None
    ) -> tuple[Volley, float | None]:
        """Gives one gun's dice, and roughly the models that they remove, or None if they can do no harm."""
        rolled, times = gun.variable_shots, shots // gun.shots
        usual = Changed(rolled.number * times, rolled.dice * times) if rolled else Changed(shots)
        count, hit = firer.figure("shots", usual), gun_hit(firer, self._origin)
        number = count.value or 0
        volley: Volley = ToHit(
            hit, self._target.id, number, None, hulls, burst, rolled=count.dice, rules=count.rules
        )
        if burst and drifts(gun) and Rule.TEMPLATE not in gun.rules:
            times = self._view.rules.night.blind_drift if self._unseen else 1
            volley = ToDrift(hit, self._target.id, number, burst, hulls, count.dice, times)
        elif isinstance(volley, ToHit) and Rule.TEMPLATE not in gun.rules:
            volley = volley.with_roll(roll_to_hit(firer))
        hits = volley.hit_chances() if isinstance(volley, ToHit) else [(_DRIFTING_SHARE, hit)]
        if not self._defence.known:
            return volley, mean_count(volley) * math.fsum(chance for chance, _ in hits) * (hit.S or 1)
        if not any(can_harm(self._view, each, self._target, hulls) for _, each in hits):
            return volley, None
        kills = (chance * expected_kills(self._view, each, self._target, hulls) for chance, each in hits)
        return volley, mean_count(volley) * math.fsum(kills)

    def _rationed(self, model: Model, options: list[Shot | HeldFire]) -> list[Shot | HeldFire]:
        """A gun with few shots is saved for armour and monsters, unless it is asked for or alone."""
        shots = [option for option in options if isinstance(option, Shot)]
        if not any(shot.spends for shot in shots):
            return options
        is_worthy = self._defence.armoured or any(
            each.profile.wounds > 1 for each in self._target.living[-1:]
        )
        saved = not (self._order.weapons or is_worthy or all(shot.spends for shot in shots))
        fired: Counter[Weapon] = Counter()
        rationed: list[Shot | HeldFire] = []
        for gun, option in zip(guns_of(model), options, strict=True):
            fired[gun] += 1
            if isinstance(option, Shot) and option.spends:
                rule = option.spends.rule
                if fired[gun] > (ammunition(self._view.units[option.unit], model, gun)[1] or 0):
                    option = HeldFire(
                        option.unit, option.model, f"it has been used up ({rule})", gun=gun.name
                    )
                elif saved and gun.name not in self._order.prefer:
                    option = HeldFire(
                        option.unit,
                        option.model,
                        f"saved unless you choose it ({rule})",
                        gun=gun.name,
                    )
            rationed.append(option)
        return rationed

    def _hulls(self, base: Footprint, reach: float, eyes: SightChecker | None) -> tuple[Hull, ...]:
        """The vehicles in range and sight, nearest first."""
        by_gap = sorted(self._target.figures, key=lambda figure: gap(base, figure.footprint))
        return tuple(
            hull_under_fire(self._view, figure, base, eyes)
            for figure in by_gap
            if gap(base, figure.footprint) <= reach + TOUCH
            and (eyes is None or is_clear(eyes.line(base, figure.footprint)))
        )


@recalled
def _workings(view: View, unit: Unit, target: str, *choices: Hashable) -> dict[object, Any]:
    """Gives the store that plans of one order share. The advisor, the gate and the ruling each make one."""
    watch(view, view.units[target])
    ours, theirs = area_of(view, unit), area_of(view, view.units[target])
    guns = (gun for member in view.party(unit) for gun in guns_at_hand(view, member))
    sizes = view.rules.markers
    spread = (
        max(sizes.template_length + sizes.template_width, sizes.ordnance)
        if any(map(uses_marker, guns))
        else 0.0
    )
    watch_ground(ours.with_area(theirs).grown(spread) if ours and theirs else EVERYWHERE)
    return {}


def readied(firer: Situation, order: Shoot, unseen: str = "") -> tuple[Weapon, bool, str | None]:
    """Gives the gun as it is fired, whether it is on the move, and why it cannot fire at all.

    `unseen` is the reason why darkness hides the target, if it does.
    """
    gun, moving = as_fired(firer), fires_on_the_move(firer.view, firer.unit, firer.model)
    return gun, moving, _why_held(firer, order, gun, moving, unseen)


def _why_held(firer: Situation, order: Shoot, gun: Weapon, moving: bool, unseen: str) -> str | None:
    view, unit, model = firer.view, firer.unit, firer.model
    assert model and firer.weapon
    if missing := missing_to_fire(model.profile, gun):
        return f"it has no {listed(missing)} to roll with"
    if order.weapons and gun.name not in order.weapons:
        return "not chosen"
    if gun.name in order.hold:
        return "held back"
    if unseen and Rule.BARRAGE not in gun.rules:
        return unseen
    if rules := firer.givers("cannot shoot") or firer.givers("cannot act"):
        return f"it may not fire ({listed(rules)})"
    if unit.spent and (why := why_used(unit, model, firer.weapon, guns_allowed(view, unit, model))):
        return why
    limit, left = ammunition(unit, model, firer.weapon)
    if limit and not left:
        return f"it has been used up ({limit.rule})"
    if (
        unit.is_vehicle
        and Rule.ORDNANCE in gun.rules
        and has_moved(view, unit)
        and not firer.has("counts as still")
    ):
        return "ordnance cannot fire after moving"
    held_back = order.ready_to_assault and not firer.has("assaults after firing")
    if not unit.is_vehicle and not rate_of(view.rules, gun, 0.0, moving, held_back).shots:
        return "a heavy weapon cannot fire " + (after_moving(unit) if moving else "before an assault")
    if not (drifts(gun) or Rule.TEMPLATE in gun.rules or roll_to_hit(firer).test.chance()):
        return "BS 0 cannot hit"
    return None


def roll_to_hit(firer: Situation) -> ChangedRoll:
    """Describes the roll to hit of a model with a gun."""
    skill = firer.changed_stat("BS")
    needs = charts.to_hit(firer.view.rules, skill.value or 0)
    return changed_roll(firer, DiceTest(needs or NEVER), "to hit", rules=skill.rules)
