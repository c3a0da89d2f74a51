"""The set-up sheet: what to measure to lay the game out on a real table."""

from collections.abc import Iterator, Sequence

from game.export.key import effects
from game.export.markup import Content, Html, noted, table, tag
from game.render.ground import area_round
from game.render.labels import piece_mark
from game.rules.units import Unit, Whereabouts
from game.rules.view import View
from game.rules.words import counted
from game.table.polygons import Point, bearing, heading, sides
from game.table.terrain import Piece, Table
from game.table.zones import Area, Edge

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_MOST_CORNERS_LISTED = 8


def tenths(distance: float) -> str:
    return f"{max(0.0, distance):.1f}″".replace(".0″", "″")


def nearest_edges(thing: Area, whole: Area) -> list[tuple[Edge, float]]:
    """The nearer of west and east, then of south and north: two at right angles, which fix a place."""
    return [
        min(
            ((edge, thing.line(edge) - whole.line(edge)) for edge in pair),
            key=lambda found: round(found[1], 6),
        )
        for pair in ((Edge.WEST, Edge.EAST), (Edge.SOUTH, Edge.NORTH))
    ]


def _measures(thing: Area, ground: Table) -> list[Content]:
    """The cells for the two distances, and the ground covered."""
    distances = [[tag("b", tenths(gap)), f" from {edge}"] for edge, gap in nearest_edges(thing, ground.area)]
    return [*distances, f"{tenths(thing.width)} × {tenths(thing.depth)}"]


def _points(points: Sequence[Point], ground: Table) -> str:
    """As `12″ W 3.5″ S; …`, all from the same two edges."""
    (across, _), (up, _) = nearest_edges(area_round(points), ground.area)
    return "; ".join(
        " ".join(
            f"{tenths(area_round([p]).line(edge) - ground.area.line(edge))}\u202f{edge[0].upper()}"
            for edge in (across, up)
        )
        for p in points
    )


def _corners(piece: Piece, ground: Table) -> str:
    """For a piece with a few straight sides that its box alone does not fix."""
    is_box = len(piece.outline) == 4 and all(
        round(bearing(heading(*side)), 1) % 90 == 0 for side in sides(piece.outline)
    )
    return (
        ""
        if is_box or len(piece.outline) > _MOST_CORNERS_LISTED
        else f"Corners: {_points(piece.outline, ground)}"
    )


def terrain_table(ground: Table) -> Html:
    rows = (
        [
            piece_mark(place),
            noted(
                f"{piece.name} ({piece.kind})" if piece.name else piece.kind.title(), effects(piece.traits)
            ),
            *_measures(area_round(piece.outline), ground),
            tag("span.note", _corners(piece, ground)),
        ]
        for place, piece in enumerate(ground.terrain)
    )
    return table(("", "Terrain", "West or east", "South or north", "Covers", ""), rows, "sheet")


def facing_name(degrees: float) -> str:
    point, off = round(degrees / 45) % 8, round(degrees - round(degrees / 45) * 45)
    return _COMPASS[point] + (f", {abs(off)}° to its {'left' if off > 0 else 'right'}" if off else "")


def _arrangement(view: View, unit: Unit) -> Iterator[str]:
    if unit.is_vehicle or not unit.footprints[0].base.is_round:
        yield "Facing " + "; ".join(dict.fromkeys(facing_name(base.facing) for base in unit.footprints))
    if unit.foes:
        yield "In base contact with " + ", ".join(unit.foes)
    if unit.falling_back:
        yield "Falling back"
    if passengers := view.passengers(unit):
        yield "Carries " + ", ".join(passenger.id for passenger in passengers)


def _whereabouts(view: View, unit: Unit) -> str:
    if unit.aboard:
        return f"aboard {unit.aboard}"
    return {Whereabouts.RESERVE: "in reserve", Whereabouts.UNDEPLOYED: "not deployed"}.get(
        unit.place, unit.place.value
    )


def units_table(view: View, units: Sequence[Unit]) -> Html:
    rows = (
        [
            unit.id,
            noted(
                unit.name,
                counted(len(unit.figures), "model") + (" · traitors" if unit.id in view.traitors else ""),
            ),
            *_measures(Area.round(unit.footprints), view.table),
            tag("span.note", ". ".join(_arrangement(view, unit))),
        ]
        for unit in units
        if unit.figures
    )
    return table(("", "Unit", "West or east", "South or north", "Covers", ""), rows, "sheet")


def waiting_list(view: View, units: Sequence[Unit]) -> Html:
    waiting = [f"{unit.id} {unit.name} ({_whereabouts(view, unit)})" for unit in units if not unit.figures]
    return tag("p", tag("b", "Off the table: "), ", ".join(waiting), ".") if waiting else Html()
