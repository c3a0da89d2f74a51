"""Six by Four: a top-down battlefield for tabletop wargamers."""

from game.old_names.finder import install as _install_old_names

_install_old_names()
