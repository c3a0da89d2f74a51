"""The colours of the window, and of each side."""

import colorsys
import math
from collections.abc import Mapping
from functools import lru_cache

from game.armies.army import Army
from game.rules.model.sides import Side

Colour = tuple[int, int, int]

# Surfaces, from the furthest back to the nearest.
BACKGROUND: Colour = (18, 21, 26)
PANEL: Colour = (26, 30, 37)
CARD: Colour = (35, 41, 51)
RAISED: Colour = (48, 56, 69)
LINE: Colour = (58, 66, 80)

TEXT: Colour = (236, 239, 244)
MUTED: Colour = (154, 164, 178)
FAINT: Colour = (112, 122, 137)
INK: Colour = (20, 22, 27)
"""Text and marks on a bright ground have this colour."""
WHITE: Colour = (255, 255, 255)

ACCENT: Colour = (240, 138, 60)
GOOD: Colour = (126, 217, 150)
WARNING: Colour = (255, 216, 110)
BAD: Colour = (255, 112, 104)
DIE: Colour = (243, 239, 228)

ATTACKER: Colour = ACCENT
DEFENDER: Colour = (90, 169, 244)
SIDES: Mapping[Side, Colour] = {Side.ATTACKER: ATTACKER, Side.DEFENDER: DEFENDER}

_DISTINCT = 170
"""The least `_difference` at which two armies can be told apart at a glance."""


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Returns `colour`, moved a `share` of the way to `other`."""
    (red, green, blue), (to_red, to_green, to_blue) = colour, other
    return (
        round(red + (to_red - red) * share),
        round(green + (to_green - green) * share),
        round(blue + (to_blue - blue) * share),
    )


def lighter(colour: Colour, share: float = 0.15) -> Colour:
    """Returns a colour moved a `share` of the way to white."""
    return mix(colour, WHITE, share)


def darker(colour: Colour, share: float = 0.3) -> Colour:
    """Returns a colour moved a `share` of the way to black."""
    return mix(colour, (0, 0, 0), share)


def from_hex(code: str) -> Colour:
    """Returns the colour that is written as #rrggbb."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def to_hex(colour: Colour) -> str:
    """Returns a colour written as #rrggbb."""
    return "#" + bytes(colour).hex()


def readable(colour: Colour) -> Colour:
    """Returns the same hue, made light enough to stand out on the ground and the panels, and to carry INK."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    while 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] < 135:
        lightness += 0.02
        red, green, blue = (round(part * 255) for part in colorsys.hls_to_rgb(hue, lightness, saturation))
        colour = red, green, blue
    return colour


def side_colours(armies: Mapping[Side, Army]) -> dict[Side, Colour]:
    """Returns each side's colour: its army's own if the two can be told apart, and otherwise its role's."""
    return dict(_side_colours(armies[Side.ATTACKER].colour, armies[Side.DEFENDER].colour))


@lru_cache(maxsize=16)
def _side_colours(attackers: str | None, defenders: str | None) -> Mapping[Side, Colour]:
    own = {
        Side.ATTACKER: _own_colour(attackers) or ATTACKER,
        Side.DEFENDER: _own_colour(defenders) or DEFENDER,
    }
    for attacker, defender in (
        (own[Side.ATTACKER], own[Side.DEFENDER]),
        (own[Side.ATTACKER], DEFENDER),
        (ATTACKER, own[Side.DEFENDER]),
    ):
        if _difference(attacker, defender) >= _DISTINCT:
            return {Side.ATTACKER: attacker, Side.DEFENDER: defender}
    return SIDES


def _own_colour(code: str | None) -> Colour | None:
    try:
        return readable(from_hex(code)) if code else None
    except ValueError:
        return None


def _difference(first: Colour, second: Colour) -> float:
    """Distance with the channels weighted roughly as the eye weighs them."""
    return math.sqrt(
        sum(weight * (a - b) ** 2 for weight, a, b in zip((3, 4, 2), first, second, strict=True))
    )
