"""What stands round the table: the palette, the settings, and the status bar."""

import random
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from msgspec.structs import replace

from game.files.scenarios.zones import room_faults
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, quoted
from game.render.core import theme
from game.render.picture import thumbnail
from game.table.mats import Mat
from game.table.random_terrain import (
    TerrainCrossing,
    TerrainDensity,
    terrain_area_by_half,
    typical_piece,
)
from game.table.ribbons import WIDEST
from game.table.terrain import (
    LONGEST_SIDE,
    Mover,
    Table,
    TerrainKind,
    TerrainLayer,
    TerrainMovement,
    TerrainSight,
    TerrainTraits,
    describe_exceptions,
)
from game.ui.editors.editor import CAPTIONED_HEIGHT, captioned, counted
from game.ui.editors.naming import read_name, read_optional_name
from game.ui.editors.table.controller import TableController
from game.ui.editors.table.frames import SMALLEST, PieceFrame, fitted_to_frame
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.text_input import read_number
from game.ui.kit.widgets import ROW, Pen

SHORTEST_SIDE = 12.0
MOST_SEEDS = 999_999
KINDS = {kind: kind.capitalize() for kind in TerrainKind}
MATS = {mat: mat.capitalize() for mat in Mat}
GOINGS = {going: going.capitalize() for going in TerrainMovement}
COVERS = {None: "None", 6: "6+", 5: "5+", 4: "4+", 3: "3+", 2: "2+"}
SIGHTS = {sight: sight.capitalize() for sight in TerrainSight}
_GOING_TIPS = {
    TerrainMovement.CLEAR: "No hindrance (M)",
    TerrainMovement.DIFFICULT: "Slows troops, and is a risk to bikes and vehicles (M)",
    TerrainMovement.IMPASSABLE: "No model may enter it (M)",
}
_SIGHT_TIPS = {
    TerrainSight.CLEAR: "Does not block sight (V)",
    TerrainSight.DENSE: "Sight goes a little way in, and never right through (V)",
    TerrainSight.RAISED: "Blocks sight across it; models on it see over infantry (V)",
    TerrainSight.BLOCKS: "Nothing is seen through it (V)",
}
_CROSSING_TIPS = {
    TerrainCrossing.NONE: "Nothing runs across the table (Shift+D)",
    TerrainCrossing.ROAD: "A road runs from one long edge to the other (Shift+D)",
    TerrainCrossing.RIVER: "A road and bridge cross a river between the armies (Shift+D)",
}
_EVEN = 0.1
"""Halves whose terrain differs by no more than this share of the whole are even."""


def read_length(typed: str, least: float, most: float = LONGEST_SIDE) -> float:
    """Return a typed length in inches, or raise if it is unreadable or out of range."""
    if not least <= (inches := parse_values.inches(typed)) <= most:
        raise UnreadableValue(f"{quoted(typed)} must be from {least:g}″ to {most:g}″; for feet, add ft")
    return round(inches, 3)


def _inches(value: float) -> str:
    return f"{round(value, 2) + 0:g}″"


def describe_traits(traits: TerrainTraits) -> str:
    """Return a piece's effects on movement, cover and sight, in a few words."""
    sight = {TerrainSight.CLEAR: "", TerrainSight.BLOCKS: "blocks sight"}.get(traits.sight, str(traits.sight))
    cover = f"{traits.cover}+ cover" if traits.cover else ""
    ground = f"{traits.movement} ground" + " over anything" * (traits.layer is TerrainLayer.PAVING)
    return "; ".join([", ".join(filter(None, [ground, cover, sight])), *describe_exceptions(traits)])


# The palette


