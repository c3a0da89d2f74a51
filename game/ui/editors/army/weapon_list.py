"""The middle column, for the army's weapons: their stats, and who carries them."""

from collections import Counter
from functools import partial

from game.armies.profiles import Weapon, WeaponType
from game.render.core import theme
from game.ui.editors.army import stat_fields
from game.ui.editors.army.commands import ArmyCommands
from game.ui.editors.army.controller import ArmyController
from game.ui.editors.army.rules_and_notes import Chip, paint_chips
from game.ui.editors.editor import CAPTIONED_HEIGHT, captioned, counted
from game.ui.editors.naming import read_name, read_optional_name
from game.ui.kit.box import Box
from game.ui.kit.brush import SMALL
from game.ui.kit.commands import Command
from game.ui.kit.widgets import ROW, Pen

_TYPES: dict[WeaponType | None, str] = {kind: kind.capitalize() for kind in WeaponType}
_MOST_CARRIERS = 24


def paint(screen: ArmyController, pen: Pen, box: Box) -> None:
    """Paint the army's weapons, with the chosen one open for changing."""
    draft = screen.state
    carried: Counter[Weapon] = Counter()
    for _, _, line in draft.lines():
        for weapon in set(line.weapons):
            carried[weapon] += line.count
    with pen.scroll(box, "armoury") as column:
        if not draft.weapons:
            pen.paragraph(
                column, "The army has no weapons yet. Define each once, then give it to any models."
            )
        for number, weapon in enumerate(draft.weapons):
            if number == draft.weapon_at:
                with screen.card(pen, column, "weapon", chosen=True) as inside:
                    _paint_stats(screen, pen, inside)
                    screen.remarks("Weapon").paint(pen, inside)
                    _paint_carriers(screen, pen, inside)
            elif (row := column.cut_top(38, 6)).colliderect(box):
                inside = pen.item(
                    row, weapon.name, partial(screen.look, draft.at_weapon(weapon)), ground=theme.PANEL
                )
                who = counted(carried[weapon], "model") if carried[weapon] else "Nobody"
                pen.text(
                    inside.cut_right(90, 8),
                    who,
                    SMALL,
                    theme.MUTED if carried[weapon] else theme.WARNING,
                    align="right",
                )
                pen.text(inside.cut_left(inside.width * 2 // 5, 8), weapon.name, 14, bold=True)
                pen.text(inside, stat_fields.weapon_summary(weapon), SMALL, theme.MUTED)


def _paint_stats(screen: ArmyController, pen: Pen, box: Box) -> None:
    weapon, put = screen.state.weapon, screen.put_weapon

    def noted(changes: stat_fields.Changes) -> None:
        put(**screen.telling_of_notes(weapon, changes))

    def put_stat(key: str, typed: str) -> None:
        noted(stat_fields.read_stat(weapon, key, typed))

    row = box.cut_top(CAPTIONED_HEIGHT, 6)
    tools = row.cut_right(150, 10).cut_bottom(ROW).columns(2, 6)
    screen.field(
        pen,
        captioned(pen, row.cut_right(150, 10), "Firing mode of"),
        "Firing mode of",
        weapon.mode_of,
        lambda typed: put(mode_of=read_optional_name(typed) or ""),
        hint="None",
        tip="Weapons that name the same gun here are its modes, and only one of them fires at a time",
        size=14,
    )
    screen.field(
        pen, captioned(pen, row, "Weapon"), "Weapon name", weapon.name, lambda t: put(name=read_name(t))
    )
    pen.command(tools[0], screen.actions["Copy weapon"], "outline", shown="Copy", size=14)
    pen.command(tools[1], screen.actions["Delete weapon"], "danger", shown="Delete", size=14)

    row = box.cut_top(CAPTIONED_HEIGHT, 12)
    screen.field(
        pen,
        captioned(pen, row.cut_left(100, 8), "Range"),
        "Range",
        stat_fields.range_as_text(weapon),
        lambda typed: noted(stat_fields.read_range(weapon, typed)),
        hint="–",
        tip="Such as 24, 12-48, G48 or template",
        centred=True,
    )
    strength = (
        ("Bearer", "Strength, such as 6 or User x2. Leave it empty for the bearer’s")
        if weapon.type is WeaponType.MELEE
        else ("–", "Strength, such as 4, D6 or User +1")
    )
    for key, (hint, tip) in {"S": strength, "AP": ("–", "The best armour save that it beats")}.items():
        cell = captioned(pen, row.cut_left(84 if key == "S" else 56, 8), key)
        screen.field(
            pen,
            cell,
            key,
            stat_fields.stat_as_text(weapon, key),
            partial(put_stat, key),
            hint=hint,
            tip=tip,
            centred=True,
        )
    kind = captioned(pen, row.cut_left(130, 8), "Type")
    pen.dropdown(
        kind, "Type", _TYPES, weapon.type, lambda to: put(**stat_fields.changes_for_type(weapon, to))
    )
    if weapon.type in stat_fields.TYPES_WITH_SHOTS or weapon.shots > 1 or weapon.variable_shots:
        screen.field(
            pen,
            captioned(pen, row.cut_left(64), "Shots"),
            "Shots",
            stat_fields.stat_as_text(weapon, "shots"),
            lambda typed: put(**stat_fields.read_shots(weapon, typed)),
            tip="Such as 2 or D3",
            centred=True,
        )
    if weapon.type is not WeaponType.MELEE:
        mode = row.cut_right(104).cut_bottom(ROW)
        pen.command(mode, screen.actions["Add a firing mode"], "outline", icon="plus", shown="Mode", size=14)


def _paint_carriers(screen: ArmyController, pen: Pen, box: Box) -> None:
    draft, items = screen.state, []
    carriers = [found for found in draft.lines() if draft.weapon in found[2].weapons]
    for place, number, line in carriers[:_MOST_CARRIERS]:
        label = ArmyCommands(screen).line_label(place, line)
        items.append(
            Chip(Command(label, partial(ArmyCommands(screen).carrier, label, place, number)), "down")
        )
    more = len(carriers) - _MOST_CARRIERS
    shown = f"Give to… (and {more:,} more carry it)" if more > 0 else "Give to…"
    box.cut_top(4)
    paint_chips(pen, box, "Carried by", [*items, Chip(screen.actions["Give this weapon to…"], "plus", shown)])
    if not carriers:
        pen.notes(
            box, ["Nobody carries it yet. Only carried weapons are saved."], colour=theme.WARNING, size=SMALL
        )
