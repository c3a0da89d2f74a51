"""A unit standing still: its models, its contacts, and the trace of its last move."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

from pygame import Rect

from game.render.core import markings
from game.render.core.camera import Lens, Pixel
from game.render.core.stamps import StampBatch, move_stamp
from game.render.units import sprites
from game.render.units.appearance import Livery, model_looks
from game.rules.model.scenario import RolledMove
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.table.polygons import Point, along, heading, middle
from game.table.shapes import Footprint, edge_towards, is_within

_CONTACT = 0.01


class DrawnUnit:
    """A DrawnUnit holds one unit's stamps at one zoom, so that they are made only once."""

    def __init__(self, unit: Unit, livery: Livery, lens: Lens, hasty: bool = False) -> None:
        self.unit, self.livery, self.lens = unit, livery, lens
        self.owed: list[Callable[[], object]] = []
        """If it was `hasty`, each of these draws a sprite for which a bare base stands in."""
        looks = model_looks(unit, livery, unit.figures)
        self.bodies = sprites.model_sprites(looks, lens, owed=self.owed if hasty else None)
        self._foes: list[Unit] = []
        self._sparks = StampBatch([])

    def without(self, numbers: set[int]) -> StampBatch:
        """Returns the sprites of all the unit's models but these."""
        others = (figure for figure in self.unit.figures if figure.number not in numbers)
        return sprites.model_sprites(model_looks(self.unit, self.livery, others), self.lens)

    @cached_property
    def obstacles(self) -> list[Rect]:
        """Returns what labels must keep off: the unit as a block, or each model if it is spread out."""
        bounds, rects = self.bodies.bounds, self.bodies.rects
        return [bounds] if bounds.w * bounds.h < 3 * len(rects) * rects[-1].w * rects[-1].h else rects

    @cached_property
    def centres(self) -> list[Pixel]:
        """Returns the pixel at the centre of each model."""
        return [self.lens.at((footprint.x, footprint.y)) for footprint in self.unit.footprints]

    def has_sparks(self, foes: list[Unit]) -> bool:
        """Returns whether the sparks for these very foes are ready."""
        return len(foes) == len(self._foes) and all(a is b for a, b in zip(foes, self._foes, strict=True))

    def sparks(self, foes: list[Unit]) -> StampBatch:
        """Returns a spark for each place where the unit's bases touch those of its foes."""
        if not self.has_sparks(foes):
            spark = markings.spark(max(3, round(self.lens.scale * 0.22)))
            contacts = [point for foe in foes for point in _contacts(self.unit.footprints, foe.footprints)]
            self._foes, self._sparks = (
                foes,
                StampBatch([move_stamp(spark, self.lens.at(point)) for point in contacts]),
            )
        return self._sparks

    @cached_property
    def ghosts(self) -> StampBatch:
        """Returns empty bases where the unit's last move began."""
        starts = [
            Footprint.of(m.profile.base, m.trail[0])
            for m in self.unit.living
            if m.trail and m.trail[0] != m.pose
        ]
        return sprites.ghost_bases(starts, self.lens, self.livery.colour)

    @cached_property
    def path(self) -> list[Point]:
        """Returns the way that the unit went, from the ghosts' edge to its own.

        It is empty if they are too close.
        """
        if not self.ghosts.bounds or self.ghosts.bounds.colliderect(self.bodies.bounds):
            return []
        paths = [[(p.x, p.y) for p in (*m.trail, m.pose)] for m in self.unit.living if m.trail and m.pose]
        if len(set(map(len, paths))) == 1:
            path = [middle(points) for points in zip(*paths, strict=True)]
        else:
            centre = middle([path[-1] for path in paths])
            path = min(paths, key=lambda path: math.dist(path[-1], centre))
        path = self._leaving(self._leaving(path, self.ghosts.bounds)[::-1], self.bodies.bounds)[::-1]
        return path if sum(map(math.dist, path, path[1:])) > self.lens.inches(12) else []

    @property
    def came_from_above(self) -> bool:
        """Returns whether a label above the unit would hide the head of its arrow."""
        return bool(self.unit.last_move and self.path) and self.path[-1][1] < self.path[-2][1]

    @cached_property
    def arrow(self) -> StampBatch:
        """Returns the dashed arrow along the unit's last move."""
        return StampBatch(markings.dashed_arrow(self.path, self.livery.colour, self.lens))

    @cached_property
    def distance(self) -> str:
        """Returns the last move's length as `8″`, or as `6.2″ of 8″` if it stopped short of its roll."""
        move = self.unit.last_move
        if move is None:
            return ""
        distance = inches(round(move.distance, 1))
        return f"{distance} of {move.rolled}″" if move.distance < (move.rolled or 0) - 0.05 else distance

    def _leaving(self, path: list[Point], rect: Rect) -> list[Point]:
        """What remains of a path once it is out of a rectangle of pixels."""
        rect = rect.inflate(4, 4)
        for place, point in enumerate(path):
            if not rect.collidepoint(self.lens.at(point)):
                if place and (inside := rect.clipline(self.lens.at(path[place - 1]), self.lens.at(point))):
                    start, gone = path[place - 1], math.dist(*inside) / self.lens.scale
                    return [along(start, heading(start, point), gone), *path[place:]]
                return path[place:]
        return []


def _contacts(ours: Sequence[Footprint], theirs: Sequence[Footprint]) -> list[Point]:
    others = [(other.point, other.base.reach + _CONTACT, other) for other in theirs]
    found = []
    for one in ours:
        point, reach = one.point, one.base.reach
        for other_point, other_reach, other in others:
            if math.dist(point, other_point) <= reach + other_reach and is_within(one, other, _CONTACT):
                small, large = (one, other) if reach < other_reach else (other, one)
                found.append(edge_towards(large, small.point))
    return found


def group_showing_trails(view: View) -> str | None:
    """Returns the one group whose moves show during the set-up: the latest to roll for them.

    None means that every unit's move shows.
    """
    if view.turn:
        return None
    rolled = [step for step in view.scenario.steps[: view.step + 1] if isinstance(step, RolledMove)]
    return rolled[-1].group if rolled else None
