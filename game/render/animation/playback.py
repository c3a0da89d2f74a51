"""What happens between two Views, as a function of time. The window and the GIF both play it."""

import math
from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from game.render.animation import cues
from game.render.animation.banner import Banner
from game.render.animation.betrayal import COATS_TURN_AT, stage_betrayal
from game.render.animation.effects import ThrownDice
from game.render.animation.mission_cues import mission_shows
from game.render.core import theme
from game.render.overlays import BlastOrFlame, Highlight, Overlay
from game.render.units.appearance import livery_of
from game.rules.missions.exits import exit_stretches
from game.rules.model.log import LogLine
from game.rules.model.units import Mark, Model, Unit, Whereabouts
from game.rules.model.view import View
from game.rules.terms.retreat import retreat_edge
from game.table.pathfinding import path_length
from game.table.polygons import Point, along
from game.table.shapes import Figure, Footprint, Pose, centre_of
from game.table.stretches import nearest_first

# In seconds, at normal speed
_THROW = 0.75
_ALL_THROWS = 2.0
_SHOTS = 0.45
_HITS = 0.25
_ARRIVAL = 0.45
_FADE = 0.45
_TURNCOAT = 1.0

_MOST_THROWS = 6
_SLIDE = 5.0
"""How far a unit that is put on the table slides in, in inches."""


class AnimationFrame(Struct, frozen=True):
    """An AnimationFrame holds the View and the overlays that a Scene is to draw at one instant."""

    view: View
    overlays: tuple[Overlay, ...] = ()


class _Cue(Struct, frozen=True):
    """One that `stays` keeps its last state until the animation ends."""

    start: float
    length: float
    show: cues.Show
    stays: bool = False


class Animation:
    """An Animation leads from one View to the next: dice, then shots, then moves, losses and changes of side.

    A banner about the secret pick comes before them all. The earlier View stays on show until the end, or
    until coats have turned, so that no label tells the result before the dice do.
    """

    def __init__(self, before: View, after: View) -> None:
        self.before, self.after = before, after
        self._cues: list[_Cue] = []
        self._told_at = math.inf
        """From this time on the later View is on show, under whatever is still playing."""
        lines = after.log.since(before.at)
        clock = self._cue_shots(lines, self._cue_dice(lines, self._cue_betrayal(lines)))
        self._cues += [
            _Cue(clock, length, show, stays=True) for length, show in mission_shows(before, after, lines)
        ]
        for id, unit in after.units.items():
            was = before.units.get(id)
            if was is not None and was is not unit:
                self._cue_unit(was, unit, clock)
        self.duration = max((cue.start + cue.length for cue in self._cues), default=0.0)

    def at(self, time: float) -> AnimationFrame:
        """Returns what to draw `time` seconds after the start."""
        if time >= self.duration:
            return AnimationFrame(self.after)
        overlays: list[Overlay] = []
        for cue in self._cues:
            share = (time - cue.start) / cue.length
            if share >= 0 and (share < 1 or cue.stays):
                overlays += cue.show(min(1.0, share))
        return AnimationFrame(
            self.view_at(time), tuple(sorted(overlays, key=lambda overlay: isinstance(overlay, ThrownDice)))
        )

    def view_at(self, time: float) -> View:
        """Returns the View that is on show `time` seconds after the start."""
        return self.before if time < min(self._told_at, self.duration) else self.after

    def _standing(self, id: str | None) -> Sequence[Footprint]:
        if id is None or id not in self.before.units:
            return ()
        return self.before.units[id].footprints or self.after.units[id].footprints

    def _cue_betrayal(self, lines: list[LogLine]) -> float:
        """Returns when the rest may begin: coats turn under the banner, but a loyal attack comes after it."""
        staging = stage_betrayal(self.before, self.after, lines)
        if staging is None:
            return 0.0
        self._cues.append(_Cue(0.0, staging.length, staging.show))
        if not staging.coats_turn:
            return staging.length
        self._told_at = COATS_TURN_AT + _TURNCOAT
        return COATS_TURN_AT

    def _cue_dice(self, lines: list[LogLine], start: float) -> float:
        throws = [line for line in lines if line.dice][-_MOST_THROWS:]
        length = min(_THROW, _ALL_THROWS / max(1, len(throws)))
        for place, line in enumerate(throws):
            bases = self._standing(line.target if line.kind == "save" else line.unit)
            show = cues.show_dice_roll(line, bases, self.after.table.area)
            self._cues.append(_Cue(start + place * length, length, show, stays=line is throws[-1]))
        return start + len(throws) * length

    def _cue_shots(self, lines: list[LogLine], start: float) -> float:
        markers = dict.fromkeys(line.marker for line in lines if line.marker)
        shots = [
            _Cue(start, _SHOTS, cues.show_steady(BlastOrFlame(outline)), stays=True) for outline in markers
        ]
        for line in lines:
            ours, theirs = self._standing(line.unit), self._standing(line.target)
            if line.kind in ("shoot", "rule") and ours and theirs and line.unit != line.target:
                shots.append(_Cue(start, _SHOTS, cues.show_shots(ours, theirs)))
            elif line.kind == "restore" and line.unit and (risen := self.after.units[line.unit].footprints):
                shots.append(_Cue(start, _FADE, cues.show_restored(risen), stays=True))
            elif line.kind == "to_hit" and line.passed and theirs:
                shots.append(_Cue(start, _HITS, cues.show_hits(theirs[: line.passed])))
        self._cues += shots
        return start + max((shot.length for shot in shots), default=0.0)

    def _cue_unit(self, was: Unit, unit: Unit, start: float) -> None:
        old, new = livery_of(self.before, was), livery_of(self.after, unit)
        stood = {figure.number: figure for figure in was.figures}
        stands = {figure.number: figure for figure in unit.figures}
        if was.side is not unit.side and stood and stands:
            self._cues.append(_Cue(start, _TURNCOAT, cues.show_change_of_side(unit, old, new), stays=True))
            return
        paths = {n: self._path(was, unit, unit.models[n], stood.get(n)) for n in stands}
        if paths := {n: path for n, path in paths.items() if len(path) > 1}:
            longest = max(path_length(path) for path in paths.values())
            length = min(1.0, 0.25 + longest * 0.04) if stood else _ARRIVAL
            self._cues.append(_Cue(start, length, cues.show_move(unit, new, paths, not stood), stays=True))
        if gone := tuple(figure for number, figure in stood.items() if number not in stands):
            self._cues.append(
                _Cue(start, _FADE, cues.show_fade_out(was, old, gone, self._exit(unit, gone)), stays=True)
            )
        if hurt := tuple(
            stood[n].footprint for n in stands if n in stood and _is_hurt(was.models[n], unit.models[n])
        ):
            self._cues.append(_Cue(start, _FADE, cues.show_steady(Highlight(hurt, theme.BAD))))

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
        edge = None if Mark.DEEP_STRUCK in unit.marks else self.after.edges.get(unit.side)
        x, y = along(model.pose.point, edge.outward, _SLIDE) if edge and not was.figures else model.pose.point
        return [Pose(x, y, model.pose.facing), model.pose]

    def _exit(self, unit: Unit, gone: Sequence[Figure]) -> Point:
        """How far models drift as they fade: into their transport, off the table, or not at all."""
        x, y = centre_of([figure.footprint for figure in gone])
        if unit.aboard and (carrier := self.after.units[unit.aboard].footprints):
            return carrier[0].x - x, carrier[0].y - y
        if unit.place is Whereabouts.FLED:
            return along((0, 0), retreat_edge(self.before, self.before.units[unit.id]).outward, _SLIDE)
        if unit.place is Whereabouts.LEFT:
            ways = exit_stretches(self.before, self.before.units[unit.id])
            return along((0, 0), nearest_first(ways, (x, y))[0].edge.outward, _SLIDE) if ways else (0.0, 0.0)
        return 0.0, 0.0


