"""What an undo would take back, judged from public facts alone."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from game.files.saves.record import RecordedAction
from game.rules.dice.chances import faces_text
from game.rules.model.actions import EnterResult, Roll, RollLoose
from game.rules.model.events import ChangedSides, Logged, SecretEnded
from game.rules.model.questions import AskSecretPick, Question
from game.rules.model.wording import counted


class Undo(Struct, frozen=True):
    """The next undo, for the window to ask about before it happens."""

    to: int
    """The moment that it goes back to."""
    rolls: int
    reveal: bool
    into_secret_pick: bool
    """The secret pick would be asked again, so a hand-over screen comes first."""
    remark: str
    """The line that it leaves in the log. Empty unless it crosses a roll or a reveal."""

    @property
    def asks_first(self) -> bool:
        return bool(self.remark)

    @property
    def crosses(self) -> str:
        """As `a roll`, `3 rolls and a reveal`, or nothing."""
        return _crossed(self.rolls, self.reveal)

    @classmethod
    def of(cls, gesture: Sequence[RecordedAction], to: int, question: Question | None) -> "Undo":
        """`question` is the one that was being asked when the gesture began."""
        rolls = [deed.action for deed in gesture if _is_roll(deed)]
        reveal = any(isinstance(e, ChangedSides | SecretEnded) for deed in gesture for e in deed.events)
        remark = f"Undo took back {_crossed(len(rolls), reveal)}" if rolls or reveal else ""
        if len(rolls) == 1 and not reveal and isinstance(rolls[0], Roll | RollLoose):
            remark += f" ({faces_text(rolls[0].faces)})"
        return cls(to, len(rolls), reveal, isinstance(question, AskSecretPick), remark)


def _is_roll(deed: RecordedAction) -> bool:
    action = deed.action
    return isinstance(action, Roll | RollLoose) or (isinstance(action, EnterResult) and action.rough)


def _crossed(rolls: int, reveal: bool) -> str:
    parts = ["a roll" if rolls == 1 else counted(rolls, "roll")] if rolls else []
    return " and ".join([*parts, "a reveal"] if reveal else parts)


def renumbered(deed: RecordedAction, at: int) -> RecordedAction:
    """An undone deed as action number `at`, for the remarks that undos left come before it."""
    events = tuple(Logged(replace(e.line, at=at)) if isinstance(e, Logged) else e for e in deed.events)
    return replace(deed, events=events)
