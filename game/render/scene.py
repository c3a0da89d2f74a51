"""The table in a window: a frame costs what changed, and a gesture never waits for a sharp picture."""

import time
from collections.abc import Callable, Iterator, Sequence

from pygame import Rect, Surface

from game.render.core.camera import Camera, Lens
from game.render.core.rects import merge_rects, parts_outside, scale_rect, tiles_in
from game.render.core.surfaces import fill_background
from game.render.frame_cache import FrameCache, blit_stretched
from game.render.layer_stack import LayerStack, Subject, table_of
from game.render.overlays import Overlay
from game.render.table.battle_ground import BattleGround
from game.render.table.ground import KEPT_TILES, TILE, Ground, ground_of
from game.render.table.rulers import draw_rulers, inside_rulers, prepare_rulers, ruler_strips
from game.rules.model.view import View
from game.table.terrain import Table

REST = 0.07
"""Work that was put off is taken up after this many seconds without zooming or panning."""
_SLICE = 0.016
"""Seconds of such work in one frame. It is all of the frame, so as to be done before the next gesture."""
_OVERVIEW = 384
"""Pixels along the small picture of the whole table."""


class Scene:
    """A Scene draws one viewport, frame after frame. At rest its pixels are those of `picture.paint`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._canvas: FrameCache | None = None
        self._setting: object = None
        self._camera: Camera | None = None
        self._moved_at = 0.0
        self._exposed: list[Rect] = []
        self._is_sharp = self._is_coarse = False
        """The last frame was a true picture, a coarse stretch of an older one, or else a fine stretch."""
        self._is_panning = False
        """Whether frames go past the cache, until a chore fills it again."""
        self._chores: Iterator[None] | None = None
        self._overview: tuple[Table, Surface] | None = None
        self._battle_ground = BattleGround()

    @property
    def busy(self) -> bool:
        """Returns whether work has been put off, such as sharpening a zoom.

        Keep calling `draw` while it has.
        """
        return self._chores is not None or (self._canvas is not None and self._canvas.stage.is_sketch)

    def draw_ahead(self) -> bool:
        """Does a frame's share of drawing that will be wanted later, and returns whether there is more."""
        if self._canvas is None or self.busy:
            return False
        return self._battle_ground.work(self._canvas.stage.ground, self._canvas.window)

    def expose(self, rect: Rect | None = None) -> None:
        """Tells the scene that something else has painted over a rectangle, or over all of it if None."""
        if self._camera:
            self._exposed.append(self._camera.viewport if rect is None else Rect(rect))

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        subject: Subject,
        overlays: Sequence[Overlay] = (),
        hasty: bool = False,
    ) -> list[Rect]:
        """Brings the camera's viewport up to date, and returns the parts of the surface that it painted.

        A `hasty` frame has the models of a new View in their places, and leaves their labels for later.
        """
        viewport, window = camera.viewport, camera.window
        # With another viewer the last picture may hold a secret, and must not linger even for a frame.
        setting = camera.box, camera.table_size, camera.lens.ui, isinstance(subject, View) and subject.viewer
        if self._canvas is None or setting != self._setting:
            self._setting, self._camera, self._chores = setting, None, None
            self._canvas = FrameCache(LayerStack(subject, camera.lens), window)
            prepare_rulers(camera)
        before, self._camera = self._camera, camera
        if has_moved := camera != before:
            self._moved_at = self._clock()
            is_ready = camera.lens == self._canvas.stage.lens and viewport.contains(camera.table_rect)
            is_ready = is_ready and not self._is_panning
            self._chores = None if is_ready else self._catch_up(self._canvas, camera, subject, overlays)
        elif self._chores:
            self._work(self._chores)
        canvas, dirty, self._exposed = self._canvas, self._exposed, []
        if canvas.stage.lens != camera.lens:
            if not (has_moved or dirty or self._is_coarse):
                return []
            self._stretch(surface, canvas, camera, table_of(subject), coarse=has_moved)
            draw_rulers(surface, camera, [viewport], hasty=has_moved)
            self._is_coarse, self._is_sharp = has_moved, False
            return [viewport]
        if not (before and self._is_sharp):
            dirty, self._is_panning = [viewport], False
        elif has_moved:
            dirty, self._is_panning = _slide(surface, before, camera, dirty), self._chores is not None
        self._is_coarse, self._is_sharp = False, True
        stale = canvas.stage.show(subject, overlays, hasty)
        # A sketch or a panned frame is gone in the next one, and so is not worth keeping.
        paint = _paint_past_cache if self._is_panning or canvas.stage.is_sketch else _paint
        dirty = paint(surface, canvas, camera, stale, dirty)
        dirty = [viewport] if has_moved else dirty
        draw_rulers(surface, camera, dirty)
        return dirty

    def _work(self, chores: Iterator[None]) -> None:
        began = self._clock()
        if began - self._moved_at >= REST:
            for _ in chores:
                if self._clock() - began > _SLICE:
                    return
            self._chores = None

    def _catch_up(
        self, canvas: FrameCache, camera: Camera, subject: Subject, overlays: Sequence[Overlay]
    ) -> Iterator[None]:
        """Sharpens the picture, then gets ready for the next gesture. It pauses often."""
        stage, window = canvas.stage, camera.window
        if self._is_panning and stage.lens == camera.lens:
            self._is_panning = False
            canvas.repaint([], window)
            yield
        if not camera.viewport.contains(camera.table_rect):
            small = _small_ground(table_of(subject))
            for corner in small.corners(small.bounds):
                small.tile(corner)
                yield
            self._whole_table(small.table)
        if stage.lens != camera.lens:
            stage = LayerStack(subject, camera.lens)
            for corner in stage.ground.corners(window):
                stage.ground.tile(corner)
                yield
            for _ in stage.draw_units(subject) if isinstance(subject, View) else ():
                yield
            stage.show(subject, overlays)
            for corner in tiles_in(window, TILE):
                yield
                stage.stamps(Rect(corner, (TILE, TILE)).clip(window))
            self._canvas = FrameCache(stage, window, canvas.surface)
            del canvas  # Or the first frame of the next gesture would have to free all that it holds.
        if not camera.viewport.contains(camera.table_rect):
            nearby = stage.ground.corners(window.inflate(2 * window.width, 2 * window.height))
            nearby.sort(key=lambda corner: _windows_away(Rect(corner, (TILE, TILE)), window))
            for corner in nearby[: KEPT_TILES - 40]:
                yield
                stage.ground.tile(corner)
                stage.stamps(Rect(corner, (TILE, TILE)))

    def _stretch(
        self, surface: Surface, canvas: FrameCache, camera: Camera, table: Table, coarse: bool
    ) -> None:
        """Shows the last sharp picture at the new zoom, with a small one of the whole table around it."""
        viewport, whole = inside_rulers(camera), camera.table_rect
        ratio = camera.scale / canvas.stage.lens.scale
        was_whole = canvas.stage.lens.rect(table.area)
        known = was_whole.clip(canvas.window)
        covered = scale_rect(known, ratio).move(camera.origin)
        for rect in parts_outside(whole.clip(covered) if known == was_whole else whole, viewport):
            fill_background(surface, rect)
        if known != was_whole and (seen := whole.clip(viewport)):
            for rect in parts_outside(covered, seen):
                blit_stretched(surface, self._whole_table(table), whole, rect, coarse)
        canvas.stretch(surface, known, ratio, camera.origin, viewport, coarse)

    def _whole_table(self, table: Table) -> Surface:
        if self._overview is None or self._overview[0] != table:
            self._overview = table, _small_ground(table).picture()
        return self._overview[1]


