"""What each side can expect to have scored when the game ends, and its chance of winning."""

import math

from game.advisor.planner.estimates.chances import logistic
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.missions.conditions import in_groups, is_met
from game.rules.missions.holding import holdings
from game.rules.missions.scoring import score, scoring, standing, worth_of_ground
from game.rules.missions.victory_points import unit_scores
from game.rules.model.mission_terms import Ground, MissionCondition, ScoreTerm, side_meant
from game.rules.model.questions import Phase
from game.rules.model.sides import Side

_ATTRITION = 0.085
"""In a turn, an army destroys this share of its own cost."""
_SPREAD = 0.085
"""The final lead strays by about this share of the limit, times the root of the turns left."""
_STILL_TO_COME: dict[Phase | None, float] = {Phase.MOVEMENT: 1.0, Phase.SHOOTING: 0.7, Phase.ASSAULT: 0.2}
"""This share of a turn's harm has yet to be done, in each of its phases."""


class Expectation:
    """The end of the game as it looks now. The armies wear each other down at one rate."""

    def __init__(self, board: Board) -> None:
        self._board, self._view = board, board.view
        under_way = _STILL_TO_COME.get(board.view.phase, 0.0) * (not board.view.over)
        turns = {
            side: board.stakes.turns_left(side) + under_way * (board.view.active is side) for side in Side
        }
        self._turns = math.fsum(turns.values())
        began = {side: math.fsum(map(self._strength, board.of_side(side))) for side in Side}
        left = dict(began)
        for turn in range(math.ceil(board.stakes.last_turn)):
            share = {side: max(0.0, min(1.0, turns[side] - turn)) for side in Side}
            left = {s: max(0.0, left[s] - _ATTRITION * share[s.other] * left[s.other]) for s in Side}
        self._survives = {side: left[side] / began[side] if began[side] else 0.0 for side in Side}
        self.score = {side: float(self._view.adjustments.get(side, 0)) for side in Side}
        for place, term in enumerate(self._view.scenario.battle.score):
            for side in (side for side in Side if term.side in (None, side)):
                holds = self._chance(term.condition, side) if term.condition else 1.0
                self.score[side] += holds * self._expected(term, place, side)

    def chance_to_win(self, side: Side) -> float:
        """Gives a side's chance of winning, with a draw counting half."""
        view, battle = self._view, self._view.scenario.battle
        if view.over:
            return {side: 1.0, side.other: 0.0}.get(standing(view).winner, 0.5)  # type: ignore[arg-type]
        won, undecided = 0.0, 1.0
        for victory in sorted(battle.victories, key=lambda victory: not victory.at_once):
            chance = undecided * self._chance(victory.condition, victory.side)
            won, undecided = won + chance * (victory.side is side), undecided - chance
        if battle.otherwise == "higher score":
            return won + undecided * self._reaches(self.score[side] - self.score[side.other])
        return won + undecided * (0.5 if battle.otherwise == "draw" else battle.otherwise == side)

    def _reaches(self, surplus: float) -> float:
        stakes = self._board.stakes
        wide = 3.0 if stakes.races else 1.0 if stakes.rate == 1 else 2.0
        spread = _SPREAD * wide * self._view.points * math.sqrt(self._turns / 2 + 0.05)
        return logistic(1.7 * surplus * stakes.rate / spread)

    def _stays(self, piece: Piece) -> float:
        return self._board.worth(piece).stays if piece.unit.falling_back else 1.0

    def _strength(self, piece: Piece) -> float:
        return self._stays(piece) * piece.strength

    def _expected(self, term: ScoreTerm, place: int, side: Side) -> float:
        board, view = self._board, self._view
        if term.kind == "bonus":
            return term.worth[0]
        if term.kind == "holding":
            pieces = worth_of_ground(view, term, side)
            if term.unheld is side:
                return math.fsum(worth * (1 - self._holds(piece.name, side.other)) for piece, worth in pieces)
            return math.fsum(worth * self._holds(piece.name, side) for piece, worth in pieces)
        chosen = {unit.id for unit in in_groups(view, term.units, side)}
        if term.kind == "survivors":
            return self._survives[side] * math.fsum(
                self._strength(piece)
                * (
                    board.claims.feet(piece, board.patches[piece.id], board.claims.moves_left(piece))
                    if term.feet_from is not None
                    else term.times
                )
                for piece in board.of_side(side)
                if piece.id in chosen
            )
        if term.kind == "units":
            return math.fsum(line.points for line in scoring(view) if (line.term, line.side) == (place, side))
        return term.times * self._enemy_losses(side, chosen)

    def _enemy_losses(self, side: Side, chosen: set[str]) -> float:
        """What is left of a unit is expected to go at the army's rate, and the last turn rounds it off."""
        board, total, so_far = self._board, 0.0, {each.unit: each for each in unit_scores(self._view)}
        to_come = min(1.0, self._turns / 5)
        for piece in board.of_side(side.other):
            for member in (member for member in piece.party if member.id in chosen):
                cost, scored = member.entry.points, so_far.pop(member.id).points
                if piece.unit.falling_back:
                    scored = round(cost * (1 - self._stays(piece) * (0.5 if member.under_half else 1.0)))
                left = self._stays(piece) * len(member.living) / member.size * self._survives[side.other]
                total += max(scored, to_come * cost * (1 + member.deaths - left) + (1 - to_come) * scored)
        gone = (each for id, each in so_far.items() if id in chosen and id not in board.pieces)
        return total + sum(each.points for each in gone if each.side is side)

    def _holds(self, name: str, side: Side) -> float:
        claims, prizes = self._board.claims, self._board.stakes.prizes
        prize = next((each for each in prizes if (each.name, each.side) == (name, side)), None)
        if prize is None:
            return 0.0
        # The stronger side is the likelier to clear contested ground.
        ours, theirs = (0.6 + 0.4 * self._survives[each] for each in (side, side.other))
        return ours * claims.chance_of(prize) * (1 - theirs * claims.enemy_chance(prize))

    def _chance(self, condition: MissionCondition, side: Side) -> float:
        chance = self._chance_if_plain(condition, side)
        return 1 - chance if condition.negated else chance

    def _chance_if_plain(self, condition: MissionCondition, side: Side) -> float:
        view, whose = self._view, side_meant(condition.whose, side)
        parts = [self._chance(part, side) for part in condition.parts]
        match condition.kind:
            case "all":
                return math.prod(parts)
            case "any":
                return 1 - math.prod(1 - part for part in parts)
            case "score":
                needed = view.armies[whose].points if condition.number is None else condition.number
                return self._reaches(1.5 * (self.score[whose] - needed))
            case "leads":
                return self._reaches(self.score[whose] - self.score[whose.other])
            case "turn":
                return float(self._board.stakes.last_turn >= (condition.number or 0))
            case "holds":
                names = [piece.name for piece in holdings(view, condition.ground or Ground(), whose)]
                ours, theirs = (
                    math.fsum(self._holds(n, each) for n in names) for each in (whose, whose.other)
                )
                needed_ground = theirs + 1 if condition.most else condition.number or len(names)
                return logistic(3 * (ours - needed_ground + 0.5))
        is_so_now = is_met(view, condition, side, lambda: score(view)) != condition.negated
        return self._chance_for_units(condition, side, is_so_now)

    def _chance_for_units(self, condition: MissionCondition, side: Side, is_so_now: bool) -> float:
        board, choice = self._board, condition.units
        units = in_groups(self._view, choice, side) if choice else []
        ids = {unit.id for unit in units}
        prizes = [prize for prize in board.stakes.prizes if prize.units and prize.units <= ids]
        if choice and (choice.reaches or choice.inside or "left" in choice.states):
            return max(float(is_so_now), *map(board.claims.chance_of, prizes), 0.0)
        pieces = [board.pieces[id] for id in sorted(ids) if id in board.pieces]
        if not choice or not pieces:
            return float(is_so_now)
        # A unit that the game hangs on draws far more than its share of the fire.
        dies = [
            1 - (self._survives[p.unit.side] * self._stays(p)) ** (1 + 3 / p.squad.wounds) for p in pieces
        ]
        is_for_harm = not {"dead", "destroyed", "fled", "halved"}.isdisjoint(choice.states)
        chances = dies if is_for_harm else [1 - each for each in dies]
        if condition.number == 1:
            return 1.0 if is_so_now and is_for_harm else 1 - math.prod(1 - each for each in chances)
        return math.prod(chances)


def expectation_of(board: Board) -> Expectation:
    """Returns the Expectation of a moment, working it out only once."""
    key = "expectation", board.style
    if key not in board.view.memo:
        board.view.memo[key] = Expectation(board)
    known: Expectation = board.view.memo[key]
    return known


def lead_of(board: Board, side: Side) -> float:
    """Says how a side stands, from −1 when it is sure to lose to 1 when it is sure to win."""
    return 2 * expectation_of(board).chance_to_win(side) - 1 if board.style.caution else 0.0
