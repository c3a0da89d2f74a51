"""Where each released module or name that has moved is now.

A module's row covers every name in it that has no row of its own. A name is written `module:name`.
"""

MOVES: dict[str, str] = {}
