"""The table at one moment as a PNG, with rulers and a key."""

import io
from collections.abc import Sequence
from typing import Any

from pygame import Rect, Surface

from game.export.framing import Progress, draw_heading, export_camera, to_pillow_image
from game.export.map_key import render_map_key
from game.render.picture import paint_in_bands
from game.rules.model.view import View

WIDTH = 2400
_PLAIN_WIDTH = 1400
"""The width at which lettering is as large as in the window. It grows with the picture."""
_PAINTED = 50
"""The percentage of the work that is painting."""


def make_png(views: Sequence[View], width: int | None, progress: Progress) -> bytes:
    """Returns the bytes of a PNG of the last of these Views."""
    surface = paint_picture(views[-1], width or WIDTH, progress)
    file = _WatchedFile(progress, surface.width * surface.height // 2)
    to_pillow_image(surface).save(file, "PNG", compress_level=4)
    progress(100, 100)
    return file.getvalue()


def paint_picture(view: View, width: int, progress: Progress) -> Surface:
    """Returns the table under its heading and above its key."""
    ui = width / _PLAIN_WIDTH
    heading = Rect(0, 0, width, round(54 * ui))
    camera = export_camera(view.table, width, ui, heading.bottom)
    legend = render_map_key(view, width, ui)
    surface = Surface((width, camera.viewport.bottom + legend.height), depth=32)
    draw_heading(surface, heading, view, ui)
    surface.blit(legend, camera.viewport.bottomleft)
    for row in paint_in_bands(surface, camera, view):
        progress(_PAINTED * row // surface.height, 100)
    return surface


class _WatchedFile(io.BytesIO):
    """Packing a large picture takes as long as painting it, so it too shows progress and can be stopped."""

    def __init__(self, progress: Progress, likely_size: int) -> None:
        super().__init__()
        self._progress, self._likely_size = progress, likely_size

    def write(self, data: Any) -> int:
        self._progress(min(99, _PAINTED + (100 - _PAINTED) * self.tell() // self._likely_size), 100)
        return super().write(data)
