"""Packs the folder that the recipe left in a scratch folder, and prints the archive's name."""

import sys
import tarfile
import zipfile
from pathlib import Path


def pack(folder: Path, into: Path) -> Path:
    """Returns a zip for Windows, and elsewhere a tar, which keeps links and the right to run."""
    if "windows" in folder.name:
        archive = into / f"{folder.name}.zip"
        with zipfile.ZipFile(
            archive, "w", zipfile.ZIP_DEFLATED, compresslevel=9, strict_timestamps=False
        ) as zipped:
            for file in sorted(folder.rglob("*")):
                zipped.write(file, file.relative_to(folder.parent))
    else:
        archive = into / f"{folder.name}.tar.gz"
        with tarfile.open(archive, "w:gz") as tar:
            tar.add(folder, folder.name, filter=_without_owner)
    return archive


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
    return entry


if __name__ == "__main__":
    work = Path(sys.argv[1])
    [built] = (work / "download").iterdir()
    print(pack(built, work).name)
