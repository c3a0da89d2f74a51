"""Whether an order to shoot is legal."""

import math

from msgspec.structs import replace

from game.armies.profiles import Rule, gun_name
from game.rules.attacks.attack_stats import defence_of, guns_of, is_shaken_or_stunned, shoots_unknown
from game.rules.attacks.sight_and_cover import firing_bases, sees
from game.rules.effects.keeping_off import sheltered_by_rule
from game.rules.effects.situation import Situation
from game.rules.effects.tags import is_lone_character
from game.rules.model.actions import Shoot
from game.rules.model.questions import Phase
from game.rules.model.units import Mark, Status, Unit
from game.rules.model.view import View
from game.rules.model.wording import counted, does, inches, listed
from game.rules.positions.distances import units_near
from game.rules.positions.recall import recalled, watch
from game.rules.shooting.blasts_and_templates import is_locked_in_combat
from game.rules.shooting.darkness import why_unseen
from game.rules.shooting.fire_plan import OUT_OF_RANGE, SIGHT_BLOCKED, FirePlan
from game.rules.shooting.rate_of_fire import further_gun_skill, guns_allowed, guns_at_hand, reach_of
from game.table.shapes import TOUCH, gap_between
from game.table.zones import gap_lower_bound


def shoot_faults(view: View, order: Shoot) -> list[str]:
    """Lists the reasons why an order to shoot is illegal."""
    unit, target = view.units[order.unit], view.units[order.target]
    if order.overrule:
        return _overruled_faults(view, unit, target)
    faults = [*firer_faults(view, unit), *target_faults(view, unit, target), *_order_faults(view, order)]
    if faults or _can_fire(view, order):
        return faults
    if order.by_hand or _carries_unknown(view, unit):
        reach = longest_reach(view, unit)
        if gap_between(firing_bases(view, unit), target.footprints) > reach + TOUCH:
            return [f"{does(target, 'be')} out of range ({inches(reach)})"]
        return [f"{unit.name} cannot see {target.name}"]
    guns: dict[str, list[str]] = {}
    for silent in FirePlan(view, order).silent:
        guns.setdefault(silent.reason, []).append(silent.gun)
    faults = []
    # What stops a gun that is in range says more than that the others cannot reach.
    for reason in sorted(guns, key=lambda why: why.startswith(OUT_OF_RANGE) - why.startswith(SIGHT_BLOCKED)):
        # A reason that holds for the whole unit needs no list of its guns.
        which = listed(dict.fromkeys(filter(None, guns[reason]))) if len(guns) > 1 else ""
        faults.append(f"{unit.name} cannot fire {which and f'{which} '}at {target.name}: {reason}")
    return faults


def _overruled_faults(view: View, unit: Unit, target: Unit) -> list[str]:
    """Whatever the players' own rules allow, a shot needs a firer and an enemy on the table."""
    if not firing_bases(view, unit):
        return [f"{does(unit, 'be')} not on the table"]
    if target.side is unit.side:
        return [f"{does(target, 'be')} not an enemy"]
    return [] if target.footprints else [f"{does(target, 'be')} not on the table"]


def overruled_reasons(view: View, order: Shoot) -> list[str]:
    """Lists the reasons why the referee would refuse a shot that the players insist on."""
    unit = view.units[order.unit]
    is_its_phase = view.phase is Phase.SHOOTING and view.active is unit.side
    early = [] if is_its_phase else [f"It is not the {unit.side}'s Shooting phase"]
    return early + shoot_faults(view, replace(order, overrule=False))


def can_shoot(view: View, unit: Unit) -> bool:
    """Tells whether a unit has any legal target. A joined character has none: it shoots with its squad."""
    return _can_shoot(view, unit)


@recalled
def _can_shoot(view: View, unit: Unit) -> bool:
    if unit.joined or firer_faults(view, unit):
        return False
    if not _carries_unknown(view, unit) and not any(guns_of(m) for u in view.party(unit) for m in u.living):
        return False
    return any(_has_shot_at(view, unit, target.id) for target in targets_near(view, unit))


@recalled
def _has_shot_at(view: View, unit: Unit, target: str) -> bool:
    return _can_fire(view, Shoot(unit.id, target)) and not target_faults(view, unit, view.units[target])


def targets_near(view: View, unit: Unit) -> list[Unit]:
    """Lists the enemies that might be in range and are not in combat, roughly nearest first."""
    bases, reach = firing_bases(view, unit), longest_reach(view, unit)
    near = units_near(view, unit, unit.side.other, reach)
    enemies = [enemy for enemy in near if not is_locked_in_combat(view, enemy)]
    by_gap = sorted((gap_lower_bound(bases, enemy.footprints), place) for place, enemy in enumerate(enemies))
    return [enemies[place] for distance, place in by_gap if distance <= reach + TOUCH]


