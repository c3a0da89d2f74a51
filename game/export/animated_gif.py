"""The game as a GIF: the window's own animation, with a line of the log under it."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pygame import Rect, Surface

from game.export.framing import Progress, draw_heading, export_camera, to_pillow_image
from game.export.gif_writer import GifWriter
from game.render.animation.playback import Animation, AnimationFrame
from game.render.core import icons, text, theme
from game.render.picture import paint
from game.render.scene import Scene
from game.rules.model.view import View

WIDTH = 1000
LARGEST_SET_UP = 2_900_000
"""A GIF of the set-up is kept to this many bytes, unless a width is asked for."""

# In milliseconds
_FRAME = 60
_PAUSE = 300
_READING = 800
_LAST = 3500

_SPEED = 1.4
_MOST_FRAMES = 1200
"""Of movement. A longer game plays faster, and every action keeps a frame for its result."""


def make_gif(views: Sequence[View], width: int | None, progress: Progress) -> bytes:
    """Returns the bytes of a GIF that plays these Views in order."""
    if width or any(view.set_up for view in views[:-1]):
        return _film(views, width or WIDTH, _MOST_FRAMES, progress)
    # A vast army's set-up gives up smoothness, and then size, until it is small enough to post.
    width, frames = WIDTH, _MOST_FRAMES
    while len(data := _film(views, width, frames, progress)) > LARGEST_SET_UP and width > 200:
        width, frames = (width, 0) if frames else (width * 2 // 3, 0)
    return data


def paint_gif_frame(view: View, width: int) -> Surface:
    """Returns the frame of the animation in which a View is at rest."""
    return _Screen(view, width).sample(AnimationFrame(view))


class _Screen:
    def __init__(self, view: View, width: int) -> None:
        self._ui = max(0.6, width / 1150)
        self._heading = Rect(0, 0, width, round(46 * self._ui))
        self._camera = export_camera(view.table, width, self._ui, self._heading.bottom)
        self._footer = Rect(self._camera.viewport.bottomleft, (width, round(40 * self._ui)))
        self.surface = Surface((width, self._footer.bottom), depth=32)
        self._scene = Scene()
        self._captioned: View | None = None

    def show(self, moment: AnimationFrame) -> list[Rect]:
        changed = self._scene.draw(self.surface, self._camera, moment.view, moment.overlays)
        if moment.view is self._captioned:
            return changed
        self._caption(moment.view)
        return [*changed, self._heading, self._footer]

    def sample(self, moment: AnimationFrame) -> Surface:
        """A picture out of turn, before the first is shown."""
        paint(self.surface, self._camera, moment.view, moment.overlays)
        self._caption(moment.view)
        return self.surface

    def _caption(self, view: View) -> None:
        self._captioned = view
        draw_heading(self.surface, self._heading, view, self._ui)
        self.surface.fill(theme.PANEL, self._footer)
        if not view.log:
            return
        line, size, margin = view.log[-1], round(14 * self._ui), round(20 * self._ui)
        left, middle, right = margin, self._footer.centery, self._footer.right - margin
        if line.side:
            badge = icons.side_badge(
                line.side, round(16 * self._ui), theme.side_colours(view.armies)[line.side]
            )
            left = self.surface.blit(badge, badge.get_rect(midleft=(left, middle))).right + margin // 2
        left = (
            text.draw(
                self.surface, line.text, (left, middle), size, anchor="midleft", room=right - left
            ).right
            + margin
        )
        text.draw(
            self.surface, line.detail, (left, middle), size, theme.MUTED, anchor="midleft", room=right - left
        )


def _film(views: Sequence[View], width: int, most_frames: int, progress: Progress) -> bytes:
    animations = [Animation(before, after) for before, after in pairwise(views)]
    screen, total = _Screen(views[0], width), len(views) + 1
    progress(0, total)
    gif = GifWriter([to_pillow_image(screen.sample(moment)) for moment in _samples(views, animations)])
    wanted = sum(animation.duration for animation in animations) * 1000 / _FRAME / _SPEED
    haste = min(1.0, most_frames / wanted) if wanted else 1.0

    def add(moment: AnimationFrame, milliseconds: int) -> None:
        changed = screen.show(moment)
        if changed:
            box = changed[0].unionall(changed)
            gif.paste(to_pillow_image(screen.surface.subsurface(box)), box.topleft)
        gif.wait(milliseconds)

    add(AnimationFrame(views[0]), _READING)
    for done, animation in enumerate(animations, 1):
        progress(done, total)
        frames = math.floor(animation.duration * 1000 / _FRAME / _SPEED * haste)
        for frame in range(1, frames + 1):
            add(animation.at(animation.duration * frame / (frames + 1)), _FRAME)
        has_news = len(animation.after.log) != len(animation.before.log)
        pause = _PAUSE if animation.duration else _READING if has_news else 0
        add(AnimationFrame(animation.after), round(pause * max(0.4, haste)))
    gif.wait(_LAST)
    progress(total, total)
    return gif.finish()


def _samples(views: Sequence[View], animations: Sequence[Animation]) -> Iterator[AnimationFrame]:
    """Moments that between them have the film's colours."""
    set_up = next((view for view in reversed(views) if not view.turn), views[0])
    yield from (AnimationFrame(view) for view in (set_up, views[len(views) // 2], views[-1]))
    if animations:
        longest = max(animations, key=lambda animation: animation.duration)
        yield longest.at(longest.duration * 0.7)
