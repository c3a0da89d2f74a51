import hashlib

import pygame

from game.rules.model.actions import Done, Secret
from game.rules.model.questions import AskSecretPick, Topic
from game.rules.model.sides import Side
from game.ui.table_screen.dialogs.export import ExportDialog
from game.ui.table_screen.screen import TableScreen
from tests.ui.table_screen.player import Player, new_game, skirmish, with_dice


class Watched(Player):
    """Keeps what an attacker who is looking would see."""

    def __init__(self, game):
        self.seen = []
        super().__init__(game)

    def look(self):
        self.step()
        # The preview comes when it is ready, and it too must give nothing away.
        while isinstance(self.top, ExportDialog) and self.top.preview.busy:
            self.step(0)
        self.step(0)
        self.seen.append((hashlib.sha256(self.pixels()).hexdigest(), self.text(), self.window.notices.tip))

    def look_at_everything(self):
        self.look()
        for control in list(self.top.controls()):
            if control.seen and control.takes_clicks:
                self.tooltip(self.window.px(control.seen).center)
                self.look()

    def pick(self, *names):
        self.press("space", "space")
        for name in names:
            self.click(name)
        self.press("space")
        if not names:
            self.click("Pick nobody")
        self.move((0, 0))


def test_set_ups_that_differ_only_in_their_traitors_look_the_same():
    def watch(picks):
        player = Watched(new_game("rebellion"))
        candidates = [player.unit(id).name for id in player.game.question.candidates]
        player.pick(*candidates[picks])
        player.look()
        player.press("space")
        player.look_at_everything()
        while not player.view.set_up:
            player.press("s" if player.has("Suggest") else "space")
            player.look()
        for key in ("ctrl+p", "escape", "ctrl+e", "escape", "home", "right", "end", "k"):
            player.press(key)
            player.look()
        return player.seen, player.game.view(side=Side.DEFENDER).traitors

    # The second asks for more than the budget, and is told so behind the hand-over.
    (nobody, none), (somebody, some) = watch(slice(0)), watch(slice(None))
    assert some and not none
    assert nobody == somebody


def test_the_pause_for_a_reveal_looks_the_same_whoever_was_picked(tmp_path):
    def watch(traitors):
        game = skirmish(tmp_path, "rebellion", Secret(traitors))
        game.act(Done())
        player = Watched(with_dice(game))
        player.click(player.on("Rifles"))
        player.look()
        player.click(player.on("Guards"))
        assert player.game.question.topic is Topic.REVEAL
        player.look_at_everything()
        player.press("shift+k")
        player.look_at_everything()
        player.press("escape")
        player.click("Let it attack")
        player.look()
        return player.seen

    assert watch(["A2"]) == watch(["A3"]) == watch([])


def test_a_traitor_is_peeked_at_and_revealed(tmp_path):
    game = skirmish(tmp_path, "rebellion", Secret(["A2"]))
    game.act(Done())
    player = Player(game)
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))
    player.click("Peek")
    assert "Attacker, look away" in player.text()
    assert "Rifles" not in player.text()
    player.press("space")
    assert "Rifles" in player.text()
    assert "Riders" not in player.text()
    assert "Rifles are yours" in player.text()
    player.press("2")
    assert "Hand the computer back" in player.text()
    assert player.unit("Rifles").side is Side.ATTACKER
    player.press("space")
    assert isinstance(player.top, TableScreen)
    assert player.unit("Rifles").side is Side.DEFENDER


def test_a_peek_marks_the_traitors_on_the_table_and_only_behind_the_hand_over(tmp_path):
    def watch(traitors):
        player = Watched(skirmish(tmp_path, "rebellion", Secret(traitors)))
        player.press("k")
        player.look()
        player.press("space")
        table = player.window.surface.subsurface(0, 130, 890, 590).copy()
        ringed = [ring.footprints for ring in player.top.overlays()]
        assert any(player.unit(id).footprints in ringed for id in player.top.view.traitors)
        assert player.unit("Captain").footprints not in ringed
        player.press("space")
        assert isinstance(player.top, TableScreen)
        player.look()
        return player.seen, table

    (seen, table), (seen_too, other_table) = watch(["A2"]), watch(["A3"])
    assert seen == seen_too
    assert pygame.image.tobytes(table, "RGB") != pygame.image.tobytes(other_table, "RGB")


def test_undo_into_the_pick_goes_through_a_hand_over():
    player = Watched(new_game("rebellion"))
    first = player.game.question.candidates[0]
    player.pick(player.unit(first).name)
    player.press("space", "ctrl+z")
    assert "Attacker, look away" in player.text()
    player.press("space")
    assert player.top.picked == {first}
    player.press("escape", "space")
    assert isinstance(player.top, TableScreen)
    assert isinstance(player.game.question, AskSecretPick)


def test_an_export_as_a_side_is_made_behind_a_hand_over(tmp_path):
    player = Player(skirmish(tmp_path, "rebellion", Secret(["A2"])))
    player.click("Export")
    player.click("1,280")
    player.click("The defender")
    player.press("enter")
    assert "Attacker, look away" in player.text()
    player.press("space")
    player.fill("File name", str(tmp_path / "ours"))
    assert (tmp_path / "ours.png").read_bytes().startswith(b"\x89PNG")
    assert "Hand the computer back" in player.text()


def test_playing_on_offers_a_fresh_pick_and_keeps_the_position(tmp_path):
    original = skirmish(tmp_path, "rebellion", Secret(["A2"]))
    player = Watched(original)
    player.press("ctrl+b")
    player.click("Make a fresh pick")
    player.settle()
    player.pick("Riders")
    player.press("space")
    player.settle()
    assert player.view.units == original.view().units
    assert player.game.view(side=Side.DEFENDER).traitors == {"A3", "A4"}
