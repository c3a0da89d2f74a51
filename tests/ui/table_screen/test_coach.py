"""Suggest and Hint, with their reasons; and the chart after a game."""

from random import Random

import pytest

from game import api
from game.advisor.suggest import advise
from game.export.write import export
from game.render.overlays import Arrow, Ghosts
from game.rules.model.actions import Done, Move, Secret, Shoot
from game.rules.model.questions import AskPhase, AskSecretPick, Phase
from game.ui.table_screen.dialogs.chart import ChartDialog
from tests.ui.table_screen.player import Player, new_game, played_until, skirmish


def hard(game, unit=None):
    return advise(game.view(), game.advisor_chance(), "hard", unit)


def drawn(player, kind):
    return [overlay for overlay in player.screen.board.overlays() if isinstance(overlay, kind)]


@pytest.fixture
def moving():
    """A Movement phase in which some unit had best move, and some had best stay."""

    def is_mixed(view):
        if not (isinstance(view.question, AskPhase) and view.phase is Phase.MOVEMENT):
            return False
        kinds = {type(advise(view, Random(0), unit=id).action) for id in view.question.units}
        return kinds >= {Move, type(None)} and isinstance(advise(view, Random(0)).action, Move)

    game = played_until(new_game("pitched-battle"), is_mixed)
    assert game.question
    return game


def test_one_press_plays_the_hard_choice_and_leaves_its_reason(moving):
    player, at, advice = Player(moving), moving.at, hard(moving)
    player.click("Suggest")
    player.settle()
    assert moving.deeds[at].action == advice.action
    # The pointer is still on the button, and must not bring up the next hint in its place.
    assert f"{moving.view().units[advice.unit].name}\n{advice.reason}" in player.text()
    player.press("ctrl+z")
    assert advice.reason not in player.text()


@pytest.mark.parametrize("by_key", [True, False])
def test_a_hint_shows_the_move_without_making_it(moving, by_key):
    player, at, advice = Player(moving), moving.at, hard(moving)
    player.settle()
    plain = player.window.surface.subsurface(player.screen.board.camera.viewport).copy()
    player.press("shift+s") if by_key else player.move("Suggest")
    player.settle()
    assert advice.reason in player.text() and moving.at == at
    ends = [path.poses[-1].point for path in advice.action.paths]
    assert ends in [[base.point for base in ghosts.footprints] for ghosts in drawn(player, Ghosts)]
    assert (
        plain.get_view().raw
        != player.window.surface.subsurface(player.screen.board.camera.viewport).copy().get_view().raw
    )
    player.press("escape") if by_key else player.move((5, 5))
    player.settle()
    assert advice.reason not in player.text()


def test_a_hint_stays_while_its_own_unit_is_selected(moving):
    player, advice = Player(moving), hard(moving)
    player.press("shift+s")
    player.click(player.on(advice.unit))
    assert advice.reason in player.text()
    player.click(player.on(next(id for id in moving.question.units if id != advice.unit)))
    assert "HINT" not in player.text()


def test_a_hint_for_a_shot_points_at_the_target(tmp_path):
    game = skirmish(tmp_path)
    game.act(Done())
    player = Player(game)
    player.click(player.on("Rifles"))
    player.press("shift+s")
    shot = hard(game, player.unit("Rifles").id).action
    assert isinstance(shot, Shoot)
    lines = [(arrow.start, arrow.end) for arrow in drawn(player, Arrow)]
    assert (player.centre("Rifles"), player.centre(shot.target)) in lines


def test_stay_plays_nothing_and_further_presses_end_the_phase(moving):
    player, at, stage, units = Player(moving), moving.at, moving.view().stage, moving.question.units
    stays = next(id for id in units if hard(moving, id).action is None)
    player.click(player.on(stays))
    player.press("s")
    assert moving.at == at and hard(moving, stays).reason in player.text()
    assert player.table.session.selected in set(units) - {stays}
    for _ in range(4 * len(units)):
        if moving.view().stage == stage:
            player.press("s" if isinstance(moving.question, AskPhase) else "space")
    assert moving.view().stage != stage


