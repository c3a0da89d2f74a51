"""A whole game as a GIF of about twenty seconds: its key moments, under a scoreboard."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.export.chapters import set_up_of
from game.export.framing import (
    Progress,
    army_and_player,
    export_camera,
    game_facts,
    moment_name,
    score_label,
    to_pillow_image,
    viewer_caption,
)
from game.export.gif_writer import GifWriter
from game.export.key_moments import KeyMoment, key_moments
from game.render.animation.playback import Animation, AnimationFrame
from game.render.core import icons, text, theme
from game.render.labels.layout import LabelMode
from game.render.overlays import Arrow, Highlight, Overlay, RangeArea
from game.render.picture import paint
from game.rules.missions.scoring import outcome, score, scoring
from game.rules.missions.who_is_winning import verdict
from game.rules.model.log import Log
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.table.shapes import centre_of

WIDTH = 900
_MOMENTS = 7

# In milliseconds. Seven moments, with the opening and the result, make twenty seconds.
_FRAME = 70
_OPENING = 1800
_READING = 1640
_RESULT = 3400
_TRAVEL_FRAMES = 6


class Slide(NamedTuple):
    """A Slide is a position that stays on show for long enough to read its caption."""

    frame: AnimationFrame
    scored: View
    """The scoreboard shows this View's score."""
    when: str
    headline: str
    detail: str
    side: Side | None
    milliseconds: int


def slides_of(views: Sequence[View]) -> list[Slide]:
    """Returns the opening, the key moments and the result of the game up to the last of these Views."""
    last = views[-1]
    first = set_up_of(views)[-1] if last.turn else views[0]
    armies = " against ".join(army_and_player(first, side) for side in Side)
    facts = " · ".join(filter(None, (*game_facts(first), viewer_caption(first))))
    slides = [Slide(AnimationFrame(first), first, first.scenario.name, armies, facts, None, _OPENING)]
    slides += map(_slide, key_moments(views, _MOMENTS))
    return [*slides, _result(last)]


def _slide(moment: KeyMoment) -> Slide:
    """Those who are lost stay in the picture, crossed out, so that the caption has something to point at."""
    before, after, news, cause, _ = moment
    was, now = before.units[news.unit or ""], after.units[news.unit or ""]
    standing = {figure.number for figure in now.figures}
    fallen = tuple(figure.footprint for figure in was.figures if figure.number not in standing)
    shown, bases = (before, was.footprints) if fallen else (after, now.footprints)
    overlays: list[Overlay] = [RangeArea(tuple(bases), 1.2, theme.WARNING, tint=0.3)] if bases else []
    if fallen and not now.aboard:
        overlays.append(Highlight(fallen, theme.BAD, crossed=True))
    if cause and cause.kind == "shoot" and cause.unit != was.id and bases:
        firers = shown.units[cause.unit or ""].footprints
        overlays += [Arrow(centre_of(firers), centre_of(bases), theme.WARNING)] if firers else []
    old, new = score(before), score(after)
    gains = [
        f"{after.player(side)} {new[side] - old[side]:+,}{_ground_news(before, after, side)}"
        for side in Side
        if before.turn and not after.over and new[side] != old[side]
    ]
    detail = " · ".join(filter(None, (cause.text if cause else "" if news.dice else news.detail, *gains)))
    when = f"Turn {before.turn}" if before.turn else "Set-up"
    return Slide(AnimationFrame(shown, tuple(overlays)), after, when, news.text, detail, news.side, _READING)


def _ground_news(before: View, after: View, side: Side) -> str:
    """A lost unit explains its own points, but ground that was taken or lost needs saying."""
    old, new = (
        [line.why for line in scoring(view) if line.side is side and not line.unit]
        for view in (before, after)
    )
    changes = [why for why in new if why not in old] or [f"Ended: {why}" for why in old if why not in new]
    return f" ({changes[0]})" if changes else ""


def _result(view: View) -> Slide:
    result = outcome(view)
    if result is None:
        headline = "The game goes on" if view.turn else "The battle is still to come"
        return Slide(AnimationFrame(view), view, "So far", headline, moment_name(view), None, _RESULT)
    winner = result.winner if isinstance(result.winner, Side) else None
    headline = f"Victory for {army_and_player(view, winner)}" if winner else "The game is drawn"
    return Slide(AnimationFrame(view), view, "Result", headline, f"{result.why}.", winner, _RESULT)


