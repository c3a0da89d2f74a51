"""Whether a squad should ride, get out or get in."""

import math
from collections.abc import Sequence

from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.outlook import Outlook, Verdict
from game.advisor.planner.judging.stance import Stance, stance_on
from game.advisor.planner.moves.search import Plan, Search
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece, huddle
from game.armies.profiles import Rule
from game.rules.legality import faults
from game.rules.model import actions
from game.rules.model.units import Mark
from game.rules.movement.allowance import allowance, cannot_move
from game.rules.movement.transports import cannot_disembark, places_beside
from game.table.polygons import Point, along, heading, turned
from game.table.shapes import Footprint

_SHUT_IN = 0.2
"""Passengers in a closed transport, or one that has moved far, fire this much less than half as well."""


class Ride:
    """Judges places for a transport together with the squad in it."""

    def __init__(self, board: Board, transport: Piece, squad: Piece) -> None:
        self._board, self._transport, self._squad = board, transport, squad
        self.outlook = Outlook(board, transport)
        pace = min(transport.speed, board.view.rules.movement.unload_after)
        self.riders = Outlook(board, squad, pace=pace + 2 if pace else None)
        self._huddle = huddle(squad.squad.everyone, squad.unit)
        self._may_leave = bool(squad.unit.aboard) and Mark.BOARDED not in squad.unit.marks

    def at(self, stance: Stance, bases: Sequence[Footprint] = ()) -> Verdict:
        hull, (inside, outside) = self.outlook.at(stance, bases), self._squad_at(stance)
        can_leave = self._may_leave and stance.moved <= self._board.view.rules.movement.unload_after
        best = outside if can_leave and outside.total > inside.total else inside
        leading = (
            best if best.attack + best.future + best.prize > hull.attack + hull.future + hull.prize else hull
        )
        return leading._replace(total=hull.total + best.total, reply=hull.reply, feared=hull.feared)

    def _squad_at(self, stance: Stance) -> tuple[Verdict, Verdict]:
        """Judges the squad inside the transport, and just outside it towards the nearest enemy."""
        here, turns = stance.patch.point, self._board.stakes.turns_left(self._squad.unit.side)
        foes = (duel.patch.point for duel in self.riders.duels)
        aim = min(foes, key=lambda point: math.dist(here, point), default=here)
        outside = self.riders.at(self.beside(stance.patch, aim))
        rules = self._board.view.rules
        share = 0.8 if self._transport.unit.has(Rule.OPEN_TOPPED) else rules.shooting.passengers - _SHUT_IN
        fire, prize = 0.0 if outside.charged else share * outside.attack, outside.prize * bool(turns)
        inside = Verdict(fire + outside.future + prize, fire, outside.shot, future=outside.future)
        inside = inside._replace(quarry=outside.quarry, prize=prize, prize_name=outside.prize_name)
        # Once out, it goes on foot.
        return inside, outside._replace(total=outside.total - 0.15 * outside.future)

    def beside(self, hull: Patch, towards: Point) -> Stance:
        dx, dy = heading(hull.point, towards)
        x, y = along(hull.point, (dx, dy), hull.reach(dx, dy) + 1.1)
        patch = Patch(x, y, self._huddle.long, min(1.4, self._huddle.short), -dy, dx)
        return Stance(patch, self._board.ground.at(x, y).cover, 0.0, Pace.MOVED)

    def stay_aboard(self) -> None:
        """Rules out getting out in this turn."""
        self._may_leave = False

    def search(self, is_loaded: bool = True) -> Search:
        view, unit = self._board.view, self._transport.unit
        most = 0.0 if cannot_move(unit, view) or unit.last_move else allowance(view, unit)
        return Search(self.outlook, most, self.at if is_loaded else None)

    def worth_to_squad(self) -> float:
        """Gives roughly what the squad adds to the transport's best plan by riding in it."""
        return _best_guess(self.search()) - _best_guess(self.search(is_loaded=False))


def _best_guess(search: Search) -> float:
    return max([search.stay().value, *(spot.value for spot in search.spots()[:1])])


def getting_out(board: Board, squad: Piece) -> Plan | None:
    """Returns the plan to get out, if that is better than riding on."""
    view, unit = board.view, squad.unit
    if cannot_disembark(view, unit) or unit.aboard not in board.pieces:
        return None
    transport, on_foot = board.pieces[unit.aboard], Outlook(board, squad, pace=squad.speed)
    ride, hull = Ride(board, transport, squad), transport.patch
    if Mark.MOVED in transport.unit.marks:
        ride.stay_aboard()
        aims = [duel.patch.point for duel in sorted(on_foot.duels, key=lambda d: hull.gap_to(d.patch))[:3]]
        aims += [along(hull.point, turned((hull.cos, hull.sin), turn), 10) for turn in (0, 90, 180, 270)]
        value, aim = max((on_foot.at(ride.beside(hull, aim)).total, aim) for aim in aims)
    else:
        start = huddle(squad.squad.everyone, unit).at(*hull.point)
        walk = squad.speed + hull.short * (squad.speed > 0)
        value, aim = max(Search(on_foot, walk, start=start).spots(), default=(-math.inf, hull.point))
    riding = ride.worth_to_squad()
    if value <= riding + 1 or not (places := places_beside(view, unit, aim)):
        return None
    stance = stance_on(board, squad, places, 0.0, Pace.MOVED)
    action = actions.Disembark(unit.id, tuple(place.pose for place in places))
    if Mark.MOVED in transport.unit.marks:
        verdict = on_foot.at(stance, places)
    else:
        verdict = on_foot.at(stance._replace(patch=stance.patch.at(*aim)))
    is_better = Mark.MOVED not in transport.unit.marks or verdict.total > riding
    return Plan(value, verdict, stance, action) if is_better and not faults(view, action) else None


def getting_in(board: Board, squad: Piece, on_foot: Plan) -> Plan | None:
    """Returns the plan to board a transport near by, if that is better than the best plan on foot."""
    view = board.view
    for transport in board.of_side(squad.unit.side):
        if not transport.unit.entry.capacity or not transport.speed or not transport.bases:
            continue
        action = actions.Board(squad.id, transport.id)
        if transport.patch.gap_to(squad.patch) < squad.speed + 2 and not faults(view, action):
            ride = Ride(board, transport, squad)
            value = ride.worth_to_squad() - 0.04 * board.worth(squad).total
            if value > on_foot.value + 2:
                stance = Stance(transport.patch)
                return Plan(value, ride.at(stance), stance, action)
    return None
