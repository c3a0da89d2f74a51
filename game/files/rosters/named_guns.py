"""Guns that a roster gives only in a rule's text, as in "it is armed with a carbine"."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from game.files.rosters.guesses import Guesses
from game.files.rosters.names import mentions
from game.files.rosters.rule_text import plain
from game.files.rosters.selections import Selection
from game.files.rosters.stat_lines import StatLine
from game.files.rosters.wargear import text_of
from game.files.rosters.weapons import weapon_named

_ARMED = re.compile(
    r"\b(?:is|are) (?:also )?armed with an? ([\w' -]{1,60}?)(?= and | for | that | which |[.,;]|$)"
)


def with_named_guns(units: list[Selection], guesses: Guesses) -> list[Selection]:
    """Adds each gun that a text names, with the stat line that the roster has for it elsewhere."""
    lines = {plain(line.name): line for unit in units for below in unit.walk() for line in below.weapons}
    return [_armed(unit, unit, lines, guesses) for unit in units]


def _armed(
    selection: Selection, holder: Selection, lines: Mapping[str, StatLine], guesses: Guesses
) -> Selection:
    if selection.bodies or selection.type == "model":
        holder = selection
    children = [_armed(child, holder, lines, guesses) for child in selection.children]
    for name in _ARMED.findall(plain(text_of(selection))):
        held = (line.name for below in holder.walk() for line in below.weapons)
        # A better gun of the same kind, such as a long carbine, has taken its place.
        if mentions(re.escape(name), *held) or weapon_named(name, False, Guesses()):
            continue
        if line := lines.get(name):
            children.append(Selection(line.name, number=selection.number, lines=(line,)))
            guesses.add("Weapons given by the text of a rule", f"{line.name} to {holder.title}")
        else:
            guesses.add(
                "A rule names a weapon that has no stat line, so it is not given", f"{name} of {holder.title}"
            )
    return replace(selection, children=tuple(children))
