import random

import pytest

from game.files.saves.record import RecordedAction
from game.play.autoplay import play_out, play_until, set_up
from game.play.errors import Stalled
from game.play.game import Game
from game.play.undo import Undo
from game.rules.gate import Refusal
from game.rules.model.actions import AdjustScore, Choose, Done, EnterResult, Remark, Roll, Secret
from game.rules.model.questions import AskChoice, AskDeploy, AskRoll, Topic
from game.rules.model.sides import Side
from tests.play.games import after_set_up, at_roll, finished, new, position, rebellion


def remarks(game):
    return [line.text for line in game.view().log if line.text.startswith("Undo took back")]


def faces_rolled(game):
    return [face for deed in game.deeds if isinstance(deed.action, Roll) for face in deed.action.faces]


def test_a_moment_has_one_view_for_each_viewer():
    game = after_set_up()
    assert [view.at for view in game.views()] == list(range(game.at + 1))
    assert game.view(3) is game.view(3) is game.views()[3]
    assert game.view() is game.view(game.at)
    assert (game.view().viewer, game.view(side=Side.DEFENDER).viewer) == (None, Side.DEFENDER)


@pytest.mark.parametrize("at", [-1, 1])
def test_there_are_no_moments_outside_the_game(at):
    with pytest.raises(IndexError, match="no moment"):
        new().view(at)


def test_a_refusal_changes_nothing():
    game = new()
    before = game.view()
    assert isinstance(game.act(Done()), Refusal)
    assert isinstance(game.roll(), Refusal)
    assert game.view() is before
    assert (game.revision, game.next_undo(), game.undo(), game.redo()) == (0, None, None, False)


def test_dictated_faces_come_first_and_then_the_seed():
    game = new(seed=7, faces=[6, 1, 2])
    set_up(game)
    chance = random.Random(7)
    rolled = faces_rolled(game)
    assert rolled == [6, 1, 2, *(chance.randint(1, 6) for _ in rolled[3:])]


def test_typed_faces_may_be_for_another_unit_and_spend_none_of_the_games_dice():
    typed, plain = at_roll("flee"), at_roll("flee")
    other = typed.question.units[-1]
    assert other != typed.question.unit
    assert isinstance(typed.roll(unit="A99"), Refusal)
    assert isinstance(typed.roll([1, 2]), Refusal)
    typed.roll([1, 2, 3, 4], unit=other)
    line = next(line for line in typed.view().log if line.kind == "flee")
    assert (line.unit, line.dice) == (other, (1, 2, 3, 4))
    assert typed.roll().action.faces == plain.roll().action.faces


def test_asking_for_a_suggestion_changes_neither_it_nor_the_dice():
    curious, plain = new(seed=3), new(seed=3)
    while not curious.view().set_up:
        offered = curious.suggestion()
        assert (offered is None) == isinstance(curious.question, AskRoll)
        taken = curious.take_suggestion().action
        assert offered in (None, taken)
    set_up(plain)
    assert curious.deeds == plain.deeds


def test_games_with_no_seed_differ():
    games = [Game.new(new().matchup) for _ in range(2)]
    assert games[0].roll_loose(20).action != games[1].roll_loose(20).action


def test_a_resumed_game_does_not_roll_its_first_dice_again():
    resumed = after_set_up(seed=1)
    assert resumed.roll_loose(20).action != new(seed=1).roll_loose(20).action


def test_nobody_is_waiting_once_the_game_is_over():
    game = finished()
    assert (new().waiting, game.waiting, game.suggestion()) == (Side.DEFENDER, None, None)
    assert isinstance(game.take_suggestion(), Refusal)


@pytest.mark.parametrize(("action", "cause"), [(Done(), "was refused"), (Remark("Hmm"), "round in circles")])
def test_suggestions_that_get_nowhere_end_in_a_message(action, cause, monkeypatch):
    monkeypatch.setattr("game.advisor.suggest.suggest", lambda view, chance: action)
    with pytest.raises(Stalled, match=cause):
        set_up(new())


def test_undoing_a_choice_leaves_no_trace():
    game = new()
    before = game.view()
    game.take_suggestion()
    after = game.view()
    assert not game.next_undo().asks_first
    game.undo()
    assert game.view() is before
    assert game.redo()
    assert game.view() == after


def test_one_gesture_is_one_undo_also_after_reopening(tmp_path):
    game = new()
    game.take_suggestion()
    with game.gesture():
        play_until(game, lambda view: isinstance(view.question, AskDeploy))
    middle = game.at
    game.act(AdjustScore(Side.ATTACKER, 5))
    game.act(AdjustScore(Side.ATTACKER, 5), joins=True)
    game.save(tmp_path / "game.json")
    for copy in (game, Game.open(tmp_path / "game.json")):
        assert [copy.undo().to for _ in range(3)] == [middle, 1, 0]
        assert copy.undo() is None


def test_rolls_that_follow_an_order_are_undone_with_it():
    game = finished()
    follows = [at for at in range(game.at) if getattr(game.view(at).question, "follows", False)]
    assert follows
    assert [at for at, deed in enumerate(game.deeds) if deed.joins] == follows


