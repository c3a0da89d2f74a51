"""The steps that choose a quarter, roll a number, or only tell the players something."""

import math

from msgspec.structs import replace

from game.rules.engine.tasks import Task, Transaction
from game.rules.model.events import EdgeSet, Event, NumberRolled, QuarterSet
from game.rules.model.questions import AskChoice, AskRoll, Choice, Question, Topic
from game.rules.model.scenario import ChooseQuarter, RollNumber, Tell
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.table.quarters import Quarter
from game.table.zones import Edge


class ChoosingQuarter(Task, frozen=True, tag="ChoosingQuarter"):
    """Asks a side for its quarter, which settles the other side's, and both their edges."""

    step: ChooseQuarter
    side: Side

    def begin(self, game: Transaction) -> Question | None:
        hints = {
            quarter: f"The {self.side.other} gets the {other_quarter(game.view, self.step, quarter)}"
            for quarter in Quarter
        }
        which = (
            "one diagonally opposite" if self.step.other == "diagonal" else f"one along the {self.step.other}"
        )
        return AskChoice(
            Topic.QUARTER,
            tuple(Choice(quarter.value, capitalised(quarter), hint) for quarter, hint in hints.items()),
            side=self.side,
            title="Choose your quarter",
            text=self.step.text or f"The {self.side.other} gets the {which}.",
        )

    def chosen(self, game: Transaction, option: str) -> None:
        game.emit(*quarter_events(game.view, self.step, self.side, Quarter(option)))
        for side, verb in ((self.side, "takes"), (self.side.other, "gets")):
            game.log(
                "quarter", f"The {side} {verb} the {game.view.mission.quarters[side]} quarter", side=side
            )


def other_quarter(view: View, step: ChooseQuarter, ours: Quarter) -> Quarter:
    """Gives the quarter that the other side gets, when one side takes `ours`."""
    long, short = _long_and_short(view, ours)
    return ours.mirrored(
        *{"diagonal": (long, short), "same short edge": (long,), "same long edge": (short,)}[step.other]
    )


def quarter_events(view: View, step: ChooseQuarter, side: Side, ours: Quarter) -> list[Event]:
    """Gives the events by which a side takes a quarter.

    Each side's edge is the one that the two do not share.
    """
    events: list[Event] = []
    for each, quarter in ((side, ours), (side.other, other_quarter(view, step, ours))):
        long, short = _long_and_short(view, quarter)
        events += [
            QuarterSet(each, quarter),
            EdgeSet(short if step.other == "same long edge" else long, each),
        ]
    return events


def _long_and_short(view: View, quarter: Quarter) -> list[Edge]:
    return sorted(quarter.edges, key=lambda edge: -view.table.area.length(edge))


class RollingNumber(Task, frozen=True, tag="RollingNumber"):
    """Rolls a named number. `kept` are the dice so far that have not had to be rolled again."""

    step: RollNumber
    side: Side | None = None
    kept: tuple[int, ...] = ()

    def begin(self, game: Transaction) -> Question | None:
        step = self.step
        how = (
            ""
            if step.sides == 6
            else " Each die is divided to suit."
            if 6 % step.sides == 0
            else f" Use a D6, and roll it again if it shows more than {step.sides}."
        )
        text = f"{step.text} Roll {step.dice if step.dice > 1 else 'a '}D{step.sides}.{how}".strip()
        return AskRoll(
            "number",
            step.dice - len(self.kept),
            side=self.side or Side.ATTACKER,
            title=f"Roll for the {step.named}",
            text=text,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        step = self.step
        is_divided = 6 % step.sides == 0
        kept = self.kept + tuple(
            math.ceil(f * step.sides / 6) if is_divided else f for f in faces if is_divided or f <= step.sides
        )
        whose = f"The {self.side}'s" if self.side else "The"
        if len(kept) < step.dice:
            game.log("number", f"{whose} {step.named} is rolled again", side=self.side, dice=faces)
            game.then(replace(self, kept=kept))
        else:
            game.emit(NumberRolled(step.named, sum(kept) + step.plus, self.side))
            game.log("number", f"{whose} {step.named} is {sum(kept) + step.plus}", side=self.side, dice=faces)


class Telling(Task, frozen=True, tag="Telling"):
    """Waits until the players have read a step's text."""

    step: Tell
    side: Side

    def begin(self, game: Transaction) -> Question | None:
        return AskChoice(
            Topic.NOTICE,
            (Choice("go on", "Go on"),),
            side=self.side,
            title=self.step.title,
            text=self.step.text,
        )

    def chosen(self, game: Transaction, option: str) -> None:
        game.log("notice", self.step.title, detail=self.step.text)
