"""One printed page to take to the club: the briefing, and where everything stands, in little ink."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from pygame import Surface

from game.briefing.build import make_briefing
from game.briefing.content import DeploymentMap, Passage
from game.export import line_map
from game.export.briefing_text import Topics, briefing_topics, passage_html
from game.export.chapters import split_into_chapters
from game.export.framing import Progress, army_and_player, game_facts, viewer_caption
from game.export.map_key import describe_terrain_traits
from game.export.markup import Content, tag
from game.export.page import page_bytes, picture_html
from game.export.setup_sheet import format_inches, off_table_passages, own_units, short_place
from game.export.sheet_columns import LEADING, Block, share_out
from game.render.labels.layout import terrain_reference
from game.render.table.ground import area_round_points
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.table.terrain import Table
from game.table.zones import Area

WIDTH = 1600
"""The map is this many pixels wide, unless a width is asked for."""

# In CSS pixels, 96 to the inch. The page fits inside 10 mm margins on both A4 and US Letter.
PAGE = (716, 972)
HEADER = 70
GUTTER = 14
COLUMN_WIDTH = (PAGE[0] - 2 * GUTTER) / 3
MAP_WIDTH = round(2 * COLUMN_WIDTH + GUTTER)
"""The map stands above the first two of the three columns."""
_TALLEST_MAP = 380
_TYPE_SIZES = [quarters / 4 for quarters in range(48, 31, -1)]
_PIECES_A_PASSAGE = 8
_LEFT_OUT = "There is no room here for the rest. The report has it all."


class ClubSheet(NamedTuple):
    """A ClubSheet holds the page's content, with sizes at which it fits."""

    view: View
    plan: DeploymentMap
    header: tuple[str, str, str]
    columns: list[list[Block]]
    type_size: float
    map_height: int

    def paint_map(self, width: int) -> Surface:
        """Returns the map, so many pixels wide."""
        return line_map.paint_line_map(self.view, self.plan, (width, width * self.map_height // MAP_WIDTH))


def lay_out_club_sheet(views: Sequence[View]) -> ClubSheet:
    """Returns the sheet for a game's set-up, in the largest type that keeps it to one page."""
    view = split_into_chapters(views)[0].last
    briefing = make_briefing(view)
    first = f"The {view.first} takes the first turn" if view.first else ""
    header = (
        briefing.name,
        " · ".join(f"{side.label}: {army_and_player(view, side)}" for side in Side),
        " · ".join(filter(None, (viewer_caption(view), *game_facts(view), first))),
    )
    story = {"The mission": [Passage("", briefing.story)]} if briefing.story else {}
    topics = story | briefing_topics(briefing) | _places(view, briefing.map)
    map_height = min(_TALLEST_MAP, 36 + round((MAP_WIDTH - 36) * view.table.depth / view.table.width))
    depth = PAGE[1] - HEADER
    for size, kept in _ever_smaller(topics):
        if columns := share_out(kept, size, COLUMN_WIDTH, (depth - map_height, depth - map_height, depth)):
            return ClubSheet(view, briefing.map, header, columns, size, map_height)
    raise AssertionError("the headings alone always fit")


def _ever_smaller(topics: Topics) -> Iterator[tuple[float, Topics]]:
    """The type shrinks first. Then the longest topics lose their ends, and say so."""
    for size in _TYPE_SIZES:
        yield size, topics
    letters = max(sum(len(passage.text) for passage in topic) for topic in topics.values())
    while letters:
        letters = letters * 9 // 10
        yield size, {name: _shortened(topic, letters) for name, topic in topics.items()}


def _shortened(passages: list[Passage], letters: int) -> list[Passage]:
    totals = accumulate(len(passage.title) + len(passage.text) for passage in passages)
    kept = [passage for passage, total in zip(passages, totals, strict=True) if total <= letters]
    return kept + [Passage("", _LEFT_OUT)] * (len(kept) < len(passages))


def _terrain(table: Table) -> Iterator[Passage]:
    """Pieces that are alike share a passage, so that their rules are given once."""
    alike: dict[tuple[str, str], list[str]] = {}
    for place, piece in enumerate(table.terrain):
        box = area_round_points(piece.outline)
        size = f"{format_inches(box.width)} × {format_inches(box.depth)}"
        where = f"at {short_place(box, table)} covers {size}"
        if piece.path:
            start, end = (short_place(area_round_points([piece.path[n]]), table) for n in (0, -1))
            where = f"is {format_inches(piece.width)} wide, from {start} to {end}"
        key = piece.kind.capitalize(), describe_terrain_traits(piece.traits)
        alike.setdefault(key, []).append(f"{terrain_reference(place)} {where}.")
    for (kind, traits), pieces in alike.items():
        for first in range(0, len(pieces), _PIECES_A_PASSAGE):
            yield Passage(f"{kind} ({traits})", " ".join(pieces[first : first + _PIECES_A_PASSAGE]))


def _places(view: View, plan: DeploymentMap) -> Topics:
    table = view.table
    measures = "Each distance runs from the edge named (W, E, S or N) to the nearest point."
    topics = {"The map": [Passage("", f"{line_map.line_map_key(view, plan)} {measures}")]}
    topics["Terrain"] = list(_terrain(table))
    for marker in view.mission.markers:
        where = short_place(area_round_points([(marker.x, marker.y)]), table)
        topics.setdefault("Markers", []).append(Passage(capitalised(marker.name), where))
    for side in Side:
        units = own_units(view, side)
        topics[f"The {side}’s units"] = [
            Passage(
                unit.id,
                f"{unit.name}, {short_place(Area.round(unit.footprints), table)}"
                + f" ({view.scenario.traitors_called()})" * (unit.id in view.traitors),
            )
            for unit in units
            if unit.figures
        ] + off_table_passages(view, units)
    return topics


def _block_html(block: Block) -> Content:
    return [tag("h2", block.heading) if block.heading else "", passage_html(block.passage)]


def make_club_sheet(views: Sequence[View], width: int | None, progress: Progress) -> bytes:
    """Returns the bytes of a one-page HTML sheet for the set-up that these Views begin with."""
    progress(0, 2)
    sheet = lay_out_club_sheet(views)
    progress(1, 2)
    sizes = {
        "width": PAGE[0],
        "header": HEADER,
        "map": sheet.map_height,
        "gutter": GUTTER,
        "type": sheet.type_size,
    }
    variables = "".join(f"--{name}: {size}px; " for name, size in sizes.items())
    style = Path(__file__).with_name("club_sheet.css").read_text("utf-8")
    style += f"html {{ {variables}--leading: {LEADING} }}\n"
    title, *facts = sheet.header
    picture = picture_html(sheet.paint_map(width or WIDTH), "The table as it is set up", line_drawing=True)
    page = page_bytes(
        sheet.view,
        style,
        tag("header", tag("h1", title), (tag("p", line) for line in facts)),
        tag("main", picture, (tag("div", map(_block_html, column)) for column in sheet.columns)),
    )
    progress(2, 2)
    return page
