"""Tries a download as a player would get it: unpacked somewhere else, and with no Python to be found.

The arguments are the archive and, for the Windows download on Linux, Wine.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageGrab

_PATIENCE = 300
"""Seconds for any one step, which is enough for Wine on a busy machine."""
_ACCENT = (240, 138, 60)
# Between them, the names need each font package.
_NAMES = ["--attacker-name", "死の部隊 ≒", "--defender-name", "Ярл فرقة 🐉"]
_LIST = """\
Captain - 60
10 Riflemen - 100
"""


class Program:
    """An unpacked download, and a folder for it to work in."""

    def __init__(self, archive: Path, scratch: Path, launcher: list[str]) -> None:
        place = scratch / "Jörg’s downloads"
        shutil.unpack_archive(archive, place)
        [self.folder] = place.iterdir()
        names = ("SixByFour", "SixByFour.exe", "SixByFour.app/Contents/MacOS/SixByFour")
        [program] = [self.folder / name for name in names if (self.folder / name).is_file()]
        self.call = [*launcher, str(program)]
        self.work = scratch
        hidden = ("PYTHON", "WINEPATH", "LD_", "SDL_", "WAYLAND_")
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
        self.environment |= {
            "PATH": str(scratch),
            "SIXBYFOUR_HOME": "home",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }

    def start(self, *words: str) -> subprocess.Popen[bytes]:
        """Starts the program, with a pipe for each standard stream."""
        print("  SixByFour", ascii(" ".join(words))[1:-1], flush=True)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*self.call, *words], cwd=self.work, env=self.environment, **pipes)

    def run(self, line: str, *more: str, status: int = 0) -> str:
        """Runs a command, checks its exit status, and returns its output, or its errors if it should fail."""
        return finish(self.start(*line.split(), *more), status)


def finish(process: subprocess.Popen[bytes], status: int = 0) -> str:
    """Waits for the program to exit with this status, and returns what `Program.run` does."""
    try:
        out, errors = (data.decode(errors="replace") for data in process.communicate(timeout=_PATIENCE))
    finally:
        process.kill()
    expect(process.returncode == status, f"it exited with {process.returncode}, not {status}:\n{out}{errors}")
    return errors if status else out


def expect(held: object, fault: str) -> None:
    """Stops the trial with a fault, unless something held."""
    if not held:
        sys.exit(f"The download does not work: {fault}")


def try_commands(program: Program) -> None:
    """Runs each command that needs no window, and reads what it made."""
    run, work = program.run, program.work
    version = program.folder.name.split("-")[1]
    expect(run("--version").strip() == f"Six by Four {version}", "it gives another version")
    expect("gone.json" in run("show gone.json", status=1), "it does not name a missing file")
    expect("usage" in run("nonsense", status=2), "it does not explain a wrong call")

    run("setup pursuit --points 500 --seed 1 --out set-up.json", *_NAMES)
    run("autoplay set-up.json --seed 1 --out ended.json")
    expect(json.loads(run("show ended.json --json"))["over"], "the game did not end")

    run("export ended.json --out game.png")
    run("export ended.json --highlights --width 480 --out game.gif")
    with Image.open(work / "game.png") as picture, Image.open(work / "game.gif") as animation:
        expect(picture.entropy() > 3 and animation.n_frames > 1, "a picture is blank or still")
    for kind in ("--out report.html", "--sheet --out sheet.html"):
        run(f"export ended.json {kind}")
        expect("死の部隊" in (work / kind.split()[-1]).read_text("utf-8"), "a page lacks a player's name")

    (work / "list.txt").write_text(_LIST)
    run("import list.txt --out army.yaml")
    expect("Riflemen" in run("check army.yaml"), "an imported army lacks its unit")

    # Nothing above loads Shapely or NumPy. This mission needs the first, and `hard` the second.
    games = "simulate onslaught --points 500 --games 2 --seed 1 --attacker-player hard --json"
    one, two = (run(f"{games} --cores {cores}") for cores in (1, 2))
    expect(json.loads(two)["games"] == 2 and one == two, "two cores do not give what one does")


def try_window(program: Program, *words: str) -> None:
    """Opens the window and closes it. Under X, it looks at it too."""
    process = program.start(*words)

    def wait_for(sign: Callable[[], object], fault: str) -> None:
        end = time.monotonic() + _PATIENCE
        while not sign():
            if process.poll() is not None:
                finish(process)
            expect(process.poll() is None and time.monotonic() < end, fault)
            time.sleep(0.5)

    try:
        if sys.platform != "linux":
            # Looking at the screen and pressing keys would need the user's permission.
            time.sleep(15)
            if process.poll() is not None:
                expect(False, f"the window closed by itself. {finish(process)}")
            return
        wait_for(lambda: _shows_main_button(bool(words)), "the window did not show the right screen")
        pointer = subprocess.check_output(["xdotool", "mousemove", "600", "300", "getmouselocation"])
        window = pointer.split(b"window:")[1].strip()
        subprocess.run(["xdotool", "windowfocus", window, "sleep", "1", "key", "ctrl+q"], check=True)
        finish(process)
    finally:
        process.kill()


def _shows_main_button(on_the_right: bool) -> bool:
    """The start screen has its orange button in the left third, and a game has its own in the right."""
    screen = ImageGrab.grab()
    left = screen.width * 2 // 3 if on_the_right else 0
    third = screen.crop((left, 0, left + screen.width // 3, screen.height))
    return any(colour == _ACCENT and count > 4000 for count, colour in third.getcolors(1 << 24))


def main(archive: str, *launcher: str) -> None:
    """Tries the commands, the window on its own, and the window on a dropped save."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        program = Program(Path(archive), Path(scratch), [*launcher])
        for name in ("README.txt", "SixByFour.png", "licences/INDEX.txt"):
            expect((program.folder / name).is_file(), f"it lacks {name}")
        try_commands(program)
        try_window(program)
        try_window(program, "set-up.json")
        for report in Path(scratch, "home", "reports").glob("*"):
            expect(False, f"it wrote a crash report:\n{report.read_text('utf-8')}")


if __name__ == "__main__":
    main(*sys.argv[1:])
