"""What happened between two moments, in one clause."""

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.model.log import LogLine
from game.rules.model.sides import Side
from game.rules.model.units import Unit, Whereabouts
from game.rules.model.view import View
from game.rules.model.wording import counted, does, listed

_NEWS = ("rally", "assault", "advance", "deep_strike", "disembark", "board", "move", "run", "smoke")
"""If nobody was hurt, the first of these kinds of log line tells the story."""


class Story(NamedTuple):
    """A clause with no full stop, the unit that it is about, and the enemy that brought it about."""

    what: str
    unit: str | None = None
    by: str | None = None


def what_happened(before: View, after: View, loser: Side) -> Story:
    """Tells the thing that best explains why the `loser`'s chance fell."""
    lines = after.log.since(before.at)
    harms = {unit.id: _harm(unit, after.units[unit.id]) for unit in before.units_of(loser)}
    worst = max(harms, key=harms.__getitem__, default=None)
    is_hurt = bool(worst and harms[worst])
    story = _loss(before, after, worst, lines) if worst and is_hurt else _news(before, after, lines)
    ending = ""
    if after.over and not before.over:
        ending = "the game ends"
    elif before.active and before.active is not after.active and not is_hurt:
        ending = f"the {before.active}’s turn ends"
    if story:
        return story._replace(what=f"{story.what}, and {ending}") if ending else story
    if ending:
        return Story(ending)
    return Story(lines[-1].text, lines[-1].unit) if lines else Story(f"the {before.phase} phase ends")


def _wounds(unit: Unit) -> int:
    return sum(model.wounds for model in unit.living)


def _damage(unit: Unit) -> int:
    return sum(len(model.damage) + len(model.lost_weapons) for model in unit.living)


def _harm(was: Unit, now: Unit) -> float:
    """Roughly the points that a unit has lost, to choose among those that were hurt."""
    if was.is_lost or now.place is Whereabouts.LEFT:
        return 0
    share = 1.5 if now.is_lost else max(0, _wounds(was) - _wounds(now)) / max(1, _wounds(was))
    share += 0.5 * (now.falling_back and not was.falling_back) + 0.3 * (_damage(now) > _damage(was))
    return share * max(1, was.entry.points)


def _loss(before: View, after: View, id: str, lines: Sequence[LogLine]) -> Story:
    was, now = before.units[id], after.units[id]
    own = [line for line in lines if line.unit == id]
    for line in own:
        if line.kind == "destroyed" and line.target and "run down" in line.text:
            return Story(f"{does(was, 'be run down')} by {after.units[line.target].name}", id, line.target)
    shot = next((line for line in lines if line.kind == "shoot" and line.unit), None)
    if shot and shot.unit and before.units[shot.unit].side is not was.side:
        return Story(f"{_fate(was, now, own)} under fire from {before.units[shot.unit].name}", id, shot.unit)
    if was.foes and any(line.kind == "fight" for line in lines):
        foes = listed(before.units[foe].name for foe in was.foes[:2])
        link = "after a combat with" if now.place is Whereabouts.FLED else "in combat with"
        return Story(f"{_fate(was, now, own)} {link} {foes}", id, was.foes[0])
    return Story(_fate(was, now, own), id)


def _fate(was: Unit, now: Unit, own: Sequence[LogLine]) -> str:
    if now.place is Whereabouts.FLED:
        return does(was, "flee the table")
    if damage := [line.text for line in own if line.kind == "vehicle_damage"]:
        return damage[-1]
    if now.is_lost:
        return does(was, "be destroyed" if was.size == 1 else "be wiped out")
    fallen, wounds = len(was.living) - len(now.living), _wounds(was) - _wounds(now)
    lost = counted(fallen, "model") if fallen > 0 else counted(wounds, "wound") if wounds > 0 else ""
    if now.falling_back and not was.falling_back:
        return does(was, f"fall back with {lost} lost" if lost else "fall back")
    return does(was, f"lose {lost}" if lost else "be damaged")


def _news(before: View, after: View, lines: Sequence[LogLine]) -> Story | None:
    """An attack that came to too little, or else whatever was done."""
    for line in lines:
        if line.kind == "shoot" and line.unit and line.target:
            firer, target = before.units[line.unit], before.units[line.target]
            effect = "little" if _harm(target, after.units[target.id]) else "no"
            return Story(f"{does(firer, 'fire')} at {target.name} to {effect} effect", target.id, firer.id)
        if line.kind == "fight" and line.unit and line.target:
            one, other = before.units[line.unit], before.units[line.target]
            return Story(f"{does(one, 'fight')} a round of combat with {other.name}", other.id, one.id)
    told = (line for kind in _NEWS for line in lines if line.kind == kind)
    return next((Story(line.text, line.unit) for line in told), None)
