"""Who strikes whom in a combat. The forecast and the ruling both start here."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.armies.army import UnitType
from game.rules.assault.strikes_and_initiative import Strike
from game.rules.assault.weapon_chooser import NO_SPECIAL_WEAPON, WeaponChooser, weapon_name
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.sight_and_cover import Hull, facing_towards, hull_of
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH, Figure, Footprint, nearest_pair


class Fighter(NamedTuple):
    """One model that has an enemy in reach: whom it strikes and how, and what else it could choose."""

    figure: Figure
    victim: Figure
    """This is the nearest model of the unit that it strikes."""
    supporting: bool
    strikes: list[Strike]
    weapon: str | None
    """It strikes with this weapon, or None if it has none that can do harm."""
    choices: dict[str, list[str]]
    """These are the ids of the enemies in its reach, each with the weapons that could harm it."""

    @property
    def has_a_choice(self) -> bool:
        """Whether it has several enemies in reach, or several weapons."""
        return len(self.choices) > 1 or len(self.choices[self.victim.unit]) > 1


def fights_next_turn(unit: Unit) -> bool:
    """Tells whether a unit has advanced into contact in this phase, and so takes no part in its combats."""
    return {Mark.FOUGHT, Mark.FOLLOWED_UP, Mark.ADVANCED} <= unit.marks


def fighters_of(view: View, unit: Unit, combat: Sequence[Unit] = ()) -> list[Fighter]:
    """Lists the models of a unit that have an enemy in reach. `combat` holds the units that are fighting."""
    if not unit.can_fight:
        return []
    foes = [view.units[id] for id in unit.foes if view.units[id].footprints]
    foes = [foe for foe in foes if not (combat and fights_next_turn(foe) and foe not in combat)]
    arms = WeaponChooser(view, unit, Mark.CHARGING in unit.marks)
    return [fighter for figure in unit.figures if (fighter := _fighter(view, arms, figure, foes))]


def strikes_of(view: View, units: Sequence[Unit]) -> list[Strike]:
    """Lists a combat's strikes in the order of striking. Who fights is settled before the first blow."""
    alike: dict[Strike, list[int]] = {}
    for fighter in (fighter for unit in units for fighter in fighters_of(view, unit, units)):
        for strike in fighter.strikes:
            alike.setdefault(strike, []).append(fighter.figure.number)
    return sorted((replace(s, models=tuple(models)) for s, models in alike.items()), key=lambda s: -s.step)


def _fighter(view: View, arms: WeaponChooser, figure: Figure, foes: Sequence[Unit]) -> Fighter | None:
    unit, base, near = view.units[figure.unit], figure.footprint, []
    model = unit.models[figure.number]
    for foe in foes:
        distance, _, place = nearest_pair([base], foe.footprints)
        near.append((distance, foe, foe.figures[place]))
    contact = view.rules.movement.contact_slack + TOUCH
    supporting = all(distance > contact for distance, _, _ in near)
    reach = view.rules.assault.support + TOUCH if supporting else contact
    enemies = [(foe, hull_in_reach(foe, it, base), it) for distance, foe, it in near if distance <= reach]
    if not enemies:
        return None
    choices = {foe.id: _weapons(unit, arms.options(model, foe, hull, supporting)) for foe, hull, _ in enemies}
    foe, hull, victim = max(
        enemies,
        key=lambda enemy: (
            enemy[0].id == model.strikes_at,
            model.strikes_with in choices[enemy[0].id],
            arms.best(model, enemy[0], enemy[1], supporting)[0],
        ),
    )
    main = arms.best(model, foe, hull, supporting)[1]
    strikes = [*([main] if main else []), *([] if supporting else arms.extra_blows(model, foe, hull))]
    return Fighter(figure, victim, supporting, strikes, weapon_name(unit, main) if main else None, choices)


def hull_in_reach(foe: Unit, figure: Figure, attacker: Footprint) -> Hull | None:
    """Gives the armour that an attacker strikes, or None if the foe has none. A walker shows its front."""
    if not defence_of(foe).armoured:
        return None
    facing = 0 if foe.type is UnitType.WALKER else facing_towards(figure.footprint, attacker.point)
    return hull_of(foe, figure.number, facing)


def _weapons(unit: Unit, options: Sequence[tuple[float, Strike]]) -> list[str]:
    """Names the weapons worth choosing. Bare hands are not, beside a weapon that is as quick and as good."""
    armed = [(harm, strike) for harm, strike in options if weapon_name(unit, strike) != NO_SPECIAL_WEAPON]
    worthy = (
        strike
        for harm, strike in options
        if (harm, strike) in armed or not any(more >= harm and s.step >= strike.step for more, s in armed)
    )
    return list(dict.fromkeys(weapon_name(unit, strike) for strike in worthy))
