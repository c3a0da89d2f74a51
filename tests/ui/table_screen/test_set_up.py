import pytest

from game.files import folders
from game.play.game import Game
from game.rules.model.questions import AskDeploy
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.table.formations import rank_count
from game.table.shapes import gap
from game.table.zones import Area, Edge
from tests.ui.table_screen.player import Player, new_game, played_until


def asked(kind):
    return lambda view: isinstance(view.question, kind)


def waiting(player):
    return [player.unit(id) for id in player.game.question.units if not player.unit(id).on_table]


def deploy_along(player, y):
    for place, unit in enumerate(waiting(player)):
        player.from_tray(unit.name, 7 + 11.5 * place, y)
        assert player.unit(unit.id).on_table, player.text()
    player.press("space")


def pursuit_by_hand(player):
    for _ in Side:
        question = player.game.question
        for id in question.candidates[: question.count]:
            player.click(player.unit(id).name)
        player.click("Confirm")
    player.click("Roll 2D6")
    side = player.game.waiting
    player.click(player.at(36, 2 if side is Side.ATTACKER else 46))
    assert player.view.edges[Side.ATTACKER] is Edge.SOUTH
    deploy_along(player, 42)
    deploy_along(player, 3)
    player.click(player.on(player.game.question.units[-1]))
    player.click("Roll the rest")
    player.settle()
    for unit, quarry in zip(waiting(player), player.game.question.line.quarries, strict=True):
        player.from_tray(unit.name, player.centre(quarry)[0], 2)
        assert player.unit(unit.id).quarry == quarry
    player.press("space")
    while not player.view.set_up:
        player.press("space")


def rebellion_by_hand(player):
    candidate = player.unit(player.game.question.candidates[0])
    player.press("space", "space")
    player.click(candidate.name)
    player.click("Confirm")
    player.press("space")
    assert candidate.id in player.game.view(side=Side.DEFENDER).traitors
    player.click("North")
    deploy_along(player, 42)
    deploy_along(player, 9)
    while not player.view.set_up:
        player.press("space")


@pytest.mark.parametrize(
    ("scenario", "by_hand"), [("pursuit", pursuit_by_hand), ("rebellion", rebellion_by_hand)]
)
def test_a_set_up_made_by_hand_is_saved_reopened_and_replayed_to_the_same_position(scenario, by_hand):
    player = Player(new_game(scenario))
    by_hand(player)
    player.press("ctrl+s")
    player.fill("File name", "ours")
    position = player.view.units

    reopened = Player(Game.open(folders.saves() / "ours.json"), replaying=True, animated=True)
    assert reopened.game.cursor == 0
    assert "Replay" in reopened.text()
    reopened.settle(seconds=0.5)
    assert reopened.screen.session.told.units == position
    reopened.click("Begin the battle")
    assert reopened.view.turn == 1


@pytest.fixture
def deploying():
    """The defender of a Rebellion, with the north edge."""
    game = new_game("rebellion", 1000, defender="mechanised")
    game.take_suggestion()
    player = Player(game)
    player.click("North")
    return player


def squad_of(player):
    return max(waiting(player), key=lambda unit: unit.size)


def test_an_illegal_drop_changes_nothing_and_says_why(deploying):
    at = deploying.game.at
    deploying.from_tray(squad_of(deploying).name, 36, 20)
    assert deploying.game.at == at
    assert "wholly inside the deployment zone" in deploying.text()


def test_a_unit_just_outside_its_zone_snaps_to_the_line(deploying):
    squad = squad_of(deploying)
    deploying.from_tray(squad.name, 36, 35)
    assert Area.round(deploying.unit(squad.id).footprints).south == pytest.approx(36)


def test_a_click_takes_a_unit_from_the_tray_and_another_puts_it_down(deploying):
    squad = squad_of(deploying)
    deploying.click(squad.name)
    deploying.move(deploying.at(36, 20))
    assert "deployment zone" in deploying.said_on_table()
    deploying.click(deploying.at(30, 42))
    assert deploying.centre(squad.id) == pytest.approx((30, 42), abs=0.1)
    deploying.click("Take back")
    assert deploying.unit(squad.id).place is Whereabouts.UNDEPLOYED


