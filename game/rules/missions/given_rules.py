"""The special rules that a mission gives a group, for the whole battle or for a time."""

from functools import partial

from game.rules.engine.tasks import Transaction
from game.rules.missions.conditions import is_met
from game.rules.missions.scoring import score
from game.rules.model.events import GivenRulesEnded, RulesGiven
from game.rules.model.wording import capitalised, listed
from game.rules.terms.groups import belongs, members


def settle_given_rules(game: Transaction) -> None:
    """Ends the rules whose time has run out, and leaves each unit with those that it is still due."""
    every = game.view.scenario.battle.given_rules
    for place, given in enumerate(every):
        view = game.view
        units = members(view, given.group)
        if place in view.mission.rules_ended or not (given.until and units):
            continue
        if is_met(view, given.until, units[0].side, partial(score, view)):
            game.emit(GivenRulesEnded(place))
            names = capitalised(listed(rule.name for rule in given.rules))
            game.log("rule", f"{names}: this no longer holds for {view.scenario.group_name(given.group)}")
    view = game.view
    in_force = [given for place, given in enumerate(every) if place not in view.mission.rules_ended]
    for unit in view.units.values() if every else ():
        due = tuple(rule for given in in_force if belongs(view, unit, given.group) for rule in given.rules)
        if due != unit.given_rules:
            game.emit(RulesGiven(unit.id, due))
