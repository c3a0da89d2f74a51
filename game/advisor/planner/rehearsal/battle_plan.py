"""The tactics that a side's units had best follow together, chosen by rehearsing them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.planner.rehearsal.rehearsal import UNITS, Rehearsal
from game.advisor.planner.rehearsal.tactics import Tactic, likely_tactic, tactics_for
from game.rules.model.questions import Phase
from game.rules.model.units import Mark, Unit
from game.rules.movement.paths import origin_of

_HABIT = 2.0
"""A unit leaves its likely tactic only to gain so many army points."""
_ROUNDS = 2
"""The plan is improved so many times."""
_LEFT_BY_A_MOVE = frozenset({Mark.MOVED, Mark.COMMITTED, Mark.TESTED_TERRAIN})
_Plan = list[Tactic]

_last: list[tuple[object, dict[str, Tactic]]] = []


def battle_plan(board: Board) -> Mapping[str, Tactic]:
    """Gives the tactics of the side that is moving, by unit, or none outside a Movement phase.

    It is made as if no unit had moved yet, so it lasts through the phase and yet depends on the View alone.
    """
    view, style = board.view, board.style
    if not style.foresight or view.phase is not Phase.MOVEMENT:
        return {}
    if (key := ("battle plan", style)) not in view.memo:
        units = {id: _unmoved(unit) for id, unit in view.units.items()}
        facts = style, replace(view, units=units, at=0, question=None, log=None, reminders=())
        if not _last or _last[0][0] != facts:
            _last[:] = [(facts, _best_plan(Board(replace(view, units=units), style)))]
        view.memo[key] = _last[0][1]
    plan: dict[str, Tactic] = view.memo[key]
    return plan


def _unmoved(unit: Unit) -> Unit:
    if unit.falling_back or not (unit.last_move or unit.allowance is not None):
        return unit
    models = tuple(replace(model, pose=origin_of(model), trail=()) for model in unit.models)
    marks = unit.marks - _LEFT_BY_A_MOVE
    return replace(unit, models=models, marks=marks, speed=0.0, allowance=None, last_move=None)


def _best_plan(board: Board) -> dict[str, Tactic]:
    side = board.view.active
    assert side
    ours, theirs = (
        sorted(board.of_side(each), key=lambda piece: -piece.strength)[:UNITS] for each in (side, side.other)
    )
    if not (ours and theirs):
        return {}
    planning = _Planning(board, ours, theirs)
    for _ in range(_ROUNDS):
        planning.improve()
    return {piece.id: tactic for piece, tactic in zip(ours, planning.plan, strict=True)}


class _Planning:
    """It begins with the best of the plans in which every unit does the same."""

    def __init__(self, board: Board, ours: Sequence[Piece], theirs: Sequence[Piece]) -> None:
        self._board, self._ours, self._theirs = board, ours, theirs
        self._options = [tactics_for(board, piece) for piece in ours]
        self._likely, plans = [likely_tactic(board, piece) for piece in ours], []
        for tactic in dict.fromkeys(each for own in self._options for each in own):
            everyone = [tactic if tactic in own else Tactic() for own in self._options]
            the_rest = [own if own.manner else each for own, each in zip(self._likely, everyone, strict=True)]
            plans += [everyone, the_rest] if the_rest != everyone else [everyone]
        self._gain, self.plan = self._best(plans)

    def improve(self) -> None:
        """Tries each change of one unit's tactic, and then as many of the best as work together."""
        changes = [(n, each) for n, own in enumerate(self._options) for each in own if each != self.plan[n]]
        gains = self._gains([_changed(self.plan, *change) for change in changes]) if changes else []
        plans, settled = [self.plan], set()
        for gain, (n, tactic) in sorted(zip(gains, changes, strict=True), reverse=True):
            if gain > self._gain and n not in settled:
                settled.add(n)
                plans.append(_changed(plans[-1], n, tactic))
        if settled:
            self._gain, self.plan = self._best(plans)

    def _best(self, plans: list[_Plan]) -> tuple[float, _Plan]:
        return max(zip(self._gains(plans), plans, strict=True))

    def _gains(self, plans: list[_Plan]) -> list[float]:
        gains = Rehearsal(self._board, self._ours, self._theirs, plans).play()
        novelties = (sum(a != b for a, b in zip(plan, self._likely, strict=True)) for plan in plans)
        return [gain - _HABIT * novelty for gain, novelty in zip(gains, novelties, strict=True)]


def _changed(plan: _Plan, unit: int, tactic: Tactic) -> _Plan:
    return [*plan[:unit], tactic, *plan[unit + 1 :]]
