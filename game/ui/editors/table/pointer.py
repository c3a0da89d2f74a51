"""The pointer on the table: choosing, the handles, and drags, which are previews until they are dropped."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

import pygame

from game.render.core import theme
from game.render.core.camera import Camera
from game.render.overlays import Handles, Overlay, Pill, Region, SightLines, TapeMeasure
from game.table.polygons import Point, along, bearing, contains, heading, middle, sides
from game.table.terrain import Table, TerrainPiece
from game.ui.editors.table.bridging import placed
from game.ui.editors.table.draft import TableDraft
from game.ui.editors.table.frames import GRIPS, Grip, points_of, snapped
from game.ui.editors.table.path_drawing import PathDrawing, in_sight, path_point
from game.ui.kit.commands import key_label
from game.ui.kit.window import Window

STEP = 0.25
"""What a drag snaps to, in inches."""
_REACH, _CLEARANCE, _STALK, _SLOP = 9, 7, 26, 4
"""In pixels: how near takes a handle, from a piece to its handles, on to the knob, and a click's wobble."""
_LARGEST_REDRAWN = 200
"""In square inches. A larger piece takes too long to draw, so only its outline follows a handle."""

Drag = Callable[[TableDraft, Point, Point], TableDraft]
"""A drag makes a new draft from the draft as it was, where the drag began and where it is now."""


class DragHandle(NamedTuple):
    """This handle describes a spot on the chosen piece that can be dragged, and what dragging it does."""

    at: Point
    drag: Drag
    hint: str
    corner: int | None = None
    """Which of the outline's, if it is one."""


class _TableEditor(Protocol):
    """This protocol lists what the pointer asks of the TableController that owns it."""

    window: Window
    camera: Camera

    @property
    def state(self) -> TableDraft: ...
    def change(self, state: TableDraft) -> None: ...
    def attempt(self, edit: Callable[[TableDraft], TableDraft]) -> None: ...
    def choose(self, number: int | None) -> None: ...
    def offer(self, point: Point) -> None: ...


