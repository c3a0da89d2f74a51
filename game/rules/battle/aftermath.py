"""The Assault phase's combats, and what follows each: the result, tests, follow-ups and piling in."""

from game.rules import changes
from game.rules.battle.following_up import FollowUp
from game.rules.battle.morale import Halt, MoraleTest
from game.rules.battle.movement import is_mobile, longest
from game.rules.battle.nerve import outnumbered_modifier
from game.rules.closing import footprints_of, paths_through
from game.rules.crowding import Crowd
from game.rules.questions import Question
from game.rules.roll_off import RollingOff
from game.rules.sides import Side
from game.rules.tasks import Draft, Task
from game.rules.units import LastMove, Mark, Unit
from game.rules.view import View
from game.rules.words import counted, does
from game.table.shapes import TOUCH, gap_between


def _standing(view: View, units: tuple[str, ...], side: Side) -> list[Unit]:
    return [
        unit for id in units if (unit := view.units[id]).side is side and unit.on_table and unit.can_fight
    ]


class CombatResult(Task, frozen=True, tag="CombatResult"):
    """`wounds` are those that each side caused. `winner` is set only if the players entered one."""

    units: tuple[str, ...]
    wounds: dict[Side, int]
    winner: Side | None = None

    def begin(self, game: Draft) -> Question | None:
        for id in self.units:
            game.unmark(id, Mark.CHARGING, Mark.ADVANCED)
            if not game.unit(id).can_fight:
                changes.disengage(game, id)
        view = game.view
        fought = {view.units[id].side for id in self.units if view.units[id].can_fight}
        left = [side for side in Side if _standing(view, self.units, side)]
        if len(fought) < 2 or not left:
            return None
        attacker, defender = (self.wounds.get(side, 0) for side in Side)
        by_wounds = None if attacker == defender else Side.ATTACKER if attacker > defender else Side.DEFENDER
        if winner := left[0] if len(left) == 1 else self.winner or by_wounds:
            tally = f"{counted(self.wounds.get(winner, 0), 'wound')} to {self.wounds.get(winner.other, 0)}"
            game.log("combat_result", f"The {winner} wins the combat", side=winner, detail=tally)
            game.then(Victory(self.units, winner))
        else:
            game.log("combat_result", "The combat is drawn", detail=f"{counted(attacker, 'wound')} each")
            game.then(
                RollingOff("A drawn combat: roll off", "The higher roller wins it."), Victory(self.units)
            )
        return None


class Victory(Task, frozen=True, tag="Victory"):
    """With no `winner`, the combat went to the last roll-off."""

    units: tuple[str, ...]
    winner: Side | None = None

    def begin(self, game: Draft) -> Question | None:
        view = game.view
        side = self.winner or view.roll_off_winner
        assert side
        winners, losers = _standing(view, self.units, side), _standing(view, self.units, side.other)
        ours, theirs = (sum(len(unit.living) for unit in units) for units in (losers, winners))
        modifier = outnumbered_modifier(view, ours, theirs)
        victors, beaten = (
            tuple(unit.id for unit in winners),
            tuple(unit.id for unit in losers if not unit.joined),
        )
        game.then(
            *(MoraleTest(id, "It lost the combat.", modifier, victors) for id in beaten),
            *(FollowUp(id, beaten, may_advance=self.winner is not None) for id in victors),
            *(Halt(id) for id in beaten),
            PileIn((*victors, *beaten)),
        )
        return None


class PileIn(Task, frozen=True, tag="PileIn"):
    units: tuple[str, ...]

    def begin(self, game: Draft) -> Question | None:
        for id in self.units:
            if Mark.FOLLOWED_UP not in game.unit(id).marks:
                pile_in(game, game.unit(id))
        return None


def pile_in(game: Draft, unit: Unit) -> None:
    view = game.view
    if (
        not (unit.on_table and unit.engaged and unit.can_fight and all(map(is_mobile, unit.living)))
        or unit.joined
    ):
        return
    foes = [place for id in unit.foes for place in view.units[id].footprints]
    ways = Crowd(view, unit, view.rules.morale.pile_in).close_in(footprints_of(view, unit), foes)
    paths = paths_through(view, unit, [way.end for way in ways])
    if (distance := longest(paths)) > TOUCH:
        changes.move(game, paths, LastMove("pile_in", distance))
        game.log("pile_in", does(unit, "pile in"), unit.id, moved=distance)


def is_in_contact(view: View, unit: Unit) -> bool:
    foes = [place for id in unit.foes for place in view.units[id].footprints]
    return gap_between(footprints_of(view, unit), foes) <= TOUCH


def next_combat(view: View) -> tuple[str, ...]:
    """The units of a combat that has yet to be fought this phase; none if all have been."""
    waiting = {id for id, unit in view.units.items() if unit.engaged and Mark.FOUGHT not in unit.marks}
    for first in view.units:
        if first in waiting:
            combat = [first]
            for id in combat:
                combat += [foe for foe in view.units[id].foes if foe in waiting and foe not in combat]
            if len(combat) > 1:
                return tuple(combat)
    return ()
