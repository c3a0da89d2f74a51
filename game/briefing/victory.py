"""How a mission is won, with the rulebook's own figures."""

import re
from collections.abc import Iterator

from game.briefing.content import Passage, Victory
from game.briefing.terms import Terms, arrivals, curled, percent, roll_needed, sentences, share_in_words
from game.rules.missions.holding import conditions_of, grounds_at_stake
from game.rules.model.mission_terms import Ground, ScoreTerm
from game.rules.model.scenario import Battle, Deploy
from game.rules.model.view import View
from game.rules.model.wording import capitalised, counted, inches, listed
from game.rules.terms.wording import describe_ground, describe_state, describe_units, points_word


def victory(terms: Terms, view: View) -> Victory:
    """Returns how the game ends, what scores, and who then wins. `view` is an example of the set-up."""
    battle, shares = terms.scenario.battle, terms.rules.victory
    lost = "It is destroyed, has fled the table, or is still falling back at the end."
    crippled = (
        "It is under half strength. The same goes for a lone character or monster that has lost half "
        "its Wounds, and a vehicle that is immobilised or has lost a weapon."
    )
    scores = Passage(percent(shares.lost), lost), Passage(percent(shares.crippled), crippled)
    is_plain = battle.score == Battle().score
    ways = () if is_plain else tuple(_scoring(term, terms) for term in battle.score)
    return Victory(
        _rule(terms),
        scores if _has(battle, "enemy losses") else (),
        tuple(_notes(terms, view)),
        terms.scenario.aims,
        ways,
    )


def _has(battle: Battle, kind: str) -> bool:
    return any(term.kind == kind for term in battle.score)


def _rule(terms: Terms) -> str:
    battle = terms.scenario.battle
    after = f"after {counted(battle.turns, 'turn')}{' or more' * bool(battle.extra_turns)}"
    usual = {
        "higher score": f"the side with more {points_word(terms.scenario)} wins",
        "draw": "the game is a draw",
    }.get(battle.otherwise, f"the {battle.otherwise} wins")
    ways = []
    for way in battle.victories:
        what = re.sub(f"^the {way.side} ", "it ", terms.condition(way.condition, way.side))
        ways.append(f"The {way.side} wins {'as soon as' if way.at_once else 'if, at the end,'} {what}.")
    return sentences(*ways, f"Otherwise, {after}, {usual}." if ways else f"{capitalised(after)}, {usual}.")


def _scoring(term: ScoreTerm, terms: Terms) -> str:
    scenario, side = terms.scenario, term.side
    who, worth = f"The {side}" if side else "Each side", term.worth[0]
    gains = f"{'loses' if worth < 0 else 'scores'} {abs(worth):,} {points_word(scenario, abs(worth))}"
    units = curled(describe_units(scenario, term.units, side))
    is_narrowed = term.units.states or term.units.inside or term.units.reaches
    state = curled(describe_state(scenario, term.units, side, many=term.kind != "units"))
    that = f" that {state}" if is_narrowed else ""
    among = f" among {units}" if term.units.groups else ""
    match term.kind:
        case "enemy losses":
            again = (
                " again" if term.units.groups and ScoreTerm("enemy losses") in scenario.battle.score else ""
            )
            does = f"scores{again} for the enemy’s losses{among}{that}"
        case "survivors":
            does = f"scores for its own survivors{among}{that}"
        case "units":
            does = f"{gains} for each unit of {units}{that}"
        case "holding":
            does = _for_holding(term, terms, gains)
        case "bonus":
            does = gains
    times = f", times {term.times:g}" if term.times != 1 else ""
    condition = f" if {terms.condition(term.condition, side)}" if term.condition else ""
    return sentences(f"{who} {does}{times}{condition}.", *_small_print(term, terms))


