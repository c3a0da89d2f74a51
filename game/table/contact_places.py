"""The places where a base could stand in contact with others."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.table.polygons import Point, along, turned
from game.table.shapes import TOUCH, Base, Footprint, direction_towards, gap, overlap
from game.table.spatial_index import Clearance, SpatialIndex

_OUTWARD = [turned((1.0, 0.0), degrees) for degrees in range(0, 360, 15)]


class ContactPlace(NamedTuple):
    """A ContactPlace is where a base touches a foe, with the direction that leads away from that foe."""

    place: Footprint
    outward: Point

    def faces(self, point: Point) -> bool:
        """Returns whether a base could come here straight from a point, as far as this foe is concerned."""
        place, (x, y) = self
        return (point[0] - place.x) * x + (point[1] - place.y) * y >= -TOUCH


def contact_place(model: Footprint, foe: Footprint, outward: Point) -> ContactPlace:
    """Returns where a model touches a foe, in about this direction from the foe's centre."""
    place = model.at(along(foe.point, outward, foe.base.reach + model.base.reach))
    if model.base.is_round and foe.base.is_round:
        return ContactPlace(place, outward)
    x, y = direction_towards(place, foe)
    return ContactPlace(place.moved((x, y), gap(place, foe)), (-x, -y))


class FreeContactPlaces:
    """FreeContactPlaces holds the places all round some foes that no model has taken yet."""

    def __init__(
        self, index: SpatialIndex, way: Clearance, foes: Sequence[Footprint], taken: Sequence[Footprint]
    ) -> None:
        self._index, self._way, self._foes, self._taken = index, way, foes, list(taken)
        self._free: dict[tuple[Footprint, Base, float], list[ContactPlace]] = {}

    def take(self, place: Footprint) -> None:
        """Rules out every place that a model which stands here is in the way of."""
        self._taken.append(place)
        for (foe, base, _), free in self._free.items():
            if free and _may_crowd(place, foe, base):
                free[:] = _clear_of(place, free)

    def within(self, model: Footprint, reach: float) -> list[ContactPlace]:
        """Returns the free places that are at most `reach` from a model, in a straight line."""
        x, y = model.point
        return [
            each
            for foe in self._foes
            if math.hypot(foe.x - x, foe.y - y) <= reach + foe.base.reach + model.base.reach
            for each in self._round(foe, model)
            if math.hypot(each.place.x - x, each.place.y - y) <= reach
        ]

    def _round(self, foe: Footprint, model: Footprint) -> list[ContactPlace]:
        base = model.base
        if (key := (foe, base, 0.0 if base.is_round else model.facing)) not in self._free:
            free = [contact_place(model, foe, outward) for outward in _OUTWARD]
            near = self._index.figures_near(foe, 2 * base.reach)
            others = (figure.footprint for figure in near if figure.unit not in self._way.passing)
            for other in (*self._taken, *others):
                if other != foe and _may_crowd(other, foe, base):
                    free = _clear_of(other, free)
            self._free[key] = free
        return self._free[key]


def _may_crowd(other: Footprint, foe: Footprint, base: Base) -> bool:
    return math.dist(other.point, foe.point) < other.base.reach + foe.base.reach + 2 * base.reach


def _clear_of(other: Footprint, places: list[ContactPlace]) -> list[ContactPlace]:
    if places and other.base.is_round and (base := places[0].place.base).is_round:
        x, y, least = other.x, other.y, other.base.reach + base.reach - TOUCH
        return [each for each in places if math.hypot(each.place.x - x, each.place.y - y) > least]
    return [each for each in places if not overlap(each.place, other)]
