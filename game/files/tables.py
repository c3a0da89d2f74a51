"""Reads and writes table files."""

import math
import re
from pathlib import Path
from typing import Any

from game.files.disk import read_bytes, write_if_readable
from game.files.file_kinds import FileKind, parse_as
from game.files.yaml import parse_stats, parse_values
from game.files.yaml.parse_values import UnreadableValue, one_of, quoted
from game.files.yaml.reader import AllowedKeys, Fields, Reader
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode
from game.files.yaml.writer import UnquotedText, dump, without_empty
from game.rules.model.rulebook import Rulebook
from game.table.mats import CORNER_NAMES, WHOLE_PICTURE, Mat, Photograph
from game.table.polygons import MOST_CORNERS, Outline, Point, turned
from game.table.terrain import (
    LONGEST_SIDE,
    CoverFrom,
    Mover,
    Table,
    TerrainKind,
    TerrainLayer,
    TerrainMovement,
    TerrainPiece,
    TerrainSight,
    TerrainTraits,
)

MOST_PIECES = 500
_MOST_CORNER_PAIRS = 500_000
"""Checking an outline compares each side with every other; this bounds that work for a whole table."""
_FEET_OR_INCHES = 12

_TABLE = AllowedKeys("name", "about", "width", "depth", "size", "mat", "corners", "terrain", "shared")
_PIECE = AllowedKeys(
    *("kind", "name", "outline", "at", "size", "turn", "path", "width", "movement", "cover", "sight"),
    *("clear for", "difficult for", "impassable for", "cover from", "layer"),
    also={"type": "kind", "centre": "at", "center": "at", "rotation": "turn"},
)
_kind = one_of(
    "a kind of terrain",
    TerrainKind,
    {"forest": TerrainKind.WOODS, "trees": TerrainKind.WOODS, "bush": TerrainKind.BUSHES}
    | {"stream": TerrainKind.RIVER, "swamp": TerrainKind.MARSH, "barbed wire": TerrainKind.WIRE}
    | {"tank trap": TerrainKind.TANK_TRAPS, "craters": TerrainKind.CRATER},
)
_mat = one_of("a mat", Mat, {"sand": Mat.DESERT, "winter": Mat.SNOW, "urban": Mat.CITY})
_mover = one_of("a type of unit", Mover, {f"{mover}s": mover for mover in Mover})
_cover_from = one_of("a place for cover", CoverFrom)
_layer = one_of("a layer", TerrainLayer)
_going = one_of("a kind of going", TerrainMovement, {"open": TerrainMovement.CLEAR})
_sight = one_of(
    "a way of blocking sight", TerrainSight, {"open": TerrainSight.CLEAR, "blocked": TerrainSight.BLOCKS}
)


def read_table(path: str | Path, rules: Rulebook) -> Table:
    """Reads a table file, or raises FileError. `rules` supplies the traits that a piece leaves out."""
    return parse_table(read_bytes(path), str(path), rules)


def parse_table(data: bytes, file: str, rules: Rulebook) -> Table:
    """Reads a table from the bytes of a table file, which faults call `file`. Raises FileError."""
    reader = Reader(file)
    fields = reader.fields(parse_as(FileKind.TABLE, data, file), "a table", _TABLE)
    size = table_size(fields)
    nodes = fields.items("terrain") if fields.has_some("terrain") else []
    if len(nodes) > MOST_PIECES:
        reader.fault(nodes[MOST_PIECES], f"the table has more than the limit of {MOST_PIECES} pieces")
        reader.finish()
    pieces = [reader.fields(node, "a piece of terrain", _PIECE) for node in nodes]
    if sum(min(_corners_in(piece), MOST_CORNERS) ** 2 for piece in pieces) > _MOST_CORNER_PAIRS:
        fields.fault("terrain", "the outlines are past the limit of detail; give the largest fewer corners")
        reader.finish()
    terrain = [_piece(piece, size, rules) for piece in pieces]
    name, about = fields.name(default=Path(file).stem), fields.prose("about")
    mat, photograph = _mat_or_photograph(fields)
    reader.finish()
    assert size is not None
    return Table(name, *size, tuple(piece for piece in terrain if piece), about, mat, photograph)


def _mat_or_photograph(fields: Fields) -> tuple[Mat, Photograph | None]:
    node = fields.at("mat")
    if not (isinstance(node, ScalarNode) and re.search(r"\.\w|[/\\]", node.text)):
        fields.refuse(["corners"], "only a mat that is a picture has corners")
        return fields.get("mat", _mat, Mat.GRASS), None
    picture = fields.picture("mat")
    corners = _points(fields, "corners") if "corners" in fields else WHOLE_PICTURE
    if corners is not None and len(corners) != len(CORNER_NAMES):
        fields.fault("corners", f"corners: give four points, in the order {', '.join(CORNER_NAMES)}")
    elif picture and corners:
        try:
            return Mat.GRASS, Photograph(picture, (corners[0], corners[1], corners[2], corners[3]))
        except ValueError as error:
            fields.fault("corners", f"corners: {error}")
    return Mat.GRASS, None


