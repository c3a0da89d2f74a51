"""Players that try things at random, legal or not, and the checks that every position must pass."""

import math
from itertools import combinations

from msgspec.structs import replace

from game.advisor.suggest import suggest
from game.advisor.ways_on_and_off import moves_off
from game.rules.missions.exits import exit_stretches
from game.rules.missions.reserves import entrances, reserves_due
from game.rules.model import actions as do
from game.rules.model.questions import AskChoice, AskDeploy, AskMove, AskPhase, AskPick, AskRoll, Phase
from game.rules.model.sides import Side
from game.rules.model.units import Status, Whereabouts
from game.rules.movement.allowance import moving_models
from game.rules.movement.paths import origin_of
from game.rules.movement.transports import cannot_disembark, places_beside
from game.rules.terms.arrivals import may_deep_strike
from game.table.contact_places import contact_place
from game.table.formations import in_ranks
from game.table.polygons import turned
from game.table.shapes import Pose
from tests.table.oracle import depth_of_overlap, outline_depth


def roll(view, rng):
    question = view.question
    unit = rng.choice(question.units) if question.units else None
    return do.Roll(tuple(rng.randint(1, 6) for _ in range(question.dice)), unit)


def sensible(view, rng):
    return roll(view, rng) if isinstance(view.question, AskRoll) else suggest(view, rng)


def whim(view, rng):
    """Something that a careless player might try. It is often illegal."""
    question = view.question
    if (engaged := [unit for unit in view.units.values() if unit.engaged]) and rng.random() < 0.4:
        return _in_combat(view, rng.choice(engaged), rng)
    if isinstance(question, AskChoice):
        return do.Choose(rng.choice(question.choices).key)
    if isinstance(question, AskPick):
        return do.Pick(tuple(rng.sample(question.candidates, question.count)))
    if isinstance(question, AskDeploy):
        return _deployment(view, question, rng)
    if isinstance(question, AskMove):
        return _move(view, view.units[question.unit], rng)
    if isinstance(question, AskPhase):
        return _order(view, question, rng)
    return sensible(view, rng)


def _in_combat(view, unit, rng):
    """Another place for one model, which is often against an enemy's base, or another aim for it."""
    figure, foe = rng.choice(unit.figures), view.units[rng.choice(unit.foes)]
    if rng.random() < 0.3:
        weapons = [None, *(weapon.name for weapon in unit.models[figure.number].profile.weapons)]
        return do.AimBlows(unit.id, (figure.number,), rng.choice([None, foe.id]), rng.choice(weapons))
    outward = turned((1.0, 0.0), rng.uniform(0, 360))
    place = contact_place(figure.footprint, rng.choice(foe.footprints), outward).place
    place = place.moved(outward, rng.choice((0, 0, 0.5, 1.5)))
    return do.Rearrange(unit.id, (do.ModelPlace(unit.id, figure.number, place.pose),))


def _anywhere(view, unit, rng):
    bases = [model.profile.base for model in unit.living]
    centre = rng.uniform(0, view.table.width), rng.uniform(0, view.table.depth)
    return (
        [place.pose for place in in_ranks(bases, rng.randint(1, 4), centre, rng.uniform(0, 360))]
        if bases
        else []
    )


def _deployment(view, question, rng):
    unit, other = view.units[rng.choice(question.units)], rng.choice(question.units)
    place = do.Place(unit.id, tuple(_anywhere(view, unit, rng)))
    return rng.choice([place] * 6 + [do.Board(unit.id, other)] * 3 + [do.TakeBack(unit.id), do.Done()])


def _move(view, unit, rng):
    models = [(member, model) for member, model in moving_models(view, unit) if model.pose]
    if models and rng.random() < 0.2:
        models = [rng.choice(models)]
    reach, turn = rng.choice((2, 4, 8)), rng.choice((0, 0, 37, 90))
    legs = [(rng.uniform(-reach, reach), rng.uniform(-reach, reach)) for _ in range(rng.randint(1, 2))]
    shock = bool(unit.is_vehicle and unit.on_table and view.on_table(unit.side.other) and rng.random() < 0.5)
    if shock:
        here = unit.footprints[0].point
        enemies = (place.point for enemy in view.on_table(unit.side.other) for place in enemy.footprints)
        x, y = min(enemies, key=lambda point: math.dist(point, here))
        share = rng.uniform(0.8, 1.8)
        legs = [((x - here[0]) * share, (y - here[1]) * share)]
    paths = []
    for member, model in models:
        start = origin_of(model)
        poses = tuple(Pose(start.x + dx, start.y + dy, start.facing + turn) for dx, dy in legs)
        paths.append(do.Path(member.id, model.number, poses))
    return do.Move(unit.id, tuple(paths), shock)


