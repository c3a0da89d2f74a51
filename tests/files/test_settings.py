import json

import pytest

from game.files.settings import Settings, read_settings, write_settings


def store(home, data):
    home.mkdir()
    (home / "settings.json").write_bytes(data)


def test_the_first_version_is_read(home):
    store(home, b'{"version": 1, "ui_scale": 1.5, "animation_speed": 2, "odds": false, "real_dice": true}')
    assert read_settings() == Settings(1.5, 2, odds=False, real_dice=True)


@pytest.mark.parametrize(
    "data", [b"", b'{"odds": fa', b"[]", b"\xff\xfe", b'{"a":' + b"[" * 50_000, b'{"\xff": 1}']
)
def test_a_damaged_file_gives_the_defaults(home, data):
    store(home, data)
    assert read_settings() == Settings()


def test_one_bad_value_does_not_cost_the_others(home):
    store(home, b'{"ui_scale": 1000, "animation_speed": "quick", "odds": false}')
    assert read_settings() == Settings(odds=False)


def test_what_a_newer_version_stored_is_kept(home):
    store(home, b'{"version": 2, "sound": true}')
    write_settings(Settings(real_dice=True))
    assert json.loads((home / "settings.json").read_text())["sound"] is True
    assert read_settings() == Settings(real_dice=True)
