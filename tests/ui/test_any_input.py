"""Random input on the whole window.

SIXBYFOUR_MONKEY sets how many inputs each run has, and SIXBYFOUR_MONKEY_SEEDS the runs, as in `1 2 3`.
A run of 10,000 or more must reach every screen, tool and question. A shorter one must reach nine in ten of
the screens and questions, because which of the rarest it meets is a matter of luck.
"""

import os
import pkgutil
import random
from importlib import import_module
from io import BytesIO
from types import SimpleNamespace
from typing import get_args

import pytest
from msgspec.structs import replace
from PIL import Image

from game import ui
from game.advisor.skills import Skill
from game.bundled import ASSETS, SCENARIOS
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.model.actions import Shoot
from game.rules.model.questions import Question
from game.ui.kit.screen import Screen
from game.ui.table_screen.tools.tool import Tool
from tests.files.lists.samples import SHEET, TYPED
from tests.files.rosters import builder
from tests.play import games
from tests.rules.attacks.skirmish import ruled
from tests.ui.invariants import Watcher
from tests.ui.monkey import EVERY_STEP, MISSIONS, Monkey

INPUTS = int(os.environ.get("SIXBYFOUR_MONKEY", 1000))
SEEDS = os.environ.get("SIXBYFOUR_MONKEY_SEEDS", "4").split()
RULES = [
    "blessing: {when: own turn, who: a friend within 12, test: Ld, set: {T: +1}}",
    "omen: {when: own turn, text: Roll for the omen., override: stat}",
]


def in_battle(mission, seed):
    """In turn 3, waiting for the result of its first shot, if it has one: few whims get so far."""
    matchup = games.matchup(mission.lower().replace(" ", "-"))
    armies = {side: replace(army, **ruled(RULES)) for side, army in matchup.armies.items()}
    game = Game.new(replace(matchup, armies=armies), seed=seed)
    play_until(game, lambda view: view.turn == 3)
    start = game.at
    while game.question and game.view().turn == 3:
        if isinstance(shot := game.suggestion(), Shoot):
            game.act(Shoot(shot.unit, shot.target, by_hand=True))
            return game
        game.take_suggestion()
    return game.until(start)


def files_to_drop(folder, chance):
    """One or more of each kind, and each of those cut off and scrambled."""
    folder.mkdir()
    battles = {name: folder / f"{name}.json" for name in MISSIONS}
    for name, path in battles.items():
        in_battle(name, chance.randrange(1000)).save(path)
    battles["Every Step"] = folder / "every step.json"
    games.new(EVERY_STEP).save(battles["Every Step"])
    battles["Finished"] = folder / "finished.json"
    finished = Game.open(battles["Rebellion"], seed=1)
    play_until(finished, lambda view: view.over)
    finished.save(battles["Finished"])
    samples = ["rules.yaml", "armies/elite-250.yaml", "armies/mechanised-500.yaml", "tables/ruined-town.yaml"]
    contents = {
        path.name: path.read_bytes()
        for path in (SCENARIOS / "rebellion.yaml", *map(ASSETS.joinpath, samples))
    }
    contents["levy.ros"] = builder.saved(*builder.levy())
    contents["watch.ros"] = builder.as_xml(
        builder.document(builder.unit("Watch", builder.troopers(7), points=50))
    )
    Image.linear_gradient("L").save(photograph := BytesIO(), "PNG")
    contents["table.png"] = photograph.getvalue()
    Image.radial_gradient("L").save(portrait := BytesIO(), "JPEG")
    contents["reeve.jpg"] = portrait.getvalue()
    contents |= {"list.txt": TYPED.encode(), "sheet.csv": SHEET.encode()}
    contents["our rules.yaml"] = "\n  ".join(["special rules:", *RULES]).encode()
    save = contents["game.json"] = battles["Rebellion"].read_bytes()
    spoilt = {"empty.yaml": b"", "noise.rosz": chance.randbytes(300)}
    spoilt["newer.json"] = save.replace(b'"version": ', b'"version": 9', 1)
    for name, data in contents.items():
        at = chance.randrange(len(data))
        spoilt |= {
            f"cut {name}": data[:at],
            f"scrambled {name}": data[:at] + chance.randbytes(3) + data[at + 3 :],
        }
    for name, data in (contents | spoilt).items():
        (folder / name).write_bytes(data)
    good, broken = ([folder / name for name in names] for names in (contents, [*spoilt, "missing.yaml"]))
    return SimpleNamespace(
        battles=battles,
        pictures=[folder / name for name in ("table.png", "reeve.jpg", "scrambled reeve.jpg")],
        lists=[folder / "list.txt", folder / "sheet.csv"],
        good=good,
        broken=[*broken, folder],
    )


def kinds_of(base):
    """The product's own that nothing is built on, so that a new screen or tool must be reached too."""
    heirs = [heir for heir in base.__subclasses__() if heir.__module__.startswith("game.")]
    return {name for heir in heirs for name in kinds_of(heir)} or {base.__name__}


def to_reach(thorough):
    for module in pkgutil.walk_packages(ui.__path__, "game.ui."):
        import_module(module.name)
    wanted = kinds_of(Screen) | {question.__name__ for question in get_args(Question)}
    wanted |= {"undo", "ReplayTool", "MoveByHandTool", *((mission, 3) for mission in MISSIONS)}
    wanted |= {"QuarterChoiceTool", "PlaceTool", "NoticeTool", "HoldInReserve"}
    wanted |= {"ComputerTool", *(("seats", count) for count in range(3))}
    wanted |= {("coach", "hint"), ("coach", "reason"), ("list", "pasted"), ("picture", "unit")}
    if thorough:
        wanted |= {("coach", "review"), ("list", ".txt"), ("list", ".csv"), ("picture", "table"), "own rule"}
        wanted |= {("skill", skill) for skill in Skill}
        wanted |= kinds_of(Tool) | {
            "SameDiceRematch",
            "NewDiceRematch",
            "Shift",
            "SetWounds",
            "SetStatus",
            "AdjustScore",
        }
        wanted |= {(mission, stage) for mission in MISSIONS for stage in (*range(7), "over")}
        wanted |= {("ArmyScreen", "edited"), ("TableEditor", "edited")}
    return wanted


@pytest.mark.parametrize("seed", SEEDS)
def test_no_input_breaks_the_window(seed, tmp_path, monkeypatch):
    files = files_to_drop(tmp_path / "Downloads", random.Random(seed))
    thorough = INPUTS >= 10_000
    watcher, wanted = Watcher(seed, tmp_path, monkeypatch), to_reach(thorough)
    monkey, may_miss = Monkey(seed, files, watcher), 0 if thorough else len(wanted) // 10
    try:
        # Any change to a screen sends it another way, so it may take longer to get about.
        while monkey.inputs < INPUTS or (
            len(wanted - watcher.seen.keys()) > may_miss and monkey.inputs < INPUTS + 10_000
        ):
            monkey.act()
        watcher.finish_work()
    finally:
        print(f"Seed {seed}, {monkey.inputs:,} inputs, ending:", *monkey.recent, sep="\n")
    missed = wanted - watcher.seen.keys()
    assert len(missed) <= may_miss, f"It never reached {missed}"
