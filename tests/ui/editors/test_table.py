import math

import pytest

from game.bundled import ASSETS
from game.files.rulebook import read_rulebook
from game.files.tables import read_table
from game.table.random_terrain import TerrainDensity, generate_terrain
from game.table.terrain import Table, TerrainKind, TerrainMovement, TerrainPiece, TerrainSight, TerrainTraits
from game.ui.editors.table.screen import TableEditor
from tests.ui.editors.armies import over_a_menu

RULES = read_rulebook(ASSETS / "rules.yaml")


def oblong(west, south, east, north):
    return (west, south), (east, south), (east, north), (west, north)


RUIN = TerrainPiece(TerrainKind.RUINS, oblong(16, 18, 24, 22), RULES.terrain[TerrainKind.RUINS])
HILL = TerrainPiece(TerrainKind.HILL, oblong(56, 30, 66, 38), RULES.terrain[TerrainKind.HILL])
TABLE = Table("Moor", terrain=(RUIN, HILL))


@pytest.fixture(params=[(1280, 720)])
def ui(request):
    return over_a_menu(lambda window: TableEditor(window, TABLE), request.param)


def at(ui, x, y):
    return ui.screen.camera.to_screen((x, y))


def drag_handle(ui, near, by):
    x, y = min((handle.at for handle in ui.screen.hand.handles()), key=lambda spot: math.dist(spot, near))
    ui.drag(at(ui, x, y), at(ui, x + by[0], y + by[1]))


def saved(ui):
    ui.press("ctrl+s")
    table = read_table(ui.screen.path, RULES)
    assert table == ui.screen.state.table
    return table


