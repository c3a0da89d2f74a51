import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageStat
from pygame import Surface

from game.export import animated_gif
from game.export.framing import export_camera, to_pillow_image
from game.export.gif_writer import GifWriter
from game.export.kinds import Section
from game.export.write import export
from game.files.errors import FileError
from game.render.core import theme
from game.render.picture import paint
from game.rules.model import events as happened
from game.rules.model.actions import Secret
from game.rules.model.sides import Side
from game.table.terrain import Table
from tests.export.games import played, set_up_views
from tests.render.views import act, blank, parade, skirmish

ENDINGS = (".png", ".gif", ".html")
KINDS = [
    *((ending, {}) for ending in ENDINGS),
    (".gif", {"highlights": True}),
    (".html", {"sheet": True}),
    (".html", {"sections": list(Section)}),
]


def written(views, path, **choices):
    export(views, path, **{"width": 400, **choices})
    return path.read_bytes()


@pytest.mark.parametrize(("ending", "choices"), KINDS)
def test_hidden_traitors_show_only_in_the_defenders_export(tmp_path, ending, choices):
    start = parade(blank(scenario="rebellion"))

    def file(traitor, viewer):
        picked = act(start, happened.PickedInSecret(Side.DEFENDER, Secret(frozenset({traitor}))))
        return written([start.view(viewer), picked.view(viewer)], tmp_path / f"out{ending}", **choices)

    assert file("A1", None) == file("A9", None)
    assert file("A1", Side.ATTACKER) == file("A9", Side.ATTACKER)
    assert file("A1", Side.DEFENDER) != file("A9", Side.DEFENDER)


def test_a_fresh_process_with_no_display_writes_the_same_bytes(tmp_path):
    script = (
        "import sys\nfrom tests.render.views import parade, skirmish\n"
        "from game.export.write import export\n"
        "for path in sys.argv[1:]: export([parade().view(), skirmish().view()], path, width=400)"
    )
    paths = [tmp_path / f"fresh{ending}" for ending in ENDINGS]
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
    root = Path(__file__).parents[2]
    subprocess.run(
        [sys.executable, "-c", script, *paths], env={**bare, "PYTHONHASHSEED": "7"}, cwd=root, check=True
    )
    for path in paths:
        assert written([parade().view(), skirmish().view()], path.with_stem("here")) == path.read_bytes()


@pytest.mark.parametrize("ending", ENDINGS)
def test_progress_runs_to_the_end_and_cancelling_leaves_the_old_file(tmp_path, ending):
    folder, calls = tmp_path / "out", []
    path = folder / f"game{ending.upper()}"
    old = written(played()[:6], path, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0][0] < calls[-1][0] == calls[-1][1]

    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export(played(), path, progress=cancel)
    assert (list(folder.iterdir()), path.read_bytes()) == ([path], old)


