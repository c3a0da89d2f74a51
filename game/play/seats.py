"""Who plays each side: a person, or the computer at a skill."""

from collections.abc import Mapping

from game.advisor.skills import Skill
from game.rules.assault.rearrange import why_fixed
from game.rules.assault.who_strikes_whom import fighters_of
from game.rules.engine.roll_again import ROLL_AGAIN
from game.rules.model.actions import Action, AimBlows, Override, Rearrange
from game.rules.model.questions import AskChoice, AskRoll, Question, Topic
from game.rules.model.scenario import Scenario
from game.rules.model.sides import Side
from game.rules.model.view import View
from game.rules.odds.attack_forecast import combat_of

Seats = Mapping[Side, Skill]
"""The sides that the computer plays, each with its skill. A person plays any side that is left out."""

ChosenSeats = Mapping[Side, Skill | str | None]
"""Seats as a caller may give them, where `human` and None both mean a person."""

HUMAN = "human"


def tidy_seats(chosen: ChosenSeats) -> dict[Side, Skill]:
    """Returns the computer's seats, the attacker's first. Raises ValueError for an unknown side or skill."""
    given = {Side(side): player for side, player in chosen.items()}
    return {side: Skill(player) for side in Side if (player := given.get(side)) and player != HUMAN}


def lone_person(seats: Seats) -> Side | None:
    """Returns the side of the only person at the table, or None if there are two people or none."""
    return next(iter(seats)).other if len(seats) == 1 else None


def player_words(skill: Skill | None) -> str:
    """Returns `a person`, or such words as `the computer (hard)`."""
    return f"the computer ({skill})" if skill else "a person"


def seat_label(seats: Seats, side: Side, names: Mapping[Side, str] = {}) -> str:
    """Returns such words as `Hard computer`, or for its opponent a name or `You`."""
    return f"{seats[side].title()} computer" if side in seats else names.get(side, "You")


def computer_answers(seats: Seats, question: Question | None) -> bool:
    """Says whether a question is the computer's. A roll-off has a die for each side, so a person makes it."""
    if question is None or question.side not in seats:
        return False
    is_shared = isinstance(question, AskRoll) and question.purpose == "roll_off"
    return not (is_shared and question.title != ROLL_AGAIN and lone_person(seats))


def is_computers(seats: Seats, view: View, action: Action) -> bool:
    """Says whether an action, taken at the moment of a view, is the computer's to take and no person's."""
    if isinstance(action, Rearrange | AimBlows):
        return action.unit in view.units and view.units[action.unit].side in seats
    return not isinstance(action, Override) and computer_answers(seats, view.question)


def may_arrange_fight(seats: Seats, view: View) -> bool:
    """Says whether a combat is about to be fought in which a person has a model to place or aim."""
    asked = view.question
    if not (isinstance(asked, AskChoice) and asked.topic is Topic.FIGHT and asked.unit):
        return False
    units = combat_of(view, [asked.unit])
    return any(
        any(not why_fixed(view, unit, figure.number) for figure in unit.figures)
        or any(fighter.has_a_choice for fighter in fighters_of(view, unit, units))
        for unit in units
        if unit.side not in seats
    )


def open_keeper(seats: Seats, scenario: Scenario) -> Side | None:
    """Returns the side whose secret may lie open on the table, since its player is the only person there."""
    pick = scenario.secret_pick if seats else None
    return pick.side if pick and pick.side is lone_person(seats) else None


def knows_attack_is_loyal(view: View) -> bool:
    """Says whether a keeper's own view asks about revealing a unit that is no traitor.

    Two people are asked only so that the pause gives nothing away, and the computer sees no pause.
    """
    asked = view.question
    if not (isinstance(asked, AskChoice) and asked.topic is Topic.REVEAL and asked.side is view.viewer):
        return False
    return view.traitors.isdisjoint(unit.id for unit in view.party(view.units[asked.unit or ""]))


def gives_secret_away(view: View, before: Seats, after: Seats) -> bool:
    """Says whether a change of seats would show a secret to somebody who may not have known it."""
    keeper = view.secret_keeper
    if keeper is None or view.over:
        return False
    is_laid_open = open_keeper(after, view.scenario) and not open_keeper(before, view.scenario)
    return bool(is_laid_open) or (keeper in before and keeper not in after)