def table_size(fields: Fields) -> tuple[float, float] | None:
    """Reads a table's inches from `width` and `depth`, or `size: 6x4ft`. It returns None after a fault."""
    if "size" in fields:
        fields.refuse(["width", "depth"], "give either size, or width and depth")
        node = _as_dimensions(fields.at("size"))
        return fields.reader.value(node, "size", _table_sides, None)
    width = fields.get("width", _side, None) if "width" in fields else 72.0
    depth = fields.get("depth", _side, None) if "depth" in fields else 48.0
    return None if width is None or depth is None else (width, depth)


def _side(text: str) -> float:
    value, unit = parse_values.measure(text)
    return _checked_side(value * (unit or 1.0), unit is not None, text)


def _table_sides(text: str) -> tuple[float, float]:
    sides, has_unit = parse_values.dimensions(text)
    return _checked_side(sides[0], has_unit, text), _checked_side(sides[-1], has_unit, text)


def _checked_side(side: float, has_unit: bool, text: str) -> float:
    if side > LONGEST_SIDE:
        raise UnreadableValue(f"{quoted(text)} is past the limit of {LONGEST_SIDE:g}″ for a table's side")
    if side < 1:
        raise UnreadableValue(f"{quoted(text)} must be at least 1″")
    if side < _FEET_OR_INCHES and not has_unit:
        raise UnreadableValue(f"{quoted(text)} could be in feet or inches; add ft or in")
    return side


def _as_dimensions(node: Node) -> Node:
    """`[6, 4]` as `6x4`."""
    if isinstance(node, ListNode) and all(isinstance(item, ScalarNode) for item in node.items):
        return ScalarNode(
            node.line, "x".join(item.text for item in node.items if isinstance(item, ScalarNode))
        )
    return node


def _corners_in(piece: Fields) -> int:
    """Each point of a path makes about three corners."""
    return len(piece.items("outline")) + 3 * len(piece.items("path"))


def _piece(fields: Fields, size: tuple[float, float] | None, rules: Rulebook) -> TerrainPiece | None:
    kind = fields.need("kind", _kind, TerrainKind.WOODS)
    if kind not in rules.terrain:
        fields.fault("kind", f"the rules in use say nothing of {kind}")
        return None
    traits, name = _traits(fields, rules.terrain[kind]), fields.name(default="")
    place = next((key for key in ("path", "outline") if key in fields), "at")
    try:
        if place == "path":
            fields.refuse(["outline", "at", "size", "turn"], "a piece with a path has no use for this")
            path, width = _points(fields, "path"), fields.need("width", parse_values.inches, None)
            if path is None or width is None:
                return None
            piece = TerrainPiece.along(kind, path, width, traits, name)
        else:
            fields.refuse(["width"], "only a piece with a path has a width")
            if (outline := _outline(fields) if place == "outline" else _rectangle(fields)) is None:
                return None
            piece = TerrainPiece(kind, outline, traits, name)
    except ValueError as error:
        fields.fault(place, str(error))
        return None
    if size is not None and not _is_on(piece.outline, size):
        what = quoted(name) if name else f"this piece ({kind})"
        fields.fault(place, f"{what} is off the table, which runs from 0, 0 to {size[0]:g}, {size[1]:g}")
    return piece


def _traits(fields: Fields, usual: TerrainTraits) -> TerrainTraits:
    given = {going: _movers(fields, f"{going} for") for going in TerrainMovement if f"{going} for" in fields}
    named = [mover for movers in given.values() for mover in movers]
    for going, movers in given.items():
        if twice := [mover for mover in movers if named.count(mover) > 1]:
            fields.fault(f"{going} for", f"{twice[0]} is given more than one kind of going")
            break
    # A type that the piece names leaves whichever list its kind has it in.
    lists = {
        going: given.get(going, tuple(mover for mover in movers if mover not in named))
        for going, movers in usual.exceptions.items()
    }
    return TerrainTraits(
        fields.get("movement", _going, usual.movement),
        fields.get("cover", parse_stats.roll_needed, usual.cover),
        fields.get("sight", _sight, usual.sight),
        lists[TerrainMovement.CLEAR],
        lists[TerrainMovement.DIFFICULT],
        lists[TerrainMovement.IMPASSABLE],
        fields.get("cover from", _cover_from, usual.cover_from),
        fields.get("layer", _layer, usual.layer),
    )


