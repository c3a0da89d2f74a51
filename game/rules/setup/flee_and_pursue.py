"""The set-up's rolled moves: the flight, and the pursuit."""

from collections.abc import Sequence

from game.rules.dice.chances import dice_name
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import stop_falling_back
from game.rules.model.actions import Action, Roll
from game.rules.model.questions import AskRoll, Question
from game.rules.model.scenario import RolledMove
from game.rules.model.units import LastMove, Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, inches
from game.rules.movement.approach import StraightRun, paths_through, straight_run
from game.rules.movement.pursuit import make_straight_run, quarry_of
from game.rules.positions.distances import direction_to
from game.rules.positions.placement import contact_clearance, index_of, obstacle_name
from game.rules.terms.groups import belongs
from game.table.formations import shifted
from game.table.shapes import Footprint
from game.table.spatial_index import SweepStop


def flight(view: View, unit: Unit, distance: float, places: Sequence[Footprint] | None = None) -> SweepStop:
    """Gives how far a unit gets straight towards its own edge, from where it stands or from `places`."""
    direction = view.home_edge(unit.side).outward
    return index_of(view).sweep(places or unit.footprints, direction, distance, contact_clearance(view, unit))


def pursuit(view: View, unit: Unit, quarry: Unit, distance: float) -> StraightRun:
    """Plans a pursuer's straight run at its quarry, for a rolled distance."""
    return straight_run(view, unit, direction_to(view, unit, quarry), distance, quarry)


def rout(game: Transaction, unit: Unit) -> None:
    """Sets a unit falling back, if the scenario has its group start that way."""
    is_routed = any(belongs(game.view, unit, routed.group) for routed in game.view.scenario.battle.routed)
    if is_routed and unit.on_table and not unit.is_vehicle and not unit.engaged:
        game.mark(unit.id, Mark.FALLING_BACK, Mark.ROUTED)


class RollingMoves(Task, frozen=True, tag="RollingMoves"):
    """Rolls and makes a group's flight or pursuit, one unit at a time."""

    step: RolledMove
    units: tuple[str, ...]

    def begin(self, game: Transaction) -> Question | None:
        view, step = game.view, self.step
        units = tuple(id for id in self.units if view.units[id].on_table)
        if not units:
            return None
        roll = f"{dice_name(step.dice)}″"
        quarry = quarry_of(view, view.units[units[0]]) if step.towards == "quarry" else None
        if step.towards == "own edge":
            purpose, title = "flee", "Roll the flight"
            text = f"Each unit runs {roll} straight for your edge, and stops short at anything in its way."
        elif quarry:
            purpose, title = "pursue", "Roll the pursuit moves"
            text = f"Each unit runs {roll} straight at its quarry and stops in base contact if it gets there."
        else:
            return None
        return AskRoll(
            side=step.side,
            title=title,
            text=step.text or text,
            unit=units[0],
            target=quarry.id if quarry else None,
            purpose=purpose,
            dice=step.dice,
            units=units,
        )

    def answer(self, game: Transaction, action: Action) -> None:
        question = game.view.question
        assert isinstance(action, Roll) and isinstance(question, AskRoll)
        unit = game.unit(action.unit or question.units[0])
        (_flee if self.step.towards == "own edge" else _pursue)(game, unit, action.faces)
        game.then(RollingMoves(self.step, tuple(id for id in self.units if id != unit.id)))


def _flee(game: Transaction, unit: Unit, faces: tuple[int, ...]) -> None:
    view = game.view
    distance, by = flight(view, unit, sum(faces))
    places = shifted(unit.footprints, view.home_edge(unit.side).outward, distance)
    unit_operations.move_models(
        game, paths_through(view, unit, places), LastMove("flee", distance, sum(faces))
    )
    rout(game, unit)
    detail = f"stopped by {obstacle_name(view, by)}" if by else ""
    text = f"{does(unit, 'fall back')} {inches(distance)}"
    game.log("flee", text, unit.id, dice=faces, detail=detail, moved=distance, stopped_by=by)


def _pursue(game: Transaction, unit: Unit, faces: tuple[int, ...]) -> None:
    quarry = quarry_of(game.view, unit)
    assert quarry
    run = pursuit(game.view, unit, quarry, sum(faces))
    make_straight_run(game, "pursue", unit, quarry, run, faces)
    for caught in run.touching:
        stop_falling_back(game, caught)
