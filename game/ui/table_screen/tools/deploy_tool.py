"""Deploying in a zone, and lining up on an edge."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from game.render.overlays import Overlay, Region, SightLines
from game.rules.legality import faults
from game.rules.model.actions import Done, HoldInReserve, Place
from game.rules.model.questions import AskDeploy, LineUpTerms
from game.rules.model.units import Unit, Whereabouts
from game.rules.setup.deployment_legality import slid_into, undeployed
from game.rules.setup.line_up import lane_of, quarry_for, unchased
from game.rules.terms.regions import region
from game.table.formations import slid_inside, slid_to_edge
from game.table.polygons import along
from game.table.shapes import Figure, Footprint, centre_of, gap_between, span_of
from game.table.zones import Area, Edge
from game.ui.kit.commands import Command
from game.ui.table_screen import keys, odds_overlays
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.drag_tool import DragTool, DropPreview
from game.ui.table_screen.tools.held_models import HeldModels, figures_in_ranks
from game.ui.table_screen.tools.tool import QuestionTool, UnitRow, UnitSection
from game.ui.table_screen.unit_text import strength_text

_INTO_ZONE = 4.0
"""A unit that is no further out of its zone than this is drawn into it."""
_INTO_REGION = 6.0
"""A region is harder to hit, and so it draws a unit in from further."""
_ONTO_LINE = 0.3
_ONTO_EDGE = 12.0


class DeployTool(DragTool, QuestionTool[AskDeploy]):
    """This tool lets a side drag its units from the tray into a zone, or onto a line along an edge."""

    def __init__(self, session: Session, question: AskDeploy) -> None:
        super().__init__(session, question)
        self.waiting = undeployed(self.view, question)
        self.rank_gap = question.line.rank_gap if question.line else math.inf

    # The card and the tray

    @cached_property
    def _unfinished(self) -> str:
        return sentences(faults(self.view, Done()))

    def instructions(self) -> str:
        if self.waiting or self.hand or self._unfinished:
            return super().instructions()
        return "Every unit is placed. Drag any of them again, or press Done."

    def main(self) -> Command:
        if self.question.one_at_a_time:
            return keys.MAIN.does(self.suggest, "Deploy one for me")
        return keys.MAIN.does(partial(self.session.act, Done()), "Done", self._unfinished)

    def others(self) -> list[Command]:
        rest = self.session.play_deployment
        found = [
            self.suggest_command(),
            keys.THE_REST.does(rest, "Place the rest", "" if self.waiting else "All are placed."),
        ]
        reserve = [self._reserve_command()] if self.question.may_reserve else []
        return [*found, self.take_back_command(), *reserve, *self.for_me()]

    def advised_unit(self) -> str | None:
        return self.session.selected

    def _reserve_command(self) -> Command:
        if self.selected is None:
            return keys.RESERVE.does(lambda: None, off="Click a unit in the list first.")
        order = HoldInReserve(self.selected.id)
        return keys.RESERVE.does(partial(self._hold_back, order), off=sentences(faults(self.view, order)))

    def _hold_back(self, order: HoldInReserve) -> None:
        if self.session.act(order):
            self.session.selected = None

    def section(self) -> UnitSection:
        units = [self.view.units[id] for id in self.question.units]
        placed = f"{len(units) - len(self.waiting)} of {len(units)} placed"
        units.sort(key=lambda unit: unit.place is not Whereabouts.UNDEPLOYED)
        return UnitSection("Tray", placed, [self._row(unit) for unit in units], follows=False)

    def _row(self, unit: Unit) -> UnitRow:
        row = self.row(unit)
        if unit.place is Whereabouts.UNDEPLOYED:
            what = (
                f"for {self.view.units[unit.bought_with].name}" if unit.bought_with else strength_text(unit)
            )
            how = (
                "deploy it or hold it back"
                if unit.id in self.question.may_reserve
                else "drag it to the table"
            )
            return replace(row, note=f"{what} · {how}")
        behind = f" · behind {self.view.units[unit.quarry].name}" if unit.quarry else ""
        return replace(row, note=row.note + behind, done=True)

    # The hand

    def hindrance(self, unit: Unit) -> str:
        return "" if unit.id in self.question.units else f"{unit.name} is not being deployed now"

    def figures_of(self, unit: Unit) -> tuple[Figure, ...]:
        if line := self.question.line:
            return unit.figures or figures_in_ranks([unit], line.edge.facing, line.ranks)
        return unit.figures or figures_in_ranks([unit], self.view.home_edge(unit.side).facing)

    def proposal(self, hand: HeldModels, places: Sequence[Footprint]) -> DropPreview:
        unit, places = hand.unit, self._snapped(places, hand.whole)
        poses = {figure.number: figure.footprint.pose for figure in unit.figures}
        poses |= {figure.number: place.pose for figure, place in zip(hand.figures, places, strict=True)}
        action = Place(unit.id, tuple(poses[model.number] for model in unit.living))
        quarry = quarry_for(self.view, self.question, unit, places) if hand.whole else None
        if self.question.line:
            return DropPreview(places, action, f"Chases {quarry.name}" if quarry else "")
        if self.question.region:
            return DropPreview(places, action, self._nearest_enemy(places))
        edge, area = self.view.home_edge(unit.side), self.view.table.area
        return DropPreview(
            places, action, f"Front {span_of(places, edge.inward)[1] - area.line(edge):.1f}″ from your edge"
        )

    def _nearest_enemy(self, places: Sequence[Footprint]) -> str:
        theirs = [base for unit in self.view.on_table(self.question.side.other) for base in unit.footprints]
        return f"{gap_between(places, theirs):.1f}″ from the nearest enemy" if theirs else ""

    def _snapped(self, places: Sequence[Footprint], whole: bool) -> Sequence[Footprint]:
        if self.question.region:
            inside = slid_into(places, region(self.view, self.question.region, self.question.side))
            return (
                inside if inside and math.dist(inside[0].point, places[0].point) <= _INTO_REGION else places
            )
        zone, line, bounds = self.question.zone, self.question.line, Area.round(places)
        if math.hypot(*zone.nudge(bounds)) <= _INTO_ZONE + max(bounds.width, bounds.depth) / 2 * bool(line):
            places = slid_inside(places, zone)
        for edge in Edge:
            reach = _ONTO_EDGE if line and whole and edge is line.edge else _ONTO_LINE
            if 0 < Area.round(places).line(edge) - zone.line(edge) <= reach:
                places = slid_to_edge(places, zone, edge)
        return places

    # Drawing

    def guides(self, unit: Unit | None) -> list[Overlay]:
        view, line = self.view, self.question.line
        if line is None:
            # The table itself shades a region.
            return [] if self.question.region else [Region(self.question.zone.outline, self.colour, 0.13)]
        found: list[Overlay] = [Region(view.table.area.strip(line.edge, 1.0).outline, self.colour, 0.3)]
        for other in (view.units[id] for id in self.question.units):
            if other is not unit and other.on_table:
                found += self._prospect(other, other.footprints, odds=False)
        for quarry in unchased(view, self.question, unit):
            found += self._berth(line, quarry)
        return found

    def _berth(self, line: LineUpTerms, quarry: Unit) -> list[Overlay]:
        """Return an overlay of the stretch of edge behind a unit that has no pursuer."""
        area, edge = self.view.table.area, line.edge
        near, far = area.line(edge), min(place.span(edge.inward)[0] for place in quarry.footprints)
        low, high = lane_of(line, quarry.footprints)
        corners = ((low, near), (high, near), (high, far), (low, far))
        outline = tuple(along(along((0, 0), edge.lengthwise, a), edge.inward, b) for a, b in corners)
        return [Region(outline, self.colour, 0.16, dashed=True)]

    def _prospect(self, unit: Unit, places: Sequence[Footprint], odds: bool) -> list[Overlay]:
        view, line = self.view, self.question.line
        if line is None:
            return []
        if not line.quarries:
            return odds_overlays.flight_lane(view, unit, places, self.colour, odds)
        if odds:
            return odds_overlays.pursuit_bands(
                view, unit, self.colour, None if places == unit.footprints else places
            )
        quarry = view.units[unit.quarry].footprints if unit.quarry else ()
        return (
            [SightLines(((centre_of(places), centre_of(quarry)),), self.colour, bold=True)] if quarry else []
        )

    def study(self, unit: Unit, plan: DropPreview | None) -> list[Overlay]:
        places = plan.places if plan else unit.footprints
        return (
            self._prospect(unit, places, self.window.settings.odds) if len(places) == len(unit.living) else []
        )
