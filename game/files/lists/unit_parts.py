"""Sorts what follows a typed unit's name into its models, wargear and transport."""

import re

from game.armies.army import Slot
from game.armies.profiles import Rule
from game.files.lists import words
from game.files.lists.lines import Line, parse_line
from game.files.lists.outline import ListedModel, ListedUnit, Outline
from game.files.yaml import parse_values
from game.files.yaml.parse_values import quoted, tidy

_LABEL = re.compile(
    r"wargear|(war ?)?gear|equipment|weapons?|upgrades?|options|selections|(special )?rules|abilities"
    r"|notes?|categories|(unit )?type|stats|profile|models|unit|enhancements?"
)
_CARRIED_IN = re.compile(r"(?i)((mounted |riding )?in an? |(dedicated )?transport ?[:-] ?)(?=\S)")
_SIZE = re.compile(r"(?i)(?:(?:models|size): ?)?x? ?(\d{1,7}) ?(x|models?|men|strong)?")
_OF_VEHICLES = (Rule.SMOKE, Rule.TANK, Rule.SKIMMER, Rule.OPEN_TOPPED)
_MOST_WORDS = 6


def is_label(line: Line) -> bool:
    """Says whether a line begins with a label such as `Wargear:`, and not with a name."""
    return line.has_colon and bool(_LABEL.fullmatch(tidy(line.name)))


def is_size(line: Line) -> bool:
    """Says whether a line is only a number of models, such as `10 models`."""
    return not line.text.isdecimal() and bool(_SIZE.fullmatch(line.text))


def is_transport_line(line: Line) -> bool:
    """Says whether a line names a transport."""
    is_vehicle = any(parse_values.rule(item) in _OF_VEHICLES for item in line.items)
    return (
        bool(_CARRIED_IN.match(line.text)) or words.is_transport(line.name) or (is_vehicle and line.depth > 0)
    )


