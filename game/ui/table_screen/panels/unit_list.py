"""The units that matter now, and then every other: the tray is here too."""

from collections.abc import Iterator
from functools import partial

from game.render.core import icons, theme
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.table_area import TableArea
from game.ui.table_screen.tools.tool import Tool, UnitRow, UnitSection

ROW, HEADING = 36, 26


def sections(tool: Tool) -> Iterator[UnitSection]:
    """Yield the tool's own section of the list, and then the rest of each army."""
    first, view = tool.section(), tool.view
    listed = {row.unit.id for row in first.rows} if first else set()
    if first:
        yield first
    for side in (tool.side, tool.side.other) if tool.side else Side:
        units = [unit for unit in view.units_of(side) if unit.id not in listed]
        # In the set-up, those still to come matter most. In the battle, those on the table do.
        units.sort(key=lambda unit: (unit.is_lost, unit.on_table != bool(view.turn)))
        if units:
            heading = f"Other {side} units" if len(units) < len(view.units_of(side)) else side.label
            yield UnitSection(heading, "", [tool.row(unit) for unit in units])


def paint_list(pen: Pen, box: Box, board: TableArea, found: list[UnitSection]) -> None:
    """Paint sections of units as one scrolling list."""
    first, *rest = found
    pen.heading(box, first.heading, first.note)
    items: list[UnitRow | UnitSection] = [*first.rows]
    for section in rest:
        items += [section, *section.rows]
    chosen = next((n for n, row in enumerate(first.rows) if row.chosen and first.follows), None)
    for item, place in pen.rows(box, "units", items, ROW, show=chosen, whole=True):
        if isinstance(item, UnitRow):
            _paint_row(pen, place, board, item)
        else:
            place.cut_top(12)
            pen.heading(place, item.heading, item.note)


def _hover(board: TableArea, unit: Unit, comes: bool) -> None:
    if comes or board.session.pointed == unit.id:
        board.point_out(unit if comes else None)


def _paint_row(pen: Pen, box: Box, board: TableArea, row: UnitRow) -> None:
    session, unit = board.session, row.unit
    colour, label = session.colours[unit.side], row.label or unit.name
    control = pen.area(
        box,
        label,
        row.run,
        context=partial(board.menu_for, unit),
        drag=partial(board.drag_from_tray, unit) if row.in_tray else None,
        hover=partial(_hover, board, unit),
    )
    if control.hovered or row.chosen:
        pen.fill(box, theme.RAISED if control.hovered else theme.CARD, 8)
    if row.chosen:
        pen.outline(box, colour, line=1.2)
    inside = box.inset(9, 1)
    mark = inside.cut_left(19, 9).centred(19, 19)
    if row.ticked is None:
        ground = theme.mix(colour, theme.PANEL, 0.55) if row.done else colour
        pen.image(mark, icons.side_badge(unit.side, pen.dots(18), ground))
    elif row.ticked:
        pen.fill(mark, colour, 5)
        pen.icon(mark, "tick", theme.INK, 13)
    else:
        pen.outline(mark, theme.MUTED, 5)
    pen.dice(inside, row.dice, *((23, 4) if len(row.dice) < 3 else (19, 3)))
    if row.in_tray:
        pen.icon(inside.cut_right(14, 4), "menu", theme.FAINT, 13)
    top = inside.cut_top(17)
    if row.aside:
        top.cut_right(pen.text(top, row.aside, 12, theme.MUTED, align="right"), 6)
    pen.text(top, label, 13, theme.MUTED if row.done else theme.TEXT, bold=True)
    pen.text(inside, row.note, 12, row.note_colour)
