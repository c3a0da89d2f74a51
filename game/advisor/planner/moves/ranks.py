"""Dressing a squad's ranks: once it has its place, each model takes the best spot near its own."""

import math
from collections.abc import Callable, Iterator, Sequence

from game.advisor.planner.estimates.formation import shares_a_marker
from game.advisor.planner.judging.footing import Footing
from game.advisor.planner.judging.outlook import Outlook, Verdict
from game.advisor.planner.judging.stance import Stance
from game.rules.positions.coherency import coherency_of
from game.table.formations import is_one_coherent_group
from game.table.polygons import Point, turned
from game.table.shapes import Footprint, centre_of, is_within

_STEPS = [
    turned((far, 0.0), 60 * n + 30 * ring) for ring, far in enumerate((0.7, 1.5, 2.6)) for n in range(6)
]
_ROUNDS, _TRIES = 3, 4
_ELBOW_ROOM = 0.1
_INERTIA = 0.02
"""A model stays put unless a step gains so many points for each inch."""


def dressed(
    outlook: Outlook,
    stance: Stance,
    verdict: Verdict,
    bases: Sequence[Footprint],
    is_near: Callable[[int, Point], bool],
    is_legal: Callable[[int, Footprint], bool],
) -> list[Footprint] | None:
    """Returns better places for some coherent bases, or None if it finds none.

    Both tests take a model's index: `is_near` is the quick one, and `is_legal` is asked only of the best.
    """
    footing, places = Footing(outlook, stance, verdict, bases), list(bases)
    if footing.is_indifferent:
        return None
    link, heart = coherency_of(outlook.board.view, outlook.piece.unit) - 0.05, centre_of(bases)
    order = sorted(range(len(places)), key=lambda n: -math.dist(places[n].point, heart))
    for _ in range(_ROUNDS):
        stepped = 0
        for n in order:
            fellows = places[:n] + places[n + 1 :]
            steps = _better_steps(footing, n, places[n], fellows, link, is_near)
            for _, place in sorted(steps, key=lambda step: -step[0])[:_TRIES]:
                if any(is_within(place, fellow, _ELBOW_ROOM) for fellow in fellows):
                    continue
                if is_one_coherent_group([*fellows, place], link) and is_legal(n, place):
                    places[n], stepped = place, stepped + 1
                    break
        if 4 * stepped < len(places):
            break
    return places if places != list(bases) else None


def _better_steps(
    footing: Footing,
    n: int,
    place: Footprint,
    fellows: Sequence[Footprint],
    link: float,
    is_near: Callable[[int, Point], bool],
) -> Iterator[tuple[float, Footprint]]:
    here, across = place.point, place.base.across
    near = [point for each in fellows if math.dist(point := each.point, here) < 6 + across]

    def worth(point: Point, distances: Sequence[float]) -> float:
        crowd = math.fsum(map(shares_a_marker, distances)) if footing.crowding else 0.0
        return footing.at(n, point) - footing.crowding * crowd

    now = worth(here, [math.dist(here, other) for other in near])
    for dx, dy in _STEPS:
        if is_near(n, point := (here[0] + dx, here[1] + dy)):
            distances = [math.dist(point, other) for other in near]
            if across + _ELBOW_ROOM < min(distances, default=0.0) < across + link:
                gain = worth(point, distances) - now - _INERTIA * math.hypot(dx, dy)
                if gain > 0:
                    yield gain, place.at(point)
