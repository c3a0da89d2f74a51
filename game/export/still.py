"""The table at one moment as a PNG, with rulers and a key."""

import io
from collections.abc import Sequence

from pygame import Rect, Surface

from game.export.frames import Progress, as_image, draw_heading, framed
from game.export.key import key
from game.render.picture import painting
from game.rules.view import View

WIDTH = 2400
_PLAIN_WIDTH = 1400
"""The width at which lettering is as large as in the window. It grows with the picture."""


def still(views: Sequence[View], width: int | None, progress: Progress) -> bytes:
    view, width = views[-1], width or WIDTH
    ui = width / _PLAIN_WIDTH
    heading = Rect(0, 0, width, round(54 * ui))
    camera = framed(view.table, width, ui, heading.bottom)
    legend = key(view, width, ui)
    surface = Surface((width, camera.viewport.bottom + legend.height), depth=32)
    draw_heading(surface, heading, view, ui)
    surface.blit(legend, camera.viewport.bottomleft)
    for row in painting(surface, camera, view):
        progress(row, surface.height)
    file = io.BytesIO()
    as_image(surface).save(file, "PNG")
    progress(surface.height, surface.height)
    return file.getvalue()
