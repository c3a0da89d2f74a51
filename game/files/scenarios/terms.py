"""Reads a scenario's groups, markers, edges and regions, and keeps the names that it gives them."""

import re
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec.structs import replace

from game.armies.army import Slot, UnitType
from game.armies.effect_words import ARRIVALS
from game.armies.profiles import Rule
from game.files.scenarios.options import find_name
from game.files.special_rules.library import library
from game.files.special_rules.parse_clauses import label
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, did_you_mean, one_of, quoted, tidy, word_key
from game.files.yaml.reader import LONGEST_NAME, AllowedKeys, Fields
from game.files.yaml.tree import MappingNode, Node, ScalarNode
from game.rules.model.mission_terms import (
    WHOSE,
    Anchor,
    Distance,
    Edges,
    EdgeTest,
    GroupFilter,
    MarkerTerms,
    RegionTerms,
    RegionTest,
)
from game.rules.model.sides import Side
from game.table.quarters import Quarter
from game.table.terrain import TerrainKind
from game.table.zones import Edge

_FILTER = AllowedKeys(
    *("side", "slot", "type", "rule", "lacks", "in", "not in", "transports", "dearest", "called"),
    also={"slots": "slot", "types": "type", "rules": "rule"},
)
_MARKER = AllowedKeys("at", "size", "terrain")
_ANY_OF = AllowedKeys("any of")
_MOST_TESTS = 200
read_kind = one_of("a kind of terrain", TerrainKind)
_quarter = {word_key(quarter): quarter for quarter in Quarter}


def _bare(text: str) -> str:
    """Drops the words that only make a phrase read well."""
    return re.sub(r"^(the|its|their|your) |'s\b|(?<=\w)s'(?= |$)", "", tidy(text)).strip()


