"""The tape measure. It goes from base edge to base edge, and to the table's edges."""

from dataclasses import dataclass

from game.render.overlays import Highlight, Overlay, TapeMeasure
from game.table.polygons import Point
from game.table.shapes import Footprint, edge_towards, shortest_line

RulerEnd = Footprint | Point


@dataclass
class Measurement:
    """A Measurement holds the two ends of the ruler, each of which is a model's base or a point."""

    start: RulerEnd
    end: RulerEnd

    def ends(self) -> tuple[Point, Point]:
        """Return the two points between which the distance is measured, on the edge of any base."""
        start, end = self.start, self.end
        if isinstance(start, Footprint):
            if isinstance(end, Footprint):
                return (start.point, start.point) if start == end else shortest_line(start, end)
            return edge_towards(start, end), end
        return start, edge_towards(end, start) if isinstance(end, Footprint) else end

    def overlays(self) -> list[Overlay]:
        """Return the tape, and a ring round each base that it touches."""
        bases = tuple(end for end in (self.start, self.end) if isinstance(end, Footprint))
        return [Highlight(bases), TapeMeasure(*self.ends())]
