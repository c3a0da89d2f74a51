"""The middle column, for a unit: what it is and costs, then its models."""

from functools import partial

from msgspec.structs import replace

from game.armies.army import MOST_MODELS, Slot, UnitType
from game.armies.hand_weapons import lacks_two_hand_weapons_rule
from game.armies.profiles import Rule
from game.files.yaml import parse_values
from game.render.core import theme
from game.ui.editors.army import model_lines
from game.ui.editors.army.commands import ArmyCommands
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.draft import UnitPosition
from game.ui.editors.editor import CAPTIONED_HEIGHT, captioned, counted
from game.ui.editors.naming import read_name, read_optional_name
from game.ui.kit.box import Box
from game.ui.kit.brush import LARGE, TITLE
from game.ui.kit.widgets import ROW, Pen

_SLOTS = {slot: slot.label for slot in Slot}
_TYPES = {kind: kind.capitalize() for kind in UnitType}


def paint(screen: ArmyController, pen: Pen, box: Box) -> None:
    """Paint the chosen unit and its models, or an invitation to add one if the army is empty."""
    draft = screen.state
    if not draft.army.entries:
        _invite(screen, pen, box)
        return
    with pen.scroll(box, "sheet") as column:
        with screen.card(pen, column, "unit") as inside:
            _paint_facts(screen, pen, inside)
            screen.remarks("Unit").paint(pen, inside)
            _paint_missing_rule(screen, pen, inside)
        column.cut_top(4)
        pen.heading(column, "Models", counted(draft.unit.size, "model"))
        model_lines.paint(screen, pen, column, box)
        pen.command(
            column.cut_top(ROW, 4), screen.actions["Add a line of models"], "outline", icon="plus", size=14
        )


def _invite(screen: ArmyController, pen: Pen, box: Box) -> None:
    inside = box.centred(420, 230)
    pen.text(inside.cut_top(34, 6), "This army has no units yet", TITLE, bold=True, align="centre")
    words = "Add them one by one, or drop a BattleScribe or New Recruit roster on this window."
    pen.paragraph(inside, words, gap=18, align="centre")
    first, second = inside.cut_top(38).columns(2, 10)
    pen.button(
        first,
        "Add the first unit",
        partial(ArmyCommands(screen).starters, "Add the first unit"),
        "main",
        icon="plus",
    )
    pen.button(second, "Open a roster…", screen.browse)


def _paint_facts(screen: ArmyController, pen: Pen, box: Box) -> None:
    draft, put = screen.state, screen.put_unit
    unit = draft.unit
    row = box.cut_top(CAPTIONED_HEIGHT, 6)
    points = captioned(pen, row.cut_right(96, 10), "Points")
    name = captioned(pen, row, "Transport" if draft.place.transport else "Unit")
    screen.field(
        pen,
        name,
        "Unit name",
        unit.name,
        lambda typed: put(name=read_name(typed)),
        tip="Rename (F2)",
        size=LARGE,
    )
    screen.field(
        pen,
        points,
        "Points",
        f"{unit.points:.10g}",
        lambda typed: put(points=parse_values.points(typed)),
        tip="For the whole unit, without its transport (P)",
        centred=True,
    )

    slot, kind, platoon, ride = box.cut_top(CAPTIONED_HEIGHT, 12).columns(4, 8)
    no_slot = "A transport fills no slot" * draft.place.transport
    pen.dropdown(
        captioned(pen, slot, "Slot"),
        "Slot",
        _SLOTS,
        unit.slot,
        lambda to: put(slot=to),
        off=no_slot,
        tip="Its slot in the force chart (L)",
        size=14,
    )
    pen.dropdown(
        captioned(pen, kind, "Type"),
        "Type",
        _TYPES,
        unit.type,
        lambda to: screen.change(draft.with_type(to)),
        tip="How it moves and fights (Y)",
        size=14,
    )
    carrier = draft.place.transport or (
        not unit.transport and (unit.capacity or unit.type is UnitType.VEHICLE)
    )
    if carrier:
        _paint_capacity(screen, pen, platoon if draft.place.transport else ride)
    if draft.place.transport or not carrier:
        _paint_ride(screen, pen, ride)
    if not draft.place.transport:
        screen.field(
            pen,
            captioned(pen, platoon, "Platoon"),
            "Platoon",
            unit.platoon or "",
            lambda typed: put(platoon=None if parse_values.is_nothing(typed) else read_optional_name(typed)),
            hint="None",
            tip="Units that name the same platoon fill one slot between them (Shift+P)",
            size=14,
        )
    squad, transport = draft.entry, draft.entry.transport
    if transport and transport.capacity < squad.size:
        room = counted(transport.capacity, "model")
        cramped = f"{transport.name} holds {room}, and {squad.name} has {squad.size:,}."
        pen.notes(box, [cramped], colour=theme.WARNING, size=13)


def _paint_missing_rule(screen: ArmyController, pen: Pen, box: Box) -> None:
    """Point out models that are armed for an extra attack which they do not get, and offer it."""
    unit = screen.state.unit
    if not (lacking := [line for line in unit.profiles if lacks_two_hand_weapons_rule(unit, line)]):
        return
    mended = tuple(
        replace(line, rules=(*line.rules, Rule.TWO_HAND_WEAPONS)) if line in lacking else line
        for line in unit.profiles
    )
    names = ", ".join(dict.fromkeys(line.name for line in lacking))
    words = f"Models armed in both hands get no extra attack without the rule “two hand weapons”: {names}."
    pen.notes(box, [words], colour=theme.WARNING, size=13)
    add = partial(screen.put_unit, profiles=mended)
    pen.button(
        box.cut_top(ROW, 6).cut_left(220), "Add two hand weapons", add, "outline", icon="plus", size=14
    )


def _paint_capacity(screen: ArmyController, pen: Pen, box: Box) -> None:
    def put(typed: str) -> None:
        screen.put_unit(
            capacity=0 if parse_values.is_nothing(typed) else parse_values.whole_number(typed, 0, MOST_MODELS)
        )

    capacity, tip = str(screen.state.unit.capacity or ""), "How many models it can carry"
    screen.field(
        pen, captioned(pen, box, "Capacity"), "Capacity", capacity, put, hint="None", tip=tip, size=14
    )


def _paint_ride(screen: ArmyController, pen: Pen, box: Box) -> None:
    draft = screen.state
    inside = draft.place.transport
    cell = captioned(pen, box, "Carries" if inside else "Transport")
    if draft.entry.transport is None:
        pen.command(cell, screen.actions["Add a transport"], "outline", icon="plus", shown="Add", size=14)
    else:
        other = UnitPosition(draft.place.entry, not inside)
        name = draft.unit_at(other).name
        pen.button(
            cell,
            f"Go to {name}",
            partial(screen.choose, other),
            "outline",
            shown=name,
            tip=f"Go to {name}",
            size=14,
        )
