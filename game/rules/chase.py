"""A rolled run at the enemy, as a pursuit or an advance makes it."""

from collections.abc import Sequence

from game.rules import changes
from game.rules.closing import Dash, dash_and_close
from game.rules.ground import obstacle_name
from game.rules.tasks import Draft
from game.rules.units import LastMove, Mark, Unit
from game.rules.words import does, inches, listed


def make_dash(game: Draft, kind: str, unit: Unit, target: Unit, run: Dash, faces: Sequence[int]) -> None:
    """Moves the unit, logs it, and engages whatever it touched as a charge."""
    view, rolled = game.view, sum(faces)
    changes.move(game, dash_and_close(view, unit, run, rolled), LastMove(kind, run.distance, rolled))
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
        detail=detail,
        moved=run.distance,
        stopped_by=stopped_by,
    )
    charge_into(game, unit, run.touching)


def charge_into(game: Draft, unit: Unit, foes: Sequence[str]) -> None:
    for foe in foes:
        changes.engage(game, unit.id, foe)
        game.mark_party(unit.id, Mark.CHARGING)


def turn_and_fight(game: Draft, id: str) -> None:
    """A caught unit stops falling back, with no test."""
    game.unmark_party(id, Mark.FALLING_BACK, Mark.ROUTED)
