"""Small pieces of wording that many messages share."""

from collections.abc import Iterable


def inches(distance: float) -> str:
    """Whole inches as they are, and anything else to a tenth."""
    return f"{round(distance)}″" if abs(distance - round(distance)) < 1e-6 else f"{distance:.1f}″"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listed(names: Iterable[str]) -> str:
    """As `A, B and C`."""
    *others, last = [*names] or [""]
    return f"{', '.join(others)} and {last}" if others else last
