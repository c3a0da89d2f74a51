"""A set-up in which one group flees and another chases it: who goes, and who runs behind whom."""

import math
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from msgspec.structs import replace

from game.advisor import line_up as lanes
from game.advisor.advice import Advice
from game.advisor.planner.estimates.chances import logistic, read_curve
from game.advisor.planner.estimates.fights import Onset
from game.advisor.planner.estimates.firepower import Pace, firepower, wounds_at
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.estimates.potency import firepower_at_range
from game.advisor.planner.judging.charges import charge_value
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.judging.stance import Stance
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.legality import faults
from game.rules.model.actions import Action, Pick, Place
from game.rules.model.questions import AskDeploy, AskPick
from game.rules.model.scenario import LineUp, Split
from game.rules.setup.line_up import is_chaser, unchased
from game.table.polygons import along, dot
from game.table.shapes import span_of
from game.table.zones import Edge

_RANGE = 9.0
"""The two groups begin the battle about this far apart."""
_EXPOSED = 0.7
"""Any runner risks this share of its cost, by beginning alone among the enemy."""
_AT_BAY = 0.3
"""A vehicle risks this share more, for it begins within reach of grenades and must keep moving."""
_STRIKES_A_HULL = 0.8
"""A charge at a vehicle counts for this much. It may not have moved yet, and is then hit automatically."""
_RUNNING = 0.55
"""A runner that fails to rally loses this share more, one way or another."""
_RUN, _ADVANCE = 7.0, 3.0
"""A chaser can expect to go so far in the set-up, and troops so much further before the first turn."""
_BOGGED = 0.12
"""A vehicle that ends in difficult ground loses this share of its worth."""
_Promises = dict[tuple[Piece, Piece], float]


def section(board: Board, question: AskPick) -> Advice | None:
    """Picks the group that flees or the group that chases. Returns None for any other pick."""
    view = board.view
    step = view.scenario.steps[view.step]
    if not isinstance(step, Split) or any(id not in board.pieces for id in question.candidates):
        return None
    chase = next((s for s in view.scenario.steps if isinstance(s, LineUp) and s.group == step.chosen), None)
    if chase is None:
        return None
    enemies = board.of_side(question.side.other)
    army = [piece.squad for piece in enemies]
    if chase.behind:
        enemies = [piece for piece in enemies if piece.unit.group == chase.behind] or enemies
    merit = _as_chaser if chase.behind else _as_runner
    merits = {
        id: math.fsum(merit(board, board.pieces[u.id], enemies) for u in view.with_transport(view.units[id]))
        for id in question.candidates
    }
    for id in question.candidates:
        # A chaser's guns are in action for turns more than a reserve's. A runner's lose a turn or two.
        squad = board.pieces[id].squad
        guns = firepower_at_range(board.armoury, squad, army)
        merits[id] += board.style.early * guns * (1.0 if chase.behind else -0.4)
    best = sorted(merits, key=merits.__getitem__, reverse=True)[: question.count]
    why = "they will do most to the runners" if chase.behind else "they have least to lose by being chased"
    return Advice(Pick(tuple(id for id in question.candidates if id in best)), f"Pick these: {why}.")


def _onset(board: Board, piece: Piece, target: Piece) -> tuple[float, float]:
    """Weighs one unit's shooting at another from close by, and its charge."""
    guns = firepower(board.armoury, piece.squad, target.squad, Pace.MOVED, facing=1)
    shot = read_curve(board.worth(target).under_fire, wounds_at(guns, _RANGE, 1.0, 1.0))
    charge = charge_value(board, piece, target, Onset(), 6).value if piece.charge else 0.0
    return shot, charge * (1.0 if target.unit.can_fight else _STRIKES_A_HULL)


def harm_close_by(board: Board, piece: Piece, target: Piece) -> float:
    """Weighs what one unit would do to another that it starts the battle near."""
    shot, charge = _onset(board, piece, target)
    return shot + max(0.0, charge) * logistic((piece.speed + piece.charge - _RANGE) / 3)


