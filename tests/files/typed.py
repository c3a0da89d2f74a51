"""Helpers for tests that read files as a player would have typed them."""

from textwrap import dedent

import pytest

from game.files.errors import FileError


def saved(folder, text, name="typed.yaml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
    return path


def faults_of(read, *arguments):
    with pytest.raises(FileError) as refusal:
        read(*arguments)
    return [(fault.line, fault.cause) for fault in refusal.value.faults]


def assert_faults(found, *expected):
    """Exactly these faults: each is a line, and words that its cause holds."""
    assert [line for line, _ in found] == [line for line, *_ in expected], found
    for (_, cause), (_, *words) in zip(found, expected, strict=True):
        assert all(word in cause for word in words), cause
