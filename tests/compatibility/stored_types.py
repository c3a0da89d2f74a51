"""Today's description of what saves and the settings file hold, and the snapshots of version 1."""

import json
from functools import reduce
from operator import or_
from pathlib import Path

import game.rules.gate  # noqa: F401 - importing the rules is what defines their tasks
from game.files.saves.layout import Amendment, Body, Change, Heading
from game.files.saves.record import Record, Summary
from game.files.settings import Settings
from game.rules.actions import Secret
from game.rules.events import Owed
from game.rules.tasks import task_types
from tests.compatibility.wire_format import describe

VERSION_1 = Path(__file__).parent / "version_1"
"""The released program wrote everything in this folder. Never write these files again; add new ones."""


def snapshot(name):
    return json.loads((VERSION_1 / f"{name}-format.json").read_bytes())


def save_format():
    tasks = sorted(task_types(), key=lambda kind: kind.__struct_config__.tag)
    roots = {"record": Record, "summary": Summary}
    envelope = {"heading": Heading, "body": Body, "amendment": Amendment, "change": Change}
    return describe(roots | envelope, stored_as={Owed: reduce(or_, tasks), Secret: str})


def settings_format():
    return describe({"settings": Settings})
