"""Whether a unit may move, which of its models go, and how far."""

from game.armies.army import UnitType
from game.armies.profiles import Rule
from game.rules.effects.situation import Situation
from game.rules.effects.tags import party_rules
from game.rules.model.units import Mark, Model, Status, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import does, listed

_STUCK = (Status.IMMOBILISED, Status.STUNNED)


def is_mobile(model: Model) -> bool:
    """Tells whether a model is neither immobilised nor stunned."""
    return not (model.damage and any(status in model.damage for status in _STUCK))


def is_all_mobile(unit: Unit) -> bool:
    """Tells whether no model of a unit is immobilised or stunned, so that it can run or charge as one."""
    return all(map(is_mobile, unit.living))


def is_arriving(unit: Unit) -> bool:
    """Tells whether a unit is coming on from reserve, so that its move is measured from its table edge."""
    return Mark.DUE in unit.marks and unit.place in (Whereabouts.RESERVE, Whereabouts.TABLE)


def flies(view: View, unit: Unit) -> bool:
    """Tells whether a unit moves over terrain and other models."""
    own = Situation(view, unit)
    return view.rules.types[unit.type].flies or own.has(Rule.SKIMMER) or bool(own.givers("flies"))


def ignores_terrain(view: View, unit: Unit) -> bool:
    """Tells whether a rule lets a unit pass through every kind of terrain untested."""
    return bool(Situation(view, unit).givers("ignores terrain"))


def slowest_inches(view: View, unit: Unit, figure: str, usual: float) -> float:
    """Gives a distance as special rules leave it for the slowest model of a unit."""
    if figure not in view.sources:
        return usual
    return min((Situation(view, unit, model).inches(figure, usual) for model in unit.living), default=usual)


def movers(view: View, unit: Unit) -> list[Unit]:
    """Lists who goes when a unit moves: a squad takes its characters, but a joined character goes alone."""
    return [unit] if unit.joined else view.party(unit)


def moving_models(view: View, unit: Unit) -> list[tuple[Unit, Model]]:
    """Lists the models that a drag of the whole unit takes along, each with its unit."""
    members = movers(view, unit)
    return [(member, model) for member in members for model in member.living if is_mobile(model)]


def allowance(view: View, unit: Unit) -> float:
    """Gives how far a unit may move now. A squad goes no faster than the characters with it."""
    return min(_own_allowance(view, member) for member in movers(view, unit))


def _own_allowance(view: View, unit: Unit) -> float:
    is_fast = unit.type is UnitType.VEHICLE and Situation(view, unit).has(Rule.FAST)
    usual = view.rules.movement.fast_vehicle if is_fast else view.rules.types[unit.type].move
    own = slowest_inches(view, unit, "move", usual) if unit.allowance is None else unit.allowance
    # A hull longer than its move just comes fully on.
    return max(own, *(m.profile.base.length for m in unit.living)) if is_arriving(unit) else own


def reasons_held_still(unit: Unit, view: View | None = None) -> list[str]:
    """Lists what keeps a unit from any move of its own choosing. Special rules count if a view is given."""
    reasons = {
        "falling back": unit.falling_back,
        "pinned": Mark.PINNED in unit.marks,
        "engaged in close combat": unit.engaged and unit.can_fight,
        "immobilised" if Status.IMMOBILISED in unit.status else "stunned": not any(
            map(is_mobile, unit.living)
        ),
    }
    held = [does(unit, f"be {reason}") for reason, holds in reasons.items() if holds]
    return held + (barred_by_rule(view, unit, "cannot act") if view else [])


def held_by_a_stuck_vehicle(unit: Unit) -> list[str]:
    """Gives the reason, if one vehicle that cannot move keeps the rest of a squadron from running as one."""
    is_partly_stuck = any(map(is_mobile, unit.living)) and not is_all_mobile(unit)
    return [f"One of {unit.name} is immobilised or stunned, and the rest must stay by it"] * is_partly_stuck


def barred_by_rule(view: View, unit: Unit, tag: str) -> list[str]:
    """Gives the reason, if a rule puts a tag such as `cannot move` on a unit or on those that go with it."""
    rules = Situation(view, unit).givers(tag) if unit.joined else party_rules(view, unit, tag)
    return [f"{unit.name} {tag} ({listed(rules)})"] if rules else []


def just_landed(view: View, unit: Unit) -> list[str]:
    """Gives the reason, if a deep strike this turn keeps a unit from running, boarding or assaulting."""
    landed = (member for member in view.party(unit) if Mark.DEEP_STRUCK in member.marks)
    return [f"{member.name} arrived by deep strike this turn" for member in landed]


def cannot_move(unit: Unit, view: View | None = None) -> list[str]:
    """Lists the reasons why a unit may not move, or move again, in its own Movement phase.

    Special rules count if a view is given.
    """
    if not (unit.on_table or is_arriving(unit)):
        return [f"{unit.name} is not on the table"]
    return (
        reasons_held_still(unit, view)
        or (just_landed(view, unit) if view and Mark.DEEP_STRUCK in unit.marks else [])
        or (barred_by_rule(view, unit, "cannot move") if view else [])
        or ([f"The move of {unit.name} is final"] if Mark.COMMITTED in unit.marks else [])
    )
