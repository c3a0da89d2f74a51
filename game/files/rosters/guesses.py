"""The warnings of an import, one for each kind of guess."""

MOST_NAMED = 20


class Guesses:
    """Collects what an import had to guess, and what each guess was about."""

    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, guess: str, subject: str = "") -> None:
        """Records a kind of guess, and the unit, model or weapon that it was about."""
        subjects = self._subjects.setdefault(guess, {})
        if subject:
            subjects[subject] = None

    def warnings(self) -> list[str]:
        """Returns one warning for each kind of guess, which names its subjects."""
        return [
            f"{guess}: {join_names(list(subjects), '; ')}" if subjects else guess
            for guess, subjects in self._subjects.items()
        ]


def join_names(names: list[str], separator: str = ", ", most: int = MOST_NAMED) -> str:
    """Joins the first `most` names into one text, which says how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return separator.join(names[:most]) + more
