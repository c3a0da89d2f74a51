"""Undo and redo over frozen values."""

from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_STEPS = 1000


class UndoHistory(Generic[T]):
    """An UndoHistory keeps the present value, and the steps that can be undone and redone."""

    def __init__(self, present: T) -> None:
        self.present = present
        """Set it directly for what is no step of its own, such as choosing another unit."""
        self.past: list[tuple[T, T]] = []
        self.future: list[tuple[T, T]] = []
        """Each step's before and after, so that going either way shows the place that changed."""
        self._run: object = None

    def change(self, value: T, run: object = None) -> None:
        """Make a value the present one. Changes in a row with the same `run` are one step."""
        before = self.present
        if run is not None and run == self._run and self.past[-1][1] is before:
            before = self.past.pop()[0]
        self.past.append((before, value))
        del self.past[:-_MOST_STEPS]
        self.present, self.future, self._run = value, [], run

    def undo(self) -> None:
        self.future.append(self.past.pop())
        self.present, self._run = self.future[-1][0], None

    def redo(self) -> None:
        self.past.append(self.future.pop())
        self.present, self._run = self.past[-1][1], None
