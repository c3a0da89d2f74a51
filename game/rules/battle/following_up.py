"""Advancing and consolidating, and the free moves that the players make by hand."""

from game.armies.profiles import Rule
from game.rules.actions import Action, Move, TakeBack
from game.rules.battle.morale import Caught, destroy
from game.rules.battle.movement import hindrances, paths_of
from game.rules.battle.moves import make_move, take_back
from game.rules.battle.nerve import advance_dice
from game.rules.chase import make_dash, turn_and_fight
from game.rules.closing import dash, direction_to, nearest_of
from game.rules.dice import dice_name
from game.rules.events import Allowed
from game.rules.questions import AskChoice, AskMove, AskRoll, Choice, Question, Topic
from game.rules.setup.rolled_moves import quarry_of
from game.rules.tasks import Draft, Task
from game.rules.units import Mark, Unit
from game.rules.view import View
from game.rules.words import does, inches


def grant_free_move(game: Draft, unit: Unit, distance: float, purpose: str) -> None:
    for member in game.view.party(unit):
        game.emit(Allowed(member.id, distance, afresh=True))
    game.then(FreeMove(unit.id, purpose))


class FreeMove(Task, frozen=True, tag="FreeMove"):
    unit: str
    purpose: str

    def begin(self, game: Draft) -> Question | None:
        unit = game.unit(self.unit)
        if not unit.on_table or unit.allowance is None or hindrances(unit):
            return None
        return AskMove(
            side=unit.side,
            title=f"{self.purpose.title()}: {unit.name}",
            text=f"Drag it up to {inches(unit.allowance)} in any direction, or leave it where it is.",
            unit=unit.id,
            purpose=self.purpose,
        )

    def answer(self, game: Draft, action: Action) -> None:
        if isinstance(action, Move):
            make_move(game, game.unit(action.unit), paths_of(game.view, action), self.purpose)
        elif isinstance(action, TakeBack):
            take_back(game, game.unit(action.unit))
        else:
            return
        game.then(self)


def _fleeing(view: View, among: tuple[str, ...]) -> list[Unit]:
    return [
        unit for id in among if (unit := view.units[id]).on_table and unit.falling_back and not unit.joined
    ]


def _prey(view: View, unit: Unit, beaten: tuple[str, ...], opening: bool) -> Unit | None:
    """Its quarry, as the battle opens. Later, the unit that it put to flight, or else the nearest enemy."""
    if opening:
        return quarry_of(view, unit)
    return nearest_of(view, unit, _fleeing(view, beaten) or view.on_table(unit.side.other))


def _is_free(unit: Unit) -> bool:
    return unit.on_table and unit.can_fight and not unit.joined and not hindrances(unit)


class FollowUp(Task, frozen=True, tag="FollowUp"):
    """The choice of a unit whose enemy has fled or died, or of one that makes an opening move."""

    unit: str
    beaten: tuple[str, ...] = ()
    may_advance: bool = True
    opening: bool = False

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not _is_free(unit):
            return None
        choices = [
            Choice(
                "consolidate",
                "Consolidate",
                f"Up to {inches(view.rules.morale.consolidate)} in any direction",
            ),
            Choice("stay", "Stay put"),
        ]
        prey = _prey(view, unit, self.beaten, self.opening)
        heavy = any(member.has(Rule.HEAVY_ARMOUR) for member in view.party(unit))
        if prey and self.may_advance and not heavy and (dice := advance_dice(view, unit)):
            hint = f"{dice_name(dice)}″ straight at {prey.name}"
            if prey.id in self.beaten and prey.last_move and prey.last_move.rolled:
                hint += f"; {prey.last_move.rolled + 1} or more catches them"
            choices.insert(0, Choice("advance", "Advance", hint))
            text = f"Advance {hint}, or consolidate."
        else:
            text = "Units in heavy armour only consolidate." if heavy else "It may only consolidate."
        return AskChoice(
            side=unit.side,
            title=f"{'Opening move' if self.opening else 'Follow up'}: {unit.name}",
            text=text,
            unit=unit.id,
            target=prey.id if prey else None,
            topic=Topic.FOLLOW_UP,
            choices=tuple(choices),
        )

    def chosen(self, game: Draft, option: str) -> None:
        unit = game.unit(self.unit)
        game.mark_party(unit.id, Mark.FOLLOWED_UP)
        if option == "advance":
            game.then(Advance(unit.id, self.beaten, self.opening))
        elif option == "consolidate":
            grant_free_move(game, unit, game.view.rules.morale.consolidate, "consolidate")
        else:
            game.log("consolidate", does(unit, "stay put"), unit.id, moved=0.0)


class Advance(Task, frozen=True, tag="Advance"):
    unit: str
    beaten: tuple[str, ...] = ()
    opening: bool = False

    def begin(self, game: Draft) -> Question | None:
        view, unit = game.view, game.unit(self.unit)
        if not _is_free(unit) or not (prey := _prey(view, unit, self.beaten, self.opening)):
            return None
        return AskRoll(
            side=unit.side,
            title=f"Advance: {unit.name}",
            text=f"It runs straight at {prey.name}, and stops at the first enemy that it touches.",
            unit=unit.id,
            target=prey.id,
            purpose="advance",
            dice=advance_dice(view, unit),
            follows=True,
        )

    def rolled(self, game: Draft, faces: tuple[int, ...]) -> None:
        view, unit = game.view, game.unit(self.unit)
        prey = _prey(view, unit, self.beaten, self.opening)
        assert prey
        direction, rolled = direction_to(view, unit, prey), sum(faces)
        outrun = bool(prey.id in self.beaten and prey.falling_back and rolled > _fled(prey))
        if outrun and not prey.has(Rule.KNOW_NO_FEAR):
            destroy(game, prey, "destroyed", f"run down by {unit.name}", unit.id)
        view = game.view
        escaped = [fled for fled in _fleeing(view, self.beaten) if _fled(fled) >= rolled]
        sparing = [member for fled in escaped for member in view.party(fled)]
        run = dash(view, unit, direction, rolled, None if prey in escaped else view.units[prey.id], sparing)
        make_dash(game, "advance", unit, prey, run, faces)
        if not self.opening:
            game.mark_party(unit.id, Mark.FOUGHT)
        terms = view.scenario.battle.opening_move
        for id in run.touching:
            game.mark_party(unit.id, Mark.ADVANCED)
            if self.opening and terms and terms.caught == "fight":
                turn_and_fight(game, id)
            else:
                game.then(Caught(id, by_advance=True))


def _fled(unit: Unit) -> int:
    return unit.last_move.rolled or 0 if unit.last_move else 0
