"""Choosing the few moments that tell a game's story, from what its Views show and nothing else."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from game.rules.missions.scoring import score
from game.rules.model.log import LogLine
from game.rules.model.sides import Side
from game.rules.model.units import Unit
from game.rules.model.view import View

_NEWS = {
    "reveal": 0.5,
    "destroyed": 0.03,
    "fled": 0.03,
    "vehicle_damage": 0.01,
    "fall_back": 0.01,
    "casualties": 0.005,
    "assault": 0.004,
    "reserve_roll": 0.002,
    "pursue": 0.002,
    "flee": 0.002,
    "move": 0.001,
    "deploy": 0.001,
}
"""Each kind of log line is worth so much in itself, on a scale where a whole army lost is worth 1."""
_ATTACKS = ("shoot", "fight")


class KeyMoment(NamedTuple):
    """A KeyMoment is one action worth showing, with the attack that led to it."""

    before: View
    after: View
    news: LogLine
    cause: LogLine | None
    weight: float


def key_moments(views: Sequence[View], most: int) -> list[KeyMoment]:
    """Returns up to `most` moments in order: the best of each turn, and then the best of the rest."""
    ranked = sorted(_candidates(views), key=lambda moment: -moment.weight)
    best_of_turn = {moment.before.turn: moment.after.at for moment in reversed(ranked)}
    ranked.sort(key=lambda moment: moment.after.at != best_of_turn[moment.before.turn])
    chosen: dict[object, KeyMoment] = {}
    for moment in ranked:
        # One unit's bad turn is told once.
        chosen.setdefault((moment.before.turn, moment.news.unit or moment.after.at), moment)
    return sorted(list(chosen.values())[:most], key=lambda moment: moment.after.at)


def _candidates(views: Sequence[View]) -> list[KeyMoment]:
    scores = [score(view) if view.turn else dict.fromkeys(Side, 0) for view in views]
    highest = max(1, *(sum(map(abs, totals.values())) for totals in scores))
    found, attack = [], None
    for at in range(1, len(views)):
        before, after = views[at - 1], views[at]
        lines = after.log[len(before.log) :]
        attack = next((line for line in reversed(lines) if line.kind in _ATTACKS), attack)
        if about_units := [line for line in lines if line.unit]:
            news = max(about_units, key=lambda line: _NEWS.get(line.kind, 0))
            # What is settled only by the game's end belongs to the result.
            swing = 0 if after.over else sum(abs(scores[at][side] - scores[at - 1][side]) for side in Side)
            weight = _NEWS.get(news.kind, 0) + swing / highest + _losses(before, after) / max(1, after.points)
            if weight and (before.turn or not views[-1].turn):
                found.append(KeyMoment(before, after, news, _cause(before, news, attack), weight))
        if before.stage != after.stage:
            attack = None
    return found


def _cause(view: View, news: LogLine, attack: LogLine | None) -> LogLine | None:
    party = {unit.id for unit in view.party(view.units[news.unit])} if news.unit else set()
    return attack if attack and attack is not news and party & {attack.unit, attack.target} else None


def _losses(before: View, after: View) -> float:
    """The points cost of the models that one action removed."""

    def worth(unit: Unit) -> float:
        return 0 if unit.is_lost else unit.entry.points * len(unit.living) / max(1, unit.size)

    changed = ((was, after.units[id]) for id, was in before.units.items() if after.units[id] is not was)
    return math.fsum(max(0.0, worth(was) - worth(unit)) for was, unit in changed)
