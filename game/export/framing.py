"""What every kind of export shares: the table's framing, its heading, and the way to Pillow."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from game.render.core import text, theme
from game.render.core.camera import Camera
from game.rules.missions.scoring import outcome, score
from game.rules.missions.who_is_winning import verdict
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.model.wording import capitalised, inches
from game.rules.terms.wording import points_word
from game.table.terrain import Table

if TYPE_CHECKING:
    from PIL.Image import Image

Progress = Callable[[int, int], None]
"""An export calls this with how much is done and how much there is in all."""
_BAND = 1024


def export_camera(table: Table, width: int, ui: float, top: int = 0) -> Camera:
    """Returns a camera as wide as the export and as tall as the table needs, up to 1.25 times its width."""
    tallest = Camera.fit(Rect(0, top, width, round(width * 1.25)), table, ui)
    return Camera.fit(Rect(0, top, width, min(tallest.viewport.height, tallest.snug_height)), table, ui)


def to_pillow_image(surface: Surface) -> "Image":
    """Returns a copy of a surface as a Pillow image."""
    from PIL import Image

    image = Image.new("RGB", surface.size)
    # A band at a time: a large picture is not worth a third copy.
    for top in range(0, surface.height, _BAND):
        band = surface.subsurface(surface.get_rect().clip(0, top, surface.width, _BAND))
        image.paste(Image.frombytes("RGB", band.size, pygame.image.tobytes(band, "RGB")), (0, top))
    return image


def moment_name(view: View) -> str:
    """Returns where the game has got to, such as `Set-up: Line up` or `Turn 2, attacker: shooting`."""
    if result := outcome(view):
        return result.why
    if view.turn and view.phase:
        return f"Turn {view.turn}, {view.active}: {view.phase}"
    steps = view.scenario.steps
    return (
        "Set-up complete" if view.set_up or view.step >= len(steps) else f"Set-up: {steps[view.step].title}"
    )


def viewer_caption(view: View) -> str:
    """Returns words that say whose knowledge the View shows, or nothing for an onlooker's."""
    return f"As the {view.viewer} knows it" if view.viewer else ""


def army_and_player(view: View, side: Side) -> str:
    """Returns the name of a side's army, followed by its player's name in brackets if there is one."""
    army, player = view.armies[side].name, view.player_names.get(side)
    return f"{army} ({player})" if player else army


def score_label(view: View) -> str:
    """Returns what the mission's score is counted in, such as `Victory Points`."""
    return capitalised(points_word(view.scenario))


def game_facts(view: View) -> list[str]:
    """Returns the points limit and the table, in words."""
    size = f"{inches(view.table.width)} × {inches(view.table.depth)}"
    return [f"{view.points:,} points", f"{view.table.name}, {size}"]


def draw_heading(surface: Surface, rect: Rect, view: View, ui: float) -> None:
    """Draws a bar with the mission and the moment, and the score once there is one."""
    surface.fill(theme.PANEL, rect)
    margin, size = round(20 * ui), round(14 * ui)
    name = text.draw(
        surface,
        view.scenario.name,
        (margin, rect.centery),
        round(21 * ui),
        bold=True,
        anchor="midleft",
        room=rect.width // 3,
    )
    players = {side: text.fit(view.player(side), size, rect.width // 10) for side in Side}
    if view.turn and not view.scenario.battle.score:
        facts = [verdict(view).headline]
    elif view.turn:
        totals = ", ".join(f"{players[side]} {total:,}" for side, total in score(view).items())
        facts = [f"{score_label(view)}: {totals}"]
    else:
        facts = [f"{view.points:,} points"]
    if view.player_names and not (view.turn and view.scenario.battle.score):
        facts.insert(0, " against ".join(players.values()))
    details = " · ".join(filter(None, (viewer_caption(view), *facts)))
    right = text.draw(
        surface, details, (rect.right - margin, rect.centery), size, theme.MUTED, anchor="midright"
    )
    room = right.left - name.right - 2 * margin
    text.draw(
        surface, moment_name(view), (name.right + margin, rect.centery), size, anchor="midleft", room=room
    )
