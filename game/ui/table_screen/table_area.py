"""The table's part of the window: the camera, and what the pointer does there."""

import math
from collections.abc import Sequence
from typing import Literal

import pygame

from game.render.animation.banner import keep_banners_in_sight
from game.render.core.camera import Camera
from game.render.overlays import Overlay, UnitOutline
from game.render.scene import Scene
from game.render.units.outlines import outline_round_bases
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.positions.placement import index_of
from game.table.polygons import Point, contains, nearest_on_outline
from game.table.shapes import Base, Figure, Footprint, gap_to_point
from game.ui.table_screen import coach_overlays, keys, odds_overlays
from game.ui.table_screen.dialogs import overrides
from game.ui.table_screen.foresight.controller import Foresight
from game.ui.table_screen.model_label import ModelLabel
from game.ui.table_screen.ruler import Measurement, RulerEnd
from game.ui.table_screen.session import Session
from game.ui.table_screen.tools.current_tool import tool_for
from game.ui.table_screen.tools.drag_tool import TURN_STEP, DragTool
from game.ui.table_screen.tools.tool import Tool

ZOOM_STEP = 1.2
_CLICK = 4
"""A press that moves fewer points than this is a click."""
_NEAR = 0.35
"""Inches round a base that count as on it."""
_MOST_LAG = 6
"""While the timeline is dragged, the panels are painted once in so many frames."""
_READOUT_LAG = 4
"""While models are dragged, the pointer's place is written once in so many frames."""
_AMONG = 2.0
"""A point is among a squad's models if those within so many inches surround it."""


