"""Suggested moves: make for an objective or close with the enemy, unless there is a good shot from here."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, product

from game.advisor.bridges import ways_by_bridge
from game.advisor.combat_role import combat_role_of
from game.advisor.objectives import gains_by_leaving, goal_of
from game.advisor.ways_on_and_off import deep_strikes, moves_off
from game.rules.effects.keeping_off import enemy_gaps
from game.rules.effects.tags import is_lone_character
from game.rules.legality import faults
from game.rules.missions.reserves import entrances, reserves_due
from game.rules.model.actions import Action, Disembark, Done, Move, Path, TakeBack
from game.rules.model.questions import AskMove, AskPhase, Phase
from game.rules.model.units import Mark, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import allowance, cannot_move, flies, is_mobile, moving_models
from game.rules.movement.difficult_terrain import terrain_entry_distances
from game.rules.movement.joining_characters import would_join
from game.rules.movement.legality import stragglers
from game.rules.movement.paths import origin_of, paths_of
from game.rules.movement.transports import cannot_disembark, places_beside
from game.rules.positions.coherency import coherency_of, is_coherent
from game.rules.positions.distances import enemies_touching, footprints_of, gap_to, nearest_of, units_near
from game.rules.positions.placement import index_of, mover_of, normal_clearance, standing_faults
from game.rules.positions.recall import EVERYWHERE, area_of, recalled, watch_ground
from game.rules.shooting.legality import can_shoot
from game.table.formations import nearest_free_places, shifted
from game.table.pathfinding import shortest_route
from game.table.polygons import Point, along, bearing, dot, heading, turned
from game.table.shapes import Base, Footprint, centre_of, nearest_pair

_SWERVES = (0, 20, -20, 45, -45, 75, -75)
_UNLOAD_RANGE = 13.0
_WORTH_MOVING = 0.5
_ENTRANCES = 12
_SPARE = 6.0
"""A unit that reforms, turns or joins another looks no further than this beyond its move."""
_POINT = Base(0.1)


def next_move(view: View, question: AskPhase) -> Action:
    """Suggests the next legal order of a Movement phase, or Done."""
    return next(_orders(view, question), Done())


def _legal(view: View, actions: Iterable[Action]) -> Iterator[Action]:
    return (action for action in actions if not faults(view, action))


def _orders(view: View, question: AskPhase) -> Iterator[Action]:
    side = question.side
    for unit in view.units_of(side):
        if unit.aboard and not unit.joined:
            yield from _legal(view, _unloading(view, unit))
    for unit in _in_turn(view, [view.units[id] for id in question.units]):
        if move := _first_legal_move(view, unit, goal_of(view, unit), gains_by_leaving(view, unit)):
            yield move
    # A transport comes on before its squad, and so carries it.
    for unit in sorted(reserves_due(view, side), key=lambda unit: unit.bought_with is None):
        yield from _legal(view, deep_strikes(view, unit))
        enemies = [place for enemy in view.on_table(side.other) for place in enemy.footprints]
        ways_on = entrances(view, unit, centre_of(enemies) if enemies else view.table.area.centre)
        yield from _legal(view, _safe_first(view, islice(ways_on, _ENTRANCES)))
    for unit in stragglers(view, (unit for unit in view.on_table(side) if not cannot_move(unit, view))):
        yield from _legal(view, [TakeBack(unit.id)])


def _safe_first(view: View, moves: Iterable[Move]) -> Iterator[Move]:
    risky = []
    for move in moves:
        if _is_risky(view, move):
            risky.append(move)
        else:
            yield move
    yield from risky


def _in_turn(view: View, units: list[Unit]) -> list[Unit]:
    """The front first, to clear the way, and characters last, to join whoever has moved."""
    return sorted((unit for unit in units if unit.on_table), key=partial(_place_in_turn, view))


@recalled
def _place_in_turn(view: View, unit: Unit) -> tuple[bool, float]:
    return is_lone_character(view, unit), -dot(centre_of(unit.footprints), view.home_edge(unit.side).inward)


@recalled
def _unloading(view: View, unit: Unit) -> list[Action]:
    if cannot_disembark(view, unit) or unit.aboard is None:
        return []
    _watch_surroundings(view, unit)
    transport = view.units[unit.aboard]
    stranded = not any(map(is_mobile, transport.living))
    enemies = units_near(view, transport, unit.side.other, math.inf if stranded else _UNLOAD_RANGE + _SPARE)
    if (enemy := nearest_of(view, transport, enemies)) is None:
        return []
    near = gap_to(view, transport, enemy) <= _UNLOAD_RANGE
    if (stranded or near) and (places := places_beside(view, unit, centre_of(enemy.footprints))):
        return [Disembark(unit.id, tuple(place.pose for place in places))]
    return []


def _watch_surroundings(view: View, unit: Unit) -> None:
    """A unit's move turns on where any enemy is, but only on the friends that it could come up against."""
    here = area_of(view, unit)
    watch_ground(EVERYWHERE, unit.side.other)
    watch_ground(here.grown(allowance(view, unit) + _SPARE) if here else EVERYWHERE)


