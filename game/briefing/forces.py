"""What each side may bring, at the agreed points."""

from collections.abc import Iterator

from game.armies.army import Slot
from game.armies.force_charts import share_of
from game.briefing.content import ForceSummary
from game.briefing.terms import Terms, share_in_words
from game.rules.model.sides import Side
from game.rules.model.wording import listed

_NO_LIMIT = 999
"""A chart's `2+` is stored with this as its most."""


def force_summaries(terms: Terms) -> tuple[ForceSummary, ...]:
    """Returns each side's points and force chart."""
    slots = [slot for slot in Slot if slot is not Slot.NONE]
    charts = {side: terms.scenario.forces[side].chart for side in Side}
    return tuple(
        ForceSummary(side, terms.limit(side), {s.label: _allowance(*chart.get(s, (0, 0))) for s in slots})
        for side, chart in charts.items()
    )


def _allowance(fewest: int, most: int) -> str:
    if most >= _NO_LIMIT:
        return f"{fewest}+"
    return str(most) if fewest == most else f"{fewest}–{most}"


def force_notes(terms: Terms) -> Iterator[str]:
    """Yields a sentence for each thing about the armies that their charts do not show."""
    pick = terms.scenario.secret_pick
    for side in Side:
        force = terms.scenario.forces[side]
        if force.share != 1:
            yield f"The {side} has {share_in_words(force.share)} of the agreed {terms.points:,} points."
        if pick and pick.side is side:
            yield f"The {side} has {pick.budget(terms.points):,} more points to spend on {pick.called}."
        if force.lots:
            most = listed(f"{share_of(terms.points, share):,}" for share in force.lots.values())
            yield f"The {side}’s army must divide into two lots, of at most {most} points."
            yield "They can be rearranged before deployment, and have no effect in play."
        if force.many_charts:
            yield f"The {side} may fill several charts, if each has its compulsory units."
