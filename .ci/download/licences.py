"""Gathering the licences of everything in a download. A file with no known licence stops the build."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.(pyc?|docx|rtf|html)$)", re.IGNORECASE)
_LIBRARY = re.compile(r"(?!.*\.(cpython|abi3)).*\.(dll|dylib|so[.0-9]*)$", re.IGNORECASE)
"""This matches a native library, and not a Python extension."""

_IN_SOURCE_RELEASE = {
    "pygame-ce": [f"docs/licenses/LICENSE.{name}.txt" for name in ("sdl2", "sdl_gfx", "sse2neon-h")],
    "pymunk": ["Munk2D/LICENSE.txt"],
}
"""These wheels lack the licences of what is compiled into them."""

_LIBRARIES = {
    # SDL_ttf has SDL's own licence and copyright holder.
    "sdl2|sdl2_ttf": ("pygame-ce", "Sam Lantinga"),
    "geos|geos_c": ("shapely", "GEOS"),
    "scipy_openblas64_": ("numpy", "OpenBLAS"),
    "gfortran|gcc_s": ("numpy", "GCC RUNTIME LIBRARY EXCEPTION"),
    "quadmath": ("numpy", "libquadmath"),
    "msvcp140": ("shapely", "Microsoft"),
    "brotlicommon|brotlidec": ("pillow", "Brotli"),
    "freetype": ("pillow", "FreeType Project"),
    "harfbuzz": ("pillow", "HarfBuzz"),
    "jpeg": ("pillow", "Independent JPEG Group"),
    "lzma": ("pillow", "XZ Utils"),
    "openjp2": ("pillow", "OpenJPEG"),
    "png16": ("pillow", "PNG Reference Library"),
    "tiff": ("pillow", "Sam Leffler"),
    "webp|webpdemux|webpmux|sharpyuv": ("pillow", "libwebp"),
    "xau": ("pillow", "\nXAU\n"),
    "xcb": ("pillow", "\nXCB\n"),
    "z": ("pillow", "Mark Adler"),
    "zstd": ("pillow", "Zstandard"),
}
"""For each native library in a wheel: the package that has its licence, and words that must be in that."""

_PREFACE = """\
Six by Four comes with the software and fonts below. Each has a folder here that holds its licence.
Their code is unchanged, and native libraries are separate files that you may replace. The source of each
Python package is published under the same name and version on the Python Package Index, and that of GEOS at
https://libgeos.org. The notices of code built into Python are at https://docs.python.org/3/license.html.
Portions of this software are copyright The FreeType Project (https://freetype.org). It is based in part on
the work of the Independent JPEG Group.
"""


class Owner(NamedTuple):
    """A package that some of the download's files came from."""

    name: str
    version: str
    licences: tuple[Path, ...]


def gather_licences(files: Iterable[Path], source_releases: Path, out: Path) -> None:
    """Writes a folder of licences for each owner of these files, and an index. Exits if any is missing."""
    wheels = _wheel_owners(source_releases)
    known = _conda_owners() | wheels
    holds: dict[Owner, set[str]] = {_python(): set()}
    faults = []
    for file in sorted(files):
        owner = known.get(_key(file)) or _system_owner(file)
        if owner is None:
            faults.append(f"{file} belongs to no known package")
            continue
        holds.setdefault(owner, set())
        if file.name.startswith("Noto"):
            holds[owner].add(file.name)
        elif _LIBRARY.match(file.name):
            if _key(file) in wheels and not (owner := _licensor(file, {*wheels.values()})):
                faults.append(f"no licence was found for {file}: see _LIBRARIES in {__file__}")
                continue
            holds.setdefault(owner, set()).add(file.name)
    for owner in holds:
        if not owner.licences or not all(file.is_file() and file.stat().st_size for file in owner.licences):
            faults.append(f"{owner.name} lacks a licence, of {[*map(str, owner.licences)]}")
    if faults:
        sys.exit("\n".join(["Licences are missing:", *faults]))
    _write(holds, out)


def _write(holds: dict[Owner, set[str]], out: Path) -> None:
    index = [_PREFACE]
    for owner in sorted(holds, key=lambda owner: owner.name.lower()):
        index += [f"{owner.name} {owner.version}", *(f"    {name}" for name in sorted(holds[owner]))]
        (out / owner.name).mkdir(parents=True, exist_ok=True)
        for file in owner.licences:
            alike = sum(other.name == file.name for other in owner.licences) > 1
            shutil.copyfile(
                file, out / owner.name / (f"{file.parent.name}-{file.name}" if alike else file.name)
            )
    (out / "INDEX.txt").write_text("\n".join(index) + "\n", "utf-8")


def _key(file: os.PathLike[str]) -> str:
    return os.path.normcase(os.path.abspath(file))


def _licensor(library: Path, owners: Iterable[Owner]) -> Owner | None:
    """Returns the package whose licences cover a native library that came in a wheel."""
    name = re.split(r"[-.]", library.name.lower().removeprefix("lib"))[0]
    package, words = next((row for names, row in _LIBRARIES.items() if name in names.split("|")), (None, ""))
    for owner in owners:
        texts = (file.read_text("utf-8", "replace") for file in owner.licences if file.is_file())
        if owner.name == package and any(words.lower() in text.lower() for text in texts):
            return owner
    return None


def _wheel_owners(source_releases: Path) -> dict[str, Owner]:
    owners = {}
    for package in metadata.distributions():
        name = package.name.lower().replace("_", "-")
        files = [Path(file.locate()) for file in package.files or ()]
        licences = [file for file in files if _LICENCE_FILE.match(file.name)]
        # Where a package lists its licences, any others are second copies.
        licences = [file for file in licences if ".dist-info" in str(file)] or licences
        for wanted in _IN_SOURCE_RELEASE.get(name, ()):
            licences.append(next(source_releases.glob(f"*/{name}_*/{wanted}"), source_releases / wanted))
        owners |= dict.fromkeys(map(_key, files), Owner(name, package.version, tuple(licences)))
    return owners


def _conda_owners() -> dict[str, Owner]:
    owners = {}
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text("utf-8"))
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        licences = tuple(file for file in sorted(folder.rglob("*")) if _LICENCE_FILE.match(file.name))
        owner = (
            _python() if package["name"] == "python" else Owner(package["name"], package["version"], licences)
        )
        owners |= {_key(Path(sys.base_prefix, file)): owner for file in package["files"]}
    return owners


