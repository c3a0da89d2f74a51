"""Morale tests, and when a unit must take one."""

from game.rules.effects.tags import is_lone_character
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.model.questions import Question
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, listed
from game.rules.morale.fall_back_and_regroup import (
    EndFallBack,
    FallBack,
    Regroup,
)
from game.rules.morale.leadership import (
    leadership_roll,
    morale_needed,
)
from game.rules.morale.leadership_task import LeadershipTask, LeadershipTerms


class MoraleTest(LeadershipTask, frozen=True, tag="MoraleTest"):
    """Tests a unit's Morale, and sets it falling back if it fails.

    `why` is a sentence for the card. After a combat, `beaten_by` names the winners.
    """

    unit: str
    why: str
    outnumbered: int = 0
    beaten_by: tuple[str, ...] = ()
    shocked_by: str | None = None

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not unit.on_table or unit.is_vehicle or unit.falling_back or unit.joined:
            return None
        if (roll := self.terms(view).roll).certain == "pass":
            game.log("morale", does(unit, "stand firm"), unit.id, detail=listed(roll.rules))
            return None
        return self.ask(
            game, f"Morale test: {unit.name}", self.why, morale_needed(view, unit, self.outnumbered)[1]
        )

    def terms(self, view: View) -> LeadershipTerms:
        unit, names = view.units[self.unit], ("morale", "tank shock") if self.shocked_by else ("morale",)
        roll = leadership_roll(view, unit, morale_needed(view, unit, self.outnumbered)[0], *names)
        return LeadershipTerms(unit, roll, "morale", "a Morale test")

    def failed(self, game: Transaction) -> None:
        unit = game.unit(self.unit)
        for member in game.view.party(unit):
            unit_operations.disengage(game, member.id)
            game.unmark(member.id, Mark.PINNED)
            game.mark(member.id, Mark.FALLING_BACK)
        # A unit that lost a combat must first outrun the winners' advance.
        excused = (self.shocked_by,) if self.shocked_by else self.beaten_by
        game.then(FallBack(unit.id, excused), *([] if self.beaten_by else [EndFallBack(unit.id)]))
        party = tuple(member.id for member in game.view.party(unit))
        game.then(*game.reactions(Moment("failing morale", party)))


class ShootingLosses(Task, frozen=True, tag="ShootingLosses"):
    """Queues the Morale tests that end a Shooting phase, from the models that each unit had `before` it."""

    before: dict[str, int]

    def begin(self, game: Transaction) -> Question | None:
        view, tests = game.view, []
        for unit in view.units.values():
            if unit.on_table and not unit.engaged and not unit.joined:
                began = sum(self.before[member.id] for member in view.party(unit))
                lost = began - sum(len(member.living) for member in view.party(unit))
                if lost > 0 and lost >= began * view.rules.morale.shooting_losses:
                    tests.append(MoraleTest(unit.id, f"It lost {lost} of its {began} models to shooting."))
        game.then(*tests)
        return None


def compulsory_tests(view: View, units: list[Unit]) -> list[Task]:
    """Returns the regroup and last-survivor tests that these units take as their turn begins."""
    tasks: list[Task] = []
    for unit in units:
        if unit.falling_back:
            tasks.append(Regroup(unit.id, "move"))
        elif _is_last_survivor(view, unit):
            tasks.append(MoraleTest(unit.id, "It is the last survivor of its squad."))
    return tasks


def _is_last_survivor(view: View, unit: Unit) -> bool:
    alone = unit.size > 1 and len(unit.living) == 1 and len(view.party(unit)) == 1
    return alone and not unit.engaged and not is_lone_character(view, unit)
