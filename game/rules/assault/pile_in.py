"""Piling in: models out of contact move towards the enemy that they are fighting."""

from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.questions import Question
from game.rules.model.units import LastMove, Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does
from game.rules.movement.allowance import is_all_mobile
from game.rules.movement.approach import paths_by_model
from game.rules.movement.base_contact import ContactPlanner
from game.rules.movement.paths import longest_path
from game.rules.positions.distances import footprints_of
from game.table.shapes import TOUCH, gap_between


class PileIn(Task, frozen=True, tag="PileIn"):
    """Piles in each of the units that has not advanced or consolidated."""

    units: tuple[str, ...]

    def begin(self, game: Transaction) -> Question | None:
        for id in self.units:
            if Mark.FOLLOWED_UP not in game.unit(id).marks:
                pile_in(game, game.unit(id))
        return None


def pile_in(game: Transaction, unit: Unit) -> None:
    """Moves an engaged unit's models towards base contact with its foes."""
    view = game.view
    if not (unit.on_table and unit.engaged and unit.can_fight and is_all_mobile(unit)) or unit.joined:
        return
    foes = [place for id in unit.foes for place in view.units[id].footprints]
    ways = ContactPlanner(view, unit, view.rules.morale.pile_in, bends=True).close_in(
        footprints_of(view, unit), foes
    )
    paths = paths_by_model(view, unit, (way.stops for way in ways))
    if (distance := longest_path(paths)) > TOUCH:
        unit_operations.move_models(game, paths, LastMove("pile_in", distance))
        unit_operations.offer_rearranging(game, paths, "pile_in", view.rules.morale.pile_in)
        game.log("pile_in", does(unit, "pile in"), unit.id, moved=distance)


def is_in_contact(view: View, unit: Unit) -> bool:
    """Tells whether a unit or one of its characters touches a foe."""
    foes = [place for id in unit.foes for place in view.units[id].footprints]
    return gap_between(footprints_of(view, unit), foes) <= TOUCH
