from pathlib import Path

import pytest

from game.bundled import ASSETS, SCENARIOS
from tests.play.games import after_set_up

ARMY = """
name: Patrol
units:
  - {name: Captain, slot: hq, points: 40, models: 1, rules: [dashing]}
  - name: Squad
    slot: troops
    points: 75
    models: 10
    transport: {name: Carrier, points: 70, type: vehicle, capacity: 12, models: [{base: 4.75x3.5in}]}
"""
ROSTER = """<?xml version="1.0" encoding="UTF-8"?>
<roster name="Levy" xmlns="http://www.battlescribe.net/schema/rosterSchema"><forces><force name="Force">
<selections><selection name="Spears" type="unit" number="1">
  <categories><category name="Troops" primary="true"/></categories>
  <selections><selection name="Spearman" type="model" number="8">
    <costs><cost name="pts" value="48"/></costs>
  </selection></selections>
</selection></selections></force></forces></roster>
"""


def test_an_army(run):
    Path("army.yaml").write_text(ARMY)
    checked = run("check army.yaml --json").json
    assert list(checked) == ["name", "points", "warnings", "units"]
    assert (checked["name"], checked["points"]) == ("Patrol", 185)
    assert [unit["points"] for unit in checked["units"]] == [40, 75, 70]
    carrier = {"name": "Carrier", "slot": "none", "type": "vehicle", "points": 70, "size": 1}
    assert checked["units"][2].items() >= {**carrier, "bought_with": "A2"}.items()
    assert run("check army.yaml").out.startswith("Patrol: 185 points, 3 units, 12 models\n")


def test_every_fault_goes_to_standard_error_with_its_line(run):
    Path("army.yaml").write_text(ARMY.replace("slot: hq", "slot: boss").replace("points: 75", "points: lots"))
    for flags in ("", "--json"):
        ran = run(f"check army.yaml {flags}")
        assert (ran.status, ran.out) == (1, "")
        assert [line.split(" ")[0] for line in ran.err.splitlines()] == ["army.yaml:4:", "army.yaml:7:"]


@pytest.mark.parametrize(
    ("kind", "source"),
    [
        ("scenario", SCENARIOS / "pursuit.yaml"),
        ("table", ASSETS / "tables" / "crossroads.yaml"),
        ("rules", ASSETS / "rules.yaml"),
        ("save", None),
    ],
)
def test_other_files_are_told_apart_by_what_is_in_them(run, kind, source):
    Path("file").write_bytes(source.read_bytes()) if source else after_set_up().save("file")
    assert run("check file --json").json["kind"] == kind
    assert kind in run("check file").out


def test_an_imported_roster_reads_back_the_same(run):
    Path("levy.ros").write_text(ROSTER)
    imported = run("import levy.ros --out levy.yaml")
    roster, army = (run(f"check {name} --json").json for name in ("levy.ros", "levy.yaml"))
    assert (imported.status, army["points"], army["units"][0]["size"]) == (0, 48, 8)
    assert army["units"] == roster["units"]
    assert imported.err.splitlines() == [f"Warning: {text}" for text in roster["warnings"]]


def test_import_will_not_write_over_the_roster(run):
    Path("levy.ros").write_text(ROSTER)
    assert run("import levy.ros --out ./levy.ros").status == 2
    assert Path("levy.ros").read_text() == ROSTER


def test_a_missing_two_hand_weapons_is_pointed_out(run):
    Path("army.yaml").write_text(
        "name: Host\nweapons: {pistol: {range: 12, S: 3, type: pistol}, axe: {type: melee}}\n"
        "units: [{name: Raiders, slot: troops, points: 50, models: [{count: 5, weapons: [pistol, axe]}]}]"
    )
    assert "`two hand weapons`" in run("check army.yaml").out
    assert "`two hand weapons`" in run("check army.yaml --json").json["warnings"][-1]
