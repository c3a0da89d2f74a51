"""Finds the stat line of a model or a weapon that was typed in a row."""

import re

MODEL_STATS = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
_KEYS = {key.lower(): key for key in (*MODEL_STATS, "AP")} | {
    "save": "Sv",
    "inv": "invulnerable",
    "str": "S",
    "strength": "S",
    "range": "range",
    "rng": "range",
    "av": "armour",
    "armour": "armour",
    "armor": "armour",
    "front": "front",
    "side": "side",
    "rear": "rear",
}
_VALUE = r"(?:\d?[dD][36]|\d{1,2}(?:\(\d{1,2}\))?\+{0,2}\*?|[-–—])"
_LABELLED = re.compile(
    rf"(?<![\w'’])({'|'.join(_KEYS)}) ?[:=]? ?({_VALUE}(?:/\d{{1,2}}\+{{0,2}}){{0,2}})(?:[\"″”]|(?!\w))", re.I
)
_GAP = r"[ ,|/]+"
_BARE = re.compile(
    rf"(?<![^\s:(\[|])((?:{_VALUE}{_GAP}){{8}})(\d\+\+?(?:/\d\+\+?)?|[-–—]|[2-6])(?![^\s)\],|])"
)
_HEADER = re.compile(r"(?:\w+\W+){0,2}" + r"\W+".join(MODEL_STATS) + r"\W*", re.I)
_WEAPON_TYPE = re.compile(r"\b(rapid[ -]?fire|(assault|heavy) ?(\d|d[36])|pistol|ordnance|melee)", re.I)
_RANGE = re.compile(r"(?:\b(?:range|rng) ?:? ?)?((?:\bG)?(?:\d+-)?\d+ ?(?:[\"″”]|in\b)|\btemplate\b)", re.I)


def is_stat_header(text: str) -> bool:
    """Says whether a line only names the stats, above the rows that give them."""
    return bool(_HEADER.fullmatch(text.strip(" |")))


def take_model_stats(text: str) -> tuple[dict[str, str], str]:
    """Returns the stats in `WS4 BS4 S3…`, `AV 12/10/10` or a row of nine figures, and the other text."""
    labelled = list(_LABELLED.finditer(text))
    stats = {_KEYS[found[1].lower()]: found[2] for found in labelled}
    if all(face in stats for face in ("front", "side", "rear")):
        stats["armour"] = "/".join(stats.pop(face) for face in ("front", "side", "rear"))
    if "+" in stats.get("armour", ""):
        stats["Sv"] = stats.pop("armour")
    is_enough = len(stats) >= 3 or "/" in stats.get("armour", "")
    if is_enough and set(stats) <= {*MODEL_STATS, "armour", "invulnerable"}:
        return stats, _without_brackets(_LABELLED.sub("", text))
    # A price or a count may stand before the nine, so the row that ends in a save is the right one.
    rows = [row for start in range(len(text)) if (row := _BARE.match(text, start))]
    if row := next((row for row in rows if "+" in row[2]), rows[-1] if rows else None):
        values = [*re.split(_GAP, row[1])[:8], row[2]]
        rest = f"{text[: row.start()]} {text[row.end() :]}"
        return dict(zip(MODEL_STATS, values, strict=True)), _without_brackets(rest)
    return {}, text


def weapon_row(text: str) -> tuple[str, dict[str, str]] | None:
    """Returns the name and figures in a row such as `Musket 18" S3 AP- Rapid Fire`, or None."""
    labelled = list(_LABELLED.finditer(text))
    stats = {_KEYS[found[1].lower()]: found[2] for found in labelled}
    starts = [found.start() for found in labelled]
    if reach := _RANGE.search(text):
        stats["range"] = reach[1]
        starts.append(reach.start())
        if bare := re.match(rf"{_GAP}({_VALUE}){_GAP}({_VALUE})(?!\w)", text[reach.end() :]):
            stats |= {"S": bare[1], "AP": bare[2]}
    if not {"range", "S"} <= set(stats) <= {"range", "S", "AP"}:
        return None
    if kind := _WEAPON_TYPE.search(text, min(starts)):
        stats["type"] = _LABELLED.sub("", text[kind.start() :]).strip(" ,.|)]")
    name = text[: min(starts)].strip(" :-–—,|([")
    return (name, stats) if name and "," not in name else None


def _without_brackets(text: str) -> str:
    return re.sub(r"[(\[][ ,|/;]*[)\]]", "", text).strip(" ,|/;")
