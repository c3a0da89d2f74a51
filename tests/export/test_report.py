import re
from html.parser import HTMLParser

import pytest
from msgspec.structs import replace

from game.armies.profiles import Weapon
from game.export.chapters import split_into_chapters
from game.export.report import make_report
from game.export.setup_sheet import facing_name
from game.rules.missions.scoring import outcome, score
from game.rules.model import events as happened
from game.rules.model.sides import Side
from game.rules.model.units import Whereabouts
from game.table.terrain import Table, TerrainKind
from tests.export.games import played, set_up_views
from tests.render.views import act, blank, logged, parade, piece, put, squad


class Page(HTMLParser):
    def __init__(self, views):
        super().__init__()
        self.tags, self.rows, self.text, self._open = [], [], "", []
        self.feed(make_report(views, 320, lambda done, total: None).decode())
        assert not self._open

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag not in ("img", "meta", "input"):
            self._open.append(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag == "td":
            self.rows[-1].append("")

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data
        if "td" in self._open:
            self.rows[-1][-1] += data

    def row(self, first):
        return next(row[1:] for row in self.rows if row and row[0] == first)


def test_the_sheet_gives_the_distances_from_the_two_nearest_edges():
    ruin = piece(TerrainKind.RUINS, ((50, 30), (60, 30), (60, 35.5), (50, 35.5)))
    wedge = piece(TerrainKind.ROCKS, ((10, 20), (16, 21), (12, 23)))
    state = parade(blank(table=Table("Two", terrain=(ruin, wedge))))
    page = Page([act(state, happened.SentOffTable("A2", Whereabouts.ABOARD, "A10")).view()])
    assert page.row("T1") == ["Ruins", "12″ from east", "12.5″ from north", "10″ × 5.5″", "no effect"]
    assert page.row("T2")[1:4] == ["10″ from west", "20″ from south", "6″ × 3″"]
    assert page.row("T2")[4].replace("\u202f", " ").endswith("10″ W 20″ S; 16″ W 21″ S; 12″ W 23″ S")
    # A hull of 4.5″ × 3″, with its centre at 57, 4
    assert page.row("A10")[:4] == ["Carrier", "13.5″ from east", "1.8″ from south", "3″ × 4.5″"]
    assert page.row("A10")[4] == "1 model · facing north · carries A2"
    # Two ranks of five 25 mm bases, half an inch apart, from 2, 42
    assert page.row("D1")[1:4] == ["1.5″ from west", "4″ from north", "6.9″ × 2.5″"]
    assert "Aboard A10: A2 Captain" in page.text


@pytest.mark.parametrize(
    ("degrees", "name"),
    [(90, "north"), (359.9, "east"), (100, "north, 10° to its left"), (215, "south-west, 10° to its right")],
)
def test_facings_are_named_by_the_compass(degrees, name):
    assert facing_name(degrees) == name


def test_what_players_typed_stays_text():
    name = """<script>alert("x")</script> & '</title><img src=x>"""
    entry = replace(squad(name, weapons=(Weapon(name, notes=(name,)),)), notes=(name,), platoon=name)
    ruin = replace(piece(TerrainKind.RUINS, ((1, 1), (5, 1), (5, 5))), name=name)
    state = blank([entry], [squad("Bad \ud800\0 letters")], Table(name, terrain=(ruin,)))
    view = act(state, put(state, "A1", 9, 9), logged(state, "note", name, detail=name)).view()
    armies = {
        side: replace(army, name=name, about=name, colour="</style>") for side, army in view.armies.items()
    }
    page = Page([replace(view, armies=armies, scenario=replace(view.scenario, name=name, about=name))])
    assert "script" not in {tag for tag, _ in page.tags}
    assert all(attributes["src"].startswith("data:") for tag, attributes in page.tags if tag == "img")
    assert page.row("A1")[0] == page.row("T1")[0] == name
    assert "Bad  letters" in page.text


def test_a_whole_game_has_a_map_for_each_turn_and_its_score_and_needs_no_other_file():
    views = played()
    page, last = Page(views), views[-1]
    ids = {attributes["id"] for _, attributes in page.tags if "id" in attributes}
    links = [
        value for _, attributes in page.tags for key, value in attributes.items() if key in ("src", "href")
    ]
    assert {f"turn-{turn}" for turn in range(1, last.turn + 1)} < ids
    assert all(link.startswith("data:image/jpeg") or link[1:] in ids for link in links)
    assert sum(tag == "img" for tag, _ in page.tags) == 2 + last.turn
    assert outcome(last).why in page.text
    shares = [int(row[3]) for row in page.rows if len(row) == 4 and re.fullmatch(r"[AD]\d+", row[0])]
    assert sum(shares) == sum(score(last).values()) > 0
    assert all(army.name in page.text for army in last.armies.values())


def test_chapters_tell_each_line_once_under_the_turn_that_it_belongs_to():
    views = played()
    set_up, *turns = split_into_chapters(views)
    told = [line for chapter in (set_up, *turns) for lines in chapter.passages.values() for line in lines]
    assert sorted(told, key=lambda line: line.at) == [
        line for line in views[-1].log if line.kind not in ("turn", "battle")
    ]
    assert set_up.last is set_up_views()[-1]
    assert [line.kind for line in set_up.passages["Fall back"]] == ["flee"] * len(
        set_up.passages["Fall back"]
    )
    for chapter in turns:
        for side in Side:
            shots = [
                line for line in chapter.passages.get(f"{side.label}: shooting", ()) if line.kind == "shoot"
            ]
            assert all((views[line.at - 1].turn, line.side) == (chapter.turn, side) for line in shots)
    assert [chapter.turn for chapter in turns] == list(range(1, views[-1].turn + 1))


def test_a_set_up_alone_has_no_turns_or_score():
    ids = {attributes.get("id") for _, attributes in Page(set_up_views()).tags}
    assert ids == {None, "sheet", "armies"}
