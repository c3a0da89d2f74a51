"""Answers that are kept only until something else is asked. A drag asks the same things in every frame."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from game.rules.model.view import View

S = TypeVar("S")
T = TypeVar("T")


def keeps_last_answer(work_out: Callable[[View, S], T]) -> Callable[[View, S], T]:
    """Keeps the answer of a function for as long as it is given the very same View and subject.

    Its callers may not change the answer.
    """
    last: tuple[View, S, T] | None = None

    @wraps(work_out)
    def answer(view: View, subject: S) -> T:
        nonlocal last
        known = last  # Another thread may replace it.
        if known is None or known[0] is not view or known[1] is not subject:
            known = last = view, subject, work_out(view, subject)
        return known[2]

    return answer
