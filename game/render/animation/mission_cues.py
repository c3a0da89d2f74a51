"""What a set-up has just settled, shown on the table: quarters, edges, markers, obstacles and numbers."""

from collections.abc import Iterator, Sequence

from game.render.animation.cues import Show, show_steady
from game.render.core import theme
from game.render.core.theme import Colour
from game.render.mission_overlays import GOLD, MarkerToken, Ripple
from game.render.overlays import Overlay, Pill, Region
from game.rules.model.log import LogLine
from game.rules.model.mission_terms import MissionMarker
from game.rules.model.view import View
from game.table.zones import Area

# In seconds, at normal speed
_CLAIM = 0.8
_LANDING = 0.5
_READING = 1.2

_EDGE_STRIP = 3.0


def mission_shows(before: View, after: View, lines: Sequence[LogLine]) -> Iterator[tuple[float, Show]]:
    """Yields the length and the Show of each thing that was settled between two Views."""
    colours, table, was, now = (
        theme.side_colours(after.armies),
        after.table.area,
        before.mission,
        after.mission,
    )
    for side, quarter in now.quarters.items():
        if was.quarters.get(side) is not quarter:
            yield _CLAIM, _show_claim(quarter.area(table), colours[side], f"{side.label}’s quarter")
    for name, edge in now.edges.items():
        if name not in was.edges:
            yield _CLAIM, _show_claim(table.strip(edge, _EDGE_STRIP), GOLD, f"The {name}")
    for side, edge in after.edges.items():
        # A side's strip of hatching or its quarter shows its edge well enough.
        if side not in before.edges and not (after.zone_of(side) or side in now.quarters):
            yield _CLAIM, _show_claim(table.strip(edge, _EDGE_STRIP), colours[side], f"{side.label}’s edge")
    for marker in now.markers[len(was.markers) :]:
        yield _LANDING, _show_landing(marker)
    for line in lines:
        if line.kind == "obstacle":
            yield _LANDING / 2, show_steady(Region(after.table.terrain[-1].outline, GOLD, 0.6))
        elif line.kind == "number":
            colour = colours[line.side] if line.side else GOLD
            yield _READING, show_steady(Pill(table.centre, line.text, colour, "below"))


def _show_claim(area: Area, colour: Colour, words: str) -> Show:
    def show(share: float) -> list[Overlay]:
        # It fades in a few steps, because each is a large picture.
        return [Region(area.outline, colour, 0.4 - 0.08 * int(share * 4)), Pill(area.centre, words, colour)]

    return show


def _show_landing(marker: MissionMarker) -> Show:
    at = marker.x, marker.y
    return lambda share: [MarkerToken(at, marker.size), Ripple(at, max(1.0, marker.size / 2), share)]
