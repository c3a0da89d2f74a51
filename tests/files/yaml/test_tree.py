import pytest

from game.files.yaml.tree import ListNode, ScalarNode, parse
from tests.files.typed import assert_faults, faults_of


def plain(node):
    if isinstance(node, ScalarNode):
        return node.text
    if isinstance(node, ListNode):
        return [plain(item) for item in node.items]
    return {key.text: plain(value) for key, value in node.pairs}


def read(text):
    return plain(parse(text if isinstance(text, bytes) else text.encode(), "f"))


def test_scalars_stay_text():
    assert read("[No, 010, 1:30, 1e3, ~, 2001-01-01]") == ["No", "010", "1:30", "1e3", "~", "2001-01-01"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_endings(encoding, ending):
    tree = parse(f"a: Légion’s{ending}{ending}b: 2{ending}".encode(encoding), "f")
    assert plain(tree) == {"a": "Légion’s", "b": "2"}
    assert tree.pairs[1][0].line == 3


def test_windows_text_that_happens_to_hold_a_pair_of_utf8_bytes():
    assert read("a: CAFÉ’s\nb: é".encode("cp1252")) == {"a": "CAFÉ’s", "b": "é"}


def test_a_file_in_two_encodings():
    assert read("a: é\n".encode() + "b: é\n".encode("cp1252")) == {"a": "é", "b": "é"}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("{points: 1,500, models: 5}", {"points": "1,500", "models": "5"}),
        ("{points: 80, 20}", {"points": "80", "20": ""}),
        ("[12,10,10]", ["12", "10", "10"]),
        ("{WS:3, BS: 4}", {"WS": "3", "BS": "4"}),
        ("name: A\npoints:90\n", {"name": "A", "points": "90"}),
        ("AP: -\nS: 3", {"AP": "-", "S": "3"}),
        ("{S: 3, AP: - }", {"S": "3", "AP": "-"}),
        ("a:\n\t- b: 1\n\t\tc: 2\n", {"a": [{"b": "1", "c": "2"}]}),
        ("a:\n\u00a0\u00a0b:\u00a01", {"a": {"b": "1"}}),
        ("```yaml\na: 1\n```\n", {"a": "1"}),
        ("---\na: 1\n---\n", {"a": "1"}),
    ],
)
def test_common_slips_are_read_as_meant(text, meant):
    assert read(text) == meant


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", None, "empty"),
        ("# nothing\n", None, "empty"),
        ("a: 1\nb: [1, 2\nc: 3\n", 2, "[ on this line is not closed"),
        ('a: 1\nb: "x\nc: 3\n', 2, "quotation mark"),
        ('a: 1\nb: "x\nc: 3"\n', 2, "not closed until line 3"),
        ("a: 1\nb: x: y\n", 2, "quotes"),
        ("a:\n  b: 1\n\tc: 2\n", 3, "tab"),
        ("a:\n    b: 1\n  c: 2\n", 3, "indented"),
        ("a: 1\n---\nb: 2\n", 3, "second document"),
        ("a: 1\nb: \0\n", 2, "U+0000"),
        ("a: *lost\n", 1, "*lost"),
        ("a: &loop [*loop]\n", 1, "*loop"),
        ("a: !!python/name:os.getcwd\n", 1, "tags"),
        ("{\\rtf1 name: x}", None, "rich text"),
        ("name: x".encode("utf-16")[:-1], None, "cut off"),
    ],
)
def test_broken_yaml_gets_its_line_and_cause(text, line, words):
    assert_faults(faults_of(read, text), (line, words))


def test_nesting_stops_at_fifty():
    assert str(read("[" * 50 + "]" * 50)).count("[") == 50
    for depth in (51, 200_000):
        assert_faults(faults_of(read, "[" * depth + "]" * depth), (1, "limit of 50"))


def test_aliases_cannot_nest_deeper_than_text():
    chain = "a0: &a0 []\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60))
    assert_faults(faults_of(read, chain), (50, "limit of 50"))


def test_aliases_stop_at_a_hundred_thousand_nodes():
    def copies(count):
        return f"a: &a [{'x, ' * 999}]\nb: [{'*a, ' * count}]"

    assert len(read(copies(98))["b"]) == 98
    assert_faults(faults_of(read, copies(100)), (2, "100,000"))


def test_a_list_without_brackets_counts_towards_the_limit_on_values():
    assert_faults(faults_of(read, f"- {'a,' * 9000}\n" * 40), (33, "300,000"))


def test_a_runaway_value_is_refused():
    assert_faults(faults_of(read, "a: " + "x" * 20_001), (1, "20,000"))
