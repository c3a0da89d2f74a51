"""The agenda: the rules as small tasks, each of which does something or waits for an answer."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct, StructMeta

from game.rules.dice.chances import faces_text
from game.rules.effects.rolls import ChangedRoll
from game.rules.model.actions import Action, Choose, Roll
from game.rules.model.events import AgendaChanged, Event, Logged, Marked, PendingTask, RuleUsed
from game.rules.model.log import LogLine
from game.rules.model.questions import AskRoll, Question
from game.rules.model.rules_in_play import Applied
from game.rules.model.state import State
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View

TASKS_BY_TAG: dict[object, type["Task"]] = {}
"""Every kind of task by the tag that a save stores, once `game.rules.gate` is imported."""


class _TaskMeta(StructMeta):
    """Enters each kind of task in `TASKS_BY_TAG`, and refuses a tag that is taken."""

    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any], **options: Any) -> Any:
        # Another program's task may state no tag. It then goes by its class name, not its parent's tag.
        options.setdefault("tag", True)
        kind: Any = super().__new__(mcs, name, bases, namespace, **options)
        if any(isinstance(base, _TaskMeta) for base in bases):
            tag = kind.__struct_config__.tag
            # The same class may be defined again, as when its module is reloaded.
            holder, newcomer = _full_name(TASKS_BY_TAG.get(tag, kind)), _full_name(kind)
            if holder != newcomer:
                raise TypeError(f"{newcomer} needs a tag of its own: {tag!r} is how saves name {holder}")
            TASKS_BY_TAG[tag] = kind
        return kind


def _full_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__qualname__}"


class Task(PendingTask, Struct, metaclass=_TaskMeta, frozen=True, tag_field="task", omit_defaults=True):
    """One small step of the rules, which does something or waits for an answer.

    Pending tasks are saved, so a task's tag and fields are part of the save format. Tasks hold ids, never
    units: an override may change anything while one waits.
    """

    def begin(self, game: "Transaction") -> Question | None:
        """Does the work and returns None, or changes nothing and returns a question.

        A waiting task is begun again after an override.
        """
        raise NotImplementedError

    def answer(self, game: "Transaction", action: Action) -> None:
        """Takes a legal answer. The task is then done, unless it puts itself back with `game.then`."""
        if isinstance(action, Roll):
            self.rolled(game, action.faces)
        elif isinstance(action, Choose):
            self.chosen(game, action.option)
        else:
            raise NotImplementedError

    def rolled(self, game: "Transaction", faces: tuple[int, ...]) -> None:
        """Takes the dice that the task asked for."""
        raise NotImplementedError

    def chosen(self, game: "Transaction", option: str) -> None:
        """Takes the key of the choice that the player made."""
        raise NotImplementedError

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll | None:
        """Describes the roll that it is asking for, if rules may have changed it. `unit` is the Roll's.

        Any re-roll, and any choice among the dice, is then made before the task gets its faces.
        """
        return None


def task_types(root: type[Task] = Task) -> Iterator[type[Task]]:
    """Yields every kind of task below `root`, once `game.rules.gate` is imported."""
    return iter([kind for kind in TASKS_BY_TAG.values() if issubclass(kind, root) and kind is not root])


class Moment(Struct, frozen=True, omit_defaults=True):
    """A moment at which special rules may act, as their `when` names it."""

    name: str
    units: tuple[str, ...] | None = None
    """It concerns these units, or else every unit."""
    other: str | None = None
    """This is the unit that they are attacking, or are attacked by."""
    models: tuple[int, ...] = ()
    """These are the models that have just fallen."""
    price: Applied | None = None
    """This effect has just turned a failed test, and what it costs is now due."""
    margin: int = 0
    """The test was failed by so much."""
    effect: Applied | None = None
    """Only this effect happens, for the one of the `models` that has just dealt a wound."""
    guns: tuple[str, ...] | None = None
    """If these are given, they name the guns that are fired, and the rules of other weapons are left out."""


class Transaction:
    """One action being worked out: the events so far, and the state that they lead to."""

    def __init__(self, state: State, react: "Callable[[View, Moment], list[Task]] | None" = None) -> None:
        self._react = react
        self.state = state
        self.events: list[Event] = []
        self._agenda = [task for task in state.agenda if isinstance(task, Task)]
        self._view: View | None = None
        self.overridden = False
        """Whether this action is an override, which may have spoilt what a waiting task was about to do."""

    @property
    def view(self) -> View:
        """An onlooker's view of the game after the latest event."""
        if self._view is None:
            self._view = self.state.view()
        return self._view

    def unit(self, id: str) -> Unit:
        return self.state.units[id]

    def emit(self, *events: Event) -> None:
        """Records events, and applies them to the state at once."""
        self.events += events
        self.state = self.state.after(events)
        self._view = None

    def then(self, *tasks: Task) -> None:
        """Puts tasks, in this order, ahead of everything already waiting."""
        self._agenda += reversed(tasks)

    def reactions(self, moment: Moment) -> list[Task]:
        """Returns the tasks of the special rules that act at a moment, for the caller to queue."""
        return self._react(self.view, moment) if self._react else []

    def waiting_task(self) -> Task | None:
        """Returns the task that will run next."""
        return self._agenda[-1] if self._agenda else None

    def spend(self, applied: Applied, times: int = 1) -> None:
        """Counts uses of an effect, if they are limited."""
        if applied.use and applied.effect.uses and times:
            self.emit(RuleUsed(applied.use.unit, applied.use, times))

    def resume(self, roll: Roll, dice: int) -> None:
        """Gives the waiting task the final faces of its roll of so many `dice`, if it still wants them."""
        task, self.overridden = self._agenda.pop(), True
        question = task.begin(self)
        self.overridden = False
        if isinstance(question, AskRoll) and question.dice == dice:
            task.answer(self, roll)
        elif question:
            self.then(task)

    def abandon_agenda(self) -> None:
        self._agenda.clear()

    def mark(self, id: str, *marks: Mark) -> None:
        """Gives a unit those of the marks that it lacks."""
        if gained := tuple(mark for mark in marks if mark not in self.unit(id).marks):
            self.emit(Marked(id, gained=gained))

    def unmark(self, id: str, *marks: Mark) -> None:
        """Takes from a unit those of the marks that it has."""
        if lost := tuple(mark for mark in marks if mark in self.unit(id).marks):
            self.emit(Marked(id, lost=lost))

    def mark_party(self, id: str, *marks: Mark) -> None:
        """Gives marks to a unit and the characters joined to it."""
        for member in self.view.party(self.unit(id)):
            self.mark(member.id, *marks)

    def unmark_party(self, id: str, *marks: Mark) -> None:
        """Takes marks from a unit and the characters joined to it."""
        for member in self.view.party(self.unit(id)):
            self.unmark(member.id, *marks)

    def log(
        self, kind: str, text: str, unit: str | None = None, *, dice: Sequence[int] = (), **facts: Any
    ) -> None:
        """Adds a line to the log. `facts` are LogLine's other fields, and the side defaults to the unit's."""
        if unit is not None:
            facts.setdefault("side", self.unit(unit).side)
        if dice:
            shown = facts.pop("dice_text", None) or faces_text(dice)
            facts["detail"] = " · ".join(filter(None, (shown, facts.get("detail"))))
        self.emit(Logged(LogLine(self.state.at + 1, kind, text, unit=unit, dice=tuple(dice), **facts)))

    def answer(self, action: Action) -> None:
        """Hands a legal action to the task that asked the question."""
        self._agenda.pop().answer(self, action)

    def run_to_next_question(self) -> None:
        """Runs tasks until one asks a question or none is left, and closes the action."""
        question = None
        while self._agenda and question is None:
            task = self._agenda.pop()
            question = task.begin(self)
            if question is not None:
                self._agenda.append(task)
        before, kept = self.state.agenda, 0
        while kept < min(len(before), len(self._agenda)) and before[kept] is self._agenda[kept]:
            kept += 1
        self.emit(AgendaChanged(len(before) - kept, tuple(self._agenda[kept:]), question))
