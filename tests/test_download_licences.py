"""The build of a download must stop when it holds something whose licence it cannot find."""

import runpy
from importlib import metadata
from pathlib import Path

import pytest

licences = runpy.run_path(str(Path(__file__).parents[1] / ".ci" / "download" / "licences.py"))


@pytest.fixture
def gather(tmp_path, monkeypatch):
    """Gathers the licences of a made-up wheel that holds these files, and returns their folder."""

    def gather(*names, name="dice"):
        about = tmp_path / f"{name}-2.0.dist-info"
        about.mkdir()
        (about / "METADATA").write_text(f"Name: {name}\nVersion: 2.0\n")
        (about / "RECORD").write_text("".join(f"{file},,\n" for file in names))
        for file in names:
            (tmp_path / file).write_text("Use it freely. This covers GEOS too.")
        monkeypatch.setattr(metadata, "distributions", lambda: [metadata.PathDistribution(about)])
        licences["gather_licences"]([tmp_path / names[0]], tmp_path / "sources", tmp_path / "out")
        return tmp_path / "out"

    return gather


def test_a_library_is_listed_under_the_package_whose_licence_covers_it(gather):
    out = gather("libgeos-1a2b.so.3", "LICENSE", name="shapely")
    assert "shapely 2.0\n    libgeos-1a2b.so.3\n" in (out / "INDEX.txt").read_text()
    assert (out / "shapely" / "LICENSE").read_text().startswith("Use it freely")


@pytest.mark.parametrize(
    ("name", "files", "fault"),
    [
        ("dice", ["dice.py"], "dice lacks a licence"),
        ("dice", ["libnovel.so.1", "LICENSE"], "no licence was found for .*libnovel"),
        ("pillow", ["libtiff-5.dll", "LICENSE"], "no licence was found for .*libtiff"),
        ("pymunk", ["space.py", "LICENSE"], "pymunk lacks a licence.*Munk2D"),
    ],
)
def test_a_missing_licence_stops_the_build(gather, name, files, fault):
    with pytest.raises(SystemExit, match=fault):
        gather(*files, name=name)


def test_a_file_from_nowhere_stops_the_build(tmp_path, monkeypatch):
    monkeypatch.setattr(metadata, "distributions", list)
    with pytest.raises(SystemExit, match=r"stray\.so belongs to no known package"):
        licences["gather_licences"]([tmp_path / "stray.so"], tmp_path, tmp_path / "out")
