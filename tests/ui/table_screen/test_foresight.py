"""What the table shows before a player commits, by mouse and key."""

import pytest

from game.render.foresight_overlays import HiddenGround, TargetTag, ThreatArea
from game.rules.model.questions import AskDeploy
from game.ui.table_screen.foresight import controller
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish


@pytest.fixture
def player(tmp_path):
    return Player(skirmish(tmp_path))


def shown(player, kind):
    player.settle()
    return [overlay for overlay in player.screen.board.overlays() if isinstance(overlay, kind)]


def said(player):
    player.settle()
    return player.said_on_table()


def hold(player, name, dx, dy):
    player.move(player.on(name))
    player.down()
    player.move(player.beside(name, dx, dy))


def brightness(player, x, y):
    player.settle()
    return sum(player.window.surface.get_at(tuple(map(round, player.at(x, y))))[:3])


def test_a_resting_hand_shows_targets_and_a_drop_clears_them(player):
    hold(player, "Rifles", 0, 4)
    assert "No cover · Sees 3 units, can shoot 1" in said(player)
    tag = TargetTag(player.unit("Guards").footprints, "5 guns · assault")
    assert shown(player, TargetTag) == [tag]
    player.move(player.beside("Rifles", 0, -5))
    assert "can shoot none" in said(player)
    player.up()
    assert "Sees" not in said(player)


def test_nothing_is_worked_out_while_the_hand_moves(player, monkeypatch):
    asked = []
    monkeypatch.setattr(controller, "after_drop", lambda *arguments: asked.append(arguments))
    player.press("shift+v")
    hold(player, "Rifles", 0, 1)
    for step in range(30):
        player.move(player.beside("Rifles", 0, 1 + step / 8))
    assert not asked
    player.settle()
    assert len(asked) == 1


def test_a_held_vehicle_shows_where_it_loses_guns(player):
    hold(player, "Carrier", 4, 0)
    assert "1 gun up to 6″, then no guns" in said(player) and "May fire 1 gun" in said(player)
    player.move(player.beside("Carrier", 8, 0))
    assert "can shoot none" in said(player)


def test_a_unit_that_is_being_deployed_shows_its_cover():
    player = Player(played_until(new_game("pitched-battle"), lambda v: isinstance(v.question, AskDeploy)))
    asked = player.view.question
    player.click(next(unit.name for id in asked.units if not (unit := player.unit(id)).is_vehicle))
    player.move(player.at(*asked.zone.centre))
    assert "No cover" in said(player)


def test_sight_darkens_the_ground_behind_the_enemy_and_follows_a_held_unit(player):
    behind, beside = (20, 40), (5, 25)
    lit = brightness(player, *behind), brightness(player, *beside)
    player.click(player.on("Rifles"))
    player.click("Sight")
    assert brightness(player, *behind) < 0.8 * lit[0] and brightness(player, *beside) == lit[1]
    standing = shown(player, HiddenGround)
    hold(player, "Rifles", 5, 0)
    assert shown(player, HiddenGround) not in ([], standing)
    player.press("escape", "shift+v")
    player.up()
    assert not shown(player, HiddenGround)


def test_threat_keeps_to_the_last_enemy_pointed_at(player):
    def threatening():
        return {base for area in shown(player, ThreatArea) for base, _ in area.reaches}

    player.click(player.on("Rifles"))
    player.press("shift+t")
    assert threatening() == set(player.unit("Guards").footprints)
    player.move(player.on("Mob"))
    assert "guns of unknown reach, assault 12″" in said(player)
    player.push("Rifles", 0, 2)
    assert threatening() == set(player.unit("Mob").footprints)
    player.click("Threat")
    assert not threatening()


def test_help_lists_both_keys(player):
    listed = {
        command.label: command.key for command in player.screen.commands() if command.group == "Looking"
    }
    assert (listed["Sight"], listed["Threat"]) == ("shift+v", "shift+t")