def test_undoing_a_roll_leaves_a_line_that_later_undos_keep():
    game = at_roll("flee")
    before = game.view()
    game.roll([6, 5, 4, 3])
    undo = game.next_undo()
    assert (undo.asks_first, undo.crosses, undo.into_secret_pick) == (True, "a roll", False)
    game.undo()
    assert position(game.view()) == position(before)
    while game.undo():
        assert remarks(game)[0] == "Undo took back a roll (4D6: 6 5 4 3)"
    assert position(game.view()) == position(game.view(0))
    assert game.at == len(remarks(game)) > 1


def test_redo_restores_every_roll_after_the_remarks():
    game = after_set_up()
    end = game.view()
    while game.undo():
        pass
    added = game.at
    while game.redo():
        pass
    assert position(game.view()) == position(end)
    assert [(line.at - added, line.text) for line in game.view().log.since(added)] == [
        (line.at, line.text) for line in end.log.since(0)
    ]
    assert game.record().states()[-1].view() == game.view()


def test_a_redone_game_plays_on():
    game = at_roll("pursue")
    game.roll()
    game.undo()
    game.redo()
    play_out(game)
    assert game.view().over


def test_a_new_action_ends_redo_and_never_joins_what_came_before_an_undo():
    game = new()
    game.take_suggestion()
    game.take_suggestion()
    game.undo()
    game.take_suggestion(joins=True)
    assert not game.can_redo
    assert game.undo().to == 1


def test_a_rough_roll_counts_as_a_roll():
    rough, typed = ([RecordedAction(EnterResult(rough=rough), ())] for rough in (True, False))
    assert (Undo.of(rough, 0, None).crosses, Undo.of(typed, 0, None).crosses) == ("a roll", "")


def test_the_cursor_looks_back_without_undoing():
    game = after_set_up()
    end = game.at
    assert game.seek(4) is game.view(4) is game.shown()
    assert (game.looking_back, game.at, game.can_redo) == (True, end, False)
    assert (game.seek(-5).at, game.seek(10**6).at, game.looking_back) == (0, end, False)
    game.seek(2)
    game.roll_loose(1)
    assert (game.cursor, game.looking_back) == (end + 1, False)


def test_the_timeline_is_marked_by_step_turn_and_phase():
    game = finished()
    marks = game.landmarks()
    titles = ["Sections", "Edges", "Reinforcements", "Line up", "Fall back", "Pursue", "First turn"]
    steps = [mark.label for mark in marks if mark.kind == "step"]
    assert steps in (titles, [title for title in titles if title != "Reinforcements"])
    turns = [mark for mark in marks if mark.kind == "turn"]
    assert [mark.label for mark in turns] == [f"Turn {n + 1}" for n in range(game.view().turn)]
    assert all(game.view(mark.at - 1).turn == n for n, mark in enumerate(turns))
    assert {"Attacker: movement", "Defender: shooting"} <= {mark.label for mark in marks}
    assert (marks[0].at, marks[-1].at, marks[-1].kind) == (0, game.at, "end")
    game.undo()
    assert game.landmarks()[-1].kind != "end"


# The secret


def is_reveal_question(view):
    return isinstance(view.question, AskChoice) and view.question.topic is Topic.REVEAL


def attacker_first(pick):
    game = rebellion(pick, faces=[6, 1])
    set_up(game)
    assert game.view().first is Side.ATTACKER
    return game


def test_the_pick_changes_nothing_public_until_a_reveal():
    games = [attacker_first(pick) for pick in ([], [0], [1])]
    unarranged = rebellion([], faces=[6, 1])
    unarranged.arranged_pick = None
    set_up(unarranged)
    games.append(unarranged)
    while games[0].view().active is not Side.DEFENDER and games[0].view().secret_keeper:
        assert len({repr((game.next_undo(), game.landmarks(), game.suggestion())) for game in games}) == 1
        for side in (None, Side.ATTACKER):
            assert all(game.view(side=side) == games[0].view(side=side) for game in games)
        for game in games:
            game.act(Choose("allow")) if is_reveal_question(game.view()) else game.take_suggestion()
    assert games[0].view().turn == 1


def test_a_suggestion_never_lets_a_traitor_fire_and_only_an_unattended_one_uses_the_pick():
    scout = attacker_first([])
    play_until(scout, is_reveal_question)
    assert (scout.suggestion(), scout.suggestion(unattended=True)) == (Choose("reveal"), Choose("allow"))
    game = rebellion([], faces=[6, 1])
    view = scout.view()
    game.arranged_pick = Secret([view.with_transport(view.units[view.question.unit])[0].id])
    play_until(game, is_reveal_question)
    assert (game.suggestion(), game.suggestion(unattended=True)) == (Choose("reveal"), Choose("reveal"))
    game.take_suggestion(unattended=True)
    assert game.view().traitors
    assert game.undo().crosses == "a reveal"
    assert (game.view().traitors, remarks(game)) == (frozenset(), ["Undo took back a reveal"])


def test_an_undo_says_when_it_goes_back_into_the_pick():
    game = rebellion([0])
    game.take_suggestion()
    game.take_suggestion()
    assert [game.undo().into_secret_pick for _ in range(2)] == [False, True]
    assert game.view(side=Side.DEFENDER).traitors == frozenset()
