"""Unpacks an army builder's file into one kind of tree, within the limits on size and depth."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from game.files.disk import LARGEST_FILE, MB
from game.files.errors import FileError
from game.files.text_encoding import decode
from game.files.yaml.parse_values import quoted
from game.files.yaml.tree import DEEPEST

_MOST_ELEMENTS = 750_000
"""More than a real roster of the largest size has."""
_WHICH_EXPORT = "save it as .rosz or .ros from BattleScribe, or export it as .rosz or .json from New Recruit"
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_HTML = re.compile(r"<(!doctype html|html|head|body|div|table|h[1-6]|p|br|style|meta)\b", re.I)
_JSON_ROSTER = re.compile(r'"roster"\s*:\s*\{')
_OUR_KEY = re.compile(r"""(^|[{,]) {0,8}["']?(units|terrain|steps|types)["']? ?:""", re.I | re.M)
_TEXT_EXPORT = re.compile(
    r"^.{0,12}\+\+ .{1,300} \+\+|^\+{5}"
    r"|(created|exported) with .{0,12}(battlescribe|new ?recruit|app version)",
    re.I | re.M,
)
_PRICED_LINE = re.compile(r"^[^#\n].{0,200}\d ?(pts|points)[\])]", re.I | re.M)


class RosterError(Exception):
    """A roster cannot be imported, for this cause. `read_roster` adds the file's name."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.line = cause, line


class Element(Struct):
    """An XML element without its namespace, or a JSON object seen as one."""

    tag: str
    attributes: dict[str, str] = {}
    children: list["Element"] = []
    text: str = ""
    line: int | None = None

    def get(self, attribute: str) -> str:
        """Returns an attribute's value, or empty text if it is missing."""
        return self.attributes.get(attribute, "")

    def listed(self, plural: str) -> Iterator["Element"]:
        """Yields the members of one of the element's lists, such as `selections` or `costs`."""
        return (member for child in self.children if child.tag == plural for member in child.children)


def is_roster(data: bytes) -> bool:
    """Says whether a file came from an army builder, even as an export that cannot be imported."""
    if data.startswith(_ZIP):
        return True
    # Dropping the zeros and the mark makes the plain letters of UTF-16 readable.
    text = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").decode("latin-1")
    if text.startswith("<") and not text.startswith("<<"):
        return True
    if text.startswith("{") and _JSON_ROSTER.search(text):
        return True
    return _is_text_export(text)


def _is_text_export(text: str) -> bool:
    start = text[:50_000]
    if _OUR_KEY.search(start):
        return False
    return bool(_TEXT_EXPORT.search(start)) or len(_PRICED_LINE.findall(start)) >= 2


def root_of(data: bytes, file: str) -> Element:
    """Returns a file's `roster` element, telling the format by its first bytes. Raises RosterError."""
    if len(data) > LARGEST_FILE:
        raise RosterError(f"the file is larger than the limit of {LARGEST_FILE // MB} MB")
    text = _text_of(_unzipped(data) if data.startswith(_ZIP) else data, file).lstrip()
    if text.startswith("{"):
        return _from_json(text)
    if not text.startswith("<"):
        if _is_text_export(text):
            raise RosterError(
                "this looks like a text export, and not a roster file; "
                f"paste the whole list with its units and their points, or {_WHICH_EXPORT}"
            )
        raise RosterError(f"this is not a roster; {_WHICH_EXPORT}")
    if "<roster" not in text[:2000] and _HTML.search(text[:2000]):
        raise RosterError(f"this is an HTML export, which is only for printing; {_WHICH_EXPORT}")
    root = _from_xml(text)
    if root.tag in ("catalogue", "gameSystem"):
        raise RosterError(f"this is an army builder's data file, not an army list; {_WHICH_EXPORT}")
    if root.tag != "roster":
        raise RosterError(f"this XML holds {quoted(root.tag)}, not a roster; {_WHICH_EXPORT}", root.line)
    return root


def _text_of(data: bytes, file: str) -> str:
    # Rules text pasted into catalogues has stray control characters, which `decode` would refuse.
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    try:
        return decode(data, file)
    except FileError as error:
        raise RosterError(f"{error.faults[0].cause}; {_WHICH_EXPORT}", error.faults[0].line) from error


def _unzipped(data: bytes) -> bytes:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = archive.getinfo(_roster_among(archive.namelist()))
            if member.flag_bits & 1:
                raise RosterError("the zip is locked with a password")
            # Other methods unpack a whole block at once, however large it turns out.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise RosterError("the zip is packed in an unusual way; unzip it, and use the roster inside")
            if member.file_size > LARGEST_FILE:
                raise RosterError(f"unpacked, the roster is larger than the limit of {LARGEST_FILE // MB} MB")
            with archive.open(member) as packed:
                return packed.read(LARGEST_FILE)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ) as error:
        raise RosterError("the zip is cut off or damaged; export the roster again") from error


def _roster_among(names: list[str]) -> str:
    files = [name for name in names if not re.search(r"(^|/)(__MACOSX/|\._|\.DS_Store|$)", name)]
    rosters = [name for name in files if name.lower().endswith(".ros")]
    if len(rosters) > 1:
        raise RosterError(f"the zip holds {len(rosters):,} rosters; unzip it, and choose one")
    if not rosters and len(files) != 1:
        raise RosterError(f"the zip holds no roster; {_WHICH_EXPORT}")
    return (rosters or files)[0]


def _too_deep(line: int | None = None) -> RosterError:
    return RosterError(f"nesting is deeper than the limit of {DEEPEST} levels", line)


def _too_many() -> RosterError:
    return RosterError(f"the file holds more than the limit of {_MOST_ELEMENTS:,} elements")


def _from_xml(text: str) -> Element:
    from xml.sax import SAXParseException
    from xml.sax.handler import ContentHandler
    from xml.sax.xmlreader import AttributesImpl

    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import create_parser

    if text.count("<") - text.count("</") > _MOST_ELEMENTS:
        raise _too_many()
    parser = create_parser(forbid_dtd=True)
    top = Element("")
    unclosed: list[tuple[Element, list[str]]] = [(top, [])]

    class Builder(ContentHandler):
        def startElement(self, name: str, attrs: AttributesImpl) -> None:
            if len(unclosed) > DEEPEST:
                raise _too_deep(parser.getLineNumber())
            element = Element(name.rpartition(":")[2], dict(attrs.items()), line=parser.getLineNumber())
            unclosed[-1][0].children.append(element)
            unclosed.append((element, []))

        def characters(self, content: str) -> None:
            unclosed[-1][1].append(content)

        def endElement(self, name: str) -> None:
            element, pieces = unclosed.pop()
            element.text = "".join(pieces)

    parser.setContentHandler(Builder())
    try:
        parser.feed(text)
        parser.close()
    except SAXParseException as error:
        raise RosterError(
            f"the roster is cut off or damaged: {error.getMessage()}", error.getLineNumber()
        ) from error
    except DefusedXmlException as error:
        raise RosterError("the XML declares a document type or entities, which no roster needs") from error
    return top.children[0]


def _from_json(text: str) -> Element:
    if max(text.count("{") + text.count("["), text.count(",") // 3) > _MOST_ELEMENTS:
        raise _too_many()
    try:
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise RosterError(f"the roster is cut off or damaged: {error.msg.lower()}", error.lineno) from error
    except RecursionError as error:
        raise _too_deep() from error
    if not isinstance(document.get("roster"), dict):
        raise RosterError(f"this JSON holds no roster; {_WHICH_EXPORT}")
    return _element("roster", document["roster"], 1)


def _element(tag: str, value: dict[str, object] | list[object], depth: int) -> Element:
    if depth > DEEPEST:
        raise _too_deep()
    element = Element(tag)
    for key, member in value.items() if isinstance(value, dict) else (("", item) for item in value):
        if isinstance(member, dict | list):
            element.children.append(_element(key, member, depth + 1))
        elif key == "$text":
            element.text = "" if member is None else str(member)
        elif member is not None:
            element.attributes[key] = str(member)
    return element
