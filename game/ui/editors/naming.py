"""Names for things and for their files."""

import re
from collections.abc import Iterable
from itertools import count

from game.files.file_names import is_device
from game.files.yaml.parse_values import UnreadableValue
from game.files.yaml.reader import LONGEST_NAME


def read_name(typed: str) -> str:
    """Return a typed name without its outer spaces, or raise if it is empty or too long."""
    if not (name := read_optional_name(typed)):
        raise UnreadableValue("a name cannot be empty")
    return name


def read_optional_name(typed: str) -> str:
    """Return a typed name, which may be empty, or raise if it is too long."""
    if len(name := typed.strip()) > LONGEST_NAME:
        raise UnreadableValue(f"a name may have at most {LONGEST_NAME} characters")
    return name


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Return the name, with the next free number after it if it is taken."""
    used = set(taken)
    if name not in used:
        return name
    stem = re.sub(r" \d{1,4}$", "", name)[: LONGEST_NAME - 6]
    return next(f"{stem} {number}" for number in count(2) if f"{stem} {number}" not in used)


def safe_file_name(name: str, otherwise: str) -> str:
    """Return a YAML file name that is safe on any system, and never leads out of its folder."""
    words = re.sub(r"[^\w\- ]", " ", re.sub("['’]", "", name)).split()
    stem = " ".join(words).encode()[:100].decode(errors="ignore").strip(" -") or otherwise
    return f"{stem} {otherwise}.yaml" if is_device(stem) else f"{stem}.yaml"
