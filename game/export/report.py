"""One page that stands alone and prints well: the set-up sheet, the armies, each turn, and the score."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Surface

from game.briefing.build import make_briefing
from game.export.army_lists import army_tables
from game.export.briefing_text import briefing_topics, passage_html
from game.export.chance_chart import ChanceChart
from game.export.chapters import Chapter, split_into_chapters
from game.export.framing import (
    Progress,
    army_and_player,
    export_camera,
    game_facts,
    moment_name,
    score_label,
    viewer_caption,
)
from game.export.kinds import USUAL_SECTIONS, Section
from game.export.map_key import render_map_key
from game.export.markup import Content, Html, html_table, join_html, tag
from game.export.page import page_bytes, picture_html
from game.export.setup_sheet import off_table_lists, own_units, terrain_table, units_table
from game.render.briefing_map import draw_briefing_map
from game.render.core import theme
from game.render.labels.layout import LabelMode
from game.render.overlays import Overlay, Route
from game.render.picture import paint
from game.review.chances import Review, review
from game.rules.missions.scoring import ScoreLine, outcome, score, scoring
from game.rules.missions.who_is_winning import verdict
from game.rules.model.log import LogLine
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import counted
from game.rules.terms.wording import points_word
from game.table.polygons import along, dot, heading
from game.table.shapes import centre_of

WIDTH = 1800
"""The maps are this many pixels wide, unless a width is asked for."""
_PLAIN_WIDTH = 1200
_SMALL_PRINT = {
    "to_hit",
    "to_wound",
    "save",
    "armour",
    "hits",
    "initiative",
    "drift",
    "marker",
    "partly_under",
}
"""The kinds of log line that an account leaves out until the reader asks for every roll."""
TOO_EARLY = "The battle has not begun, so the chosen sections have nothing to tell yet."
_EVERY_ROLL = Html('<label><input type="checkbox" id="rolls"> Show every roll</label>')


def make_report(
    views: Sequence[View],
    width: int | None,
    progress: Progress,
    sections: Collection[Section] = USUAL_SECTIONS,
) -> bytes:
    """Returns the bytes of an HTML page that tells the game up to the last of these Views."""
    view, width = views[-1], width or WIDTH
    parts, written = report_parts(views, sections), []
    for done, part in enumerate(parts):
        progress(done, len(parts))
        written.append(_write_part(part, width))
    links = (tag("a", part.heading, href=f"#{part.anchor}") for part in parts if part.anchor)
    has_turns = any(part.section is Section.TURNS for part in parts)
    contents = tag("nav", links, _EVERY_ROLL if has_turns else "")
    page = page_bytes(
        view, _style(view), _banner(view), contents, tag("main", written or tag("p", TOO_EARLY))
    )
    progress(max(1, len(parts)), max(1, len(parts)))
    return page


class ReportPart(NamedTuple):
    """A ReportPart is what comes under one heading: a section, or one of the turns."""

    section: Section
    chapter: Chapter
    review: Review | None = None
    """The chart's section has this."""

    @property
    def heading(self) -> str:
        return f"Turn {self.chapter.turn}" if self.section is Section.TURNS else self.section.heading

    @property
    def anchor(self) -> str:
        """Returns the id by which the contents link to this part, or nothing if they leave it out."""
        if self.section is Section.TURNS:
            return f"turn-{self.chapter.turn}"
        return {Section.SET_UP: "sheet", Section.OPENING: ""}.get(self.section, self.section.value)


def report_parts(views: Sequence[View], sections: Collection[Section]) -> list[ReportPart]:
    """Lists the parts of a report with these sections. Turns, the chart and the score wait for the battle."""
    set_up, *turns = split_into_chapters(views)
    whole = Chapter(views[-1].turn, views[0], views[-1])
    chapters = {Section.ARMIES: [whole], Section.TURNS: turns, Section.SCORE: [whole] * bool(whole.turn)}
    chapters[Section.CHART] = chapters[Section.SCORE]
    return [
        ReportPart(section, chapter, review(views) if section is Section.CHART else None)
        for section in Section
        if section in sections
        for chapter in chapters.get(section, [set_up])
    ]


