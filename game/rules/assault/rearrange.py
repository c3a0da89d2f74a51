"""Rearranging a charge, an advance or a pile-in: the owner ends the referee's move in other places."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from game.rules.assault.charge import needs_terrain_test
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.model.actions import Rearrange
from game.rules.model.events import ClosingMoveSet
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches, listed
from game.rules.movement.allowance import is_mobile
from game.rules.movement.paths import standing_at
from game.rules.positions.coherency import coherency_fault, coherency_of
from game.rules.positions.distances import enemies_touching, footprints_of
from game.rules.positions.placement import contact_clearance, index_of, standing_faults, unit_ids
from game.table.detours import Detours, Route
from game.table.formations import coherent_groups
from game.table.shapes import TOUCH, Figure, Footprint, Pose, gap_between
from game.table.zones import Area

MOVE_NAMES = {"assault": "charge", "pile_in": "pile-in", "advance": "advance", "pursue": "pursuit"}


def start_of(unit: Unit, number: int) -> Footprint | None:
    """Returns where a model began its move into combat, or None if there is no such move to rearrange."""
    pose = dict(unit.closing_move.starts).get(number) if unit.closing_move else None
    return Footprint.of(unit.models[number].profile.base, pose) if pose else None


def foe_bases(view: View, unit: Unit) -> list[Footprint]:
    """Lists the bases of every model that a unit is engaged with."""
    return [base for id in unit.foes for base in view.units[id].footprints]


def why_fixed(view: View, unit: Unit, number: int) -> str:
    """Says why a model cannot be rearranged, or returns an empty string if it can."""
    if not any(figure.number == number for figure in unit.figures):
        return f"{unit.name} has no such model on the table"
    start = start_of(unit, number)
    if start is None or view.over:
        return f"{unit.name} has no charge or pile-in to rearrange"
    if not is_mobile(unit.models[number]):
        return "That model cannot move"
    if _touches(start, [figure.footprint for figure in _foes_that_stood_still(view, unit)]):
        return "That model was already in base contact, and stays there"
    return ""


def way_to(view: View, unit: Unit, number: int, end: Pose) -> tuple[Pose, ...] | str:
    """Returns a model's path from where it began its move into combat to a place, or why it has none."""
    move, start = unit.closing_move, start_of(unit, number)
    assert move and start
    most, name = move.reach + view.rules.movement.contact_slack + TOUCH, MOVE_NAMES[move.kind]
    if (distance := math.dist(start.point, end.point)) > most:
        return f"That is {distance:.1f}″ from where it began; the {name} reaches {inches(move.reach)}"
    why = f"It has no clear way there within {inches(move.reach)}"
    for path in _clear_paths(view, unit, start, end, most):
        if number not in move.untested or not needs_terrain_test(view, {(unit.id, number): path}):
            return path
        why = f"The {name} took no test for the difficult terrain on the way there"
    return why


def _clear_paths(
    view: View, unit: Unit, start: Footprint, end: Pose, most: float
) -> Iterator[tuple[Pose, ...]]:
    """Yields the straight way, if it is clear, and then the ways round."""
    around = Area(start.x - most, start.y - most, start.x + most, start.y + most)
    detours = Detours(index_of(view), contact_clearance(view, unit), around)
    bends = detours.routes(start, lambda point: math.dist(point, end.point), most)
    for route in chain([Route((start,), 0.0)], bends):
        # A long base may turn before its last leg or after it.
        last = route.stops[-1]
        if any(
            detours.is_clear(Footprint(last.base, *last.point, f), end.point)
            for f in (last.facing, end.facing)
        ):
            yield *(stop.pose for stop in route.stops), end


