"""Where each model should end its charge, so that the best fighters strike and few of the enemy reply."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.advisor.planner.position.board import Board
from game.rules.assault.rearrange import start_of, way_to, why_fixed
from game.rules.legality import faults
from game.rules.model.actions import ModelPlace, Rearrange
from game.rules.model.units import Mark, Unit
from game.rules.positions.coherency import coherency_of
from game.rules.positions.placement import contact_clearance, index_of, unit_ids
from game.table.contact_places import contact_place
from game.table.formations import coherent_groups
from game.table.polygons import along, heading, turned
from game.table.shapes import TOUCH, Figure, Footprint, gap, is_within, overlap

_OUTWARD = [turned((1.0, 0.0), degrees) for degrees in range(0, 360, 24)]
_TRIES = 5
"""A model asks the referee for its way to so many places in each round."""
_FADES = (0.4, 0.0)
"""In the first round an enemy is drawn in by degrees, so that several models can leave it one by one."""
_WORTH_THE_BOTHER = 0.04
"""The models stay as they are unless it gains this share of the blows."""


class Post(NamedTuple):
    """A place, with the indexes of the enemy models that it touches, and of those within supporting range."""

    place: Footprint
    touches: tuple[int, ...]
    near: tuple[int, ...]


class Contact:
    """One unit's part in a combat that is about to be fought. Blows are counted in army points."""

    def __init__(self, board: Board, unit: Unit) -> None:
        view = self._view = board.view
        self._board, self._unit = board, unit
        self._touch, self._support = view.rules.movement.contact_slack + TOUCH, view.rules.assault.support
        self._ours, foes = view.party_figures(unit), [view.units[id] for id in unit.foes]
        self._theirs = [figure for foe in foes for figure in foe.figures]
        # A wound counts for what it costs, and as much again towards winning the combat.
        each = {member.id: board.armoury.squad([member]).cost_of_a_wound for member in (unit, *foes)}
        for_the_result = math.fsum(each.values()) / len(each)
        self._wound = {id: cost + for_the_result for id, cost in each.items()}
        self._deals = [{foe.id: self._blows(figure, foe) for foe in foes} for figure in self._ours]
        self._replies = [self._blows(figure, unit) for figure in self._theirs]
        self._touched, self._neared = [0] * len(self._theirs), [0] * len(self._theirs)
        self._posts = [self._post(figure.footprint) for figure in self._ours]
        allies = {id for foe in foes for id in foe.foes} - unit_ids(view.party(unit))
        for post in (*self._posts, *(self._post(b) for id in allies for b in view.units[id].footprints)):
            self._count(post, 1)
        self._is_pile_in = bool(unit.closing_move and unit.closing_move.kind == "pile_in")
        self._held = self._must_stay_touched()
        self._groups = self._count_groups()
        self._choices: dict[Footprint, list[Post]] = {}
        self._ways: dict[tuple[int, Footprint], bool] = {}
        self._fade = 0.0

    def best(self) -> Rearrange | None:
        """Returns a legal rearrangement that is clearly better than the places that the models have."""
        view, (dealt, taken) = self._view, self.balance()
        free = [n for n, f in enumerate(self._ours) if not why_fixed(view, view.units[f.unit], f.number)]
        free.sort(key=lambda n: -max(blows[0] for blows in self._deals[n].values()))
        best, bar = None, dealt - taken + _WORTH_THE_BOTHER * (dealt + taken)
        for self._fade in _FADES:
            for place, n in enumerate(free):
                if not self._step(n) and place < 4:
                    self._displace(n, free[place + 1 :])
            dealt, taken = self.balance()
            if dealt - taken > bar and not faults(view, order := self._order()):
                best, bar = order, dealt - taken
        return best

    def balance(self) -> tuple[float, float]:
        """Gives the worth of the unit's blows, and of the enemy's, as the models now stand."""
        fade, self._fade = self._fade, 0.0
        taken = math.fsum(self._reply(e, 0, 0) for e in range(len(self._theirs)))
        self._fade = fade
        return math.fsum(self._dealt(n, post) for n, post in enumerate(self._posts)), taken

    def _order(self) -> Rearrange:
        moved = ((f, p.place) for f, p in zip(self._ours, self._posts, strict=True) if p.place != f.footprint)
        return Rearrange(self._unit.id, tuple(ModelPlace(f.unit, f.number, place.pose) for f, place in moved))

    # What the places are worth

    def _blows(self, figure: Figure, target: Unit) -> tuple[float, float]:
        """Gives the worth of a model's blows in base contact, and in support."""
        unit, armoury = self._view.units[figure.unit], self._board.armoury
        if not unit.can_fight:
            return 0.0, 0.0
        ((fresh, number, _, _),) = armoury.alone(unit, figure.number).groups
        foe, charging = armoury.squad([target]), Mark.CHARGING in unit.marks
        full, support = (armoury.blows(fresh, number, foe.fresh, charging, s).kills for s in (False, True))
        each = foe.model_wounds * self._wound[target.id]
        return full * each, support * each

    def _post(self, place: Footprint) -> Post:
        near = [e for e, foe in enumerate(self._theirs) if is_within(place, foe.footprint, self._support)]
        touches = (e for e in near if gap(place, self._theirs[e].footprint) <= self._touch)
        return Post(place, tuple(touches), tuple(near))

    def _count(self, post: Post, change: int) -> None:
        for e in post.touches:
            self._touched[e] += change
        for e in post.near:
            self._neared[e] += change

    def _dealt(self, n: int, post: Post) -> float:
        deals, supports = self._deals[n], not post.touches
        return max((deals[self._theirs[e].unit][supports] for e in post.touches or post.near), default=0.0)

    def _reply(self, e: int, touches: int, nears: int) -> float:
        """Gives the worth of one enemy model's blows, if so many more of the unit touch it and are near."""
        full, support = self._replies[e]
        touched, neared = self._touched[e] + touches, self._neared[e] + nears
        return (full - support) * (1 - math.pow(self._fade, touched)) + support * (
            1 - math.pow(self._fade, neared)
        )

    def _worth(self, n: int, post: Post) -> float:
        """Gives what a model that has been taken out of the count adds by standing at a post."""
        drawn = math.fsum(self._reply(e, e in post.touches, 1) - self._reply(e, 0, 0) for e in post.near)
        return self._dealt(n, post) - drawn

    # Finding better ones

    def _step(self, n: int, least: float | None = None) -> bool:
        """Moves a model to its best free post, if that is worth more than `least`, or than its own."""
        old = self._posts[n]
        self._count(old, -1)
        bar = self._worth(n, old) + 1e-3 if least is None else least
        options = [(worth, post) for post in self._open_to(n) if (worth := self._worth(n, post)) > bar]
        start, tries = self._start(n), 0
        for _, post in sorted(
            options, key=lambda o: (-round(o[0], 3), math.dist(start.point, o[1].place.point))
        ):
            if any(overlap(post.place, other.place) for m, other in enumerate(self._posts) if m != n):
                continue
            self._posts[n] = post
            if self._holds_together() and self._can_get_to(n, post.place):
                self._count(post, 1)
                return True
            self._posts[n] = old
            if (tries := tries + 1) >= _TRIES:
                break
        self._count(old, 1)
        return False

    def _displace(self, n: int, weaker: Sequence[int]) -> None:
        """Gives a strong fighter that is out of contact the place of a weaker one."""
        old, start = self._posts[n], self._start(n)
        rivals = [m for m in weaker if self._posts[m].touches and not old.touches]
        for m in sorted(rivals, key=lambda m: math.dist(start.point, self._posts[m].place.point))[:2]:
            taken = self._posts[m]
            if taken.place.base != old.place.base or self._dealt(n, taken) < 1.2 * self._dealt(m, taken):
                continue
            if self._can_get_to(n, taken.place):
                self._posts[n], self._posts[m] = taken, old
                if self._can_get_to(m, old.place):
                    self._step(m)
                    return
                if self._step(m, -math.inf):
                    return
                self._posts[n], self._posts[m] = old, taken

    def _start(self, n: int) -> Footprint:
        figure = self._ours[n]
        return start_of(self._view.units[figure.unit], figure.number) or figure.footprint

    def _open_to(self, n: int) -> Iterator[Post]:
        """Yields the posts that a model looks able to reach."""
        start, now = self._start(n), self._posts[n]
        move = self._view.units[self._ours[n].unit].closing_move
        reach = (move.reach if move else 0.0) + self._touch
        for post in self._posts_for(self._ours[n].footprint):
            if post.touches or not (self._is_pile_in and now.touches):
                far = math.dist(start.point, post.place.point)
                if far <= reach and (far < reach - 2.5 or not self._is_behind(start, post)):
                    yield post
        for back in () if self._is_pile_in or not now.near else (1.0, 2.2):
            place = now.place.at(along(now.place.point, heading(now.place.point, start.point), back))
            if index_of(self._view).is_free(place, contact_clearance(self._view, self._unit)):
                yield self._post(place)

    def _is_behind(self, start: Footprint, post: Post) -> bool:
        """Tells whether an enemy model stands between a model's start and a post beside it."""
        (dx, dy), end = heading(post.place.point, start.point), post.place
        for e in post.near:
            foe = self._theirs[e].footprint
            x, y = foe.x - end.x, foe.y - end.y
            if x * dx + y * dy > 0.2 and abs(x * dy - y * dx) < 0.7 * (foe.base.across + end.base.across) / 2:
                return True
        return False

    def _posts_for(self, model: Footprint) -> list[Post]:
        key = Footprint(model.base, 0.0, 0.0, 0.0 if model.base.is_round else model.facing)
        if key not in self._choices:
            index, way = index_of(self._view), contact_clearance(self._view, self._unit)
            places = []
            for foe in (figure.footprint for figure in self._theirs):
                for turn, outward in enumerate(_OUTWARD):
                    touching = contact_place(model, foe, outward)
                    places.append(touching.place)
                    if turn % 2 == 0:
                        places.append(touching.place.moved(touching.outward, self._support - 0.15))
            bases = [figure.footprint for figure in self._theirs]
            free = (p for p in places if not any(overlap(p, b) for b in bases) and index.is_free(p, way))
            self._choices[key] = [self._post(place) for place in free]
        return self._choices[key]

    def _can_get_to(self, n: int, place: Footprint) -> bool:
        if (n, place) not in self._ways:
            figure = self._ours[n]
            way = way_to(self._view, self._view.units[figure.unit], figure.number, place.pose)
            self._ways[n, place] = not isinstance(way, str)
        return self._ways[n, place]

    def _must_stay_touched(self) -> list[set[int]]:
        """Lists sets of enemy models, of each of which the unit must go on touching one."""
        touched = {e for post in self._posts for e in post.touches}
        by_unit = ({e for e, foe in enumerate(self._theirs) if foe.unit == id} for id in self._unit.foes)
        movers = (
            {e}
            for e, foe in enumerate(self._theirs)
            if start_of(self._view.units[foe.unit], foe.number) not in (None, foe.footprint)
        )
        return [each for each in (*by_unit, *movers) if each & touched]

    def _holds_together(self) -> bool:
        touched = {e for post in self._posts for e in post.touches}
        return all(each & touched for each in self._held) and self._count_groups() <= self._groups

    def _count_groups(self) -> int:
        places = [post.place for post in self._posts]
        return len(coherent_groups(places, coherency_of(self._view, self._unit)))