@lru_cache(maxsize=128)
def _sample(kind: TerrainKind, traits: TerrainTraits, mat: Mat, size: tuple[int, int]) -> pygame.Surface:
    piece = typical_piece(kind, traits, random.Random(3))
    frame = PieceFrame.of(piece.outline, 0)
    # A path runs off both sides of its picture.
    width = 0.8 * frame.length if piece.path else 1.2 * max(frame.length, frame.width * size[0] / size[1])
    depth = width * size[1] / size[0]
    piece = fitted_to_frame(piece, frame, replace(frame, centre=(width / 2, depth / 2)))
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.blit(thumbnail(Table("", width, depth, (piece,), mat=mat), size))
    mask = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(mask, theme.WHITE, mask.get_rect(), border_radius=size[1] // 8)
    picture.blit(mask, special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def paint_palette(screen: TableController, pen: Pen, box: Box) -> None:
    """Paint the kinds of terrain that can be added."""
    screen.take_stock()
    pen.fill(box.cut_right(1), theme.RAISED)
    box = box.inset(8, 12)
    pen.text(box.cut_top(20, 4), "ADD", SMALL, theme.MUTED, bold=True, align="centre")
    rows = -(-len(TerrainKind) // 2)
    cells = [
        cell for row in box.cut_top(min(box.height, rows * 80)).rows(rows, 2) for cell in row.columns(2, 0)
    ]
    for kind, cell in zip(TerrainKind, cells, strict=False):
        add = screen.actions[f"Add {kind}"]
        carry = partial(screen.carry, kind)
        control = pen.area(cell, add.label, add.run, key=add.key, tip=add.tip, off=add.off, drag=carry)
        if control.hovered:
            pen.fill(cell, theme.RAISED, 8)
        if screen.hand.drawing and screen.hand.drawing.kind is kind:
            pen.outline(cell, theme.ACCENT, 8)
        inside = cell.inset(4, 3)
        pen.text(inside.cut_bottom(18, 1), KINDS[kind], 12, align="centre")
        pen.image(
            inside, _sample(kind, screen.rules.terrain[kind], screen.state.table.mat, pen.px(inside).size)
        )


# The right-hand panel


def paint_settings(screen: TableController, pen: Pen, box: Box) -> None:
    """Paint the fields for the chosen piece, the table and scattering, and the balance of terrain."""
    screen.take_stock()
    pen.fill(box.cut_left(1), theme.RAISED)
    with pen.scroll(box.inset(14), "settings") as column:
        if screen.state.chosen is not None:
            _piece(screen, pen, pen.card(column.cut_top(428 + ROW + 4, 14), pad=14))
        _table(screen, pen, column)
        pen.rule(column, 10)
        _scatter(screen, pen, column)
        pen.rule(column, 10)
        _balance(screen, pen, column)


def _piece(screen: TableController, pen: Pen, box: Box) -> None:
    piece, actions = screen.state.piece, screen.actions
    close = Box(box.right - 24, box.top - 4, 26, 26)
    pen.button(
        close,
        "Put it down",
        partial(screen.choose, None),
        "quiet",
        key="escape",
        icon="cross",
        shown="",
        size=11,
    )
    pen.heading(box, "Chosen piece", colour=theme.ACCENT)
    row = box.cut_top(ROW, 6)
    pen.dropdown(
        row.cut_left(112, 6), "Kind", KINDS, piece.kind, screen.put_kind, tip="Its kind (K)", size=14
    )
    screen.field(
        pen,
        row,
        "Piece name",
        piece.name,
        lambda typed: screen.change(screen.state.with_piece(name=read_optional_name(typed))),
        hint="Name",
        size=14,
    )
    traits, put = piece.traits, screen.put_traits
    movement = captioned(pen, box.cut_top(CAPTIONED_HEIGHT, 4), "Movement")
    pen.segments(movement, GOINGS, traits.movement, lambda to: put(movement=to), _GOING_TIPS, SMALL)
    row = box.cut_top(ROW, 4)
    others = sum(traits.movement_for(mover) is not traits.movement for mover in Mover)
    pen.command(row.cut_right(84, 6), actions["By type…"], "outline", size=SMALL)
    pen.text(
        row,
        f"It differs for {counted(others, 'type')}" if others else "The same for every type",
        12,
        theme.MUTED,
    )
    cover = captioned(pen, box.cut_top(CAPTIONED_HEIGHT, 4), "Cover save")
    tips = dict.fromkeys(COVERS, "The save for models in it or behind it (C)")
    pen.segments(cover, COVERS, traits.cover, lambda to: put(cover=to), tips, SMALL)
    sight = captioned(pen, box.cut_top(CAPTIONED_HEIGHT, 4), "Sight")
    pen.segments(sight, SIGHTS, traits.sight, lambda to: put(sight=to), _SIGHT_TIPS, SMALL)
    _figures(screen, pen, box)
    for cell, label in zip(box.cut_top(ROW).columns(3, 6), ("Reshape", "Copy", "Delete"), strict=True):
        pen.command(cell, actions[label], "danger" if label == "Delete" else "outline", size=14)


def _figures(screen: TableController, pen: Pen, box: Box) -> None:
    plan = screen.state
    frame, (x, y), table = plan.frame, plan.frame.centre, plan.table

    def figure(cell: Box, label: str, value: str, framed: Callable[[str], PieceFrame], tip: str = "") -> None:
        def put(typed: str) -> None:
            screen.change(plan.framed(framed(typed)))

        screen.field(pen, captioned(pen, cell, label), label, value, put, tip=tip, centred=True, size=14)

    length, width, turn = box.cut_top(CAPTIONED_HEIGHT, 4).columns(3, 6)
    figure(length, "Length", _inches(frame.length), lambda t: replace(frame, length=read_length(t, SMALLEST)))
    if plan.piece.path:
        screen.field(
            pen,
            captioned(pen, width, "Path width"),
            "Breadth",
            _inches(plan.piece.width),
            lambda typed: screen.change(plan.with_path_width(read_length(typed, SMALLEST, WIDEST))),
            centred=True,
            size=14,
        )
    else:
        figure(
            width, "Breadth", _inches(frame.width), lambda t: replace(frame, width=read_length(t, SMALLEST))
        )
    degrees = partial(read_number, low=-360, high=360, whole=False)
    figure(
        turn,
        "Turn",
        f"{frame.turn:g}°",
        lambda t: replace(frame, turn=degrees(t)),
        "Anticlockwise (R and Shift+R)",
    )
    west, south, opposite = box.cut_top(CAPTIONED_HEIGHT, 14).columns(3, 6)
    tip = "To the middle of the piece (the arrow keys)"
    figure(
        west,
        "From west",
        _inches(x),
        lambda t: replace(frame, centre=(read_length(t, 0, table.width), y)),
        tip,
    )
    figure(
        south,
        "From south",
        _inches(y),
        lambda t: replace(frame, centre=(x, read_length(t, 0, table.depth))),
        tip,
    )
    pen.command(opposite.cut_bottom(ROW), screen.actions["Twin"], "outline", size=14)


def _table(screen: TableController, pen: Pen, box: Box) -> None:
    plan = screen.state
    table = plan.table

    def put(**changes: str) -> None:
        screen.change(plan.with_table(**changes))

    pen.heading(box, "Table", counted(len(table.terrain), "piece"))
    screen.field(pen, box.cut_top(38, 6), "Table name", table.name, lambda t: put(name=read_name(t)), size=16)
    about = "A line about the table"
    screen.field(
        pen, box.cut_top(30, 6), "About", table.about, lambda t: put(about=t.strip()), hint=about, size=SMALL
    )
    width, depth, usual = box.cut_top(CAPTIONED_HEIGHT, 4).columns(3, 6)
    side, tip = partial(read_length, least=SHORTEST_SIDE), "Such as 72, 6ft or 180cm (W)"
    screen.field(
        pen,
        captioned(pen, width, "Width"),
        "Width",
        _inches(table.width),
        lambda typed: screen.resize(side(typed), table.depth),
        tip=tip,
        centred=True,
    )
    screen.field(
        pen,
        captioned(pen, depth, "Depth"),
        "Depth",
        _inches(table.depth),
        lambda typed: screen.resize(table.width, side(typed)),
        tip=tip,
        centred=True,
    )
    pen.command(usual.cut_bottom(ROW), screen.actions["Usual sizes…"], "outline", shown="Sizes…", size=14)
    _mat(screen, pen, captioned(pen, box.cut_top(CAPTIONED_HEIGHT, 4), "Mat"))
    size = table.width, table.depth
    if cramped := [m.name for m in screen.missions if room_faults(m, m.table_size or size)]:
        box.cut_top(6)
        pen.notes(box, [f"Too small for {', '.join(cramped)}."], colour=theme.WARNING, size=SMALL)


def _mat(screen: TableController, pen: Pen, row: Box) -> None:
    table, actions = screen.state.table, screen.actions
    pen.command(
        row.cut_right(124, 6), actions["Corners…" if table.photograph else "Photograph…"], "outline", size=14
    )
    pen.dropdown(
        row,
        "Mat",
        dict[Mat | None, str](MATS.items()),
        None if table.photograph else table.mat,
        lambda mat: screen.put_mat(mat or table.mat),
        extra=[actions["Photograph…"]],
        shown=table.photograph.picture.name if table.photograph else None,
        tip="The ground, and the colours of the terrain (G)",
        size=14,
    )


def _scatter(screen: TableController, pen: Pen, box: Box) -> None:
    pen.heading(box, "A fair random layout")
    densities = {density: density.capitalize() for density in TerrainDensity}
    tips = {density: f"About {density.share:.0%} of the table (D)" for density in TerrainDensity}
    pen.segments(box.cut_top(ROW, 6), densities, screen.density, screen.set_density, tips)
    crossings = {crossing: crossing.capitalize() for crossing in TerrainCrossing}
    pen.segments(box.cut_top(ROW, 6), crossings, screen.crossing, screen.set_crossing, _CROSSING_TIPS)
    row = box.cut_top(ROW, 4)
    screen.field(
        pen,
        row.cut_right(76, 6),
        "Seed",
        "" if screen.seed is None else str(screen.seed),
        lambda typed: screen.scatter(parse_values.whole_number(typed, 0, MOST_SEEDS)),
        hint="–",
        tip="The same seed, size and choices give the same layout (Shift+S)",
        centred=True,
        size=14,
    )
    pen.text(row.cut_right(34, 10), "Seed", 12, theme.MUTED, align="right")
    pen.command(row, screen.actions["Scatter"], shown="Scatter terrain")


_halves = lru_cache(maxsize=2)(terrain_area_by_half)


def _balance(screen: TableController, pen: Pen, box: Box) -> None:
    table = screen.state.table
    halves = _halves(table)
    total, half = sum(halves.values()), table.width * table.depth / 2
    pen.heading(box, "Terrain in each half")
    if not total:
        pen.paragraph(box, "None yet. Drag a piece from the left on to the table, or scatter a layout.", 14)
        return
    for edge, ground in reversed(halves.items()):
        row = box.cut_top(22, 2)
        pen.text(row.cut_left(52), edge.capitalize(), SMALL, theme.MUTED)
        pen.text(row.cut_right(40, 6), f"{ground / half:.0%}", SMALL, align="right")
        pen.progress(row.centred(height=6), ground / max(half * 0.3, *halves.values()), theme.MUTED)
    box.cut_top(6)
    fuller = max(halves, key=halves.__getitem__)
    if 2 * halves[fuller] - total <= _EVEN * total:
        pen.notes(box, ["The two halves are even."], "tick", theme.GOOD)
    else:
        pen.notes(box, [f"The {fuller} half has more."], "info", theme.WARNING)


# The status bar


def status_text(screen: TableController) -> tuple[str, str]:
    """Return the status bar's hint, and the pointer's place on the table."""
    point, table = screen.hand.point, screen.state.table
    on_table = point and 0 <= point[0] <= table.width and 0 <= point[1] <= table.depth
    return screen.hand.hint(), f"x {point[0]:.1f}″  y {point[1]:.1f}″" if point and on_table else ""


def paint_status_bar(screen: TableController, pen: Pen, box: Box) -> None:
    screen.take_stock()
    pen.fill(box.cut_top(1), theme.RAISED)
    row, (hint, place) = box.inset(14, 6), status_text(screen)
    pen.command(row.cut_right(46, 4), screen.actions["Show the whole table"], shown="Fit", size=SMALL)
    pen.command(row.cut_right(30, 4), screen.actions["Zoom in"], icon="plus", shown="", size=12)
    pen.command(row.cut_right(30, 14), screen.actions["Zoom out"], icon="minus", shown="", size=12)
    pen.text(row.cut_right(130, 8), place, SMALL, theme.MUTED, align="right")
    pen.text(row, hint, SMALL, theme.MUTED)