def _order(view, question, rng):
    unit, friend = (rng.choice(view.units_of(question.side)) for _ in range(2))
    enemy = rng.choice(list(view.units.values()))
    if question.phase is Phase.SHOOTING:
        shots = [do.Shoot(unit.id, enemy.id, by_hand) for by_hand in (False, False, True)]
        guns = [weapon.name for model in unit.models for weapon in model.profile.weapons] or ["nothing"]
        shots.append(do.Shoot(unit.id, enemy.id, prefer=(rng.choice(guns),), hold=(rng.choice(guns),)))
        return rng.choice([*shots, do.Run(unit.id), do.PopSmoke(unit.id)])
    if question.phase is Phase.ASSAULT:
        return do.Assault(unit.id, enemy.id)
    if not cannot_disembark(view, unit) and (places := places_beside(view, unit, (rng.uniform(0, 72), 24))):
        return do.Disembark(unit.id, tuple(place.pose for place in places))
    if unit.place is Whereabouts.RESERVE and may_deep_strike(view, unit):
        return do.DeepStrike(unit.id, (rng.uniform(-2, view.table.width), rng.uniform(-2, view.table.depth)))
    if unit in reserves_due(view, unit.side) and rng.random() < 0.5:
        near = rng.uniform(0, view.table.width), rng.uniform(0, view.table.depth)
        return next(entrances(view, unit, near), do.Done())
    if exit_stretches(view, unit) and rng.random() < 0.3:
        return rng.choice([*moves_off(view, unit), replace(_move(view, unit, rng), leaves=True)])
    return rng.choice([_move(view, unit, rng)] * 3 + [do.TakeBack(unit.id), do.Board(unit.id, friend.id)])


def meddle(view, rng):
    """An override, most often of a unit that the pending question is about."""
    named = [id for id in (view.question.unit, view.question.target) if id]
    unit = view.units[rng.choice(named if named and rng.random() < 0.7 else list(view.units))]
    model = rng.choice(unit.models)
    return rng.choice(
        [
            do.Shift(
                unit.id, dict(zip((m.number for m in unit.living), _anywhere(view, unit, rng), strict=True))
            ),
            do.SetWounds(unit.id, {model.number: rng.randint(0, model.profile.wounds)}),
            do.SetWounds(unit.id, {m.number: 0 for m in unit.models}),
            do.SetWounds(unit.id, {m.number: m.profile.wounds for m in unit.models}),
            do.SetStatus(unit.id, rng.choice(list(Status)), rng.random() < 0.6),
            do.Shoot(unit.id, rng.choice(list(view.units)), overrule=True),
            do.AdjustScore(rng.choice(list(Side)), rng.randint(-50, 50)),
        ]
    )


def check_position(view, before=None):
    """Checks the units that have changed since an earlier View, with geometry of the tests' own."""
    units = view.units
    for unit in units.values():
        assert all(unit.id in units[foe].foes and units[foe].side is not unit.side for foe in unit.foes), (
            unit.id
        )
        assert not unit.foes or unit.on_table, unit.id
        assert (unit.place is Whereabouts.ABOARD) == bool(unit.aboard), unit.id
        assert not unit.joined or (units[unit.joined].side, units[unit.joined].place) == (
            unit.side,
            unit.place,
        )
        assert len(unit.figures) == (len(unit.living) if unit.on_table else 0), unit.id
        if before and before.units[unit.id].figures == unit.figures:
            continue
        others = [place for other in units.values() if other is not unit for place in other.footprints]
        for a, b in (*combinations(unit.footprints, 2), *((a, b) for a in unit.footprints for b in others)):
            assert depth_of_overlap(a, b) < 1e-3, (unit.id, a, b)
        for place in unit.footprints:
            assert view.table.area.holds(place), (unit.id, place)
            for rock in view.table.terrain:
                assert not rock.impassable or outline_depth(place, rock.outline) < 1e-3, (unit.id, place)


def recount(view):
    """Victory Points for a finished game, straight from the chart."""
    totals = {side: view.adjustments.get(side, 0) for side in Side}
    player_turns = sum(line.kind == "turn" for line in view.log)
    for unit in view.units.values():
        alive = [model for model in unit.models if model.wounds]
        place = (view.units[unit.aboard] if unit.aboard else unit).place
        totals[unit.side.other] += unit.deaths * int(unit.entry.points)
        if place == "reserve" and (unit.deaths or player_turns < 2 * view.scenario.battle.turns):
            continue
        if not alive or place not in ("table", "left") or "falling_back" in unit.status:
            halves = 2 * len(unit.models)
        elif unit.type in ("vehicle", "walker"):
            hurt = sum(1 for model in alive if {"immobilised", "weapon_lost"} & set(model.damage))
            halves = 2 * (len(unit.models) - len(alive)) + hurt
        else:
            rules = (*unit.entry.rules, *alive[0].profile.rules)
            lone = len(unit.models) == 1 and (unit.type == "monster" or "character" in rules)
            hurt = lone and alive[0].wounds <= alive[0].profile.wounds / 2
            halves = len(unit.models) if hurt or len(alive) < len(unit.models) / 2 else 0
        totals[unit.side.other] += int(unit.entry.points * halves // (2 * len(unit.models)))
    return totals
