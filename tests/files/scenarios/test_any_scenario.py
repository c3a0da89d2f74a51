"""Whatever script the reader accepts, the referee can play."""

import os
import random

import yaml

from game.files.catalogue import make_matchup
from game.files.errors import FileError
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.model.units import Whereabouts

GAMES = int(os.environ.get("SIXBYFOUR_FUZZ", "80")) // 8
SIDES = ("attacker", "defender")
GROUPS = {"attacker": ["a1", "a2"], "defender": ["d1", "d2"]}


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
