"""Gives an outline the shape of an army file, so that one reader checks its stats, rules and limits."""

from collections.abc import Mapping

from game.files.lists.outline import ListedUnit, Outline
from game.files.lists.wargear import Wargear
from game.files.yaml.parse_values import quoted
from game.files.yaml.tree import LONGEST_TEXT, ListNode, MappingNode, Node, ScalarNode


def army_tree(outline: Outline) -> Node:
    """Returns the tree of an army file whose nodes have the list's own line numbers."""
    wargear = Wargear(outline)
    weapons = {weapon.name: _mapping(weapon.line, weapon.stats) for weapon in wargear.weapons.values()}
    army = {
        "name": outline.name,
        "about": "; ".join(outline.unread)[: LONGEST_TEXT // 2],
        "rules": outline.rules,
        "weapons": _mapping(1, weapons),
        "units": [_unit(unit, wargear) for unit in outline.units],
    }
    return _mapping(1, army)


def _unit(unit: ListedUnit, wargear: Wargear) -> Node:
    models, common = wargear.share(unit)
    whole = _sorted(common, wargear)
    unapplied = list(whole["notes"])
    nodes = []
    for model in models:
        own = _sorted(model.wargear, wargear)
        unapplied += own["notes"]
        fields = {"name": model.name, "count": str(model.count), **unit.stats, **model.stats, **own}
        nodes.append(_mapping(model.line, fields))
    if unapplied:
        names = ", ".join(map(quoted, list(dict.fromkeys(unapplied))[:20]))
        wargear.outline.warn(
            unit.line, f"the referee does not apply {names}, kept in the notes of: {unit.name}"
        )
    return _mapping(
        unit.line,
        {
            "name": unit.name,
            "slot": unit.slot,
            "points": f"{unit.points or 0:.2f}",
            "type": unit.type,
            "platoon": unit.platoon,
            "capacity": str(unit.capacity),
            "rules": whole["rules"],
            "notes": [*whole["notes"], *unit.notes],
            "models": nodes,
            "transport": unit.transport and _unit(unit.transport, wargear),
        },
    )


def _sorted(names: list[str], wargear: Wargear) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {"weapons": [], "rules": [], "notes": []}
    for name in names:
        if weapon := wargear.weapon(name):
            kinds["weapons"].append(weapon)
        elif not (rule := wargear.rule(name)):
            kinds["notes"].append(name)
        elif rule not in kinds["rules"]:
            kinds["rules"].append(rule)
    return kinds


def _mapping(line: int, values: Mapping[str, object]) -> Node:
    return MappingNode(
        line, [(_text(line, key), _node(line, value)) for key, value in values.items() if value]
    )


def _node(line: int, value: object) -> Node:
    if isinstance(value, list):
        return ListNode(line, [_node(line, item) for item in value])
    return value if isinstance(value, MappingNode) else _text(line, str(value))


def _text(line: int, text: str) -> ScalarNode:
    # Only a plain scalar is split at its commas or may mean "none", as the cells of a stat line do.
    return ScalarNode(line, text, plain=text not in ("<<", "~", "null", "Null", "NULL"))
