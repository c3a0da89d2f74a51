"""What goes into a download. It is laid out as one folder, in `download/` of the scratch folder."""

import os
import pkgutil
import platform
import re
import subprocess
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from licences import gather_licences
from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

from game.bundled import VERSION
from game.render.core import fonts
from game.render.core.app_icon import app_icon

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
NAME = "SixByFour"
SYSTEM = {"linux": "linux", "win32": "windows", "darwin": "macos"}[sys.platform]

# These modules can be reached by imports, but are never used.
_UNUSED = """
    _hashlib _ssl ssl _uuid _wmi curses readline sqlite3 tkinter doctest pdb pydoc unittest
    distutils packaging pkg_resources setuptools _distutils_hack pytest hypothesis pygments pycparser
    numpy.f2py numpy.fft numpy.random numpy.testing matplotlib
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL.ImageTk
    pygame._freetype pygame.freetype pygame.ftfont pygame.imageext pygame.mixer pygame.mixer_music
    pygame.sndarray pygame.pypm
""".split()  # noqa: SIM905
_NEEDS_UNUSED = r"pygame\.(mixer|freetype|midi|image\.(load|save))|ImageCms|ImageFont"
# Every desktop has the first three, and an older C++ library than its own breaks its graphics drivers.
_UNUSED_FILES = r"libstdc\+\+\.so.*|libgcc_s\.so.*|api-ms-win-.*|freesansbold\.ttf"


def build(work: Path) -> None:
    """Builds the program, and puts its icon, read-me and licences beside it."""
    found = _analyse()
    _freeze(found, _icon_file(work))
    machine = {"amd64": "x86_64"}.get(platform.machine().lower(), platform.machine().lower())
    folder = work / "download" / f"{NAME}-{VERSION}-{SYSTEM}-{machine}"
    built, place = (f"{NAME}.app", folder / f"{NAME}.app") if SYSTEM == "macos" else (NAME, folder)
    place.parent.mkdir(parents=True)
    (work / "dist" / built).rename(place)
    for runtime in folder.glob("_internal/ucrtbase.dll"):
        # Windows always uses its own. Wine 8's cannot load NumPy, and yields only to one in this folder.
        runtime.rename(folder / runtime.name)
    _icon(256).save(folder / f"{NAME}.png")
    (folder / "README.txt").write_text(_read_me(folder), "utf-8")
    # A link has no contents, and the rest of what is made here holds only Python's and the project's files.
    held = [*found.scripts, *found.pure, *found.binaries, *found.datas]
    sources = {Path(source) for _, source, kind in held if kind != "SYMLINK" and source != "-"}
    own = [ROOT / name for name in ("game", "assets", "scenarios", ".ci")] + [work / "build"]
    borrowed = [source for source in sources if not any(map(source.is_relative_to, own))]
    gather_licences(borrowed, work / "sources", folder / "licences")


def _analyse() -> Analysis:
    code = sorted((ROOT / "game").rglob("*.py"))
    for file in code:
        if used := re.search(_NEEDS_UNUSED, file.read_text("utf-8")):
            sys.exit(f"{file} uses {used[0]}, which _UNUSED in {__file__} leaves out.")
    # Commands and released names are imported by name, which PyInstaller cannot follow.
    modules = [
        ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__") for file in code
    ]
    data = [(ROOT / name, name) for name in ("assets", "scenarios")]
    data += [
        (file, file.parent.relative_to(ROOT))
        for file in (ROOT / "game").rglob("*.*")
        if file.suffix not in (".py", ".pyc")
    ]
    other_fonts = set()
    for package, name in fonts.SOURCES:
        folder = Path(find_spec(package).origin).parent
        other_fonts |= {f"{package}.{module.name}" for module in pkgutil.iter_modules([str(folder)])}
        modules.append(package if Path(name).suffix else f"{package}.{name}")
    found = Analysis(
        [str(HERE / "start.py")],
        pathex=[str(ROOT)],
        datas=[(str(source), str(place)) for source, place in data],
        hiddenimports=[*modules, "_cffi_backend"],
        excludes=[*_UNUSED, *(other_fonts - {*modules})],
    )
    # Analysis would read the brackets in these names as a pattern.
    found.datas += [
        (os.path.join(package, name), str(Path(find_spec(package).origin).with_name(name)), "DATA")
        for package, name in fonts.SOURCES
        if Path(name).suffix
    ]
    found.binaries, found.datas = _without_unused_files(found.binaries), _without_unused_files(found.datas)
    return found


