import pytest

from game.play.autoplay import play_out, play_until, set_up
from game.play.rematch import (
    NewDiceRematch,
    SameDiceRematch,
    armies_can_swap,
    change_roles,
    has_secret_pick,
    secret_is_unrevealed,
)
from game.rules.model.actions import Choose, Done, PickSecretly, Place, Secret, SetLeadership, Shift, TakeBack
from game.rules.model.questions import AskChoice, AskDeploy, AskSecretPick, Topic
from game.rules.model.sides import Side
from tests.play.games import after_set_up, figures, finished, new, position, rebellion

ATTACKER_WINS, DEFENDER_WINS = (6, 1), (1, 6)


def pursuit(faces=ATTACKER_WINS):
    game = new(faces=faces, points=1000, first_turn="attacker")
    set_up(game)
    return game


def choices(game):
    return [deed.action for deed in game.deeds if not hasattr(deed.action, "faces")]


def reinforcements(game):
    return [(pose.x, pose.y) for unit in game.view().in_group("2") for pose in unit.footprints]


def test_playing_on_leaves_the_original_whole():
    original = finished()
    before = original.record(), list(original.view().log)
    game = original.until(original.set_up_at + 3, seed=99)
    assert game.view() == original.view(game.at)
    play_out(game)
    assert game.deeds != original.deeds
    assert (original.record(), list(original.view().log)) == before
    assert game.path is None


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_the_same_dice_end_identical(mission):
    original = finished(mission)
    rematch = SameDiceRematch(original, fresh_pick=False)
    steps = sum(1 for _ in iter(rematch.step, None))
    assert rematch.finished
    assert steps == original.set_up_at
    assert rematch.game.view(side=Side.DEFENDER) == original.view(steps, Side.DEFENDER)


@pytest.mark.parametrize("kind", [SameDiceRematch, NewDiceRematch])
def test_the_pick_is_asked_for_afresh_by_default(kind):
    original = rebellion([0])
    set_up(original)
    rematch = kind(original, seed=2)
    rematch.run()
    assert isinstance(rematch.game.question, AskSecretPick)
    assert not rematch.finished
    rematch.game.act(PickSecretly(Secret()))
    rematch.run()
    assert rematch.finished
    assert rematch.game.view().units == original.view().units
    assert not rematch.game.view(side=Side.DEFENDER).traitors
    assert has_secret_pick(original.matchup)
    assert not has_secret_pick(new().matchup)


def test_playing_on_with_a_fresh_pick_reaches_the_same_position():
    original = rebellion([], faces=ATTACKER_WINS)
    play_until(original, lambda view: getattr(view.question, "topic", None) is Topic.REVEAL)
    suspect = original.view().with_transport(original.view().units[original.question.unit])[0]
    original.act(Choose("reveal"))
    rematch = SameDiceRematch.up_to(original, original.at)
    rematch.run()
    rematch.game.act(PickSecretly(Secret([suspect.id])))
    rematch.run()
    assert rematch.finished
    assert (figures(rematch.game), rematch.game.question) == (figures(original), original.question)
    assert "loyal" not in {line.kind for line in rematch.game.view().log}
    assert suspect.id in rematch.game.view(side=Side.DEFENDER).traitors
    assert not secret_is_unrevealed(finished("rebellion").view())
    with pytest.raises(ValueError, match="no whole secret"):
        SameDiceRematch.up_to(original, 0)


def test_the_pick_can_be_kept_with_new_dice():
    original = rebellion([0])
    set_up(original)
    rematch = NewDiceRematch(original, fresh_pick=False)
    rematch.run()
    assert (
        rematch.game.view(side=Side.DEFENDER).traitors == original.view(side=Side.DEFENDER).traitors != set()
    )


def test_a_rematch_waits_after_an_undo_and_the_same_dice_end_when_players_go_their_own_way():
    rematch = SameDiceRematch(after_set_up())
    rematch.step()
    rematch.game.undo()
    assert (rematch.step(), rematch.finished) == (None, False)
    rematch.game.roll_loose(1)
    assert (rematch.step(), rematch.finished) == (None, True)


