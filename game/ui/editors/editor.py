"""What both editors do alike: undo, typed values, opening and saving, and never losing work."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec

from game.files import catalogue
from game.files.backups import backup_notice, write_with_backup
from game.files.disk import file_stamp, unused_path
from game.files.drafts import Draft, DraftFile
from game.files.errors import FileError
from game.files.file_kinds import FileKind, file_kind_of
from game.pictures import Album
from game.render.core import theme
from game.rules.model.scenario import Scenario
from game.ui.editors.naming import safe_file_name
from game.ui.editors.undo_history import UndoHistory
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.box import Box
from game.ui.kit.brush import BODY, SMALL, TITLE
from game.ui.kit.commands import Command, Run
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import ROW, Pen
from game.ui.kit.window import Window

T = TypeVar("T")

TITLE_BAR_HEIGHT = 57
"""The title bar's height."""
YAML = (".yaml", ".yml")


class RejectedInput(NamedTuple):
    """This class holds a refused value, which stays in its field until anything else changes."""

    label: str
    typed: str
    why: str


def captioned(pen: Pen, box: Box, caption: str) -> Box:
    """Write a caption at the top of the box, and return the room for a control below it."""
    rest = box.copy()
    pen.text(rest.cut_top(18, 2).inset(2, 0), caption, 12, theme.MUTED)
    return rest.cut_top(ROW)


CAPTIONED_HEIGHT = 20 + ROW


def counted(number: float, thing: str) -> str:
    """Return a number with its noun, such as `1 model` or `1,200 models`."""
    return f"{number:,.10g} {thing}{'s' * (number != 1)}"


