"""A scenario's deployment zones, and whether a table has room for them."""

from msgspec.structs import replace

from game.files.scenarios.options import find_name
from game.files.scenarios.steps import read_side
from game.files.yaml import parse_values
from game.files.yaml.parse_values import did_you_mean, quoted
from game.files.yaml.reader import LONGEST_NAME, AllowedKeys, Fields
from game.rules.model.scenario import ChooseEdge, Scenario, Zone
from game.rules.model.wording import inches

USUAL_TABLE = (72.0, 48.0)
SHALLOWEST_ZONE = 1.0
"""This many inches are room for one rank of 25 mm bases."""

_ZONE = AllowedKeys("side", "within", "clear of", "by")


def read_zones(scenario: Fields) -> dict[str, Zone]:
    """Reads a scenario's deployment zones, and returns them by name."""
    reader = scenario.reader
    typed = {
        reader.text(key, "zones", LONGEST_NAME): reader.fields(node, "a zone", _ZONE)
        for key, node in scenario.pairs("zones")
    }
    zones: dict[str, Zone] = {}
    for name, fields in typed.items():
        side = fields.need("side", read_side, None)
        within, by = (
            fields.get("within", parse_values.inches, None),
            fields.get("by", parse_values.inches, 0.0),
        )
        if side and "within" not in fields and "clear of" not in fields:
            fields.fault("within", "a zone needs “within”, or “clear of” and “by”")
        elif "clear of" not in fields:
            fields.refuse(["by"], "this goes with “clear of”")
        if any(zone.side is side for zone in zones.values()):
            fields.fault("side", f"side: the {side} already has a zone")
        elif side:
            zones[name] = Zone(side, within, None, by)
    for name, zone in zones.items():
        if "clear of" in (fields := typed[name]):
            text = fields.text("clear of")
            other = find_name(text, typed)
            if other is None:
                fields.fault(
                    "clear of", f"clear of: there is no zone {quoted(text)}{did_you_mean(text, typed)}"
                )
            elif other == name or "within" not in typed[other]:
                fields.fault("clear of", "clear of: this must name the other side's zone, which has “within”")
            elif other in zones:
                zones[name] = replace(zone, clear_of=other)
    return zones


def check_room(fields: Fields, scenario: Scenario) -> None:
    """Records a fault for each zone that has no room on the scenario's table, or on the usual one."""
    if "table" in fields and scenario.table_size is None:
        return
    causes = room_faults(scenario, scenario.table_size or USUAL_TABLE)
    for key, _ in fields.pairs("zones"):
        if key.text in causes:
            fields.reader.fault(key, causes[key.text])


def room_faults(scenario: Scenario, size: tuple[float, float]) -> dict[str, str]:
    """Returns, by zone, why it has no room on a table of this size, whichever edges are chosen."""
    short_edges_only = any(isinstance(step, ChooseEdge) and step.edges == "short" for step in scenario.steps)
    across = max(size) if short_edges_only else min(size)
    depths = {name: scenario.zone_depth(name, across) for name in scenario.zones}
    where = f"where the sides' edges are {inches(across)} apart"
    causes = {
        name: f"the zone {quoted(name)} has no room: it is {inches(depth)} deep {where}"
        for name, depth in depths.items()
        if depth < SHALLOWEST_ZONE
    }
    measured = all(zone.within is not None or zone.clear_of for zone in scenario.zones.values())
    if not causes and measured and len(depths) == 2 and sum(depths.values()) > across + 1e-6:
        first, second = depths
        causes[second] = f"the zone {quoted(second)} has no room: it overlaps {quoted(first)} {where}"
    return causes
