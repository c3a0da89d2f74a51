"""A scenario's options, and the tree that is left once each has a value."""

from collections.abc import Iterator, Mapping
from itertools import combinations, islice

from game.files.yaml.parse_values import did_you_mean, quoted, word_key
from game.files.yaml.reader import LONGEST_NAME, AllowedKeys, Fields, Reader, is_given
from game.files.yaml.tree import ListNode, MappingNode, Node, ScalarNode
from game.rules.model.scenario import Option

MOST_OPTIONS = 20
MOST_VALUES = 12
_MOST_SETTINGS = 250

_OPTION = AllowedKeys("about", "values")


def read_options(scenario: Fields) -> list[Option]:
    """Reads a scenario's options, each with its default chosen."""
    reader, options = scenario.reader, list[Option]()
    for key, node in scenario.pairs("options"):
        name = reader.text(key, "options", LONGEST_NAME)
        fields = reader.fields(node, "an option", _OPTION)
        values: dict[str, str] = {}
        if isinstance(fields.at("values"), ListNode) and "values" in fields:
            names = [reader.text(item, "values", LONGEST_NAME) for item in fields.items("values")]
            values = dict(zip(names, names, strict=True))
        elif fields.require("values"):
            for value, meaning in fields.pairs("values"):
                values[reader.text(value, "values", LONGEST_NAME)] = (
                    reader.text(meaning, "values") or value.text
                )
        if "values" in fields and not 1 <= len(values) <= MOST_VALUES:
            fields.fault("values", f"values: an option needs from 1 to {MOST_VALUES}")
        elif len(options) == MOST_OPTIONS:
            reader.fault(key, f"the scenario has more than the limit of {MOST_OPTIONS} options")
        else:
            options.append(Option(name, fields.prose("about") or name, values, next(iter(values), "")))
    return options


def find_name(text: str, names: Mapping[str, object]) -> str | None:
    """Returns the one of `names` that a text spells, ignoring case and punctuation, or None."""
    return text if text in names else next((name for name in names if word_key(name) == word_key(text)), None)


def settings_to_check(options: list[Option]) -> Iterator[dict[str, str]]:
    """Yields the settings to check: the defaults, each other value, and then each pair of those."""
    others = [(option.name, value) for option in options for value in list(option.values)[1:]]
    yield {}
    yield from ({name: value} for name, value in others)
    pairs = (dict(pair) for pair in combinations(others, 2) if pair[0][0] != pair[1][0])
    yield from islice(pairs, max(0, _MOST_SETTINGS - len(others)))


class OptionResolver:
    """Replaces each `$option` and `by option` in a tree with what it stands for."""

    def __init__(self, reader: Reader, options: list[Option]) -> None:
        self.reader = reader
        self.options = {option.name: option for option in options}

    def settle(self, node: Node) -> Node:
        """Returns a tree with every `$option` and `by option` in it replaced."""
        if isinstance(node, ScalarNode):
            if not (node.plain and node.text.startswith("$")):
                return node
            option = self.option(node, node.text[1:])
            return ScalarNode(node.line, option.chosen if option else "")
        if isinstance(node, ListNode):
            return ListNode(node.line, [part for item in node.items for part in self.spliced(item)])
        if switch := _switch(node):
            return self.settle(self.branch(node, switch))
        return MappingNode(node.line, [(key, self.settle(value)) for key, value in node.pairs])

    def spliced(self, item: Node) -> list[Node]:
        """Returns what one item of a list stands for. A `by option` may give several items, or none."""
        settled = self.settle(item)
        return self.reader.items(settled) if _switch(item) else [settled]

    def option(self, node: Node, name: str) -> Option | None:
        """Returns the option of a name, or records a fault at `node` and returns None."""
        if known := find_name(name, self.options):
            return self.options[known]
        self.reader.fault(node, f"there is no option {quoted(name)}{did_you_mean(name, self.options)}")
        return None

    def branch(self, node: MappingNode, switch: Node) -> Node:
        """Returns the branch of a `by option` mapping that the option's chosen value selects."""
        nothing = ScalarNode(node.line, "")
        option = self.option(switch, self.reader.text(switch, "by option").removeprefix("$"))
        if option is None:
            return nothing
        branches: dict[str, Node] = {}
        for key, value in self.reader.pairs(node, "by option"):
            if known := find_name(key.text, {**option.values, "otherwise": "", "by option": ""}):
                branches[known] = value
            else:
                cause = f"the option {quoted(option.name)} has no value {quoted(key.text)}"
                self.reader.fault(key, cause + did_you_mean(key.text, option.values))
        missing = [value for value in option.values if value not in branches]
        if missing and "otherwise" not in branches:
            self.reader.fault(switch, f"by option: nothing is given for {', '.join(map(quoted, missing))}")
        return branches.get(option.chosen, branches.get("otherwise", nothing))


def _switch(node: Node) -> Node | None:
    """The option that a `by option` mapping names."""
    pairs = node.pairs if isinstance(node, MappingNode) else []
    return next((value for key, value in pairs if word_key(key.text) == "byoption" and is_given(value)), None)
