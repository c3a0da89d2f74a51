"""Why the planner chose as it did, in one sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from game.advisor.advice import Advice
from game.advisor.planner.estimates.chances import at_least, read_curve
from game.advisor.planner.estimates.fights import Onset, closeness, fight
from game.advisor.planner.estimates.firepower import guns_against
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.judging.outlook import Verdict
from game.advisor.planner.moves.search import Plan
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.armies.profiles import WeaponType, gun_name
from game.rules.model import actions
from game.rules.model.wording import counted
from game.rules.positions.placement import index_of
from game.table.shapes import Base, Footprint

_WORTH_SAYING = 0.2
"""A second reason is given if it weighs this share of the first."""
_VAGUE = 0.3
"""A reason that names nothing counts for this share of its weight, so that a plainer one comes first."""


class Gain(NamedTuple):
    """One thing that a plan gains, and the verb for a move that is made mostly for it."""

    weight: float
    clause: str
    verb: str


def for_move(board: Board, piece: Piece, plan: Plan, stay: Plan | None = None) -> Advice:
    """Words a plan by the one or two things that gain most over staying, or that count most."""
    before = stay.verdict if stay and plan.action else Verdict(0.0)
    gains = sorted(_gains(board, piece, plan, before), reverse=True)
    said = [gain for gain in gains[:2] if gain.weight > _WORTH_SAYING * gains[0].weight > 0]
    why = ", and ".join(gain.clause for gain in said)
    if isinstance(plan.action, actions.Board):
        why = "it gets further by riding, and has armour round it"
    verb = _verb(board, piece, plan) or (said[0].verb if said else "Move")
    usual = "it is better placed there, and among friends" if plan.action else "no move would help it"
    return Advice(plan.action, f"{verb}: {why or usual}.", piece.id)


def _verb(board: Board, piece: Piece, plan: Plan) -> str:
    """Gives the verb for anything but a plain move."""
    match plan.action:
        case None:
            return "Stay"
        case actions.Disembark():
            return "Get out"
        case actions.Board(transport=transport):
            return f"Board {board.view.units[transport].name}"
        case actions.DeepStrike():
            return "Deep strike"
        case actions.Place():
            return "Deploy here"
        case actions.Move(tank_shock=True):
            return "Tank shock"
    return "Come on here" if not piece.bases else "Turn" if plan.stance.moved < 0.01 else ""


def _gains(board: Board, piece: Piece, plan: Plan, before: Verdict) -> Iterator[Gain]:
    now, units = plan.verdict, board.view.units

    def verb(other: str, nearer: str = "Advance", further: str = "Move") -> str:
        there = board.patches[other]
        closed = piece.patch.gap_to(there) - plan.stance.patch.gap_to(there)
        return (
            nearer
            if closed > plan.stance.moved / 3
            else further
            if closed < -plan.stance.moved / 3
            else "Move"
        )

    if now.prize_name:
        yield Gain(now.prize - before.prize, _prize_clause(now), "Move")
    if isinstance(plan.action, actions.Move) and plan.action.tank_shock:
        yield Gain(plan.value - before.total, f"{units[now.charged].name} may break and run", "")
    elif now.charged:
        who = "its squad" if piece.unit.entry.capacity else "it"
        yield Gain(now.attack - before.attack / 2, f"{who} can charge {units[now.charged].name}", "Close in")
    elif now.shot:
        yield Gain(now.attack - before.attack / 2, _fire_clause(board, piece, plan), verb(now.shot))
    if now.cut_off:
        clause = f"it cuts off the retreat of {units[now.cut_off].name}"
        yield Gain(now.crossfire - before.crossfire, clause, "Move round")
    if now.quarry and now.quarry not in (now.shot, now.charged):
        later = now.future - before.future if before.future else now.future / 3
        yield Gain(later, f"it threatens {units[now.quarry].name} from there", verb(now.quarry))
    if plan.action:
        clause = "the whole army will fight better for it in the next few turns"
        yield Gain(_VAGUE * (now.foreseen - before.foreseen), clause, "Move")
    if plan.stance.cover < NO_COVER and now.feared:
        weight = max(before.reply - now.reply, now.reply / 2)
        yield Gain(
            weight, _cover_clause(board, plan), "Take cover" if plan.stance.cover < piece.cover else "Move"
        )
    elif before.feared and 0 < plan.stance.crowd < 0.7 * piece.crowd and not now.charged:
        yield Gain(before.reply - now.reply, "a blast or a flame will catch fewer of them", "Spread out")
    elif before.feared and not now.charged:
        name = units[before.feared].name
        clause = (
            f"{name} cannot hurt it there"
            if now.reply < before.reply / 8
            else f"it has less to fear from {name}"
        )
        yield Gain(before.reply - now.reply, clause, verb(before.feared, "Move", "Pull back"))
    elif not now.feared and not now.charged and board.style.reply:
        yield Gain(1.0, "no enemy can hurt it there", "Move")


def _prize_clause(verdict: Verdict) -> str:
    name = verdict.prize_name
    return "the further it gets the more it scores" if name == "ground" else f"it is needed for {name}"


def _fire_clause(board: Board, piece: Piece, plan: Plan) -> str:
    target = board.pieces[plan.verdict.shot]
    guns = [gun for _, guns in guns_against(board.armoury, piece.squad, target.squad) for gun in guns]
    heavy = [gun for gun in guns if gun.weapon.type is WeaponType.HEAVY and gun.kills[0]]
    if heavy and plan.action is None:
        best = max(heavy, key=lambda gun: gun.kills[0] * gun.weapon.shots)
        return f"the {gun_name(best.weapon)} can fire at {target.unit.name}"
    return f"it can shoot at {target.unit.name}"


def _cover_clause(board: Board, plan: Plan) -> str:
    near = index_of(board.view).pieces_under(
        Footprint(Base(1.0), *plan.stance.patch.point), plan.stance.patch.long
    )
    best = min(
        (piece for piece in near if piece.traits.cover), key=lambda p: p.traits.cover or 0, default=None
    )
    if best is None:
        return "it has cover against their reply"
    return f"it has a {best.traits.cover}+ save from the {best.kind} against their reply"


def for_shot(board: Board, piece: Piece, order: actions.Shoot, wounds: float, lost: int) -> Advice:
    """Words a shot by what it is likely to do, and by the threshold that it may cross."""
    target = board.target(order.target)
    worth, kills = board.worth(target), wounds / target.squad.model_wounds
    if target.unit.is_vehicle:
        why = "of its targets, this is the one where a hit is likeliest to pay"
    elif read_curve(at_least(target.squad.wounds), wounds) > 0.3:
        why = "it may finish them off"
    elif worth.at_half and read_curve(at_least(worth.wounds_to_halve), wounds) > 0.3:
        why = "it may bring them under half strength"
    elif lost:
        why = "they are hurt already, and fire does most when it is concentrated"
    elif kills >= 0.75:
        why = f"it should remove about {counted(round(kills), 'model')}, the best return that it can get"
    else:
        chance = max(0.05, round(read_curve(at_least(1), wounds), 1))
        why = f"it wounds about {chance:.0%} of the time, and has no better target"
    then = ", and it can still charge" * order.ready_to_assault
    return Advice(order, f"Shoot at {target.unit.name}: {why}{then}.", piece.id)


def for_charge(board: Board, order: actions.Assault) -> Advice:
    """Words a charge by the wounds that each side can expect in its first two rounds."""
    piece, target = board.pieces[order.unit], board.pieces[order.target]
    squads, nerves = (piece.squad, target.squad), (piece.nerve, target.nerve)
    onset = Onset(target.cover < NO_COVER, closeness(piece.charge - piece.patch.gap_to(target.patch)) > 0.5)
    taken, dealt = fight(board.armoury, squads, nerves, onset, 2).wounds_lost
    if target.unit.falling_back:
        why = "they are running, and may be cut down"
    elif target.unit.engaged:
        why = "it adds its weight to that fight"
    elif not target.unit.can_fight:
        why = "the vehicle cannot strike back"
    elif dealt > taken:
        why = (
            f"in two rounds it should deal {min(dealt, target.squad.wounds):.1f} wounds and take {taken:.1f}"
        )
    else:
        why = "the fight ties them up, and nobody can shoot at it meanwhile"
    return Advice(order, f"Charge {target.unit.name}: {why}.", piece.id)
