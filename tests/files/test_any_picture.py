"""Any picture is refused clearly, or can be drawn, written beside its file and kept in a save."""

from io import BytesIO

from msgspec.structs import replace
from PIL import Image

from game.export.write import NARROWEST, export
from game.files.armies.army_files import read_army, write_army
from game.files.picture_files import read_picture
from game.files.tables import read_table
from game.play.autoplay import set_up
from game.play.game import Game
from game.render.table.mat import opaque_image
from tests.fuzzing import ROUNDS, fuzz, mistyped, read_or_refused
from tests.play import games

MODES = {
    "PNG": ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"),
    "JPEG": ("L", "RGB", "CMYK"),
    "WEBP": ("RGB", "RGBA"),
    "GIF": ("L", "P"),
    "BMP": ("1", "P", "RGB", "RGBA"),
    "TIFF": ("RGB",),
}
SIZES = ((1, 1), (2, 40), (40, 30), (40, 30), (3000, 1), (2, 2600))
TABLE = """\
name: Mine
mat: photo.png
corners: [[0.1, 0.1], [0.9, 0.1], [0.95, 0.9], [0.05, 0.9]]
terrain: []
"""


def any_picture(rng):
    kind, size, options = rng.choice(list(MODES)), rng.choice(SIZES), {}
    image = Image.frombytes("L", size, rng.randbytes(size[0] * size[1])).convert(rng.choice(MODES[kind]))
    if rng.random() < 0.4:
        options["exif"] = Image.Exif()
        options["exif"][0x0112] = rng.randint(0, 9)
    if image.mode in ("L", "P") and rng.random() < 0.4:
        options["transparency"] = 0
    if kind in ("PNG", "GIF", "WEBP") and image.mode != "I;16" and rng.random() < 0.2:
        options |= {"save_all": True, "append_images": [image.rotate(180)]}
    image.save(written := BytesIO(), kind, **options)
    data = bytearray(written.getvalue())
    for _ in range(rng.choice((0, 0, 1, 3))):
        at = rng.randrange(min(len(data), rng.choice((60, 10**6))))
        data[at : at + 1] = rng.choice((rng.randbytes(1), rng.randbytes(1), b""))
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)


def read_any_picture(rng, folder):
    # A new name each time, since two writes may be too close together for the file's time to differ.
    path = folder / f"{rng.random()} {rng.choice(('a.png', 'é 軍.JPG', '#.gif', 'no ending', '.png'))}"
    path.write_bytes(any_picture(rng))
    return read_or_refused(read_picture, path)


def with_picture(army, picture):
    return replace(army, entries=tuple(replace(entry, picture=picture) for entry in army.entries))


def give_a_unit_a_picture(rng, folder):
    if picture := read_any_picture(rng, folder):
        assert picture.image().size == opaque_image(picture).size
        army = with_picture(games.matchup(points=250).armies["attacker"], picture)
        write_army(army, folder / "army.yaml")
        assert read_army(folder / "army.yaml").army == army
    return picture


def test_any_picture_is_refused_or_stays_with_its_army(tmp_path):
    assert ROUNDS / 4 < fuzz(give_a_unit_a_picture, ROUNDS, tmp_path) < ROUNDS


def play_on_a_photograph(rng, folder):
    while not (picture := read_any_picture(rng, folder)):
        pass
    (folder / (name := f"{picture.id}.png")).write_bytes(picture.data)
    matchup, table = games.matchup(points=250), None
    while not table:
        (folder / "table.yaml").write_text(mistyped(TABLE.replace("photo.png", name), rng), encoding="utf-8")
        table = read_or_refused(read_table, folder / "table.yaml", matchup.rules)
    armies = {side: with_picture(army, picture) for side, army in matchup.armies.items()}
    game = Game.new(replace(matchup, armies=armies, table=table), seed=1)
    set_up(game)
    game.save(folder / "game.json")
    assert Game.open(folder / "game.json").matchup == game.matchup
    export(game.views(), folder / "game.png", width=NARROWEST)


def test_any_accepted_picture_is_drawn_and_comes_back_from_a_save(tmp_path):
    fuzz(play_on_a_photograph, ROUNDS // 20, tmp_path)
