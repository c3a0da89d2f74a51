"""Reads typed text and the army builders' text exports, a line at a time."""

import re
from copy import deepcopy

from game.armies.army import MOST_MODELS, Slot
from game.files.lists import words
from game.files.lists.lines import Line, parse_line
from game.files.lists.outline import ListedUnit, ListedWeapon, Outline
from game.files.lists.stat_rows import is_stat_header, weapon_row
from game.files.lists.unit_parts import UnitParts, is_label, is_size, is_transport_line
from game.files.yaml.parse_values import quoted, tidy

_EXPORT = re.compile(r"^\W{0,8}\+\+ |^\+{5}|(created|exported) with", re.I | re.M)
_CREDIT = re.compile(r"(created|exported) with .*|show(/hide)? options|units|army list|weapons|\W*", re.I)
_TOTAL = re.compile(r"((grand|army|list) )?total( army)?( (points|pts|cost))?|sum|points|pts")
_SETTINGS = re.compile(r"configuration|(force|selection) rules|rule summary|profile summary")
_SUMMARY = re.compile(r"\+ [A-Z ]{5,}: ")
_NAME = re.compile(r"(army|list|roster)( name)?|name")
_TITLE_WORD = re.compile(r"\b(army|list|roster|force|patrol|detachment|company|regiment|warband)\b", re.I)


def read_typed_text(typed: list[str], outline: Outline) -> None:
    """Adds what the lines say to an outline, and warns of each that is not understood."""
    outline.prices_include_options = bool(_EXPORT.search("\n".join(line[:80] for line in typed)))
    _TextReader([parse_line(number, text) for number, text in enumerate(typed, 1)], outline).read()


