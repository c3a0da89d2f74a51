"""The table drawn in one go: for previews, thumbnails and exports."""

from collections.abc import Sequence

from pygame import Rect, Surface

from game.render.camera import Camera
from game.render.overlays import Overlay
from game.render.rulers import rulers
from game.render.stage import Stage, Subject, table_of


def paint(
    surface: Surface, camera: Camera, subject: Subject, overlays: Sequence[Overlay] = (), labels: bool = True
) -> None:
    """Paints the whole of the camera's viewport."""
    stage, viewport = Stage(subject, camera.lens, labels), camera.viewport
    stage.show(subject, overlays, Rect())
    stage.paint(surface, viewport, camera.origin)
    for image, place in rulers(camera):
        part = place.clip(viewport)
        surface.blit(image, part, part.move(-place.x, -place.y))


def thumbnail(subject: Subject, size: tuple[int, int], trimmed: bool = False) -> Surface:
    """Without rulers or labels. It is `size`, or if `trimmed` only as much of that as the table fills."""
    camera = Camera.fit(Rect((0, 0), size), table_of(subject), ui=0.6, rulers=False)
    surface = Surface(camera.viewport.size, depth=32)
    paint(surface, camera, subject, labels=False)
    return surface.subsurface(camera.table_rect.clip(camera.viewport)).copy() if trimmed else surface
