"""The camera converts between inches on the table and pixels on the screen."""

import math

from msgspec import Struct
from msgspec.structs import replace
from pygame import Rect

from game.table.polygons import Point
from game.table.terrain import Table
from game.table.zones import Area

Pixel = tuple[int, int]

CLOSEST = 140.0
"""The greatest zoom has this many pixels to the inch, before the UI scale."""
RULER_WIDTH = 44
RULER_HEIGHT = 30
MARGIN = 26
"""This many pixels are left south and east of the table, as room for a label."""


class Lens(Struct, frozen=True, cache_hash=True):
    """A Lens says how large things are drawn, wherever the camera points.

    Its pixels count right and down from the table's south-west corner, so panning changes none of them.
    """

    scale: float
    """An inch covers this many pixels."""
    ui: float = 1.0

    def at(self, point: Point) -> Pixel:
        """Returns the pixel at which a point of the table lies."""
        return round(point[0] * self.scale), round(-point[1] * self.scale)

    def rect(self, area: Area) -> Rect:
        """Returns the pixels that an area of the table covers."""
        (left, top), (right, bottom) = self.at((area.west, area.north)), self.at((area.east, area.south))
        return Rect(left, top, right - left, bottom - top)

    def px(self, size: float) -> int:
        """Returns a size of lettering or line in whole pixels, at the UI scale."""
        return max(1, round(size * self.ui))

    def inches(self, size: float) -> float:
        """Returns the inches of ground that a size of lettering or line covers."""
        return size * self.ui / self.scale


class Camera(Struct, frozen=True):
    """A Camera says which part of the table shows where on the screen. Zooming and panning give a new one."""

    box: tuple[int, int, int, int]
    table_size: tuple[float, float]
    lens: Lens
    origin: Pixel
    """The table's south-west corner is at this pixel of the screen."""
    rulers: bool = True

    @classmethod
    def fit(cls, viewport: Rect, table: Table, ui: float = 1.0, rulers: bool = True) -> "Camera":
        """Returns a camera that shows the whole table, as large as it fits in a part of the screen."""
        box = (viewport.x, viewport.y, max(1, viewport.width), max(1, viewport.height))
        return cls(box, (table.width, table.depth), Lens(1.0, ui), (0, 0), rulers).fitted()

    @property
    def viewport(self) -> Rect:
        """Returns the part of the screen that this camera fills."""
        return Rect(self.box)

    @property
    def window(self) -> Rect:
        """Returns the viewport in the lens's pixels."""
        return Rect(self.box).move(-self.origin[0], -self.origin[1])

    @property
    def scale(self) -> float:
        """Returns the number of pixels to the inch."""
        return self.lens.scale

    @property
    def zoom(self) -> float:
        """Returns the magnification, which is 1 when the whole table just fits."""
        return self.scale / self._fitting_scale()

    @property
    def table_rect(self) -> Rect:
        """Returns where the table is on the screen, hidden parts included."""
        return self.lens.rect(Area(0, 0, *self.table_size)).move(self.origin)

    @property
    def snug_height(self) -> int:
        """Returns the height of viewport that would leave no spare room above and below the table."""
        return self.box[3] - self._room().height + math.ceil(self.table_size[1] * self.scale)

    def to_screen(self, point: Point) -> Point:
        """Returns where a point of the table is on the screen."""
        return self.origin[0] + point[0] * self.scale, self.origin[1] - point[1] * self.scale

    def to_table(self, pixel: Point) -> Point:
        """Returns the point of the table that lies under a pixel of the screen."""
        return (pixel[0] - self.origin[0]) / self.scale, (self.origin[1] - pixel[1]) / self.scale

    def inches(self, pixels: float) -> float:
        """Returns the inches that some pixels cover at the UI scale: how near counts as a hit or a snap."""
        return self.lens.inches(pixels)

    def fitted(self) -> "Camera":
        """Returns this camera zoomed out and centred, so that it shows the whole table."""
        whole = replace(self, lens=Lens(self._fitting_scale(), self.lens.ui))
        return whole.centred_on((self.table_size[0] / 2, self.table_size[1] / 2))

    def zoomed(self, factor: float, about: Point | None = None) -> "Camera":
        """Returns this camera zoomed by a factor, keeping the ground under the pixel `about` still.

        Zooming right out shows the whole table.
        """
        least = self._fitting_scale()
        scale = min(self.scale * factor, max(least, CLOSEST * self.lens.ui))
        if scale <= least * 1.001:
            return self.fitted()
        about = self._room().center if about is None else about
        return replace(self, lens=Lens(scale, self.lens.ui))._showing(self.to_table(about), about)

    def panned(self, dx: float, dy: float) -> "Camera":
        """Returns this camera with the table slid by some pixels, but no edge past the viewport's middle."""
        x, y = self._room().center
        width, depth = (round(side * self.scale) for side in self.table_size)
        left = min(x, max(x - width, self.origin[0] + round(dx)))
        bottom = max(y, min(y + depth, self.origin[1] + round(dy)))
        return replace(self, origin=(left, bottom))

    def centred_on(self, point: Point) -> "Camera":
        """Returns this camera panned so that a point of the table is in the middle."""
        return self._showing(point, self._room().center)

    def resized(self, viewport: Rect, table: Table, ui: float | None = None) -> "Camera":
        """Returns a camera for a new viewport or UI scale, with the same zoom on the same ground.

        A table of another size is shown whole.
        """
        whole = Camera.fit(viewport, table, ui or self.lens.ui, self.rulers)
        if (whole.box, whole.table_size, whole.lens.ui) == (self.box, self.table_size, self.lens.ui):
            return self
        if self.zoom <= 1.001 or whole.table_size != self.table_size:
            return whole
        return whole.zoomed(self.zoom).centred_on(self.to_table(self._room().center))

    def _showing(self, point: Point, pixel: Point) -> "Camera":
        origin = round(pixel[0] - point[0] * self.scale), round(pixel[1] + point[1] * self.scale)
        return replace(self, origin=origin).panned(0, 0)

    def _room(self) -> Rect:
        """The viewport, less the rulers and a margin."""
        x, y, width, height = self.box
        if not self.rulers:
            return self.viewport
        left, top, margin = (self.lens.px(n) for n in (RULER_WIDTH + 10, RULER_HEIGHT + 10, MARGIN))
        return Rect(x + left, y + top, max(1, width - left - margin), max(1, height - top - margin))

    def _fitting_scale(self) -> float:
        room = self._room()
        return min(room.width / self.table_size[0], room.height / self.table_size[1])
