"""How a mission is won, with the rulebook's own figures."""

from collections.abc import Iterator

from game.briefing.content import Passage, Victory
from game.briefing.terms import Terms, percent
from game.rules.model.wording import counted


def victory(terms: Terms) -> Victory:
    """Returns how the game ends, what scores, and who then wins."""
    battle, shares = terms.scenario.battle, terms.rules.victory
    rule = f"After {counted(battle.turns, 'turn')}, the side with more Victory Points wins."
    lost = "It is destroyed, has fled the table, or is still falling back at the end."
    crippled = (
        "It is under half strength. The same goes for a lone character or monster that has lost half "
        "its Wounds, and a vehicle that is immobilised or has lost a weapon."
    )
    scores = Passage(percent(shares.lost), lost), Passage(percent(shares.crippled), crippled)
    return Victory(rule, scores, tuple(_notes(terms)), terms.scenario.aims)


def _notes(terms: Terms) -> Iterator[str]:
    battle = terms.scenario.battle
    if battle.reserves:
        yield "A unit still in reserve after the last turn counts as destroyed."
    if battle.turncoats and (pick := terms.scenario.secret_pick):
        yield (
            f"The {pick.called} count as the {pick.side}’s units, so their losses score for "
            f"the {pick.side.other}. Changing sides scores nothing."
        )
    margin = terms.points * battle.draw_margin // 100
    yield f"A lead of {margin:,} or less is a draw." if margin else "Level scores are a draw."
    yield "The game ends early if a side has no units left."
