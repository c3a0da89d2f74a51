"""Players' pictures: reading within limits, and travelling with tables, saves and drafts."""

import base64
import random

import msgspec
import pytest
from msgspec.structs import replace
from PIL import Image

from game.files import folders, picture_files
from game.files.backups import move_to_backups
from game.files.catalogue import make_matchup
from game.files.drafts import Draft, DraftFile, abandoned_drafts, delete_draft
from game.files.errors import FileError
from game.files.picture_files import place_picture, read_picture
from game.files.saves.reading import read_save
from game.files.saves.record import GameRecord
from game.files.saves.writing import AppendableSave
from game.files.tables import read_table, write_table
from game.pictures import Album, Picture
from game.rules.gate import begin
from game.table.mats import Mat

MATCHUP = make_matchup("pursuit", points=500)
RULES = MATCHUP.rules


def noise(path, size=(40, 30), seed=1, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1])).save(path, **options)
    return path


def table_with(folder, lines):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "t.yaml").write_text(f"name: Mine\n{lines}\nterrain: []\n")
    return read_table(folder / "t.yaml", RULES)


@pytest.mark.parametrize("mat", Mat)
def test_a_mat_is_read_in_any_case_and_written_back(tmp_path, mat):
    table = table_with(tmp_path, f"mat: {mat.upper()}")
    write_table(table, tmp_path / "again.yaml", RULES)
    assert read_table(tmp_path / "again.yaml", RULES).mat is table.mat is mat


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("mat: snwo", r"t.yaml:2: .*snow"),
        ("mat: gone.png", r"t.yaml:2: mat: “gone.png”: .*no such file"),
        ("mat: text.png", r"t.yaml:2: mat: “text.png”: this is not a PNG"),
        ("mat: cut.png", r"t.yaml:2: mat: “cut.png”: .*damaged"),
        ("mat: heavy.png", r"t.yaml:2: mat: “heavy.png”: .*limit of 20 MB"),
        ("mat: vast.png", r"t.yaml:2: mat: “vast.png”: .*limit of 64 million pixels"),
        ("mat: snow\ncorners: [[0, 0]]", r"t.yaml:3: corners: only a mat that is a picture"),
        ("mat: a.png\ncorners: [[0, 0], [1, 0], [1, 1]]", r"t.yaml:3: corners: give four"),
        ("mat: a.png\ncorners: [[0, 0], [1, 1], [1, 0], [0, 1]]", r"t.yaml:3: .*clockwise"),
        ("mat: a.png\ncorners: [[0, 0], [40, 0], [40, 30], [0, 30]]", r"t.yaml:3: .*between 0 and 1"),
    ],
)
def test_a_bad_mat_is_refused_by_name_at_its_line(tmp_path, lines, fault):
    (tmp_path / "cut.png").write_bytes(noise(tmp_path / "a.png").read_bytes()[:900])
    (tmp_path / "text.png").write_text("no picture")
    with open(tmp_path / "heavy.png", "wb") as file:
        file.truncate(21 * 2**20)
    if "vast" in lines:
        Image.new("1", (8001, 8000)).save(tmp_path / "vast.png")
    with pytest.raises(FileError, match=fault):
        table_with(tmp_path, lines)


def test_a_photograph_is_turned_upright_shrunk_and_loses_the_cameras_notes(tmp_path):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "Camera maker"
    Image.new("RGB", (3200, 800), "red").save(tmp_path / "a.jpg", exif=notes)
    picture = read_picture(tmp_path / "a.jpg")
    assert picture.image().size == (640, picture_files.LONGEST_KEPT_SIDE)
    assert b"Camera maker" not in picture.data
    assert read_picture(tmp_path / "b" / place_picture(picture, tmp_path / "b" / "t.yaml")) == picture


def test_a_table_written_elsewhere_takes_its_picture_and_replaces_no_other(tmp_path):
    original = noise(tmp_path / "art" / "a.png")
    table = table_with(tmp_path, "mat: art\\a.png\ncorners: [[0.2, 0.1], [0.8, 0.1], [1, 0.9], [0, 1]]")
    write_table(table, tmp_path / "t.yaml", RULES)
    assert "mat: art/a.png" in (tmp_path / "t.yaml").read_text()
    original.unlink()
    other = noise(tmp_path / "new" / "pictures" / "a.png", seed=2).read_bytes()
    for _ in range(2):
        write_table(table, tmp_path / "new" / "t.yaml", RULES)
    assert read_table(tmp_path / "new" / "t.yaml", RULES) == table
    assert sorted(path.name for path in (tmp_path / "new" / "pictures").iterdir()) == ["a 2.png", "a.png"]
    assert (tmp_path / "new" / "pictures" / "a.png").read_bytes() == other


def test_a_name_from_a_save_cannot_lead_the_picture_out_of_its_folder(tmp_path):
    picture = Picture("../../run.sh", noise(tmp_path / "a.png").read_bytes())
    assert place_picture(picture, tmp_path / "a" / "b" / "t.yaml") == "pictures/run.png"


def test_a_backup_finds_the_picture_that_it_left_behind():
    noise(folders.tables() / "a.png")
    table = table_with(folders.tables(), "mat: a.png")
    assert read_table(move_to_backups(folders.tables() / "t.yaml"), RULES) == table


def test_an_autosave_holds_its_picture_once_and_needs_no_other_file(tmp_path):
    data = noise(tmp_path / "a.png").read_bytes()
    matchup = replace(MATCHUP, table=table_with(tmp_path, "mat: a.png"))
    (tmp_path / "a.png").unlink()
    begun = begin(matchup)
    save = AppendableSave(tmp_path / "g.json", GameRecord(matchup, begun.events, ()), begun.state.view())
    save.amend(0, [], begun.state.view())
    assert save.path.read_bytes().count(base64.b64encode(data)) == 1
    assert read_save(save.path).record.matchup.table.photograph.picture.data == data


def test_many_uses_of_a_picture_are_stored_once_and_come_back_from_a_draft(tmp_path):
    pictures = [read_picture(noise(tmp_path / "a.png"))] * 50
    album, file = Album(), DraftFile()
    state = msgspec.Raw(msgspec.json.encode(pictures, enc_hook=album.refer))
    file.write(Draft("army", "Mine", state, pictures=album.contents))
    file.release()
    [(path, draft)] = abandoned_drafts().items()
    assert list(draft.pictures.values()) == [pictures[0].data]
    look_up = Album(draft.pictures).look_up
    assert msgspec.json.decode(draft.state, type=list[Picture], dec_hook=look_up) == pictures
    delete_draft(path)
    assert not list(folders.drafts().iterdir())
