"""The verb `restore`: casualties that come back, and wounds and damage that are undone."""

from collections.abc import Sequence

from game.armies.profiles import gun_name
from game.rules.attacks.casualties import is_hurt
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import set_damage
from game.rules.model.events import Damaged, Moved, Wounded
from game.rules.model.units import DAMAGE, Model, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, does
from game.rules.positions.placement import index_of, normal_clearance, own_clearance
from game.table.formations import points_around
from game.table.shapes import Footprint, Pose, gap_between, overlap
from game.table.spatial_index import Clearance

_STATUS = {status.label: status for status in DAMAGE}


def restorable(unit: Unit, what: str) -> list[Model]:
    """Lists the models of a unit that have something of this kind to restore."""
    if what == "casualty":
        return (
            [model for model in unit.models if not model.wounds]
            if unit.on_table and not unit.is_vehicle
            else []
        )
    if what == "damage":
        return restorable(unit, "immobilised") or restorable(unit, "weapon lost")
    return [
        model
        for model in unit.living
        if (is_hurt(model) if what == "wound" else _STATUS[what] in model.damage)
    ]


def restore(game: Transaction, unit: Unit, rule: str, what: str) -> None:
    """Brings back one casualty, heals one wound, or undoes one damage result."""
    if what == "damage":
        what = "immobilised" if restorable(unit, "immobilised") else "weapon lost"
    model = next(iter(restorable(unit, what)), None)
    if model is None:
        return
    if what == "casualty":
        bring_back(game, unit, rule, [model.number])
    elif what == "wound":
        game.emit(Wounded(unit.id, {model.number: model.wounds + 1}))
        game.log("restore", f"{capitalised(rule)}: {does(unit, 'regain')} a wound", unit.id)
    else:
        if (
            what == "weapon lost"
            and len({gun_name(model.profile.weapons[n]) for n in model.lost_weapons}) > 1
        ):
            mended = gun_name(model.profile.weapons[model.lost_weapons[-1]])
            still = tuple(n for n in model.lost_weapons if gun_name(model.profile.weapons[n]) != mended)
            game.emit(Damaged(unit.id, model.number, model.damage, still))
        else:
            set_damage(game, unit.id, model.number, _STATUS[what], on=False)
        mended = "has a weapon working again" if what == "weapon lost" else f"is no longer {what}"
        game.log("restore", f"{capitalised(rule)}: {unit.name} {mended}", unit.id)


def bring_back(game: Transaction, unit: Unit, rule: str, numbers: Sequence[int]) -> None:
    """Stands casualties up again with one Wound each, by their unit or where they fell."""
    wounds = dict.fromkeys(numbers, 1)
    places = places_to_return(
        game.view, unit, wounds, None if unit.engaged else normal_clearance(game.view, unit)
    )
    if not places:
        game.log("restore", f"{capitalised(rule)}: there is no room for {unit.name} to rise", unit.id)
        return
    game.emit(Wounded(unit.id, wounds), Moved(unit.id, {number: (pose,) for number, pose in places.items()}))
    game.log(
        "restore", f"{capitalised(rule)}: {does(unit, 'regain')} {counted(len(wounds), 'model')}", unit.id
    )


def places_to_return(
    view: View, unit: Unit, wounds: dict[int, int], clearance: Clearance | None = None
) -> dict[int, Pose] | None:
    """Finds places for the casualties that come back, by their unit or where they fell, or None if there is
    no room.
    """
    returning = [unit.models[n] for n, left in wounds.items() if left and not unit.models[n].wounds]
    fell_at = next((model.pose for model in returning if model.pose), None)
    if not unit.on_table and not (unit.place is Whereabouts.DESTROYED and fell_at):
        return {}
    index, standing, places = index_of(view), list(unit.footprints), {}
    # A unit's clearance may pass through those that are joined to it, but nobody can stand on them.
    joined = [base for member in view.party(unit) if member.id != unit.id for base in member.footprints]
    for model in returning:
        pose = model.pose or fell_at or standing[0].pose
        wanted = Footprint.of(model.profile.base, pose)
        if standing and gap_between([wanted], standing) > view.rules.movement.coherency:
            wanted = wanted.at(standing[0].point)
        spots = (wanted.at(point) for point in points_around(wanted.point, 0.5, 24.0))
        free = (
            s
            for s in spots
            if not any(overlap(s, o) for o in (*standing, *joined))
            and not index.obstruction(s, clearance or own_clearance(unit))
        )
        if (spot := next(free, None)) is None:
            return None
        standing.append(spot)
        places[model.number] = spot.pose
    return places