def _is_hurt(was: Model, model: Model) -> bool:
    return model.wounds < was.wounds or len(model.damage) > len(was.damage)


class Playback:
    """A Playback animates Views one after another. Input never waits for it: it hurries when it is behind."""

    _PATIENCE = 4.0
    """Seconds of animation that may be owed before it speeds up."""

    def __init__(self, view: View, speed: float = 1.0) -> None:
        self.view = view
        """The latest View, which is on show once everything has played."""
        self.speed = speed
        self._queue: deque[Animation] = deque()
        self._time = 0.0
        self._hurry = 1.0
        self.banner: Banner | None = None
        """The banner that `cut` has left standing for a while. Nothing waits for it."""
        self._banner_left = 0.0

    @property
    def playing(self) -> bool:
        """Returns whether an animation is under way."""
        return bool(self._queue)

    @property
    def moment(self) -> AnimationFrame:
        """Returns what to draw now."""
        return self._queue[0].at(self._time) if self._queue else AnimationFrame(self.view)

    @property
    def shown(self) -> View:
        """Returns the View of `moment`, without the work of making its overlays."""
        return self._queue[0].view_at(self._time) if self._queue else self.view

    def play(self, view: View) -> None:
        """Animates to the View that follows the latest, after whatever is playing."""
        animation, self.view = Animation(self.view, view), view
        if animation.duration:
            self._queue.append(animation)
            self._hurry = max(1.0, sum(owed.duration for owed in self._queue) / self._PATIENCE)

    def cut(self, view: View) -> None:
        """Shows the View that follows the latest without any motion, but with any banner that it earns."""
        if staging := stage_betrayal(self.view, view, view.log.since(self.view.at)):
            self.banner, self._banner_left = staging.banner, staging.length
        self.view = view
        self._queue.clear()

    def jump(self, view: View) -> None:
        """Shows a View at once: for undo, seeking and hand-overs."""
        self.view = view
        self.skip()

    def skip(self) -> None:
        """Drops every animation that is still to play, so that the latest View shows."""
        self._queue.clear()
        self._time, self.banner = 0.0, None

    def advance(self, seconds: float) -> None:
        """Moves the animations on by some seconds of real time."""
        self._banner_left -= seconds
        if self._banner_left <= 0:
            self.banner = None
        self._time += seconds * self.speed * self._hurry
        while self._queue and self._time >= self._queue[0].duration:
            self._time -= self._queue.popleft().duration
        if not self._queue:
            self._time = 0.0
