"""Putting a briefing together."""

from game.briefing.content import Briefing, Passage
from game.briefing.deployment_map import deployment_map
from game.briefing.forces import force_notes, force_summaries
from game.briefing.set_up import set_up
from game.briefing.special_rules import special_rules
from game.briefing.terms import Terms
from game.briefing.victory import victory
from game.rules.model.matchup import Matchup
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.setup.dry_run import example_set_up


def make_briefing(game: Matchup | View) -> Briefing:
    """Returns the briefing for a game that is agreed or under way. It holds nothing secret.

    Once the sides have their edges, the map shows them there.
    """
    scenario, terms = game.scenario, Terms(game.scenario, game.points, game.table, game.rules)
    example = example_set_up(game)
    is_settled = isinstance(game, View) and (game.set_up or len(game.edges) == len(Side))
    return Briefing(
        name=scenario.name,
        points=game.points,
        story=scenario.story or scenario.about,
        map=deployment_map(terms, example, is_settled),
        forces=force_summaries(terms),
        force_notes=tuple(force_notes(terms)),
        set_up=set_up(terms),
        special_rules=special_rules(terms),
        victory=victory(terms, example),
        rulings=tuple(Passage(option.about, option.values[option.chosen]) for option in scenario.options),
    )
