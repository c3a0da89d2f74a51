"""The Shooting phase: who fires at whom, and who had better run or hide in smoke."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.advisor.advice import Advice
from game.advisor.attack_values import best_shot
from game.advisor.planner.estimates.chances import Curve, read_curve
from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.judging.duel import Duel
from game.advisor.planner.judging.outlook import Outlook
from game.advisor.planner.judging.stance import standing
from game.advisor.planner.moves.search import Search
from game.advisor.planner.orders import reasons
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.advisor.stand_ins import with_stand_ins
from game.rules.assault.charge import cannot_assault
from game.rules.effects.tags import party_rules
from game.rules.missions.traitors import may_interrupt
from game.rules.model.actions import Done, PopSmoke, Run, Shoot
from game.rules.model.questions import AskPhase
from game.rules.odds.expected_losses import expect
from game.rules.phases.orders import run_faults, smoke_faults
from game.rules.shooting.fire_plan import FirePlan
from game.rules.shooting.legality import firer_faults, shoot_faults, target_faults

_TARGETS = 12
_RUN = 3.5
_SMOKE_SAVES = 0.55
"""Smoke takes this share off the harm that a vehicle would suffer."""
_SMOKE_KEPT = 0.04
"""Smoke that is unused is worth this share of the vehicle, while there are turns to use it in."""
_SPOKEN_FOR = 0.85
"""Fire is worth this much against a unit that a friend is about to charge."""
_JOINS_IN = 0.4
"""This share of the other fire that could reach a target is expected to."""


class Option(NamedTuple):
    """A shot as the tables have it, before it is planned in full."""

    value: float
    wounds: float
    target: Piece


class Gunnery:
    """The shots that one side has left in this phase."""

    def __init__(self, board: Board, question: AskPhase) -> None:
        self._board, view = board, board.view
        self._curves: dict[str, Curve] = {}
        self._lost: Counter[str | None] = Counter()
        for line in view.log.after_last("turn"):
            self._lost[line.unit] += (line.passed or 0) * (line.kind == "casualties")
        self.firers = [board.pieces[id] for id in question.units if id in board.pieces]
        self._wounds = {piece.id: dict(self._rough_wounds(piece)) for piece in self.firers}
        self._pooled: dict[Piece, float] = {}
        for own in self._wounds.values():
            for target, wounds in own.items():
                self._pooled[target] = self._pooled.get(target, 0.0) + wounds

    def _rough_wounds(self, piece: Piece) -> Iterator[tuple[Piece, float]]:
        board, patch = self._board, self._board.patches[piece.id]
        if firer_faults(board.view, piece.unit):
            return
        pace = Pace.MOVED if piece.unit.aboard else standing(board, piece).pace
        enemies = [p for p in board.pieces.values() if p.bases and p.unit.side is not piece.unit.side]
        near = board.nearest(enemies, patch, _TARGETS, keeps_prey=True)
        for enemy in (*near, *(character for squad in near for character in board.characters_with(squad))):
            duel = Duel(board, piece, enemy)
            line = duel.line(patch)
            # The tables are rough, so a shot that is only just out of range or sight stays on the list.
            line = line._replace(gap=max(0.5, line.gap - 1.0), ours=max(0.15, line.ours))
            if wounds := duel.wounds(patch, line, pace):
                yield enemy, wounds

    def value(self, piece: Piece, target: Piece, wounds: float) -> float:
        """Weighs some wounds alone, or as a share of what its friends can add, whichever is more."""
        if target.id not in self._curves:
            self._curves[target.id] = self._board.worth(target).after_losing(self._lost[target.id])
        curve = self._curves[target.id]
        others = self._pooled.get(target, 0.0) - self._wounds[piece.id].get(target, 0.0)
        together = wounds + _JOINS_IN * max(0.0, others)
        shared = 0.95 * read_curve(curve, together) * wounds / together if wounds else 0.0
        is_spoken_for = any(each is not piece for each in self._board.fighters_of(target))
        return max(read_curve(curve, wounds), shared) * (_SPOKEN_FOR if is_spoken_for else 1.0)

    def options(self, piece: Piece) -> list[Option]:
        own = self._wounds[piece.id].items()
        options = (Option(self.value(piece, target, wounds), wounds, target) for target, wounds in own)
        return sorted(options, key=lambda option: -option.value)

    def in_turn(self) -> list[Piece]:
        """The units with least choice fire first, so that the others can see what is left to do.

        Before them come any that could be traitors, weakest first, while there are guns left to turn on one.
        """

        def place_in_order(piece: Piece) -> tuple[bool, float]:
            values = [option.value for option in self.options(piece)[:2]]
            if values and may_interrupt(self._board.view, piece.unit):
                return False, values[0]
            return True, math.inf if not values else values[1] / values[0] if values[1:] and values[
                0
            ] else 0.0

        return sorted(self.firers, key=place_in_order)

    def advise(self, piece: Piece) -> Advice:
        """Advises one unit. It has no action if it had best do nothing."""
        board, view, unit = self._board, self._board.view, piece.unit
        charged, stake = self._intended_charge(piece)
        value, order, wounds = max(
            self._shots(piece, charged, stake), key=lambda shot: shot[0], default=(0.0, None, 0.0)
        )
        if not run_faults(view, unit):
            outlook = Outlook(board, piece, shoots=False)
            search = Search(outlook, _RUN + 1, is_free_move=True)
            gain = max((spot.value for spot in search.spots()), default=-math.inf) - search.stay().value
            if 0.7 * gain > value + 0.3:
                return Advice(
                    Run(unit.id), "Run: the ground gained is worth more than its shooting.", unit.id
                )
        if not smoke_faults(unit, view):
            spare = _SMOKE_KEPT * board.worth(piece).total * (board.stakes.turns_left(unit.side) > 1)
            if _SMOKE_SAVES * Outlook(board, piece, shoots=False).here().reply > value + spare + 0.5:
                return Advice(PopSmoke(unit.id), "Use smoke: it has more to fear than to shoot at.", unit.id)
        if order:
            return reasons.for_shot(board, piece, order, wounds, self._lost[order.target])
        if not charged and not self._wounds[piece.id] and (shot := best_shot(view, unit)):
            return Advice(shot, f"Shoot at {view.units[shot.target].name}: it has no better target.", unit.id)
        why = "a shot would spoil its charge" if charged else "it has no target that it can harm"
        return Advice(None, f"Hold fire: {why}.", unit.id)

    def _intended_charge(self, piece: Piece) -> tuple[Piece | None, float]:
        """Gives the enemy that a unit would charge, and what the charge is worth to it."""
        board = self._board
        if not piece.bases or cannot_assault(board.view, piece.unit):
            return None, 0.0
        enemies = board.of_side(piece.unit.side.other)
        if all(not enemy.bases or piece.patch.gap_to(enemy.patch) > piece.charge + 2 for enemy in enemies):
            return None, 0.0
        verdict = Outlook(board, piece, shoots=False).here()
        if not verdict.charged:
            return None, 0.0
        without = Outlook(board, piece, shoots=False, charges=False).here().total
        must = party_rules(board.view, piece.unit, "must charge")
        return board.pieces[verdict.charged], math.inf if must else verdict.total - without

    def _shots(
        self, piece: Piece, charged: Piece | None, stake: float
    ) -> Iterator[tuple[float, Shoot, float]]:
        """Yields the likeliest legal shots, planned by the referee, each with its worth and its wounds."""
        view, planned = self._board.view, 0
        for option in self.options(piece):
            target = option.target
            if target_faults(view, piece.unit, target.unit):
                continue
            assumed = with_stand_ins(view, [*piece.party, target.unit])
            for is_ready in (True, False) if charged else (False,):
                order = Shoot(piece.id, target.id, ready_to_assault=is_ready)
                plan = FirePlan(assumed, order)
                wounds = plan.worth * target.squad.model_wounds
                if target.unit.living[-1].profile.wounds != target.squad.model_wounds:
                    wounds = expect(assumed, plan.volleys(), assumed.units[target.id]).wounds
                value = self.value(piece, target, wounds)
                if charged and any(shot.steady for shot in plan.shots):
                    value -= stake
                elif target is charged:
                    value -= min(stake, 1e4) * self._spoils_charge(piece, target, wounds)
                if value > 0 and not shoot_faults(view, order):
                    planned += not is_ready or not charged
                    yield value, order, wounds
            if planned >= self._board.style.targets:
                return

    def _spoils_charge(self, piece: Piece, target: Piece, wounds: float) -> float:
        """Gives roughly the chance that the target runs out of reach, or loses the models that are in it."""
        runs = target.nerve.fails() * min(1.0, 2 * wounds / target.squad.wounds)
        is_marginal = piece.patch.gap_to(target.patch) > piece.charge - 1 and target.squad.models > 1
        return min(1.0, 0.6 * runs + is_marginal * min(0.5, 0.2 * wounds))


def next_shot(board: Board, question: AskPhase) -> Advice:
    """Advises the next order of a Shooting phase, or Done."""
    gunnery = Gunnery(board, question)
    orders = (advice for piece in gunnery.in_turn() if (advice := gunnery.advise(piece)).action)
    return next(orders, Advice(Done(), "End the phase: no unit has a shot worth taking."))
