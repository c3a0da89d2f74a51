"""Whether casualties, or an entered result, are a legal answer."""

from collections import Counter

from game.rules.attacks.attack_stats import takes_damage
from game.rules.attacks.casualties import is_hurt
from game.rules.model.actions import EnterResult, Loss, RemoveCasualties
from game.rules.model.questions import AskCasualties, AskResult
from game.rules.model.view import View
from game.rules.model.wording import counted, listed

MOST_LOSSES = 10_000


def casualty_faults(view: View, question: AskCasualties, action: RemoveCasualties) -> list[str]:
    """Lists the reasons why a choice of casualties is illegal."""
    unit = view.units[question.unit or ""]
    taken = Counter(action.models)
    faults = []
    if len(action.models) != question.wounds:
        noun = "model" if question.outright else "wound"
        faults.append(f"{unit.name} must lose {counted(question.wounds, noun)}, not {len(action.models):,}")
    if not taken.keys() <= set(question.candidates):
        return [*faults, f"Choose among the models of {unit.name} that can be casualties"]
    models = [unit.models[number] for number in question.candidates]
    if question.outright:
        return [*faults, "A model can be killed only once"] if max(taken.values(), default=0) > 1 else faults
    if any(taken[model.number] > model.wounds for model in models):
        faults.append("A model cannot take more wounds than it has left")
    survivors = [model for model in models if taken[model.number] < model.wounds]
    nicked = [model for model in survivors if taken[model.number]]
    if len(nicked) > 1:
        faults.append("Remove whole models first: wounds cannot be spread")
    elif nicked and not is_hurt(nicked[0]) and any(is_hurt(model) for model in survivors):
        faults.append("Remove whole models first: finish the wounded model before hurting another")
    return faults


def result_faults(view: View, question: AskResult, action: EnterResult) -> list[str]:
    """Lists the reasons why an entered result is illegal."""
    if len(action.losses) > MOST_LOSSES:
        return [f"A result can list at most {MOST_LOSSES:,} losses"]
    faults = []
    taken: Counter[tuple[str, int]] = Counter()
    for loss in action.losses:
        if fault := _loss_fault(view, question, loss):
            faults.append(fault)
        else:
            taken[loss.unit, loss.model] += loss.wounds
    for (id, number), wounds in taken.items():
        if wounds > (left := view.units[id].models[number].wounds):
            faults.append(f"That model of {view.units[id].name} has only {counted(left, 'wound')} left")
    if action.winner is not None and not question.combat:
        faults.append("Only a close combat has a winner")
    if action.pinning and question.combat:
        faults.append("Only shooting can pin")
    return list(dict.fromkeys(faults))


def _loss_fault(view: View, question: AskResult, loss: Loss) -> str | None:
    if loss.unit not in question.units:
        return f"Only {listed(view.units[id].name for id in question.units)} can have losses here"
    unit = view.units[loss.unit]
    if not 0 <= loss.model < unit.size or unit.models[loss.model].wounds <= 0:
        return f"{unit.name} has no such model left"
    if loss.wounds < 0:
        return "Wounds cannot be fewer than none"
    if loss.wounds and takes_damage(unit):
        return f"{unit.name} takes damage results, not wounds"
    if loss.damage is not None and not (unit.is_vehicle or takes_damage(unit)):
        return f"{unit.name} takes wounds, not damage results"
    return None
