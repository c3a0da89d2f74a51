"""The `import` command."""

from argparse import Namespace
from pathlib import Path

from game.cli.check import army_in_brief
from game.cli.console import print_error, print_lines
from game.cli.out_file import refuse_to_replace, write_out
from game.files.armies.army_files import read_army, write_army


def import_roster(call: Namespace) -> None:
    """Writes a roster as an army file, and prints a warning for each kind of guess."""
    army, warnings = read_army(Path(call.subject))
    refuse_to_replace(call.out, [call.subject], "the file being imported")
    write_out(call.out, lambda: write_army(army, call.out))
    for warning in warnings:
        print_error(f"Warning: {warning}")
    print_lines(army_in_brief(army))
