"""Small seeded games, each played once however many tests look at it."""

from functools import cache

from game.files.catalogue import make_matchup
from game.play.autoplay import play_out, play_until, set_up
from game.play.game import Game
from game.rules.model.actions import Secret
from game.rules.model.questions import AskRoll


@cache
def matchup(mission="pursuit", points=500, **options):
    options = {name.replace("_", "-"): value for name, value in options.items()}
    return make_matchup(mission, points=points, table="open", options=options)


def new(mission="pursuit", seed=1, faces=(), points=500, **options):
    return Game.new(matchup(mission, points, **options), seed=seed, faces=faces)


@cache
def _played(mission, seed, play):
    game = new(mission, seed) if play is set_up else after_set_up(mission, seed)
    play(game)
    return game


def _copy(game, seed):
    return game.until(game.at, seed=seed)


def after_set_up(mission="pursuit", seed=1):
    return _copy(_played(mission, seed, set_up), seed)


def finished(mission="pursuit", seed=1):
    return _copy(_played(mission, seed, play_out), seed)


def at_roll(purpose, seed=1):
    """A Pursuit game that is waiting for the first such roll."""
    game = new(seed=seed)
    play_until(game, lambda view: isinstance(view.question, AskRoll) and view.question.purpose == purpose)
    return game


def rebellion(pick, seed=1, faces=()):
    """A Rebellion game, not yet begun, whose suggested pick is these places among the candidates."""
    game = new("rebellion", seed, faces, points=1000, first_turn="winner-first")
    view = game.view()
    squads = [id for id in game.question.candidates if not view.units[id].bought_with]
    cheapest_first = sorted(squads, key=lambda id: view.cost_of(view.units[id]))
    game.arranged_pick = Secret(cheapest_first[place] for place in pick)
    return game


def position(view):
    """All that a view says, but for its count of actions and its log."""
    return view.units, view.table, view.edges, view.first, view.question, view.turn, view.phase, view.traitors


def figures(game):
    """Where every model now stands."""
    return [unit.figures for unit in game.view().units.values()]
