"""The `import` command."""

import os
from argparse import Namespace
from pathlib import Path

from game.cli.check import army_in_brief
from game.cli.console import UsageError, print_error, print_lines
from game.files.armies.army_files import read_army, write_army


def import_roster(call: Namespace) -> None:
    """Writes a roster as an army file, and prints a warning for each kind of guess."""
    army, warnings = read_army(Path(call.subject))
    if os.path.exists(call.out) and os.path.samefile(call.subject, call.out):
        raise UsageError("--out is the file being imported, which would be lost")
    write_army(army, call.out)
    for warning in warnings:
        print_error(f"Warning: {warning}")
    print_lines(army_in_brief(army))
