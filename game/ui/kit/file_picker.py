"""Choosing a file to open, or a name to save under. Nothing here deletes."""

import os
import stat
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.files import folders
from game.files.disk import unused_path
from game.files.file_names import name_fault
from game.render.core import theme
from game.ui.kit import dialogs
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import Pen
from game.ui.kit.window import Window

_NAME = "File name"


@dataclass(frozen=True)
class _Entry:
    path: Path
    is_folder: bool


def _places() -> dict[str, Path]:
    ours = {"Saved games": folders.saves(), "Armies": folders.armies(), "Tables": folders.tables()}
    return ours | folders.usual_places()


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    """Return whether the system's own file manager would leave this out."""
    if entry.name.startswith("."):
        return True
    try:
        status = entry.stat(follow_symlinks=False)
    except OSError:
        return False
    on_windows = getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return bool(on_windows or getattr(status, "st_flags", 0) & stat.UF_HIDDEN)


def _changed(path: Path) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(path.stat().st_mtime)).lstrip("0")
    except (OSError, OverflowError, ValueError):
        return ""


class FilePicker(dialogs.Dialog):
    """A FilePicker lets the player browse folders and choose a file to open, or a name to save under."""

    takes_files = True

    def __init__(
        self,
        window: Window,
        title: str,
        done: Callable[[Path], object],
        folder: Path | None,
        endings: Sequence[str],
        name: str | None = None,
    ) -> None:
        """Ask for a file to open or, if a `name` is given, for where to save."""
        super().__init__(window, title, 860)
        self.done, self.endings = done, tuple(endings)
        self.saving, self.name = name is not None, name or ""
        self.remembers = folder is None
        self.every_file = not endings
        self.places = _places()
        last = window.settings.last_folder
        usual = Path(last) if os.path.isdir(last) else self.places.get("Downloads", self.places.get("Home"))
        self._go(folder or usual or Path.cwd())

    def _go(self, folder: Path) -> None:
        self.folder, self.fault = Path(os.path.abspath(folder)), ""
        self.entries: list[_Entry] = []
        self.current: int | None = None
        self.scrolls.clear()
        try:
            with os.scandir(self.folder) as listing:
                found = [
                    _Entry(Path(each.path), os.path.isdir(each)) for each in listing if not _is_hidden(each)
                ]
        except FileNotFoundError:
            return  # The player's own folders are made when something is first saved in them.
        except OSError as error:
            self.fault = f"This folder cannot be read: {error.strerror}."
            return
        self.entries = sorted(
            (
                e
                for e in found
                if e.is_folder or self.every_file or e.path.name.lower().endswith(self.endings)
            ),
            key=lambda entry: (not entry.is_folder, entry.path.name.casefold()),
        )

    def _enter(self, folder: Path) -> None:
        self._go(folder)
        self.name = self.name if self.saving else ""
        self.window.focus(_NAME)

    def paint(self, pen: Pen, box: Box) -> None:
        body = box.cut_top(410, 12)
        side = body.cut_left(160, 14)
        for (label, path), row in pen.rows(side, "places", list(self.places.items()), 34, 2):
            pen.text(pen.item(row, label, partial(self._enter, path), path == self.folder), label)
        bar = body.cut_top(34, 8)
        top = "This is the top folder." * (self.folder.parent == self.folder)
        up = Command("Up a folder", partial(self._enter, self.folder.parent), "alt+up", off=top)
        pen.command(bar.cut_left(34, 10), up, icon="arrow up", shown="")
        where = str(self.folder)
        while len(where) > 2 and pen.width(where, 14) > bar.width:
            where = "…" + where[max(2, len(where) // 10) :]
        pen.text(bar, where, 14, theme.MUTED)
        self._paint_entries(pen, body)
        hint = "A name for the file" if self.saving else "Choose a file above, type its path, or drop it here"
        pen.field(box.cut_top(36), _NAME, self.name, self._typed, live=True, arrows=self._step, hint=hint)
        row = Box(box.x, box.y + 12, box.width - 220, 38)
        if self.fault:
            pen.text(row, self.fault, 14, theme.BAD)
        elif self.endings:
            label = f"Show every file, not only {', '.join(self.endings)}"
            row.width = min(row.width, pen.width(label, 14) + 30)
            pen.checkbox(row, "Show every file", self.every_file, self._show_all, shown=label, size=14)
        accept = Command("Save" if self.saving else "Open", self._accept)
        self.footer(pen, box, [Command("Cancel", self.cancel), accept])

    def _paint_entries(self, pen: Pen, box: Box) -> None:
        pen.fill(box, theme.BACKGROUND, 10)
        if not self.entries:
            pen.text(box, "Nothing here", colour=theme.FAINT, align="centre")
        for n, row in pen.rows(box.inset(6), "files", range(len(self.entries)), 32, show=self.current):
            entry = self.entries[n]
            pick, accept = partial(self._pick, n), partial(self._open_entry, n)
            inside = pen.item(row, entry.path.name, pick, n == self.current, double=accept)
            colour = theme.WARNING if entry.is_folder else theme.MUTED
            pen.icon(inside.cut_left(18, 10), "folder" if entry.is_folder else "file", colour)
            if not entry.is_folder:
                pen.text(inside.cut_right(140), _changed(entry.path), SMALL, theme.FAINT, align="right")
            pen.text(inside, entry.path.name)

    def _typed(self, name: str) -> None:
        self.name, self.fault, self.current = name, "", None

    def _show_all(self, every_file: bool) -> None:
        self.every_file = every_file
        self._go(self.folder)

    def _pick(self, number: int) -> None:
        self.current, self.fault = number, ""
        if not (self.saving and self.entries[number].is_folder):
            self.name = self.entries[number].path.name
        self.window.focus(_NAME)

    def _step(self, way: int) -> None:
        if self.entries:
            self._pick(0 if self.current is None else max(0, min(len(self.entries) - 1, self.current - way)))

    def _open_entry(self, number: int) -> None:
        self._pick(number)
        self._accept()

    def dropped(self, paths: Sequence[Path]) -> None:
        self._take(paths[0])

    def _accept(self) -> None:
        typed = self.name.strip().strip('"')
        if self.current is not None:
            self._take(self.entries[self.current].path)
        elif typed:
            path = self.folder / os.path.expanduser(typed)
            self.name = "" if os.path.isdir(path) else self.name
            self._take(path)
        else:
            self._refuse("Type a name for the file." if self.saving else "Choose a file first.")

    def _refuse(self, fault: str) -> None:
        self.fault = fault
        self.window.focus(_NAME)

    def _take(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
        elif self.saving:
            self._save_as(path)
        elif os.path.isfile(path):
            self._finish(path)
        else:
            self._refuse(f"There is no file called {path.name} in {path.parent}.")

    def _save_as(self, path: Path) -> None:
        if self.endings and not path.name.lower().endswith(self.endings):
            path = path.parent / (path.name + self.endings[0])
        # Saves and armies are passed between computers, so a new name must suit them all.
        if (fault := name_fault(path.name)) and (os.name == "nt" or not os.path.lexists(path)):
            self._refuse(f"Choose another name: {fault}.")
        elif path.parent != self.folder and not os.path.isdir(path.parent):
            self._refuse(f"There is no folder {path.parent}.")
        elif os.path.lexists(path):
            words = f"{path.parent} already has a file of this name. If you replace it, a backup is kept."
            dialogs.confirm(
                self.window, f"Replace {path.name}?", words, "Replace", partial(self._finish, path)
            )
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        self.close()
        if self.remembers and str(path.parent).isprintable():
            self.window.change_settings(last_folder=str(path.parent))
        self.done(path)


def open_file(
    window: Window,
    title: str,
    done: Callable[[Path], object],
    endings: Sequence[str] = (),
    folder: Path | None = None,
) -> None:
    """Ask for a file with one of the `endings`, such as `.yaml`, and pass its path to `done`.

    Without a `folder` it starts where the player last was.
    """
    window.push(FilePicker(window, title, done, folder, endings))
    window.focus(_NAME)


def save_file(
    window: Window,
    title: str,
    done: Callable[[Path], object],
    name: str,
    endings: Sequence[str] = (),
    folder: Path | None = None,
) -> None:
    """Ask where to save a file, and pass the path to `done`.

    A name with none of the `endings` gets the first. The player is asked before a file is replaced.
    """
    window.push(FilePicker(window, title, done, folder, endings, name))
    window.focus(_NAME)


def replace_or_keep_both(window: Window, title: str, path: Path, save: Callable[[Path], object]) -> None:
    """Ask whether to save over a file or beside it, and pass the chosen path to `save`."""
    other = unused_path(path)
    choices = [Command("Replace it", partial(save, path)), Command("Keep both", partial(save, other))]
    dialogs.choose(window, title, f"Replace it, or keep both and save this as {other.name}?", choices)
