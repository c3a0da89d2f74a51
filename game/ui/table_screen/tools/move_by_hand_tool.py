"""The override that puts any model anywhere free."""

from collections.abc import Sequence

from game.rules.model.actions import Shift
from game.rules.model.units import Unit
from game.rules.positions.placement import own_clearance
from game.table.formations import slid_inside
from game.table.shapes import Figure, Footprint
from game.table.spatial_index import Clearance
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.tools.drag_tool import DragTool, DropPreview
from game.ui.table_screen.tools.held_models import HeldModels, figures_in_ranks


class MoveByHandTool(DragTool):
    """This tool lets the players drag any unit or model anywhere free, as a logged override."""

    title = "Move by hand"
    text = "Drag any unit anywhere free, from the table or the list. Hold Shift for one model."

    def _finish(self) -> None:
        self.session.shifting = False

    def main(self) -> Command:
        return keys.MAIN.does(self._finish, "Back to the game")

    def hindrance(self, unit: Unit) -> str:
        return "" if unit.living else f"{unit.name} has no models left"

    def figures_of(self, unit: Unit) -> tuple[Figure, ...]:
        edge = self.view.edges.get(unit.side)
        return unit.figures or figures_in_ranks([unit], edge.facing if edge else 90.0)

    def way(self, unit: Unit) -> Clearance:
        return own_clearance(unit)

    def may_board(self, unit: Unit) -> bool:
        return False

    def proposal(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        places = slid_inside(places, self.view.table.area)
        poses = {figure.number: place.pose for figure, place in zip(hand.figures, places, strict=True)}
        return DropPreview(places, Shift(hand.unit.id, poses))