def paint_slide(slide: Slide, width: int) -> Surface:
    """Returns one frame: the scoreboard, the table and the caption."""
    view, ui = slide.frame.view, width / 900
    board = Rect(0, 0, width, round(62 * ui))
    camera = export_camera(view.table, width, 0.85 * ui, board.bottom)
    caption = Rect(camera.viewport.bottomleft, (width, round(68 * ui)))
    surface = Surface((width, caption.bottom), depth=32)
    # Names would flicker from place to place while the armies are on the move.
    labels = LabelMode.NONE if slide.milliseconds == _FRAME else LabelMode.NAMES
    paint(surface, camera, view, slide.frame.overlays, labels)
    _draw_scoreboard(surface, board, slide.scored, ui)
    _draw_caption(surface, caption, slide, ui)
    return surface


def _draw_scoreboard(surface: Surface, rect: Rect, view: View, ui: float) -> None:
    def px(size: float) -> int:
        return max(1, round(size * ui))

    surface.fill(theme.PANEL, rect)
    colours, totals = theme.side_colours(view.armies), score(view)
    has_score = bool(view.scenario.battle.score)
    label = " · ".join(
        filter(None, (score_label(view) if has_score else view.scenario.name, viewer_caption(view)))
    )
    text.draw(surface, label, (rect.centerx, px(14)), px(12), theme.MUTED, anchor="center", room=px(240))
    middle = "–" if has_score else verdict(view).headline if view.turn else ""
    text.draw(surface, middle, (rect.centerx, px(39)), px(16), theme.TEXT, True, "center", px(240))
    for side, way, outer, inner in (
        (Side.ATTACKER, -1, "midleft", "midright"),
        (Side.DEFENDER, 1, "midright", "midleft"),
    ):
        if has_score:
            total = f"{totals[side]:,}" if view.turn else "0"
            text.draw(
                surface, total, (rect.centerx + way * px(16), px(39)), px(28), colours[side], True, inner
            )
        edge = rect.centerx + way * (rect.width // 2 - px(18))
        badge = icons.side_badge(side, px(28), colours[side])
        surface.blit(badge, badge.get_rect(**{outer: (edge, rect.centery)}))
        x, room, player = edge - way * px(38), px(280), view.player_names.get(side)
        text.draw(surface, view.armies[side].name, (x, px(22)), px(19), theme.TEXT, True, outer, room)
        role = f"{player} · {side}" if player else side.label
        text.draw(surface, role, (x, px(44)), px(14), colours[side], False, outer, room)


def _draw_caption(surface: Surface, rect: Rect, slide: Slide, ui: float) -> None:
    margin, size = round(18 * ui), round(20 * ui)
    surface.fill(theme.PANEL, rect)
    when = text.draw(
        surface, slide.when, (margin, rect.centery), size, theme.MUTED, True, "midleft", rect.width // 4
    )
    colour = theme.side_colours(slide.scored.armies)[slide.side] if slide.side else theme.LINE
    bar = Rect(when.right + margin, rect.top + margin // 2, max(2, round(4 * ui)), rect.height - margin)
    surface.fill(colour, bar)
    left = bar.right + margin * 2 // 3
    room, middle = rect.right - margin - left, rect.centery - round(11 * ui) * bool(slide.detail)
    for words, y, largest, ink, bold in (
        (slide.headline, middle, size, theme.TEXT, True),
        (slide.detail, rect.centery + round(14 * ui), round(15 * ui), theme.MUTED, False),
    ):
        sizes = range(largest, round(0.7 * largest) - 1, -1)
        fitting = next((each for each in sizes if text.width(words, each, bold) <= room), sizes[-1])
        text.draw(surface, words, (left, y), fitting, ink, bold, "midleft", room)


def _frames(slides: Sequence[Slide]) -> Iterator[Slide]:
    """Between two slides, everything that happened plays at once, with no dice."""
    yield slides[0]
    for earlier, slide in pairwise(slides):
        start, end = earlier.scored, slide.frame.view
        travel = Animation(start, replace(end, log=Log()))
        for step in range(1, _TRAVEL_FRAMES + 1) if travel.duration else ():
            frame = travel.at(travel.duration * step / (_TRAVEL_FRAMES + 1))
            yield slide._replace(frame=frame, scored=start, milliseconds=_FRAME)
        yield slide


def make_highlights(views: Sequence[View], width: int | None, progress: Progress) -> bytes:
    """Returns the bytes of a GIF of the key moments up to the last of these Views."""
    width, slides = width or WIDTH, slides_of(views)
    frames = list(_frames(slides))
    progress(0, len(frames))
    samples = (slides[0], slides[1], slides[len(slides) // 2], slides[-1])
    gif = GifWriter([to_pillow_image(paint_slide(slide, width)) for slide in samples])
    for done, frame in enumerate(frames, 1):
        gif.paste(to_pillow_image(paint_slide(frame, width)), (0, 0))
        gif.wait(frame.milliseconds)
        progress(done, len(frames))
    return gif.finish()
