"""The key under a picture: the sides, and only those symbols and kinds of terrain that are in it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Surface

from game.export.framing import army_and_player
from game.render.core import icons, markings, text, theme
from game.render.core.camera import Lens
from game.render.core.stamps import Stamp, blit_stamps
from game.render.core.theme import Colour
from game.render.table.palettes import palette_of
from game.render.table.terrain import piece_stamps
from game.render.units import sprites
from game.render.units.appearance import Livery, ModelBuild, ModelLook, livery_of, model_looks
from game.render.units.drawn_unit import group_showing_trails
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised
from game.table.polygons import turned
from game.table.random_terrain import typical_outline
from game.table.shapes import Base, Footprint
from game.table.terrain import (
    CoverFrom,
    TerrainKind,
    TerrainLayer,
    TerrainMovement,
    TerrainPiece,
    TerrainSight,
    TerrainTraits,
    describe_exceptions,
)

_SWATCH = 40
_COLUMNS = 5
_LONGEST_NOTE = 34
"""About this many letters fit one column."""
_EVERYWHERE = Rect(-5000, -5000, 10000, 10000)
_SIGHT = {
    TerrainSight.DENSE: "limits sight",
    TerrainSight.RAISED: "high ground",
    TerrainSight.BLOCKS: "blocks sight",
}
_BUILD_NAMES = {
    ModelBuild.JUMP: "Jump troops",
    ModelBuild.BUGGY: "Light vehicle",
}


class _Item(NamedTuple):
    stamps: list[Stamp]
    """Round the middle of its swatch."""
    name: str
    note: str = ""


def describe_terrain_traits(traits: TerrainTraits) -> str:
    """Returns what a piece of terrain does in words, such as `difficult, 5+ cover, limits sight`."""
    going = "" if traits.movement is TerrainMovement.CLEAR else traits.movement.value
    cover = f"{traits.cover}+ cover" if traits.cover else ""
    behind = " behind it" * (bool(cover) and traits.cover_from is CoverFrom.BEHIND)
    words = ", ".join(filter(None, (going, cover + behind, _SIGHT.get(traits.sight))))
    usual = words or ("clear ground" if traits.layer is TerrainLayer.PAVING else "no effect")
    return "; ".join([usual, *describe_exceptions(traits)])


def render_map_key(view: View, width: int, ui: float) -> Surface:
    """Returns a picture of the key to the sides, symbols and terrain in a View."""
    ground = theme.mix(*palette_of(view.table).ground, 0.5)
    lens = Lens(1.0, ui)
    margin, swatch, pitch = lens.px(20), lens.px(_SWATCH), lens.px(_SWATCH + 10)
    items = [*_models(view, ui), *_terrain(view, ui)]
    cells, top = list(_cells(items)), margin + pitch
    rows = cells[-1][0] + 1 if cells else 0
    surface = Surface((width, top + rows * pitch + margin - lens.px(10)), depth=32)
    surface.fill(theme.PANEL)
    inner = width - 2 * margin
    for place, side in enumerate(Side):
        _draw_item(
            surface,
            _side(view, side, ui),
            Rect(margin + place * (inner // _COLUMNS) * 2, margin, inner // _COLUMNS * 2, swatch),
            lens,
            ground,
        )
    for item, (row, column, span) in zip(items, cells, strict=True):
        _draw_item(
            surface,
            item,
            Rect(margin + column * (inner // _COLUMNS), top + row * pitch, inner // _COLUMNS * span, swatch),
            lens,
            ground,
        )
    return surface


def _cells(items: list[_Item]) -> Iterator[tuple[int, int, int]]:
    """Yields each item's row, first column and number of columns. A long note takes two."""
    row = column = 0
    for item in items:
        span = 2 if len(item.note) > _LONGEST_NOTE else 1
        if column + span > _COLUMNS:
            row, column = row + 1, 0
        yield row, column, span
        column += span


def _draw_item(surface: Surface, item: _Item, cell: Rect, lens: Lens, ground: Colour) -> None:
    swatch = Rect(cell.topleft, (cell.height, cell.height))
    icons.draw_rounded_box(surface, swatch, ground, lens.px(6))
    surface.set_clip(swatch)
    blit_stamps(surface, item.stamps, swatch.center)
    surface.set_clip(None)
    left, room = swatch.right + lens.px(10), cell.width - swatch.width - lens.px(16)
    anchor = "bottomleft" if item.note else "midleft"
    text.draw(surface, item.name, (left, cell.centery), lens.px(14), bold=True, anchor=anchor, room=room)
    text.draw(surface, item.note, (left, cell.centery), lens.px(12), theme.MUTED, room=room)


