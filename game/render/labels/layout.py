"""Names and distances on the table, placed so that they cover no model and no other label."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from functools import lru_cache
from itertools import product

from pygame import Rect, Surface

from game.render.core import markings, theme
from game.render.core.camera import Lens
from game.render.labels.candidates import LabelCandidates, label_candidates, rects_around
from game.render.labels.placement import GroundLabel, Label, LeaderLine, label_bounds, leader_line_start
from game.render.labels.terrain_cover import rects_covering
from game.render.labels.wording import full_label_text, label_texts
from game.render.table.ground import Ground, area_round_points
from game.render.units.drawn_unit import DrawnUnit
from game.rules.model.units import Status, Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.table.polygons import middle, sides
from game.table.zones import Edge

_LEAST_SCALE = 3.5
"""With fewer pixels to the inch than this, labels would hide the table."""
_THRONG = 36
"""Among more units than this, long leader lines would be a tangle, and no order would name them all."""
_MARK_GAPS = (7, 20, 45, 80)
"""A piece's mark is tried so many pixels from its outline."""
_TRIES = 4
_NAMELESS = 4
"""A name left out is as bad as this many cut short."""


class LabelMode(Enum):
    """A LabelMode says which labels a picture has."""

    NONE = auto()
    ALL = auto()
    NAMES = auto()
    """Units are named, but the traces of their latest moves are left out. Labels keep off terrain."""
    REFERENCES = auto()
    """Units also show their ids, and each piece of terrain has a mark, to go with a list.

    Labels keep off terrain.
    """


def terrain_reference(place: int) -> str:
    """Returns the mark by which a map and its list refer to a piece of terrain: `T1` for the first."""
    return f"T{place + 1}"


def _company_of(view: View) -> dict[str, list[Unit]]:
    """Those joined to each unit, or aboard it."""
    company: dict[str, list[Unit]] = {}
    for unit in view.units.values():
        if (host := unit.aboard or unit.joined) and not unit.is_lost:
            company.setdefault(host, []).append(unit)
    return company


def _pill(words: str, troop: DrawnUnit) -> Surface:
    colour = theme.WARNING if Status.ENGAGED in troop.unit.status else theme.TEXT
    return markings.pill(words, colour, troop.lens.ui, tint=troop.livery.colour)


class _FreeSpace:
    """The room that is left."""

    def __init__(
        self, view: View, troops: Mapping[str, DrawnUnit], lens: Lens, spare_terrain: bool = False
    ) -> None:
        self.lens, self.placed = lens, dict[tuple[str, str], Label]()
        page = label_bounds(view.table, lens)
        self._page, self._table = (page.x, page.y, page.w, page.h), lens.rect(view.table.area)
        self._models = [rect for troop in troops.values() for rect in troop.obstacles]
        self._owners = [t.unit.joined or id for id, t in troops.items() for _ in t.obstacles]
        self.is_thronged = len(troops) > _THRONG
        self.taken = self._models.copy()
        """The models, and after them the lettering."""
        self.losses: dict[str, int] = {}
        """The units whose names were cut short or left out, and how bad that is."""
        pieces = view.table.terrain if spare_terrain else ()
        self._terrain = [rect for piece in pieces for rect in rects_covering(piece.outline, lens)]

    def is_free(self, spot: Rect) -> bool:
        return spot.collidelist(self.taken) < 0 and spot.collidelist(self._terrain) < 0

    @contextmanager
    def over_terrain(self) -> Iterator[None]:
        """Lets labels stand on terrain for a while, as they must where there is no open ground in reach."""
        terrain, self._terrain = self._terrain, []
        yield
        self._terrain = terrain

    def claim(self, key: tuple[str, str], image: Surface, spots: Iterable[Rect]) -> bool:
        """Puts a label on the table, in the first of some spots that is free, if any is."""
        for spot in spots:
            spot.clamp_ip(self._table)
            if self.is_free(spot):
                self.put(key, Label(image, spot))
                return True
        return False

    def put(self, key: tuple[str, str], label: Label) -> None:
        self.placed[key] = label
        self.taken.append(label.rect.inflate(2, 2))
        if label.leader:
            self.taken += _beads(label.leader, label.rect.height)

    def spots(self, troop: DrawnUnit, image: Surface) -> LabelCandidates:
        return label_candidates(troop, image.size, self._page)

    def beside(self, troop: DrawnUnit, image: Surface) -> Label | None:
        """A place where the label can only be this unit's."""
        ours = {troop.unit.joined or troop.unit.id}
        for spot, halo in self.spots(troop, image).beside:
            if self.is_free(spot) and self._whose(halo.collidelistall(self._models)) <= ours:
                return Label(image, spot)
        return None

    def afield(self, troop: DrawnUnit, image: Surface) -> Label | None:
        """The nearest free place whose leader line crosses no label, nor another unit if that can be had."""
        spots, taken, ours = self.spots(troop, image), self.taken, {troop.unit.joined or troop.unit.id}
        crossing = None
        for ring in spots.rings(self.is_thronged):
            is_last = crossing is not None
            for spot in ring:
                if self.is_free(spot):
                    leader, span = spots.leader(spot)
                    ends = leader.start, leader.end
                    crossed = [n for n in span.collidelistall(taken) if taken[n].clipline(ends)]
                    if not crossed or crossed[-1] < len(self._models):
                        if self._whose(crossed) <= ours:
                            return Label(image, spot, leader)
                        crossing = crossing or Label(image, spot, leader)
            if is_last:
                break
        return crossing

    def find_room(self, troop: DrawnUnit, image: Surface, shorter: Iterator[str]) -> None:
        """Names a unit as fully as it can, however far off."""
        id, label = troop.unit.id, self.afield(troop, image)
        while not label and (wording := next(shorter, None)):
            if "…" in wording:
                self.losses[id] = 1
            label = self.afield(troop, image := _pill(wording, troop))
        if not label and self._terrain:
            with self.over_terrain():
                label = self.afield(troop, image)
        if label:
            self.put((id, "name"), label)
        else:
            self.losses[id] = _NAMELESS

    def _whose(self, places: list[int]) -> set[str]:
        return set(map(self._owners.__getitem__, places))


