"""What an attack would be, in players' words, before it is ordered. The ruling uses the same plans."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from game.armies.describe_rules import describe_effect
from game.armies.profiles import Rule, WeaponType, gun_name
from game.rules.assault.charge import assault_reach, charge
from game.rules.assault.close_combat import moments_before
from game.rules.assault.nerve_to_assault import nerve_roll
from game.rules.assault.strikes_and_initiative import batches_of, step_name
from game.rules.assault.who_strikes_whom import fighters_of, fights_next_turn, strikes_of
from game.rules.attacks.armour_rolls import armour_text
from game.rules.attacks.attack_stats import after_moving, defence_of, fights_unknown, guns_of
from game.rules.attacks.charts import Save, needed, to_strike
from game.rules.attacks.hit_rolls import ToDrift, ToHit, count_text
from game.rules.attacks.hits import point_blank, strength_text
from game.rules.attacks.impact import Impact, impact
from game.rules.attacks.notes_for_players import fighting_notes, shooting_notes, unit_notes
from game.rules.attacks.sight_and_cover import Hull, firing_bases
from game.rules.dice.dice_test import needs_text
from game.rules.effects.conditions import Facts
from game.rules.effects.rolls import rule_roll
from game.rules.effects.situation import Situation
from game.rules.engine.tasks import Moment
from game.rules.model.actions import Shoot
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches, listed
from game.rules.morale.leadership import chance_to_pass
from game.rules.odds.expected_losses import Expected, expect, expect_fight
from game.rules.shooting.darkness import must_spot, spotting_roll
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import (
    firer_faults,
    is_entered,
    overruled_reasons,
    shoot_faults,
    target_faults,
)
from game.rules.shooting.rate_of_fire import fires_on_the_move, guns_allowed, guns_ready, rate_of, reach_of
from game.rules.shooting.shot_moments import moments_before_shot
from game.rules.shooting.shots import Volley
from game.rules.special_rules.happening import is_foreseeable, supposing
from game.rules.special_rules.occasions import Occasion, is_possible, occasions_at
from game.table.line_of_sight import Sightline
from game.table.polygons import Outline
from game.table.shapes import gap_between

_MOST_OUTCOMES = 8


class GunRange(Struct, frozen=True):
    """How far one kind of gun in a unit reaches, and how many models carry it."""

    weapon: str
    inches: float
    """The gun's reach as the unit now stands: moving shortens rapid fire."""
    models: int
    rapid: float | None = None
    """The range within which it fires twice, if it does."""
    held: str = ""
    """Why it cannot fire this turn."""


class TargetOption(Struct, frozen=True):
    """An enemy unit that a selected unit might shoot at."""

    target: str
    distance: float
    faults: tuple[str, ...]
    """Why it may not be shot at. Empty if it may."""


class ForecastRow(Struct, frozen=True):
    """One batch of dice. Each need is a few words, the roll first: `4+ (BS 3)`."""

    unit: str
    target: str
    title: str
    hit: str
    wound: str
    """The roll to wound, or the roll against armour."""
    save: str
    """The target's save, which is empty against a vehicle."""
    when: str = ""
    """The step of a combat at which it is rolled, such as `Initiative 4`."""


class Firer(Struct, frozen=True):
    """What one model fires in a forecast, and why it holds anything back."""

    unit: str
    model: int
    weapons: tuple[str, ...]
    """The names of the weapons that it fires."""
    why_not: tuple[str, ...]
    line: Sightline | None
    """Its line of sight, which is clear if it fires by sight, and names the blocker if one stops it."""


class ShotForecast(Struct, frozen=True):
    """What an order to shoot would roll, and can be expected to do."""

    faults: tuple[str, ...]
    summary: str = ""
    rows: tuple[ForecastRow, ...] = ()
    firers: tuple[Firer, ...] = ()
    silent: tuple[str, ...] = ()
    """The guns that hold fire, each worded as in `3 × carbine: out of range (12″ after moving)`."""
    markers: tuple[Outline, ...] = ()
    notes: tuple[str, ...] = ()
    """What the referee does not apply, for the players to settle."""
    expected: Expected | None = None
    entered: bool = False
    """The players will enter the result."""
    steady: bool = False
    """Firing so rules out an assault. `Shoot.ready_to_assault` avoids it."""
    first: tuple[str, ...] = ()
    """What the referee will roll for or apply before the shots, such as seeing in the dark."""


