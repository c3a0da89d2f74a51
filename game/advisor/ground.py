"""Suggested quarters, markers and obstacles."""

import math
from collections.abc import Sequence
from random import Random

from game.rules.legality import faults
from game.rules.model.actions import Action, Choose, Done, PlaceAt
from game.rules.model.questions import AskChoice, AskPlace
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.rules.terms.regions import region, zone
from game.table.polygons import Point, along, dot, middle, signed_area, turned
from game.table.quarters import Quarter
from game.table.shapes import Base, Footprint, Pose

_SPREAD = 8.0
"""Obstacles are laid about this far in front of the side's own troops."""


def quarter(view: View, question: AskChoice, rng: Random) -> Choose:
    """Chooses the quarter with the most cover."""

    def merit(key: str) -> float:
        ground = Quarter(key).area(view.table.area)
        inside = (p for p in view.table.terrain if ground.holds(Footprint(Base(0.1), *middle(p.outline))))
        return (
            math.fsum(abs(signed_area(piece.outline)) for piece in inside if piece.traits.cover)
            + 60 * rng.random()
        )

    return Choose(max((choice.key for choice in question.choices), key=merit))


def placement(view: View, question: AskPlace, rng: Random) -> Action:
    """Puts a marker as far as it can from the enemy, and an obstacle between the side's troops and theirs."""
    where, side = region(view, question.region, question.side), question.side
    points = where.grid(1.0) or ([] if where.is_empty else [where.middle]) or view.table.area.grid(2.0)
    if question.width is None:
        area, edge = view.table.area, view.home_edge(side.other)
        away = dot(area.centre, edge.lengthwise) + rng.uniform(-12, 12)
        poses = [
            Pose(*p, 0.0)
            for p in sorted(
                points, key=lambda p: abs(dot(p, edge.lengthwise) - away) / 4 - dot(p, edge.inward)
            )
        ]
    else:
        poses = _across_the_front(view, side, points, rng)
    legal = (action for pose in poses if not faults(view, action := PlaceAt(pose)))
    return next(legal, Done())


def _across_the_front(view: View, side: Side, points: Sequence[Point], rng: Random) -> list[Pose]:
    """With no enemy edge yet, the attack may come from anywhere."""
    own = [base for unit in view.on_table(side) for base in unit.footprints]
    home = zone(view, side)
    heart = rng.choice(own).point if own else view.table.area.centre if home.is_empty else home.middle
    facing = (
        view.edges[side.other].opposite.facing + rng.uniform(-45, 45)
        if side.other in view.edges
        else rng.uniform(0, 360)
    )
    wanted = along(heart, turned((1.0, 0.0), facing), _SPREAD)
    index = index_of(view)
    free = (
        p
        for p in sorted(points, key=lambda p: math.dist(p, wanted))[:200]
        if not index.pieces_under(Footprint(Base(3.0), *p))
    )
    return [Pose(*point, (facing + 90) % 360) for point in free]
