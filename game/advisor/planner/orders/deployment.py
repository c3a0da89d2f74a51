"""Where a unit should deploy, and in what order."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from game.advisor import deployment as by_rule_of_thumb
from game.advisor.advice import Advice
from game.advisor.combat_role import combat_role_of
from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.judging.stance import Stance, stance_on
from game.advisor.planner.moves.ranks import dressed
from game.advisor.planner.moves.search import Plan
from game.advisor.planner.moves.transports import Ride
from game.advisor.planner.orders import reasons
from game.advisor.planner.orders.chases import line_up
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.gates import least_guarded_gate
from game.advisor.planner.position.pieces import Piece
from game.rules.legality import faults
from game.rules.model import actions
from game.rules.model.questions import AskDeploy
from game.rules.positions.placement import index_of, normal_clearance
from game.rules.setup.deployment_legality import deployment_ground, placing, slid_into, undeployed
from game.table.formations import in_ranks, slid_inside, usual_ranks
from game.table.polygons import Point, along, bearing, dot, heading, middle
from game.table.shapes import Footprint
from game.table.zones import Area

_MOST_SPOTS = 60
_TRIES = 30
_OPEN_ORDER = 6.0
"""A model in open order takes up so many square inches."""
_BEFORE_THE_BATTLE = 0.45
"""This share of a shot is written off, because the target may have moved or fired by then."""
_TOGETHER = 0.006
"""Each inch from the middle of its army costs a unit this share of its worth, beyond a foot."""
_AT_THE_GATE = 18.0
"""A unit guards a place that the enemy wants to get to if it is within so many inches."""
_FLANK = 18.0
"""A flank is the ground within so many inches of one end of an army's edge."""
_LONG_GUNS, _A_GUN_LINE = 30.0, 0.4
"""An army is a gun line if the second share of its points fight from beyond the first many inches."""


def next_step(board: Board, question: AskDeploy, rng: Random) -> Advice:
    """Advises the next action of a deployment. Raises NoRoom for a unit that fits nowhere."""
    waiting = [board.pieces[unit.id] for unit in undeployed(board.view, question) if unit.id in board.pieces]
    if waiting and question.line is None:
        piece = min(waiting, key=lambda piece: _urgency(board, piece, question))
        if advice := advise_unit(board, question, piece):
            return advice
    if waiting and question.line and (advice := line_up(board, question, waiting)):
        return advice
    action = by_rule_of_thumb.next_step(board.view, question, rng)
    if isinstance(action, actions.Done):
        return Advice(action, "Finish: every unit has its place.")
    if question.line is None:
        why = "there is little room to choose from"
    elif question.line.quarries:
        why = "the best fighters go behind the runners that have got least far"
    else:
        why = "this lane is clear, and leaves room for the rest"
    return Advice(action, f"Deploy here: {why}.", getattr(action, "unit", None))


def _urgency(board: Board, piece: Piece, question: AskDeploy) -> tuple[object, ...]:
    """Transports go first, to be boarded, with any vehicle that hardly fits. Characters go last, by a squad.

    When the sides take turns, the dear units wait to see where the enemy is. Otherwise they choose first.
    """
    points = piece.unit.entry.points
    goes_first = bool(piece.unit.bought_with) or _is_tight_fit(board, question, piece)
    return piece.is_lone_character, not goes_first, points if question.one_at_a_time else -points


def _is_tight_fit(board: Board, question: AskDeploy, piece: Piece) -> bool:
    """Tells whether a unit is a vehicle that has no room to turn in its zone."""
    if not piece.unit.is_vehicle:
        return False
    bounds = deployment_ground(board.view, question).bounds
    return min(bounds.width, bounds.depth) < piece.unit.living[0].profile.base.length + 1