class FightForecast(Struct, frozen=True):
    """What a close combat would roll, and can be expected to do."""

    summary: str
    rows: tuple[ForecastRow, ...] = ()
    """The batches of dice, in the order of striking."""
    in_contact: tuple[tuple[str, int], ...] = ()
    supporting: tuple[tuple[str, int], ...] = ()
    """The models that fight from out of contact. Like `in_contact`, it holds units and model numbers."""
    notes: tuple[str, ...] = ()
    expected: Mapping[str, Expected] = {}
    """What each unit suffers, roughly."""
    entered: bool = False
    first: tuple[str, ...] = ()
    """What the referee will roll for or apply before the blows, such as a rule's test on charging."""


def gun_ranges(view: View, unit: Unit) -> list[GunRange]:
    """Lists the ranges of a unit's and its characters' guns, longest first, leaving out any unknown."""
    counts: Counter[GunRange] = Counter()
    for member in view.party(unit):
        for model, gun in ((each, gun) for each in member.living for gun in guns_ready(view, member, each)):
            moving = fires_on_the_move(view, member, model)
            if gun.range is None and Rule.TEMPLATE not in gun.rules:
                continue
            reach = reach_of(view.rules, gun, moving)
            twice = gun.type is WeaponType.RAPID_FIRE and not moving
            rapid = min(reach, view.rules.shooting.rapid_range) if twice else None
            held = (
                ""
                if rate_of(view.rules, gun, 0.0, moving, False).shots
                else f"cannot fire {after_moving(unit)}"
            )
            counts[GunRange(gun.name, reach, 0, rapid, held)] += 1
    return sorted((replace(gun, models=count) for gun, count in counts.items()), key=lambda gun: -gun.inches)


def target_options(view: View, unit: Unit) -> list[TargetOption]:
    """Lists every enemy on the table, nearest first, with any reasons why it may not be shot at."""
    bases = firing_bases(view, unit)
    found = [
        TargetOption(
            enemy.id,
            gap_between(bases, enemy.footprints),
            tuple(shoot_faults(view, Shoot(unit.id, enemy.id))),
        )
        for enemy in (view.on_table(unit.side.other) if bases else ())
    ]
    return sorted(found, key=lambda prospect: prospect.distance)


def weapon_choice(view: View, unit: Unit) -> tuple[list[str], int] | None:
    """Gives the names that `Shoot.weapons` may hold, and how many, or None if there is nothing to choose."""
    guns = {gun.name: gun for model in unit.living for gun in guns_of(model)}
    allowed = guns_allowed(view, unit)
    count = len(set(map(gun_name, guns.values())))
    most = count if allowed is None else allowed
    limited = most < count or any(Rule.ORDNANCE in gun.rules for gun in guns.values())
    return (list(guns), most) if unit.is_vehicle and limited and most and count > 1 else None


def forecast_shot(view: View, order: Shoot) -> ShotForecast:
    """Forecasts an order to shoot. An illegal order is forecast as far as there is anything to show."""
    unit, target = view.units[order.unit], view.units[order.target]
    faults, party = tuple(shoot_faults(view, order)), view.party(unit)
    notes = (*shooting_notes(party, target), *unit_notes([*party, target]))
    if order.overrule and not faults:
        why = tuple(overruled_reasons(view, order))
        return ShotForecast(
            (), "You will enter the result, as an override", silent=why, notes=notes, entered=True
        )
    if firer_faults(view, unit) or target_faults(view, unit, target):
        return ShotForecast(faults, faults[0], notes=notes)
    plan = FirePlan(view, order)
    volleys, entered = plan.volleys(), is_entered(view, order, plan)
    expected = expect(view, volleys, target) if volleys and defence_of(target).known else None
    summary = f"Expect {_losses_text(target, expected)}" if expected else "You will enter the result"
    moments = () if faults else moments_before_shot(view, order, plan)
    applied, reminders = _rules_at(view, moments)
    reasons = Counter((silent.gun, silent.reason) for silent in plan.silent)
    return ShotForecast(
        faults,
        faults[0] if faults else summary,
        tuple(_row(view, volley, _why_it_hits(view, plan, volley)) for volley in volleys),
        tuple(_firers(plan)),
        tuple(_silent_text(gun, reason, count) for (gun, reason), count in reasons.items()),
        tuple(dict.fromkeys(volley.burst.marker.outline for volley in volleys if volley.burst)),
        (*reminders, *notes),
        expected,
        entered,
        any(shot.steady for shot in plan.shots),
        () if faults else (*_chance_to_spot(view, unit, target), *applied),
    )


