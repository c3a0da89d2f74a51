"""The public account of a game."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import overload

from msgspec import Struct

from game.rules.model.sides import Side
from game.table.polygons import Outline


class LogLine(Struct, frozen=True, omit_defaults=True):
    at: int
    """The action that led to it, from 1; 0 before the first."""
    kind: str
    text: str
    detail: str = ""
    """A second line, which begins with the dice if there were any."""
    side: Side | None = None
    unit: str | None = None
    target: str | None = None
    dice: tuple[int, ...] = ()
    needs: int | None = None
    passed: int | None = None
    moved: float | None = None
    stopped_by: str | None = None
    """What stopped the move: a unit's id, `terrain` or `edge`."""
    marker: Outline | None = None
    """Ground to show with it: a blast, a flame, a lane."""


class Log(Sequence[LogLine]):
    """An immutable list that shares its lines with the logs that it grew from."""

    __slots__ = ("_length", "_lines")

    def __init__(self, lines: list[LogLine] | None = None) -> None:
        self._lines = [] if lines is None else lines
        self._length = len(self._lines)

    def plus(self, line: LogLine) -> "Log":
        """Returns a log with one more line, and leaves this one as it is."""
        is_latest = self._length == len(self._lines)
        lines = self._lines if is_latest else self._lines[: self._length]
        lines.append(line)
        return Log(lines)

    def since(self, at: int) -> list[LogLine]:
        """Returns the lines of the actions after action number `at`."""
        start = self._length
        while start and self._lines[start - 1].at > at:
            start -= 1
        return self._lines[start : self._length]

    def after_last(self, *kinds: str) -> list[LogLine]:
        """Returns the lines that follow the latest line of one of these kinds."""
        start = self._length
        while start and self._lines[start - 1].kind not in kinds:
            start -= 1
        return self._lines[start : self._length]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[LogLine]:
        return islice(self._lines, self._length)

    @overload
    def __getitem__(self, index: int) -> LogLine: ...
    @overload
    def __getitem__(self, index: slice) -> list[LogLine]: ...
    def __getitem__(self, index: int | slice) -> LogLine | list[LogLine]:
        if isinstance(index, slice):
            return [self._lines[i] for i in range(self._length)[index]]
        return self._lines[range(self._length)[index]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Log({self._length} lines)"
