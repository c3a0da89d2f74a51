"""The warnings of an import, one for each kind of guess."""

MOST_NAMED = 20


class Guesses:
    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, guess: str, subject: str = "") -> None:
        subjects = self._subjects.setdefault(guess, {})
        if subject:
            subjects[subject] = None

    def warnings(self) -> list[str]:
        return [
            f"{guess}: {join_names(list(subjects), '; ')}" if subjects else guess
            for guess, subjects in self._subjects.items()
        ]


def join_names(names: list[str], separator: str = ", ", most: int = MOST_NAMED) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return separator.join(names[:most]) + more