class _TextReader:
    def __init__(self, lines: list[Line], outline: Outline) -> None:
        self.lines = [line for line in lines if not _CREDIT.fullmatch(line.text.rstrip(":"))]
        self.lines = [line for line in self.lines if not is_stat_header(line.text)]
        self.blank = {line.number for line in lines if not line.text}
        self.outline = outline
        self.is_priced = any(line.points is not None and not _is_total(line) for line in self.lines)
        self.first_heading = next((line.number for line in self.lines if _heading(line)), 0)
        self.last_total = max((line.number for line in self.lines if _is_total(line)), default=0)
        self.slot: Slot | None = None
        self.in_settings = False
        self.parts: UnitParts | None = None
        self.copies: list[tuple[ListedUnit, int]] = []
        self.forces = 0

    def read(self) -> None:
        for line, following in zip(self.lines, [*self.lines[1:], None], strict=False):
            if not self.read_about_army(line):
                self.read_about_unit(line, following)
        for unit, copies in self.copies:
            place = next(n for n, other in enumerate(self.outline.units) if other is unit)
            for _ in range(min(copies - 1, MOST_MODELS)):
                self.outline.add(deepcopy(unit))
                self.outline.units.insert(place + 1, self.outline.units.pop())

    def read_about_army(self, line: Line) -> bool:
        """Reads a title, heading, total or weapon, and says whether the line was one."""
        outline, name = self.outline, tidy(line.name)
        is_under_unit = bool(self.parts and line.depth > self.parts.depth)
        if weapon := weapon_row(line.text):
            outline.weapons.append(ListedWeapon(line.number, *weapon))
            if self.parts and is_under_unit:
                self.parts.carry(weapon[0])
        elif _is_total(line) and line.points is not None:
            self.read_total(line, is_under_unit)
        elif (slot := _heading(line)) and not (is_under_unit and slot is Slot.NONE):
            self.slot, self.parts, self.in_settings = slot, None, False
            if line.points is not None:
                before = outline.subtotals.get(slot, (0, 0))[1]
                outline.subtotals[slot] = line.number, before + line.points
        elif _SETTINGS.fullmatch(name):
            self.parts, self.in_settings = None, True
        elif (self.in_settings and not line.points) or _SUMMARY.match(line.typed):
            outline.unread.append(line.text)
            outline.warn(
                line.number, f"{quoted(line.text)} is a setting, and is kept in the army’s description"
            )
        elif name in ("army rules", "army special rules") and line.items:
            outline.rules += line.items
        elif _NAME.fullmatch(name) and line.has_colon and line.items and not outline.name:
            outline.name = ", ".join(line.items)
        elif re.match(r"\W*\+\+ ", line.typed) or self.is_title(line):
            self.read_title(line)
        else:
            return False
        return True

    def read_total(self, line: Line, is_under_unit: bool) -> None:
        unit = self.parts.unit if self.parts else None
        is_last = line.number == self.last_total
        if (
            unit
            and (unit.points is None or is_under_unit or (unit.points == line.points and not is_last))
            and (not is_last or line.number - 1 not in self.blank)
        ):
            unit.points = line.points
        elif is_last or not unit:
            self.outline.total = line.number, line.points or 0
        elif self.slot:
            self.outline.subtotals[self.slot] = line.number, line.points or 0
        else:
            self.outline.not_understood(line.number, line.text, unit)

    def is_title(self, line: Line) -> bool:
        if line is not self.lines[0] or line.stats or len(self.lines) == 1:
            return False
        if line.points is None:
            is_apart = self.is_priced or line.number < self.first_heading
            return line.count is None and is_apart and not (line.has_colon and words.slot_named(line.name))
        rest = sum(other.points or 0 for other in self.lines[1:] if not _is_total(other))
        is_named_so = bool(_TITLE_WORD.search(line.text)) and line.points >= 200
        is_above_hq = line.number < self.first_heading and any(_heading(n) is Slot.HQ for n in self.lines)
        is_sum = line.points >= max(rest, 300) or (line.points == rest and len(self.lines) > 2)
        is_apart = line.number + 1 in self.blank and is_sum
        return line.count is None and (is_named_so or is_above_hq or is_apart or not line.name)

    def read_title(self, line: Line) -> None:
        outline = self.outline
        priced = r"[-–—:, ]*[(\[]?(\d+ PL, )?(-?\d+ ?CP, )?\d[\d,.]* ?(pts?|points?)\b[^()\[\]]{0,12}[)\]]"
        title = re.sub(rf"{priced}|\d[\d,]* ?(pts?|points?)\b|[(\[]\d[\d,]*[)\]]", "", line.text, flags=re.I)
        outline.name = outline.name or " ".join(title.strip(" -–—:,").split())[:200]
        is_force = bool(re.match(r"\W*\+\+ ", line.typed))
        if line.points is not None:
            earlier = outline.total[1] if outline.total and self.forces else 0
            outline.total = line.number, earlier + line.points
        self.forces += is_force
        self.slot, self.parts = None, None

    def read_about_unit(self, line: Line, following: Line | None) -> None:
        parts = self.parts
        has_children = bool(following and following.depth > line.depth)
        is_addition = bool(
            re.match(r"(?i)with |w/|\+|and ", line.text) or re.search(r"[(\[ ]\+\d", line.text)
        )
        is_under = parts and line.depth > parts.depth and not parts.is_next_unit(line)
        if parts and (is_under or is_size(line) or is_label(line) or (is_addition and not line.count)):
            parts.add(line, has_children)
        elif parts and is_transport_line(line) and self.slot is not Slot.NONE and parts.may_have_transport:
            parts.add_transport(line, is_apart=True)
        elif (
            parts
            and line.points is None
            and ((line.stats and not line.count) or self.is_flat_part(line, parts))
        ):
            parts.add(line, has_children)
        elif self.is_unit(line, following):
            self.begin_unit(line)
        else:
            is_near = parts and line.number - 1 not in self.blank
            self.outline.not_understood(line.number, line.text, parts.unit if parts and is_near else None)

    def is_flat_part(self, line: Line, parts: UnitParts) -> bool:
        """Says whether a line without an indent belongs to the unit above, as after a forum has lost it."""
        is_member = (
            self.is_priced and parts.unit.count is None and words.is_member(line.name, parts.unit.name)
        )
        is_leader = words.is_leader(line.name) and self.slot is not Slot.HQ
        is_wargear = words.is_wargear(line.name) and len(line.name.split()) < 4
        return line.number - 1 not in self.blank and (is_member or is_leader or is_wargear)

    def is_unit(self, line: Line, following: Line | None) -> bool:
        if not re.search(r"[^\W\d]", line.name) or len(line.name.split()) > 8 or line.count == 0:
            return False
        if line.points is not None or line.count or line.stats:
            return True
        is_priced_below = following and following.depth > line.depth and following.points is not None
        is_first_in_slot = self.slot and (not self.parts or not self.is_priced)
        return bool(is_priced_below or (is_first_in_slot and len(line.name.split()) < 5))

    def begin_unit(self, line: Line) -> None:
        slot = self.slot
        if line.has_colon and line.items and (named := words.slot_named(re.sub(r" ?\d+$", "", line.name))):
            slot, depth = named, line.depth
            line = parse_line(line.number, line.text.partition(":")[2].strip())
            line.depth = depth
        unit = ListedUnit(line.number, line.name, line.points, line.count, slot, stats=line.stats)
        inner = parse_line(line.number, line.name)
        if line.count and line.count > 1 and (inner.count or (line.count < 5 and words.is_group(line.name))):
            unit.name, unit.count = inner.name, inner.count
            self.copies.append((unit, line.count))
            if line.points and not line.each:
                unit.points = round(line.points / line.count, 2)
                self.outline.warn(line.number, f"the price is shared among {line.count} units: {unit.name}")
        elif line.each and line.points:
            unit.points = line.points * (line.count or 1)
        self.outline.add(unit)
        self.parts, self.in_settings = UnitParts(self.outline, unit, line), False


def _is_total(line: Line) -> bool:
    return bool(_TOTAL.fullmatch(tidy(line.name))) or (not line.name and not line.stats and not line.items)


def _heading(line: Line) -> Slot | None:
    is_limit = all(re.fullmatch(r"[\d\W]+", item) for item in line.items)
    return words.slot_named(line.name) if is_limit and not line.stats and not line.count else None