def _without_unused_files(files: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    # On Windows, pygame's hook adds all its DLLs, and a second copy of some.
    pygame_folder = Path(distribution("pygame-ce").locate_file("pygame"))
    used = [os.path.join("pygame", name) for name in ("SDL2.dll", "SDL2_ttf.dll")]
    return [
        (place, source, kind)
        for place, source, kind in files
        if not re.fullmatch(_UNUSED_FILES, Path(place).name)
        and not (Path(source).parent == pygame_folder and source.endswith(".dll") and place not in used)
    ]


def _freeze(found: Analysis, icon: str | None) -> None:
    details = (
        {"manifest": str(HERE / f"{NAME}.manifest"), "version": _details()} if SYSTEM == "windows" else {}
    )
    # game/cli/desktop.py says why Windows gets a console program. A Mac's app has its output anyway.
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        exclude_binaries=True,
        name=NAME,
        icon=icon,
        console=SYSTEM != "macos",
        upx=False,
        **details,
    )
    binaries = [_stripped(*entry) for entry in found.binaries]
    folder = COLLECT(program, binaries, found.datas, name=NAME, upx=False)
    if SYSTEM == "macos":
        from PyInstaller.building.osx import BUNDLE

        # Finder lets a file be dropped on the app, and SDL passes it on as a drop on the window.
        takes = {
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["public.data"],
        }
        about = {"CFBundleDisplayName": "Six by Four", "CFBundleDocumentTypes": [takes]}
        BUNDLE(folder, name=f"{NAME}.app", icon=icon, version=VERSION, info_plist=about)


def _stripped(place: str, source: str, kind: str) -> tuple[str, str, str]:
    """Only a few are stripped, because it breaks those that were patched to find a wheel's own libraries."""
    if (
        SYSTEM != "linux"
        or kind == "SYMLINK"
        or not re.search("libpython|lib-dynload|/_yaml|/_chipmunk", source)
    ):
        return place, source, kind
    from PyInstaller.config import CONF

    copy = Path(CONF["workpath"], Path(place).name)
    subprocess.run(["strip", "-o", copy, source], check=True)
    return place, str(copy), kind


def _details() -> object:
    """Windows shows these in Task Manager, in "Open with" and in the file's properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)
    words = {"FileDescription": "Six by Four", "ProductName": "Six by Four", "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    english = info.VarStruct("Translation", [0x0409, 0x04B0])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), info.VarFileInfo([english])]
    )


def _icon(size: int) -> Image.Image:
    return Image.frombytes("RGBA", (size, size), pygame.image.tobytes(app_icon(size), "RGBA"))


def _icon_file(work: Path) -> str | None:
    """Each size is drawn afresh. A Linux program holds no icon."""
    if SYSTEM == "linux":
        return None
    sizes = (256, 64, 48, 32, 24, 16) if SYSTEM == "windows" else (1024, 512, 256, 128, 64, 32)
    file = work / ("icon.ico" if SYSTEM == "windows" else "icon.icns")
    largest, *others = map(_icon, sizes)
    largest.save(file, append_images=others, sizes=[(size, size) for size in sizes])
    return str(file)


def _read_me(folder: Path) -> str:
    start, command = {
        "windows": (
            "Extract the whole zip, then double-click SixByFour.exe. It needs Windows 10 or 11, 64-bit.\n"
            'It is not signed. If Windows warns you of that, choose "More info", then "Run anyway".',
            r".\SixByFour.exe",
        ),
        "macos": (
            "Double-click SixByFour. It is not signed, so macOS refuses it the first time. Then open\n"
            'System Settings, Privacy & Security, and choose "Open Anyway".',
            "SixByFour.app/Contents/MacOS/SixByFour",
        ),
        "linux": (f"Double-click SixByFour. It needs glibc {_glibc_floor(folder)} or later.", "./SixByFour"),
    }[SYSTEM]
    return (HERE / "README.txt").read_text("utf-8").format(version=VERSION, start=start, command=command)


def _glibc_floor(folder: Path) -> str | None:
    """Returns the newest version of glibc that any program or library in the folder asks for."""
    if SYSTEM != "linux":
        return None
    files = [folder / NAME, *folder.rglob("*.so*")]
    headers = subprocess.run(["objdump", "-p", *files], check=True, capture_output=True, text=True).stdout
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"
