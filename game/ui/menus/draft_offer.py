"""Offering the unsaved work that an editor had open when the program was killed."""

from functools import partial
from pathlib import Path

import msgspec

from game.files.backups import move_to_backups
from game.files.drafts import Draft, abandoned_drafts, delete_draft, pack_draft
from game.files.errors import FileError
from game.ui.kit import dialogs
from game.ui.kit.commands import Command
from game.ui.kit.window import Window


class DraftOffer:
    """A DraftOffer asks about each abandoned draft once: open it, discard it or leave it for later."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self._waiting = list(abandoned_drafts().items())

    def ask_next(self) -> None:
        """Ask about the next draft, if there is one."""
        if not self._waiting:
            return
        path, draft = self._waiting.pop(0)
        words = f"Six by Four closed before your changes to this {draft.kind} were saved. A draft was kept."
        choices = [
            Command("Not now", self.window.refresh),
            Command("Discard", partial(self._discard, path, draft)),
            Command("Open the draft", partial(self._open, path, draft)),
        ]
        title = f"Go on with {draft.name}?"
        self.window.push(dialogs.MessageDialog(self.window, title, words, (), choices, self.window.refresh))

    def _open(self, path: Path, draft: Draft) -> None:
        from game.ui.editors.army.screen import ArmyScreen
        from game.ui.editors.table.screen import TableEditor

        editor = TableEditor(self.window) if draft.kind == TableEditor.kind else ArmyScreen(self.window)
        try:
            if editor.restore(draft):
                delete_draft(path)
        except msgspec.DecodeError as error:
            dialogs.show_error(self.window, "The draft is damaged", FileError.of(path, str(error)))
        else:
            self.window.push(editor)

    def _discard(self, path: Path, draft: Draft) -> None:
        try:
            pack_draft(path, draft)
            move_to_backups(path)
        except FileError as error:
            dialogs.show_error(self.window, "The draft is still there", error)
        else:
            delete_draft(path)
