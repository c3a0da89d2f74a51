"""The `play`, `replay`, `setup` and `autoplay` commands."""

import os
from argparse import Namespace
from pathlib import Path

from game.cli.console import UsageError, print_error, print_lines
from game.cli.load_game import new_game, saved_game, saved_game_to_play
from game.cli.out_file import files_of_new_game, refuse_to_replace, write_out
from game.cli.window import open_window
from game.files.file_kinds import FileKind, file_kind_of
from game.files.saves.json_format import AUTOSAVE, EARLIER, SAVE
from game.play.autoplay import play_out, set_up, units_left_out
from game.play.game import Game
from game.rules.missions.scoring import outcome, score
from game.rules.model.questions import AskSecretPick
from game.rules.model.sides import Side
from game.rules.model.wording import counted

_FOR_NEW_GAMES = ("attacker", "defender", "points", "table", "option", "traitors", "allow_illegal")


def play(call: Namespace) -> int:
    """Opens the window on a new or a saved game, and returns the exit status."""
    if _is_save(call.subject):
        if given := [name for name in _FOR_NEW_GAMES if getattr(call, name) not in (None, False, [])]:
            raise UsageError(
                f"--{given[0].replace('_', '-')} is for a new game, and {call.subject} is a save"
            )
        return open_window(saved_game_to_play(call))
    game = new_game(call)
    if game.arranged_pick is not None and isinstance(game.question, AskSecretPick):
        game.take_suggestion()
        game.arranged_pick = None
    return open_window(game)


def _is_save(subject: str) -> bool:
    if Path(subject).suffix.lower() in (SAVE, AUTOSAVE, EARLIER):
        return True
    return os.path.isfile(subject) and file_kind_of(subject) is FileKind.SAVE


def replay(call: Namespace) -> int:
    """Opens the window playing a saved game from its start, and returns the exit status."""
    return open_window(saved_game_to_play(call), replaying=True)


def setup(call: Namespace) -> None:
    """Takes every suggestion in a new game until the first player is settled, and saves it."""
    game = new_game(call)
    refuse_to_replace(call.out, files_of_new_game(call), "a file that this game is made from")
    set_up(game, call.leave_out)
    _name_units_left_out(game)
    write_out(call.out, lambda: game.save(call.out))
    print_lines(
        f"{_title(game)} is set up, in {counted(game.at, 'action')}. The {game.view().first} goes first."
    )


def autoplay(call: Namespace) -> None:
    """Takes every suggestion to the end of a saved game, saves it, and prints the result."""
    game = saved_game(call)
    play_out(game, call.leave_out)
    _name_units_left_out(game)
    write_out(call.out, lambda: game.save(call.out))
    view = game.view()
    totals = ", ".join(f"{side} {score(view)[side]:,}" for side in Side)
    result = outcome(view)
    print_lines(f"{_title(game)} ended in turn {view.turn}. {result and result.why} ({totals}).")


def _title(game: Game) -> str:
    return f"{game.matchup.scenario.name} at {game.matchup.points:,} points"


def _name_units_left_out(game: Game) -> None:
    for unit in units_left_out(game.view()):
        print_error(f"Warning: the {unit.side}’s {unit.name} had no room, and was left out of the battle")
