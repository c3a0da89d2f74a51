"""The table in a window: a frame costs what changed, and a gesture never waits for a sharp picture."""

import time
from collections.abc import Callable, Iterator, Sequence

import pygame
from pygame import Rect, Surface

from game.render import theme
from game.render.camera import Camera
from game.render.drawing import tiles_in
from game.render.ground import TILE
from game.render.overlays import Overlay
from game.render.picture import thumbnail
from game.render.rulers import draw_rulers
from game.render.stage import Stage, Subject, table_of

REST = 0.1
"""Seconds without zooming before the picture is sharpened."""
_SLICE = 0.006
"""Seconds of sharpening in one frame."""
_MOST_RECTS = 24


class Scene:
    """Draws one viewport, frame after frame. At rest its pixels are those of `picture.paint`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._picture = Surface((0, 0))
        """The viewport as `_sharp` sees it, without rulers."""
        self._sharp: Camera | None = None
        self._shown: Camera | None = None
        self._stage: Stage | None = None
        self._exposed: list[Rect] = []
        self._zoomed_at = 0.0
        self._sharpening: Iterator[Stage | None] | None = None
        self._overview: tuple[object, Surface] | None = None

    @property
    def busy(self) -> bool:
        """Whether the picture is a stretched one: keep calling `draw` until it is not."""
        return self._shown != self._sharp

    def expose(self, rect: Rect | None = None) -> None:
        """Says that something else has painted on the surface: here, or everywhere."""
        if self._shown:
            self._exposed.append(self._shown.viewport if rect is None else Rect(rect))

    def draw(
        self, surface: Surface, camera: Camera, subject: Subject, overlays: Sequence[Overlay] = ()
    ) -> list[Rect]:
        """Brings the camera's viewport up to date, and returns the parts of the surface that it painted."""
        sharp, viewport = self._sharp, camera.viewport
        if sharp is None or (sharp.box, sharp.table_size, sharp.lens.ui) != (
            camera.box,
            camera.table_size,
            camera.lens.ui,
        ):
            self._picture = Surface(viewport.size, depth=32)
            self._stage = Stage(subject, camera.lens)
        elif camera.lens != sharp.lens and not self._sharpen(camera, subject, overlays):
            return self._stretch(surface, camera, sharp, subject)
        assert self._stage
        dirty = self._update(self._stage, camera, subject, overlays)
        if camera != self._shown:
            dirty = [viewport]
        elif self._exposed:
            dirty = _merged([*dirty, *self._exposed], viewport)
        self._shown, self._exposed, self._sharpening = camera, [], None
        surface.blits([(self._picture, rect, rect.move(-viewport.x, -viewport.y)) for rect in dirty], False)
        draw_rulers(surface, camera, dirty)
        return dirty

    def _update(
        self, stage: Stage, camera: Camera, subject: Subject, overlays: Sequence[Overlay]
    ) -> list[Rect]:
        """Repaints what changed in the picture, and returns where that is on the screen."""
        before, self._sharp = self._sharp, camera
        whole, (x, y, _, _) = self._picture.get_rect(), camera.box
        origin = camera.origin[0] - x, camera.origin[1] - y
        stale = [rect.move(origin) for rect in stage.show(subject, overlays, _window(camera))]
        if before is None or (before.box, before.table_size, before.lens) != (
            camera.box,
            camera.table_size,
            camera.lens,
        ):
            stale = [whole]
        stale = _merged(stale, whole)
        if before and before.origin != camera.origin and stale != [whole]:
            dx, dy = camera.origin[0] - before.origin[0], camera.origin[1] - before.origin[1]
            self._picture.scroll(dx, dy)
            stale += _around(whole.move(dx, dy), whole)
        for rect in stale:
            stage.paint(self._picture, rect, origin)
        return [rect.move(x, y) for rect in stale]

    def _sharpen(self, camera: Camera, subject: Subject, overlays: Sequence[Overlay]) -> bool:
        """Does a slice of the work for a new zoom, once the zoom has come to rest. True when it is done."""
        now = self._clock()
        if self._shown is None or camera.lens != self._shown.lens:
            self._zoomed_at, self._sharpening = now, None
        if now - self._zoomed_at < REST:
            return False
        self._sharpening = self._sharpening or _prepare(camera, subject, overlays)
        for stage in self._sharpening:
            if stage:
                self._stage = stage
                return True
            if self._clock() - now > _SLICE:
                break
        return False

    def _stretch(self, surface: Surface, camera: Camera, sharp: Camera, subject: Subject) -> list[Rect]:
        """Shows the last sharp picture at the new zoom, with a small one of the whole table around it."""
        if camera == self._shown and not self._exposed:
            return []
        self._shown, self._exposed = camera, []
        viewport, table, ratio = camera.viewport, camera.table_rect, camera.scale / sharp.scale
        source = sharp.table_rect.clip(viewport)
        corner = camera.to_screen(sharp.to_table(source.topleft))
        covered = Rect(round(corner[0]), round(corner[1]), round(source.w * ratio), round(source.h * ratio))
        if source == sharp.table_rect:
            covered = table
        for rect in _around(table, viewport):
            surface.fill(theme.BACKGROUND, rect)
        for rect in _around(covered, table.clip(viewport)):
            _enlarge(surface, self._whole_table(subject), table, rect)
        _enlarge(surface, self._picture.subsurface(source.move(-viewport.x, -viewport.y)), covered, viewport)
        draw_rulers(surface, camera, [viewport])
        return [viewport]

    def _whole_table(self, subject: Subject) -> Surface:
        table = table_of(subject)
        if self._overview is None or self._overview[0] != table:
            self._overview = table, thumbnail(table, (384, 384), trimmed=True)
        return self._overview[1]