def rearrange_faults(view: View, action: Rearrange) -> list[str]:
    """Lists the reasons why models cannot end their move into combat in these places."""
    party = view.party(view.units[action.unit])
    unit, ends = party[0], {(place.unit, place.model): place.pose for place in action.places}
    if not ends or len(ends) < len(action.places) or not unit_ids(party).issuperset(id for id, _ in ends):
        return [f"Name one place for each model of {unit.name} that is to move"]
    if faults := [why for id, number in ends if (why := why_fixed(view, view.units[id], number))]:
        return list(dict.fromkeys(faults))
    moved = [standing_at(view, key, pose) for key, pose in ends.items()]
    stayers = [f.footprint for f in view.party_figures(unit) if (f.unit, f.number) not in ends]
    if faults := standing_faults(view, moved, contact_clearance(view, unit), stayers):
        return faults
    ways = (way_to(view, view.units[id], number, pose) for (id, number), pose in ends.items())
    faults = [way for way in ways if isinstance(way, str)]
    before, after, widest = footprints_of(view, unit), [*moved, *stayers], coherency_of(view, unit)
    if len(coherent_groups(after, widest)) > len(coherent_groups(before, widest)):
        faults.append(coherency_fault(view, unit))
    faults += _contact_faults(view, unit, before, after)
    faults += _pile_in_faults(view, unit, ends, before, after)
    return list(dict.fromkeys(faults))


def _touches(base: Footprint, others: Sequence[Footprint]) -> bool:
    return bool(others) and gap_between([base], others) <= TOUCH


def _foes_that_stood_still(view: View, unit: Unit) -> list[Figure]:
    foes = (figure for id in unit.foes for figure in view.units[id].figures)
    return [f for f in foes if start_of(view.units[f.unit], f.number) in (None, f.footprint)]


def _contact_faults(
    view: View, unit: Unit, before: Sequence[Footprint], after: Sequence[Footprint]
) -> Iterator[str]:
    """The unit goes on fighting the same enemies, and strands none that has moved in to reach it."""
    was, now = enemies_touching(view, unit, before), enemies_touching(view, unit, after)
    for id in now:
        if id not in unit.foes and id not in was:
            yield f"It would touch {view.units[id].name}, which {unit.name} is not fighting"
    if left := [id for id in was if id in unit.foes and id not in now]:
        names = listed(view.units[id].name for id in left)
        yield f"At least one model must stay in base contact with {names}"
        return
    still = _foes_that_stood_still(view, unit)
    for figure in (figure for id in unit.foes for figure in view.units[id].figures if figure not in still):
        if _touches(figure.footprint, before) and not _touches(figure.footprint, after):
            yield f"{view.units[figure.unit].name} has moved into contact with it, so it stays"


def _pile_in_faults(
    view: View,
    unit: Unit,
    ends: Mapping[tuple[str, int], Pose],
    before: Sequence[Footprint],
    after: Sequence[Footprint],
) -> Iterator[str]:
    """A pile-in is no way to leave a combat."""
    if not unit.closing_move or unit.closing_move.kind != "pile_in":
        return
    foes = foe_bases(view, unit)

    def in_contact(bases: Iterable[Footprint]) -> int:
        return sum(_touches(base, foes) for base in bases)

    if in_contact(after) < in_contact(before):
        yield "A pile-in must keep as many models in base contact"
    for (id, number), pose in ends.items():
        start, end = start_of(view.units[id], number), standing_at(view, (id, number), pose)
        if start and gap_between([end], foes) > max(0.0, gap_between([start], foes)) + TOUCH:
            yield "A model cannot pile in away from the enemy"


def rearrange(game: Transaction, action: Rearrange) -> None:
    """Moves the models to their legal new places, and leaves the move open to be rearranged again."""
    view, paths = game.view, {}
    for place in action.places:
        unit = view.units[place.unit]
        way = way_to(view, unit, place.model, place.pose)
        assert not isinstance(way, str)
        # A move that was made in an earlier phase has no trail any more.
        paths[unit.id, place.model] = way if unit.last_move else way[-1:]
    unit_operations.move_models(game, paths)
    moves = {id: view.units[id].closing_move for id, _ in paths}
    game.emit(*(ClosingMoveSet(id, move) for id, move in moves.items()))
    host, name = view.party(view.units[action.unit])[0], next(MOVE_NAMES[m.kind] for m in moves.values() if m)
    game.log("rearrange", f"{does(host, 'rearrange')} {counted(len(paths), 'model')} of the {name}", host.id)
