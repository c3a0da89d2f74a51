"""A unit's stat lines as its rules and the players' overrides leave them."""

from collections.abc import Iterator
from typing import NamedTuple

from game.armies.profiles import Profile, Weapon, is_gun
from game.armies.special_rules import Amount
from game.armies.stat_changes import Changed
from game.armies.stat_text import printed_stat
from game.rules.effects.conditions import Facts
from game.rules.effects.situation import Situation
from game.rules.model.units import Model, Unit
from game.rules.model.view import View
from game.rules.model.wording import listed

_FACES = ("Front", "Side", "Rear")


class ShownStat(NamedTuple):
    """A ShownStat is a figure's text, which is empty if there is none."""

    text: str
    why: str = ""
    """It says what changed the figure, if anything did."""


class StatLine(NamedTuple):
    """A StatLine holds the stats of some models that are alike as things stand."""

    profile: Profile
    living: int
    stats: dict[str, ShownStat]


def stat_lines(view: View | None, unit: Unit) -> list[StatLine]:
    """Return a unit's lines. Without a View, no rule is applied to them."""
    printed = [profile for profile in unit.entry.profiles for _ in range(profile.count)]
    alike: dict[object, list[Model]] = {}
    for model in unit.models:
        lasting = tuple(
            each.models is None or model.number in each.models for each in unit.lasting if each.effect.changes
        )
        alike.setdefault((model.profile, lasting), []).append(model)
    lines = []
    for models in alike.values():
        living = [model for model in models if model.wounds]
        model = (living or models)[0]
        situation = Situation(view, unit, model) if view and living else None
        lines.append(
            StatLine(model.profile, len(living), dict(_stats(printed[model.number], model, situation)))
        )
    return lines


def _stats(printed: Profile, model: Model, situation: Situation | None) -> Iterator[tuple[str, ShownStat]]:
    before = _columns(printed)
    for name, text in _columns(model.profile).items():
        changed = _changed(situation, model.profile, name) if situation else Changed(None)
        causes = ["hand"] * (text != before.get(name, "")) + list(changed.rules)
        if changed.rules:
            text = _figure_text(changed) + "+" * (name in ("Sv", "Inv") and changed.value is not None)
        yield (
            name,
            ShownStat(
                text,
                f"{name} was {before.get(name) or 'none'}. Changed by {listed(causes)}" if causes else "",
            ),
        )


def _changed(situation: Situation, profile: Profile, name: str) -> Changed:
    if profile.armour and name in _FACES:
        facing = situation._replace(facts=Facts(facing=name.lower()))
        return facing.figure("armour", profile.armour[_FACES.index(name)])
    return situation.changed_stat("invulnerable" if name == "Inv" else name)


def _figure_text(changed: Changed) -> str:
    return "" if changed.value is None else str(Amount(changed.value, changed.dice))


def _columns(profile: Profile) -> dict[str, str]:
    """Return every column that this kind of line can have, empty where it has no figure."""
    names = ("WS", "BS", "S", "I", "A") if profile.armour else ("WS", "BS", "S", "T", "W", "I", "A", "Ld")
    stats = {name: printed_stat(profile, name) for name in names}
    if profile.armour:
        stats |= dict(zip(_FACES, map(str, profile.armour), strict=True))
    else:
        stats["Sv"] = f"{profile.Sv}+" if profile.Sv else "–"
    return stats | {"Inv": f"{profile.invulnerable}+" if profile.invulnerable else ""}


def weapon_changes(view: View, unit: Unit, weapon: Weapon) -> list[str]:
    """Word each figure of a gun that a rule is changing, such as `S 5 by blessed rounds`."""
    bearer = next((model for model in unit.living if weapon in model.profile.weapons), None)
    if bearer is None or not is_gun(weapon):
        return []
    situation = Situation(view, unit, bearer, weapon, facts=Facts("shooting"))
    usual = {"AP": weapon.AP}
    usual |= {"range": int(weapon.range)} if weapon.range else {}
    usual |= {} if weapon.variable_S else {"weapon S": weapon.S}
    usual |= {} if weapon.variable_shots else {"shots": weapon.shots}
    return [
        f"{figure.removeprefix('weapon ')} {_figure_text(changed) or 'none'} by {listed(changed.rules)}"
        for figure, value in usual.items()
        if (changed := situation.figure(figure, value)).rules
    ]
