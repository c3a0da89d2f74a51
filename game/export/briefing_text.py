"""A briefing as headed lists of passages, for the report and the club sheet."""

from game.briefing.content import Briefing, Passage
from game.export.markup import Html, tag

Topics = dict[str, list[Passage]]
"""Each heading has its passages. A passage's title may be empty."""


def briefing_topics(briefing: Briefing) -> Topics:
    """Returns all of a briefing's words but its story, leaving out any heading with nothing under it."""
    victory = briefing.victory
    topics = {
        "How to win": [
            Passage("", " ".join([victory.rule, *victory.ways])),
            Passage("", "A loss scores a share of the enemy unit’s points cost:" * bool(victory.scores)),
            *victory.scores,
            Passage("", " ".join(victory.notes)),
            *(Passage(side.label, aim) for side, aim in victory.aims.items()),
        ],
        "Setting up": [Passage(f"{n}. {step.title}", step.text) for n, step in enumerate(briefing.set_up, 1)],
        "Special rules": list(briefing.special_rules),
        "Forces": [
            *(
                Passage(
                    force.side.label,
                    ", ".join(
                        [f"{force.points:,} points", *(f"{slot} {n}" for slot, n in force.chart.items())]
                    )
                    + ".",
                )
                for force in briefing.forces
            ),
            Passage("", " ".join(briefing.force_notes)),
        ],
        "Rulings agreed": list(briefing.rulings),
    }
    kept = {
        heading: [passage for passage in passages if passage.text] for heading, passages in topics.items()
    }
    return {heading: passages for heading, passages in kept.items() if passages}


def lead_in(passage: Passage) -> str:
    """Returns a passage's title, punctuated to begin its paragraph."""
    title = passage.title
    return f"{title}{'' if title[-1] in '.:?!' else ':'} " if title else ""


def passage_html(passage: Passage) -> Html:
    """Returns a passage as a paragraph that begins with its title in bold."""
    return tag("p", tag("b", lead_in(passage)) if passage.title else "", passage.text)
