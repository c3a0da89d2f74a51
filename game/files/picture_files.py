"""Reads players' pictures within limits, and puts them beside the files that name them."""

import os
import re
import warnings
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from game.files import folders
from game.files.disk import LARGEST_FILE, MB, FileStamp, file_stamp, read_bytes, write_atomically
from game.files.errors import FileError
from game.pictures import FORMATS, Picture

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_ENDINGS = (*FORMATS.values(), ".jpeg")
MOST_PIXELS = 64_000_000
MOST_BYTES_TOGETHER = 40 * MB
"""This limits the pictures of one file, as they are kept, so that two armies and a table fit in a save."""
LONGEST_KEPT_SIDE = 2560
"""A picture with more pixels than this on a side is shrunk as it is read."""

_FOLDER = "pictures"
_TOO_MANY_PIXELS = f"the picture is larger than the limit of {MOST_PIXELS // 10**6} million pixels"
_UNREADABLE = "this is not a PNG, JPEG, WebP, GIF or BMP picture, or it is damaged"


def read_picture(path: str | Path) -> Picture:
    """Reads a picture, or raises FileError.

    A photograph is turned upright, shrunk if it is large, and loses the camera's notes, such as the place.
    """
    try:
        stamp = file_stamp(Path(path))
    except ValueError:
        stamp = None
    return _read(Path(path), stamp) if stamp else _read.__wrapped__(Path(path), stamp)


@lru_cache(maxsize=64)
def _read(path: Path, _stamp: FileStamp | None) -> Picture:
    """The stamp is part of the cache's key, so that a changed file is read again."""
    data = read_bytes(path, LARGEST_FILE)
    try:
        return Picture(path.name.encode(errors="replace").decode(), _as_kept(data))
    except ValueError as error:
        raise FileError.of(path, str(error)) from None


def read_named_picture(name: str, file: str | Path) -> Picture:
    """Reads the picture that a file names, by a path from that file's folder. Raises FileError."""
    name, folder = name.strip().replace("\\", "/"), Path(file).parent
    places = [folder / name]
    if os.path.realpath(folder) == os.path.realpath(folders.backups()):
        # A backup has left its pictures behind.
        places += [folders.tables() / name, folders.armies() / name]
    picture = read_picture(next(filter(os.path.exists, places), places[0]))
    return picture if os.path.isabs(name) else Picture(name, picture.data)


def place_picture(picture: Picture, file: str | Path) -> str:
    """Returns the path by which a file can name a picture. Raises FileError.

    A picture that is not there already is written into `pictures`, beside the file. It replaces nothing.
    """
    folder = Path(file).parent
    if not os.path.isabs(picture.name) and _holds(folder / picture.name, picture):
        return picture.name
    stem = re.sub(r"[^\w\- ]", "", PurePosixPath(picture.name).stem)[:50].strip() or "picture"
    ending = FORMATS.get(_decoded(picture.data).format or "", ".jpg")
    names = (f"{_FOLDER}/{stem}{f' {number}' * (number > 1)}{ending}" for number in count(1))
    name = next(
        name for name in names if not os.path.lexists(folder / name) or _holds(folder / name, picture)
    )
    if not os.path.lexists(folder / name):
        write_atomically(folder / name, picture.data)
    return name


def check_picture(data: bytes) -> None:
    """Raises ValueError, with the cause, unless these bytes are a whole picture of a size allowed."""
    _decoded(data)


def _holds(path: Path, picture: Picture) -> bool:
    with suppress(FileError):
        return read_picture(path) == picture
    return False


def _decoded(data: bytes) -> "Image":
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=tuple(FORMATS))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.load()
    except Image.DecompressionBombError:
        raise ValueError(_TOO_MANY_PIXELS) from None
    except Exception:  # Pillow's decoders raise errors of many kinds at a damaged file.
        raise ValueError(_UNREADABLE) from None
    return image


def _as_kept(data: bytes) -> bytes:
    """Returns a picture's bytes as they are kept. A picture that was kept before comes back unchanged."""
    from PIL import ImageOps

    image = _decoded(data)
    has_notes = any(key in image.info for key in ("exif", "xmp"))
    if max(image.size) <= LONGEST_KEPT_SIDE and not has_notes and image.format != "BMP":
        return data
    with suppress(Exception), warnings.catch_warnings(action="ignore"):
        # A picture whose notes are damaged stays the way up that it is.
        ImageOps.exif_transpose(image, in_place=True)
    is_opaque = not image.has_transparency_data
    image = image.convert("RGB" if is_opaque else "RGBA")
    image.thumbnail((LONGEST_KEPT_SIDE, LONGEST_KEPT_SIDE))
    image.info.clear()
    image.save(kept := BytesIO(), "JPEG" if is_opaque else "WEBP", quality=88)
    return kept.getvalue()
