"""Small pictures of tables and saved games, made as they come into sight so that no list has to wait."""

import threading
from collections.abc import Callable, Hashable
from pathlib import Path

import pygame

from game.files.errors import FileError
from game.files.saves.reading import read_save
from game.render.core import theme
from game.render.layer_stack import Subject
from game.render.picture import thumbnail
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen


def last_view(save: Path) -> Subject:
    """Return an onlooker's view of a save's last moment, so that no secret shows in a list."""
    return read_save(save, salvage=True).states[-1].view()


class Thumbnails:
    """This class makes small pictures one at a time, reading their files on a thread.

    Call `update` every frame, and paint when `made` changes.
    """

    def __init__(self, most: int = 128) -> None:
        self.most = most
        """How many are kept. It must be as many as can be in sight at once."""
        self.made = 0
        self.faults: dict[Hashable, str] = {}
        """Why there is no picture for a key."""
        self._subjects: dict[Hashable, Subject] = {}
        self._pictures: dict[Hashable, tuple[pygame.Surface, tuple[int, int]]] = {}
        """Each picture, with the size that it was made to fit."""
        self._wanted: dict[Hashable, tuple[Callable[[], Subject], tuple[int, int]]] = {}
        self._reader: threading.Thread | None = None

    def paint(self, pen: Pen, box: Box, key: Hashable, read: Callable[[], Subject]) -> None:
        """Paint the picture for a key if it is ready, and otherwise queue it to be made from `read()`."""
        size = pen.px(box).size
        picture, made_for = self._pictures.get(key, (None, None))
        if picture and made_for != size:  # The old one stands in until there is one of the new size.
            picture = pygame.transform.scale(picture, picture.get_rect().fit((0, 0), size).size)
        if picture:
            pen.image(box, picture)
        elif key in self.faults:
            pen.icon(box, "warning", theme.FAINT, 36)
        if made_for != size and key not in self.faults:
            # The last asked for is the first made: it is the one still in sight after a long scroll.
            self._wanted.pop(key, None)
            self._wanted[key] = (read, size)

    def forget(self) -> None:
        """Drop every picture, because the files may have changed."""
        self._pictures.clear()
        self.faults.clear()

    def update(self) -> bool:
        """Make at most one picture, and return whether more are to come."""
        if self._reader is not None and self._reader.is_alive():
            self._reader.join(0.005)
        elif self._wanted:
            key = next(reversed(self._wanted))
            read, size = self._wanted[key]
            if key in self._subjects or key in self.faults:
                del self._wanted[key]
                self._make(key, size)
            else:
                self._reader = threading.Thread(target=self._read, args=(key, read), daemon=True)
                self._reader.start()
        return bool(self._wanted)

    def _read(self, key: Hashable, read: Callable[[], Subject]) -> None:
        try:
            self._subjects[key] = read()
        except FileError as error:
            self.faults[key] = error.faults[0].cause
        except Exception:  # Opening the file meets the same fault, and reports it.
            self.faults[key] = "it cannot be read"

    def _make(self, key: Hashable, size: tuple[int, int]) -> None:
        self.made += 1
        if key in self._subjects:
            self._pictures[key] = thumbnail(self._subjects.pop(key), size, trimmed=True), size
        if len(self._pictures) > self.most:
            del self._pictures[next(iter(self._pictures))]
