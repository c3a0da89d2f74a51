"""Plain data as YAML that is pleasant to edit, and whose text reads back exactly."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from game.files.picture_files import place_picture
from game.files.yaml.parse_values import is_nothing
from game.files.yaml.tree import ODD_SPACES
from game.pictures import Picture


class InlineMapping(dict[str, Any]):
    """A mapping that is written on one line, in braces."""


class UnquotedText(str):
    """Notation of our own making, such as `5+`, which needs no quotes."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    safe = text.isprintable() and unicodedata.is_normalized("NFC", text) and not is_nothing(text)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, None if safe and "," not in text else '"')


def _unquoted(dumper: _Dumper, text: str) -> yaml.Node:
    # As a string, `3` or `no` would be put in quotes, and a player's rule would change each time it is saved.
    is_safe = re.fullmatch(r"[+-]?\w+|~|<<", text)
    tag = dumper.resolve(yaml.ScalarNode, text, (bool(is_safe), False))  # type: ignore[no-untyped-call]
    return dumper.represent_scalar(tag, str(text))


_Dumper.add_representer(str, _text)
_Dumper.add_representer(UnquotedText, _unquoted)
_Dumper.add_representer(
    float, lambda dumper, n: dumper.represent_int(int(n)) if n.is_integer() else dumper.represent_float(n)
)
_Dumper.add_representer(
    InlineMapping,
    lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, flow_style=True),
)
_Dumper.add_representer(
    tuple, lambda dumper, data: dumper.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=True)
)


def without_empty(fields: dict[str, Any]) -> dict[str, Any]:
    """Returns a mapping without the keys whose values are None or empty collections."""
    return {key: value for key, value in fields.items() if value not in (None, (), [], {})}


def dump(data: dict[str, Any], beside: str | Path | None = None) -> bytes:
    """Returns data as YAML in UTF-8.

    Lists and dicts take a line for each item; tuples and InlineMappings take one line. A Picture is written
    as its name. Given the YAML file's path, it is first put `beside` that, which may raise FileError.
    """

    class Dumper(_Dumper):
        pass

    @cache
    def path_of(picture: Picture) -> str:
        return picture.name if beside is None else place_picture(picture, beside)

    Dumper.add_representer(Picture, lambda dumper, picture: _text(dumper, path_of(picture)))
    text = yaml.dump(
        data, Dumper=Dumper, sort_keys=False, allow_unicode=True, default_flow_style=False, width=1 << 20
    )
    # These stand only between double quotes, and unescaped they would be read as plain spaces.
    return re.sub(f"[{ODD_SPACES}]", lambda space: f"\\u{ord(space[0]):04x}", text).encode()
