from typing import Annotated, Literal

import msgspec
import yaml
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.bundled import ASSETS
from game.files.rulebook import read_rulebook, read_typed
from game.files.yaml.reader import Reader
from game.files.yaml.tree import parse
from game.rules.model.rulebook import Rulebook
from game.table.terrain import TerrainKind
from tests.files.typed import assert_faults, faults_of, saved


def test_the_bundled_rules_agree_with_a_general_yaml_reader():
    data = yaml.safe_load((ASSETS / "rules.yaml").read_text(encoding="utf-8"))
    assert read_rulebook() == msgspec.convert(data, Rulebook)


def test_a_players_file_changes_only_what_it_gives(home):
    usual = read_rulebook()
    text = """
        Morale: {Regroup Move: 4", dice: 3D6, shooting losses: 50%}
        terrain: {wood: {cover: none}}
        """
    saved(home, text, "rules.yaml")
    assert read_rulebook() == replace(
        usual,
        morale=replace(usual.morale, regroup_move=4, dice=3, shooting_losses=0.5),
        terrain=usual.terrain | {TerrainKind.WOODS: replace(usual.terrain[TerrainKind.WOODS], cover=None)},
    )


def test_every_fault_is_given_at_once(tmp_path):
    text = """
        morale:
          dice: 0
          leadershp: 7
          outnumbered: []
          under_half: 2D6
        types:
          bike: {terrain: slow going}
          bikes: {}
          horse: {}
        """
    assert_faults(
        faults_of(read_rulebook, saved(tmp_path, text)),
        (2, "at least 1"),
        (3, "did you mean “leadership”"),
        (4, "at least 1"),
        (5, "not a number"),
        (7, "“slow going”"),
        (8, "repeated"),
        (9, "“horse”"),
    )


class Sample(Struct):
    pair: tuple[int, bool]
    chart: dict[int, tuple[int | None, ...]]
    either: Literal["all"] | Annotated[int, Meta(le=5)]
    label: str = "none given"

    def __post_init__(self):
        if self.either == self.pair[0]:
            raise ValueError("they must differ")


def typed(text):
    reader = Reader("f")
    value = read_typed(reader, parse(text.encode(), "f"), "a sample", msgspec.inspect.type_info(Sample))
    reader.finish()
    return value


def test_type_hints_drive_the_reading():
    assert typed("{pair: [1, yes], chart: {3: [4+, -]}, either: All}") == Sample(
        (1, True), {3: (4, None)}, "all"
    )
    assert_faults(faults_of(typed, "pair: [1]\neither: 6"), (1, "2 values"), (1, "needs “chart”"), (2, "“6”"))
    assert_faults(faults_of(typed, "{pair: [1, no], chart: {}, either: 1}"), (1, "they must differ"))
