"""Why the planner chose as it did, in one sentence."""

from game.advisor.advice import Advice
from game.advisor.planner.board import Board
from game.advisor.planner.chances import at_least, read_curve
from game.advisor.planner.fights import Onset, closeness, fight
from game.advisor.planner.firepower import guns_against
from game.advisor.planner.ground import NO_COVER
from game.advisor.planner.outlook import Verdict
from game.advisor.planner.pieces import Piece
from game.advisor.planner.search import Plan
from game.armies.profiles import WeaponType, gun_name
from game.rules.model import actions
from game.rules.model.wording import counted
from game.rules.positions.placement import index_of
from game.table.shapes import Base, Footprint

_WORTH_SAYING = 0.2
"""A second reason is given if it weighs this share of the first."""


def for_move(board: Board, piece: Piece, plan: Plan, stay: Plan | None = None) -> Advice:
    """Words a plan by the one or two things that gain most over staying, or that count most."""
    before = stay.verdict if stay and plan.action else Verdict(0.0)
    gains = sorted(_gains(board, piece, plan, before), reverse=True)
    clauses = [clause for weight, clause in gains[:2] if weight > _WORTH_SAYING * gains[0][0] > 0]
    why = ", and ".join(clauses) or (
        "no move would help it" if plan.action is None else "it is best placed there"
    )
    return Advice(plan.action, f"{_verb(board, piece, plan, before)}: {why}.", piece.id)


def _verb(board: Board, piece: Piece, plan: Plan, before: Verdict) -> str:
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
    if not piece.bases:
        return "Come on here"
    if plan.stance.moved < 0.01:
        return "Turn"
    if plan.stance.cover < piece.cover:
        return "Take cover"
    other = plan.verdict.charged or plan.verdict.shot or before.feared or plan.verdict.quarry
    nearer = (
        piece.patch.gap_to(board.patches[other]) - plan.stance.patch.gap_to(board.patches[other])
        if other
        else 0
    )
    return (
        "Advance"
        if nearer > plan.stance.moved / 3
        else "Pull back"
        if nearer < -plan.stance.moved / 3
        else "Move"
    )


def _gains(board: Board, piece: Piece, plan: Plan, before: Verdict) -> list[tuple[float, str]]:
    now, units = plan.verdict, board.view.units
    gains = [(now.prize - before.prize, _prize_clause(now))] if now.prize_name else []
    is_shock = isinstance(plan.action, actions.Move) and plan.action.tank_shock
    if is_shock:
        gains.append((plan.value - before.total, f"{units[now.charged].name} may break and run"))
    elif now.charged:
        who = "its squad" if piece.unit.entry.capacity else "it"
        gains.append((now.attack - before.attack / 2, f"{who} can charge {units[now.charged].name}"))
    elif now.shot:
        gains.append((now.attack - before.attack / 2, _fire_clause(board, piece, plan)))
    if now.cut_off:
        gains.append(
            (now.crossfire - before.crossfire, f"it cuts off the retreat of {units[now.cut_off].name}")
        )
    if now.quarry and now.quarry not in (now.shot, now.charged):
        later = now.future - before.future if before.future else now.future / 3
        gains.append((later, f"it will be placed to attack {units[now.quarry].name}"))
    if plan.stance.cover < NO_COVER and now.feared:
        gains.append((max(before.reply - now.reply, now.reply / 2), _cover_clause(board, plan)))
    elif before.feared:
        how = "out of reach of" if now.reply < before.reply / 8 else "less exposed to"
        gains.append((before.reply - now.reply, f"it is {how} {units[before.feared].name}"))
    elif not now.feared:
        gains.append((1.0, "no enemy can hurt it there"))
    return gains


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
    kind = next((piece.kind for piece in near if piece.traits.cover == plan.stance.cover), "terrain")
    return f"it has a {plan.stance.cover}+ save from the {kind} against their reply"


def for_shot(board: Board, piece: Piece, order: actions.Shoot, wounds: float, lost: int) -> Advice:
    """Words a shot by what it is likely to do, and by the threshold that it may cross."""
    target = board.pieces[order.target]
    worth, kills = board.worth(target), wounds / target.squad.model_wounds
    if target.unit.is_vehicle:
        why = "that is where its guns do most harm for the points"
    elif read_curve(at_least(target.squad.wounds), wounds) > 0.3:
        why = "it may wipe them out"
    elif worth.at_half and read_curve(at_least(worth.wounds_to_halve), wounds) > 0.3:
        why = "it may bring them under half strength"
    elif lost:
        why = "they are hurt already, and fire does most when it is concentrated"
    elif kills >= 0.75:
        why = f"it should remove about {counted(round(kills), 'model')}, the best return that it can get"
    else:
        why = "it has no better target"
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
