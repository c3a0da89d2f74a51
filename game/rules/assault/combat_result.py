"""Who wins a combat, and the tests and moves that follow from it."""

from game.rules.assault.advance_and_consolidate import FollowUp
from game.rules.assault.pile_in import PileIn
from game.rules.effects.situation import Situation
from game.rules.engine import unit_operations
from game.rules.engine.roll_off import RollingOff
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.model.questions import Question
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, listed
from game.rules.morale.fall_back_and_regroup import EndFallBack
from game.rules.morale.leadership import outnumbered_modifier
from game.rules.morale.morale_tests import MoraleTest


def _standing(view: View, units: tuple[str, ...], side: Side) -> list[Unit]:
    return [
        unit for id in units if (unit := view.units[id]).side is side and unit.on_table and unit.can_fight
    ]


def _weight(view: View, unit: Unit) -> int:
    """Gives how many models a unit counts as, for outnumbering."""
    return sum(
        Situation(view, unit, model).figure("outnumbering weight", 1).value or 0 for model in unit.living
    )


class CombatResult(Task, frozen=True, tag="CombatResult"):
    """Settles who won a combat from the `wounds` that each side caused, unless a `winner` was entered."""

    units: tuple[str, ...]
    wounds: dict[Side, int]
    winner: Side | None = None

    def begin(self, game: Transaction) -> Question | None:
        for id in self.units:
            game.unmark(id, Mark.CHARGING, Mark.ADVANCED)
            if not game.unit(id).can_fight:
                unit_operations.disengage(game, id)
        view = game.view
        fought = {view.units[id].side for id in self.units if view.units[id].can_fight}
        left = [side for side in Side if _standing(view, self.units, side)]
        if len(fought) < 2 or not left:
            return None
        wounds = {side: self.wounds.get(side, 0) for side in Side}
        rules: dict[str, None] = {}
        for side in Side:
            bonuses = [
                Situation(view, unit).figure("combat result", 0) for unit in _standing(view, self.units, side)
            ]
            # One banner counts once, however many units of the combat it reaches.
            wounds[side] += sum(bonus.value or 0 for bonus in set(bonuses))
            rules |= dict.fromkeys(rule for bonus in bonuses for rule in bonus.rules)
        attacker, defender, note = *wounds.values(), f" ({listed(rules)})" if rules else ""
        by_wounds = None if attacker == defender else Side.ATTACKER if attacker > defender else Side.DEFENDER
        if winner := left[0] if len(left) == 1 else self.winner or by_wounds:
            tally = f"{counted(wounds[winner], 'wound')} to {wounds[winner.other]}{note}"
            game.log("combat_result", f"The {winner} wins the combat", side=winner, detail=tally)
            game.then(CombatWon(self.units, winner))
        else:
            game.log(
                "combat_result", "The combat is drawn", detail=f"{counted(attacker, 'wound')} each{note}"
            )
            game.then(
                RollingOff("A drawn combat: roll off", "The higher roller wins it."), CombatWon(self.units)
            )
        return None


class CombatWon(Task, frozen=True, tag="Victory"):
    """Queues the Morale tests and moves that follow a win. With no `winner`, the last roll-off decides."""

    units: tuple[str, ...]
    winner: Side | None = None

    def begin(self, game: Transaction) -> Question | None:
        view = game.view
        side = self.winner or view.roll_off_winner
        assert side
        winners, losers = _standing(view, self.units, side), _standing(view, self.units, side.other)
        ours, theirs = (sum(_weight(view, unit) for unit in units) for units in (losers, winners))
        modifier = outnumbered_modifier(view, ours, theirs)
        victors, beaten = (
            tuple(unit.id for unit in winners),
            tuple(unit.id for unit in losers if not unit.joined),
        )
        game.then(
            *(MoraleTest(id, "It lost the combat.", modifier, victors) for id in beaten),
            *(FollowUp(id, beaten, may_advance=self.winner is not None) for id in victors),
            *(EndFallBack(id) for id in beaten),
            *game.reactions(Moment("after combat", (*victors, *beaten))),
            PileIn((*victors, *beaten)),
        )
        return None


def next_combat(view: View) -> tuple[str, ...]:
    """Returns the units of a combat that has yet to be fought this phase, or none if all have been."""
    waiting = {id for id, unit in view.units.items() if unit.engaged and Mark.FOUGHT not in unit.marks}
    for first in view.units:
        if first in waiting:
            combat = [first]
            for id in combat:
                combat += [foe for foe in view.units[id].foes if foe in waiting and foe not in combat]
            if len(combat) > 1:
                return tuple(combat)
    return ()
