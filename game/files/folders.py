"""Where the player's own files live. A folder is made when something is first written to it."""

import os
import sys
from pathlib import Path
from string import ascii_uppercase


def home() -> Path:
    """Returns the player's folder: SIXBYFOUR_HOME if that is set, or else the system's usual place."""
    if chosen := os.environ.get("SIXBYFOUR_HOME"):
        return Path(os.path.expanduser(chosen))
    from platformdirs import user_data_path

    return user_data_path("sixbyfour", appauthor=False)


def usual_places() -> dict[str, Path]:
    """Returns the folders and disks where people keep files, by name, as far as this computer has them."""
    import platformdirs

    places = {
        "Home": Path(os.path.expanduser("~")),
        # OneDrive moves these, and other languages rename them.
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
    }
    return {name: path for name, path in places.items() if os.path.isdir(path)} | _disks()


def _disks() -> dict[str, Path]:
    if sys.platform == "win32":
        import ctypes

        # Looking into each drive instead would wait for any network drive that is out of reach.
        present = ctypes.windll.kernel32.GetLogicalDrives()
        roots = [f"{letter}:\\" for bit, letter in enumerate(ascii_uppercase) if present >> bit & 1]
        return {root: Path(root) for root in roots}
    return {"Computer": Path("/Volumes" if sys.platform == "darwin" else "/")}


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
