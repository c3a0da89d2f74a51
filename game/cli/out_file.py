"""Writing the file that `--out` names, without losing what was there."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from game.cli.console import UsageError, print_error
from game.files import folders
from game.files.backups import backup_notice, write_with_backup
from game.files.yaml.parse_values import word_key


def write_out(out: Path, write: Callable[[], object]) -> None:
    """Runs `write`, keeps any file that it replaces, and says where on standard error."""
    if backup := write_with_backup(out, write):
        print_error(f"Replaced {out}. {backup_notice(backup)}")


def refuse_to_replace(out: Path, inputs: Iterable[str | Path], what: str) -> None:
    """Raises UsageError if `out` is one of the command's own inputs, by any path or link."""
    for path in inputs:
        if os.path.exists(path) and os.path.exists(out) and os.path.samefile(path, out):
            raise UsageError(f"--out is {what}, which would be lost")


def files_of_new_game(call: Namespace) -> Iterator[str | Path]:
    """Yields the files that a new game may be read from, given by path or by name."""
    yield folders.home() / "rules.yaml"
    for name, folder in (
        (call.subject, folders.scenarios()),
        (call.attacker, folders.armies()),
        (call.defender, folders.armies()),
        (call.table, folders.tables()),
    ):
        if name:
            yield name
            if name == call.out.name or word_key(name) == word_key(call.out.stem):
                yield folder / call.out.name
