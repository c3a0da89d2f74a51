"""Each gesture, made with mouse and key events in the real window. Each gives its frames' times."""

import gc
import math
import random
import sys
import time

import pygame

from game.play.game import Game
from game.render import picture
from game.render.animation.effects import MovingModels
from game.rules.model.actions import Choose
from game.table.shapes import centre_of
from game.ui.table_screen.screen import TableScreen
from tests.benchmark.crowds import MOB, MOB_MODELS, MOB_ROLL
from tests.ui.driver import Driver

SIZE = (1920, 1080)
_FRAME = 1 / 60
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time
"""CPU time leaves out other programs' turns, and these frames wait for nothing. On Windows it is coarse."""


class Timed(Driver):
    """Keeps the seconds that each turn of the window's loop took, from reading events to showing them."""

    def __init__(self, game: Game):
        self.frames: list[float] = []
        self.frames_by_clock: list[float] = []
        self.waits_for_thoughts = True
        super().__init__(lambda window: TableScreen(window, game), SIZE)
        self.game, self.session, self.board = game, self.screen.session, self.screen.board
        self.settle()

    def step(self, seconds=_FRAME):
        by_clock, began = time.perf_counter(), _clock()
        drawn = super().step(seconds)
        self.frames.append(_clock() - began)
        self.frames_by_clock.append(time.perf_counter() - by_clock)
        return drawn

    def finish_work(self):
        """The driver would take in a thought between frames, where the work of that would go untimed."""
        if self.waits_for_thoughts:
            super().finish_work()

    def pause(self, seconds: float) -> None:
        """As a player would: the loop runs on at its own pace, until it has nothing to do."""
        end = time.monotonic() + seconds
        self.step()
        while self.window.moving and time.monotonic() < end:
            self.step()
            time.sleep(max(0.001, _FRAME - self.frames[-1]))


def blits(count: int = 100) -> list[float]:
    """The floor: a copy of the window, blitted over it."""
    window = pygame.display.get_surface()
    copy = window.copy()
    return [timed(window.blit, copy, (0, 0)) for _ in range(count)]


def timed(work, *arguments) -> float:
    began = _clock()
    work(*arguments)
    return _clock() - began


def animate(game: Game) -> list[float]:
    """Only the frames in which the mob glides count: those of the dice before it are cheaper."""
    frames = []
    for _ in range(5):
        player = Timed(game.until(game.at, faces=MOB_ROLL))
        player.press("space")
        places = set()
        while player.session.playback.playing:
            drawn = player.step()
            for overlay in player.session.playback.moment.overlays:
                if isinstance(overlay, MovingModels) and drawn:
                    places.add(overlay.figures)
                    frames.append(player.frames[-1])
        assert len(places) > 20 and all(len(figures) == MOB_MODELS for figures in places)
    return frames


def drag(game: Game, scale: float | None = None) -> tuple[list[float], float]:
    """The mob is led in and out in its Movement phase, up against its neighbours and past its allowance.

    `scale` is the pixels to the inch to zoom to, which comes back with the frames.
    """
    # The sixes are for the wall that it stands on.
    game = game.until(game.at, faces=(*MOB_ROLL, 6, 6))
    game.roll()
    game.act(Choose("begin"))
    player = Timed(game)
    board, start = player.board, game.view().units[MOB].footprints
    if scale:
        board.zoom(scale / board.camera.scale)
        board.camera = board.camera.centred_on((36, 24))
        player.step()
        player.settle()
        assert math.isclose(board.camera.scale, scale)
    x, y = start[0].point
    player.move(board.camera.to_screen((x, y)))
    player.down()
    frames, refused = [], 0
    for n in range(8, 608):
        reach, turn = 3.6 - 3.3 * math.cos(n / 23), n / 37
        before = player.pointer
        player.move(board.camera.to_screen((x + reach * math.cos(turn), y + reach * math.sin(turn))))
        if player.pointer != before:
            frames.append(player.frames[-1])
            refused += bool(board.tool.plan.faults)
    assert 0.1 < refused / len(frames) < 0.9, f"{refused} of {len(frames)} places were refused"
    player.move(board.camera.to_screen((x + 2, y)))
    player.up()
    assert math.isclose(centre_of(game.view().units[MOB].footprints)[0] - centre_of(start)[0], 2, abs_tol=0.1)
    return frames, board.camera.scale


def pan(game: Game) -> list[float]:
    """The ground is dragged about at three zooms, a second after reaching each."""
    player, frames = Timed(game), []
    x, y = player.board.camera.viewport.center
    for notches in (0, 4, 4):
        player.wheel(notches, (x, y))
        player.pause(1)
        player.down(pygame.BUTTON_MIDDLE)
        for n in range(1, 151):
            before = player.board.camera
            player.move((x + 620 * math.sin(n * math.tau / 150), y + 380 * math.sin(n * math.tau / 75)))
            if player.board.camera != before:
                frames.append(player.frames[-1])
        player.up(pygame.BUTTON_MIDDLE)
    assert len(frames) > 400
    return frames


def zoom(game: Game) -> tuple[list[float], list[float]]:
    """A notch of the wheel in each frame, in and out. Also gives the frames that then sharpen it."""
    player, chance = Timed(game), random.Random(1)
    viewport, frames, sharpening = player.board.camera.viewport, [], []
    for notches in (4, 6, -5, -5, 10, -10, 2, 7, -3, -6, 8, -8):
        player.move([chance.uniform(0.2, 0.8) * side for side in viewport.size])
        for _ in range(abs(notches)):
            before = player.board.camera.scale
            assert player.wheel(1 if notches > 0 else -1) and player.board.camera.scale != before
            frames.append(player.frames[-1])
        rested = len(player.frames)
        player.pause(0.6)
        sharpening += player.frames[rested:]
    return frames, sharpening


def seek(game: Game) -> tuple[list[float], list[float]]:
    """Presses on the timeline at random. The game is newly opened, so nearly every visit is a first.

    Also gives the frames that follow, which finish the picture.
    """
    player, chance, frames, following, seen = Timed(game), random.Random(1), [], [], set()
    track = player.window.px(player.find("Timeline").box)
    for _ in range(200):
        share = chance.random()
        player.move((track.left + share * (track.width - 1), track.top + 8))
        player.down()
        frames.append(player.frames[-1])
        assert abs(game.cursor / game.at - share) < 0.02 and player.session.told.at == game.cursor
        seen.add(game.cursor)
        player.up()
        following.append(player.frames[-1])
    assert len(seen) > 150
    return frames, following


def plain(game: Game) -> list[float]:
    """For comparison: the table and every panel drawn afresh in each frame, from ready sprites."""
    player = Timed(game)

    def draw(surface, everything):
        picture.paint(surface, player.board.camera, game.view())
        return [surface.get_rect()]

    player.screen.draw = draw
    for _ in range(30):
        player.window.redraw()
        player.step()
    return player.frames[-30:]


def idle(game: Game, seconds: float = 4) -> float:
    """The share of a core that the loop takes when left alone, once it has done what it does ahead."""
    player = Timed(game)
    window = player.window
    window.real_time = True
    player.pause(5)
    assert not window.moving
    # The gestures before this one leave a collection owing. It is paid once, and is no part of idling.
    gc.collect()
    pygame.time.set_timer(pygame.QUIT, round(seconds * 1000), 1)
    began, used = time.monotonic(), time.process_time()
    window.run()
    return (time.process_time() - used) / (time.monotonic() - began)
