"""An order to shoot: whether it is legal, and carrying it out."""

import math
from collections import Counter

from game.armies.profiles import Rule
from game.rules.actions import Shoot
from game.rules.combat.aiming import is_locked
from game.rules.combat.damage import EnterAttack, RollAttack
from game.rules.combat.field import sees, stance
from game.rules.combat.guns import guns_allowed, reach_of
from game.rules.combat.notes import log_notes, shooting_notes
from game.rules.combat.stats import defence_of, guns_of, is_rattled, shoots_unknown
from game.rules.combat.volleys import FirePlan
from game.rules.questions import Question
from game.rules.tasks import Draft, Task
from game.rules.units import Mark, Status, Unit
from game.rules.view import View
from game.rules.words import counted, does, inches, listed
from game.table.shapes import TOUCH, gap_between
from game.table.zones import least_gap


def shoot_faults(view: View, order: Shoot) -> list[str]:
    unit, target = view.units[order.unit], view.units[order.target]
    faults = [*firer_faults(view, unit), *target_faults(view, unit, target), *_order_faults(view, order)]
    if faults or _can_fire(view, order):
        return faults
    if order.by_hand or _carries_unknown(view, unit):
        reach = longest_reach(view, unit)
        if gap_between(stance(view, unit), target.footprints) > reach + TOUCH:
            return [f"{does(target, 'be')} out of range ({inches(reach)})"]
        return [f"{unit.name} cannot see {target.name}"]
    guns: dict[str, list[str]] = {}
    for silent in FirePlan(view, order).silent:
        guns.setdefault(silent.reason, []).append(silent.gun)
    faults = []
    for reason, names in guns.items():
        # A reason that holds for the whole unit needs no list of its guns.
        which = listed(dict.fromkeys(filter(None, names))) if len(guns) > 1 else ""
        faults.append(f"{unit.name} cannot fire {which and f'{which} '}at {target.name}: {reason}")
    return faults


def can_shoot(view: View, unit: Unit) -> bool:
    """Whether it has any legal target. A joined character shoots with its unit, so is never listed."""
    if unit.joined or firer_faults(view, unit):
        return False
    if not _carries_unknown(view, unit) and not any(guns_of(m) for u in view.party(unit) for m in u.living):
        return False
    return any(
        _can_fire(view, Shoot(unit.id, target.id)) and not target_faults(view, unit, target)
        for target in targets_near(view, unit)
    )


def targets_near(view: View, unit: Unit) -> list[Unit]:
    """The enemies that might be in range and are not in combat, roughly nearest first."""
    bases, reach = stance(view, unit), longest_reach(view, unit)
    enemies = [enemy for enemy in view.on_table(unit.side.other) if not is_locked(view, enemy)]
    by_gap = sorted((least_gap(bases, enemy.footprints), place) for place, enemy in enumerate(enemies))
    return [enemies[place] for distance, place in by_gap if distance <= reach + TOUCH]


def firer_faults(view: View, unit: Unit) -> list[str]:
    """Why a unit may not shoot at anything."""
    if not stance(view, unit):
        return [f"{does(unit, 'be')} not on the table"]
    party, faults = view.party(unit), []
    if any(Mark.SHOT in member.marks for member in party):
        faults.append(f"{does(unit, 'have')} already shot this turn, or done something instead")
    if any(Mark.PINNED in member.marks for member in party):
        faults.append(f"{does(unit, 'be')} pinned")
    if any(member.engaged for member in party):
        faults.append(f"{does(unit, 'be')} in close combat")
    if all(is_rattled(model) for model in unit.living):
        faults.append(f"{does(unit, 'be')} {'stunned' if Status.STUNNED in unit.status else 'shaken'}")
    if guns_allowed(view, unit) == 0:
        faults.append(f"{unit.name} moved {inches(unit.speed)}, too far to fire")
    return faults


def target_faults(view: View, unit: Unit, target: Unit) -> list[str]:
    """Why a target may not be chosen, whatever the weapons."""
    if target.side is unit.side:
        return [f"{does(target, 'be')} not an enemy"]
    if not target.footprints:
        return [f"{does(target, 'be')} not on the table"]
    if is_locked(view, target):
        return [f"{does(target, 'be')} in close combat"]
    if target.is_lone_character and stance(view, unit) and (nearer := _shelter(view, unit, target)):
        near = inches(view.rules.shooting.character_shelter)
        return [f"{does(target, 'be')} a character within {near} of friends, and {does(nearer, 'be')} nearer"]
    return []