def _for_holding(term: ScoreTerm, terms: Terms, gains: str) -> str:
    ground = term.ground
    pieces = "each quarter" if ground == Ground(quarters=True) else f"each of {describe_ground(ground)}"
    if len(set(term.worth)) > 1:
        return f"scores for {pieces} that it holds"
    if not ground.quarters and len(ground.markers + ground.regions) == 1:
        return f"{gains} for holding {describe_ground(ground)}"
    return f"{gains} for {pieces} that it holds"


def _small_print(term: ScoreTerm, terms: Terms) -> Iterator[str]:
    if term.kind == "holding" and len(set(term.worth)) > 1:
        order = "clockwise" if term.ground.quarters else "in that order"
        start = (
            f", starting at the one whose number it rolled for its {term.starting_at}"
            if term.starting_at
            else ""
        )
        first = " from the north-west" if term.ground.quarters and not term.starting_at else ""
        yield f"They are worth {listed(f'{each:,}' for each in term.worth)}, {order}{first}{start}."
    if term.unheld:
        yield f"Ground that neither side holds scores for the {term.unheld}."
    if term.feet_from is not None:
        edges = terms.edges(term.feet_from, term.side)
        edge = edges.replace("any", "the nearest", 1) if edges.startswith("any") else edges
        yield f"A unit’s score is multiplied by the whole feet between it and {edge}."
    if term.lost_outside:
        yield f"Such a unit counts as destroyed unless it ends {terms.where(term.lost_outside)}."


def _notes(terms: Terms, view: View) -> Iterator[str]:
    battle, shares = terms.scenario.battle, terms.rules.victory
    if battle.extra_turns:
        rolls = listed(
            f"turn {battle.turns + n} on {roll_needed(face)}" for n, face in enumerate(battle.extra_turns, 1)
        )
        yield f"After turn {battle.turns}, a D6 says each time whether there is one more: {rolls}."
    if len({way.side for way in battle.victories}) > 1:
        yield "If both sides meet a condition, the one given first decides."
    if _has(battle, "survivors"):
        yield (
            f"A survivor is worth its whole cost at {share_in_words(shares.survivor_whole)} of its "
            "strength or more, "
            f"{share_in_words(shares.crippled)} of it at {share_in_words(shares.survivor_half)} or "
            "more, and nothing "
            f"if it is weaker or falling back. A vehicle is worth {share_in_words(shares.crippled)} "
            "if it has lost a weapon, and nothing if immobilised."
        )
    yield from _holding(terms, view)
    if _has(battle, "enemy losses"):
        may_wait = any(isinstance(step, Deploy) and step.may_reserve for step in terms.scenario.steps)
        if may_wait or battle.deep_strike or any(each.turn is None for each in arrivals(battle)):
            yield "A unit still in reserve after the last turn counts as destroyed."
        if battle.returning:
            yield "A unit that comes back scores again each time that it is wiped out."
    if battle.turncoats and (pick := terms.scenario.secret_pick):
        yield (
            f"The {pick.called} count as the {pick.side}’s units, so their losses score for "
            f"the {pick.side.other}. Changing sides scores nothing."
        )
    if battle.otherwise == "higher score":
        margin = terms.points * battle.draw_margin // 100
        yield f"A lead of {margin:,} or less is a draw." if margin else "Level scores are a draw."
    yield "The game ends early if a side has no units left."


def _holding(terms: Terms, view: View) -> Iterator[str]:
    battle = terms.scenario.battle
    grounds = grounds_at_stake(view)
    choices = [*(term.units for term in battle.score), *(each.units for _, each in conditions_of(view))]
    if grounds:
        yield "A side holds ground if it has a fit unit there and the enemy has none."
    if any(ground.quarters or ground.regions for ground in grounds):
        yield "A unit counts where most of its models are."
    if any(ground.markers for ground in grounds):
        yield f"A marker is held from within {inches(battle.holding.reach)}."
    if grounds or any(choice and "sound" in choice.states for choice in choices):
        strength = "more than half" if battle.holding.over_half else "at least half"
        yield f"A fit unit has {strength} its models and is not falling back, or is a vehicle that can move."
