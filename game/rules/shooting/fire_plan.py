"""Who fires what at a target, and who cannot and why. The forecast and the ruling both start here."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from game.armies.profiles import Rule, Weapon
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import (
    defence_of,
    drifts,
    guns_of,
    has_moved,
    is_shaken_or_stunned,
    missing_to_fire,
)
from game.rules.attacks.dice_batches import ToDrift, ToHit
from game.rules.attacks.hits import Hit, PlacedMarker, can_harm, expected_kills, gun_hit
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
from game.rules.effects.situation import Situation
from game.rules.model.actions import Shoot
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, inches, listed
from game.rules.shooting.blasts_and_templates import Aiming, coverage, uses_marker
from game.rules.shooting.rate_of_fire import fires_on_the_move, firing_places, guns_allowed, rate_of, reach_of
from game.table.line_of_sight import SightChecker, Sightline
from game.table.shapes import TOUCH, Footprint, centre_of, gap, gap_between

Volley = ToHit | ToDrift

_DRIFTING_SHARE = 0.55
"""Roughly how much of its hits a marker that may drift keeps. It only ranks weapons."""


class Shot(NamedTuple):
    """One gun that one model fires. `steady` rules out an assault, and `worth` ranks it among others."""

    unit: str
    model: int
    gun: Weapon
    volley: Volley
    steady: bool
    line: Sightline | None
    worth: float


class HeldFire(NamedTuple):
    """A model, or one of a vehicle's guns, that does not fire."""

    unit: str
    model: int
    reason: str
    line: Sightline | None = None
    gun: str = ""

    @property
    def why(self) -> str:
        return f"{self.gun}: {self.reason}" if self.gun else self.reason


