"""Falling back, regrouping, and being caught while falling back."""

from typing import Literal

from game.armies.profiles import Rule
from game.rules.effects.rolls import ChangedRoll, distance_text
from game.rules.effects.situation import Situation
from game.rules.engine import unit_operations
from game.rules.engine.tasks import Task, Transaction
from game.rules.engine.unit_operations import stop_falling_back, wipe_out
from game.rules.model.events import AllowanceSet
from game.rules.model.questions import AskRoll, Question
from game.rules.model.units import LastMove, Mark, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does, inches, listed
from game.rules.morale.fall_back_path import fall_back_paths, retreat
from game.rules.morale.leadership import (
    fall_back_roll,
    leadership,
    leadership_roll,
    morale_needed,
    rallies_untested,
    regroup_faults,
    rout_terms,
)
from game.rules.morale.leadership_task import LeadershipTask, LeadershipTerms
from game.rules.positions.cover import is_in_cover
from game.rules.terms.retreat import retreat_edge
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
        roll = fall_back_roll(view, unit)
        text = f"It runs {distance_text(roll)} straight for the {retreat_edge(view, unit)} edge."
        text += _prospects(view, unit, after_combat=bool(self.beaten_by))
        return AskRoll(
            side=unit.side,
            title=f"Fall back: {unit.name}",
            text=text,
            unit=unit.id,
            purpose="fall_back",
            dice=roll.test.size,
            excused=self.beaten_by,
        )

    def changed_roll(self, view: View, unit: str | None) -> ChangedRoll | None:
        return fall_back_roll(view, view.units[self.unit])

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.unit)
        roll = fall_back_roll(view, unit)
        total = max(0, roll.test.total(faces))
        run = retreat(view, unit, total, self.beaten_by)
        paths = fall_back_paths(view, unit, run) if run.routes and not run.crossfire else None
        distance = run.distance if paths else 0.0
        game.log(
            "fall_back",
            f"{does(unit, 'fall back')} {inches(distance)}" if paths else f"{unit.name} cannot get away",
            unit.id,
            dice=faces,
            detail=", ".join([*roll.rules, *["slowed by difficult terrain"] * run.slowed]),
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
            unit_operations.move_models(game, paths, LastMove("fall_back", distance, total))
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
    "move": ("It may stop falling back.", "If it fails, it falls back again."),
    "cover": ("It has fallen back into cover, and may stop there.", ""),
    "edge": ("It is at the table edge, and may stop there.", "If it fails, it leaves for good."),
}
"""Why the test is taken, and what failure costs."""


class Regroup(LeadershipTask, frozen=True, tag="Regroup"):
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
            self.failed(game)
            return None
        if rallies_untested(view, unit):
            self.passed(game)
            return None
        why, stakes = _OCCASIONS[self.occasion]
        return self.ask(game, f"Regroup: {unit.name}", why, morale_needed(view, unit)[1], stakes=stakes)

    def terms(self, view: View) -> LeadershipTerms:
        unit = view.units[self.unit]
        roll = leadership_roll(view, unit, morale_needed(view, unit)[0], "regroup")
        return LeadershipTerms(unit, roll, "regroup", "a test to regroup")

    def passed(self, game: Transaction) -> None:
        unit = game.unit(self.unit)
        roll = self.terms(game.view).roll
        regroup(game, unit, listed(roll.rules) if roll.certain else "")
        if self.occasion == "move":
            for member in game.view.party(unit):
                game.mark(member.id, Mark.REGROUPED, Mark.MOVED)
                game.emit(AllowanceSet(member.id, game.view.rules.morale.regroup_move))

    def failed(self, game: Transaction) -> None:
        unit = game.unit(self.unit)
        if self.occasion == "move":
            game.then(FallBack(unit.id), EndFallBack(unit.id))
        elif self.occasion == "edge":
            for member in game.view.party(unit):
                unit_operations.lose_unit(game, member.id, Whereabouts.FLED)
                game.log("fled", does(member, "flee the table"), member.id)


class CaughtFallingBack(LeadershipTask, frozen=True, tag="Caught"):
    """A unit that is falling back has been reached: it regroups and fights, or is destroyed."""

    unit: str
    by_advance: bool = False

    def begin(self, game: Transaction) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back):
            return None
        if self.terms(view).roll.certain == "pass" or (
            self.by_advance and Situation(view, unit).has(Rule.KNOW_NO_FEAR)
        ):
            regroup(game, unit, "it turns and fights")
            return None
        why = "It was caught while falling back: it turns and fights, or is destroyed."
        return self.ask(
            game, f"Caught: {unit.name}", why, f"Ld {leadership(view, unit)}, unmodified", "caught"
        )

    def terms(self, view: View) -> LeadershipTerms:
        unit = view.units[self.unit]
        roll = leadership_roll(view, unit, leadership(view, unit), "regroup")
        return LeadershipTerms(unit, roll, "regroup", "a test to turn and fight")

    def passed(self, game: Transaction) -> None:
        regroup(game, game.unit(self.unit), "it turns and fights")

    def failed(self, game: Transaction) -> None:
        wipe_out(game, game.unit(self.unit), "destroyed", "caught and cut down")
