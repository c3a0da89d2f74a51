"""The table on the start screen: the game to continue, or else a set-up made on the spot."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from game.files import catalogue
from game.files.errors import FileError
from game.play.autosave import autosave_to_continue
from game.play.game import Game
from game.render.core import theme
from game.render.layer_stack import Subject
from game.rules.gate import Refusal
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.menus.page import date_text
from game.ui.menus.thumbnails import Thumbnails, last_view

_SEED = 6


class StartPicture:
    """A StartPicture shows the unfinished game on the start screen, or a sample set-up if there is none."""

    def __init__(self) -> None:
        self.pictures = Thumbnails(most=1)
        self.sample: Subject | None = None
        self._setting_up = self._set_up()
        self.look_again()

    def look_again(self) -> None:
        """Find out afresh which game there is to continue."""
        self.unfinished = autosave_to_continue()

    def update(self) -> bool:
        """Do one frame's share of making the picture, and return whether there is more to do."""
        wants_sample = self.unfinished is None or self.unfinished.summary is None
        return (wants_sample and next(self._setting_up, False)) or self.pictures.update()

    def _set_up(self) -> Iterator[bool]:
        """Play a sample set-up at one action a frame, so that the menu answers meanwhile."""
        from game.advisor.suggest import NoRoom

        # The player's own rules may be broken or strange, which is for the new-game screen to say.
        with suppress(FileError, NoRoom):
            game = Game.new(catalogue.make_matchup(catalogue.first_mission()), seed=_SEED)
            while not game.view().set_up and not isinstance(game.take_suggestion(), Refusal):
                yield True
            self.sample = game.view()
            yield True

    def paint(self, pen: Pen, picture: Box, caption: Box) -> None:
        listed, sample = self.unfinished, self.sample
        if listed is not None and listed.summary is not None:
            self.pictures.paint(pen, picture, listed, partial(last_view, listed.path))
        elif sample is not None:
            self.pictures.paint(pen, picture, "sample", lambda: sample)
        if listed is None:
            words = "Have a BattleScribe or New Recruit roster? Drop it on this window."
            pen.text(caption, words, colour=theme.MUTED, align="centre")
        elif (game := listed.summary) is None:
            pen.text(caption, f"Your last game: {listed.fault}", colour=theme.WARNING, align="centre")
        else:
            first, second = caption.rows(2, 0)
            pen.text(
                first, f"{game.mission}: {game.attacker} v {game.defender}", 17, bold=True, align="centre"
            )
            words = f"{game.progress} · {game.points:,} points · {date_text(listed.written)}"
            pen.text(second, words, 14, theme.MUTED, align="centre")
