"""Names and distances on the table, placed so that they cover no model and no other label."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import chain, product

from pygame import Rect, Surface

from game.render import marks, text, theme
from game.render.camera import Lens
from game.render.ground import Ground, area_round
from game.render.stamps import Stamp
from game.render.troops import Troop
from game.rules.units import Mark, Status, Unit
from game.rules.view import View
from game.rules.words import inches, listed
from game.table.zones import Edge

_LONGEST_NAME = 170
_LONGEST_LABEL = 340
_LEAST_SCALE = 3.5
"""With fewer pixels to the inch than this, labels would hide the table."""


class Labels(Enum):
    NONE = auto()
    ALL = auto()
    NAMES = auto()
    """Without the traces of the latest moves."""
    REFERENCES = auto()
    """With units' ids, and a mark on each piece of terrain, to go with a list."""


def piece_mark(place: int) -> str:
    return f"T{place + 1}"


def wordings(view: View, unit: Unit, company: Sequence[Unit], lens: Lens) -> Iterator[str]:
    """A unit's label, then ever shorter ones. `company` is those joined to it or aboard it."""
    size = lens.px(marks.PILL_LETTERING)
    name = text.fit(unit.name, size, lens.px(_LONGEST_NAME), True).strip() or unit.id
    notes = [status.label for status in unit.status]
    if Mark.IN_SMOKE in unit.marks:
        notes.append("in smoke")
    if unit.id in view.traitors:
        notes.insert(0, _treachery(view, unit))
    if company:
        party = " + ".join(
            [name, *(other.name for other in company if other.joined == unit.id and other.on_table)]
        )
        aboard = [other.name for other in company if other.aboard == unit.id]
        full = " · ".join([party, *notes, *([f"{listed(aboard)} aboard"] if aboard else [])])
        if text.width(full, size, True) <= lens.px(_LONGEST_LABEL):
            yield full
        name = f"{name} +{len(company)}"
    if notes:
        yield text.fit(" · ".join([name, *notes]), size, lens.px(_LONGEST_LABEL), True)
    yield name
    yield text.fit(name, size, lens.px(64), True)
    yield unit.id


def _treachery(view: View, unit: Unit) -> str:
    noun = "traitor" if unit.size == 1 else "traitors"
    return f"secret {noun}" if view.secret_keeper is unit.side.other else noun


def _colour(unit: Unit) -> theme.Colour:
    return theme.WARNING if Status.ENGAGED in unit.status else theme.TEXT


class _Board:
    """The room that is left."""

    def __init__(self, table: Rect, taken: list[Rect]) -> None:
        self.table, self.taken = table, taken
        self.placed: dict[tuple[str, str], Stamp] = {}

    def claim(self, key: tuple[str, str], image: Surface, spots: Iterable[Rect]) -> bool:
        """Puts a label in the first of some spots that is free, if any is."""
        for spot in spots:
            spot.clamp_ip(self.table)
            if spot.collidelist(self.taken) < 0:
                self.taken.append(spot.inflate(2, 2))
                self.placed[key] = image, spot
                return True
        return False


def _round(image: Surface, unit: Rect, gap: int, below_first: bool = False) -> Iterator[Rect]:
    """Above a unit, below it, beside it, and then off its corners."""
    if below_first:
        yield image.get_rect(midtop=(unit.centerx, unit.bottom + gap))
    yield image.get_rect(midbottom=(unit.centerx, unit.top - gap))
    yield image.get_rect(midtop=(unit.centerx, unit.bottom + gap))
    yield image.get_rect(midleft=(unit.right + gap, unit.centery))
    yield image.get_rect(midright=(unit.left - gap, unit.centery))
    yield image.get_rect(bottomleft=(unit.left, unit.top - gap))
    yield image.get_rect(bottomright=(unit.right, unit.top - gap))
    yield image.get_rect(topleft=(unit.left, unit.bottom + gap))
    yield image.get_rect(topright=(unit.right, unit.bottom + gap))


def _along(image: Surface, troop: Troop) -> Iterator[Rect]:
    if troop.path:
        for share in (0.45, 0.3, 0.6, 0.15, 0.75):
            yield image.get_rect(center=troop.lens.at(marks.part_way(troop.path, share)))
    yield image.get_rect(center=troop.ghosts.bounds.center)
    yield from _round(image, troop.bodies.bounds, troop.lens.px(3))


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


def lay_out(
    view: View,
    troops: Mapping[str, Troop],
    trailing: Sequence[Troop],
    ground: Ground,
    wanted: Labels,
) -> dict[tuple[str, str], Stamp]:
    """Each label that there is room for, by whose it is and what it tells. Names have first pick."""
    lens = ground.lens
    if wanted is Labels.NONE or lens.scale < _LEAST_SCALE * lens.ui:
        return {}
    board = _Board(
        lens.rect(view.table.area), [rect for troop in troops.values() for rect in troop.obstacles]
    )
    _place_names(board, view, troops, set(trailing), lens, wanted is Labels.REFERENCES)
    for troop in trailing:
        if troop.distance and troop.ghosts.bounds and not troop.unit.joined:
            image = marks.pill(troop.distance, troop.livery.colour, lens.ui)
            board.claim((troop.unit.id, "distance"), image, _along(image, troop))
    for place, piece in enumerate(view.table.terrain if wanted is Labels.REFERENCES else ()):
        image, box = (
            marks.pill(piece_mark(place), theme.GOOD, lens.ui),
            lens.rect(area_round(piece.outline)),
        )
        spots = chain([image.get_rect(center=box.center)], _round(image, box, -lens.px(4)))
        board.claim((piece_mark(place), "terrain"), image, spots)
    for claim in ground.claims:
        if claim.zone:
            words = f"{claim.side.upper()} ZONE · {inches(claim.zone.across(claim.edge))}"
            image = marks.caption(words, theme.lighter(claim.colour, 0.6), lens.px(12))
            along = _in_zone(image, lens.rect(claim.zone), claim.edge, lens.px(5))
            on_grass_first = sorted(along, key=lambda spot: spot.collidelist(ground.piece_rects) >= 0)
            board.claim((claim.side, "zone"), image, on_grass_first)
    return board.placed


def _place_names(
    board: _Board, view: View, troops: Mapping[str, Troop], trailing: set[Troop], lens: Lens, with_ids: bool
) -> None:
    company: dict[str, list[Unit]] = {}
    for unit in view.units.values():
        if (host := unit.aboard or unit.joined) and not unit.is_lost:
            company.setdefault(host, []).append(unit)
    gap = lens.px(4)
    for id, troop in troops.items():
        if troop.unit.joined in troops:
            continue
        came_from_above = troop in trailing and bool(troop.path) and troop.path[-1][1] < troop.path[-2][1]
        for words in wordings(view, troop.unit, company.get(id, ()), lens):
            shown = f"{id} {words}" if with_ids and words != id else words
            image = marks.pill(shown, _colour(troop.unit), lens.ui, tint=troop.livery.colour)
            if board.claim((id, "name"), image, _round(image, troop.bodies.bounds, gap, came_from_above)):
                break