def _chance_to_spot(view: View, unit: Unit, target: Unit) -> Iterator[str]:
    if target.footprints and firing_bases(view, unit) and must_spot(view, unit, target):
        chance = float(spotting_roll(view, unit, target).test.chance())
        yield f"It must first see the target in the dark ({chance:.0%}). These odds are for when it does."


def _rules_at(view: View, moments: Iterable[Moment]) -> tuple[list[str], list[str]]:
    """Words the rules of some moments: those that the referee applies, and those left to the players."""
    applied, reminders = list[str](), list[str]()
    for moment in moments:
        for each in (each for each in occasions_at(view, moment) if is_possible(view, each)):
            # The conditions are known to hold, so they go unsaid.
            effect = replace(each.applied.effect, conditions=())
            odds = f" ({_chance_of(view, each):.0%})" if effect.test else ""
            text = f"{view.units[each.unit].name}, {each.applied.rule}{odds}: {describe_effect(effect)}"
            (reminders if effect.is_reminder else applied).append(text)
    return applied, reminders


def _chance_of(view: View, occasion: Occasion) -> float:
    test = occasion.applied.effect.test
    return float(rule_roll(occasion.bearer(view), test).test.chance()) if test else 1.0


def _silent_text(gun: str, reason: str, count: int) -> str:
    if not gun:
        return f"{counted(count, 'model')}: {reason}"
    return f"{count} × {gun}: {reason}" if count > 1 else f"{capitalised(gun)}: {reason}"


def _firers(plan: FirePlan) -> Iterable[Firer]:
    for unit, model in dict.fromkeys((entry.unit, entry.model) for entry in plan.entries):
        shots = [shot for shot in plan.shots if (shot.unit, shot.model) == (unit, model)]
        silent = [each for each in plan.silent if (each.unit, each.model) == (unit, model)]
        line = next((entry.line for entry in (shots or silent) if entry.line), None)
        yield Firer(unit, model, tuple(shot.gun.name for shot in shots), tuple(s.why for s in silent), line)


def _losses_text(unit: Unit, expected: Expected) -> str:
    if defence_of(unit).armoured:
        wrecked = f"{expected.casualties:.1f} wrecked"
        if len(unit.living) == 1:
            percent = round(100 * expected.casualties)
            wrecked = (
                f"{'an' if percent in (8, 11, 18, *range(80, 90)) else 'a'} {percent}% chance of a wreck"
            )
        return f"{expected.wounds:.1f} damaging hits and {wrecked}"
    if any(model.wounds > 1 for model in unit.living):
        return f"{expected.wounds:.1f} wounds and {expected.casualties:.1f} casualties"
    return f"{expected.casualties:.1f} casualties"


def _why_it_hits(view: View, plan: FirePlan, volley: Volley) -> str:
    if isinstance(volley, ToDrift):
        return ""
    if volley.needs is None:
        return listed(volley.rules)
    shot = next(
        s
        for s in plan.shots
        if isinstance(s.volley, ToHit) and (s.volley.blow, s.volley.needs) == (volley.blow, volley.needs)
    )
    unit = view.units[shot.unit]
    skill = point_blank(view, unit, unit.models[shot.model], shot.gun).stat("BS")
    return ", ".join(
        [
            *[f"BS {skill}"] * (Rule.SNIPER not in shot.gun.rules),
            *_rule_words(volley),
            *["gets hot"] * bool(volley.hot),
        ]
    )


def _rule_words(volley: ToHit) -> list[str]:
    return [*volley.rules, *["misses re-rolled"] * (volley.test.again == "failed")]


def _row(view: View, volley: Volley, why: str, when: str = "") -> ForecastRow:
    blow, target = volley.blow, view.units[volley.target]
    if isinstance(volley, ToDrift):
        hit = f"on target on {needed(view.rules.markers.holds)}, or else drifts"
    else:
        hit = "automatic" if volley.needs is None else needed(volley.needs)
    hit += f" ({why})" if why else ""
    if volley.burst:
        covered = sum(volley.burst.marker.touches(base) for base in target.footprints)
        hit += f", covering {counted(covered, 'model')}"
    return ForecastRow(
        blow.unit, target.id, f"{count_text(volley)} × {blow.name}", hit, *_harm_texts(view, volley), when
    )


