"""Files as players have them, written by the released program. Never write these again; add new ones."""

import gzip
from pathlib import Path

VERSION_1 = Path(__file__).parent / "version_1"
SAVES = {path.stem: path for path in sorted(Path(__file__).parent.glob("version_*/saves/*.gz"))}
"""Each packed save or autosave, by the name that it has when unpacked."""


def save_bytes(name):
    return gzip.decompress(SAVES[name].read_bytes())


def unpack_save(name, folder):
    """Writes a kept save into a folder, and returns its path."""
    path = folder / name
    path.write_bytes(save_bytes(name))
    return path


def holds(whole, part):
    """Returns whether some JSON has all that is in another. Fields may have been added."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part
