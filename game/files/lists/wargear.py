"""Shares a unit's wargear among its models, and tells weapons and rules from notes."""

import re
from dataclasses import replace

from game.armies.profiles import Rule
from game.files.lists.lines import parse_line
from game.files.lists.outline import ListedModel, ListedUnit, Outline
from game.files.special_rules.library import library
from game.files.yaml import parse_values
from game.files.yaml.parse_values import quoted, word_key

_OF_GUNS = {
    Rule.BLAST,
    Rule.ORDNANCE,
    Rule.TEMPLATE,
    Rule.BARRAGE,
    Rule.TWIN_LINKED,
    Rule.GETS_HOT,
    Rule.MELTA,
}
_OF_GUNS |= {Rule.SNIPER, Rule.PINNING}
_HAND_WEAPONS = (Rule.POWER_WEAPON, Rule.POWER_FIST)


class Wargear:
    """Looks up the names that a list gives its models."""

    def __init__(self, outline: Outline) -> None:
        self.outline, self.library = outline, library()
        self.weapons = {word_key(weapon.name).rstrip("s"): weapon for weapon in outline.weapons}

    def weapon(self, name: str) -> str | None:
        """Returns the name under which the list gives this weapon's figures, or None."""
        found = self.weapons.get(word_key(name).rstrip("s"))
        return found.name if found else None

    def rule(self, name: str) -> str | None:
        """Returns the built-in or library rule that a model has by this name, or None."""
        name = re.sub(r"(?i)^power (sword|axe|maul)", "power weapon", name)
        name = re.sub(r"(?i)^power [ck]law", "power fist", name)
        if built_in := parse_values.rule(name):
            return None if built_in in _OF_GUNS else built_in
        return name if self.library.find(name) else None

    def share(self, unit: ListedUnit) -> tuple[list[ListedModel], list[str]]:
        """Returns a unit's models with what each carries, and what belongs to the unit as a whole."""
        models = [replace(model, wargear=[]) for model in unit.models]
        for model, listed in list(zip(models, unit.models, strict=True)):
            group = [model]
            for item in listed.wargear:
                count, name = _count_and_name(item)
                if self.weapon(name) or self.rule(name):
                    _give(group, name, count)
                else:
                    for carrier in group:
                        carrier.wargear.append(item)
            models += group[1:]
        common, is_armed = [], False
        for item in unit.wargear:
            count, name = _count_and_name(item)
            is_weapon, is_blade = self.weapon(name), self.rule(name) in _HAND_WEAPONS
            if not is_weapon and not is_blade and not (count and self.rule(name)):
                common.append(name if self.rule(name) else item)
                continue
            is_special = (is_blade or is_armed) and not re.search(r"(?i)(s|pistol)$", name)
            if count is None and is_special and sum(model.count for model in models) > 1:
                count = 1
                self.outline.warn(unit.line, f"one model is taken to carry {quoted(name)}: {unit.name}")
            is_armed = is_armed or bool(is_weapon)
            _give(models, name, count)
        return models, common


def _count_and_name(item: str) -> tuple[int | None, str]:
    line = parse_line(0, item)
    return (None, item) if line.items or not line.name else (line.count, line.name)


def _give(models: list[ListedModel], name: str, count: int | None) -> None:
    """Gives one to every model, or `count` in all. The rank and file come first, and may be split."""
    size = sum(model.count for model in models)
    each, left = (1, 0) if count is None else divmod(count, max(1, size))
    for model in sorted(models, key=lambda model: -model.count):
        model.wargear += [name] * min(each, 101)
        if 0 < left < model.count:
            model.count -= left
            models.append(replace(model, count=left, wargear=[*model.wargear, name]))
            left = 0
        elif left:
            model.wargear.append(name)
            left -= model.count
