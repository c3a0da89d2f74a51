"""The sweeping advance and consolidation."""

from game.armies.profiles import Rule
from game.rules.dice.dice_test import DiceTest
from game.rules.effects.rolls import ChangedRoll, changed_roll, distance_text
from game.rules.effects.situation import Situation
from game.rules.effects.tags import party_rules
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import stop_falling_back, wipe_out
from game.rules.model.questions import AskChoice, AskRoll, Choice, Question, Topic
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, inches, listed
from game.rules.morale.fall_back_and_regroup import CaughtFallingBack
from game.rules.morale.leadership import advance_dice
from game.rules.movement.allowance import held_by_a_stuck_vehicle, reasons_held_still, slowest_inches
from game.rules.movement.approach import run_round_friends, straight_run
from game.rules.movement.free_move import grant_free_move
from game.rules.movement.pursuit import make_straight_run, quarry_of
from game.rules.positions.distances import direction_to, nearest_of


def _fleeing(view: View, among: tuple[str, ...]) -> list[Unit]:
    return [
        unit for id in among if (unit := view.units[id]).on_table and unit.falling_back and not unit.joined
    ]


def _prey(view: View, unit: Unit, beaten: tuple[str, ...], opening: bool) -> Unit | None:
    """Its quarry, as the battle opens. Later, the unit that it put to flight, or else the nearest enemy."""
    if opening:
        return quarry_of(view, unit)
    return nearest_of(view, unit, _fleeing(view, beaten) or view.on_table(unit.side.other))


def _is_free(view: View, unit: Unit) -> bool:
    return unit.on_table and unit.can_fight and not unit.joined and not reasons_held_still(unit, view)


def consolidation(view: View, unit: Unit) -> float:
    """Gives how far a unit and its characters may consolidate."""
    usual = view.rules.morale.consolidate
    return min(slowest_inches(view, member, "consolidate", usual) for member in view.party(unit))


def advance_roll(view: View, unit: Unit) -> ChangedRoll:
    """Describes the roll for how far a unit advances."""
    return changed_roll(Situation(view, unit), DiceTest(dice=advance_dice(view, unit)), "advance")


def _why_no_advance(view: View, unit: Unit) -> str:
    if any(Situation(view, member).has(Rule.HEAVY_ARMOUR) for member in view.party(unit)):
        return "Units in heavy armour only consolidate."
    if stuck := held_by_a_stuck_vehicle(unit):
        return f"{stuck[0]}, so it may only consolidate."
    rules = party_rules(view, unit, "only consolidates")
    return f"It may only consolidate ({listed(rules)})." if rules else ""


class FollowUp(Task, frozen=True, tag="FollowUp"):
    """The choice of a unit whose enemy has fled or died, or of one that makes an opening move."""

    unit: str
    beaten: tuple[str, ...] = ()
    may_advance: bool = True
    opening: bool = False

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not _is_free(view, unit):
            return None
        choices = [
            Choice(
                "consolidate",
                "Consolidate",
                f"Up to {inches(consolidation(view, unit))} in any direction",
            ),
            Choice("stay", "Stay put"),
        ]
        prey = _prey(view, unit, self.beaten, self.opening)
        barred = _why_no_advance(view, unit)
        if prey and self.may_advance and not barred and advance_dice(view, unit):
            if not self.opening and (rules := party_rules(view, unit, "must pursue")):
                game.log("rule", f"{unit.name} must advance ({listed(rules)})", unit.id)
                self.chosen(game, "advance")
                return None
            hint = f"{distance_text(advance_roll(view, unit))} straight at {prey.name}"
            if prey.id in self.beaten and prey.last_move and prey.last_move.rolled:
                hint += f"; beating their roll of {prey.last_move.rolled} catches them"
            choices.insert(0, Choice("advance", "Advance", hint))
            text = f"Advance {hint}, or consolidate."
        else:
            text = barred or "It may only consolidate."
        return AskChoice(
            side=unit.side,
            title=f"{'Opening move' if self.opening else 'Follow up'}: {unit.name}",
            text=text,
            unit=unit.id,
            target=prey.id if prey else None,
            topic=Topic.FOLLOW_UP,
            choices=tuple(choices),
        )

    def chosen(self, game: Transaction, option: str) -> None:
        unit = game.unit(self.unit)
        game.mark_party(unit.id, Mark.FOLLOWED_UP)
        if option == "advance":
            game.then(Advance(unit.id, self.beaten, self.opening))
        elif option == "consolidate":
            grant_free_move(game, unit, consolidation(game.view, unit), "consolidate")
        else:
            game.log("consolidate", does(unit, "stay put"), unit.id, moved=0.0)


class Advance(Task, frozen=True, tag="Advance"):
    """Rolls and makes a sweeping advance, which may run down a `beaten` unit."""

    unit: str
    beaten: tuple[str, ...] = ()
    opening: bool = False

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not _is_free(view, unit) or not (prey := _prey(view, unit, self.beaten, self.opening)):
            return None
        return AskRoll(
            side=unit.side,
            title=f"Advance: {unit.name}",
            text=f"It runs at {prey.name}, round any friends, and stops at the first enemy that it touches.",
            unit=unit.id,
            target=prey.id,
            purpose="advance",
            dice=advance_roll(view, unit).test.size,
            follows=True,
        )

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll:
        return advance_roll(view, view.units[self.unit])

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.unit)
        prey = _prey(view, unit, self.beaten, self.opening)
        assert prey
        roll = advance_roll(view, unit)
        direction, rolled = direction_to(view, unit, prey), max(0, roll.test.total(faces))
        outrun = bool(prey.id in self.beaten and prey.falling_back and rolled > _fled(prey))
        if outrun and not Situation(view, prey).has(Rule.KNOW_NO_FEAR):
            wipe_out(game, prey, "destroyed", f"run down by {unit.name}", unit.id)
        view = game.view
        escaped = [fled for fled in _fleeing(view, self.beaten) if _fled(fled) >= rolled]
        sparing = [member for fled in escaped for member in view.party(fled)]
        target = view.units[prey.id] if prey not in escaped and view.units[prey.id].on_table else None
        run = straight_run(view, unit, direction, rolled, target, sparing)
        run, paths = run_round_friends(view, unit, run, rolled, target, sparing)
        make_straight_run(game, "advance", unit, prey, run, faces, paths, roll)
        if not self.opening:
            game.mark_party(unit.id, Mark.FOUGHT)
        terms = view.scenario.battle.opening_move
        for id in run.touching:
            game.mark_party(unit.id, Mark.ADVANCED)
            if self.opening and terms and terms.caught == "fight":
                stop_falling_back(game, id)
            else:
                game.then(CaughtFallingBack(id, by_advance=True))


def _fled(unit: Unit) -> int:
    return unit.last_move.rolled or 0 if unit.last_move else 0