@recalled
def _first_legal_move(view: View, unit: Unit, goal: Point | None, leaves: bool) -> Move | None:
    """A unit that stays put is asked again after every order, and mostly nothing near it has changed."""
    _watch_surroundings(view, unit)
    return next((move for move in _moves(view, unit, goal, leaves) if not faults(view, move)), None)


def _moves(view: View, unit: Unit, goal: Point | None, leaves: bool) -> Iterator[Move]:
    if leaves:
        yield from moves_off(view, unit)
    if is_lone_character(view, unit) and (squad := _squad_to_join(view, unit)):
        if would_join(view, unit, unit.footprints) is None:
            yield from _towards(view, unit, squad, 1.0)
        return
    if goal:
        if math.dist(goal, centre_of(unit.footprints)) > _WORTH_MOVING:
            yield from _nearer(view, unit, [Footprint(_POINT, *goal)], 0.0, hurried=True)
        return
    if (enemy := _enemy_for(view, unit)) is None:
        return
    temper, apart, loaded = combat_role_of(unit), gap_to(view, unit, enemy), bool(view.passengers(unit))
    if loaded or temper.brawler:
        yield from _towards(view, unit, enemy, 4.0 if loaded else 0.0)
    elif apart > temper.range:
        yield from _towards(view, unit, enemy, min(10.0, temper.range / 2))
    elif not can_shoot(view, unit):
        yield from _towards(view, unit, enemy, 2.0)


def _enemy_for(view: View, unit: Unit) -> Unit | None:
    """The nearest, but troops look for other troops before tanks."""
    enemies = view.on_table(unit.side.other)
    soft = [enemy for enemy in enemies if enemy.can_fight] if combat_role_of(unit).brawler else []
    return nearest_of(view, unit, soft or [enemy for enemy in enemies if not enemy.engaged] or enemies)


def _squad_to_join(view: View, character: Unit) -> Unit | None:
    squads = [
        other
        for other in units_near(view, character, character.side, allowance(view, character) + _SPARE)
        if other.type is character.type
        and len(other.living) > 2
        and not other.falling_back
        and not other.engaged
    ]
    squad = nearest_of(view, character, squads)
    return squad if squad and gap_to(view, character, squad) <= allowance(view, character) + 2 else None


def _towards(view: View, unit: Unit, target: Unit, stand_off: float) -> Iterator[Move]:
    """Moves that near a unit, best first. They may yet be illegal."""
    gaps = [gap for enemy, gap in enemy_gaps(view, unit) if enemy.id == target.id]
    return _nearer(view, unit, target.footprints, max([stand_off, *gaps]))


def _nearer(
    view: View, unit: Unit, target: Sequence[Footprint], stand_off: float, hurried: bool = False
) -> Iterator[Move]:
    models = [
        (member.id, m.number, Footprint.of(m.profile.base, p))
        for member, m in moving_models(view, unit)
        if (p := origin_of(m))
    ]
    ours = [footprint for _, _, footprint in models]
    apart, lead, nearest = nearest_pair(ours, target)
    most = min(_pace(view, unit, math.inf if hurried else apart), apart - stand_off)
    if most < _WORTH_MOVING:
        return
    goal = target[nearest].point
    for ways in () if flies(view, unit) else ways_by_bridge(view, unit, ours, goal, most):
        paths = zip(models, ways, strict=True)
        yield Move(unit.id, tuple(Path(id, number, way[1:]) for (id, number, _), way in paths))
    way_round = None if flies(view, unit) else shortest_route(view.table, ours[lead], goal, mover_of(unit))
    ahead = heading(ours[lead].point, way_round[0] if way_round else goal)

    def move(places: Sequence[Footprint]) -> Move:
        """A vehicle shows the enemy its front, if it has room to turn."""
        if unit.is_vehicle and not standing_faults(
            view, turning := [_facing(p, goal) for p in places], normal_clearance(view, unit)
        ):
            places = turning
        ends = zip(models, places, strict=True)
        return Move(unit.id, tuple(Path(id, number, (end.pose,)) for (id, number, _), end in ends))

    options: list[tuple[float, int, Move]] = []
    coherent = is_coherent(view, unit, ours)
    for swerve in _SWERVES if coherent else ():
        direction = turned(ahead, swerve)
        distance = _furthest(view, unit, ours, direction, most)
        option = move(shifted(ours, direction, distance))
        gain = distance * math.cos(math.radians(swerve)) * (0.4 if _is_risky(view, option) else 1.0)
        if gain > 0.8 * most:
            yield option
        elif gain >= _WORTH_MOVING / 2:
            options.append((-gain, len(options), option))
    if not options or min(options)[0] > -most / 2:
        yield from map(move, _reformed(view, unit, ours, ahead, most))
    yield from (option for _, _, option in sorted(options))


