"""Putting a marker or an obstacle on the table."""

import math
from collections.abc import Sequence
from functools import partial

from game.render.core import theme
from game.render.mission_overlays import GOLD, MarkerToken
from game.render.overlays import BlastOrFlame, Overlay, Pill
from game.rules.legality import faults
from game.rules.model.actions import Done, PlaceAt
from game.rules.model.questions import AskPlace
from game.rules.model.wording import capitalised
from game.rules.setup.deployment_legality import slid_into
from game.rules.setup.markers_and_obstacles import footprint_of
from game.rules.terms.regions import region
from game.table.formations import slid_inside
from game.table.polygons import Point
from game.table.shapes import Figure, Pose
from game.ui.kit.commands import Command
from game.ui.table_screen import keys
from game.ui.table_screen.live_game import sentences
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.drag_tool import TURN_STEP
from game.ui.table_screen.tools.tool import QuestionTool

_INTO_REGION = 6.0
"""A piece that is no further out of its region than this is drawn into it."""


class PlaceTool(QuestionTool[AskPlace]):
    """This tool carries a marker or an obstacle under the pointer, and puts it down with a click."""

    def __init__(self, session: Session, question: AskPlace) -> None:
        super().__init__(session, question)
        self.is_marker = question.width is None
        if not self.is_marker:
            self.text += " Q and E turn it."
        self._pointer: Point | None = None

    def main(self) -> Command:
        return keys.MAIN.does(self.suggest, f"Place {'it' if self.is_marker else 'one'} for me")

    def others(self) -> list[Command]:
        for_obstacles = [
            keys.TURN_LEFT.does(partial(self._turn, TURN_STEP)),
            keys.TURN_RIGHT.does(partial(self._turn, -TURN_STEP)),
            Command(
                "Place no more", partial(self.session.act, Done()), tip="Gives up the pieces that are left"
            ),
        ]
        return [*([] if self.is_marker else for_obstacles), *super().others()]

    def _turn(self, degrees: float) -> None:
        self.session.obstacle_facing = (self.session.obstacle_facing + degrees) % 180

    def _pose_near(self, point: Point) -> Pose:
        """Return where the piece would go: at the point, or drawn into its region if that is near."""
        where = region(self.view, self.question.region, self.question.side)
        wanted = footprint_of(self.question, Pose(*point, self.session.obstacle_facing))
        inside = [wanted.at(where.nearest(point))] if self.is_marker else slid_into([wanted], where)
        if inside and math.dist(inside[0].point, point) <= _INTO_REGION:
            return slid_inside(inside, self.view.table.area)[0].pose
        return wanted.pose

    def point(self, point: Point, figure: Figure | None) -> None:
        self._pointer = point

    def click(self, point: Point, figure: Figure | None) -> None:
        self.session.act(PlaceAt(self._pose_near(point)))

    def overlays(self) -> Sequence[Overlay]:
        if self._pointer is None:
            return ()
        pose = self._pose_near(self._pointer)
        wrong, footprint = faults(self.view, PlaceAt(pose)), footprint_of(self.question, pose)
        colour = theme.BAD if wrong else GOLD
        piece = (
            MarkerToken(pose.point, self.question.length, colour)
            if self.is_marker
            else BlastOrFlame(footprint.corners, colour, 0.5)
        )
        words = sentences(wrong[:2]) or f"{capitalised(self.question.name)}: click to place"
        top = pose.x, max(pose.y + 1, footprint.span((0.0, 1.0))[1])
        return [piece, Pill(top, words, colour, "above")]
