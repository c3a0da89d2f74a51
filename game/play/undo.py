"""What an undo would take back, judged from public facts alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.files.saves.record import RecordedAction
from game.rules.dice.chances import faces_text
from game.rules.model.actions import EnterResult, Roll, RollLoose
from game.rules.model.events import ChangedSides, Event, Logged, Marked, SecretEnded
from game.rules.model.questions import AskSecretPick, Question
from game.rules.model.units import Mark
from game.rules.model.wording import counted


class Undo(Struct, frozen=True):
    """The next undo, for the window to ask about before it happens."""

    to: int
    """The undo goes back to this moment."""
    rolls: int
    reveal: bool
    into_secret_pick: bool
    """The secret pick would be asked again, so a hand-over screen comes first."""
    remark: str
    """The undo leaves this line in the log. It is empty unless a roll or a reveal is crossed."""

    @property
    def asks_first(self) -> bool:
        """Says whether the players must confirm the undo, because it crosses a roll or a reveal."""
        return bool(self.remark)

    @property
    def crosses(self) -> str:
        """Returns what the undo takes back, such as `a roll` or `3 rolls and a reveal`, or empty text."""
        return _crossed(self.rolls, self.reveal)

    @classmethod
    def of(cls, gesture: Sequence[RecordedAction], to: int, question: Question | None) -> "Undo":
        """Describes the undo of a gesture that began at moment `to`, while `question` was being asked."""
        rolls = [deed.action for deed in gesture if _is_roll(deed)]
        reveal = any(_tells_of_the_secret(event) for deed in gesture for event in deed.events)
        remark = f"Undo took back {_crossed(len(rolls), reveal)}" if rolls or reveal else ""
        if len(rolls) == 1 and not reveal and isinstance(rolls[0], Roll | RollLoose):
            remark += f" ({faces_text(rolls[0].faces)})"
        return cls(to, len(rolls), reveal, isinstance(question, AskSecretPick), remark)


def _tells_of_the_secret(event: Event) -> bool:
    shows_loyalty = isinstance(event, Marked) and Mark.LOYAL in event.gained
    return shows_loyalty or isinstance(event, ChangedSides | SecretEnded)


def _is_roll(deed: RecordedAction) -> bool:
    action = deed.action
    return isinstance(action, Roll | RollLoose) or (isinstance(action, EnterResult) and action.rough)


def _crossed(rolls: int, reveal: bool) -> str:
    parts = ["a roll" if rolls == 1 else counted(rolls, "roll")] if rolls else []
    return " and ".join([*parts, "a reveal"] if reveal else parts)


def renumbered(deed: RecordedAction, at: int) -> RecordedAction:
    """Returns an undone action as action number `at`, since the remarks of undos come before it."""
    events = tuple(Logged(replace(e.line, at=at)) if isinstance(e, Logged) else e for e in deed.events)
    return replace(deed, events=events)