class TableArea:
    """This class draws the table, moves the camera, and passes the pointer to the ruler or the tool."""

    def __init__(self, session: Session) -> None:
        self.session, self.window = session, session.window
        self.camera = Camera.fit(self.window.surface.get_rect(), session.view.table)
        self.scene = Scene()
        self.foresight = Foresight(session)
        self.point: Point | None = None
        """Where the pointer is on the table."""
        self.measuring = False
        self.measure: Measurement | None = None
        self._tool: tuple[object, Tool] | None = None
        self._selection: tuple[Tool, str | None, list[Overlay]] | None = None
        self._last_found: tuple[View, Point, Figure | None] | None = None
        self._press: tuple[int, Point] | None = None
        self._pixel: Point = (0, 0)
        self._drawn_pointed: str | None = None
        self._scrubbed = False
        self._hasty_frames = 0
        """How many frames in a row, up to this one, the timeline has been dragged in."""
        self._carried = False
        self._carrying_frames = 0
        """How many frames in a row, up to this one, models have been dragged in."""
        self._drag: Literal["pan", "hand", "stuck", "tape", "tray"] | None = None

    @property
    def tool(self) -> Tool:
        """Return the tool for this moment, which is made afresh whenever the game or the timeline moves."""
        session = self.session
        moment = (
            session.revision,
            session.cursor,
            session.piloted,
            session.pace.paused,
            session.computer_rolling,
            session.shifting,
            session.aimed_rule,
            session.arranging,
            session.looking_back and session.coach.has_reviewed,
            self.window.settings.odds,
        )
        if self._tool is None or self._tool[0] != moment:
            self._tool = moment, tool_for(session)
        return self._tool[1]

    @property
    def _holding(self) -> DragTool | None:
        tool = self.tool
        return tool if isinstance(tool, DragTool) and tool.hand else None

    @property
    def is_holding(self) -> bool:
        """Return whether some models are in hand."""
        return self._holding is not None

    def fit(self, viewport: pygame.Rect) -> None:
        """Give the table this part of the window, in pixels."""
        self.camera = self.camera.resized(viewport, self.session.view.table, self.window.scale)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        """Zoom by a factor about a pixel, or else about the middle."""
        self.camera = self.camera.zoomed(factor, about)

    def pan(self, dx: float, dy: float) -> None:
        """Slide the table by so many pixels."""
        self.camera = self.camera.panned(dx, dy)

    def show_all(self) -> None:
        """Zoom out to the whole table."""
        self.camera = self.camera.fitted()

    def scrub(self, at: int) -> None:
        """Seek for a drag of the timeline. The models follow at once, and the rest when the drag pauses."""
        before = self.session.cursor
        self.session.seek(at)
        self._scrubbed |= self.session.cursor != before

    def panels_may_lag(self) -> bool:
        """Return whether this frame is one that a drag of the timeline keeps for the models."""
        return self._hasty_frames % _MOST_LAG != 0

    def readout_may_lag(self) -> bool:
        """Return whether the pointer's place may go unwritten in this frame: nobody reads it that fast."""
        return self._carrying_frames % _READOUT_LAG != 0

    def toggle_tape(self) -> None:
        """Take out the ruler, or put it away."""
        self.let_go()
        self.measuring, self.measure = not self.measuring, None
        if self.measuring:
            self.window.toast("Drag between two models, or any two points. Esc puts the ruler away.")

    def figure_at(self, point: Point) -> Figure | None:
        """Return the model at a point, or the nearest if the point is in a gap between a squad's models."""
        view, last = self.session.view, self._last_found
        if last is None or last[0] is not view or last[1] != point:
            last = self._last_found = view, point, self._find_figure(point)
        return last[2]

    def _find_figure(self, point: Point) -> Figure | None:
        near = list(index_of(self.session.view).figures_near(Footprint(Base(0.01), *point), _AMONG))
        nearest = min(near, key=lambda figure: gap_to_point(figure.footprint, point), default=None)
        if nearest is None or gap_to_point(nearest.footprint, point) <= _NEAR:
            return nearest
        band, radius = outline_round_bases([each.footprint for each in near if each.unit == nearest.unit])
        if len(band) < 2:
            return None
        among = contains(band, point) or math.dist(point, nearest_on_outline(point, band)) <= radius
        return nearest if among else None

    # The pointer

    def handle(self, event: pygame.Event) -> None:
        """Respond to a mouse event on the table."""
        if event.type == pygame.MOUSEMOTION:
            self._moved(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._pressed(event.button, event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and self._press and self._press[0] == event.button:
            self._released(event.button, event.pos)
        elif event.type == pygame.MOUSEWHEEL and event.y:
            if holding := self._holding:
                holding.adjust(degrees=math.copysign(TURN_STEP, event.y))
            else:
                self.zoom(ZOOM_STEP ** max(-9, min(9, event.y)), self._pixel)

    def _pressed(self, button: int, pixel: Point) -> None:
        self._pixel = pixel
        if button == pygame.BUTTON_RIGHT and (holding := self._holding):
            holding.add_waypoint()
        elif self._press is None:
            self._press = button, pixel

    def _moved(self, pixel: Point) -> None:
        slack = _CLICK * self.window.scale
        if self._press and self._drag is None and math.dist(pixel, self._press[1]) >= slack:
            self._drag, self._pixel = self._begin_drag(*self._press), self._press[1]
        last, self._pixel, self._carried = self._pixel, pixel, self._drag == "hand"
        if self._drag == "pan":
            self.pan(pixel[0] - last[0], pixel[1] - last[1])
        elif self._drag or self.camera.viewport.collidepoint(pixel):
            self._point_at(self.camera.to_table(pixel))
        elif self.point:
            self.point = self.session.pointed = None

    def _begin_drag(self, button: int, pixel: Point) -> Literal["pan", "hand", "stuck", "tape"]:
        point = self.camera.to_table(pixel)
        if button != pygame.BUTTON_LEFT:
            return "pan"
        if self.measuring:
            self.measure = Measurement(self._tape_end(point), point)
            return "tape"
        figure, alone = self.figure_at(point), bool(self.window.input.mods & pygame.KMOD_SHIFT)
        if figure:
            self.tool.before_drag(figure)
        if isinstance(tool := self.tool, DragTool):
            return "hand" if tool.grab(point, figure, alone) else "stuck" if figure else "pan"
        if figure and not (self.session.looking_back or self.session.computer.to_play):
            name = self.session.view.units[figure.unit].name
            self.window.toast(f"{name} cannot be moved just now. To move it anyway, choose By hand.")
            return "stuck"
        return "pan"

    def _tape_end(self, point: Point) -> RulerEnd:
        table, figure = self.session.view.table, self.figure_at(point)
        on_table = max(0.0, min(table.width, point[0])), max(0.0, min(table.depth, point[1]))
        return figure.footprint if figure and gap_to_point(figure.footprint, point) <= _NEAR else on_table

    def _point_at(self, point: Point) -> None:
        self.point, figure = point, self.figure_at(point)
        if self._drag == "tape" and self.measure:
            self.measure.end = self._tape_end(point)
        elif not self.measuring:
            self.point_out(self.session.view.units[figure.unit] if figure else None)
            self.tool.point(point, figure)

    def point_out(self, unit: Unit | None) -> None:
        """Note which unit the pointer is on, whether on the table or in the list."""
        self.session.pointed = unit.id if unit else None
        if unit:
            self.tool.point_out(unit)

    def _released(self, button: int, pixel: Point) -> None:
        drag, self._drag, self._press = self._drag, None, None
        point = self.camera.to_table(pixel)
        if drag == "hand":
            self._drop()
        elif drag is None and self.measuring:
            self.measure = None
        elif drag is None and button == pygame.BUTTON_LEFT:
            self.session.playback.skip()
            self.tool.click(point, self.figure_at(point))
        elif drag is None and button == pygame.BUTTON_RIGHT:
            figure = self.figure_at(point)
            self.menu_for(self.session.view.units[figure.unit] if figure else None)

    def menu_for(self, unit: Unit | None) -> None:
        """Select a unit, or none, and open the By hand menu."""
        self.session.selected = unit.id if unit else None
        overrides.open_menu(self.session)

    def drag_from_tray(self, unit: Unit, point: Point) -> None:
        """Follow a drag that began in the list, which passes on the pointer's place in points."""
        self._pixel, tool = (point[0] * self.window.scale, point[1] * self.window.scale), self.tool
        if (
            self._drag is None
            and self.camera.viewport.collidepoint(self._pixel)
            and isinstance(tool, DragTool)
        ):
            self._drag, self.measuring, self.measure = "tray", False, None
            if tool.in_tray(unit := tool.view.units[unit.id]):
                tool.take(unit)
        if self._drag == "tray":
            self._point_at(self.camera.to_table(self._pixel))

    def _drop(self) -> None:
        if holding := self._holding:
            (holding.drop if self.camera.viewport.collidepoint(self._pixel) else holding.cancel)()
        self.window.refresh()

    def let_go(self) -> None:
        """End any drag, and put back the models that are held."""
        self._drag = self._press = None
        if holding := self._holding:
            holding.cancel()

    def update(self, seconds: float) -> bool:
        """Let time pass, and return whether the table needs drawing again."""
        is_hasty, self._scrubbed = self._scrubbed and self.window.input.busy, False
        self._hasty_frames = self._hasty_frames + 1 if is_hasty else 0
        self._carrying_frames, self._carried = self._carrying_frames + 1 if self._carried else 0, False
        if self._drag == "tray" and not self.window.input.busy:
            self._drag = None
            self._drop()
        is_working = self.tool.update(seconds) | self.foresight.update(self.tool)
        is_on_suggest = any(map(keys.is_suggest, self.window.input.hovered)) and self.tool.may_hint
        is_working |= self.session.coach.follow(self.tool.advised_unit(), is_on_suggest, seconds)
        if self.window.real_time and not self.window.input.busy:
            is_working |= self.scene.draw_ahead()
        # The list learns what is under the pointer only after the table has been drawn.
        return is_working or is_hasty or self.scene.busy or self._drawn_pointed != self.session.pointed

    # Drawing

    def draw(self, surface: pygame.Surface, everything: bool) -> Sequence[pygame.Rect]:
        """Draw the table as far as the animation has got, and return the pixels that changed."""
        if everything:
            self.scene.expose()
        playback, self._drawn_pointed = self.session.playback, self.session.pointed
        moment = playback.moment
        shown = moment.overlays if playback.playing else self.overlays()
        overlays = keep_banners_in_sight(shown, self.camera)
        if self.measure:
            overlays += self.measure.overlays()
        return self.scene.draw(surface, self.camera, moment.view, overlays, hasty=self._hasty_frames > 0)

    def overlays(self) -> list[Overlay]:
        """Return the tool's overlays, and those for the units that are selected and pointed at."""
        tool, session = self.tool, self.session
        found = [*tool.overlays(), *self.foresight.overlays(tool)]
        if not self._holding:
            if self._selection is None or self._selection[:2] != (tool, session.selected):
                self._selection = tool, session.selected, self._about(tool.selected)
            found += self._selection[2]
            if session.pointed and session.pointed != session.selected:
                found.append(
                    UnitOutline(firing_bases(tool.view, tool.view.units[session.pointed]), faint=True)
                )
            found += self._model_label()
        if hint := session.coach.hint:
            found += coach_overlays.advice_overlays(tool.view, hint)
        return [*found, session.playback.banner] if session.playback.banner else found

    def _model_label(self) -> list[Overlay]:
        figure = self.figure_at(self.point) if self.point and not (self._drag or self.measuring) else None
        if figure is None or figure.unit != self.session.pointed:
            return []
        model = self.session.view.units[figure.unit].models[figure.number]
        # Towards the middle of the window, the card is in sight and most often on open ground.
        is_low = self.camera.to_screen(figure.footprint.point)[1] > self.camera.viewport.centery
        return [ModelLabel.of(model, figure.footprint, above=is_low)]

    def _about(self, unit: Unit | None) -> list[Overlay]:
        if unit is None:
            return []
        view = self.session.view
        found: list[Overlay] = [UnitOutline(firing_bases(view, unit))]
        if unit.falling_back and view.turn:
            colour, odds = self.session.colours[unit.side], self.window.settings.odds
            found += odds_overlays.fall_back_lane(view, view.party(unit)[0], colour, odds)
        return found
