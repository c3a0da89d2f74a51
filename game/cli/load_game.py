"""The game that a command line describes, new or saved."""

from argparse import Namespace
from pathlib import Path

from game.cli.console import CommandError, UsageError, print_error
from game.files.errors import Fault, FileError
from game.files.saves.reading import DamagedSave
from game.play.autosave import recover
from game.play.game import Game
from game.rules.legality import faults
from game.rules.model.actions import PickSecretly, Secret
from game.rules.model.matchup import Matchup
from game.rules.model.questions import AskSecretPick
from game.rules.model.sides import Side
from game.rules.model.wording import counted


def matchup_of(call: Namespace) -> Matchup:
    """Returns the match-up that the game options describe.

    It raises CommandError for illegal armies, unless `--allow-illegal` is given.
    """
    from game.files.catalogue import DEFAULT_ARMIES, DEFAULT_POINTS, make_matchup, small_list_warning
    from game.files.scenarios.unknown_rules import unknown_rule_warnings

    matchup = make_matchup(
        call.subject,
        attacker=call.attacker,
        defender=call.defender,
        points=call.points or DEFAULT_POINTS,
        table=call.table,
        options=dict(call.option),
    )
    if (illegal := matchup.faults()) and not call.allow_illegal:
        raise CommandError("\n".join([*illegal, "To play anyway, add --allow-illegal"]))
    for side in Side:
        name = getattr(call, side) or DEFAULT_ARMIES[side]
        if warning := small_list_warning(name, matchup.scenario.forces[side], matchup.points):
            print_error(f"Warning for the {side}: {warning}")
    for warning in unknown_rule_warnings(matchup.scenario, matchup.armies.values()):
        print_error(f"Warning for the mission: {warning}")
    return matchup


def secret_pick_of(call: Namespace, matchup: Matchup) -> Secret | None:
    """Returns the pick that `--traitors` names, if any. Raises CommandError if the rules refuse it."""
    from game.play.autoplay import play_until
    from game.play.rematch import has_secret_pick

    if call.traitors is None:
        return None
    if not has_secret_pick(matchup):
        raise UsageError(f"--traitors: {matchup.scenario.name} has no secret pick")
    trial, pick = Game.new(matchup, seed=0), Secret(call.traitors)
    play_until(trial, lambda view: isinstance(view.question, AskSecretPick), leave_out=True)
    view = trial.view(side=trial.waiting)
    reasons = [f"there is no unit {id}" for id in call.traitors if id not in view.units]
    if reasons := reasons or faults(view, PickSecretly(pick)):
        raise CommandError("\n".join(f"--traitors: {reason}" for reason in reasons))
    return pick


def new_game(call: Namespace) -> Game:
    """Starts the game that the game options describe."""
    matchup = matchup_of(call)
    game = Game.new(matchup, seed=call.seed, faces=call.dice)
    game.arranged_pick = secret_pick_of(call, matchup)
    return _with_players(call, game)


def seats_of(call: Namespace) -> dict[Side, str]:
    """Returns the players that `--attacker-player` and `--defender-player` name."""
    return {side: player for side in Side if (player := getattr(call, f"{side}_player", None))}


def _with_players(call: Namespace, game: Game) -> Game:
    """Any name or seat that the command line does not give stays as the game has it."""
    given = {side: name for side in Side if (name := getattr(call, f"{side}_name", None)) is not None}
    game.name_players(game.matchup.player_names | given)
    game.seat_players({**game.seats, **seats_of(call)})
    return game


def saved_game(call: Namespace) -> Game:
    """Opens the save that the command names, with any `--seed`, `--dice`, players' names and seats."""
    game = Game.open(call.subject, seed=getattr(call, "seed", None), faces=getattr(call, "dice", ()))
    return _with_players(call, game)


def saved_game_to_play(call: Namespace) -> Game:
    """Opens the save that the command names. If it is damaged, the error offers the last autosave."""
    try:
        return saved_game(call)
    except DamagedSave as error:
        game = recover(Path(call.subject)).game
        if game is None:
            raise
        offer = (
            f"the last good autosave: {game.matchup.scenario.name}, after {counted(game.at, 'action')}. "
            "Run sixbyfour with no command, and choose Continue"
        )
        raise FileError([*error.faults, Fault(str(game.source), None, offer)]) from None


def moment_of(call: Namespace, game: Game) -> int:
    """Returns the moment that `--at` names, or else the last. Raises UsageError if it is past the end."""
    at: int = game.at if call.at is None else call.at
    if at > game.at:
        raise UsageError(f"--at {at}: this game has only {counted(game.at, 'action')}")
    return at
