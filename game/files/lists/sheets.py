"""Reads a sheet that has a row for each unit, or for each kind of model."""

import csv
import re
from collections.abc import Callable
from typing import TypeVar

from game.armies.army import Points, Slot
from game.files.errors import FileError
from game.files.lists import words
from game.files.lists.lines import parse_line, split_items, take_count
from game.files.lists.outline import ListedModel, ListedUnit, ListedWeapon, Outline
from game.files.lists.sheet_columns import header_columns
from game.files.lists.stat_rows import MODEL_STATS
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, is_nothing, quoted, tidy

T = TypeVar("T")

_TOTAL = re.compile(r"(?:(.*) )?(sub[ -]?)?(?:totals?|sum)(?: points| pts| cost)?:?")
_FACES = ("front", "side", "rear")
_WEAPON_KEYS = {"range": "range", "weapon S": "S", "AP": "AP", "weapon type": "type"}


def read_sheet(lines: list[str], delimiter: str, outline: Outline) -> None:
    """Adds a sheet's rows to an outline, and warns of each that is not understood. Raises FileError."""
    sheet = _SheetReader(outline)
    is_strict = delimiter != "\t"
    rows = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True, strict=is_strict
    )
    number = 1
    try:
        for cells in rows:
            sheet.read_row(number, [" ".join(cell.strip().replace("\n", ", ").split()) for cell in cells])
            number = rows.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark in this row is not closed, or has text after it"
        raise FileError.of(outline.reader.file, cause, number) from error


