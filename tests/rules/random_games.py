"""Games between random players, with special rules dealt out at random."""

from msgspec.structs import replace

from game.advisor.suggest import advise
from game.armies.army import Army, Entry
from game.armies.rule_owners import with_each_owner
from game.rules.gate import Refusal, act, begin
from game.rules.model.questions import AskRoll
from tests.rules.players import check_position, meddle, sensible, whim


def with_rules_dealt(matchup, rules, rng):
    """Any rule may go to an army, a unit, a line of models or a weapon, whether or not it suits them."""

    def dealt(owner):
        counts = {Army: (0, 1), Entry: (0, 1, 2, 3)}.get(type(owner), (0, 0, 1))
        more = rng.sample(rules, min(len(rules), rng.choice(counts)))
        return {"special_rules": tuple(dict.fromkeys([*owner.special_rules, *more]))}

    return replace(matchup, armies={side: with_each_owner(a, dealt) for side, a in matchup.armies.items()})


def play_at_random(matchup, rng, meddling=0.0, last_turn=None, seats=None):
    """Returns the last State and all the events of a game whose every position was sound.

    The computer plays each side that `seats` gives a skill, and must never be refused.
    """
    opening = begin(matchup)
    state, events = opening.state, list(opening.events)
    while state.question and not (last_turn and state.turn > last_turn):
        view = state.view(state.question.side)
        player = meddle if rng.random() < meddling else whim if rng.random() < 0.7 else sensible
        skill = (seats or {}).get(view.viewer)
        if skill and player is not meddle and not isinstance(state.question, AskRoll):
            player, action = sensible, advise(view, rng, skill).action
        else:
            action = player(view, rng)
        result = act(state, action)
        if isinstance(result, Refusal):
            assert player is not sensible, (action, result)
            assert all(result.reasons)
            continue
        check_position(result.state.view(), view)
        state = result.state
        events += result.events
        assert state.at < 5000, state.question
    return state, events
