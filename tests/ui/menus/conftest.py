import pytest

from game.ui.menus.start import StartScreen
from tests.files.rosters import builder
from tests.ui.driver import Driver


@pytest.fixture
def ui():
    return Driver(StartScreen)


@pytest.fixture
def rosters(tmp_path):
    """Two roster files: one of 22 models, and one of 7."""
    first, second = tmp_path / "levy.ros", tmp_path / "watch.ros"
    first.write_bytes(builder.saved(*builder.levy()))
    watch = builder.document(builder.unit("Watch", builder.troopers(7), points=50))
    second.write_bytes(builder.as_xml(watch | {"name": "Night Watch"}))
    return first, second
