"""Reads scenario files. One that is accepted can be played under any of its options."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game.armies.army import Slot
from game.armies.force_charts import Force
from game.bundled import SCENARIOS
from game.files.disk import read_bytes
from game.files.errors import Fault, FileError
from game.files.file_kinds import FileKind, parse_as
from game.files.scenarios.battle import SIDES, read_battle
from game.files.scenarios.options import OptionResolver, find_name, read_options, settings_to_check
from game.files.scenarios.rehearsal import check_all_arrive, check_regions
from game.files.scenarios.steps import StepReader, read_share
from game.files.scenarios.terms import TermReader
from game.files.scenarios.zones import USUAL_TABLE, check_room, read_zones
from game.files.special_rules.definitions import RuleSet, read_definitions
from game.files.special_rules.library import library
from game.files.tables import table_size
from game.files.yaml import parse_values
from game.files.yaml.parse_values import UnreadableValue, did_you_mean, quoted
from game.files.yaml.reader import LONGEST_NAME, MOST_FAULTS, AllowedKeys, Fields, Reader
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode, count_nodes
from game.rules.model.scenario import Option, PlaceMarker, Scenario
from game.rules.model.sides import Side

LARGEST = 3000
"""This limits a scenario's YAML nodes, because it is read once for each setting of its options."""

_SCENARIO = AllowedKeys(
    "name", "about", "table", "options", "forces", "groups", "zones", "steps", "battle", "shared"
) + AllowedKeys("order", "story", "aims", "special rules", "regions", "markers")
_FORCE = AllowedKeys("chart", "share", "many charts", "lots")
_TABLE = AllowedKeys("width", "depth", "size")


def read_scenario(path: str | Path, options: Mapping[str, str] = {}) -> Scenario:
    """Reads a scenario file with these options, and the defaults for the others. Raises FileError."""
    file = str(path)
    tree, offered = _checked(read_bytes(path), file)
    return _scenario_with(tree, file, offered, _choices(offered, options, file))


@lru_cache(maxsize=32)
def _checked(data: bytes, file: str) -> tuple[Node, list[Option]]:
    tree = parse_as(FileKind.SCENARIO, data, file)
    if count_nodes(tree) > LARGEST:
        raise FileError.of(file, f"the scenario holds more than the limit of {LARGEST:,} values")
    reader = Reader(file)
    options = read_options(reader.fields(tree, "a scenario", _SCENARIO))
    faults = {fault: fault for fault in reader.faults}
    for setting in settings_to_check(options):
        try:
            _scenario_with(tree, file, options, setting)
        except FileError as error:
            when = " and ".join(f"{name}={value}" for name, value in setting.items())
            for fault in error.faults:
                faults.setdefault(
                    fault, fault._replace(cause=f"{fault.cause} (with {when})") if when else fault
                )
            if len(faults) >= MOST_FAULTS:
                break
    if faults:
        raise FileError(sorted(faults.values(), key=lambda fault: (fault.line is None, fault.line)))
    return tree, options


def _choices(offered: list[Option], wanted: Mapping[str, str], file: str) -> dict[str, str]:
    by_name = {option.name: option for option in offered}
    setting, causes = {}, []
    for typed, value in wanted.items():
        if (name := find_name(typed, by_name)) is None:
            causes.append(f"the scenario has no option {quoted(typed)}{did_you_mean(typed, by_name)}")
        elif (chosen := find_name(value, by_name[name].values)) is None:
            causes.append(
                f"the option {quoted(name)} has no value {quoted(value)}"
                f"{did_you_mean(value, by_name[name].values)}"
            )
        else:
            setting[name] = chosen
    if causes:
        raise FileError(Fault(file, None, cause) for cause in causes)
    return setting


def _scenario_with(tree: Node, file: str, offered: list[Option], setting: Mapping[str, str]) -> Scenario:
    reader = Reader(file)
    options = [replace(option, chosen=setting.get(option.name, option.chosen)) for option in offered]
    fields = reader.fields(tree, "a scenario", _SCENARIO)
    settler = OptionResolver(reader, options)
    for key, node in fields.given.items():
        fields.given[key] = node if key in ("options", "shared") else settler.settle(node)
    forces, zones = _forces(fields), read_zones(fields)
    terms, definitions = TermReader(fields), _definitions(fields)
    script = StepReader(fields, forces, zones, terms)
    key = Path(file).stem
    scenario = Scenario(
        key=key,
        name=fields.name(default=key),
        about=fields.prose("about"),
        forces=forces,
        zones=zones,
        steps=script.steps(fields),
        battle=read_battle(fields, script, definitions),
        groups=_group_names(fields, script) | terms.called,
        filters=terms.filters,
        markers=terms.markers,
        options=tuple(options),
        table_size=_table(fields),
        story=fields.prose("story"),
        aims=_aims(fields),
        special_rules=_special_rules(fields),
        order=fields.get("order", parse_values.whole_number_between(0, 9999), None),
    )
    check_room(fields, scenario)
    _check_markers(fields, scenario)
    reader.finish()
    if script.overlaps:
        check_all_arrive(reader, fields.items("steps")[-1], scenario)
    # Trying regions is slow to start, and the tests have tried the bundled missions'.
    if Path(file).parent != SCENARIOS:
        check_regions(terms, scenario, scenario.table_size or USUAL_TABLE)
    reader.finish()
    return scenario


