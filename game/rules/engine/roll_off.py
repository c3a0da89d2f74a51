"""Each side rolls a die, again on a tie."""

import math
from itertools import islice

from msgspec.structs import replace

from game.rules.dice.chances import dice_name
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.events import RolledOff
from game.rules.model.questions import AskRoll, Question
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised


def first_turn_roll(view: View, side: Side) -> ChangedRoll:
    """Describes a side's roll for the first turn, by the rules of whichever unit helps it most."""
    rolls = (changed_roll(Situation(view, unit), DiceTest(), "first turn") for unit in view.units_of(side))
    return max(
        (roll for roll in rolls if roll.rules),
        key=lambda roll: math.fsum(total * chance for total, chance in roll.test.totals()),
        default=ChangedRoll(DiceTest()),
    )


class RollingOff(Task, frozen=True, tag="RollingOff"):
    """Rolls a die for each side until one of them wins. Special rules count in a roll for the first turn."""

    title: str
    text: str = ""
    again: bool = False
    first_turn: bool = False
    rerolled: tuple[Side, ...] = ()
    """These sides have had their re-roll."""
    to_beat: int | None = None
    """The last of those sides is now making it, against this total."""

    def _rolls(self, view: View) -> dict[Side, ChangedRoll]:
        return {s: first_turn_roll(view, s) if self.first_turn else ChangedRoll(DiceTest()) for s in Side}

    def begin(self, game: Transaction) -> Question | None:
        rolls = self._rolls(game.view)
        if self.to_beat is not None:
            side = self.rerolled[-1]
            text = f"The {side} rolls again{rolls[side].note}, and must beat {self.to_beat}."
            return AskRoll("roll_off", rolls[side].test.size, side=side, title="Roll again", text=text)
        attacker, defender = (roll.test.size for roll in rolls.values())
        whose = "The first die is the attacker's, the second the defender's."
        if attacker + defender > 2:
            whose = f"The attacker rolls {dice_name(attacker)} first, and the defender rolls the rest."
        return AskRoll(
            side=game.view.active or Side.ATTACKER,
            title="A tie: roll again" if self.again else self.title,
            text=f"{self.text} {whose}".strip(),
            purpose="roll_off",
            dice=attacker + defender,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        rolls, dice = self._rolls(game.view), iter(faces)
        totals = {
            side: self.to_beat
            if self.to_beat is not None and side is not self.rerolled[-1]
            else roll.test.total(list(islice(dice, roll.test.size)))
            for side, roll in rolls.items()
        }
        detail = ", ".join(f"{side} {totals[side]}{rolls[side].note}" for side in Side)
        winner, loser = sorted(Side, key=totals.__getitem__, reverse=True)
        if totals[winner] == totals[loser]:
            game.log("roll_off", "The roll-off is tied", dice=faces, detail=detail)
            game.then(replace(self, again=True, to_beat=None))
        elif (again := rolls[loser].again) and loser not in self.rerolled:
            game.spend(again)
            text = f"{capitalised(again.rule)}: the {loser} rolls again"
            game.log("reroll", text, side=loser, dice=faces, detail=detail)
            game.then(replace(self, rerolled=(*self.rerolled, loser), to_beat=totals[winner]))
        else:
            game.emit(RolledOff(winner))
            game.log("roll_off", f"The {winner} wins the roll-off", side=winner, dice=faces, detail=detail)
