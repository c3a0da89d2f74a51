"""Whether a tank should drive at the enemy."""

from collections.abc import Iterator

from game.advisor.planner.estimates.firepower import guns_against
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.moves.footwork import Footwork
from game.advisor.planner.moves.search import Plan, Search
from game.advisor.planner.position.pieces import Piece
from game.armies.profiles import Rule
from game.rules.legality import faults
from game.table.polygons import along, bearing, heading
from game.table.shapes import Footprint, nearest_pair

_RUN_UP = 1.5
_INTO_THE_RANKS = 0.3
_SURE_HIT = 1.7
"""A model that stands in the way hits for certain, and so does this many times its usual harm."""


def tank_shocks(outlook: Outlook, search: Search, to_beat: float) -> Iterator[Plan]:
    """Yields the legal tank shocks that might be worth more than a plan of some value."""
    board, tank = outlook.board, outlook.piece
    if not tank.unit.has(Rule.TANK) or len(tank.bases) != 1:
        return
    footwork, hull = Footwork(board.view, tank.unit), tank.bases[0]
    for duel in outlook.duels:
        enemy = duel.enemy
        if enemy.is_big or enemy.unit.engaged or enemy.unit.falling_back or not duel.can_be_charged:
            continue
        if (
            not _RUN_UP < tank.patch.gap_to(enemy.patch) < footwork.most
            or not (gain := _gain(outlook, enemy)) > 0
        ):
            continue
        aim = enemy.bases[nearest_pair([hull], enemy.bases)[2]]
        direction = heading(hull.point, aim.point)
        end = along(aim.point, direction, _INTO_THE_RANKS - (hull.base.length + aim.base.length) / 2)
        ends = [Footprint(hull.base, *end, bearing(direction))]
        if not faults(board.view, move := footwork.move(ends, tank_shock=True)):
            plan = search.weigh(move, ends)
            if plan.value + gain > to_beat:
                yield plan._replace(value=plan.value + gain, verdict=plan.verdict._replace(charged=enemy.id))


def _gain(outlook: Outlook, enemy: Piece) -> float:
    board, tank = outlook.board, outlook.piece
    worth, runs = board.worth(enemy), enemy.nerve.fails(enemy.unit.under_half)
    guns = (gun for _, guns in guns_against(board.armoury, enemy.squad, tank.squad) for gun in guns)
    stops = min(0.8, _SURE_HIT * max((gun.close_kills[0] for gun in guns), default=0.0))
    return (
        runs * worth.rout_share(enemy.unit.under_half) * worth.total
        - (1 - runs) * stops * board.worth(tank).total
    )
