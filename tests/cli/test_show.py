import json
from pathlib import Path

import pytest

from game.rules.model.actions import Remark
from tests.play.games import after_set_up, finished

UNIT = "id name side slot type points size bought_with group place status traitor models"
ENTRY = "at kind unit target dice moved stopped_by text"
BATCH = "at kind unit target dice needs passed moved stopped_by text"


def test_the_shape_of_a_position(run):
    game = after_set_up()
    game.save("game.json")
    shown = run("show game.json --json").json
    assert " ".join(shown) == "scenario points at turn over score winner why scoring markers table units log"
    assert (shown["at"], shown["score"].keys(), shown["winner"]) == (game.at, {"attacker", "defender"}, None)
    assert " ".join(shown["table"]) == "width depth edges terrain"
    assert set(shown["table"]["edges"].values()) == {"north", "south"}
    assert {" ".join(unit) for unit in shown["units"]} == {UNIT}
    assert {" ".join(entry) for entry in shown["log"]} == {ENTRY}
    for unit in shown["units"]:
        footprints = game.view().units[unit["id"]].footprints
        assert len(unit["models"]) == (unit["size"] if unit["place"] == "table" else 0)
        for model, footprint in zip(unit["models"], footprints, strict=True):
            assert " ".join(model) == "x y facing base"
            assert (model["x"], model["y"]) == pytest.approx(footprint.point, abs=1e-6)
            assert len(model["base"]) == (1 if footprint.base.is_round else 2)


def test_the_first_moment_and_terrain(run):
    run("setup pursuit --points 500 --out game.json")
    shown = run("show game.json --json --at 0").json
    assert shown["table"]["edges"] == {"attacker": None, "defender": None}
    assert {" ".join(piece) for piece in shown["table"]["terrain"]} == {"kind impassable outline"}
    assert {unit["place"] for unit in shown["units"]} == {"undeployed"}


def test_batches_of_dice_say_what_they_needed(run):
    finished().save("game.json")
    batches = [
        e for e in run("show game.json --json").json["log"] if e["kind"] in ("to_hit", "to_wound", "save")
    ]
    assert {" ".join(entry) for entry in batches} == {BATCH}
    assert all(entry["passed"] == sum(face >= entry["needs"] for face in entry["dice"]) for entry in batches)


def test_at_all_gives_each_action_a_line_with_its_own_log(run):
    game = after_set_up()
    game.save("game.json")
    lines = [json.loads(line) for line in run("show game.json --json --at all").out.splitlines()]
    assert [line["at"] for line in lines] == list(range(1, game.at + 1))
    whole = run("show game.json --json").json
    assert [entry for line in lines for entry in line["log"]] == [e for e in whole["log"] if e["at"]]
    assert all(entry["at"] == line["at"] for line in lines for entry in line["log"])
    assert {**lines[6], "log": None} == {**run("show game.json --json --at 7").json, "log": None}


def test_text_names_every_unit_and_no_path(run):
    game = finished()
    game.save("somewhere.json")
    text = run("show somewhere.json").out
    assert all(f"{unit.id} " in text and unit.name in text for unit in game.view().units.values())
    assert "somewhere" not in text


def test_what_players_typed_cannot_steer_the_terminal(run):
    game = after_set_up()
    game.act(Remark("\x1b[2JGotcha"))
    game.save("game.json")
    text = run("show game.json").out
    assert ("Gotcha" in text, "\x1b" in text) == (True, False)


def test_a_moment_past_the_end_is_a_wrong_call(run):
    after_set_up().save("game.json")
    ran = run("show game.json --at 9999 --json")
    assert (ran.status, ran.out, f"only {after_set_up().at} actions" in ran.err) == (2, "", True)


@pytest.mark.parametrize(("name", "begins"), [("a.png", b"\x89PNG"), ("a.GIF", b"GIF8"), ("a.html", b"<!")])
def test_export(run, name, begins):
    after_set_up().save("game.json")
    assert run(f"export game.json --out {name} --at 9 --as attacker --width 400").status == 0
    assert Path(name).read_bytes().startswith(begins)
