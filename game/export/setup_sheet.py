"""The set-up sheet: what to measure to lay the game out on a real table."""

from collections.abc import Iterable, Iterator, Sequence

from game.briefing.content import Passage
from game.export.briefing_text import passage_html
from game.export.map_key import describe_terrain_traits
from game.export.markup import Content, Html, html_table, tag
from game.render.labels.layout import terrain_reference
from game.render.table.ground import area_round_points
from game.rules.model.sides import Side
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, listed
from game.table.polygons import Point, bearing, heading, sides
from game.table.terrain import Table, TerrainPiece
from game.table.zones import Area, Edge

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
_MOST_CORNERS_LISTED = 8
_PLACES = {Whereabouts.RESERVE: "In reserve", Whereabouts.UNDEPLOYED: "Not deployed"}


def format_inches(distance: float) -> str:
    """Returns a distance written to a tenth of an inch, such as `3.5″` or `12″`."""
    return f"{max(0.0, distance):.1f}″".replace(".0″", "″")


def nearest_edges(thing: Area, whole: Area) -> list[tuple[Edge, float]]:
    """Returns the nearer of the west and east edges, then of south and north, each with its distance.

    Two edges at right angles fix a place.
    """
    return [
        min(
            ((edge, thing.line(edge) - whole.line(edge)) for edge in pair),
            key=lambda found: round(found[1], 6),
        )
        for pair in ((Edge.WEST, Edge.EAST), (Edge.SOUTH, Edge.NORTH))
    ]


def _measures(thing: Area, ground: Table) -> list[Content]:
    """The cells for the two distances, and the ground covered."""
    distances = [
        [tag("b", format_inches(gap)), f" from {edge}"] for edge, gap in nearest_edges(thing, ground.area)
    ]
    return [*distances, f"{format_inches(thing.width)} × {format_inches(thing.depth)}"]


def short_place(thing: Area, ground: Table) -> str:
    """Returns the distances from the two nearest edges, such as `12″ W 3.5″ S`."""
    return " ".join(
        f"{format_inches(gap)}\u202f{edge[0].upper()}" for edge, gap in nearest_edges(thing, ground.area)
    )


def _points(points: Sequence[Point], ground: Table) -> str:
    """As `12″ W 3.5″ S; …`, all from the same two edges."""
    (across, _), (up, _) = nearest_edges(area_round_points(points), ground.area)
    return "; ".join(
        " ".join(
            f"{format_inches(area_round_points([p]).line(edge) - ground.area.line(edge))}"
            f"\u202f{edge[0].upper()}"
            for edge in (across, up)
        )
        for p in points
    )


def _corners(piece: TerrainPiece, ground: Table) -> str:
    """For a piece with a few straight sides that its box alone does not fix, or with a path."""
    if piece.path:
        return f"{piece.width:g}″ wide, along: {_points(piece.path, ground)}"
    slants = (round(bearing(heading(*side)), 1) % 90 for side in sides(piece.outline))
    if len(piece.outline) > _MOST_CORNERS_LISTED or (len(piece.outline) == 4 and not any(slants)):
        return ""
    return f"corners: {_points(piece.outline, ground)}"


def _sheet(what: str, rows: Iterable[Sequence[Content]]) -> Html:
    return html_table(("", what, "West or east", "South or north", "Covers", "Notes"), rows, "sheet")


def terrain_table(ground: Table) -> Html:
    """Returns a table that says where each piece of terrain lies and what it does."""
    rows = (
        [
            terrain_reference(place),
            piece.name or piece.kind.title(),
            *_measures(area_round_points(piece.outline), ground),
            " · ".join(
                filter(
                    None,
                    (
                        piece.name and piece.kind,
                        describe_terrain_traits(piece.traits),
                        _corners(piece, ground),
                    ),
                )
            ),
        ]
        for place, piece in enumerate(ground.terrain)
    )
    return _sheet("Piece", rows)


def facing_name(degrees: float) -> str:
    """Returns a facing as a point of the compass, such as `north` or `north, 10° to its left`."""
    point, off = round(degrees / 45) % 8, round(degrees - round(degrees / 45) * 45)
    return _COMPASS[point] + (f", {abs(off)}° to its {'left' if off > 0 else 'right'}" if off else "")


def _notes(view: View, unit: Unit) -> Iterator[str]:
    yield counted(len(unit.figures), "model")
    if unit.is_vehicle or not unit.footprints[0].base.is_round:
        yield "facing " + "; ".join(dict.fromkeys(facing_name(base.facing) for base in unit.footprints))
    if unit.foes:
        yield f"touching {listed(unit.foes)}"
    if unit.falling_back:
        yield "falling back"
    if passengers := view.passengers(unit):
        yield f"carries {listed(passenger.id for passenger in passengers)}"
    if unit.id in view.traitors:
        yield view.scenario.traitors_called()


def units_table(view: View, units: Sequence[Unit]) -> Html:
    """Returns a table that says where each of these units stands, leaving out those with no model placed."""
    rows = (
        [
            unit.id,
            unit.name,
            *_measures(Area.round(unit.footprints), view.table),
            " · ".join(_notes(view, unit)),
        ]
        for unit in units
        if unit.figures
    )
    return _sheet("Unit", rows)


def off_table_passages(view: View, units: Sequence[Unit]) -> list[Passage]:
    """Returns a passage for each place off the table, which lists those of the units that are there."""
    waiting: dict[str, list[str]] = {}
    for unit in units:
        if not unit.figures:
            place = f"Aboard {unit.aboard}" if unit.aboard else _PLACES.get(unit.place, unit.place.title())
            waiting.setdefault(place, []).append(
                f"{unit.id} {unit.name}"
                + f" ({view.scenario.traitors_called()})" * (unit.id in view.traitors)
            )
    return [Passage(place, listed(names)) for place, names in waiting.items()]


def off_table_lists(view: View, units: Sequence[Unit]) -> Iterator[Html]:
    """Returns a paragraph for each place off the table, which lists those of the units that are there."""
    return map(passage_html, off_table_passages(view, units))


def own_units(view: View, side: Side) -> list[Unit]:
    """Returns the units that a side bought, whoever they now fight for."""
    return [unit for unit in view.units.values() if unit.id[0] == side.label[0]]