def _model(look: ModelLook, ui: float) -> list[Stamp]:
    across = 22 if look.build in (ModelBuild.FOOT, ModelBuild.JUMP) else 32
    lens = Lens(across * ui / max(look.base.length, look.base.across), ui)
    return sprites.model_sprites([(look, Footprint(look.base, 0, 0))], lens).within(_EVERYWHERE)


def _side(view: View, side: Side, ui: float) -> _Item:
    army, livery = view.armies[side], Livery(side, theme.side_colours(view.armies)[side])
    edge = f" · {view.edges[side]} edge" if side in view.edges else ""
    return _Item(
        _model(ModelLook(livery, ModelBuild.FOOT, Base(1)), ui),
        army_and_player(view, side),
        f"{side.label} · {army.points:,g} points{edge}",
    )


def _models(view: View, ui: float) -> Iterator[_Item]:
    units = [unit for unit in view.units.values() if unit.figures]
    shown: dict[tuple[str, str], ModelLook] = {}
    for unit in units:
        for look in dict.fromkeys(look for look, _ in model_looks(unit, livery_of(view, unit), unit.figures)):
            for words, example in _lessons(look, capitalised(view.scenario.traitors_called(one=True))):
                shown.setdefault(words, example)
    for (name, note), look in sorted(shown.items(), key=lambda item: (not item[0][1], item[0])):
        yield _Item(_model(look, ui), name, note)
    if any(unit.foes for unit in units):
        yield _Item([markings.spark(round(8 * ui))], "Base contact", "with an enemy")
    if mover := next(
        (u for u in units if u.last_move and group_showing_trails(view) in (None, u.group)), None
    ):
        ghost = sprites.ghost_bases(
            [Footprint(Base(1), 0, 0)], Lens(22 * ui, ui), livery_of(view, mover).colour
        )
        yield _Item(ghost.within(_EVERYWHERE), "Ghost", "where its last move began")


def _lessons(look: ModelLook, traitor: str) -> Iterator[tuple[tuple[str, str], ModelLook]]:
    """Each thing about a model that needs explaining, with a model that shows that alone."""
    plain = ModelLook(replace(look.livery, trace=None), ModelBuild.FOOT, Base(1))
    if look.build is not ModelBuild.FOOT:
        name = _BUILD_NAMES.get(look.build, look.build.name.title())
        yield (name, ""), replace(plain, build=look.build, base=look.base, equipment=look.equipment)
    if look.character:
        yield ("Character", "white rim on a gold star"), replace(plain, leader=True, character=True)
    elif look.leader:
        yield ("Leader", "white rim"), replace(plain, leader=True)
    if look.build is ModelBuild.FOOT and (gun := look.equipment.support_weapon):
        words = ("Heavy weapon", "long and white") if gun.heavy else ("Special weapon", "yellow")
        yield words, replace(plain, equipment=replace(plain.equipment, arms=(gun,)))
    if look.livery.trace:
        yield (traitor, "rim in the other side's colour"), replace(plain, livery=look.livery)
    if look.wounds:
        yield ("Wounded", "red for each wound lost"), replace(plain, wounds=look.wounds)
    for status in look.damage:
        yield (status.label.capitalize(), "vehicle damage"), replace(plain, damage=(status,))


def _terrain(view: View, ui: float) -> Iterator[_Item]:
    lens = Lens(7.5 * ui, ui)
    for kind in TerrainKind:
        pieces = [piece for piece in view.table.terrain if piece.kind is kind]
        if not pieces:
            continue
        typical = typical_outline(kind, random.Random(0))
        x, y = 2.0, min(1.6, max(0.5, *(y for _, y in typical)))
        is_square = len(typical) <= 8
        outline = (
            ((-x, -y), (x, -y), (x, y), (-x, y))
            if is_square
            else tuple(turned((2.1, 0), n * 36) for n in range(10))
        )
        traits = {piece.traits for piece in pieces}
        note = (
            describe_terrain_traits(pieces[0].traits) if len(traits) == 1 else "differs from piece to piece"
        )
        yield _Item(
            piece_stamps(
                TerrainPiece(kind, outline, pieces[0].traits), lens, _EVERYWHERE, palette_of(view.table)
            ),
            kind.capitalize(),
            note,
        )
