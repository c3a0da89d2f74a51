"""Changes to units that keep everything else in step: their foes, characters and passengers."""

from collections.abc import Container, Iterable, Mapping, Sequence

from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.model.events import (
    BlowsAimed,
    ClosingMoveSet,
    CombatWoundsSet,
    Damaged,
    Engaged,
    Joined,
    Moved,
    SentOffTable,
    Wounded,
)
from game.rules.model.sides import Side
from game.rules.model.units import FRESH_DAMAGE, ClosingMove, LastMove, Mark, Status, Unit, Whereabouts
from game.rules.positions.placement import nearest_room
from game.table.shapes import Footprint, Pose

Paths = Mapping[tuple[str, int], tuple[Pose, ...]]
"""Each model's start, waypoints and end, by unit and model number."""


def move_models(game: Transaction, paths: Paths, last_move: LastMove | None = None) -> None:
    """Moves models along their paths, without checking that the move is legal."""
    by_unit: dict[str, dict[int, tuple[Pose, ...]]] = {}
    for (id, number), path in paths.items():
        by_unit.setdefault(id, {})[number] = path
    game.emit(*(Moved(id, own, last_move) for id, own in by_unit.items()))


def offer_rearranging(
    game: Transaction, paths: Paths, kind: str, reach: float, untested: Container[tuple[str, int]] = ()
) -> None:
    """Lets the owner rearrange the move into combat that models have just made along these paths."""
    for id in dict.fromkeys(id for id, _ in paths):
        starts = tuple((number, path[0]) for (unit, number), path in paths.items() if unit == id)
        kept_out = tuple(number for number, _ in starts if (id, number) in untested)
        game.emit(ClosingMoveSet(id, ClosingMove(kind, reach, starts, kept_out)))


def forget_combat_choices(game: Transaction, id: str) -> None:
    """Makes a unit's move into combat final, and leaves its next blows to the referee."""
    unit = game.unit(id)
    if unit.closing_move:
        game.emit(ClosingMoveSet(id))
    if aimed := tuple(model.number for model in unit.models if model.strikes_at or model.strikes_with):
        game.emit(BlowsAimed(id, aimed))


def put_down(game: Transaction, units: Sequence[Unit], places: Iterable[Pose | Footprint]) -> None:
    """Stands the living models of some units, in order, on the table."""
    models = [(unit.id, model.number) for unit in units for model in unit.living]
    move_models(game, {key: (Pose(at.x, at.y, at.facing),) for key, at in zip(models, places, strict=True)})


def engage(game: Transaction, one: str, other: str) -> None:
    """Locks two units, with their characters, in combat."""
    ours, theirs = game.view.party(game.unit(one)), game.view.party(game.unit(other))
    for members, foes in ((ours, theirs), (theirs, ours)):
        for unit in members:
            if new := tuple(foe.id for foe in foes if foe.id not in unit.foes):
                game.emit(Engaged(unit.id, unit.foes + new))


def disengage(game: Transaction, id: str) -> None:
    """Takes one unit out of its combat."""
    if foes := game.unit(id).foes:
        game.emit(Engaged(id, ()))
        for foe in foes:
            game.emit(Engaged(foe, tuple(other for other in game.unit(foe).foes if other != id)))
        for freed in (id, *foes):
            if not game.unit(freed).engaged:
                game.unmark(freed, Mark.CHARGING, Mark.ADVANCED)
                forget_combat_choices(game, freed)


def separate_characters(game: Transaction, id: str) -> None:
    """Ends whatever joins a unit to a character, or a character to a unit."""
    for unit in game.view.units.values():
        if unit.joined and id in (unit.id, unit.joined):
            game.emit(Joined(unit.id, None))


def lose_unit(game: Transaction, id: str, how: Whereabouts = Whereabouts.DESTROYED) -> None:
    """Takes a unit out of the game. A transport's passengers are for the caller to deal with."""
    disengage(game, id)
    separate_characters(game, id)
    if how is Whereabouts.DESTROYED and (living := game.unit(id).living):
        game.emit(Wounded(id, {model.number: 0 for model in living}))
    game.unmark(id, Mark.FALLING_BACK, Mark.PINNED, Mark.ROUTED)
    game.emit(SentOffTable(id, how))


def set_wounds(game: Transaction, id: str, wounds: dict[int, int]) -> None:
    """Sets the wounds that models have left. A unit with no models left is lost, and the log says so."""
    game.emit(Wounded(id, wounds))
    unit = game.unit(id)
    if not unit.living and not unit.is_lost:
        lose_unit(game, id)
        game.log("destroyed", f"{unit.name} destroyed", id)


def set_damage(game: Transaction, id: str, number: int, status: Status, on: bool = True) -> None:
    """Gives one vehicle a damage status, or takes it away."""
    model = game.unit(id).models[number]
    if (status in model.damage) != on:
        damage = (*model.damage, status) if on else tuple(kept for kept in model.damage if kept is not status)
        lost_weapons = () if status is Status.WEAPON_LOST and not on else model.lost_weapons
        game.emit(Damaged(id, number, damage, lost_weapons))
    if on and status in FRESH_DAMAGE:
        game.mark(id, FRESH_DAMAGE[status])


def pin(game: Transaction, id: str) -> None:
    """Pins a unit and its characters through their next turn."""
    game.mark_party(id, Mark.PINNED, Mark.JUST_PINNED)


def stand_near(game: Transaction, unit: Unit, wanted: Sequence[Footprint]) -> None:
    """Puts a unit, with its characters, in the nearest legal place. With no room anywhere it is lost."""
    party = game.view.party(unit)
    if places := nearest_room(game.view, unit, wanted):
        put_down(game, party, places)
        return
    for member in party:
        lose_unit(game, member.id)
        game.log("destroyed", f"{member.name} lost, with no room on the table", member.id)


def stop_falling_back(game: Transaction, id: str) -> None:
    """Stops a unit and its characters falling back, with no test."""
    game.unmark_party(id, Mark.FALLING_BACK, Mark.ROUTED)


def wipe_out(game: Transaction, unit: Unit, kind: str, how: str, by: str | None = None) -> None:
    """Wipes out a unit and its characters: `how` follows each name in the log."""
    for member in game.view.party(unit):
        unit_operations.lose_unit(game, member.id)
        game.log(kind, f"{member.name} {how}", member.id, target=by)


def count_combat_wounds(game: Transaction, side: Side, wounds: int) -> None:
    """Credits a side with wounds towards winning the combat that is being rolled, if there is one."""
    if wounds and (so_far := game.state.combat_wounds) is not None:
        game.emit(CombatWoundsSet({**so_far, side: so_far.get(side, 0) + wounds}))
