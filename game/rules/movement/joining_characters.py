"""Characters joining and leaving squads."""

from collections.abc import Sequence

from game.armies.army import UnitType
from game.rules.effects.tags import is_lone_character
from game.rules.engine.tasks import Transaction
from game.rules.model.events import Joined
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.table.shapes import TOUCH, Footprint, gap_between
from game.table.zones import Area


def would_join(view: View, unit: Unit, places: Sequence[Footprint]) -> Unit | None:
    """Returns the squad that a character standing here joins when the Movement phase ends, or None."""
    if not is_lone_character(view, unit) or not _is_free(unit):
        return None
    around = Area.round(places).grown(_reach(view) + TOUCH) if places else None
    near_by = (
        other for other in view.on_table(unit.side) if around and other.area and around.meets(other.area)
    )
    squads = (other for other in near_by if not is_lone_character(view, other) and _is_free(other))
    gaps = [(gap_between(places, squad.footprints), squad) for squad in squads]
    near = [(squad.id != unit.joined, apart, squad.id) for apart, squad in gaps if apart <= _reach(view)]
    return view.units[min(near)[2]] if near else None


def _is_free(unit: Unit) -> bool:
    return not (unit.is_vehicle or unit.type is UnitType.MONSTER or unit.status)


def _reach(view: View) -> float:
    return view.rules.movement.join + TOUCH


def join_squads(game: Transaction, side: Side) -> None:
    """Joins each of a side's lone characters to the squad that it stands by."""
    for unit in game.view.on_table(side):
        if not unit.joined and (squad := would_join(game.view, unit, unit.footprints)):
            game.emit(Joined(unit.id, squad.id))
            game.log("join", f"{unit.name} joins {squad.name}", unit.id, target=squad.id)


def part_if_apart(game: Transaction, unit: Unit) -> None:
    """Parts a squad from any joined character that is no longer with it."""
    host, *characters = game.view.party(game.unit(unit.id))
    for character in characters:
        apart = character.place is not host.place or character.aboard != host.aboard
        if apart or (
            host.on_table and gap_between(character.footprints, host.footprints) > _reach(game.view)
        ):
            game.emit(Joined(character.id, None))
            game.log("leave", f"{character.name} leaves {host.name}", character.id, target=host.id)