def advise_unit(board: Board, question: AskDeploy, piece: Piece) -> Advice | None:
    """Advises where one unit should deploy, or returns None if no good place has room for it."""
    view, unit = board.view, piece.unit
    transport = view.transport_of(unit)
    if (
        transport
        and _wants_to_close(piece)
        and not faults(view, aboard := actions.Board(unit.id, transport.id))
    ):
        return Advice(
            aboard, f"Start aboard {transport.name}: it gets there sooner, and under armour.", unit.id
        )
    squad = board.pieces.get(unit.bought_with or "")
    ride = Ride(board, piece, squad) if squad and _wants_to_close(squad) and not squad.bases else None
    outlook = ride.outlook if ride else Outlook(board, piece, charges=False)
    judge = ride.at if ride else outlook.at
    friends = [friend.patch for friend in board.of_side(board.sides[piece.id]) if friend.bases]
    worth = board.worth(piece).total
    gate = least_guarded_gate(board, board.sides[piece.id]) if board.style.guard else None
    if gate:
        friends = [friend for friend in friends if math.dist(friend.point, gate) < 2 * _AT_THE_GATE]
    takes_a_flank = _takes_a_flank(board, question)

    def weighed(stance: Stance, places: Sequence[Footprint] = ()) -> Plan:
        verdict = judge(stance, ())
        awkwardness = _awkwardness(board, piece, stance.patch, friends)
        if gate:
            awkwardness += board.style.guard * max(0.0, math.dist(stance.patch.point, gate) - _AT_THE_GATE)
        if takes_a_flank:
            awkwardness += board.style.flank * _from_the_flank(board, piece, stance.patch, friends) / 36
        value = verdict.total - _BEFORE_THE_BATTLE * verdict.attack - worth * awkwardness
        return Plan(value, verdict, stance, placing(unit, places) if places else None, places)

    def standing_on(places: Sequence[Footprint]) -> Plan:
        return weighed(stance_on(board, piece, places, 0.0, Pace.STILL), places)

    spots = sorted(map(weighed, _stances(board, question, outlook)), key=lambda plan: -plan.value)
    plans: list[Plan] = []
    for spot in spots[:_TRIES]:
        for places in _blocks(board, question, piece, spot.stance.patch):
            if not faults(view, placing(unit, places)):
                plans.append(standing_on(places))
                break
        if len(plans) >= board.style.tries:
            break
    if not plans:
        return None
    best = max(plans, key=lambda plan: plan.value)
    if spread := _in_open_order(question, outlook, best):
        best = max(best, standing_on(spread), key=lambda plan: plan.value)
    return reasons.for_move(board, piece, best)


def _in_open_order(question: AskDeploy, outlook: Outlook, plan: Plan) -> list[Footprint] | None:
    """Dresses a squad's ranks, unless its friends need the room."""
    view, unit = outlook.board.view, outlook.piece.unit
    ground, index, way = deployment_ground(view, question), index_of(view), normal_clearance(view, unit)
    models = sum(len(view.units[id].living) for id in question.units)
    if not outlook.board.style.dresses_ranks or unit.is_vehicle or len(plan.bases) < 2:
        return None
    if models * _OPEN_ORDER > ground.size:
        return None

    def has_room(_: int, place: Footprint) -> bool:
        return ground.holds(place) and index.is_free(place, way)

    places = dressed(outlook, plan.stance, plan.verdict, plan.bases, lambda _, point: True, has_room)
    return places if places and not faults(view, placing(unit, places)) else None


def _wants_to_close(squad: Piece) -> bool:
    """A squad that fights from afar is better off on foot, where all of its guns fire."""
    return combat_role_of(squad.unit).range <= 26


def _awkwardness(board: Board, piece: Piece, patch: Patch, friends: list[Patch]) -> float:
    """Gives the share of its worth that a unit loses by being alone, hemmed in, far back or bogged."""
    cost = 0.0
    if friends:
        cost += _TOGETHER * max(0.0, math.dist(patch.point, middle([f.point for f in friends])) - 12)
        nearest = min(patch.gap_to(friend) for friend in friends)
        cost += 0.0 if piece.is_lone_character else 0.15 * max(0.0, 1 - nearest / board.style.elbow_room)
    if _wants_to_close(piece):
        room = board.view.table.area.inches_from(board.view.home_edge(piece.unit.side), patch.point)
        cost -= board.style.front * min(room, 18) / 12
    is_stuck = any(piece.mover in board.ground.at(*spot).difficult_for for spot in patch.spots())
    if board.view.rules.types[piece.unit.type].terrain != "slows":
        return cost + 0.12 * (is_stuck or _is_fenced_in(board, piece, patch))
    return cost + 0.04 * (is_stuck and combat_role_of(piece.unit).brawler)


