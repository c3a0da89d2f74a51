"""Players' own pictures, such as a photograph of a table or a portrait for a unit.

A Picture is a value that holds its own bytes, so it goes wherever its owner goes: into a game, a rematch,
an undo step or an export. To give something a picture, as with `picture:` in an army file:

1. Give its struct a field, `picture: Picture | None = None`. Saves and drafts then carry each picture once.
2. In its reader, call `fields.picture("picture")`. That reads the path from the army file's own folder, and
   records a fault at the key's line if the picture is missing, unreadable or past a limit.
3. In its writer, put the Picture itself among the data, and call `dump(data, beside=path)`. That writes the
   picture's path, and first copies the picture next to the file if it is not there.
4. To draw it, start from `picture.image()`, and cache the result: a Picture is quick to hash and compare.

An editor takes a file that the player chose with `read_picture`, from `game.files.picture_files`.
"""

import hashlib
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp", "GIF": ".gif", "BMP": ".bmp"}
"""These are Pillow's names for the formats that are read, each with its usual ending."""


class Picture:
    """A Picture holds the bytes of an image file. Two are equal if their bytes are, whatever their names.

    It is no Struct, so that msgspec hands it to an Album and does not write it out at each use.
    """

    __slots__ = ("data", "id", "name")

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        """This is its file's name, or its path from the file that named it."""
        self.data = data
        self.id = hashlib.sha256(data).hexdigest()[:32]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Picture {self.name!r}, {len(self.data):,} bytes>"

    def image(self) -> "Image":
        """Decodes the picture as a new RGBA image."""
        from PIL import Image

        return Image.open(BytesIO(self.data), formats=tuple(FORMATS)).convert("RGBA")


class Album:
    """An Album keeps the bytes of pictures by their ids, so that JSON need only refer to them.

    `refer` is an `enc_hook` for msgspec, and `look_up` is a `dec_hook`.
    """

    def __init__(self, contents: dict[str, bytes] | None = None) -> None:
        self.contents = dict(contents or {})
        self._looked_up: dict[tuple[str, str], Picture] = {}

    def refer(self, picture: object) -> dict[str, str]:
        """Keeps a picture's bytes, and returns the reference that stands for it."""
        if not isinstance(picture, Picture):
            raise NotImplementedError(f"a {type(picture).__name__} cannot be stored")
        self.contents[picture.id] = picture.data
        return {"name": picture.name, "id": picture.id}

    def look_up(self, kind: type, reference: object) -> Picture:
        """Returns the picture that a reference stands for. Raises ValueError if it is not in the album."""
        if kind is not Picture:
            raise NotImplementedError(kind)
        match reference:
            case {"name": str(name), "id": str(id)} if id in self.contents:
                if (name, id) not in self._looked_up:
                    self._looked_up[name, id] = Picture(name, self.contents[id])
                return self._looked_up[name, id]
        raise ValueError("a picture is missing")
