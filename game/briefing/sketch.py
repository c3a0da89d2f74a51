"""The deployment map while it is being laid out."""

from game.briefing.content import MapMark
from game.briefing.terms import Terms
from game.rules.model.mission_terms import RegionTerms
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.setup.dry_run import without_models
from game.rules.terms.regions import region
from game.table.polygons import Point, along
from game.table.regions import Region


class Sketch:
    """A Sketch collects marks, and remembers where each group has got to."""

    def __init__(self, terms: Terms, view: View) -> None:
        self.terms, self.view, self.area = terms, view, terms.table.area
        self.edges = {side: view.home_edge(side) for side in Side}
        self.across = self.area.across(self.edges[Side.ATTACKER])
        self.pitch = max(self.area.width, self.area.depth) / 48
        """Models stand this far apart, so that they look the same on any size of table."""
        self.marks: list[MapMark] = []
        self.shaded: list[Region] = []
        self.zoned: set[Side] = set()
        self.places: dict[str, tuple[Side, float]] = {}
        """Each group that has lined up is so far from a side's edge."""
        self.quarry: dict[str, str] = {}

    def at(self, edge_of: Side, share: float, depth: float, aside: float = 0.0) -> Point:
        """Returns the point a `share` of the way along a side's edge, and `depth` in from it."""
        edge = self.edges[edge_of]
        middle = self.area.strip(edge, 0).centre
        foot = along(middle, edge.lengthwise, (share - 0.5) * self.area.length(edge) + aside * self.pitch)
        return along(foot, edge.inward, depth)

    def row(self, edge_of: Side, share: float, depth: float, aside: float = 0.0) -> tuple[Point, ...]:
        """Returns the places of a few models, side by side."""
        return tuple(self.at(edge_of, share, depth, aside + n - 1.5) for n in range(4))

    def zone_depth(self, side: Side) -> float:
        name = self.terms.scenario.zone_name(side)
        return (
            0.0 if name is None else self.terms.scenario.zone_depth(name, self.area.across(self.edges[side]))
        )

    def front_line(self, side: Side) -> float:
        """Returns how far from its edge a side's deployed units are drawn."""
        return max(self.zone_depth(side) - 1.6 * self.pitch, self.zone_depth(side) / 2)

    def place_of(self, group: str, owner: Side) -> tuple[Side, float]:
        return self.places.get(group, (owner, self.front_line(owner)))

    def ground(self, terms: RegionTerms, side: Side) -> Region:
        """Returns a region as it is before any model is on the table."""
        return region(self.view, without_models(terms), side)
