"""The small parts that an animation is made of."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from game.render.animation.effects import MovingModels, Sparks, ThrownDice
from game.render.core import theme
from game.render.overlays import Ghosts, Highlight, Overlay, SightLines
from game.render.units.appearance import Livery
from game.rules.model.log import LogLine
from game.rules.model.units import Unit
from game.table.pathfinding import path_length
from game.table.polygons import Point, along, heading
from game.table.shapes import Figure, Footprint, Pose
from game.table.zones import Area

Show = Callable[[float], list[Overlay]]
"""A Show takes how far through its part it is, from 0 to 1, and returns the overlays to draw."""


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _pose_along(path: Sequence[Pose], share: float) -> Pose:
    if share >= 1:
        return path[-1]
    if len(path) > 2:
        left = share * path_length(path)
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


def show_steady(overlay: Overlay) -> Show:
    """Returns a Show of one overlay that does not change."""
    return lambda _: [overlay]


def show_move(unit: Unit, livery: Livery, paths: dict[int, list[Pose]], arriving: bool) -> Show:
    """Returns a Show of models gliding along their paths. They also fade in if they are `arriving`."""
    bases = {number: unit.models[number].profile.base for number in paths}
    starts = tuple(Footprint.of(bases[n], unit.models[n].trail[0]) for n in paths if unit.models[n].trail)
    ghosts = Ghosts(starts, livery.colour)

    def show(share: float) -> list[Overlay]:
        eased = _eased(share)
        figures = tuple(
            Figure(unit.id, n, Footprint.of(bases[n], _pose_along(path, eased))) for n, path in paths.items()
        )
        return [ghosts, MovingModels(unit, livery, figures, min(1.0, share * 1.6) if arriving else 1.0)]

    return show


def show_fade_out(unit: Unit, livery: Livery, gone: tuple[Figure, ...], drift: Point) -> Show:
    """Returns a Show of models fading away while they slide by `drift`."""

    def show(share: float) -> list[Overlay]:
        figures = tuple(Figure(f.unit, f.number, f.footprint.moved(drift, _eased(share))) for f in gone)
        return [MovingModels(unit, livery, figures, 1 - share)]

    return show


def show_change_of_side(unit: Unit, old: Livery, new: Livery) -> Show:
    """Returns a Show of a unit flashing as it changes from one side's colours to the other's."""

    def show(share: float) -> list[Overlay]:
        step = round(_eased(share) * 8) / 8
        livery = Livery((new if step > 0.5 else old).side, theme.mix(old.colour, new.colour, step), new.trace)
        flash = [Highlight(unit.footprints, theme.WHITE)] if int(share * 6) % 2 else []
        return [MovingModels(unit, livery, unit.figures), *flash]

    return show


def show_shots(ours: Sequence[Footprint], theirs: Sequence[Footprint]) -> Show:
    """Returns a Show of tracers flying from the firers' bases to the target's."""
    shots = [(firer.point, theirs[place % len(theirs)].point) for place, firer in enumerate(ours[:12])]

    def tracers(share: float) -> Iterator[tuple[Point, Point]]:
        for start, end in shots:
            way, length = heading(start, end), math.dist(start, end)
            yield along(start, way, max(0.0, length * share - 2.5)), along(start, way, length * share)

    return lambda share: [SightLines(tuple(tracers(share)), theme.WARNING, bold=True)]


def show_hits(struck: Sequence[Footprint]) -> Show:
    """Returns a Show of sparks on the bases that were struck."""
    points = tuple(footprint.point for footprint in struck)
    return lambda share: [Sparks(points, 0.2 + 0.35 * math.sin(share * math.pi))]


def show_restored(bases: Sequence[Footprint]) -> Show:
    """Returns a Show of a ring round a unit that has got something back."""
    return show_steady(Highlight(tuple(bases), theme.GOOD))


def _dice_caption(line: LogLine) -> tuple[int | None, str]:
    """Returns the face below which a die is greyed as failed, and the words to go with the dice."""
    needs = None if line.passed is None else line.needs
    if line.kind == "rule":
        # The detail also gives the faces, which must not show before the dice have settled.
        rule, needed = line.text.partition(":")[0], re.search(r"needed (\d+\+?( or \w+)?)", line.detail)
        return (None if needed[2] else needs, f"{rule} {needed[1]}") if needed else (None, rule)
    if line.kind == "reroll":
        rule, colon, _ = line.text.partition(":")
        return None, f"{rule}: roll again" if colon else line.text
    if line.kind in ("how_many", "strength"):
        return None, "how many" if line.kind == "how_many" else "Strength"
    name = line.kind.replace("_", " ")
    if f"needed {needs} or less" in line.detail:
        # A Leadership test adds its dice together, so no one die fails.
        return None, f"{name} {needs} or less"
    return needs, f"{name} {needs}+" if needs else ""


def show_dice_roll(line: LogLine, bases: Sequence[Footprint], table: Area) -> Show:
    """Returns a Show of a log line's dice tumbling and settling.

    They land above the unit if there is room, or in the middle of the table if the unit is not on it.
    """
    at, below = table.centre, False
    if bases:
        unit = Area.round(bases)
        below = table.north - unit.north < 8
        at = unit.centre[0], unit.south if below else unit.north
    needs, words = _dice_caption(line)
    return lambda share: [ThrownDice(at, line.dice, round(max(0.0, 1 - share / 0.6), 2), needs, words, below)]
