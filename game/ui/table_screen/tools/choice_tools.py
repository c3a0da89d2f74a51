"""A choice among a few answers. An edge or a quarter can also be chosen on the table."""

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from msgspec.structs import replace

from game.render.core import theme
from game.render.mission_overlays import ShadedRegion
from game.render.overlays import Arrow, Overlay, Pill, RangeArea, Region, UnitOutline
from game.rules.assault.advance_and_consolidate import consolidation
from game.rules.model.actions import Choose
from game.rules.model.questions import AskChoice, Choice, Topic
from game.rules.model.scenario import ChooseEdge, ChooseQuarter
from game.rules.model.units import Unit
from game.rules.model.wording import inches
from game.rules.positions.distances import footprints_of
from game.rules.setup.quarters_and_numbers import other_quarter
from game.rules.terms.regions import zone, zone_terms
from game.table.polygons import Point, contains
from game.table.quarters import Quarter
from game.table.shapes import Figure, centre_of
from game.table.zones import Edge
from game.ui.kit.box import Box
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.table_screen import keys
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.rule_target_tool import target_overlays
from game.ui.table_screen.tools.tool import QuestionTool

_EDGE_STRIP = 6.0


class ChoiceTool(QuestionTool[AskChoice]):
    """This tool offers a button for each answer to a choice."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        is_rule = question.topic is Topic.USE_RULE
        self._targets = [
            choice.key for choice in question.choices if is_rule and choice.key in self.view.units
        ]
        if self._targets:
            self.text = f"Click a ringed unit, or a button. {question.text}"
        if question.topic is Topic.FOLLOW_UP:
            self.text += f" To consolidate, drag it up to {inches(self.view.rules.morale.consolidate)}."

    def _command(self, choice: Choice, key: str) -> Command:
        if choice.key == "enter":
            key += f" {keys.BY_HAND.key}"
        return Command(choice.label, partial(self.session.act, Choose(choice.key)), key, choice.hint)

    def main(self) -> Command | None:
        return self._command(self.question.choices[0], f"{keys.MAIN.key} 1")

    def others(self) -> list[Command]:
        rest = enumerate(self.question.choices[1:], 2)
        choices = [self._command(choice, str(number) if number < 10 else "") for number, choice in rest]
        if self.question.topic in (Topic.BEGIN, Topic.DECLARE):
            return choices
        return [*choices, *super().others()]

    def choose(self, unit: Unit) -> None:
        if unit.id in self._targets:
            self.session.act(Choose(unit.id))
        else:
            super().choose(unit)

    def before_drag(self, figure: Figure) -> None:
        host = self.view.party(self.view.units[figure.unit])[0]
        if self.question.topic is Topic.FOLLOW_UP and host.id == self.question.unit:
            self.session.act(Choose("consolidate"))

    def foot(self) -> float:
        return 0.42

    @cached_property
    def _overlays(self) -> list[Overlay]:
        view, asked = self.view, self.question
        ours, theirs = (
            tuple(footprints_of(view, view.units[id])) if id else () for id in (asked.unit, asked.target)
        )
        found: list[Overlay] = [UnitOutline(ours)]
        if ours and theirs:
            found.append(Arrow(centre_of(ours), centre_of(theirs), theme.WARNING))
        if asked.topic is Topic.FOLLOW_UP and asked.unit:
            found.append(RangeArea(ours, consolidation(view, view.units[asked.unit])))
        return found

    def overlays(self) -> Sequence[Overlay]:
        if self._targets and (user := self.question.unit):
            return [*self._overlays, *target_overlays(self.view, user, self._targets, self.session.pointed)]
        return self._overlays


class EdgeChoiceTool(ChoiceTool):
    """This tool lets a side choose its edge by clicking the table or a button."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        self.text = f"Click an edge of the table, or a button. {question.text}".strip()
        self.edges = [Edge(choice.key) for choice in question.choices]
        self.near: Edge | None = None

    def _edge_near(self, point: Point) -> Edge | None:
        area = self.view.table.area
        distance, edge = min((area.inches_from(edge, point), edge) for edge in self.edges)
        return edge if distance <= 2 * _EDGE_STRIP else None

    def point(self, point: Point, figure: Figure | None) -> None:
        self.near = self._edge_near(point)

    def click(self, point: Point, figure: Figure | None) -> None:
        if edge := self._edge_near(point):
            self.session.act(Choose(edge.value))

    def overlays(self) -> Sequence[Overlay]:
        found: list[Overlay] = []
        for edge in [self.near] if self.near else self.edges:
            strip = self.view.table.area.strip(edge, _EDGE_STRIP / 2)
            found += [Region(strip.outline, self.colour, 0.3), Pill(strip.centre, f"Take the {edge} edge")]
        return [*found, *self._zones(self.near)] if self.near else found

    def _zones(self, edge: Edge) -> Iterator[Overlay]:
        """Yield the zones that the two sides would have, if this choice settles both their edges."""
        side, step = self.question.side, self.view.scenario.steps[self.view.step]
        if not isinstance(step, ChooseEdge) or step.named or step.other != "opposite":
            return
        view = replace(self.view, edges={side: edge, side.other: edge.opposite})
        for whose, own in view.edges.items():
            area = view.zone_of(whose) or view.table.area.strip(own, _EDGE_STRIP / 2)
            colour, middle = self.session.colours[whose], area.centre
            terms = zone_terms(view.scenario, whose, view.mission.roll_off_winners)
            is_to_deploy = terms and not view.on_table(whose)
            if is_to_deploy and not (ground := zone(view, whose)).is_empty:
                middle = ground.middle
                yield ShadedRegion(ground, colour, 0.15, dashed=True)
            else:
                yield Region(area.outline, colour, 0.15, dashed=True)
            if whose is not side:
                yield Pill(middle, whose.label, colour)


