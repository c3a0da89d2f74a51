"""Standard output and error, whatever they are connected to."""

import codecs
import errno
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress

_PLAINER = {"″": '"', "′": "'", "’": "'", "‘": "'", "“": '"', "”": '"', "×": "x", "·": "-", "…": "..."}
_PLAINER |= {"–": "-", "—": "-", "−": "-", "→": "->"}
_WIDEST_COLUMN = 40
_CONTROLS = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


class UsageError(Exception):
    """The command line asks for something that makes no sense. The exit status is 2."""


class CommandError(Exception):
    """A game cannot be played, or output cannot be given. The exit status is 1."""


def prepare_console() -> None:
    """Makes a console that lacks a sign such as ″ print the nearest that it has."""
    codecs.register_error("plainer", _plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_PLAINER.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


def print_lines(*lines: str) -> None:
    """Prints lines on standard output, with spaces in place of control characters."""
    if sys.stdout is None:
        return
    try:
        sys.stdout.write(_as_text("\n".join(lines)) + "\n")
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # This is how it reports a closed pipe.
            raise BrokenPipeError from None
        discard_output()
        raise CommandError(f"Standard output cannot be written: {error.strerror}") from None


def print_json(value: object) -> None:
    """Prints a value as JSON on one line, and in ASCII, which every console carries unchanged."""
    import json

    print_lines(json.dumps(value))


def print_error(text: str) -> None:
    """Prints a line on standard error, if that can be written."""
    _to_standard_error(_as_text(text) + "\n")


def _to_standard_error(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()


def discard_output() -> None:
    """Sends standard output nowhere, or Python would flush it again at exit and print a complaint."""
    with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def _as_text(text: str) -> str:
    """A name from a file must not be able to steer the terminal."""
    return re.sub(_CONTROLS, " ", text)


def columns(rows: Iterable[Sequence[object]], right: Sequence[int] = ()) -> list[str]:
    """Returns rows as indented lines with their cells aligned. The columns in `right` align right.

    A very long cell pushes the rest of its own row along, and leaves the other rows as they are.
    """
    cells = [[" ".join(_as_text(str(cell)).split()) for cell in row] for row in rows]
    widths = [
        max((width for width in map(_width, column) if width <= _WIDEST_COLUMN), default=0)
        for column in zip(*cells, strict=True)
    ]

    def padded(place: int, cell: str) -> str:
        padding = " " * (widths[place] - _width(cell))
        return "  " + (padding + cell if place in right else cell + padding)

    return ["".join(padded(place, cell) for place, cell in enumerate(row)).rstrip() for row in cells]


def _width(text: str) -> int:
    """A terminal gives two places to Chinese letters and emoji, and none to accents."""
    shown = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in shown)


class ProgressBar:
    """Shows progress on standard error: in place on a terminal, and elsewhere as one line at the end."""

    WIDTH = 30

    def __init__(self, label: str) -> None:
        self._label = label
        self._in_place = sys.stderr is not None and sys.stderr.isatty()
        self._bar = ""

    def __call__(self, done: int, total: int) -> None:
        filled = self.WIDTH * done // max(1, total)
        self._bar = f"{self._label} [{'#' * filled:<{self.WIDTH}}] {done:,}/{total:,}"
        if self._in_place:
            _to_standard_error(f"\r{self._bar}")

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if self._bar and self._in_place:
            print_error("")
        elif self._bar and not failure:
            print_error(self._bar)
