"""Whether a unit stands in cover."""

from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import index_of


def is_in_cover(view: View, unit: Unit) -> bool:
    """Tells whether at least half of the models of a unit and its characters stand in cover."""
    index, ours = index_of(view), footprints_of(view, unit)
    return 2 * sum(any(piece.traits.cover for piece in index.pieces_under(place)) for place in ours) >= len(
        ours
    )
