"""Plain units and weapons to start from, so that a new one can be played at once."""

from typing import Any

from game.armies.army import Entry, Slot, UnitType
from game.armies.profiles import Profile, Rule, Weapon, WeaponType
from game.files.yaml.parse_values import default_base

_FIGHTER = {"WS": 3, "BS": 3, "S": 3, "I": 3, "A": 1}
_SOLDIER = _FIGHTER | {"T": 3, "W": 1, "Ld": 7, "Sv": 5}


def _unit(
    name: str, slot: Slot, points: int, kind: UnitType, *rules: Rule, model: str = "", **stats: Any
) -> Entry:
    usual: dict[str, Any] = (
        {"BS": 3} if kind is UnitType.VEHICLE else _FIGHTER if kind is UnitType.WALKER else _SOLDIER
    )
    line = Profile(model or name, base=default_base(kind), **(usual | stats))
    return Entry(name, slot, points, (line,), kind, rules=rules)


UNITS = (
    _unit("Squad", Slot.TROOPS, 60, UnitType.INFANTRY, model="Trooper", count=10),
    _unit("Commander", Slot.HQ, 40, UnitType.INFANTRY, Rule.CHARACTER, W=2, A=2, Ld=9),
    _unit("Veterans", Slot.ELITES, 60, UnitType.INFANTRY, model="Veteran", count=5, Ld=8, Sv=4),
    _unit("Bikes", Slot.FAST_ATTACK, 60, UnitType.BIKE, model="Rider", count=3, T=4),
    _unit("Monster", Slot.HEAVY_SUPPORT, 100, UnitType.MONSTER, S=6, T=6, W=3, A=3, Sv=4),
    _unit("Walker", Slot.ELITES, 80, UnitType.WALKER, S=6, A=2, armour=(11, 11, 10)),
    _unit("Tank", Slot.HEAVY_SUPPORT, 100, UnitType.VEHICLE, Rule.TANK, armour=(13, 11, 10)),
)

TRANSPORT = _unit("Transport", Slot.NONE, 50, UnitType.VEHICLE, armour=(11, 10, 10))

WEAPON = Weapon("New weapon", WeaponType.RAPID_FIRE, range=24.0, S=3)

COLOURS = {
    "Red": "#e5534b",
    "Orange": "#f08a3c",
    "Gold": "#e8c547",
    "Green": "#6cc070",
    "Teal": "#3cc6b8",
    "Blue": "#5aa9f4",
    "Purple": "#b083f0",
    "Pink": "#f08ac0",
    "Bone": "#e3dac0",
    "Steel": "#a9b4c2",
}
