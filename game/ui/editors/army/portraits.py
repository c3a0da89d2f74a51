"""A model as it will look on the table, small enough for a list."""

from msgspec.structs import replace

from game.armies.army import Army, Entry
from game.armies.profiles import Profile
from game.render import sprites, theme
from game.render.camera import Lens
from game.render.looks import Livery, dressed
from game.render.stamps import press
from game.rules.sides import Side
from game.rules.units import Model, Unit
from game.table.shapes import Figure, Footprint
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen


def colour_of(army: Army) -> theme.Colour:
    return theme.readable(theme.from_hex(army.colour)) if army.colour else theme.ACCENT


def portrait(pen: Pen, box: Box, entry: Entry, line: Profile, colour: theme.Colour, side: Side) -> None:
    """Larger bases look larger, though not to scale."""
    longest, rect = max(line.base.length, line.base.across), pen.px(box)
    lens = Lens(min(rect.size) * min(1.0, 0.55 + 0.15 * longest) / longest, pen.scale)
    alone = Unit("", side, replace(entry, profiles=(replace(line, count=1),)), (Model(0, line, line.wounds),))
    model = sprites.models(
        dressed(alone, Livery(side, colour), [Figure("", 0, Footprint(line.base, 0, 0))]), lens
    )
    press(pen.surface, model.within(model.bounds), rect.center)
