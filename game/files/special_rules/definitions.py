"""Reads a `special rules:` section, and finds a rule by any of its spellings."""

import re
from collections.abc import Collection, Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from game.armies.special_rules import Effect, SpecialRule
from game.files.special_rules.effect_reader import EFFECT_KEYS, read_effect
from game.files.yaml import parse_values
from game.files.yaml.parse_values import did_you_mean, quoted, tidy, word_key
from game.files.yaml.reader import LONGEST_NAME, AllowedKeys, Fields, Reader
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode, parse
from game.files.yaml.writer import InlineMapping, UnquotedText, dump

MOST_EFFECTS = 50
_RULE_KEYS = AllowedKeys("about", "also", "like", "effects") + EFFECT_KEYS
_LIST_KEYS = ("also", "like", "tag", "if", "only", "swap")
"""These take `a, b` for a list, as does every key inside a `swap`."""


def rule_key(name: str) -> str:
    """Gives what all the spellings of a name share, whatever their case, punctuation or final s."""
    key = word_key(re.sub(r"[!?*()]|^the ", "", tidy(name))).replace("armor", "armour")
    return key.rstrip("s") or key


class RuleSet:
    """Special rules by their names and other spellings. A name that is not here is looked for `behind`."""

    def __init__(self, behind: "RuleSet | None" = None) -> None:
        self.own: list[SpecialRule] = []
        self._behind = behind
        self._by_key: dict[str, SpecialRule] = {}

    def add(self, rule: SpecialRule, also: Iterable[str] = ()) -> None:
        """Adds a rule. Its own name wins over another rule's other spelling."""
        self.own.append(rule)
        self._by_key[rule_key(rule.name)] = rule
        for spelling in also:
            self._by_key.setdefault(rule_key(spelling), rule)

    def find(self, name: str) -> SpecialRule | None:
        """Returns the rule that a text names, or None."""
        return self._by_key.get(rule_key(name)) or (self._behind.find(name) if self._behind else None)

    def defines(self, name: str) -> bool:
        """Tells whether this set itself has a rule of that name."""
        return rule_key(name) in self._by_key

    def rules(self) -> list[SpecialRule]:
        """Lists every rule that can be found, by name."""
        hidden = (
            rule for rule in (self._behind.rules() if self._behind else ()) if not self.defines(rule.name)
        )
        return sorted([*self.own, *hidden], key=lambda rule: rule.name)

    def spellings(self, rule: SpecialRule) -> list[str]:
        """Lists the keys under which a rule is found."""
        own = [key for key, found in self._by_key.items() if found is rule]
        return own or (self._behind.spellings(rule) if self._behind else [])


def read_definitions(
    reader: Reader, section: Node | None, behind: RuleSet | None, keep_text: bool = True
) -> RuleSet:
    """Reads the rules of one section, and tells `reader` its faults.

    They may be `like` rules `behind` them.
    """
    if isinstance(section, ListNode):
        reader.fault(
            section,
            "special rules: this defines rules, as `name: {effect}`; a list of names goes under rules",
        )
        section = None
    pairs = {
        rule_key(key.text): (key, node) for key, node in reader.pairs(section, "special rules", rule_key)
    }
    fields = {key: _fields(reader, node) for key, (_, node) in pairs.items()}
    # A rule that is like its own name builds on the library's rule of that name.
    likes = {
        key: {rule_key(like) for like in _texts(own, "like")} & (pairs.keys() - {key})
        for key, own in fields.items()
    }
    rules, made = RuleSet(behind), dict[str, SpecialRule]()
    try:
        order = list(TopologicalSorter(likes).static_order())
    except CycleError as loop:
        names = " is like ".join(quoted(pairs[key][0].text) for key in reversed(loop.args[1]))
        reader.fault(pairs[loop.args[1][0]][0], f"these rules go round in a loop: {names}")
        order = list(pairs)
    for key in order:
        name, node = pairs[key]
        inherited = [
            e for like in fields[key].words("like") for e in _effects_like(reader, like, made, behind, pairs)
        ]
        effects = tuple(
            dict.fromkeys([*inherited, *_own_effects(fields[key], bool(fields[key].words("like")))])
        )
        if len(effects) > MOST_EFFECTS:
            reader.fault(name, f"{quoted(name.text)} is past the limit of {MOST_EFFECTS} effects")
        text = dump({"rule": plain_yaml(node)}).decode().removeprefix("rule:").strip() if keep_text else ""
        title = tidy(reader.text(name, "special rules", LONGEST_NAME))
        made[key] = SpecialRule(title, effects[:MOST_EFFECTS], fields[key].prose("about"), text)
    for key in pairs:
        rules.add(made[key], _texts(fields[key], "also"))
    _refuse_tag_loops(reader, rules, {made[key].name: name for key, (name, _) in pairs.items()})
    return rules


