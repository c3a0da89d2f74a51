"""Any roster gives an army that can be saved, or a clear refusal."""

import random

import pytest

from game.files.armies.army_files import parse_army
from game.files.armies.writer import army_text
from game.files.errors import FileError
from game.files.rosters import is_roster, read_roster
from tests.files.rosters.builder import VERSIONS, body, gun, hull, levy, line, pick, saved, zipped

NAMES = [
    *("Pikeman", "Pikemen", "Pike Squad", "Pike Platoon", "Command Squad", "Reeve", "Wagon", "Gun Team"),
    *(
        "9 Pikemen",
        "2x Musket",
        "Power Fist",
        "Frag Grenades",
        "Jump Pack",
        "Bike",
        "No",
        "010",
        "-",
        "",
        "a: [b",
    ),
]
CELLS = [
    *("", "-", "0", "3", "7+", "99", "100", "4(5)", "2+1", "D6", "3/5+", "4++", "14/11", "-1", "½", "²", "٣"),
    *(
        "Template",
        "Melee",
        'G12-48"',
        "48-12",
        "User x2",
        "Heavy D3",
        "Heavy 0",
        "Pistol 2",
        "9" * 50,
        "(",
        "#",
    ),
]
SLOTS = [None, None, "HQ", "Troops", "Dedicated Transport", "Transport", "Vehicle", "Character"]


def any_line(rng):
    name, cells = rng.choice([body, body, hull, gun, gun, line])(rng.choice(NAMES))
    for key in rng.sample([*cells, "WS", "Capacity", "Type", "Inv"], rng.randrange(3)):
        cells[key] = rng.choice(CELLS)
    return name, cells


def any_selection(rng, depth):
    children = [any_selection(rng, depth - 1) for _ in range(rng.randrange(4) if depth else 0)]
    return pick(
        rng.choice(NAMES),
        *(any_line(rng) for _ in range(rng.choice([0, 0, 1, 1, 2]))),
        *children,
        kind=rng.choice(["unit", "model", "upgrade", "upgrade"]),
        number=rng.choice([1, 1, 1, 1, 2, 3, 9, 0]),
        points=rng.choice([0, 0, 5, 12.5, 40, 0.1, -3]),
        slot=rng.choice(SLOTS),
    )


def cost_of(choice):
    return choice["points"] + sum(map(cost_of, choice["children"]))


@pytest.mark.parametrize("seed", range(4))
def test_any_tree_of_selections_keeps_its_points_and_reads_back(seed):
    rng = random.Random(seed)
    for _ in range(60):
        choices = [pick("Reeve", points=500), *(any_selection(rng, 3) for _ in range(2))]
        army, _ = read_roster(saved(*choices, version=rng.choice(VERSIONS)), "levy.ros")
        assert army.points == pytest.approx(sum(map(cost_of, choices)))
        assert parse_army(army_text(army), "levy.yaml").army == army


@pytest.mark.parametrize(
    "sound",
    [saved(*levy()), saved(*levy(), version="json"), zipped({"levy.ros": saved(*levy())})],
    ids=["xml", "json", "zip"],
)
def test_damaged_bytes_give_an_army_or_a_refusal(sound):
    rng = random.Random(1)
    refused = 0
    for _ in range(300):
        data = bytearray(sound)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            piece = rng.choice(
                [rng.randbytes(1), rng.randbytes(1), b"", rng.choice(CELLS).encode(), b"\\ud800"]
            )
            data[at : at + rng.choice([1, 1, 1, 20])] = piece
        is_roster(bytes(data))
        try:
            assert read_roster(bytes(data), "levy.ros")[0].entries
        except FileError as error:
            assert str(error).startswith("levy.ros")
            refused += 1
    assert refused > 100
