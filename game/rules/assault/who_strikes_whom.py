"""Who strikes whom in a combat. The forecast and the ruling both start here."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.armies.army import UnitType
from game.rules.assault.strikes_and_initiative import Strike
from game.rules.assault.weapon_chooser import WeaponChooser
from game.rules.attacks.attack_stats import defence_of
from game.rules.attacks.sight_and_cover import Hull, facing_towards, hull_of
from game.rules.model.units import Mark, Model, Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH, Figure, Footprint, nearest_pair


def strikes_of(view: View, units: Sequence[Unit]) -> list[Strike]:
    """Lists a combat's strikes in the order of striking. Who fights is settled before the first blow."""
    alike: dict[Strike, list[int]] = {}
    for unit in units:
        foes = [view.units[id] for id in unit.foes if view.units[id].footprints]
        if not unit.can_fight:
            continue
        arms = WeaponChooser(view, unit, Mark.CHARGING in unit.marks)
        for figure in unit.figures:
            for strike in _strikes(view, arms, unit.models[figure.number], figure.footprint, foes):
                alike.setdefault(strike, []).append(figure.number)
    return sorted((replace(s, models=tuple(models)) for s, models in alike.items()), key=lambda s: -s.step)


def _strikes(
    view: View, arms: "WeaponChooser", model: Model, base: Footprint, foes: Sequence[Unit]
) -> list[Strike]:
    near = []
    for foe in foes:
        distance, _, place = nearest_pair([base], foe.footprints)
        near.append((distance, foe, foe.figures[place]))
    contact = view.rules.movement.contact_slack + TOUCH
    supporting = all(distance > contact for distance, _, _ in near)
    reach = view.rules.assault.support + TOUCH if supporting else contact
    enemies = [(foe, hull_in_reach(foe, figure, base)) for distance, foe, figure in near if distance <= reach]
    if not enemies:
        return []
    foe, hull = max(enemies, key=lambda enemy: arms.best(model, enemy[0], enemy[1], supporting)[0])
    main = arms.best(model, foe, hull, supporting)[1]
    return [*([main] if main else []), *([] if supporting else arms.extra_blows(model, foe, hull))]


def hull_in_reach(foe: Unit, figure: Figure, attacker: Footprint) -> Hull | None:
    """Gives the armour that an attacker strikes, or None if the foe has none. A walker shows its front."""
    if not defence_of(foe).armoured:
        return None
    facing = 0 if foe.type is UnitType.WALKER else facing_towards(figure.footprint, attacker.point)
    return hull_of(foe, figure.number, facing)
