import pytest

from tests.ui.driver import Driver
from tests.ui.kit.bench import Bench


@pytest.fixture
def ui():
    return Driver(Bench)
