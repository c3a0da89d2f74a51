"""Reading regions, edges, groups and ways to win, and the faults that `check` finds in them."""

import re

import pytest

from game.cli import main
from game.files.scenarios.scenario_files import read_scenario
from game.rules.model.mission_terms import Anchor, Distance, EdgeTest, RegionTest
from tests.files.typed import assert_faults, faults_of, saved

BOTH = "{step: deploy, side: attacker, alternate: yes, region: within 12 of own edge}"


def script(*steps, top="", battle=""):
    """`top` is line 2, `battle` is line 3, and the first step is line 5."""
    lines = [
        "forces: {attacker: {chart: {hq: 1, troops: 1-6}}, defender: {chart: {hq: 1, troops: 1-6}}}",
        top,
        f"battle: {{{battle}}}",
        "steps:",
        *(f"  - {step}" for step in (*(steps or [BOTH]), "first turn")),
    ]
    return "\n".join(lines)


def deploy(region, side="attacker"):
    return f"{{step: deploy, side: {side}, region: {region}}}"


ANYWHERE = deploy("anywhere", "defender")
FAULTS = {
    "empty region": (
        script(top="regions: {moat: [within 6 of centre, beyond 9 of centre]}"),
        2,
        "“moat” is empty",
    ),
    "empty region in place": (
        script(ANYWHERE, deploy("beyond 25 of long edges")),
        6,
        "is empty",
        "72″ × 48″",
    ),
    "quarter never chosen": (script(ANYWHERE, deploy("own quarter")), 6, "is empty"),
    "quarter chosen too late": (
        script(ANYWHERE, deploy("own quarter"), "{step: choose quarter, side: attacker}"),
        6,
        "until a later step",
    ),
    "loop of regions": (script(top="regions: {a: within 3 of b, b: outside a}"), 2, "go round in a loop"),
    "zone from itself": (script(ANYWHERE, deploy("within 3 of own zone")), 6, "measured from itself"),
    "zones from each other": (
        script(deploy("beyond 9 of enemy zone"), deploy("beyond 9 of enemy zone", "defender")),
        5,
        "measured from it",
    ),
    "zone from itself, if the defender wins the roll-off": (
        script(
            "roll off",
            "{step: deploy, side: attacker, group: line, region: anywhere}",
            "{step: deploy, side: winner, group: staff, region: within 3 of own zone}",
            "{step: deploy, side: loser, group: staff, region: anywhere}",
            "{step: deploy, side: defender, group: line, region: anywhere}",
            top="groups: {line: {slot: troops}, staff: {not in: line}}",
        ),
        7,
        "measured from itself",
    ),
    "random turns": (script(battle="turns: random"), 3, "extra turns: random"),
    "slot for a group": (script(battle="returning: troops"), 3, "is a slot", "{slot: troops}"),
    "type for a group": (script(battle="returning: Infantry"), 3, "is a type", "{type: infantry}"),
    "edges for a deep strike": (
        script(battle="arrivals: [{group: attacker, by: deep strike, edges: short}]"),
        3,
        "crosses no edge",
    ),
    "unknown place": (
        script(ANYWHERE, deploy("within 6 of centr")),
        6,
        "“centr” is not a region",
        "“centre”",
    ),
    "dice in a region": (script(ANYWHERE, deploy("within 2D6 of own edge")), 6, "“roll” step"),
    "unknown edge": (
        script("{step: choose edge, side: attacker, edges: nrth}", BOTH),
        5,
        "not an edge",
        "“north”",
    ),
    "impossible edges": (script(battle="exits: [{group: own, edges: [long, short]}]"), 3, "no edge"),
    "unknown group": (
        script(top="groups: {guns: {slot: hq}}", battle="returning: [gnus]"),
        3,
        "no group “gnus”",
    ),
    "unknown group in a step": (
        script("{step: deploy, side: attacker, group: scouts, region: anywhere}", BOTH),
        5,
        "“scouts”",
    ),
    "group picked later": (
        script(
            "{step: free move, side: attacker, group: van}", "{step: pick, side: attacker, chosen: van}", BOTH
        ),
        5,
        "no earlier step",
    ),
    "loop of groups": (script(top="groups: {a: {in: b}, b: {not in: a}}"), 2, "go round in a loop"),
    "units that never come on": (
        script(
            ANYWHERE,
            "{step: deploy, side: attacker, group: line, region: anywhere}",
            top="groups: {line: {slot: troops}}",
        ),
        7,
        "attacker's units",
        "HQ",
        "never deployed",
    ),
    "marker never placed": (script(top="markers: {well: {size: 2}}"), 2, "“well” is never placed"),
    "unknown marker": (
        script("{step: place marker, side: attacker, marker: well}", BOTH),
        5,
        "no marker “well”",
    ),
    "number rolled too late": (
        script(ANYWHERE, deploy("beyond gap of centre"), "{step: roll, as: gap, dice: D6}"),
        6,
        "“gap”",
        "later step",
    ),
    "nothing scores": (script(battle="score: none"), 3, "cannot be decided"),
    "one side always wins": (script(battle="otherwise: defender"), 3, "always won by the defender"),
    "no way off": (script(battle="win: [{side: attacker, if: {units: own, are: left}}]"), 3, "“exits”"),
    "no such turn": (script(battle="win: [{side: attacker, if: {turn: 7}}]"), 3, "no turn 7"),
    "two conditions in one": (
        script(battle="win: [{side: attacker, if: {turn: 2, score: 5}}]"),
        3,
        "exactly one",
    ),
    "a side that means nothing": (
        script(battle="win: [{side: attacker, if: {units: own, side: defender}}]"),
        3,
        "goes with “holds”",
    ),
    "unknown rule": (script(battle="rules: [{group: own, rules: [feerless zeal]}]"), 3, "no special rule"),
    "night that ends before it falls": (script(battle="night: 4-2"), 3, "“4-2”"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named_with_its_line(tmp_path, name):
    text, *expected = FAULTS[name]
    assert_faults(faults_of(read_scenario, saved(tmp_path, text)), expected)


def test_check_prints_the_line(tmp_path, capsys):
    path = saved(tmp_path, FAULTS["empty region in place"][0])
    assert main(["check", str(path)]) == 1
    said = "".join(capsys.readouterr())
    assert re.search(r"(:|line )6\b.*is empty", said), said


CENTRE, OWN = Anchor("centre"), Anchor("edges", edges=(EdgeTest("is", "own"),))


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("Within 12″ of the Center", RegionTest(CENTRE, Distance(12))),
        ("up to 1ft from its own table edge", RegionTest(OWN, Distance(12))),
        ("18 or more from the centre", RegionTest(CENTRE, Distance(18), beyond=True)),
        ("more than 18 from the centre", RegionTest(CENTRE, Distance(18), beyond=True)),
        ("within half of own edge", RegionTest(OWN, Distance(share=0.5))),
        ("within a third of the table of own edge", RegionTest(OWN, Distance(share=1 / 3))),
        ("within 6 of 10 20", RegionTest(Anchor("point", point=(10, 20)), Distance(6))),
        ("outside the North West quarter", RegionTest(Anchor("quarter", "north-west"), beyond=True)),
        ("beyond 18 of any enemy unit", RegionTest(Anchor("models", "enemy"), Distance(18), beyond=True)),
    ],
)
def test_a_phrase_may_be_typed_as_people_say_it(tmp_path, phrase, expected):
    assert read_scenario(saved(tmp_path, script(ANYWHERE, deploy(phrase)))).steps[1].region.tests == (
        expected,
    )


def test_a_region_may_narrow_its_sides_strip(tmp_path):
    zones = "zones: {a: {side: attacker, within: 12}, d: {side: defender, within: 12}}"
    text = script(ANYWHERE, deploy("[own zone, beyond 6 of corners]"), top=zones)
    assert read_scenario(saved(tmp_path, text)).steps[1].region.tests[0] == RegionTest(Anchor("zone", "own"))