@pytest.mark.parametrize(
    ("name", "width", "cause"),
    [
        ("game.bmp", None, "must end in .png, .gif or .html"),
        ("game.png", 100, "320 to 8,000 pixels, not 100"),
        ("game.gif", 5000, "320 to 1,920 pixels, not 5,000"),
        ("taken.png", 400, "it is a folder"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, name, width, cause):
    (tmp_path / "taken.png").mkdir()
    with pytest.raises(FileError, match=cause):
        export([blank().view()], tmp_path / name, width=width)


@pytest.mark.parametrize(("ending", "choices"), KINDS)
@pytest.mark.parametrize("sides", [(240, 1), (1, 240)])
def test_the_first_moment_on_an_odd_table_can_be_exported(tmp_path, ending, choices, sides):
    assert (
        len(
            written(
                [blank(table=Table("Odd", *sides)).view()], tmp_path / f"odd{ending}", width=320, **choices
            )
        )
        > 1000
    )


def test_a_picture_is_as_wide_as_asked_and_has_its_models_in_place(tmp_path):
    view = parade().view()
    export([view], tmp_path / "table.png", width=700)
    picture, camera = Image.open(tmp_path / "table.png"), export_camera(view.table, 700, 0.5, 27)
    assert picture.width == 700
    assert picture.height > camera.viewport.bottom + 80
    for id, colour in (("A10", theme.ATTACKER), ("D10", theme.DEFENDER)):
        x, y = map(round, camera.to_screen(view.units[id].footprints[0].point))
        roof = picture.convert("RGB").crop((x - 6, y - 6, x + 6, y + 6))
        assert ImageStat.Stat(roof).median == pytest.approx(colour, abs=40)


def test_setup_only_stops_where_the_set_up_ends(tmp_path):
    whole = written(played(), tmp_path / "a.png", setup_only=True)
    assert whole == written(set_up_views(), tmp_path / "b.png") != written(played(), tmp_path / "c.png")


def test_a_set_up_gif_is_small_loops_and_ends_on_the_last_position(tmp_path):
    views = set_up_views()
    assert len(written(views, tmp_path / "set-up.gif", width=None)) < 3_000_000
    gif = Image.open(tmp_path / "set-up.gif")
    assert (gif.width, gif.info["loop"]) == (animated_gif.WIDTH, 0)
    assert gif.n_frames > 3 * len(views)
    gif.seek(gif.n_frames - 1)
    ui = animated_gif.WIDTH / 1150
    camera, surface = (
        export_camera(views[-1].table, animated_gif.WIDTH, ui, round(46 * ui)),
        Surface(gif.size, depth=32),
    )
    paint(surface, camera, views[-1])
    box = (*camera.viewport.topleft, *camera.viewport.bottomright)
    error = ImageChops.difference(gif.convert("RGB"), to_pillow_image(surface)).crop(box)
    assert max(ImageStat.Stat(error).mean) < 3
    assert max(high for _, high in error.getextrema()) < 70


def test_a_set_up_gif_that_would_be_too_large_is_made_smaller(tmp_path, monkeypatch):
    monkeypatch.setattr(animated_gif, "LARGEST_SET_UP", 200_000)
    assert len(written([blank().view(), parade().view()], tmp_path / "set-up.gif", width=None)) <= 200_000
    assert Image.open(tmp_path / "set-up.gif").width < animated_gif.WIDTH


def test_gif_frames_and_their_times_read_back(tmp_path):
    frames = [Image.new("RGB", (40, 30), "navy") for _ in range(3)]
    frames[1].paste("red", (4, 4, 14, 14))
    frames[2].paste("yellow", (10, 8, 30, 20))
    gif = GifWriter(frames)
    for frame, milliseconds in ((frames[0], 100), (frames[1], 60), (frames[1], 300), (frames[2], 1000)):
        gif.paste(frame, (0, 0))
        gif.wait(milliseconds)
    (tmp_path / "three.gif").write_bytes(gif.finish())
    read = Image.open(tmp_path / "three.gif")
    assert read.n_frames == 3
    for place, milliseconds in enumerate((100, 360, 1000)):
        read.seek(place)
        assert (read.convert("RGB").tobytes(), read.info["duration"]) == (
            frames[place].tobytes(),
            milliseconds,
        )


def test_a_picture_can_be_cancelled_while_it_is_packed(tmp_path):
    def cancel(done, total):
        if 0.6 < done / total < 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        export([parade().view()], tmp_path / "table.png", width=900, progress=cancel)
    assert not (tmp_path / "table.png").exists()


@pytest.mark.parametrize(("ending", "choices"), KINDS)
def test_players_names_show_in_every_export_and_stay_text(tmp_path, ending, choices):
    view, path = parade().view(), tmp_path / f"out{ending}"
    named = written([replace(view, player_names={Side.DEFENDER: "<i>Ravi"})], path, **choices)
    assert named != written([view], path, **choices)
    if ending == ".html":
        assert b"&lt;i&gt;Ravi" in named
        assert b"<i>" not in named


@pytest.mark.parametrize(
    ("name", "choices", "cause"),
    [
        ("game.png", {"highlights": True}, "must end in .gif"),
        ("game.gif", {"sheet": True}, "must end in .html"),
        ("game.html", {"sections": []}, "at least one of these sections"),
        ("game.html", {"sections": ["scores"]}, "'scores' is not a section"),
        ("game.html", {"sections": ["score"], "sheet": True}, "has no sections"),
    ],
)
def test_a_choice_that_does_not_fit_the_file_is_refused(tmp_path, name, choices, cause):
    with pytest.raises(FileError, match=cause):
        export([blank().view()], tmp_path / name, **choices)


def test_a_report_has_only_the_chosen_sections_in_their_usual_order(tmp_path):
    page = written(played(), tmp_path / "part.html", sections=["Score", "briefing"]).decode()
    assert re.findall("<h2>(.*?)</h2>", page) == ["Briefing", "Score"]
    assert re.findall('href="#(.*?)"', page) == re.findall('<section id="(.*?)"', page)
