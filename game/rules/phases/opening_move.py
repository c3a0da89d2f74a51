"""The start of turn 1, before the first player's turn."""

from game.rules.assault.advance_and_consolidate import FollowUp
from game.rules.engine.tasks import Moment, Task, Transaction
from game.rules.missions.given_rules import settle_given_rules
from game.rules.model.events import PhaseBegan
from game.rules.model.questions import AskChoice, Choice, Phase, Question, Topic
from game.rules.model.sides import Side
from game.rules.model.wording import counted
from game.rules.morale.fall_back_and_regroup import regroup
from game.rules.morale.leadership import rallies_untested, regroup_faults
from game.rules.phases.turn_sequence import player_turn
from game.rules.terms.groups import members


class AwaitBattle(Task, frozen=True, tag="AwaitBattle"):
    """Waits for the players to begin the battle, and then queues the opening moves and the first turn."""

    def begin(self, game: Transaction) -> Question | None:
        first, battle = game.view.first or Side.ATTACKER, game.view.scenario.battle
        turns = counted(battle.turns, "turn") + (" or more" if battle.extra_turns else "")
        won = "on Victory Points" if battle.is_won_on_losses else "as the briefing says"
        return AskChoice(
            side=first,
            title="The table is set",
            text=f"The {first} goes first. The battle lasts {turns}, and is won {won}.",
            topic=Topic.BEGIN,
            choices=(Choice("begin", "Begin the battle"),),
        )

    def chosen(self, game: Transaction, option: str) -> None:
        first = game.view.first or Side.ATTACKER
        game.emit(PhaseBegan(1, first, Phase.OPENING))
        game.log("battle", "The battle begins")
        settle_given_rules(game)
        view = game.view
        for unit in view.units.values():
            if unit.falling_back and rallies_untested(view, unit) and not regroup_faults(view, unit):
                regroup(game, unit, "no test is needed")
        terms = view.scenario.battle.opening_move
        movers = members(view, terms.group) if terms else []
        game.then(
            *game.reactions(Moment("deployment")),
            *(FollowUp(unit.id, opening=True) for unit in movers),
            *player_turn(1, first),
        )
