"""What one unit and one enemy could do to each other, wherever the unit stands."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from game.advisor.planner.estimates.chances import gets_through, logistic, read_curve, rolls_at_least
from game.advisor.planner.estimates.fights import Onset, closeness
from game.advisor.planner.estimates.firepower import Firepower, Pace, firepower, longest_reach, wounds_at
from game.advisor.planner.estimates.ground import NO_COVER
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.judging.charges import Charge, charge_value
from game.advisor.planner.judging.stance import Stance
from game.advisor.planner.position.board import Board
from game.advisor.planner.position.pieces import Piece
from game.rules.attacks.attack_stats import is_skimming
from game.rules.model.units import Mark, Status
from game.rules.morale.leadership import fall_back_dice
from game.rules.shooting.blasts_and_templates import is_locked_in_combat
from game.rules.terms.retreat import retreat_edge
from game.table.horizon import DIRECTIONS, PER_RADIAN, Horizon, horizon_of, reaches, shaded
from game.table.polygons import Point, heading, nearest_on_segment
from game.table.shapes import Footprint, gap_between

_EXACT_WITHIN = 15.0
_HULL_DOWN = 0.6
"""A vehicle that can only be glanced takes this share of the usual harm."""
_LATER_CHARGE = 1.3
"""A charge in a later turn counts for this much, because friends may join it by then."""
_FRONT = 0.78
"""A vehicle shows its front within the angle that has this cosine, and its rear likewise."""


class Line(NamedTuple):
    """The ground between a unit and an enemy."""

    gap: float
    dx: float
    dy: float
    """This unit vector points at the enemy."""
    ours: float
    theirs: float
    """These are the shares of each unit that see the other."""


def _facing(patch: Patch, dx: float, dy: float) -> int:
    ahead = patch.cos * dx + patch.sin * dy
    return 0 if ahead >= _FRONT else 2 if ahead <= -_FRONT else 1


def _chance_to_strike(moved: float, vehicle: Piece, careful: float) -> float:
    return 1 / 6 if moved > careful or vehicle.flies else 0.5 if moved > 0 else 1.0


class Duel:
    """One unit against one enemy. With `bystanders`, other units are allowed to block sight."""

    def __init__(self, board: Board, piece: Piece, enemy: Piece, bystanders: Sequence[Piece] = ()) -> None:
        self.board, self.piece, self.enemy = board, piece, enemy
        self.patch, unit = board.patches[enemy.id], enemy.unit
        self.can_be_charged = (
            bool(enemy.bases)
            and not enemy.is_sheltered
            and board.sides[enemy.id] is not board.sides[piece.id]
        )
        self.can_be_shot = self.can_be_charged and not is_locked_in_combat(board.view, unit)
        self._bystanders = bystanders
        self._careful = board.view.rules.movement.careful_speed
        self._our_turns = board.stakes.turns_left(board.sides[piece.id])
        self._their_turns = board.stakes.turns_left(board.sides[enemy.id])
        self.menace = board.presence[enemy.id] * min(1.0, self._their_turns) * _readiness(enemy)
        """The enemy is this free to attack in its next turn."""
        self._speed = 0.0 if unit.falling_back else enemy.speed
        if unit.aboard and (transport := board.pieces[unit.aboard]):
            ride = min(transport.speed, board.view.rules.movement.unload_after) * _readiness(transport)
            self._speed = max(self._speed, ride) + board.view.rules.movement.hatch
        comes_on = enemy.must_close and board.sitting is not unit.side
        self._stirs = 1.0 if comes_on else board.style.stirs
        self._approach = board.style.approach * min(12.0, self._speed) if comes_on and self.menace else 0.0
        """The enemy is expected to be so many inches nearer in a turn."""
        self._charges: dict[bool, list[float]] = {}
        self._allies = [each for each in board.fighters_of(enemy) if each is not piece] if bystanders else []
        self.menace *= 0.55 if self._allies and not unit.engaged else 1.0
        self._only_glances = Mark.IN_SMOKE in unit.marks or (
            unit.is_vehicle and is_skimming(board.view, unit)
        )
        self._range = longest_reach(piece.squad) + 1
        self._danger = self._speed + max(longest_reach(enemy.squad), enemy.charge + 7)

    @cached_property
    def _eyes(self) -> list[tuple[Point, Horizon, Horizon]]:
        """Each is a spot of the enemy's, how far it can be seen from, and how far it sees."""
        view, eyes = self.board.view, []
        spots = self.patch.spots() if self.patch.long > 1.3 else (self.patch.point,)
        inward, outward = list(self._blockers(self.enemy)), list(self._blockers(self.piece))
        for spot in spots:
            bare = horizon_of(view.table, spot, view.rules.sight.dense_depth)
            seen_from, sees = (shaded(bare, spot, each) if each else bare for each in (inward, outward))
            eyes.append((spot, seen_from, sees))
        return eyes

    def _blockers(self, target: Piece) -> Iterator[tuple[float, float, float]]:
        here, there = self.board.patches[self.piece.id].point, self.patch.point
        for other in self._bystanders:
            screens = other.unit.side is target.unit.side and not target.is_big and other.squad.models > 2
            if (other.unit.is_vehicle or other.unit.engaged or screens) and other is not self.enemy:
                patch = other.patch
                aside = math.dist(patch.point, nearest_on_segment(patch.point, here, there))
                if aside < self.piece.speed + patch.long + 3 and other.id != self.enemy.unit.aboard:
                    dx, dy = heading(there, patch.point)
                    yield patch.x, patch.y, patch.reach(-dy, dx)

    def line(self, patch: Patch, bases: Sequence[Footprint] = ()) -> Line:
        """Measures from a patch to the enemy. Given the bases on it, it measures a near gap exactly."""
        theirs = self.patch
        dx, dy = theirs.x - patch.x, theirs.y - patch.y
        distance = math.hypot(dx, dy) or 1e-6
        dx, dy = dx / distance, dy / distance
        depth = patch.reach(dx, dy)
        gap = max(0.0, distance - depth - theirs.reach(dx, dy))
        if bases and gap < _EXACT_WITHIN and self.enemy.bases:
            gap = gap_between(bases, self.enemy.bases)
        if gap > self._range + 6 and gap > self._danger:
            return Line(gap, dx, dy, 0.5, 0.5)
        half = patch.reach(-dy, dx) * 0.85
        left = middle = right = False
        seeing, eyes = 0.0, self._eyes
        for (x, y), inward, outward in eyes:
            far = math.hypot(patch.x - x, patch.y - y) or 1e-6
            angle, spread = math.atan2(patch.y - y, patch.x - x) * PER_RADIAN, half / far * PER_RADIAN
            a, b, c = (
                round(angle - spread) % DIRECTIONS,
                round(angle) % DIRECTIONS,
                round(angle + spread) % DIRECTIONS,
            )
            far -= 0.5
            left, middle, right = left or inward[a] > far, middle or inward[b] > far, right or inward[c] > far
            views = (outward[a] > far) + (outward[b] > far - depth) + (outward[c] > far)
            seeing += _HULL_DOWN if views == 1 and self.piece.unit.is_vehicle else bool(views)
        ours = float(middle) if self.piece.squad.everyone == 1 else (left + middle + right) / 3
        if len(bases) > 3 and 0 < ours < 1:
            ours = sum(self.is_seen_from(base.point) for base in bases) / len(bases)
        return Line(gap, dx, dy, ours, seeing / len(eyes))

    def gap_from(self, point: Point) -> float:
        """Gives roughly the distance from a point to the enemy's nearest base."""
        distance = math.dist(point, self.patch.point)
        if distance < _EXACT_WITHIN + self.patch.long and len(self.enemy.bases) > 1:
            return min(map(math.dist, self._models, repeat(point))) - self.enemy.bases[-1].base.across / 2
        return distance - self.patch.reach(*heading(point, self.patch.point))

    @cached_property
    def _models(self) -> list[Point]:
        return [base.point for base in self.enemy.bases]

    def is_seen_from(self, point: Point) -> bool:
        """Tells whether a model at a point would see any of the enemy."""
        return any(reaches(inward, eye, point) for eye, inward, _ in self._eyes)

    def sees(self, point: Point) -> float:
        """Gives the share of the enemy that would see a model at a point."""
        return sum(reaches(outward, eye, point) for eye, _, outward in self._eyes) / len(self._eyes)

    # What the unit could do

    def _our_guns(self, pace: Pace, line: Line) -> Firepower:
        enemy = self.enemy
        facing = _facing(self.patch, -line.dx, -line.dy) if enemy.unit.is_vehicle else 0
        return firepower(
            self.board.armoury, self.piece.squad, enemy.squad, pace, enemy.cover, facing, enemy.crowd
        )

    def wounds(self, patch: Patch, line: Line, pace: Pace) -> float:
        """Gives the wounds that the unit's shooting would deal now."""
        if not self.can_be_shot or line.gap > self._range:
            return 0.0
        depth = 0.2 if self.piece.squad.everyone == 1 else 2 * patch.reach(line.dx, line.dy)
        wounds = wounds_at(self._our_guns(pace, line), line.gap, depth, line.ours)
        if wounds and self.enemy.is_lone_character and self._is_shielded(self.enemy, self.patch, patch):
            return 0.1 * wounds
        return wounds * (_HULL_DOWN if self._only_glances else 1.0)

    def value_of(self, wounds: float) -> float:
        return read_curve(self.board.worth(self.enemy).under_fire, wounds) if wounds else 0.0

    def charge(self, close: float) -> Charge:
        """Weighs the unit's charge if it makes contact, from so `close`, between 0 and 1."""
        return Charge(*(far + close * (near - far) for far, near in zip(*self._our_charges, strict=True)))

    @cached_property
    def _our_charges(self) -> list[Charge]:
        enemy, turns, charges = self.enemy, self._our_turns + self._their_turns, []
        is_planned = self._bystanders and self.board.style.teamwork
        joiners = (
            [each for each in self.board.might_join(enemy) if each is not self.piece] if is_planned else []
        )
        for is_close in (False, True):
            onset = Onset(enemy.cover < NO_COVER, is_close)
            value, locked = charge_value(self.board, self.piece, enemy, onset, turns, self._allies)
            if joiners:
                together = charge_value(self.board, self.piece, enemy, onset, turns, self._allies + joiners)
                value += self.board.style.teamwork * max(0.0, together.value - value)
            value *= self.board.style.boldness if value > 0 else 1.0
            if not enemy.unit.can_fight:
                value *= _chance_to_strike(enemy.unit.speed, enemy, self._careful)
            charges.append(Charge(value, locked))
        return charges

    def closeness(self, line: Line, bases: Sequence[Footprint]) -> float:
        """Says from 0 to 1 how much of the unit would get into contact, model by model if they are given."""
        reach = self.piece.charge
        if len(bases) < 2 or line.gap > reach:
            return closeness(reach - line.gap + 0.7 * (not bases))
        # Those behind must go round those in front.
        gets_in = math.fsum(
            min(1.0, max(0.0, reach - gap_between([base], self.enemy.bases)) / 2) for base in bases
        )
        return min(1.0, gets_in / len(bases))

    def chance_to_reach(
        self, stance: Stance, line: Line, gap: float, bases: Sequence[Footprint] = ()
    ) -> float:
        """Gives the chance that a charge across this gap makes contact."""
        piece, ground = self.piece, self.board.ground
        if gap > piece.charge or not self.can_be_charged:
            return 0.0
        x, y = stance.patch.point
        ahead = stance.patch.reach(line.dx, line.dy)
        steps = (-ahead / 2, *range(0, math.ceil(ahead + gap), 2), ahead + gap)
        squares = [ground.at(x + line.dx * far, y + line.dy * far) for far in steps]
        # The whole unit runs in, so any one of its models can put it to the test.
        for far in (0.0, line.gap / 2, line.gap) if len(bases) > 1 else ():
            squares += [ground.at(base.x + line.dx * far, base.y + line.dy * far) for base in bases]
        between = ground.at(x + line.dx * (ahead + gap / 2), y + line.dy * (ahead + gap / 2))
        if not piece.flies and piece.mover in between.impassable_for:
            return 0.0
        is_slowed = self.board.view.rules.types[piece.unit.type].terrain == "slows"
        return (
            gets_through(gap) if is_slowed and any(piece.mover in s.difficult_for for s in squares) else 1.0
        )

    def future(self, line: Line, pace: float, patience: float, detour: float = 0.0) -> float:
        """Weighs the best that the unit could do to this enemy in a later turn, the sooner the better."""
        piece, turns = self.piece, self._our_turns
        gap = line.gap - self._approach
        sight, best = 0.5 + 0.5 * line.ours, 0.0
        for stance, allowed in ((Pace.STILL, 0.0), (Pace.MOVED, min(piece.speed, self._careful * 2))):
            wounds = 0.0
            for reach, more, needs_sight in self._our_guns(stance, line):
                wait = max(0.0, gap + 1.0 - reach - allowed + detour * (gap > reach)) / pace
                if wait < turns - 0.7:
                    wounds += more * self._discount(wait, patience) * (sight if needs_sight else 1.0)
            best = max(best, wounds)
        best = self.value_of(best) * (0.5 if self.enemy.unit.engaged else 1.0)
        gap += detour
        wait = max(0.0, gap + 2.5 - piece.charge - pace) / pace
        if piece.charge and wait < min(5.0, turns - 0.6):
            charge = self.charge(0.4 if wait else closeness(piece.charge + pace - gap))
            best = max(best, (_LATER_CHARGE * charge.value + best / 2) * self._discount(wait, patience))
        return best * (1.0 if self.enemy.bases else 0.6)

    def _discount(self, wait: float, patience: float) -> float:
        """Gives what an attack is worth if it must wait so many more turns."""
        drive = self.board.style.drive
        return (1 - drive) * math.pow(patience, wait) + drive * max(0.0, 1 - wait / self._our_turns)

    def crossfire(self, patch: Patch, line: Line) -> float:
        """Weighs standing in the enemy's line of retreat, and near enough to keep it from rallying."""
        enemy, view = self.enemy, self.board.view
        if not enemy.nerve.failure or not self.can_be_charged:
            return 0.0
        unit, worth = enemy.unit, self.board.worth(enemy)
        runs = enemy.nerve.fails(unit.under_half)
        value = 0.0
        if not unit.falling_back:
            runs *= 0.6 if unit.engaged or self._allies else 0.3
        elif not self._their_turns:
            return 0.0
        elif line.gap < view.rules.morale.regroup_clearance and Mark.ROUTED not in unit.marks:
            value, runs = 0.45 * worth.total, 1.0
        (x, y), dx, dy = self._retreat, patch.x - self.patch.x, patch.y - self.patch.y
        ahead, aside = dx * x + dy * y, abs(dx * y - dy * x)
        if ahead > 1 and aside < patch.reach(y, -x) + self.patch.reach(y, -x) - 0.7:
            behind = ahead - patch.reach(x, y) - self.patch.reach(x, y)
            value += runs * rolls_at_least(fall_back_dice(view, unit), behind) * (worth.total - value)
        return value

    @cached_property
    def _retreat(self) -> Point:
        return retreat_edge(self.board.view, self.enemy.unit).outward

    # What the enemy could do

    def threat(self, stance: Stance, line: Line) -> tuple[float, float]:
        """Weighs the worst that the enemy could do to the unit in its next turn, and its charge alone."""
        if not self.menace or line.gap > self._danger:
            return 0.0, 0.0
        piece, enemy, armoury, gap = self.piece, self.enemy, self.board.armoury, line.gap
        facing = _facing(stance.patch, line.dx, line.dy) if piece.unit.is_vehicle else 0
        depth = 0.2 if enemy.squad.everyone == 1 else 2 * self.patch.reach(line.dx, line.dy)
        crowd = stance.crowd or piece.crowd
        step = min(self._speed, self._careful) if enemy.unit.is_vehicle else self._speed
        step *= self._stirs
        sight = line.theirs + (1 - line.theirs) * min(0.7, step / 18)
        guns = firepower(armoury, enemy.squad, piece.squad, Pace.MOVED, stance.cover, facing, crowd)
        moving = wounds = wounds_at(guns, max(1.0, gap - step), depth, sight)
        if enemy.bases and not enemy.unit.falling_back:
            guns = firepower(armoury, enemy.squad, piece.squad, Pace.STILL, stance.cover, facing, crowd)
            wounds = max(wounds, wounds_at(guns, gap, depth, line.theirs))
        if enemy.unit.is_vehicle and self._speed > 2 * self._careful:
            guns = firepower(armoury, enemy.squad, piece.squad, Pace.HURRIED, stance.cover, facing, crowd)
            wounds = max(wounds, wounds_at(guns, max(1.0, gap - 2 * step), depth, 0.4 + 0.6 * sight))
        curve, scale = self.board.worth(piece).under_fire, 1.0
        if piece.is_lone_character and wounds and self._is_shielded(piece, stance.patch, self.patch):
            scale = 0.2
        elif piece.flies and piece.unit.is_vehicle and stance.moved > self._careful:
            scale = _HULL_DOWN
        harm = read_curve(curve, scale * wounds) if wounds else 0.0
        spare, chance, charged = self._speed + enemy.charge + 3.5 * enemy.is_fleet - gap, 0.0, 0.0
        if enemy.charge and spare > -4 and not enemy.unit.falling_back:
            chance = logistic((spare - 0.3) / (1.1 if enemy.is_fleet else 0.4))
            charged = self._charged(stance, closeness(spare)) * (
                0.75 if stance.cover < NO_COVER and spare < 2.5 else 1.0
            )
            charged *= self.board.style.fear_of_charges
            chance *= self._stirs if gap > enemy.charge else 1.0
            harm += chance * max(0.0, charged + read_curve(curve, scale * moving) / 2 - harm)
        return harm * self.menace, chance * max(0.0, charged) * self.menace

    @cached_property
    def flank_danger(self) -> float:
        """The enemy's guns would deal this much more to a vehicle's rear than to its front."""
        front, rear = (
            firepower(self.board.armoury, self.enemy.squad, self.piece.squad, Pace.STILL, NO_COVER, facing)
            for facing in (0, 2)
        )
        gap = max(6.0, self.board.patches[self.piece.id].gap_to(self.patch) - self._speed)
        return 0.01 + self.menace * (wounds_at(rear, gap, 1.0, 1.0) - wounds_at(front, gap, 1.0, 1.0))

    def _charged(self, stance: Stance, close: float) -> float:
        in_cover = stance.cover < NO_COVER
        if in_cover not in self._charges:
            turns = self._our_turns + self._their_turns - 1
            onsets = Onset(in_cover, False), Onset(in_cover, True)
            self._charges[in_cover] = [
                charge_value(self.board, self.enemy, self.piece, o, turns).value for o in onsets
            ]
        far, near = self._charges[in_cover]
        value = far + close * (near - far)
        return (
            value
            if self.piece.unit.can_fight
            else value * _chance_to_strike(stance.moved, self.piece, self._careful)
        )

    def _is_shielded(self, character: Piece, at: Patch, firer: Patch) -> bool:
        """A character near friends can be shot only if it is the nearest target."""
        near, gap = self.board.view.rules.shooting.character_shelter - 0.5, firer.gap_to(at)
        friends = [p.patch for p in self.board.of_side(character.unit.side) if p.bases and p is not character]
        return any(at.gap_to(f) < near for f in friends) and any(firer.gap_to(f) < gap - 1 for f in friends)


def _readiness(piece: Piece) -> float:
    unit = piece.unit
    if Mark.PINNED in unit.marks or Status.STUNNED in unit.status or Status.SHAKEN in unit.status:
        return 0.5 if unit.size > 1 and unit.is_vehicle else 0.0
    return 0.3 if unit.engaged and unit.can_fight else 1.0