def _python() -> Owner:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    licences = [file for place in places for file in place.glob("LICENSE*.txt")]
    return Owner("python", platform.python_version(), tuple(licences[:1]))


def _system_owner(file: Path) -> Owner | None:
    """Returns the owner of a file that is in no wheel or conda package: Python, Debian's or Homebrew's."""
    real, home = file.resolve(), Path(sys.base_prefix).resolve()
    if "site-packages" in real.parts:
        return None
    in_python = real.is_relative_to(Path(sysconfig.get_path("stdlib")).resolve())
    # Python's installers for Windows and macOS put the licences of their libraries in its own.
    if (
        in_python
        or real.name.startswith("libpython")
        or (sys.platform != "linux" and real.is_relative_to(home))
    ):
        return _python()
    if keg := next((folder for folder in real.parents if folder.parent.parent.name == "Cellar"), None):
        licences = tuple(each for each in keg.iterdir() if _LICENCE_FILE.match(each.name))
        return Owner(keg.parent.name, keg.name, licences)
    if shutil.which("dpkg-query") and (found := _dpkg_query("--search", f"*/{real.parent.name}/{real.name}")):
        name = found.partition(":")[0]
        copyright = Path("/usr/share/doc", name, "copyright")
        cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", copyright.read_text("utf-8"))
        version = _dpkg_query("--show", "--showformat=${Version}\n", name).partition("\n")[0]
        return Owner(name, version, (copyright, *map(Path, sorted({*cited}))))
    return None


def _dpkg_query(*words: str) -> str:
    return subprocess.run(["dpkg-query", *words], capture_output=True, text=True).stdout
