"""What a unit could do from where it stands, and what shelters it there."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.assault.charge import assault_targets
from game.rules.attacks.sight_and_cover import covers_of, firing_bases, hull_under_fire, lookout, sees
from game.rules.dice.dice_test import NEVER
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation
from game.rules.model.actions import Shoot
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.distances import gap_to
from game.rules.shooting.darkness import must_spot
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import shoot_faults, targets_near
from game.table.shapes import centre_of


class Sighting(NamedTuple):
    """What a unit could do to one enemy unit."""

    enemy: Unit
    seen: bool
    may_shoot: bool
    guns: int
    """So many guns would fire. It is 0 for a legal shot that the players must settle by hand."""
    in_assault_reach: bool
    in_the_dark: bool
    """The unit would first have to spot it."""


class Cover(NamedTuple):
    """What shelters a unit from the shots of one enemy."""

    against: Unit | None
    models: int
    """So many of its models are sheltered."""
    save: int | None = None
    """This is the worst cover save among the sheltered troops."""
    shelter: str = ""
    """This is why a vehicle could only be glanced."""


def sightings(view: View, unit: Unit) -> Iterator[Sighting]:
    """Yields a Sighting of each enemy on the table, nearest first. The caller may pause between them."""
    near = {enemy.id for enemy in targets_near(view, unit)}
    reached = {enemy.id for enemy in assault_targets(view, unit)}
    for enemy in _enemies(view, unit):
        order = Shoot(unit.id, enemy.id)
        may_shoot = enemy.id in near and not shoot_faults(view, order)
        guns = len(FirePlan(view, order).shots) if may_shoot else 0
        seen, in_the_dark = sees(view, unit, enemy), must_spot(view, unit, enemy)
        yield Sighting(enemy, seen, may_shoot, guns, enemy.id in reached, in_the_dark)


def _enemies(view: View, unit: Unit) -> list[Unit]:
    enemies = (enemy for enemy in view.on_table(unit.side.other) if not enemy.joined)
    return sorted(enemies, key=lambda enemy: gap_to(view, unit, enemy))


def cover_from(view: View, unit: Unit, enemy: Unit | None) -> Cover:
    """Gives a unit's cover against an enemy's shots. With no enemy, only the ground that it is in counts."""
    if unit.is_vehicle:
        return _vehicle_cover(view, unit, enemy) if enemy else Cover(None, 0)
    saves = []
    for member in view.party(unit):
        victim = Situation(view, member, role="target", facts=Facts("shooting"))
        if enemy:
            victim = Situation(view, enemy).attacking(victim, victim.facts).opposite()
        origin = centre_of(firing_bases(view, enemy or unit))
        changed = (victim.figure("cover save", usual).value for usual in covers_of(view, member, origin))
        saves += [max(2, save) for save in changed if save is not None and save < NEVER]
    return Cover(enemy, len(saves), max(saves, default=None))


def _vehicle_cover(view: View, unit: Unit, enemy: Unit) -> Cover:
    eyes, firers = lookout(view, enemy, unit), firing_bases(view, enemy)
    shelters = [
        min(hull_under_fire(view, figure, firer, eyes).shelter for firer in firers)
        for figure in unit.figures
        if unit.models[figure.number].profile.armour
    ]
    return Cover(enemy, sum(map(bool, shelters)), shelter=max(shelters, default=""))
