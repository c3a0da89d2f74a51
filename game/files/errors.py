"""What is wrong with a file, in a player's words."""

from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple, Self


class Fault(NamedTuple):
    """One thing that is wrong with a file, and the line that it is on if that is known."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class FileError(Exception):
    """A file that cannot be used, with every fault that was found in it."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = list(faults)
        super().__init__(self.faults)

    @classmethod
    def of(cls, file: str | PathLike[str], cause: str, line: int | None = None) -> Self:
        """Returns an error that has one fault."""
        return cls([Fault(str(file), line, cause)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))
