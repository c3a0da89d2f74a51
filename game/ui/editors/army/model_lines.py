"""A unit's lines of models: each as a row of stats, and the chosen one open for changing."""

from collections import Counter
from functools import partial

from game.armies.army import MOST_MODELS
from game.armies.profiles import Profile
from game.files.yaml import parse_values
from game.render.core import theme
from game.ui.editors.army import stat_fields
from game.ui.editors.army.commands import ArmyCommands
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.portraits import army_colour, paint_portrait
from game.ui.editors.army.rules_and_notes import Chip, paint_chips
from game.ui.editors.editor import CAPTIONED_HEIGHT, captioned
from game.ui.editors.naming import read_name
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen

_CLOSED = 54


def paint(screen: ArmyController, pen: Pen, column: Box, seen: Box) -> None:
    """Paint the chosen unit's lines of models down `column`, skipping those outside `seen`."""
    draft = screen.state
    for number, line in enumerate(draft.unit.profiles):
        if number == draft.line_at:
            with screen.card(pen, column, "line", chosen=True) as inside:
                _paint_open(screen, pen, inside)
        elif (row := column.cut_top(_CLOSED, 8)).colliderect(seen):
            _paint_closed(screen, pen, row, number, line)


def _paint_closed(screen: ArmyController, pen: Pen, row: Box, number: int, line: Profile) -> None:
    draft, title = screen.state, f"{line.count:,} × {line.name}"
    inside = pen.item(row, title, partial(screen.choose, draft.place, number), ground=theme.PANEL).inset(2, 3)
    paint_portrait(pen, inside.cut_left(34, 10), draft.unit, line, army_colour(draft.army), screen.check.side)
    for key in reversed(stat_fields.STATS):
        # Every line has the same columns, so that the figures of a unit line up.
        if longest := max((stat_fields.stat_as_text(each, key) for each in draft.unit.profiles), key=len):
            top, bottom = inside.cut_right(max(30, pen.width(longest, 14) + 8)).rows(2, 0)
            pen.text(top, key, 11, theme.FAINT, align="centre")
            pen.text(bottom, stat_fields.stat_as_text(line, key) or "–", 14, align="centre")
    inside.cut_right(8)
    top, bottom = inside.rows(2, 0)
    pen.text(top, title, 14, bold=True)
    held = [weapon.name + f" ×{count}" * (count > 1) for weapon, count in Counter(line.weapons).items()]
    pen.text(bottom, ", ".join(held) or "No weapons", SMALL, theme.MUTED)


def _paint_open(screen: ArmyController, pen: Pen, box: Box) -> None:
    draft, put, actions = screen.state, screen.put_line, screen.actions
    line = draft.line
    row = box.cut_top(CAPTIONED_HEIGHT, 6)
    picture = row.cut_left(40, 8).cut_bottom(40).move(0, 3)
    paint_portrait(pen, picture, draft.unit, line, army_colour(draft.army), screen.check.side)
    pen.command(
        row.cut_right(ROW, 10).cut_bottom(ROW),
        actions["Delete line"],
        "quiet",
        icon="cross",
        shown="",
        size=13,
    )
    base = captioned(pen, row.cut_right(140, 10), "Base")
    count = captioned(pen, row.cut_right(124, 10), "How many")
    screen.field(pen, captioned(pen, row, "Model"), "Model name", line.name, lambda t: put(name=read_name(t)))
    most = MOST_MODELS - draft.army.size + line.count
    pen.command(count.cut_left(30, 3), actions["One model fewer"], icon="minus", shown="", size=13)
    pen.command(count.cut_right(30, 3), actions["One model more"], icon="plus", shown="", size=13)
    screen.field(pen, count, "How many", str(line.count), lambda t: put(count=_count(t, most)), centred=True)
    pen.command(base.cut_right(28, 3), actions["Usual bases…"], icon="down", shown="", size=11)
    screen.field(
        pen,
        base,
        "Base",
        parse_values.base_text(line.base),
        lambda typed: put(base=parse_values.base(typed)),
        tip="Round, such as 25mm, or length by width, such as 4.5x3in",
        centred=True,
        size=14,
    )

    row = box.cut_top(CAPTIONED_HEIGHT, 12)
    armour = row.cut_right(92, 5)
    for (key, meaning), cell in zip(stat_fields.STATS.items(), [*row.columns(10, 5), armour], strict=True):
        pen.text(cell.cut_top(18, 2), key, 12, theme.MUTED, align="centre")
        typed = partial(_put_stat, screen, key)
        screen.field(
            pen, cell, key, stat_fields.stat_as_text(line, key), typed, hint="–", tip=meaning, centred=True
        )

    held = []
    for weapon, number in Counter(line.weapons).items():
        label = weapon.name + f" ×{number}" * (number > 1)
        offer = partial(ArmyCommands(screen).held, label, weapon)
        held.append(
            Chip(
                Command(label, offer, tip=f"{stat_fields.weapon_summary(weapon)}. Click to change (E)"),
                "down",
            )
        )
    held.append(Chip(actions["Give a weapon…"], "plus", "Weapon"))
    if line.count > 1:
        held.append(Chip(actions["Single out one model"], "swap", "One model differs"))
    paint_chips(pen, box, "Weapons", held)
    screen.remarks("Model").paint(pen, box)


def _count(typed: str, most: int) -> int:
    if (count := parse_values.whole_number(typed, 1, MOST_MODELS)) > most:
        raise parse_values.UnreadableValue(
            f"{count:,} would take the army past the limit of {MOST_MODELS:,} models"
        )
    return count


def _put_stat(screen: ArmyController, key: str, typed: str) -> None:
    line = screen.state.line
    screen.put_line(**screen.telling_of_notes(line, stat_fields.read_stat(line, key, typed)))
