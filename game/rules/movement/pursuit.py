"""A rolled run at the enemy, as a pursuit or an advance makes it."""

from collections.abc import Sequence

from game.rules.effects.rolls import ChangedRoll
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Transaction
from game.rules.engine.unit_operations import Paths
from game.rules.model.units import LastMove, Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, inches, listed
from game.rules.movement.approach import StraightRun, run_and_close_in
from game.rules.positions.distances import nearest_of
from game.rules.positions.placement import obstacle_name


def make_straight_run(
    game: Transaction,
    kind: str,
    unit: Unit,
    target: Unit,
    run: StraightRun,
    faces: Sequence[int],
    paths: Paths | None = None,
    roll: ChangedRoll | None = None,
) -> None:
    """Moves the unit, logs it, and engages whatever it touched as a charge.

    Its models take `paths`, if those are given. `roll` is what special rules made of the dice.
    """
    view, rolled = game.view, max(0, roll.test.total(faces)) if roll else sum(faces)
    paths = paths or run_and_close_in(view, unit, run, rolled)
    unit_operations.move_models(game, paths, LastMove(kind, run.distance, rolled))
    if run.touching:
        text = f"{does(unit, 'catch')} {listed(view.units[id].name for id in run.touching)}"
        detail = f"stopped by contact after {inches(run.distance)}"
    else:
        text = f"{does(unit, 'advance')} {inches(run.distance)}"
        detail = f"stopped by {obstacle_name(view, run.stopped_by)}" if run.stopped_by else ""
    stopped_by = run.touching[0] if run.touching and run.stopped_by not in run.touching else run.stopped_by
    game.log(
        kind,
        text,
        unit.id,
        target=target.id,
        dice=faces,
        detail=", ".join(filter(None, [*(roll.rules if roll else ()), detail])),
        moved=run.distance,
        stopped_by=stopped_by,
    )
    charge_into(game, unit, run.touching)
    if run.touching:
        unit_operations.offer_rearranging(game, paths, kind, rolled)


def charge_into(game: Transaction, unit: Unit, foes: Sequence[str]) -> None:
    """Engages a unit with these foes, and marks it as charging."""
    for foe in foes:
        unit_operations.engage(game, unit.id, foe)
        game.mark_party(unit.id, Mark.CHARGING)


def quarry_of(view: View, unit: Unit) -> Unit | None:
    """Returns the unit that a pursuer was paired with, or the nearest enemy once that one is gone."""
    if unit.quarry and view.units[unit.quarry].on_table:
        return view.units[unit.quarry]
    return nearest_of(view, unit, view.on_table(unit.side.other))
