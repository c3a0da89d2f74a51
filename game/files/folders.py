"""Where the player's own files live. A folder is made when something is first written to it."""

import os
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("SIXBYFOUR_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("sixbyfour", appauthor=False)


def armies() -> Path:
    return home() / "armies"


def tables() -> Path:
    return home() / "tables"


def scenarios() -> Path:
    return home() / "scenarios"


def saves() -> Path:
    return home() / "saves"
