"""A briefing's deployment map as a picture."""

import math
from collections.abc import Mapping
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.briefing.content import (
    DeploymentMap,
    MapArrow,
    MapDistance,
    MapLabel,
    MapMarker,
    MapRegion,
    MapUnit,
    MapZone,
)
from game.render.core import icons, text, theme
from game.render.core.camera import Lens, Pixel
from game.render.core.line_art import CLEAR, Drawing, Paint
from game.render.core.stamps import blit_stamps
from game.render.core.theme import Colour
from game.render.table.ground import ground_of
from game.rules.model.sides import Side
from game.table.polygons import Point, along, heading, turned
from game.table.zones import EAST, Edge

_MARGIN = 30
"""This many points are left beyond each side's edge, for its name and its reserves."""
_LETTERING = 12
_LABEL_GROUND: Colour = (16, 19, 23)


def draw_briefing_map(
    plan: DeploymentMap,
    size: tuple[int, int],
    colours: Mapping[Side, Colour] = theme.SIDES,
    ui: float = 1.0,
    background: Colour = theme.PANEL,
    labelled: bool = True,
) -> Surface:
    """Returns a picture of `size` pixels. One that is not `labelled` keeps only its distances."""
    return _picture(plan, size, tuple(colours.items()), ui, background, labelled)


@lru_cache(maxsize=8)
def _picture(
    plan: DeploymentMap,
    size: tuple[int, int],
    colours: tuple[tuple[Side, Colour], ...],
    ui: float,
    background: Colour,
    labelled: bool,
) -> Surface:
    surface = Surface(size, depth=32)
    surface.fill(background)
    _MapPainter(surface, plan, dict(colours), ui, labelled).paint()
    return surface


