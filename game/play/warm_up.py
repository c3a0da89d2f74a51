"""Work that the Shooting phase will need, done a little at a time during the Movement phase.

Among hundreds of models, finding who has anything to shoot at would hold the window as the phase begins.
The rules keep their answers until something that they depend on changes, so asking early changes none.
"""

import time
from collections.abc import Iterator

from game.play.game import Game
from game.rules.model.questions import Phase
from game.rules.shooting.legality import can_shoot

_CROWD = 50
"""With fewer units than this, the phase begins quickly enough."""
_SLICE = 0.005
"""Seconds of work in one frame."""


class WarmUp:
    """Asks of each unit whether it could shoot if the Movement phase ended now."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._revision: int | None = None
        self._work: Iterator[bool] = iter(())

    def work(self) -> bool:
        """Does one frame's share, and returns whether there is more to do."""
        if self._revision != self._game.revision:
            self._revision, self._work = self._game.revision, self._questions()
            return True  # The frame that took an action has done enough.
        end = time.perf_counter() + _SLICE
        return any(time.perf_counter() > end for _ in self._work)

    def _questions(self) -> Iterator[bool]:
        now = self._game.view()
        if now.phase is Phase.MOVEMENT and now.active and len(now.units) >= _CROWD:
            view = self._game.as_if_in(Phase.SHOOTING)
            for unit in view.units_of(now.active):
                yield can_shoot(view, unit)