def _windows_away(tile: Rect, window: Rect) -> float:
    across, down = tile.centerx - window.centerx, tile.centery - window.centery
    return max(abs(across) / window.width, abs(down) / window.height)


def _slide(surface: Surface, before: Camera, camera: Camera, exposed: list[Rect]) -> list[Rect]:
    """Pans the pixels that are on the surface already, and returns where they are not yet right."""
    viewport, by = camera.viewport, (camera.origin[0] - before.origin[0], camera.origin[1] - before.origin[1])
    if not (seen := inside_rulers(before).clip(surface.get_clip())):
        return [viewport]
    surface.subsurface(seen).scroll(*by)
    spoilt = [rect.clip(seen).move(by) for rect in (*exposed, *ruler_strips(before))]
    return parts_outside(seen.move(by).clip(seen), viewport) + spoilt


def _paint(
    surface: Surface, canvas: FrameCache, camera: Camera, stale: list[Rect], exposed: list[Rect]
) -> list[Rect]:
    """Paints what is `stale` in the picture or `exposed` on the surface, and returns where that was."""
    (x, y), stale = camera.origin, canvas.repaint(stale, camera.window)
    dirty = merge_rects([*(rect.move(x, y) for rect in stale), *exposed], camera.viewport)
    canvas.show(surface, [rect.move(-x, -y) for rect in dirty], camera.origin)
    return dirty


def _paint_past_cache(
    surface: Surface, canvas: FrameCache, camera: Camera, stale: list[Rect], exposed: list[Rect]
) -> list[Rect]:
    """Does what `_paint` does, but straight onto the surface, and not where a ruler covers a whole side."""
    stale = [rect.move(camera.origin) for rect in merge_rects(stale, camera.window)]
    dirty, seen = merge_rects([*stale, *exposed], camera.viewport), inside_rulers(camera)
    canvas.forget(camera.window)
    for rect in filter(None, map(seen.clip, dirty)):
        canvas.stage.paint(surface, rect, camera.origin)
    return dirty


def _small_ground(table: Table) -> Ground:
    return ground_of(table, (), Lens(_OVERVIEW / max(table.width, table.depth), 0.6))
