"""Morale tests, falling back and regrouping."""

from typing import Literal

from game.armies.profiles import Rule
from game.rules import changes
from game.rules.battle.nerve import (
    fall_back_dice,
    leadership,
    morale_needed,
    passes,
    rallies_untested,
    regroup_bars,
)
from game.rules.battle.retreat import is_in_cover, retreat, settled
from game.rules.chase import turn_and_fight
from game.rules.dice import dice_name
from game.rules.events import Allowed
from game.rules.questions import AskRoll, Question
from game.rules.tasks import Draft, Task
from game.rules.units import LastMove, Mark, Unit, Whereabouts
from game.rules.view import View
from game.rules.words import does, inches, listed
from game.table.index import EDGE


def ask_test(view: View, unit: Unit, purpose: str, title: str, why: str, needed: tuple[int, str]) -> AskRoll:
    needs, working = needed
    text = f"{why} It passes on {max(needs, view.rules.morale.always_passes)} or less ({working})."
    return AskRoll(
        side=unit.side, title=title, text=text, unit=unit.id, purpose=purpose, dice=view.rules.morale.dice
    )


def take_test(game: Draft, unit: Unit, kind: str, faces: tuple[int, ...], needs: int, test: str) -> bool:
    passed = passes(game.view, faces, needs)
    text = f"{does(unit, 'pass' if passed else 'fail')} {test}"
    game.log(
        kind, text, unit.id, dice=faces, needs=needs, passed=int(passed), detail=f"needed {needs} or less"
    )
    return passed


def destroy(game: Draft, unit: Unit, kind: str, how: str, by: str | None = None) -> None:
    """Wipes out a unit and its characters: `how` follows each name in the log."""
    for member in game.view.party(unit):
        changes.lose(game, member.id)
        game.log(kind, f"{member.name} {how}", member.id, target=by)


def regroup(game: Draft, unit: Unit, why: str = "") -> None:
    turn_and_fight(game, unit.id)
    game.log("rally", does(unit, "regroup"), unit.id, detail=why)


class MoraleTest(Task, frozen=True, tag="MoraleTest"):
    """`why` is a sentence for the card. After a combat, `beaten_by` names the winners."""

    unit: str
    why: str
    outnumbered: int = 0
    beaten_by: tuple[str, ...] = ()
    shocked_by: str | None = None

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not unit.on_table or unit.is_vehicle or unit.falling_back or unit.joined:
            return None
        if unit.has(Rule.FEARLESS):
            game.log("morale", does(unit, "stand firm"), unit.id, detail="fearless")
            return None
        needed = morale_needed(view, unit, self.outnumbered)
        return ask_test(view, unit, "morale", f"Morale test: {unit.name}", self.why, needed)

    def rolled(self, game: Draft, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        needs, _ = morale_needed(game.view, unit, self.outnumbered)
        if take_test(game, unit, "morale", faces, needs, "a Morale test"):
            return
        for member in game.view.party(unit):
            changes.disengage(game, member.id)
            game.unmark(member.id, Mark.PINNED)
            game.mark(member.id, Mark.FALLING_BACK)
        # A unit that lost a combat must first outrun the winners' advance.
        excused = (self.shocked_by,) if self.shocked_by else self.beaten_by
        game.then(FallBack(unit.id, excused), *([] if self.beaten_by else [Halt(unit.id)]))


class FallBack(Task, frozen=True, tag="FallBack"):
    unit: str
    beaten_by: tuple[str, ...] = ()

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back):
            return None
        dice = fall_back_dice(view, unit)
        text = f"It runs {dice_name(dice)}″ straight for the {view.line_of_retreat(unit)} edge."
        if not self.beaten_by and (bars := regroup_bars(view, unit)):
            text += f" It may not regroup: {listed(bars)}."
        return AskRoll(
            side=unit.side,
            title=f"Fall back: {unit.name}",
            text=text,
            unit=unit.id,
            purpose="fall_back",
            dice=dice,
            excused=self.beaten_by,
        )

    def rolled(self, game: Draft, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.unit)
        run = retreat(view, unit, sum(faces), self.beaten_by)
        paths = settled(view, unit, run) if run.routes and not run.crossfire else None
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
            destroy(game, unit, "crossfire", how, run.crossfire)
        elif not paths:
            destroy(game, unit, "destroyed", "trapped and destroyed")
        else:
            changes.move(game, paths, LastMove("fall_back", distance, sum(faces)))
            game.mark_party(unit.id, Mark.MOVED, Mark.COMMITTED)
            if run.at_edge:
                game.then(Regroup(unit.id, "edge"))