def _harm_texts(view: View, volley: Volley) -> tuple[str, str]:
    blow, target = volley.blow, view.units[volley.target]
    landing, defence = impact(view, blow, target), defence_of(target)
    doubled = landing.hits_taken(volley.hulls[0] if volley.hulls else None)
    more = f"; each hit counts as {doubled.value} ({listed(doubled.rules)})" if doubled.rules else ""
    if defence.armoured:
        return armour_text(landing, volley.hulls) + more + _damage_text(landing, volley.hulls), ""
    if not defence.known:
        return "unknown", "unknown"
    saves = Counter(landing.saves)
    texts = [_save_text(landing, save) for save in saves]
    if len(saves) > 1:
        texts = [
            f"{text} for {counted(count, 'hit')} in {saves.total()}"
            for text, count in zip(texts, saves.values(), strict=True)
        ]
    ways = landing.ways_to_ignore(landing.saves[0])
    texts += [f"ignored{f' on {needs_text(way.test)}' if way.test else ''} ({way.by.rule})" for way in ways]
    return _wound_text(landing) + more, ", then ".join(texts)


def _wound_text(landing: Impact) -> str:
    blow, roll, toughness = landing.hit, landing.wound_roll, landing.toughness.value
    if blow.rolled_S:
        return (
            f"by its Strength ({', '.join([f'S {strength_text(blow)} against T {toughness}', *blow.rules])})"
        )
    if roll is None:
        return f"cannot wound (S {blow.S} against T {toughness})"
    by_chart = roll.test.needs and not blow.wounds_on and blow.S is not None and Rule.SNIPER not in roll.rules
    why = [*[f"S {landing.strength.value} against T {toughness}"] * bool(by_chart), *roll.rules]
    if any(model.wounds > 1 for model in landing.target.living):
        why += ["kills outright"] if landing.is_outright else landing.wound_size.rules
    needs = needed(roll.test.needs) if roll.test.needs else "automatic"
    return f"{needs} ({', '.join(why)})" if why else needs


def _damage_text(landing: Impact, hulls: Sequence[Hull]) -> str:
    rules = dict.fromkeys(rule for hull in hulls[:1] for rule in landing.damage_rules(hull.model))
    return f"; the damage is changed by {listed(rules)}" if rules else ""


def _save_text(landing: Impact, save: Save | None) -> str:
    blow, roll, armour = landing.hit, landing.save_roll(save), landing.victim.stat("Sv")
    if save and roll.test.chance():
        return f"{needed(roll.test.needs or 1)} {save.kind}{roll.note}"
    if armour is None or save:
        return f"none{roll.note}"
    why = (
        "ignores armour"
        if blow.ignores_armour
        else f"AP {blow.AP} beats {needed(armour)}"
        if armour <= 6
        else ""
    )
    return f"none ({', '.join(filter(None, [why, *roll.rules]))})"


def forecast_fight(view: View, ids: Sequence[str]) -> FightForecast:
    """Forecasts a combat as it stands. Any one of its units is enough to name it."""
    units = combat_of(view, ids)
    notes = (*fighting_notes(units), *unit_notes(units))
    if any(fights_unknown(unit) for unit in units):
        return FightForecast("You will enter the result", notes=notes, entered=True)
    strikes = strikes_of(view, units)
    steps = {step: batches_of(view, own) for step, own in groupby(strikes, key=lambda strike: strike.step)}
    rows = tuple(
        _row(view, batch, _why_it_strikes(view, batch), step_name(step))
        for step, batches in steps.items()
        for batch in batches
    )
    expected = expect_fight(view, steps.values())
    contact, support = (
        tuple(
            (strike.unit, n) for strike in strikes if strike.supporting is supporting for n in strike.models
        )
        for supporting in (False, True)
    )
    return FightForecast(_fight_summary(view, units, expected), rows, contact, support, notes, expected)


def forecast_charge(view: View, unit: Unit, target: Unit) -> FightForecast | None:
    """Forecasts the combat that an unslowed charge would start. Returns None if it cannot reach."""
    planned = (
        charge(view, unit, target, assault_reach(view, unit)) if unit.on_table and target.on_table else None
    )
    if planned is None:
        return None
    poses = {key: path[-1] for key, path in planned.paths.items()}
    ours = view.party(unit)
    theirs = {member.id: member for id in planned.touching for member in view.party(view.units[id])}.values()
    units = dict(view.units)
    for member in ours:
        models = tuple(replace(m, pose=poses.get((member.id, m.number), m.pose)) for m in member.models)
        foes = tuple(foe.id for foe in theirs)
        units[member.id] = replace(member, models=models, foes=foes, marks=member.marks | {Mark.CHARGING})
    for member in theirs:
        units[member.id] = replace(member, foes=(*member.foes, *(foe.id for foe in ours)))
    forecast = _with_charge_rules(replace(view, units=units), unit.id)
    if nerve := nerve_roll(view, unit, target):
        chance = float(chance_to_pass(view, unit, nerve))
        note = f"{unit.name} must first pass a Morale test{nerve.note}. The chance is {chance:.0%}."
        return replace(forecast, first=(note, *forecast.first))
    return forecast