class UnitParts:
    """Gathers the parts of one unit, from its own line and from those under it."""

    def __init__(self, outline: Outline, unit: ListedUnit, line: Line) -> None:
        self.outline, self.unit, self.depth = outline, unit, line.depth
        self._holder: tuple[int, ListedModel | ListedUnit] | None = None
        """This is the model or transport that takes whatever is indented deeper than it."""
        self._add_items(line)

    @property
    def may_have_transport(self) -> bool:
        """Says whether the unit is one that could be carried, and has no transport yet."""
        return self.unit.transport is None and words.type_hinted(self.unit.name) is None

    def is_next_unit(self, line: Line) -> bool:
        """Says whether an indented line is the next unit all the same, as when indents are ragged."""
        is_whole = line.count and line.points and self.unit.count and self.unit.points
        is_part = words.is_wargear(line.name) or words.is_member(line.name, self.unit.name)
        is_dear = (line.points or 0) > 10 * (line.count or 0) and (line.count or 0) > 2
        return bool(is_whole and is_dear and not is_part and not self.outline.prices_include_options)

    def carry(self, wargear: str) -> None:
        """Gives wargear to the last model or transport that was named, or else to the unit."""
        (self._holder[1] if self._holder else self.unit).wargear.append(wargear)

    def add(self, line: Line, has_children: bool) -> None:
        """Adds a line that stands under the unit's own."""
        if self._holder and line.depth <= self._holder[0]:
            self._holder = None
        holder = self._holder[1] if self._holder else None
        is_own_row = tidy(line.name) == tidy(self.unit.name) and not line.count
        if is_size(line) and self.unit.count is None:
            self.unit.count = int(re.sub(r"\D", "", line.text))
        elif line.stats and (not line.name or is_label(line) or (is_own_row and not self.unit.models)):
            (holder or self.unit).stats.update(line.stats)
            (holder or self.unit).wargear += line.items
        elif is_label(line) and tidy(line.name) in ("categories", "note", "notes", "unit"):
            self.unit.notes.append(line.text)
        elif is_label(line) and not holder:
            self._add_items(line)
        elif len(line.name.split()) > _MOST_WORDS or not re.search(r"[^\W\d]", line.name):
            self.outline.not_understood(line.number, line.text, self.unit)
        elif not holder and self.may_have_transport and is_transport_line(line):
            self.add_transport(line)
        elif self._is_model(line, has_children) and (not holder or self._is_heading(holder, line)):
            self._add_model(line)
        else:
            self.unit.option_points += line.points or 0
            name = re.sub(r"(?i)^(with|w/|and) ?\b", "", line.name).strip()
            own = [] if is_label(line) else [f"{line.count}x {name}" if line.count else name]
            (holder or self.unit).wargear += [*own, *line.items]

    def add_transport(self, line: Line, is_apart: bool = False) -> None:
        """Adds the unit's transport. `is_apart` says that it was not listed under the unit."""
        if lead := _CARRIED_IN.match(line.text):
            inner = parse_line(line.number, line.text[lead.end() :])
        else:
            inner = line
            if is_apart:
                self.outline.warn(
                    line.number, f"{quoted(line.name)} is taken for the transport of: {self.unit.name}"
                )
        transport = ListedUnit(line.number, inner.name or "Transport", inner.points, inner.count, Slot.NONE)
        transport.stats, transport.wargear = inner.stats, inner.items
        self.unit.transport, self.unit.transport_is_apart = transport, is_apart
        self._holder = line.depth, transport

    def _add_items(self, line: Line) -> None:
        unit = self.unit
        for item in line.items:
            part = parse_line(line.number, item)
            size = _SIZE.fullmatch(item)
            if item.isdecimal() and int(item) * 3 > (unit.points or 0) and not is_label(line):
                unit.option_points += int(item)
            elif size and unit.count is None:
                unit.count = int(size[1])
            elif (slot := words.slot_named(item)) and tidy(item) not in (
                "fast",
                "heavy",
                "leader",
                "character",
            ):
                unit.slot = unit.slot or slot
            elif self.may_have_transport and is_transport_line(part):
                self.add_transport(part)
            elif self._is_model(part, has_children=False) and not (
                part.count is None and part.name == unit.name
            ):
                self._add_model(part)
            else:
                unit.option_points += part.points or 0
                unit.wargear.append(item)
        self._holder = None

    def _is_model(self, line: Line, has_children: bool) -> bool:
        if line.stats or words.is_member(line.name, self.unit.name):
            return True
        if words.is_wargear(line.name) or is_label(line):
            return False
        if line.has_colon or (line.count and (has_children or line.items)):
            return True
        if line.count and line.count > 2 and self.unit.count is None:
            self.outline.warn(
                line.number, f"{quoted(line.text)} is taken for models, not wargear: {self.unit.name}"
            )
            return True
        return False

    def _is_heading(self, holder: ListedModel | ListedUnit, line: Line) -> bool:
        """An export may list `9x Warden`, and under it the ways in which those nine are armed."""
        if (
            not isinstance(holder, ListedModel)
            or not line.count
            or not words.is_member(line.name, holder.name)
        ):
            return False
        holder.count -= min(holder.count, line.count)
        return True

    def _add_model(self, line: Line) -> None:
        models, name = self.unit.models, tidy(line.name)
        named = [model for model in models if tidy(model.name).rstrip("s") == name.rstrip("s")]
        if line.stats and not line.count and named:
            for model in named:
                model.stats = line.stats
            return
        is_rank_and_file = words.is_member(name, self.unit.name) and not words.is_leader(name)
        if line.stats and not line.count and is_rank_and_file and not self.unit.stats:
            self.unit.stats = line.stats
            self.unit.wargear += line.items
            return
        model = ListedModel(line.number, line.name, line.count or 1, line.stats, line.items)
        models.append(model)
        self.outline.check_size(line.number, len(models))
        if line.points and not line.count and not words.is_member(name, self.unit.name):
            self.outline.warn(line.number, f"{quoted(line.name)} is taken for a model in: {self.unit.name}")
        self.unit.option_points += (line.points or 0) * (model.count if line.each else 1)
        if not self._holder:
            self._holder = line.depth, model
