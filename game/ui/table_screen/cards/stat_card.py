"""A unit's stat lines, weapons and rules."""

from collections.abc import Sequence

from game.armies.army import Entry
from game.armies.profiles import Profile, Weapon, WeaponType
from game.render.core import theme
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.unit_text import summary_text

_LEAST_COLUMN = 13


def paint_stats(pen: Pen, box: Box, view: View, unit: Unit) -> None:
    """Paint a unit's condition and then its profiles, cutting them off the top of the box."""
    pen.paragraph(box, summary_text(view, unit), 12, gap=4)
    paint_profiles(pen, box, unit)


def paint_profiles(pen: Pen, box: Box, unit: Unit) -> None:
    """Paint a unit's stat lines, weapons, rules and notes, cutting them off the top of the box."""
    profiles = list(dict.fromkeys(unit.entry.profiles))
    for armoured in (False, True):
        if alike := [line for line in profiles if line.has_stats and bool(line.armour) == armoured]:
            _paint_stat_table(pen, box, unit, alike)
    for profile in profiles:
        if not profile.has_stats:
            words = f"{_line_name(unit, profile)}: no stat line, so you enter its attacks' results."
            pen.paragraph(box, words, 12, theme.WARNING, gap=2)
    _paint_weapons(pen, box, profiles)
    _paint_rules(pen, box, unit.entry)


def _paint_weapons(pen: Pen, box: Box, profiles: Sequence[Profile]) -> None:
    for weapon in dict.fromkeys(weapon for profile in profiles for weapon in profile.weapons):
        bearers = [profile.name for profile in profiles if weapon in profile.weapons]
        whose = f" ({', '.join(dict.fromkeys(bearers))})" if len(bearers) < len(profiles) else ""
        most = max(profile.weapons.count(weapon) for profile in profiles)
        name = f"{most} × {weapon.name}" if most > 1 else weapon.name
        pen.paragraph(box, f"{name}{whose}: {_weapon_text(weapon)}", 12, theme.TEXT, gap=1)


def _paint_rules(pen: Pen, box: Box, entry: Entry) -> None:
    holders: list[Entry | Profile] = [entry, *entry.profiles]
    if rules := dict.fromkeys(str(rule) for holder in holders for rule in holder.rules):
        pen.paragraph(box, ", ".join(rules).capitalize(), 12, gap=1)
    if notes := dict.fromkeys(note for holder in holders for note in holder.notes):
        pen.paragraph(box, f"For you to settle: {'; '.join(notes)}", 12, theme.WARNING, gap=1)


def _line_name(unit: Unit, profile: Profile) -> str:
    left = sum(model.profile == profile for model in unit.living)
    name = profile.name or unit.name
    return f"{left} × {name}" if unit.size > 1 else name


def _stats(profile: Profile) -> dict[str, str]:
    """Return every column that this kind of line can have, empty where it has no figure."""
    names = ("WS", "BS", "S", "I", "A") if profile.armour else ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
    stats = {name: "" if (value := getattr(profile, name)) is None else str(value) for name in names}
    if profile.armour:
        stats |= dict(zip(("Front", "Side", "Rear"), map(str, profile.armour), strict=True))
    else:
        stats["Sv"] = f"{profile.Sv}+" if profile.Sv else "–"
    return stats | {"Inv": f"{profile.invulnerable}+" if profile.invulnerable else ""}


def _paint_stat_table(pen: Pen, box: Box, unit: Unit, profiles: Sequence[Profile]) -> None:
    """Paint stat lines of one kind below one row of headings."""
    lines = [_stats(profile) for profile in profiles]
    widths = {
        name: max(_LEAST_COLUMN, pen.width(name, 10), *(pen.width(line[name], 13, True) for line in lines))
        + 6
        for name in lines[0]
        if any(line[name] for line in lines)
    }
    headings = box.cut_top(14)
    headings.cut_right(4)
    for name, width in reversed(widths.items()):
        pen.text(headings.cut_right(width), name, 10, theme.MUTED, align="centre")
    for profile, line in zip(profiles, lines, strict=True):
        row = box.cut_top(18, 1)
        if not pen.would_slice(row):
            pen.fill(row, theme.CARD, 4)
        row = row.inset(4, 0)
        ink = theme.TEXT if any(model.profile == profile for model in unit.living) else theme.FAINT
        for name, width in reversed(widths.items()):
            pen.text(row.cut_right(width), line[name] or "–", 13, ink, bold=True, align="centre")
        pen.text(row, _line_name(unit, profile), 12, ink)
    box.cut_top(2)


def _weapon_text(weapon: Weapon) -> str:
    counts_shots = weapon.type in (WeaponType.ASSAULT, WeaponType.HEAVY)
    parts = [
        inches(weapon.range) if weapon.range else "",
        f"S {weapon.S}" if weapon.S else "",
        f"AP {weapon.AP}" if weapon.AP else "",
        f"{weapon.type} {weapon.shots}" if counts_shots else weapon.type or "",
        *weapon.rules,
        *weapon.notes,
    ]
    return " · ".join(filter(None, parts)) or "no stats"