class FirePlan:
    """Works out who fires what, for a unit and its characters that are free to shoot at a target."""

    def __init__(self, view: View, order: Shoot) -> None:
        self._view, self._order = view, order
        self._unit, self._target = view.units[order.unit], view.units[order.target]
        self._defence = defence_of(self._target)
        self._origin = centre_of(firing_bases(view, self._unit))
        self._aiming = Aiming(view, self._unit, self._target, order.aim)
        self._worths: dict[tuple[Hit, tuple[Hull, ...]], float | None] = {}

    @cached_property
    def _eyes(self) -> SightChecker:
        return lookout(self._view, self._unit, self._target)

    def first_shot(self) -> Shot | None:
        """Finds one shot, without planning the rest. Returns None if nobody can fire."""
        return next((entry for entry in self._model_by_model() if isinstance(entry, Shot)), None)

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
        shots = sorted((entry for entry in entries if isinstance(entry, Shot)), key=lambda shot: -shot.worth)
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
        """Gathers the shots into batches, so that like shots are rolled together."""
        merged: dict[Volley, Volley] = {}
        for shot in self.shots:
            volley = shot.volley
            kind = replace(volley, count=0, hot=()) if isinstance(volley, ToHit) else replace(volley, count=0)
            so_far = merged.get(kind, kind)
            merged[kind] = replace(so_far, count=so_far.count + volley.count)
            if isinstance(volley, ToHit) and isinstance(so_far, ToHit):
                merged[kind] = replace(merged[kind], hot=so_far.hot + volley.hot)
        return list(merged.values())

    def _model_by_model(self) -> Iterator[Shot | HeldFire]:
        for unit in self._view.party(self._unit):
            allowed = guns_allowed(self._view, unit)
            for number, base in firing_points(self._view, unit).items():
                model = unit.models[number]
                if is_shaken_or_stunned(model):
                    yield HeldFire(unit.id, number, "the crew is shaken or stunned")
                elif not guns_of(model):
                    yield HeldFire(unit.id, number, "no gun to fire")
                else:
                    options = [self._option(unit, model, base, gun) for gun in guns_of(model)]
                    yield from _chosen(unit, options, allowed)

    def _option(self, unit: Unit, model: Model, base: Footprint, gun: Weapon) -> Shot | HeldFire:
        def silent(why: str, line: Sightline | None = None) -> HeldFire:
            return HeldFire(unit.id, model.number, why, line, gun.name)

        if why := self._why_held(unit, model, gun):
            return silent(why)
        rules, moving = self._view.rules, fires_on_the_move(self._view, unit)
        reach, line = reach_of(rules, gun, moving), None
        if Rule.BARRAGE in gun.rules:
            distance = gap_between([base], self._target.footprints)
        else:
            distance, line = nearest_seen(self._eyes, base, self._target.figures, reach)
        if distance > reach + TOUCH:
            after = " after moving" if reach < reach_of(rules, gun, moving=False) else ""
            return silent(f"out of range ({inches(reach)}{after})")
        if line is not None and line.blocked_by is not None:
            return silent(f"line of sight blocked by {blocker_name(self._view, line.blocked_by)}", line)
        burst, hits = None, 1.0
        if uses_marker(gun):
            placed = self._aiming.place(gun, base, self._eyes if line else None)
            if isinstance(placed, str):
                return silent(placed)
            burst, distance = PlacedMarker(placed[0], base, from_above=line is None), placed[1]
            hits = coverage(self._view, burst.marker, self._target.footprints)
        elif distance < gun.least_range - TOUCH:
            return silent(f"the target is inside its minimum range of {inches(gun.least_range)}")
        close = distance <= (gun.range or reach) * rules.shooting.melta_range + TOUCH
        blow = gun_hit(rules, unit, gun, self._origin, close)
        hulls = self._hulls(base, reach, self._eyes if line else None) if self._defence.armoured else ()
        each = self._worth(blow, hulls)
        if each is None:
            return silent(f"cannot harm {self._target.name}")
        rate = rate_of(rules, gun, distance, moving, self._order.ready_to_assault and not unit.is_vehicle)
        volley = self._volley(unit, model, gun, ToHit(blow, self._target.id, rate.shots, None, hulls, burst))
        steady = rate.steady and not unit.is_vehicle
        return Shot(unit.id, model.number, gun, volley, steady, line, each * hits * _hits(volley))

    def _why_held(self, unit: Unit, model: Model, gun: Weapon) -> str | None:
        """Why a gun does not fire, wherever the target is."""
        order, view = self._order, self._view
        if missing := missing_to_fire(model.profile, gun):
            return f"it has no {listed(missing)} to roll with"
        if order.weapons and gun.name not in order.weapons:
            return "not chosen"
        if unit.is_vehicle and Rule.ORDNANCE in gun.rules and has_moved(view, unit):
            return "ordnance cannot fire after moving"
        if not unit.is_vehicle:
            moving = has_moved(view, unit)
            if not rate_of(view.rules, gun, 0.0, moving, order.ready_to_assault).shots:
                return "a heavy weapon cannot fire " + ("after moving" if moving else "before an assault")
        if not (drifts(gun) or Rule.TEMPLATE in gun.rules or self._needs(unit, model, gun)):
            return "BS 0 cannot hit"
        return None

    def _needs(self, unit: Unit, model: Model, gun: Weapon) -> int | None:
        rules = self._view.rules
        if Rule.SNIPER in gun.rules:
            return rules.shooting.sniper_hits
        return charts.to_hit(rules, Situation(self._view, unit, model).stat("BS") or 0)

    def _volley(self, unit: Unit, model: Model, gun: Weapon, automatic: ToHit) -> Volley:
        if Rule.TEMPLATE in gun.rules:
            return automatic
        if automatic.burst and drifts(gun):
            return ToDrift(
                automatic.blow, automatic.target, automatic.count, automatic.burst, automatic.hulls
            )
        hot = (model.number,) if Rule.GETS_HOT in gun.rules and not unit.is_vehicle else ()
        return replace(
            automatic, needs=self._needs(unit, model, gun), rerolls=Rule.TWIN_LINKED in gun.rules, hot=hot
        )

    def _hulls(self, base: Footprint, reach: float, eyes: SightChecker | None) -> tuple[Hull, ...]:
        """The vehicles in range and sight, nearest first."""
        by_gap = sorted(self._target.figures, key=lambda figure: gap(base, figure.footprint))
        return tuple(
            hull_under_fire(self._view, figure, base, eyes)
            for figure in by_gap
            if gap(base, figure.footprint) <= reach + TOUCH
            and (eyes is None or is_clear(eyes.line(base, figure.footprint)))
        )

    def _worth(self, blow: Hit, hulls: tuple[Hull, ...]) -> float | None:
        """None if it can do no harm. Against a target with no stats, any hit may."""
        if not self._defence.known:
            return float(blow.S or 1)
        if (blow, hulls) not in self._worths:
            harms = can_harm(self._view, blow, self._target, hulls)
            self._worths[blow, hulls] = (
                expected_kills(self._view, blow, self._target, hulls) if harms else None
            )
        return self._worths[blow, hulls]


def hit_chance(volley: ToHit) -> float:
    """Gives the chance that one shot or attack hits."""
    return float(volley.test.chance())


def _hits(volley: Volley) -> float:
    return volley.count * (hit_chance(volley) if isinstance(volley, ToHit) else _DRIFTING_SHARE)


def _chosen(unit: Unit, options: list[Shot | HeldFire], allowed: int | None) -> Iterator[Shot | HeldFire]:
    """The best that a model may fire together. A vehicle's ordnance fires alone."""
    shots = sorted((option for option in options if isinstance(option, Shot)), key=lambda shot: -shot.worth)
    if not unit.is_vehicle:
        yield from shots[:1] or options
        return
    ordnance = [shot for shot in shots if Rule.ORDNANCE in shot.gun.rules][:1]
    others = [shot for shot in shots if Rule.ORDNANCE not in shot.gun.rules][:allowed]
    fired = max(ordnance, others, key=lambda group: (math.fsum(shot.worth for shot in group), len(group)))
    yield from fired
    for option in options:
        if isinstance(option, HeldFire):
            yield option
        elif not any(option is shot for shot in fired):
            limit = f"only {counted(allowed or 0, 'weapon')} may fire after moving"
            why = "ordnance fires alone" if ordnance else limit
            yield HeldFire(option.unit, option.model, why, gun=option.gun.name)
