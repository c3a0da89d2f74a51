"""Where the player's own files live. A folder is made when something is first written to it."""

import os
from pathlib import Path


def home() -> Path:
    """Returns the player's folder: SIXBYFOUR_HOME if that is set, or else the system's usual place."""
    if chosen := os.environ.get("SIXBYFOUR_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("sixbyfour", appauthor=False)


def armies() -> Path:
    """Returns the folder of the player's army files and rosters."""
    return home() / "armies"


def tables() -> Path:
    """Returns the folder of the player's table files."""
    return home() / "tables"


def scenarios() -> Path:
    """Returns the folder of the player's scenario files."""
    return home() / "scenarios"


def saves() -> Path:
    """Returns the folder of the player's saved games."""
    return home() / "saves"


def backups() -> Path:
    """Returns the folder of files that were replaced or deleted."""
    return home() / "backups"


def drafts() -> Path:
    """Returns the folder of the editors' unsaved work."""
    return home() / "drafts"
