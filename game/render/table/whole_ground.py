"""All the ground as one picture, which is quicker to copy than its hundred tiles."""

from pygame import Rect, Surface

from game.render.core.camera import Pixel
from game.render.core.rects import parts_outside
from game.render.core.surfaces import fill_background, opaque_surface
from game.render.table.ground import Ground


class WholeGround:
    """A WholeGround paints grounds of one size and zoom, and mends its picture where one differs."""

    def __init__(self, ground: Ground) -> None:
        self._ground, self._picture = ground, opaque_surface(ground.bounds.size)
        self._mend([ground.bounds])

    def paint(self, ground: Ground, surface: Surface, rect: Rect, origin: Pixel) -> None:
        """Paints what `ground.paint` would."""
        if ground is not self._ground:
            before, self._ground = self._ground, ground
            self._mend(ground.differences(before))
        for part in parts_outside(ground.bounds, rect):
            fill_background(surface, part.move(origin))
        surface.blit(self._picture, ground.bounds.move(origin))

    def _mend(self, rects: list[Rect]) -> None:
        origin = -self._ground.bounds.x, -self._ground.bounds.y
        for rect in rects:
            self._picture.set_clip(rect.move(origin))
            self._ground.paint(self._picture, rect, origin)
