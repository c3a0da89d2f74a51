"""A model as it will look on the table, small enough for a list."""

from game.armies.army import Army, Entry
from game.armies.profiles import Profile
from game.render.core import theme
from game.render.core.camera import Lens
from game.render.core.stamps import blit_stamps
from game.render.units import sprites
from game.render.units.appearance import Livery, look_of
from game.rules.model.sides import Side
from game.table.shapes import Footprint
from game.ui.kit.box import Box
from game.ui.kit.widgets import Pen


def army_colour(army: Army) -> theme.Colour:
    """Return the colour in which the army screen draws an army's models."""
    return theme.readable(theme.from_hex(army.colour)) if army.colour else theme.ACCENT


def paint_portrait(pen: Pen, box: Box, entry: Entry, line: Profile, colour: theme.Colour, side: Side) -> None:
    """Paint one model of a line to fill a box. Larger bases look larger, though not to scale."""
    longest, rect = max(line.base.length, line.base.across), pen.px(box)
    lens = Lens(min(rect.size) * min(1.0, 0.72 + 0.1 * longest) / longest, pen.scale)
    look = look_of(entry, line, Livery(side, colour))
    model = sprites.model_sprites([(look, Footprint(line.base, 0, 0))], lens)
    blit_stamps(pen.surface, model.within(model.bounds), rect.center)
