"""Takes one typed line apart: its indent, count, name, price, wargear and stats."""

import re
from dataclasses import dataclass, field

from game.armies.army import Points
from game.files.lists.stat_rows import take_model_stats
from game.files.lists.words import attempt
from game.files.yaml import parse_values

_MARKUP = re.compile(
    r"\[/?(?:[biu]|size|colou?r|font|list|quote|spoiler|center|code)(?:=[^\]]*)?\]|\*\*|__|`", re.I
)
_BULLETS = re.compile(r"(?:\.+ ?|[•◦·▪●○‣] ?|\[\*\] ?|[*>–—] ?|[-+](?![-+\d]) ?| )*")
_NUMBERING = re.compile(r"\d{1,2}[.)] +(?=\S)|Char\d+: ")
_FIGURE = r"\d{1,3}(?:[, ]\d{3})(?= ?p|\W*$)(?<!\d\d \d{3})|\d{1,7}(?:[.,]\d{1,3}(?=\W*$| ?p|[)\]]))?"
_PTS = r" ?(?:pts?\b\.?|points?\b|p\b)"
_EACH = r"(?P<each> ?(?:each|ea\b\.?|per model|apiece))?"
_OTHER_COSTS = re.compile(r"-?\d+ ?(?:PL|CP)\b,? ?|, ?-?\d+ ?(?:PL|CP)\b")
_BRACKETED = re.compile(rf"[(\[] ?\+?(?P<figure>\d[\d,.]{{0,8}})(?P<pts>{_PTS})?{_EACH},? ?[)\]]", re.I)
_WITH_PTS = re.compile(rf"(?<![\w.])\+?(?P<figure>{_FIGURE}){_PTS}{_EACH}", re.I)
_TRAILING = re.compile(
    rf"(?:(?<=[-–—=:@,;…+)\]])(?<!\d,)|(?<=\.\.)|(?<=[^#] )(?<! [x×] ))"
    rf"(?P<figure>{_FIGURE})(?:{_PTS})?{_EACH}\.?$",
    re.I,
)
_AFTER_DASH = re.compile(rf" [-–—=] (?P<figure>\d{{2,4}}){_EACH}(?=[,:]? )")
_COUNT_BEFORE = re.compile(
    r"(?:(\d{1,7}) ?[x×*] +|(\d{1,7})[x×](?=[A-Z])|[x×]?(\d{1,7}) +(?!with\b)|(\d{1,3})[- ]man +)"
)
_COUNT_AFTER = re.compile(
    r"(?: [(\[]?[x×] ?(\d{1,7})[)\]]?| [(\[]?(\d{1,7}) ?(?:[x×]|models?|men|strong)[)\]]?)$", re.I
)
_NAME_ENDS = re.compile(
    r":|[,;]| [-–—+|] |(?<!\d)\s(?:with|w/|inc\.?|incl\.?|including)\s| w/| [(\[]|(?= in an? )", re.I
)
_ITEM_ENDS = re.compile(r"(?:[,;]| [-–—+&|] )(?![^()]*\))")
_PUNCTUATION = " -–—=:@,;….|+"


@dataclass
class Line:
    """One line of a typed list."""

    number: int
    typed: str
    text: str = ""
    """This is the line without its indent, bullets and markup."""
    depth: int = 0
    name: str = ""
    count: int | None = None
    points: Points | None = None
    each: bool = False
    """The price is for each of `count`."""
    items: list[str] = field(default_factory=list)
    """These follow the name. Most are wargear, but some may be models or a transport."""
    stats: dict[str, str] = field(default_factory=dict)
    has_colon: bool = False


def parse_line(number: int, typed: str) -> Line:
    """Returns the parts of a line. Any of them may be missing."""
    text = re.sub(r"\s", " ", _MARKUP.sub("", typed).expandtabs(4))
    text = re.sub(r"^[\s#]*(?:\++ (.*) \++:?|[=~*-]{2,} ?([^=~*-].*?)[=~*-]{2,})\s*$|^#+", r"\1\2", text)
    if re.search(r"[^\W\d],\S", text) and ", " not in text and text.count(",") > 1:
        # This is a sheet's row without its header, so no comma in it is part of a figure.
        text = text.replace(",", ", ")
    lead = _BULLETS.match(text)
    indent = lead[0] if lead else ""
    text = " ".join(text[len(indent) :].split())
    if numbering := _NUMBERING.match(text):
        text = text[numbering.end() :]
    line = Line(number, typed, text, len(indent) + indent.count("◦"))
    line.stats, text = take_model_stats(text) if sum(map(str.isdigit, text)) > 2 else ({}, text)
    text = _take_price(line, re.sub(r"\[ ?\]", "", _OTHER_COSTS.sub("", text)).strip()).strip(_PUNCTUATION)
    end = _NAME_ENDS.search(text)
    name, rest = (text[: end.start()], text[end.end() :]) if end else (text, "")
    line.has_colon = bool(end and end[0] == ":")
    if end and end[0] in (" (", " ["):
        rest = re.sub(r"[)\]]", ",", rest, count=1)
    count, line.name = take_count(name.strip(_PUNCTUATION))
    line.count = line.count if count is None else count
    line.items = split_items(rest)
    return line


def split_items(text: str) -> list[str]:
    """Splits a run of wargear at its commas, leaving those between brackets."""
    return [item for part in _ITEM_ENDS.split(text) if (item := part.strip(" -–—=:,;.|"))]


def take_count(text: str) -> tuple[int | None, str]:
    """Returns the count in `10 Wardens`, `10x Wardens`, `Wardens x10` or `9 with Musket`, and the name."""
    if found := re.match(r"(\d{1,7})x? with ", text) or _COUNT_BEFORE.match(text):
        return int(found[found.lastindex or 1]), text[found.end() :]
    if found := _COUNT_AFTER.search(text):
        return int(found[1] or found[2]), text[: found.start()]
    return None, text


def _take_price(line: Line, text: str) -> str:
    """Sets a line's price, and returns its other text. Prices of wargear stay in that text."""
    bracketed = list(_BRACKETED.finditer(text))
    trailing = _TRAILING.search(text)
    worded = next((found for found in bracketed if found["pts"]), None)
    bare = _WITH_PTS.search(text)
    if bare and (not worded or bare.end() <= worded.start()):
        worded = bare
    # In `Reeve - 70 pts, charm 13 pts` the first is the unit's, but in `Reeve 57 pts, charm = 70` the last.
    is_sum = trailing and text[: trailing.start()].rstrip().endswith(("=", " -", "–", "—"))
    found = (trailing if is_sum else None) or worded or trailing or (bracketed[0] if bracketed else None)
    found = found or _AFTER_DASH.search(text)
    if found is None or (points := attempt(parse_values.points, found["figure"])) is None:
        return text
    line.points, line.each = points, bool(found["each"])
    before, after = text[: found.start()], text[found.end() :]
    size = re.match(r"([^,:(\[]+)[(\[](\d{1,2})[)\]]", before)
    if size and len(bracketed) <= 1 + (found in bracketed) and int(size[2]) * 3 <= points:
        line.count, before = int(size[2]), size[1].rstrip() + before[size.end() :]
    joint = "" if re.match(r"\s*[:,)\]]", after) else ", "
    return before.rstrip(_PUNCTUATION) + joint + after.strip()