def _pace(view: View, unit: Unit, apart: float) -> float:
    """A vehicle goes no faster than lets it unload, or fire."""
    most, movement = allowance(view, unit), view.rules.movement
    if unit.can_fight:
        return most
    hurried = view.passengers(unit) or apart > combat_role_of(unit).range + movement.careful_speed
    return min(most, movement.unload_after if hurried else movement.careful_speed)


def _facing(place: Footprint, goal: Point) -> Footprint:
    return Footprint(place.base, place.x, place.y, bearing(heading(place.point, goal)))


def _furthest(view: View, unit: Unit, ours: Sequence[Footprint], direction: Point, most: float) -> float:
    index, way = index_of(view), normal_clearance(view, unit)
    if flies(view, unit):
        for distance in (most, most * 0.8, most * 0.6):
            if all(index.is_free(place, way) for place in shifted(ours, direction, distance)):
                return distance
    return index.sweep(ours, direction, most, way).distance


def _is_risky(view: View, move: Move) -> bool:
    effect = view.rules.types[view.units[move.unit].type].terrain
    return effect != "slows" and bool(terrain_entry_distances(view, paths_of(view, move), effect))


def _reformed(
    view: View, unit: Unit, ours: Sequence[Footprint], ahead: Point, most: float
) -> Iterator[list[Footprint]]:
    """Each model makes its own way to a huddle further on, which mends coherency and gets through gaps."""
    if len(ours) < 2:
        return
    index, way = index_of(view), normal_clearance(view, unit)
    for share in (1.0, 0.0):
        huddle = along(centre_of(ours), ahead, 1.5 * most * share)
        wanted = []
        for place in ours:
            direction, distance = (
                heading(place.point, huddle),
                min(0.8 * most, 0.6 * math.dist(place.point, huddle)),
            )
            wanted.append(place.moved(direction, index.sweep([place], direction, distance, way).distance))
        if places := nearest_free_places(
            wanted, lambda spot: index.is_free(spot, way), coherency_of(view, unit), 2.5
        ):
            yield places


def free_move(view: View, question: AskMove) -> Action:
    """Suggests the next action of a consolidation, a fleet run or a special rule's move."""
    assert question.unit
    unit = view.units[question.unit]
    enemy = _enemy_for(view, unit)
    if unit.last_move is None and enemy:
        is_brawler, by_rule = combat_role_of(unit).brawler, question.purpose == "move"
        touching = enemies_touching(view, unit, footprints_of(view, unit)) if by_rule else ()
        moves: Iterable[Move] = ()
        if touching or (by_rule and view.phase is Phase.ASSAULT and not is_brawler):
            moves = _away_from(view, unit, view.units[touching[0]] if touching else enemy)
        elif is_brawler or Mark.SHOT in unit.marks or (by_rule and not can_shoot(view, unit)):
            moves = _towards(view, unit, enemy, 0.0)
        if move := next((move for move in moves if not faults(view, move)), None):
            return move
    return TakeBack(unit.id) if faults(view, Done()) else Done()


def _away_from(view: View, unit: Unit, enemy: Unit) -> Iterator[Move]:
    """Moves that put ground between a unit and an enemy, longest first. They may yet be illegal."""
    figures = view.party_figures(unit)
    ours = [figure.footprint for figure in figures]
    back, most = heading(centre_of(enemy.footprints), centre_of(ours)), allowance(view, unit)
    for share, swerve in product((1.0, 0.5), _SWERVES):
        ends = zip(figures, shifted(ours, turned(back, swerve), share * most), strict=True)
        yield Move(unit.id, tuple(Path(f.unit, f.number, (end.pose,)) for f, end in ends))
