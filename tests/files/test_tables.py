import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from game.bundled import ASSETS
from game.files.errors import FileError
from game.files.rulebook import read_rulebook
from game.files.tables import read_table, write_table
from game.table.terrain import Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainSight, TerrainTraits
from tests.files.typed import assert_faults, faults_of, saved

RULES = read_rulebook(ASSETS / "rules.yaml")


def test_a_piece_has_its_kinds_traits_unless_it_says_otherwise(tmp_path):
    text = """
        name: Marsh
        size: 6 x 4 ft
        terrain:
          - {kind: Wood, outline: [[1, 1], [5", 1], [3, 4.5], [1, 1]]}
          - {kind: ruins, name: No, at: [20, 10], size: 6x4, cover: none, movement: Impassable}
        """
    assert read_table(saved(tmp_path, text), RULES) == Table(
        "Marsh",
        72,
        48,
        (
            TerrainPiece(
                TerrainKind.WOODS,
                ((1, 1), (5, 1), (3, 4.5)),
                TerrainTraits(TerrainMovement.DIFFICULT, 5, TerrainSight.DENSE),
            ),
            TerrainPiece(
                TerrainKind.RUINS,
                ((17, 8), (23, 8), (23, 12), (17, 12)),
                TerrainTraits(TerrainMovement.IMPASSABLE, None, TerrainSight.DENSE),
                "No",
            ),
        ),
    )


def test_a_piece_turns_anticlockwise_about_its_centre(tmp_path):
    path = saved(tmp_path, "terrain:\n  - kind: wall\n    at: 20, 10\n    size: [4, 2]\n    turn: 30°\n")
    # The corner (2, 1) goes to (2 cos 30 - sin 30, 2 sin 30 + cos 30).
    assert read_table(path, RULES).terrain[0].outline[2] == (21.2321, 11.866)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("width: 241", "limit of 240″"),
        ("size: 21x4ft", "limit of 240″"),
        ("size: 6x4", "feet or inches"),
        ("depth: 4", "feet or inches"),
        ("width: -72", "at least 1″"),
        ("width: .inf", "not a distance"),
    ],
)
def test_a_doubtful_size_is_refused(tmp_path, text, words):
    assert_faults(faults_of(read_table, saved(tmp_path, text), RULES), (1, words))


def test_every_fault_is_given_at_once(tmp_path):
    text = """
        widht: 72
        terrain:
          - {kind: ruines, outline: [[0, 0], [4, 4], [4, 0], [0, 4]]}
          - {kind: hill, outline: [[0, 0], [4, 4]]}
          - {kind: hill, outline: [[0, 0], [4,5, 4], [4, 0]]}
          - {kind: hill, at: [100, 10], size: 4x4}
          - {kind: hill, at: [10, 10], cover: lots}
          - {kind: hill}
        """
    assert_faults(
        faults_of(read_table, saved(tmp_path, text), RULES),
        (1, "did you mean “width”"),
        (3, "did you mean “ruins”"),
        (3, "crosses itself"),
        (4, "3 to 200 corners"),
        (5, "two numbers"),
        (6, "off the table"),
        (7, "cover"),
        (7, "needs “size”"),
        (8, "needs “outline”"),
    )


def test_a_table_stops_at_five_hundred_pieces(tmp_path):
    path = saved(tmp_path, "terrain:\n" + "  - {kind: hill, at: [5, 5], size: 1}\n" * 501)
    assert_faults(faults_of(read_table, path, RULES), (502, "limit of 500"))


@st.composite
def tables(draw):
    width, depth = draw(st.floats(2, 240)), draw(st.floats(2, 240))
    names = st.sampled_from(["", "No", "010", "a: b", "null"]) | st.text(max_size=8)
    traits = st.builds(
        TerrainTraits,
        st.sampled_from(TerrainMovement),
        st.none() | st.integers(2, 6),
        st.sampled_from(TerrainSight),
    )
    corners = st.tuples(st.floats(0, width - 1), st.floats(0, depth - 1))
    outlines = corners.map(lambda at: (at, (at[0] + 3, at[1] - 0.1), (at[0], at[1] + 1 / 3)))
    pieces = st.lists(
        st.builds(TerrainPiece, st.sampled_from(TerrainKind), outlines, traits, names), max_size=3
    )
    return Table(draw(names), width, depth, tuple(draw(pieces)), draw(names))


@settings(max_examples=50, phases=[Phase.generate])
@given(table=tables())
def test_any_table_reads_back_equal(tmp_path_factory, table):
    write_table(table, path := tmp_path_factory.getbasetemp() / "table.yaml", RULES)
    assert read_table(path, RULES) == table


def test_a_path_and_the_new_traits_are_read_and_written_back(tmp_path):
    text = """
        terrain:
          - {kind: River, width: 4", path: [[0, 10], [20, 10]], movement: impassable, Clear_For: skimmers}
          - {kind: tank traps, at: [9, 30], size: 6x2, difficult for: [walker], cover from: behind}
          - {kind: wire, at: [9, 40], size: 6x1, clear for: none, layer: ground}
    """
    table = read_table(saved(tmp_path, text), RULES)
    river, traps, wire = table.terrain
    assert river.outline == ((0, 8), (20, 8), (20, 12), (0, 12))
    assert river.impassable and river.traits.clear_for == ("skimmer",)
    assert (traps.traits.impassable_for, traps.traits.difficult_for) == (("vehicle",), ("walker",))
    assert traps.shelters_behind and not traps.impassable
    assert wire.traits == TerrainTraits(TerrainMovement.DIFFICULT)
    write_table(table, tmp_path / "again.yaml", RULES)
    assert read_table(tmp_path / "again.yaml", RULES) == table


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("path: [[1, 1], [9, 9]]", "width"),
        ("path: [[1, 1]], width: 2", "2 to 60 points"),
        ("path: [[1, 1], [9, 9]], width: 50", "width must be from"),
        ("path: [[1, 1], [1, 1], [9, 9]], width: 2", "same point twice"),
        ("path: [[1, 9], [30, 9], [30, 20], [15, 20], [15, 1]], width: 1", "crosses itself"),
        ("path: [[1, 1], [9, 9]], width: 2, at: [3, 3]", "no use for this"),
        ("at: [9, 9], size: 2x2, width: 2", "only a piece with a path"),
        ("at: [9, 9], size: 2x2, clear for: bike, impassable for: bike", "more than one"),
    ],
)
def test_a_faulty_path_or_trait_is_refused_with_its_cause(tmp_path, keys, cause):
    with pytest.raises(FileError, match=cause):
        read_table(saved(tmp_path, f"terrain:\n  - {{kind: river, {keys}}}\n"), RULES)