def firer_faults(view: View, unit: Unit) -> list[str]:
    """Lists the reasons why a unit may not shoot at anything."""
    if not firing_bases(view, unit):
        return [f"{does(unit, 'be')} not on the table"]
    party, faults = view.party(unit), []
    if any(Mark.SHOT in member.marks and Mark.SPLIT_FIRE not in member.marks for member in party):
        faults.append(f"{does(unit, 'have')} already shot this turn, or done something instead")
    if any(Mark.PINNED in member.marks for member in party):
        faults.append(f"{does(unit, 'be')} pinned")
    if any(member.engaged for member in party):
        faults.append(f"{does(unit, 'be')} in close combat")
    needs_crew = not further_gun_skill(view, unit)
    if needs_crew and all(is_shaken_or_stunned(model) for model in unit.living):
        faults.append(f"{does(unit, 'be')} {'stunned' if Status.STUNNED in unit.status else 'shaken'}")
    barred = [
        Situation(view, u).givers("cannot shoot") or Situation(view, u).givers("cannot act") for u in party
    ]
    if all(barred):
        faults.append(f"{unit.name} may not shoot ({listed(barred[0])})")
    if needs_crew and unit.is_vehicle and guns_allowed(view, unit) == 0:
        faults.append(f"{unit.name} moved {inches(unit.speed)}, too far to fire")
    return faults


def target_faults(view: View, unit: Unit, target: Unit) -> list[str]:
    """Lists the reasons why a target may not be chosen, whatever the weapons."""
    watch(view, target)
    if target.side is unit.side:
        return [f"{does(target, 'be')} not an enemy"]
    if not target.footprints:
        return [f"{does(target, 'be')} not on the table"]
    if is_locked_in_combat(view, target):
        return [f"{does(target, 'be')} in close combat"]
    if faults := sheltered_by_rule(view, target):
        return faults
    if (
        is_lone_character(view, target)
        and firing_bases(view, unit)
        and (nearer := _shelter(view, unit, target))
    ):
        near = inches(view.rules.shooting.character_shelter)
        return [f"{does(target, 'be')} a character within {near} of friends, and {does(nearer, 'be')} nearer"]
    return []


def _shelter(view: View, unit: Unit, character: Unit) -> Unit | None:
    """A nearer target, if the character is close enough to friends for that to matter."""
    own, near = character.footprints, view.rules.shooting.character_shelter + TOUCH
    beside = (f for f in units_near(view, character, character.side, near) if f.id != character.id)
    if not any(gap_between(own, f.footprints) <= near for f in beside):
        return None
    bases = firing_bases(view, unit)
    nearer = gap_between(bases, own) - 3 * TOUCH
    candidates = (
        f
        for f in units_near(view, unit, character.side, nearer)
        if f.id != character.id
        and gap_lower_bound(bases, f.footprints) <= nearer
        and not is_locked_in_combat(view, f)
    )
    return next((friend for friend in candidates if sees(view, unit, friend, nearer)), None)


def _order_faults(view: View, order: Shoot) -> list[str]:
    unit, faults = view.units[order.unit], []
    if order.aim is not None:
        x, y = order.aim
        if not (0 <= x <= view.table.width and 0 <= y <= view.table.depth):
            faults.append("The marker must be aimed at a point on the table")
    if not (order.weapons or order.prefer or order.hold):
        return faults
    guns = {gun.name: gun for member in view.party(unit) for model in member.living for gun in guns_of(model)}
    chosen = dict.fromkeys(order.weapons)
    named = dict.fromkeys((*chosen, *order.prefer, *order.hold))
    faults += [f"{does(unit, 'have')} no {name} to fire" for name in named if name not in guns]
    faults += [
        f"The {name} cannot be both fired and held back" for name in order.prefer if name in order.hold
    ]
    if unit.is_vehicle:
        allowed = guns_allowed(view, unit)
        count = len({gun_name(guns[name]) if name in guns else name for name in chosen})
        if allowed and count > allowed + bool(further_gun_skill(view, unit)):
            faults.append(f"{unit.name} may fire only {counted(allowed, 'weapon')} after moving")
        if count > 1 and any(Rule.ORDNANCE in guns[name].rules for name in chosen if name in guns):
            faults.append("A vehicle that fires ordnance fires nothing else")
    return faults


def _carries_unknown(view: View, unit: Unit) -> bool:
    return any(shoots_unknown(model) for member in view.party(unit) for model in member.living)


def longest_reach(view: View, unit: Unit) -> float:
    """Gives the longest range of a unit's guns at rest, or infinity if that is unknown or it lists none."""
    party = view.party(unit)
    if any(not (m.profile.has_stats or m.profile.weapons) for member in party for m in member.living):
        return math.inf
    guns = (gun for member in party for gun in guns_at_hand(view, member))
    return max((reach_of(view.rules, gun, moving=False) for gun in guns), default=math.inf)


def _can_fire(view: View, order: Shoot) -> bool:
    return FirePlan(view, order).anyone_fires() or _can_fire_by_hand(view, order)


def _can_fire_by_hand(view: View, order: Shoot) -> bool:
    unit, target = view.units[order.unit], view.units[order.target]
    if not (order.by_hand or _carries_unknown(view, unit)):
        return False
    reach = longest_reach(view, unit)
    guns = (gun for member in view.party(unit) for model in member.living for gun in guns_of(model))
    if any(Rule.BARRAGE in gun.rules for gun in guns):
        return gap_between(firing_bases(view, unit), target.footprints) <= reach + TOUCH
    return not why_unseen(view, unit, target) and sees(view, unit, target, reach)


def is_entered(view: View, order: Shoot, plan: FirePlan) -> bool:
    """Tells whether the players settle a shot, because they asked to or because the referee cannot."""
    return order.by_hand or order.overrule or not plan.shots or not defence_of(view.units[order.target]).known
