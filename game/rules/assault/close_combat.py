"""Fighting one whole combat."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from game.armies.profiles import Profile
from game.rules.assault.combat_result import CombatResult
from game.rules.assault.strikes_and_initiative import Strike, batches_of, step_name
from game.rules.assault.who_strikes_whom import strikes_of
from game.rules.attacks.attack_stats import fights_unknown
from game.rules.attacks.notes_for_players import fighting_notes, log_notes
from game.rules.attacks.wounds_and_vehicle_damage import RollAttack, take_result
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.engine.unit_operations import forget_combat_choices
from game.rules.model.actions import Action, EnterResult
from game.rules.model.events import CombatWoundsSet
from game.rules.model.questions import AskChoice, AskResult, Choice, Question, Topic
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import listed

ROLL = "roll"
ENTER = "enter"


def fighters(view: View, ids: Sequence[str]) -> list[Unit]:
    """Lists those of the units that are still in the combat, the active side's first."""
    units = [view.units[id] for id in ids if view.units[id].on_table and view.units[id].engaged]
    return sorted(units, key=lambda unit: unit.side is not view.active)


def moments_before(view: View, units: Sequence[Unit]) -> Iterator[Moment]:
    """Yields the moments at which rules may act before a round of combat."""
    for unit in units:
        chargers = [id for id in unit.foes if Mark.CHARGING in view.units[id].marks]
        if Mark.CHARGING in unit.marks:
            yield Moment("charging", (unit.id,), unit.foes[0])
        if chargers:
            yield Moment("charged", (unit.id,), chargers[0])
        yield Moment("fighting", (unit.id,), unit.foes[0])


def _billing(units: Sequence[Unit]) -> str:
    first = units[0].side
    return " against ".join(listed(u.name for u in units if u.side is side) for side in (first, first.other))


class Fight(Task, frozen=True, tag="Fight"):
    """Fights one combat, by rolling its blows or by taking a result that the players enter."""

    units: tuple[str, ...]
    entering: bool = False
    announced: bool = False
    """The rules that act as a charge strikes home, or as a round begins, have done so."""

    def begin(self, game: Transaction) -> Question | None:
        units = fighters(game.view, self.units)
        if len({unit.side for unit in units}) < 2:
            game.then(CombatResult(self.units, dict.fromkeys(Side, 0), None))
            return None
        if not self.announced and (
            before := [task for moment in moments_before(game.view, units) for task in game.reactions(moment)]
        ):
            game.then(*before, replace(self, announced=True))
            return None
        side, first, last, billing = units[0].side, units[0].id, units[-1].id, _billing(units)
        if self.entering or any(fights_unknown(unit) for unit in units):
            ids, text = tuple(unit.id for unit in units), f"{billing}. Enter both sides' losses."
            title = "Enter the result"
            return AskResult(ids, True, side=side, title=title, text=text, unit=first, target=last)
        choices = (
            Choice(ROLL, "Fight", "The referee rolls every blow"),
            Choice(ENTER, "Enter the result", "Settle it on the desk, and enter the losses"),
        )
        title = "Close combat"
        return AskChoice(
            Topic.FIGHT, choices, side=side, title=title, text=f"{billing}.", unit=first, target=last
        )

    def answer(self, game: Transaction, action: Action) -> None:
        if not isinstance(action, EnterResult):
            super().answer(game, action)
            return
        units = self._announce(game)
        wounds = dict.fromkeys(Side, 0)
        for loss in action.losses:
            wounds[game.unit(loss.unit).side.other] += loss.wounds + (loss.damage is not None)
        game.then(CombatResult(self.units, wounds, action.winner))
        take_result(game, action, units[0].side)

    def chosen(self, game: Transaction, option: str) -> None:
        if option == ENTER:
            game.then(replace(self, entering=True))
        else:
            strikes = strikes_of(game.view, fighters(game.view, self.units))
            armed = {
                game.unit(s.unit).models[n].profile for s in strikes if not s.supporting for n in s.models
            }
            self._announce(game, armed)
            game.emit(CombatWoundsSet(dict.fromkeys(Side, 0)))
            game.then(InitiativeSteps(self.units, tuple(strikes)))

    def _announce(self, game: Transaction, armed: set[Profile] | None = None) -> list[Unit]:
        units = fighters(game.view, self.units)
        game.log("fight", _billing(units), units[0].id, target=units[-1].id)
        log_notes(game, units[0].id, fighting_notes(units, armed))
        for unit in units:
            forget_combat_choices(game, unit.id)
        return units


class InitiativeSteps(Task, frozen=True, tag="Blows"):
    """Rolls the strikes that are yet to be made in a combat, one Initiative at a time."""

    units: tuple[str, ...]
    strikes: tuple[Strike, ...]
    since: int = 0
    """Only version 1 of the save format uses it: the line of the log at which the combat began."""

    def begin(self, game: Transaction) -> Question | None:
        if not self.strikes:
            game.then(CombatResult(self.units, dict(game.state.combat_wounds or {}), None))
            game.emit(CombatWoundsSet(None))
            return None
        step = self.strikes[0].step
        batches = batches_of(game.view, (strike for strike in self.strikes if strike.step == step))
        if batches:
            names = dict.fromkeys(game.unit(batch.blow.unit).name for batch in batches)
            game.log("initiative", f"{step_name(step)}: {listed(names)}")
        later = tuple(strike for strike in self.strikes if strike.step != step)
        game.then(RollAttack(tuple(batches)), replace(self, strikes=later))
        return None
