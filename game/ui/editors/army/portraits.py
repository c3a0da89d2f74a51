"""A model as it will look on the table, small enough for a list."""

from msgspec.structs import replace

from game.armies.army import Army, Entry
from game.armies.profiles import Profile
from game.render.core import theme
from game.render.core.camera import Lens
from game.render.core.stamps import blit_stamps
from game.render.units import sprites
from game.render.units.appearance import Livery, model_looks
from game.rules.model.sides import Side
from game.rules.model.units import Model, Unit
from game.table.shapes import Figure, Footprint
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen


def army_colour(army: Army) -> theme.Colour:
    """Return the colour in which the army screen draws an army's models."""
    return theme.readable(theme.from_hex(army.colour)) if army.colour else theme.ACCENT


def paint_portrait(pen: Pen, box: Box, entry: Entry, line: Profile, colour: theme.Colour, side: Side) -> None:
    """Paint one model of a line to fill a box. Larger bases look larger, though not to scale."""
    longest, rect = max(line.base.length, line.base.across), pen.px(box)
    lens = Lens(min(rect.size) * min(1.0, 0.55 + 0.15 * longest) / longest, pen.scale)
    alone = Unit("", side, replace(entry, profiles=(replace(line, count=1),)), (Model(0, line, line.wounds),))
    model = sprites.model_sprites(
        model_looks(alone, Livery(side, colour), [Figure("", 0, Footprint(line.base, 0, 0))]), lens
    )
    blit_stamps(pen.surface, model.within(model.bounds), rect.center)