class Editor(Screen, ABC, Generic[T]):
    """An Editor changes a value of type `T`: the player's work, together with what is chosen in it."""

    kind: FileKind

    def __init__(
        self, window: Window, state: T, path: Path | None, on_saved: Callable[[Path], object] | None
    ) -> None:
        super().__init__(window)
        self.on_saved = on_saved
        self.actions: dict[str, Command] = {}
        """The commands by label, as they stood when the panel in hand began to be painted."""
        self._draft_file = DraftFile()
        self._draft_failed = False
        self.begin(state, path)

    @property
    @abstractmethod
    def name(self) -> str:
        """Return the name of the army or table, which its file is named after."""

    @property
    @abstractmethod
    def folder(self) -> Path:
        """Return the player's folder for this kind of file."""

    @abstractmethod
    def content(self, state: T) -> object:
        """Return the part of a state that is saved."""

    @abstractmethod
    def write(self, path: Path) -> None:
        """Write the work to a file. Raises FileError."""

    @abstractmethod
    def open(self, path: Path) -> None:
        """Read a file and begin on it, first asking about any unsaved changes."""

    def why_unsavable(self) -> str:
        """Return why the work cannot be saved yet, or an empty string if it can."""
        return ""

    def begin(self, state: T, path: Path | None) -> None:
        """Start afresh on this state, with nothing to undo.

        Only a file in the player's folder is saved over; any other gets a copy there.
        """
        self.history = UndoHistory(state)
        self.slip: RejectedInput | None = None
        self.path = Path(path) if path and self._is_own(Path(path)) else None
        self._saved, self._stamp = self.content(state), file_stamp(self.path)
        self._keep_draft()

    def _is_own(self, path: Path) -> bool:
        if path.suffix.lower() not in YAML or os.path.realpath(path.parent) != os.path.realpath(self.folder):
            return False
        with suppress(FileError):
            return file_kind_of(path) is self.kind
        return not os.path.lexists(path)

    @cached_property
    def missions(self) -> list[Scenario]:
        """Return every mission that can be read, with the default one first."""
        listed = [listing for listing in catalogue.scenarios() if not listing.error]
        return [catalogue.find_scenario(listing.key) for listing in listed]

    # Changes

    @property
    def state(self) -> T:
        """Return the work as it stands now."""
        return self.history.present

    @property
    def unsaved(self) -> bool:
        """Return whether the work has changed since it was opened or last saved."""
        return self.content(self.state) != self._saved

    def change(self, state: T, run: object = None) -> None:
        """Make this the state, as a step to undo. Changes in a row with the same `run` are one step."""
        self.slip = None
        if state != self.state:
            self.history.change(state, run)
            self._keep_draft()

    def look(self, state: T) -> None:
        """Make this the state without a step to undo, because only what is chosen differs."""
        self.slip, self.history.present = None, state

    def _step(self, way: Run) -> None:
        self.slip = None
        way()
        self._keep_draft()

    def field(
        self,
        pen: Pen,
        box: Box,
        label: str,
        value: str,
        put: Callable[[str], object],
        *,
        hint: str = "",
        tip: str = "",
        centred: bool = False,
        size: int = BODY,
    ) -> None:
        """Paint a text field that passes what is typed to `put`, which raises ValueError to refuse it."""

        def typed(words: str) -> None:
            self.slip = None
            try:
                if words != value:
                    put(words)
            except ValueError as error:
                kept = f" It is still {value}." if 0 < len(value) < 30 else ""
                self.slip = RejectedInput(label, words, f"{label}: {str(error).rstrip('.')}.{kept}")
                raise ValueError(self.slip.why) from None

        slip = self.slip if self.slip and self.slip.label == label else None
        shown, tip = (slip.typed, slip.why) if slip else (value, tip)
        # Enter ends with the field, or it would also answer any question that the value raises.
        pen.field(
            box,
            label,
            shown,
            typed,
            enter=self.window.refresh,
            hint=hint,
            tip=tip,
            centred=centred,
            size=size,
        )
        if slip:
            pen.outline(box, theme.BAD, line=1.5)

    def menu(self, label: str, items: Sequence[Command]) -> None:
        """Open a menu under the control of this label, so that a key does as a click does."""
        under = next((control.seen for control in self.controls() if control.label == label), None)
        dialogs.menu(self.window, items, under or self.window.box.centred(0, 0).move(-120, -160))

    # Files

    def save(self, then: Run | None = None) -> None:
        """Save the work, asking before another file is replaced.

        `then` runs once it is on the disk, in place of `on_saved`.
        """
        target = self.path or self.folder / safe_file_name(self.name, self.kind)
        if why := self.why_unsavable():
            self.window.toast(why, bad=True)
        elif not os.path.lexists(target) or (self.path and file_stamp(target) == self._stamp):
            self._save_to(target, then)
        else:
            title = (
                f"{target.name} has changed on the disk" if self.path else f"You already have {target.name}"
            )
            file_picker.replace_or_keep_both(self.window, title, target, partial(self._save_to, then=then))

    def _save_as(self) -> None:
        name = unused_path(self.folder / safe_file_name(self.name, self.kind)).name
        file_picker.save_file(self.window, f"Save the {self.kind} as", self._save_to, name, YAML, self.folder)

    def _save_to(self, path: Path, then: Run | None = None) -> None:
        def failed(error: FileError) -> None:
            words = "Your work is still here. Save as… can put it somewhere else."
            dialogs.show_message(
                self.window, f"The {self.kind} was not saved", words, str(error).splitlines()
            )

        def write(_: background_work.Progress) -> Path | None:
            return write_with_backup(path, partial(self.write, path))

        background_work.run(self.window, "Saving", write, partial(self._written, path, then), failed)

    def _written(self, path: Path, then: Run | None, backup: Path | None) -> None:
        self.path, self._saved, self._stamp, self.slip = (
            path,
            self.content(self.state),
            file_stamp(path),
            None,
        )
        where = "your folder" if path.parent == self.folder else path.parent
        self.window.toast(f"Saved as {path.name} in {where}. {backup_notice(backup)}".strip())
        self._keep_draft()
        if then:
            then()
        else:
            self._announce()

    def _announce(self) -> None:
        if self.on_saved and self.path:
            self.on_saved(self.path)

    def unless_unsaved(self, proceed: Run, after_saving: Run | None = None) -> None:
        """Run `proceed`, first asking the player to save or discard any changes."""
        if not self.unsaved:
            proceed()
            return

        def discard() -> None:
            self._draft_file.delete()
            proceed()

        choices = [Command("Discard", discard), Command("Save", partial(self.save, after_saving or proceed))]
        words = f"The changes to this {self.kind} will be lost if you discard them."
        dialogs.choose(self.window, f"Save {self.name}?", words, choices)

    def leaving(self, proceed: Run) -> None:
        def saved() -> None:
            self._announce()
            proceed()

        self.unless_unsaved(proceed, saved)

    def dropped(self, paths: Sequence[Path]) -> None:
        if len(paths) > 1:
            self.window.toast(f"One {self.kind} is open at a time, so only {paths[0].name} was taken.")
        self.open(paths[0])

    def rescue(self) -> Path | None:
        if not self.unsaved or self.why_unsavable():
            return None
        path = unused_path(self.folder / safe_file_name(f"{self.name[:60]} rescued", self.kind))
        with suppress(FileError):
            self.write(path)
            return path
        return None

    # Drafts

    def _keep_draft(self) -> None:
        """Bring the draft on the disk up to date, or delete it if nothing is unsaved."""
        if not self.unsaved:
            self._draft_file.delete()
            return
        try:
            album = Album()
            state = msgspec.Raw(msgspec.json.encode(self.state, enc_hook=album.refer))
            path = str(self.path) if self.path else None
            self._draft_file.write(Draft(self.kind, self.name, state, path, self._stamp, album.contents))
            self._draft_failed = False
        except (FileError, UnicodeEncodeError) as error:
            if not self._draft_failed:
                self.window.toast(
                    f"No draft of your changes could be kept, so save them soon. {error}", bad=True
                )
            self._draft_failed = True

    def restore(self, draft: Draft) -> bool:
        """Go on with a draft as unsaved work, and return whether this editor has a draft of its own of it.

        Raises msgspec.DecodeError if the draft is damaged.
        """
        state = msgspec.json.decode(
            draft.state, type=type(self.state), dec_hook=Album(draft.pictures).look_up
        )
        self.begin(state, Path(draft.path) if draft.path else None)
        self._saved, self._stamp = None, draft.stamp
        self._keep_draft()
        return not self._draft_failed

    def left(self) -> None:
        # A draft is still there only if the player was not asked about it.
        self._draft_file.release()

    # The title bar

    def back(self) -> None:
        """Clear a refused value if there is one, or else leave the editor."""
        if self.slip:
            self.slip = None
        else:
            self.window.back()

    def file_commands(self) -> list[Command]:
        """Return the commands that every editor has: Undo, Redo, Save, Save as and Back."""
        command = partial(Command, group="File")
        undo, redo = (partial(self._step, way) for way in (self.history.undo, self.history.redo))
        past, future, unsavable = self.history.past, self.history.future, self.why_unsavable()
        where = f"To {self.path}" if self.path else f"As a new file in {self.folder}"
        return [
            command("Undo", undo, "ctrl+z", off="" if past else "There is nothing to undo", repeats=True),
            command(
                "Redo",
                redo,
                "ctrl+y ctrl+shift+z",
                off="" if future else "There is nothing to redo",
                repeats=True,
            ),
            command("Save", self.save, "ctrl+s", where, unsavable),
            command("Save as…", self._save_as, "ctrl+shift+s", "Under another name, or elsewhere", unsavable),
            command("Back", self.back, "escape"),
        ]

    def take_stock(self) -> None:
        """Bring `actions` up to date with the commands as they stand now."""
        self.actions = {command.label: command for command in self.commands()}

    def title_bar(self, pen: Pen, box: Box, title: str, own: Sequence[str]) -> None:
        """Paint the title bar, with a button for each of the editor's `own` command labels."""
        self.take_stock()
        pen.fill(box.cut_bottom(1), theme.RAISED)
        row = box.inset(16, 11)
        pen.button(row.cut_left(88, 18), "Back", self.window.back, icon="left", key="escape")
        pen.buttons(row, [self.actions["Save as…"], self.actions["Save"]], main=True)
        row.cut_right(12)
        helps = Command("Help", self.window.show_help, "f1 ?")
        pen.buttons(row, [*(self.actions[label] for label in (*own, "Undo", "Redo")), helps])
        row.cut_left(pen.text(row, title, TITLE, bold=True), 14)
        if self.unsaved:
            pen.icon(row.cut_left(12, 4).move(0, 2), "dot", theme.WARNING, 14)
        status = (
            "Unsaved changes" if self.unsaved else self.path.name if self.path else "Not in your folder yet"
        )
        pen.text(row.move(0, 2), status, SMALL + 1, theme.MUTED)
