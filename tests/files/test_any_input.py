"""Damaged files give a value or a refusal, and nothing else. SIXBYFOUR_FUZZ sets the number of rounds."""

import os
import random
import re

import pytest

from game.bundled import ASSETS, SCENARIOS
from game.files.armies.army_files import parse_army
from game.files.armies.writer import army_text
from game.files.errors import FileError
from game.files.file_kinds import file_kind_of
from game.files.rulebook import read_rulebook
from game.files.scenarios.scenario_files import read_scenario
from game.files.tables import read_table
from tests.files.armies.test_army_files import CARELESS, CLEAN

ROUNDS = int(os.environ.get("SIXBYFOUR_FUZZ", "80"))
ODD = [
    *(
        "",
        "-",
        "~",
        "[]",
        "{}",
        "[[]]",
        "[1, 2]",
        "{a: b}",
        "{<<: 1}",
        "*chart",
        "&a",
        "$quota",
        "$",
        "'",
        '""',
    ),
    *(
        "0",
        "-1",
        "1e99",
        "1e-99",
        ".nan",
        "9" * 50,
        "1/0",
        "0.0001",
        "1,5",
        "²",
        "٣",
        "½",
        "D6",
        "x",
        "#1",
        "(",
        "/",
    ),
    *(
        "yes",
        "none",
        "winner",
        "attacker",
        "\t",
        "\u2028",
        "\u200b",
        "é",
        "{by option: quota}",
        "1x1",
        "+",
        "%",
    ),
]


def damaged(text, rng):
    for _ in range(rng.choice((1, 1, 2, 4))):
        lines = text.split("\n")
        words = list(re.finditer(r"[^\s,:\[\]{}]+", text))
        values = list(re.finditer(r"(?<=: )(\[[^][]*\]|\{[^{}]*\}|[^\n,{}\[\]]+)", text))
        if rng.random() < 0.75 and values:
            pool = rng.choice((words, values, values))
            old = rng.choice(pool)
            new = rng.choice((rng.choice(ODD), rng.choice(pool)[0], old[0] + rng.choice(ODD)))
            text = text[: old.start()] + new + text[old.end() :]
        else:
            line = lines.pop(rng.randrange(len(lines)))
            for _ in range(rng.randrange(3)):
                lines.insert(rng.randint(0, len(lines)), line)
            text = "\n".join(lines)
    data = bytearray(text.encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
    if rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)


def army_there_and_back(path):
    army = parse_army(path.read_bytes(), str(path)).army
    try:
        again = parse_army(army_text(army), "written").army
    except FileError as error:
        pytest.fail(str(error))
    assert again == army


def table(path):
    return read_table(path, read_rulebook())


def bundled(path):
    return path.read_text(encoding="utf-8")


SAMPLES = {
    "clean army": (army_there_and_back, CLEAN),
    "careless army": (army_there_and_back, CARELESS),
    "table": (
        table,
        "name: T\nsize: 6x4ft\nterrain:\n  - {kind: wall, at: [9, 9], size: 6x1, turn: 30, cover: 5+}\n"
        "  - kind: rocks\n    sight: clear\n    outline: [[1, 1], {x: 5, y: 1}, [5, 5], [3, 2], [1, 5]]\n",
    ),
    "pursuit": (read_scenario, bundled(SCENARIOS / "pursuit.yaml")),
    "rebellion": (read_scenario, bundled(SCENARIOS / "rebellion.yaml") + "table: {width: 72, depth: 48}\n"),
    "rules": (read_rulebook, bundled(ASSETS / "rules.yaml")),
    "kind": (file_kind_of, CLEAN),
}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_damaged_file_is_read_or_refused(tmp_path, sample):
    read, text = SAMPLES[sample]
    rng, path, refused = random.Random(sample), tmp_path / "damaged.yaml", 0
    for _ in range(ROUNDS):
        path.write_bytes(damaged(text, rng))
        try:
            read(path)
        except FileError as error:
            refused += 1
            assert error.faults
            assert all(fault.file == str(path) and fault.cause.isprintable() for fault in error.faults), error
    assert 0 < refused < ROUNDS
