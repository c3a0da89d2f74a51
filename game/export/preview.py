"""Small pictures of an export, to look through before it is written."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.briefing.build import make_briefing
from game.export import club_sheet
from game.export.animated_gif import paint_gif_frame
from game.export.briefing_text import briefing_topics, lead_in
from game.export.framing import army_and_player, game_facts
from game.export.highlights import paint_slide, slides_of
from game.export.kinds import ExportKind, Section
from game.export.png_picture import paint_picture
from game.export.report import TOO_EARLY, ReportPart, part_map, report_parts
from game.export.sheet_columns import LEADING, Block
from game.render.core import text, theme
from game.rules.missions.scoring import scoring
from game.rules.model.sides import Side
from game.rules.model.view import View

_WIDTH = 1000
"""Each picture is painted about as wide as it is exported, and then shrunk, so that it looks the same."""
_STILLS = 8
_GREY = (90, 99, 112)


class Preview(NamedTuple):
    """A Preview is one picture of an export, with its place from 0 among the `total`."""

    picture: Surface
    place: int
    total: int


def preview(
    views: Sequence[View], kind: ExportKind, sections: Collection[Section], place: int, size: tuple[int, int]
) -> Preview:
    """Returns one frame or part of an export, shrunk to fit `size`. Places wrap round at either end."""
    painters = _painters(views, kind, sections)
    place %= len(painters)
    picture = painters[place]()
    scale = min(size[0] / picture.width, size[1] / picture.height)
    small = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    return Preview(pygame.transform.smoothscale(picture, small), place, len(painters))


def _painters(
    views: Sequence[View], kind: ExportKind, sections: Collection[Section]
) -> Sequence[Callable[[], Surface]]:
    match kind:
        case ExportKind.PICTURE:
            return [partial(paint_picture, views[-1], _WIDTH, lambda done, total: None)]
        case ExportKind.HIGHLIGHTS:
            return [partial(paint_slide, slide, _WIDTH) for slide in slides_of(views)]
        case ExportKind.ANIMATION:
            moments = dict.fromkeys((len(views) - 1) * n // _STILLS for n in range(1, _STILLS + 1))
            return [partial(paint_gif_frame, views[at], _WIDTH) for at in moments]
        case ExportKind.CLUB_SHEET:
            return [lambda: _paint_club_sheet(club_sheet.lay_out_club_sheet(views))]
    parts: Sequence[ReportPart | None] = report_parts(views, sections)
    return [partial(_paint_report_part, views[-1], part) for part in parts or [None]]


def _paint_club_sheet(sheet: club_sheet.ClubSheet) -> Surface:
    zoom, margin = 2, 30
    width, height = (side * zoom for side in club_sheet.PAGE)
    paper = Surface((width + 2 * margin * zoom, height + 2 * margin * zoom), depth=32)
    paper.fill(theme.WHITE)
    page = paper.subsurface(margin * zoom, margin * zoom, width, height + margin * zoom)
    for words, down, size in zip(sheet.header, (0, 30, 47), (24, 12, 12), strict=True):
        text.draw(page, words, (0, down * zoom), size * zoom, theme.INK, bold=not down, room=width)
    page.fill(theme.INK, (0, (club_sheet.HEADER - 1) * zoom, width, zoom))
    top = club_sheet.HEADER * zoom
    under_map = page.blit(sheet.paint_map(club_sheet.MAP_WIDTH * zoom), (0, top)).bottom
    for place, (blocks, y) in enumerate(zip(sheet.columns, (under_map, under_map, top), strict=True)):
        x = place * (club_sheet.COLUMN_WIDTH + club_sheet.GUTTER) * zoom
        _paint_column(page, Rect(x, y, club_sheet.COLUMN_WIDTH * zoom, 0), blocks, sheet.type_size * zoom)
    return paper


def _paint_column(page: Surface, column: Rect, blocks: Sequence[Block], size: float) -> None:
    y = float(column.top)
    for block in blocks:
        if block.heading:
            for number, words in enumerate(block.heading_lines):
                text.draw(
                    page, words, (column.x, y + size * (0.5 + number * LEADING)), round(size), theme.INK, True
                )
            y += size * (0.75 + len(block.heading_lines) * LEADING)
            page.fill(_GREY, (column.x, y - 2, column.width, 1))
        bold = len(lead_in(block.passage))
        for words in block.lines:
            lead = text.draw(page, words[:bold], (column.x, y), round(size), theme.INK, bold=True)
            text.draw(page, words[bold:], (lead.right, y), round(size), theme.INK)
            bold, y = max(0, bold - len(words) - 1), y + size * LEADING
        y += size / 4


def _paint_report_part(view: View, part: ReportPart | None) -> Surface:
    """A browser lays the report out, so this shows only how a part begins."""
    paper = Surface((_WIDTH, _WIDTH), depth=32)
    paper.fill(theme.WHITE)
    box = paper.get_rect().inflate(-80, -60)
    top = box.top

    def write(words: str, size: int, bold: bool = False, colour: theme.Colour = theme.INK) -> int:
        return text.draw(paper, words, (box.left, top), size, colour, bold, room=box.width).bottom + 4

    top = write(view.scenario.name, 40, bold=True)
    top = write(" against ".join(army_and_player(view, side) for side in Side), 22, bold=True)
    top = write(" · ".join(game_facts(view)), 18, colour=_GREY) + 10
    if part is None:
        write(TOO_EARLY, 22)
        return paper
    top = write(part.heading, 30, bold=True)
    top = paper.fill(theme.INK, Rect(box.left, top, box.width, 2)).bottom + 12
    if picture := part_map(part, box.width):
        top = paper.blit(picture, (box.left, top)).bottom + 12
    for words in _first_lines(part):
        if top + text.height(22) > box.bottom:
            break
        top = write(words, 22)
    return paper


def _first_lines(part: ReportPart) -> list[str]:
    view = part.chapter.last
    match part.section:
        case Section.BRIEFING:
            return [
                passage.text for topic in briefing_topics(make_briefing(view)).values() for passage in topic
            ]
        case Section.SET_UP | Section.ARMIES:
            return [f"{unit.id} {unit.name} · {unit.entry.points:,g} points" for unit in view.units.values()]
        case Section.CHART if part.review:
            return [point.sentence for point in part.review.turning_points]
        case Section.SCORE:
            return [f"{view.player(line.side)} {line.points:+,} · {line.why}" for line in scoring(view)]
    return [line.text for lines in part.chapter.passages.values() for line in lines]
