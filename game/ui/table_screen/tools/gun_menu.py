"""The menu in which a player chooses a unit's guns and firing modes, or holds some back."""

from functools import partial

from game.armies.profiles import Rule, gun_name
from game.rules.attacks.attack_stats import guns_of
from game.rules.model.units import Unit
from game.rules.model.view import View
from game.rules.odds.attack_forecast import weapon_choice
from game.ui.kit.commands import Command


class GunMenu:
    """A GunMenu keeps the player's choices for one unit's next shot, as `Shoot.prefer` and `Shoot.hold`."""

    def __init__(self, view: View, unit: Unit) -> None:
        self.prefer: tuple[str, ...] = ()
        self.hold: tuple[str, ...] = ()
        self._view, self._unit = view, unit
        models = [(member, model) for member in view.party(unit) for model in member.living]
        self._guns = {gun.name: gun for _, model in models for gun in guns_of(model)}
        self._carried = {frozenset(gun.name for gun in guns_of(model)) for _, model in models}

    @property
    def has_a_choice(self) -> bool:
        """Return whether the unit has more than one kind of gun or firing mode."""
        return len(self._guns) > 1

    def _are_rivals(self, one: str, other: str) -> bool:
        """Return whether firing one of two guns or modes rules out the other."""
        if not self._unit.is_vehicle:
            return any({one, other} <= names for names in self._carried)
        choice, guns = weapon_choice(self._view, self._unit), (self._guns[one], self._guns[other])
        is_ordnance = any(Rule.ORDNANCE in gun.rules for gun in guns)
        return gun_name(guns[0]) == gun_name(guns[1]) or is_ordnance or bool(choice and choice[1] == 1)

    def _toggle_fire(self, name: str) -> None:
        if name in self.prefer:
            self.prefer = _without(self.prefer, name)
        else:
            self.prefer = (*(each for each in self.prefer if not self._are_rivals(name, each)), name)
            self.hold = _without(self.hold, name)

    def _toggle_hold(self, name: str) -> None:
        self.hold = _without(self.hold, name) if name in self.hold else (*self.hold, name)
        self.prefer = _without(self.prefer, name)

    def _reset(self) -> None:
        self.prefer = self.hold = ()

    def rows(self) -> list[Command]:
        """Return the menu's rows. A gun that nobody carries beside another has only a row to hold it back."""
        shared = [
            name for name in self._guns if any(name in names and len(names) > 1 for names in self._carried)
        ]
        return [
            Command("The best for the target", self._reset, ticked=not (self.prefer or self.hold)),
            *(
                Command(
                    f"Fire {name}", partial(self._toggle_fire, name), group="Fire", ticked=name in self.prefer
                )
                for name in shared
            ),
            *(
                Command(
                    f"Hold back {name}",
                    partial(self._toggle_hold, name),
                    group="Hold",
                    ticked=name in self.hold,
                )
                for name in self._guns
            ),
        ]


def _without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(each for each in names if each != name)
