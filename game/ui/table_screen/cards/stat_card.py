"""A unit's stat lines, weapons and rules."""

from collections.abc import Sequence

from game.armies.army import Entry
from game.armies.profiles import Profile, Weapon
from game.armies.stat_text import printed_stat, printed_type, rule_names
from game.render.core import theme
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.cards.current_stats import StatLine, stat_lines, weapon_changes
from game.ui.table_screen.cards.rule_lines import paint_passing_effects, paint_special_rules
from game.ui.table_screen.unit_text import summary_text

_LEAST_COLUMN = 13


def paint_stats(pen: Pen, box: Box, view: View, unit: Unit) -> None:
    """Paint a unit's condition and then its profiles, cutting them off the top of the box."""
    pen.paragraph(box, summary_text(view, unit), 12, gap=4)
    paint_profiles(pen, box, unit, view)


def paint_profiles(pen: Pen, box: Box, unit: Unit, view: View | None = None) -> None:
    """Paint a unit's stat lines, weapons, rules and notes, cutting them off the top of the box.

    With a View, the stats are as the rules leave them, and those that have changed are marked.
    """
    lines = stat_lines(view, unit)
    for armoured in (False, True):
        if alike := [
            each for each in lines if each.profile.has_stats and bool(each.profile.armour) == armoured
        ]:
            _paint_stat_table(pen, box, unit, alike)
    for line in lines:
        if not line.profile.has_stats:
            words = f"{_line_name(unit, line)}: no stat line, so you enter its attacks' results."
            pen.paragraph(box, words, 12, theme.WARNING, gap=2)
    if view:
        paint_passing_effects(pen, box, view, unit)
    _paint_weapons(pen, box, view, unit)
    _paint_rules(pen, box, unit.entry)
    paint_special_rules(pen, box, view, unit)


def _paint_weapons(pen: Pen, box: Box, view: View | None, unit: Unit) -> None:
    profiles = list(dict.fromkeys(model.profile for model in unit.models))
    for weapon in dict.fromkeys(weapon for profile in profiles for weapon in profile.weapons):
        bearers = [profile.name for profile in profiles if weapon in profile.weapons]
        whose = f" ({', '.join(dict.fromkeys(bearers))})" if len(bearers) < len(profiles) else ""
        most = max(profile.weapons.count(weapon) for profile in profiles)
        name = f"{most} × {weapon.name}" if most > 1 else weapon.name
        pen.paragraph(box, f"{name}{whose}: {_weapon_text(weapon)}", 12, theme.TEXT, gap=1)
        if view and (changes := weapon_changes(view, unit, weapon)):
            pen.paragraph(box, f"Now {'; '.join(changes)}", 12, theme.ACCENT, gap=1)


def _paint_rules(pen: Pen, box: Box, entry: Entry) -> None:
    holders: list[Entry | Profile] = [entry, *entry.profiles]
    if rules := dict.fromkeys(str(rule) for holder in holders for rule in holder.rules):
        pen.paragraph(box, ", ".join(rules).capitalize(), 12, gap=1)
    if notes := dict.fromkeys(note for holder in holders for note in holder.notes):
        pen.paragraph(box, f"For you to settle: {'; '.join(notes)}", 12, theme.WARNING, gap=1)


def _line_name(unit: Unit, line: StatLine) -> str:
    name = line.profile.name or unit.name
    return f"{line.living} × {name}" if unit.size > 1 else name


def _paint_stat_table(pen: Pen, box: Box, unit: Unit, lines: Sequence[StatLine]) -> None:
    """Paint stat lines of one kind below one row of headings."""
    columns = {name: [line.stats[name].text for line in lines] for name in lines[0].stats}
    widths = {
        name: max(_LEAST_COLUMN, pen.width(name, 10), *(pen.width(text, 13, True) for text in texts)) + 6
        for name, texts in columns.items()
        if any(texts) or any(line.stats[name].why for line in lines)
    }
    headings = box.cut_top(14)
    headings.cut_right(4)
    for name, width in reversed(widths.items()):
        pen.text(headings.cut_right(width), name, 10, theme.MUTED, align="centre")
    for line in lines:
        row = box.cut_top(18, 1)
        is_whole = not pen.would_slice(row)
        if is_whole:
            pen.fill(row, theme.CARD, 4)
        row, ink = row.inset(4, 0), theme.TEXT if line.living else theme.FAINT
        for name, width in reversed(widths.items()):
            cell, (text, why) = row.cut_right(width), line.stats[name]
            if why and is_whole:
                pen.fill(cell.inset(1), theme.ACCENT, 4)
                pen.area(cell, f"Changed {name}", tip=why)
            pen.text(cell, text or "–", 13, theme.INK if why else ink, bold=True, align="centre")
        pen.text(row, _line_name(unit, line), 12, ink)
    box.cut_top(2)


def _weapon_text(weapon: Weapon) -> str:
    parts = [
        inches(weapon.range) if weapon.range else "",
        f"S {printed_stat(weapon, 'S')}" if weapon.S or weapon.variable_S else "",
        f"AP {weapon.AP}" if weapon.AP else "",
        printed_type(weapon),
        *rule_names(weapon),
        *weapon.notes,
    ]
    return " · ".join(filter(None, parts)) or "no stats"
