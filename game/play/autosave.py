"""Keeping a game safe after every action, and continuing it afterwards."""

import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from game.files.backups import move_to_backups
from game.files.disk import retried
from game.files.errors import Fault, FileError
from game.files.saves.json_format import AUTOSAVE, EARLIER
from game.files.saves.listing import ListedSave, autosave_folder, autosaves
from game.files.saves.reading import read_save
from game.files.saves.record import RecordedAction
from game.files.saves.writing import AppendableSave
from game.play.game import Game


class Autosave:
    """Keeps one game in a file that nothing else writes to, so running copies never clash."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path = autosave_folder() / f"{datetime.now():%Y-%m-%d %H%M%S} {secrets.token_hex(4)}{AUTOSAVE}"
        self._journal: AppendableSave | None = None
        self._kept: list[RecordedAction] = []
        self._kept_players = game.matchup, game.seats
        self._continued = game.source if game.source and game.source.parent == self.path.parent else None
        self._continued_size = _size(self._continued)

    def keep(self) -> FileError | None:
        """Brings the file up to date, at the cost of what has changed. Call it after every change.

        It gives back a failure and never raises one; the next call that succeeds makes good the loss.
        A game that has only been opened and looked at is already in a file, and gets no other.
        """
        if self.game.source and not self.game.revision:
            return None
        try:
            # Added lines hold only actions, so new names or seats need the file written afresh.
            matchup, seats = self._kept_players
            same_players = matchup is self.game.matchup and seats == self.game.seats
            if self._journal and self._journal.intact and same_players:
                self._amend(self._journal)
            else:
                self._begin()
        except FileError as error:
            return error
        return None

    def _begin(self) -> None:
        self._journal = AppendableSave(self.path, self.game.record(), self.game.view())
        self._kept, self._kept_players = list(self.game.deeds), (self.game.matchup, self.game.seats)
        old, self._continued = self._continued, None
        # One that has grown since it was opened belongs to a copy that is still playing.
        if old and _size(old) == self._continued_size:
            with suppress(OSError):
                retried(lambda: old.replace(self.path.with_suffix(EARLIER)))
                old.with_suffix(EARLIER).unlink(missing_ok=True)

    def _amend(self, journal: AppendableSave) -> None:
        deeds, kept = self.game.deeds, self._kept
        same = min(len(deeds), len(kept))
        while same and deeds[same - 1] is not kept[same - 1]:
            same -= 1
        if same < max(len(deeds), len(kept)):
            journal.amend(same, deeds[same:], self.game.view())
            kept[same:] = deeds[same:]


def _size(path: Path | None) -> int | None:
    try:
        return path.stat().st_size if path else None
    except OSError:
        return None


class RecoveredGame(Struct, frozen=True):
    """The game that `recover` found, and the faults that it met on the way."""

    game: Game | None
    """This is None if no autosave could be opened."""
    faults: tuple[Fault, ...] = ()
    """These say what was cut off or damaged. The players should be told."""


def autosave_to_continue() -> ListedSave | None:
    """Returns the newest autosave of an unfinished game, if any, for the start screen to offer."""
    return next(iter(_unfinished()), None)


def recover(first: Path | None = None) -> RecoveredGame:
    """Opens the last good autosave, as far as it is good, and never raises.

    It tries `first`, which may be any save, and then the unfinished games from the newest.
    """
    faults: list[Fault] = []
    paths = [*([first] if first else []), *(listed.path for listed in _unfinished())]
    for path in dict.fromkeys(paths):
        earlier = path.with_suffix(EARLIER) if path.suffix == AUTOSAVE else None
        for candidate in [path, earlier] if earlier and _size(earlier) else [path]:
            try:
                saved = read_save(candidate, salvage=True)
            except FileError as error:
                faults += error.faults
                continue
            game = Game(saved.record, saved.states)
            game.opened_from(candidate)
            return RecoveredGame(game, (*faults, saved.loss) if saved.loss else tuple(faults))
    return RecoveredGame(None, tuple(faults))


def delete_save(path: Path) -> Path | None:
    """Moves a save or an autosave to the backups, and returns where it is, or None if it had gone already.

    Only the players' wish deletes one. Raises FileError.
    """
    backup = move_to_backups(path) if os.path.lexists(path) else None
    if path.suffix == AUTOSAVE and (earlier := path.with_suffix(EARLIER)).exists():
        move_to_backups(earlier)
    return backup


def _unfinished() -> list[ListedSave]:
    return [listed for listed in autosaves() if not (listed.summary and listed.summary.over)]