def test_new_dice_keep_every_choice_that_still_fits():
    original = pursuit()
    rematch = NewDiceRematch(original, seed=50, faces=ATTACKER_WINS)
    rematch.run()
    assert rematch.finished
    assert rematch.game.view().set_up
    assert choices(rematch.game) == choices(original)
    assert position(rematch.game.view()) != position(original.view())


@pytest.mark.parametrize("change_ends", [False, True])
def test_a_roll_off_that_goes_the_other_way_asks_the_new_winner_and_then_carries_on(change_ends):
    original = pursuit()
    rematch = NewDiceRematch(original, seed=50, faces=DEFENDER_WINS)
    rematch.run()
    question = rematch.game.question
    assert isinstance(question, AskChoice)
    assert (question.topic, question.side, rematch.finished) == (Topic.EDGE, Side.DEFENDER, False)
    rematch.game.act(Choose(original.view().edges[Side.ATTACKER if change_ends else Side.DEFENDER]))
    rematch.run()
    assert rematch.finished
    expected = [(72 - x, 48 - y) if change_ends else (x, y) for x, y in reinforcements(original)]
    assert expected
    assert reinforcements(rematch.game) == expected


def test_only_a_pursuer_that_no_longer_fits_is_asked_for():
    original = pursuit([*ATTACKER_WINS, *[6] * 16])
    # The dice fall as before, but an enemy is put down where one pursuer stood.
    rematch = NewDiceRematch(original, seed=50, faces=[*ATTACKER_WINS, *[6] * 16])
    game = rematch.game
    while not (isinstance(game.question, AskDeploy) and game.question.side is Side.ATTACKER):
        assert rematch.step()
    old = next(action for action in reversed(choices(original)) if isinstance(action, Place))
    intruder = game.view().in_group("2")[0]
    assert game.act(Shift(intruder.id, {0: old.poses[0]})).events
    rematch.run()
    assert [id for id in game.question.units if game.view().units[id].place == "undeployed"] == [old.unit]
    game.take_suggestion()
    assert rematch.step() is None
    game.act(Done())
    rematch.run()
    assert rematch.finished


def test_second_thoughts_are_left_out_and_overrides_are_kept():
    original = new(faces=ATTACKER_WINS, points=1000, first_turn="attacker")
    original.act(SetLeadership("A1", 3))
    play_until(original, lambda view: isinstance(view.question, AskDeploy))
    first = original.take_suggestion().action
    original.act(TakeBack(first.unit))
    set_up(original)
    rematch = NewDiceRematch(original, seed=50, faces=ATTACKER_WINS)
    rematch.run()
    assert rematch.finished
    assert len(choices(rematch.game)) == len(choices(original)) - 2
    assert rematch.game.view().units["A1"].leadership == 3


def test_a_set_up_that_was_never_finished_is_kept_as_far_as_it_went():
    original = new(faces=ATTACKER_WINS, points=1000)
    play_until(original, lambda view: isinstance(view.question, AskDeploy))
    original.take_suggestion()
    rematch = NewDiceRematch(original, faces=ATTACKER_WINS)
    rematch.run()
    assert position(rematch.game.view()) == position(original.view())


def test_players_take_their_armies_into_the_other_role():
    original = after_set_up()
    game = change_roles(original)
    assert game.at == 0
    assert game.matchup.table == original.matchup.table
    assert game.matchup.armies[Side.ATTACKER] == original.matchup.armies[Side.DEFENDER]
    assert game.view().units["A1"].name == original.view().units["D1"].name


def test_armies_that_would_be_illegal_in_the_other_role_stay_in_their_own():
    original = rebellion([])
    assert not armies_can_swap(original.matchup)
    assert change_roles(original).matchup == original.matchup
    assert change_roles(original, swap_armies=True).matchup.faults()
