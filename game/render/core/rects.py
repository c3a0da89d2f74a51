"""Sums on rectangles of pixels."""

from pygame import Rect

_MOST_RECTS = 24
_WORTH_A_RECT = 6000
"""Painting this many pixels costs about as much as taking one more rectangle."""


def scale_rect(rect: Rect, ratio: float) -> Rect:
    """Returns a rectangle scaled about the origin. Rectangles that met before still meet."""
    left, top = round(rect.left * ratio), round(rect.top * ratio)
    return Rect(left, top, round(rect.right * ratio) - left, round(rect.bottom * ratio) - top)


def parts_outside(hole: Rect, whole: Rect) -> list[Rect]:
    """Returns the parts of `whole` that are outside `hole`."""
    if not (hole := hole.clip(whole)):
        return [whole]
    parts = (
        Rect(whole.left, whole.top, whole.width, hole.top - whole.top),
        Rect(whole.left, hole.bottom, whole.width, whole.bottom - hole.bottom),
        Rect(whole.left, hole.top, hole.left - whole.left, hole.height),
        Rect(hole.right, hole.top, whole.right - hole.right, hole.height),
    )
    return [part for part in parts if part]


def merge_rects(rects: list[Rect], whole: Rect) -> list[Rect]:
    """Returns rectangles that cover the same parts of `whole`, joined wherever that makes less work."""
    kept: list[Rect] = []
    for rect in rects:
        if not (rect := rect.clip(whole)):
            continue
        for place in reversed(rect.inflate(16, 16).collidelistall(kept)):
            other = kept[place]
            union = rect.union(other)
            if union.w * union.h <= rect.w * rect.h + other.w * other.h + _WORTH_A_RECT:
                rect = union
                del kept[place]
        kept.append(rect)
        if len(kept) > _MOST_RECTS:
            return [rect.unionall(rects).clip(whole)]
    if len(kept) > 1 and sum(rect.w * rect.h for rect in kept) >= whole.w * whole.h:
        return [whole]
    return kept


def tiles_in(rect: Rect, size: int) -> list[tuple[int, int]]:
    """Returns the top left corner of each square of a grid that a rectangle touches."""
    if not rect:
        return []
    across = range(rect.left // size * size, rect.right, size)
    return [(x, y) for y in range(rect.top // size * size, rect.bottom, size) for x in across]
