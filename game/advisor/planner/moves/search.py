"""The search for a unit's best place: a few dozen rough plans, of which the best are tried as real moves."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.advisor.planner.estimates.chances import gets_through
from game.advisor.planner.estimates.firepower import Pace
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.outlook import Outlook, Verdict
from game.advisor.planner.judging.stance import Stance, pace_of, stance_on, standing
from game.advisor.planner.moves.footwork import Footwork
from game.advisor.planner.moves.ranks import dressed
from game.rules.legality import faults
from game.rules.model.actions import Action, Move
from game.rules.model.units import Mark
from game.rules.movement.difficult_terrain import mishap_roll, terrain_entry_distances
from game.rules.movement.paths import longest_path, paths_of
from game.table.polygons import Point, along, heading, turned
from game.table.shapes import Footprint

_SLOWED = 4.4
"""Troops get about this far in difficult ground."""
_WORTH_THE_BOTHER = 0.4
"""A unit stays where it is unless moving gains so many points."""

Judge = Callable[[Stance, Sequence[Footprint]], Verdict]


class Plan(NamedTuple):
    """What a unit might do, and the verdict on it. With no action, it stays."""

    value: float
    verdict: Verdict
    stance: Stance
    action: Action | None = None
    bases: Sequence[Footprint] = ()


class Spot(NamedTuple):
    """A place that looks as if a unit could get there."""

    value: float
    point: Point


class Search:
    """Looks for the best place within some distance. A free move takes no account of difficult ground."""

    def __init__(
        self,
        outlook: Outlook,
        most: float,
        judge: Judge | None = None,
        start: Patch | None = None,
        is_free_move: bool = False,
    ) -> None:
        self._outlook, self._board, self._piece = outlook, outlook.board, outlook.piece
        self._judge: Judge = judge or outlook.at
        self._most, self._start = most, start or outlook.piece.patch
        board, piece = self._board, self._piece
        is_tested = is_free_move or Mark.TESTED_TERRAIN in piece.unit.marks
        self._terrain = "" if is_tested else board.view.rules.types[piece.unit.type].terrain
        self._others = [
            (other.patch, board.view.rules.movement.enemy_gap * (other.unit.side is not piece.unit.side))
            for other in board.pieces.values()
            if other.bases
            and other is not piece
            and other.id != piece.unit.aboard
            and other.patch.gap_to(self._start) < most + 2
        ]
        self._front = outlook.front(self._start.point) if piece.unit.is_vehicle else None

    def stay(self) -> Plan:
        stance = standing(self._board, self._piece)
        verdict = self._judge(stance, self._piece.bases)
        return Plan(verdict.total, verdict, stance, None, self._piece.bases)

    def best(self) -> Plan:
        """Returns the best legal move, or the plan to stay."""
        best = stay = self.stay()
        footwork, bar = Footwork(self._board.view, self._piece.unit), stay.value + _WORTH_THE_BOTHER
        tried: list[Point] = []
        for spot in self.spots():
            if spot.value <= max(bar, best.value + 0.02 * abs(best.value)):
                break
            if any(math.dist(spot.point, other) < 1.2 for other in tried):
                continue
            front = self._outlook.front(spot.point) if self._front else None
            if found := footwork.to(spot.point, front, self._gathers(spot.point)):
                plan = self.weigh(*found)
                best = plan if plan.value > max(bar, best.value) else best
            tried.append(spot.point)
            # A unit that is hemmed in tries a few more ways out.
            if len(tried) >= self._board.style.tries * (1 if best.action else 2):
                break
        enemy = self._board.pieces.get(best.verdict.charged or best.verdict.shot)
        is_near = enemy and enemy.bases and self._start.gap_to(enemy.patch) < self._most + 12
        if enemy and is_near and len(footwork.starts) > 1 and (found := footwork.close_on(enemy.bases)):
            plan = self.weigh(*found)
            best = plan if plan.value > max(bar, best.value) else best
        if self._board.style.dresses_ranks and len(footwork.starts) > 1 and not self._front:
            tidied = self._dressed(footwork, best)
            best = tidied if tidied and tidied.value > max(bar, best.value) else best
        return best

    def _dressed(self, footwork: Footwork, plan: Plan) -> Plan | None:
        stance, verdict = plan.stance, plan.verdict
        if plan.action is None and stance.pace is Pace.STILL:
            verdict = self._judge(stance := stance._replace(pace=Pace.MOVED), plan.bases)
            if verdict.total < plan.value - 0.4 * verdict.reply:
                return None
        ends = dressed(self._outlook, stance, verdict, plan.bases, footwork.is_near, footwork.can_get_to)
        if ends and not faults(self._board.view, move := footwork.move(ends)):
            return self.weigh(move, ends)
        return None

    def _gathers(self, point: Point) -> bool:
        squad, patch = self._piece.squad, self._start
        if squad.everyone == 1 or self._piece.unit.is_vehicle:
            return False
        return self._board.ground.at(*point).cover < NO_COVER or patch.long > 1.8 * math.sqrt(squad.everyone)

    def weigh(self, move: Move, ends: Sequence[Footprint]) -> Plan:
        """Judges a legal move exactly, with the risks of the ground that it crosses."""
        view, piece, paths = self._board.view, self._piece, paths_of(self._board.view, move)
        distance = longest_path(paths)
        stance = stance_on(self._board, piece, ends, distance, pace_of(self._board, piece, distance))
        verdict = self._judge(stance, ends)
        value = verdict.total
        if self._terrain and (at_risk := terrain_entry_distances(view, paths, self._terrain)):
            if self._terrain != "slows":
                value -= self._risk(distance) * len(at_risk) / len(ends)
            elif (arrives := gets_through(distance)) < 0.9 and piece.bases:
                short = along(
                    self._start.point, heading(self._start.point, stance.patch.point), 0.6 * distance
                )
                value = arrives * value + (1 - arrives) * self._judge(self._stance(short), ()).total
        return Plan(value, verdict, stance, move, ends)

    def _risk(self, distance: float) -> float:
        """Gives the expected cost of a test against dying or bogging down."""
        view, unit = self._board.view, self._piece.unit
        passes = float(mishap_roll(view, unit, distance).test.chance())
        if not unit.is_vehicle:
            return (1 - passes) * self._board.worth(self._piece).total
        dice = 1 if distance <= view.rules.movement.careful_speed else 2
        return (1 - passes**dice) * self._board.worth(self._piece).total * (1.0 if self._piece.flies else 0.6)

    # Rough plans

    def spots(self) -> list[Spot]:
        """Lists the places worth trying, best first."""
        found: dict[Point, float] = {}

        def consider(wanted: Point) -> None:
            if reachable := self._reachable(wanted):
                point, risk = reachable
                if (key := (round(point[0] * 2) / 2, round(point[1] * 2) / 2)) not in seen:
                    seen.add(key)
                    found[point] = self._judge(self._stance(point), ()).total - risk

        seen: set[Point] = set()
        for point in self._wanted():
            consider(point)
        step = max(1.0, min(2.0, self._most / 5))
        for point in sorted(found, key=found.__getitem__, reverse=True)[: self._board.style.refinements]:
            for turn in (0, 90, 180, 270):
                consider(along(point, turned(heading(self._start.point, point), turn), step))
        return sorted((Spot(value, point) for point, value in found.items()), reverse=True)

    def _wanted(self) -> Iterator[Point]:
        here, most, outlook = self._start.point, self._most, self._outlook
        by_gap = sorted(outlook.duels, key=lambda duel: math.dist(here, duel.patch.point))
        ahead = heading(here, by_gap[0].patch.point) if by_gap else (1.0, 0.0)
        count, careful = self._board.style.directions, self._board.view.rules.movement.careful_speed
        paces = sorted({min(most, careful), min(most, 2 * careful), most})
        for ring, distance in enumerate(paces):
            yield from (
                along(here, turned(ahead, 360 * (n + ring % 2 / 2) / count), distance) for n in range(count)
            )
            for duel in by_gap[:3]:
                yield along(here, heading(here, duel.patch.point), distance)
        yield from (along(here, turned(ahead, 720 * n / count), paces[0] / 2) for n in range(count // 2))
        for prize, _ in outlook.wanted:
            if not prize.where.is_empty and math.dist(here, edge := prize.where.nearest(here)) > 0.1:
                yield along(edge, heading(here, edge), 0.7)
        for edge_behind in self._board.stakes.races.get(self._piece.id, (0.0, []))[1]:
            yield from (along(here, edge_behind.inward, distance) for distance in paces)
        if self._front:
            yield here
        else:
            yield from (point for point in self._board.ground.shelters if math.dist(point, here) < most + 3)

    def _reachable(self, wanted: Point) -> tuple[Point, float] | None:
        """Gives how near to a point the unit looks able to get, and the expected cost of the ground."""
        start, piece, table = self._start, self._piece, self._board.view.table
        wide, deep = start.reach(1.0, 0.0), start.reach(0.0, 1.0)
        if self._front:
            # A hull needs room to turn.
            wide, deep = (max(each, math.hypot(start.long, start.short)) for each in (wide, deep))
        wanted = max(wide, min(table.width - wide, wanted[0])), max(deep, min(table.depth - deep, wanted[1]))
        (dx, dy), distance = heading(start.point, wanted), min(self._most, math.dist(start.point, wanted))
        if distance < 0.01:
            return (start.point, 0.0) if self._front else None
        if not piece.flies:
            distance = min(distance, self._room(dx, dy))
        lead, side = 0.8 * start.reach(dx, dy), 0.7 * start.reach(-dy, dx)
        is_difficult = piece.mover in self._board.ground.at(*start.point).difficult_for and not piece.flies
        for gone in (distance,) if piece.flies else (*range(2, math.ceil(distance), 2), distance):
            x, y = start.x + dx * gone, start.y + dy * gone
            spots = (
                (x + dx * lead, y + dy * lead),
                (x - dy * side, y + dx * side),
                (x + dy * side, y - dx * side),
            )
            squares = [self._board.ground.at(*spot) for spot in spots]
            if sum(piece.mover in square.impassable_for for square in squares) > (piece.squad.everyone > 1):
                distance = 0.0 if piece.flies else gone - 2
                break
            is_difficult = is_difficult or any(piece.mover in square.difficult_for for square in squares)
        if is_difficult and self._terrain == "slows":
            distance = min(distance, _SLOWED + 0.6)
        end = start.at(start.x + dx * distance, start.y + dy * distance)
        if distance < 0.5 or (piece.flies and any(end.gap_to(other) <= gap for other, gap in self._others)):
            return None
        is_risky = is_difficult and self._terrain in ("dangerous", "bogs")
        return end.point, self._risk(distance) if is_risky else 0.0

    def _room(self, dx: float, dy: float) -> float:
        """Gives roughly how far the unit can go before another is in its way. A squad can squeeze by."""
        start, room = self._start, math.inf
        half = start.reach(-dy, dx) * (1.0 if self._piece.squad.everyone == 1 else 0.45)
        for other, gap in self._others:
            x, y = other.x - start.x, other.y - start.y
            ahead, aside, width = x * dx + y * dy, abs(x * dy - y * dx), half + other.reach(-dy, dx) + gap
            if ahead > 0 and aside < width:
                depth = (start.reach(dx, dy) + other.reach(dx, dy) + gap) * math.sqrt(
                    1 - (aside / width) ** 2
                )
                room = min(room, ahead - depth)
        return room

    def _stance(self, point: Point) -> Stance:
        start, piece = self._start, self._piece
        moved = math.dist(start.point, point)
        patch = start.at(*point)
        if self._front:
            patch = Patch(*point, start.long, start.short, *self._outlook.front(point))
            return Stance(patch, NO_COVER, moved, pace_of(self._board, piece, moved))
        saves = sorted(self._board.ground.at(*spot).cover for spot in patch.spots(0.4 * patch.long + 0.3))
        return Stance(patch, saves[-1], moved, pace_of(self._board, piece, moved))
