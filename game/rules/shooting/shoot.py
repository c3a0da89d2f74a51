"""Carrying out an order to shoot."""

from msgspec.structs import replace

from game.armies.profiles import Rule
from game.armies.special_rules import Amount
from game.rules.attacks.attack_stats import guns_of
from game.rules.attacks.notes_for_players import log_notes, shooting_notes
from game.rules.attacks.wounds_and_vehicle_damage import EnterAttack, RollAttack
from game.rules.engine.tasks import Task, Transaction
from game.rules.model.actions import Shoot
from game.rules.model.questions import Question
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import does, listed
from game.rules.shooting.darkness import must_spot
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import (
    is_entered,
    overruled_reasons,
    shoot_faults,
)
from game.rules.shooting.shot_moments import firers_moment, moments_before_shot
from game.rules.shooting.split_fire import note_split
from game.rules.shooting.spotting import Spotting


class Shooting(Task, frozen=True, tag="Shooting"):
    """Fires a unit at its target, by rolling the attack or by asking the players for its result."""

    order: Shoot
    announced: bool = False
    """The rules that act as a unit shoots, or is shot at, have done so."""

    def begin(self, game: Transaction) -> Question | None:
        view, order = game.view, self.order
        unit, target = view.units[order.unit], view.units[order.target]
        if faults := shoot_faults(view, order):
            # The order was legal when given, but an override or the dark has come between.
            game.log("note", f"{does(unit, 'hold')} fire", unit.id, detail=faults[0])
            return None
        if not order.overrule and must_spot(view, unit, target):
            game.then(Spotting(unit.id, target.id), self)
            return None
        party, plan = view.party(unit), FirePlan(view, order)
        moments = () if self.announced else moments_before_shot(view, order, plan)
        if first := [task for moment in moments for task in game.reactions(moment)]:
            game.then(*first, replace(self, announced=True))
            return None
        if order.overrule:
            text = f"By hand: {does(unit, 'fire')} at {target.name}"
            game.log("override", text, unit.id, detail="; ".join(overruled_reasons(view, order)[:2]))
        entered, volleys = is_entered(view, order, plan), plan.volleys()
        steady = (Mark.FIRED_STEADY,) if any(shot.steady for shot in plan.shots) else ()
        shots: dict[str, Amount] = {}
        for volley in volleys:
            so_far = shots.get(volley.blow.name, Amount())
            shots[volley.blow.name] = Amount(so_far.number + volley.count, so_far.dice + volley.rolled)
        for shot in plan.shots:
            if shot.spends:
                game.spend(shot.spends)
        fired = listed(f"{count} × {name}" for name, count in shots.items())
        game.log(
            "shoot", f"{does(party[0], 'fire')} at {target.name}", party[0].id, target=target.id, detail=fired
        )
        guns = None if entered else {shot.gun for shot in plan.shots}
        log_notes(game, party[0].id, shooting_notes(party, target, guns))
        for member in party:
            game.mark(member.id, Mark.SHOT, *steady)
        note_split(game, party[0], () if entered else plan.shots)
        game.then(*game.reactions(firers_moment("after shooting", view, order, plan)))
        if entered:
            text = (
                f"{does(party[0], 'fire')} at {target.name}{f': {fired}' if fired else ''}. Enter the losses."
            )
            game.then(EnterAttack(unit.side, party[0].id, target.id, _at_risk(view, party, target), text))
        else:
            game.then(RollAttack(tuple(volleys)))
        return None


def _at_risk(view: View, party: list[Unit], target: Unit) -> tuple[str, ...]:
    hot = [u for u in party if any(Rule.GETS_HOT in gun.rules for m in u.living for gun in guns_of(m))]
    return tuple(dict.fromkeys(unit.id for unit in (target, *view.party(target), *hot)))
