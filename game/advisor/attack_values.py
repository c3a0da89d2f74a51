"""Suggestions for shooting and close combat."""

import math
from collections import Counter
from itertools import islice

from game.advisor.casualties import suggest_casualties, suggest_result
from game.advisor.stand_ins import with_stand_ins
from game.armies.profiles import Weapon
from game.rules.assault.charge import assault_reach
from game.rules.assault.close_combat import ROLL
from game.rules.assault.death_or_glory import STAND_ASIDE, front_of, heaviest_hit
from game.rules.assault.strikes_and_initiative import LAST
from game.rules.assault.weapon_chooser import WeaponChooser
from game.rules.attacks import charts
from game.rules.attacks.attack_stats import defence_of, guns_of
from game.rules.attacks.hits import Hit, gun_hit, point_blank
from game.rules.attacks.impact import damage_chances, expected_kills
from game.rules.attacks.sight_and_cover import firing_bases, hull_of
from game.rules.effects.situation import Situation
from game.rules.effects.tags import party_rules
from game.rules.model.actions import Choose, Damage, Shoot
from game.rules.model.questions import AskChoice, Topic
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.positions.recall import recalled, watch
from game.rules.shooting.blasts_and_templates import has_large_marker, uses_marker
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import firer_faults, shoot_faults, target_faults, targets_near
from game.rules.shooting.rate_of_fire import ammunition, fires_on_the_move, rate_of, reach_of
from game.table.shapes import gap_between
from game.table.zones import gap_lower_bound

__all__ = ["best_shot", "fight_odds", "suggest_attack_choice", "suggest_casualties", "suggest_result"]

_COMPARED = 2
"""How many of the likeliest targets are planned in full, sight and all."""
_MARKER_HITS = 2.5
_FRONTAGE = 1.5
"""Roughly how many models can reach each of the enemy's."""
_WORTH_A_LIFE = 1 / 3
"""The least chance of stopping a tank for which a model stands in its way."""


def best_shot(view: View, unit: Unit) -> Shoot | None:
    """Returns the legal order to shoot that does most harm, by points, or None if none is worth giving."""
    if firer_faults(view, unit):
        return None
    assumed = with_stand_ins(view, view.party(unit))
    near = targets_near(assumed, assumed.units[unit.id])
    assumed = with_stand_ins(assumed, [member for target in near for member in assumed.party(target)])
    firer, targets = assumed.units[unit.id], [assumed.units[target.id] for target in near]
    for target in targets:
        watch(assumed, target)
    charging = _means_to_charge(assumed, firer, targets)
    promise = {
        target.id: _value(assumed, firer, target, _rough_worth(assumed, firer, target)) for target in targets
    }
    likeliest = sorted((t for t in targets if promise[t.id] > 0), key=lambda target: -promise[target.id])
    orders = (
        (Shoot(unit.id, target.id, ready_to_assault=charging), target)
        for target in likeliest
        if not target_faults(assumed, firer, target)
    )
    planned = (
        (_value(assumed, firer, target, FirePlan(assumed, order).worth), order) for order, target in orders
    )
    legal = ((value, order) for value, order in planned if value > 0 and not shoot_faults(view, order))
    return max(islice(legal, _COMPARED), key=lambda pair: pair[0], default=(0.0, None))[1]


def _value(view: View, unit: Unit, target: Unit, models: float) -> float:
    """Near enemies matter more, and those already running less."""
    points = min(models, len(target.living)) * max(1, target.entry.points) / target.size
    nearness = 1 + 12 / (12 + gap_lower_bound(firing_bases(view, unit), target.footprints))
    return points * nearness * (0.4 if target.falling_back else 1.0)


def _rough_worth(view: View, unit: Unit, target: Unit) -> float:
    """The models that it might remove, taking no account of sight or cover."""
    distance, total = gap_lower_bound(firing_bases(view, unit), target.footprints), 0.0
    hulls = [hull_of(target, target.living[0].number, 1)] if defence_of(target).armoured else []
    for member in view.party(unit):
        kinds = {(model.profile, model.lost_weapons): model for model in member.living}
        for kind, count in Counter((model.profile, model.lost_weapons) for model in member.living).items():
            model, moving = kinds[kind], fires_on_the_move(view, member, kinds[kind])
            skill = Situation(view, member, model).stat("BS") or 0
            each = [
                rate_of(view.rules, gun, distance, moving, False).shots
                * (_MARKER_HITS if uses_marker(gun) and not hulls else 1.0)
                * max(1 / 6, charts.chance(charts.to_hit(view.rules, skill)))
                * expected_kills(view, _hit_of(view, member, model, gun), target, hulls)
                for gun in guns_of(model)
                if distance <= reach_of(view.rules, gun, moving) and ammunition(member, model, gun)[1] != 0
            ]
            total += count * (math.fsum(each) if member.is_vehicle else max(each, default=0.0))
    return total


