import shutil
from pathlib import Path

import pytest

from game.bundled import ASSETS, SCENARIOS
from game.files import folders
from tests.cli.test_check import ROSTER

SETUP = "setup pursuit --points 250 --seed 1"


@pytest.mark.parametrize(
    "line",
    [
        f"{SETUP} --out old.json",
        "autoplay game.json --seed 1 --out old.json",
        "import levy.ros --out old.yaml",
        "export game.json --width 400 --out old.png",
    ],
)
def test_a_replaced_file_is_kept_and_only_standard_error_says_so(run, line):
    Path("levy.ros").write_text(ROSTER)
    run(f"{SETUP} --out game.json")
    first, out = run(line), Path(line.split()[-1])
    written = out.read_bytes()
    out.write_text("corrected by hand")
    second = run(line)
    (backup,) = folders.backups().iterdir()
    assert (second.status, second.out, out.read_bytes()) == (0, first.out, written)
    assert backup.read_text() == "corrected by hand"
    assert str(backup) in second.err and "Replaced" not in first.err


def test_autoplay_may_replace_its_own_save(run):
    run(f"{SETUP} --out game.json")
    before = Path("game.json").read_bytes()
    assert run("autoplay game.json --seed 1 --out game.json").status == 0
    assert [path.read_bytes() for path in folders.backups().iterdir()] == [before]


@pytest.mark.parametrize(
    ("source", "own", "line"),
    [
        (ASSETS / "armies/horde-250.yaml", "mine.yaml", f"{SETUP} --attacker ./mine.yaml"),
        (
            ASSETS / "armies/horde-250.yaml",
            "home/armies/mine.yaml",
            f"{SETUP} --defender Mine --allow-illegal",
        ),
        (ASSETS / "tables/open.yaml", "home/tables/mine.yaml", f"{SETUP} --table mine"),
        (SCENARIOS / "pursuit.yaml", "mine.yaml", "setup mine.yaml --points 250"),
        (ASSETS / "rules.yaml", "home/rules.yaml", SETUP),
        ("game.json", "game.html", "export game.html"),
    ],
)
def test_a_commands_own_input_is_never_replaced_by_another_kind_of_file(run, source, own, line):
    run(f"{SETUP} --out game.json")
    Path(own).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, own)
    ran = run(f"{line} --out {own}")
    assert ran.status == 2 and "would be lost" in ran.err
    assert Path(own).read_bytes() == Path(source).read_bytes()
