"""How a reveal, the declaration of traitors and a unit's proof of loyalty are staged, from the public log."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.render.animation.banner import Banner
from game.render.animation.cues import Show
from game.render.core import theme
from game.render.core.theme import Colour
from game.render.overlays import Arrow, Overlay, RangeArea, Region
from game.rules.model.log import LogLine
from game.rules.model.view import View
from game.table.shapes import Footprint, centre_of
from game.table.zones import Area

# In seconds, at normal speed
COATS_TURN_AT = 0.5
_BETRAYAL = 3.0
_NO_BETRAYAL = 1.6
_FADE = 0.2
_RIPPLE = 1.0

_RIPPLE_INCHES = 3.0


class Staging(NamedTuple):
    """A Staging is a Show that lasts so many seconds, and says whether any unit changes sides in it."""

    length: float
    show: Show
    coats_turn: bool
    banner: Banner
    """The banner at its full strength, for showing by itself."""


def stage_betrayal(before: View, after: View, lines: Sequence[LogLine]) -> Staging | None:
    """Returns the staging of what one action's log lines tell of the secret pick, if they tell anything."""
    by_kind = {line.kind: line for line in lines}
    revealed = [line for line in lines if line.kind == "reveal"]
    told = by_kind.get("attack_stopped") or by_kind.get("secret_ended") or by_kind.get("loyal")
    told = told or by_kind.get("reveal")
    if told is None:
        return None
    called = after.scenario.traitors_called()
    if told.kind == "loyal":
        headline, words = "Loyal", f"{told.text}. The attack goes ahead."
    elif told.kind != "secret_ended":
        headline, words = (
            f"{called}!",
            ". ".join(line.text for line in dict.fromkeys([*revealed[:1], told])) + ".",
        )
    elif revealed:
        headline, words = f"The {called} declare themselves", f"{told.detail or told.text}."
    else:
        headline = (
            f"No more {called}" if any(line.kind == "reveal" for line in before.log) else f"No {called}"
        )
        words = "The rest of the army is loyal."
    subjects = [bases for line in revealed or [told] if (bases := _bases(before, line.unit))]
    target = _bases(before, told.target)
    involved = [base for bases in (*subjects, target) for base in bases]
    side = (revealed[0] if revealed else told).side
    colour = theme.side_colours(after.armies)[side] if side else theme.TEXT
    beside = Area.round(involved) if involved else None
    length = _BETRAYAL if revealed else _NO_BETRAYAL
    banner = Banner(headline.upper(), words, colour, beside)

    def show(share: float) -> list[Overlay]:
        time = share * length
        # Fading in a few steps keeps down the number of times that the whole table is painted.
        strength = round(min(1.0, time / _FADE, (length - time) / _FADE) * 3) / 3
        found: list[Overlay] = []
        if revealed:
            found.append(Region(after.table.area.outline, theme.INK, 0.5 * strength))
        if subjects and target:
            found.append(_attack_arrow(subjects[0], target, stopped=bool(revealed) and time > COATS_TURN_AT))
        found += [
            _ripple(bases, colour, (time - COATS_TURN_AT * bool(revealed)) / _RIPPLE) for bases in subjects
        ]
        return [*found, replace(banner, opacity=strength)]

    return Staging(length, show, bool(revealed), banner)


def _bases(view: View, id: str | None) -> tuple[Footprint, ...]:
    return tuple(view.units[id].footprints) if id else ()


def _attack_arrow(ours: Sequence[Footprint], theirs: Sequence[Footprint], stopped: bool) -> Arrow:
    colour, words = (theme.BAD, "Stopped") if stopped else (theme.WARNING, "")
    return Arrow(centre_of(ours), centre_of(theirs), colour, words)


def _ripple(bases: tuple[Footprint, ...], colour: Colour, share: float) -> RangeArea:
    """Returns a glow round a unit, which swells and then settles as `share` goes from 0 to 1."""
    step = round(max(0.0, min(1.0, share)) * 12) / 12
    return RangeArea(bases, 0.6 + _RIPPLE_INCHES * 4 * step * (1 - step), colour, tint=0.3)
