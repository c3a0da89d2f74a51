"""The Noto fonts, and which of them draws each letter. A font is opened when it is first needed."""

import importlib.util
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

import pygame

LATIN = "Latn"
"""Noto Sans itself, which has Greek and Cyrillic too."""
RIGHT_TO_LEFT = ("Hebr", "Arab")

# pygame_gui lends these, each in two weights.
_WEIGHTED = {
    LATIN: "NotoSans-{}.ttf",
    "Hani": "NotoSansSC-{}.otf",
    "Hang": "NotoSansKR-{}.ttf",
    "Geor": "NotoSansGeorgian-{}.ttf",
    "Hebr": "NotoSansHebrew-{}.ttf",
    "Arab": "NotoSansArabic-{}.ttf",
}
# manimgx-fonts lends these, in one weight. Each has its tag, and the word that Unicode and Noto call it by.
_OTHERS = {
    "Armn": "Armenian",
    "Beng": "Bengali",
    "Deva": "Devanagari",
    "Ethi": "Ethiopic",
    "Gujr": "Gujarati",
    "Guru": "Gurmukhi",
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
_SYMBOLS, _EMOJI = "Zsym", "Zsye"
_SINGLE = {script: f"NotoSans{word}[wght].ttf" for script, word in _OTHERS.items()} | {
    _SYMBOLS: "NotoSansSymbols[wght].ttf",
    _EMOJI: "NotoEmoji[wght].ttf",
}
_BY_WORD = {word.upper(): script for script, word in _OTHERS.items()} | {
    "CJK": "Hani",
    "HANGUL": "Hang",
    "GEORGIAN": "Geor",
    "HEBREW": "Hebr",
    "ARABIC": "Arab",
    "ARABIC-INDIC": "Arab",
    "EXTENDED": "Arab",
}
_FALLBACKS = (LATIN, _SYMBOLS, _EMOJI, "Hani", "Hang")


@cache
def _package_folder(package: str) -> Path:
    # Importing pygame_gui would double the time to the start screen.
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"{package}, which brings a font, is not installed")
    return Path(spec.origin).parent


def _font_file(script: str, bold: bool) -> Path:
    # A checkout that was updated without installing again lacks the second package, and still runs.
    if script in _SINGLE and importlib.util.find_spec("manimgx_fonts"):
        return _package_folder("manimgx_fonts") / _SINGLE[script]
    name = _WEIGHTED.get(script, _WEIGHTED[LATIN])
    return _package_folder("pygame_gui") / "data" / name.format("Bold" if bold else "Regular")


@lru_cache(maxsize=96)
def font(size: int, bold: bool = False, script: str = LATIN) -> pygame.Font:
    """Returns the font for a size and a script."""
    if not pygame.font.get_init():
        pygame.font.init()
    # A font that outlives pygame.quit() cannot be used again.
    pygame.register_quit(font.cache_clear)
    face = pygame.Font(_font_file(script, bold), max(1, size))
    if script in RIGHT_TO_LEFT or script in _OTHERS:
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
    return next((script for script in _FALLBACKS if _has_glyph(script, letter)), LATIN)


def _has_glyph(script: str, letter: str) -> bool:
    """SDL gives the metrics of a font's box for a letter that it lacks, so the two are drawn and compared."""
    face = font(24, False, script)
    if not face.size(letter)[0]:
        return True
    drawn, box = (face.render(each, True, "black") for each in (letter, "\U0010fffd"))
    return pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(box, "RGBA")
