"""Giving a unit, or one line of its models, a picture of the player's own."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.picture_files import PICTURE_ENDINGS, read_picture
from game.ui.editors.army.controller import ArmyController
from game.ui.kit import background_work, dialogs, file_picker
from game.ui.kit.commands import Command


def offer_pictures(screen: ArmyController) -> None:
    """Open a menu that chooses or removes a picture."""
    owners = _owners(screen)
    items = [
        Command(f"Choose a picture for {whom}…", partial(_browse, screen, put)) for whom, _, put in owners
    ]
    items += [
        Command(f"Remove the picture of {whom}", partial(put, picture=None))
        for whom, has_one, put in owners
        if has_one
    ]
    dialogs.menu(screen.window, items)


def take_dropped_picture(screen: ArmyController, path: Path) -> None:
    """Give a picture that was dropped on the window to the chosen unit, or ask which of its models."""
    if not screen.state.army.entries or screen.state.in_armoury:
        screen.window.toast("Choose a unit first, and then drop its picture here.")
    elif len(owners := _owners(screen)) == 1:
        _read(screen, screen.put_unit, path)
    else:
        uses = [Command(f"Use it for {whom}", partial(_read, screen, put, path)) for whom, _, put in owners]
        dialogs.menu(screen.window, uses)


def _owners(screen: ArmyController) -> list[tuple[str, bool, Callable[..., None]]]:
    """Return what may have a picture: its name, whether it has one, and how it is changed."""
    unit, line = screen.state.unit, screen.state.line
    owners = [("the whole unit", bool(unit.picture), screen.put_unit)]
    if len(unit.profiles) > 1 or line.picture:
        owners.append(
            ("this model" if line.count == 1 else "these models", bool(line.picture), screen.put_line)
        )
    return list(owners)


def _browse(screen: ArmyController, put: Callable[..., None]) -> None:
    file_picker.open_file(screen.window, "Choose a picture", partial(_read, screen, put), PICTURE_ENDINGS)


def _read(screen: ArmyController, put: Callable[..., None], path: Path) -> None:
    background_work.run(
        screen.window, "Reading the picture", lambda _: read_picture(path), lambda read: put(picture=read)
    )