def _shelter(view: View, unit: Unit, character: Unit) -> Unit | None:
    """A nearer target, if the character is close enough to friends for that to matter."""
    own, near = character.footprints, view.rules.shooting.character_shelter + TOUCH
    friends = [friend for friend in view.on_table(character.side) if friend.id != character.id]
    if not any(
        least_gap(own, f.footprints) <= near and gap_between(own, f.footprints) <= near for f in friends
    ):
        return None
    bases = stance(view, unit)
    nearer = gap_between(bases, own) - 3 * TOUCH
    candidates = (f for f in friends if least_gap(bases, f.footprints) <= nearer and not is_locked(view, f))
    return next((friend for friend in candidates if sees(view, unit, friend, nearer)), None)


def _order_faults(view: View, order: Shoot) -> list[str]:
    unit, faults = view.units[order.unit], []
    if order.aim is not None:
        x, y = order.aim
        if not (0 <= x <= view.table.width and 0 <= y <= view.table.depth):
            faults.append("The marker must be aimed at a point on the table")
    if not order.weapons:
        return faults
    guns = {gun.name: gun for member in view.party(unit) for model in member.living for gun in guns_of(model)}
    chosen = dict.fromkeys(order.weapons)
    faults += [f"{does(unit, 'have')} no {name} to fire" for name in chosen if name not in guns]
    if unit.is_vehicle:
        allowed = guns_allowed(view, unit)
        if allowed and len(chosen) > allowed:
            faults.append(f"{unit.name} may fire only {counted(allowed, 'weapon')} after moving")
        if len(chosen) > 1 and any(Rule.ORDNANCE in guns[name].rules for name in chosen if name in guns):
            faults.append("A vehicle that fires ordnance fires nothing else")
    return faults


def _carries_unknown(view: View, unit: Unit) -> bool:
    return any(shoots_unknown(model) for member in view.party(unit) for model in member.living)


def longest_reach(view: View, unit: Unit) -> float:
    """Of its guns, standing still. Infinite if that cannot be known, or it has none listed."""
    reaches = []
    for member in view.party(unit):
        for model in {(model.profile, model.lost_weapons): model for model in member.living}.values():
            if not model.profile.has_stats and not model.profile.weapons:
                return math.inf
            reaches += [reach_of(view.rules, gun, moving=False) for gun in guns_of(model)]
    return max(reaches, default=math.inf)


def _can_fire(view: View, order: Shoot) -> bool:
    if FirePlan(view, order).anyone_fires():
        return True
    unit, target = view.units[order.unit], view.units[order.target]
    if not (order.by_hand or _carries_unknown(view, unit)):
        return False
    reach = longest_reach(view, unit)
    guns = (gun for member in view.party(unit) for model in member.living for gun in guns_of(model))
    if any(Rule.BARRAGE in gun.rules for gun in guns):
        return gap_between(stance(view, unit), target.footprints) <= reach + TOUCH
    return sees(view, unit, target, reach)


def is_entered(view: View, order: Shoot, plan: FirePlan) -> bool:
    """Whether the players settle it, because they asked to or because the referee cannot."""
    return order.by_hand or not plan.shots or not defence_of(view.units[order.target]).known


class Shooting(Task, frozen=True, tag="Shooting"):
    order: Shoot

    def begin(self, game: Draft) -> Question | None:
        view, order = game.view, self.order
        unit, target = view.units[order.unit], view.units[order.target]
        if faults := shoot_faults(view, order):
            # The order was legal when given, but an override has come between.
            game.log("note", f"{does(unit, 'hold')} fire", unit.id, detail=faults[0])
            return None
        party, plan = view.party(unit), FirePlan(view, order)
        entered, volleys = is_entered(view, order, plan), plan.volleys()
        steady = (Mark.FIRED_STEADY,) if any(shot.steady for shot in plan.shots) else ()
        shots: Counter[str] = Counter()
        for volley in volleys:
            shots[volley.blow.name] += volley.count
        fired = listed(f"{count} × {name}" for name, count in shots.items())
        game.log(
            "shoot", f"{does(party[0], 'fire')} at {target.name}", party[0].id, target=target.id, detail=fired
        )
        guns = None if entered else {shot.gun for shot in plan.shots}
        log_notes(game, party[0].id, shooting_notes(party, target, guns))
        for member in party:
            game.mark(member.id, Mark.SHOT, *steady)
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
