"""What the fuzz tests share. SIXBYFOUR_FUZZ sets the number of rounds, and FUZZ_SEED gives other ones."""

import os
import random
import re

from game.files.armies.army_files import parse_army
from game.files.armies.writer import army_text
from game.files.errors import FileError

ROUNDS = int(os.environ.get("SIXBYFOUR_FUZZ", "80"))
SEED = os.environ.get("FUZZ_SEED", "2")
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
ODD_JSON = [
    *(None, True, 0, -1, 7, 10**30, 10**400, 1e308, -0.5),
    *("", "A1", "D1", "Z9", "attacker", [], {}, [[]]),
]


def fuzz(attempt, rounds, *args):
    """Calls `attempt(rng, *args)` with a seed for each round, and counts the rounds that it accepts."""
    accepted = 0
    for number in range(rounds):
        seed = f"{attempt.__name__} {SEED} {number}"
        try:
            accepted += bool(attempt(random.Random(seed), *args))
        except Exception as error:
            error.add_note(f"The round's seed was {seed!r}.")
            raise
    return accepted


def read_or_refused(read, *args):
    """Returns what was read, or None after a refusal that a player could act on."""
    try:
        return read(*args)
    except FileError as error:
        assert error.faults
        assert all(fault.file and fault.cause and fault.cause.isprintable() for fault in error.faults), error
        return None


def check_reads_back(army):
    written = army_text(army)
    try:
        again = parse_army(written, "written").army
    except FileError as error:
        raise AssertionError(f"{error}\n{written.decode()}") from None
    assert again == army, written.decode()


def mistyped(text, rng):
    """Changes a few of a YAML text's words, values or lines."""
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
    return text


def damaged(text, rng):
    """Mistypes a text, and may also spoil its bytes or cut them off."""
    data = bytearray(mistyped(text, rng).encode(rng.choice(["utf-8"] * 9 + ["utf-16"])))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data[: rng.randint(0, len(data))] if rng.random() < 0.1 else data)


def places(value):
    """Every (container, key) in some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])
