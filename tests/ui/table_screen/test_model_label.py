from msgspec.structs import replace

from game.rules.model.units import Status
from game.ui.table_screen.model_label import ModelLabel
from tests.ui.table_screen.player import Player, skirmish


def labels(ui):
    return [each for each in ui.screen.board.overlays() if isinstance(each, ModelLabel)]


def test_the_label_follows_the_pointer_from_model_to_model(tmp_path):
    ui = Player(skirmish(tmp_path))
    ui.move(ui.on("Guards", 0))
    first = ui.pixels()
    ui.move(ui.on("Guards", 4))
    assert labels(ui) == [ModelLabel(ui.unit("Guards").footprints[4], "Guard", "", "1 of 1 Wound left", True)]
    assert ui.pixels() != first
    ui.move(ui.at(30, 35))
    assert labels(ui) == []


def test_a_vehicles_label_says_which_gun_it_has_lost(tmp_path):
    carrier = Player(skirmish(tmp_path)).unit("Carrier")
    damaged = replace(carrier.models[0], damage=(Status.IMMOBILISED,), lost_weapons=(0,))
    label = ModelLabel.of(damaged, carrier.footprints[0])
    assert (label.weapons, label.condition) == ("cannon (destroyed), gun", "Immobilised")