class Halt(Task, frozen=True, tag="Halt"):
    """The end of a fall-back move, where a unit in cover or one that knows no fear may regroup."""

    unit: str

    def begin(self, game: Draft) -> Question | None:
        unit = game.unit(self.unit)
        if not (unit.on_table and unit.falling_back) or _knows_no_fear(game, unit):
            return None
        if is_in_cover(game.view, unit):
            game.then(Regroup(unit.id, "cover"))
        return None


def _knows_no_fear(game: Draft, unit: Unit) -> bool:
    """Regroups it at the end of a fall-back move, if that rule lets it."""
    rallies = unit.has(Rule.KNOW_NO_FEAR) and not regroup_bars(game.view, unit, at_any_strength=True)
    if rallies:
        regroup(game, unit, "know no fear")
    return rallies


_OCCASIONS = {
    "move": "If it fails, it falls back again.",
    "cover": "It has fallen back into cover.",
    "edge": "It is at the table edge: if it fails, it leaves for good.",
}


class Regroup(Task, frozen=True, tag="Regroup"):
    unit: str
    occasion: Literal["move", "cover", "edge"]

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back) or unit.joined:
            return None
        if self.occasion == "edge" and _knows_no_fear(game, unit):
            return None
        if bars := regroup_bars(view, unit):
            game.log("no_regroup", f"{unit.name} may not regroup", unit.id, detail=listed(bars))
            self._fail(game, unit)
            return None
        if rallies_untested(view, unit):
            self._pass(game, unit)
            return None
        why = _OCCASIONS[self.occasion]
        return ask_test(view, unit, "regroup", f"Regroup: {unit.name}", why, morale_needed(view, unit))

    def rolled(self, game: Draft, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        passed = take_test(
            game, unit, "regroup", faces, morale_needed(game.view, unit)[0], "a test to regroup"
        )
        (self._pass if passed else self._fail)(game, unit)

    def _pass(self, game: Draft, unit: Unit) -> None:
        regroup(game, unit)
        if self.occasion == "move":
            for member in game.view.party(unit):
                game.mark(member.id, Mark.REGROUPED, Mark.MOVED)
                game.emit(Allowed(member.id, game.view.rules.morale.regroup_move))

    def _fail(self, game: Draft, unit: Unit) -> None:
        if self.occasion == "move":
            game.then(FallBack(unit.id), Halt(unit.id))
        elif self.occasion == "edge":
            for member in game.view.party(unit):
                changes.lose(game, member.id, Whereabouts.FLED)
                game.log("fled", does(member, "flee the table"), member.id)


class Caught(Task, frozen=True, tag="Caught"):
    """A unit that is falling back has been reached: it regroups and fights, or is destroyed."""

    unit: str
    by_advance: bool = False

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not (unit.on_table and unit.falling_back):
            return None
        if unit.has(Rule.FEARLESS) or (self.by_advance and unit.has(Rule.KNOW_NO_FEAR)):
            regroup(game, unit, "it turns and fights")
            return None
        needs = leadership(view, unit)
        why = "It was caught while falling back: it turns and fights, or is destroyed."
        return ask_test(view, unit, "caught", f"Caught: {unit.name}", why, (needs, f"Ld {needs}, unmodified"))

    def rolled(self, game: Draft, faces: tuple[int, ...]) -> None:
        unit = game.unit(self.unit)
        if take_test(game, unit, "regroup", faces, leadership(game.view, unit), "a test to turn and fight"):
            regroup(game, unit, "it turns and fights")
        else:
            destroy(game, unit, "destroyed", "caught and cut down")


class ShootingLosses(Task, frozen=True, tag="ShootingLosses"):
    """The tests at the end of a Shooting phase, from the models that each unit began it with."""

    before: dict[str, int]

    def begin(self, game: Draft) -> Question | None:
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
    """What these units must roll for as their turn begins."""
    tasks: list[Task] = []
    for unit in units:
        if unit.falling_back:
            tasks.append(Regroup(unit.id, "move"))
        elif _is_last_survivor(view, unit):
            tasks.append(MoraleTest(unit.id, "It is the last survivor of its squad."))
    return tasks


def _is_last_survivor(view: View, unit: Unit) -> bool:
    alone = unit.size > 1 and len(unit.living) == 1 and len(view.party(unit)) == 1
    return alone and not unit.engaged and not unit.is_lone_character
