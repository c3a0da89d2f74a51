from PIL import Image

from game.export.highlights import slides_of
from game.export.key_moments import key_moments
from game.export.write import export
from game.files.catalogue import make_matchup
from game.play.autoplay import play_out, set_up
from game.play.game import Game
from game.rules.missions.scoring import outcome
from game.rules.model.sides import Side
from tests.export.games import played, set_up_views


def test_a_whole_game_takes_about_twenty_seconds_and_each_caption_can_be_read(tmp_path):
    export(played(), tmp_path / "best.gif", width=360, highlights=True)
    gif, times = Image.open(tmp_path / "best.gif"), []
    for frame in range(gif.n_frames):
        gif.seek(frame)
        times.append(gif.info["duration"])
    assert 18_000 <= sum(times) <= 22_000
    assert sum(time >= 1500 for time in times) == len(slides_of(played())) == 9


def test_the_moments_are_in_order_and_cover_every_turn_in_which_a_unit_was_destroyed():
    views = played()
    moments = key_moments(views, 7)
    assert [moment.after.at for moment in moments] == sorted({moment.after.at for moment in moments})
    bloody = {views[line.at - 1].turn for line in views[-1].log if line.kind == "destroyed"}
    assert bloody
    assert bloody <= {moment.before.turn for moment in moments}


def test_it_opens_with_the_armies_and_ends_with_the_referees_result():
    first, *_, last = slides_of(played())
    assert all(army.name in first.headline for army in played()[0].armies.values())
    assert last.detail == outcome(played()[-1]).why + "."
    assert slides_of(set_up_views())[-1].headline == "The battle is still to come"


def test_a_betrayal_is_always_a_highlight():
    game = Game.new(make_matchup("rebellion", points=500), seed=2)
    set_up(game)
    assert game.view(side=Side.DEFENDER).traitors
    play_out(game)
    assert "reveal" in [moment.news.kind for moment in key_moments(game.views(), 7)]
