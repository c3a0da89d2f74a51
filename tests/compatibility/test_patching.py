"""A program's tests may patch a released name, and get the original back."""

from importlib import import_module
from unittest import mock

import pytest

from game.files.saves import json_format


def by_monkeypatch(module):
    patch = pytest.MonkeyPatch()
    patch.setattr(module, "VERSION", 99)
    return patch.undo


def by_mock(module):
    patch = mock.patch.object(module, "VERSION", 99)
    patch.start()
    return patch.stop


@pytest.mark.parametrize("patched", [by_monkeypatch, by_mock])
def test_a_patch_of_an_old_name_reaches_its_new_home_and_is_undone(patched):
    before, undo = json_format.VERSION, patched(import_module("game.files.saves" + ".layout"))
    assert json_format.VERSION == 99
    undo()
    assert before == json_format.VERSION
