import base64
import io
import re

from PIL import Image, ImageStat

from game.briefing.build import make_briefing
from game.export.club_sheet import HEADER, PAGE, lay_out_club_sheet, make_club_sheet
from game.table.terrain import Table, TerrainKind
from tests.export.games import played, set_up_views
from tests.render.views import blank, parade, piece


def written(views):
    return make_club_sheet(views, 600, lambda done, total: None).decode()


def words(sheet):
    return " ".join(block.passage.text for column in sheet.columns for block in column)


def test_the_sheet_has_the_whole_briefing_and_every_unit_as_it_was_set_up():
    sheet, view = lay_out_club_sheet(played()), set_up_views()[-1]
    briefing = make_briefing(view)
    for passage in (*briefing.set_up, *briefing.special_rules, *briefing.rulings):
        assert passage.text in words(sheet)
    assert all(unit.name in words(sheet) for unit in view.units.values())
    assert written(played()) == written(set_up_views())


def test_places_are_measured_from_the_two_nearest_edges():
    ruin = piece(TerrainKind.RUINS, ((50, 30), (60, 30), (60, 35.5), (50, 35.5)))
    told = " ".join(
        words(lay_out_club_sheet([parade(blank(table=Table("One", terrain=(ruin,)))).view()])).split()
    )
    assert "T1 at 12″ E 12.5″ N covers 10″ × 5.5″." in told
    assert "Carrier, 13.5″ E 1.8″ S" in told


def test_the_map_is_nearly_all_white():
    picture = Image.open(io.BytesIO(base64.b64decode(re.search('base64,([^"]+)', written(played()))[1])))
    assert 0.9 * 255 < ImageStat.Stat(picture).mean[0] < 0.995 * 255


def test_more_than_a_page_is_cut_short_and_says_so():
    corners = ((x, y) for x in range(0, 70, 3) for y in range(0, 45, 3))
    rocks = tuple(piece(TerrainKind.ROCKS, ((x, y), (x + 1, y), (x, y + 1))) for x, y in corners)
    sheet = lay_out_club_sheet([blank(table=Table("Scree", terrain=rocks)).view()])
    assert "no room here for the rest" in words(sheet)
    assert make_briefing(sheet.view).victory.rule in words(sheet)
    assert (
        max(sum(block.height(sheet.type_size) for block in column) for column in sheet.columns)
        <= PAGE[1] - HEADER
    )
