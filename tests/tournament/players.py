"""The players of the tournament: the three skills, and two that follow one idea."""

from functools import partial

from game.advisor.attack_values import best_shot
from game.advisor.planner.moves.footwork import Footwork
from game.advisor.suggest import suggest
from game.rules.assault.charge import assault_reach, assault_targets
from game.rules.legality import faults
from game.rules.missions.reserves import entrances, reserves_due
from game.rules.model import actions as do
from game.rules.model.questions import AskChoice, AskMove, AskPhase, Phase, Topic
from game.rules.movement.transports import cannot_disembark, places_beside
from game.rules.phases.duties import duties
from game.rules.positions.distances import gap_to, nearest_of
from game.table.shapes import centre_of


def _first_legal(view, rng, orders):
    """Falls back on `easy` for whatever the rules compel."""
    return next((order for order in (*orders, do.Done()) if not faults(view, order)), None) or suggest(
        view, rng
    )


def _arrivals(view, side):
    enemies = [base for enemy in view.on_table(side.other) for base in enemy.footprints]
    for unit in sorted(reserves_due(view, side), key=lambda unit: unit.bought_with is None):
        if way := next(
            entrances(view, unit, centre_of(enemies) if enemies else view.table.area.centre), None
        ):
            return [way]
    return []


def still(view, rng):
    """Deploys, shoots and fights as `easy` does, but moves only to come on or when a rule compels it."""
    question = view.question
    if isinstance(question, AskChoice) and question.topic is Topic.FOLLOW_UP:
        return do.Choose("stay")
    if isinstance(question, AskMove):
        return _first_legal(view, rng, [])
    if isinstance(question, AskPhase) and question.phase is Phase.MOVEMENT:
        return _first_legal(view, rng, _arrivals(view, question.side))
    action = suggest(view, rng)
    if isinstance(action, do.Run):
        shots = (best_shot(view, view.units[id]) for id in question.units)
        return next(filter(None, shots), do.Done())
    return action


def charger(view, rng):
    """Takes every unit at the nearest enemy, shoots on the way, and charges whenever it can."""
    question = view.question
    if isinstance(question, AskChoice) and question.topic is Topic.FOLLOW_UP:
        return do.Choose(question.choices[0].key)
    if not isinstance(question, AskPhase) or any(duties(view, question.side, question.phase)):
        return suggest(view, rng)
    if question.phase is Phase.MOVEMENT:
        return next(_advances(view, question), None) or _first_legal(
            view, rng, _arrivals(view, question.side)
        )
    if question.phase is Phase.ASSAULT:
        units = (view.units[id] for id in question.units)
        charges = [do.Assault(unit.id, enemy.id) for unit in units for enemy in assault_targets(view, unit)]
        return _first_legal(view, rng, charges)
    action = suggest(view, rng)
    if isinstance(action, do.Shoot) and assault_targets(view, view.units[action.unit]):
        ready = do.Shoot(action.unit, action.target, ready_to_assault=True)
        return action if faults(view, ready) else ready
    return action


def _advances(view, question):
    enemies = view.on_table(question.side.other)
    for unit in view.units_of(question.side) if enemies else ():
        if unit.aboard and not unit.joined and not cannot_disembark(view, unit):
            transport = view.units[unit.aboard]
            enemy = nearest_of(view, transport, enemies)
            near = gap_to(view, transport, enemy) <= 2 * assault_reach(view, unit) + 1
            if near and (places := places_beside(view, unit, centre_of(enemy.footprints))):
                order = do.Disembark(unit.id, tuple(place.pose for place in places))
                yield from [] if faults(view, order) else [order]
    standing = [view.units[id] for id in question.units if view.units[id].on_table] if enemies else []
    for unit in sorted(standing, key=lambda unit: gap_to(view, unit, nearest_of(view, unit, enemies))):
        footwork = Footwork(view, unit)
        footwork.most = min(footwork.most, view.rules.movement.unload_after)
        if found := footwork.to(centre_of(nearest_of(view, unit, enemies).footprints)):
            yield found[0]


PLAYERS = {
    "easy": suggest,
    "normal": partial(suggest, skill="normal"),
    "hard": partial(suggest, skill="hard"),
    "still": still,
    "charger": charger,
}
