"""Turns bytes into text, however an editor saved them."""

import codecs
import re

from game.files.errors import FileError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"{\\rtf": "rich text",
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip file or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
}
_CONTROL = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")


# Western words have a few accented letters. In another alphabet's code page, every letter is a high byte.
_HIGH_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[\xa1-\xff]{3,}(?![A-Za-z])")
_POLISH_LETTER = re.compile(rb"[a-z][\xb3\xb9\xbf][a-z]")
_COMMONEST_CYRILLIC = "оеаинтсрвлкі"


def decode(data: bytes, file: str) -> str:
    """Returns UTF-8, -16 or -32, or Windows-1252 or -1251 bytes as text whose lines end in a line feed.

    It raises FileError for anything that is not plain text.
    """
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise FileError.of(file, f"this is {what}, and a plain text file is needed")
    try:
        text = _decode(data, file)
    except UnicodeDecodeError as error:
        cause = f"the text is cut off or damaged at byte {error.start:,}; save it again as UTF-8"
        raise FileError.of(file, cause) from error
    text = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.rstrip("\x1a").replace("\f", "")
    if control := _CONTROL.search(text):
        cause = f"this is not plain text: it holds the control character U+{ord(control[0]):04X}"
        raise FileError.of(file, cause, text.count("\n", 0, control.start()) + 1)
    return text


def _decode(data: bytes, file: str) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding)
    # UTF-16 without its mark: every other byte of plain letters is zero.
    even, odd = data[:200:2], data[1:200:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 > low.count(0):
            return data.decode(encoding)
    try:
        return data.decode()
    except UnicodeDecodeError:
        if not re.search(rb"^\xef\xbb\xbf|\xc3[\x80-\xbf]|\xe2\x80", data):
            return data.decode(_code_page(data, file))
    # It has UTF-8's accents or quotes as well, so two editors have touched it.
    strays = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}
    return data.decode(errors="surrogateescape").translate(strays)


def _code_page(data: bytes, file: str) -> str:
    """Returns the Windows code page of text that is not Unicode. Raises FileError rather than garble it."""
    words = [word for word in _HIGH_WORD.findall(data) if max(word) >= 0xC0 and len(set(word)) > 1]
    if words and _is_cyrillic([word.decode("cp1251") for word in words]):
        return "cp1251"
    foreign = next((word for word in words if len(word) > 3), None)
    if polish := _POLISH_LETTER.search(data):
        foreign = foreign or polish[0]
    if foreign:
        cause = "the letters here are in an old encoding that cannot be told; save the file again as UTF-8"
        raise FileError.of(file, cause, data.count(b"\n", 0, data.index(foreign)) + 1)
    return "cp1252"


def _is_cyrillic(words: list[str]) -> bool:
    """Greek, Hebrew or Chinese read as Cyrillic has capitals inside words, and few of the common letters."""
    letters = "".join(words).lower()
    regular = sum(word.isupper() or word[1:].islower() for word in words)
    common = sum(letter in _COMMONEST_CYRILLIC for letter in letters)
    return regular >= 0.9 * len(words) and common >= 0.5 * len(letters)