class TerrainPointer:
    """This class lets the mouse choose, move, turn and reshape terrain, and pan the table."""

    def __init__(self, screen: _TableEditor) -> None:
        self.screen = screen
        self.reshaping = False
        """Whether the handles are the outline's own corners."""
        self.drawing: PathDrawing | None = None
        """While this is set, each click adds a point to a new path."""
        self.preview: TableDraft | None = None
        self.pixel: Point | None = None
        self._drag: Drag | None = None
        self._pressed: Point | None = None
        self._button = 0
        self._panning = self._travelled = self._sliding = False

    @property
    def plan(self) -> TableDraft:
        """Return the draft to show: the preview during a drag, and otherwise the editor's own."""
        return self.preview or self.screen.state

    @property
    def point(self) -> Point | None:
        """Return the pointer's place in inches, or None if it is off the table's part of the window."""
        if self.pixel is None or not self.screen.camera.viewport.collidepoint(self.pixel):
            return None
        return self.screen.camera.to_table(self.pixel)

    @property
    def busy(self) -> bool:
        """Return whether a piece or a handle is being dragged."""
        return self._drag is not None or self.preview is not None

    @property
    def by_points(self) -> bool:
        """Return whether the handles are the chosen piece's own points, as a path's always are."""
        return self.plan.chosen is not None and (self.reshaping or bool(self.plan.piece.path))

    @property
    def _step(self) -> float:
        return 0.01 if self.screen.window.input.mods & pygame.KMOD_ALT else STEP

    # Handles

    def _inches(self, points: float) -> float:
        """Return how much of the table a length in the layout's points covers."""
        return self.screen.camera.inches(points * self.screen.window.scale)

    def handles(self) -> list[DragHandle]:
        """Return the chosen piece's handles: its corners when reshaping, or else its knob and frame."""
        plan, inches = self.plan, self._inches
        if plan.chosen is None or self.drawing:
            return []
        if path := plan.piece.path:
            moves, adds = "Drag this point, or right-click to remove it", "Drag to make a new point"
            # The dots just beyond the two ends lengthen the path.
            ends = ((0, path[1], path[0]), (len(path), path[-2], path[-1]))
            gaps = [
                (n + 1, middle(leg))
                for n, leg in enumerate(pairwise(path))
                if math.dist(*leg) > inches(3 * _REACH)
            ]
            gaps += [(n, along(end, heading(before, end), inches(2 * _REACH))) for n, before, end in ends]
            return [
                DragHandle(in_sight(plan.table, at), partial(self._bend, n, 1), moves, n)
                for n, at in enumerate(path)
            ] + [
                DragHandle(at, partial(self._bend, n, 0), adds)
                for n, at in gaps
                if in_sight(plan.table, at) == at
            ]
        if self.reshaping:
            outline = plan.piece.outline
            moves, adds = "Drag this corner, or right-click to remove it", "Drag to make a new corner"
            return [DragHandle(at, partial(self._bend, n, 1), moves, n) for n, at in enumerate(outline)] + [
                DragHandle(middle(side), partial(self._bend, n + 1, 0), adds)
                for n, side in enumerate(sides(outline))
                if math.dist(*side) > inches(3 * _REACH)
            ]
        frame, resize = plan.frame, "Drag to resize. Shift keeps the shape"
        knob = frame.at((0, 1), inches(_CLEARANCE + _STALK))
        # On a thin piece the middle of an end would be lost between its corners.
        thin = frame.width < inches(2 * _REACH)
        grips = [grip for grip in GRIPS if not (thin and all(grip))]
        return [DragHandle(knob, self._turn, "Drag to turn. Shift turns by 45°")] + [
            DragHandle(frame.at(grip, inches(_CLEARANCE)), partial(self._pull, grip), resize)
            for grip in grips
        ]

    def _handle_at(self, point: Point) -> DragHandle | None:
        # The handles of a wall reach right across it, and it must still be possible to drag.
        if not self.by_points and self.plan.chosen is not None and contains(self.plan.piece.outline, point):
            return None
        nearest = min(self.handles(), key=lambda handle: math.dist(handle.at, point), default=None)
        return nearest if nearest and math.dist(nearest.at, point) <= self._inches(_REACH) else None

    def _piece_at(self, point: Point) -> int | None:
        return self.screen.state.piece_at(point, self._inches(4))

    def _slide(self, plan: TableDraft, start: Point, now: Point) -> TableDraft:
        x, y = (snapped(plan.frame.centre[n] + now[n] - start[n], self._step) for n in (0, 1))
        return plan.with_frame(centre=(x, y))

    def _turn(self, plan: TableDraft, start: Point, now: Point) -> TableDraft:
        frame, mods = plan.frame, self.screen.window.input.mods
        by = bearing(heading(frame.centre, now)) - bearing(heading(frame.centre, start))
        step = 45 if mods & pygame.KMOD_SHIFT else 1 if mods & pygame.KMOD_ALT else 5
        return plan.with_frame(turn=snapped(frame.turn + by, step))

    def _pull(self, grip: Grip, plan: TableDraft, start: Point, now: Point) -> TableDraft:
        even = bool(self.screen.window.input.mods & pygame.KMOD_SHIFT)
        return plan.framed(plan.frame.pulled(grip, (now[0] - start[0], now[1] - start[1]), self._step, even))

    def _bend(self, corner: int, replaced: int, plan: TableDraft, start: Point, now: Point) -> TableDraft:
        points, table = points_of(plan.piece), plan.table
        x, y = (
            max(0.0, min(side, snapped(now[n], self._step)))
            for n, side in enumerate((table.width, table.depth))
        )
        point = path_point(table, now, self._step) if plan.piece.path else (x, y)
        return plan.with_points((*points[:corner], point, *points[corner + replaced :]))

    # Events

    def handle(self, event: pygame.Event) -> None:
        """Respond to a mouse event on the table."""
        screen = self.screen
        if event.type == pygame.MOUSEMOTION:
            self._move(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and self._pressed is None:
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed and event.button == self._button:
            self._release()
        elif event.type == pygame.MOUSEWHEEL and self._pressed is None:
            screen.camera = screen.camera.zoomed(1.2 ** max(-9, min(9, event.y)), self.pixel)
        elif event.type == pygame.WINDOWLEAVE and self._pressed is None:
            self.pixel = None

    def _press(self, pixel: Point, button: int) -> None:
        screen, point = self.screen, self.screen.camera.to_table(pixel)
        self.pixel, self._pressed, self._button, self._travelled = pixel, pixel, button, False
        if button == pygame.BUTTON_LEFT and not self.drawing:
            if handle := self._handle_at(point):
                self._drag = handle.drag
            elif (number := self._piece_at(point)) is not None:
                screen.choose(number)
                self._drag, self._sliding = self._slide, True
        self._panning = self._drag is None

    def _move(self, pixel: Point) -> None:
        screen, last, self.pixel = self.screen, self.pixel, pixel
        if self._pressed is None or last is None:
            return
        if not self._travelled and math.dist(pixel, self._pressed) <= _SLOP * screen.window.scale:
            return
        last, self._travelled = last if self._travelled else self._pressed, True
        if self._panning:
            screen.camera = screen.camera.panned(pixel[0] - last[0], pixel[1] - last[1])
        elif self._drag:
            # An outline that would cross itself stays as it last was.
            with suppress(ValueError):
                self.preview = self._drag(screen.state, *map(screen.camera.to_table, (self._pressed, pixel)))

    def _release(self) -> None:
        clicked, point = self._panning and not self._travelled, self.point
        self.drop()
        if not clicked or point is None:
            return
        handle = self._handle_at(point)
        if self.drawing:
            self._draw_to(self.drawing, point)
        elif self._button == pygame.BUTTON_LEFT:
            self.screen.choose(None)
        elif self._button == pygame.BUTTON_RIGHT and handle and handle.corner is not None:
            points, corner = points_of(self.plan.piece), handle.corner
            self.screen.attempt(lambda plan: plan.with_points(points[:corner] + points[corner + 1 :]))
        elif self._button == pygame.BUTTON_RIGHT:
            self.screen.choose(self._piece_at(point))
            self.screen.offer(point)

    def _draw_to(self, drawing: PathDrawing, clicked: Point) -> None:
        """Add a point to the path.

        A second click on its last point finishes it, and so does a right-click.
        """
        plan = self.screen.state
        point, last = path_point(plan.table, clicked, self._step), drawing.points(plan)[-1:]
        again = last and math.dist(point, last[0]) <= self._inches(_SLOP)
        if self._button == pygame.BUTTON_RIGHT or (again and drawing.is_begun(plan)):
            self.drawing = None
        elif self._button == pygame.BUTTON_LEFT and not again:
            self.screen.attempt(lambda plan: drawing.extended(plan, point))
        self.screen.window.refresh()

    def carry(self, piece: TerrainPiece, pixel: Point) -> None:
        """Preview a new piece that is being dragged from the palette."""
        self.pixel, self._sliding, self.reshaping, self.drawing = pixel, True, False, None
        if (point := self.point) is None:
            self.preview = None
        else:
            self.preview = placed(
                self.screen.state, piece, (snapped(point[0], STEP), snapped(point[1], STEP))
            )

    def drop(self) -> None:
        """End the drag, and keep its preview as one step to undo."""
        preview = self.preview
        self.let_go()
        if preview:
            self.screen.change(preview)
            self.screen.window.refresh()

    def let_go(self) -> None:
        """End the drag, and discard its preview."""
        self.preview = self._drag = self._pressed = None
        self._panning = self._sliding = False

    # What is shown

    def table(self) -> Table:
        """Return the table to draw, which is left as it was while a large piece is stretched or turned."""
        plan = self.plan
        slow = self.preview and not self._sliding and plan.frame.length * plan.frame.width > _LARGEST_REDRAWN
        return self.screen.state.table if slow else plan.table

    def hint(self) -> str:
        """Return what the status bar says the mouse would do now."""
        if self.busy:
            return f"{key_label('alt')} turns snapping off. Esc puts it back"
        if self.drawing:
            return self.drawing.hint(self.plan)
        if (point := self.point) and (handle := self._handle_at(point)):
            return handle.hint
        if self.plan.chosen is not None and self.plan.piece.path:
            return "Drag a white point, an orange dot for a new one, or the piece to move it"
        if self.plan.chosen is not None and self.reshaping:
            return "Drag a white corner, or an orange dot for a new one. E ends reshaping"
        if self.plan.chosen is not None:
            return "Drag the piece to move it, or a handle to change it"
        return "Click a piece to change it. Drag the ground to pan; the wheel zooms"

    def overlays(self) -> list[Overlay]:
        """Return the outlines, handles and measurements to draw over the table."""
        plan, point = self.plan, self.point if self._pressed is None and not self.busy else None
        if self.drawing:
            return self.drawing.overlays(plan, point and path_point(plan.table, point, self._step))
        shown: list[Overlay] = []
        handle = self._handle_at(point) if point else None
        if point and not handle and (number := self._piece_at(point)) not in (None, plan.chosen):
            under = plan.at(number)
            shown.append(Region(under.piece.outline, theme.WHITE, 0.1))
            shown.append(
                Pill(
                    point if under.piece.path else under.frame.centre,
                    under.piece.name or under.piece.kind.capitalize(),
                )
            )
        if plan.chosen is None:
            return shown
        handles = self.handles()
        shown += [Region(plan.piece.outline, theme.ACCENT, 0.0), *self._measures()]
        if self.by_points:
            shown.append(Handles(tuple(each.at for each in handles if each.corner is None), theme.ACCENT, 3))
            shown.append(Handles(tuple(each.at for each in handles if each.corner is not None)))
        else:
            clear = self._inches(_CLEARANCE)
            shown.append(
                Region(tuple(plan.frame.at(grip, clear) for grip in GRIPS[:4]), theme.WHITE, 0.0, True)
            )
            shown.append(SightLines(((plan.frame.at((0, 1), clear), handles[0].at),), theme.WHITE, bold=True))
            shown += [
                Handles(tuple(each.at for each in handles[1:])),
                Handles((handles[0].at,), theme.ACCENT, 6.5),
            ]
        return shown + ([Handles((handle.at,), theme.WARNING, 7)] if handle else [])

    def _measures(self) -> list[Overlay]:
        """Return tapes to the nearest edges for a sliding piece, or else its angle or size."""
        if self.preview is None or self.reshaping or (self.by_points and not self._sliding):
            return []
        frame, table, outline = self.plan.frame, self.plan.table, self.plan.piece.outline
        if not self._sliding:
            turning = self._drag == self._turn
            words = (
                f"{frame.turn:g}°" if turning else f"{round(frame.length, 2):g}″ × {round(frame.width, 2):g}″"
            )
            return [Pill(frame.centre, words, theme.WARNING)]
        tapes: list[Overlay] = []
        for axis, side in enumerate((table.width, table.depth)):
            far = frame.centre[axis] > side / 2
            corner = (max if far else min)(outline, key=lambda corner: corner[axis])
            way = (1.0 - axis, float(axis))
            if 0 < corner[axis] < side:
                tapes.append(TapeMeasure(corner, along(corner, way, side * far - corner[axis])))
        return tapes
