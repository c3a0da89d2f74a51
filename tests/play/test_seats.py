"""Who plays each side, without a window."""

from typing import get_args

import pytest

from game.advisor import suggest as advisor
from game.advisor.skills import Skill
from game.files.saves.record import SkillName
from game.play.autoplay import play_out, play_until, set_up
from game.play.autosave import Autosave
from game.play.game import Game
from game.play.rematch import NewDiceRematch, change_roles
from game.play.seats import gives_secret_away
from game.play.simulation import Simulation
from game.rules.model.actions import Remark
from game.rules.model.questions import AskRoll, Phase
from game.rules.model.sides import Side
from tests.play import games

ATTACKER, DEFENDER = Side


@pytest.fixture
def asked(monkeypatch):
    """Each time that the advisor is asked: the side that must answer, the View's side and the skill."""
    calls, real = set(), advisor.suggest

    def spy(view, rng, skill="easy"):
        calls.add((view.question.side, view.viewer, skill))
        return real(view, rng)

    monkeypatch.setattr(advisor, "suggest", spy)
    return calls


def test_a_save_can_name_every_skill():
    assert get_args(SkillName) == tuple(Skill)


def test_a_save_keeps_the_seats_and_says_nothing_of_people(tmp_path):
    game, path = games.after_set_up(), tmp_path / "game.json"
    game.save(path)
    before = path.read_bytes()
    game.seat_players({"attacker": "human", "defender": "hard"})
    game.save(path)
    assert Game.open(path).seats == {DEFENDER: Skill.HARD}
    game.seat_players({})
    game.save(path)
    assert path.read_bytes() == before
    assert b"seats" not in before


def test_an_autosave_follows_a_change_of_seats_and_undo_does_not():
    game = games.new()
    autosave = Autosave(game)
    for seats in ({}, {ATTACKER: Skill.NORMAL}, {ATTACKER: Skill.EASY, DEFENDER: Skill.HARD}, {}):
        game.act(Remark("Something to undo"))
        autosave.keep()
        game.seat_players(seats)
        game.undo()
        assert autosave.keep() is None
        assert Game.open(autosave.path).seats == game.seats == seats


@pytest.mark.parametrize("seats", [{"attacker": "brutal"}, {"umpire": "easy"}])
def test_an_unknown_side_or_skill_is_refused(seats):
    game = games.new()
    with pytest.raises(ValueError, match=r"brutal|umpire"):
        game.seat_players(seats)
    assert game.seats == {}


def test_rematches_keep_the_seats_and_changing_roles_swaps_them():
    game = games.after_set_up()
    game.seat_players({DEFENDER: "hard"})
    assert game.until(3).seats == NewDiceRematch(game).game.seats == {DEFENDER: Skill.HARD}
    assert change_roles(game).seats == {ATTACKER: Skill.HARD}


def test_each_seat_gets_its_own_view_and_skill(asked):
    game = games.rebellion([0])
    game.seat_players({DEFENDER: "hard"})
    play_until(game, lambda view: view.turn == 2)
    assert asked == {(ATTACKER, ATTACKER, "easy"), (DEFENDER, DEFENDER, "hard")}


def test_two_people_are_advised_from_an_onlookers_view(asked):
    game = games.rebellion([0])
    while game.view().turn < 2:
        game.take_suggestion(skill="normal")
    assert asked == {(ATTACKER, None, "normal"), (DEFENDER, None, "normal")}


def test_a_simulation_has_a_skill_for_each_side(asked):
    Simulation(games.matchup(), 1, seats={ATTACKER: Skill.NORMAL}).play(1)
    assert {(side, skill) for side, _, skill in asked} == {(ATTACKER, "normal"), (DEFENDER, "easy")}


@pytest.mark.parametrize("mission", ["pursuit", "rebellion"])
def test_easy_seats_play_the_game_that_no_seats_do(mission):
    plain, seated = games.new(mission), games.new(mission)
    seated.seat_players(dict.fromkeys(Side, "easy"))
    play_out(plain)
    play_out(seated)
    assert seated.deeds == plain.deeds


def test_undo_goes_back_to_the_persons_last_decision_and_redo_returns():
    game = games.new()
    set_up(game)
    play_until(game, lambda view: view.turn == 2 and view.phase is Phase.SHOOTING)
    person = game.view().active.other
    game.seat_players({person.other: "easy"})
    end = games.position(game.view())
    decisions = [
        at
        for at, deed in enumerate(game.deeds)
        if (question := game.view(at).question).side is person
        and not (isinstance(question, AskRoll) and deed.joins)
    ]
    assert decisions[-1] < game.at - 1
    assert game.undo().to == decisions[-1]
    assert game.waiting is person
    assert game.redo()
    assert games.position(game.view()) == end


def test_there_is_no_undo_into_the_computers_secret_pick():
    game = games.rebellion([0])
    game.seat_players({DEFENDER: "easy"})
    game.take_suggestion()
    assert game.next_undo() is None
    game.act(Remark("By hand"))
    assert game.undo().to == 1


@pytest.mark.parametrize(
    ("before", "after", "tells"),
    [
        ("D", "", True),
        ("D", "A", True),
        ("AD", "A", True),
        ("", "A", True),
        ("D", "AD", False),
        ("", "D", False),
        ("A", "", False),
        ("A", "A", False),
    ],
)
def test_which_changes_of_seats_give_the_secret_away(before, after, tells):
    game = games.rebellion([0])
    seats = [{side: Skill.EASY for side in Side if side.label[0] in letters} for letters in (before, after)]
    assert not gives_secret_away(game.view(), *seats)
    game.take_suggestion()
    assert gives_secret_away(game.view(), *seats) is tells