def _check_markers(fields: Fields, scenario: Scenario) -> None:
    placed = {step.marker for step in scenario.steps if isinstance(step, PlaceMarker)}
    for (key, _), marker in zip(fields.pairs("markers"), scenario.markers, strict=False):
        if not (marker.at or marker.name in placed or fields.reader.faults):
            fields.reader.fault(
                key,
                f"the marker {quoted(marker.name)} is never placed: give it “at”, or a “place marker” step",
            )


def _definitions(scenario: Fields) -> RuleSet | None:
    """Under `special rules`, a text is prose for the briefing, and anything else defines a rule."""
    defined: list[tuple[ScalarNode, Node]] = [
        (key, node) for key, node in scenario.pairs("special rules") if not isinstance(node, ScalarNode)
    ]
    return (
        read_definitions(scenario.reader, MappingNode(scenario.at("special rules").line, defined), library())
        if defined
        else None
    )


def _aims(scenario: Fields) -> dict[Side, str]:
    aims = scenario.section("aims", SIDES)
    return {side: aim for side in Side if (aim := aims.prose(side))}


def _special_rules(scenario: Fields) -> dict[str, str]:
    reader = scenario.reader
    return {
        reader.text(title, "special rules", LONGEST_NAME): reader.text(words, "special rules")
        for title, words in scenario.pairs("special rules")
        if isinstance(words, ScalarNode)
    }


def _table(scenario: Fields) -> tuple[float, float] | None:
    if "table" not in scenario:
        return None
    node = scenario.at("table")
    if isinstance(node, MappingNode):
        return table_size(scenario.section("table", _TABLE))
    return table_size(Fields(scenario.reader, node, "table", {"size": node}))


def _forces(scenario: Fields) -> dict[Side, Force]:
    if not scenario.require("forces"):
        return {}
    sides = scenario.section("forces", SIDES)
    forces: dict[Side, Force] = {}
    for side in filter(sides.require, Side):
        fields = sides.section(side, _FORCE)
        taken = {lot: side for force in forces.values() for lot in force.lots}
        forces[side] = Force(
            chart=_chart(fields),
            share=fields.get("share", read_share, 1.0),
            many_charts=fields.get("many charts", parse_values.yes_or_no, False),
            lots=_lots(fields, taken),
        )
    return forces


def _chart(force: Fields) -> dict[Slot, tuple[int, int]]:
    reader = force.reader
    chart: dict[Slot, tuple[int, int]] = {}
    if force.require("chart") and force.at("chart") == MappingNode(force.at("chart").line, []):
        force.fault("chart", "chart: it must allow something")
    for key, node in force.pairs("chart"):
        slot = reader.value(key, "chart", parse_values.slot, None)
        if slot in chart or slot is Slot.NONE:
            reader.fault(key, f"chart: {quoted(key.text)} is {'repeated' if slot in chart else 'not a slot'}")
        if isinstance(node, ListNode):
            node = ScalarNode(node.line, "-".join(reader.text(item, key.text) for item in node.items))
        allowed = reader.value(node, key.text, _allowance, (0, 0))
        if slot is not None:
            chart[slot] = allowed
    return chart


def _allowance(text: str) -> tuple[int, int]:
    """`1-2`, `1 to 2`, `1` or `2+`."""
    found = re.fullmatch(r"(\d{1,3}) ?(?:(?:-|to|\.\.) ?(\d{1,3})|(\+))?", parse_values.tidy(text))
    if not found:
        raise UnreadableValue(f"{quoted(text)} is not a number of units, such as 1, 0-3 or 2+")
    fewest, most = int(found[1]), 999 if found[3] else int(found[2] or found[1])
    if fewest > most:
        raise UnreadableValue(f"{quoted(text)} must give the fewest first")
    return fewest, most


def _lots(force: Fields, taken: Mapping[str, object]) -> dict[str, float]:
    reader, lots = force.reader, {}
    for key, node in force.pairs("lots"):
        if find_name(key.text, taken):
            reader.fault(key, f"lots: there is already a group {quoted(key.text)}")
        lots[reader.text(key, "lots", LONGEST_NAME)] = reader.value(node, key.text, read_share, 1.0)
    if len(lots) not in (0, 2):
        force.fault("lots", f"lots: an army divides into two lots, not {len(lots)}")
    return lots


def _group_names(scenario: Fields, script: StepReader) -> dict[str, str]:
    names = {}
    for key, node in scenario.pairs("groups"):
        if not isinstance(node, MappingNode) and (group := script.group(key, "groups")):
            names[group] = scenario.reader.text(node, "groups", LONGEST_NAME) or group
    return names
