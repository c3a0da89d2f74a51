"""The shapes that a unit's models stand in."""

import math
from collections.abc import Callable, Iterator, Sequence

from game.table.polygons import Point, turned
from game.table.shapes import TOUCH, Base, Footprint, centre_of, gap, overlap
from game.table.zones import Area, Edge

SPACING = 0.5


def usual_ranks(models: int) -> int:
    """Returns the number of ranks that so many models stand in unless the player chooses otherwise."""
    return 1 if models <= 6 else 2 if models <= 12 else max(3, round(math.sqrt(models / 3)))


def in_ranks(
    bases: Sequence[Base],
    ranks: int,
    centre: Point = (0.0, 0.0),
    facing: float = 90.0,
    spacing: float = SPACING,
    rank_gap: float | None = None,
) -> list[Footprint]:
    """Returns bases laid out as a block, with the first at the left of the rear rank.

    `spacing` is from edge to edge.
    """
    files = math.ceil(len(bases) / max(1, ranks))
    placed: list[tuple[Base, float, float]] = []
    rear = 0.0
    for first in range(0, len(bases), files):
        rank = bases[first : first + files]
        left = (math.fsum(base.across for base in rank) + spacing * (len(rank) - 1)) / 2
        for base in rank:
            placed.append((base, rear + base.length / 2, left - base.across / 2))
            left -= base.across + spacing
        rear += max(base.length for base in rank) + (spacing if rank_gap is None else rank_gap)
    block = [Footprint(base, *turned((ahead, aside), facing), facing) for base, ahead, aside in placed]
    return centred_on(block, centre)


def shallow_blocks(bases: Sequence[Base], facing: float) -> Iterator[list[Footprint]]:
    """Yields the bases in one tight rank, and then side-on and nose to tail if that is shallower still."""
    yield in_ranks(bases, 1, facing=facing, spacing=0.0)
    if any(base.across < base.length for base in bases):
        yield in_ranks(bases, len(bases), facing=(facing + 90) % 360, spacing=0.0)


def shifted(footprints: Sequence[Footprint], direction: Point, distance: float = 1.0) -> list[Footprint]:
    """Returns the bases moved by `direction` times `distance`."""
    dx, dy = direction[0] * distance, direction[1] * distance
    return [Footprint(f.base, f.x + dx, f.y + dy, f.facing) for f in footprints]


def is_shifted(before: Sequence[Footprint], after: Sequence[Footprint]) -> bool:
    """Returns whether the same bases have all gone the same way, without turning."""
    dx, dy = after[0].x - before[0].x, after[0].y - before[0].y
    for old, new in zip(before, after, strict=True):
        if not (-1e-12 < new.x - old.x - dx < 1e-12 and -1e-12 < new.y - old.y - dy < 1e-12):
            return False
        if new.facing != old.facing:
            return False
    return True


def centred_on(footprints: Sequence[Footprint], centre: Point) -> list[Footprint]:
    """Returns the bases moved together, so that their centre is at a point."""
    x, y = centre_of(footprints)
    return shifted(footprints, (centre[0] - x, centre[1] - y))


def turned_together(footprints: Sequence[Footprint], degrees: float) -> list[Footprint]:
    """Returns the bases turned anticlockwise, as one, about their centre."""
    centre = centre_of(footprints)
    return [
        Footprint(f.base, *turned(f.point, degrees, centre), (f.facing + degrees) % 360) for f in footprints
    ]


def slid_to_edge(footprints: Sequence[Footprint], area: Area, edge: Edge) -> list[Footprint]:
    """Returns the bases slid straight, as one, until they touch an edge of an area."""
    return shifted(footprints, edge.outward, min(area.gap_to(edge, footprint) for footprint in footprints))


def slid_inside(footprints: Sequence[Footprint], area: Area) -> list[Footprint]:
    """Returns the bases slid, as one, by the least that brings them into an area."""
    nudge = area.nudge(Area.round(footprints))
    return shifted(footprints, nudge) if any(nudge) else list(footprints)


def coherent_groups(footprints: Sequence[Footprint], reach: float) -> list[list[int]]:
    """Returns the groups linked by gaps of at most `reach`, as indexes into `footprints`, largest first."""
    loose = [(i, f.x, f.y, f.base.reach, f.base.is_round) for i, f in enumerate(footprints)]
    found = []
    while loose:
        chain = [loose.pop(0)]
        for i, x, y, radius, is_round in chain:
            apart: list[tuple[int, float, float, float, bool]] = []
            for other in loose:
                j, other_x, other_y, other_radius, other_is_round = other
                linked = math.hypot(x - other_x, y - other_y) - radius - other_radius <= reach + TOUCH and (
                    (is_round and other_is_round) or gap(footprints[i], footprints[j]) <= reach + TOUCH
                )
                (chain if linked else apart).append(other)
            loose = apart
        found.append([link[0] for link in chain])
    return sorted(found, key=len, reverse=True)


