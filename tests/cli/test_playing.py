from pathlib import Path

import pytest

from game.bundled import SCENARIOS
from game.files.catalogue import make_matchup
from game.play.autosave import Autosave
from game.play.game import Game
from game.rules.model.sides import Side
from tests.play.games import after_set_up, new

SMALL = "--points 500 --table open"
ILLEGAL = """
name: Rabble
units:
  - {name: Mob, slot: troops, points: 600, models: 5}
"""
HUGE = """
name: Titans
units:
  - {name: Chief, slot: hq, points: 50, models: 1}
  - {name: Guard, slot: troops, points: 50, models: 5}
  - {name: Giant, slot: troops, points: 50, type: vehicle, models: [{base: 30x30in}]}
"""


@pytest.fixture
def opened(monkeypatch):
    """What the window is asked to open."""
    calls = []
    monkeypatch.setattr("game.ui.launch.open_window", lambda *call: calls.append(call) or 0)
    return calls


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_setup_gives_a_legal_1500_point_game_and_stops_before_turn_1(run, mission):
    assert run(f"setup {mission} --seed 1 --out game.json").status == 0
    shown = run("show game.json --json").json
    assert (shown["scenario"], shown["points"], shown["turn"], shown["over"]) == (mission, 1500, 0, False)
    assert "undeployed" not in {unit["place"] for unit in shown["units"]}
    assert not any(unit["traitor"] for unit in shown["units"])
    assert "Set-up complete" in run("show game.json").out
    assert "Set-up: First turn" in run(f"show game.json --at {shown['at'] - 1}").out


def test_the_same_seed_gives_the_same_bytes(run):
    for name, seed in (("a", 4), ("b", 4), ("c", 5)):
        run(f"setup pursuit {SMALL} --seed {seed} --out {name}.json")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes() != Path("c.json").read_bytes()


def test_autoplay_finishes_the_game_and_may_write_over_its_own_save(run):
    after_set_up().save("game.json")
    before = Path("game.json").read_bytes()
    assert run("autoplay game.json --out end.json --seed 2").status == 0
    assert Path("game.json").read_bytes() == before
    run("autoplay game.json --out game.json --seed 2")
    assert Path("game.json").read_bytes() == Path("end.json").read_bytes()
    shown = run("show end.json --json").json
    lead = shown["score"]["attacker"] - shown["score"]["defender"]
    assert (shown["over"], 1 <= shown["turn"] <= 6) == (True, True)
    assert shown["winner"] == ("attacker" if lead > 0 else "defender" if lead else "draw")
    assert run("autoplay end.json --out again.json").status == 0


def test_dictated_dice_and_options_reach_the_game(run):
    ran = run(f"setup pursuit {SMALL} --dice 6,1,1,2,3,4 --option first-turn=defender --out game.json")
    assert "The defender goes first" in ran.out
    log = run("show game.json --json").json["log"]
    assert next(entry["dice"] for entry in log if entry["kind"] == "flee") == [1, 2, 3, 4]


def squads(run):
    run("setup rebellion --seed 1 --traitors none --out loyal.json")
    units = run("show loyal.json --json").json["units"]
    return [unit for unit in units if unit["side"] == "attacker" and not unit["bought_with"]]


def test_traitors_are_known_to_the_defender_alone(run):
    id = min((unit for unit in squads(run) if unit["slot"] != "hq"), key=lambda unit: unit["points"])["id"]
    assert run(f"setup rebellion --seed 1 --traitors {id.lower()} --out plot.json").status == 0
    for flags in ("", "--json", "--as attacker --json --at all"):
        assert run(f"show plot.json {flags}") == run(f"show loyal.json {flags}")
    units = run("show plot.json --as defender --json").json["units"]
    assert [unit["id"] for unit in units if unit["traitor"] and not unit["bought_with"]] == [id]


def test_traitors_are_checked(run):
    units = squads(run)
    hq = next(unit for unit in units if unit["slot"] == "hq")
    everyone = ",".join(unit["id"] for unit in units if unit["slot"] != "hq")
    for pick, cause in ((hq["id"], hq["name"]), (everyone, "375"), ("A99", "A99"), ("D2", "--traitors")):
        ran = run(f"setup rebellion --traitors {pick} --out plot.json")
        assert (ran.status, cause in ran.err, Path("plot.json").exists()) == (1, True, False)


def test_an_illegal_army_gets_every_fault_and_may_play_anyway(run):
    Path("rabble.yaml").write_text(ILLEGAL)
    line = f"setup pursuit {SMALL} --attacker rabble.yaml --out game.json"
    refused = run(line)
    *faults, advice = refused.err.splitlines()
    assert (refused.status, refused.out, len(faults), "--allow-illegal" in advice) == (1, "", 3, True)
    assert not Path("game.json").exists()
    assert run(f"{line} --allow-illegal").status == 0
    assert all(fault in run("show game.json").out for fault in faults)


@pytest.mark.parametrize("command", ["setup rebellion --out game.json"])
def test_an_army_with_no_room_gets_a_clear_message(run, command):
    Path("titans.yaml").write_text(HUGE)
    ran = run(f"{command} {SMALL} --defender titans.yaml")
    assert (ran.status, ran.out, "Giant" in ran.err, "fault of its own" in ran.err) == (1, "", True, False)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("setup persuit --out game.json", "pursuit"),
        ("setup pursuit --attacker missing.yaml --out game.json", "missing.yaml"),
        ("setup pursuit --option first-turn=me --out game.json", "first-turn"),
        (f"setup pursuit {SMALL} --out .", "cannot be written"),
        ("autoplay missing.json --out game.json", "missing.json"),
        ("replay missing.json", "missing.json"),
        ("play missing.json", "missing.json"),
    ],
)
def test_refusals_exit_with_1(run, line, cause):
    ran = run(line)
    assert (ran.status, ran.out, cause in ran.err) == (1, "", True)