def test_a_unit_is_turned_and_reshaped_by_buttons_keys_and_its_knob(deploying):
    id = squad_of(deploying).id
    deploying.from_tray(deploying.unit(id).name, 36, 42)

    def rows():
        return len({round(place.y, 3) for place in deploying.unit(id).footprints})

    before = rows()
    deploying.click("More ranks")
    assert rows() == before + 1
    deploying.press("[", ",", ",")
    assert rows() == before
    first, *others = deploying.unit(id).footprints
    assert min(gap(first, other) for other in others) == pytest.approx(0, abs=1e-6)
    deploying.press("q", "q")
    assert deploying.unit(id).footprints[0].facing == 300
    deploying.press("e", "e")
    deploying.drag(
        deploying.at(36, Area.round(deploying.unit(id).footprints).south - 2.8), deploying.at(50, 42)
    )
    assert deploying.unit(id).footprints[0].facing == pytest.approx(0)


def test_shift_moves_one_model(deploying):
    id = squad_of(deploying).id
    deploying.from_tray(deploying.unit(id).name, 36, 42)
    before = deploying.unit(id).footprints
    deploying.hold("shift")
    deploying.push(id, 0, 1.2)
    after = deploying.unit(id).footprints
    assert after[1:] == before[1:]
    assert after[0].y == pytest.approx(before[0].y + 1.2, abs=0.1)


def test_a_squad_dropped_on_a_transport_boards_it(deploying):
    transport = next(unit for unit in waiting(deploying) if unit.bought_with)
    deploying.from_tray(transport.name, 20, 42)
    deploying.from_tray(deploying.unit(transport.bought_with).name, 20, 42)
    assert deploying.unit(transport.bought_with).aboard == transport.id


def test_a_line_up_snaps_to_the_edge_and_shows_the_odds():
    player = Player(played_until(new_game(), lambda view: getattr(view.question, "line", None)))
    line, unit = player.game.question.line, waiting(player)[0]
    player.from_tray(unit.name, 36, 5 if line.edge is Edge.SOUTH else 43)
    assert rank_count(player.unit(unit.id).footprints, player.view.table.area, line.edge, 0.5)
    assert "10% to be caught" in player.said_on_table()
    player.press("o")
    assert "%" not in player.said_on_table()


def test_an_army_with_no_room_is_told_so_and_can_go_on(tmp_path):
    path = tmp_path / "wide.yaml"
    path.write_text("name: Wide\nunits: [{name: Slab, slot: hq, points: 10, models: [{base: 30x30in}]}]")
    player = Player(played_until(new_game("rebellion", defender=path), asked(AskDeploy)))
    player.click("Set up for me")
    player.step()
    assert "no room for Slab" in player.text()
    player.click("Leave it out")
    assert player.game.waiting is Side.ATTACKER


def test_set_up_for_me_can_be_stopped_and_is_one_undo():
    player = Player(new_game(), animated=True)
    player.click("Set up for me")
    for _ in range(6):
        player.step(0.1)
    player.click("Stop")
    player.settle()
    stopped = player.view
    assert stopped.at and not stopped.set_up
    player.press("a", "enter")
    player.settle()
    assert player.view.set_up
    player.press("ctrl+z", "enter")
    assert (player.view.units, player.view.question) == (stopped.units, stopped.question)


def test_real_dice_are_typed_for_one_roll_or_for_all():
    player = Player(played_until(new_game(), lambda view: getattr(view.question, "purpose", "") == "flee"))
    player.click("Enter real dice")
    for wrong, why in (("1 2 3", "takes 4 dice"), ("1 2 3 7", "1 to 6")):
        player.fill("Faces", wrong)
        assert why in player.text()
    player.fill("Faces", "6,5 43")
    assert (player.view.log[-1].dice, player.view.log[-1].moved) == ((6, 5, 4, 3), 18)
    player.press("ctrl+d", "space")
    for face in (1, 1, 2, 3):
        player.click(f"Face {face}")
    player.press("enter")
    assert [line.dice for line in player.view.log if line.kind == "flee"][-1] == (1, 1, 2, 3)


def test_set_up_for_me_waits_for_real_dice_and_then_goes_on():
    player = Player(new_game())
    player.press("ctrl+d", "a")
    player.settle()
    player.click("Enter 2D6")
    player.fill("Faces", "2 5")
    player.settle()
    assert player.view.roll_off_winner is Side.DEFENDER
    assert player.game.question.purpose == "flee"