def _window(camera: Camera) -> Rect:
    return camera.viewport.move(-camera.origin[0], -camera.origin[1])


def _prepare(camera: Camera, subject: Subject, overlays: Sequence[Overlay]) -> Iterator[Stage | None]:
    """Makes every stamp that a camera needs, pausing often, and gives the stage last."""
    stage, window = Stage(subject, camera.lens), _window(camera)
    for corner in stage.ground.corners(window):
        stage.ground.tile(corner)
        yield None
    stage.show(subject, overlays, window)
    for corner in tiles_in(window, TILE):
        yield None
        stage.stamps(Rect(corner, (TILE, TILE)).clip(window))
    yield stage


def _enlarge(surface: Surface, image: Surface, place: Rect, within: Rect) -> None:
    """Shows the part of an image that falls within a rectangle when it is stretched over `place`."""
    seen = place.clip(within).clip(surface.get_rect())
    if not (seen and image.width and image.height):
        return
    across, down = image.width / place.width, image.height / place.height
    part = Rect(
        round((seen.x - place.x) * across),
        round((seen.y - place.y) * down),
        max(1, round(seen.w * across)),
        max(1, round(seen.h * down)),
    )
    source = image.subsurface(part.clamp(image.get_rect()))
    if surface.get_masks() == image.get_masks():
        pygame.transform.scale(source, seen.size, surface.subsurface(seen))
    else:
        surface.blit(pygame.transform.scale(source, seen.size), seen)


def _around(hole: Rect, whole: Rect) -> list[Rect]:
    """The parts of `whole` that are outside `hole`."""
    if not (hole := hole.clip(whole)):
        return [whole]
    parts = (
        Rect(whole.left, whole.top, whole.width, hole.top - whole.top),
        Rect(whole.left, hole.bottom, whole.width, whole.bottom - hole.bottom),
        Rect(whole.left, hole.top, hole.left - whole.left, hole.height),
        Rect(hole.right, hole.top, whole.right - hole.right, hole.height),
    )
    return [part for part in parts if part]


def _merged(rects: list[Rect], whole: Rect) -> list[Rect]:
    """Fewer rectangles that cover the same parts of `whole`, and do not overlap."""
    merged: list[Rect] = []
    for rect in rects:
        if rect := rect.clip(whole):
            while (place := rect.collidelist(merged)) >= 0:
                rect = rect.union(merged.pop(place))
            merged.append(rect)
            if len(merged) > _MOST_RECTS:
                return [whole]
    return merged
