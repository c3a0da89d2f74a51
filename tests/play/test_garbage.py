import gc

import pytest

from game.play.garbage import FullPasses

pytestmark = pytest.mark.skipif(not gc.get_threshold()[2], reason="this collector makes no full passes")


@pytest.fixture
def full_passes():
    """Lists the full passes that are made while only the test asks for any."""
    made, before = [], gc.get_threshold()

    def note(phase, info):
        if phase == "start" and info["generation"] == 2:
            made.append(info)

    gc.collect()
    gc.disable()
    gc.set_threshold(700, 10, 4)
    gc.callbacks.append(note)
    yield made
    gc.callbacks.remove(note)
    gc.set_threshold(*before)
    gc.enable()


def nearly_due():
    for _ in range(3):
        gc.collect(1)


def test_a_full_pass_waits_until_the_window_has_been_still_for_a_while(full_passes):
    passes = FullPasses()
    passes.update(5, is_still=True)
    nearly_due()
    for is_still in (False, True, False, True):
        passes.update(1.5, is_still)
    assert not full_passes and gc.get_count()[2] == 0 and gc.get_freeze_count() == 0
    for _ in range(3):
        passes.update(1.5, is_still=True)
    assert len(full_passes) == 1


def test_a_window_that_is_never_still_takes_a_full_pass_in_the_end(full_passes):
    passes = FullPasses()
    for _ in range(15):
        nearly_due()
        passes.update(0.1, is_still=False)
    assert len(full_passes) == 1
