"""The table drawn in one go: for previews, thumbnails and exports."""

from collections.abc import Iterator, Sequence

from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.labels import Labels
from game.render.overlays import Overlay
from game.render.rulers import draw_rulers
from game.render.stage import Stage, Subject, table_of

_BAND = 256


def painting(
    surface: Surface,
    camera: Camera,
    subject: Subject,
    overlays: Sequence[Overlay] = (),
    labels: Labels = Labels.ALL,
) -> Iterator[int]:
    """Paints the camera's viewport from the top down, pausing to say which row it has reached."""
    stage, viewport = Stage(subject, camera.lens, labels), camera.viewport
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
    labels: Labels = Labels.ALL,
) -> None:
    """Paints the whole of the camera's viewport."""
    for _ in painting(surface, camera, subject, overlays, labels):
        pass


def thumbnail(subject: Subject, size: tuple[int, int], trimmed: bool = False) -> Surface:
    """Without rulers or labels. It is `size`, or if `trimmed` only as much of that as the table fills."""
    camera = Camera.fit(Rect((0, 0), size), table_of(subject), ui=0.6, rulers=False)
    surface = Surface(camera.viewport.size, depth=32)
    paint(surface, camera, subject, labels=Labels.NONE)
    return surface.subsurface(camera.table_rect.clip(camera.viewport)).copy() if trimmed else surface
