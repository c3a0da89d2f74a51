"""Rules that the referee leaves to the players, shown at the moment that they matter and only then."""

from game.rules.engine.tasks import Moment, Transaction
from game.rules.model.events import RemindersSet
from game.rules.model.questions import AskPhase, AskRoll
from game.rules.model.rules_in_play import Reminder
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.rules.special_rules.occasions import Occasion, is_possible, occasions_at, ordered_occasions


def remind(game: Transaction, reminder: Reminder) -> None:
    """Puts a rule before the players until their next order, and notes it in the log."""
    if reminder not in game.view.reminders:
        game.emit(RemindersSet((*game.view.reminders, reminder)))
        text = f"{capitalised(reminder.rule)} is for the players to settle"
        game.log("reminder", text, reminder.unit, detail=reminder.text)


def reminders_now(view: View) -> list[Reminder]:
    """Lists the rules to settle now: those that have just come up, and those of the phase or test in hand."""
    question, occasions = view.question, list[Occasion]()
    if isinstance(question, AskPhase):
        occasions = [occasion for unit in view.units.values() for occasion in ordered_occasions(view, unit)]
    elif (
        isinstance(question, AskRoll)
        and question.unit
        and question.purpose in ("morale", "regroup", "pinning", "caught")
    ):
        party = tuple(member.id for member in view.party(view.units[question.unit]))
        occasions = list(occasions_at(view, Moment("testing morale", party)))
    waiting = (each for each in occasions if each.applied.effect.is_reminder and is_possible(view, each))
    return list(dict.fromkeys([*view.reminders, *map(reminder_of, waiting)]))


def reminder_of(occasion: Occasion) -> Reminder:
    """Gives an effect's text as a reminder."""
    effect = occasion.applied.effect
    return Reminder(occasion.unit, occasion.applied.rule, effect.text, effect.override)