def _movers(fields: Fields, key: str) -> tuple[Mover, ...]:
    words = fields.reader.words(fields.at(key)) if fields.has_some(key) else []
    return tuple(
        dict.fromkeys(filter(None, (fields.reader.value(word, key, _mover, None) for word in words)))
    )


def _is_on(outline: Outline, size: tuple[float, float]) -> bool:
    return all(
        min(along) < side and max(along) > 0
        for along, side in zip(zip(*outline, strict=True), size, strict=True)
    )


def _points(fields: Fields, key: str) -> tuple[Point, ...] | None:
    points = [_point(fields.reader, node, key) for node in fields.items(key)]
    return None if None in points else tuple(point for point in points if point)


def _outline(fields: Fields) -> Outline | None:
    fields.refuse(["at", "size", "turn"], "a piece with an outline has no use for this")
    corners = _points(fields, "outline")
    return corners[:-1] if corners and len(corners) > 3 and corners[0] == corners[-1] else corners


def _rectangle(fields: Fields) -> Outline | None:
    if "at" not in fields and "size" not in fields:
        if isinstance(fields.node, MappingNode):
            fields.fault(
                "outline", "a piece of terrain needs “outline”, or “at” and “size”, or “path” and “width”"
            )
        return None
    centre = _point(fields.reader, fields.at("at"), "at") if fields.require("at") else None
    degrees = fields.get("turn", _degrees, 0.0)
    if not fields.require("size"):
        return None
    size = fields.reader.value(_as_dimensions(fields.at("size")), "size", parse_values.dimensions, None)
    if centre is None or size is None:
        return None
    (x, y), across, up = centre, size[0][0] / 2, size[0][-1] / 2
    if max(across, up) > LONGEST_SIDE:
        fields.fault("size", "size: this is far larger than any table")
        return None
    corners = [(x - across, y - up), (x + across, y - up), (x + across, y + up), (x - across, y + up)]
    return tuple((round(a, 4), round(b, 4)) for a, b in (turned(c, degrees, centre) for c in corners))


def _degrees(text: str) -> float:
    return math.fmod(parse_values.number(re.sub(r" ?(°|º|degrees?|deg\.?)$", "", text.strip().lower())), 360)


def _point(reader: Reader, node: Node, what: str) -> Point | None:
    if isinstance(node, MappingNode):
        named = reader.fields(node, "a point", AllowedKeys("x", "y"))
        x, y = named.need("x", _coordinate, None), named.need("y", _coordinate, None)
    elif len(parts := reader.words(node)) == 2:
        x, y = (reader.value(part, what, _coordinate, None) for part in parts)
    else:
        reader.fault(node, f"{what}: a point is two numbers, as [18, 26.5], with a full stop for decimals")
        return None
    return None if x is None or y is None else (x, y)


def _coordinate(text: str) -> float:
    value = parse_values.coordinate(text)
    if abs(value) > 2 * LONGEST_SIDE:
        raise UnreadableValue(f"{quoted(text)} is far off any table; distances are in inches")
    return value


def write_table(table: Table, path: str | Path, rules: Rulebook) -> None:
    """Writes a table file, with only the traits that differ from each kind's. Raises FileError."""
    fields: dict[str, Any] = {
        "name": table.name,
        "about": table.about or None,
        "width": _side_text(table.width),
        "depth": _side_text(table.depth),
        "mat": None if table.mat is Mat.GRASS else str(table.mat),
    }
    if table.photograph:
        fields |= {"mat": table.photograph.picture, "corners": table.photograph.corners}
    terrain = [_piece_fields(piece, rules.terrain[piece.kind]) for piece in table.terrain]
    text = dump(without_empty(fields) | {"terrain": terrain}, beside=path)
    write_if_readable(path, text, lambda data, file: parse_table(data, file, rules))


def _side_text(side: float) -> float | str:
    return side if side >= _FEET_OR_INCHES else f"{side}in"


def _piece_fields(piece: TerrainPiece, usual: TerrainTraits) -> dict[str, Any]:
    traits = piece.traits
    cover = UnquotedText("none" if traits.cover is None else f"{traits.cover}+")
    fields = {
        "kind": str(piece.kind),
        "name": piece.name or None,
        "movement": None if traits.movement is usual.movement else str(traits.movement),
        "cover": None if traits.cover == usual.cover else cover,
        "sight": None if traits.sight is usual.sight else str(traits.sight),
        "cover from": None if traits.cover_from in (None, usual.cover_from) else str(traits.cover_from),
        "layer": None if traits.layer is usual.layer else str(traits.layer),
    }
    lists = {
        f"{going} for": [str(mover) for mover in movers] or UnquotedText("none")
        for going, movers in traits.exceptions.items()
        if movers != usual.exceptions[going]
    }
    shape = {"width": piece.width, "path": piece.path} if piece.path else {"outline": piece.outline}
    return without_empty(fields) | lists | shape
