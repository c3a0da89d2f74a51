import threading

import pygame
import pytest

from game.export import preview
from game.export.kinds import ExportKind
from game.play.game import Game
from game.rules.model.actions import Secret
from game.rules.model.sides import Side
from tests.ui.table_screen.player import Player, skirmish


def previewed(player):
    player.settle()
    return pygame.image.tobytes(player.top.preview.value.picture, "RGB")


@pytest.mark.parametrize("kind", ExportKind)
def test_the_preview_keeps_the_secret_even_for_the_defenders_export(tmp_path, kind):
    def shown(traitor):
        player = Player(skirmish(tmp_path, "rebellion", Secret([traitor])))
        player.press("ctrl+e")
        player.click(kind.value)
        player.click("The defender")
        return previewed(player)

    assert shown("A2") == shown("A3")


def test_the_dialog_answers_while_a_preview_is_drawn_and_ends_on_the_last_choice(tmp_path, monkeypatch):
    release, drawn, real = threading.Event(), [], preview.preview

    def slow(views, kind, *rest):
        release.wait(20)
        drawn.append(kind)
        return real(views, kind, *rest)

    player = Player(skirmish(tmp_path, "rebellion", Secret(["A2"])))
    monkeypatch.setattr(preview, "preview", slow)
    player.press("ctrl+e")
    for label in ("Highlights", "Report", "Club sheet"):
        player.click(label)
    assert "light on ink" in player.text()
    assert "Drawing the preview" in player.text()
    release.set()
    player.settle()
    assert drawn == [ExportKind.PICTURE, ExportKind.CLUB_SHEET]
    assert "Drawing the preview" not in player.text()


def test_names_and_sections_chosen_in_the_dialog_reach_the_file_the_bar_and_the_autosave(tmp_path):
    player = Player(skirmish(tmp_path, "rebellion", Secret(["A2"])))
    player.press("ctrl+e")
    player.click("Players’ names")
    player.fill("Attacker’s name", "x" * 41)
    assert "at most 40 characters" in player.text()
    player.fill("Attacker’s name", "Zoë")
    for label in ("Report", "Set-up sheet", "How it began"):
        player.click(label)
    player.press("enter")
    player.fill("File name", str(tmp_path / "game"))
    page = (tmp_path / "game.html").read_text("utf-8")
    assert ("(Zoë)" in page, 'id="armies"' in page, 'id="sheet"' in page) == (True, True, False)
    assert "Zoë" in player.text()
    assert Game.open(player.top.session.autosave.path).view().player_names == {Side.ATTACKER: "Zoë"}
