"""The left column: the army's name and colour, and its list of units."""

from functools import partial

from game.armies.army import Entry
from game.render.core import theme
from game.ui.editors.army.commands import ArmyCommands
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.draft import UnitPosition
from game.ui.editors.army.portraits import army_colour, paint_portrait
from game.ui.editors.editor import counted
from game.ui.editors.naming import read_name
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.panel import Point
from game.ui.kit.widgets import ROW, Pen

_UNIT, _GAP = 50, 2


def paint(screen: ArmyController, pen: Pen, box: Box) -> None:
    """Paint the army's name and colour, its list of units, and the buttons that change the list."""
    screen.take_stock()
    pen.fill(box.cut_right(1), theme.RAISED)
    box, draft = box.inset(14), screen.state
    army = draft.army
    row = box.cut_top(38, 6)
    swatch = row.cut_right(38, 6)
    pen.command(swatch, screen.actions["Colour…"], shown="")
    pen.icon(swatch, "disc", army_colour(army), 20)
    screen.field(pen, row, "Army name", army.name, lambda t: screen.put_army(name=read_name(t)), size=16)
    about = "A line about the army"
    screen.field(
        pen,
        box.cut_top(30, 14),
        "About",
        army.about,
        lambda t: screen.put_army(about=t.strip()),
        hint=about,
        size=SMALL,
    )
    units = list(draft.units())
    pen.heading(box, "Units", f"{counted(len(units), 'unit')} · {counted(army.size, 'model')}")
    _paint_tools(screen, pen, box)
    show = next((n for n, (place, _) in enumerate(units) if place == draft.place), None)
    for (place, unit), row in pen.rows(box, "units", units, _UNIT, _GAP, show):
        _paint_unit(screen, pen, row, place, unit)


def _paint_tools(screen: ArmyController, pen: Pen, box: Box) -> None:
    row, actions = box.cut_bottom(ROW, 6), screen.actions
    pen.command(row.cut_right(ROW, 6), actions["Move down"], icon="arrow down", shown="", size=14)
    pen.command(row.cut_right(ROW, 6), actions["Move up"], icon="arrow up", shown="", size=14)
    copy, delete = row.columns(2, 6)
    pen.command(copy, actions["Copy unit"], shown="Copy", size=14)
    pen.command(delete, actions["Delete unit"], shown="Delete", size=14)
    pen.command(box.cut_bottom(ROW, 10), actions["Add a unit…"], "outline", icon="plus")


def _paint_unit(screen: ArmyController, pen: Pen, row: Box, place: UnitPosition, unit: Entry) -> None:
    draft = screen.state
    chosen = place == draft.place and not draft.in_armoury
    if place.transport:
        pen.fill(Box(row.x + 14, row.y + 2, 1, row.height // 2 - 2), theme.LINE)
        pen.fill(Box(row.x + 14, row.centery, 8, 1), theme.LINE)
        row.cut_left(24)

    def context() -> None:
        screen.choose(place)
        ArmyCommands(screen).unit()

    control = pen.area(row, unit.name, screen.end_drag, drag=partial(_drag, screen, place), context=context)
    if chosen or control.hovered:
        pen.fill(row, theme.CARD if chosen else theme.RAISED, 8)
    if chosen:
        pen.outline(row, theme.ACCENT, line=1.4)
    inside = row.inset(8, 5)
    paint_portrait(
        pen, inside.cut_left(34, 8), unit, unit.profiles[-1], army_colour(draft.army), screen.check.side
    )
    top, bottom = inside.rows(2, 0)
    if (number := screen.review.about(place)) is not None:
        mark = top.cut_right(16, 4)
        pen.icon(mark, "warning", theme.WARNING, 13)

        def show() -> None:
            screen.review.at = number
            screen.choose(place)

        pen.area(mark, f"Warning on {unit.name}", show, tip=screen.review.doubts[number].words)
    pen.text(top, unit.name, 14, bold=True)
    bottom.cut_right(pen.text(bottom, f"{unit.points:,.10g}", SMALL, align="right"), 8)
    role = "Transport" if place.transport else unit.slot.label
    facts = [role, counted(unit.size, "model") * (unit.size > 1), unit.platoon or ""]
    pen.text(bottom, " · ".join(filter(None, facts)), SMALL, theme.MUTED)


def _drag(screen: ArmyController, pressed: UnitPosition, point: Point) -> None:
    """Choose the unit that was pressed, and reorder the list as it is carried past others."""
    if not screen.dragging:
        screen.choose(pressed)
        screen.dragging = object()
        return
    draft, scroll = screen.state, screen.scrolls["units"]
    places = [place for place, _ in draft.units()]
    row = int((point[1] - scroll.box.top + scroll.offset) // (_UNIT + _GAP))
    over = places[max(0, min(len(places) - 1, row))]
    # Only a pair's far row counts, or a unit would hop to and fro over a squad and its transport.
    has_transport = draft.army.entries[over.entry].transport is not None
    downwards = over.entry > draft.place.entry
    if over.entry != draft.place.entry and (not has_transport or over.transport == downwards):
        screen.change(draft.moving_unit(over.entry), screen.dragging)
        screen.window.refresh()
