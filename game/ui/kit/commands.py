"""Things that a player can do, and the keys that do them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import pygame

Run = Callable[[], object]

_SAME = {"return": "enter", "equals": "="}
_SHOWN = {"escape": "Esc", "pageup": "Page Up", "pagedown": "Page Down"}
_SHOWN_ON_A_MAC = {"ctrl": "Cmd", "alt": "Option"}
_BY_PLACE = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\#;'`,./", pygame.KSCAN_MINUS)),
}
"""What each scancode's key says on an American keyboard."""


@dataclass(frozen=True)
class Command:
    """A Command describes one thing that a player can do, for its key, button, menu row and line of Help."""

    label: str
    run: Run
    key: str = ""
    """A key such as `r`, `space`, `f1`, `pageup`, `+` or `ctrl+shift+z`. Spaces separate alternatives."""
    tip: str = ""
    off: str = ""
    """Why it cannot be done now, if it cannot."""
    group: str = ""
    """Its heading in Help. A menu rules a line between groups."""
    ticked: bool = False
    repeats: bool = False
    """Whether holding the key does it again and again."""


def key_names(event: pygame.Event) -> list[str]:
    """Return the names that a key press may go by on any keyboard, the most fitting first."""
    mod = getattr(event, "mod", 0)
    name = pygame.key.name(event.key).replace(" ", "")
    if len(name) > 2:
        name = name.removeprefix("[").removesuffix("]")  # The number pad.
    held = "ctrl+" * bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) + "alt+" * bool(mod & pygame.KMOD_ALT)
    shifted = held + "shift+" * bool(mod & pygame.KMOD_SHIFT)
    typed = getattr(event, "unicode", "")
    symbol = [typed] if typed.strip() and typed.isprintable() and not typed.isalpha() else []
    # AltGr and Option arrive as Alt, as Ctrl with Alt, or as Mode. They only choose the symbol.
    if mod & (pygame.KMOD_ALT | pygame.KMOD_MODE) and not mod & pygame.KMOD_META and symbol and typed != name:
        return symbol
    by_symbol = [held + each for each in symbol]
    # A key such as ф has no command of its own, so it does what the key in its place would.
    if not 0 < event.key < 128 and (placed := _BY_PLACE.get(getattr(event, "scancode", 0))):
        return [*by_symbol, shifted + placed]
    # Most laptops' Delete is out of the way, and a Mac's key of that name is Backspace.
    twin = [shifted + "delete"] if name == "backspace" else []
    return [shifted + _SAME.get(name, name), *twin, *by_symbol]


def key_label(key: str) -> str:
    """Return a command's first key as players read it, such as `Ctrl+Z`."""
    name = key.partition(" ")[0]
    *held, last = name[:-1].split("+")
    shown = _SHOWN | _SHOWN_ON_A_MAC if sys.platform == "darwin" else _SHOWN
    return "+".join(shown.get(part, part.title()) for part in [*held, last + name[-1:]])