class TermReader:
    """Reads the phrases of a scenario.

    A step's names may be used anywhere, and are checked for order later.
    """

    def __init__(self, scenario: Fields) -> None:
        self.reader = scenario.reader
        self.picked: dict[str, None] = {}
        self.edge_names: dict[str, None] = {}
        self.numbers: dict[str, None] = {}
        self._scan(scenario)
        self._filter_nodes = {
            self._name(k, "groups"): v for k, v in scenario.pairs("groups") if isinstance(v, MappingNode)
        }
        self._marker_nodes = {self._name(k, "markers"): v for k, v in scenario.pairs("markers")}
        self.region_nodes = {self._name(k, "regions"): v for k, v in scenario.pairs("regions")}
        self._zones = {key.text: node for key, node in scenario.pairs("zones")}
        self.regions: dict[str, RegionTerms] = {}
        self.used: list[tuple[Node, RegionTerms]] = []
        """Each region that is written in place, with its node."""
        self.used_edges: list[tuple[Node, Edges]] = []
        """Each set of edges that could turn out to have none, with its node."""
        self._reading: list[str] = []
        self._tests = 0
        self.called: dict[str, str] = {}
        self.filters = {name: self._filter(name, node) for name, node in self._filter_nodes.items()}
        self._refuse_group_loops()
        self.markers = tuple(self._marker(name, node) for name, node in self._marker_nodes.items())
        for name in self.region_nodes:
            self._named_region(name)

    def _name(self, key: Node, what: str) -> str:
        return self.reader.text(key, what, LONGEST_NAME)

    def _scan(self, scenario: Fields) -> None:
        for force in (node for _, node in scenario.pairs("forces") if isinstance(node, MappingNode)):
            lots = (
                node
                for key, node in force.pairs
                if word_key(key.text) == "lots" and isinstance(node, MappingNode)
            )
            self.picked |= {key.text: None for node in lots for key, _ in node.pairs}
        for step in (node for node in scenario.items("steps") if isinstance(node, MappingNode)):
            given = {
                word_key(key.text): node.text for key, node in step.pairs if isinstance(node, ScalarNode)
            }
            self.picked |= {given[key]: None for key in ("chosen", "rest") if given.get(key)}
            if name := given.get("as"):
                (self.numbers if word_key(given.get("step", "")) == "roll" else self.edge_names)[name] = None

    # Groups

    def find_group(self, text: str) -> str | None:
        """Returns the group that a text names, which may be a whole side."""
        own = find_name(text, {**self.picked, **self._filter_nodes})
        return own or find_name(re.sub(r" army$", "", _bare(text)), dict.fromkeys(WHOSE))

    def group(self, text: str) -> str:
        """Reads a group's name. Raises UnreadableValue."""
        if found := self.find_group(text):
            return found
        for key, kinds in (("slot", Slot), ("type", UnitType)):
            if word_key(text) in map(word_key, kinds):
                how = f"name one under “groups” that holds {{{key}: {tidy(text)}}}"
                raise UnreadableValue(f"{quoted(text)} is a {key}, not a group: {how}")
        known = [*self.picked, *self._filter_nodes, *WHOSE]
        raise UnreadableValue(f"there is no group {quoted(text)}{did_you_mean(text, known)}")

    def each(self, fields: Fields, key: str, read: Callable[[str], Any]) -> tuple[Any, ...]:
        """Reads a value, or a list of them."""
        values = (self.reader.value(node, key, read, None) for node in fields.words(key))
        return tuple(value for value in values if value is not None)

    def _filter(self, name: str, node: Node) -> GroupFilter:
        fields = self.reader.fields(node, "a group", _FILTER)
        if find_name(name, {**self.picked, **dict.fromkeys(WHOSE)}):
            self.reader.fault(node, f"there is already a group {quoted(name)}")
        if called := fields.name("called", ""):
            self.called[name] = called
        return GroupFilter(
            fields.get("side", one_of("a side", Side), None),
            self.each(fields, "slot", parse_values.slot),
            self.each(fields, "type", parse_values.unit_type),
            self.each(fields, "rule", _rule_word),
            self.each(fields, "lacks", _rule_word),
            self.each(fields, "in", self.group),
            self.each(fields, "not in", self.group),
            fields.get("transports", parse_values.yes_or_no, True),
            fields.get("dearest", parse_values.yes_or_no, False),
        )

    def _refuse_group_loops(self) -> None:
        try:
            TopologicalSorter(
                {name: {*kind.inside, *kind.outside} for name, kind in self.filters.items()}
            ).prepare()
        except CycleError as loop:
            names = " is made from ".join(map(quoted, reversed(loop.args[1])))
            self.reader.fault(
                self._filter_nodes[loop.args[1][0]], f"these groups go round in a loop: {names}"
            )
            self.reader.finish()

    # Markers and edges

    def _marker(self, name: str, node: Node) -> MarkerTerms:
        fields = self.reader.fields(node, "a marker", _MARKER)
        size = fields.get("size", parse_values.inches, 0.0)
        if size > 24:
            fields.fault("size", "size: a marker is at most 24″ across")
        return MarkerTerms(
            name,
            fields.get("at", self.anchor, None),
            min(size, 24),
            str(fields.get("terrain", read_kind, "")),
        )

    def marker(self, text: str) -> str:
        """Reads a marker's name. Raises UnreadableValue."""
        if found := find_name(text, self._marker_nodes) or find_name(_bare(text), self._marker_nodes):
            return found
        raise UnreadableValue(
            f"there is no marker {quoted(text)} under “markers”{did_you_mean(text, self._marker_nodes)}"
        )

    def edges(self, fields: Fields, key: str, default: Edges) -> Edges:
        """Reads a set of edges, as one phrase or as a list of phrases that must all hold."""
        if key not in fields:
            return default
        found = tuple(test for tests in self.each(fields, key, self.edge_tests) for test in tests)
        if len(found) > 1 or any(test.anchor for test in found):
            self.used_edges.append((fields.at(key), found))
        return found

    def edge_tests(self, text: str) -> Edges:
        """Reads one phrase about edges, such as `long`, `not own` or `away from the runners`."""
        phrase = _bare(text)
        if phrase.startswith("not "):
            tests = self.edge_tests(phrase[4:])
            if len(tests) != 1:
                raise UnreadableValue(f"{quoted(text)} would leave no edge")
            return (replace(tests[0], negated=not tests[0].negated),)
        if found := re.fullmatch(r"(touching|nearest|away from)(?: to)? (.+)", phrase):
            kind: Any = found[1]
            return (EdgeTest(kind, anchor=self.anchor(found[2])),)
        found = re.fullmatch(r"(?:(beside|opposite) )?(.*)", phrase)
        assert found
        relation: Any = found[1] or "is"
        name = _bare(found[2])
        name = find_name(name, self.edge_names) or re.sub(r"^any | ?(table )?edges?$", "", name)
        simple = {
            "any": (),
            "": (),
            "side": (EdgeTest("beside", "own"),),
            "long": (EdgeTest("long"),),
            "short": (EdgeTest("short"),),
        }
        if name in simple and relation == "is":
            return simple[name]
        known = [*WHOSE, *Edge, *self.edge_names]
        if edge := find_name(name, dict.fromkeys(known)):
            return (EdgeTest(relation, str(edge)),)
        if (relation, name) in (("is", "far"), ("is", "opposite"), ("opposite", "")):
            return (EdgeTest("opposite", "own"),)
        raise UnreadableValue(
            f"{quoted(text)} is not an edge{did_you_mean(name, ['any', 'long', 'short', 'side', *known])}"
        )

    # Regions

    def anchor(self, text: str) -> Anchor:
        """Reads something to measure from. Raises UnreadableValue."""
        phrase = _bare(text).replace("center", "centre")
        if named := self._named_anchor(text) or self._named_anchor(phrase):
            return named
        if phrase in ("centre", "centre line", "corners", "corner", "any corner"):
            kind: Any = "corners" if "corner" in phrase else phrase
            return Anchor(kind)
        if found := re.fullmatch(r"\(?(\d[\d.]*)\"?[ ,;]+(\d[\d.]*)\"?\)?", phrase):
            return Anchor("point", point=(parse_values.inches(found[1]), parse_values.inches(found[2])))
        if found := re.fullmatch(r"(.+?) (quarter|(?:deployment )?zone)", phrase):
            if found[1] in WHOSE:
                return Anchor("quarter" if found[2] == "quarter" else "zone", found[1])
            if found[2] == "quarter" and word_key(found[1]) in _quarter:
                return Anchor("quarter", str(_quarter[word_key(found[1])]))
        if re.search(r"\bedges?\b", phrase):
            return Anchor("edges", edges=self.edge_tests(phrase))
        if group := self.find_group(re.sub(r"^any | (models?|units?)$", "", phrase)):
            return Anchor("models", group)
        usual = ("centre", "centre line", "own edge", "any edge", "own quarter", "enemy zone", "enemy models")
        names = [
            *self._marker_nodes,
            *self.region_nodes,
            *self.edge_names,
            *self.picked,
            *self._filter_nodes,
            *usual,
        ]
        raise UnreadableValue(
            f"{quoted(text)} is not a region, marker, group or place{did_you_mean(text, names)}"
        )

    def _named_anchor(self, text: str) -> Anchor | None:
        if name := find_name(text, self.region_nodes):
            return Anchor("region", region=self._named_region(name))
        if name := find_name(text, self._marker_nodes):
            return Anchor("marker", name)
        if name := find_name(text, self.edge_names):
            return Anchor("edges", edges=(EdgeTest("is", name),))
        if (name := find_name(text, self._zones)) and isinstance(zone := self._zones[name], MappingNode):
            sides = (
                node.text
                for key, node in zone.pairs
                if word_key(key.text) == "side" and isinstance(node, ScalarNode)
            )
            return Anchor("zone", str(one_of("a side", Side)(next(sides, ""))))
        return None

    def _named_region(self, name: str) -> RegionTerms:
        if name in self._reading:
            raise UnreadableValue(
                "these regions go round in a loop: "
                f"{' is made from '.join(map(quoted, [*self._reading, name]))}"
            )
        if len(self._reading) > 6:
            raise UnreadableValue("regions may be made from one another only 6 deep")
        if name not in self.regions:
            self._reading.append(name)
            self.regions[name] = replace(self._region(self.region_nodes[name], name), name=name)
            self._reading.pop()
        # Each use carries a copy of it.
        self._tests += _count_tests(self.regions[name])
        if self._tests > _MOST_TESTS:
            raise UnreadableValue(f"the scenario's regions are past the limit of {_MOST_TESTS} tests in all")
        return self.regions[name]

    def region(self, fields: Fields, key: str) -> RegionTerms | None:
        """Reads a key's region, by its name or as phrases written in place."""
        return self.region_at(fields.at(key), key) if key in fields else None

    def region_at(self, node: Node, what: str) -> RegionTerms:
        """Reads the region at a node."""
        terms = self._region(node, what)
        if len(terms.tests) == 1 and not terms.any_of and terms.tests[0] == RegionTest(terms.tests[0].anchor):
            terms = terms.tests[0].anchor.region or terms
        self.used.append((node, terms))
        return terms

    def _region(self, node: Node, what: str) -> RegionTerms:
        tests: list[RegionTest] = []
        for item in self.reader.words(node):
            if isinstance(item, MappingNode):
                parts = tuple(
                    self._region(each, what)
                    for each in self.reader.fields(item, "a region", _ANY_OF).items("any of")
                )
                tests.append(RegionTest(Anchor("region", region=RegionTerms(any_of=parts))))
            elif test := self.reader.value(item, what, self._test, None):
                tests.append(test)
        return RegionTerms(tuple(tests))

    def _test(self, text: str) -> RegionTest | None:
        phrase = tidy(text)
        if phrase in ("anywhere", "the table", "table", "the whole table"):
            return None
        if find_name(text, self.region_nodes) or find_name(text, self._marker_nodes):
            return RegionTest(self.anchor(text))
        phrase = re.sub(r"(?: of)? the table(?= (of|from) )", "", phrase)
        if found := re.fullmatch(
            r"(within|up to|beyond|not within|at least|more than) (.+?) (?:of|from) (.+)"
            r"|(.+?) or more from (.+)",
            phrase,
        ):
            is_near = found[1] in ("within", "up to")
            return RegionTest(
                self.anchor(found[3] or found[5]), self._distance(found[2] or found[4]), not is_near
            )
        found = re.fullmatch(r"(?:(outside|not in)|in|inside|at) (.+)", phrase)
        return RegionTest(self.anchor(found[2] if found else text), beyond=bool(found and found[1]))

    def _distance(self, text: str) -> Distance:
        if name := find_name(_bare(text), self.numbers):
            return Distance(rolled=name)
        share = {"half": "1/2", "a third": "1/3", "a quarter": "1/4"}.get(text, text)
        if "/" in share or "%" in share:
            return Distance(share=min(1.0, max(0.0, parse_values.share(share))))
        if re.search(r"d\d", text):
            raise UnreadableValue(
                f"{quoted(text)} must be rolled by a “roll” step, and used here by its name"
            )
        return Distance(min(parse_values.inches(text), 500.0))

    def number(self, text: str) -> str:
        """Reads the name of a number that a step rolls. Raises UnreadableValue."""
        if found := find_name(text, self.numbers):
            return found
        raise UnreadableValue(
            f"no “roll” step makes a number {quoted(text)}{did_you_mean(text, self.numbers)}"
        )


def _count_tests(terms: RegionTerms) -> int:
    inner = (*terms.any_of, *(test.anchor.region for test in terms.tests if test.anchor.region))
    return len(terms.tests) + sum(map(_count_tests, inner))


def _rule_word(text: str) -> str:
    arrivals = {"infiltrator": "infiltrate", "infiltrators": "infiltrate", "deep striking": "deep strike"}
    word = arrivals.get(tidy(text)) or label(text)
    known = None if word in ARRIVALS or word in list(Rule) else library().find(word)
    return known.name if known else word
