"""The rules that an army can name, and changes to those that it defines for itself."""

from collections.abc import Mapping

from game.armies.army import Army
from game.files.errors import FileError
from game.files.special_rules.definitions import RuleSet, plain_yaml, read_definitions
from game.files.special_rules.library import bundled_library, library
from game.files.yaml.reader import Reader
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode, parse
from game.files.yaml.writer import dump


def readable_library() -> RuleSet:
    """Returns the library, or the bundled part of it if the player's own is broken.

    That fault is reported whenever an army is read or saved.
    """
    try:
        return library()
    except FileError:
        return bundled_library()


def own_definitions(army: Army) -> dict[str, str]:
    """Gives the YAML of each rule that an army defines, by its name."""
    return {rule.name: rule.definition for rule in army.definitions}


def read_own_rules(definitions: Mapping[str, str]) -> RuleSet:
    """Reads an army's definitions together, in front of the library. Raises FileError."""
    reader = Reader("special rules")
    pairs = [(ScalarNode(1, name), parse(text.encode(), name)) for name, text in definitions.items()]
    rules = read_definitions(reader, MappingNode(1, pairs), readable_library())
    reader.finish()
    return rules


def rules_known_to(army: Army) -> RuleSet:
    """Returns an army's own rules, in front of the library."""
    try:
        return read_own_rules(own_definitions(army))
    except FileError:  # One of them is like a rule that has since left the library.
        rules = RuleSet(readable_library())
        for rule in army.definitions:
            rules.add(rule)
        return rules


def definition_lines(definition: str) -> list[str]:
    """Lays a definition out with one line for each of its keys, or for each of its several effects."""
    node = parse(definition.encode(), "special rules")
    if not isinstance(node, MappingNode):
        return _item_lines(node)
    lines = []
    for key, value in node.pairs:
        is_effects = key.text == "effects"
        lines += ["effects:", *_item_lines(value)] if is_effects else [f"{key.text}: {_one_line(value)}"]
    return lines


def _item_lines(node: Node) -> list[str]:
    return [f"- {_one_line(item)}" for item in (node.items if isinstance(node, ListNode) else [node])]


def _one_line(node: Node) -> str:
    return " ".join(dump({"key": plain_yaml(node)}).decode().removeprefix("key:").split())
