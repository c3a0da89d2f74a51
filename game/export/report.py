"""One page that stands alone and prints well: the set-up sheet, the armies, each turn, and the score."""

import base64
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from pygame import Surface

from game.export.army_lists import army_tables
from game.export.chapters import Chapter, split_into_chapters
from game.export.framing import Progress, export_camera, moment_name, to_pillow_image, viewer_caption
from game.export.map_key import render_map_key
from game.export.markup import Content, Html, html_table, join_html, tag
from game.export.setup_sheet import off_table_lists, terrain_table, units_table
from game.render.core import theme
from game.render.labels.layout import LabelMode
from game.render.overlays import Overlay, Route
from game.render.picture import paint
from game.rules.missions.scoring import outcome, score
from game.rules.missions.victory_points import unit_scores
from game.rules.model.log import LogLine
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, inches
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
_EVERY_ROLL = Html('<label><input type="checkbox" id="rolls"> Show every roll</label>')
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def make_report(views: Sequence[View], width: int | None, progress: Progress) -> bytes:
    """Returns the bytes of an HTML page that tells the game up to the last of these Views."""
    view, width = views[-1], width or WIDTH
    set_up, *turns = split_into_chapters(views)
    progress(0, len(turns) + 1)
    sections = [_sheet(set_up, width), _armies(view), _set_up(set_up)]
    for done, turn in enumerate(turns, 1):
        progress(done, len(turns) + 1)
        sections.append(_turn(turn, width))
    links = [
        ("sheet", "Set-up sheet"),
        ("armies", "Armies"),
        *((f"turn-{t.turn}", f"Turn {t.turn}") for t in turns),
    ]
    if view.turn:
        sections.append(_score(view))
        links.append(("score", "Score"))
    contents = tag("nav", (tag("a", name, href=f"#{id}") for id, name in links), _EVERY_ROLL if turns else "")
    page = tag("html", _head(view), tag("body", _banner(view), contents, tag("main", sections)), lang="en-GB")
    progress(len(turns) + 1, len(turns) + 1)
    return f"<!DOCTYPE html>\n{page}".encode()


def _head(view: View) -> Html:
    colours = theme.side_colours(view.armies)
    sides = "".join(
        f".{side} {{ --side: {theme.to_hex(theme.darker(colours[side], 0.2))} }}\n" for side in Side
    )
    armies = " against ".join(view.armies[side].name for side in Side)
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", content=_POLICY, **{"http-equiv": "Content-Security-Policy"}),
        Html('<meta name="viewport" content="width=device-width, initial-scale=1">'),
        tag("title", f"{view.scenario.name}: {armies}"),
        tag("style", Html(Path(__file__).with_name("report.css").read_text("utf-8") + sides)),
    )


def _banner(view: View) -> Html:
    size = f"{view.table.name}, {inches(view.table.width)} × {inches(view.table.depth)}"
    facts = filter(None, (f"{view.points:,} points", size, moment_name(view), viewer_caption(view)))
    armies = (tag(f"span.side.{side}", tag("b", view.armies[side].name), f" {side}") for side in Side)
    return tag(
        "header", tag("h1", view.scenario.name), tag("p.armies", armies), tag("p.aside", " · ".join(facts))
    )


def _picture(surface: Surface, description: str) -> Html:
    file = io.BytesIO()
    to_pillow_image(surface).save(file, "JPEG", quality=84, subsampling=0)
    source = Html("data:image/jpeg;base64," + base64.b64encode(file.getvalue()).decode())
    return tag("img", src=source, alt=description, width=str(surface.width), height=str(surface.height))


def _map(view: View, width: int, overlays: Sequence[Overlay], labels: LabelMode) -> Surface:
    camera = export_camera(view.table, width, width / _PLAIN_WIDTH)
    surface = Surface(camera.viewport.size, depth=32)
    paint(surface, camera, view, overlays, labels)
    return surface


def _own_units(view: View, side: Side) -> list[Unit]:
    """Those that a side bought, whoever they now fight for."""
    return [unit for unit in view.units.values() if unit.id[0] == side.label[0]]


def _side_heading(view: View, side: Side, note: str) -> Html:
    return tag(f"h3.side.{side}", f"{side.label}: {view.armies[side].name} ", tag("span.aside", note))


def _sheet(chapter: Chapter, width: int) -> Html:
    view = chapter.last
    parts: list[Content] = [
        tag("h2", "Set-up sheet"),
        tag(
            "figure",
            _picture(_map(view, width, (), LabelMode.REFERENCES), "The table as it was set up"),
            _picture(render_map_key(view, width, width / 1400), "Key to the map"),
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
        units = _own_units(view, side)
        edge = f"{view.edges[side]} edge" if side in view.edges else ""
        parts += [_side_heading(view, side, edge), units_table(view, units), off_table_lists(view, units)]
    return tag("section", parts, id="sheet")


def _armies(view: View) -> Html:
    parts: list[Content] = [tag("h2", "Armies")]
    for side in Side:
        army = view.armies[side]
        heading = _side_heading(view, side, f"{army.points:,g} points, {counted(army.size, 'model')}")
        about = tag("p.aside", army.about) if army.about else ""
        parts += [heading, about, army_tables(view, _own_units(view, side))]
    return tag("section.page", parts, id="armies")


def _log_line(line: LogLine) -> Html:
    name = ".".join(filter(None, ("li", line.side, "roll" if line.kind in _SMALL_PRINT else "")))
    return tag(name, line.text, " ", tag("span.aside", line.detail) if line.detail else "")


def _account(chapter: Chapter) -> Html:
    passages = (
        [tag("h4", name), tag("ul", map(_log_line, lines))] for name, lines in chapter.passages.items()
    )
    return tag("div.account", passages)


def _set_up(chapter: Chapter) -> Html:
    scenario = chapter.last.scenario
    options = ([option.about, option.values.get(option.chosen, option.chosen)] for option in scenario.options)
    about = tag("p", scenario.about) if scenario.about else ""
    return tag(
        "section.page",
        tag("h2", "How it began"),
        about,
        html_table(("Ruling", "Agreed"), options, "options"),
        _account(chapter),
    )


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
        tag(f"span.side.{side}", f"{side.label} ", tag("b", f"{totals[side]:,}")) for side in Side
    )


def _turn(chapter: Chapter, width: int) -> Html:
    view = chapter.last
    when = "at the end of the turn" if view.over or view.turn > chapter.turn else "so far"
    picture = _picture(_map(view, width, list(_marches(chapter)), LabelMode.NAMES), f"The table {when}")
    caption = tag("figcaption", f"The table {when}. Victory Points: ", _tally(view))
    parts = tag("h2", f"Turn {chapter.turn}"), tag("figure", picture, caption), _account(chapter)
    return tag("section", parts, id=f"turn-{chapter.turn}")


def _score(view: View) -> Html:
    result, totals = outcome(view), score(view)
    parts: list[Content] = [tag("h2", "Score" if result else "Score so far")]
    if result:
        parts.append(tag("p.result", f"{result.why}."))
    for side in Side:
        rows = [
            [share.unit, view.units[share.unit].name, share.why, f"{share.points:,}"]
            for share in unit_scores(view)
            if share.side is side and share.points
        ]
        if adjustment := view.adjustments.get(side):
            rows.append(["", "Adjustment", "agreed by the players", f"{adjustment:+,}"])
        heading = _side_heading(view, side, counted(totals[side], "Victory Point"))
        parts += [heading, html_table(("", "Enemy unit", "State", "Points"), rows, "score")]
    return tag("section", parts, id="score")
