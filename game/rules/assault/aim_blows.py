"""The owner's choice of whom a model strikes, and with what."""

from game.rules.assault.who_strikes_whom import fighters_of
from game.rules.engine.tasks import Transaction
from game.rules.model.actions import AimBlows
from game.rules.model.events import BlowsAimed
from game.rules.model.questions import AskCasualties, AskResult, AskRoll
from game.rules.model.units import Mark
from game.rules.model.view import View
from game.rules.model.wording import counted, does, listed


def aim_faults(view: View, action: AimBlows) -> list[str]:
    """Lists the reasons why some models cannot be aimed so."""
    unit = view.units[action.unit]
    if not unit.engaged or view.over:
        return [f"{does(unit, 'be')} not in close combat"]
    if Mark.FOUGHT in unit.marks and isinstance(view.question, AskRoll | AskCasualties | AskResult):
        return ["Blows cannot be aimed while a combat is being settled"]
    fighters = {fighter.figure.number: fighter for fighter in fighters_of(view, unit)}
    if not action.models or not fighters.keys() >= set(action.models):
        return [f"Only the models of {unit.name} that have an enemy in reach can be aimed"]
    faults = []
    for choices in (fighters[number].choices for number in action.models):
        weapons = dict.fromkeys(name for id in choices if action.target in (None, id) for name in choices[id])
        if action.target is not None and action.target not in choices:
            faults.append(f"That model can strike only {listed(view.units[id].name for id in choices)}")
        elif action.weapon is not None and action.weapon not in weapons:
            faults.append(f"That model can do harm with {listed(weapons) or 'nothing'}, not {action.weapon}")
    return list(dict.fromkeys(faults))


def aim_blows(game: Transaction, action: AimBlows) -> None:
    """Keeps a legal choice until the unit's next blows, and logs it."""
    unit, models = game.unit(action.unit), tuple(dict.fromkeys(action.models))
    game.emit(BlowsAimed(unit.id, models, action.target, action.weapon))
    at = f" {game.unit(action.target).name}" if action.target else ""
    how = f"{at} with {action.weapon}" if action.weapon else at or " as the referee thinks best"
    text = f"{counted(len(models), 'model')} of {unit.name} will strike{how}"
    game.log("aim", text, unit.id, target=action.target)
