"""Crossfire: an enemy in the lane of a unit that is falling back."""

from collections.abc import Container, Sequence

from game.rules.model.questions import AskRoll
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.positions.distances import footprints_of
from game.rules.positions.placement import index_of
from game.rules.terms.retreat import retreat_edge
from game.table.polygons import dot
from game.table.shapes import TOUCH, Figure, Footprint, gap_to_convex
from game.table.zones import Area, Edge


def excused_from_crossfire(view: View, unit: Unit) -> tuple[str, ...]:
    """Returns the enemies that a unit is or just was fighting, which make no crossfire if it falls back."""
    asked = view.question
    if isinstance(asked, AskRoll) and asked.unit == unit.id and asked.purpose == "fall_back":
        return asked.excused
    return unit.foes


def crossfire(view: View, unit: Unit, lane: Area, beaten_by: Container[str] = ()) -> str | None:
    """Returns the id of the first enemy unit that cuts a fall-back lane, or None if the lane is clear."""
    margin, edge = view.rules.morale.crossfire_margin, retreat_edge(view, unit)
    wider = Area(lane.west - margin, lane.south - margin, lane.east + margin, lane.north + margin)
    ours = footprints_of(view, unit)
    cutting = [
        figure
        for figure in index_of(view).figures_in(wider)
        if _counts(view.units[figure.unit], unit, beaten_by)
        and gap_to_convex(figure.footprint, lane.outline) <= margin + TOUCH
        and _is_in_the_way(view, ours, figure, edge)
    ]
    return (
        min(cutting, key=lambda figure: dot(figure.footprint.point, edge.outward)).unit if cutting else None
    )


def _counts(enemy: Unit, unit: Unit, beaten_by: Container[str]) -> bool:
    excused = enemy.marks & {Mark.FALLING_BACK, Mark.PINNED, Mark.FOLLOWED_UP}
    return enemy.side is not unit.side and enemy.id not in beaten_by and not excused


def _is_in_the_way(view: View, ours: Sequence[Footprint], enemy: Figure, edge: Edge) -> bool:
    """Ahead of the models in its file, rather than behind a ragged rank, with nothing impassable between."""
    at = enemy.footprint.point
    across = dot(at, edge.lengthwise)
    nearest = min(
        ours,
        key=lambda f: (round(abs(dot(f.point, edge.lengthwise) - across), 3), dot(f.point, edge.outward)),
    )
    is_ahead = dot(at, edge.outward) > dot(nearest.point, edge.outward)
    return is_ahead and not any(piece.impassable for piece in index_of(view).pieces_across(nearest.point, at))
