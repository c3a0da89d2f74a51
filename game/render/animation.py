"""What happens between two Views, as a function of time. The window and the GIF both play it."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from game.render import theme
from game.render.looks import Livery, livery_of
from game.render.overlays import Ghosts, Highlight, Marker, Moving, Overlay, SightLines, Sparks, Throw
from game.rules.log import LogLine
from game.rules.units import Model, Unit, Whereabouts
from game.rules.view import View
from game.table.polygons import Point, along, heading
from game.table.shapes import Figure, Footprint, Pose, centre_of
from game.table.zones import Area

# In seconds, at normal speed
_THROW = 0.75
_ALL_THROWS = 2.0
_SHOTS = 0.45
_ARRIVAL = 0.45
_FADE = 0.45
_TURNCOAT = 1.0

_MOST_THROWS = 6
_SLIDE = 5.0
"""How far a unit that is put on the table slides in, in inches."""


class Moment(Struct, frozen=True):
    """What to give the scene."""

    view: View
    overlays: tuple[Overlay, ...] = ()


class _Cue(Struct, frozen=True):
    """`show` is given how far through the cue is, from 0 to 1. One that `stays` is shown at 1 afterwards."""

    start: float
    length: float
    show: Callable[[float], list[Overlay]]
    stays: bool = False


class Animation:
    """Dice first, then shots, then the models move, fall or change sides.

    The earlier View stays on show until the end, so that no label tells the result before the dice do.
    """

    def __init__(self, before: View, after: View) -> None:
        self.before, self.after = before, after
        self._cues: list[_Cue] = []
        lines = after.log.since(before.at)
        clock = self._cue_shots(lines, self._cue_dice(lines))
        for id, unit in after.units.items():
            was = before.units.get(id)
            if was is not None and was is not unit:
                self._cue_unit(was, unit, clock)
        self.duration = max((cue.start + cue.length for cue in self._cues), default=0.0)

    def at(self, time: float) -> Moment:
        if time >= self.duration:
            return Moment(self.after)
        overlays: list[Overlay] = []
        for cue in self._cues:
            share = (time - cue.start) / cue.length
            if share >= 0 and (share < 1 or cue.stays):
                overlays += cue.show(min(1.0, share))
        return Moment(self.before, tuple(sorted(overlays, key=lambda overlay: isinstance(overlay, Throw))))

    def _standing(self, id: str | None) -> Sequence[Footprint]:
        if id is None or id not in self.before.units:
            return ()
        return self.before.units[id].footprints or self.after.units[id].footprints

    def _cue_dice(self, lines: list[LogLine]) -> float:
        throws = [line for line in lines if line.dice][-_MOST_THROWS:]
        length = min(_THROW, _ALL_THROWS / max(1, len(throws)))
        for place, line in enumerate(throws):
            bases = self._standing(line.unit)
            at = (
                (centre_of(bases)[0], Area.round(bases).north + 1.5)
                if bases
                else self.after.table.area.centre
            )
            words = (
                f"{line.kind.replace('_', ' ')} {line.needs}+"
                if line.needs and line.passed is not None
                else ""
            )

            def show(share: float, at: Point = at, line: LogLine = line, words: str = words) -> list[Overlay]:
                tumble = round(max(0.0, 1 - share / 0.6), 2)
                return [Throw(at, line.dice, tumble, line.needs if words else None, words)]

            self._cues.append(_Cue(place * length, length, show, stays=line is throws[-1]))
        return len(throws) * length

    def _cue_shots(self, lines: list[LogLine], start: float) -> float:
        count = len(self._cues)
        for outline in dict.fromkeys(line.marker for line in lines if line.marker):
            self._cues.append(_Cue(start, _SHOTS, _steady(Marker(outline)), stays=True))
        attacks = (line for line in lines if line.kind in ("to_hit", "shoot"))
        for firer, target in dict.fromkeys((line.unit, line.target) for line in attacks):
            ours, theirs = self._standing(firer), self._standing(target)
            if ours and theirs:
                self._cues.append(_Cue(start, _SHOTS, _volley(ours, theirs)))
        return start + _SHOTS * (len(self._cues) > count)

    def _cue_unit(self, was: Unit, unit: Unit, start: float) -> None:
        old, new = livery_of(self.before, was), livery_of(self.after, unit)
        stood = {figure.number: figure for figure in was.figures}
        stands = {figure.number: figure for figure in unit.figures}
        if was.side is not unit.side and stood and stands:
            self._cues.append(_Cue(start, _TURNCOAT, _turncoat(unit, old, new), stays=True))
            return
        paths = {n: self._path(was, unit, unit.models[n], stood.get(n)) for n in stands}
        if paths := {n: path for n, path in paths.items() if len(path) > 1}:
            longest = max(_length(path) for path in paths.values())
            length = min(1.0, 0.25 + longest * 0.04) if stood else _ARRIVAL
            self._cues.append(_Cue(start, length, _glide(unit, new, paths, not stood), stays=True))
        if gone := tuple(figure for number, figure in stood.items() if number not in stands):
            self._cues.append(_Cue(start, _FADE, _fade(was, old, gone, self._exit(unit, gone)), stays=True))
        if hurt := tuple(
            stood[n].footprint for n in stands if n in stood and _is_hurt(was.models[n], unit.models[n])
        ):
            self._cues.append(_Cue(start, _FADE, _steady(Highlight(hurt, theme.BAD))))

    def _path(self, was: Unit, unit: Unit, model: Model, stood: Figure | None) -> list[Pose]:
        assert model.pose
        if stood:
            if stood.footprint.pose == model.pose:
                return []
            is_whole = model.trail and model.trail[0] == stood.footprint.pose
            return [*model.trail, model.pose] if is_whole else [stood.footprint.pose, model.pose]
        if carrier := self._standing(was.aboard):
            return [Pose(carrier[0].x, carrier[0].y, model.pose.facing), model.pose]
        if model.trail:
            return [*model.trail, model.pose]
        edge = self.after.edges.get(unit.side)
        x, y = along(model.pose.point, edge.outward, _SLIDE) if edge and not was.figures else model.pose.point
        return [Pose(x, y, model.pose.facing), model.pose]

    def _exit(self, unit: Unit, gone: Sequence[Figure]) -> Point:
        """How far models drift as they fade: into their transport, off the table, or not at all."""
        x, y = centre_of([figure.footprint for figure in gone])
        if unit.aboard and (carrier := self.after.units[unit.aboard].footprints):
            return carrier[0].x - x, carrier[0].y - y
        if unit.place is Whereabouts.FLED and self.after.edges:
            return along((0, 0), self.after.line_of_retreat(unit).outward, _SLIDE)
        return 0.0, 0.0


def _is_hurt(was: Model, model: Model) -> bool:
    return model.wounds < was.wounds or len(model.damage) > len(was.damage)


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _length(path: Sequence[Pose]) -> float:
    return sum(math.dist(a.point, b.point) for a, b in pairwise(path))


def _pose_along(path: Sequence[Pose], share: float) -> Pose:
    if share >= 1:
        return path[-1]
    if len(path) > 2:
        left = share * _length(path)
        for a, b in pairwise(path):
            leg = math.dist(a.point, b.point)
            if left < leg:
                return _pose_along((a, b), left / leg)
            left -= leg
        return path[-1]
    a, b = path
    # Turning in steps keeps down the number of sprites to be drawn.
    turn = round(((b.facing - a.facing + 180) % 360 - 180) * share / 5) * 5
    return Pose(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.facing + turn)


_Show = Callable[[float], list[Overlay]]


def _steady(overlay: Overlay) -> _Show:
    return lambda _: [overlay]


def _glide(unit: Unit, livery: Livery, paths: dict[int, list[Pose]], arriving: bool) -> _Show:
    bases = {number: unit.models[number].profile.base for number in paths}
    starts = tuple(Footprint.of(bases[n], unit.models[n].trail[0]) for n in paths if unit.models[n].trail)
    ghosts = Ghosts(starts, livery.colour)

    def show(share: float) -> list[Overlay]:
        eased = _eased(share)
        figures = tuple(
            Figure(unit.id, n, Footprint.of(bases[n], _pose_along(path, eased))) for n, path in paths.items()
        )
        return [ghosts, Moving(unit, livery, figures, min(1.0, share * 1.6) if arriving else 1.0)]

    return show


def _fade(unit: Unit, livery: Livery, gone: tuple[Figure, ...], drift: Point) -> _Show:
    def show(share: float) -> list[Overlay]:
        figures = tuple(Figure(f.unit, f.number, f.footprint.moved(drift, _eased(share))) for f in gone)
        return [Moving(unit, livery, figures, 1 - share)]

    return show


def _turncoat(unit: Unit, old: Livery, new: Livery) -> _Show:
    def show(share: float) -> list[Overlay]:
        step = round(_eased(share) * 8) / 8
        livery = Livery((new if step > 0.5 else old).side, theme.mix(old.colour, new.colour, step), new.trace)
        flash = [Highlight(unit.footprints, theme.WHITE)] if int(share * 6) % 2 else []
        return [Moving(unit, livery, unit.figures), *flash]

    return show


def _volley(ours: Sequence[Footprint], theirs: Sequence[Footprint]) -> _Show:
    shots = [(firer.point, theirs[place % len(theirs)].point) for place, firer in enumerate(ours[:12])]

    def tracers(share: float) -> Iterator[tuple[Point, Point]]:
        for start, end in shots:
            way, length = heading(start, end), math.dist(start, end)
            yield along(start, way, max(0.0, length * share - 2.5)), along(start, way, length * share)

    def show(share: float) -> list[Overlay]:
        if share < 0.65:
            return [SightLines(tuple(tracers(share / 0.65)), theme.WARNING, bold=True)]
        return [Sparks(tuple(end for _, end in shots), 0.3 + (share - 0.65))]

    return show


class Playback:
    """Plays Views one after another. Input never waits for it: it hurries when it falls behind."""

    _PATIENCE = 4.0
    """Seconds of animation that may be owed before it speeds up."""

    def __init__(self, view: View, speed: float = 1.0) -> None:
        self.view = view
        """The latest View, which is on show once everything has played."""
        self.speed = speed
        self._queue: deque[Animation] = deque()
        self._time = 0.0
        self._hurry = 1.0

    @property
    def playing(self) -> bool:
        return bool(self._queue)

    @property
    def moment(self) -> Moment:
        return self._queue[0].at(self._time) if self._queue else Moment(self.view)

    def play(self, view: View) -> None:
        """Animates to the View that follows the latest, after whatever is playing."""
        animation, self.view = Animation(self.view, view), view
        if animation.duration:
            self._queue.append(animation)
            self._hurry = max(1.0, sum(owed.duration for owed in self._queue) / self._PATIENCE)

    def jump(self, view: View) -> None:
        """Shows a View at once: for undo, seeking and hand-overs."""
        self.view = view
        self.skip()

    def skip(self) -> None:
        self._queue.clear()
        self._time = 0.0

    def advance(self, seconds: float) -> None:
        self._time += seconds * self.speed * self._hurry
        while self._queue and self._time >= self._queue[0].duration:
            self._time -= self._queue.popleft().duration
        if not self._queue:
            self._time = 0.0