def parse_definition(name: str, text: str, behind: RuleSet | None = None) -> SpecialRule:
    """Reads one rule from the YAML of its effects, as a player types it. Raises FileError."""
    reader = Reader(name)
    section = MappingNode(1, [(ScalarNode(1, name), parse(text.encode(), name))])
    rules = read_definitions(reader, section, behind)
    reader.finish()
    return rules.own[0]


def plain_yaml(node: Node, under: str | None = None) -> Any:
    """Turns a tree into data that is written back on one line, and reads as it did `under` its key."""
    if isinstance(node, ListNode):
        return tuple(plain_yaml(item) for item in node.items if not _is_empty(item))
    if isinstance(node, MappingNode):
        return InlineMapping(
            {
                _unquoted(key): plain_yaml(value, "swap" if under == "swap" else _RULE_KEYS.find(key.text))
                for key, value in node.pairs
            }
        )
    if under in ("about", "text") and re.match(r" #\d", node.hashed):
        return (node.text + node.hashed).strip()
    # Between braces, `a, b` would need quotes, and would then be one word.
    if under in _LIST_KEYS and node.plain and "," in node.text:
        return tuple(UnquotedText(word.strip()) for word in node.text.split(",") if word.strip())
    return UnquotedText("~") if _is_empty(node) else _unquoted(node)


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and node.plain and not node.text


def _unquoted(node: ScalarNode) -> str:
    return UnquotedText(node.text) if node.plain and "," not in node.text else node.text


def _fields(reader: Reader, node: Node) -> Fields:
    if isinstance(node, ListNode):
        return Fields(reader, node, "a special rule", {"effects": node})
    if isinstance(node, ScalarNode):
        return Fields(reader, node, "a special rule", {})
    return reader.fields(node, "a special rule", _RULE_KEYS)


def _texts(fields: Fields, key: str) -> list[str]:
    return [fields.reader.text(node, key, LONGEST_NAME) for node in fields.words(key)]


def _own_effects(fields: Fields, inherits: bool) -> list[Effect]:
    reader = fields.reader
    effects = [read_effect(reader.fields(node, "an effect", EFFECT_KEYS)) for node in fields.items("effects")]
    is_mapping = isinstance(fields.node, MappingNode)
    if any(key in fields for key in EFFECT_KEYS.names) or (is_mapping and not effects and not inherits):
        effects.insert(0, read_effect(fields))
    elif not effects and not inherits:
        reader.fault(
            fields.node, "a special rule needs an effect, such as {set: {WS: +1}}, or {when: …, text: …}"
        )
    return effects


def _effects_like(
    reader: Reader,
    node: Node,
    made: Mapping[str, SpecialRule],
    behind: RuleSet | None,
    defined: Collection[str],
) -> tuple[Effect, ...]:
    name = reader.text(node, "like", LONGEST_NAME)
    if rule := made.get(rule_key(name)):
        return rule.effects
    if built_in := parse_values.rule(name):
        return (Effect(gives=(str(built_in),)),)
    if behind and (rule := behind.find(name)):
        return rule.effects
    if rule_key(name) in defined:
        reader.fault(node, f"like: {quoted(name)} goes round in a loop, back to this rule")
    else:
        known = [
            *(rule.name for rule in made.values()),
            *(r.name for r in (behind.rules() if behind else ())),
        ]
        reader.fault(node, f"like: there is no rule {quoted(name)}{did_you_mean(name, known)}")
    return ()


def _refuse_tag_loops(reader: Reader, rules: RuleSet, nodes: Mapping[str, Node]) -> None:
    """Whether a model has a tag must not depend on whether it has that tag."""
    depends: dict[str, set[str]] = {}
    givers: dict[str, str] = {}
    for rule in rules.rules() if rules.own else ():
        for effect in (effect for effect in rule.effects if not effect.when):
            asked = {
                word for each in effect.conditions if each.kind in ("has", "near") for word in each.words
            }
            for tag in (*effect.gives, *effect.removes) if asked else ():
                depends.setdefault(tag, set()).update(asked)
                if rule.name in nodes:
                    givers[tag] = rule.name
    try:
        TopologicalSorter(depends).prepare()
    except CycleError as loop:
        tags = loop.args[1][::-1]
        name = next((givers[tag] for tag in tags if tag in givers), next(iter(nodes)))
        reader.fault(
            nodes[name],
            f"{quoted(name)} goes round in a loop: the tag {' depends on '.join(map(quoted, tags))}",
        )
