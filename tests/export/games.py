"""Real games to export, played once for all the tests."""

from functools import cache

from game.files.catalogue import make_matchup
from game.play.autoplay import play_out, set_up
from game.play.game import Game


@cache
def played():
    game = Game.new(make_matchup("pursuit", points=500), seed=5)
    set_up(game)
    play_out(game)
    return game.views()


def set_up_views():
    return [view for view in played() if not view.turn]