def test_the_window_goes_on_while_the_coach_thinks(moving):
    player, at, advice = Player(moving), moving.at, hard(moving)
    session = player.table.session
    player.window.real_time = True
    player.finish_work = lambda: None
    try:
        # The process cannot have started by the time of these presses.
        player.press("s", "s", "s")
        assert moving.at == at and "THINKING…" in player.text()
        session.thinker.wait()
        player.settle()
        assert [deed.action for deed in moving.deeds[at:] if not deed.joins] == [advice.action]
        at = moving.at
        session.coach.suggest(None, session.take_advice)
        session.seek(at - 1)
        session.thinker.wait()
        player.settle()
        assert moving.at == at, "advice that is no longer wanted is not played"
    finally:
        session.close()


def test_a_hint_for_a_choice_names_the_button_to_press():
    game = played_until(new_game(), lambda view: getattr(view.question, "topic", "") == "edge")
    player, key = Player(game), hard(game).action.option
    player.press("shift+s")
    (label,) = (choice.label for choice in game.question.choices if choice.key == key)
    assert f"HINT\n{label}" in player.text()


def test_no_hint_tells_a_secret_pick():
    game = played_until(new_game("rebellion"), lambda view: isinstance(view.question, AskSecretPick))
    player, reason = Player(game), advise(game.view(side=game.waiting), game.advisor_chance()).reason
    player.press("shift+s")
    assert "There is nothing to advise on" in player.text() and reason not in player.text()
    player.press("space", "space", "s")
    assert player.top.picked and reason in player.text()
    player.press("space", "space")
    assert game.view().secret_keeper and reason not in player.text()


def test_two_people_get_the_same_hints_whoever_the_traitors_are():
    def hints(pick):
        game = played_until(new_game("rebellion"), lambda view: isinstance(view.question, AskSecretPick))
        game.act(api.PickSecretly(Secret(game.question.candidates[:pick])))
        player, said = Player(game), []
        while game.view().secret_keeper and getattr(game.question, "topic", "") not in ("reveal", "declare"):
            player.press("shift+s")
            said.append(player.text())
            game.take_suggestion()
        return said

    assert "HINT" in "".join(said := hints(0)) and said == hints(1)


@pytest.fixture(scope="module")
def finished():
    return played_until(new_game(), lambda view: view.over)


@pytest.fixture
def over(finished):
    return Player(finished.until(finished.at))


def test_the_result_leads_to_the_chart_and_the_chart_to_each_turning_point(over):
    points = api.review(over.game.views()).turning_points
    over.click("See the result")
    over.click("Turning points")
    assert len(points) > 1 and all(point.sentence in over.text() for point in points)
    for number, point in enumerate(points, 1):
        over.click(f"Turning point {number}") if number % 2 else over.press(str(number))
        assert over.game.cursor == point.before.at and point.sentence in over.text()
        over.click("Back to the chart")
        assert isinstance(over.top, ChartDialog)


def test_a_click_on_the_chart_goes_to_that_turn(over):
    over.press("shift+c")
    box, turns = over.find("Chart").box, over.view.turn
    for turn in (1, turns):
        over.click((box.left + 50 + (box.width - 70) * (turn - 0.5) / turns, box.bottom - 40))
        assert over.game.looking_back and over.game.shown().turn == turn
        over.press("shift+c")


def test_the_chart_waits_for_the_end_and_follows_a_change(over):
    over.press("shift+c", "escape")
    leader = api.outcome(over.view).winner
    over.table.session.act(api.AdjustScore(leader.other, 5000))
    over.settle()
    over.press("escape", "shift+c")
    assert over.top.thought.result().readings[-1].attacker_chance == (leader is api.Side.DEFENDER)
    early = Player(over.game.until(over.game.at // 2))
    early.press("shift+c")
    assert "The chart is drawn once the game is over." in early.text()


def test_the_chart_is_worked_out_in_the_background(over):
    over.window.real_time, over.finish_work = True, lambda: None
    try:
        over.press("shift+c")
        assert "Going over the game…" in over.text()
        over.table.session.thinker.wait()
        over.step()
        assert api.review(over.game.views()).turning_points[0].sentence in over.text()
    finally:
        over.table.session.close()


def test_the_report_has_the_chart_only_when_asked(finished, tmp_path):
    sentence, page = api.review(finished.views()).turning_points[0].sentence, tmp_path / "report.html"
    export(finished.views(), page, width=400, sections=["chart"])
    assert sentence in page.read_text("utf-8")
    export(finished.views(), page, width=400)
    assert "Turning points" not in page.read_text("utf-8")
