"""What a roster says, in one shape for every version of the schema."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from game.armies.army import Points
from game.files.rosters.formats import Element, RosterError
from game.files.rosters.names import clean_name
from game.files.rosters.stat_lines import LONGEST_CELL, StatLine, StatLineKind, stat_line_of
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, quoted, word_key

MOST_SELECTIONS = 30_000
MOST_LABELS = 100
"""The most categories, or names of rules, that are read for one selection or model."""
_DEAREST = 1_000_000


class Selection(Struct, frozen=True, eq=False):
    """One choice in a list: a unit, some models, a weapon or a setting."""

    name: str
    type: str = "upgrade"
    number: int = 1
    """This counts the whole group, and not the share of each model above it."""
    points: float = 0.0
    """This is the cost of all `number` of them, without the children."""
    custom_name: str = ""
    categories: tuple[str, ...] = ()
    """The primary category comes first."""
    rules: tuple[str, ...] = ()
    lines: tuple[StatLine, ...] = ()
    children: tuple["Selection", ...] = ()
    rule_texts: dict[str, str] = {}
    """These are the roster's descriptions of its `rules`, by name."""

    @property
    def title(self) -> str:
        """Returns the player's own name for the selection, or else the catalogue's."""
        return self.custom_name or self.name

    @property
    def total(self) -> float:
        """Returns the points of this selection and all those under it."""
        return sum(selection.points for selection in self.walk())

    @property
    def bodies(self) -> list[StatLine]:
        """Returns its stat lines of creatures and vehicles."""
        return [line for line in self.lines if line.kind in (StatLineKind.CREATURE, StatLineKind.HULL)]

    @property
    def weapons(self) -> list[StatLine]:
        """Returns its stat lines of weapons."""
        return [line for line in self.lines if line.kind is StatLineKind.WEAPON]

    def walk(self) -> Iterator["Selection"]:
        """Yields this selection and every one under it."""
        yield self
        for child in self.children:
            yield from child.walk()


class Roster(Struct, frozen=True):
    """An army builder's list, with the total of points that it declares."""

    name: str
    system: str
    selections: tuple[Selection, ...]
    """These are the selections at the top level of every force."""
    declared: float | None
    rolled_up: bool
    """This says whether the file's costs included their children's. Here they never do."""


def round_points(points: float) -> Points:
    """Rounds points to two places, which removes the error that sums of fractions gather."""
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


def labels_of(names: Iterable[str]) -> tuple[str, ...]:
    """Returns the first MOST_LABELS names that are not empty, without repeats."""
    return tuple(dict.fromkeys(islice(filter(None, names), MOST_LABELS)))


def roster_of(root: Element) -> Roster:
    """Reads a roster from its root element, in any version of the schema. Raises RosterError."""
    reader = _Reader(root)
    selections = tuple(reader.in_force(root))
    declared = _points(root)
    at_top = round_points(sum(selection.points for selection in selections))
    in_all = round_points(sum(selection.total for selection in selections))
    rolled_up = bool(declared) and declared == at_top != in_all
    if rolled_up:
        selections = tuple(map(_unrolled, selections))
    return Roster(
        clean_name(root.get("name")), clean_name(root.get("gameSystemName")), selections, declared, rolled_up
    )


def _unrolled(selection: Selection) -> Selection:
    own = selection.points - sum(child.points for child in selection.children)
    return replace(selection, points=own, children=tuple(map(_unrolled, selection.children)))


class _Reader:
    def __init__(self, root: Element) -> None:
        self.category_names = dict(_linked_categories(root))
        self.count = 0

    def in_force(self, force: Element) -> Iterator[Selection]:
        for category in force.listed("categories"):
            yield from self.selections(category, category.get("name"))
        yield from self.selections(force)
        for inner in force.listed("forces"):
            yield from self.in_force(inner)

    def selections(self, parent: Element, category: str = "") -> Iterator[Selection]:
        for element in parent.listed("selections"):
            self.count += 1
            if self.count > MOST_SELECTIONS:
                raise RosterError(f"the roster holds more than the limit of {MOST_SELECTIONS:,} selections")
            selection = self.selection(element, category)
            if selection.number:
                yield selection
            elif selection.total:
                yield replace(selection, number=1)

    def selection(self, element: Element, category: str) -> Selection:
        own = sorted(element.listed("categories"), key=lambda c: c.get("primary").lower() != "true")
        linked = self.category_names.get(element.get("categoryId"), "")
        categories = map(clean_name, (category, linked, *(member.get("name") for member in own)))
        name = clean_name(element.get("name")) or "Unnamed"
        try:
            number = parse_values.whole_number(element.get("number") or "1")
        except UnreadableValue as error:
            raise RosterError(f"the number of {quoted(name)}: {error}", element.line) from error
        return Selection(
            name,
            word_key(element.get("type")),
            number,
            _points(element) or 0.0,
            clean_name(element.get("customName")),
            labels_of(categories),
            labels_of(clean_name(rule.get("name")) for rule in element.listed("rules")),
            tuple(map(stat_line_of, element.listed("profiles"))),
            tuple(self.selections(element)),
            {clean_name(rule.get("name")): _description(rule) for rule in element.listed("rules")},
        )


def _description(rule: Element) -> str:
    texts = (child.text for child in rule.children if child.tag == "description")
    return " ".join((rule.get("description") or next(texts, ""))[:LONGEST_CELL].split())


def _linked_categories(holder: Element) -> Iterator[tuple[str, str]]:
    """Version 1.14 names its categories apart from the selections, which refer to them by id."""
    for link in (*holder.listed("catalogueLinks"), *holder.listed("forces")):
        for category in link.listed("categories"):
            for key in filter(None, (category.get("categoryId"), category.get("id"))):
                yield key, category.get("name")
        yield from _linked_categories(link)


def _points(element: Element) -> float | None:
    costs = [
        cost.get("value")
        for cost in element.listed("costs")
        if re.fullmatch(r"pts?|points?|point\(s\)", word_key(cost.get("name")))
    ]
    texts = [text for text in costs or [element.get("points")] if text.strip()]
    try:
        values = [parse_values.number(text) for text in texts]
    except UnreadableValue as error:
        raise RosterError(f"the cost of {quoted(element.get('name'))}: {error}", element.line) from error
    if any(abs(value) > _DEAREST for value in values):
        raise RosterError(
            f"the cost of {quoted(element.get('name'))} is over {_DEAREST:,} points", element.line
        )
    # A second cost of the same name is another data set's, and stands at nothing.
    return round_points(max(values, key=abs)) if values else None