class _SheetReader:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.columns: list[str | None] = []
        self.titles: list[str] = []
        self.slot: Slot | None = None
        self.unit: ListedUnit | None = None
        self.number = 0
        self.row: dict[str, str] = {}

    def read_row(self, number: int, cells: list[str]) -> None:
        filled = [cell for cell in cells if cell]
        text = ", ".join(filled)
        self.number = number
        if not re.search(r"\w", text) or text.lower().startswith("sep="):
            return
        if columns := header_columns(cells):
            self.columns, self.titles = columns, cells
        elif not self.columns and not self.outline.name:
            self.outline.name = filled[0].lstrip("# ")[:200]
            if filled[1:]:
                self.outline.not_understood(number, ", ".join(filled[1:]))
        elif not self.columns:
            self.outline.not_understood(number, text)
        elif len(filled) == 1 and (slot := words.slot_named(text)):
            self.slot, self.unit = slot, None
        else:
            self.read_cells(cells, filled)

    def read_cells(self, cells: list[str], filled: list[str]) -> None:
        row: dict[str, str] = {}
        others = []
        for place, cell in enumerate(cells):
            column = self.columns[place] if place < len(self.columns) else None
            if cell and column == "wargear":
                row[column] = f"{row.get(column, '')}, {cell}"
            elif cell and column and column not in row:
                row[column] = cell
            elif cell:
                title = self.titles[place] if place < len(self.titles) else ""
                others.append(f"{title}: {cell}" if title else cell)
                place_name = f"the column {quoted(title)}" if title else f"column {place + 1}"
                first = 1 if title else self.number
                self.outline.warn(first, f"{place_name} was not understood, and its cells are kept as notes")
        self.row, text = row, ", ".join(filled)
        if row.get("model", "").isdecimal() and "count" not in self.columns:
            row["count"] = row.pop("model")
        if "range" in row:
            self.read_weapon()
        total = _TOTAL.fullmatch(tidy(row.get("unit") or filled[0]))
        if total or (not row.keys() - {"points", "total", "count"} and row.keys() & {"points", "total"}):
            self.read_total(total, filled)
        elif "range" in row and not {"points", "total", "each", "count", "slot", "WS"} & set(self.columns):
            return
        elif len(filled) == 1 and "model" not in row and "weapon" not in row:
            self.outline.not_understood(self.number, text)
        elif row.keys() & {"unit", "model"}:
            self.read_unit(others)
        elif self.unit and not row.keys() - {"weapon", "wargear", *_WEAPON_KEYS}:
            (self.unit.models[-1] if self.unit.models else self.unit).wargear += self.wargear()
            self.unit.notes += others
        else:
            self.outline.not_understood(self.number, text, self.unit)

    def cell(self, column: str, read: Callable[[str], T]) -> T | None:
        try:
            return None if is_nothing(self.row.get(column, "")) else read(self.row[column])
        except UnreadableValue as error:
            self.outline.warn(self.number, f"the {column} cell is not used, because {error}")
            return None

    def read_total(self, label: re.Match[str] | None, filled: list[str]) -> None:
        points = self.cell("total", parse_values.points) or self.cell("points", parse_values.points)
        points = words.attempt(parse_values.points, filled[-1]) if points is None else points
        slot = words.slot_named(label[1] or "") or (self.slot if label[2] else None) if label else None
        if points is None or (label and label[2] and not slot):
            self.outline.not_understood(self.number, ", ".join(filled))
        elif slot:
            self.outline.subtotals[slot] = self.number, points
        else:
            self.outline.total = self.number, points

    def read_weapon(self) -> None:
        row = self.row
        stats = {key: row[column] for column, key in _WEAPON_KEYS.items() if column in row}
        is_own_table = (
            "WS" not in self.columns and "count" not in self.columns and "points" not in self.columns
        )
        if is_own_table:
            stats |= {
                key: row[column]
                for column, key in (("wargear", "rules"), ("notes", "notes"))
                if column in row
            }
            stats = {key: row[key] for key in ("S", "type") if key in row} | stats
        name = row.get("weapon") or (
            row.get("unit", "") if is_own_table else row.get("wargear", "").strip(", ")
        )
        self.outline.weapons.append(ListedWeapon(self.number, take_count(name)[1] or "Weapon", stats))

    def wargear(self) -> list[str]:
        items = split_items(f"{self.row.get('weapon', '')}, {self.row.get('wargear', '')}")
        return [item for item in items if not is_nothing(item)]

    def read_unit(self, notes: list[str]) -> None:
        row = self.row
        title = row.get("unit") or row["model"]
        named_count, name = take_count(title)
        count = self.cell("count", lambda text: parse_values.whole_number(re.sub(r"(?i)x|models?", "", text)))
        if count is None:
            count = named_count
        elif named_count not in (None, count):
            # The sheet counts its models elsewhere, so this number is part of the name.
            name = title
        if count == 0:
            self.outline.warn(self.number, f"{quoted(name)} has no models, so it is left out of the army")
            self.outline.unread.append(f"0 {name}")
            return
        unit = self.unit if self.unit and self.continues(self.unit, name) else self.begin_unit(name)
        points = self.price(count or 1)
        if points and unit.models and points == unit.points and (count or 1) != unit.models[0].count:
            self.outline.warn(self.number, f"the same price is repeated, and is counted once: {unit.name}")
        elif points is not None:
            unit.points = (unit.points or 0) + points
        stats = {key: row[key] for key in (*MODEL_STATS, "invulnerable", "armour", "base") if key in row}
        if any(not is_nothing(row.get(face, "")) for face in _FACES):
            stats["armour"] = "/".join(row.get(face, "") for face in _FACES)
        if "+" in stats.get("armour", ""):
            stats["Sv"] = stats.pop("armour")
        if "model" in row or ("model" in self.columns and count):
            unit.models.append(
                ListedModel(self.number, row.get("model", name), count or 1, stats, self.wargear())
            )
        else:
            unit.count, unit.stats, unit.wargear = count, stats, unit.wargear + self.wargear()
        unit.notes += [*notes, *([row["notes"]] if "notes" in row else [])]
        self.unit = unit
        if not is_nothing(row.get("transport", "")):
            line = parse_line(self.number, row["transport"])
            unit.transport = ListedUnit(
                self.number, line.name or line.text, line.points, slot=Slot.NONE, wargear=line.items
            )

    def continues(self, unit: ListedUnit, name: str) -> bool:
        """Says whether this row is another model of the unit above, and not the next unit."""
        if "model" not in self.row or "unit" not in self.columns:
            return False
        if "unit" not in self.row:
            return True
        # A second squad of the same name begins with the same model as the first did.
        names = [model.name for model in unit.models]
        begins_again = names[:1] == [self.row["model"]] and (len(set(names)) > 1 or unit.models[0].count > 1)
        return name == unit.name and not begins_again

    def begin_unit(self, name: str) -> ListedUnit:
        row = self.row
        unit = ListedUnit(self.number, name, platoon=row.get("platoon", ""))
        unit.capacity = self.cell("capacity", parse_values.whole_number) or 0
        kind = row.get("type", "")
        if slot := words.slot_named(row.get("slot", "")) or (
            None if "slot" in self.columns else words.slot_named(kind)
        ):
            self.slot = slot
            kind = kind if "slot" in self.columns else ""
        elif "slot" in row:
            self.slot = None
            self.outline.not_understood(self.number, row["slot"], unit)
        unit.slot = self.slot
        for part in split_items(re.sub(r"[()]", ",", kind)):
            unit.type = unit.type or words.type_named(part)
            if parse_values.rule(part):
                unit.wargear.append(part)
            elif not words.type_named(part):
                self.outline.not_understood(self.number, part, unit)
        self.outline.add(unit)
        return unit

    def price(self, count: int) -> Points | None:
        for column, times in (("total", 1), ("points", 1), ("each", count)):
            if (points := self.cell(column, parse_values.points)) is not None:
                return points * times
        return None
