"""Falling back, regrouping, and being caught while falling back."""

from typing import Literal

from game.armies.profiles import Rule
from game.rules.dice.chances import dice_name
from game.rules.effects.situation import Situation
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import stop_falling_back, wipe_out
from game.rules.model.events import AllowanceSet
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import LastMove, Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does, inches, listed
from game.rules.morale.fall_back_path import fall_back_paths, is_in_cover, retreat
from game.rules.morale.leadership import (
    ask_test,
    fall_back_dice,
    leadership,
    morale_needed,
    rallies_untested,
    regroup_faults,
    rout_terms,
    take_test,
)
from game.table.spatial_index import EDGE


def regroup(game: Transaction, unit: Unit, why: str = "") -> None:
    """Stops a unit falling back, and logs that it regroups."""
    stop_falling_back(game, unit.id)
    game.log("rally", does(unit, "regroup"), unit.id, detail=why)


def _prospects(view: View, unit: Unit, after_combat: bool) -> str:
    """Says whether a unit can regroup. The move that it is about to make may mend all but its strength."""
    if Situation(view, unit).has(Rule.KNOW_NO_FEAR):
        text = " It knows no fear, and regroups where it stops"
        if (terms := rout_terms(view, unit)) and terms.regroup == "test-only":
            return f"{text}."
        return (
            f"{text} if it is coherent and no enemy is within {inches(view.rules.morale.regroup_clearance)}."
        )
    if after_combat or not (bars := regroup_faults(view, unit)):
        return ""
    return f" It may not regroup{'' if unit.under_half else ' where it stands'}: {listed(bars)}."


class FallBack(Task, frozen=True, tag="FallBack"):
    """Rolls and makes a fall-back move. A unit that is trapped or caught in crossfire is destroyed."""

    unit: str
    beaten_by: tuple[str, ...] = ()

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back):
            return None
        dice = fall_back_dice(view, unit)
        text = f"It runs {dice_name(dice)}″ straight for the {view.line_of_retreat(unit)} edge."
        text += _prospects(view, unit, after_combat=bool(self.beaten_by))
        return AskRoll(
            side=unit.side,
            title=f"Fall back: {unit.name}",
            text=text,
            unit=unit.id,
            purpose="fall_back",
            dice=dice,
            excused=self.beaten_by,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.unit)
        run = retreat(view, unit, sum(faces), self.beaten_by)
        paths = fall_back_paths(view, unit, run) if run.routes and not run.crossfire else None
        distance = run.distance if paths else 0.0
        game.log(
            "fall_back",
            f"{does(unit, 'fall back')} {inches(distance)}" if paths else f"{unit.name} cannot get away",
            unit.id,
            dice=faces,
            detail="slowed by difficult terrain" if run.slowed else "",
            moved=distance,
            stopped_by=run.crossfire or (EDGE if run.at_edge else None),
            marker=run.lane.outline,
        )
        if run.crossfire:
            how = f"cut down in crossfire by {game.unit(run.crossfire).name}"
            wipe_out(game, unit, "crossfire", how, run.crossfire)
        elif not paths:
            wipe_out(game, unit, "destroyed", "trapped and destroyed")
        else:
            unit_operations.move_models(game, paths, LastMove("fall_back", distance, sum(faces)))
            game.mark_party(unit.id, Mark.MOVED, Mark.COMMITTED)
            if run.at_edge:
                game.then(Regroup(unit.id, "edge"))


class EndFallBack(Task, frozen=True, tag="Halt"):
    """The end of a fall-back move, where a unit in cover or one that knows no fear may regroup."""

    unit: str

    def begin(self, game: Transaction) -> Question | None:
        unit = game.unit(self.unit)
        if not (unit.on_table and unit.falling_back) or _knows_no_fear(game, unit):
            return None
        if is_in_cover(game.view, unit):
            game.then(Regroup(unit.id, "cover"))
        return None


def _knows_no_fear(game: Transaction, unit: Unit) -> bool:
    """Regroups it at the end of a fall-back move, if that rule lets it."""
    rallies = Situation(game.view, unit).has(Rule.KNOW_NO_FEAR) and not regroup_faults(
        game.view, unit, at_any_strength=True
    )
    if rallies:
        regroup(game, unit, "know no fear")
    return rallies


_OCCASIONS = {
    "move": "If it fails, it falls back again.",
    "cover": "It has fallen back into cover.",
    "edge": "It is at the table edge: if it fails, it leaves for good.",
}


class Regroup(Task, frozen=True, tag="Regroup"):
    """Lets a unit that is falling back try to regroup. The `occasion` settles what failure costs it."""

    unit: str
    occasion: Literal["move", "cover", "edge"]

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back) or unit.joined:
            return None
        if self.occasion == "edge" and _knows_no_fear(game, unit):
            return None
        if bars := regroup_faults(view, unit):
            may_later = not unit.under_half or Situation(view, unit).has(Rule.KNOW_NO_FEAR)
            when = " before it moves" if may_later and self.occasion == "move" else ""
            game.log("no_regroup", f"{unit.name} may not regroup{when}", unit.id, detail=listed(bars))
            self._fail(game, unit)
            return None
        if rallies_untested(view, unit):
            self._pass(game, unit)
            return None
        why = _OCCASIONS[self.occasion]
        return ask_test(view, unit, "regroup", f"Regroup: {unit.name}", why, morale_needed(view, unit))

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        passed = take_test(
            game, unit, "regroup", faces, morale_needed(game.view, unit)[0], "a test to regroup"
        )
        (self._pass if passed else self._fail)(game, unit)

    def _pass(self, game: Transaction, unit: Unit) -> None:
        regroup(game, unit)
        if self.occasion == "move":
            for member in game.view.party(unit):
                game.mark(member.id, Mark.REGROUPED, Mark.MOVED)
                game.emit(AllowanceSet(member.id, game.view.rules.morale.regroup_move))

    def _fail(self, game: Transaction, unit: Unit) -> None:
        if self.occasion == "move":
            game.then(FallBack(unit.id), EndFallBack(unit.id))
        elif self.occasion == "edge":
            for member in game.view.party(unit):
                unit_operations.lose_unit(game, member.id, Whereabouts.FLED)
                game.log("fled", does(member, "flee the table"), member.id)


class CaughtFallingBack(Task, frozen=True, tag="Caught"):
    """A unit that is falling back has been reached: it regroups and fights, or is destroyed."""

    unit: str
    by_advance: bool = False

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back):
            return None
        if Situation(view, unit).has(Rule.FEARLESS) or (
            self.by_advance and Situation(view, unit).has(Rule.KNOW_NO_FEAR)
        ):
            regroup(game, unit, "it turns and fights")
            return None
        needs = leadership(view, unit)
        why = "It was caught while falling back: it turns and fights, or is destroyed."
        return ask_test(view, unit, "caught", f"Caught: {unit.name}", why, (needs, f"Ld {needs}, unmodified"))

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        if take_test(game, unit, "regroup", faces, leadership(game.view, unit), "a test to turn and fight"):
            regroup(game, unit, "it turns and fights")
        else:
            wipe_out(game, unit, "destroyed", "caught and cut down")
