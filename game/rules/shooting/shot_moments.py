"""The moments at which special rules may act on a shot."""

from game.rules.engine.tasks import Moment
from game.rules.model.actions import Shoot
from game.rules.model.view import View
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import is_entered


def firers_moment(name: str, view: View, order: Shoot, plan: FirePlan) -> Moment:
    """Gives a moment for the firers. Any gun may have been fired if the players enter the result."""
    firers = tuple(member.id for member in view.party(view.units[order.unit]))
    guns = tuple(dict.fromkeys(shot.gun.name for shot in plan.shots))
    return Moment(name, firers, order.target, guns=None if is_entered(view, order, plan) else guns)


def moments_before_shot(view: View, order: Shoot, plan: FirePlan) -> list[Moment]:
    """Lists the firers' moment and the target's, which come before the dice."""
    return [firers_moment("shooting", view, order, plan), Moment("shot at", (order.target,), order.unit)]
