"""A unit's stat lines, weapons and rules."""

from collections import Counter
from collections.abc import Sequence

from game.armies.army import Entry
from game.armies.profiles import Profile, Weapon, WeaponType
from game.render.core import theme
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen
from game.ui.table_screen.unit_text import condition_text


def paint_stats(pen: Pen, box: Box, view: View, unit: Unit) -> None:
    """Paint a unit's stat lines, weapons, rules and notes, cutting them off the top of the box."""
    entry = unit.entry
    about = f"{entry.type.title()} · {entry.points:,g} points · {condition_text(view, unit)}"
    pen.paragraph(box, about, 12, gap=4)
    left = Counter(model.profile for model in unit.living)
    for profile in dict.fromkeys(entry.profiles):
        name = f"{left[profile]} × {profile.name}" if unit.size > 1 else profile.name
        row, carried = box.cut_top(18), ", ".join(weapon.name for weapon in profile.weapons)
        row.cut_left(pen.text(row, name, 13, theme.TEXT if left[profile] else theme.FAINT, bold=True), 8)
        if pen.width(carried, 12) <= row.width:
            pen.text(row, carried, 12, theme.MUTED, align="right")
        elif carried:
            pen.paragraph(box, carried, 12, gap=1)
        _paint_line(pen, box, profile, entry.profiles)
    for weapon in dict.fromkeys(weapon for profile in entry.profiles for weapon in profile.weapons):
        pen.paragraph(box, f"{weapon.name}: {_weapon_text(weapon)}", 12, theme.TEXT, gap=1)
    holders: list[Entry | Profile] = [entry, *entry.profiles]
    if rules := dict.fromkeys(str(rule) for holder in holders for rule in holder.rules):
        pen.paragraph(box, ", ".join(rules).capitalize(), 12, gap=1)
    if notes := dict.fromkeys(note for holder in holders for note in holder.notes):
        pen.paragraph(box, f"For you to settle: {'; '.join(notes)}", 12, theme.WARNING, gap=1)


def _stats(profile: Profile) -> dict[str, str]:
    """Return every column that this kind of line can have, empty where it has no figure."""
    names = ("WS", "BS", "S", "I", "A") if profile.armour else ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
    stats = {name: "" if (value := getattr(profile, name)) is None else str(value) for name in names}
    if profile.armour:
        stats |= dict(zip(("Front", "Side", "Rear"), map(str, profile.armour), strict=True))
    else:
        stats["Sv"] = f"{profile.Sv}+" if profile.Sv else "–"
    return stats | {"Inv": f"{profile.invulnerable}+" if profile.invulnerable else ""}


def _paint_line(pen: Pen, box: Box, profile: Profile, stacked: Sequence[Profile]) -> None:
    """Paint a stat line with a column for each stat of those `stacked` with it, so that they line up."""
    if not profile.has_stats:
        pen.text(box.cut_top(18, 4), "No stat line: you enter its attacks' results.", 12, theme.WARNING)
        return
    alike = [_stats(line) for line in stacked if line.has_stats and bool(line.armour) == bool(profile.armour)]
    stats = {name: value or "–" for name, value in _stats(profile).items() if any(o[name] for o in alike)}
    strip = box.cut_top(32, 5)
    pen.fill(strip, theme.CARD, 6)
    for (name, value), cell in zip(stats.items(), strip.inset(2).columns(len(stats), 0), strict=True):
        pen.text(cell.cut_top(12), name, 10, theme.MUTED, align="centre")
        pen.text(cell, value, 13, bold=True, align="centre")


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
