"""Reads scenario files. One that is accepted can be played under any of its options."""

import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from game.armies.army import Slot
from game.armies.charts import Force
from game.files import spelling
from game.files.disk import read_bytes
from game.files.errors import Fault, FileError
from game.files.kinds import FileKind, parse_as
from game.files.reader import LONGEST_NAME, MOST_FAULTS, Fields, Keys, Reader
from game.files.scenario_battle import SIDES, read_battle
from game.files.scenario_options import Settler, departures, named, read_options
from game.files.scenario_steps import Script, read_share
from game.files.scenario_zones import check_room, read_zones
from game.files.spelling import Unreadable, hint, quoted
from game.files.tables import table_size
from game.files.yaml_tree import Items, Node, Pairs, Scalar, size_of
from game.rules.scenario import Option, Scenario
from game.rules.sides import Side

LARGEST = 3000
"""In YAML nodes. A scenario is read many times over, once for each setting of its options."""

_SCENARIO = Keys(
    "name", "about", "table", "options", "forces", "groups", "zones", "steps", "battle", "shared"
)
_FORCE = Keys("chart", "share", "many charts", "lots")
_TABLE = Keys("width", "depth", "size")


def read_scenario(path: str | Path, options: Mapping[str, str] = {}) -> Scenario:
    """With these options, and the defaults for the others."""
    file = str(path)
    tree, offered = _checked(read_bytes(path), file)
    return _settled(tree, file, offered, _choices(offered, options, file))


@lru_cache(maxsize=32)
def _checked(data: bytes, file: str) -> tuple[Node, list[Option]]:
    tree = parse_as(FileKind.SCENARIO, data, file)
    if size_of(tree) > LARGEST:
        raise FileError.of(file, f"the scenario holds more than the limit of {LARGEST:,} values")
    reader = Reader(file)
    options = read_options(reader.fields(tree, "a scenario", _SCENARIO))
    faults = {fault: fault for fault in reader.faults}
    for setting in departures(options):
        try:
            _settled(tree, file, options, setting)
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
        if (name := named(typed, by_name)) is None:
            causes.append(f"the scenario has no option {quoted(typed)}{hint(typed, by_name)}")
        elif (chosen := named(value, by_name[name].values)) is None:
            causes.append(
                f"the option {quoted(name)} has no value {quoted(value)}{hint(value, by_name[name].values)}"
            )
        else:
            setting[name] = chosen
    if causes:
        raise FileError(Fault(file, None, cause) for cause in causes)
    return setting


def _settled(tree: Node, file: str, offered: list[Option], setting: Mapping[str, str]) -> Scenario:
    reader = Reader(file)
    options = [replace(option, chosen=setting.get(option.name, option.chosen)) for option in offered]
    fields = reader.fields(tree, "a scenario", _SCENARIO)
    settler = Settler(reader, options)
    for key, node in fields.given.items():
        fields.given[key] = node if key in ("options", "shared") else settler.settle(node)
    forces, zones = _forces(fields), read_zones(fields)
    script = Script(fields, forces, zones)
    key = Path(file).stem
    scenario = Scenario(
        key=key,
        name=fields.name(default=key),
        about=fields.prose("about"),
        forces=forces,
        zones=zones,
        steps=script.steps(fields),
        battle=read_battle(fields, script),
        groups=_group_names(fields, script),
        options=tuple(options),
        table_size=_table(fields),
    )
    check_room(fields, scenario)
    reader.finish()
    return scenario


def _table(scenario: Fields) -> tuple[float, float] | None:
    if "table" not in scenario:
        return None
    node = scenario.at("table")
    if isinstance(node, Pairs):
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
            many_charts=fields.get("many charts", spelling.yes_or_no, False),
            lots=_lots(fields, taken),
        )
    return forces


def _chart(force: Fields) -> dict[Slot, tuple[int, int]]:
    reader = force.reader
    chart: dict[Slot, tuple[int, int]] = {}
    if force.require("chart") and force.at("chart") == Pairs(force.at("chart").line, []):
        force.fault("chart", "chart: it must allow something")
    for key, node in force.pairs("chart"):
        slot = reader.value(key, "chart", spelling.slot, None)
        if slot in chart or slot is Slot.NONE:
            reader.fault(key, f"chart: {quoted(key.text)} is {'repeated' if slot in chart else 'not a slot'}")
        if isinstance(node, Items):
            node = Scalar(node.line, "-".join(reader.text(item, key.text) for item in node.items))
        allowed = reader.value(node, key.text, _allowance, (0, 0))
        if slot is not None:
            chart[slot] = allowed
    return chart


def _allowance(text: str) -> tuple[int, int]:
    """`1-2`, `1 to 2`, `1` or `2+`."""
    found = re.fullmatch(r"(\d{1,3}) ?(?:(?:-|to|\.\.) ?(\d{1,3})|(\+))?", spelling.tidy(text))
    if not found:
        raise Unreadable(f"{quoted(text)} is not a number of units, such as 1, 0-3 or 2+")
    fewest, most = int(found[1]), 999 if found[3] else int(found[2] or found[1])
    if fewest > most:
        raise Unreadable(f"{quoted(text)} must give the fewest first")
    return fewest, most


def _lots(force: Fields, taken: Mapping[str, object]) -> dict[str, float]:
    reader, lots = force.reader, {}
    for key, node in force.pairs("lots"):
        if named(key.text, taken):
            reader.fault(key, f"lots: there is already a group {quoted(key.text)}")
        lots[reader.text(key, "lots", LONGEST_NAME)] = reader.value(node, key.text, read_share, 1.0)
    if len(lots) not in (0, 2):
        force.fault("lots", f"lots: an army divides into two lots, not {len(lots)}")
    return lots


def _group_names(scenario: Fields, script: Script) -> dict[str, str]:
    names = {}
    for key, node in scenario.pairs("groups"):
        if group := script.group(key, "groups"):
            names[group] = scenario.reader.text(node, "groups", LONGEST_NAME) or group
    return names
