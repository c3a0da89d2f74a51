"""What an attack would be, in players' words, before it is ordered. The ruling uses the same plans."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from game.armies.profiles import Rule, WeaponType
from game.rules.assault.charge import assault_reach, charge
from game.rules.assault.strikes_and_initiative import batches_of, step_name, strikes_of
from game.rules.attacks.attack_stats import defence_of, fights_unknown, guns_of
from game.rules.attacks.charts import Save, needed, to_strike
from game.rules.attacks.dice_batches import ToDrift, ToHit, penetration_text
from game.rules.attacks.hits import is_outright, saves_against, wound_needs
from game.rules.attacks.notes_for_players import fighting_notes, shooting_notes, unit_notes
from game.rules.attacks.sight_and_cover import firing_bases
from game.rules.effects.situation import Situation
from game.rules.model.actions import Shoot
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches
from game.rules.odds.expected_losses import Expected, expect, expect_fight
from game.rules.shooting.fire_plan import FirePlan, Volley
from game.rules.shooting.legality import firer_faults, is_entered, shoot_faults, target_faults
from game.rules.shooting.rate_of_fire import fires_on_the_move, guns_allowed, rate_of, reach_of
from game.table.line_of_sight import Sightline
from game.table.polygons import Outline
from game.table.shapes import gap_between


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


def gun_ranges(view: View, unit: Unit) -> list[GunRange]:
    """Lists the ranges of a unit's and its characters' guns, longest first, leaving out any unknown."""
    counts: Counter[GunRange] = Counter()
    for member in view.party(unit):
        moving = fires_on_the_move(view, member)
        for gun in (gun for model in member.living for gun in guns_of(model)):
            if gun.range is None and Rule.TEMPLATE not in gun.rules:
                continue
            reach = reach_of(view.rules, gun, moving)
            twice = gun.type is WeaponType.RAPID_FIRE and not moving
            rapid = min(reach, view.rules.shooting.rapid_range) if twice else None
            held = "" if rate_of(view.rules, gun, 0.0, moving, False).shots else "cannot fire after moving"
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
    most = len(guns) if allowed is None else allowed
    limited = most < len(guns) or any(Rule.ORDNANCE in gun.rules for gun in guns.values())
    return (list(guns), most) if unit.is_vehicle and limited and most and len(guns) > 1 else None


def forecast_shot(view: View, order: Shoot) -> ShotForecast:
    """Forecasts an order to shoot. An illegal order is forecast as far as there is anything to show."""
    unit, target = view.units[order.unit], view.units[order.target]
    faults, party = tuple(shoot_faults(view, order)), view.party(unit)
    notes = (*shooting_notes(party, target), *unit_notes([*party, target]))
    if firer_faults(view, unit) or target_faults(view, unit, target):
        return ShotForecast(faults, faults[0], notes=notes)
    plan = FirePlan(view, order)
    volleys, entered = plan.volleys(), is_entered(view, order, plan)
    expected = expect(view, volleys, target) if volleys and defence_of(target).known else None
    summary = f"Expect {_losses_text(target, expected)}" if expected else "You will enter the result"
    reasons = Counter((silent.gun, silent.reason) for silent in plan.silent)
    return ShotForecast(
        faults,
        faults[0] if faults else summary,
        tuple(_row(view, volley, _why_it_hits(view, plan, volley)) for volley in volleys),
        tuple(_firers(plan)),
        tuple(_silent_text(gun, reason, count) for (gun, reason), count in reasons.items()),
        tuple(dict.fromkeys(volley.burst.marker.outline for volley in volleys if volley.burst)),
        notes,
        expected,
        entered,
        any(shot.steady for shot in plan.shots),
    )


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
            wrecked = f"a {expected.casualties:.0%} chance of a wreck"
        return f"{expected.wounds:.1f} damaging hits and {wrecked}"
    if any(model.wounds > 1 for model in unit.living):
        return f"{expected.wounds:.1f} wounds and {expected.casualties:.1f} casualties"
    return f"{expected.casualties:.1f} casualties"


def _why_it_hits(view: View, plan: FirePlan, volley: Volley) -> str:
    if isinstance(volley, ToDrift) or volley.needs is None:
        return ""
    shot = next(
        shot
        for shot in plan.shots
        if isinstance(shot.volley, ToHit)
        and (shot.volley.blow, shot.volley.needs) == (volley.blow, volley.needs)
    )
    skill = view.units[shot.unit].models[shot.model].profile.BS
    reasons = ["sniper" if Rule.SNIPER in shot.gun.rules else f"BS {skill}"]
    return ", ".join([*reasons, *["misses re-rolled"] * volley.rerolls, *["gets hot"] * bool(volley.hot)])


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
        blow.unit, target.id, f"{volley.count} × {blow.name}", hit, *_harm_texts(view, volley), when
    )


def _harm_texts(view: View, volley: Volley) -> tuple[str, str]:
    blow, target = volley.blow, view.units[volley.target]
    defence = defence_of(target)
    if defence.armoured:
        return penetration_text(blow, volley.hulls), ""
    needs = wound_needs(view, blow, target)
    if needs is None or not defence.known:
        return "unknown", "unknown"
    why = "sniper" if blow.wounds_on else f"S {blow.S} against T {defence.T}"
    if is_outright(view, blow, target) and any(model.wounds > 1 for model in target.living):
        why += ", kills outright"
    saves = Counter(saves_against(view, blow, target))
    texts = [_save_text(view, volley, save) for save in saves]
    if len(saves) > 1:
        texts = [
            f"{text} for {counted(count, 'hit')}" for text, count in zip(texts, saves.values(), strict=True)
        ]
    return f"{needed(needs)} ({why})", ", then ".join(texts)


def _save_text(view: View, volley: Volley, save: Save | None) -> str:
    blow, armour = volley.blow, defence_of(view.units[volley.target]).Sv
    if save:
        return f"{needed(save.needs)} {save.kind}"
    if armour is None:
        return "none"
    return "none (ignores armour)" if blow.ignores_armour else f"none (AP {blow.AP} beats {needed(armour)})"


def forecast_fight(view: View, ids: Sequence[str]) -> FightForecast:
    """Forecasts a combat as it stands. Any one of its units is enough to name it."""
    units = _combat_of(view, ids)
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
    return FightForecast(_fight_summary(units, expected), rows, contact, support, notes, expected)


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
    return forecast_fight(replace(view, units=units), [unit.id])


def _combat_of(view: View, ids: Sequence[str]) -> list[Unit]:
    found = list(dict.fromkeys(ids))
    for id in found:
        found += [foe for foe in view.units[id].foes if foe not in found]
    return [view.units[id] for id in found if view.units[id].footprints]


def _why_it_strikes(view: View, batch: ToHit) -> str:
    striker, target = view.units[batch.blow.unit], view.units[batch.target]
    if target.can_fight:
        skills = sorted({model.profile.WS or 0 for model in striker.living})
        skill = defence_of(target).WS or 0
        own = [str(ws) for ws in skills if to_strike(view.rules, ws, skill) == batch.needs]
        return f"WS {'/'.join(own)} against {skill}"
    if batch.needs is None:
        return "it is standing still"
    return "a skimmer" if Situation(view, target).has(Rule.SKIMMER) else f"it moved {inches(target.speed)}"


def _fight_summary(units: Sequence[Unit], expected: Mapping[str, Expected]) -> str:
    losses = [
        f"{unit.name} to take {_losses_text(unit, expected[unit.id])}"
        for unit in units
        if unit.id in expected
    ]
    return f"Expect {'; '.join(losses)}" if losses else "Nobody can harm anybody"
