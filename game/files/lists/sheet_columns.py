"""Finds a sheet's delimiter and header, and what each of its columns holds."""

import csv
import re

from game.files.yaml.parse_values import closest_match, tidy

_SPELLINGS = {
    "unit": "unit, units, unit name, name, squad, squad name, entry, choice, selection, item",
    "model": "model, model name, miniature, figure, profile",
    "slot": "slot, role, battlefield role, foc, foc slot, force org, force organisation, category, section",
    "count": "models, count, qty, quantity, number, no, #, size, unit size, squad size, model count, amount, "
    "no of models, number of models, # models, # of models, num, figures",
    "points": "points, pts, cost, price, points cost, point cost, value, unit cost, unit points",
    "each": "each, points each, pts each, cost each, points per model, pts per model, cost per model, ppm, "
    "pts/model, points/model, per model",
    "total": "total, total points, total pts, total cost, subtotal, points total, line total",
    "type": "type, unit type, weapon type",
    "wargear": "weapons, wargear, equipment, gear, upgrades, options, loadout, "
    "rules, special rules, special, abilities",
    "weapon": "weapon, weapon name, gun",
    "notes": "notes, note, comments, comment, remarks, description",
    "transport": "transport, dedicated transport",
    "capacity": "capacity, transport capacity",
    "platoon": "platoon",
    "base": "base, base size",
    "WS": "ws, weapon skill",
    "BS": "bs, ballistic skill",
    "S": "s, str, strength",
    "T": "t, toughness",
    "W": "w, wounds",
    "I": "i, init, initiative",
    "A": "a, att, attacks",
    "Ld": "ld, leadership",
    "Sv": "sv, save, armour save, armor save",
    "invulnerable": "inv, invuln, invulnerable, invulnerable save, inv save",
    "armour": "armour, armor, av",
    "front": "front, front armour, f",
    "side": "side, side armour",
    "rear": "rear, rear armour, r",
    "range": "range, rng",
    "AP": "ap",
}
_COLUMNS = {
    spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")
}
_ROWS_SEARCHED = 30


def find_delimiter(lines: list[str]) -> str | None:
    """Returns the delimiter of a sheet, or None if no line near the top is a sheet's header."""
    for line in lines[:_ROWS_SEARCHED]:
        for delimiter in "\t;,|":
            columns = header_columns(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), []))
            # Names and stats alone may as well be the stat lines in a typed list.
            if columns and {"points", "each", "total", "count", "slot"} & set(columns):
                return delimiter
    return None


def header_columns(cells: list[str]) -> list[str | None] | None:
    """Returns what each column holds, with None where that is not known, if the cells are a header."""
    if len(cells) < 2 or any(re.fullmatch(r"[\d\s.,+]+(pts)?", cell) for cell in cells):
        return None
    columns = [_column(cell) for cell in cells]
    known = set(columns) - {None}
    if len(known) > 1 and not cells[0].strip() and not known & {"unit", "model", "weapon"}:
        columns[0] = "unit"  # The corner of a sheet is often left blank.
        known.add("unit")
    if len(known) < 2 or not known & {"unit", "model", "weapon"}:
        return None
    names = [n for n, column in enumerate(columns) if column == "unit"]
    if len(names) > 1 and "model" not in columns:
        columns[next((n for n in names if tidy(cells[n]) == "name"), names[1])] = "model"
    if "range" in columns:
        # A weapon's own Strength and type stand after its name or its range.
        start = min(columns.index(column) for column in ("weapon", "range") if column in columns)
        for column in ("S", "type"):
            last = max((n for n, other in enumerate(columns) if other == column), default=-1)
            if last > start and columns[last + 1 : last + 2] != ["T"]:
                columns[last] = f"weapon {column}"
    return columns


def _column(cell: str) -> str | None:
    typed = " ".join(re.sub(r"\(.*\)|[.:*]", "", tidy(cell[:60])).replace("_", " ").split())
    if typed in _COLUMNS or not 4 < len(typed) < 20:
        return _COLUMNS.get(typed)
    return _COLUMNS.get(closest_match(typed, _COLUMNS, 0.85) or "")