def mean_of_worst(harms: Sequence[float]) -> float:
    """Gives the mean of the worse half, since an enemy chooses its match as far as it can."""
    worst = sorted(harms, reverse=True)[: max(1, len(harms) // 2)]
    return math.fsum(worst) / max(1, len(worst))


def _as_chaser(board: Board, piece: Piece, runners: Sequence[Piece]) -> float:
    if piece.unit.bought_with:
        return 0.0  # The chase begins too near for a ride to help.
    gain = mean_of_worst([harm_close_by(board, piece, runner) for runner in runners])
    loss = mean_of_worst([harm_close_by(board, runner, piece) for runner in runners])
    return piece.strength + gain - 0.4 * loss


def _as_runner(board: Board, piece: Piece, chasers: Sequence[Piece]) -> float:
    loss = mean_of_worst([harm_close_by(board, chaser, piece) for chaser in chasers])
    gain = math.fsum(harm_close_by(board, piece, chaser) for chaser in chasers) / max(1, len(chasers))
    keeps_running = 0.0 if piece.nerve.always_rallies else piece.nerve.fails()
    risk = _EXPOSED + _AT_BAY * piece.unit.is_vehicle + _RUNNING * keeps_running
    return 0.4 * gain * (1 - keeps_running) - loss - risk * piece.strength


def _turned_about(place: Action) -> Action:
    """A vehicle that backs away shows its pursuers its front armour."""
    assert isinstance(place, Place)
    return replace(place, poses=tuple(replace(p, facing=(p.facing + 180) % 360) for p in place.poses))


def line_up(board: Board, question: AskDeploy, waiting: Sequence[Piece]) -> Advice | None:
    """Advises where the next runner or chaser should stand, or returns None if any place will do."""
    view, line = board.view, question.line
    assert line
    if not line.quarries:
        friends = [p for p in board.of_side(question.side) if p.bases and p.id not in question.units]
        if not friends:
            return None
        level = math.fsum(dot(p.patch.point, line.edge.lengthwise) for p in friends) / len(friends)
        unit, why = waiting[0].unit, "it will run towards its friends, beside the other runners"
        places = lanes.in_lane(view, question, line, unit, level)
        if unit.is_vehicle:
            places = map(_turned_about, places)
    else:
        chasers = [piece for piece in waiting if is_chaser(view, piece.unit)]
        free = [board.pieces[unit.id] for unit in unchased(view, question) if unit.id in board.pieces]
        if not chasers or not free or lanes.riders(view, question, line):
            return None
        promises = (_by_place if board.style.plans_picks else _by_match)(board, line.edge, chasers, free)
        chaser, runner = max(promises, key=promises.__getitem__)
        unit, why = chaser.unit, f"{runner.unit.name} is the quarry against which it should fare best"
        places = lanes.behind(view, question, line, unit, [runner.unit])
    action = next((place for place in places if not faults(view, place)), None)
    return Advice(action, f"Deploy here: {why}.", unit.id) if action else None


def _gone(board: Board, edge: Edge, runner: Piece) -> float:
    return span_of(runner.bases, edge.inward)[0] - board.view.table.area.line(edge)


def _by_match(board: Board, edge: Edge, chasers: Sequence[Piece], runners: Sequence[Piece]) -> _Promises:
    """Weighs each pair of a chaser and a runner as if they were alone."""

    def promise(chaser: Piece, runner: Piece) -> float:
        shot, charge = _onset(board, chaser, runner)
        catches = logistic((10 + (chaser.speed + chaser.charge) / 2 - _gone(board, edge, runner)) / 3)
        return shot + catches * max(0.0, charge) - 0.5 * harm_close_by(board, runner, chaser)

    return {pair: promise(*pair) for pair in product(chasers, runners)}


def _by_place(board: Board, edge: Edge, chasers: Sequence[Piece], runners: Sequence[Piece]) -> _Promises:
    """Weighs where each chaser would end behind each runner, against the other choices that both have."""
    worths: _Promises = {}
    for chaser in chasers:
        outlook = Outlook(board, chaser)
        worths |= {(chaser, runner): _worth_behind(outlook, edge, runner) for runner in runners}
    usual = {chaser: fmean(worths[chaser, runner] for runner in runners) for chaser in chasers}
    # A runner's other chasers matter only if one of them will have to take it.
    is_taken = len(chasers) >= len(runners)
    usual |= {runner: is_taken * fmean(worths[chaser, runner] for chaser in chasers) for runner in runners}
    return {
        (chaser, runner): worth - usual[chaser] - usual[runner] for (chaser, runner), worth in worths.items()
    }


def _worth_behind(outlook: Outlook, edge: Edge, runner: Piece) -> float:
    board, chaser = outlook.board, outlook.piece
    gone, shape, is_vehicle = _gone(board, edge, runner), chaser.patch, chaser.unit.is_vehicle
    ahead = max(0.0, min(gone - 2 * shape.short, _RUN + _ADVANCE * (not is_vehicle))) + shape.short
    point = along(runner.patch.point, edge.inward, ahead - gone - runner.patch.short)
    patch = Patch(*point, shape.long, shape.short, *(edge.inward if is_vehicle else edge.lengthwise))
    square = board.ground.at(*point)
    verdict = outlook.at(Stance(patch, NO_COVER if is_vehicle else square.cover, 0.0, Pace.MOVED))
    bogs = is_vehicle and chaser.mover in square.difficult_for and not chaser.flies
    # The enemy is as likely to move first, which spoils the attack.
    return verdict.total - verdict.attack / 2 - _BOGGED * bogs * board.worth(chaser).total
