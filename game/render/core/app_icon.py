"""The program's icon, for the window and for the downloads."""

import pygame

from game.render.core import icons, theme

_FELT = (52, 92, 62)
_LEAST_FOR_TWO_DICE = 32


def app_icon(size: int) -> pygame.Surface:
    """Returns a six and a four lying on a green table, or the six alone where two dice would be a blur."""
    if size < _LEAST_FOR_TWO_DICE:
        return icons.die(6, size, theme.ACCENT)
    icon = pygame.Surface((size, size), pygame.SRCALPHA)
    icon.blit(icons.die(0, size, _FELT))
    for face, colour, turn, (x, y) in (
        (4, theme.DEFENDER, -14, (0.69, 0.69)),
        (6, theme.ACCENT, 10, (0.32, 0.32)),
    ):
        # A turned picture has a smooth edge only if there is a clear margin round it.
        side = round(size * 0.43)
        die = pygame.Surface((side + 4, side + 4), pygame.SRCALPHA)
        die.blit(icons.die(face, side, colour), (2, 2))
        die = pygame.transform.rotozoom(die, turn, 1)
        icon.blit(die, die.get_rect(center=(round(x * size), round(y * size))))
    return icon
