import pytest

from tests.ui.driver import Driver
from tests.ui.kit.sample_screen import SampleScreen


@pytest.fixture
def ui():
    return Driver(SampleScreen)