@lru_cache(maxsize=1024)
def _beads(leader: LeaderLine, height: int) -> list[Rect]:
    """Along a leader line, so close together that no label of this height fits between them."""
    (x, y), (to_x, to_y) = leader.end, leader.start
    count = int(math.dist(leader.start, leader.end) / height) + 1
    return [
        Rect(x + (to_x - x) * n // count - 1, y + (to_y - y) * n // count - 1, 3, 3) for n in range(count)
    ]


def _along(image: Surface, troop: DrawnUnit) -> Iterator[Rect]:
    if troop.path:
        for share in (0.45, 0.3, 0.6, 0.15, 0.75):
            yield image.get_rect(center=troop.lens.at(markings.point_along_path(troop.path, share)))
    yield image.get_rect(center=troop.ghosts.bounds.center)


def _in_zone(image: Surface, zone: Rect, edge: Edge, gap: int) -> Iterator[Rect]:
    """Along the zone's front line, and then along its table edge."""
    inside = zone.inflate(-4 * gap, -2 * gap)
    for line, step in product((edge.opposite, edge), range(9)):
        spot = image.get_rect(topleft=inside.topleft)
        if edge in (Edge.NORTH, Edge.SOUTH):
            spot.x += (inside.width - spot.width) * step // 8
            spot.y = inside.bottom - spot.height if line is Edge.SOUTH else inside.top
        else:
            spot.y += (inside.height - spot.height) * step // 8
            spot.x = inside.right - spot.width if line is Edge.EAST else inside.left
        yield spot


def lay_out_labels(
    view: View,
    troops: Mapping[str, DrawnUnit],
    trailing: Sequence[DrawnUnit],
    ground: Ground,
    wanted: LabelMode,
    ground_labels: Sequence[GroundLabel] = (),
) -> dict[tuple[str, str], Label]:
    """Returns each label that there is room for, keyed by whose it is and what it tells."""
    lens = ground.lens
    if wanted is LabelMode.NONE or lens.scale < _LEAST_SCALE * lens.ui:
        return {}
    boards, first = [], list[str]()
    # Labels can wall a unit in. Whichever came off worst has first pick at the next try.
    for _ in range(_TRIES):
        boards.append(board := _FreeSpace(view, troops, lens, spare_terrain=wanted is not LabelMode.ALL))
        _label_units(board, view, troops, trailing, wanted is LabelMode.REFERENCES, first)
        if board.is_thronged or not board.losses:
            break
        first = list(
            dict.fromkeys([*sorted(board.losses, key=board.losses.__getitem__, reverse=True), *first])
        )
    board = min(boards, key=lambda tried: sum(tried.losses.values()))
    _label_ground(board, ground, wanted is LabelMode.REFERENCES)
    _label_mission(board, ground_labels)
    return board.placed


def _label_units(
    board: _FreeSpace,
    view: View,
    troops: Mapping[str, DrawnUnit],
    trailing: Sequence[DrawnUnit],
    with_ids: bool,
    first: list[str],
) -> None:
    """After the `first` come those that need no leader line: names beside units, then distances on trails."""
    lens, company, crowded = board.lens, _company_of(view), []
    for id in dict.fromkeys([*first, *troops]):
        if (troop := troops[id]).unit.joined not in troops:
            words = label_texts(view, troop.unit, company.get(id, ()), lens)
            if with_ids:
                words = iter([*(f"{id} {wording}" for wording in words), id])
            image = _pill(next(words), troop)
            if label := board.beside(troop, image):
                board.put((id, "name"), label)
            elif id in first:
                board.find_room(troop, image, words)
            else:
                crowded.append((troop, image, words))
    off_trail = []
    for troop in trailing:
        if troop.distance and troop.ghosts.bounds and not troop.unit.joined:
            image = markings.pill(troop.distance, troop.livery.colour, lens.ui)
            if not board.claim((troop.unit.id, "distance"), image, _along(image, troop)):
                off_trail.append((troop, image))
    # A lone model has the fewest ways out.
    for troop, image, shorter in sorted(crowded, key=lambda waiting: len(waiting[0].bodies.rects)):
        board.find_room(troop, image, shorter)
    for troop, image in off_trail:
        if label := board.beside(troop, image):
            board.put((troop.unit.id, "distance"), label)


def _label_ground(board: _FreeSpace, ground: Ground, with_marks: bool) -> None:
    lens = board.lens
    for place, piece in enumerate(ground.table.terrain if with_marks else ()):
        image, box = (
            markings.pill(terrain_reference(place), theme.GOOD, lens.ui),
            lens.rect(area_round_points(piece.outline)),
        )
        key = terrain_reference(place), "terrain"
        rim = [lens.at(point) for side in sides(piece.outline) for point in (middle(side), side[0])]
        for gap, point in product(_MARK_GAPS, rim):
            if board.claim(key, image, rects_around(image.size, Rect(point, (0, 0)), lens.px(gap))):
                spot = board.placed[key].rect
                leader = LeaderLine(leader_line_start(spot, point), point, theme.GOOD)
                board.put(key, Label(image, spot, leader))
                break
        else:
            with board.over_terrain():
                spots = [image.get_rect(center=box.center), *rects_around(image.size, box, -lens.px(4))]
                board.claim(key, image, spots)
    for claim in ground.claims:
        if claim.zone:
            words = f"{claim.side.upper()} ZONE · {inches(claim.zone.across(claim.edge))}"
            image = markings.caption(words, theme.lighter(claim.colour, 0.6), lens.px(12))
            along = _in_zone(image, lens.rect(claim.zone), claim.edge, lens.px(5))
            on_bare_ground_first = sorted(along, key=lambda spot: spot.collidelist(ground.piece_rects) >= 0)
            board.claim((claim.side, "zone"), image, on_bare_ground_first)


def _label_mission(board: _FreeSpace, labels: Sequence[GroundLabel]) -> None:
    lens = board.lens
    for place, label in enumerate(reversed(labels)):
        # On crowded ground the words are stacked, and then cut down to the first of them.
        parts = label.words.split(" · ")
        for words in (label.words, "\n".join(parts).replace(", ", "\n"), parts[0]):
            image = markings.pill(words, theme.lighter(label.colour, 0.3), lens.ui, tint=label.colour)
            if board.claim((str(place), "mission"), image, _spots_for(label, image, lens)):
                break


def _spots_for(label: GroundLabel, image: Surface, lens: Lens) -> list[Rect]:
    box, near = lens.rect(label.area), lens.at(label.near)
    if label.beside:
        spots = [spot for gap in (3, 20, 40, 60) for spot in rects_around(image.size, box, lens.px(gap))]
    else:
        room = box.inflate(-image.width - lens.px(10), -image.height - lens.px(10))
        spots = [
            image.get_rect(center=(room.x + room.w * across // 8, room.y + room.h * down // 10))
            for across, down in product(range(9), range(11))
        ]
    return sorted(spots, key=lambda spot: math.dist(spot.center, near))


def full_label(
    view: View,
    troops: Mapping[str, DrawnUnit],
    id: str,
    usual: Label | None,
    labels: list[Rect],
    kept: list[Rect],
) -> Label:
    """Returns a unit's label with nothing cut short, and with a place found for it.

    It may take the place of other `labels`, but not of those to be `kept`.
    """
    troop = troops[id]
    image = _pill(full_label_text(view, troop.unit, _company_of(view).get(id, ())), troop)
    # The same words on another surface, as when a cache has let go of the first, must not move.
    if usual and usual.image.size == image.size:
        return Label(image, usual.rect, usual.leader)
    for others in ([rect for rect in labels if not usual or rect != usual.rect], []):
        board = _FreeSpace(view, troops, troop.lens)
        board.taken += [*kept, *others]
        if label := board.beside(troop, image) or board.afield(troop, image):
            return label
    # With no free ground in reach, it has to cover some models.
    spots = board.spots(troop, image)
    spot = min(
        next(spots.rings()), key=lambda s: (s.collidelist(kept) >= 0, len(s.collidelistall(board.taken)))
    )
    return Label(image, spot, spots.leader(spot)[0])