def is_one_coherent_group(footprints: Sequence[Footprint], reach: float) -> bool:
    """Returns whether gaps of at most `reach` link all the bases into one group.

    It is quick for a unit in ranks, where each model is linked to one not long before it.
    """
    for place in range(1, len(footprints)):
        footprint = footprints[place]
        for before in range(place - 1, -1, -1):
            if gap(footprint, footprints[before]) <= reach:
                break
        else:
            return len(coherent_groups(footprints, reach)) == 1
    return True


def any_overlap(footprints: Sequence[Footprint]) -> bool:
    """Returns whether any two of these bases overlap."""
    by_x = sorted([(f.x - (reach := f.base.reach), f.y, reach, i) for i, f in enumerate(footprints)])
    for place, (west, y, reach, i) in enumerate(by_x, 1):
        east = west + 2 * reach
        for other in range(place, len(by_x)):
            other_west, other_y, other_reach, j = by_x[other]
            if other_west >= east:
                break
            if abs(y - other_y) < reach + other_reach and overlap(footprints[i], footprints[j]):
                return True
    return False


def rank_count(footprints: Sequence[Footprint], area: Area, edge: Edge, rank_gap: float) -> int | None:
    """Returns how many ranks the bases form along an edge.

    It returns None if they do not touch the edge, or a gap between ranks is wider than `rank_gap`.
    """
    line = area.line(edge)
    waiting = [footprint.span(edge.inward) for footprint in footprints]
    ranks, limit = 0, line + TOUCH
    while waiting:
        rank = [front for rear, front in waiting if rear <= limit]
        if not rank:
            return None
        waiting = [(rear, front) for rear, front in waiting if rear > limit]
        ranks, limit = ranks + 1, max(limit, max(rank) + rank_gap + TOUCH)
    return ranks


def points_around(centre: Point, step: float, furthest: float) -> Iterator[Point]:
    """Yields points about `step` apart, from a centre outwards."""
    yield centre
    for ring in range(1, int(furthest / step) + 1):
        for spoke in range(6 * ring):
            angle = math.tau * spoke / (6 * ring)
            yield centre[0] + ring * step * math.cos(angle), centre[1] + ring * step * math.sin(angle)


def nearest_free_places(
    wanted: Sequence[Footprint],
    is_free: Callable[[Footprint], bool],
    coherency: float,
    furthest: float = 12.0,
) -> list[Footprint] | None:
    """Returns each base where it is wanted or as near as it can be, with all of them in coherency.

    It returns None if there is no room.
    """
    free = [i for i, footprint in enumerate(wanted) if is_free(footprint)]
    kept = [free[i] for i in coherent_groups([wanted[i] for i in free], coherency)[0]] if free else []
    placed: dict[int, Footprint] = {}
    for i in kept:
        if not any(overlap(wanted[i], other) for other in placed.values()):
            placed[i] = wanted[i]
    if len(coherent_groups(list(placed.values()), coherency)) > 1:
        placed = {kept[0]: wanted[kept[0]]}
    centre = centre_of(list(placed.values()) or wanted)
    for i in sorted(
        set(range(len(wanted))) - set(placed), key=lambda i: (math.dist(wanted[i].point, centre), i)
    ):
        spot = _nearest_place(wanted[i], list(placed.values()), is_free, coherency, furthest)
        if spot is None:
            return None
        placed[i] = spot
    return [placed[i] for i in range(len(wanted))]


def _nearest_place(
    wanted: Footprint,
    fellows: Sequence[Footprint],
    is_free: Callable[[Footprint], bool],
    coherency: float,
    furthest: float,
) -> Footprint | None:
    step = max(0.35, wanted.base.across / 4, furthest / 40)
    reach = wanted.base.reach
    within = [(f, f.point, reach + f.base.reach + coherency) for f in fellows]
    within = [each for each in within if math.dist(wanted.point, each[1]) <= furthest + each[2] + TOUCH]
    if fellows and not within:
        return None
    for point in points_around(wanted.point, step, furthest):
        spot, nearest = wanted.at(point), math.inf
        for fellow, centre, near in within:
            if math.dist(point, centre) <= near and (nearest := min(nearest, gap(spot, fellow))) < 0:
                break
        if (not fellows or 0 <= nearest <= coherency) and is_free(spot):
            return spot
    return None