def _is_fenced_in(board: Board, piece: Piece, patch: Patch) -> bool:
    """Tells whether a transport, which has to close, would find difficult ground just ahead of it."""
    ahead = (along(patch.point, (patch.cos, patch.sin), patch.long + step / 2) for step in range(10))
    return bool(piece.unit.entry.capacity) and any(
        piece.mover in board.ground.at(*point).difficult_for and not piece.flies for point in ahead
    )


def _takes_a_flank(board: Board, question: AskDeploy) -> bool:
    """A flank is no use if there is ground to take, or if either army sees all of the other as it deploys.

    Nor is it against long guns, which reach it anyway and find it crowded.
    """
    if not question.one_at_a_time or board.stakes.prizes or board.stakes.races:
        return False
    enemies = board.of_side(question.side.other)
    guns = (p for p in enemies if combat_role_of(p.unit).range > _LONG_GUNS and not p.must_close)
    return math.fsum(p.strength for p in guns) < _A_GUN_LINE * math.fsum(p.strength for p in enemies)


def _from_the_flank(board: Board, piece: Piece, patch: Patch, friends: list[Patch]) -> float:
    """Gives the inches from the flank that its army has taken, so as to meet only part of the enemy."""
    view, edge = board.view, board.view.home_edge(piece.unit.side)
    length, level = view.table.area.length(edge), dot(patch.point, edge.lengthwise)
    army = dot(middle([friend.point for friend in friends]), edge.lengthwise) if friends else level
    return max(0.0, (level if army < length / 2 else length - level) - _FLANK)


def _stances(board: Board, question: AskDeploy, outlook: Outlook) -> Iterator[Stance]:
    ground, piece = deployment_ground(board.view, question), outlook.piece
    bounds, shape = ground.bounds, piece.patch
    enemies = [duel.patch.point for duel in outlook.duels] or [board.view.table.area.centre]
    others = [other.patch for other in board.pieces.values() if other.bases]
    shelters = [p for p in board.ground.shelters if bounds.encloses(Area(*p, *p))]
    for x, y in [*ground.grid(max(2.5, math.sqrt(ground.size / _MOST_SPOTS))), *shelters]:
        point: Point = (
            max(bounds.west + shape.short, min(bounds.east - shape.short, x)),
            max(bounds.south + shape.short, min(bounds.north - shape.short, y)),
        )
        dx, dy = outlook.front(point) if piece.unit.is_vehicle else heading(point, middle(enemies))
        patch = Patch(*point, shape.long, shape.short, *((dx, dy) if piece.unit.is_vehicle else (-dy, dx)))
        squares = [board.ground.at(*spot) for spot in patch.spots(0.3 * patch.long)]
        is_free = all(patch.gap_to(other) > 0 for other in others)
        if is_free and not any(piece.mover in square.impassable_for for square in squares):
            yield Stance(patch, NO_COVER if piece.unit.is_vehicle else max(s.cover for s in squares))


def _blocks(board: Board, question: AskDeploy, piece: Piece, patch: Patch) -> Iterator[list[Footprint]]:
    """Yields the unit drawn up on a patch, loosely in the open and tightly in cover."""
    view, unit = board.view, piece.unit
    ground, bases = deployment_ground(view, question), [model.profile.base for model in unit.living]
    facings = [bearing((patch.cos, patch.sin) if unit.is_vehicle else (patch.sin, -patch.cos))]
    if _is_tight_fit(board, question, piece):
        edge = view.home_edge(unit.side)
        facings = [bearing(edge.inward), bearing(edge.lengthwise)]
    square = max(usual_ranks(len(bases)), round(math.sqrt(len(bases)) * 0.8)) if not unit.is_vehicle else 1
    index, way = index_of(view), normal_clearance(view, unit)
    spacings = (0.3,) if board.ground.at(*patch.point).cover < NO_COVER else (0.9, 0.3)
    for facing, spacing in product(facings, spacings):
        block = in_ranks(bases, square, patch.point, facing, spacing)
        places = slid_inside(block, ground) if isinstance(ground, Area) else slid_into(block, ground)
        if places and not any(index.obstruction(place, way) for place in places):
            yield places
