"""What may be typed. `run` names the module and function that carry out each command."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from game.advisor.skills import Skill
from game.bundled import VERSION
from game.cli.console import print_lines
from game.play.seats import HUMAN
from game.rules.model.player_names import tidy_name
from game.rules.model.sides import Side

_SCENARIO = "a mission's name, such as pursuit or rebellion, or a scenario file"


def parser() -> ArgumentParser:
    """Builds the parser of every command and its options."""
    top = ArgumentParser(
        prog="sixbyfour",
        description="A top-down battlefield for tabletop wargamers. "
        "With no command, it opens the window, and any files that are named.",
        epilog="Exit status: 0 for success, 1 for a refused file or game, 2 for a wrong call.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: str, about: str, subject: str, subject_help: str) -> ArgumentParser:
        added = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        added.add_argument("subject", metavar=subject, help=subject_help)
        added.set_defaults(run=run)
        return added

    def on_save(name: str, run: str, about: str) -> ArgumentParser:
        return command(name, run, about, "SAVE", "a saved game or an autosave")

    about = "open the window on a new or a saved game"
    play = command("play", "playing:play", about, "SCENARIO|SAVE", f"{_SCENARIO}; or a saved game")
    _player_options(play, (HUMAN, *Skill), "a person, or as the save has it")
    _game_options(play)

    on_save("replay", "playing:replay", "open the window at the start of a saved game, playing")

    about = "take every suggestion until the first player is settled"
    setup = command("setup", "playing:setup", about, "SCENARIO", _SCENARIO)
    _out(setup, "SAVE", "where to save the game")
    _leave_out(setup)
    _player_options(setup, tuple(Skill), "easy")
    _game_options(setup)

    autoplay = on_save("autoplay", "playing:autoplay", "take every suggestion to the end of the game")
    _out(autoplay, "SAVE", "where to save the finished game")
    _leave_out(autoplay)
    _player_options(autoplay, tuple(Skill), "as the save has it, or easy")
    _dice_options(autoplay.add_argument)

    show = on_save("show", "show:show", "print a position")
    _viewpoint(show, _moment_or_all, "N|all")
    _json(show)

    about = "read a file, and print a summary or every fault"
    _json(
        command("check", "check:check", about, "FILE", "an army, roster, table, scenario, save or rules file")
    )

    about = "write an army builder's file as an army file"
    imported = command(
        "import",
        "import_roster:import_roster",
        about,
        "ROSTER",
        "a .ros, .rosz or .json roster, a typed list or a CSV",
    )
    _out(imported, "ARMY", "the army file to write")

    export = on_save("export", "export:export", "write a picture, an animation or a report")
    _out(export, "FILE", "a .png, .gif or .html to write")
    _viewpoint(export, _whole(0), "N")
    export.add_argument("--width", type=_whole(1), metavar="PIXELS", help="of a picture or an animation")
    export.add_argument("--setup-only", action="store_true", help="stop where the set-up ends")
    kind = export.add_mutually_exclusive_group().add_argument
    kind("--highlights", action="store_true", help="a .gif of the best moments, in about twenty seconds")
    kind("--sheet", action="store_true", help="a one-page .html with the briefing and set-up, light on ink")
    about = "the parts of an .html report: briefing, set-up, armies, opening, turns, chart, score"
    kind("--sections", type=_items, metavar="armies,score", help=about)
    _name_options(export.add_argument)

    about = "set up and autoplay many games, and print how they went"
    simulate = command("simulate", "simulate:simulate", about, "SCENARIO", _SCENARIO)
    simulate.add_argument("--games", type=_whole(1), required=True, metavar="N", help="how many to play")
    simulate.add_argument("--cores", type=_whole(1), metavar="N", help="how many to use (default: all)")
    _leave_out(simulate, " (simulate always does, and counts them)")
    _json(simulate)
    _player_options(simulate, tuple(Skill), "easy")
    _game_options(simulate)
    return top


def _game_options(command: ArgumentParser) -> None:
    add = command.add_argument_group("game options").add_argument
    for side in Side:
        add(f"--{side}", metavar="ARMY", help="an army's name, such as horde, or an army file or roster")
    _name_options(add)
    add("--points", type=_whole(1), metavar="N", help="the agreed limit (default: 1500)")
    add("--table", metavar="TABLE", help="a table's name or file; open has no terrain")
    _dice_options(add)
    about = "one of the mission's options; may be repeated"
    add("--option", type=_option, action="append", default=[], metavar="NAME=VALUE", help=about)
    add("--traitors", type=_unit_ids, metavar="A3,A5", help="the secret pick, or none")
    add("--allow-illegal", action="store_true", help="play with illegal armies, and log their faults")


def _player_options(command: ArgumentParser, players: Sequence[str], default: str) -> None:
    def read(text: str) -> str:
        if text.lower() not in players:
            raise ArgumentTypeError(f"{text!r} is not {', '.join(players[:-1])} or {players[-1]}")
        return text.lower()

    for side in Side:
        about = f"who plays the {side} (default: {default})"
        command.add_argument(f"--{side}-player", type=read, metavar="|".join(players), help=about)


def _name_options(add: Callable[..., Action]) -> None:
    for side in Side:
        add(f"--{side}-name", type=_player_name, metavar="NAME", help=f"who plays the {side} (optional)")


def _dice_options(add: Callable[..., Action]) -> None:
    add("--seed", type=int, metavar="N", help="the same seed gives the same game")
    add("--dice", type=_faces, default=(), metavar="3,5,...", help="the dice show these faces first")


def _viewpoint(command: ArgumentParser, moment: Callable[[str], object], metavar: str) -> None:
    about = "as this side knows it (default: an onlooker)"
    command.add_argument("--as", dest="side", type=_side, metavar="attacker|defender", help=about)
    command.add_argument("--at", type=moment, metavar=metavar, help="after N actions (default: the last)")


def _out(command: ArgumentParser, metavar: str, about: str) -> None:
    command.add_argument("--out", type=Path, required=True, metavar=metavar, help=about)


def _leave_out(command: ArgumentParser, note: str = "") -> None:
    about = f"play without the units that have no room to deploy{note}"
    command.add_argument("--leave-out", action="store_true", help=about)


def _json(command: ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def _whole(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}", text.strip()):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to 999,999,999")
        if (number := int(text.replace(",", ""))) < least:
            raise ArgumentTypeError(f"it must be at least {least}")
        return number

    return read


def _moment_or_all(text: str) -> int | str:
    return "all" if text.lower() == "all" else _whole(0)(text)


def _side(text: str) -> Side:
    if text.lower() not in tuple(Side):
        raise ArgumentTypeError(f"{text!r} is neither attacker nor defender")
    return Side(text.lower())


def _player_name(text: str) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _faces(text: str) -> tuple[int, ...]:
    if wrong := [face for face in _items(text) if face not in tuple("123456")]:
        raise ArgumentTypeError(f"{wrong[0]!r} is not a face of a D6: give 1 to 6, with commas between")
    return tuple(map(int, _items(text)))


def _unit_ids(text: str) -> tuple[str, ...]:
    ids = [] if text.lower() == "none" else _items(text.upper())
    if wrong := [id for id in ids if not re.fullmatch(r"[AD][0-9]+", id)]:
        raise ArgumentTypeError(f"{wrong[0]!r} is not a unit's id, such as A3")
    return tuple(ids)


def _option(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    if not (name and value):
        raise ArgumentTypeError(f"{text!r} is not NAME=VALUE, such as first-turn=attacker")
    return name, value


class _Version(Action):
    def __call__(self, parser: ArgumentParser, namespace: Namespace, *_: object, **__: object) -> None:
        print_lines(f"Six by Four {VERSION}")
        parser.exit()
