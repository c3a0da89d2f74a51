"""A choice among a few answers. An edge can also be chosen on the table."""

from collections.abc import Sequence
from functools import cached_property, partial

from game.render.core import theme
from game.render.overlays import Arrow, Overlay, Pill, RangeArea, Region, UnitOutline
from game.rules.assault.advance_and_consolidate import consolidation
from game.rules.model.actions import Choose
from game.rules.model.questions import AskChoice, Choice, Topic
from game.rules.model.units import Unit
from game.rules.model.wording import inches
from game.rules.positions.distances import footprints_of
from game.table.polygons import Point, dot
from game.table.shapes import Figure, centre_of
from game.table.zones import Edge
from game.ui.kit.commands import Command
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
        self.text = f"Click an edge of the table, or a button. {question.text}"
        self.edges = [Edge(choice.key) for choice in question.choices]
        self.near: Edge | None = None

    def _edge_near(self, point: Point) -> Edge | None:
        area = self.view.table.area
        distance, edge = min((dot(point, edge.inward) - area.line(edge), edge) for edge in self.edges)
        return edge if distance <= 2 * _EDGE_STRIP else None

    def point(self, point: Point, figure: Figure | None) -> None:
        self.near = self._edge_near(point)

    def click(self, point: Point, figure: Figure | None) -> None:
        if edge := self._edge_near(point):
            self.session.act(Choose(edge.value))

    def overlays(self) -> Sequence[Overlay]:
        view, side, area = self.view, self.question.side, self.view.table.area
        found: list[Overlay] = []
        for edge in [self.near] if self.near else self.edges:
            strip = area.strip(edge, _EDGE_STRIP / 2)
            found += [Region(strip.outline, self.colour, 0.3), Pill(strip.centre, f"Take the {edge} edge")]
        if self.near:
            for whose, edge in ((side, self.near), (side.other, self.near.opposite)):
                zone = view.scenario.zone_of(whose, area, edge) or area.strip(edge, _EDGE_STRIP / 2)
                found.append(Region(zone.outline, self.session.colours[whose], 0.15, dashed=True))
                if whose is not side:
                    found.append(Pill(zone.centre, whose.label, self.session.colours[whose]))
        return found