def bounds(piece):
    xs, ys = zip(*piece.outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def centre(piece):
    west, south, east, north = bounds(piece)
    return (west + east) / 2, (south + north) / 2


@pytest.mark.parametrize("ui", [(1280, 720), (1920, 1080)], indirect=True)
def test_a_piece_is_dragged_from_the_palette_or_added_on_free_ground(ui, home):
    ui.drag("Add woods", at(ui, 40, 10))
    ui.drag("Add wall", at(ui, 30, 30), "Add wreck")
    ui.click("Add building")
    ui.press("7")
    _, _, wood, first, second = saved(ui).terrain
    assert (wood.kind, wood.traits) == (TerrainKind.WOODS, RULES.terrain[TerrainKind.WOODS])
    assert centre(wood) == pytest.approx((40, 10), abs=0.01)
    assert first.kind is second.kind is TerrainKind.BUILDING
    assert math.dist(centre(first), centre(second)) > 5
    assert ui.screen.path == home / "tables" / "Moor.yaml"


def test_a_drag_is_one_step_and_escape_puts_it_back(ui):
    ui.drag(at(ui, 18, 19), at(ui, 30, 40), at(ui, 28, 24))
    assert saved(ui).terrain == (TerrainPiece(RUIN.kind, oblong(26, 23, 34, 27), RUIN.traits), HILL)
    ui.press("ctrl+z")
    ui.move(at(ui, 18, 19))
    ui.down()
    ui.move(at(ui, 40, 40))
    ui.press("delete", "escape")
    ui.up()
    assert saved(ui) == TABLE


def test_a_click_moves_nothing_and_a_piece_cannot_be_lost_off_the_table(ui):
    ui.click(at(ui, 18, 19))
    assert not ui.screen.unsaved
    ui.drag(at(ui, 18, 19), at(ui, -9, -5))
    assert centre(saved(ui).terrain[0]) == (0, 0)


@pytest.mark.parametrize("ui", [(1280, 720), (1920, 1080)], indirect=True)
def test_handles_resize_and_turn(ui):
    ui.click(at(ui, 20, 20))
    drag_handle(ui, (25, 23), by=(4, 2))
    assert saved(ui).terrain[0].outline == oblong(16, 18, 28, 24)
    knob = ui.screen.hand.handles()[0].at
    ui.drag(at(ui, *knob), at(ui, 10, 21))
    assert bounds(saved(ui).terrain[0]) == (19, 15, 25, 27)
    # Its length now runs north, so the handle at that end stretches it northwards.
    drag_handle(ui, (22, 28), by=(1, 3))
    assert bounds(saved(ui).terrain[0]) == (19, 15, 25, 30)
    ui.hold("shift")
    drag_handle(ui, (22, 14), by=(0, 7.5))
    ui.release("shift")
    assert bounds(saved(ui).terrain[0]) == (20.5, 22.5, 23.5, 30)


def test_a_wall_is_dragged_by_its_middle_between_its_handles(ui):
    ui.drag("Add wall", at(ui, 40, 10))
    ui.drag(at(ui, 40, 10.15), at(ui, 40, 14.15))
    assert bounds(saved(ui).terrain[2])[1::2] == (13.75, 14.25)


def test_a_handle_cannot_turn_a_piece_inside_out(ui):
    ui.click(at(ui, 20, 20))
    drag_handle(ui, (25, 23), by=(-20, -15))
    assert saved(ui).terrain[0].outline == oblong(16, 18, 16.25, 18.25)


def test_figures_are_typed_and_keys_nudge(ui):
    ui.press("n")
    for field, typed in (("Length", "1ft"), ("Turn", "90°"), ("From west", "30"), ("From south", "200")):
        ui.fill(field, typed, then="tab")
    assert "must be from 0″ to 48″" in ui.text()
    ui.click(at(ui, 30, 20))
    ui.press("up", "up", "up", "up")
    assert bounds(saved(ui).terrain[0]) == (28, 15, 32, 27)
    ui.press("ctrl+z")
    assert bounds(saved(ui).terrain[0]) == (28, 14, 32, 26)


def test_an_outline_is_reshaped_but_never_crosses_itself(ui):
    ui.press("n", "e")
    drag_handle(ui, (20, 22), by=(0, 4))
    ui.click(at(ui, 16, 18), button=3)
    shape = ((24, 18), (24, 22), (20, 26), (16, 22))
    assert saved(ui).terrain[0].outline == shape
    ui.drag(at(ui, 24, 18), at(ui, 14, 30), steps=1)
    assert saved(ui).terrain[0].outline == shape


def test_a_pieces_kind_and_traits(ui):
    ui.click(at(ui, 20, 20))
    ui.choose("Kind", "Bushes")
    assert saved(ui).terrain[0].traits == RULES.terrain[TerrainKind.BUSHES]
    for label in ("Impassable", "3+", "Blocks"):
        ui.click(label)
    ui.fill("Piece name", "No: #1 <thorns>")
    traits = TerrainTraits(TerrainMovement.IMPASSABLE, 3, TerrainSight.BLOCKS)
    assert saved(ui).terrain[0] == TerrainPiece(TerrainKind.BUSHES, RUIN.outline, traits, "No: #1 <thorns>")
    ui.press("m", "c", "c", "v")
    assert saved(ui).terrain[0].traits == TerrainTraits()


def test_copy_twin_and_delete(ui):
    ui.click(at(ui, 60, 34), button=3)
    ui.click("Delete")
    ui.press("n")
    assert "The south half has more." in ui.text()
    ui.press("t")
    assert "The two halves are even." in ui.text()
    ui.press("ctrl+d")
    ruin, twin, copy = saved(ui).terrain
    assert (ruin, bounds(twin)) == (RUIN, (48, 26, 56, 30))
    assert 4 < math.dist(centre(twin), centre(copy)) < 14


@pytest.mark.parametrize(
    ("answer", "width", "centres"),
    [
        ("Cancel", 72, [(20, 20), (61, 34)]),
        ("Remove 1 piece", 36, [(20, 20)]),
        ("Fit everything in", 36, [(10, 20), (30.5, 34)]),
    ],
)
def test_a_smaller_table_loses_no_piece_without_asking(ui, answer, width, centres):
    ui.fill("Width", "3ft")
    assert "1 piece would be off a table of 36″ × 48″" in ui.text()
    ui.click(answer)
    table = saved(ui)
    assert (table.width, [centre(piece) for piece in table.terrain]) == (width, centres)


def test_the_table_grows_to_240_inches_and_no_further(ui):
    ui.fill("Depth", "240")
    ui.fill("Width", "241", then="tab")
    assert "must be from 12″ to 240″" in ui.text()
    assert saved(ui) == Table("Moor", 72, 240, TABLE.terrain)


def test_scatter_is_seeded_and_can_be_undone(ui):
    ui.fill("Seed", "42")
    ui.click("Dense")
    assert saved(ui).terrain == generate_terrain(TABLE, RULES.terrain, 42, TerrainDensity.DENSE)
    ui.press("s")
    seed = int(ui.find("Seed").field.value)
    assert saved(ui).terrain == generate_terrain(TABLE, RULES.terrain, seed, TerrainDensity.DENSE)
    ui.press("ctrl+z", "ctrl+z", "ctrl+z")
    assert saved(ui) == TABLE


def test_a_bundled_table_is_a_start_and_is_saved_as_a_copy(ui, home):
    ui.choose("Open…", "Crossroads")
    assert saved(ui) == read_table(ASSETS / "tables" / "crossroads.yaml", RULES)
    assert ui.screen.path == home / "tables" / "Crossroads.yaml"


def test_the_wheel_zooms_on_the_pointer_and_the_ground_pans(ui):
    spot, scale = at(ui, 20, 20), ui.screen.camera.scale
    ui.wheel(4, spot)
    assert ui.screen.camera.scale > 2 * scale
    assert at(ui, 20, 20) == pytest.approx(spot, abs=2)
    x, y = at(ui, 28, 26)
    ui.drag((x, y), (x + 60, y + 30))
    assert at(ui, 28, 26) == pytest.approx((x + 60, y + 30), abs=1)
    ui.drag(at(ui, 20, 20), at(ui, 22, 20))
    assert centre(saved(ui).terrain[0]) == (22, 20)
    ui.press("0")
    assert ui.screen.camera.scale == scale


def draw(ui, kind, *points):
    ui.click(f"Add {kind}")
    for point in points:
        ui.click(at(ui, *point))


def test_a_river_is_drawn_click_by_click_and_runs_off_the_edges(ui):
    draw(ui, "river", (0.3, 10), (30, 12), (40, 40))
    ui.press("ctrl+z")
    ui.click(at(ui, 71.7, 8))
    ui.click(at(ui, 71.7, 8))
    ui.click(at(ui, 40, 40))
    river = saved(ui).terrain[2]
    assert (river.kind, river.width, river.path) == (TerrainKind.RIVER, 4, ((-1, 10), (30, 12), (73, 8)))


def test_a_path_is_changed_point_by_point(ui):
    draw(ui, "wire", (30, 10), (40, 10), (50, 10))
    ui.press("enter")
    drag_handle(ui, (40, 10), (0, 3))
    drag_handle(ui, (45, 11.5), (0, -4.5))
    ui.click(at(ui, 30, 10), button=3)
    ui.fill("Breadth", "2")
    wire = saved(ui).terrain[2]
    assert (wire.path, wire.width) == (((40, 13), (45, 7), (50, 10)), 2)


def test_a_path_can_be_cancelled_or_added_from_the_keyboard(ui):
    draw(ui, "road", (30, 10))
    ui.press("escape")
    assert ui.screen.state.table == TABLE
    ui.press("ctrl+1", "enter")
    assert [piece.kind for piece in saved(ui).terrain[2:]] == [TerrainKind.ROAD]


def test_a_bridge_goes_where_the_road_crosses_the_river(ui):
    draw(ui, "river", (5, 10), (65, 10))
    draw(ui, "road", (45, 3), (45, 40))
    ui.click("Add bridge")
    assert bounds(saved(ui).terrain[-1]) == (42.25, 6, 47.75, 14)


def test_one_type_of_unit_can_be_barred_from_a_piece(ui):
    ui.click(at(ui, 18, 19))
    ui.choose("By type…", "Vehicle: difficult")
    ui.click("Impassable for vehicle")
    assert saved(ui).terrain[0].traits.impassable_for == ("vehicle",)
