"""The outline of a path that has a width, such as a river or a road."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.table.polygons import (
    MOST_CORNERS,
    Outline,
    Point,
    along,
    bearing,
    crossings,
    heading,
    outline_fault,
    turned,
)

MOST_PATH_POINTS = 60
NARROWEST, WIDEST = 0.1, 48.0
_ROUNDING = 25
"""The outside of a bend gets a corner for about every so many degrees."""


def path_fault(path: Sequence[Point], width: float) -> str | None:
    """Returns what is wrong with a path's points or its width, or None if nothing is."""
    if not 2 <= len(path) <= MOST_PATH_POINTS:
        return f"a path needs 2 to {MOST_PATH_POINTS} points, not {len(path)}"
    if not NARROWEST <= width <= WIDEST:
        return f"a path's width must be from {NARROWEST:g}″ to {WIDEST:g}″"
    if not all(abs(value) < 10_000 for point in path for value in point):
        return "a path's points must be on or near the table"
    if any(math.dist(a, b) < 0.01 for a, b in pairwise(path)):
        return "the path has the same point twice in a row"
    return None


def ribbon_outline(path: Sequence[Point], width: float) -> Outline:
    """Returns the ground within half a width of a path, cut square at both ends. It may raise ValueError."""
    if fault := path_fault(path, width):
        raise ValueError(fault)
    sides = (*beside(path, width / 2), *beside(path[::-1], width / 2))
    corners = [(round(x, 3) + 0.0, round(y, 3) + 0.0) for x, y in sides]
    outline = tuple(corner for n, corner in enumerate(corners) if corner != corners[n - 1])
    if outline_fault(outline):
        raise ValueError("the path crosses itself, or bends too sharply for its width")
    return outline


def beside(path: Sequence[Point], distance: float) -> list[Point]:
    """Returns the line that runs so far to the right of a path, or to its left if that is negative."""
    if distance < 0:
        return beside(path[::-1], -distance)[::-1]
    rights = [(dy, -dx) for dx, dy in (heading(a, b) for a, b in pairwise(path))]
    line = [along(path[0], rights[0], distance)]
    for point, (before, after) in zip(path[1:-1], pairwise(rights), strict=True):
        bend = (bearing(after) - bearing(before) + 180) % 360 - 180
        if bend < -_ROUNDING:
            # The two sides overshoot on the inside of a bend, and the loop that they make is cut off below.
            line += [along(point, before, distance), along(point, after, distance)]
            continue
        cuts = max(1, min(math.ceil(bend / _ROUNDING), MOST_CORNERS // len(path) - 1))
        reach = distance / math.cos(math.radians(bend / cuts / 2))
        line += [along(point, turned(before, bend * (cut + 0.5) / cuts), reach) for cut in range(cuts)]
    return _without_loops([*line, along(path[-1], rights[-1], distance)], 4 * distance)


def _without_loops(line: list[Point], largest: float) -> list[Point]:
    """Cuts off the loops that stay within `largest` of their knot.

    A larger one is the path crossing itself.
    """
    first = 0
    while first < len(line) - 3:
        start, end = line[first : first + 2]
        for last in range(len(line) - 2, first + 1, -1):
            if found := crossings(start, end, line[last : last + 2]):
                knot = along(start, heading(start, end), found[0])
                if all(math.dist(knot, point) <= largest for point in line[first + 1 : last + 1]):
                    line[first + 1 : last + 1] = [knot]
                    break
        first += 1
    return line
