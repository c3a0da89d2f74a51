"""How far an eye sees in each direction. It is quick and rough; `line_of_sight` is exact."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from game.table.polygons import Outline, Point, contains, sides
from game.table.terrain import Table, TerrainPiece, TerrainSight

DIRECTIONS = 256
PER_RADIAN = DIRECTIONS / math.tau
_RAYS = tuple((math.cos(n / PER_RADIAN), math.sin(n / PER_RADIAN)) for n in range(DIRECTIONS))

Horizon = Sequence[float]
"""It holds the distance seen in each of DIRECTIONS, anticlockwise from east."""


@lru_cache(maxsize=1024)
def horizon_of(table: Table, eye: Point, dense_depth: float) -> Horizon:
    """Returns how far an eye sees past the terrain."""
    seen = [math.inf] * DIRECTIONS
    for piece in table.terrain:
        if piece.traits.sight is TerrainSight.CLEAR:
            continue
        is_inside = contains(piece.outline, eye)
        for direction, (near, far) in _crossed(piece.outline, eye).items():
            seen[direction] = min(seen[direction], _seen_into(piece, is_inside, near, far, dense_depth))
    return seen


def _seen_into(piece: TerrainPiece, is_inside: bool, near: float, far: float, dense_depth: float) -> float:
    is_dense = piece.traits.sight is TerrainSight.DENSE
    if is_inside:
        return dense_depth if is_dense and far > dense_depth else math.inf
    return near if piece.impassable else min(far, near + dense_depth) if is_dense else far


def _crossed(outline: Outline, eye: Point) -> dict[int, tuple[float, float]]:
    """Gives the first and last distance at which each ray from the eye crosses an outline."""
    found: dict[int, tuple[float, float]] = {}
    for a, b in sides([(x - eye[0], y - eye[1]) for x, y in outline]):
        turn = a[0] * b[1] - a[1] * b[0]
        (ax, ay), (bx, by) = (a, b) if turn > 0 else (b, a)
        first = math.atan2(ay, ax) * PER_RADIAN
        sweep = math.atan2(abs(turn), ax * bx + ay * by) * PER_RADIAN
        for number in range(math.ceil(first), math.floor(first + sweep) + 1):
            direction = number % DIRECTIONS
            x, y = _RAYS[direction]
            if (across := x * (by - ay) - y * (bx - ax)) > 1e-9:
                distance = abs(turn) / across
                near, far = found.get(direction, (distance, distance))
                found[direction] = min(near, distance), max(far, distance)
    return found


def reaches(horizon: Horizon, eye: Point, point: Point) -> bool:
    """Returns whether an eye with this horizon sees a small base at a point."""
    dx, dy = point[0] - eye[0], point[1] - eye[1]
    return horizon[round(math.atan2(dy, dx) * PER_RADIAN) % DIRECTIONS] > math.hypot(dx, dy) - 0.5


def shaded(horizon: Horizon, eye: Point, blockers: Iterable[tuple[float, float, float]]) -> Horizon:
    """Returns a horizon cut short by some blockers, each given by its x, its y and half its width."""
    seen = list(horizon)
    for x, y, half in blockers:
        dx, dy = x - eye[0], y - eye[1]
        distance = math.hypot(dx, dy)
        middle, spread = math.atan2(dy, dx) * PER_RADIAN, math.atan2(half, distance) * PER_RADIAN
        for number in range(math.ceil(middle - spread), math.floor(middle + spread) + 1):
            if seen[number % DIRECTIONS] > distance:
                seen[number % DIRECTIONS] = distance
    return seen