def part_map(part: ReportPart, width: int) -> Surface | None:
    """Returns the map at the head of a part, if it has one."""
    view = part.chapter.last
    match part.section:
        case Section.BRIEFING:
            size = width, round(width * min(0.7, view.table.depth / view.table.width + 0.06))
            # The steps' labels have fixed places, so the terrain is left to the other maps.
            plan = make_briefing(view).map
            plan = replace(plan, table=replace(plan.table, terrain=()))
            return draw_briefing_map(plan, size, theme.side_colours(view.armies), width / 900)
        case Section.SET_UP:
            return _map(view, width, (), LabelMode.REFERENCES)
        case Section.TURNS:
            return _map(view, width, list(_marches(part.chapter)), LabelMode.NAMES)
        case Section.CHART if part.review:
            return ChanceChart(part.review, view, (width, width * 2 // 5), width / 1000).paint()
    return None


def _write_part(part: ReportPart, width: int) -> Html:
    chapter, view, picture = part.chapter, part.chapter.last, part_map(part, width)
    match part.section:
        case Section.BRIEFING if picture:
            content = _briefing(view, picture)
        case Section.SET_UP if picture:
            content = _sheet(view, picture)
        case Section.TURNS if picture:
            content = _turn(chapter, picture)
        case Section.CHART if picture and part.review:
            content = _chart(part.review, picture)
        case Section.ARMIES:
            content = _armies(view)
        case Section.OPENING:
            content = _set_up(chapter)
        case _:
            content = _score(view)
    heading = "Score so far" if part.section is Section.SCORE and not view.over else part.heading
    starts_page = part.section in (Section.SET_UP, Section.ARMIES, Section.OPENING)
    return tag(
        "section.page" if starts_page else "section",
        tag("h2", heading),
        content,
        **({"id": part.anchor} if part.anchor else {}),
    )


def _briefing(view: View, picture: Surface) -> Content:
    briefing = make_briefing(view)
    topics = briefing_topics(briefing).items()
    return [
        tag("p", briefing.story),
        tag(
            "figure", picture_html(picture, "How the armies deploy"), tag("figcaption", briefing.map.caption)
        ),
        tag("div.account", ([tag("h4", name), map(passage_html, passages)] for name, passages in topics)),
    ]


def _style(view: View) -> str:
    colours = theme.side_colours(view.armies)
    sides = "".join(
        f".{side} {{ --side: {theme.to_hex(theme.darker(colours[side], 0.2))} }}\n" for side in Side
    )
    return Path(__file__).with_name("report.css").read_text("utf-8") + sides


def _banner(view: View) -> Html:
    facts = filter(None, (*game_facts(view), moment_name(view), viewer_caption(view)))
    armies = (tag(f"span.side.{side}", tag("b", army_and_player(view, side)), f" {side}") for side in Side)
    return tag(
        "header", tag("h1", view.scenario.name), tag("p.armies", armies), tag("p.aside", " · ".join(facts))
    )


def _map(view: View, width: int, overlays: Sequence[Overlay], labels: LabelMode) -> Surface:
    camera = export_camera(view.table, width, width / _PLAIN_WIDTH)
    surface = Surface(camera.viewport.size, depth=32)
    paint(surface, camera, view, overlays, labels)
    return surface


def _side_heading(view: View, side: Side, note: str) -> Html:
    return tag(f"h3.side.{side}", f"{side.label}: {army_and_player(view, side)} ", tag("span.aside", note))


def _sheet(view: View, picture: Surface) -> Content:
    width = picture.width
    parts: list[Content] = [
        tag(
            "figure",
            picture_html(picture, "The table as it was set up"),
            picture_html(render_map_key(view, width, width / 1400), "Key to the map"),
        ),
        tag(
            "p.aside",
            "North is at the top. Each distance runs from a table edge to the nearest point of the piece, "
            "base or hull. “Covers” is its extent west to east, then south to north.",
        ),
    ]
    if view.first:
        parts.append(tag("p", tag("b", f"The {view.first} takes the first turn.")))
    if view.table.terrain:
        parts += [tag("h3", "Terrain"), terrain_table(view.table)]
    for side in Side:
        units = own_units(view, side)
        edge = f"{view.edges[side]} edge" if side in view.edges else ""
        parts += [_side_heading(view, side, edge), units_table(view, units), off_table_lists(view, units)]
    return parts


def _armies(view: View) -> Content:
    parts: list[Content] = []
    for side in Side:
        army = view.armies[side]
        heading = _side_heading(view, side, f"{army.points:,g} points, {counted(army.size, 'model')}")
        about = tag("p.aside", army.about) if army.about else ""
        parts += [heading, about, army_tables(view, own_units(view, side))]
    return parts


def _log_line(line: LogLine) -> Html:
    name = ".".join(filter(None, ("li", line.side, "roll" if line.kind in _SMALL_PRINT else "")))
    return tag(name, line.text, " ", tag("span.aside", line.detail) if line.detail else "")


def _account(chapter: Chapter) -> Html:
    passages = (
        [tag("h4", name), tag("ul", map(_log_line, lines))] for name, lines in chapter.passages.items()
    )
    return tag("div.account", passages)


def _set_up(chapter: Chapter) -> Content:
    scenario = chapter.last.scenario
    options = ([option.about, option.values.get(option.chosen, option.chosen)] for option in scenario.options)
    about = tag("p", scenario.about) if scenario.about else ""
    return [about, html_table(("Ruling", "Agreed"), options, "options"), _account(chapter)]


def _marches(chapter: Chapter) -> Iterator[Overlay]:
    """An arrow from where each unit began the turn."""
    colours = theme.side_colours(chapter.last.armies)
    for id, unit in chapter.last.units.items():
        if unit.figures and (before := chapter.first.units[id].footprints):
            start, end = centre_of(before), centre_of(unit.footprints)
            way = heading(start, end)
            length = min(base.span(way)[0] for base in unit.footprints) - dot(start, way) - 0.2
            if length > 1:
                yield Route((start, along(start, way, length)), colours[unit.side])


def _tally(view: View) -> Html:
    totals = score(view)
    return join_html(
        tag(f"span.side.{side}", f"{view.player(side)} ", tag("b", f"{totals[side]:,}")) for side in Side
    )


def _who_is_winning(view: View) -> str:
    _, headline, reason = verdict(view)
    return f"{headline}. {reason}."


def _turn(chapter: Chapter, picture: Surface) -> Content:
    view = chapter.last
    when = "at the end of the turn" if view.over or view.turn > chapter.turn else "so far"
    state: Content = [f"{score_label(view)}: ", _tally(view)]
    caption = tag(
        "figcaption", f"The table {when}. ", state if view.scenario.battle.score else _who_is_winning(view)
    )
    return [tag("figure", picture_html(picture, f"The table {when}"), caption), _account(chapter)]


def _chart(reviewed: Review, picture: Surface) -> Content:
    caption = tag("figcaption", "The computer’s estimate of each side’s chance of winning.")
    figure = tag("figure", picture_html(picture, "Each side’s chance, turn by turn"), caption)
    return [figure, tag("ol", (tag("li", point.sentence) for point in reviewed.turning_points))]


def _score(view: View) -> Content:
    result, totals = outcome(view), score(view)
    parts: list[Content] = [tag("p.result", f"{result.why}." if result else _who_is_winning(view))]
    for side in Side if view.scenario.battle.score or view.adjustments else ():
        rows = (_score_row(view, line) for line in scoring(view) if line.side is side)
        heading = _side_heading(view, side, f"{totals[side]:,} {points_word(view.scenario, totals[side])}")
        parts += [heading, html_table(("", "Unit", "Scored for", "Points"), rows, "score")]
    return parts


def _score_row(view: View, line: ScoreLine) -> list[str]:
    name = view.units[line.unit].name if line.unit else ""
    return [line.unit or "", name, line.why.removeprefix(f"{name}: "), f"{line.points:,}"]
