"""Models that have been picked up, and the shapes that they can be given."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from game.rules.model.units import Unit
from game.table.formations import in_ranks, shifted, turned_together, usual_ranks
from game.table.polygons import Point, dot, turned
from game.table.shapes import Figure, Footprint, centre_of, gap_between

SPACING_STEP = 0.25


def figures_at(figures: Sequence[Figure], places: Sequence[Footprint]) -> tuple[Figure, ...]:
    """Return the same models standing at other places."""
    return tuple([Figure(f.unit, f.number, place) for f, place in zip(figures, places, strict=True)])


def figures_in_ranks(units: Sequence[Unit], facing: float, most_ranks: int = 99) -> tuple[Figure, ...]:
    """Return the models of units from off the table, drawn up in their usual ranks."""
    models = [(unit.id, model) for unit in units for model in unit.living]
    ranks = min(most_ranks, usual_ranks(len(models)))
    block = in_ranks([model.profile.base for _, model in models], ranks, facing=facing)
    return tuple(Figure(id, model.number, place) for (id, model), place in zip(models, block, strict=True))


def ranks_of(block: Sequence[Footprint]) -> int:
    """Return how many ranks a block has. Models under half a base apart from front to rear are one rank."""
    ahead = turned((1.0, 0.0), block[0].facing)
    ranks, limit = 0, -math.inf
    for rear, front in sorted(place.span(ahead) for place in block):
        if rear >= limit:
            ranks, limit = ranks + 1, (rear + front) / 2
    return ranks


def spacing_of(block: Sequence[Footprint]) -> float:
    """Return the gap between neighbours in a rank, to the nearest step."""
    ahead = turned((1.0, 0.0), block[0].facing)
    level = dot(block[0].point, ahead)
    beside = [place for place in block[1:] if abs(dot(place.point, ahead) - level) < 0.3]
    others = beside or block[1:]
    return max(0.0, round(gap_between(block[:1], others) / SPACING_STEP) * SPACING_STEP) if others else 0.0


@dataclass
class HeldModels:
    """This class holds the models being dragged. Nothing moves in the game until they are dropped."""

    unit: Unit
    figures: tuple[Figure, ...]
    """The models, in the shape that they are held in."""
    grip: Point
    """The point among `figures` that follows the pointer."""
    point: Point
    whole: bool = True
    in_place: bool = False
    """Whether the unit is only being turned or reshaped."""
    waypoints: list[Sequence[Footprint]] = field(default_factory=list)
    last_legal: Sequence[Footprint] | None = None

    @property
    def block(self) -> list[Footprint]:
        """Return the models' bases in the shape that they are held in."""
        return [figure.footprint for figure in self.figures]

    @property
    def wanted(self) -> list[Footprint]:
        """Return where the bases would stand if they followed the pointer exactly."""
        return shifted(self.block, (self.point[0] - self.grip[0], self.point[1] - self.grip[1]))

    def turn(self, degrees: float) -> None:
        """Wheel the models anticlockwise about their middle."""
        self._become(turned_together(self.block, degrees))

    def reform(self, more_ranks: int, more_room: int, widest: float, rank_gap: float) -> None:
        """Change the ranks or the spacing, giving each model the new place most like its old one."""
        block, facing = self.block, self.block[0].facing
        count, ranks = len(block), ranks_of(block)
        possible = sorted({math.ceil(count / files) for files in range(1, count + 1)})
        if more_ranks:
            onward = [each for each in possible[::more_ranks] if (each - ranks) * more_ranks > 0]
            ranks = onward[0] if onward else ranks
        spacing = max(0.0, min(widest, spacing_of(block) + more_room * SPACING_STEP))
        bases = [place.base for place in block]
        new = in_ranks(bases, ranks, centre_of(block), facing, spacing, min(spacing, rank_gap))
        axes = turned((0.0, 1.0), facing), turned((1.0, 0.0), facing)

        def order(place: Footprint) -> tuple[float, ...]:
            return place.base.length, place.base.across, *(round(dot(place.point, a), 2) for a in axes)

        slots = dict(
            zip(sorted(range(count), key=lambda n: order(block[n])), sorted(new, key=order), strict=True)
        )
        self._become([slots[n] for n in range(count)])

    def _become(self, places: Sequence[Footprint]) -> None:
        self.figures, self.last_legal = figures_at(self.figures, places), None
