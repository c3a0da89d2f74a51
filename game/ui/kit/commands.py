"""Things that a player can do, and the keys that do them."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import pygame

Run = Callable[[], object]

_SAME = {"return": "enter", "equals": "="}
_SHOWN = {
    "ctrl": "Cmd" if sys.platform == "darwin" else "Ctrl",
    "escape": "Esc",
    "pageup": "Page Up",
    "pagedown": "Page Down",
}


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
    """Return the names of a key press: by its key, then by the symbol that it types on this keyboard."""
    mod = getattr(event, "mod", 0)
    name = pygame.key.name(event.key).replace(" ", "")
    if len(name) > 2:
        name = name.removeprefix("[").removesuffix("]")  # The number pad.
    held = "ctrl+" * bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) + "alt+" * bool(mod & pygame.KMOD_ALT)
    names = [held + "shift+" * bool(mod & pygame.KMOD_SHIFT) + _SAME.get(name, name)]
    typed = getattr(event, "unicode", "")
    if typed.strip() and typed.isprintable() and not typed.isalpha():
        names.append(held + typed)
    return names


def key_label(key: str) -> str:
    """Return a command's first key as players read it, such as `Ctrl+Z`."""
    name = key.partition(" ")[0]
    *held, last = name[:-1].split("+")
    return "+".join(_SHOWN.get(part, part.title()) for part in [*held, last + name[-1:]])
