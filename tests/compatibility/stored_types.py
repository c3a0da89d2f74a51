"""Today's description of what saves and the settings file hold, and the snapshots of version 1."""

import json
from functools import reduce
from operator import or_

from game.files.saves.json_format import AutosaveLine, RecordChange, SaveBody, SaveHeader
from game.files.saves.record import GameRecord, GameSummary
from game.files.settings import Settings
from game.pictures import Picture
from game.rules.engine.tasks import task_types
from game.rules.model.actions import Secret
from game.rules.model.events import PendingTask
from tests.compatibility.kept_files import VERSION_1
from tests.compatibility.wire_format import describe


def snapshot(name):
    return json.loads((VERSION_1 / f"{name}-format.json").read_bytes())


def save_format():
    tasks = sorted(task_types(), key=lambda kind: kind.__struct_config__.tag)
    roots = {"record": GameRecord, "summary": GameSummary}
    envelope = {"heading": SaveHeader, "body": SaveBody, "amendment": AutosaveLine, "change": RecordChange}
    return describe(
        roots | envelope, stored_as={PendingTask: reduce(or_, tasks), Secret: str, Picture: dict[str, str]}
    )


def settings_format():
    return describe({"settings": Settings})