def _with_charge_rules(view: View, id: str) -> FightForecast:
    """Forecasts a combat before the rules that change figures as it begins have been rolled for.

    The rows are those of the likeliest outcome, and the expected losses weigh every outcome.
    """
    outcomes, moments = [(1.0, view)], list(moments_before(view, combat_of(view, [id])))
    for moment in moments:
        for occasion in (each for each in occasions_at(view, moment) if is_possible(view, each)):
            effect, chance = occasion.applied.effect, _chance_of(view, occasion)
            if is_foreseeable(effect) and len(outcomes) <= _MOST_OUTCOMES:
                passed = [(share * chance, supposing(each, occasion)) for share, each in outcomes]
                outcomes = [
                    (p, each)
                    for p, each in (*passed, *((p * (1 - chance), each) for p, each in outcomes))
                    if p
                ]
    forecasts = [(share, forecast_fight(each, [id])) for share, each in outcomes]
    likeliest = max(forecasts, key=lambda pair: pair[0])[1]
    applied, reminders = _rules_at(view, moments)
    likeliest = replace(likeliest, first=tuple(applied), notes=(*reminders, *likeliest.notes))
    if len(forecasts) == 1 or likeliest.entered:
        return likeliest
    expected = {
        victim: Expected(
            *(
                math.fsum(p * each.expected.get(victim, Expected())[n] for p, each in forecasts)
                for n in range(3)
            )
        )
        for victim in dict.fromkeys(victim for _, each in forecasts for victim in each.expected)
    }
    summary = _fight_summary(view, combat_of(view, [id]), expected)
    return replace(likeliest, summary=summary, expected=expected)


def combat_of(view: View, ids: Sequence[str]) -> list[Unit]:
    """Lists every unit on the table that is in one combat with these.

    A unit that has just advanced into it is left out, if the others have a fight without it.
    """
    for with_newcomers in (False, True):
        found = list(dict.fromkeys(ids))
        for id in found:
            foes = (foe for foe in view.units[id].foes if foe not in found)
            found += [foe for foe in foes if with_newcomers or not fights_next_turn(view.units[foe])]
        units = [view.units[id] for id in found if view.units[id].footprints]
        if len({unit.side for unit in units}) > 1:
            break
    return units


def _why_it_strikes(view: View, batch: ToHit) -> str:
    striker, target = view.units[batch.blow.unit], view.units[batch.target]
    if target.can_fight:
        attack = Situation(view, striker).attacking(Situation(view, target), Facts("close combat", 0.0))
        skills = sorted({attack._replace(model=model).stat("WS") or 0 for model in attack.typical_models()})
        skill = attack.opposite().stat("WS") or 0
        own = [str(ws) for ws in skills if to_strike(view.rules, ws, skill) == batch.needs]
        return ", ".join([*[f"WS {'/'.join(own)} against {skill}"] * bool(own), *_rule_words(batch)])
    if batch.needs is None:
        return "it is standing still"
    return "a skimmer" if Situation(view, target).has(Rule.SKIMMER) else f"it moved {inches(target.speed)}"


def _fight_summary(view: View, units: Sequence[Unit], expected: Mapping[str, Expected]) -> str:
    losses = [
        f"{unit.name} to take {_losses_text(unit, expected[unit.id])}"
        for unit in units
        if unit.id in expected
    ]
    unharmed = [unit.name for unit in units if unit.id not in expected and _is_proof(view, unit, units)]
    warning = f". No blow can harm {listed(unharmed)}" if unharmed else ""
    return f"Expect {'; '.join(losses)}{warning}" if losses else "Nobody can harm anybody"


def _is_proof(view: View, unit: Unit, combat: Sequence[Unit]) -> bool:
    """Tells whether enemies have a unit in reach, but no weapon that could harm it."""
    foes = (foe for foe in combat if foe.side is not unit.side)
    weapons = [
        f.choices[unit.id] for foe in foes for f in fighters_of(view, foe, combat) if unit.id in f.choices
    ]
    return bool(weapons) and not any(weapons)
