"""Whatever script the reader accepts, the referee can play."""

import copy
import random
import re
from functools import cache

import yaml

from game.briefing.build import make_briefing
from game.bundled import SCENARIOS
from game.files.catalogue import make_matchup
from game.files.errors import FileError
from game.files.scenarios.scenario_files import read_scenario
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.missions.scoring import outcome
from game.rules.model.units import Whereabouts
from tests.files.scenarios.fixtures import EVERY_KEY, MISSIONS
from tests.fuzzing import ROUNDS, fuzz, mistyped, places, read_or_refused

GAMES = ROUNDS // 8
SIDES = ("attacker", "defender")
GROUPS = {"attacker": ["a1", "a2"], "defender": ["d1", "d2"]}
PROSE = ("about", "story", "aims", "text", "title")


def any_step(rng):
    side, other = rng.sample(SIDES, 2)
    who = rng.choice((side, side, "winner", "loser"))
    own = {"side": side, "group": rng.choice(GROUPS[side])}
    return rng.choice(
        [
            {"step": "roll off"},
            {"step": "deploy", "side": who, "alternate": rng.random() < 0.3},
            {"step": "deploy", **own},
            {"step": "line up", **own, "edge": rng.choice(SIDES), "ranks": rng.randint(1, 4)},
            {"step": "line up", **own, "edge": rng.choice(SIDES), "behind": rng.choice(GROUPS[other])},
            {"step": "rolled move", **own, "dice": rng.choice(("D6", "4D6", "20D6")), "towards": "own edge"},
            {"step": "rolled move", **own, "dice": "3D6", "towards": "quarry"},
        ]
    )


def any_script(rng):
    chart = {"chart": dict.fromkeys(("hq", "elites", "troops", "fast attack", "heavy support"), "0+")}
    forces, steps, battle = dict.fromkeys(SIDES, chart), [], {"turns": 1}
    for side, (chosen, rest) in GROUPS.items():
        if rng.random() < 0.3:
            forces[side] = chart | {"lots": {chosen: "3/4", rest: "1/2"}}
        else:
            quota = {"units": rng.randint(1, 3), "per": 250}
            steps.append({"step": "split", "side": side, "quota": quota, "chosen": chosen, "rest": rest})
    steps.append({"step": "choose edge", "side": rng.choice(SIDES), "edges": rng.choice(("long", "short"))})
    steps += [any_step(rng) for _ in range(rng.randint(1, 4))]
    steps += [{"step": "deploy", "side": side} for side in SIDES if rng.random() < 0.7]
    if rng.random() < 0.3:
        steps.insert(
            rng.randint(0, len(steps)), {"step": "pick in secret", "side": rng.choice(SIDES), "share": 0.5}
        )
        battle["turncoats"] = {"interrupt": rng.random() < 0.5}
    for hook in ("reserves", "routed", "opening move"):
        if rng.random() < 0.4:
            group = rng.choice(GROUPS[rng.choice(SIDES)])
            battle[hook] = group if hook == "reserves" else {"group": group}
    zones = {side: {"side": side, "within": 12} for side in SIDES}
    return {"forces": forces, "zones": zones, "steps": [*steps, "first turn"], "battle": battle}


def accepted_scripts(folder):
    rng, path = random.Random(1), folder / "script.yaml"
    while True:
        path.write_text(text := yaml.safe_dump(any_script(rng), default_flow_style=None))
        try:
            yield text, make_matchup(path, points=250, table="open")
        except FileError:
            continue


def test_an_accepted_script_sets_every_unit_up_and_plays_to_the_end(tmp_path):
    for seed, (text, matchup) in zip(range(GAMES), accepted_scripts(tmp_path), strict=False):
        game = Game.new(matchup, seed=seed)
        play_until(game, lambda view: view.set_up)
        assert all(unit.place is not Whereabouts.UNDEPLOYED for unit in game.view().units.values()), text
        play_until(game, lambda view: view.over)
        assert game.view().over, text


@cache
def written_missions():
    """Returns each mission as plain data without its prose, and every value that they give each key."""
    paths = [*sorted(SCENARIOS.glob("*.yaml")), *MISSIONS.values(), EVERY_KEY]
    scripts = [without_prose(yaml.load(path.read_text("utf-8"), yaml.BaseLoader)) for path in paths]
    values = {}
    for container, key in places(scripts):
        values.setdefault(key, []).append(container[key])
    return scripts, values


def without_prose(value):
    if isinstance(value, dict):
        return {key: without_prose(each) for key, each in value.items() if key not in PROSE}
    return list(map(without_prose, value)) if isinstance(value, list) else value


def rewrite(script, rng):
    """Makes one change of a kind that an author might, so that most scripts still make sense."""
    scripts, values = written_missions()
    part = rng.choice([key for key in ("steps", "battle", "battle", "regions", "groups") if script.get(key)])
    container, key = rng.choice(list(places(script[part])))
    old, how = container[key], rng.random()
    if how < 0.2:
        del container[key]
    elif isinstance(container, list):
        moved = container.pop(key) if how < 0.7 else copy.deepcopy(old)
        container.insert(rng.randint(0, len(container)), moved)
    elif how < 0.45:
        hook, value = rng.choice([pair for other in scripts for pair in other.get("battle", {}).items()])
        script.setdefault("battle", {})[hook] = copy.deepcopy(value)
    elif isinstance(old, str) and re.search(r"\d", old):
        container[key] = re.sub(r"\d+", rng.choice(("0", "1", "2", "7", "30", "100")), old, count=1)
    else:
        container[key] = copy.deepcopy(rng.choice(values[key]))


def play_a_changed_mission(rng, folder):
    script, path = copy.deepcopy(rng.choice(written_missions()[0])), folder / "changed.yaml"
    for _ in range(rng.randint(1, 3)):
        rewrite(script, rng)
    text = yaml.safe_dump(script, default_flow_style=None, sort_keys=False, allow_unicode=True, width=500)
    path.write_text(mistyped(text, rng) if rng.random() < 0.2 else text, encoding="utf-8")
    print(path.read_text(encoding="utf-8"))
    if not (scenario := read_or_refused(read_scenario, path)):
        return False
    options = {option.name: rng.choice(list(option.values)) for option in scenario.options}
    families = rng.choices(("horde", "elite", "mechanised"), k=2)
    if not (matchup := read_or_refused(make_matchup, path, *families, 250, "open", options)):
        return False
    make_briefing(matchup)
    game, last_turn = Game.new(matchup, seed=rng.randrange(1000)), rng.choice((1, 1, 2, 99))
    play_until(game, lambda view: view.turn > last_turn, leave_out=True)
    make_briefing(game.view())
    outcome(game.view())
    game.save(folder / "game.json")
    assert Game.open(folder / "game.json").view() == game.view()
    return True


def test_a_changed_mission_is_refused_or_can_be_briefed_played_and_saved(tmp_path):
    assert ROUNDS / 20 < fuzz(play_a_changed_mission, ROUNDS // 3, tmp_path) < ROUNDS // 3