class _MapPainter:
    def __init__(
        self, surface: Surface, plan: DeploymentMap, colours: dict[Side, Colour], ui: float, labelled: bool
    ) -> None:
        self.surface, self.plan, self.colours, self.labelled = surface, plan, colours, labelled
        table, rim = plan.table, 6 * ui
        beyond = 2 * _MARGIN * ui if labelled else rim
        # There is a margin beside each pair of edges that has a name or an arrow outside it.
        ends = [end for mark in plan.marks if isinstance(mark, MapArrow) for end in (mark.start, mark.end)]
        across = [edge.lengthwise == EAST for _, edge in plan.edges]
        self.is_upright = bool(across) and not any(across)
        """The sides' zones run up the picture."""
        beside = not all(across) or (labelled and any(not 0 <= x <= table.width for x, _ in ends))
        above = not self.is_upright or any(not 0 <= y <= table.depth for _, y in ends)
        margins = (beyond if beside else rim, beyond if above else rim)
        room = surface.get_rect().inflate(-margins[0], -margins[1])
        self.lens = Lens(max(0.01, min(room.width / table.width, room.height / table.depth)), ui)
        self.table = self.lens.rect(table.area)
        self.table.center = room.center
        self.model = max(table.width, table.depth) / 115
        """A model is drawn with this radius, in inches."""
        self.taken: list[Rect] = []

    def paint(self) -> None:
        self._ground()
        art = Drawing()
        for zone in (mark for mark in self.plan.marks if isinstance(mark, MapZone)):
            art.polygon((*self.colours[zone.side], 70), zone.outline)
            art.dashes(self.colours[zone.side], [*zone.outline, zone.outline[0]], *self._inches(1.4, 6, 4))
        for region in (mark for mark in self.plan.marks if isinstance(mark, MapRegion)):
            self._region(art, region)
        art.coat()
        for side, edge in self.plan.edges:
            start, _, end, _ = self.plan.table.area.strip(edge, 0).outline
            art.bar(self.colours[side], start, end, self.lens.inches(4))
        for mark in self.plan.marks:
            if isinstance(mark, MapUnit):
                self._unit(art, mark)
            elif isinstance(mark, MapMarker):
                self._marker(art, mark)
            elif isinstance(mark, MapArrow):
                self._arrow(art, self.colours[mark.side], mark.start, mark.end, 2.6)
                self._keep_clear_if_outside(mark)
            elif isinstance(mark, MapDistance):
                middle = _middle(mark)
                self._arrow(art, theme.TEXT, middle, mark.start, 1.2)
                self._arrow(art, theme.TEXT, middle, mark.end, 1.2)
        blit_stamps(self.surface, [art.stamp(self.lens.scale)], self.table.bottomleft)
        self._lettering()

    def _inches(self, *sizes: float) -> list[float]:
        return [self.lens.inches(size) for size in sizes]

    def _pixel(self, point: Point) -> Pixel:
        x, y = self.lens.at(point)
        return self.table.left + x, self.table.bottom + y

    def _ground(self) -> None:
        self.surface.blit(ground_of(self.plan.table, (), self.lens).picture(), self.table)
        # The terrain is dimmed so that the marks stand out from it.
        shade = (165, 170, 178) if self.labelled else (215, 215, 220)
        self.surface.fill(shade, self.table, pygame.BLEND_RGB_MULT)

    def _colour(self, side: Side | None) -> Colour:
        return self.colours[side] if side else theme.WARNING

    def _region(self, art: Drawing, region: MapRegion) -> None:
        colour = self._colour(region.side)
        art.coat()
        for triangle in region.triangles:
            art.polygon((*colour, 70), triangle)
        for outline in region.outlines:
            art.dashes(colour, [*outline, outline[0]], *self._inches(1.4, 6, 4))

    def _marker(self, art: Drawing, marker: MapMarker) -> None:
        radius = max(marker.size / 2, 1.8 * self.model)
        ring = [
            turned((marker.at[0] + radius, marker.at[1]), angle, marker.at) for angle in range(0, 360, 10)
        ]
        for paint, weight in ((theme.INK, 5), (theme.WARNING, 2)):
            art.line(paint, ring, self.lens.inches(weight), closed=True)
            art.disc(paint, marker.at, self.lens.inches(2 + weight / 2))
        across = 2 * round(radius * self.lens.scale)
        self.taken.append(Rect(self._pixel(marker.at), (0, 0)).inflate(across, across))

    def _unit(self, art: Drawing, unit: MapUnit) -> None:
        colour = self.colours[unit.side]
        if unit.ringed_by:
            art.line(self.colours[unit.ringed_by], unit.models, 4.6 * self.model)
            art.line(theme.INK, unit.models, 3.4 * self.model)
            # A label speaks of this unit, so no label may hide it.
            ring = 2 * round(2.3 * self.model * self.lens.scale)
            self.taken += [Rect(self._pixel(at), (0, 0)).inflate(ring, ring) for at in unit.models]
        for x, y in unit.models:
            for paint, radius in ((theme.INK, 1.25), (colour, 1.0), (CLEAR, 0.62 * unit.ghost)):
                self._model(art, unit.side, paint, (x, y), radius * self.model)

    @staticmethod
    def _model(art: Drawing, side: Side, paint: Paint, at: Point, radius: float) -> None:
        """Adds a model in its side's shape, so that the sides differ without their colours."""
        if side is Side.DEFENDER:
            art.disc(paint, at, radius)
        elif radius:
            corners = ((0, 1.25), (-1.15, -0.85), (1.15, -0.85))
            art.polygon(paint, [(at[0] + dx * radius, at[1] + dy * radius) for dx, dy in corners])

    def _arrow(self, art: Drawing, colour: Colour, start: Point, end: Point, weight: float) -> None:
        if start == end:
            return
        way, (width, head) = heading(start, end), self._inches(weight, 4 + 2.2 * weight)
        neck, aside = along(end, way, -min(head, math.dist(start, end))), (-way[1], way[0])
        art.bar(colour, start, neck, width)
        art.polygon(colour, [end, along(neck, aside, head / 2), along(neck, aside, -head / 2)])

    def _keep_clear_if_outside(self, arrow: MapArrow) -> None:
        """Keeps labels off an arrow that crosses an edge, which is too short to show from under one."""
        start, end = (Rect(self._pixel(at), (1, 1)) for at in (arrow.start, arrow.end))
        if not self.table.inflate(4, 4).contains(whole := start.union(end)):
            self.taken.append(whole.inflate(self.lens.px(6), self.lens.px(2)))

    def _lettering(self) -> None:
        for side, edge in self.plan.edges if self.labelled else ():
            self._edge_name(side, edge)
        for mark in self.plan.marks:
            if isinstance(mark, MapDistance):
                self._label(_middle(mark), mark.text, theme.TEXT)
        for mark in self.plan.marks if self.labelled else ():
            if isinstance(mark, MapLabel):
                self._label(mark.at, mark.text, self._colour(mark.side), mark.step)

    def _edge_name(self, side: Side, edge: Edge) -> None:
        name = text.render(f"{side.upper()}’S EDGE", self.lens.px(_LETTERING), self.colours[side], True)
        outside = self.table.inflate(self.lens.px(12), self.lens.px(12))
        if edge.lengthwise == EAST:
            rect = name.get_rect(left=self.table.left)
            rect.top = outside.bottom if edge is Edge.SOUTH else outside.top - rect.height
        else:
            name = pygame.transform.rotate(name, 90)
            rect = name.get_rect(bottom=self.table.bottom)
            rect.left = outside.right if edge is Edge.EAST else outside.left - rect.width
        shifts = range(0, self.table.width if edge.lengthwise == EAST else self.table.height, self.lens.px(4))
        places = (rect.move((shift, 0) if edge.lengthwise == EAST else (0, -shift)) for shift in shifts)
        rect = next((place for place in places if place.collidelist(self.taken) < 0), rect)
        self.taken.append(self.surface.blit(name, rect))

    def _label(self, at: Point, words: str, colour: Colour, step: int | None = None) -> None:
        px, whole = self.lens.px, self.surface.get_rect()
        size, disc, pad = px(_LETTERING), px(20) if step else 0, px(6)
        # A label on a zone that runs up the picture is wrapped, to stay near its zone.
        widest = whole.width * (0.2 if self.is_upright else 0.7)
        lines = text.wrap(words, size, max(size, round(widest)), True, 3)
        width = max((text.width(line, size, True) for line in lines), default=0)
        rect = Rect(0, 0, width + disc + 2 * pad, len(lines) * text.height(size) + px(5))
        rect.center = self._pixel(at)
        shifts = sorted(range(-whole.height, whole.height, px(4)), key=abs)
        places = (rect.move(0, shift).clamp(whole) for shift in shifts)
        rect = next((place for place in places if place.collidelist(self.taken) < 0), rect)
        self.taken.append(rect.inflate(px(2), px(2)))
        icons.draw_rounded_box(self.surface, rect, _LABEL_GROUND, px(10))
        if step:
            badge = icons.icon("disc", px(17), theme.TEXT)
            centre = rect.left + px(11), rect.centery
            self.surface.blit(badge, badge.get_rect(center=centre))
            text.draw(self.surface, str(step), centre, px(11), theme.INK, True, "center")
        for number, line in enumerate(lines):
            corner = rect.left + disc + pad, rect.top + px(2.5) + number * text.height(size)
            text.draw(self.surface, line, corner, size, colour, True)


def _middle(distance: MapDistance) -> Point:
    (x, y), (other_x, other_y) = distance.start, distance.end
    return (x + other_x) / 2, (y + other_y) / 2
