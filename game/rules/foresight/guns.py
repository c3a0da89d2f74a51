"""Which guns a unit could fire at some target, and how moving costs it guns."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.armies.profiles import Rule, Weapon
from game.rules.attacks.attack_stats import guns_of, is_shaken_or_stunned, shoots_unknown
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation
from game.rules.foresight.supposing import after_going
from game.rules.model.actions import Shoot
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import allowance
from game.rules.shooting.fire_plan import readied
from game.rules.shooting.legality import firer_faults
from game.rules.shooting.rate_of_fire import further_gun_skill, guns_allowed, reach_of

_JUST_PAST = 0.01
ALL_GUNS = 99
"""This stands for every gun of a vehicle whose guns the referee cannot count."""


class Firepower(NamedTuple):
    """How many guns other than ordnance a vehicle may fire together, and whether it may fire ordnance."""

    guns: int
    ordnance: bool


class GunLimit(NamedTuple):
    """A vehicle that moves further than `distance` drops from one Firepower to another."""

    distance: float
    before: Firepower
    after: Firepower


def usable_guns(view: View, unit: Unit, model: Model) -> Iterator[tuple[Weapon, float]]:
    """Yields each gun that a model could choose now, with its reach. `firer_faults` may yet forbid it."""
    if not _most_guns(view, unit, model):
        return
    for carried in guns_of(model):
        firer = Situation(view, unit, model, carried, "attacker", facts=Facts("shooting"))
        gun, moving, why_held = readied(firer, Shoot(unit.id, target=""))
        if not why_held:
            yield gun, reach_of(view.rules, gun, moving)


def _most_guns(view: View, unit: Unit, model: Model) -> int:
    allowed = 0 if is_shaken_or_stunned(model) else guns_allowed(view, unit, model)
    return ALL_GUNS if allowed is None else allowed + bool(further_gun_skill(view, unit, model))


def firepower(view: View, unit: Unit) -> Firepower:
    """Gives what a vehicle may fire as things stand. A squadron has that of its best-armed vehicle."""
    if firer_faults(view, unit):
        return Firepower(0, False)
    return max(_firepower(view, unit, model) for model in unit.living)


def _firepower(view: View, unit: Unit, model: Model) -> Firepower:
    if shoots_unknown(model):
        return Firepower(_most_guns(view, unit, model), False)
    guns = [gun for gun, _ in usable_guns(view, unit, model)]
    copies = Counter(gun for gun in guns if Rule.ORDNANCE not in gun.rules)
    # The firing modes of one gun count once.
    count = sum({gun.mode_of or gun: number for gun, number in copies.items()}.values())
    return Firepower(min(count, _most_guns(view, unit, model)), copies.total() < len(guns))


def gun_limits(view: View, unit: Unit) -> list[GunLimit]:
    """Lists the distances within a vehicle's move past which it loses guns, nearest first.

    It asks the referee just past each half inch, so it finds whatever the rulebook and special rules set.
    """
    if not (unit.is_vehicle and unit.on_table):
        return []

    def after(distance: float) -> Firepower:
        moved = after_going(view, unit, distance)
        return firepower(moved, moved.units[unit.id])

    limits, before = [], after(_JUST_PAST / 1000)
    for halves in range(math.ceil(2 * allowance(view, unit))):
        if (now := after(halves / 2 + _JUST_PAST)) != before:
            limits.append(GunLimit(halves / 2, before, now))
            before = now
    return limits