def test_the_window_commands(run, opened):
    after_set_up().save("saved")
    for line in ("", f"play pursuit {SMALL}", "play saved", "replay saved"):
        assert run(line).status == 0
    end = after_set_up().at
    expected = [(None, False), (0, False), (end, False), (end, True)]
    assert [(game and game.at, replaying) for game, replaying in opened] == expected
    assert run("play saved --points 500").status == 2


def test_play_makes_an_arranged_pick_before_the_window_opens(run, opened):
    id = min((unit for unit in squads(run) if unit["slot"] != "hq"), key=lambda unit: unit["points"])["id"]
    run(f"play rebellion --traitors {id}")
    [(game, _)] = opened
    assert (game.at, id in game.view(side=Side.DEFENDER).traitors) == (1, True)


def test_a_damaged_save_is_met_with_the_last_good_autosave(run, opened):
    autosave = Autosave(new())
    autosave.keep()
    Path("game.json").write_bytes(autosave.path.read_bytes()[:900])
    ran = run("play game.json")
    assert (ran.status, opened) == (1, [])
    assert ran.err.startswith("game.json: this save is cut off")
    assert f"{autosave.path}: the last good autosave" in ran.err


def test_simulate(run):
    line = f"simulate pursuit {SMALL} --games 2 --seed 3 --cores 1"
    ran = run(f"{line} --json")
    figures = ran.json
    assert figures["games"] == sum(figures["wins"].values()) == 2
    assert all(low <= figures["wins"][side] / 2 <= high for side, (low, high) in figures["intervals"].items())
    assert list(figures["mean_units"]) == ["caught", "rallied", "crossfire", "left_out"]
    assert ran.err.splitlines() == [f"Playing [{'#' * 30}] 2/2"]
    text = run(line).out
    assert "Both sides were played by the suggestions" in text
    assert f"{figures['mean_score']['defender']:,.0f}" in text


GIANTS = f"pursuit {SMALL} --defender huge.yaml --seed 1"


def test_a_unit_with_no_room_stops_a_set_up_unless_it_may_be_left_out(run):
    Path("huge.yaml").write_text(HUGE.replace("30x30in", "80x80in"))
    refused = run(f"setup {GIANTS} --out game.json")
    assert refused.status == 1
    assert "no room for Giant" in refused.err and "--leave-out" in refused.err
    ran = run(f"setup {GIANTS} --leave-out --out game.json")
    assert (ran.status, "Giant had no room" in ran.err) == (0, True)
    units = run("show game.json --json").json["units"]
    assert [unit["name"] for unit in units if unit["place"] == "undeployed"] == ["Giant"]


def test_autoplay_can_leave_a_unit_out(run):
    Path("huge.yaml").write_text(HUGE.replace("30x30in", "80x80in"))
    Game.new(make_matchup("pursuit", defender="huge.yaml", points=500, table="open")).save(Path("new.json"))
    assert "--leave-out" in run("autoplay new.json --seed 1 --out end.json").err
    assert run("autoplay new.json --seed 1 --leave-out --out end.json").status == 0


def test_simulate_counts_the_units_left_out_and_goes_on(run):
    Path("huge.yaml").write_text(HUGE.replace("30x30in", "80x80in"))
    figures = run(f"simulate {GIANTS} --games 2 --cores 1 --json").json
    assert (figures["games"], figures["mean_units"]["left_out"]) == (2, 1)


@pytest.mark.parametrize(("others", "warned"), [("0-3", False), ("0-0", True)])
def test_a_bundled_army_that_the_chart_keeps_small_gets_a_warning(run, others, warned):
    mission = (SCENARIOS / "pitched-battle.yaml").read_text(encoding="utf-8")
    mission = mission.replace("heavy support: 0-3", "heavy support: 0-0").replace("2-6", "2-3")
    Path("mine.yaml").write_text(mission.replace("0-3", others), "utf-8")
    ran = run("setup mine.yaml --points 1000 --table open --seed 1 --out game.json")
    assert (ran.status, "of 1,000 points, because" in ran.err) == (0, warned)


def test_a_save_remembers_only_the_seats_that_were_chosen(run, opened):
    def seats(line):
        assert run(line).status == 0
        return opened.pop()[0].seats

    assert run("setup pursuit --points 500 --seed 1 --defender-player EASY --out game.json").status == 0
    assert run("show game.json --json").json["players"] == {"attacker": "human", "defender": "easy"}
    assert "played by the computer (easy)" in run("show game.json").out
    assert seats("play game.json") == {"defender": "easy"}
    assert seats("play game.json --attacker-player hard --defender-player human") == {"attacker": "hard"}
    assert seats("play pursuit --attacker-player normal") == {"attacker": "normal"}
    assert run("autoplay game.json --attacker-player easy --out ended.json").status == 0
    assert seats("play ended.json") == {"attacker": "easy", "defender": "easy"}


def test_simulate_says_who_played(run):
    line = "simulate pursuit --points 500 --games 1 --seed 1 --defender-player normal --json"
    assert run(line).json["players"] == {"attacker": "easy", "defender": "normal"}


@pytest.mark.parametrize(
    "line", ["play pursuit --attacker-player brutal", "setup pursuit --defender-player human"]
)
def test_a_player_that_the_command_cannot_seat_is_a_wrong_call(run, line):
    ran = run(line)
    assert ran.status == 2 and "easy, normal or hard" in ran.err