def _hit_of(view: View, unit: Unit, model: Model, gun: Weapon) -> Hit:
    key = "point blank", unit.id, model.profile, gun
    if key not in view.memo:
        view.memo[key] = gun_hit(point_blank(view, unit, model, gun), None)
    hit: Hit = view.memo[key]
    return hit


def _means_to_charge(view: View, unit: Unit, enemies: list[Unit]) -> bool:
    if not unit.on_table or unit.is_vehicle or unit.falling_back:
        return False
    bases, reach = firing_bases(view, unit), assault_reach(view, unit)
    near = (e for e in enemies if gap_lower_bound(bases, e.footprints) <= reach)
    odds = (fight_odds(view, unit, e) for e in near if gap_between(bases, e.footprints) <= reach)
    must = bool(party_rules(view, unit, "must charge"))
    return any(must or dealt > taken for dealt, taken in odds)


def fight_odds(view: View, unit: Unit, target: Unit) -> tuple[float, float]:
    """Estimates the wounds that a unit would deal and take if it charged. A wreck counts as one."""
    return _fight_odds(view, view.party(unit)[0], target.joined or target.id)


@recalled
def _fight_odds(view: View, unit: Unit, target_id: str) -> tuple[float, float]:
    watch(view, target := view.units[target_id])
    view = with_stand_ins(view, [*view.party(unit), *view.party(target)])
    unit, target = view.party(view.units[unit.id])[0], view.party(view.units[target.id])[0]
    if not unit.living or not target.living:
        return 0.0, 0.0
    (dealt, ours), (taken, theirs) = _onset(view, unit, target, True), _onset(view, target, unit, False)
    if ours > theirs:
        taken *= 1 - min(1.0, dealt / len(target.living))
    elif theirs > ours:
        dealt *= 1 - min(1.0, taken / len(unit.living))
    return _as_wounds(dealt, target), _as_wounds(taken, unit)


def _onset(view: View, unit: Unit, foe: Unit, charging: bool) -> tuple[float, int]:
    """The models that a unit and its characters would remove, and the step at which most of that is done."""
    if not unit.can_fight:
        return 0.0, LAST
    hull = hull_of(foe, foe.living[0].number, 0 if foe.can_fight else 1) if defence_of(foe).armoured else None
    room = math.fsum(max(_FRONTAGE, 2 * _FRONTAGE * model.profile.base.reach) for model in foe.living) + 2
    by_step: dict[int, float] = {}
    for member in reversed(view.party(unit)):
        arms = WeaponChooser(view, member, charging)
        for model in member.living:
            harm, strike = arms.best(model, foe, hull, supporting=room < 1)
            room -= 1
            if strike:
                by_step[strike.step] = by_step.get(strike.step, 0.0) + harm
    return math.fsum(by_step.values()), max(by_step, key=by_step.__getitem__, default=LAST)


def _as_wounds(models: float, unit: Unit) -> float:
    return min(models * unit.living[-1].profile.wounds, sum(model.wounds for model in unit.living))


def suggest_attack_choice(view: View, question: AskChoice) -> Choose:
    """Answers a choice whose topic is FIGHT, LOSE_WEAPON or DEATH_OR_GLORY."""
    if question.topic is Topic.FIGHT:
        return Choose(ROLL)
    unit, keys = view.units[question.unit or ""], [choice.key for choice in question.choices]
    if question.topic is Topic.LOSE_WEAPON:
        weapons = unit.models[question.model or 0].profile.weapons
        return Choose(max(keys, key=lambda key: _menace(weapons[int(key)])))
    tank = view.units[question.target or ""]
    chances = {key: _stopping_chance(view, unit, int(key), tank) for key in keys if key != STAND_ASIDE}
    chances = {STAND_ASIDE: _WORTH_A_LIFE, **chances}
    return Choose(max(chances, key=chances.__getitem__))


def _menace(weapon: Weapon) -> float:
    markers = 3 if has_large_marker(weapon) else 1.5 if uses_marker(weapon) else 1
    return float((weapon.S or 5) ** 2 * weapon.shots**0.7 * markers * min(weapon.range or 12, 36))


def _stopping_chance(view: View, unit: Unit, model: int, tank: Unit) -> float:
    blow, hull = heaviest_hit(view, unit, unit.models[model], tank), front_of(unit, tank)
    if blow is None or hull is None:
        return 0.0
    chances = damage_chances(view, blow, tank, hull)
    return math.fsum(chances.values()) - chances[Damage.SHAKEN] - chances[Damage.WEAPON_LOST]
