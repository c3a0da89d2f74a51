"""Importing the files of army builders: BattleScribe's .ros and .rosz, and New Recruit's JSON.

`formats` unpacks one, `selections` evens out the schema versions, `find_units` finds its units and models,
and `entries` and `army` make an army of those. `abilities` and `weapon_rules` give out special rules, which
`library_match` finds, `rule_text` reads from a roster's sentences, or `own_rules` defines for that army.
"""

from game.armies.army import Army
from game.files.errors import FileError
from game.files.rosters.army import army_of
from game.files.rosters.formats import RosterError, is_roster, root_of
from game.files.rosters.selections import roster_of

__all__ = ["is_roster", "read_roster"]


def read_roster(data: bytes, name: str) -> tuple[Army, list[str]]:
    """Returns the army in a roster, and a warning for each kind of guess.

    It raises FileError, which calls the file `name`.
    """
    try:
        return army_of(roster_of(root_of(data, name)), name)
    except RosterError as refusal:
        raise FileError.of(name, refusal.cause, refusal.line) from refusal