class QuarterChoiceTool(ChoiceTool):
    """This tool lets a side choose its quarter by clicking the table or a button."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        self.text = f"Click a quarter of the table, or a button. {question.text}"
        self.areas = {quarter: quarter.area(self.view.table.area) for quarter in Quarter}
        self.near: Quarter | None = None

    def _quarter_at(self, point: Point) -> Quarter | None:
        return next((each for each, area in self.areas.items() if contains(area.outline, point)), None)

    def point(self, point: Point, figure: Figure | None) -> None:
        self.near = self._quarter_at(point)

    def click(self, point: Point, figure: Figure | None) -> None:
        if quarter := self._quarter_at(point):
            self.session.act(Choose(quarter.value))

    def overlays(self) -> Sequence[Overlay]:
        found: list[Overlay] = []
        for quarter in [self.near] if self.near else Quarter:
            area = self.areas[quarter]
            found += [
                Region(area.outline, self.colour, 0.25 if self.near else 0.08),
                Pill(area.centre, f"Take the {quarter} quarter"),
            ]
        step, other = self.view.scenario.steps[self.view.step], self.question.side.other
        if self.near and isinstance(step, ChooseQuarter):
            area, colour = self.areas[other_quarter(self.view, step, self.near)], self.session.colours[other]
            found += [Region(area.outline, colour, 0.15, dashed=True), Pill(area.centre, other.label, colour)]
        return found


class NoticeTool(ChoiceTool):
    """This tool shows both players something that the mission tells them, however long it is."""

    def __init__(self, session: Session, question: AskChoice) -> None:
        super().__init__(session, question)
        self.side, self.text, self.form = None, "The mission has something to tell you.", self._paint_notice

    def _paint_notice(self, pen: Pen, box: Box) -> None:
        pen.paragraph(box, self.question.text, 15, theme.TEXT)

    def others(self) -> list[Command]:
        return self.for_me()

    def foot(self) -> float:
        return 0.25
