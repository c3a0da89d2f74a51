"""The card, the selected unit and the log share the side bar of the smallest window."""

import pytest

from game.render.core import text
from game.rules.model.questions import AskCasualties, AskPhase, Phase
from game.ui.editors.table.screen import TableEditor
from tests.ui.driver import Driver
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish, with_dice


def in_phase(phase):
    def reached(view):
        return isinstance(view.question, AskPhase) and view.phase is phase and view.question.units

    return Player(played_until(new_game(points=1000), reached))


@pytest.mark.parametrize("phase", [Phase.MOVEMENT, Phase.SHOOTING])
def test_the_card_the_unit_and_the_newest_line_show_together(phase):
    player = in_phase(phase)
    player.press("n")
    unit = player.unit(player.table.session.selected)
    assert f"{unit.entry.points:g} points" in player.text()
    for label in (f"End {phase}", unit.name if phase is Phase.MOVEMENT else "Another unit"):
        assert player.find(label).seen == player.find(label).box
    newest = player.find(f"Log: {player.view.log[-1].text}", -1)
    assert newest.seen == newest.box


@pytest.mark.parametrize("phase", [Phase.MOVEMENT, Phase.SHOOTING])
def test_no_line_is_sliced_however_the_parts_are_scrolled(phase, monkeypatch):
    player, draw, lines = in_phase(phase), text.draw, []
    player.press("n")
    side_bar = player.screen.panels[1]

    def spy(surface, words, *rest, **more):
        drawn = draw(surface, words, *rest, **more)
        clip = surface.get_clip()
        if words and any(clip == scroll.box for scroll in side_bar.scrolls):
            lines.append((words, min(rest[0][1] - clip.top, clip.bottom - rest[0][1]), rest[1]))
        return drawn

    monkeypatch.setattr(text, "draw", spy)
    for scroll in list(side_bar.scrolls):
        for notches in (-1, -1, 1, 0.3, 0.3):
            player.wheel(notches, scroll.box.center)
    assert len(lines) > 50
    assert [words for words, room, size in lines if room < size / 2] == []


def test_a_units_card_says_how_many_wounds_are_left(tmp_path):
    player = Player(skirmish(tmp_path))
    player.click(player.on("Captain"))
    assert "1 model · 2 of 2 Wounds left · infantry · 50 points" in player.text()


def test_the_marked_casualties_head_the_list():
    game = played_until(new_game(points=1000), lambda view: isinstance(view.question, AskCasualties))
    tool = Player(game).screen.board.tool
    ticks = [row.ticked for row in tool.section().rows]
    assert ticks[0]
    assert ticks == sorted(ticks, reverse=True)


@pytest.mark.parametrize(("faces", "button"), [((6, 6), "Remove them"), ((1, 1), "End shooting")])
def test_the_next_button_waits_for_the_dice(tmp_path, faces, button):
    player = Player(with_dice(skirmish(tmp_path), *faces, *[1] * 8, 6, 6), animated=True)
    player.press("space", "space")
    player.settle()
    player.click(player.on("Rifles"))
    player.click(player.on("Guards"))
    assert not player.has(button)
    moment = player.game.at
    player.press("space")
    assert player.game.at == moment
    assert player.has(button)


def test_a_tooltip_that_would_repeat_its_button_does_not_show(tmp_path):
    player = Player(skirmish(tmp_path))
    assert player.tooltip("End movement") == ""
    assert player.tooltip("Help") == "Key: F1"


@pytest.mark.parametrize("screen", ["game", "table editor"])
def test_no_tooltip_covers_a_button_or_the_card(tmp_path, screen):
    ui = Player(skirmish(tmp_path)) if screen == "game" else Driver(TableEditor)
    buttons, tips = [each for each in ui.top.controls() if each.takes_clicks and each.seen], 0
    for button in buttons:
        if ui.tooltip(button.seen.center):
            tips += 1
            tip = ui.window.notices.sprites()[-1][1]
            assert [other.label for other in buttons if tip.colliderect(other.seen)] == [], button.label
            if screen == "game" and (side_bar := ui.top.panels[1].box).contains(button.seen):
                assert not tip.colliderect(side_bar)
    assert tips > 5


def test_the_log_is_laid_out_afresh_when_it_has_lost_lines():
    def rows(player):
        return [(each.label, each.box) for each in player.top.controls() if each.label.startswith("Log: ")]

    player = in_phase(Phase.MOVEMENT)
    for key in ("s", "s", "ctrl+z", "ctrl+z", "s"):
        player.press(key)
        player.settle()
    assert (kept := rows(player))
    assert [(label, box.size) for label, box in kept[-3:]] == [
        (label, box.size) for label, box in rows(Player(player.game))[-3:]
    ]
