"""The table drawn in one go: for previews, thumbnails and exports."""

from collections.abc import Iterator, Sequence

from pygame import Rect, Surface

from game.render.core.camera import Camera
from game.render.labels.layout import LabelMode
from game.render.layer_stack import LayerStack, Subject, table_of
from game.render.overlays import Overlay
from game.render.table.rulers import draw_rulers

_BAND = 256


def paint_in_bands(
    surface: Surface,
    camera: Camera,
    subject: Subject,
    overlays: Sequence[Overlay] = (),
    labels: LabelMode = LabelMode.ALL,
) -> Iterator[int]:
    """Paints the camera's viewport from the top down, yielding each band's top row before it is painted."""
    stage, viewport = LayerStack(subject, camera.lens, labels), camera.viewport
    stage.show(subject, overlays)
    for top in range(viewport.top, viewport.bottom, _BAND):
        yield top
        stage.paint(surface, viewport.clip(viewport.x, top, viewport.width, _BAND), camera.origin)
    draw_rulers(surface, camera, [viewport])


def paint(
    surface: Surface,
    camera: Camera,
    subject: Subject,
    overlays: Sequence[Overlay] = (),
    labels: LabelMode = LabelMode.ALL,
) -> None:
    """Paints the whole of the camera's viewport."""
    for _ in paint_in_bands(surface, camera, subject, overlays, labels):
        pass


def thumbnail(subject: Subject, size: tuple[int, int], trimmed: bool = False) -> Surface:
    """Returns a small picture of the table, without rulers or labels.

    It measures `size`, or if `trimmed` only as much of that as the table fills.
    """
    camera = Camera.fit(Rect((0, 0), size), table_of(subject), ui=0.6, rulers=False)
    surface = Surface(camera.viewport.size, depth=32)
    paint(surface, camera, subject, labels=LabelMode.NONE)
    return surface.subsurface(camera.table_rect.clip(camera.viewport)).copy() if trimmed else surface
