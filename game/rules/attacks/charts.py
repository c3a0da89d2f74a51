"""The charts, looked up. A roll needed is the lowest face that succeeds, or None if none does."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from game.rules.dice.dice_test import DiceTest
from game.rules.model.actions import Damage
from game.rules.model.rulebook import Rulebook


class Save(NamedTuple):
    needs: int
    kind: str
    """The kind is `armour`, `cover` or `invulnerable`."""


class Breach(StrEnum):
    GLANCING = "glancing"
    PENETRATING = "penetrating"


def to_hit(rules: Rulebook, skill: int) -> int | None:
    """Gives the roll that a shot needs at a Ballistic Skill, or None if it cannot hit."""
    return _looked_up(rules.shooting.to_hit, skill - 1)


def to_wound(rules: Rulebook, strength: int, toughness: int) -> int | None:
    """Gives the roll that a hit needs to wound, or None if it is too weak."""
    return _looked_up(rules.wounds.to_wound, strength - toughness - rules.wounds.weakest)


def _looked_up(chart: Sequence[int], place: int) -> int | None:
    return None if place < 0 else chart[min(place, len(chart) - 1)]


def kills_outright(rules: Rulebook, strength: int, toughness: int) -> bool:
    return strength >= rules.wounds.outright * toughness


def to_strike(rules: Rulebook, skill: int, foe_skill: int) -> int:
    """Gives the roll that a close combat attack needs to hit, from the two Weapon Skills."""
    assault = rules.assault
    if skill > foe_skill:
        return assault.hit_better
    return assault.hit_outclassed if foe_skill > assault.outclassed * skill else assault.hit_level


def best_save(armour: int | None, cover: int | None, invulnerable: int | None, ap: int | None) -> Save | None:
    """Returns the best save that a hit with this AP allows, or None if it allows none."""
    if armour is not None and ap is not None and ap <= armour:
        armour = None
    offered = ((armour, "armour"), (invulnerable, "invulnerable"), (cover, "cover"))
    saves = [Save(needs, kind) for needs, kind in offered if needs is not None and needs <= 6]
    return min(saves, key=lambda save: save.needs, default=None)


def breach(total: int, armour: int, only_glances: bool) -> Breach | None:
    """Tells whether a total against armour glances or penetrates. Returns None if the armour holds."""
    if total < armour:
        return None
    return Breach.GLANCING if total == armour or only_glances else Breach.PENETRATING


def damage(rules: Rulebook, kind: Breach, face: int, open_topped: bool) -> Damage:
    """Looks up a die's result on the glancing or the penetrating damage chart."""
    chart = rules.vehicles.glancing if kind is Breach.GLANCING else rules.vehicles.penetrating
    return chart[min(face + rules.vehicles.open_topped * open_topped, len(chart)) - 1]


@cache
def chance(needs: int | None) -> float:
    """Gives the chance of one die showing `needs` or more. None stands for a roll that cannot succeed."""
    return 0.0 if needs is None else float(DiceTest(needs).chance())


def needed(needs: int) -> str:
    """Words a needed roll as players say it: `4+`, but `6`."""
    return "6" if needs == 6 else f"{needs}+"
