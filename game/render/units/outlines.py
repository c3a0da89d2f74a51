"""Outlines round groups of bases."""

from collections.abc import Sequence

from game.table import polygons
from game.table.polygons import Point, along
from game.table.shapes import Footprint, span_of


def outline_round_bases(footprints: Sequence[Footprint]) -> tuple[list[Point], float]:
    """Returns a rubber band round some bases, as a convex outline and how far outside it the band lies."""
    radius = min(0.0 if footprint.base.width else footprint.base.length / 2 for footprint in footprints)
    return _hull([point for footprint in footprints for point in _core(footprint, radius)]), radius


def _core(footprint: Footprint, radius: float) -> Sequence[Point]:
    """Points that cover a base when each is grown by `radius`."""
    if footprint.base.width:
        return footprint.corners
    rest = footprint.base.length / 2 - radius
    turns = range(0, 360, 12) if rest > 1e-6 else (0,)
    return [along(footprint.point, polygons.turned((1, 0), turn), rest) for turn in turns]


def _hull(points: list[Point]) -> list[Point]:
    """Andrew's monotone chain."""
    ordered, hull = sorted(set(points)), []
    for run in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in run:
            while len(chain) > 1 and polygons.signed_area([*chain[-2:], point]) <= 1e-9:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return hull or ordered


def lane_outline(footprints: Sequence[Footprint], way: Point, near: float, far: float) -> tuple[Point, ...]:
    """Returns the corners of the ground, as wide as a unit, between two distances ahead of its front.

    They come in the order near left, far left, far right, near right.
    """
    aside = -way[1], way[0]
    (right, left), front = span_of(footprints, aside), span_of(footprints, way)[1]
    corners = ((near, left), (far, left), (far, right), (near, right))
    return tuple(along(along((0, 0), way, front + ahead), aside, across) for ahead, across in corners)
