"""A river, road, wire or trench that the player is drawing, a click for each point."""

from contextlib import suppress

from game.render.core import theme
from game.render.overlays import Handles, Overlay, Region
from game.table.polygons import Point
from game.table.random_terrain import PATH_WIDTHS
from game.table.ribbons import ribbon_outline
from game.table.terrain import Table, TerrainKind, TerrainPiece, TerrainTraits
from game.ui.editors.table.draft import TableDraft
from game.ui.editors.table.frames import PieceFrame, snapped

_OVERHANG = 1.0
"""A point this near an edge goes this far beyond it, so that the path runs cleanly off the table."""


def path_point(table: Table, point: Point, step: float) -> Point:
    """Return where a point of a path goes when it is put down here."""
    x, y = (
        -_OVERHANG if at < _OVERHANG else side + _OVERHANG if at > side - _OVERHANG else snapped(at, step)
        for at, side in zip(point, (table.width, table.depth), strict=True)
    )
    return round(x, 3), round(y, 3)


def in_sight(table: Table, point: Point) -> Point:
    """Return where to show a point of a path, because nothing is drawn beyond the table's edges."""
    return max(0.0, min(table.width, point[0])), max(0.0, min(table.depth, point[1]))


class PathDrawing:
    """This class adds points to a new path.

    From its second point on, the path is the draft's chosen piece.
    """

    def __init__(self, kind: TerrainKind, traits: TerrainTraits) -> None:
        self.kind, self._traits = kind, traits
        self.first: Point | None = None

    def points(self, plan: TableDraft) -> tuple[Point, ...]:
        """Return the points so far. Undo takes them back one by one, as far as the first."""
        return plan.piece.path if self.is_begun(plan) else (self.first,) if self.first else ()

    def is_begun(self, plan: TableDraft) -> bool:
        """Return whether the path is on the table yet."""
        return plan.chosen is not None and plan.piece.path[:1] == (self.first,)

    def extended(self, plan: TableDraft, point: Point) -> TableDraft:
        """Return the draft with one more point on the path. Raises ValueError if that spoils it."""
        if self.is_begun(plan):
            return plan.with_points((*plan.piece.path, point))
        if self.first is None:
            self.first = point
            return plan
        piece = TerrainPiece.along(self.kind, (self.first, point), PATH_WIDTHS[self.kind], self._traits)
        plan = plan.adding(piece, PieceFrame.of(piece.outline, 0).centre)
        self.first = plan.piece.path[0]
        return plan

    def hint(self, plan: TableDraft) -> str:
        """Return what the status bar says to do next."""
        if self.is_begun(plan):
            return "Click the next point. A double click or Enter finishes; Undo takes a point back"
        return f"Click where the {self.kind} {'goes next' if self.first else 'starts'}. Esc cancels"

    def overlays(self, plan: TableDraft, pointer: Point | None) -> list[Overlay]:
        """Return the points so far, and the stretch that a click would add."""
        points, shown = self.points(plan), list[Overlay]()
        if pointer and points:
            width = plan.piece.width if self.is_begun(plan) else PATH_WIDTHS[self.kind]
            with suppress(ValueError):
                shown.append(Region(ribbon_outline((points[-1], pointer), width), theme.ACCENT, 0.2))
        shown += [Handles(tuple(in_sight(plan.table, point) for point in points))] if points else []
        return shown + ([Handles((in_sight(plan.table, pointer),), theme.ACCENT)] if pointer else [])
