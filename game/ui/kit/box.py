"""Layout by cutting strips off a rectangle."""

import pygame


class Box(pygame.Rect):
    """A Box is a rectangle in points, which are pixels before the UI scale.

    The window is at least 1280 × 720 points.
    """

    def cut_top(self, height: int, gap: int = 0) -> "Box":
        """Take a strip and then a `gap` off the top, and return the strip."""
        strip = Box(self.x, self.y, self.width, height)
        self.update(self.x, self.y + height + gap, self.width, max(0, self.height - height - gap))
        return strip

    def cut_bottom(self, height: int, gap: int = 0) -> "Box":
        """Take a strip and then a `gap` off the bottom, and return the strip."""
        strip = Box(self.x, self.bottom - height, self.width, height)
        self.height = max(0, self.height - height - gap)
        return strip

    def cut_left(self, width: int, gap: int = 0) -> "Box":
        """Take a strip and then a `gap` off the left, and return the strip."""
        strip = Box(self.x, self.y, width, self.height)
        self.update(self.x + width + gap, self.y, max(0, self.width - width - gap), self.height)
        return strip

    def cut_right(self, width: int, gap: int = 0) -> "Box":
        """Take a strip and then a `gap` off the right, and return the strip."""
        strip = Box(self.right - width, self.y, width, self.height)
        self.width = max(0, self.width - width - gap)
        return strip

    def inset(self, across: int, down: int | None = None) -> "Box":
        """Return a box that is smaller by this margin on each side."""
        down = across if down is None else down
        width, height = max(0, self.width - 2 * across), max(0, self.height - 2 * down)
        return Box(self.x + across, self.y + down, width, height)

    def centred(self, width: int | None = None, height: int | None = None) -> "Box":
        """Return a box of this size in the middle of this one."""
        width, height = self.width if width is None else width, self.height if height is None else height
        return Box(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)

    def columns(self, count: int, gap: int = 8) -> list["Box"]:
        """Return the box divided into equal columns, from the left."""
        edges = [self.x + (self.width + gap) * number // max(1, count) for number in range(count + 1)]
        return [Box(edges[n], self.y, edges[n + 1] - edges[n] - gap, self.height) for n in range(count)]

    def rows(self, count: int, gap: int = 8) -> list["Box"]:
        """Return the box divided into equal rows, from the top."""
        edges = [self.y + (self.height + gap) * number // max(1, count) for number in range(count + 1)]
        return [Box(self.x, edges[n], self.width, edges[n + 1] - edges[n] - gap) for n in range(count)]
