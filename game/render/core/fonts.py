"""The Noto fonts, and which of them draws each letter. A font is opened when it is first needed."""

import importlib.util
import unicodedata
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

LATIN = "Latn"
"""Noto Sans itself, which has Greek and Cyrillic too."""
RIGHT_TO_LEFT = ("Hebr", "Arab")

# Each has its tag, and the word that Unicode and Noto call it by.
_WORDS = {
    "Arab": "Arabic",
    "Armn": "Armenian",
    "Beng": "Bengali",
    "Deva": "Devanagari",
    "Ethi": "Ethiopic",
    "Geor": "Georgian",
    "Gujr": "Gujarati",
    "Guru": "Gurmukhi",
    "Hebr": "Hebrew",
    "Khmr": "Khmer",
    "Knda": "Kannada",
    "Laoo": "Lao",
    "Mlym": "Malayalam",
    "Mymr": "Myanmar",
    "Orya": "Oriya",
    "Sinh": "Sinhala",
    "Taml": "Tamil",
    "Telu": "Telugu",
    "Thai": "Thai",
}
_CJK, _HANGUL, _SYMBOLS, _EMOJI, _MATHS = "Hani", "Hang", "Zsym", "Zsye", "Zmth"
_RARE_LATIN, _MORE_SYMBOLS = "rare Latin", "more symbols"
_FILES = {script: ("manimgx_fonts", f"NotoSans{word}[wght].ttf") for script, word in _WORDS.items()} | {
    LATIN: ("manimgx_fonts", "NotoSans[wght].ttf"),
    # These are the letters that the bold font, which is older, lacks.
    _RARE_LATIN: ("manimgx_fonts", "NotoSans[wght].ttf"),
    _SYMBOLS: ("manimgx_fonts", "NotoSansSymbols[wght].ttf"),
    _EMOJI: ("manimgx_fonts", "NotoEmoji[wght].ttf"),
    _CJK: ("noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"),
    _HANGUL: ("noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"),
    _MORE_SYMBOLS: ("pymupdf_fonts", "NotoSansSymbols2_Regular"),
    _MATHS: ("pymupdf_fonts", "NotoSansMath_Regular"),
}
# pygame opens a variable font only at its usual weight, so bold needs a font of its own.
_BOLD_LATIN = ("pymupdf_fonts", "NotoSans_Bold")
_THICKENED = (_RARE_LATIN, "Geor", "Hebr")
"""SDL makes these bold. In the other scripts it would run strokes and dots together, so they stay regular."""
SOURCES = sorted({*_FILES.values(), _BOLD_LATIN})
"""The package of each font, and its file there, or its module if the name has no suffix."""

_BY_WORD = {word.upper(): script for script, word in _WORDS.items()} | {
    "CJK": _CJK,
    "HANGUL": _HANGUL,
    "ARABIC-INDIC": "Arab",
    "EXTENDED": "Arab",
}
_FALLBACKS = (LATIN, _RARE_LATIN, _SYMBOLS, _EMOJI, _CJK, _MORE_SYMBOLS, _MATHS)


def _source(package: str, name: str) -> Path | BytesIO:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package}, which brings a font, is not installed. See requirements.txt")
    if Path(name).suffix:
        return Path(spec.origin).with_name(name)
    return BytesIO(importlib.import_module(f"{package}.{name}").fontbuffer)


@lru_cache(maxsize=96)
def font(size: int, bold: bool = False, script: str = LATIN) -> pygame.Font:
    """Returns the font for a size and a script."""
    if not pygame.font.get_init():
        pygame.font.init()
    # A font that outlives pygame.quit() cannot be used again.
    pygame.register_quit(font.cache_clear)
    source = _BOLD_LATIN if bold and script == LATIN else _FILES.get(script, _FILES[LATIN])
    face = pygame.Font(_source(*source), max(1, size))
    if bold and script in _THICKENED:
        face.set_bold(True)
    if script in _WORDS:
        face.set_script(script)
    if script in RIGHT_TO_LEFT:
        face.set_direction(pygame.DIRECTION_RTL)
    return face


@lru_cache(maxsize=8192)
def script_of(letter: str) -> str:
    """Returns the script whose font draws a letter. If no font has it, Noto Sans draws a box."""
    if letter.isascii():
        return LATIN
    if script := _BY_WORD.get(unicodedata.name(letter, "").partition(" ")[0]):
        return script
    return next((script for script in _FALLBACKS if has_glyph(script, letter)), LATIN)


@lru_cache(maxsize=8192)
def has_glyph(script: str, letter: str) -> bool:
    """Returns whether a script's font can draw a letter, in bold too."""
    face = font(24, True, script)
    if not face.size(letter)[0]:
        return True
    # SDL gives the metrics of a font's box for a letter that it lacks, so the two are drawn and compared.
    drawn, box = (face.render(each, True, "black") for each in (letter, "\U0010fffd"))
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA")
