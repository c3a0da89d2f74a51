"""An army's list and stat lines, for the report."""

from collections.abc import Iterator

from game.armies.army import UnitType
from game.armies.describe_rules import describe_rule
from game.armies.profiles import Profile, Weapon
from game.armies.rule_owners import owners_in
from game.armies.stat_text import printed_stat, printed_type, rule_names
from game.export.markup import Content, Html, html_table, join_html, tag
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.model.wording import inches

_STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld")


def _stat(owner: Profile | Weapon, stat: str) -> str:
    return printed_stat(owner, stat) or "–"


def _protection(profile: Profile) -> str:
    if profile.armour:
        return "/".join(map(str, profile.armour))
    saves = (
        f"{profile.Sv}+" if profile.Sv else "",
        f"{profile.invulnerable}++" if profile.invulnerable else "",
    )
    return " ".join(filter(None, saves)) or "–"


def _unit_rows(view: View, unit: Unit) -> Iterator[Html]:
    entry = unit.entry
    about = [
        "Transport" if unit.bought_with else entry.slot.label,
        "" if entry.type is UnitType.INFANTRY else entry.type.value,
        entry.platoon or "",
        view.scenario.group_name(unit.group) if unit.group else "",
        view.scenario.traitors_called() if unit.id in view.traitors else "",
        *rule_names(entry),
        *entry.notes,
    ]
    title = [tag("b", f"{unit.id} {entry.name}"), " ", tag("span.aside", " · ".join(filter(None, about)))]
    yield tag(
        "tr.unit",
        tag("td", title, colspan=str(len(_STATS) + 2)),
        tag("td.points", f"{entry.points:,g} points"),
    )
    for profile in entry.profiles:
        kit = ", ".join([*(weapon.name for weapon in profile.weapons), *rule_names(profile), *profile.notes])
        stats = [*(_stat(profile, stat) for stat in _STATS), _protection(profile)]
        name = f"{profile.count} × {profile.name or entry.name}"
        yield tag("tr", tag("td", name), (tag("td.stat", stat) for stat in stats), tag("td", kit))


def _weapon_row(weapon: Weapon) -> list[Content]:
    reach = "–" if weapon.range is None else inches(weapon.range)
    if weapon.least_range:
        reach = f"{weapon.least_range:g}–{reach}"
    return [
        weapon.name,
        reach,
        _stat(weapon, "S"),
        _stat(weapon, "AP"),
        printed_type(weapon) or "–",
        ", ".join([*rule_names(weapon), *weapon.notes]),
    ]


def _special_rules_table(units: list[Unit]) -> list[Html]:
    rules = {
        rule.name: rule for unit in units for owner in owners_in(unit.entry) for rule in owner.special_rules
    }
    rows = [
        [
            name,
            describe_rule(rule),
            "The players" if not rule.is_applied else "Both" if rule.is_left_to_players else "The referee",
        ]
        for name, rule in sorted(rules.items())
    ]
    return [html_table(("Special rule", "What it does", "Applied by"), rows, "weapons")] if rows else []


def army_tables(view: View, units: list[Unit]) -> Html:
    """Returns a table of some units with their stat lines, followed by their weapons and special rules."""
    head = tag(
        "tr", tag("th", "Models"), (tag("th.stat", stat) for stat in (*_STATS, "Save")), tag("th", "Wargear")
    )
    bodies = (tag("tbody", _unit_rows(view, unit)) for unit in units)
    weapons = dict.fromkeys(
        weapon for unit in units for profile in unit.entry.profiles for weapon in profile.weapons
    )
    rows = map(_weapon_row, sorted(weapons, key=lambda weapon: weapon.name.casefold()))
    return join_html(
        [
            tag("div.scroll", tag("table.army", tag("thead", head), bodies)),
            html_table(("Weapon", "Range", "S", "AP", "Type", "Rules"), rows, "weapons"),
            *_special_rules_table(units),
        ]
    )
