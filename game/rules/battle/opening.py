"""The start of turn 1, before the first player's turn."""

from game.rules.battle.following_up import FollowUp
from game.rules.battle.morale import regroup
from game.rules.battle.nerve import rallies_untested, regroup_bars
from game.rules.battle.turns import player_turn
from game.rules.events import PhaseBegan
from game.rules.questions import AskChoice, Choice, Phase, Question, Topic
from game.rules.sides import Side
from game.rules.tasks import Draft, Task
from game.rules.words import counted


class AwaitBattle(Task, frozen=True, tag="AwaitBattle"):
    def begin(self, game: Draft) -> Question | None:
        first, turns = game.view.first or Side.ATTACKER, counted(game.view.scenario.battle.turns, "turn")
        return AskChoice(
            side=first,
            title="The table is set",
            text=f"The {first} goes first. The battle lasts {turns}, and is won on Victory Points.",
            topic=Topic.BEGIN,
            choices=(Choice("begin", "Begin the battle"),),
        )

    def chosen(self, game: Draft, option: str) -> None:
        first = game.view.first or Side.ATTACKER
        game.emit(PhaseBegan(1, first, Phase.OPENING))
        game.log("battle", "The battle begins")
        view = game.view
        for unit in view.units.values():
            if unit.falling_back and rallies_untested(view, unit) and not regroup_bars(view, unit):
                regroup(game, unit, "no test is needed")
        terms = view.scenario.battle.opening_move
        movers = view.in_group(terms.group) if terms else []
        game.then(*(FollowUp(unit.id, opening=True) for unit in movers), *player_turn(1, first))
